// The values between the samples of the last axis: linear, or Catmull-Rom.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Interpolate : public View {
public:
    explicit Interpolate(bool cubic) : cubic_(cubic) {}

    std::string text() const override { return cubic_ ? "interpolate cubically" : "interpolate"; }
    // Samples of a signal are a signal, however many they are.
    Types results(const Node& node) const override {
        const Value x = node.inputs[0];
        const int64_t last = x.shape().back() == varies ? varies : 1;
        return shaped(node, broadcast_shapes(with(x.shape(), x.last_axis(), last), node.inputs[1].shape()));
    }
    Path path(const Node& node, size_t input, int axis) const override {
        return input == 0 && axis == node.inputs[0].last_axis() ? Path::consumed() : Path::broadcast(node, input, axis);
    }

    Block in_block(Timing& timing) const override {
        const std::optional<Length> from = timing.inputs[0].lengths.back();
        if (!from) return timing.pointwise();
        timing.uses_up(*from);
        timing.needs(less(0, from->count), "the list is empty, and so has nothing to resample");
        timing.result.lengths.back() = from->irregular(timing.inputs[1].count(timing.value(1).last_axis()));
        return timing.pointwise();
    }

    bool only_moves(size_t /*input*/) const override { return false; }
    bool repeats(const Node& /*node*/, size_t /*input*/) const override { return true; }
    LoadHook load(Lowering& lowering, const Node& node, const Loads& inputs) const override {
        const Shape& shape = node.results[0].shape;
        return interpolated(clw::broadcast(inputs[0], with(shape, rank_of(shape) - 1, inputs[0].shape.back())),
                            clw::broadcast(inputs[1], shape),
                            inputs.size() > 2 ? std::optional(clw::broadcast(inputs[2], shape)) : std::nullopt, cubic_,
                            lowering.index(larger(node.numbers[0] - 1, 0)));
    }

private:
    bool cubic_;
};

}  // namespace

Value interpolate(Value x, Value positions, bool cubic) {
    if (x.shape().back() == varies) positions = within_block(positions);
    Values inputs{x, positions};
    if (positions.type() != info(x.type()).part) {
        const Value below = map({positions.type(), "floor($0)"}, {positions});
        inputs = {x, convert(map({positions.type(), "$0 - $1"}, {positions, below}), info(x.type()).part),
                  convert(below, ElementType::i64)};
    }
    return make<Interpolate>(x.graph(), inputs, {length_of(x, x.last_axis())}, cubic);
}

}  // namespace clw::graph
