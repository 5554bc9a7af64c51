#include "codegen/plan.hpp"

#include <algorithm>
#include <cmath>
#include <map>

#include "runtime/transfer.hpp"

namespace clw {
namespace {

constexpr int64_t max_table_bytes = 256 << 20;

struct Plans {
    LruCache<Plan> cache{max_table_bytes};
    std::map<std::string, std::weak_ptr<Storage>> tables;
};

std::shared_ptr<Storage> shared_table(Context& context, const Slot& slot) {
    if (slot.key.empty()) return context.pool().allocate(slot.bytes, MemoryUse::table);
    auto& tables = context.attachments().get<Plans>().tables;
    for (auto table = tables.begin(); table != tables.end();) {
        table = table->second.expired() ? tables.erase(table) : std::next(table);
    }
    // It may have expired since: another thread can release a formula, and its plans, during this call.
    if (std::shared_ptr<Storage> known = tables[slot.key].lock()) return known;
    std::shared_ptr<Storage> storage = context.pool().allocate(slot.bytes, MemoryUse::table);
    upload(context, *storage, 0, slot.fill().data(), slot.bytes);
    tables[slot.key] = storage;
    return storage;
}

std::vector<std::shared_ptr<Storage>> allocate_all(Context& context, const std::vector<int64_t>& sizes) {
    std::vector<std::shared_ptr<Storage>> buffers;
    buffers.reserve(sizes.size());
    for (const int64_t bytes : sizes) buffers.push_back(context.pool().allocate(bytes));
    return buffers;
}

// NVIDIA's driver says 256 of every kernel, and fits the registers to the size that a kernel asks for.
void check_group_size(const DeviceInfo& device, const cl::Kernel& kernel, const Step& step) {
    if (device.limits.maker == Maker::nvidia && !device.limits.is_mesa) return;
    const auto most = static_cast<int64_t>(kernel.getWorkGroupInfo<CL_KERNEL_WORK_GROUP_SIZE>(device.handle));
    if (most < step.group_size) throw GroupTooLarge(step, most);
}

}  // namespace

GroupTooLarge::GroupTooLarge(const Step& step, int64_t most_items)
    : Error(CLW_ERROR_BUILD, fmt::format("the kernel {} needs work-groups of {} items, and the driver allows it {}",
                                         step.kernel_name, step.group_size, most_items)),
      most(most_items) {}

Plan::Plan(Context& context, const Recipe& recipe) : wide_(recipe.is_wide()), route_(recipe.route) {
    share_temporaries(recipe);
    // Temporaries that cannot fit are refused before any time goes into tables and compiling.
    allocate_all(context, scratch_bytes_);
    std::vector<KernelKind> kinds;
    for (const Step& step : recipe.steps()) {
        if (!step.prepare) kinds.push_back({step.kernel_name, step.in_double});
    }
    context.examine(kinds);
    load_tables(context, recipe);
    for (const Step& step : recipe.steps()) steps_.push_back(prepare(context, step));
}

// Temporaries whose lives do not overlap use one buffer.
void Plan::share_temporaries(const Recipe& recipe) {
    const std::vector<Step>& steps = recipe.steps();
    std::vector<size_t> last_use(recipe.slots().size());
    for (size_t now = 0; now < steps.size(); ++now) {
        for (const int slot : steps[now].slots) last_use[slot] = now;
    }
    scratch_of_slot_.assign(last_use.size(), -1);
    std::vector<size_t> busy_until;
    for (size_t now = 0; now < steps.size(); ++now) {
        for (const int slot : steps[now].slots) {
            if (recipe.slots()[slot].kind != Slot::Kind::temporary || scratch_of_slot_[slot] >= 0) continue;
            const auto idle = std::find_if(busy_until.begin(), busy_until.end(), [&](size_t end) { return end < now; });
            const size_t scratch = idle - busy_until.begin();
            busy_until.resize(std::max(busy_until.size(), scratch + 1));
            scratch_bytes_.resize(busy_until.size());
            busy_until[scratch] = last_use[slot];
            scratch_bytes_[scratch] = std::max(scratch_bytes_[scratch], recipe.slots()[slot].bytes);
            scratch_of_slot_[slot] = static_cast<int>(scratch);
        }
    }
}

void Plan::load_tables(Context& context, const Recipe& recipe) {
    for (const Slot& slot : recipe.slots()) {
        const bool is_table = slot.kind == Slot::Kind::table;
        tables_.push_back(is_table ? shared_table(context, slot) : nullptr);
        is_bound_.push_back(slot.kind == Slot::Kind::bound);
        if (is_table) table_bytes_ += slot.bytes;
    }
}

Plan::ReadyStep Plan::prepare(Context& context, const Step& step) const {
    ReadyStep ready;
    ready.condition = step.condition;
    ready.is_pause = step.is_pause;
    if (step.prepare) {
        ready.runner = step.prepare(context);
        return ready;
    }
    const std::string source = (wide_ ? "#define WIDE_INDEX\n" : "") + step.source;
    ready.kernel = cl::Kernel(context.program(source, step.options), step.kernel_name.c_str());
    check_group_size(context.device().info, ready.kernel, step);
    ready.groups = step.groups;
    ready.group_size = step.group_size;
    ready.groups_per_launch = step.groups_per_launch;
    ready.last_argument = static_cast<cl_uint>(step.arguments.size() - 1);
    for (cl_uint position = 0; position < step.arguments.size(); ++position) {
        const Argument& argument = step.arguments[position];
        if (argument.kind == Argument::Kind::index) {
            set_index(ready.kernel, position, argument.value);
        } else if (argument.kind == Argument::Kind::bytes) {
            ready.kernel.setArg(position, argument.bytes.size(), argument.bytes.data());
        } else if (argument.kind == Argument::Kind::buffer && tables_[argument.slot]) {
            ready.kernel.setArg(position, tables_[argument.slot]->buffer);
        } else {
            ready.per_run.push_back({argument, position, {}});
        }
    }
    return ready;
}

void Plan::set_index(cl::Kernel& kernel, cl_uint position, int64_t value) const {
    if (wide_) {
        kernel.setArg(position, static_cast<cl_long>(value));
    } else {
        kernel.setArg(position, static_cast<cl_int>(value));
    }
}

// A kernel keeps its arguments, so only a changed one is set. A new buffer may have the address of one that was freed,
// so any allocation counts as a change of every buffer.
void Plan::set(cl::Kernel& kernel, RunArgument& argument, const Binding& binding, int64_t allocations) const {
    const bool is_buffer = argument.kind == Argument::Kind::buffer;
    const Setting setting{is_buffer ? binding.storage->buffer() : nullptr, is_buffer ? allocations : binding.offset,
                          binding.number, std::signbit(binding.number.real()), std::signbit(binding.number.imag())};
    if (argument.latest == setting) return;
    if (is_buffer) {
        kernel.setArg(argument.position, binding.storage->buffer);
    } else if (argument.kind == Argument::Kind::number) {
        const Bytes value = encode(static_cast<ElementType>(argument.value), {binding.number});
        kernel.setArg(argument.position, value.size(), value.data());
    } else {
        set_index(kernel, argument.position, binding.offset + argument.value);
    }
    argument.latest = setting;
}

// Each part is sent on its own, as the watchdog times what is sent together.
void Plan::launch(Context& context, ReadyStep& step) const {
    for (int64_t first = 0; first < step.groups; first += step.groups_per_launch) {
        if (step.groups > step.groups_per_launch) {
            set_index(step.kernel, step.last_argument, first);
            context.queue().flush();
        }
        const int64_t groups = std::min(step.groups_per_launch, step.groups - first);
        context.launch(step.kernel, cl::NDRange(groups * step.group_size), cl::NDRange(step.group_size));
    }
}

bool Plan::run(Context& context, const std::vector<Binding>& bound, const Pause& goes_on) {
    const std::vector<std::shared_ptr<Storage>> scratch = allocate_all(context, scratch_bytes_);
    std::vector<Binding> bindings(tables_.size());
    const auto bind = [&] {
        auto next_bound = bound.begin();
        for (size_t slot = 0; slot < tables_.size(); ++slot) {
            const Storage* own = (scratch_of_slot_[slot] < 0 ? tables_[slot] : scratch[scratch_of_slot_[slot]]).get();
            bindings[slot] = is_bound_[slot] ? *next_bound++ : Binding{own};
        }
    };
    bind();
    const int64_t allocations = context.pool().allocations();
    for (ReadyStep& step : steps_) {
        if (step.condition >= 0 && bindings[step.condition].number == 0.0) continue;
        if (step.is_pause) {
            if (!goes_on(bindings)) return false;
            bind();
            continue;
        }
        if (step.runner) {
            step.runner(context, bindings);
            continue;
        }
        for (RunArgument& argument : step.per_run) set(step.kernel, argument, bindings[argument.slot], allocations);
        launch(context, step);
    }
    if (!route_.empty()) context.set_route(route_);
    return true;
}

Plan& cached_plan(Context& context, const std::string& key, const std::function<Plan()>& make) {
    LruCache<Plan>& cache = context.attachments().get<Plans>().cache;
    if (Plan* plan = cache.find(key)) return *plan;
    Plan plan = make();
    const int64_t share = max_table_bytes / static_cast<int64_t>(context.options().max_plans);
    const int64_t weight = std::max({plan.table_bytes(), share, int64_t{1}});
    return cache.insert(key, std::move(plan), weight);
}

}  // namespace clw
