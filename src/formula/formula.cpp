#include "formula/formula.hpp"

#include <algorithm>

#include "array/copy.hpp"
#include "core/text.hpp"
#include "fft/router.hpp"

namespace clw::formula {
namespace {

constexpr size_t usual_bindings = 16;
constexpr int64_t max_plans = 32;
constexpr int64_t max_table_bytes = 64 << 20;

std::string describe_steps(const Recipe& recipe) {
    std::string text;
    int number = 0;
    for (const Step& step : recipe.steps()) text += fmt::format("{}. {}\n", ++number, step.description);
    return text;
}

std::vector<std::string> bindable(const Script& script) {
    std::vector<std::string> names = script.inputs;
    names.erase(std::remove_if(names.begin(), names.end(), is_constant), names.end());
    return names;
}

void check_apart(const std::vector<std::optional<Array>>& given) {
    for (size_t i = 0; i < given.size(); ++i) {
        for (size_t j = 0; j < i; ++j) {
            if (given[i] && given[j] && may_overlap(*given[i], *given[j])) {
                fail(CLW_ERROR_ARGUMENT, "results[{}] and results[{}] may share elements; give each memory of its own",
                     j, i);
            }
        }
    }
}

std::map<int, Operand> bind_samples(Recipe& recipe, const Signal& signal) {
    std::map<int, Operand> operands;
    for (const auto& [number, site] : signal.sites) {
        if (site.samples) operands[number] = bind_array(recipe, *site.samples);
    }
    return operands;
}

void add_to_key(PlanKey& key, const Signal& signal) {
    for (const auto& [number, site] : signal.sites) {
        if (!site.holds_over()) continue;
        key.add(number);
        key.add(site.samples.has_value());
        key.add(site.skip);
    }
}

void move_on(Signal& signal, const std::vector<Compiled::Remainder>& remainders, std::vector<Array>::iterator samples) {
    for (const Compiled::Remainder& remainder : remainders) {
        Site& site = signal.sites[remainder.site];
        site.skip = remainder.skip;
        site.samples = remainder.has_samples ? std::optional(std::move(*samples++)) : std::nullopt;
    }
    for (auto& [number, site] : signal.sites) site.phase = site.next_phase;
}

}  // namespace

Formula::Formula(std::string_view text, Signal* signal)
    : script_(text),
      signal_(signal),
      bound_(script_.inputs.size()),
      states_(script_.states.size()),
      plans_(max_table_bytes) {}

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
        {"inputs", [this] { return Value(join(bindable(script_), ",")); }},
        {"outputs", [this] { return Value(join(script_.outputs, ",")); }},
        {"plan", [plan = latest_plan_] { return Value(plan ? *plan : ""); }},
    };
}

std::vector<std::string> Formula::result_names(std::string_view names) const {
    if (trim(names).empty()) return {""};
    std::vector<std::string> list;
    for (size_t start = 0; start <= names.size();) {
        const size_t end = std::min(names.find(',', start), names.size());
        const std::string& name = list.emplace_back(trim(names.substr(start, end - start)));
        start = end + 1;
        if (std::count(script_.outputs.begin(), script_.outputs.end(), name) > 0) continue;
        fail(CLW_ERROR_ARGUMENT, "names has `{}`, which the formula does not assign (it assigns: {}){}", name,
             script_.outputs.empty() ? "nothing" : join(script_.outputs, ", "), suggest(name, script_.outputs));
    }
    return list;
}

void Formula::reset() { std::fill(states_.begin(), states_.end(), std::nullopt); }

std::vector<Formula::Actual> Formula::actuals(Context& context, const std::vector<std::optional<Array>>& given) const {
    std::vector<Actual> list(bound_.size());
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
    for (const std::optional<Array>& state : states_) list.push_back({state, {}});
    if (!signal_) return list;
    for (const auto& [number, site] : signal_->sites) {
        if (site.samples) list.push_back({site.samples, {}});
    }
    return list;
}

std::string Formula::key_of(PlanKey key, const std::vector<Actual>& actuals) const {
    for (const int input : fixed_inputs_) {
        key.add(input);
        key.add(actuals[input].number.value_or(0));
    }
    return key.text();
}

Formula::Prepared Formula::prepare(Context& context, const std::vector<Actual>& actuals,
                                   const std::vector<std::string>& names,
                                   const std::vector<std::optional<Array>>& given) const {
    Compiled compiled;
    std::vector<std::pair<ElementType, Shape>> outputs;
    std::string description;
    const DescribeWithFft describe = [&](Recipe& recipe, const std::vector<Operand>&, FftBackend backend) {
        Request request{{}, {}, names, context.options().precision, backend, nullptr, signal_};
        for (size_t i = 0; i < script_.inputs.size() + states_.size(); ++i) {
            const Actual& actual = actuals[i];
            Input& input = (i < script_.inputs.size() ? request.inputs : request.states).emplace_back();
            if (actual.array) input = bind_array(recipe, *actual.array);
            if (actual.number) input = *actual.number;
        }
        if (signal_) request.kept = bind_samples(recipe, *signal_);
        outputs.clear();
        request.bind_output = [&](size_t i, ElementType type, const Shape& shape) {
            outputs.emplace_back(type, shape);
            if (i >= given.size() || !given[i]) return recipe.bind(type, dense_layout(shape));
            return bind_array(recipe, result_array(context, given[i], type, shape, fmt::format("results[{}]", i)));
        };
        compiled = compile(recipe, script_, request);
        description = describe_steps(recipe);
    };
    const FftRoutes routes = fft_routes(context, describe);
    Plan plan = make_plan(context, {}, {}, routes.first, routes.fallback);
    return {std::move(plan), std::move(compiled), std::move(outputs), std::make_shared<std::string>(description)};
}

std::vector<Array> Formula::run(Context& context, const std::vector<std::string>& names,
                                const std::vector<std::optional<Array>>& given) {
    return start(context, plan(context, names, given));
}

Formula::Launch Formula::plan(Context& context, const std::vector<std::string>& names,
                              const std::vector<std::optional<Array>>& given) {
    check_apart(given);
    std::vector<Actual> inputs = actuals(context, given);
    const Options& options = context.options();
    PlanKey key("formula", names, options.fft_backend, options.precision, options.schedule);
    std::vector<Binding> bindings;
    std::vector<Number> numbers;
    bindings.reserve(usual_bindings);
    numbers.reserve(usual_bindings);
    for (const Actual& actual : inputs) {
        key.add(actual.array ? 'a' : actual.number ? 'n' : '-');
        if (actual.array) key.add(*actual.array);
        if (actual.array) bindings.push_back(binding_of(*actual.array));
        numbers.emplace_back(actual.number.value_or(0));
    }
    for (const std::optional<Array>& result : given) {
        key.add(result.has_value());
        if (result) key.add(*result);
    }
    if (signal_) add_to_key(key, *signal_);
    Prepared* prepared = plans_.find(fixed_inputs_.empty() ? key.text() : key_of(key, inputs));
    if (!prepared) {
        Prepared made = prepare(context, inputs, names, given);
        fixed_inputs_.insert(made.compiled.fixed_inputs.begin(), made.compiled.fixed_inputs.end());
        const int64_t weight = std::max(made.plan.table_bytes(), max_table_bytes / max_plans);
        prepared = &plans_.insert(key_of(key, inputs), std::move(made), weight);
    }

    numbers.resize(script_.inputs.size());
    prepared->compiled.tape.play(numbers);
    for (const int entry : prepared->compiled.arguments) bindings.push_back({nullptr, 0, numbers[entry]});
    std::vector<Array> outputs;
    outputs.reserve(prepared->outputs.size());
    for (const auto& [type, shape] : prepared->outputs) {
        const size_t i = outputs.size();
        outputs.push_back(i < given.size() && given[i] ? *given[i] : allocate(context, type, shape));
        bindings.push_back(binding_of(outputs.back()));
    }
    return {prepared, std::move(inputs), std::move(bindings), std::move(outputs), given.size()};
}

std::vector<Array> Formula::start(Context& context, Launch launch) {
    launch.prepared->plan.run(context, launch.bindings);
    const auto states = launch.outputs.begin() + launch.results;
    std::move(states, states + states_.size(), states_.begin());
    if (signal_) move_on(*signal_, launch.remainders(), states + states_.size());
    launch.outputs.resize(launch.results);
    const std::lock_guard lock(mutex_);
    latest_plan_ = launch.prepared->description;
    return std::move(launch.outputs);
}

}  // namespace clw::formula
