#include "runtime/context.hpp"

namespace clw {
namespace {

// At most this many calls are ever queued, so that a loop with no read cannot run away from the device.
constexpr int calls_per_mark = 128;
constexpr size_t max_marks = 8;

}  // namespace

Context::Context(std::shared_ptr<OpenDevice> device)
    : device_(std::move(device)),
      queue_(device_->context, device_->info.handle),
      watch_(device_->disposal, queue_),
      pool_(std::make_shared<MemoryPool>(device_)),
      options_(std::make_shared<Options>()) {
    set_option("pool_bytes", static_cast<double>(device_->info.memory_bytes >> 2));
}

const cl::CommandQueue& Context::queue() const {
    may_need_flush_ = true;
    return queue_;
}

void Context::set_option(std::string_view name, const Value& value) {
    const std::lock_guard lock(state_mutex_);
    const auto changed = std::make_shared<Options>(*options_);
    changed->set(name, value);
    options_ = changed;
    pool_->set_idle_limit(static_cast<int64_t>(changed->pool_bytes));
}

Properties Context::properties() const {
    const std::lock_guard lock(state_mutex_);
    Properties list = options_->properties();
    const auto add = [&](const char* name, int64_t number) {
        list.push_back({name, [number] { return Value(static_cast<double>(number)); }});
    };
    list.push_back({"route", [route = route_] { return Value(route); }});
    add("device", device_->info.index);
    add("kernels_launched", counters_.kernels_launched);
    add("programs_built", counters_.programs_built);
    add("programs_loaded", counters_.programs_loaded);
    add("allocations", pool_->allocations());
    add("bytes_in_use", pool_->bytes_in_use(MemoryUse::array));
    add("bytes_in_plans", pool_->bytes_in_use(MemoryUse::table));
    add("bytes_in_pool", pool_->idle_bytes());
    add("bytes_to_free", device_->disposal.bytes());
    add("bytes_available", device_->info.memory_bytes - device_->allocated_bytes + pool_->idle_bytes());
    return list;
}

void Context::call(const std::function<void()>& work) {
    std::unique_lock state(state_mutex_);
    std::shared_ptr<const Options> options = options_;
    state.unlock();
    const Waiter::Ticket ticket = waiter_.ticket(options->timeout_ms);

    const std::lock_guard turn(call_mutex_);
    call_options_ = std::move(options);
    call_ticket_ = ticket;
    require_device();
    try {
        bound_queue();
        may_need_flush_ = !device_->info.starts_kernels_unflushed;
        work();
        if (may_need_flush_) queue_.flush();
    } catch (const cl::Error& error) {
        Error translated = translate(error);
        if (translated.status() != CLW_ERROR_OUT_OF_MEMORY) report(translated);
        const std::string usage = pool_->describe_usage();
        pool_->recover();
        fail(CLW_ERROR_OUT_OF_MEMORY, "{}: {}", translated.what(), usage);
    } catch (const Error& error) {
        report(error);
    }
}

void Context::require_device() const {
    if (device_->lost) report(Error(CLW_ERROR_DEVICE_LOST, "earlier work failed"));
}

void Context::report(const Error& error) const {
    const bool lost =
        error.status() == CLW_ERROR_DEVICE_LOST || (error.status() == CLW_ERROR_DRIVER && !device_->answers());
    if (!lost) throw error;
    device_->lost = true;
    fail(CLW_ERROR_DEVICE_LOST, "{} is lost, and its arrays with it ({}); release this context and open a new one",
         device_->info.name, error.what());
}

void Context::bound_queue() {
    if (++calls_since_mark_ < calls_per_mark) return;
    if (marks_.size() + 1 >= max_marks) {
        wait(marks_.front());
        marks_.pop_front();
    }
    marks_.push_back(mark());
    calls_since_mark_ = 0;
}

cl::Event Context::mark() {
    cl::Event event;
    queue_.enqueueMarkerWithWaitList(nullptr, &event);
    return event;
}

DeviceLimits Context::limits() const {
    DeviceLimits limits = device_->info.limits;
    // Mesa 25.0 gets the CPU's kernels wrong.
    if (options().schedule != "auto" && !limits.is_mesa)
        limits.schedule = options().schedule == "gpu" ? Schedule::gpu : Schedule::cpu;
    return limits;
}

cl::Program Context::program(const std::string& source, const std::string& options) {
    return device_->programs.get(source, options, counters_);
}

void Context::launch(const cl::Kernel& kernel, const cl::NDRange& global, const cl::NDRange& local,
                     const cl::NDRange& offset) {
    if (!device_->info.starts_kernels_unflushed) may_need_flush_ = true;
    queue_.enqueueNDRangeKernel(kernel, offset, global, local);
    ++counters_.kernels_launched;
}

void Context::wait(const cl::Event& event) {
    may_need_flush_ = false;
    queue_.flush();
    served_->waiter_.wait(event, served_->call_ticket_);
}

void Context::finish() {
    wait(mark());
    device_->disposal.collect();
}

void Context::examine(const std::vector<KernelKind>& kernels) {
    if (Examiner* examiner = device_->examiner; examiner && served_ == this) examiner(*this, kernels);
}

void Context::aside(const std::function<void(Context&)>& work, const char* precision) {
    Context own(device_);
    own.served_ = this;
    own.set_option("schedule", options().schedule);
    own.set_option("precision", precision);
    for (const char* option : {"fft.backend", "blas.backend"}) own.set_option(option, "native");
    own.call([&] { work(own); });
}

void Context::set_route(std::string route) {
    const std::lock_guard lock(state_mutex_);
    route_ = std::move(route);
}

ElementType Context::precision_for(ElementType input) const {
    const bool is_long = is_whole(input) && info(input).bytes == 8 && device_->info.limits.fp64;
    const bool wide = options().precision == "auto" ? is_double(input) || is_long : options().precision == "double";
    const ElementType precision = wide ? ElementType::f64 : ElementType::f32;
    require_support(precision);
    return precision;
}

void Context::require_support(ElementType type) const {
    if (!is_double(type) || device_->info.limits.fp64) return;
    fail(CLW_ERROR_UNSUPPORTED, "{} needs double precision (fp64), which {} lacks; use single or another device",
         info(type).name, device_->info.name);
}

}  // namespace clw
