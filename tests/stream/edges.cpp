// What happens at the edges of blocks and signals. tests/numpy compares many more formulas with the whole signal.
#include <cmath>

#include "stream/streams.hpp"

using namespace test;

namespace {

Popped result_of(clw_handle stream, const Floats& block) {
    OK(push(stream, block));
    return pop(stream);
}

double programs_of(clw_handle stream) { return number(stream, "programs_built") + number(stream, "programs_loaded"); }

}  // namespace

TEST_CASE("a block that completes no frame has no value of frames, and harms no state") {
    const Context context;
    const clw_handle held = stream_of({context}, "state held = -inf; held = maximum(held, spectrum(x, 8))", {16});
    const Floats first = through(held, ramp(16));
    CHECK(first.size() == 5);
    CHECK(through(held, Floats(3)) == first);
    CHECK(through(held, Floats(16)) == first);
    const clw_handle spectra = stream_of({context}, "spectrum(x, 8)", {2, 16});
    CHECK(result_of(spectra, Floats(6)).shape == Shape{2, 0, 5});

    const clw_handle sums = stream_of(
        {context}, "state s = 0.0; m = max(frames(x, 4)); s += m; s += 100 * sum(x); n = 1.0", {2}, {0, "s,m"});
    for (const auto& [total, greatest] : {std::pair{300.0F, Floats{}}, {602.0F, Floats{2}}, {902.0F, Floats{}}}) {
        CHECK(through(sums, {1, 2}) == Floats{total});
        CHECK(pop(sums, "m").values == greatest);
    }
}

TEST_CASE("the flush gives what waited as one more result, without waiting for room") {
    const Context context;
    const clw_handle stream = stream_of({context}, "convolve(x, [1, 10, 100])", {2}, {1});
    OK(push(stream, {1, 2}));
    OK(clw_stream_flush(stream));
    OK(clw_stream_flush(stream));
    CHECK(pop(stream).values == Floats{1, 12});
    const Popped tail = pop(stream);
    CHECK(tail.values == Floats{120, 200});
    CHECK(tail.block == 1);
    for (int ends = 0; ends < 2; ++ends) CHECK(pop(stream).block == CLW_STREAM_END);
    CHECK(result_of(stream, {}).block == 2);
    OK(clw_stream_flush(stream));
    CHECK(pop(stream).block == CLW_STREAM_END);
}

TEST_CASE("a lock-in's oscillator goes on, whether it is a factor or in a product") {
    const Context context;
    const clw_handle product = stream_of({context}, "x @ oscillator(-0.0123, 10)", {10});
    for (int block = 0; block < 3; ++block) {
        std::complex<double> expected = 0;
        for (int i = 0; i < 10; ++i) expected += std::polar(1.0 + i, -2 * M_PI * 0.0123 * (10 * block + i));
        const Floats parts = through(product, ramp(10, 1));
        CHECK(relative_error({{parts.at(0), parts.at(1)}}, {expected}) < 1e-6);
    }
}

TEST_CASE("records stand alone, and that is chosen between signals") {
    const Context context;
    const clw_handle stream = stream_of({context}, "cumsum(x) - max(x)", {3});
    CHECK(text(stream, "blocks") == "signal");
    FAILS(push(stream, {1, 2, 3}), CLW_ERROR_FORMULA, "line 1, column 13: max: this takes each block alone");
    FAILS(clw_set_text(stream, "blocks", "record"), CLW_ERROR_ARGUMENT, "use \"signal\" or \"records\"");
    OK(clw_set_text(stream, " Blocks", "Records "));
    CHECK(text(stream, "blocks") == "records");
    CHECK(through(stream, {1, 2, 3}) == Floats{-2, 0, 3});
    CHECK(through(stream, {1, 2}) == Floats{-1, 1});
    FAILS(clw_set_text(stream, "blocks", "signal"), CLW_ERROR_ARGUMENT, "within a signal");

    const clw_handle named = stream_of({context}, "x + blocks", {1});
    OK(clw_set_text(named, "blocks", "2"));
    CHECK(through(named, {1}) == Floats{3});
}

TEST_CASE("a changed setting keeps the samples that wait") {
    const Context context;
    const clw_handle stream = stream_of({context}, "frames(x, n)", {4});
    OK(clw_set_number(stream, "n", 10));
    CHECK(through(stream, ramp(4)).empty());
    CHECK(through(stream, ramp(4, 4)).empty());
    OK(clw_set_number(stream, "n", 2));
    CHECK(through(stream, ramp(3, 8)) == ramp(10));
    OK(clw_set_number(stream, "n", 5));
    CHECK(through(stream, ramp(4, 11)) == ramp(5, 10));
}

TEST_CASE("a mistake that the device finds fails the pops that it affects, and the stream goes on") {
    const Context context;
    const clw_handle stream = stream_of({context}, "fir(take([5., 6], int32(x)), [1, 1])", {3});
    CHECK(through(stream, {0, 1, 1}) == Floats{5, 11, 12});
    CHECK(result_of(stream, {0, 0, 7})
              .message.find("block 1 is void, and has been taken: line 1, column 5: take: index 7") !=
          std::string::npos);
    CHECK(result_of(stream, {0}).status == CLW_ERROR_FORMULA);
    // The slots' memory still has the bad index beyond these blocks' ends.
    for (int block = 0; block < 5; ++block) CHECK(through(stream, {0}) == Floats{10});
}

TEST_CASE("after preparing, no block of any length compiles, at any decimation") {
    const Context context;
    const clw_handle stream = stream_of({context},
                                        "b = fir(x * oscillator(0.1, x.shape[-1]), ones(40), 37); fir(angle(b * "
                                        "conj(fir(b, [0, 1]))), ones(16) / 16, 4)",
                                        {1000});
    OK(clw_stream_prepare(stream));
    const double programs = programs_of(stream), allocations = number(stream, "allocations");
    for (int block = 0; block < 200; ++block) through(stream, ramp(block < 100 ? 1000 : block * 37 % 1000));
    CHECK(programs_of(stream) == programs);
    CHECK(number(stream, "allocations") == allocations);
}

TEST_CASE("a long average is a running total") {
    const Context context;
    // Its samples alone would be more than any array can have.
    const clw_handle endless = stream_of({context}, "spectrum(x, 64, 64, 2000000000)", {4, 256});
    OK(clw_stream_prepare(endless));
    const double allocations = number(endless, "allocations");
    for (int block = 0; block < 100; ++block) CHECK(through(endless, Floats(1024, 1)).empty());
    CHECK(number(endless, "allocations") == allocations);
}
