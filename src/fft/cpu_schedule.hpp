// How cl/fft/cpu.cl and cl/fft/cpu_row.cl fill the lanes of their vectors.
#pragma once

#include "codegen/recipe.hpp"
#include "fft/gpu_schedule.hpp"

namespace clw {

struct CpuSchedule {
    int64_t lanes = 1;
    bool rows_in_lanes = true;  // else the lanes share one row
    std::vector<int> radices;   // of what one lane transforms
    int64_t pitch = 1;          // vectors a buffer
};

// As register_schedule.
std::optional<CpuSchedule> cpu_schedule(const FftTarget& target, const KernelForm& form);

// The twiddles of the pass that joins the lanes, as vectors of real parts and of imaginary parts in turn.
Operand lane_joins(Recipe& recipe, ElementType type, int64_t length, int64_t lanes);

}  // namespace clw
