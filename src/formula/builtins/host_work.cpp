#include "formula/builtins/host_work.hpp"

#include <cmath>

namespace clw::formula {
namespace {

constexpr int64_t most_filters = 4096;

}  // namespace

Value coefficients_of(Builder& b, const Term& term, std::string_view name) {
    if (term.is_none() || term.is_word()) refuse("{} must be numbers, not {}", name, describe(term));
    const Term given = b.operand(term);
    require_real({given}, name);
    const Value values = given.is_number() ? b.as(given, ElementType::f64) : given.array;
    if (!graph::is_static(values.shape()))
        refuse("{} has the shape {}, which follows the signal; see the order of the arguments", name,
               graph::spelled(values.shape()));
    if (element_count(values.shape()) == 0)
        refuse("{} is empty: its shape is {}", name, graph::spelled(values.shape()));
    return values.rank() == 0 ? graph::reshape(values, {1}) : values;
}

Value setting_of(Builder& b, const Term& term, std::string_view name) {
    const Value values = coefficients_of(b, term, name);
    if (element_count(values.shape()) != 1) refuse("{} must be one number, not {}", name, describe(term));
    return graph::reshape(values, {1});
}

Value for_each_filter(const std::string& name, const Values& inputs, const graph::Type& each, const FilterWork& work) {
    Shape bank;
    for (const Value input : inputs) bank = graph::broadcast_shapes(bank, without(input.shape(), input.last_axis()));
    const int64_t count = element_count(bank);
    if (count > most_filters) fail(CLW_ERROR_LIMIT, "a bank has {} filters, and the limit is {}", count, most_filters);
    Values spread;
    std::vector<int64_t> lengths;
    for (const Value input : inputs) {
        lengths.push_back(input.shape().back());
        const bool is_shared = element_count(input.shape()) == lengths.back();
        spread.push_back(is_shared ? input : graph::broadcast(input, inserted(bank, rank_of(bank), lengths.back())));
    }
    const auto for_all = [=](const std::vector<HostValues>& arrays, const HostValues&) {
        HostValues results;
        for (int64_t filter = 0; filter < count; ++filter) {
            std::vector<Reals> rows(arrays.size());
            for (size_t i = 0; i < arrays.size(); ++i) {
                for (int64_t k = 0; k < lengths[i]; ++k) {
                    const double value = arrays[i][(filter * lengths[i] + k) % arrays[i].size()].real();
                    if (!std::isfinite(value)) refuse("a filter's coefficient or setting is {}", value);
                    rows[i].push_back(value);
                }
            }
            const Reals values = work(rows);
            const bool in_parts = is_complex(each.element);
            for (size_t k = 0; k < values.size(); k += in_parts ? 2 : 1)
                results.emplace_back(static_cast<double>(values[k]), in_parts ? static_cast<double>(values[k + 1]) : 0);
        }
        return results;
    };
    bank.insert(bank.end(), each.shape.begin(), each.shape.end());
    return graph::from_host(name + " " + graph::spelled(bank), spread, {each.element, bank}, for_all);
}

Reals flattened(const filters::Sections& sections) {
    Reals values;
    for (const filters::Section& section : sections) values.insert(values.end(), section.begin(), section.end());
    return values;
}

}  // namespace clw::formula
