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

    // A function that may refuse those numbers. A play ends with it, unless it has passed them last time.
    void add_trial(const Quantities& numbers, std::function<void(const HostValues&)> trial);

    // The numbers before a run. The caller then fills the places of those that are given.
    const std::vector<Number>& constants() const { return numbers_; }
    // Their names and places.
    const std::vector<std::pair<std::string, int>>& givens() const { return givens_; }
    // Calculates the numbers that are known after so many pauses. It makes later ones 1, so that no kernel is left out.
    void play(std::vector<Number>& numbers, int pauses = 0) const;

private:
    struct Line {
        Arithmetic arithmetic;  // null for a check
        std::array<int, most_operands> operands;
        int result, pauses;
        std::string message;
        Origin origin;
    };

    struct Trial {
        std::vector<int> places;
        std::function<void(const HostValues&)> attempt;
        int pauses;
        mutable HostValues passed;
    };

    int place_of(const Quantity& quantity);

    std::vector<Number> numbers_{0};
    std::vector<std::pair<std::string, int>> givens_;
    std::vector<Line> lines_;
    std::vector<Trial> trials_;
    std::map<int, int> places_;  // by the calculation's id
};

// The calculations that these depend on, each after its operands.
std::vector<const Calculation*> calculations_of(const Quantities& quantities);

}  // namespace clw::graph
