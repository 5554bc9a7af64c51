// The sanitizers' settings, built into each test program. A suppression names a driver or a dependency, never clwire.
#include <sanitizer/common_interface_defs.h>
#include <unistd.h>

namespace {

// So that a report gets out while a test captures stderr.
[[gnu::constructor]] void keep_reports_apart() {
    __sanitizer_set_report_fd(reinterpret_cast<void*>(static_cast<intptr_t>(dup(STDERR_FILENO))));
}

}  // namespace

extern "C" {

// PoCL's compiler replaces the signal stack of the thread that calls it, and clFFT deletes through a base class that
// has no virtual destructor. In clwire the compiler's warnings would refuse that. Before LLVM 17 the leak check can
// misread the bounds of a loaded library's thread-local block, and crash (google/sanitizers issue 1322).
const char* __asan_default_options() { return "use_sigaltstack=0 new_delete_type_mismatch=0 intercept_tls_get_addr=0"; }

const char* __ubsan_default_options() { return "print_stacktrace=1"; }

const char* __tsan_default_options() { return "halt_on_error=1 second_deadlock_stack=1"; }

// clFFT takes two locks of its own in either order, which is safe under the one lock around all its calls.
const char* __tsan_default_suppressions() { return "deadlock:FFTRepo::deletePlan\n"; }

// PoCL's compiler, and a key of each of clFFT's programs. Leaks of OpenCL objects are counted by tests/layer.
const char* __lsan_default_suppressions() { return "leak:libpocl\nleak:libLLVM\nleak:libclang-cpp\nleak:libclFFT\n"; }
}
