#include "formula/compile.hpp"

#include <algorithm>

namespace clw::formula {
namespace {

Precisions precisions_of(const Script& script, const Request& request, const DeviceLimits& limits) {
    const bool double_input = std::any_of(request.inputs.begin(), request.inputs.end(), [](const Input& input) {
        return std::holds_alternative<Operand>(input) && is_double(std::get<Operand>(input).type);
    });
    const bool in_double = request.precision == "auto" ? double_input : request.precision == "double";
    if ((in_double || script.casts_to_double) && !limits.fp64) {
        fail(CLW_ERROR_UNSUPPORTED,
             "the formula needs double precision (fp64), which the device lacks; use single or another device");
    }
    return {in_double ? ElementType::f64 : ElementType::f32,
            in_double || script.casts_to_double ? ElementType::f64 : ElementType::f32};
}

// IQ16 reads as complex. `convert` puts floating values into the usual precision too.
Terms terms_of(Builder& builder, const std::vector<Input>& inputs, bool convert) {
    Terms terms;
    for (const Input& input : inputs) {
        const auto entry = static_cast<int>(terms.size());
        Term& term = terms.emplace_back();
        if (const auto* number = std::get_if<double>(&input))
            term = {Term::Kind::number, {Scalar::Kind::real, *number, entry, {entry}}};
        const auto* operand = std::get_if<Operand>(&input);
        if (!operand) continue;
        term = array_term(graph::source(load_from(*operand)));
        if (convert ? !is_whole(operand->type) : operand->type == ElementType::iq16) {
            term.array = builder.in_precision_of(term, convert ? builder.precisions.usual : ElementType::f32);
        }
    }
    return terms;
}

void start_block(Builder& builder, const Request& request, Term& block) {
    block.array = graph::in_time(block.array, block.rank() - request.signal->axis);
    std::map<int, Graph> kept;
    for (const auto& [site, operand] : request.kept) kept[site] = graph::in_time(graph::source(load_from(operand)), 1);
    builder.continuity = Continuity(request.signal, std::move(kept));
}

// Adds the samples that the next block needs to the outputs.
std::vector<Compiled::Remainder> end_block(Continuity& continuity, std::vector<GraphOutput>& outputs) {
    std::vector<Compiled::Remainder> remainders;
    for (const Continuity::Remainder& remainder : continuity.remainders()) {
        remainders.push_back({remainder.site, remainder.samples != nullptr, remainder.skip});
        if (remainder.samples) outputs.push_back({remainder.samples, {}});
    }
    continuity.settle(outputs);
    return remainders;
}

}  // namespace

Compiled compile(Recipe& recipe, const Script& script, const Request& request) {
    Builder builder(recipe, precisions_of(script, request, recipe.limits()), request.inputs.size());
    Terms inputs = terms_of(builder, request.inputs, request.precision != "auto");
    if (request.signal) start_block(builder, request, inputs[request.signal->input]);
    const Evaluation evaluation = evaluate(script, builder, inputs, terms_of(builder, request.states, false));

    std::vector<std::string> names = request.results;
    names.insert(names.end(), script.states.begin(), script.states.end());
    std::vector<GraphOutput> outputs;
    for (const std::string& name : names) {
        try {
            outputs.push_back({builder.result(evaluation.assigned.at(name)), {}});
        } catch (const Error& error) {
            const auto gives = [&](const Statement& statement) { return name.empty() || statement.target == name; };
            const Statement& last = *std::find_if(script.statements.rbegin(), script.statements.rend(), gives);
            fail_at(last.value.position, "{}{}", error.what(), last.hint);
        }
    }
    std::vector<Compiled::Remainder> remainders = end_block(builder.continuity, outputs);
    for (size_t i = 0; i < outputs.size(); ++i)
        outputs[i].operand = request.bind_output(i, outputs[i].graph->type, outputs[i].graph->shape);
    add_graph(recipe, request.backend, outputs, evaluation.labels);
    return {std::move(builder.tape), builder.arguments, builder.fixed_inputs, std::move(remainders)};
}

}  // namespace clw::formula
