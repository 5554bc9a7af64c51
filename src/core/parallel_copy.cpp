#include "core/parallel_copy.hpp"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include <algorithm>
#include <atomic>
#include <condition_variable>
#include <cstring>
#include <list>
#include <system_error>
#include <thread>

#include "core/attachments.hpp"

namespace clw {
namespace {

constexpr int most_threads = 8;
constexpr int64_t piece_bytes = 128 << 10;
constexpr int64_t least_shared_bytes = 1 << 20;
// Helpers are never joined, which would hang the unloading of a DLL. They end when they have been idle for this long.
constexpr std::chrono::seconds longest_idleness{1};

// It also spares reading the lines that it overwrites.
void copy_past_caches(char* to, const char* from, int64_t bytes) {
    int64_t done = 0;
#ifdef __SSE2__
    constexpr int64_t width = sizeof(__m128i);
    for (; reinterpret_cast<uintptr_t>(to) % width == 0 && done + width <= bytes; done += width) {
        _mm_stream_si128(reinterpret_cast<__m128i*>(to + done),
                         _mm_loadu_si128(reinterpret_cast<const __m128i*>(from + done)));
    }
    _mm_sfence();
#endif
    std::memcpy(to + done, from + done, bytes - done);
}

struct Copy {
    char* to;
    const char* from;
    int64_t bytes;
    NextReader reader;
    std::atomic<int64_t> claimed{0};
    std::atomic<int> helpers{0};

    void take_part() {
        for (int64_t first = 0; (first = claimed.fetch_add(piece_bytes)) < bytes;) {
            const int64_t size = std::min(piece_bytes, bytes - first);
            if (reader == NextReader::device) {
                copy_past_caches(to + first, from + first, size);
            } else {
                std::memcpy(to + first, from + first, size);
            }
        }
    }
};

class Helpers {
public:
    // The caller works too, so the copy ends even if no helper comes.
    void share(Copy& copy) {
        offer(copy);
        copy.take_part();
        withdraw(copy);
        while (copy.helpers > 0) std::this_thread::yield();
    }

private:
    void offer(Copy& copy) {
        const std::lock_guard lock(mutex_);
        try {
            for (; count_ < copying_threads() - 1; ++count_) std::thread([this] { help(); }).detach();
        } catch (const std::system_error&) {
            // Fewer threads do.
        }
        open_.push_back(&copy);
        offered_.notify_all();
    }

    void withdraw(Copy& copy) {
        const std::lock_guard lock(mutex_);
        open_.remove(&copy);
    }

    void help() {
        std::unique_lock lock(mutex_);
        while (offered_.wait_for(lock, longest_idleness, [this] { return !open_.empty(); })) {
            Copy& copy = *open_.front();
            ++copy.helpers;
            lock.unlock();
            copy.take_part();
            lock.lock();
            open_.remove(&copy);
            --copy.helpers;
        }
        --count_;
    }

    std::mutex mutex_;
    std::condition_variable offered_;
    std::list<Copy*> open_;
    int count_ = 0;
};

}  // namespace

int copying_threads() {
    static const int threads = std::clamp(static_cast<int>(std::thread::hardware_concurrency()), 1, most_threads);
    return threads;
}

void parallel_copy(void* to, const void* from, int64_t bytes, NextReader reader) {
    Copy copy{static_cast<char*>(to), static_cast<const char*>(from), bytes, reader};
    if (bytes < least_shared_bytes) return copy.take_part();
    immortal<Helpers>().share(copy);
}

}  // namespace clw
