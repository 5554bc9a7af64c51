#include "formula/graph/tape.hpp"

#include <algorithm>
#include <set>

namespace clw::graph {

std::vector<const Calculation*> calculations_of(const Quantities& quantities) {
    std::vector<const Calculation*> found;
    std::set<const Calculation*> seen;
    for (Quantities open = quantities; !open.empty();) {
        const Calculation* node = open.back().node;
        open.pop_back();
        if (!node || !seen.insert(node).second) continue;
        found.push_back(node);
        open.insert(open.end(), node->operands.begin(), node->operands.end());
    }
    std::sort(found.begin(), found.end(), [](const Calculation* a, const Calculation* b) { return a->id < b->id; });
    return found;
}

int Tape::place_of(const Quantity& quantity) {
    const auto next = static_cast<int>(numbers_.size());
    const int place = quantity.node ? places_.emplace(quantity.node->id, next).first->second : next;
    if (place == next) numbers_.push_back(quantity.value);
    return place;
}

int Tape::record(const Quantity& quantity) {
    if (quantity.is_per_block()) fail(CLW_ERROR_INTERNAL, "a length that varies has outlived the stream pass");
    for (const Calculation* node : calculations_of({quantity})) {
        if (places_.count(node->id) != 0) continue;
        Line line{node->arithmetic, {}, place_of(Quantity(node->value, node)), node->pauses, node->text, *node->origin};
        for (size_t i = 0; i < node->operands.size(); ++i) line.operands.at(i) = place_of(node->operands[i]);
        if (node->kind == Calculation::Kind::given) {
            givens_.emplace_back(node->text, line.result);
        } else if (node->kind != Calculation::Kind::reading) {
            lines_.push_back(std::move(line));
        }
    }
    return place_of(quantity);
}

void Tape::add_trial(const Quantities& numbers, std::function<void(const HostValues&)> trial) {
    std::vector<int> places;
    int pauses = 0;
    for (const Quantity& number : numbers) {
        places.push_back(record(number));
        pauses = std::max(pauses, number.pauses());
    }
    trials_.push_back({places, std::move(trial), pauses, {}});
}

void Tape::play(std::vector<Number>& numbers, int pauses) const {
    for (const Line& line : lines_) {
        if (line.pauses > pauses) numbers[line.result] = 1;
        if (line.pauses != pauses) continue;
        std::array<Number, most_operands> operands;
        for (size_t i = 0; i < most_operands; ++i) operands[i] = numbers[line.operands[i]];
        try {
            if (!line.arithmetic && operands[0] == 0.0) throw Error(CLW_ERROR_FORMULA, line.message);
            numbers[line.result] = line.arithmetic ? line.arithmetic(operands.data()) : operands[0];
        } catch (const Error& error) {
            line.origin.fail(error);
        }
    }
    for (const Trial& trial : trials_) {
        if (trial.pauses != pauses) continue;
        HostValues values;
        for (const int place : trial.places) values.push_back(numbers[place]);
        if (values != trial.passed) trial.attempt(values);
        trial.passed = std::move(values);
    }
}

}  // namespace clw::graph
