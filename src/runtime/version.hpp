// Tells whether a buffer's content may have changed.
#pragma once

#include <atomic>
#include <cstdint>
#include <optional>

namespace clw {

class Version {
public:
    Version() = default;
    // A buffer is copied only to or from its pool, where its content is undefined.
    Version(const Version& /*other*/) {}
    Version& operator=(const Version& /*other*/) {  // NOLINT(cert-oop54-cpp, bugprone-unhandled-self-assignment)
        number_ = 0;
        is_lent_ = false;
        return *this;
    }

    // Equal numbers mean equal content, also among buffers. None where writes may go unnoticed.
    std::optional<uint64_t> get() const {
        return number_ == 0 || is_lent_ ? std::nullopt : std::optional(number_.load());
    }
    void note_write() {
        static std::atomic<uint64_t> writes{0};
        number_ = ++writes;
    }
    void note_loan() { is_lent_ = true; }

private:
    std::atomic<uint64_t> number_{0};
    std::atomic<bool> is_lent_{false};
};

}  // namespace clw
