// Running a job that checks its own numbers. There are no assertions here, so any thread may do it.
#pragma once

#include <clwire/clwire.h>

#include <deque>
#include <functional>
#include <string>
#include <vector>

// Makes a call within a job, whose Run is named `run`.
#define CALL(...) run.call([&] { return __VA_ARGS__; })

namespace test {

struct Refusal {
    clw_status status;
    std::string message;
};

struct Outcome {
    std::vector<Refusal> refusals;
    bool finished = false;
    std::string wrong;  // a result that came with no error and is not right
    int64_t calls = 0;

    // "right", or else what happened.
    std::string describe() const;
};

class Run;

struct Job {
    const char* name;
    void (*work)(Run&);
    const char* option = "schedule";
    const char* value = "auto";
    bool can_go_on = true;  // after the driver has failed one call
};

class Run {
public:
    // A context of 0 is opened for the job, with the job's option. A call that is refused is made once more.
    static Outcome of(const Job& job, clw_handle context = 0, int32_t rows = 3);

    void call(const std::function<clw_status()>& function);
    // A place for a handle, which is released at the end of the job.
    clw_handle& handle() { return handles_.emplace_back(0); }
    // Small whole numbers, new for each run, so that an earlier result in reused memory is not the right one.
    std::vector<float> numbers(size_t count);
    clw_handle array(int32_t type, const std::vector<int32_t>& shape, const std::vector<float>& parts);
    void expect(const std::vector<float>& actual, const std::vector<float>& expected, double tolerance = 0);
    void expect(clw_handle array, const std::vector<float>& expected, double tolerance = 0);

    clw_handle context = 0;
    int32_t rows = 0;  // of the job's arrays; another number needs new plans, but seldom a new kernel

private:
    Outcome outcome_;
    std::deque<clw_handle> handles_;
};

}  // namespace test
