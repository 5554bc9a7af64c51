// What a planner produces: buffers, kernel sources and launches. Making a recipe needs no device; a Plan runs it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "core/element_type.hpp"
#include "core/layout.hpp"
#include "runtime/device_limits.hpp"

namespace clw {

class Context;
struct Storage;

// Elements in one of a recipe's buffers.
struct Operand {
    int slot = 0;
    ElementType type = ElementType::f32;
    Layout layout;
};

struct Slot {
    enum class Kind { bound, temporary, table } kind;
    int64_t bytes = 0;            // of a temporary or a table
    std::string key;              // tables with equal keys are equal, and are shared between plans, unless it is empty
    std::function<Bytes()> fill;  // makes a table's content
};

// A slot's buffer in one run, and the element at which the slot starts; or the value of a slot that is a number.
struct Binding {
    const Storage* storage = nullptr;
    int64_t offset = 0;
    std::complex<double> number = 0;
};

struct Argument {
    enum class Kind {
        buffer,  // of `slot`
        offset,  // the slot's start plus `value`, as an index_t
        index,   // `value`, as an index_t
        bytes,
        number,  // of `slot`, as the element type whose code is `value`
    } kind;
    int slot = 0;
    int64_t value = 0;
    Bytes bytes;
};

// Enqueues work of another library. The bindings are indexed by slot.
using Runner = std::function<void(Context&, const std::vector<Binding>&)>;

struct Step {
    std::string description;
    std::vector<int> slots;  // all that it reads or writes
    int condition = -1;      // a bound slot; a run whose number there is 0 leaves the step out

    // Either a kernel, launched in one dimension,
    std::string source;
    std::string options = "-w";
    std::string kernel_name;
    std::vector<Argument> arguments;
    int64_t groups = 0;
    int64_t group_size = 0;
    int64_t local_bytes = 0;
    int64_t groups_per_launch = 0;  // if there are more groups, the last argument is each launch's first
    bool in_double = false;
    // or another library's work.
    std::function<Runner(Context&)> prepare;
    bool is_pause = false;
};

// A step that enqueues work which is no kernel of the recipe's.
Step host_step(const std::string& description, const std::vector<int>& slots, const Runner& runner);

// One at which the plan's caller may read that slot, change its numbers, or end the run.
Step pause_step(const std::string& description, int slot);

class Recipe {
public:
    explicit Recipe(const DeviceLimits& limits) : limits_(limits) {}

    // The next of the caller's arrays. The layout's offset is given at each run.
    Operand bind(ElementType type, Layout layout);
    Operand temporary(ElementType type, const Shape& shape);
    using TableValues = std::function<std::vector<std::complex<double>>()>;
    Operand table(const std::string& name, ElementType type, const Shape& shape, TableValues values);
    // Memory that lasts as long as the plan, and that a step on the host fills.
    Operand own_table(ElementType type, const Shape& shape);
    void add(Step step);

    // Kernels index with 32 bits, which is faster, unless some count or position reaches this.
    static constexpr int64_t narrow_limit = int64_t{1} << 30;
    void note_extent(int64_t extent) { wide_ = wide_ || extent >= narrow_limit; }
    bool is_wide() const { return wide_; }

    const DeviceLimits& limits() const { return limits_; }
    const std::vector<Slot>& slots() const { return slots_; }
    const std::vector<Step>& steps() const { return steps_; }

    // If not empty, the context's "route" after each run.
    std::string route;
    // No kernel writes an element of a bound slot that it also reads.
    bool reads_apart = false;
    // Of the steps that are added from now on.
    int condition = -1;

private:
    Operand add_slot(Slot slot, ElementType type, Layout layout);

    DeviceLimits limits_;
    std::vector<Slot> slots_;
    std::vector<Step> steps_;
    bool wide_ = false;
};

}  // namespace clw
