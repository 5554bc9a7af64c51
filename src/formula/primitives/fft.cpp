// A Fourier transform along one axis.
#include "fft/fft.hpp"

#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

int64_t convolution_length(int64_t room) {
    int64_t length = 1;
    while (length < 2 * room - 1) length *= 2;
    return length;
}

// Bluestein's algorithm, whose kernels depend only on the most that the length `n` can be. x is 0 beyond its length.
Value transform_of_any_length(Value x, FftKind kind, int axis, const Quantity& n, int64_t room) {
    Graph& graph = x.graph();
    const ElementType real = info(x.type()).part, type = complex_type(real);
    const int64_t padded = convolution_length(room), outputs = output_length(kind, room);
    const Value length = number(graph, larger(n, 1), ElementType::i64);
    const auto places = [&](int64_t count) { return along_axis(positions(graph, count), axis, x.rank()); };
    const auto chirp = [&](Value k, bool forward) {
        const Value values = map(elementary("chirp", type, 2, type), {k, length});
        return forward ? values : map(conjugate(type), {values});
    };

    // One side of a real signal's spectrum stands for both.
    const char* weight =
        kind == FftKind::real_inverse ? "$0 == 0 || 2 * $0 == $1 ? 1 : 2 * $0 < $1 ? 2 : 0" : "$0 < $1";
    const Value weights = map({real, weight}, {places(room), length});
    const Value terms = map({type, "$1 != 0 ? $0 * $1 : $2"},
                            {convert(shifted(x, axis, 0, room), type), weights, number(graph, 0, type)});
    const Value distances =
        map({ElementType::i64, "min($0, $1 - $0)"}, {places(padded), number(graph, padded, ElementType::i64)});
    const Value response = fft(chirp(distances, !is_forward(kind)), FftKind::forward, 0, padded);
    const Value spectrum = fft(multiply(terms, chirp(places(room), is_forward(kind))), FftKind::forward, axis, padded);
    const Value sums = slice(fft(multiply(spectrum, response), FftKind::inverse, axis, padded), axis, 0, outputs);
    const Value y = multiply(sums, chirp(places(outputs), is_forward(kind)));
    if (is_forward(kind)) return y;
    return map({output_type(kind, real), is_real(kind) ? "$0.x / $1" : "$0 / $1"}, {y, convert(length, real)});
}

class Fft : public Transforming {
public:
    using Transforming::Transforming;

    std::string text() const override {
        return fmt::format("{}{}fft along {}", is_forward(kind) ? "" : "i", is_real(kind) ? "r" : "", axis);
    }
    // The transform of a signal is not of a fixed length, even where it is padded to one: its inverse is a signal.
    Types results(const Node& node) const override {
        const Value x = node.inputs[0];
        const int64_t length = x.shape()[axis] == varies ? varies : known_length(bins(node.numbers[0]));
        return {{output_type(kind, info(x.type()).part), with(x.shape(), axis, length)}};
    }
    Path path(const Node& /*node*/, size_t /*input*/, int from) const override { return Path::beside(axis, 1, from); }
    std::vector<Spacing> spacings(const Node& node, int along) const override {
        if (along != axis) return {};
        return {{node.inputs[0], axis, ratio(1, node.numbers[0]), true}};
    }

    Block in_block(Timing& timing) const override {
        if (timing.node.results[0].shape[axis] != varies) return timing.pointwise();
        const Quantity n = timing.numbers[0];
        const Length length = length_after(timing, n);
        const Value x = zero_padded(timing.inputs[0], axis);
        const int64_t room = timing.room_for(0);
        check_fft_length(room, "the length");
        if (n.is_constant()) return timing.giving(fft(x, kind, axis, room), axis, length);
        if (timing.timeline.cuts.expects_full && n.pauses() == 0) {
            timing.timeline.has_expected_full = true;
            timing.memory().assume(equal(n, room));
            return timing.giving(fft(x, kind, axis, room), axis, length);
        }
        if (convolution_length(room) <= max_fft_length)
            return timing.giving(transform_of_any_length(x, kind, axis, n, room), axis, length);
        timing.timeline.pin(n);
        return timing.giving(fft(x, kind, axis, std::max<int64_t>(n.whole(), 1)), axis, length);
    }

private:
    Quantity bins(const Quantity& n) const { return kind == FftKind::real_forward ? less(0, n) * (n / 2 + 1) : n; }

    Length length_after(Timing& timing, const Quantity& n) const {
        using Kind = Length::Kind;
        const Length before = timing.length(axis).value_or(Length{Kind::plain, n});
        const Kind own = is_forward(kind) ? Kind::transformed : Kind::inversely_transformed;
        const Kind opposite = is_forward(kind) ? Kind::inversely_transformed : Kind::transformed;
        timing.depends_on_cuts();
        if (before.kind == opposite)
            return {Kind::time, bins(n), before.clock && same(before.clock->count, bins(n)) ? before.clock : nullptr};
        timing.uses_up(before);
        return {before.kind == Kind::plain ? Kind::plain : own, bins(n), before.clock};
    }
};

}  // namespace

Value fft(Value x, FftKind kind, int axis, const Quantity& length) {
    return make<Fft>(x.graph(), {convert(x, input_type(kind, info(x.type()).part))}, {length}, kind, axis);
}

}  // namespace clw::graph
