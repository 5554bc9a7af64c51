#include "fft/bluestein.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/index_maps.hpp"
#include "core/error.hpp"
#include "fft/forward.hpp"
#include "fft/four_step.hpp"
#include "fft/host_math.hpp"
#include "fft/radices.hpp"

namespace clw {
namespace {

constexpr int64_t easy_side = 256;  // the longest transform in two passes
constexpr int64_t longest_row = 4096;

Operand chirp_table(Recipe& recipe, ElementType type, int64_t length) {
    return recipe.table("chirp", type, {length}, [=] { return chirp(length); });
}

// The filter's value p + q * rows is at [p, q], where the first half of a four-step transform leaves that bin.
Operand filter_table(Recipe& recipe, ElementType type, int64_t inputs, int64_t outputs, const Shape& shape) {
    const int64_t padded = element_count(shape), columns = shape.back(), rows = padded / columns;
    return recipe.table(fmt::format("chirp filter of {} to {}", inputs, outputs), type, shape, [=] {
        const HostValues filter = chirp_filter(inputs, outputs, padded);
        HostValues arranged(padded);
        for (int64_t k = 0; k < padded; ++k) arranged[k % rows * columns + k / rows] = filter[k];
        return arranged;
    });
}

// The middle kernel has twice the work of the others, so its rows are as short as the columns allow.
int64_t row_length(const FftTarget& target, int64_t padded) {
    const auto can_be = [&](int64_t length) {
        return length < padded && padded % length == 0 && fits_one_kernel(target, {length, false, true});
    };
    if (!can_be(2)) fail(CLW_ERROR_UNSUPPORTED, "the device's work-groups cannot hold an FFT of {}", padded);
    int64_t length = 2;
    while (length < longest_row && (length < easy_side || padded / length > easy_side) && can_be(2 * length))
        length *= 2;
    return length;
}

}  // namespace

std::optional<int64_t> convolution_in_kernel(const FftTarget& target, int64_t inputs, int64_t outputs,
                                             bool splits_real) {
    std::optional<int64_t> best;
    int64_t least_work = 0;
    for (const int64_t padded : fast_lengths_from(least_convolution(inputs, outputs))) {
        const KernelForm form{padded, splits_real, true};
        if (!fits_one_kernel(target, form)) continue;
        if (target.limits.schedule == Schedule::cpu) return padded;
        const int64_t work = register_schedule(target, form).value().work(padded);
        if (best && work >= least_work) continue;
        best = padded;
        least_work = work;
    }
    return best;
}

void add_bluestein_kernel(Recipe& recipe, const FftTarget& target, const Forward& problem, int64_t padded) {
    const int64_t inputs = problem.inputs();
    const Operand filter = filter_table(recipe, target.type, inputs, std::min(inputs, problem.outputs()), {padded});
    add_stockham(recipe, target, problem,
                 Convolution{filtering(along_axes(load_from(filter), with(problem.load.shape, problem.axis, padded),
                                                  problem.axis)),
                             padded, chirp_table(recipe, target.type, inputs)});
}

// The second transform takes its four steps in the opposite order, so that nothing is transposed.
void add_long_bluestein(Recipe& recipe, const FftTarget& target, const Forward& problem) {
    const int axis = problem.axis;
    const ElementType type = target.type;
    const Operation multiply = product(type, type);
    const int64_t padded = fast_lengths_from(least_convolution(problem.inputs(), problem.outputs())).front();
    const int64_t second = row_length(target, padded), first = padded / second;
    // Factors are padded apart, as a branch around more than a load would make each load wait for the one before.
    const LoadHook sweep = resized(
        along_axes(load_from(chirp_table(recipe, type, problem.inputs())), problem.load.shape, axis), axis, padded);

    const LoadHook swept = apply(multiply, {converted(resized(problem.load, axis, padded), type), sweep});
    const LoadHook columns = split_axis(swept, axis, first, second, second);
    const Operand middle = recipe.temporary(type, columns.shape);
    const LoadHook factors = along_axes(middle_factors(recipe, type, first, second, first, false), columns.shape, axis);
    add_complex_forward(recipe, target, {axis, columns, apply_before(store_to(middle), type, multiply, {factors})});

    const Operand filter = filter_table(recipe, type, problem.inputs(), problem.outputs(), {first, second});
    add_stockham(recipe, target, {axis + 1, load_from(middle), store_to(middle)},
                 Convolution{filtering(along_axes(load_from(filter), columns.shape, axis)), second});

    const StoreHook bins = apply_before(apply_before(resized(problem.store, axis, padded), type, multiply, {sweep}),
                                        type, conjugate(type));
    add_complex_forward(
        recipe, target,
        {axis, apply(multiply, {load_from(middle), factors}), split_axis(bins, axis, first, second, second)});
}

}  // namespace clw
