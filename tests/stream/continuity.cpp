// A signal cut into blocks against the whole signal through a plain formula, which tests/numpy checks against SciPy.
#include "formula/formula_support.hpp"
#include "stream/streams.hpp"

using namespace test;

namespace {

constexpr int32_t channels = 2;
constexpr int32_t longest = 300;
const std::vector<int32_t> awkward_cuts{1, 300, 0, 7, 300, 64, 2, 299};

Values as_values(const Floats& parts, int64_t count) {
    if (static_cast<int64_t>(parts.size()) == count) return {parts.begin(), parts.end()};
    Values values(count);
    for (int64_t i = 0; i < count; ++i) values[i] = {parts[2 * i], parts[2 * i + 1]};
    return values;
}

// The result's first axis is the channel, and its second is time. `axis` is the input's.
void check_cuts(const std::string& text, const std::vector<int32_t>& cuts = awkward_cuts, int32_t axis = 1,
                int32_t taps = 5) {
    INFO(text);
    const Context context;
    std::mt19937 random(7);
    const int32_t total = std::accumulate(cuts.begin(), cuts.end(), 0);
    const auto shape_with = [&](int32_t length) {
        return axis == 1 ? Shape{channels, length} : Shape{length, channels};
    };
    const Values signal = random_values(random, CLW_F32, channels * total);
    const clw_handle whole = create(context, CLW_F32, shape_with(total), signal);
    const clw_handle stream = stream_of({context}, text, shape_with(longest), {0, "", axis});
    Arrays arrays{{"x", whole}};
    if (text.find("taps") != std::string::npos) {
        arrays["taps"] = create(context, CLW_F32, {taps}, random_values(random, CLW_F32, taps));
        OK(clw_set_array(stream, "taps", arrays["taps"]));
    }
    const Values expected = values_of(context, text, arrays);

    // The second signal shows that a flush leaves nothing of the first.
    for (int signals = 0; signals < 2; ++signals) {
        Values rows[channels];
        int32_t first = 0;
        for (const int32_t length : cuts) {
            Floats block;
            for (const auto value : read(slice(whole, axis, first, length)))
                block.push_back(static_cast<float>(value.real()));
            first += length;
            OK(push(stream, block));
            const Popped popped = pop(stream);
            const Values values = as_values(popped.values, count_of(popped.shape));
            const auto row = static_cast<int64_t>(values.size() / channels);
            for (int32_t i = 0; i < channels; ++i)
                rows[i].insert(rows[i].end(), values.begin() + i * row, values.begin() + (i + 1) * row);
        }
        rows[0].insert(rows[0].end(), rows[1].begin(), rows[1].end());
        CHECK(relative_error(rows[0], expected) < 2e-6);
        OK(clw_stream_flush(stream));
        CHECK(pop(stream).block == CLW_STREAM_END);
    }
}

}  // namespace

TEST_CASE("frames go on across blocks") {
    check_cuts("frames(x, 16, 6)");
    check_cuts("frames(x, 4, 50)");
}

TEST_CASE("a decimating filter behind an oscillator goes on across blocks") {
    check_cuts("fir(x * oscillator(-0.123456789, x.shape[-1]), taps, 3)");
}

TEST_CASE("a filter or an oscillator within frames starts again with each frame") {
    check_cuts("fir(frames(x, 10) * oscillator(0.13, 10), taps)", {300, 10, 300});
}

TEST_CASE("more chains go on across blocks" * full_only()) {
    check_cuts("frames(x, 700, 100)");
    check_cuts("fir(x, taps)", awkward_cuts, 1, 400);
    check_cuts("fir(x, taps, 17)", awkward_cuts, 1, 1);
    check_cuts("fir(fir(x, taps, 2), taps, 3)");
    check_cuts("fir(x.T, taps)", awkward_cuts, 0);
    check_cuts("(x * oscillator(0.2, len(x))[:, None]).T", awkward_cuts, 0);
    check_cuts("spectrum(x, 32, 8, 3)");
    check_cuts("fir(abs(rfft(frames(x, 32, 16))), taps)");
    check_cuts("fir(mean(frames(x * x, 8), -1), taps)");
    check_cuts("swapaxes(fir(swapaxes(spectrum(x, 16, 16, 1), 1, 2), taps), 1, 2)");
    check_cuts("fir(x, taps * oscillator(0.25, len(taps)))");
    check_cuts("fir(x, fir(taps, taps))");
    check_cuts("x * fir(oscillator(0.01, x.shape[1]), taps)");
    check_cuts("fir(reshape(reshape(x, -1), (-1, 2)).T, taps)", awkward_cuts, 0);
}

TEST_CASE("an oscillator of a written length runs on, and keeps its phase when its frequency changes") {
    const Context context;
    const clw_handle stream = stream_of({context}, "x * oscillator(f, 4)", {4});
    double cycles = 0;
    for (const double frequency : {0.1, 0.1, -0.3, 0.37}) {
        OK(clw_set_number(stream, "f", frequency));
        Values expected(4);
        for (auto& value : expected) value = std::polar(1.0, 2 * M_PI * std::exchange(cycles, cycles + frequency));
        CHECK(relative_error(as_values(through(stream, Floats(4, 1)), 4), expected) < 1e-6);
    }
}

TEST_CASE("states last from block to block, reductions do not, and preparing leaves no trace") {
    const Context context;
    const clw_handle stream = stream_of({context}, "state total = 1; total = total + sum(fir(x, [1, 1]))", {2});
    OK(clw_stream_prepare(stream));
    CHECK(through(stream, {1, 2}) == Floats{1 + 1 + 3});
    FAILS(clw_stream_prepare(stream), CLW_ERROR_ARGUMENT, "within a signal");
    CHECK(through(stream, {3, 4}) == Floats{5 + 5 + 7});
    OK(clw_stream_flush(stream));
    CHECK(pop(stream).block == CLW_STREAM_END);
    CHECK(through(stream, {1, 2}) == Floats{5});
}

TEST_CASE("after preparing, full blocks compile and allocate nothing") {
    const Context context;
    const clw_handle stream = stream_of({context}, "frames(x, 16, 6)", {channels, longest});
    OK(clw_stream_prepare(stream));
    const double programs = number(stream, "programs_built") + number(stream, "programs_loaded");
    const double allocations = number(stream, "allocations");
    CHECK(allocations > 0);
    for (int i = 0; i < 20; ++i) through(stream, ramp(channels * longest));
    CHECK(number(stream, "programs_built") + number(stream, "programs_loaded") == programs);
    CHECK(number(stream, "allocations") == allocations);
}
