#include "stream/lane.hpp"

#include <algorithm>

#include "array/copy.hpp"

namespace clw::stream {
namespace {

// A state's type and shape settle within the first few.
constexpr int rehearsed_blocks = 3;

cl::CommandQueue timed_queue(const OpenDevice& device) {
    return {device.context, device.info.handle, CL_QUEUE_PROFILING_ENABLE};
}

// In nanoseconds; 0 from a driver that does not say.
cl_ulong time_of(const cl::Event& event, cl_profiling_info moment) {
    cl_ulong time = 0;
    clGetEventProfilingInfo(event(), moment, sizeof time, &time, nullptr);
    return time;
}

double seconds_between(cl_ulong from, cl_ulong to) {
    return from != 0 && to > from ? static_cast<double>(to - from) * 1e-9 : 0;
}

}  // namespace

Lane::Lane(const Context& model, const Settings& settings, formula::Signal& signal)
    : settings_(settings),
      context_(model.device().info),
      queues_{timed_queue(context_.device()), timed_queue(context_.device())},
      watch_up_(context_.device().disposal, queues_.up),
      watch_down_(context_.device().disposal, queues_.down),
      formula_(settings.text, settings.names, signal) {
    const Properties given = model.properties();
    for (const Property& option : Options().properties())
        context_.set_option(option.name, read_property(given, option.name));
    context_.call([&] {
        for (int32_t i = 0; i < settings.depth; ++i)
            slots_.push_back(std::make_shared<Slot>(context_, queues_, settings.type, settings.shape));
    });
}

void Lane::bind(std::string_view name, const Array& array) {
    formula_.bind(name, bound_[formula_.input_named(name)] = std::make_shared<const Array>(array));
}

Lane::Launch Lane::plan(const Array& block, int64_t length, bool is_flush) {
    bind(settings_.input, block);
    return formula_.plan(context_, length, is_flush);
}

std::vector<Array> Lane::results_of(const Launch& launch) const {
    return {launch.outputs.begin(), launch.outputs.begin() + names().size()};
}

std::vector<std::string> Lane::survey() {
    std::vector<std::string> carriers;
    bind(settings_.input, slots_.front()->device_block());
    context_.call([&] { carriers = formula_.survey(context_); });
    return carriers;
}

void Lane::rehearse() {
    context_.pool().keep_sizes_apart();
    context_.call([&] {
        const Array zeros = allocate(context_, settings_.type, settings_.shape);
        fill(context_, zeros, 0);
        Launch launch;
        const auto run = [&] {
            launch = {};
            launch = plan(zeros, settings_.shape[settings_.axis]);
            formula_.start(context_, launch);
            return results_of(launch);
        };
        for (int block = 0; block < rehearsed_blocks; ++block) {
            bind(settings_.input, zeros);
            formula_.rehearse(context_);
            run();
        }
        // Each slot gets results of its own, so that the pool and the pinned memory have grown to their full size.
        for (const std::shared_ptr<Slot>& slot : slots_) {
            if (!slot->taken) slot->reserve(context_, run());
        }
        if (launch.program->compiled().has_tail) idle_tail()->reserve(context_, run());
        run();
        context_.finish();
    });
}

void Lane::start(Slot& slot, Launch& launch, int64_t bytes, std::vector<cl::Event>& events) {
    slot.reserve(context_, results_of(launch));
    events.emplace_back();
    events.front() = slot.send(bytes);
    context_.queue().enqueueBarrierWithWaitList(&events);
    if (launch.program->compiled().readings.empty()) return formula_.start(context_, launch);
    try {
        formula_.start(context_, launch);
    } catch (const Error& error) {
        if (error.status() == CLW_ERROR_DEVICE_LOST) throw;
        // The signal has not moved on, so the block can come again.
        slot.take_back(events.front());
        events.clear();
        throw;
    }
    slot.reserve(context_, results_of(launch));
}

void Lane::fetch(Slot& slot, std::vector<cl::Event>& events) {
    const cl::CommandQueue& queue = context_.queue();
    cl::Event computed;
    queue.enqueueMarkerWithWaitList(nullptr, &computed);
    queue.flush();
    events.push_back(computed);
    slot.fetch(computed, events);
}

void Lane::submit(Slot& slot, int64_t length, std::vector<cl::Event>& events) {
    const int64_t bytes = settings_.block_bytes() / settings_.shape[settings_.axis] * length;
    context_.call([&] {
        Launch launch = plan(slot.device_block(), length);
        start(slot, launch, bytes, events);
        fetch(slot, events);
    });
}

std::shared_ptr<Slot> Lane::idle_tail() {
    const auto idle = std::find_if(tails_.begin(), tails_.end(), [](const auto& slot) { return !slot->taken; });
    return idle != tails_.end() ? *idle : tails_.emplace_back(std::make_shared<Slot>(context_, queues_));
}

std::shared_ptr<Slot> Lane::submit_tail(std::vector<cl::Event>& events) {
    std::shared_ptr<Slot> slot;
    context_.call([&] {
        Launch launch = plan(allocate(context_, settings_.type, settings_.shape), 0, true);
        if (!launch.has_news()) return;
        const std::shared_ptr<Slot> idle = idle_tail();
        start(*idle, launch, 0, events);
        if (!launch.has_news()) return events.clear();
        slot = idle;
        fetch(*slot, events);
        slot->taken = true;
        slot->finished = false;
    });
    return slot ? std::shared_ptr<Slot>(slot.get(), [slot](Slot*) { slot->taken = false; }) : nullptr;
}

std::shared_ptr<Slot> Lane::take_slot(double now) {
    const auto& slot =
        *std::find_if(slots_.begin(), slots_.end(), [](const auto& candidate) { return !candidate->taken; });
    slot->taken = true;
    slot->finished = false;
    pace_.latest_start = now;
    return slot;
}

Pace Lane::pace() const {
    Pace pace = pace_;
    for (const std::shared_ptr<Slot>& slot : slots_) pace.load += slot->taken && !slot->finished ? 1 : 0;
    return pace;
}

// OpenCL promises no times for the marker after the kernels, so they are the gap between the transfers.
Seconds Lane::account(const std::vector<cl::Event>& events, double share) {
    const cl_ulong started = time_of(events[0], CL_PROFILING_COMMAND_START);
    const cl_ulong arrived = time_of(events[0], CL_PROFILING_COMMAND_END);
    const cl_ulong leaves = time_of(events[2], CL_PROFILING_COMMAND_START);
    const cl_ulong ended = time_of(events.back(), CL_PROFILING_COMMAND_END);
    const Seconds seconds{seconds_between(started, arrived), seconds_between(std::max(arrived, idle_from_), leaves),
                          seconds_between(leaves, ended)};
    if (share > 0) pace_.record(seconds_between(std::max(started, idle_from_), ended) / share);
    idle_from_ = ended;
    ++blocks_done_;
    return seconds;
}

}  // namespace clw::stream
