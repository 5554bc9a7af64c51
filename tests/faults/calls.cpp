#include "faults/sweep.hpp"
#include "support/support.hpp"

using namespace test;

namespace {

// The long sweeps have the driver make each context.
void sweep_in_reused_contexts(const Failure& failure) {
    layer::Limits limits;
    limits.reuses_contexts = true;
    layer::set_limits(limits);
    sweep(native_jobs, {failure});
    layer::set_limits({});
}

}  // namespace

TEST_CASE("a call that fails gives an error and leaks nothing, and the same call works next time") {
    sweep_in_reused_contexts(no_resources);
}

TEST_CASE("a device that is lost at any call is reported as lost, and a new context works") {
    sweep_in_reused_contexts(unexplained_loss);
}

TEST_CASE("the same with the other ways in which drivers report them" * full_only()) {
    sweep(native_jobs, {no_memory, illegal_access});
}

TEST_CASE("the same while compiling" * full_only()) {
    const ScopedVariable no_cache("CLWIRE_CACHE_MB", "0");
    sweep({job_named("kernel")}, {no_resources});
}
