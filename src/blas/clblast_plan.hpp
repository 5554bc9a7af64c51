// The back end "clblast": what it may be given, and the steps around it that make its results netlib's.
#pragma once

#include "blas/call.hpp"
#include "blas/target.hpp"

namespace clw::blas {

// Why CLBlast cannot serve the problem on any device with these traits; empty if it can.
std::string clblast_obstacle(const Problem& problem, const Traits& traits, const Recipe& recipe);
// The problem has no obstacle, no length of 0, and an alpha that is not 0.
void add_clblast(Recipe& recipe, Problem problem);

}  // namespace clw::blas
