// Faults below clFFT and CLBlast as Linux systems ship them. Each excuse here is in docs/testing.md.
#include <regex>

#include "faults/sweep.hpp"
#include "jobs/process.hpp"
#include "support/support.hpp"

using namespace test;

namespace {

std::string without_lines(const std::string& text, const std::string& pattern) {
    return std::regex_replace(text, std::regex(pattern + ".*\n"), "");
}

// It ignores some failures. Others leave it without a kernel until a shutdown, and may leak that kernel's program.
void judge_clfft(Trial trial) {
    const bool was_compiling = trial.printed.find("compileKernels failed") != std::string::npos;
    const bool lacks_kernel = was_compiling || trial.outcome.describe().find("does not compile") != std::string::npos;
    trial.printed = without_lines(trial.printed, "(FFT\\w*Action|Error querying)");
    if (was_compiling && trial.leaks == "program 1; ") trial.leaks = "none";
    if (trial.fault.effect != layer::Effect::one_call) return check_trial(trial);
    CHECK(trial.outcome.wrong + trial.fresh.wrong == "");
    CHECK(trial.printed == "");
    CHECK(trial.leaks == "none");
    CHECK((lacks_kernel || (trial.outcome.finished && trial.fresh.describe() == "right")));
}

void judge_clblast(Trial trial) {
    trial.printed = without_lines(trial.printed, "CLBlast: ");
    check_trial(trial);
}

}  // namespace

TEST_CASE("where clFFT's kernel does not compile, it is tried once") {
    REQUIRE(leaks_at_shutdown() == "none");
    Capture capture;
    layer::take_calls();
    layer::arm({"clBuildProgram", 0, CL_BUILD_PROGRAM_FAILURE});
    const Outcome first = Run::of(job_named("clFFT")), second = Run::of(job_named("clFFT"));
    capture.end();
    CHECK(layer::disarm() == "clBuildProgram");
    CHECK(layer::take_calls()["clBuildProgram"] == 1);
    CHECK(first.describe().find("clFFT's kernel does not compile") != std::string::npos);
    CHECK(second.describe() == first.describe());
    OK(clw_shutdown());
    layer::forget_objects();
    CHECK(Run::of(job_named("clFFT")).describe() == "right");
}

// It goes on with an undefined answer if a question about the queue fails.
TEST_CASE("each call below clFFT fails, and the device is lost at each" * full_only()) {
    sweep({job_named("clFFT")}, {no_resources, illegal_access}, judge_clfft, "clGetCommandQueueInfo");
}

// It ends the process if the release of one of its own buffers fails.
TEST_CASE("the same below CLBlast" * full_only()) {
    sweep({job_named("CLBlast")}, {no_resources, illegal_access}, judge_clblast, "clReleaseMemObject");
}
