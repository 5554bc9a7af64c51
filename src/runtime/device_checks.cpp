#include "runtime/device_checks.hpp"

#include <algorithm>

namespace clw {
namespace {

constexpr size_t most_unsettled = 16;

// Nothing else is ever queued on it, so a read does not wait for later runs.
struct ChecksQueue {
    std::mutex mutex;
    cl::CommandQueue queue;
};

std::string detail_text(int32_t detail) {
    return detail == INT32_MAX || detail == INT32_MIN ? fmt::format("{} or beyond", detail) : std::to_string(detail);
}

}  // namespace

DeviceChecks::DeviceChecks(Context& context, Messages messages)
    : device_(context.shared_device()), messages_(std::move(messages)) {
    const size_t bytes = messages_->size() * words_of_a_check * sizeof(int32_t);
    words_ = context.pool().allocate(static_cast<int64_t>(bytes));
    context.queue().enqueueFillBuffer(words_->buffer, int32_t{0}, 0, bytes);
}

void DeviceChecks::close(Context& context) { context.queue().enqueueMarkerWithWaitList(nullptr, &ended_); }

std::string DeviceChecks::mistake(int check) {
    const std::lock_guard lock(mutex_);
    if (read_.empty()) {
        auto& side = device_->attachments.get<ChecksQueue>();
        const std::lock_guard turn(side.mutex);
        if (!side.queue()) side.queue = cl::CommandQueue(device_->context, device_->info.handle);
        std::vector<int32_t> words(messages_->size() * words_of_a_check);
        const std::vector<cl::Event> after{ended_};
        side.queue.enqueueReadBuffer(words_->buffer, CL_TRUE, 0, words.size() * sizeof(int32_t), words.data(), &after);
        read_ = std::move(words);
    }
    const int32_t* found = &read_[check * words_of_a_check];
    if (found[0] == 0) return "";
    std::string message = (*messages_)[check];
    for (const int detail : {0, 1}) {
        const size_t place = message.find(fmt::format("{{{}}}", detail));
        if (place != std::string::npos) message.replace(place, 3, detail_text(found[1 + detail]));
    }
    return message;
}

void add_pending_checks(PendingChecks& pending, const PendingChecks& more) {
    for (const PendingCheck& each : more) {
        const auto is_same = [&](const PendingCheck& other) {
            return other.device_checks == each.device_checks && other.check == each.check;
        };
        if (std::none_of(pending.begin(), pending.end(), is_same)) pending.push_back(each);
    }
    if (pending.size() <= most_unsettled) return;
    auto open = pending.begin();
    for (; open != pending.end() && open->device_checks->has_ended(); ++open) {
        if (open->device_checks->mistake(open->check).empty()) continue;
        pending = PendingChecks{*open};
        return;
    }
    pending.erase(pending.begin(), open);
}

void settle(const PendingChecks& pending) {
    for (const PendingCheck& each : pending) {
        const std::string mistake = each.device_checks->mistake(each.check);
        if (!mistake.empty()) throw Error(CLW_ERROR_FORMULA, mistake);
    }
}

}  // namespace clw
