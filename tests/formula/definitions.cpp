// Functions written in the language, and choices at compile time.
#include "formula_support.hpp"

using namespace test;

namespace {

clw_status run_alone(clw_handle context, const std::string& source) {
    clw_handle formula = 0, result = 0;
    const clw_status created = clw_formula_create(context, source.c_str(), &formula);
    return created != CLW_OK ? created : clw_formula_run(formula, "", &result, 1);
}

constexpr const char* extremes = R"(
def extremes(x, margin=0):
    """The least and the greatest,
    with a margin that's "added"."""
    low = min(x) - margin
    high = max(x) + margin * gain
    return low, high
both = extremes([3, 1, 2], margin=1)
a, b = both
b, a = a, b
)";

}  // namespace

TEST_CASE("a function has defaults and named results, and reads the formula's names") {
    const Context context;
    const clw_handle formula = formula_of(context, extremes + std::string("[both.high, a, b, extremes([5]).low]"));
    CHECK(text(formula, "inputs") == "gain");
    CHECK(text(formula, "outputs") == "both,a,b");
    OK(clw_set_number(formula, "gain", 10));
    CHECK(read(run(formula)) == Values{13, 13, 0, 5});
    CHECK(read(run(formula, "both.high")) == Values{13});
    CHECK(values_of(context, "i, q = array([[1, 2], [3, 4]]); q - i") == Values{2, 2});
}

TEST_CASE("a user's function hides the catalogue's, but not within the catalogue's own") {
    const Context context;
    CHECK(values_of(context, "def sum(x): return 7\nsqrt = 1\n[sum(0), std([1, 5]) * sqrt]") == Values{7, 2});
}

TEST_CASE("if chooses by settings and shapes, and the branch that is not taken may be wrong") {
    const Context context;
    const clw_handle formula = formula_of(context, R"(
def level(x, unit="db", floor=None):
    if floor is not None and x.ndim > 0: x = maximum(x, floor)
    if unit == "db":
        return 10 * log10(x)
    elif unit != "linear" or not len(x):
        return x[99]
    else:
        return x
if mode == 0:
    y = level(array([10, 100]))
else:
    y = level(array([1, 5]), "linear", 2) if mode < 2 else unbound
)");
    OK(clw_set_number(formula, "mode", 0));
    CHECK(relative_error(read(run(formula)), {10, 20}) < 1e-6);
    OK(clw_set_number(formula, "mode", 1));
    CHECK(read(run(formula, "y")) == Values{2, 5});
}

TEST_CASE("blocks may be typed with tabs, Windows' line ends, comments and any margin") {
    const Context context;
    for (const char* source :
         {"def f(x):\r\n\ty = x + 1\r\n\r\n# note\r\n\treturn y\r\nf(1.5)",
          "\357\273\277def f(x):\n\xC2\xA0\xC2\xA0return x + 1\nf(1.5)",
          "\tdef f(x,\n y=1):\n        \xE2\x80\x9CIt\xE2\x80\x99s one more.\xE2\x80\x9D\n\t\treturn x + y\n    f(1.5)",
          "if = 1; def = 1; not = 0.5; else = if + def; return = else; return + not"}) {
        CHECK(values_of(context, source) == Values{2.5});
    }
}

TEST_CASE("an assertion is checked at every run, and names the values") {
    const Context context;
    const clw_handle formula = formula_of(context, "assert cut < rate / 2, f\"{cut} is past Nyquist\"\ncut");
    OK(clw_set_number(formula, "rate", 10));
    OK(clw_set_number(formula, "cut", 4));
    clw_handle result = run(formula);
    OK(clw_set_number(formula, "cut", 6));
    FAILS(clw_formula_run(formula, "", &result, 1), CLW_ERROR_FORMULA, "line 1, column 12: 6 is past Nyquist");
}

TEST_CASE("a mistake in a function is named where the user can mend it") {
    const Context context;
    const std::pair<const char*, const char*> mistakes[] = {
        {"y = 1\nz = std([1, 2], axis=3)", "line 2, column 5: std: axis is 3"},
        {"hilbert([1j, 2])", "line 1, column 1: hilbert: it takes real values, not a tuple"},
        {"def f(x):\n  return x[2]\ny = f([1])",
         "line 2, column 11: index 2 is outside a length of 1 (in the call of `f` at line 3, column 5)"},
        {"def f(x): return g(x)\ndef g(x): return f(x)\nf(1)", "line 2, column 18: `f` would call itself"},
        {"def f(x, n=2): return x\nf(1, m=3)", "f(x, n=2) has no `m`"},
        {"def f(x, *, n=2): return x\nf(1, 3)", "`n` of f(x, *, n=2) needs its name"},
        {"def f(*all): return 1\nf(1)", "a fixed number of arguments"},
        {"def f(x): x + 1\nf(1)", "line 2, column 1: f: the function ends without a `return`"},
        {"def f(x):\nreturn x", "this `def` has no statements"},
        {"def f(x):\n  y = x\nreturn y", "only within a `def`"},
        {"def f(x): return 0,5 * x\nf(1)", "decimal point: 0.5"},
        {"def f(): return 1\ndef f(): return 2\nf()", "defined twice"},
        {"def f(x, x): return x\n1", "two parameters `x`"},
        {"def f():\n  state s = 0\n  return s\n1", "a state is declared at the top"},
        {"def f(): return 1", "has no statement"},
        {"def f():\n a = 1; b = 2\n return a, b\nf().c", "no result `c` (the results: a, b)"},
        {"a, b = 1, 2, 3", "2 names for 3 values"},
        {"if array([1]) > 0: y = 1", "where()"},
        {"y = 1\nelse: y = 2", "not in line with an `if`"},
        {"if False: y = 1", "was not taken"},
        {"y = \"same", "column 5: these quotes are not closed"},
    };
    for (const auto& mistake : mistakes) {
        CAPTURE(std::string(mistake.first));
        FAILS(run_alone(context, mistake.first), CLW_ERROR_FORMULA, mistake.second);
    }
}

TEST_CASE("calls that would multiply without bound meet a limit") {
    const Context context;
    const auto chain = [](int count, const std::string& body) {
        std::string source = "def f0(x): return x + 1\n";
        for (int i = 1; i <= count; ++i) {
            std::string calls = body;
            for (size_t at = calls.find('g'); at != std::string::npos; at = calls.find('g'))
                calls.replace(at, 1, "f" + std::to_string(i - 1));
            source += "def f" + std::to_string(i) + "(x): return " + calls + "\n";
        }
        return source + "f" + std::to_string(count) + "(1)";
    };
    FAILS(run_alone(context, chain(30, "g(x) + g(x)")), CLW_ERROR_LIMIT, "counting those of each call");
    FAILS(run_alone(context, chain(40, "g(x)")), CLW_ERROR_LIMIT, "over 32 deep");
    FAILS(run_alone(context, chain(30, "-(-(-(-(-(-(-(-g(x))))))))")), CLW_ERROR_LIMIT, "over 200 deep");
}

TEST_CASE("the catalogue needs no context") {
    char found[200];
    OK(clw_function_text(" var", "Signature", found, sizeof found));
    CHECK(std::string(found) == "var(a, axis=None, ddof=0, keepdims=False)");
    OK(clw_function_text("convolve", "arguments", found, sizeof found));
    CHECK(std::string(found) == "a\nv\nmode=\"full\"");
    FAILS(clw_function_text("cumsun", "help", found, sizeof found), CLW_ERROR_ARGUMENT, "did you mean `cumsum`?");
}
