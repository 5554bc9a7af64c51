#include "stream/stream.hpp"

#include <algorithm>
#include <cmath>

#include "array/copy.hpp"
#include "core/text.hpp"

namespace clw::stream {
namespace {

constexpr int64_t max_ends_held = 1000;

double now() { return std::chrono::duration<double>(std::chrono::steady_clock::now().time_since_epoch()).count(); }

// A plain copy shares its text by a count inside the C++ library, which ThreadSanitizer cannot follow across threads.
Error unshared(const Error& error) { return {error.status(), error.what()}; }

// All that the text and the names can be refused for, before any memory is pinned.
int checked_input(const Settings& settings, size_t contexts) {
    const formula::Formula formula(settings.text);
    const std::vector<std::string> names = formula.result_names(settings.names);
    for (const std::string& name : names) {
        if (std::count(names.begin(), names.end(), name) > 1) fail(CLW_ERROR_ARGUMENT, "names has `{}` twice", name);
    }
    if (contexts > 1 && !formula.script().states.empty()) {
        fail(CLW_ERROR_UNSUPPORTED,
             "the state `{}` makes each block depend on the one before, so {} devices cannot share the blocks; use one "
             "context",
             formula.script().states.front(), contexts);
    }
    return formula.input_named(settings.input);
}

std::vector<std::unique_ptr<Lane>> lanes_on(const std::vector<std::shared_ptr<Context>>& contexts,
                                            const Settings& settings, formula::Signal& signal) {
    std::vector<std::unique_ptr<Lane>> lanes;
    for (const std::shared_ptr<Context>& context : contexts) {
        context->require_device();
        try {
            lanes.push_back(std::make_unique<Lane>(*context, settings, signal));
        } catch (const cl::Error& error) {
            context->call([&] { throw error; });  // which finds out whether the device is lost
        }
        // Opening the lane may have found it lost, and opened it anew.
        context->require_device();
    }
    return lanes;
}

std::string carrier_name(const std::string& function) { return function.empty() ? "a slice or an operator" : function; }

Result describe_result(const Item& item, size_t name) {
    if (!item.lease.slot) return {};
    const Array& array = item.lease.slot->result(name);
    return {array.type, array.shape(), item.number};
}

}  // namespace

std::shared_ptr<Stream> Stream::create(const std::vector<std::shared_ptr<Context>>& contexts,
                                       const Settings& settings) {
    auto stream = std::make_shared<Stream>(contexts, checked(settings, contexts.size()));
    stream->listener_ =
        std::make_shared<const Dependents::Listener>([weak = std::weak_ptr(stream)](Dependents::News news) {
            if (const auto live = weak.lock()) live->hear(news);
        });
    for (const std::shared_ptr<Context>& context : contexts)
        context->attachments().get<Dependents>().add(stream->listener_);
    return stream;
}

Stream::Stream(const std::vector<std::shared_ptr<Context>>& contexts, const Settings& settings)
    : settings_(settings),
      signal_{checked_input(settings, contexts.size()), settings.axis, settings.shape[settings.axis]},
      lanes_(lanes_on(contexts, settings_, signal_)),
      backlog_(settings.block_bytes(), lanes_.front()->names().size()) {}

void Stream::hear(Dependents::News news) {
    if (news == Dependents::News::released) return close("a context of the stream was released");
    room_->waiter.cancel();
    for (const auto& lane : lanes_) lane->context().cancel();
}

void Stream::close(const char* reason) {
    const std::lock_guard lock(mutex_);
    stop(Error(CLW_ERROR_HANDLE, reason), true);
    for (const auto& lane : lanes_) lane->context().cancel();
}

void Stream::stop(const Error& cause, bool with_ready) {
    if (!failure_)
        failure_.emplace(cause.status(),
                         fmt::format("{}; {}", cause.what(), backlog_.describe_undelivered(with_ready)));
    room_->waiter.wake();
}

void Stream::advance() {
    if (failure_) return;
    try {
        backlog_.advance();
        for (const auto& lane : lanes_) lane->context().require_device();
    } catch (const Error& error) {
        stop(error, false);
    }
}

void Stream::wait_for(Side side, double timeout_ms, const std::function<bool()>& attempt) {
    if (std::isnan(timeout_ms)) fail(CLW_ERROR_ARGUMENT, "timeout_ms is NaN; use 0 or more, or -1 for none");
    double since = now();
    const auto is_ready = [&] {
        const std::lock_guard lock(mutex_);
        advance();
        wait_seconds_[static_cast<int>(side)] -= std::exchange(since, now());
        wait_seconds_[static_cast<int>(side)] += since;
        if (!(failure_ && side == Side::producer) && attempt()) return true;
        if (failure_) throw unshared(*failure_);
        return false;
    };
    const Waiter::Outcome outcome = room_->waiter.poll(is_ready, room_->waiter.ticket(timeout_ms));
    if (outcome == Waiter::Outcome::ready) return;
    const std::lock_guard lock(mutex_);
    const std::string held = backlog_.describe_undelivered(true);
    if (outcome == Waiter::Outcome::cancelled)
        fail(CLW_ERROR_CANCELLED, "the wait was cancelled, and the stream goes on; so far {}", held);
    if (side != Side::producer)
        fail(CLW_ERROR_TIMEOUT, "no result was ready within {} ms; so far {}", timeout_ms, held);
    ++pushes_timed_out_;
    const std::optional<size_t> name = backlog_.straggler();
    fail(CLW_ERROR_TIMEOUT,
         "the stream had no room within {} ms, and has not taken this block: its depth of {} is in use, and so far {}; "
         "pop {}, or give back borrowed blocks",
         timeout_ms, settings_.depth, held, name ? fmt::format("`{}` too", lanes_.front()->names()[*name]) : "results");
}

bool Stream::has_input(std::string_view name) const {
    const std::vector<std::string>& inputs = lanes_.front()->formula().script().inputs;
    return std::count(inputs.begin(), inputs.end(), trim(name)) > 0;
}

void Stream::check_bindable(std::string_view name) const {
    if (lanes_.front()->formula().input_named(name) == signal_.input)
        fail(CLW_ERROR_ARGUMENT, "`{}` is the stream's block, which is pushed and not bound", trim(name));
}

void Stream::bind(std::string_view name, double number) {
    check_bindable(name);
    const std::lock_guard turn(turn_);
    for (const auto& lane : lanes_) lane->bind(name, number);
    const std::lock_guard lock(mutex_);
    bound_from_block_ = backlog_.pushed();
}

void Stream::bind(std::string_view name, ElementType type, const Shape& shape, const void* data) {
    check_bindable(name);
    std::vector<Array> copies;
    for (const auto& lane : lanes_) {
        Context& context = lane->context();
        context.call([&] { write_array(context, copies.emplace_back(allocate(context, type, shape)), data); });
    }
    const std::lock_guard turn(turn_);
    for (size_t i = 0; i < lanes_.size(); ++i) lanes_[i]->bind(name, copies[i]);
    const std::lock_guard lock(mutex_);
    bound_from_block_ = backlog_.pushed();
}

void Stream::set_blocks(std::string_view kind) {
    const std::string word = fold(kind);
    if (word != "signal" && word != "records")
        fail(CLW_ERROR_ARGUMENT, "blocks is \"{}\"; use \"signal\" or \"records\"", kind);
    const std::lock_guard turn(turn_);
    if (signal_.records == (word == "records")) return;
    if (in_signal_)
        fail(CLW_ERROR_ARGUMENT, "the stream is within a signal; set blocks before the first block, or after a flush");
    has_records_ = signal_.records = word == "records";
    surveyed_ = false;
}

void Stream::set_list_room(double room) {
    if (!(room >= 0 && room <= INT32_MAX) || room != std::trunc(room))
        fail(CLW_ERROR_ARGUMENT, "list_room is {}; use a whole number up to 2^31 - 1, or 0 for no bound", room);
    const std::lock_guard turn(turn_);
    list_room_ = signal_.list_room = static_cast<int64_t>(room);
}

void Stream::survey(Lane& lane) {
    if (surveyed_) return;
    const std::vector<std::string> carriers = lane.survey();
    if (lanes_.size() > 1 && !carriers.empty()) {
        fail(CLW_ERROR_UNSUPPORTED,
             "{} carries samples from each block to the next, so {} devices cannot share the blocks; use one context, "
             "or frames that do not overlap and fill the block {}",
             carrier_name(carriers.front()), lanes_.size(), describe(settings_.shape));
    }
    surveyed_ = true;
}

void Stream::restart() {
    signal_.restart();
    for (const auto& lane : lanes_) lane->restart();
    in_signal_ = false;
}

void Stream::prepare() {
    const std::lock_guard turn(turn_);
    wait_for(Side::producer, 0, [] { return true; });
    if (in_signal_)
        fail(CLW_ERROR_ARGUMENT, "the stream is within a signal; prepare it before the first block, or after a flush");
    surveyed_ = false;
    survey(*lanes_.front());
    try {
        for (const auto& lane : lanes_) {
            lane->rehearse();
            restart();
        }
    } catch (...) {
        restart();
        throw;
    }
}

Lease Stream::borrow(double timeout_ms) {
    Lease lease;
    wait_for(Side::producer, timeout_ms, [&] {
        if (room_->taken >= settings_.depth) return false;
        std::vector<Pace> paces(lanes_.size());
        for (size_t i = 0; i < lanes_.size(); ++i) paces[i] = lanes_[i]->pace();
        lease.lane = lanes_[choose_device(paces, now())].get();
        const std::shared_ptr<Slot> slot = lease.lane->take_slot(now());
        ++room_->taken;
        lease.slot = {slot.get(), [slot, room = room_](Slot*) {
                          slot->taken = false;
                          --room->taken;
                          room->waiter.wake();
                      }};
        return true;
    });
    return lease;
}

void Stream::commit(const Lease& lease, int64_t bytes) {
    const int64_t length = settings_.length_of(bytes);
    const std::lock_guard turn(turn_);
    wait_for(Side::producer, 0, [] { return true; });
    if (lanes_.size() > 1 && !signal_.kept.empty()) {
        fail(CLW_ERROR_UNSUPPORTED,
             "the previous block left {} in the middle of a frame, which another device cannot finish; flush first, or "
             "use one context",
             carrier_name(signal_.kept.begin()->second.function));
    }
    enter({-1, bytes, lease, {}, 0}, [&](Item& item) {
        survey(*lease.lane);
        lease.lane->submit(*lease.slot, length, item.events);
    });
    in_signal_ = true;
    latest_lane_ = lease.lane;
    room_->waiter.wake();
}

void Stream::enter(Item item, const std::function<void(Item&)>& submit) {
    try {
        submit(item);
        const std::lock_guard lock(mutex_);
        if (failure_) throw unshared(*failure_);
        if (item.lease.slot) backlog_.add(std::move(item));
    } catch (const std::exception& failure) {
        const auto* error = dynamic_cast<const Error*>(&failure);
        const std::lock_guard lock(mutex_);
        advance();
        // Once a block is under way, the signal has moved on with it.
        if (!item.events.empty()) stop(error ? *error : Error(CLW_ERROR_OUT_OF_MEMORY, failure.what()), false);
        if (failure_) throw unshared(*failure_);
        throw;
    }
}

void Stream::copy(void* to, const void* from, int64_t bytes, NextReader reader) {
    const double start = now();
    parallel_copy(to, from, bytes, reader);
    const std::lock_guard lock(mutex_);
    copy_seconds_ += now() - start;
}

void Stream::push(const void* data, int64_t bytes, double timeout_ms) {
    settings_.length_of(bytes);
    const Lease lease = borrow(timeout_ms);
    copy(lease.slot->host_block(), data, bytes, lease.slot->is_mapped() ? NextReader::processor : NextReader::device);
    commit(lease, bytes);
}

void Stream::flush() {
    const std::lock_guard turn(turn_);
    wait_for(Side::producer, 0, [&] {
        if (backlog_.ends_held() >= max_ends_held)
            fail(CLW_ERROR_LIMIT, "{} ends of signals wait to be popped, which is the limit", max_ends_held);
        return true;
    });
    if (signal_.has_tail) {
        enter({-1, 0, {latest_lane_, nullptr}, {}, 0},
              [&](Item& item) { item.lease.slot = latest_lane_->submit_tail(item.events); });
    }
    {
        const std::lock_guard lock(mutex_);
        backlog_.add({});
    }
    restart();
    room_->waiter.wake();
}

size_t Stream::index_of(std::string_view name) const {
    const std::vector<std::string>& names = lanes_.front()->names();
    if (trim(name).empty()) return 0;
    const auto found = std::find(names.begin(), names.end(), trim(name));
    if (found != names.end()) return found - names.begin();
    fail(CLW_ERROR_ARGUMENT,
         "name is `{}`, but the stream was created with the names \"{}\"; use one of those, or \"\"", name,
         join(names, ","));
}

Result Stream::peek(std::string_view name, double timeout_ms) {
    const size_t index = index_of(name);
    Result result;
    wait_for(Side::consumer, timeout_ms, [&] {
        const Item* item = backlog_.next_for(index);
        if (item) result = describe_result(*item, index);
        return item != nullptr;
    });
    return result;
}

Result Stream::pop(std::string_view name, void* data, int64_t capacity, double timeout_ms) {
    const size_t index = index_of(name);
    Result result;
    std::shared_ptr<Slot> slot;
    wait_for(Side::consumer, timeout_ms, [&] {
        const Item* item = backlog_.next_for(index);
        if (!item) return false;
        result = describe_result(*item, index);
        slot = item->lease.slot;
        if (slot && slot->result(index).bytes() > capacity) {
            fail(CLW_ERROR_SHAPE,
                 "capacity is {}, but the result of block {} is {}, which has {} bytes; it stays in the stream",
                 capacity, result.block, describe(slot->result(index)), slot->result(index).bytes());
        }
        backlog_.take(index);
        return true;
    });
    if (!slot) return result;
    try {
        settle(slot->pending_checks(index));
    } catch (const Error& error) {
        fail(error.status(), "the result of block {} is void, and has been taken: {}", result.block, error.what());
    }
    copy(data, slot->host_result(index), slot->result(index).bytes(), NextReader::processor);
    return result;
}

void Stream::wait(int64_t count, double timeout_ms) {
    wait_for(Side::observer, timeout_ms, [&] { return backlog_.ready() >= count; });
}

Properties Stream::properties() {
    const std::lock_guard lock(mutex_);
    advance();
    Properties list = backlog_.properties();
    const auto add = [&](const char* name, const Value& value) { list.push_back({name, [value] { return value; }}); };
    const auto count = [&](const char* name, int64_t value) { add(name, static_cast<double>(value)); };
    add("copy_seconds", copy_seconds_);
    add("push_wait_seconds", wait_seconds_[static_cast<int>(Side::producer)]);
    add("pop_wait_seconds", wait_seconds_[static_cast<int>(Side::consumer)]);
    add("blocks", std::string(has_records_ ? "records" : "signal"));
    count("list_room", list_room_);
    count("pushes_timed_out", pushes_timed_out_);
    count("ready", backlog_.ready());
    count("bound_from_block", bound_from_block_);
    count("depth", settings_.depth);
    count("block_bytes", settings_.block_bytes());
    std::vector<std::string> shares;
    for (const auto& lane : lanes_) shares.push_back(std::to_string(lane->blocks_done()));
    add("blocks_by_context", join(shares, ","));
    for (const char* name : {"kernels_launched", "programs_built", "programs_loaded", "allocations"}) {
        double total = 0;
        for (const auto& lane : lanes_) total += as_number(read_property(lane->context().properties(), name), name);
        add(name, total);
    }
    add("route", read_property(lanes_.front()->context().properties(), "route"));
    const std::shared_ptr<const formula::Summary> run = lanes_.front()->formula().latest_run();
    add("plan", run->plan);
    add("members", run->members);
    add("truths", run->truths);
    add("rates", run->rates);
    count("mixes_channels", run->mixes_channels ? 1 : 0);
    add("by_block", run->by_block ? 1.0 : 0.0);
    return list;
}

}  // namespace clw::stream
