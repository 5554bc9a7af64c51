#include <malloc.h>

#include <algorithm>
#include <chrono>
#include <iostream>
#include <limits>
#include <thread>

#include "jobs/jobs.hpp"
#include "jobs/process.hpp"
#include "layer/layer.hpp"
#include "support/support.hpp"

using namespace test;
namespace fs = std::filesystem;

namespace {

int64_t entries_of(const fs::path& folder) { return std::distance(fs::directory_iterator(folder), {}); }

// A released buffer can outlive clw_finish by a moment, on another thread, so this is the least of several readings.
int64_t settled_heap_bytes() {
    int64_t least = std::numeric_limits<int64_t>::max();
    for (int reading = 0; reading < 10; ++reading) {
        std::this_thread::sleep_for(std::chrono::milliseconds(20));
        const struct mallinfo2 heap = mallinfo2();
        least = std::min(least, static_cast<int64_t>(heap.uordblks + heap.hblkhd));
    }
    return least;
}

// What the process holds, the driver's share included, once the context is idle.
layer::Counts holdings(clw_handle context) {
    do {
        OK(clw_finish(context));
    } while (number(context, "bytes_to_free") > 0);
    layer::Counts counts = layer::live_objects();
    counts["heap"] = settled_heap_bytes();
    counts["files"] = entries_of("/proc/self/fd");
    counts["threads"] = entries_of("/proc/self/task");
    counts["handles"] = static_cast<int64_t>(number(context, "live_handles"));
    return counts;
}

// Markers come and go in the queue, so a few events are no growth.
void check_no_growth(const layer::Counts& before, const layer::Counts& after, int64_t heap_bytes) {
    layer::Counts allowed = before;
    allowed["heap"] += heap_bytes;
    allowed["event"] += 16;
    for (const auto& entry : after) CHECK_MESSAGE(entry.second <= allowed[entry.first], entry.first);
    std::cout << "the heap grew by " << after.at("heap") - before.at("heap") << " bytes\n";
}

int64_t run_rightly(const Job& job, clw_handle context, int32_t rows) {
    const Outcome outcome = Run::of(job, context, rows);
    if (!outcome.finished || !outcome.wrong.empty() || !outcome.refusals.empty()) {
        FAIL(std::string(job.name), " of ", rows, " rows: ", outcome.describe());
    }
    return outcome.calls;
}

// Every job in one lasting context, among calls that are refused, and one in a context of its own. clFFT's is never
// that one, as clFFT leaks 600 bytes for each plan.
int64_t run_round(clw_handle context, size_t round) {
    const auto rows = static_cast<int32_t>(1 + round % 3);
    int64_t calls = 0;
    for (const Job& job : native_jobs) {
        OK(clw_set_text(context, job.option, job.value));
        calls += run_rightly(job, context, rows) + 2;
        if (clw_finish(context + 1) != CLW_ERROR_HANDLE) FAIL("a made-up handle was taken");
    }
    for (const Job& job : dependency_jobs) {
        OK(clw_set_text(context, job.option, job.value));
        calls += run_rightly(job, context, rows) + 2;
        OK(clw_set_text(context, job.option, "auto"));
    }
    return calls +
           run_rightly(round % 2 == 0 ? native_jobs[round / 2 % native_jobs.size()] : job_named("CLBlast"), 0, 3);
}

void soak(int64_t wanted_calls) {
    const Context context;
    const size_t period = 6 * native_jobs.size();
    const auto run_period = [&] {
        int64_t calls = 0;
        for (size_t round = 0; round < period; ++round) calls += run_round(context, round);
        return calls;
    };
    run_period();
    const layer::Counts before = holdings(context);
    int64_t calls = 0;
    while (calls < wanted_calls) calls += run_period();
    std::cout << calls << " calls; ";
    check_no_growth(before, holdings(context), 256 << 10);
    CHECK(leaks_at_shutdown() == "none");
}

constexpr int most_programs = 4, most_plans = 8;
constexpr int64_t most_pool_bytes = 1 << 20;

struct LowBounds {
    TemporaryFolder folder;
    ScopedVariable cache{"CLWIRE_CACHE_DIR", folder.path.u8string()};
    ScopedVariable megabytes{"CLWIRE_CACHE_MB", "0.125"};
    ScopedVariable programs{"CLWIRE_CACHE_PROGRAMS", std::to_string(most_programs)};

    static void apply_to(clw_handle context) {
        OK(clw_set_number(context, "max_plans", most_plans));
        OK(clw_set_number(context, "pool_bytes", most_pool_bytes));
    }

    // A plan of these tests has up to five kernels, and a kernel keeps its program.
    void check(clw_handle context) const {
        layer::Counts held = holdings(context);
        CHECK(held["handles"] == 0);
        CHECK(held["kernel"] <= 5 * most_plans);
        CHECK(held["program"] <= most_programs);
        CHECK(held["bytes"] <= most_pool_bytes + number(context, "bytes_in_plans"));
        CHECK(number(context, "bytes_in_use") == 0);
        CHECK(disk_bytes() <= 128 << 10);
    }

    uintmax_t disk_bytes() const {
        uintmax_t bytes = 0;
        for (const auto& file : fs::recursive_directory_iterator(folder.path))
            bytes += file.is_regular_file() ? file.file_size() : 0;
        return bytes;
    }
};

void run_shapes(int32_t most_rows) {
    REQUIRE(leaks_at_shutdown() == "none");
    const LowBounds bounds;
    const Context context({{"blas.backend", "native"}});
    LowBounds::apply_to(context);
    for (const char* name : {"views", "fft", "Bluestein", "spectrum", "formula", "gemm"}) {
        for (int32_t rows = 1; rows <= most_rows; ++rows) run_rightly(job_named(name), context, rows);
        bounds.check(context);
    }
    CHECK(bounds.disk_bytes() > 0);
    CHECK(entries_of(bounds.folder.path / "programs") < number(context, "programs_built"));
    CHECK(leaks_at_shutdown() == "none");
}

}  // namespace

TEST_CASE("ten thousand mixed calls leave nothing behind") { soak(10000); }
TEST_CASE("nor do a million" * full_only()) { soak(1000000); }

TEST_CASE("with the caches' bounds set low, hundreds of shapes are right and stay within them") { run_shapes(40); }
TEST_CASE("so are thousands" * full_only()) { run_shapes(1000); }

TEST_CASE("thousands of FFT lengths, planned but not run, stay within those bounds too") {
    if (passes_in_own_process()) return;
    layer::Limits limits;
    limits.runs_kernels = false;
    layer::set_limits(limits);
    const LowBounds bounds;
    const Context context;
    LowBounds::apply_to(context);
    const auto run_lengths = [&](int32_t first, int32_t last) {
        for (int32_t length = first; length <= last; ++length) {
            clw_handle array = create(context, CLW_C64, {length});
            OK(clw_fft(array, CLW_FFT_FORWARD, nullptr, 0, 0, &array));
            OK(clw_release(array));
        }
        bounds.check(context);
        OK(clw_set_number(context, "pool_bytes", 0));
        const int64_t heap = holdings(context)["heap"] - static_cast<int64_t>(number(context, "bytes_in_plans"));
        LowBounds::apply_to(context);
        return heap;
    };
    const int64_t before = run_lengths(1, 500);
    CHECK(run_lengths(501, 3000) <= before + (256 << 10));
    CHECK(number(context, "programs_built") > 100 * most_programs);
}
