#include "blas/blas.hpp"

#include <algorithm>

#include "array/compute.hpp"
#include "array/copy.hpp"
#include "array/pending_checks.hpp"
#include "blas/checks.hpp"

namespace clw::blas {
namespace {

// Whether each element of this input is read before the same element of the result is written, and never after.
bool may_be_result(const Call& call, size_t input) { return call.is_element_wise() || (call.is_solve() && input == 1); }

PlanKey key_of(const Call& call, const Router& router) {
    return PlanKey("blas", call.routine, call.kind, call.format, call.op_a, call.op_b, call.triangle, call.diagonal,
                   call.side, call.columns, call.below, call.above, call.conjugate, call.alpha == 0.0, call.beta == 0.0,
                   router.backend, router.tuning->stamp);
}

void run(Context& context, const Router& router, const Checked& checked, std::vector<Array> inputs,
         std::vector<Array> results) {
    const Call& call = checked.call;
    // The results come first among the operands. An input that is one of them takes its operand.
    std::vector<const Array*> arrays;
    std::vector<Layout*> layouts;
    for (Array& result : results) {
        arrays.push_back(&result);
        layouts.push_back(&result.layout);
    }
    std::vector<size_t> places;
    for (size_t i = 0; i < inputs.size(); ++i) {
        Array& input = inputs[i];
        const auto same = std::find_if(results.begin(), results.end(), [&](const Array& result) {
            return may_be_result(call, i) && same_elements(input, result);
        });
        places.push_back(same == results.end() ? arrays.size() : same - results.begin());
        if (same != results.end()) continue;
        for (const Array& result : results) input = apart_from(context, input, result);
        broadcast_to(input.layout, checked.batch, std::min(call.input_rank(i), rank_of(input.shape())));
        arrays.push_back(&input);
        layouts.push_back(&input.layout);
    }
    if (call.is_element_wise()) merge_axes(layouts);

    const auto describe = [&](bool cautious) {
        return [&, cautious](Recipe& recipe, const std::vector<Operand>& operands) {
            Problem problem{call,
                            {},
                            {operands.begin(), operands.begin() + results.size()},
                            *(operands.end() - 2),
                            operands.back()};
            for (const size_t place : places) problem.inputs.push_back(operands[place]);
            Router attempt = router;
            attempt.cautious = cautious;
            add_routed(recipe, attempt, problem);
        };
    };
    PlanKey key = key_of(call, router);
    key.add(places);
    const ElementType type = inputs.front().type;
    compute(context, std::move(key), arrays, {{type, call.alpha}, {type, call.beta}}, describe(false),
            router.strict ? Describe() : describe(true));
}

}  // namespace

std::vector<Array> execute(Context& context, const Router& router, const Call& call, std::vector<Array> inputs,
                           const std::vector<std::optional<Array>>& given) {
    Checked checked = check(call, inputs);
    std::vector<Array> results;
    for (size_t i = 0; i < given.size(); ++i) {
        results.push_back(
            result_array(context, given[i], checked.result_type, checked.result_shape, result_name(call, i)));
    }
    if (!given[0] && (call.is_update() || call.routine == Routine::axpy)) fill(context, results[0], 0);
    if (!given[0] && call.routine != Routine::rot) checked.call.beta = call.is_update() && !call.is_level3() ? 1 : 0;

    // With nothing to add and beta 1, netlib leaves even a Hermitian diagonal's imaginary parts alone.
    if (call.is_update() && checked.call.beta == 1.0 && (checked.call.alpha == 0.0 || inputs[0].count() == 0)) {
        context.set_route("native: there is nothing to add");
        return results;
    }
    // Two results that may share elements are written one after the other.
    std::vector<Array> targets = results;
    const bool entangled = results.size() == 2 && may_overlap(results[0], results[1]);
    if (entangled) targets[1] = allocate(context, checked.result_type, checked.result_shape);
    if (entangled && call.routine == Routine::swap) copy(context, inputs[1], targets[1]);
    if (call.routine == Routine::swap) inputs = targets;
    PendingChecks pending;
    for (const Array& input : inputs) add_pending_checks(pending, pending_checks_of(input));
    if (call.is_update() || call.routine == Routine::axpy || (checked.call.beta != 0.0 && call.routine != Routine::rot))
        add_pending_checks(pending, pending_checks_of(results[0]));
    run(context, router, checked, std::move(inputs), targets);
    if (entangled) copy(context, targets[1], results[1]);
    for (const Array& result : results) set_pending_checks(result, pending);
    return results;
}

}  // namespace clw::blas
