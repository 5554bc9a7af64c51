#include "blas/multiplication.hpp"

#include "blas/product.hpp"
#include "codegen/index_maps.hpp"
#include "codegen/map.hpp"
#include "codegen/rearrange.hpp"

namespace clw::blas {
namespace {

// A factor [batch..., lines, terms] for the whole batch. A thin one is read once for each tile of the other's lines.
LoadHook as_factor(Recipe& recipe, LoadHook factor, const Shape& batch, int64_t other_lines) {
    const int64_t lines = from_end(factor.shape, 2), terms = factor.shape.back();
    if (!factor.plain && lines <= widest_unpacked && other_lines > widest_unpacked)
        factor = load_from(materialise(recipe, factor));
    // Packing takes a step of 0 to mean that the values repeat, and generated ones have no step.
    for (int axis = 0; axis + 2 < rank_of(factor.shape); ++axis) {
        if (factor.steps[axis] == 0 && !factor.plain) factor.steps[axis] = INT32_MAX;
    }
    return broadcast(factor, inserted(inserted(batch, rank_of(batch), terms), rank_of(batch), lines));
}

}  // namespace

void add_multiplication(Recipe& recipe, const Router& router, const LoadHook& a, const LoadHook& b, const StoreHook& c,
                        const Operand& one, const Operand& zero) {
    const bool is_vector = rank_of(b.shape) == 1;
    // A temporary that no step uses takes no memory.
    const auto memory_of = [&](const Space& x) { return x.plain ? *x.plain : recipe.temporary(x.type, x.shape); };
    const std::vector<Operand> factors{memory_of(a), memory_of(b)};
    Problem problem{{}, factors, {memory_of(c)}, one, zero};
    problem.call.routine = is_vector ? Routine::mv : Routine::mm;
    const Shape batch = batch_of(c.shape, problem.call.result_rank());
    for (const size_t i : {0, 1}) broadcast_to(problem.inputs[i].layout, batch, problem.call.input_rank(i));

    const std::optional<Target> target = native_target(recipe, router, problem);
    if (target && a.shape.back() > 0 && !(a.plain && b.plain && c.plain)) {
        const LoadHook right =
            is_vector ? reshaped(b, {1, b.shape[0]}) : move_axis(b, rank_of(b.shape) - 1, rank_of(b.shape) - 2);
        const int64_t rows = from_end(a.shape, 2), columns = from_end(right.shape, 2);
        return add_product(recipe, *target,
                           Gemm{as_factor(recipe, a, batch, columns), as_factor(recipe, right, batch, rows),
                                is_vector ? with_unit_axis(c, rank_of(c.shape)) : c, rows, columns});
    }
    if (!a.plain && element_count(a.shape) > 0) add_map(recipe, a, store_to(factors[0]));
    if (!b.plain && element_count(b.shape) > 0) add_map(recipe, b, store_to(factors[1]));
    add_routed(recipe, router, problem);
    if (!c.plain) add_map(recipe, load_from(problem.result()), c);
}

}  // namespace clw::blas
