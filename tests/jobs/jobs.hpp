// One small job for each part of the library, in single precision. A call in them gives the same result if repeated.
#pragma once

#include "jobs/run.hpp"

namespace test {

// On clwire's own kernels.
extern const std::vector<Job> native_jobs;
// On clFFT and CLBlast.
extern const std::vector<Job> dependency_jobs;

const Job& job_named(const std::string& name);

}  // namespace test
