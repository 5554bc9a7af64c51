#include "codegen/rearrange.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clw {
namespace {

LoadHook hook_like(const LoadHook& /*kind*/, const Operand& operand) { return load_from(operand); }
StoreHook hook_like(const StoreHook& /*kind*/, const Operand& operand) { return store_to(operand); }

template <class T>
std::vector<T> picked(const std::vector<T>& values, const std::vector<int>& order) {
    std::vector<T> result(order.size());
    for (size_t i = 0; i < order.size(); ++i) result[i] = values[order[i]];
    return result;
}

template <class Hook>
Hook permute_hook(const Hook& hook, const std::vector<int>& order) {
    if (hook.plain) {
        Operand operand = *hook.plain;
        operand.layout = {picked(hook.shape, order), picked(operand.layout.strides, order), operand.layout.offset};
        return hook_like(hook, operand);
    }
    const auto to_inner = [order](KernelWriter&, const Index& index) {
        Index inner(index.size());
        for (size_t i = 0; i < order.size(); ++i) inner[order[i]] = index[i];
        return inner;
    };
    return remap(hook, {picked(hook.shape, order), picked(hook.steps, order), to_inner});
}

// Axes of the old and of the new shape that hold the same elements, each with its length as an argument.
struct Group {
    std::vector<std::pair<int, Parameter>> inner, outer;
};

// The smallest such groups, so that an axis that a reshape leaves alone costs no division.
std::vector<Group> groups_of(const Shape& inner, const Shape& outer) {
    std::vector<Group> groups;
    if (element_count(inner) == 0) return groups;
    int next_inner = 0;
    int next_outer = 0;
    for (int64_t inner_count = 1, outer_count = 1; next_inner < rank_of(inner) || outer_count < inner_count;) {
        const bool from_inner = inner_count <= outer_count;
        const int axis = from_inner ? next_inner++ : next_outer++;
        const int64_t length = (from_inner ? inner : outer)[axis];
        if (length == 1) continue;
        if (inner_count == outer_count) groups.emplace_back();
        (from_inner ? groups.back().inner : groups.back().outer).emplace_back(axis, index_parameter(length));
        (from_inner ? inner_count : outer_count) *= length;
    }
    return groups;
}

IndexMap reshape_map(const Space& inner, const Shape& shape) {
    const std::vector<Group> groups = groups_of(inner.shape, shape);
    std::vector<int64_t> steps(shape.size());
    for (const Group& group : groups) {
        int64_t step = inner.steps[group.inner.back().first];
        for (auto axis = group.outer.rbegin(); axis != group.outer.rend(); ++axis) {
            steps[axis->first] = step;
            step *= shape[axis->first];
        }
    }
    return {shape, steps,
            [groups, rank = inner.shape.size(), count = element_count(shape)](KernelWriter& w, const Index& index) {
                // The flat index can pass every length and array of the recipe. An argument as large widens the
                // indices.
                if (count >= Recipe::narrow_limit) w.index(count);
                Index result(rank, "0");
                for (const Group& group : groups) {
                    std::string flat;
                    for (const auto& [axis, length] : group.outer) {
                        flat = w.let("index_t",
                                     flat.empty() ? index[axis]
                                                  : fmt::format("{} * {} + {}", flat, w.argument(length), index[axis]));
                    }
                    for (auto axis = group.inner.rbegin(); axis + 1 != group.inner.rend(); ++axis) {
                        result[axis->first] =
                            w.let("index_t", fmt::format("take_digit(&{}, {})", flat, w.argument(axis->second)));
                    }
                    result[group.inner.front().first] = flat;
                }
                return result;
            }};
}

template <class Hook>
Hook reshape_hook(const Hook& hook, const Shape& shape) {
    if (!hook.plain || !is_dense(hook.plain->layout)) return remap(hook, reshape_map(hook, shape));
    Operand operand = *hook.plain;
    operand.layout = {shape, dense_layout(shape).strides, operand.layout.offset};
    return hook_like(hook, operand);
}

// The samples around sample `whole` of the last axis, with the end samples repeated.
struct Taps {
    KernelWriter& w;
    const LoadHook& load;
    const Index& index;
    std::string whole, last;

    std::string sample(const std::string& place) const {
        return load.read(w, with(index, rank_of(load.shape) - 1, w.let("index_t", place)));
    }

    std::vector<std::string> clamped(int from, int to) const {
        std::vector<std::string> values;
        for (int tap = from; tap <= to; ++tap)
            values.push_back(sample(fmt::format("clamp({} + {}, (index_t)0, {})", whole, tap, last)));
        return values;
    }

    // Equal to clamped(-1, 2) wherever that has weight, on an axis of 4 or more. Neighbours share one address, which
    // saves more than choosing among them costs.
    std::vector<std::string> four() const {
        const std::string first = w.let("index_t", fmt::format("max(min({} - 1, {} - 3), (index_t)0)", whole, last));
        std::vector<std::string> near(4);
        for (int tap = 0; tap < 4; ++tap) near[tap] = sample(fmt::format("{} + {}", first, tap));
        std::vector<std::string> values(4);
        for (int tap = 0; tap < 4; ++tap) {
            const std::string inside = fmt::format("{0} == 0 ? {2} : {0} >= {1} - 1 ? {4} : {3}", whole, last,
                                                   near[std::max(tap - 1, 0)], near[tap], near[std::min(tap + 1, 3)]);
            values[tap] =
                w.let(load.type, tap == 1 ? fmt::format("{} == {} ? {} : {}", whole, last, near[3], inside) : inside);
        }
        return values;
    }
};

}  // namespace

LoadHook sliced(const LoadHook& load, int axis, int64_t start, int64_t count, int64_t step) {
    if (count <= 1) step = 1;
    if (load.plain) {
        Operand operand = *load.plain;
        operand.layout.offset += start * operand.layout.strides[axis];
        operand.layout.strides[axis] *= step;
        operand.layout.shape[axis] = count;
        return load_from(operand);
    }
    const auto to_inner = [=, first = index_parameter(start), stride = index_parameter(step)](KernelWriter& w,
                                                                                              const Index& index) {
        const std::string distance = step == 1 ? index[axis] : index[axis] + " * " + w.argument(stride);
        return with(index, axis, w.let("index_t", w.argument(first) + " + " + distance));
    };
    return remap(load,
                 {with(load.shape, axis, count), with(load.steps, axis, load.steps[axis] * std::abs(step)), to_inner});
}

StoreHook unsliced(const StoreHook& store, int axis, int64_t start, int64_t step, int64_t length) {
    if (store.shape[axis] <= 1) step = 1;
    if (start == 0 && step == 1) return resized(store, axis, length);
    return {
        {store.type, with(store.shape, axis, length), store.steps, {}},
        [=, first = index_parameter(start), stride = index_parameter(std::abs(step)),
         count = index_parameter(store.shape[axis])](KernelWriter& w, const Index& index, const std::string& value) {
            const std::string place =
                w.let("index_t", fmt::format("{}({} - {})", step < 0 ? "-" : "", index[axis], w.argument(first)));
            std::string kept = place + " >= 0";
            if (std::abs(step) > 1) kept += fmt::format(" && take_digit(&{}, {}) == 0", place, w.argument(stride));
            w.when(kept + " && " + place + " < " + w.argument(count),
                   [&] { store.write(w, with(index, axis, place), value); });
        }};
}

LoadHook permuted(const LoadHook& load, const std::vector<int>& order) { return permute_hook(load, order); }
StoreHook permuted(const StoreHook& store, const std::vector<int>& order) { return permute_hook(store, order); }
LoadHook reshaped(const LoadHook& load, const Shape& shape) { return reshape_hook(load, shape); }
StoreHook reshaped(const StoreHook& store, const Shape& shape) { return reshape_hook(store, shape); }

IndexMap rotation(const Space& inner, int axis, int64_t shift) {
    return {inner.shape, inner.steps,
            [axis, ahead = index_parameter(shift), behind = index_parameter(inner.shape[axis] - shift)](
                KernelWriter& w, const Index& index) {
                const std::string forward = w.argument(ahead);
                const std::string back = w.argument(behind);
                return with(
                    index, axis,
                    w.let("index_t", fmt::format("{0} < {2} ? {0} + {1} : {0} - {2}", index[axis], forward, back)));
            }};
}

LoadHook concatenated(const std::vector<LoadHook>& loads, int axis) {
    std::vector<Parameter> bounds{index_parameter(0)};
    for (const LoadHook& load : loads) bounds.push_back(index_parameter(bounds.back()->value + load.shape[axis]));
    const auto is_shorter = [axis](const LoadHook& a, const LoadHook& b) { return a.shape[axis] < b.shape[axis]; };
    const size_t longest = std::max_element(loads.begin(), loads.end(), is_shorter) - loads.begin();
    return {
        {loads[longest].type, with(loads[longest].shape, axis, bounds.back()->value), loads[longest].steps, {}},
        [=](KernelWriter& w, const Index& index) {
            // A GPU reads a part that is nearly all with no branch, which would make each load wait for the one before.
            const bool is_plain =
                w.limits().schedule == Schedule::gpu && 8 * loads[longest].shape[axis] >= 7 * bounds.back()->value;
            std::string value = w.let(loads.front().type, "0");
            if (is_plain) {
                const std::string nearest = fmt::format("clamp({0}, {1}, {2} - 1) - {1}", index[axis],
                                                        w.argument(bounds[longest]), w.argument(bounds[longest + 1]));
                w.line(value + " = " + loads[longest].read(w, with(index, axis, w.let("index_t", nearest))) + ";");
            }
            for (size_t part = 0; part < loads.size(); ++part) {
                if (is_plain && part == longest) continue;
                const std::string first = w.argument(bounds[part]);
                w.when(fmt::format("{0} >= {1} && {0} < {2}", index[axis], first, w.argument(bounds[part + 1])), [&] {
                    const std::string place = w.let("index_t", index[axis] + " - " + first);
                    w.line(value + " = " + loads[part].read(w, with(index, axis, place)) + ";");
                });
            }
            return value;
        }};
}

LoadHook gathered(const LoadHook& load, int axis, const LoadHook& positions) {
    Shape shape = without(load.shape, axis);
    std::vector<int64_t> steps = without(load.steps, axis);
    shape.insert(shape.begin() + axis, positions.shape.begin(), positions.shape.end());
    steps.insert(steps.begin() + axis, positions.shape.size(), load.steps[axis]);
    const auto to_inner = [=, last = index_parameter(load.shape[axis] - 1)](KernelWriter& w, Index index) {
        const auto own = index.begin() + axis;
        const std::string position = positions.read(w, {own, own + rank_of(positions.shape)});
        index.erase(own, own + rank_of(positions.shape));
        return inserted(
            index, axis,
            w.let("index_t", fmt::format("{0} < 0 ? 0 : {0} > {1} ? {1} : {0}", position, w.argument(last))));
    };
    return remap(load, {shape, steps, to_inner});
}

LoadHook interpolated(const LoadHook& load, const LoadHook& positions, const std::optional<LoadHook>& wholes,
                      bool cubic, const Parameter& end) {
    const bool may_be_short = end->kind != Argument::Kind::index || end->value < 3;
    // Catmull-Rom's cubic in $4, through $1 and $2.
    const Operation curve{load.type, cubic ? "$1 + 0.5f * $4 * ($2 - $0 + $4 * (2 * $0 - 5 * $1 + 4 * $2 - $3 + "
                                             "$4 * (3 * ($1 - $2) + $3 - $0)))"
                                           : "$0 + $2 * ($1 - $0)"};
    return {{load.type, positions.shape, load.steps, {}}, [=](KernelWriter& w, const Index& index) {
                const char* real = info(positions.type).cl_name;
                const std::string last = w.argument(end), given = positions.read(w, index);
                std::string whole, fraction;
                if (wholes) {
                    const std::string far = wholes->read(w, index);
                    whole = w.let("index_t", fmt::format("clamp({}, 0L, (long){})", far, last));
                    fraction = fmt::format("{0} < 0 || {0} >= {1} ? 0 : {2}", far, last, given);
                } else {
                    const std::string position =
                        w.let(real, fmt::format("fmin(fmax({0}, ({1})0), ({1}){2})", given, real, last));
                    whole = w.let("index_t", fmt::format("min((index_t){}, {})", position, last));
                    fraction = fmt::format("isnan({0}) ? {0} : {1} - {2}", given, position, whole);
                }
                const Taps taps{w, load, index, whole, last};
                std::vector<std::string> values = !cubic         ? taps.clamped(0, 1)
                                                  : may_be_short ? taps.clamped(-1, 2)
                                                                 : taps.four();
                values.push_back(w.let(real, fraction));
                // At a sample itself its neighbours have no say, even if they are infinite.
                return evaluate(w, {load.type, "$0 == 0 ? $1 : $2"},
                                {values.back(), values[cubic ? 1 : 0], evaluate(w, curve, values)});
            }};
}

}  // namespace clw
