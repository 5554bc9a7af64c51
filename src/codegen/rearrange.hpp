// Hooks for NumPy's changes of index. Those that take any Hook work on loads and, as their own inverse, on stores.
#pragma once

#include "codegen/index_maps.hpp"

namespace clw {

// Index i means start + i * step.
LoadHook sliced(const LoadHook& load, int axis, int64_t start, int64_t count, int64_t step);
// Takes an axis of `length` values, and keeps those of that slice.
StoreHook unsliced(const StoreHook& store, int axis, int64_t start, int64_t step, int64_t length);

// Axis i is the old axis order[i].
LoadHook permuted(const LoadHook& load, const std::vector<int>& order);
StoreHook permuted(const StoreHook& store, const std::vector<int>& order);
LoadHook reshaped(const LoadHook& load, const Shape& shape);
StoreHook reshaped(const StoreHook& store, const Shape& shape);
// Index i means (i + shift) modulo the length, for a shift from 0 to the length.
IndexMap rotation(const Space& inner, int axis, int64_t shift);

LoadHook concatenated(const std::vector<LoadHook>& loads, int axis);
// The axis is replaced by those of the integer positions, which are clamped to its ends. It is not empty.
LoadHook gathered(const LoadHook& load, int axis, const LoadHook& positions);
// Values at floating positions along the last axis, from 0 to the index `end`. The hooks agree in all other axes.
// With `wholes`, which are I64, the positions are the fractions beyond those.
LoadHook interpolated(const LoadHook& load, const LoadHook& positions, const std::optional<LoadHook>& wholes,
                      bool cubic, const Parameter& end);

}  // namespace clw
