#include "formula/program.hpp"

#include <algorithm>
#include <numeric>

#include "array/pending_checks.hpp"
#include "fft/router.hpp"
#include "runtime/transfer.hpp"

namespace clw::formula {
namespace {

Summary summary_of(const Translation& translation, const Recipe& recipe) {
    Summary summary{"", translation.truths, translation.members, "", translation.by_block};
    int number = 0;
    for (const Step& step : recipe.steps()) summary.plan += fmt::format("{}. {}\n", ++number, step.description);
    for (const graph::Axes& axes : translation.axes) {
        summary.rates += fmt::format("{}{}", summary.rates.empty() ? "" : ",", axes.rate);
        summary.mixes_channels = summary.mixes_channels || axes.mixes_channels;
    }
    return summary;
}

Binding binding_for(const graph::Lowering::Slot& slot, Number value, bool runs_all) {
    using Use = graph::Lowering::Slot::Use;
    if (slot.use == Use::index) return {nullptr, static_cast<int64_t>(value.real())};
    return {nullptr, 0, slot.use == Use::condition && runs_all ? 1 : value};
}

int64_t sum_of(Context& context, const Storage& storage, const Operand& parts) {
    std::vector<int64_t> values(element_count(parts.layout.shape));
    download(context, storage, 0, values.data(), static_cast<int64_t>(values.size() * sizeof(int64_t)));
    return std::accumulate(values.begin(), values.end(), int64_t{0});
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
        summary_ = std::make_shared<const Summary>(summary_of(*translation, recipe));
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

std::vector<Number> Program::played(const Actuals& actuals) const {
    std::vector<Number> numbers = numbers_for(actuals);
    compiled_.tape.play(numbers);
    return numbers;
}

std::vector<Number> Program::played(const Actuals& actuals, const graph::Cuts& cuts) const {
    std::vector<Number> numbers = numbers_for(actuals);
    for (const auto& [name, place] : compiled_.givens) {
        const auto found = cuts.registers.find(name);
        numbers[place] = found != cuts.registers.end() ? found->second
                         : name == graph::block_length_name
                             ? static_cast<double>(cuts.length)
                             : static_cast<double>(name == graph::is_flush_name && cuts.is_flush);
    }
    for (const Compiled::Reading& reading : compiled_.readings) numbers[reading.place] = 1;
    compiled_.tape.play(numbers);
    for (size_t i = 0; i < std::min(cuts.readings.size(), compiled_.readings.size()); ++i)
        take_reading(numbers, i, cuts.readings[i]);
    return numbers;
}

void Program::take_reading(std::vector<Number>& numbers, size_t index, int64_t value) const {
    numbers[compiled_.readings[index].place] = static_cast<double>(value);
    compiled_.tape.play(numbers, static_cast<int>(index) + 1);
}

bool Program::serves(const std::vector<Number>& numbers, size_t readings) const {
    const auto first = compiled_.readings.begin();
    return numbers[compiled_.serves] != 0.0 && !(compiled_.only_reads && readings >= compiled_.readings.size()) &&
           std::all_of(first, first + std::min(readings, compiled_.readings.size()),
                       [&](const Compiled::Reading& reading) { return numbers[reading.serves] != 0.0; });
}

std::vector<Array> Program::outputs_for(Context& context, const std::vector<Number>& numbers,
                                        const GivenResults& given) const {
    std::vector<Array> arrays;
    arrays.reserve(compiled_.outputs.size());
    for (const Compiled::Output& output : compiled_.outputs) {
        const size_t i = arrays.size();
        arrays.push_back(i < given.size() && given[i] ? *given[i]
                                                      : allocate_for_kernels(context, {output.type, output.room}));
    }
    set_shapes(numbers, arrays);
    return arrays;
}

void Program::set_shapes(const std::vector<Number>& numbers, std::vector<Array>& outputs) const {
    for (size_t i = 0; i < outputs.size(); ++i) {
        const Compiled::Output& output = compiled_.outputs[i];
        if (output.room.empty() && compiled_.lengths_vary)
            outputs[i].layout = dense_layout(Shape(numbers[output.is_filled] == 0.0 ? 1 : 0));
        if (output.lengths.empty()) continue;
        Shape shape;
        for (const int length : output.lengths) shape.push_back(static_cast<int64_t>(numbers[length].real()));
        outputs[i].layout = dense_layout(shape);
    }
}

bool Program::run(Context& context, const Actuals& actuals, std::vector<Number>& numbers, std::vector<Array>& outputs,
                  std::vector<int64_t>& readings, bool runs_all) {
    std::vector<Binding> bindings;
    bindings.reserve(actuals.size() + outputs.size() + compiled_.slots.size() + 1);
    for (const Actual& actual : actuals) {
        if (actual.array) bindings.push_back(binding_of(*actual.array));
    }
    for (const Array& output : outputs) bindings.push_back(binding_of(output));
    const auto device_checks =
        compiled_.messages ? std::make_shared<DeviceChecks>(context, compiled_.messages) : nullptr;
    if (device_checks) bindings.push_back({&device_checks->words()});
    const size_t arrays = bindings.size();
    const auto bind_numbers = [&] {
        bindings.resize(arrays);
        for (const graph::Lowering::Slot& slot : compiled_.slots)
            bindings.push_back(binding_for(slot, numbers[slot.place], runs_all));
    };
    bind_numbers();
    readings.clear();
    const auto goes_on = [&](const std::vector<Binding>& slots) {
        const Operand& parts = compiled_.readings[readings.size()].parts;
        readings.push_back(sum_of(context, *slots[parts.slot].storage, parts));
        try {
            take_reading(numbers, readings.size() - 1, readings.back());
        } catch (const LocatedError&) {
            return false;  // planning for this number tells whether it is at fault
        }
        bind_numbers();
        return serves(numbers, readings.size());
    };
    if (!plan_->run(context, bindings, compiled_.readings.empty() ? Plan::Pause() : goes_on)) return false;
    if (device_checks) device_checks->close(context);
    if (!readings.empty()) set_shapes(numbers, outputs);
    pass_on_pending_checks(actuals, numbers, outputs, device_checks);
    return true;
}

void Program::pass_on_pending_checks(const Actuals& actuals, const std::vector<Number>& numbers,
                                     const std::vector<Array>& outputs,
                                     const std::shared_ptr<DeviceChecks>& device_checks) const {
    const size_t carries = compiled_.carries.size();
    for (size_t i = 0; i < outputs.size(); ++i) {
        // A carry forgets a mistake with the last sample that had it.
        const size_t from_end = outputs.size() - i;
        const bool is_renewed = from_end <= carries && numbers[compiled_.carries[carries - from_end].renewed] != 0.0;
        PendingChecks pending;
        for (const size_t source : compiled_.outputs[i].sources) {
            if (!is_renewed || source != actuals.size() - from_end)
                add_pending_checks(pending, pending_checks_of(*actuals[source].array));
        }
        for (const int check : compiled_.outputs[i].checks) pending.push_back({device_checks, check});
        // A mistake may be why a list is empty.
        const bool is_empty_list = !compiled_.readings.empty() && outputs[i].count() == 0 && from_end > carries;
        set_pending_checks(is_empty_list ? Array{outputs[i].storage, outputs[i].type, dense_layout({})} : outputs[i],
                           std::move(pending));
    }
}

}  // namespace clw::formula
