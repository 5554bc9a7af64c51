// The sanitizers' settings, built into each test program. A suppression names a driver or a dependency, never clwire.
extern "C" {

const char* __ubsan_default_options() { return "print_stacktrace=1"; }

const char* __tsan_default_options() { return "halt_on_error=1 second_deadlock_stack=1"; }

// PoCL's compiler. Leaks of OpenCL objects are counted by tests/faults.
const char* __lsan_default_suppressions() { return "leak:libpocl\nleak:libLLVM\nleak:libclang-cpp\n"; }
}
