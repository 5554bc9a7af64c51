// The test's own process: what it prints, what it holds, and more copies of it.
#pragma once

#include <sys/types.h>

#include <cstdint>
#include <cstdio>
#include <string>

namespace test {

// Takes what any thread writes to stdout and stderr, until `end`. Make no assertion meanwhile.
class Capture {
public:
    Capture();
    ~Capture() { end(); }
    Capture(const Capture&) = delete;
    Capture& operator=(const Capture&) = delete;

    // Leaves out the lines in which a driver's compiler counts its warnings and errors.
    std::string end();

private:
    std::FILE* file_;
    int originals_[2];
};

// Starts the current test case in a new process, in which `role()` gives this text. Its output goes to this one's.
pid_t start_copy(const std::string& role);
// "" in the process that was started by hand.
std::string role();
// "exit 0", "signal 9", ...
std::string ending_of(pid_t process);

// For a case that needs the library untouched: `if (passes_in_own_process()) return;` as its first line.
bool passes_in_own_process();

// The number in this environment variable, if there is one.
int64_t setting(const char* variable, int64_t otherwise);

// "none" if the library holds no OpenCL object after a shutdown, and has used none after its release.
std::string leaks_at_shutdown();

}  // namespace test
