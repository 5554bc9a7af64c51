// A computation as a graph of array operations. It says what to compute; fusion.hpp decides in which kernels.
#pragma once

#include <variant>

#include "codegen/reductions.hpp"
#include "fft/transform.hpp"

namespace clw {

struct Node;
using Graph = std::shared_ptr<const Node>;

struct Node {
    // An input, a table or a number.
    struct Source {
        LoadHook load;
    };
    // A change of indices.
    struct View {
        std::function<LoadHook(const std::vector<LoadHook>&)> apply;
        // Where no element of the one input is used twice: makes a store of the result into a store of the input.
        std::function<StoreHook(const StoreHook&)> invert = nullptr;
        bool repeats = false;  // reads its inputs' elements many times over
    };
    struct Fft {
        FftKind kind;
        int axis;
        int64_t length;
    };
    struct Reduce {
        Reduction reduction;
        int axis;
    };
    // Any other work that needs kernels of its own.
    struct Kernels {
        std::function<void(Recipe&, const std::vector<LoadHook>&, const StoreHook&)> add;
    };

    ElementType type;
    Shape shape;
    // An Operation is element-wise, and broadcasts its inputs.
    std::variant<Source, View, Operation, Fft, Reduce, Kernels> work;
    std::vector<Graph> inputs;
    int depth = 0;  // of the longest path to a source
    // The axis along which a stream's signal runs, counted from the end as broadcasting does: 1 is the last, and 0
    // none. It is negative while that axis is transformed.
    int time = 0;

    template <class Work>
    const Work* as() const {
        return std::get_if<Work>(&work);
    }
};

inline int last_axis(const Graph& x) { return rank_of(x->shape) - 1; }

namespace graph {

// Graphs are walked recursively, on whatever stack the host's thread has.
constexpr int max_depth = 256;

// Without `time`, the node has that of its first input that has one.
Graph make(Node node, std::optional<int> time = {});
Graph in_time(const Graph& x, int time);
// x's time axis in a result of this rank. `to` gives its new place from its old one, both from the front; -1 for none.
int moved_time(const Graph& x, int rank, const std::function<int(int)>& to);
// By NumPy's rule. A clash is an error that names both.
Shape broadcast_shapes(const Shape& a, const Shape& b);

Graph source(const LoadHook& load);
Graph element_wise(const Operation& operation, const std::vector<Graph>& inputs);
// As `conversion`, but from one integer type to another it wraps.
Graph convert(const Graph& x, ElementType type);
// Of floating values in one precision.
Graph multiply(const Graph& x, const Graph& y);
Graph abs2(const Graph& x);

// Of floating values. The axis is padded or cut to suit `length`.
Graph fft(const Graph& x, FftKind kind, int axis, int64_t length);
Graph reduce(const Graph& x, Reduction reduction, int axis);

}  // namespace graph
}  // namespace clw
