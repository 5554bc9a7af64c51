#include "codegen/polyphase.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/division.hpp"
#include "codegen/index_maps.hpp"
#include "codegen/map.hpp"

namespace clw {
namespace {

constexpr int64_t warp = 32;
constexpr int64_t usual_each = 8, usual_slots = 256;
constexpr int64_t usual_tile_bytes = 24 << 10;

// [..., depth, up]: in the order in which the outputs of a period need them.
LoadHook taps_by_output(const Polyphase& p, int64_t depth) {
    const int axis = rank_of(p.taps.shape) - 1;
    const auto to_tap = [=, up = index_parameter(p.up), down = index_parameter(p.down % p.up),
                         first = index_parameter(p.first % p.up),
                         last = index_parameter(p.taps.shape.back() - 1)](KernelWriter& w, const Index& index) {
        const std::string tap =
            fmt::format("min((index_t)(({0} + (long){1} * {2}) % {3}) + {4} * {3}, {5})", w.argument(first),
                        index[axis + 1], w.argument(down), w.argument(up), index[axis], w.argument(last));
        return with(without(index, axis), axis, w.let("index_t", tap));
    };
    return remap(p.taps, {inserted(with(p.taps.shape, axis, p.up), axis, depth),
                          inserted(with(p.taps.steps, axis, 1), axis, p.up), to_tap});
}

// A tile is `each` rounds of `periods` periods.
struct Tiling {
    int64_t each = usual_each, periods = 1, samples = 0;
    bool is_local = true;
};

Tiling tiling_for(const DeviceLimits& limits, const Polyphase& p, int64_t depth) {
    const int64_t room = std::min(usual_tile_bytes, usable_local_bytes(limits)) / info(p.samples.type).bytes;
    const int64_t all_periods = divide_up(p.store.shape.back(), p.up);
    Tiling tiling{usual_each * (info(p.store.type).bytes == 4 ? 2 : 1),
                  std::min(divide_up(usual_slots, p.up), divide_up(all_periods, usual_each))};
    const auto fits = [&] { return (tiling.samples = tiling.each * tiling.periods * p.down + depth) <= room; };
    const Tiling wanted = tiling;
    while (!fits() && tiling.periods * p.up > 2 * warp && tiling.periods > 1) tiling.periods /= 2;
    while (!fits() && tiling.each > 2) tiling.each /= 2;
    return fits() ? tiling : Tiling{wanted.each, wanted.periods, 1, false};
}

}  // namespace

void add_polyphase(Recipe& recipe, const Polyphase& p) {
    const DeviceLimits& limits = recipe.limits();
    const Shape& shape = p.store.shape;
    const int axis = rank_of(shape) - 1;
    const int64_t taps = p.taps.shape.back(), depth = divide_up(taps, p.up);
    const LoadHook table = broadcast(load_from(materialise(recipe, taps_by_output(p, depth))),
                                     inserted(with(shape, axis, p.up), axis, depth));
    const LoadHook samples = broadcast(p.samples, with(shape, axis, p.samples.shape.back()));
    const Tiling tiling = tiling_for(limits, p, depth);
    const int64_t slots = tiling.periods * p.up, tiles = divide_up(shape.back(), tiling.each * slots);
    // Fewer lanes of a warp work, if that keeps their samples in different banks.
    const int64_t apart = (warp - 1) * p.up / p.down + 1, lanes = apart < warp && 3 * apart > 2 * warp ? apart : warp;
    const bool on_gpu = limits.schedule == Schedule::gpu;
    const int64_t warps = divide_up(slots, lanes),
                  most_warps = std::max<int64_t>(std::min<int64_t>(limits.max_group_size, 512) / warp, 1);
    const int64_t size =
        on_gpu ? std::min(divide_up(warps, divide_up(warps, most_warps)) * warp, limits.max_group_size) : 1;
    recipe.note_extent((tiles + 1) * tiling.each * tiling.periods * std::max(p.up, p.down) + p.first + taps);
    recipe.note_extent(slots * p.down);

    KernelWriter w(recipe);
    w.define("SAMPLE", info(samples.type).cl_name);
    w.define("WEIGHT", info(table.type).cl_name);
    w.define("RESULT", info(p.store.type).cl_name);
    w.define("UP", p.up);
    w.define("DOWN", p.down);
    w.define("EACH", tiling.each);
    w.define("PERIODS", tiling.periods);
    w.define("TILE_SAMPLES", tiling.is_local ? tiling.samples : 0);
    w.define("WARP", std::min(warp, size));
    w.define("LANES", size < warp ? size : lanes);
    w.define("TAPS", w.index(taps));
    w.define("FIRST", w.index(p.first));
    w.define("SAMPLES", w.index(samples.shape.back()));
    w.define("OUTPUTS", w.index(shape.back()));
    const Index at = with(locate_chunks(w, {p.store.type, shape, samples.steps, {}}, axis, tiles), axis, "n");
    w.function("RESULT times_plus(SAMPLE x, WEIGHT h, RESULT sum)", [&] {
        const ElementType type = p.store.type;
        const std::string term =
            is_complex(table.type)
                ? evaluate(w, product(table.type, samples.type), {"h", "x"}, {table.type, samples.type})
                : evaluate(w, product(samples.type, table.type), {"x", "h"}, {samples.type, table.type});
        return evaluate(w, {type, "$0 + $1"}, {term, "sum"}, {type, type});
    });
    w.function("SAMPLE sample(PARAMETERS, place_t at, index_t n)", [&] { return samples.read(w, at); });
    w.function("WEIGHT weight(PARAMETERS, place_t at, index_t k, index_t n)",
               [&] { return table.read(w, inserted(at, axis, "k")); });
    w.procedure("void store(PARAMETERS, place_t at, index_t n, RESULT value)", [&] { p.store.write(w, at, "value"); });
    w.limit_work(p.store.type, static_cast<double>(tiling.each * slots) * static_cast<double>(depth));
    w.launch("stencil/polyphase", fmt::format("resampling by {}/{} with {} taps", p.up, p.down, taps),
             element_count(with(shape, axis, tiles)), size, tiling.samples * info(samples.type).bytes);
}

}  // namespace clw
