#include "core/in_parallel.hpp"

#include <algorithm>
#include <atomic>
#include <future>
#include <thread>
#include <vector>

namespace clw {

void in_parallel(size_t count, const std::function<void(size_t)>& task) {
    constexpr size_t most_task_threads = 8;
    std::vector<std::exception_ptr> errors(count);
    std::atomic<size_t> next{0};
    const auto work = [&] {
        for (size_t own = next++; own < count; own = next++) {
            try {
                task(own);
            } catch (...) {
                errors[own] = std::current_exception();
                next = count;
            }
        }
    };
    {
        // Their destructors wait. One that gets no thread is deferred, and never runs.
        std::vector<std::future<void>> helpers;
        const size_t threads = std::min({count, most_task_threads, size_t{std::thread::hardware_concurrency()}});
        for (size_t started = 1; started < threads; ++started)
            helpers.push_back(std::async(std::launch::async | std::launch::deferred, work));
        work();
    }
    for (const std::exception_ptr& error : errors) {
        if (error) std::rethrow_exception(error);
    }
}

}  // namespace clw
