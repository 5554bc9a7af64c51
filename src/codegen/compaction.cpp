#include "codegen/compaction.hpp"

#include <algorithm>

#include "codegen/division.hpp"
#include "codegen/map.hpp"
#include "codegen/rearrange.hpp"

namespace clw {
namespace {

constexpr int64_t words_of_a_tile = 256, flags_of_a_tile = 32 * words_of_a_tile;  // as in cl/compact/tiles.cl
constexpr int64_t most_flag_chunks = 4096;

void define_tiling(KernelWriter& w, const FlagTiling& tiling) {
    w.define("TERMS", w.index(tiling.shape.back()));
    w.define("TILES", w.index(tiling.tiles));
    w.define("PER_CHUNK", w.index(tiling.per_chunk));
    w.define("COUNT", w.index(tiling.chunks));
}

void launch_chunks(KernelWriter& w, const FlagTiling& tiling, const std::string& file, const std::string& description,
                   int64_t group_size, int64_t local_bytes) {
    if (w.limits().schedule == Schedule::cpu)
        return launch_tasks(w, file + "_cpu", description, tiling.chunks, tiling.per_chunk * flags_of_a_tile);
    w.launch(file + "_gpu", description, tiling.chunks, std::min(group_size, usual_group_size(w.limits())),
             local_bytes);
}

}  // namespace

FlagTiling::FlagTiling(const Shape& flags) : shape(flags) {
    if (shape.empty() || 3 * round_up(shape.back(), flags_of_a_tile) > 4 * shape.back()) shape = {element_count(flags)};
    in_row = divide_up(shape.back(), flags_of_a_tile);
    tiles = element_count(with(shape, rank_of(shape) - 1, in_row));
    per_chunk = divide_up(tiles, most_flag_chunks);
    chunks = divide_up(tiles, per_chunk);
}

Shape FlagTiling::words() const { return {tiles, words_of_a_tile}; }

void add_flag_packing(Recipe& recipe, const LoadHook& flags, const std::optional<StoreHook>& words,
                      const std::optional<StoreHook>& counts) {
    const FlagTiling tiling(flags.shape);
    const DeviceLimits& limits = recipe.limits();
    LoadHook rows = flags.shape == tiling.shape ? flags : reshaped(flags, tiling.shape);
    // A work-item computes 32 flags in turn, and so few tiles would leave most of the device idle meanwhile.
    if (limits.schedule == Schedule::gpu && !rows.plain && tiling.tiles < limits.compute_units)
        rows = load_from(materialise(recipe, rows));
    const int axis = rank_of(rows.shape) - 1;
    recipe.note_extent(tiling.in_row * flags_of_a_tile);
    KernelWriter w(recipe);
    define_tiling(w, tiling);
    w.define("AXIS", axis);
    const Index at = w.write_locate(with(rows.shape, axis, tiling.in_row), axis);
    if (limits.schedule == Schedule::gpu) {
        w.function("uchar flag(PARAMETERS, place_t at, index_t term)",
                   [&] { return rows.read(w, with(at, axis, "term")); });
    } else {
        w.parts_apart = true;
        w.strip_function("void add_flags(PARAMETERS, place_t at, index_t term, int count, int k, uint* words)", [&] {
            w.line("words[l] |= (uint)(" + rows.read(w, with(at, axis, "(term + l)")) + " != 0) << k;");
        });
    }
    w.procedure("void store_word(PARAMETERS, index_t tile, int t, uint word)", [&] {
        if (words) words->write(w, {"tile", "t"}, "word");
    });
    w.procedure("void store_count(PARAMETERS, index_t chunk, long count)", [&] {
        if (counts) counts->write(w, {"chunk"}, "count");
    });
    launch_chunks(w, tiling, "compact/flags", "count of a list", words_of_a_tile, 4);
}

void add_flag_places(Recipe& recipe, const FlagTiling& tiling, const LoadHook& words, const LoadHook& counts,
                     const Parameter& length, const StoreHook& places) {
    KernelWriter w(recipe);
    define_tiling(w, tiling);
    w.define("TILES_IN_ROW", w.index(tiling.in_row));
    w.define("LENGTH", w.argument(length));
    w.define("ROOM", w.index(places.shape[0]));
    w.function("uint word_of(PARAMETERS, index_t tile, int t)", [&] { return words.read(w, {"tile", "t"}); });
    w.function("int count_of(PARAMETERS, index_t chunk)", [&] { return counts.read(w, {"chunk"}); });
    w.procedure("void store(PARAMETERS, index_t n, long place)", [&] { places.write(w, {"n"}, "place"); });
    // Most words are empty, so where the device is full anyway, a work-item takes several.
    const int64_t group_size = words_of_a_tile / (tiling.chunks > 8 * recipe.limits().compute_units ? 4 : 1);
    launch_chunks(w, tiling, "compact/places", "positions of a list", group_size, 4 * (3 * words_of_a_tile + 65));
}

}  // namespace clw
