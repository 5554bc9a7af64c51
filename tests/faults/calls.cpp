#include "faults/sweep.hpp"
#include "support/support.hpp"

using namespace test;

TEST_CASE("a call that fails gives an error and leaks nothing, and the same call works next time") {
    sweep(native_jobs, {no_resources});
}

TEST_CASE("a device that is lost at any call is reported as lost, and a new context works") {
    sweep(native_jobs, {unexplained_loss});
}

TEST_CASE("the same with the other ways in which drivers report them" * full_only()) {
    sweep(native_jobs, {no_memory, illegal_access});
}

TEST_CASE("the same while compiling" * full_only()) {
    const ScopedVariable no_cache("CLWIRE_CACHE_MB", "0");
    sweep({job_named("kernel")}, {no_resources});
}
