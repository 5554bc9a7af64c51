// Extends an axis with its own elements. Along time, the start waits for those that it mirrors, and the flush gives the
// end.
#include "formula/graph/neighbourhoods.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

// Its numbers are the first known element, their count, and the shift.
class WithinBorder : public BlockView {
public:
    WithinBorder(int axis, int64_t length, Border border) : axis_(axis), length_(length), border_(border) {}

    std::string text() const override {
        return fmt::format("{} along {} within border {}", length_, axis_, static_cast<int>(border_));
    }
    Types results(const Node& node) const override {
        return shaped(node, with(node.inputs[0].shape(), axis_, length_));
    }

    bool repeats(const Node& node, size_t /*input*/) const override {
        return length_ > 2 * node.inputs[0].shape()[axis_];
    }
    LoadHook load(Lowering& lowering, const Node& node, const Loads& inputs) const override {
        const Quantity &first = node.numbers[0], &count = node.numbers[1], &shift = node.numbers[2];
        const bool folds_once = count.is_constant() && shift.is_constant() && -shift.whole() < count.whole() &&
                                length_ + shift.whole() < 2 * count.whole();
        const int64_t room = inputs[0].shape[axis_];
        const Quantity start = smaller(larger(first, 0), room - 1);
        const auto to_inner = [=, axis = axis_, border = border_, from = first.is(0) ? nullptr : lowering.index(start),
                               last = lowering.index(smaller(larger(count, 1), room - start) - 1),
                               by = lowering.index(shift)](KernelWriter& w, const Index& index) {
            const std::string place =
                source(w, border, w.let("index_t", index[axis] + " + " + w.argument(by)), w.argument(last), folds_once);
            return with(index, axis, from ? w.let("index_t", w.argument(from) + " + " + place) : place);
        };
        lowering.recipe.note_extent(2 * room);
        return remap(inputs[0], {node.results[0].shape, inputs[0].steps, to_inner});
    }

private:
    // Of 0 to `last`, the element that stands at i.
    static std::string source(KernelWriter& w, Border border, std::string i, const std::string& last, bool folds_once) {
        const auto let = [&](const char* pattern) {
            return i = w.let("index_t", fmt::format(fmt::runtime(pattern), i, last));
        };
        if (border == Border::nearest) return let("clamp({0}, (index_t)0, {1})");
        if (border == Border::wrap && folds_once)
            return let("{0} < 0 ? {0} + {1} + 1 : {0} > {1} ? {0} - {1} - 1 : {0}");
        if (border == Border::wrap) return let("({0} % ({1} + 1) + {1} + 1) % ({1} + 1)");
        const bool reflects = border == Border::reflect;
        let(reflects ? "max({0}, ~{0})" : "max({0}, -{0})");
        if (!folds_once)
            let(reflects ? "{0} <= {1} ? {0} : {0} % (2 * {1} + 2)"
                         : "{0} <= {1} ? {0} : {0} % max(2 * {1}, (index_t)1)");
        return let(reflects ? "min({0}, 2 * {1} + 1 - {0})" : "min({0}, 2 * {1} - {0})");
    }

    int axis_;
    int64_t length_;
    Border border_;
};

class Bordered : public Composite {
public:
    Bordered(int axis, int64_t before, int64_t after, Border border)
        : axis_(axis), before_(before), after_(after), border_(border) {}

    std::string text() const override {
        return fmt::format("border {} of {} and {} along {}", static_cast<int>(border_), before_, after_, axis_);
    }
    Types results(const Node& node) const override {
        const Shape& shape = node.inputs[0].shape();
        return shaped(node, with(shape, axis_, shape[axis_] == varies ? varies : shape[axis_] + before_ + after_));
    }
    Path path(const Node& /*node*/, size_t /*input*/, int axis) const override { return Path::beside(axis_, 1, axis); }

    Block in_block(Timing& timing) const override {
        const Block& x = timing.inputs[0];
        const std::optional<Length>& length = x.lengths[axis_];
        if (!length) return timing.pointwise();
        const auto outputs = [&](const Quantity& samples) { return less(0, samples) * (samples + (before_ + after_)); };
        if (!length->is_time() || border_ == Border::wrap) {
            timing.depends_on_cuts();
            return timing.giving(
                within_border(x.value, axis_, {0, length->count}, -before_, x.room(axis_) + before_ + after_, border_),
                axis_, length->alone(outputs(length->count)));
        }
        // Output m is sample m - before, and comes with enough earlier ones for the end, and for a signal that is
        // short.
        const int64_t history = 2 * before_ + after_ + 1, first = -before_ - history;
        const Slide slide = timing.slide(axis_, {first, history + 1, 1,
                                                 [&](const Quantity& samples) {
                                                     return Range{first, outputs(samples)};
                                                 },
                                                 border_ == Border::nearest ? 1 : before_ + 1});
        Range known;
        const Value samples = timing.clocks().samples(x, axis_, slide, slide.room + history, &known);
        const Quantity lost = larger(-known.start, 0);
        return timing.giving(within_border(samples, axis_, {known.start + lost, known.count - lost},
                                           history - known.start - lost, slide.room, border_),
                             axis_, slide.outputs);
    }

    Value simplified(const Node& node) const override {
        const Value x = node.inputs[0];
        return within_border(x, axis_, {0, x.shape()[axis_]}, -before_, node.results[0].shape[axis_], border_);
    }

private:
    int axis_;
    int64_t before_, after_;
    Border border_;
};

}  // namespace

Value bordered(Value x, int axis, int64_t before, int64_t after, Border border) {
    return before == 0 && after == 0 ? x : make<Bordered>(x.graph(), {x}, {}, axis, before, after, border);
}

Value within_border(Value x, int axis, const Range& known, const Quantity& shift, int64_t length, Border border) {
    return make<WithinBorder>(x.graph(), {x}, {known.start, known.count, shift}, axis, length, border);
}

}  // namespace clw::graph
