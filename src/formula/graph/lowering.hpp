// What a primitive may ask for while it is turned into kernels.
#pragma once

#include "blas/router.hpp"
#include "fft/transform.hpp"
#include "formula/graph/tape.hpp"

namespace clw::graph {

struct Backends {
    FftBackend fft;
    blas::Router blas;
};

struct Route {
    std::string text;
    bool is_used = false;
};

class Lowering {
public:
    Lowering(Recipe& recipe_to_fill, Backends backends_to_use, Tape& tape)
        : recipe(recipe_to_fill), backends(std::move(backends_to_use)), fft_route{recipe.route}, tape_(tape) {}

    Recipe& recipe;
    const Backends backends;
    std::map<const Node*, Operand> inputs;

    // Runs a router, which finds and leaves its own route in the recipe.
    void routed(Route& route, const std::function<void()>& add_steps);
    Route fft_route, blas_route;

    // A bound slot that each run fills with the quantity.
    Operand number(const Quantity& quantity, ElementType type = ElementType::f64);
    // An argument of type index_t.
    Parameter index(const Quantity& quantity);
    // A slot for Step::condition.
    int condition(const Quantity& truth);

    // Each run first tries the function on these numbers, if they have changed. So it may refuse them at no cost.
    void try_first(const Quantities& numbers, std::function<void(const HostValues&)> trial) {
        tape_.add_trial(numbers, std::move(trial));
    }

    // What each of those slots takes, in the recipe's order.
    struct Slot {
        int place;  // on the tape
        enum class Use { number, index, condition } use;
    };
    const std::vector<Slot>& slots() const { return slots_; }

    // The I32 words in which kernels report what their checks find, and each check's row in them.
    Operand device_checks;
    std::map<const Node*, int> checks;

private:
    Operand slot_for(const Quantity& quantity, Slot::Use use, ElementType type);

    Tape& tape_;
    std::vector<Slot> slots_;
};

}  // namespace clw::graph
