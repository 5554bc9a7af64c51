#pragma once

#include "runtime/tuner.hpp"

namespace clw::blas {

// The BLAS problems that can be tuned on the context's device, the most useful first. Within a call of the context.
std::vector<SearchSpace> search_spaces(Context& context);

}  // namespace clw::blas
