// Bindings, results and states.
#include <cmath>

#include "formula_support.hpp"

using namespace test;

TEST_CASE("a new number or batch compiles nothing, and a repeated run allocates nothing") {
    const Context context;
    const clw_handle formula =
        formula_of(context, "y = x[:n] * (2 * gain)", {{"x", create(context, CLW_F32, {4}, {1, 2, 3, 4})}});
    CHECK(text(formula, "inputs") == "x,n,gain");
    OK(clw_set_number(formula, "n", 2));
    OK(clw_set_number(formula, "gain", 1));
    clw_handle y = run(formula);
    const double programs = number(context, "programs_built") + number(context, "programs_loaded");
    const double allocations = number(context, "allocations");
    for (const double gain : {3.0, -0.25}) {
        OK(clw_set_number(formula, " gain ", gain));
        OK(clw_formula_run(formula, "y", &y, 1));
        CHECK(read(y) == Values{2 * gain, 4 * gain});
    }
    CHECK(number(context, "allocations") == allocations);
    OK(clw_set_text(formula, "n", "3"));
    CHECK(read(run(formula)) == Values{-0.5, -1, -1.5});
    FAILS(clw_formula_run(formula, "y", &y, 1), CLW_ERROR_SHAPE,
          "results[0] is CLW_F32 [2], but the result is CLW_F32 [3]");
    CHECK(number(context, "programs_built") + number(context, "programs_loaded") == programs);
}

TEST_CASE("a result may be its own input, or a view") {
    const Context context;
    clw_handle x = create(context, CLW_F32, {4}, {1, 2, 3, 4});
    const clw_handle formula = formula_of(context, "a = x[::-1]; b = a + x", {{"x", x}});
    std::mt19937 random(1);
    const GuardedView view(random, context, CLW_F32, {4});
    clw_handle results[] = {view, x};
    OK(clw_formula_run(formula, "b, a", results, 2));
    CHECK(read(x) == Values{4, 3, 2, 1});
    CHECK(read(view) == Values(4, 5.0));
    CHECK(view.guards_intact());
    results[0] = x;
    FAILS(clw_formula_run(formula, "b, a", results, 2), CLW_ERROR_ARGUMENT, "may share elements");
}

TEST_CASE("a state is kept from run to run, through a refused run, until reset") {
    const Context context;
    const clw_handle x = create(context, CLW_F32, {2}, {1, 5});
    const clw_handle formula =
        formula_of(context, "state m = -inf\nstate runs = 0\nm = maximum(m, x)\nruns += 1", {{"x", x}});
    CHECK(read(run(formula, "m")) == Values{1, 5});
    write(x, {3, 2});
    CHECK(read(run(formula, "m")) == Values{3, 5});
    OK(clw_set_array(formula, "x", create(context, CLW_F32, {3})));
    clw_handle result = 0;
    FAILS(clw_formula_run(formula, "m", &result, 1), CLW_ERROR_FORMULA, "until clw_formula_reset");
    OK(clw_set_array(formula, "x", x));
    CHECK(read(run(formula, "runs")) == Values{3});
    OK(clw_formula_reset(formula));
    CHECK(read(run(formula, "m")) == Values{3, 2});
}

TEST_CASE("a state that starts as a truth value is one in later runs too") {
    const Context context;
    const clw_handle x = create(context, CLW_F32, {3}, {1, 0, 0});
    const clw_handle formula = formula_of(context, "state seen = False; seen |= x > 0; ~seen", {{"x", x}});
    CHECK(read(run(formula)) == Values{0, 1, 1});
    write(x, {0, 1, 0});
    CHECK(read(run(formula)) == Values{0, 0, 1});
}

TEST_CASE("integers of 32 and 64 bits are rounded exactly, with ties to even") {
    const Context context;
    const Values whole{123456789, 15, 25, -15, -25, -26};
    for (const int32_t type : {CLW_I32, CLW_I64}) {
        CHECK(values_of(context, "round(x, -1)", {{"x", create(context, type, {6}, whole)}}) ==
              Values{123456790, 20, 20, -20, -20, -30});
    }
}

TEST_CASE("users' names hide built-in ones") {
    const Context context;
    const clw_handle formula = formula_of(context, "sum = e * 2; state = sum + 1");
    CHECK(relative_error(read(run(formula)), {2 * std::exp(1.0) + 1}) < 1e-7);
    OK(clw_set_number(formula, "e", 10));
    CHECK(read(run(formula)) == Values{21});

    const clw_handle windowed = formula_of(context, "w = hanning; power * window(w, 2)");
    OK(clw_set_number(windowed, "power", 3));
    CHECK(relative_error(read(run(windowed)), {0, 3}) < 1e-7);
}

TEST_CASE("text as people type it gives the result of the clean text") {
    const Context context;
    for (const char* source :
         {"\357\273\277a = 3\r\nb = a - 0.5\r\n", "# 5 \xC2\xB5s\ra = 3 # 5 \xB5s\r\r\tb = a - .5;;",
          "\xC2\xB5 = 3\n(\xC2\xB5\n  - 5E-1)", "3\xC2\xA0\xE2\x88\x92 \\\r\n 0.5", "0x0_F / 0b110"}) {
        CHECK(values_of(context, source) == Values{2.5});
    }
}

TEST_CASE("LabVIEW's histogram example, and QuantLib's Black-Scholes call") {
    const Context context;
    CHECK(values_of(context, "x = [0, 1, 3, 3, 4, 4, 4, 5, 5, 8]; histogram(x, 8, min(x), max(x))") ==
          Values{1, 1, 0, 2, 3, 2, 0, 1});
    const Values price =
        values_of(context,
                  "K = 65; r = 0.08; T = 0.25; v = 0.3 * sqrt(T); d = (log(S / K) + r * T) / v + v / 2\n"
                  "S * (1 + erf(d / sqrt(2))) / 2 - K * exp(-r * T) * (1 + erf((d - v) / sqrt(2))) / 2",
                  {{"S", create(context, CLW_F64, {1}, {60})}});
    CHECK(std::abs(price.at(0) - 2.1334) < 5e-5);
}

TEST_CASE("cubic resampling repeats the end samples, on short axes too") {
    const Context context;
    CHECK(values_of(context, "resample([0, 16, 0, 32, 64], [-1, 0.5, 1.5, 3.5, 4, 9], True)") ==
          Values{0, 9, 7, 50, 64, 64});
    CHECK(values_of(context, "resample([0, 16], [0.25, 1], True)") == Values{3.25, 16});
}

TEST_CASE("an oscillator's phase is right after 4 million samples") {
    const Values last = values_of(Context(), "oscillator(0.123456789, 4000001)[-1]");
    CHECK(relative_error(last, {std::polar(1.0, 2 * std::acos(-1.0) * 0.156)}) < 3e-7);
}

TEST_CASE("random values have their distribution, and follow their seed") {
    const Context context;
    const clw_handle formula = formula_of(
        context,
        "u = uniform(2, 4, 200000, seed); a = normal(size=200000, seed=seed); b = normal(size=200000, seed=seed)\n"
        "mean(stack((u, (u - 3)**2, a, a**2, a**4, a * b, a * roll(a, 1))), 1)");
    OK(clw_set_number(formula, "seed", 1));
    const Values moments = read(run(formula));
    const Values expected{3, 1.0 / 3, 0, 1, 3, 0, 0};
    for (size_t i = 0; i < expected.size(); ++i) CHECK(std::abs(moments.at(i) - expected[i]) < (i == 4 ? 0.1 : 0.015));
    CHECK(read(run(formula)) == moments);
    OK(clw_set_number(formula, "seed", 2));
    CHECK(read(run(formula)) != moments);
}

TEST_CASE("@ goes through the BLAS router") {
    const Context context({{"blas.backend", "native"}});
    CHECK(values_of(context, "([[1, 2], [3, 4]] @ [1, 10]) @ [[1, 0], [1, 2]] + 1") == Values{65, 87});
    CHECK(text(context, "route").find("blas.backend") != std::string::npos);
}

TEST_CASE("empty arrays are ordinary") {
    const Context context;
    const Arrays empty{{"x", create(context, CLW_F32, {2, 0})}};
    CHECK(values_of(context, "sum(x, 1)", empty) == Values{0, 0});
    CHECK(values_of(context, "concatenate((abs(fft(x)), cumsum(x, 1), fir(x, [1, 2]), [[1], [2]]), 1)", empty) ==
          Values{1, 2});
    CHECK(shape_of(run(formula_of(context, "abs(rfft(frames(x, 8)))", empty))) == Shape{2, 0, 5});
}
