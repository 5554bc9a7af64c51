#include <algorithm>

#include "core/text.hpp"
#include "formula/compile.hpp"
#include "formula/language/catalogue.hpp"
#include "formula/language/operators.hpp"

namespace clw::formula {
namespace {

Precisions precisions_of(const Script& script, const Request& request) {
    const auto inputs = request.inputs.begin();
    const bool double_input = std::any_of(inputs, inputs + script.inputs.size(), [](const Input& input) {
        return std::holds_alternative<graph::Type>(input) && is_double(std::get<graph::Type>(input).element);
    });
    const bool in_double = request.precision == "auto" ? double_input : request.precision == "double";
    if ((in_double || script.casts_to_double) && !request.has_fp64) refuse_double();
    const auto precision = [](bool is_double) { return is_double ? ElementType::f64 : ElementType::f32; };
    const bool is_traded = request.precision == "single";
    return {precision(in_double), precision(!is_traded && request.has_fp64),
            precision(!is_traded || script.casts_to_double), precision(in_double || script.casts_to_double),
            request.has_fp64};
}

// A cast to double is to get every digit of any integers.
Grade grade_of_input(ElementType type, const Script& script) {
    if (!is_whole(type)) return Grade::fixed;
    return info(type).bytes == 8                             ? Grade::widest
           : info(type).bytes == 4 || script.casts_to_double ? Grade::wide
                                                             : Grade::fixed;
}

// IQ16 reads as complex. The option `precision` puts floating inputs into the usual precision too.
Terms terms_of(Builder& builder, const Script& script, const Request& request, Values& arrays) {
    Terms terms;
    for (const Input& input : request.inputs) {
        const size_t index = terms.size();
        const std::string name = std::to_string(index);
        Term& term = terms.emplace_back();
        if (const auto* number = std::get_if<double>(&input))
            term = number_term(Scalar::Kind::real, graph::given(builder.graph, name, *number));
        const auto* type = std::get_if<graph::Type>(&input);
        arrays.push_back(type ? graph::input(builder.graph, name, *type) : Value());
        if (!type) continue;
        const bool is_signal = request.blocks && request.blocks->input == static_cast<int>(index);
        term = array_term(is_signal ? graph::signal(arrays.back(), request.blocks->axis) : arrays.back());
        term.grade = index < script.inputs.size() ? grade_of_input(type->element, script) : request.grades.at(index);
        const bool converts = request.precision != "auto" && index < script.inputs.size();
        if (converts ? !is_whole(type->element) : type->element == ElementType::iq16)
            term.array = builder.in_precision_of(term, converts ? builder.precisions.usual : ElementType::f32);
    }
    return terms;
}

// "y.peaks,y.properties.channel", and "z.0,z.1" where the results have no names.
void list_members(const std::string& name, const Term& term, std::vector<std::string>& parts) {
    const auto is_array = [](const Term& item) { return static_cast<bool>(item.array); };
    if (term.names.empty() && std::none_of(term.items.begin(), term.items.end(), is_array)) {
        if (name.find('.') != std::string::npos) parts.push_back(name);
        return;
    }
    for (size_t i = 0; i < term.items.size(); ++i)
        list_members(name + "." + (term.names.empty() ? std::to_string(i) : term.names[i]), term.items[i], parts);
}

Term part_of(Builder& builder, const Term& whole_term, const std::string& path) {
    Term term = whole_term;
    for (const std::string& step : split(path, '.')) {
        const std::optional<double> number = parse_number(step);
        term = number ? subscript(builder, term, {real(*number)}) : attribute(builder, term, step);
    }
    return term;
}

// Whether these results can be stacked into one array.
bool are_alike(const Terms& results) {
    const auto shape_of = [](const Term& term) { return term.array ? term.shape() : Shape(); };
    return std::all_of(results.begin(), results.end(), [&](const Term& term) {
        return !term.is_tuple() && shape_of(term) == shape_of(results.front());
    });
}

// "y", "y.frequency" of a function's results, or ".frequency" of those of the last statement.
Term array_named(Builder& builder, const Script& script, const Names& names, const std::string& name) {
    const size_t dot = name.find('.');
    const auto found = names.find(name.substr(0, dot));
    if (found == names.end()) {
        fail(CLW_ERROR_FORMULA, "the formula gives {} no value, as the `if` that would was not taken",
             name.empty() ? "its result" : "`" + name + "`");
    }
    const Statement& statement = *found->second.statement;
    const Position position = statement.value.position;
    builder.graph.locate({position, "", fmt::format("{}:{} result", position.line, position.column), ""});
    try {
        const Term& term = found->second.value;
        const size_t place = std::find(script.parts.begin(), script.parts.end(), name) - script.parts.begin();
        const std::string path = place < script.parts.size() ? std::to_string(place) : name.substr(dot + 1);
        const Term part = dot == std::string::npos ? term : part_of(builder, term, path);
        if (!part.names.empty() && !are_alike(part.items))
            refuse("this has several results, so name one: {}; write .{} after the call", join(part.names, ", "),
                   part.names.front());
        return builder.array(part);
    } catch (const Error& error) {
        builder.graph.origin()->fail(Error(error.status(), error.what() + statement.hint));
    }
}

[[noreturn]] void refuse_to_stream(const graph::Origin& per_block_origin, const std::string& result) {
    const Function* function = catalogue().find(per_block_origin.function);
    const bool has_cure = function && function->behaviour == "refused";
    per_block_origin.fail(Error(
        CLW_ERROR_FORMULA,
        fmt::format("this takes each block alone, so {}, which runs in time, would depend on where the "
                    "blocks are cut. {}If that is meant, write it within per_block(...), or set the stream's "
                    "blocks to \"records\"",
                    result.empty() ? "the result" : "`" + result + "`", has_cure ? function->in_stream + " " : "")));
}

void inline_and_stream(const Script& script, const Request& request, Builder& builder, Translation* made) {
    const Terms terms = terms_of(builder, script, request, made->inputs);
    const auto states = terms.begin() + script.inputs.size();
    const Names names = evaluate(script, builder, {terms.begin(), states}, {states, terms.end()});

    std::vector<std::string> parts;
    for (const auto& [name, named] : names) {
        if (!name.empty()) list_members(name, named.value, parts);
    }
    made->members = join(parts, ",");

    Values values;
    for (const std::string& name : request.results) {
        const Term result = array_named(builder, script, names, name);
        values.push_back(builder.result(result));
        made->truths += result.logical ? '1' : '0';
    }
    for (const std::string& name : script.states) {
        const Term state = array_named(builder, script, names, name);
        values.push_back(state.array);
        made->state_grades.push_back(state.grade);
    }
    if (made->timeline) {
        made->streamed = graph::stream(*made->timeline, values, request.results.size());
        made->by_block = made->blocks->cuts.records || builder.has_per_block || !made->streamed.runs_in_time;
    } else {
        for (const Value value : values) made->streamed.outputs.push_back(graph::whole_output(value));
    }
    made->axes = graph::axes_of({values.begin(), values.begin() + request.results.size()},
                                {made->inputs.begin(), made->inputs.begin() + script.inputs.size()}, builder.spacings,
                                builder.timeline);
}

std::unique_ptr<Translation> up_to_stream(const Script& script, const Request& request) {
    auto made = std::make_unique<Translation>();
    made->blocks = request.blocks;
    if (made->blocks) made->timeline.emplace(made->graph, made->blocks->cuts);
    Builder builder(made->graph, precisions_of(script, request), made->timeline ? &*made->timeline : nullptr);
    try {
        inline_and_stream(script, request, builder, made.get());
    } catch (const graph::UnreadNumber&) {
        made->only_reads = true;
    } catch (const Error&) {
        if (!builder.unmet_by_block) throw;
    }
    made->settings = builder.settings;
    made->requirements = builder.requirements;
    if (builder.unmet_by_block && !made->streamed.per_block_origin) std::rethrow_exception(builder.unmet_by_block);
    return made;
}

}  // namespace

// Some work takes each block alone unless a result needs it to run in time, which is known only at the end.
std::unique_ptr<Translation> translate(const Script& script, Request request) {
    std::unique_ptr<Translation> made;
    try {
        made = up_to_stream(script, request);
    } catch (const FirstList&) {
        request.blocks = whole_signal();
        made = up_to_stream(script, request);
    }
    while (const graph::Origin* per_block_origin = made->streamed.per_block_origin) {
        if (made->timeline->could_run.count(per_block_origin->place) == 0)
            refuse_to_stream(*per_block_origin, request.results[made->streamed.per_block_result]);
        request.blocks->cuts.running.insert(per_block_origin->place);
        made = up_to_stream(script, request);
    }
    graph::Quantities are_needed;
    for (const graph::Output& output : made->streamed.outputs) {
        made->roots.push_back(output.value);
        are_needed.push_back(output.is_filled);
    }
    for (const Value reading : made->timeline ? made->timeline->lists.readings() : Values())
        made->roots.push_back(reading);
    made->roots = graph::simplify(made->roots);
    made->kernels = graph::merge(graph::group(made->roots, are_needed));
    return made;
}

}  // namespace clw::formula
