// CLWIRE_TEST_SEED and CLWIRE_TEST_STEPS (of each thread) make other and longer runs.
#include <iostream>
#include <set>
#include <thread>

#include "jobs/process.hpp"
#include "layer/layer.hpp"
#include "sequences/caller.hpp"
#include "support/support.hpp"

using namespace test;

namespace {

constexpr uint32_t thread_count = 8;

Tally run_threads(bool wide, int64_t steps) {
    const auto seed = static_cast<uint32_t>(setting("CLWIRE_TEST_SEED", 1));
    std::vector<Bench> benches(3);
    std::deque<Caller> callers;
    std::vector<std::thread> threads;
    for (uint32_t i = 0; i < thread_count; ++i) {
        threads.emplace_back([steps, &caller = callers.emplace_back(seed * thread_count + i, benches, wide)] {
            for (int64_t step = 0; step < steps; ++step) make_step(caller);
        });
    }
    for (std::thread& thread : threads) thread.join();
    Tally total;
    for (const Caller& caller : callers) {
        for (const auto& [function, calls] : caller.tally.calls) {
            total.calls[function].made += calls.made;
            total.calls[function].succeeded += calls.succeeded;
        }
        for (const auto& [text, count] : caller.tally.complaints) total.complaints[text] += count;
        total.checked_jobs += caller.tally.checked_jobs;
    }
    return total;
}

Tally check_sequences(bool wide, int64_t steps) {
    Capture capture;
    Tally tally = run_threads(wide, setting("CLWIRE_TEST_STEPS", steps));
    const std::string leaks = leaks_at_shutdown();
    const std::string printed = capture.end();
    CHECK(printed == "");
    CHECK(leaks == "none");
    for (const auto& complaint : tally.complaints) FAIL_CHECK(complaint.second, " times: ", complaint.first);

    Tally::Calls all;
    for (const auto& [function, calls] : tally.calls) all = {all.made + calls.made, all.succeeded + calls.succeeded};
    std::cout << all.made << " calls, of which " << all.succeeded << " succeeded; " << tally.calls["clw_shutdown"].made
              << " shutdowns, " << tally.checked_jobs << " jobs checked\n";
    CHECK(all.succeeded > all.made / 4);
    return tally;
}

}  // namespace

TEST_CASE("any arguments, with the library's kernels planned but not run") {
    if (passes_in_own_process()) return;
    // The device is small, so that a huge array is refused and does not fill the machine.
    layer::Limits limits;
    limits.buffer_bytes = 4 << 20;
    limits.memory_bytes = 64 << 20;
    limits.runs_kernels = false;
    layer::set_limits(limits);
    const TemporaryFolder folder;
    const ScopedVariable cache("CLWIRE_CACHE_DIR", folder.path.u8string());
    // Which calls meet live handles depends on the threads' timing, so a short run may miss a function.
    std::set<std::string> unreached{"clw_fft",         "clw_spectrum",   "clw_gemm",
                                    "clw_formula_run", "clw_kernel_run", "clw_stream_pop"};
    for (int round = 1; round <= 5 && !unreached.empty(); ++round) {
        const Tally tally = check_sequences(true, 800 * round);
        for (const auto& [function, calls] : tally.calls) {
            if (calls.succeeded > 0) unreached.erase(function);
        }
    }
    for (const std::string& function : unreached) FAIL_CHECK("no call succeeded of ", function);
}

TEST_CASE("among releases, cancels and shutdowns, a job is refused or right") {
    CHECK(check_sequences(false, 600).checked_jobs > 0);
}
