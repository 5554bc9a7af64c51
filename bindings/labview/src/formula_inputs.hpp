// The samples, the named numbers and the dt of clw_lv_evaluate, bound to its formula.
#pragma once

#include <memory>

#include "call.hpp"

namespace clw::labview {

class FormulaInputs {
public:
    // `names` has one for each number. The last may end in [], and then takes all the rest as an array.
    FormulaInputs(clw_handle context, clw_handle formula, const std::string& names);

    void bind_samples(Call& call, const Input& x);
    // An array of numbers has the precision of the samples.
    void bind_numbers(Call& call, const Input& numbers, int32_t sample_type);
    // Binds `rate` and `dt`, unless they are among the names. A dt of 0 is none, and then one of those serves. Gives
    // the dt that holds, or 0.
    double bind_time(double dt, const Input& numbers);

private:
    // Device memory for an array that may change its shape from call to call.
    class Upload {
    public:
        clw_handle write(Call& call, clw_handle context, const Input& data);

    private:
        std::unique_ptr<Owned> memory_, view_;
        int64_t room_ = 0;
        int32_t type_ = 0;
        Shape shape_;
    };

    bool is_read(const std::string& name) const;
    std::optional<double> number_named(const std::string& name, const Input& numbers) const;

    clw_handle context_, formula_;
    std::vector<std::string> read_, names_;  // by the formula; of the single numbers
    std::string array_name_;
    Upload samples_, array_;
    std::optional<std::pair<int32_t, std::vector<double>>> uploaded_;
};

// The words of a list that has commas, semicolons or white space between them.
std::vector<std::string> words_of(const std::string& list);

}  // namespace clw::labview
