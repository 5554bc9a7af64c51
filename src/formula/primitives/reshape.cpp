// The same elements, in row-major order, under another shape.
#include <algorithm>
#include <numeric>

#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

int varying_axis(const Shape& shape) {
    return static_cast<int>(std::find(shape.begin(), shape.end(), varies) - shape.begin());
}

// The elements of the axes before, and after, one that varies.
std::pair<int64_t, int64_t> around(const Shape& shape, int axis) {
    return {element_count({shape.begin(), shape.begin() + axis}),
            element_count({shape.begin() + axis + 1, shape.end()})};
}

// A block's elements, what they are to be a multiple of, and whether they are to be just that many.
Number require_fit(const Number* in) {
    const double elements = in[0].real(), unit = in[1].real();
    if (in[2] != 0.0 ? elements == unit || elements == 0 : std::fmod(elements, unit) == 0) return 1;
    fail(CLW_ERROR_FORMULA,
         "this block has {} elements, but the shape needs {}{}; records must each fit it, and a signal goes on across "
         "blocks where the shape has a -1 for time, and keeps the axes before that",
         elements, in[2] != 0.0 ? "" : "a multiple of ", unit);
}

class Reshape : public View {
public:
    explicit Reshape(Shape shape) : shape_(std::move(shape)) {}

    std::string text() const override { return "reshape " + spelled(shape_); }
    Types results(const Node& node) const override { return shaped(node, shape_); }
    Path path(const Node& /*node*/, size_t /*input*/, int /*axis*/) const override { return Path::consumed(); }

    Block in_block(Timing& timing) const override {
        const Shape& before = timing.node.inputs[0].shape();
        if (is_static(before)) return timing.pointwise();
        const int from = varying_axis(before), to = varying_axis(shape_);
        if (is_static(shape_) || !is_static(without(before, from))) return repacked(timing);
        const auto [outer, inner] = around(before, from);
        return outer == around(shape_, to).first && inner > 0 ? regrouped(timing, from, to) : repacked(timing);
    }

    HostWork on_host(const Node& /*node*/) const override { return same_values; }
    LoadHook load(Lowering& /*lowering*/, const Node& /*node*/, const Loads& inputs) const override {
        return reshaped(inputs[0], shape_);
    }
    bool is_invertible() const override { return true; }
    StoreHook store(Lowering& /*lowering*/, const Node& node, const StoreHook& result) const override {
        return reshaped(result, node.inputs[0].shape());
    }

private:
    // The elements keep their order in time: every `taken` positions of the old axis become `given` of the new.
    Block regrouped(Timing& timing, int from, int to) const {
        const int64_t old_inner = around(timing.value().shape(), from).second, new_inner = around(shape_, to).second;
        const int64_t common = std::gcd(old_inner, new_inner);
        const int64_t taken = new_inner / common, given = old_inner / common;
        Length length = *timing.length(from);
        Value x = timing.value();
        if (taken > 1) {
            if (!length.is_time())
                timing.memory().require(calculate(require_fit, {length.count * old_inner, new_inner, 0}));
            const Slide slide = timing.slide(from, {0, taken, taken});
            x = timing.clocks().samples(timing.inputs[0], from, slide, slide.room * taken);
            length = slide.outputs;
        }
        return timing.giving(reshape(x, with(shape_, to, x.shape()[from] / taken * given)), to,
                             timing.clocks().multiplied(length, given));
    }

    Block repacked(Timing& timing) const {
        const Block& x = timing.inputs[0];
        const Quantities counts = x.counts();
        const Quantity elements = std::accumulate(counts.begin(), counts.end(), x.present, std::multiplies());
        const int to = varying_axis(shape_);
        const int64_t unit = element_count(is_static(shape_) ? shape_ : without(shape_, to));
        timing.memory().require(calculate(require_fit, {elements, unit, is_static(shape_) ? 1 : 0}));
        const auto is_list = [](const std::optional<Length>& length) { return length && length->list; };
        const auto list =
            std::any_of(x.lengths.begin(), x.lengths.end(), is_list) ? std::optional(List()) : std::nullopt;
        timing.uses_up({Length::Kind::plain, elements, nullptr, 0, list});
        if (is_static(shape_) && unit > 0)
            timing.needs(less(0, elements), "the list is empty, and so does not fill the shape");
        Shape room = shape_;
        Quantities lengths(shape_.begin(), shape_.end());
        if (!is_static(shape_)) {
            room[to] = divide_up(element_count(x.value.shape()), unit);
            lengths[to] = elements / unit;
            timing.result.lengths[to] =
                Length{x.runs_in_time() ? Length::Kind::cut : Length::Kind::plain, lengths[to], nullptr, 0, list};
        }
        return timing.giving(unpack(shifted(pack(x.value, counts), 0, 0, element_count(room)), lengths, room));
    }

    Shape shape_;
};

// Where the axes of `from` go, if the shapes differ only in axes of length 1.
std::optional<std::vector<int>> as_arrangement(const Shape& from, const Shape& to) {
    std::vector<int> order;
    auto next = from.begin();
    const auto is_long = [](int64_t length) { return length != 1; };
    for (const int64_t length : to) {
        if (length != 1) next = std::find_if(next, from.end(), is_long);
        if (length != 1 && (next == from.end() || *next != length)) return std::nullopt;
        order.push_back(length == 1 ? -1 : static_cast<int>(next++ - from.begin()));
    }
    return std::any_of(next, from.end(), is_long) ? std::nullopt : std::optional(order);
}

}  // namespace

Value reshape(Value x, const Shape& shape) {
    if (shape == x.shape()) return x;
    const std::optional<std::vector<int>> order = as_arrangement(x.shape(), shape);
    return order ? arrange(x, *order) : make<Reshape>(x.graph(), {x}, {}, shape);
}

Value flatten(Value x) { return reshape(x, {known_length(size_of(x))}); }

}  // namespace clw::graph
