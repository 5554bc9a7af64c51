// Combines the values along one axis. Along time it gives one value a block.
#include <cmath>

#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

// A sum over longer frames keeps a running total in place of their samples.
constexpr int64_t longest_kept_frame = 4096;

class Fold : public Anchor {
public:
    Fold(Reduction reduction, int axis) : reduction_(reduction), axis_(axis) {}

    std::string text() const override { return fmt::format("{} along {}", name_of(reduction_), axis_); }
    Types results(const Node& node) const override {
        Types types = shaped(node, without(node.inputs[0].shape(), axis_));
        if (is_extreme(reduction_)) types.push_back({ElementType::i64, types[0].shape});
        return types;
    }
    Path path(const Node& /*node*/, size_t /*input*/, int axis) const override { return Path::beside(axis_, 0, axis); }

    Block in_block(Timing& timing) const override {
        Block& x = timing.inputs[0];
        if (!x.lengths[axis_]) return timing.pointwise();
        timing.uses_up(*x.lengths[axis_]);
        x.value = masked(x, axis_, neutral(x.value));
        return timing.pointwise();
    }

    void add_kernels(Lowering& lowering, const Node& /*node*/, const Loads& inputs,
                     const Stores& stores) const override {
        add_reduction(lowering.recipe, reduction_, inputs[0], axis_, stores[0],
                      stores.size() > 1 ? stores[1] : std::nullopt);
    }
    std::optional<int> summed_axis() const override {
        return reduction_ == Reduction::sum ? std::optional(axis_) : std::nullopt;
    }

private:
    // It changes no result, and no position, as the first of equals wins.
    Value neutral(Value x) const {
        const ElementType type = x.type();
        if (!is_extreme(reduction_)) return number(x.graph(), reduction_ == Reduction::sum ? 0 : 1, type);
        const bool is_min = reduction_ == Reduction::min;
        if (!is_whole(type)) return number(x.graph(), Quantity(Number(is_min ? INFINITY : -INFINITY)), type);
        const Value lowest = number(x.graph(), Quantity(Number(integer_range(type).lowest)), type);
        return is_min ? map({type, "~$0"}, {lowest}) : lowest;
    }

    Reduction reduction_;
    int axis_;
};

}  // namespace

Value fold(Value x, Reduction reduction, int axis) {
    if (reduction == Reduction::sum && axis > 0 && x.shape()[axis - 1] == varies &&
        x.shape()[axis] > longest_kept_frame) {
        if (const Value samples = unframed(x, axis - 1)) return totals(samples, axis - 1, x.shape()[axis]);
    }
    return make<Fold>(x.graph(), {x}, {}, reduction, axis);
}

}  // namespace clw::graph
