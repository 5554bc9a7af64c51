// Cuts an axis into pieces, which may overlap.
#include "codegen/map.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

constexpr int64_t heavy_overlap = 4;
constexpr int64_t long_frame = 4096, few_channels = 8;
constexpr int most_unframed_steps = 6;

class Frames : public View {
public:
    Frames(int its_axis, int64_t its_length, int64_t its_hop) : axis(its_axis), length(its_length), hop(its_hop) {}

    const int axis;
    const int64_t length, hop;

    std::string text() const override { return fmt::format("frames of {} by {} along {}", length, hop, axis); }
    Types results(const Node& node) const override {
        const int64_t samples = node.inputs[0].shape()[axis];
        const int64_t count = samples == varies ? varies : samples < length ? 0 : (samples - length) / hop + 1;
        return shaped(node, inserted(with(node.inputs[0].shape(), axis, length), axis, count));
    }
    Path path(const Node& /*node*/, size_t /*input*/, int from) const override { return Path::beside(axis, 2, from); }
    std::vector<Spacing> spacings(const Node& node, int along) const override {
        if (along != axis && along != axis + 1) return {};
        return {{node.inputs[0], axis, along == axis ? hop : 1}};
    }

    Block in_block(Timing& timing) const override {
        if (!timing.length(axis)) return timing.pointwise();
        const Slide slide = timing.slide(axis, {0, length, hop});
        const Value samples = timing.clocks().samples(timing.inputs[0], axis, slide, (slide.room - 1) * hop + length);
        return timing.giving(frames(samples, axis, length, hop), axis, slide.outputs);
    }

    bool repeats(const Node& /*node*/, size_t /*input*/) const override { return length > heavy_overlap * hop; }
    // A group holds too few long frames to read interleaved channels well, and would read them more than once.
    LoadHook load(Lowering& lowering, const Node& node, const Loads& inputs) const override {
        const LoadHook& x = inputs[0];
        const bool turns = axis == rank_of(x.shape) - 1 && fastest_axis(x) != axis && x.steps[axis] > 1 &&
                           hop < length && length >= (x.steps[axis] < few_channels ? long_frame / 8 : long_frame) &&
                           node.results[0].shape[axis] > 1;
        return split_axis(turns ? load_from(materialise(lowering.recipe, x)) : x, axis, node.results[0].shape[axis],
                          hop, length);
    }
};

Value unframed_within(Value x, int axis, int64_t length, int steps) {
    const Node& node = *x.node;
    if (const auto* framing = node.as<Frames>())
        return framing->axis == axis && framing->length == length && framing->hop == length ? node.inputs[0] : Value();
    if (!node.as<ElementWise>() || steps == 0) return {};
    Values inputs = node.inputs;
    for (Value& input : inputs) {
        if (input.rank() == 0) continue;
        input = input.rank() == x.rank() ? unframed_within(input, axis, length, steps - 1) : Value();
        if (!input) return {};
    }
    return rebuilt(node, inputs, node.numbers);
}

}  // namespace

Value frames(Value x, int axis, int64_t length, int64_t hop) {
    return make<Frames>(x.graph(), {x}, {}, axis, length, hop);
}

Value unframed(Value x, int axis) { return unframed_within(x, axis, x.shape()[axis + 1], most_unframed_steps); }

}  // namespace clw::graph
