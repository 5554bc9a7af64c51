// Levels 2 and 3 against their definitions.
#include <cmath>
#include <tuple>

#include "blas/scenario.hpp"

using namespace test;

namespace {

Context native(const char* schedule) { return Context({{"blas.backend", "native"}, {"schedule", schedule}}); }

void verify_each(clw_handle context, const std::vector<std::string>& routines, int32_t type, int rounds,
                 void (*adjust)(Scenario&) = nullptr) {
    std::mt19937 random(type);
    for (const std::string& routine : routines) {
        for (int round = 0; round < rounds; ++round) {
            Scenario scenario = random_scenario(random, routine, type);
            if (adjust) adjust(scenario);
            verify(context, random, scenario);
        }
    }
}

void verify_all(clw_handle context, int32_t type, int rounds, void (*adjust)(Scenario&) = nullptr) {
    verify_each(context, level2_routines, type, rounds, adjust);
    verify_each(context, level3_routines, type, rounds, adjust);
}

void verify_sizes(clw_handle context, const std::string& routine, int32_t type, const std::vector<Shape>& sizes) {
    std::mt19937 random(type);
    for (const Shape& size : sizes) {
        Scenario scenario = random_scenario(random, routine, type);
        std::tie(scenario.rows, scenario.columns, scenario.terms) = std::tuple(size[0], size[1], size[2]);
        verify(context, random, scenario);
    }
}

void as_batch_of_views(Scenario& scenario) { scenario.views = scenario.batched = true; }

}  // namespace

TEST_CASE("every routine, natively, with either schedule") {
    verify_all(native("cpu"), CLW_C128, 6);
    verify_all(native("gpu"), CLW_F32, 6);
}

TEST_CASE("batches broadcast, and views keep to their elements") {
    verify_each(native("auto"), {"gemm", "tpsv", "gbmv"}, CLW_F32, 3, as_batch_of_views);
}

TEST_CASE("with alpha 0 or no terms, no input is read, whichever back end is asked for") {
    const Context context({{"blas.backend", "clblast"}});
    const std::vector<std::string> routines{"gemv", "hpmv", "ger",   "her2", "gemm",
                                            "hemm", "herk", "syr2k", "trmm", "trsm"};
    verify_each(context, routines, CLW_C128, 3, [](Scenario& s) { s.alpha = 0; });
    verify_each(context, {"gemv", "gemm", "herk", "syr2k"}, CLW_C128, 3, [](Scenario& s) { s.terms = 0; });
    verify_all(context, CLW_C128, 2, [](Scenario& s) { s.rows = 0; });
}

TEST_CASE("products that straddle the tiles, and sums long enough to be cut into pieces") {
    for (const char* schedule : {"cpu", "gpu"}) {
        CAPTURE(schedule);
        const Context context = native(schedule);
        verify_sizes(context, "gemm", CLW_F32, {{47, 127, 15}, {49, 129, 257}, {129, 65, 33}, {9, 10, 3001}});
        for (const char* routine : {"trmm", "trsm"})
            verify_sizes(context, routine, CLW_F32, {{141, 135, 1}, {19, 270, 1}, {270, 17, 1}, {150, 201, 1}});
        verify_sizes(context, "syrk", CLW_F32, {{131, 131, 70}, {197, 197, 33}});
        verify_sizes(context, "gemv", CLW_F32, {{300, 1, 1030}, {1100, 1, 70}, {3, 1, 70001}, {33, 1, 4099}});
    }
}

TEST_CASE("CLBlast serves level 2 through views, and does not read y when beta is 0") {
    const Context context({{"blas.backend", "clblast"}});
    for (const char* routine : {"gemv", "trmv", "trsv", "spr"}) {
        verify_each(context, {routine}, CLW_F32, 4, as_batch_of_views);
        verify_each(context, {routine}, CLW_F32, 4, [](Scenario& s) { s.beta = 0; });
        CHECK(backend_of(context) == "clblast");
    }
}

TEST_CASE("every routine and type, natively, with either schedule" * full_only()) {
    for (const char* schedule : {"cpu", "gpu"}) {
        CAPTURE(schedule);
        for (const int32_t type : blas_types) verify_all(native(schedule), type, 8);
        verify_all(native(schedule), CLW_C64, 3, as_batch_of_views);
    }
}

TEST_CASE("every routine on CLBlast, in batches of views and across its tiles" * full_only()) {
    const Context context({{"blas.backend", "clblast"}});
    verify_all(context, CLW_F32, 3, as_batch_of_views);
    verify_all(context, CLW_F32, 2,
               [](Scenario& s) { std::tie(s.rows, s.columns, s.terms) = std::tuple(131, 67, 70); });
    verify_each(context, {"hemv", "tbmv", "gerc", "her", "hpr2", "hemm"}, CLW_C64, 4);
}

TEST_CASE("level 3 across the tiles, in every type" * full_only()) {
    for (const char* schedule : {"cpu", "gpu"}) {
        CAPTURE(schedule);
        const Context context = native(schedule);
        for (const int32_t type : blas_types) {
            verify_sizes(context, "gemm", type, {{255, 257, 263}, {385, 127, 193}, {31, 33, 17}, {64, 65, 2500}});
            verify_sizes(context, "syrk", type, {{257, 257, 263}, {385, 385, 193}});
        }
        for (const std::string& routine : level3_routines)
            verify_sizes(context, routine, CLW_C128, {{257, 193, 211}, {193, 259, 255}});
        for (const char* routine : {"trsv", "tpsv", "tbsv", "hemv"})
            verify_sizes(context, routine, CLW_C128, {{321, 1, 1}, {130, 1, 1}});
    }
}

TEST_CASE("a product with enough of the largest tiles to fill the device" * full_only()) {
    const Context context = native("gpu");
    double units = 0;
    OK(clw_device_number(static_cast<int32_t>(number(context, "device")), "compute_units", &units));
    const auto side = static_cast<int32_t>(160 * std::sqrt(units)) | 1;
    for (const int32_t type : blas_types) verify_sizes(context, "gemm", type, {{side, side + 2, 19}});
}
