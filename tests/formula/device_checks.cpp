// A mistake that the device finds fails the reading of just those arrays that it affects.
#include "formula_support.hpp"

using namespace test;

namespace {

clw_status try_read(clw_handle array) {
    std::vector<char> bytes(static_cast<size_t>(number(array, "bytes")));
    return clw_array_read(array, bytes.data(), static_cast<int64_t>(bytes.size()));
}

}  // namespace

TEST_CASE("an index out of range fails the read of its result, until that is written again") {
    const Context context;
    const clw_handle i = create(context, CLW_I32, {2}, {-1, 3});
    const clw_handle formula = formula_of(context, "fine = i + 1\ny = 2 * take([5., 6, 7], i)", {{"i", i}});
    clw_handle results[2] = {};
    OK(clw_formula_run(formula, "fine, y", results, 2));
    CHECK(read(results[0]) == Values{0, 4});
    FAILS(try_read(results[1]), CLW_ERROR_FORMULA, "line 2, column 9: take: index 3 is outside a length of 3");
    FAILS(try_read(slice(results[1], 0, 1, 1)), CLW_ERROR_FORMULA, "index 3");
    write(i, {-1, -3});
    OK(clw_formula_run(formula, "fine, y", results, 2));
    CHECK(read(results[1]) == Values{14, 10});
}

TEST_CASE("what is computed from such a result is affected too") {
    const Context context;
    const clw_handle bad =
        run(formula_of(context, "take([5., 6, 7], i)", {{"i", create(context, CLW_I32, {2}, {0, -4})}}));
    clw_handle made[5] = {run(formula_of(context, "y + 1", {{"y", bad}}))};
    OK(clw_array_copy(bad, CLW_F64, &made[1]));
    OK(clw_fft(bad, CLW_FFT_FORWARD, nullptr, 0, 0, &made[2]));
    OK(clw_spectrum(bad, -1, 0, 0, 0, CLW_WINDOW_RECTANGLE, 0, CLW_SCALE_POWER, 0, &made[3]));
    OK(clw_nrm2(bad, &made[4]));
    write(bad, {1, 2});
    CHECK(read(bad) == Values{1, 2});
    for (const clw_handle array : made) FAILS(try_read(array), CLW_ERROR_FORMULA, "index -4");
    OK(clw_array_fill(made[0], 3, 0));
    CHECK(read(made[0]) == Values{3, 3});
}

TEST_CASE("a state that was affected stays so until a reset, and holds no more memory meanwhile") {
    const Context context;
    const clw_handle i = create(context, CLW_I32, {1}, {0});
    const clw_handle formula = formula_of(context, "state s = 0.0; y = take([5., 6], i); s += y", {{"i", i}});
    clw_handle results[2] = {};
    const auto run_with = [&](double index, int times) {
        write(i, {index});
        for (int done = 0; done < times; ++done) {
            OK(clw_formula_run(formula, "y, s", results, 2));
            OK(clw_finish(context));
        }
    };
    run_with(1, 50);
    const double allocations = number(context, "allocations");
    run_with(1, 200);
    CHECK(read(results[1]) == Values{1500});
    CHECK(number(context, "allocations") == allocations);
    run_with(2, 1);
    run_with(0, 50);
    CHECK(read(results[0]) == Values{5});
    FAILS(try_read(results[1]), CLW_ERROR_FORMULA, "index 2");
    OK(clw_formula_reset(formula));
    run_with(0, 1);
    CHECK(read(results[1]) == Values{5});
}
