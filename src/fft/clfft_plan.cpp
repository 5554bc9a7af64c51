#include "fft/clfft_plan.hpp"

#include <clFFT.h>

#include <cstdlib>
#include <set>
#include <tuple>

#include "core/classic_locale.hpp"
#include "fft/radices.hpp"

namespace clw {
namespace {

constexpr int64_t largest_clfft_prime = 13;
constexpr int64_t longest_real_single = 1 << 24;
constexpr int64_t longest_real_double = 1 << 22;
constexpr int64_t most_elements = (int64_t{1} << 31) - 1;  // its kernels' offsets have 32 bits
constexpr const char* advice = "set fft.backend to auto or native";

// clFFT races even between plans, so one lock covers all its calls. Its setup is not counted, so this counts.
struct Library {
    std::mutex mutex;
    int sessions = 0;
    bool exiting = false;
};

// A plan whose kernel did not compile bakes without complaint, and has no program when it is enqueued.
bool is_uncompiled(cl_int code) {
    return code == CL_INVALID_PROGRAM || code == CL_INVALID_PROGRAM_EXECUTABLE || code == CL_BUILD_PROGRAM_FAILURE;
}

// Each attempt at these would make clFFT print its log and leak a program once more. Under the library's lock.
struct Uncompiled : std::set<std::tuple<FftKind, ElementType, int64_t>> {};

auto kernel_key(const ClfftProblem& problem) { return std::tuple(problem.kind, problem.precision, problem.length); }

[[noreturn]] void fail_to_compile() {
    fail(CLW_ERROR_UNSUPPORTED, "clFFT's kernel does not compile on this device; {}", advice);
}

void check(clfftStatus status, const char* function) {
    const auto code = static_cast<cl_int>(status);
    if (status == CLFFT_SUCCESS) return;
    if (is_uncompiled(code)) fail_to_compile();
    if (code > 0) fail(CLW_ERROR_UNSUPPORTED, "clFFT refuses this transform ({} gave {}); {}", function, code, advice);
    throw cl::Error(code, function);
}

// Without a teardown clFFT prints a warning at exit. On Windows the drivers are gone by then, and must not be called.
void tear_down_at_exit() {
#ifndef _WIN32
    static const int registered = std::atexit([] {
        auto& library = immortal<Library>();
        const std::lock_guard lock(library.mutex);
        if (library.sessions > 0) clfftTeardown();
        library.exiting = true;
    });
    static_cast<void>(registered);
#endif
}

void describe_plan(clfftPlanHandle plan, const ClfftProblem& problem) {
    const bool from_real = problem.kind == FftKind::real_forward;
    const bool to_real = problem.kind == FftKind::real_inverse;
    const clfftLayout complex = from_real || to_real ? CLFFT_HERMITIAN_INTERLEAVED : CLFFT_COMPLEX_INTERLEAVED;
    check(clfftSetPlanPrecision(plan, is_double(problem.precision) ? CLFFT_DOUBLE : CLFFT_SINGLE),
          "clfftSetPlanPrecision");
    check(clfftSetLayout(plan, from_real ? CLFFT_REAL : complex, to_real ? CLFFT_REAL : complex), "clfftSetLayout");
    check(clfftSetResultLocation(plan, CLFFT_OUTOFPLACE), "clfftSetResultLocation");
    check(clfftSetPlanBatchSize(plan, problem.rows), "clfftSetPlanBatchSize");
    check(clfftSetPlanDistance(plan, input_length(problem.kind, problem.length),
                               output_length(problem.kind, problem.length)),
          "clfftSetPlanDistance");
}

}  // namespace

// clFFT is set up while a session lives. Every plan holds one, as a teardown frees live plans a second time.
struct ClfftPlan::Session {
    Session() {
        auto& library = immortal<Library>();
        const std::lock_guard lock(library.mutex);
        if (library.sessions == 0) check(clfftSetup(nullptr), "clfftSetup");
        ++library.sessions;
        tear_down_at_exit();
    }
    ~Session() {
        auto& library = immortal<Library>();
        const std::lock_guard lock(library.mutex);
        if (--library.sessions == 0 && !library.exiting) clfftTeardown();
    }
};

// An open device holds one too, so that clFFT keeps its programs for as long as the library keeps its own.
struct ClfftPlan::DeviceSession {
    std::shared_ptr<Session> session = std::make_shared<Session>();
};

std::string clfft_obstacle(const ClfftProblem& problem) {
    if (largest_prime_factor(problem.length) > largest_clfft_prime)
        return fmt::format("clFFT cannot transform length {}, which has a prime factor over {}", problem.length,
                           largest_clfft_prime);
    const int64_t longest = is_double(problem.precision) ? longest_real_double : longest_real_single;
    if (is_real(problem.kind) && problem.length > longest)
        return fmt::format("clFFT's real transforms end at length {}, and this has {}", longest, problem.length);
    if (problem.rows > most_elements / (problem.length + 2))
        return fmt::format("clFFT cannot index {} rows of {} values", problem.rows, problem.length);
    return "";
}

void check_clfft_accepts(const ClfftProblem& problem) {
    const std::string obstacle = clfft_obstacle(problem);
    if (!obstacle.empty()) fail(CLW_ERROR_UNSUPPORTED, "{}; {}", obstacle, advice);
}

ClfftPlan::ClfftPlan(Context& context, const ClfftProblem& problem)
    : problem_(problem), session_(context.device().attachments.get<DeviceSession>().session) {
    // clFFT writes numbers into its kernels by both locales. Only C's can be changed for one thread.
    if (!cpp_locale_writes_plain_numbers()) {
        fail(CLW_ERROR_UNSUPPORTED, "clFFT writes wrong kernels under this program's global C++ locale; {}", advice);
    }
    const ClassicLocale classic;
    const Uncompiled& uncompiled = context.device().attachments.get<Uncompiled>();
    const std::lock_guard lock(immortal<Library>().mutex);
    if (uncompiled.count(kernel_key(problem)) > 0) fail_to_compile();
    const size_t length = problem.length;
    check(clfftCreateDefaultPlan(&handle_, context.device().context(), CLFFT_1D, &length), "clfftCreateDefaultPlan");
    try {
        describe_plan(handle_, problem);
        cl_command_queue queue = context.queue()();
        check(clfftBakePlan(handle_, 1, &queue, nullptr, nullptr), "clfftBakePlan");
        check(clfftGetTmpBufSize(handle_, &scratch_bytes_), "clfftGetTmpBufSize");
    } catch (...) {
        clfftDestroyPlan(&handle_);
        throw;
    }
}

ClfftPlan::~ClfftPlan() {
    auto& library = immortal<Library>();
    const std::lock_guard lock(library.mutex);
    if (!library.exiting) clfftDestroyPlan(&handle_);
}

void ClfftPlan::run(Context& context, const Storage& input, const Storage& output) const {
    const std::shared_ptr<Storage> scratch = scratch_bytes_ > 0 ? context.pool().allocate(scratch_bytes_) : nullptr;
    const bool forward = is_forward(problem_.kind);
    cl_command_queue queue = context.queue()();
    cl_mem from = input.buffer();
    cl_mem to = output.buffer();
    auto& uncompiled = context.device().attachments.get<Uncompiled>();
    auto& library = immortal<Library>();
    const std::lock_guard lock(library.mutex);
    if (library.exiting) fail(CLW_ERROR_UNSUPPORTED, "clFFT has been shut down, as the program is ending");
    const clfftStatus status =
        clfftEnqueueTransform(handle_, forward ? CLFFT_FORWARD : CLFFT_BACKWARD, 1, &queue, 0, nullptr, nullptr, &from,
                              &to, scratch ? scratch->buffer() : nullptr);
    if (is_uncompiled(status)) uncompiled.insert(kernel_key(problem_));
    check(status, "clfftEnqueueTransform");
    ++context.counters().kernels_launched;
}

}  // namespace clw
