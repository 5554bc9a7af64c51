// Planning needs no device.
#include <doctest/doctest.h>

#include "fft/fft.hpp"

using namespace clw;

namespace {

const DeviceLimits h100{Schedule::gpu, 132, 1024, 48 << 10, true};

Recipe planned(const DeviceLimits& limits, int32_t kind, ElementType type, const Shape& shape, int32_t axis) {
    const FftProblem problem = fft_problem(type, shape, kind, {axis}, 0, info(type).part);
    Recipe recipe(limits);
    const Operand input = recipe.bind(type, dense_layout(shape));
    const Operand output =
        recipe.bind(output_type(problem.kind, problem.precision), dense_layout(problem.output_shape));
    add_fft(recipe, {}, problem, load_from(input), output);
    return recipe;
}

size_t kernels(int32_t kind, ElementType type, int64_t length) {
    return planned(h100, kind, type, {9, length}, 1).steps().size();
}

}  // namespace

TEST_CASE("plans stay within the limits of large and small GPUs") {
    for (const DeviceLimits& limits :
         {h100, DeviceLimits{Schedule::gpu, 60, 256, 64 << 10, true},
          DeviceLimits{Schedule::gpu, 24, 256, 32 << 10, true}, DeviceLimits{Schedule::gpu, 2, 32, 4 << 10, true}}) {
        for (int64_t length = 2; length < 3000000; length += 1 + length / 3) {
            for (const int64_t n : {length, int64_t{1} << (length % 21), length % 64 * 1000 + 1000}) {
                CAPTURE(n);
                const bool real = n % 3 == 0;
                const ElementType part = length % 2 == 0 ? ElementType::f32 : ElementType::f64;
                const Recipe recipe = planned(limits, real ? CLW_FFT_REAL_FORWARD : CLW_FFT_FORWARD,
                                              real ? part : complex_type(part), {n, n % 7 + 1}, 0);
                for (const Step& step : recipe.steps()) {
                    REQUIRE(step.group_size <= limits.max_group_size);
                    REQUIRE(step.local_bytes <= limits.local_memory_bytes);
                }
            }
        }
    }
}

TEST_CASE("a transform makes as few trips through memory as its length allows") {
    CHECK(kernels(CLW_FFT_FORWARD, ElementType::c64, 16384) == 1);
    CHECK(kernels(CLW_FFT_INVERSE, ElementType::c128, 8192) == 1);
    CHECK(kernels(CLW_FFT_FORWARD, ElementType::c64, 8191) == 1);
    CHECK(kernels(CLW_FFT_REAL_FORWARD, ElementType::f32, 32768) == 1);
    CHECK(kernels(CLW_FFT_REAL_INVERSE, ElementType::c64, 16385) == 1);
    CHECK(kernels(CLW_FFT_REAL_FORWARD, ElementType::f32, 65536) == 2);
    CHECK(kernels(CLW_FFT_REAL_FORWARD, ElementType::f32, 99999) == 2);
    CHECK(kernels(CLW_FFT_FORWARD, ElementType::c64, 1009 * 64) == 2);
    CHECK(kernels(CLW_FFT_FORWARD, ElementType::c64, 99991) == 3);
    CHECK(kernels(CLW_FFT_FORWARD, ElementType::c64, 1 << 22) == 2);
    CHECK(kernels(CLW_FFT_FORWARD, ElementType::c64, 1 << 27) == 3);
}

TEST_CASE("groups of 256 with 32 KiB hold half as much") {
    const DeviceLimits limits{Schedule::gpu, 24, 256, 32 << 10, true};
    CHECK(planned(limits, CLW_FFT_FORWARD, ElementType::c64, {9, 8192}, 1).steps().size() == 1);
    CHECK(planned(limits, CLW_FFT_REAL_FORWARD, ElementType::f32, {9, 16384}, 1).steps().size() == 1);
    CHECK(planned(limits, CLW_FFT_FORWARD, ElementType::c64, {9, 1 << 20}, 1).steps().size() == 2);
}

TEST_CASE("the batch is no part of the source, and only large ones index with 64 bits") {
    const Recipe few = planned(h100, CLW_FFT_FORWARD, ElementType::c64, {1, 1000}, 1);
    const Recipe many = planned(h100, CLW_FFT_FORWARD, ElementType::c64, {2200000, 1000}, 1);
    CHECK(few.steps().at(0).source == many.steps().at(0).source);
    CHECK(!few.is_wide());
    CHECK(many.is_wide());
}
