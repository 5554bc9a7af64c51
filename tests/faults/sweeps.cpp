// Each OpenCL call of a job fails in turn, from the opening of the device to the last release.
#include <CL/cl.h>

#include <iostream>
#include <set>

#include "jobs/jobs.hpp"
#include "jobs/process.hpp"
#include "layer/layer.hpp"
#include "support/support.hpp"

using namespace test;
using layer::Effect;

namespace {

struct Failure {
    int32_t code;
    Effect effect;
};

constexpr int32_t nvidia_illegal_access = -9999;
const Failure no_resources{CL_OUT_OF_RESOURCES, Effect::one_call};
const Failure no_memory{CL_OUT_OF_HOST_MEMORY, Effect::one_call};
const Failure unexplained_loss{CL_OUT_OF_RESOURCES, Effect::lost_device};
const Failure failed_work{nvidia_illegal_access, Effect::lost_work};

// These may fail with no error: they count references, find out when memory can be freed, or use the disk cache.
bool may_go_unreported(const std::string& function) {
    static const std::set<std::string> others{
        "clEnqueueMarkerWithWaitList", "clFlush",        "clGetEventInfo",   "clEnqueueUnmapMemObject",
        "clCreateProgramWithBinary",   "clBuildProgram", "clGetProgramInfo", "clGetProgramBuildInfo"};
    return function.rfind("clRe", 0) == 0 || others.count(function) > 0;
}

void check_one_failure(const Outcome& outcome, const layer::Fault& fault) {
    CHECK(outcome.finished);
    CHECK(outcome.refusals.size() <= 1);
    if (outcome.refusals.empty()) {
        CHECK(may_go_unreported(fault.function));
        return;
    }
    CHECK(outcome.refusals[0].status == (fault.code == no_memory.code ? CLW_ERROR_OUT_OF_MEMORY : CLW_ERROR_DRIVER));
}

// A job can finish if the loss came after its last result, or before the device was open.
void check_loss(const Outcome& outcome) {
    if (outcome.finished) return;
    for (const Refusal& refusal : outcome.refusals) CHECK(refusal.status == CLW_ERROR_DEVICE_LOST);
}

struct Tally {
    int faults = 0, reported = 0;
    ~Tally() { std::cout << faults << " faults, of which " << reported << " gave an error\n"; }
};

void try_fault(const Job& job, const layer::Fault& fault, Tally& tally) {
    Capture capture;
    layer::arm(fault);
    const Outcome outcome = Run::of(job);
    const bool struck = !layer::disarm().empty();
    const Outcome fresh = Run::of(job);
    const std::string leaks = leaks_at_shutdown();
    const std::string printed = capture.end();

    INFO(std::string(job.name), ": call ", fault.after + 1, " of ", fault.function, " gives ", fault.code, ", effect ",
         static_cast<int>(fault.effect), ": ", outcome.describe());
    CHECK(outcome.wrong == "");
    CHECK(fresh.describe() == "right");
    CHECK(printed == "");
    REQUIRE(leaks == "none");
    if (!struck) return;  // the library polls a varying number of markers
    fault.effect == Effect::one_call ? check_one_failure(outcome, fault) : check_loss(outcome);
    ++tally.faults;
    tally.reported += outcome.refusals.empty() ? 0 : 1;
}

void sweep(const std::vector<Job>& jobs, const std::vector<Failure>& failures) {
    Tally tally;
    for (const Job& job : jobs) {
        layer::Counts calls;
        for (int round = 0; round < 2; ++round) {  // the first fills the disk cache
            REQUIRE(leaks_at_shutdown() == "none");
            layer::take_calls();
            REQUIRE(Run::of(job).describe() == "right");
            calls = layer::take_calls();
        }
        REQUIRE(leaks_at_shutdown() == "none");
        for (const auto& [code, effect] : failures) {
            for (const auto& [function, count] : calls) {
                for (int64_t after = 0; after < count; ++after) try_fault(job, {function, after, code, effect}, tally);
            }
        }
    }
    CHECK(tally.reported > 0);
}

}  // namespace

TEST_CASE("a call that fails gives an error and leaks nothing, and the same call works next time") {
    sweep(native_jobs, {no_resources});
}

TEST_CASE("a device that is lost at any call is reported as lost, and a new context works") {
    sweep(native_jobs, {unexplained_loss});
}

TEST_CASE("the same with the other ways in which drivers report them" * full_only()) {
    sweep(native_jobs, {no_memory, failed_work});
}

TEST_CASE("the same while compiling" * full_only()) {
    const ScopedVariable no_cache("CLWIRE_CACHE_MB", "0");
    sweep({job_named("kernel")}, {no_resources});
}

TEST_CASE("the same below clFFT" * full_only()) { sweep({job_named("clFFT")}, {no_resources, unexplained_loss}); }
TEST_CASE("the same below CLBlast" * full_only()) { sweep({job_named("CLBlast")}, {no_resources, unexplained_loss}); }
