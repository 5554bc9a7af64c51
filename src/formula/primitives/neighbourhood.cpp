// Windows over the last two axes. Along time they slide, as frames do.
#include "codegen/image.hpp"
#include "formula/graph/neighbourhoods.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Neighbourhood : public Anchor {
public:
    // With weights, the rank is ignored, and the width is that of both together.
    Neighbourhood(int64_t height, int64_t width, int64_t rank) : sides_{height, width}, rank_(rank) {}

    std::string text() const override {
        return fmt::format("windows of {} by {}, rank {}", sides_[0], sides_[1], rank_);
    }
    Types results(const Node& node) const override {
        Shape shape = node.inputs[0].shape();
        for (const int side : {0, 1}) {
            int64_t& length = shape[shape.size() - 2 + side];
            if (length != varies) length = std::max<int64_t>(length - sides_[side] + 1, 0);
        }
        return shaped(node, shape);
    }
    Path path(const Node& node, size_t input, int axis) const override {
        const int side = axis - (node.inputs[0].rank() - 2);
        return input > 0 || (side >= 0 && sides_[side] > 1) ? Path::consumed() : Path::pointwise(axis);
    }

    Block in_block(Timing& timing) const override {
        Block& x = timing.inputs[0];
        for (const int side : {0, 1}) {
            const int axis = x.value.rank() - 2 + side;
            if (!x.lengths[axis] || sides_[side] == 1) continue;
            const Slide slide = timing.slide(axis, {0, sides_[side], 1});
            x.value = timing.clocks().samples(x, axis, slide, slide.room + sides_[side] - 1);
            timing.result.lengths[axis] = slide.outputs;
        }
        return timing.pointwise();
    }

    void add_kernels(Lowering& lowering, const Node& /*node*/, const Loads& inputs,
                     const Stores& stores) const override {
        if (inputs.size() == 1) return add_ranked_windows(lowering.recipe, inputs[0], rank_, *stores[0]);
        add_weighted_windows(lowering.recipe, inputs[0], inputs[1],
                             inputs.size() > 2 ? std::optional(inputs[2]) : std::nullopt, *stores[0]);
    }

private:
    std::array<int64_t, 2> sides_;
    int64_t rank_;
};

}  // namespace

Value ranked_in_windows(Value keys, int64_t height, int64_t width, int64_t rank) {
    return make<Neighbourhood>(keys.graph(), {keys}, {}, height, width, rank);
}

Value weighted_windows(Value x, Value weights, Value across) {
    Values inputs{x, weights};
    if (across) inputs.push_back(across);
    return make<Neighbourhood>(x.graph(), inputs, {}, weights.shape()[0],
                               weights.shape()[1] + (across ? across.shape()[0] - 1 : 0), 0);
}

}  // namespace clw::graph
