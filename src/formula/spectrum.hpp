// clw_spectrum, as a graph.
#pragma once

#include "formula/graph/graph.hpp"
#include "formula/windows.hpp"

namespace clw {

// clw_spectrum's arguments.
struct SpectrumSettings {
    int32_t axis = -1;
    int64_t frame = 0;
    int64_t hop = 0;
    int64_t average = 0;
    Window window;
    int32_t scale = 0;
    double sample_rate = 0;
};

// Checked settings with their defaults filled in, and what follows from them for one input.
struct SpectrumProblem : SpectrumSettings {
    int64_t spectra = 0;
    Shape output_shape;
};

NamedCodes scale_names();

// One side of a real signal's spectrum stands for both: 2 for each bin, but 1 at DC and Nyquist.
LoadHook one_sided_factors(Recipe& recipe, ElementType precision, int64_t frame);

SpectrumProblem spectrum_problem(ElementType input, const Shape& shape, const SpectrumSettings& settings);
// The output is not empty. The window and the scaling become tables of the recipe.
Graph spectrum_graph(Recipe& recipe, const Graph& samples, const SpectrumProblem& problem, ElementType precision);

Array spectrum(Context& context, const Array& samples, const SpectrumSettings& settings,
               const std::optional<Array>& given);

}  // namespace clw
