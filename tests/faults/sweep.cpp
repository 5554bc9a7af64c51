#include "faults/sweep.hpp"

#include <cstdlib>
#include <cstring>
#include <iostream>
#include <set>

#include "jobs/process.hpp"
#include "support/support.hpp"

namespace test {
namespace {

// These may fail with no error: they count references, find out when memory can be freed, use the disk cache, time a
// stream, wait for an event that is asked anyway, or ask whether an open device still answers.
bool may_go_unreported(const std::string& function) {
    static const std::set<std::string> others{
        "clEnqueueMarkerWithWaitList", "clFlush",         "clGetEventInfo",      "clEnqueueUnmapMemObject",
        "clCreateProgramWithBinary",   "clBuildProgram",  "clGetProgramInfo",    "clGetProgramBuildInfo",
        "clGetEventProfilingInfo",     "clWaitForEvents", "clCreateCommandQueue"};
    return function.rfind("clRe", 0) == 0 || others.count(function) > 0;
}

// The job has made the refused call again.
void check_one_failure(const Trial& trial) {
    const std::vector<Refusal>& refusals = trial.outcome.refusals;
    const clw_status expected = trial.fault.code == no_memory.code ? CLW_ERROR_OUT_OF_MEMORY : CLW_ERROR_DRIVER;
    for (const Refusal& refusal : refusals) CHECK(refusal.status == expected);
    // The pool frees what is idle, and asks again.
    const bool is_retried = trial.fault.function == "clCreateBuffer" && trial.fault.code == no_memory.code;
    if (refusals.empty() && !is_retried) CHECK(may_go_unreported(trial.fault.function));
    if (trial.job.can_go_on) CHECK(refusals.size() <= 1);
}

// A job can finish if the loss came after its last result, or before its context was open.
void check_loss(const Outcome& outcome) {
    if (outcome.finished) return;
    for (const Refusal& refusal : outcome.refusals) CHECK(refusal.status == CLW_ERROR_DEVICE_LOST);
}

layer::Counts calls_of(const Job& job) {
    layer::Counts calls;
    for (int round = 0; round < 2; ++round) {  // the first fills the disk cache
        layer::take_calls();
        REQUIRE(Run::of(job).describe() == "right");
        calls = layer::take_calls();
        REQUIRE(leaks_at_shutdown() == "none");
    }
    return calls;
}

// False if the fault did not strike, as the library polls a varying number of markers.
bool run_trial(Trial& trial) {
    Capture capture;
    layer::arm(trial.fault);
    trial.outcome = Run::of(trial.job);
    const bool struck = !layer::disarm().empty();
    trial.fresh = Run::of(trial.job);
    trial.leaks = leaks_at_shutdown();
    trial.printed = capture.end();
    layer::forget_objects();
    return struck;
}

}  // namespace

void check_trial(const Trial& trial) {
    CHECK(trial.outcome.wrong == "");
    CHECK(trial.fresh.describe() == "right");
    CHECK(trial.leaks == "none");
    CHECK(trial.printed == "");
    trial.fault.effect == layer::Effect::one_call ? check_one_failure(trial) : check_loss(trial.outcome);
}

void sweep(const std::vector<Job>& jobs, const std::vector<Failure>& failures, const Judge& judge,
           const std::string& spared_function) {
    REQUIRE(leaks_at_shutdown() == "none");
    int faults = 0, reported = 0;
    const char* only = std::getenv("CLWIRE_TEST_JOB");
    for (const Job& job : jobs) {
        if (only && !std::strstr(job.name, only)) continue;
        for (const auto& [function, count] : calls_of(job)) {
            for (int64_t after = 0; after < count && function != spared_function; ++after) {
                for (const Failure& failure : failures) {
                    Trial trial{job, {function, after, failure.code, failure.effect}, {}, {}, {}, {}};
                    if (!run_trial(trial)) continue;
                    INFO(std::string(job.name), ": call ", after + 1, " of ", trial.fault.function, " gives ",
                         failure.code, ", effect ", static_cast<int>(failure.effect), ": ", trial.outcome.describe());
                    judge(trial);
                    ++faults;
                    reported += trial.outcome.refusals.empty() ? 0 : 1;
                }
            }
        }
    }
    CHECK(reported > 0);
    std::cout << faults << " faults, of which " << reported << " gave an error\n";
}

}  // namespace test
