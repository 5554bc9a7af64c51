#pragma once

#include "formula/variants.hpp"

namespace clw::formula {

// A script with its bindings, its states and its plans, in one context.
class Formula {
public:
    explicit Formula(std::string_view text);

    // From any thread. A bound array is not kept alive.
    using Bound = std::variant<std::monostate, double, std::weak_ptr<const Array>>;
    void bind(std::string_view name, const Bound& value);
    // The place of an input in the script's list.
    int input_named(std::string_view name) const;
    const Script& script() const { return script_; }
    Properties properties() const;
    std::shared_ptr<const Summary> latest_run() const;
    // clw_formula_run's `names`, checked.
    std::vector<std::string> result_names(std::string_view names) const;

    // Only within a call of the context. A list is a new array, even where one was given.
    std::vector<Array> run(Context& context, const std::vector<std::string>& names, const GivenResults& given);
    void reset();

protected:
    static constexpr int64_t max_plans = 32;
    static constexpr int64_t max_table_bytes = 64 << 20;

    // The inputs, and then the states.
    Actuals actuals(Context& context, const GivenResults& given) const;
    // All that a plan may depend on. Every number that any plan has depended on is part of all later keys.
    PlanKey key_of(Context& context, const std::vector<std::string>& names, const Actuals& actuals) const;
    void note_settings(const Program& program);
    // Takes the states' values from a run's outputs.
    void conclude(const Program& program, const std::vector<Number>& numbers, const std::vector<Array>& outputs,
                  size_t results);

    Variants variants_{max_table_bytes};

private:
    std::vector<Array> run_with_lists(Context& context, const std::vector<std::string>& names, const Actuals& inputs,
                                      const GivenResults& given);

    const Script script_;

    mutable std::mutex mutex_;
    std::vector<Bound> bound_;
    std::shared_ptr<const Summary> latest_ = std::make_shared<Summary>();

    Actuals states_;
    std::set<int> fixed_inputs_;
    LruCache<Program> plans_;
    bool has_had_lists_ = false;
};

}  // namespace clw::formula
