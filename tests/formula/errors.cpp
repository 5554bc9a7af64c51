#include "formula_support.hpp"

using namespace test;

namespace {

// With x a CLW_F32 [2, 3] and z a CLW_C64 [4].
clw_status attempt(const std::string& source) {
    const Context context;
    const clw_handle x = create(context, CLW_F32, {2, 3});
    const clw_handle z = create(context, CLW_C64, {4});
    clw_handle formula = 0;
    clw_handle result = 0;
    const clw_status created = clw_formula_create(context, source.c_str(), &formula);
    if (created != CLW_OK) return created;
    clw_set_array(formula, "x", x);
    clw_set_array(formula, "z", z);
    return clw_formula_run(formula, "", &result, 1);
}

std::string repeated(const std::string& part, int times) {
    std::string text;
    for (int i = 0; i < times; ++i) text += part;
    return text;
}

}  // namespace

TEST_CASE("a mistake is named, with its place") {
    const std::pair<const char*, const char*> mistakes[] = {
        {"", "empty"},
        {"a = 1\r\n\xC2\xB5 = x + z", "line 2, column 7: the shapes [2, 3] and [4] clash"},
        {"y = sqtr(x)", "line 1, column 5: there is no function `sqtr`; did you mean `sqrt`?"},
        {"gain = 2; x * gian", "did you mean `gain`?"},
        {"window(haning, 8)", "did you mean `hanning`?"},
        {"window(density, 8)", "there is no window `density`"},
        {"spectrum(x, scale=hanning)", "there is no scale `hanning`"},
        {"power * x", "`power`, which names a window, a scale or a type unless you bind"},
        {"y = triangle", "`triangle`, which names a window"},
        {"sum(x, axes=0)", "did you mean `axis`?"},
        {"x^2", "a power is written **"},
        {"2^10 * x", "a power is written **"},
        {"0,5 * x", "decimal point: 0.5"},
        {"x * (0,5)", "decimal point: 0.5"},
        {"sqrt(2,5)", "decimal point: 2.5"},
        {"x + 2 * (3", "column 9: this bracket has no `)`"},
        {"2x", "a product needs *"},
        {"x\xC2\xB2", "`\xC2\xB2` means nothing"},
        {"x \xB5", "0xB5"},
        {"np.histogram(x, 4)", "is not the same"},
        {"0 < x < 1", "cannot be chained"},
        {"x > 0 and x < 1", "use &"},
        {"x[0] = 1", "whole name"},
        {"x[2]", "index 2 is outside a length of 2"},
        {"x[:1.5]", "must be a whole number"},
        {"sum(x, 2)", "axis is 2"},
        {"fftshift(x)", "axes=-1"},
        {"rfft(z)", "imaginary parts"},
        {"float32(z)", "takes real values"},
        {"z > 0", "takes real values"},
        {"x @ x", "[2, 3] and [2, 3] clash"},
        {"reshape(x, 4)", "6 elements"},
        {"uint8(x) & 256", "cannot hold the value 256"},
        {"histogram(x, 4, 1, 1)", "low first"},
        {"y = m; state m = 0", "before it is used"},
        {"None", "not None"},
    };
    for (const auto& mistake : mistakes) {
        CAPTURE(std::string(mistake.first));
        FAILS(attempt(mistake.first), CLW_ERROR_FORMULA, mistake.second);
    }
}

TEST_CASE("limits are stated") {
    FAILS(attempt(repeated(" ", 65537)), CLW_ERROR_LIMIT, "65536");
    FAILS(attempt(repeated("(", 30000)), CLW_ERROR_LIMIT, "over 100 deep");
    FAILS(attempt(repeated("-", 30000)), CLW_ERROR_LIMIT, "over 100 deep");
    FAILS(attempt("x" + repeated("+x", 30000)), CLW_ERROR_LIMIT, "over 100 deep");
    FAILS(attempt(repeated("x = x + x\n", 300)), CLW_ERROR_LIMIT, "256 operations");
    FAILS(attempt(repeated("y = x + x\n", 4097)), CLW_ERROR_LIMIT, "4096");
    FAILS(attempt(repeated("x = [x, x]\n", 100)), CLW_ERROR_LIMIT, "a list is nested");
    FAILS(attempt("a = [" + repeated("1,", 10000) + "]\n" + repeated("b = a\n", 60)), CLW_ERROR_LIMIT, "items in all");
    FAILS(attempt("x" + repeated("[None]", 7)), CLW_ERROR_LIMIT, "9 axes");
    FAILS(attempt("ones((1000000, 1000000))"), CLW_ERROR_OUT_OF_MEMORY, "GiB");
}

TEST_CASE("wrong bindings and names are refused") {
    const Context context;
    const clw_handle x = create(context, CLW_F32, {2});
    const clw_handle formula = formula_of(context, "total = sum(samples)", {{"samples", x}});
    clw_handle results[2] = {};
    FAILS(clw_set_number(formula, "Samples", 1), CLW_ERROR_ARGUMENT, "did you mean `samples`?");
    FAILS(clw_formula_run(formula, "totl", results, 1), CLW_ERROR_ARGUMENT, "did you mean `total`?");
    FAILS(clw_formula_run(formula, "total", results, 2), CLW_ERROR_ARGUMENT, "count is 2");
    OK(clw_release(x));
    FAILS(clw_formula_run(formula, "total", results, 1), CLW_ERROR_HANDLE, "`samples` was released");
    CHECK(results[0] == 0);
}
