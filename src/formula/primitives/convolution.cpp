// The ways to compute a filter's outputs: as a fold, as a stencil, and by FFTs where those are as good as the sum.
#include <algorithm>

#include "codegen/stencil.hpp"
#include "fft/fft.hpp"
#include "fft/router.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

constexpr int64_t least_stencil_outputs = 64;  // of a row
// The direct sum beats FFTs up to this many products for each sample, or in all.
constexpr int64_t most_direct_products = 128;
constexpr double most_direct_work = 1 << 23;
constexpr int64_t shortest_block = 1024, easy_block = 4096;
// A transform's errors follow the loudest part of its block. An output takes the direct sum if its own samples,
// weighted by the taps, are this many times quieter.
constexpr double most_contrast = 64;

// Overlap-save: of each block's cyclic convolution, all but the first `overlap` values are right.
struct Blocking {
    int64_t length = 0, overlap = 0;
    int64_t segment = 0;  // whose level is measured. It divides the other two

    int64_t hop() const { return length - overlap; }
};

Blocking blocking_for(int64_t taps, int64_t outputs) {
    Blocking blocking{shortest_block, 0, 1};
    // Longer blocks take a kernel much longer, and then two, so they are worth even half an overlap.
    int64_t wanted = std::max(4 * taps, std::min(16 * taps, easy_block));
    for (const int64_t longest : {4 * easy_block, 2 * easy_block})
        wanted = 5 * taps <= 3 * longest ? std::min(wanted, longest) : wanted;
    while (blocking.length < std::min(wanted, outputs + 2 * taps)) blocking.length *= 2;
    check_fft_length(blocking.length, "the filter's block");
    while (blocking.segment * blocking.segment < blocking.length && 8 * blocking.segment <= taps) blocking.segment *= 2;
    blocking.overlap = round_up(taps, blocking.segment);
    return blocking;
}

Value reversed(Value taps) { return slice(taps, taps.last_axis(), beyond, -beyond, -1); }

// The first `count` outputs to which all taps contribute.
Value folded_products(Value samples, Value taps, int64_t step) {
    const Value products = multiply(frames(samples, samples.last_axis(), taps.shape().back(), step),
                                    with_unit_axis(reversed(taps), taps.last_axis()));
    return fold(products, Reduction::sum, products.last_axis());
}

// The sums of the magnitudes in each segment.
Value levels_of(Value x, int64_t segment) {
    const Operation size{info(x.type()).part, is_complex(x.type()) ? "fabs($0.x) + fabs($0.y)" : "fabs($0)"};
    return fold(frames(map(size, {x}), x.last_axis(), segment, segment), Reduction::sum, x.rank());
}

// Whether each segment of the blocks' outputs needs the direct sum, as it does beside an infinity or a NaN.
Value needs_direct_sum(Value samples, Value taps, const Blocking& blocking) {
    const int axis = samples.last_axis();
    const int64_t segment = blocking.segment, per_hop = blocking.hop() / segment;
    const ElementType type = info(samples.type()).part;
    const Value levels = levels_of(samples, segment);
    const Value weights = levels_of(shifted(taps, taps.last_axis(), 0, blocking.overlap), segment);
    // A segment of taps lies on two of samples.
    const Value least = map({type, "fmin($0, $1)"}, {slice(levels, axis, 0, -1), slice(levels, axis, 1, beyond)});
    const Value own = folded_products(least, weights, 1);
    const Value loudest = fold(frames(levels, axis, blocking.length / segment, per_hop), Reduction::max, axis + 1);
    const Value gain = with_unit_axis(fold(weights, Reduction::sum, weights.last_axis()), weights.last_axis());
    const Value errors = multiply(loudest, gain);
    const Value blocks =
        map({ElementType::i64, "(index_t)$0 / (index_t)$1"},
            {positions(samples.graph(), own.shape().back()), number(samples.graph(), per_hop, ElementType::i64)});
    return map({ElementType::u8, "!($0 * $2 >= $1 && isfinite($1 * $3))"},
               {own, gather(errors, errors.last_axis(), blocks),
                number(samples.graph(), Quantity(Number(most_contrast)), type),
                number(samples.graph(), blocking.length * blocking.length, type)});
}

// Its inputs are the samples and the reversed taps. With FFTs, the blocks, the taps' transform, and which segments need
// the direct sum follow.
class Convolving : public Anchor {
public:
    Convolving(int64_t start, int64_t count, int64_t step, const Blocking& blocking = {})
        : start_(start), count_(count), step_(step), blocking_(blocking) {}

    std::string text() const override {
        return fmt::format("convolution of {} by {} from {} in blocks of {}", count_, step_, start_, blocking_.length);
    }
    Types results(const Node& node) const override {
        const Value x = node.inputs[0], taps = node.inputs[1];
        Shape shape = broadcast_shapes(with(x.shape(), x.last_axis(), 1), with(taps.shape(), taps.last_axis(), 1));
        shape.back() = count_;
        return {{is_complex(taps.type()) ? taps.type() : x.type(), shape}};
    }
    Path path(const Node& /*node*/, size_t /*input*/, int /*axis*/) const override { return Path::consumed(); }
    Block in_block(Timing& /*timing*/) const override {
        fail(CLW_ERROR_INTERNAL, "{} is already of one block", text());
    }

    void add_kernels(Lowering& lowering, const Node& /*node*/, const Loads& inputs,
                     const Stores& stores) const override {
        const StoreHook& store = *stores[0];
        const int axis = rank_of(store.shape) - 1;
        const auto for_all_rows = [&](const LoadHook& load) {
            return clw::broadcast(load, with(store.shape, axis, load.shape.back()));
        };
        Stencil stencil{for_all_rows(inputs[0]), for_all_rows(inputs[1]), start_, step_, store};
        if (blocking_.length > 0) {
            stencil.wanted = for_all_rows(inputs[4]);
            stencil.segment = blocking_.segment;
            add_transforms(lowering, for_all_rows(inputs[2]), for_all_rows(inputs[3]),
                           outputs_of(stencil, !lowering.checks.empty()));
        }
        add_stencil(lowering.recipe, stencil);
    }

private:
    // Takes every output of the blocks, and stores those that are kept. The stencil overwrites some, but a check in the
    // store must not see those at all.
    StoreHook outputs_of(const Stencil& stencil, bool has_checks) const {
        const int axis = rank_of(stencil.store.shape) - 1;
        const int64_t length = (count_ - 1) * step_ + 1;
        const StoreHook kept = unsliced(stencil.store, axis, 0, step_, length);
        const Blocking blocking = blocking_;
        const int64_t blocks = divide_up(length, blocking.hop());
        return {{kept.type,
                 inserted(with(kept.shape, axis, blocking.length), axis, blocks),
                 inserted(kept.steps, axis, kept.steps[axis] * blocking.hop()),
                 {}},
                [=, end = index_parameter(length), overlap = index_parameter(blocking.overlap),
                 direct = *stencil.wanted](KernelWriter& w, const Index& index, const std::string& value) {
                    const std::string skipped = w.argument(overlap);
                    const std::string n =
                        w.let("index_t", fmt::format("{} * ({} - {}) + {} - {}", index[axis], blocking.length, skipped,
                                                     index[axis + 1], skipped));
                    const Index at = with(without(index, axis), axis, n);
                    w.when(fmt::format("{} >= {} && {} < {}", index[axis + 1], skipped, n, w.argument(end)), [&] {
                        const std::string segment = fmt::format("({} / {})", n, blocking.segment);
                        w.when(has_checks ? "!" + direct.read(w, with(at, axis, segment)) : "true",
                               [&] { kept.write(w, at, value); });
                    });
                }};
    }

    void add_transforms(Lowering& lowering, const LoadHook& samples, const LoadHook& response,
                        const StoreHook& store) const {
        const int axis = rank_of(samples.shape);
        const bool real = !is_complex(store.type);
        const LoadHook blocks = split_axis(converted(samples, store.type), axis - 1, store.shape[axis - 1],
                                           blocking_.hop(), blocking_.length);
        const auto feeder = std::make_shared<Feeder>(
            Feeder{{real ? FftKind::real_forward : FftKind::forward, axis, blocking_.length, blocks, {}}, {}});
        const Shape bins = with(store.shape, axis, response.shape.back());
        const LoadHook products =
            apply(product(response.type, response.type), {feeder->results.hook({response.type, bins, blocks.steps, {}}),
                                                          reshaped(response, with(bins, axis - 1, 1))});
        lowering.routed(lowering.fft_route, [&] {
            add_transform(
                lowering.recipe, lowering.backends.fft,
                {real ? FftKind::real_inverse : FftKind::inverse, axis, blocking_.length, products, store, {}, feeder});
        });
    }

    int64_t start_, count_, step_;
    Blocking blocking_;
};

}  // namespace

Value convolution(const Convolved& problem) {
    const auto& [x, taps, first, count, step] = problem;
    const int64_t length = taps.shape().back(), start = first - (length - 1), outputs = (count - 1) * step + 1;
    if (count < least_stencil_outputs || (step > 1 && length <= 2 * step))
        return folded_products(shifted(x, x.last_axis(), start, outputs + length - 1), taps, step);
    const Value direct = make<Convolving>(x.graph(), {x, reversed(taps)}, {}, start, count, step);
    const int64_t products = length * (is_complex(x.type()) && is_complex(taps.type()) ? 2 : 1);
    if (products <= most_direct_products * step ||
        static_cast<double>(element_count(direct.shape())) * static_cast<double>(products) <= most_direct_work)
        return direct;

    const Blocking blocking = blocking_for(length, outputs);
    const Value samples =
        shifted(x, x.last_axis(), first - blocking.overlap, round_up(outputs, blocking.hop()) + blocking.overlap);
    const Value response = fft(taps, is_complex(direct.type()) ? FftKind::forward : FftKind::real_forward,
                               taps.last_axis(), blocking.length);
    return make<Convolving>(x.graph(),
                            {x, reversed(taps), samples, response, needs_direct_sum(samples, taps, blocking)}, {},
                            start, count, step, blocking);
}

}  // namespace clw::graph
