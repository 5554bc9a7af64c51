#include "formula/graph/matrix_product.hpp"

#include "blas/blas.hpp"
#include "codegen/basic_kernels.hpp"
#include "formula/graph/views.hpp"

namespace clw::graph {
namespace {

// The array does not own its storage: the run does.
Array array_at(const Operand& operand, const std::vector<Binding>& bindings) {
    const Binding& binding = bindings[operand.slot];
    Array array{{std::shared_ptr<Storage>(), const_cast<Storage*>(binding.storage)}, operand.type, operand.layout};
    array.layout.offset += binding.offset;
    return array;
}

void add_product(Recipe& recipe, const std::vector<LoadHook>& loads, const StoreHook& store) {
    const auto in_memory = [&](const LoadHook& load) { return load.plain ? *load.plain : materialise(recipe, load); };
    const Operand a = in_memory(loads[0]);
    const Operand b = in_memory(loads[1]);
    const Operand c = store.plain ? *store.plain : recipe.temporary(store.type, store.shape);
    blas::Call call;
    call.routine = rank_of(b.layout.shape) == 1 ? blas::Routine::mv : blas::Routine::mm;
    const Runner run = [=](Context& context, const std::vector<Binding>& bindings) {
        blas::execute(context, blas::router_of(context), call, {array_at(a, bindings), array_at(b, bindings)},
                      {array_at(c, bindings)});
    };
    recipe.add(
        blas::host_step(fmt::format("BLAS product of {} and {}", describe(a.layout.shape), describe(b.layout.shape)),
                        {a.slot, b.slot, c.slot}, run));
    if (!store.plain) add_map(recipe, load_from(c), store);
}

}  // namespace

Graph matrix_product(const Graph& a, const Graph& b) {
    const int rank_a = rank_of(a->shape);
    const int rank_b = rank_of(b->shape);
    if (rank_a == 0 || rank_b == 0 || a->shape.back() != b->shape[std::max(rank_b - 2, 0)]) {
        fail(CLW_ERROR_SHAPE, "the shapes {} and {} clash: @ needs as many columns on its left as rows on its right",
             describe(a->shape), describe(b->shape));
    }
    if (rank_a == 1 && rank_b == 1) return reshape(matrix_product(reshape(a, {1, a->shape[0]}), b), {});
    if (rank_a == 1) return matrix_product(move_axis(b, rank_b - 1, rank_b - 2), a);
    Shape shape = without(a->shape, rank_a - 1);
    if (rank_b > 1) {
        shape = broadcast_shapes(blas::batch_of(a->shape, 2), blas::batch_of(b->shape, 2));
        shape.insert(shape.end(), {a->shape[rank_a - 2], b->shape.back()});
    }
    const int time_of_a = std::abs(a->time) == 1 ? 0 : rank_b > 1 ? a->time : a->time - (a->time > 0) + (a->time < 0);
    const int time_of_b = rank_b == 1 || std::abs(b->time) == 2 ? 0 : b->time;
    return make({a->type, shape, Node::Kernels{add_product}, {a, b}}, time_of_a != 0 ? time_of_a : time_of_b);
}

}  // namespace clw::graph
