#include "formula/single_call.hpp"

#include "array/copy.hpp"
#include "array/pending_checks.hpp"
#include "fft/router.hpp"
#include "formula/graph/precision.hpp"
#include "formula/passes/passes.hpp"

namespace clw {

void compute_graph(Context& context, const PlanKey& key, const Array& input, const Array& output,
                   const std::function<graph::Value(graph::Value)>& describe) {
    const Array source = apart_from(context, input, output);
    compute_with_fft(context, key, {&source, &output},
                     [&](Recipe& recipe, const std::vector<Operand>& operands, FftBackend backend) {
                         graph::Graph graph;
                         const graph::Value x = graph::input(graph, "input", {source.type, source.shape()});
                         graph::Tape tape;
                         graph::Lowering lowering(recipe, {backend, {}}, tape);
                         lowering.inputs[x.node] = operands[0];
                         graph::emit(lowering, graph::merge(graph::group(graph::simplify({describe(x)}), {1})),
                                     {operands[1]});
                     });
    set_pending_checks(output, pending_checks_of(source));
}

bool minds_offset(Context& context, ElementType input) {
    return is_whole(input) && info(input).bytes >= 4 && context.options().precision != "single";
}

Array transform_array(Context& context, const Array& input, const FftProblem& problem,
                      const std::optional<Array>& given) {
    if (!minds_offset(context, input.type) || problem.kind == FftKind::real_inverse)
        return fft(context, input, problem, given);
    Array output =
        result_array(context, given, output_type(problem.kind, problem.precision), problem.output_shape, "output");
    if (output.count() == 0) return output;
    std::vector<graph::Transformation> steps{{problem.kind, problem.axes.back(), problem.length}};
    for (const int axis : without(problem.axes, static_cast<int>(problem.axes.size()) - 1))
        steps.push_back({is_forward(problem.kind) ? FftKind::forward : FftKind::inverse, axis, input.shape()[axis]});
    compute_graph(context, PlanKey("fft less offset", problem.kind, problem.axes, problem.length), input, output,
                  [&](graph::Value x) { return graph::transformed(x, steps, problem.precision, true); });
    return output;
}

}  // namespace clw
