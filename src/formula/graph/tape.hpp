// The host's part of a plan: the calculations of a graph, in a form that outlives it.
#pragma once

#include <array>
#include <map>

#include "formula/graph/graph.hpp"

namespace clw::graph {

class Tape {
public:
    // Records all that the quantity depends on, and gives its place among the numbers.
    int record(const Quantity& quantity);

    // The numbers before a run. The caller then fills the places of those that are given.
    const std::vector<Number>& constants() const { return numbers_; }
    // Their names and places.
    const std::vector<std::pair<std::string, int>>& givens() const { return givens_; }
    // Calculates the rest.
    void play(std::vector<Number>& numbers) const;

private:
    struct Line {
        Arithmetic arithmetic;  // null for a check
        std::array<int, most_operands> operands;
        int result;
        std::string message;
        Origin origin;
    };

    int place_of(const Quantity& quantity);

    std::vector<Number> numbers_{0};
    std::vector<std::pair<std::string, int>> givens_;
    std::vector<Line> lines_;
    std::map<int, int> places_;  // by the calculation's id
};

// The calculations that these depend on, each after its operands.
std::vector<const Calculation*> calculations_of(const Quantities& quantities);

}  // namespace clw::graph
