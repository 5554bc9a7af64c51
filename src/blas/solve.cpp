#include "blas/solve.hpp"

#include <algorithm>

#include "blas/product.hpp"
#include "codegen/division.hpp"

namespace clw::blas {
namespace {

// Keeps each launch far below the two seconds after which Windows resets a GPU.
constexpr int64_t steps_a_launch = 8192;
constexpr int64_t narrow_band = 8, wide_band = 64;
constexpr int64_t block_side = 16;

bool is_full(const Matrix& a) {
    return std::max(a.below, a.above) >= a.rows() && a.row_curve == 0 && a.column_curve == 0;
}

// Whether solve_block.cl serves. Many small systems with a triangle each would leave most of its groups idle.
bool suits_blocks(const DeviceLimits& limits, const Matrix& a, const Matrix& x) {
    return limits.schedule == Schedule::gpu && limits.max_group_size >= block_side * block_side && is_full(a) &&
           a.rows() > narrow_band &&
           (2 * x.columns() >= block_side || element_count(x.batch()) < 32 * limits.compute_units);
}

// Larger systems in full storage are halved, which leaves most of the work to matrix products.
int64_t largest_block(const DeviceLimits& limits, const Matrix& a, const Matrix& x) {
    if (!suits_blocks(limits, a, x)) return 64;
    const int64_t local_rows = usable_local_bytes(limits) / (block_side * info(x.elements.type).bytes);
    return power_of_two(limits.spares_registers() ? 64 : 128, std::max(local_rows - block_side - 1, block_side));
}

// What both kernels ask of a system. `at` is its place in the batch.
void write_triangle(KernelWriter& w, const Matrix& a, const Index& at) {
    w.define("ORDER", w.index(a.rows()));
    w.define("BACKWARD", w.index(a.above > 0));
    w.define("UNIT_DIAGONAL", w.index(a.unit_diagonal));
    w.function("value_t coefficient(PARAMETERS, place_t at, index_t row, index_t column)",
               [&] { return load_matrix(a, false).read(w, extended(at, "row", "column")); });
}

void add_block(Recipe& recipe, const Matrix& a, const Matrix& x, int64_t order) {
    const Shape groups = inserted(x.batch(), rank_of(x.batch()), divide_up(x.columns(), block_side));
    KernelWriter w = kernel_on(recipe, x.elements.type);
    w.define("SIDE", block_side);
    w.define("BLOCK", order);
    w.define("SYSTEMS", w.index(x.columns()));
    const Index at = w.write_locate(groups, rank_of(groups) - 1);
    const Index batch(at.begin(), at.end() - 1);
    // The kernel keeps within the triangle, and the structure's branches would make each load wait.
    Matrix within = a;
    within.structured = false;
    write_triangle(w, within, batch);
    w.function("index_t first_system(PARAMETERS, place_t at)", [&] { return at.back() + " * SIDE"; });
    w.function("global value_t* unknown(PARAMETERS, place_t at, index_t row, index_t system)",
               [&] { return address_in(x)(w, extended(batch, "row", "system")); });
    w.launch("blas/solve_block", "substitution", element_count(groups), block_side * block_side,
             block_side * (order + 1 + block_side) * info(x.elements.type).bytes);
}

void add_substitution(Recipe& recipe, const Matrix& a, const Matrix& x, int64_t first) {
    const DeviceLimits& limits = recipe.limits();
    const bool on_gpu = limits.schedule == Schedule::gpu;
    const Shape systems = without(x.elements.layout.shape, rank_of(x.batch()));
    const int64_t count = element_count(systems), band = std::max(a.below, a.above);
    const bool together = on_gpu && band > narrow_band && count < 128 * limits.compute_units;
    const int64_t size = on_gpu ? power_of_two(band > wide_band ? 256 : 64, limits.max_group_size) : 1;

    KernelWriter w = kernel_on(recipe, x.elements.type);
    if (together) w.define("TOGETHER", "");
    w.define("COUNT", w.index(count));
    w.define("BAND", w.index(band));
    w.define("FIRST", w.index(first));
    w.define("LAST", w.index(std::min(a.rows(), first + steps_a_launch)));
    const Index at = w.write_locate(systems, rank_of(systems) - 1);
    const Index batch(at.begin(), at.end() - 1);
    write_triangle(w, a, batch);
    w.function("global value_t* unknown(PARAMETERS, place_t at, index_t row)",
               [&] { return address_in(x)(w, extended(batch, "row", at.back())); });
    w.launch("blas/solve", "substitution", together ? count : divide_up(count, size), size);
}

}  // namespace

void add_solve(Recipe& recipe, const Target& target, const Matrix& a, const Matrix& x) {
    const int64_t order = a.rows(), largest = largest_block(recipe.limits(), a, x);
    if (order <= largest && suits_blocks(recipe.limits(), a, x)) return add_block(recipe, a, x, largest);
    if (order <= largest || !is_full(a)) {
        for (int64_t first = 0; first < order; first += steps_a_launch) add_substitution(recipe, a, x, first);
        return;
    }
    struct Half {
        int64_t start, size;
    };
    const int64_t middle = round_up(order / 2, largest);
    Half early{0, middle}, late{middle, order - middle};
    if (a.above > 0) std::swap(early, late);
    const auto part = [&](Half rows, Half columns) {
        return block(a, rows.start, columns.start, rows.size, columns.size);
    };
    const auto unknowns = [&](Half rows) { return block(x, rows.start, 0, rows.size, x.columns()); };
    const ElementType type = x.elements.type;
    add_solve(recipe, target, part(early, early), unknowns(early));
    add_product(recipe, target,
                {part(late, early), unknowns(early), unknowns(late), constant(type, -1), constant(type, 1)});
    add_solve(recipe, target, part(late, late), unknowns(late));
}

}  // namespace clw::blas
