// Numbers that reach a formula or a stream as text.
#include "support/support.hpp"

using namespace test;

TEST_CASE("a whole number that a double would round is refused") {
    const Context context;
    const clw_handle contexts[] = {context};
    const int32_t block = 4;
    clw_handle formula = 0;
    clw_handle stream = 0;
    OK(clw_formula_create(context, "start", &formula));
    OK(clw_stream_create(contexts, 1, "x + start", "x", CLW_F32, &block, 1, -1, "", 0, &stream));
    for (const clw_handle object : {formula, stream}) {
        FAILS(clw_set_text(object, "start", "1700000000123456789"), CLW_ERROR_ARGUMENT, "to 1700000000123456768");
        for (const char* typed : {"9007199254740993", " -9007199254740993 ", "009007199254740993.00"}) {
            FAILS(clw_set_text(object, "start", typed), CLW_ERROR_ARGUMENT, "bind it as an I64 array");
        }
        for (const char* typed : {"9007199254740992", "-1152921504606846976", "007", "-0", "12.", ".0", "0.1", "1e23",
                                  "1.0e0", "9007199254740993.5", "inf"}) {
            OK(clw_set_text(object, "start", typed));
        }
    }
}
