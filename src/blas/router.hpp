// Choosing the back end of a BLAS call: by the option, then by the tuning file, then by rule. Nothing is timed here.
#pragma once

#include "blas/call.hpp"
#include "blas/target.hpp"
#include "runtime/tuning.hpp"

namespace clw::blas {

// All that a choice depends on, besides the problem and the recipe's limits.
struct Router {
    std::string backend = "auto";  // the option
    std::shared_ptr<const Tuning> tuning;
    Traits traits;
    // Why CLBlast does not work for such a problem on this device; empty if it does. Asked before any use of it.
    std::function<std::string(const Problem&)> clblast_fault;
    bool cautious = false;  // for a second attempt, after kernels did not compile
    bool strict =
        false;  // a choice that cannot be served is an error, so that a tuner never times another in its place
};

// Within a call of the context. A plan's key must have the router's `backend` and its tuning's `stamp`.
Router router_of(Context& context);

// What the tuning file may say of a problem.
struct Tunable {
    std::string name;                  // "gemm f64 large"; empty if the problem is not tuned
    std::vector<TunedChoice> choices;  // the native ones first, and their default first of all
};
Tunable tunable_of(Routine routine, ElementType type, const Extent& extent, const DeviceLimits& limits,
                   const Traits& traits);

// Sets the recipe's route. None if that is CLBlast.
std::optional<Target> native_target(Recipe& recipe, const Router& router, const Problem& problem);
// Adds the problem's steps to the recipe, and sets its route. Results overlap no input but the very same elements, and
// those only in element-wise routines and solves.
void add_routed(Recipe& recipe, const Router& router, const Problem& problem);

}  // namespace clw::blas
