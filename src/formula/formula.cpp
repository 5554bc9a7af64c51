#include "formula/formula.hpp"

#include <algorithm>

#include "array/copy.hpp"
#include "core/text.hpp"

namespace clw::formula {
namespace {

std::vector<std::string> bindable(const Script& script) {
    std::vector<std::string> names = script.inputs;
    const auto is_constant = [](const std::string& name) { return constants().count(name) > 0; };
    names.erase(std::remove_if(names.begin(), names.end(), is_constant), names.end());
    return names;
}

void check_apart(const GivenResults& given) {
    for (size_t i = 0; i < given.size(); ++i) {
        for (size_t j = 0; j < i; ++j) {
            if (given[i] && given[j] && may_overlap(*given[i], *given[j])) {
                fail(CLW_ERROR_ARGUMENT, "results[{}] and results[{}] may share elements; give each memory of its own",
                     j, i);
            }
        }
    }
}

}  // namespace

Formula::Formula(std::string_view text)
    : script_(text), bound_(script_.inputs.size()), states_(script_.states.size()), plans_(max_table_bytes) {}

int Formula::input_named(std::string_view name) const {
    const auto found = std::find(script_.inputs.begin(), script_.inputs.end(), trim(name));
    if (found == script_.inputs.end()) {
        const std::vector<std::string> names = bindable(script_);
        fail(CLW_ERROR_ARGUMENT, "the formula has no input `{}` (its inputs: {}){}", name,
             names.empty() ? "none" : join(names, ", "), suggest(trim(name), names));
    }
    return static_cast<int>(found - script_.inputs.begin());
}

void Formula::bind(std::string_view name, const Bound& value) {
    const int input = input_named(name);
    const std::lock_guard lock(mutex_);
    bound_[input] = value;
}

Properties Formula::properties() const {
    const std::lock_guard lock(mutex_);
    return {
        {"inputs", [this] { return clw::Value(join(bindable(script_), ",")); }},
        {"outputs", [this] { return clw::Value(join(script_.outputs, ",")); }},
        {"plan", [run = latest_] { return clw::Value(run->plan); }},
        {"parts", [run = latest_] { return clw::Value(run->parts); }},
        {"truths", [run = latest_] { return clw::Value(run->truths); }},
    };
}

std::shared_ptr<const Summary> Formula::latest_run() const {
    const std::lock_guard lock(mutex_);
    return latest_;
}

std::vector<std::string> Formula::result_names(std::string_view names) const {
    if (trim(names).empty()) return {""};
    std::vector<std::string> list;
    for (size_t start = 0; start <= names.size();) {
        const size_t end = std::min(names.find(',', start), names.size());
        const std::string& name = list.emplace_back(trim(names.substr(start, end - start)));
        start = end + 1;
        if (std::count(script_.outputs.begin(), script_.outputs.end(), name.substr(0, name.find('.'))) > 0) continue;
        fail(CLW_ERROR_ARGUMENT, "names has `{}`, which the formula does not assign (it assigns: {}){}", name,
             script_.outputs.empty() ? "nothing" : join(script_.outputs, ", "), suggest(name, script_.outputs));
    }
    return list;
}

void Formula::reset() { std::fill(states_.begin(), states_.end(), Actual()); }

Actuals Formula::actuals(Context& context, const GivenResults& given) const {
    Actuals list(bound_.size());
    {
        const std::lock_guard lock(mutex_);
        for (size_t i = 0; i < bound_.size(); ++i) {
            if (const auto* number = std::get_if<double>(&bound_[i])) list[i].number = *number;
            const auto* handle = std::get_if<std::weak_ptr<const Array>>(&bound_[i]);
            if (!handle) continue;
            const std::shared_ptr<const Array> array = handle->lock();
            if (!array) fail(CLW_ERROR_HANDLE, "the array bound to `{}` was released; bind another", script_.inputs[i]);
            list[i].array = *array;
        }
    }
    for (Actual& actual : list) {
        for (const std::optional<Array>& result : given) {
            if (actual.array && result && may_overlap(*actual.array, *result))
                actual.array = dense_copy(context, *actual.array);
        }
    }
    list.insert(list.end(), states_.begin(), states_.end());
    return list;
}

PlanKey Formula::key_of(Context& context, const std::vector<std::string>& names, const Actuals& actuals) const {
    const Options& options = context.options();
    PlanKey key("formula", names, options.fft_backend, options.blas_backend, options.precision, options.schedule);
    for (const Actual& actual : actuals) {
        key.add(actual.array ? static_cast<char>(actual.grade) : actual.number ? 'n' : '-');
        if (actual.array) key.add(*actual.array);
    }
    for (const int input : fixed_inputs_) {
        key.add(input);
        key.add(actuals[input].number.value_or(0));
    }
    return key;
}

void Formula::note_settings(const Program& program) {
    fixed_inputs_.insert(program.compiled().fixed_inputs.begin(), program.compiled().fixed_inputs.end());
}

void Formula::conclude(const Program& program, const std::vector<Number>& numbers, const std::vector<Array>& outputs,
                       size_t results) {
    for (size_t i = 0; i < states_.size(); ++i) {
        if (has_had_lists_ || numbers[program.compiled().outputs[results + i].is_filled] != 0.0)
            states_[i] = {outputs[results + i], {}, program.compiled().state_grades[i]};
    }
    const std::lock_guard lock(mutex_);
    latest_ = program.summary();
}

std::vector<Array> Formula::run(Context& context, const std::vector<std::string>& names, const GivenResults& given) {
    check_apart(given);
    const Actuals inputs = actuals(context, given);
    if (has_had_lists_) return run_with_lists(context, names, inputs, given);
    const auto full_key = [&] {
        PlanKey key = key_of(context, names, inputs);
        for (const std::optional<Array>& result : given) {
            key.add(result.has_value());
            if (result) key.add(*result);
        }
        return key;
    };
    Program* program = plans_.find(full_key().text());
    if (!program) {
        Program made(context, script_, request_for(context, inputs, names), inputs, given);
        note_settings(made);
        has_had_lists_ = made.compiled().lengths_vary;
        if (has_had_lists_) return run_with_lists(context, names, inputs, given);
        const int64_t weight = std::max(made.table_bytes(), max_table_bytes / max_plans);
        program = &plans_.insert(full_key().text(), std::move(made), weight);
    }
    std::vector<Number> numbers;
    try {
        numbers = program->played(inputs);
    } catch (const LocatedError&) {
        // An assertion's message has the values that it was planned with, unless it fails while it is planned.
        translate(script_, request_for(context, inputs, names));
        throw;
    }
    std::vector<Array> outputs = program->outputs_for(context, numbers, given);
    std::vector<int64_t> readings;
    program->run(context, inputs, numbers, outputs, readings);
    conclude(*program, numbers, outputs, given.size());
    outputs.resize(given.size());
    return outputs;
}

// A run starts again with another plan where a list has outgrown its room.
std::vector<Array> Formula::run_with_lists(Context& context, const std::vector<std::string>& names,
                                           const Actuals& inputs, const GivenResults& given) {
    Blocks whole = whole_signal();
    std::optional<Launch> launch;
    do {
        launch = variants_.find(key_of(context, names, inputs).text(), whole.cuts, inputs);
        if (!launch) {
            Request request = request_for(context, inputs, names);
            request.blocks = whole;
            const auto program = std::make_shared<Program>(context, script_, request, inputs, GivenResults());
            note_settings(*program);
            if (!program->compiled().only_reads) variants_.add(key_of(context, names, inputs).text(), program);
            launch = {program, inputs, program->played(inputs, whole.cuts)};
        }
        launch->outputs = launch->program->outputs_for(context, launch->numbers, {});
    } while (!launch->program->run(context, inputs, launch->numbers, launch->outputs, whole.cuts.readings));

    std::vector<Array> results(launch->outputs.begin(), launch->outputs.begin() + given.size());
    for (size_t i = 0; i < given.size(); ++i) {
        if (!given[i]) continue;
        const std::string name = fmt::format("results[{}]", i);
        if (launch->program->compiled().outputs[i].lengths.empty()) {
            results[i] = result_array(context, given[i], results[i].type, results[i].shape(), name);
        } else if (given[i]->type != results[i].type || !is_dense(given[i]->layout) || given[i]->layout.offset != 0) {
            fail(CLW_ERROR_SHAPE,
                 "{} is to take a list of {}, so it must have that type and be no view; give 0 for a new array", name,
                 info(results[i].type).name);
        }
    }
    for (size_t i = 0; i < given.size(); ++i) {
        if (results[i].storage != launch->outputs[i].storage) copy(context, launch->outputs[i], results[i]);
    }
    conclude(*launch->program, launch->numbers, launch->outputs, given.size());
    return results;
}

}  // namespace clw::formula
