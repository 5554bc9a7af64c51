// Mistakes that only the device can find. A kernel notes one and goes on, so nothing waits for it. The arrays that may
// be affected carry a pending check, which whoever reads them settles.
#pragma once

#include "runtime/context.hpp"

namespace clw {

// I32 words: whether the check has failed, and two details.
constexpr int64_t words_of_a_check = 3;

// What the checks of one run have found.
class DeviceChecks {
public:
    // One for each check. {0} and {1} stand for the details.
    using Messages = std::shared_ptr<const std::vector<std::string>>;

    // Within a call of the context: before the run is queued, and after.
    DeviceChecks(Context& context, Messages messages);
    void close(Context& context);
    const Storage& words() const { return *words_; }

    // From any thread.
    bool has_ended() const { return has_completed(ended_); }
    // Waits for the run. Empty if the check has passed.
    std::string mistake(int check);

private:
    std::shared_ptr<OpenDevice> device_;
    Messages messages_;
    std::shared_ptr<Storage> words_;
    cl::Event ended_;
    std::mutex mutex_;
    std::vector<int32_t> read_;
};

struct PendingCheck {
    std::shared_ptr<DeviceChecks> device_checks;
    int check;
};
// The oldest first.
using PendingChecks = std::vector<PendingCheck>;

// Of a long list, it settles those whose runs have ended, so a value that goes from run to run carries only a few.
void add_pending_checks(PendingChecks& pending, const PendingChecks& more);
// Fails with the first mistake, if there is one.
void settle(const PendingChecks& pending);

}  // namespace clw
