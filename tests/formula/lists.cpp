// Lists through the C API. tests/numpy checks their values.
#include <numeric>

#include "formula/formula_support.hpp"

using namespace test;

namespace {

clw_handle formula_of(clw_handle context, const char* text, clw_handle x) {
    clw_handle formula = 0;
    OK(clw_formula_create(context, text, &formula));
    OK(clw_set_array(formula, "x", x));
    return formula;
}

}  // namespace

TEST_CASE("a result handle that is given again takes the list's new length, also where it is bound") {
    const Context context;
    const clw_handle formula =
        formula_of(context, "y = x[x > level]; z = -x", create(context, CLW_F32, {4}, {1, 2, 3, 4}));
    clw_handle results[2] = {0, create(context, CLW_F32, {4}, Values(4))}, total = 0, view = 0;
    OK(clw_set_number(formula, "level", 2));
    OK(clw_formula_run(formula, "y, z", results, 2));
    const clw_handle list = results[0], adder = formula_of(context, "sum(x)", list);
    OK(clw_array_slice(list, 0, 1, 1, 1, &view));
    for (const auto& [level, values] : {std::pair(9., Values()), {0., {1, 2, 3, 4}}, {3., {4}}}) {
        OK(clw_set_number(formula, "level", level));
        OK(clw_formula_run(formula, "y, z", results, 2));
        CHECK(results[0] == list);
        CHECK(read(list) == values);
        CHECK(read(results[1]) == Values{-1, -2, -3, -4});
        OK(clw_formula_run(adder, "", &total, 1));
        CHECK(read(total)[0] == std::accumulate(values.begin(), values.end(), Values::value_type()));
    }
    CHECK(read(view) == Values{4});
    FAILS(clw_formula_run(formula, "y", &view, 1), CLW_ERROR_SHAPE, "be no view");
    FAILS(clw_formula_run(formula, "z", &total, 1), CLW_ERROR_SHAPE, "results[0]");
}

TEST_CASE("a list that outgrows its room updates a state once, and a repeated run allocates nothing") {
    const Context context;
    const clw_handle formula = formula_of(context, "state n = 0; n += sum(x[arange(5000) < count])",
                                          create(context, CLW_F32, {5000}, Values(5000, 1)));
    clw_handle n = 0;
    for (const double count : {1, 4000, 4000}) {
        OK(clw_set_number(formula, "count", count));
        OK(clw_formula_run(formula, "n", &n, 1));
    }
    const double allocations = number(context, "allocations");
    OK(clw_formula_run(formula, "n", &n, 1));
    CHECK(number(context, "allocations") == allocations);
    CHECK(read(n) == Values{12001});
}
