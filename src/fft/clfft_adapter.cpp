#include "fft/clfft_adapter.hpp"

#include "codegen/index_maps.hpp"
#include "codegen/map.hpp"
#include "fft/clfft_check.hpp"
#include "fft/real_hooks.hpp"

namespace clw {
namespace {

bool is_dense_rows(const Space& space) { return space.plain && is_dense(space.plain->layout); }

// clFFT takes no offsets and checks no sizes, so rows that start within a buffer, or end up in the input's, go through
// a buffer of their own.
void run_plan(Context& context, const ClfftPlan& plan, const Operand& input, const Operand& output,
              const std::vector<Binding>& bindings) {
    const auto first_byte = [&](const Operand& rows) {
        return (bindings[rows.slot].offset + rows.layout.offset) * info(rows.type).bytes;
    };
    const auto bytes = [](const Operand& rows) { return element_count(rows.layout.shape) * info(rows.type).bytes; };
    const Storage& from = *bindings[input.slot].storage;
    const Storage& to = *bindings[output.slot].storage;
    const auto own_input = first_byte(input) != 0 ? context.pool().allocate(bytes(input)) : nullptr;
    const auto own_output = first_byte(output) != 0 || &from == &to ? context.pool().allocate(bytes(output)) : nullptr;
    if (own_input)
        context.queue().enqueueCopyBuffer(from.buffer, own_input->buffer, first_byte(input), 0, bytes(input));
    plan.run(context, own_input ? *own_input : from, own_output ? *own_output : to);
    if (own_output)
        context.queue().enqueueCopyBuffer(own_output->buffer, to.buffer, 0, first_byte(output), bytes(output));
}

ClfftProblem problem_of(const Transform& t) {
    return {t.kind, info(t.load.type).part, t.length, element_count(without(t.load.shape, t.axis))};
}

}  // namespace

bool clfft_serves_directly(const Transform& t) {
    return t.axis == rank_of(t.load.shape) - 1 && is_dense_rows(t.load) && is_dense_rows(t.store) &&
           clfft_obstacle(problem_of(t)).empty();
}

void add_clfft_transform(Recipe& recipe, const Transform& t) {
    const int last = rank_of(t.load.shape) - 1;
    const ClfftProblem problem = problem_of(t);
    check_clfft_accepts(problem);
    // A real inverse always gets a copy, which is what keeps the caller's input from it.
    const LoadHook load =
        move_axis(t.kind == FftKind::real_inverse ? with_real_ends(t.load, t.axis, t.length) : t.load, t.axis, last);
    const StoreHook store = move_axis(t.store, t.axis, last);
    if (t.length == 1) {
        add_map(recipe, is_complex(store.type) ? converted(load, store.type) : apply({store.type, "$0.x"}, {load}),
                store);
        return;
    }
    const Operand input = is_dense_rows(load) ? *load.plain : materialise(recipe, load);
    const Operand output = is_dense_rows(store) ? *store.plain : recipe.temporary(store.type, store.shape);

    Step step;
    step.description = "clFFT of " + std::to_string(t.length);
    step.slots = {input.slot, output.slot};
    step.prepare = [=](Context& context) -> Runner {
        const auto plan = std::make_shared<ClfftPlan>(context, problem);
        check_known_answer(context, *plan, problem);
        return [=](Context& in, const std::vector<Binding>& bindings) { run_plan(in, *plan, input, output, bindings); };
    };
    recipe.add(std::move(step));
    if (!is_dense_rows(store)) add_map(recipe, load_from(output), store);
}

}  // namespace clw
