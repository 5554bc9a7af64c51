// Along the last axis: `up` - 1 zeros after each sample, a filter, and every `down`th value of that.
#include <algorithm>

#include "codegen/polyphase.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Resampling : public Anchor {
public:
    // A block has a `count` of its own.
    explicit Resampling(const RateChange& change, std::optional<int64_t> count = {}) : change_(change), count_(count) {}

    std::string text() const override {
        return fmt::format("resampling by {}/{} from {}, {} {} {}", change_.up, change_.down, change_.first,
                           change_.is_full, change_.is_exact, count_.value_or(varies));
    }
    Types results(const Node& node) const override {
        const Value x = node.inputs[0], taps = node.inputs[1];
        Shape shape = broadcast_shapes(with(x.shape(), x.last_axis(), 1), with(taps.shape(), taps.last_axis(), 1));
        shape.back() = count_ ? *count_ : known_length(outputs(length_of(x, x.last_axis()), taps.shape().back()));
        return {{is_complex(taps.type()) ? taps.type() : x.type(), shape}};
    }
    Path path(const Node& node, size_t input, int axis) const override {
        return axis < node.inputs[input].last_axis() ? Path::broadcast(node, input, axis) : Path::consumed();
    }
    std::vector<Spacing> spacings(const Node& node, int axis) const override {
        if (axis != rank_of(node.results[0].shape) - 1) return {};
        return {{node.inputs[0], node.inputs[0].last_axis(), ratio(change_.down, change_.up)}};
    }

    // A period is `up` outputs for `down` samples. Blocks give whole periods, and the flush cuts the last one short.
    Block in_block(Timing& timing) const override {
        const Block& x = timing.inputs[0];
        if (!x.lengths.back()) return timing.pointwise();
        const int axis = x.value.last_axis();
        const int64_t up = change_.up, down = change_.down, taps = timing.value(1).shape().back();
        const int64_t low = change_.first / up - (divide_up(taps, up) - 1);
        // With fewer taps than `up`, the outputs after a sample exist only if another sample follows.
        const int64_t length = (change_.first + (up - 1) * down) / up - low + 1 + (taps < up ? 1 : 0);
        const auto periods = [&](const Quantity& samples) { return (outputs(samples, taps) + (up - 1)) / up; };
        const Slide slide = timing.slide(axis, {low, length, down, [&](const Quantity& samples) {
                                                    return Range{low, periods(samples)};
                                                }});
        const Value samples = timing.clocks().samples(x, axis, slide, (slide.room - 1) * down + length);
        RateChange within = change_;
        within.first -= low * up;
        const Value y = make<Resampling>(samples.graph(), {samples, timing.value(1)}, {}, within, slide.room * up);
        if (!x.lengths.back()->is_time())
            return timing.giving(y, y.last_axis(), slide.outputs.irregular(outputs(x.count(axis), taps)));
        Register& seen = timing.memory().new_register("samples");
        seen.next = seen.now + x.present * x.count(axis);
        const Clock* clock = x.lengths.back()->clock;
        return timing.giving(
            y, y.last_axis(),
            timing.clocks().cut_short(timing.clocks().multiplied(slide.outputs, up), -outputs(seen.next, taps) % up,
                                      up - 1, clock ? outputs(clock->whole, taps).whole() : 0));
    }

    Value simplified(const Node& node) const override {
        const Value x = node.inputs[0];
        if (x.shape().back() == 0) return zeros(x.graph(), node.results[0]);
        if (change_.up > 1 || change_.is_exact) return {};
        return convolution({x, node.inputs[1], change_.first, node.results[0].shape.back(), change_.down});
    }

    void add_kernels(Lowering& lowering, const Node& /*node*/, const Loads& inputs,
                     const Stores& stores) const override {
        add_polyphase(lowering.recipe,
                      {inputs[0], inputs[1], change_.up, change_.down, change_.first, stores[0].value()});
    }

private:
    Quantity outputs(const Quantity& samples, int64_t taps) const {
        const Quantity fine =
            change_.is_full ? less(0, samples) * ((samples - 1) * change_.up + taps) : samples * change_.up;
        return (fine + (change_.down - 1)) / change_.down;
    }

    RateChange change_;
    std::optional<int64_t> count_;
};

}  // namespace

Value resampled(Value x, Value taps, const RateChange& change) {
    return make<Resampling>(x.graph(), {x, taps}, {}, change);
}

}  // namespace clw::graph
