// What a primitive must say: its shape rule, its time rule, and how it becomes kernels. Each is one file in
// formula/primitives, and derives from one of the kinds below.
#pragma once

#include "codegen/scan.hpp"
#include "fft/transform.hpp"
#include "formula/graph/quantity.hpp"

namespace clw::graph {

struct Block;
class Lowering;
class Timing;

// What becomes of one axis of an input.
struct Path {
    enum class Kind {
        pointwise,  // each position of the result's `axis` needs only that position of this one
        mixed,      // `axis` is as long as this one, but its positions need others too
        consumed,
    } kind = Kind::consumed;
    // Past the result's last, it names an axis that only the inputs share.
    int axis = -1;

    static Path pointwise(int axis) { return {Kind::pointwise, axis}; }
    static Path mixed(int axis) { return {Kind::mixed, axis}; }
    static Path consumed() { return {}; }
    // For an input whose last axes line up with the result's.
    static Path broadcast(const Node& node, size_t input, int axis) {
        return pointwise(axis + rank_of(node.results[0].shape) - node.inputs[input].rank());
    }
    // For work along `worked`, which the result has `added` axes in place of.
    static Path beside(int worked, int added, int axis) {
        return axis == worked ? consumed() : pointwise(axis < worked ? axis : axis + added - 1);
    }
};

class Primitive {
public:
    virtual ~Primitive() = default;

    // The name and every attribute: primitives with equal texts do the same.
    virtual std::string text() const = 0;
    // The shape rule. The node has no results yet.
    virtual Types results(const Node& node) const = 0;

    // The time rule. The stream pass lines the inputs up along their pointwise axes, and then asks for one block's
    // work.
    virtual Path path(const Node& node, size_t input, int axis) const = 0;
    virtual Block in_block(Timing& timing) const = 0;

    // The step along an axis of the result that no path leads to. The first whose input has a step counts.
    virtual std::vector<Spacing> spacings(const Node& /*node*/, int /*axis*/) const { return {}; }

    // A simpler value that is equal to the node's only result, if there is one. No length varies.
    virtual Value simplified(const Node& /*node*/) const { return {}; }
    // The same values in another floating type, if the host makes them.
    virtual Value retyped(const Node& /*node*/, ElementType /*type*/) const { return {}; }
    // The same work on the host, with no rounding; null if it is not offered.
    virtual HostWork on_host(const Node& /*node*/) const { return nullptr; }
    // Whether the result has that input's very elements, so that a conversion may come before it or after.
    virtual bool only_moves(size_t /*input*/) const { return false; }
    // Whether a run reads that input at all.
    virtual Quantity reads(const Node& /*node*/, size_t /*input*/) const { return 1; }
};

using Loads = std::vector<LoadHook>;

// Work that goes into the hooks of other kernels.
class Hooked : public Primitive {
public:
    enum class Role {
        source,        // has no inputs
        element_wise,  // its loads are broadcast to its own shape
        view,          // reads its inputs at other indices
    };
    virtual Role role() const = 0;
    virtual LoadHook load(Lowering& lowering, const Node& node, const Loads& inputs) const = 0;

    // Worth storing, rather than computing again.
    virtual bool is_costly() const { return false; }
    // A view that reads that input's elements many times over.
    virtual bool repeats(const Node& /*node*/, size_t /*input*/) const { return false; }
    // A view that uses no element of its one input twice makes a store of its result into a store of that input.
    virtual bool is_invertible() const { return false; }
    virtual StoreHook store(Lowering& /*lowering*/, const Node& /*node*/, const StoreHook& /*result*/) const {
        fail(CLW_ERROR_INTERNAL, "{} has no inverse", text());
    }
};

// Work that needs kernels of its own. All that is not Hooked is an anchor: this, a scan, a fold, or a transform.
class Anchor : public Primitive {
public:
    // A store for each result that is wanted. None is empty.
    using Stores = std::vector<std::optional<StoreHook>>;
    virtual void add_kernels(Lowering& lowering, const Node& node, const Loads& inputs, const Stores& stores) const = 0;
};

// Scans, folds and transforms can share a kernel with others, so the passes know them, and write that kernel.
class Reducing : public Primitive {
public:
    Reducing(Reduction its_reduction, int its_axis) : reduction(its_reduction), axis(its_axis) {}

    const Reduction reduction;
    const int axis;
};

// A recurrence along one axis. Folds along that axis can take its first result in its kernel.
class Scanning : public Primitive {
public:
    using Stores = Anchor::Stores;
    virtual int scanned_axis(const Node& node) const = 0;
    virtual Scan scan_of(Lowering& lowering, const Node& node, const Loads& inputs, const Stores& stores) const = 0;
};

// Its number is the length.
class Transforming : public Primitive {
public:
    Transforming(FftKind its_kind, int its_axis) : kind(its_kind), axis(its_axis) {}

    const FftKind kind;
    const int axis;
};

// Work that has a time rule of its own, and is otherwise made of other primitives.
class Composite : public Primitive {
public:
    Value simplified(const Node& node) const override = 0;
};

template <class Kind, class... Attributes>
Value make(Graph& graph, const Values& inputs, const Quantities& numbers, Attributes&&... attributes) {
    return graph.add(std::make_shared<const Kind>(std::forward<Attributes>(attributes)...), inputs, numbers);
}

}  // namespace clw::graph
