#include "codegen/scan_states.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "codegen/division.hpp"
#include "codegen/index_maps.hpp"

namespace clw {
namespace {

constexpr int64_t most_states_of_a_group = 512;
constexpr int64_t states_on_a_cpu = 64;

struct StateWalk {
    int axis, power;
    int64_t chunk;  // the states of a group
    LoadHook states;
    StoreHook store;
    bool only_last = false;               // of each group's chunk
    std::optional<LoadHook> chunks = {};  // the true state after each
};

void launch_states(Recipe& recipe, const Recurrence& recurrence, const StateWalk& walk) {
    const int axis = walk.axis, last = rank_of(walk.states.shape) - 1;
    const Space runs{walk.states.type, without(walk.states.shape, last), without(walk.states.steps, last), {}};
    const int64_t terms = runs.shape[axis], chunks = divide_up(terms, walk.chunk);
    const int64_t group_size = recipe.limits().schedule == Schedule::cpu ? 1 : walk.chunk;
    KernelWriter w(recipe);
    w.define("VALUE", info(runs.type).cl_name);
    w.define("ORDER", recurrence.order);
    w.define("TERMS", w.index(terms));
    w.define("POWER", w.index(walk.power));
    w.define("CHUNK", walk.chunk);
    w.define("ONLY_LAST", walk.only_last);
    w.define("GOES_ON", walk.chunks.has_value());
    const Index at = locate_chunks(w, runs, axis, chunks), term = inserted(with(at, axis, "term"), last, "k");
    w.function("VALUE load(PARAMETERS, place_t at, index_t term, int k)", [&] { return walk.states.read(w, term); });
    w.function("VALUE start(PARAMETERS, place_t at, int k)",
               [&] { return walk.chunks ? walk.chunks->read(w, with(term, axis, "(" + at[axis] + " - 1)")) : "0"; });
    w.procedure("void join(PARAMETERS, place_t at, int power, const VALUE* before, VALUE* own)",
                [&] { recurrence.write_join(w, without(at, axis)); });
    w.procedure("void store(PARAMETERS, place_t at, index_t term, int k, VALUE value)",
                [&] { walk.store.write(w, term, "value"); });
    w.launch("scan/states", fmt::format("states after {} runs", terms), element_count(with(runs.shape, axis, chunks)),
             group_size, group_size * recurrence.order * info(runs.type).bytes);
}

}  // namespace

// Neighbouring runs are neighbours in memory.
Operand room_for_states(Recipe& recipe, ElementType type, const Shape& runs, int axis, int order) {
    Shape shape = without(runs, axis);
    shape.insert(shape.end(), {order, runs[axis]});
    Operand states = recipe.temporary(type, shape);
    for (std::vector<int64_t>* values : {&states.layout.shape, &states.layout.strides})
        *values = inserted(without(*values, rank_of(runs)), axis, values->back());
    return states;
}

Operand scan_states(Recipe& recipe, const Recurrence& recurrence, const Operand& from_rest, int axis, int power) {
    const DeviceLimits& limits = recipe.limits();
    const Shape runs = without(from_rest.layout.shape, rank_of(from_rest.layout.shape) - 1);
    const auto room = [&](int64_t count) {
        return room_for_states(recipe, from_rest.type, with(runs, axis, count), axis, recurrence.order);
    };
    const int64_t most = std::min({most_states_of_a_group, limits.max_group_size,
                                   usable_local_bytes(limits) / (recurrence.order * info(from_rest.type).bytes)});
    const int64_t size = limits.schedule == Schedule::cpu ? states_on_a_cpu
                                                          : power_of_two(runs[axis] <= 32    ? 32
                                                                         : runs[axis] <= 128 ? 128
                                                                                             : most,
                                                                         most);
    const Operand states = room(runs[axis]);
    StateWalk walk{axis, power, size, load_from(from_rest), store_to(states)};
    if (size > 1 && runs[axis] > size) {
        const Operand ends = room(divide_up(runs[axis], size));
        launch_states(recipe, recurrence, {axis, power, size, walk.states, store_to(ends), true});
        walk.chunks = load_from(scan_states(recipe, recurrence, ends, axis, power + std::ilogb(size)));
    }
    launch_states(recipe, recurrence, walk);
    return states;
}

}  // namespace clw
