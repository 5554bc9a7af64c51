// Folds along one axis that share a walk through their terms, and what is stored of their totals.
#pragma once

#include "codegen/hooks.hpp"

namespace clw {

// NaN wins a minimum and a maximum, and the first of equals gives the position, as in NumPy.
enum class Reduction { sum, product, min, max };
inline bool is_extreme(Reduction reduction) { return reduction >= Reduction::min; }
inline const char* name_of(Reduction reduction) {
    constexpr const char* names[] = {"sum", "product", "min", "max"};
    return names[static_cast<int>(reduction)];
}
// What it makes of two values.
Operation joining(Reduction reduction, ElementType type);

class Folding {
public:
    // Of terms in this shape.
    Folding(Shape its_shape, int its_axis) : shape(std::move(its_shape)), axis(its_axis) {}

    Shape shape;
    int axis;
    // Hooks that lack the axis; and hooks that have it, which walk each row once more.
    std::vector<Assignment> results, maps;

    // They lack the axis, and give the totals of the row in hand whatever the index. So only that row's results, maps
    // and later stages may read them. The position is I64.
    struct Totals {
        LoadHook value, position;
    };
    Totals add(Reduction reduction, const LoadHook& terms, bool with_position = false);
    // The same values, which several walks read at their own index. A kernel that can keeps them in registers.
    LoadHook keep(const LoadHook& values);
    // The same values, one for each row, which are computed once, when the stage in hand has ended.
    LoadHook settle(const LoadHook& values);
    void begin_stage() { ++stages_; }

    int stages() const { return stages_; }
    bool needs_whole_rows() const { return stages_ > 1 || !maps.empty(); }
    const Space& terms() const { return parts_.front().terms; }
    bool has_kept() const { return !kept_.empty(); }
    // Of all the totals of a row, at most.
    int64_t bytes() const;
    // "sum and argmax of 1024"
    std::string description() const;

    // For kernels. Writes FIELDS for cl/tuples.cl, and the functions `clear`, `combine` and `accumulate` of a stage.
    void write_arithmetic(KernelWriter& writer) const;
    // Gives the statements that set a tuple's fields to a stage's terms. The prefix is such as "next->".
    std::string read_terms(KernelWriter& writer, int stage, const Index& index, const std::string& prefix) const;
    // Sets the fields of what is settled after this stage. The index lacks the axis.
    void write_settled(KernelWriter& writer, int stage, const Index& row) const;
    // From now on, kept values are read from the fields of the tuple `kept`. Gives the statements that set those.
    std::string read_kept(KernelWriter& writer, const Index& index) const;
    // A store of totals has the axis, and takes them from the kernel's macro TOTAL, whatever value it is given. This
    // one stores the results.
    StoreHook conclusion() const;
    // A store for the totals of this many chunks of each row. The folding then has those as its terms.
    StoreHook divide(Recipe& recipe, int64_t chunks);
    // The folding reads its terms from memory, where these assignments put them.
    std::vector<Assignment> store_terms(Recipe& recipe);

private:
    struct Part {
        Reduction reduction;
        int stage;
        LoadHook terms;
        std::optional<LoadHook> positions;
    };

    LoadHook total(const char* kind, ElementType type, size_t part) const;
    void write_combination(KernelWriter& writer, size_t part, const std::string& in_order) const;

    std::vector<Part> parts_;
    std::vector<std::pair<int, LoadHook>> settled_;  // with their stages
    std::vector<LoadHook> kept_;
    std::shared_ptr<bool> is_keeping_ = std::make_shared<bool>(false);
    int stages_ = 1;
};

}  // namespace clw
