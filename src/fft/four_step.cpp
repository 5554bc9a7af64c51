#include "fft/four_step.hpp"

#include <fmt/core.h>

#include "codegen/index_maps.hpp"
#include "fft/forward.hpp"
#include "fft/host_math.hpp"

namespace clw {
namespace {

constexpr int64_t longest_full_table = 1 << 20;  // beyond it, a table of N would not stay in the cache
constexpr int64_t fine_roots = 4096;

// Takes X[p + q A] of a real signal at [p, q], for p up to A / 2. A bin past N / 2 stands for its mirror image, which
// is its conjugate, unless that is among the given ones too.
StoreHook folded_bins(const StoreHook& bins, int axis, int64_t first, int64_t second) {
    const Shape shape = inserted(with(bins.shape, axis, second), axis, first / 2 + 1);
    const std::vector<int64_t> steps =
        inserted(with(bins.steps, axis, bins.steps[axis] * first), axis, bins.steps[axis]);
    const int64_t length = first * second;
    return {{bins.type, shape, steps, {}}, [=](KernelWriter& w, const Index& index, const std::string& value) {
                const std::string& p = index[axis];
                const std::string k = w.let("index_t", fmt::format("{} + {} * {}", p, index[axis + 1], first));
                const std::string mirrored = w.let("bool", fmt::format("{} > {}", k, length / 2));
                const std::string place = w.let("index_t", fmt::format("{0} ? {1} - {2} : {2}", mirrored, length, k));
                const std::string bin = w.let(bins.type, fmt::format("({0})({1}.x, {2} ? -{1}.y : {1}.y)",
                                                                     info(bins.type).cl_name, value, mirrored));
                w.when(fmt::format("!{0} || ({1} != 0 && 2 * {1} != {2})", mirrored, p, first),
                       [&] { bins.write(w, with(without(index, axis), axis, place), bin); });
            }};
}

}  // namespace

LoadHook middle_factors(Recipe& recipe, ElementType type, int64_t first, int64_t second, int64_t rows,
                        bool transposed) {
    const int64_t n = first * second;
    if (n <= longest_full_table) {
        const Shape shape = transposed ? Shape{second, rows} : Shape{rows, second};
        const LoadHook table = load_from(recipe.table(fmt::format("four-step factors of {}", n), type, shape, [=] {
            HostValues factors;
            for (int64_t i = 0; i < rows * second; ++i)
                factors.push_back(unit_root((i / shape[1]) * (i % shape[1]), n));
            return factors;
        }));
        return transposed ? move_axis(table, 0, 1) : table;
    }
    // The product of two roots, one for each digit of p * b in the base fine_roots.
    const auto digit = [&](int64_t count, int64_t step, const char* operation) {
        const Operand roots = recipe.table(fmt::format("roots {} of {}", step, n), type, {count},
                                           [=] { return unit_roots(count, step, n); });
        const auto to_inner = [operation](KernelWriter&, const Index& at) {
            return Index{fmt::format("(index_t)((uindex_t)({} * {}) {} {})", at[0], at[1], operation, fine_roots)};
        };
        return remap(load_from(roots), {{rows, second}, {0, 0}, to_inner});
    };
    return apply(product(type, type), {digit(divide_up(n, fine_roots), fine_roots, "/"), digit(fine_roots, 1, "%")});
}

void add_four_step(Recipe& recipe, const FftTarget& target, const Forward& problem, int64_t first) {
    const int axis = problem.axis;
    const ElementType type = target.type;
    const bool real = !is_complex(problem.load.type);
    const int64_t second = problem.inputs() / first;
    const int64_t rows = real ? first / 2 + 1 : first;
    const LoadHook columns = split_axis(problem.load, axis, first, second, second);
    const Shape shape = with(columns.shape, axis, rows);

    // Few columns of a convolution fit a work-group, so that kernel writes each of them as a row.
    const bool transposed = !fits_one_kernel(target, {first});
    Operand middle = recipe.temporary(type, transposed ? with(with(shape, axis, second), axis + 1, rows) : shape);
    if (transposed) {
        std::swap(middle.layout.shape[axis], middle.layout.shape[axis + 1]);
        std::swap(middle.layout.strides[axis], middle.layout.strides[axis + 1]);
    }
    const LoadHook factors = along_axes(middle_factors(recipe, type, first, second, rows, transposed), shape, axis);
    const Operation multiply = product(type, type);
    // The factors go to the kernel that has less else to do.
    const bool on_load = transposed || real;
    (real ? add_real_forward : add_complex_forward)(
        recipe, target,
        {axis, columns, on_load ? store_to(middle) : apply_before(store_to(middle), type, multiply, {factors})});

    const auto by_steps = [&](const StoreHook& store) {
        return real ? folded_bins(store, axis, first, second)
                    : move_axis(split_axis(store, axis, second, first, first), axis, axis + 1);
    };
    std::optional<Totalling> totalling = problem.totalling;
    if (totalling) {
        totalling->axis += totalling->axis > axis ? 1 : 0;
        totalling->totals.type = type;
        totalling->totals = by_steps(totalling->totals);
    }
    add_complex_forward(recipe, target,
                        {axis + 1, on_load ? apply(multiply, {load_from(middle), factors}) : load_from(middle),
                         by_steps(problem.store), totalling});
}

}  // namespace clw
