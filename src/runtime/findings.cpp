#include "runtime/findings.hpp"

#include <algorithm>

namespace clw {
namespace {

constexpr size_t most_unsettled = 16;

// Nothing else is ever queued on it, so a read does not wait for later runs.
struct FindingsQueue {
    std::mutex mutex;
    cl::CommandQueue queue;
};

std::string detail_text(int32_t detail) {
    return detail == INT32_MAX || detail == INT32_MIN ? fmt::format("{} or beyond", detail) : std::to_string(detail);
}

}  // namespace

Findings::Findings(Context& context, Messages messages)
    : device_(context.shared_device()), messages_(std::move(messages)) {
    const size_t bytes = messages_->size() * words_of_a_finding * sizeof(int32_t);
    words_ = context.pool().allocate(static_cast<int64_t>(bytes));
    context.queue().enqueueFillBuffer(words_->buffer, int32_t{0}, 0, bytes);
}

void Findings::close(Context& context) { context.queue().enqueueMarkerWithWaitList(nullptr, &ended_); }

std::string Findings::mistake(int check) {
    const std::lock_guard lock(mutex_);
    if (read_.empty()) {
        auto& side = device_->attachments.get<FindingsQueue>();
        const std::lock_guard turn(side.mutex);
        if (!side.queue()) side.queue = cl::CommandQueue(device_->context, device_->info.handle);
        std::vector<int32_t> words(messages_->size() * words_of_a_finding);
        const std::vector<cl::Event> after{ended_};
        side.queue.enqueueReadBuffer(words_->buffer, CL_TRUE, 0, words.size() * sizeof(int32_t), words.data(), &after);
        read_ = std::move(words);
    }
    const int32_t* found = &read_[check * words_of_a_finding];
    if (found[0] == 0) return "";
    std::string message = (*messages_)[check];
    for (const int detail : {0, 1}) {
        const size_t place = message.find(fmt::format("{{{}}}", detail));
        if (place != std::string::npos) message.replace(place, 3, detail_text(found[1 + detail]));
    }
    return message;
}

void add_doubts(Doubts& doubts, const Doubts& more) {
    for (const Doubt& doubt : more) {
        const auto is_same = [&](const Doubt& other) {
            return other.findings == doubt.findings && other.check == doubt.check;
        };
        if (std::none_of(doubts.begin(), doubts.end(), is_same)) doubts.push_back(doubt);
    }
    if (doubts.size() <= most_unsettled) return;
    auto open = doubts.begin();
    for (; open != doubts.end() && open->findings->has_ended(); ++open) {
        if (open->findings->mistake(open->check).empty()) continue;
        doubts = Doubts{*open};
        return;
    }
    doubts.erase(doubts.begin(), open);
}

void settle(const Doubts& doubts) {
    for (const Doubt& doubt : doubts) {
        const std::string mistake = doubt.findings->mistake(doubt.check);
        if (!mistake.empty()) throw Error(CLW_ERROR_FORMULA, mistake);
    }
}

}  // namespace clw
