#include "formula/variants.hpp"

#include <algorithm>

namespace clw::formula {
namespace {

constexpr size_t most_of_one_key = 16;
constexpr int64_t least_keys = 8, most_keys = 32;

}  // namespace

std::optional<Launch> Variants::find(const std::string& key, const graph::Cuts& cuts, const Actuals& actuals,
                                     const std::function<bool(const Compiled&)>& fits) {
    Programs* known = programs_.find(key);
    for (size_t i = 0; known && i < known->size(); ++i) {
        const std::shared_ptr<Program> program = (*known)[i];
        if (fits && !fits(program->compiled())) continue;
        try {
            std::vector<Number> numbers = program->played(actuals, cuts);
            if (!program->serves(numbers, cuts.readings.size())) continue;
            // The next run's lists are most likely about as long as these.
            if (!cuts.readings.empty()) std::rotate(known->begin(), known->begin() + i, known->begin() + i + 1);
            return Launch{program, actuals, std::move(numbers)};
        } catch (const LocatedError&) {
            // It may be a plan for other numbers. If these are at fault, planning for them says so.
        }
    }
    return std::nullopt;
}

void Variants::add(const std::string& key, const std::shared_ptr<Program>& program) {
    Programs* known = programs_.find(key);
    const int64_t weight =
        std::clamp(program->table_bytes(), most_table_bytes_ / most_keys, most_table_bytes_ / least_keys);
    if (!known) known = &programs_.insert(key, {}, weight);
    known->insert(known->begin(), program);
    known->resize(std::min(known->size(), most_of_one_key));
}

}  // namespace clw::formula
