// C functions that are one small graph.
#pragma once

#include "array/compute.hpp"
#include "fft/fft.hpp"
#include "formula/graph/graph.hpp"

namespace clw {

// Runs the graph that `describe` makes of the input, through the context's plan cache. The output is not empty.
void compute_graph(Context& context, const PlanKey& key, const Array& input, const Array& output,
                   const std::function<graph::Value(graph::Value)>& describe);

// Whether transforms take an offset out of such values first: integers of 32 and 64 bits, unless speed comes first.
bool minds_offset(Context& context, ElementType input);

// clw_fft, of such integers too.
Array transform_array(Context& context, const Array& input, const FftProblem& problem,
                      const std::optional<Array>& given);

}  // namespace clw
