// A request made ready in one context, and its runs.
#pragma once

#include "array/compute.hpp"
#include "formula/compile.hpp"

namespace clw::formula {

// What an input, a state or a carry is in one run: an array, or else a number or nothing.
struct Actual {
    std::optional<Array> array;
    std::optional<double> number;
    Grade grade = Grade::fixed;  // of a state
};
using Actuals = std::vector<Actual>;
// An entry for each result, empty where that is to be created.
using GivenResults = std::vector<std::optional<Array>>;

// These only within a call of the context. The array may be of doubles that the device only imitates.
Array allocate_for_kernels(Context& context, const graph::Type& type);
Request request_for(Context& context, const Actuals& actuals, const std::vector<std::string>& results);

// What a caller may ask about a run.
struct Summary {
    std::string plan, truths, members, rates;
    bool by_block = true, mixes_channels = false;
};

class Program {
public:
    Program(Context& context, const Script& script, const Request& request, const Actuals& actuals,
            const GivenResults& given);

    const Compiled& compiled() const { return compiled_; }
    const std::shared_ptr<const Summary>& summary() const { return summary_; }
    int64_t table_bytes() const { return plan_->table_bytes(); }

    // The tape, played with the bound numbers, and as far as the readings of `cuts` go.
    std::vector<Number> played(const Actuals& actuals) const;
    std::vector<Number> played(const Actuals& actuals, const graph::Cuts& cuts) const;
    bool serves(const std::vector<Number>& numbers, size_t readings) const;
    // The arrays that a run with these numbers writes, each with the shape that it then has.
    std::vector<Array> outputs_for(Context& context, const std::vector<Number>& numbers,
                                   const GivenResults& given) const;
    // `actuals` end in the carries. With `runs_all`, no kernel is left out, so that a driver has seen each.
    // False if it has ended at a number that it read and does not serve, which is then the last of `readings`.
    bool run(Context& context, const Actuals& actuals, std::vector<Number>& numbers, std::vector<Array>& outputs,
             std::vector<int64_t>& readings, bool runs_all = false);

private:
    std::vector<Number> numbers_for(const Actuals& actuals) const;
    void take_reading(std::vector<Number>& numbers, size_t index, int64_t value) const;
    void set_shapes(const std::vector<Number>& numbers, std::vector<Array>& outputs) const;
    void pass_on_pending_checks(const Actuals& actuals, const std::vector<Number>& numbers,
                                const std::vector<Array>& outputs,
                                const std::shared_ptr<DeviceChecks>& device_checks) const;

    Compiled compiled_;
    std::optional<Plan> plan_;
    std::shared_ptr<const Summary> summary_;
};

}  // namespace clw::formula
