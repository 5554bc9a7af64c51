// Makes each OpenCL call of a job fail in turn, from the opening of the device to the last release.
// CLWIRE_TEST_JOB narrows that to the jobs whose names contain it.
#pragma once

#include <CL/cl.h>

#include "jobs/jobs.hpp"
#include "layer/layer.hpp"

namespace test {

struct Failure {
    int32_t code;
    layer::Effect effect;
};

constexpr Failure no_resources{CL_OUT_OF_RESOURCES, layer::Effect::one_call};
constexpr Failure no_memory{CL_OUT_OF_HOST_MEMORY, layer::Effect::one_call};
constexpr Failure unexplained_loss{CL_OUT_OF_RESOURCES, layer::Effect::lost_device};
constexpr Failure illegal_access{-9999, layer::Effect::lost_work};  // NVIDIA's code

// What came of one fault.
struct Trial {
    const Job& job;
    layer::Fault fault;
    Outcome outcome;
    Outcome fresh;  // of the same job in a new context
    std::string leaks, printed;
};

// The job gave no wrong number and the right error, the new context worked, and nothing leaked or was printed.
void check_trial(const Trial& trial);

using Judge = std::function<void(const Trial&)>;
void sweep(const std::vector<Job>& jobs, const std::vector<Failure>& failures, const Judge& judge = check_trial,
           const std::string& spared_function = "");

}  // namespace test
