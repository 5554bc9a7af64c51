// BLAS on arrays: checking, making results, keeping them apart from inputs, and running the routed plan.
#pragma once

#include "array/array.hpp"
#include "blas/router.hpp"

namespace clw::blas {

// `given` has an entry for each of the routine's results, empty where that is to be created. Swap's results are its
// inputs. Only within a call of the context.
std::vector<Array> execute(Context& context, const Router& router, const Call& call, std::vector<Array> inputs,
                           const std::vector<std::optional<Array>>& given);

}  // namespace clw::blas
