#pragma once

#include <algorithm>
#include <functional>
#include <memory>
#include <mutex>
#include <vector>

namespace clw {

// An attachment of a context: those who have waits of their own, which its cancel and its release must end too.
class Dependents {
public:
    enum class News { cancelled, released };
    using Listener = std::function<void(News)>;

    // It is told for as long as it lives. One that comes after the release is told at once.
    void add(const std::shared_ptr<const Listener>& listener) {
        const std::lock_guard lock(mutex_);
        const auto is_gone = [](const std::weak_ptr<const Listener>& known) { return known.expired(); };
        listeners_.erase(std::remove_if(listeners_.begin(), listeners_.end(), is_gone), listeners_.end());
        listeners_.push_back(listener);
        if (released_) (*listener)(News::released);
    }

    void tell(News news) {
        const std::lock_guard lock(mutex_);
        released_ = released_ || news == News::released;
        for (const std::weak_ptr<const Listener>& known : listeners_) {
            if (const auto listener = known.lock()) (*listener)(news);
        }
    }

private:
    std::mutex mutex_;
    std::vector<std::weak_ptr<const Listener>> listeners_;
    bool released_ = false;
};

}  // namespace clw
