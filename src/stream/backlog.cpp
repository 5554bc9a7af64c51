#include "stream/backlog.hpp"

#include <algorithm>

namespace clw::stream {
namespace {

// Reports a failure as the lane's context would, which loses the device if need be.
bool has_completed_on(Lane& lane, const cl::Event& event) {
    OpenDevice& device = lane.context().device();
    try {
        if (has_completed(event)) return true;
    } catch (const cl::Error& error) {
        const Error translated = translate(error);
        if (translated.status() == CLW_ERROR_DEVICE_LOST || !device.answers()) device.lost = true;
        fail(device.lost ? CLW_ERROR_DEVICE_LOST : translated.status(), "{} failed: {}", device.info.name,
             translated.what());
    } catch (const Error& error) {
        device.lost = true;
        fail(error.status(), "{} is lost: {}", device.info.name, error.what());
    }
    lane.context().require_device();
    return false;
}

}  // namespace

void Backlog::add(Item item) {
    const bool is_block = item.lease.slot != nullptr;
    if (is_block) item.number = pushed_;
    items_.push_back(std::move(item));
    if (!is_block) return;
    if (pushed_++ == 0) start_ = latest_ = Clock::now();
    most_held_ = std::max(most_held_, pushed_ - popped_);
}

bool Backlog::has_finished(Item& item) {
    if (!item.lease.slot || item.lease.slot->finished) return true;
    for (; item.completed < item.events.size(); ++item.completed) {
        if (!has_completed_on(*item.lease.lane, item.events[item.completed])) return false;
    }
    item.lease.slot->finished = true;
    const Seconds seconds = item.lease.lane->account(item.events, static_cast<double>(item.bytes) / block_bytes_);
    seconds_ = {seconds_.upload + seconds.upload, seconds_.compute + seconds.compute,
                seconds_.download + seconds.download};
    return true;
}

void Backlog::advance() {
    std::vector<const Lane*> busy;
    for (auto item = items_.begin() + (ready_ - first_); item != items_.end(); ++item) {
        if (std::count(busy.begin(), busy.end(), item->lease.lane) > 0) continue;
        if (!has_finished(*item)) busy.push_back(item->lease.lane);
        if (!busy.empty()) continue;
        ++ready_;
        if (!item->lease.slot) continue;
        ++done_;
        bytes_done_ += item->bytes;
        latest_ = Clock::now();
    }
}

const Item* Backlog::next_for(size_t name) const {
    return cursors_[name] < ready_ ? &items_[cursors_[name] - first_] : nullptr;
}

void Backlog::take(size_t name) {
    ++cursors_[name];
    if (*std::min_element(cursors_.begin(), cursors_.end()) == first_) return;
    if (items_.front().lease.slot) ++popped_;
    items_.pop_front();
    ++first_;
}

std::optional<size_t> Backlog::straggler() const {
    const auto [last, first] = std::minmax_element(cursors_.begin(), cursors_.end());
    return *last < *first ? std::optional<size_t>(last - cursors_.begin()) : std::nullopt;
}

std::string Backlog::describe_undelivered(bool with_ready) const {
    const int64_t from = with_ready ? popped_ : done_;
    if (from == pushed_) return with_ready ? "no block is undelivered" : "no block was lost";
    if (from == pushed_ - 1) return fmt::format("block {} was not delivered", from);
    return fmt::format("blocks {} to {} were not delivered", from, pushed_ - 1);
}

Properties Backlog::properties() const {
    const double elapsed = std::chrono::duration<double>(latest_ - start_).count();
    Properties list;
    const auto add = [&](const char* name, double value) { list.push_back({name, [value] { return Value(value); }}); };
    add("blocks_pushed", pushed_);
    add("blocks_done", done_);
    add("blocks_popped", popped_);
    add("backlog", pushed_ - popped_);
    add("most_backlog", most_held_);
    add("blocks_per_second", elapsed > 0 ? done_ / elapsed : 0);
    add("bytes_per_second", elapsed > 0 ? bytes_done_ / elapsed : 0);
    add("upload_seconds", seconds_.upload);
    add("compute_seconds", seconds_.compute);
    add("download_seconds", seconds_.download);
    return list;
}

}  // namespace clw::stream
