#pragma once

#include "array/compute.hpp"
#include "formula/compile.hpp"

namespace clw::formula {

// A script with its bindings, its states and its plans, in one context.
class Formula {
    struct Prepared;

public:
    // A stream's formula has a signal, which must outlive it.
    explicit Formula(std::string_view text, Signal* signal = nullptr);

    // From any thread. A bound array is not kept alive.
    using Bound = std::variant<std::monostate, double, std::weak_ptr<const Array>>;
    void bind(std::string_view name, const Bound& value);
    // The place of an input in the script's list.
    int input_named(std::string_view name) const;
    const Script& script() const { return script_; }
    Properties properties() const;
    // clw_formula_run's `names`, checked.
    std::vector<std::string> result_names(std::string_view names) const;

    // Only within a call of the context. `given` has an entry a name, empty where the result is to be created.
    std::vector<Array> run(Context& context, const std::vector<std::string>& names,
                           const std::vector<std::optional<Array>>& given);
    void reset();

    // A run's inputs, states and kept samples, in that order: an array, or else a number or nothing.
    struct Actual {
        std::optional<Array> array;
        std::optional<double> number;
    };
    // The two halves of `run`. The first does all that can be refused, and changes no state.
    struct Launch {
        Prepared* prepared;
        std::vector<Actual> inputs;
        std::vector<Binding> bindings;
        std::vector<Array> outputs;  // the results come first
        size_t results;

        const std::vector<Compiled::Remainder>& remainders() const { return prepared->compiled.remainders; }
    };
    Launch plan(Context& context, const std::vector<std::string>& names,
                const std::vector<std::optional<Array>>& given);
    std::vector<Array> start(Context& context, Launch launch);

private:
    struct Prepared {
        Plan plan;
        Compiled compiled;
        std::vector<std::pair<ElementType, Shape>> outputs;
        std::shared_ptr<const std::string> description;
    };

    std::vector<Actual> actuals(Context& context, const std::vector<std::optional<Array>>& given) const;
    std::string key_of(PlanKey key, const std::vector<Actual>& actuals) const;
    Prepared prepare(Context& context, const std::vector<Actual>& actuals, const std::vector<std::string>& names,
                     const std::vector<std::optional<Array>>& given) const;

    const Script script_;
    Signal* const signal_;

    mutable std::mutex mutex_;
    std::vector<Bound> bound_;
    std::shared_ptr<const std::string> latest_plan_;

    std::vector<std::optional<Array>> states_;
    std::set<int> fixed_inputs_;  // every number that any plan has depended on is part of all later keys
    LruCache<Prepared> plans_;
};

}  // namespace clw::formula
