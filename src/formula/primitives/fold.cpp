// Combines the values along one axis. Along time it gives one value a block.
#include <cmath>

#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

// A sum over longer frames keeps a running total in place of their samples.
constexpr int64_t longest_kept_frame = 4096;

class Fold : public Reducing {
public:
    using Reducing::Reducing;

    std::string text() const override { return fmt::format("{} along {}", name_of(reduction), axis); }
    Types results(const Node& node) const override {
        Types types = shaped(node, without(node.inputs[0].shape(), axis));
        if (is_extreme(reduction)) types.push_back({ElementType::i64, types[0].shape});
        return types;
    }
    Path path(const Node& /*node*/, size_t /*input*/, int from) const override { return Path::beside(axis, 0, from); }

    Block in_block(Timing& timing) const override {
        Block& x = timing.inputs[0];
        if (!x.lengths[axis]) return timing.pointwise();
        timing.uses_up(*x.lengths[axis]);
        if (is_extreme(reduction)) timing.needs(less(0, x.count(axis)), "the list is empty, and so has no extreme");
        x.value = masked(x, axis, neutral(x.value));
        return timing.pointwise();
    }

private:
    // It changes no result, and no position, as the first of equals wins.
    Value neutral(Value x) const {
        const ElementType type = x.type();
        if (!is_extreme(reduction)) return number(x.graph(), reduction == Reduction::sum ? 0 : 1, type);
        const bool is_min = reduction == Reduction::min;
        if (!is_whole(type)) return number(x.graph(), Quantity(Number(is_min ? INFINITY : -INFINITY)), type);
        const Value lowest = number(x.graph(), Quantity(Number(integer_range(type).lowest)), type);
        return is_min ? map({type, "~$0"}, {lowest}) : lowest;
    }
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
