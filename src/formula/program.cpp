#include "formula/program.hpp"

#include <algorithm>

#include "array/doubts.hpp"
#include "fft/router.hpp"

namespace clw::formula {
namespace {

std::string describe_steps(const Recipe& recipe) {
    std::string text;
    int number = 0;
    for (const Step& step : recipe.steps()) text += fmt::format("{}. {}\n", ++number, step.description);
    return text;
}

Binding binding_for(const graph::Lowering::Slot& slot, Number value, bool runs_all) {
    using Use = graph::Lowering::Slot::Use;
    if (slot.use == Use::index) return {nullptr, static_cast<int64_t>(value.real())};
    return {nullptr, 0, slot.use == Use::condition && runs_all ? 1 : value};
}

}  // namespace

Array allocate_for_kernels(Context& context, const graph::Type& type) {
    return {context.pool().allocate(element_count(type.shape) * info(type.element).bytes), type.element,
            dense_layout(type.shape)};
}

Request request_for(Context& context, const Actuals& actuals, const std::vector<std::string>& results) {
    Request request{{}, results, context.options().precision, context.limits().fp64};
    for (const Actual& actual : actuals) {
        Input& input = request.inputs.emplace_back();
        if (actual.array) input = graph::Type{actual.array->type, actual.array->shape()};
        if (actual.number) input = *actual.number;
        request.grades.push_back(actual.grade);
    }
    return request;
}

Program::Program(Context& context, const Script& script, const Request& request, const Actuals& actuals,
                 const GivenResults& given) {
    const std::unique_ptr<const Translation> translation = translate(script, request);
    std::vector<const Array*> arrays;
    for (const Actual& actual : actuals) {
        if (actual.array) arrays.push_back(&*actual.array);
    }
    blas::Router products = blas::router_of(context);
    const DescribeWithFft describe = [&](Recipe& recipe, const std::vector<Operand>& inputs, FftBackend backend) {
        compiled_ =
            lower(recipe, *translation, {backend, products}, inputs,
                  [&](size_t i, const graph::Type& type) -> std::optional<Operand> {
                      if (i >= given.size() || !given[i]) return std::nullopt;
                      const std::string name = fmt::format("results[{}]", i);
                      return bind_array(recipe, result_array(context, given[i], type.element, type.shape, name));
                  });
        summary_ = std::make_shared<const Summary>(
            Summary{describe_steps(recipe), translation->truths, translation->by_block});
    };
    const FftRoutes routes = fft_routes(context, describe);
    plan_ = make_plan(context, arrays, {}, routes.first, [&](Recipe& recipe, const std::vector<Operand>& inputs) {
        products.cautious = true;
        (routes.fallback ? routes.fallback : routes.first)(recipe, inputs);
    });
}

std::vector<Number> Program::numbers_for(const Actuals& actuals) const {
    std::vector<Number> numbers = compiled_.tape.constants();
    for (const auto& [input, place] : compiled_.bound_numbers) numbers[place] = *actuals[input].number;
    return numbers;
}

std::vector<Array> Program::outputs_for(Context& context, const std::vector<Number>& numbers,
                                        const GivenResults& given) const {
    std::vector<Array> arrays;
    arrays.reserve(compiled_.outputs.size());
    for (const Compiled::Output& output : compiled_.outputs) {
        const size_t i = arrays.size();
        Array& array = arrays.emplace_back(
            i < given.size() && given[i] ? *given[i] : allocate_for_kernels(context, {output.type, output.room}));
        if (output.room.empty() && numbers[output.is_filled] == 0.0) array.layout = dense_layout({0});
        if (output.lengths.empty()) continue;
        Shape shape;
        for (const int length : output.lengths) shape.push_back(static_cast<int64_t>(numbers[length].real()));
        array.layout = dense_layout(shape);
    }
    return arrays;
}

void Program::run(Context& context, const Actuals& actuals, const std::vector<Number>& numbers,
                  const std::vector<Array>& outputs, bool runs_all) {
    std::vector<Binding> bindings;
    bindings.reserve(actuals.size() + outputs.size() + compiled_.slots.size() + 1);
    for (const Actual& actual : actuals) {
        if (actual.array) bindings.push_back(binding_of(*actual.array));
    }
    for (const Array& output : outputs) bindings.push_back(binding_of(output));
    const auto findings = compiled_.messages ? std::make_shared<Findings>(context, compiled_.messages) : nullptr;
    if (findings) bindings.push_back({&findings->words()});
    for (const graph::Lowering::Slot& slot : compiled_.slots)
        bindings.push_back(binding_for(slot, numbers[slot.place], runs_all));
    plan_->run(context, bindings);
    if (findings) findings->close(context);
    pass_on_doubts(actuals, numbers, outputs, findings);
}

void Program::pass_on_doubts(const Actuals& actuals, const std::vector<Number>& numbers,
                             const std::vector<Array>& outputs, const std::shared_ptr<Findings>& findings) const {
    const size_t carries = compiled_.carries.size();
    for (size_t i = 0; i < outputs.size(); ++i) {
        // A carry forgets a mistake with the last sample that had it.
        const size_t from_end = outputs.size() - i;
        const bool is_renewed = from_end <= carries && numbers[compiled_.carries[carries - from_end].renewed] != 0.0;
        Doubts doubts;
        for (const size_t source : compiled_.outputs[i].sources) {
            if (!is_renewed || source != actuals.size() - from_end)
                add_doubts(doubts, doubts_of(*actuals[source].array));
        }
        for (const int check : compiled_.outputs[i].checks) doubts.push_back({findings, check});
        set_doubts(outputs[i], std::move(doubts));
    }
}

}  // namespace clw::formula
