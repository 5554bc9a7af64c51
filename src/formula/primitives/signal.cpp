// A stream's signal. Each block lies without gaps at the start of an array that has a full block's shape.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Signal : public Composite {
public:
    explicit Signal(int axis) : axis_(axis) {}

    std::string text() const override { return fmt::format("signal along {}", axis_); }
    Types results(const Node& node) const override { return shaped(node, with(node.inputs[0].shape(), axis_, varies)); }
    Path path(const Node& /*node*/, size_t /*input*/, int /*axis*/) const override { return Path::consumed(); }
    std::vector<Spacing> spacings(const Node& node, int axis) const override { return {{node.inputs[0], axis}}; }

    Block in_block(Timing& timing) const override {
        const Value full = timing.value();
        const Shape& shape = full.shape();
        const int64_t room = timing.timeline.cuts.longest;
        const Length& length = timing.clocks().signal();
        const bool is_outermost = element_count({shape.begin(), shape.begin() + axis_}) == 1;
        timing.result.depends_on_signal = true;
        return timing.giving(
            is_outermost ? slice(full, axis_, 0, room)
                         : unpack(full, with(timing.inputs[0].counts(), axis_, length.count), with(shape, axis_, room)),
            axis_, length);
    }

    Value simplified(const Node& node) const override { return node.inputs[0]; }

private:
    int axis_;
};

}  // namespace

Value signal(Value full_block, int axis) { return make<Signal>(full_block.graph(), {full_block}, {}, axis); }

}  // namespace clw::graph
