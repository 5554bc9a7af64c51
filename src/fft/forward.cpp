// Chooses the algorithm that makes the fewest trips through memory.
#include "fft/forward.hpp"

#include <algorithm>

#include "codegen/map.hpp"
#include "fft/bluestein.hpp"
#include "fft/four_step.hpp"
#include "fft/radices.hpp"
#include "fft/real_hooks.hpp"

namespace clw {
namespace {

constexpr int64_t longest_in_two_passes = 1 << 22;  // beyond it, too few columns would fit a work-group
constexpr int64_t longest_easy_convolution = 8192;  // a longer one is slower than a second trip through memory
constexpr int64_t shortest_column = 32, easy_column = 256;
constexpr int64_t longest_folded_row_bytes = 64 << 10;

// The length of the first of two kernels, or 1. A prime that needs Bluestein's algorithm has that kernel to itself,
// which keeps the padding out of memory.
int64_t first_factor(const FftTarget& target, int64_t length) {
    const int64_t prime = largest_prime_factor(length);
    if (fits_one_kernel(target, {prime})) return divisor_up_to_root(length, length > longest_in_two_passes ? 3 : 2);
    return prime < length && convolution_in_kernel(target, prime, prime, false) ? prime : 1;
}

// A second kernel that rarely stores is fast on long rows too. That leaves shorter columns to the first, of which a
// group holds more. `samples` is 2 where the `length` counts real pairs.
int64_t first_factor_for(const FftTarget& target, const Forward& problem, int64_t length, int64_t samples) {
    int64_t first = first_factor(target, length);
    const DeviceLimits& limits = target.limits;
    if (!problem.stores_rarely() || limits.schedule == Schedule::cpu || limits.spares_registers()) return first;
    const int64_t least = divide_up(length * info(target.type).bytes, longest_folded_row_bytes);
    for (int64_t shorter = first - 1; shorter >= std::max(least, shortest_column) && first * samples > easy_column;
         --shorter) {
        if (length % shorter == 0 && fits_one_kernel(target, {length / shorter})) first = shorter;
    }
    return first;
}

// What one kernel would be asked for.
struct Request {
    int64_t inputs, outputs;
    bool splits_real;
};

Request request_for(int64_t length, bool real) {
    const bool in_pairs = real && length % 2 == 0;
    return {in_pairs ? length / 2 : length, real ? length / 2 + 1 : length, in_pairs};
}

// The length that the kernel transforms, if one kernel is the best way.
std::optional<int64_t> kernel_length(const FftTarget& target, const Request& request) {
    if (fits_one_kernel(target, {request.inputs, request.splits_real})) return request.inputs;
    if (fits_one_kernel(target, {largest_prime_factor(request.inputs)})) return std::nullopt;
    const std::optional<int64_t> padded =
        convolution_in_kernel(target, request.inputs, std::min(request.inputs, request.outputs), request.splits_real);
    return padded > longest_easy_convolution && first_factor(target, request.inputs) > 1 ? std::nullopt : padded;
}

// Says whether it did.
bool add_one_kernel(Recipe& recipe, const FftTarget& target, const Forward& problem) {
    const std::optional<int64_t> length =
        kernel_length(target, {problem.inputs(), problem.outputs(), problem.splits_real});
    if (!length) return false;
    if (*length == problem.inputs()) {
        add_stockham(recipe, target, problem);
    } else {
        add_bluestein_kernel(recipe, target, problem, *length);
    }
    return true;
}

}  // namespace

bool is_one_kernel(const FftTarget& target, int64_t length, bool real) {
    return kernel_length(target, request_for(length, real)).has_value();
}

bool is_two_kernels(const FftTarget& target, int64_t length, bool real) {
    const int64_t inputs = request_for(length, real).inputs, first = first_factor(target, inputs);
    return !is_one_kernel(target, length, real) && first > 1 && is_one_kernel(target, inputs / first, false);
}

void add_complex_forward(Recipe& recipe, const FftTarget& target, const Forward& problem) {
    if (add_one_kernel(recipe, target, problem)) return;
    const int64_t first = first_factor_for(target, problem, problem.inputs(), 1);
    first > 1 ? add_four_step(recipe, target, problem, first) : add_long_bluestein(recipe, target, problem);
}

void add_real_forward(Recipe& recipe, const FftTarget& target, const Forward& problem) {
    const int axis = problem.axis;
    if (problem.inputs() % 2 != 0) return add_complex_forward(recipe, target, problem);
    const LoadHook pairs = load_pairs(problem.load, axis);
    if (add_one_kernel(recipe, target, {axis, pairs, problem.store, problem.totalling, true})) return;
    const int64_t first = first_factor_for(target, problem, pairs.shape[axis], 2);
    if (first > 1) return add_four_step(recipe, target, problem, 2 * first);
    const Operand transformed = recipe.temporary(target.type, pairs.shape);
    add_complex_forward(recipe, target, {axis, pairs, store_to(transformed)});
    add_map(recipe, bins_from_pairs(recipe, load_from(transformed), axis), problem.store);
}

}  // namespace clw
