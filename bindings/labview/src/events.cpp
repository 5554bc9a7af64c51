// User events for streams. Each stream that has had one is watched by a thread, which ends with the stream.
#include <map>
#include <mutex>
#include <thread>

#include "bodies.hpp"

namespace clw::labview {
namespace {

struct Watched {
    std::mutex mutex;
    std::map<clw_handle, uint32_t> events;
};

// A failure fires once more, so that the consumer's pop gets the error.
void watch(clw_handle stream, int64_t seen, PostEvent post_event) {
    auto& watched = shared<Watched>();
    for (clw_status status = CLW_OK; status == CLW_OK || status == CLW_ERROR_CANCELLED;) {
        status = clw_stream_wait(stream, seen + 1, -1);
        if (status == CLW_ERROR_CANCELLED) continue;
        if (status == CLW_OK) ++seen;
        std::unique_lock lock(watched.mutex);
        const uint32_t event = watched.events[stream];
        if (status != CLW_OK) watched.events.erase(stream);
        lock.unlock();
        auto count = static_cast<double>(seen);
        if (event != 0 && is_live(stream)) post_event(event, &count);
    }
}

}  // namespace

void stream_notify(Call& /*call*/, clw_handle stream, uint32_t event) {
    const PostEvent post = event_poster();
    check(clw_stream_info(stream, nullptr, nullptr, nullptr, nullptr));
    double ready = 0;
    check(clw_get_number(stream, "ready", &ready));
    auto& watched = shared<Watched>();
    const std::lock_guard lock(watched.mutex);
    if (watched.events.count(stream) == 0) std::thread(watch, stream, static_cast<int64_t>(ready), post).detach();
    watched.events[stream] = event;
}

}  // namespace clw::labview
