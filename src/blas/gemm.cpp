#include "blas/gemm.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "blas/fold.hpp"
#include "blas/matrix.hpp"
#include "blas/tilings.hpp"
#include "codegen/index_maps.hpp"

namespace clw::blas {
namespace {

constexpr int64_t pack_span = 32;
constexpr int64_t pack_run = 8;
// A GPU repays packing, or wider tiles, from this many multiply-adds a compute unit.
constexpr int64_t packing_work = 1 << 16;
constexpr int64_t shortest_span = 128;

Extent extent_of(const Gemm& gemm) {
    const Shape& result = gemm.store.shape;
    return {from_end(result, 2), result.back(), gemm.left.shape.back(), element_count(batch_of(result, 2))};
}

bool terms_are_neighbours(const LoadHook& factor) { return factor.steps.back() < from_end(factor.steps, 2); }

void write_load(KernelWriter& w, const std::string& name, const LoadHook& factor, const Index& at) {
    w.function("value_t " + name + "(PARAMETERS, place_t at, index_t line, index_t k)",
               [&] { return factor.read(w, extended(at, "line", "k")); });
}

// The launch of a kernel that includes tiles.cl.
class Tiles {
public:
    // `terms` and `grain` count as the kernel does. Pieces are cut until there are `wanted` groups.
    Tiles(Recipe& recipe, const Gemm& gemm, int64_t rows, int64_t columns, int64_t terms, int64_t grain, int64_t wanted)
        : writer(kernel_on(recipe, gemm.store.type)),
          at(writer.write_locate(batch_of(gemm.store.shape, 2), rank_of(gemm.store.shape) - 3)),
          recipe_(recipe),
          gemm_(gemm) {
        const Extent extent = extent_of(gemm);
        const int64_t down = divide_up(extent.rows, rows), across = divide_up(extent.columns, columns);
        tiles_ = extent.batch * down * across;
        const double work = static_cast<double>(rows * columns) * static_cast<double>(extent.terms);
        const auto fewest_pieces =
            static_cast<int64_t>(std::ceil(work / most_work_per_unit(recipe.limits(), gemm.store.type)));
        const int64_t span = round_up(
            divide_up(terms, std::max(std::min(wanted / tiles_, terms / shortest_span), fewest_pieces)), grain);
        pieces_ = divide_up(terms, span);
        writer.limit_work(gemm.store.type, static_cast<double>(rows * columns * divide_up(extent.terms, pieces_)));
        writer.define("TILE_ROWS", rows);
        writer.define("TILE_COLUMNS", columns);
        for (const auto& [name, value] : {std::pair{"ROWS", extent.rows},
                                          {"COLUMNS", extent.columns},
                                          {"TILES_DOWN", down},
                                          {"TILES_ACROSS", across},
                                          {"SPAN", span},
                                          {"PIECES", pieces_},
                                          {"BELOW", gemm.below},
                                          {"ABOVE", gemm.above},
                                          {"TERMS", extent.terms},
                                          {"LEFT_BELOW", std::min(gemm.left_below, extent.rows)},
                                          {"LEFT_ABOVE", std::min(gemm.left_above, extent.terms)}}) {
            writer.define(name, writer.index(value));
        }
    }

    void launch(const Target& target, const std::string& file, int64_t group_size, int64_t local_bytes) {
        const StoreHook& store = gemm_.store;
        std::optional<Operand> partials;
        if (pieces_ > 1) partials = recipe_.temporary(store.type, inserted(store.shape, 0, pieces_));
        writer.procedure(
            "void store(PARAMETERS, place_t at, index_t piece, index_t row, index_t column, value_t value)", [&] {
                const Index index = extended(at, "row", "column");
                partials ? store_to(*partials).write(writer, inserted(index, 0, "piece"), "value")
                         : store.write(writer, index, "value");
            });
        writer.launch(file, "matrix product", tiles_ * pieces_, group_size, local_bytes);
        if (partials)
            add_fold(recipe_, target, Fold::sum, move_axis(load_from(*partials), 0, rank_of(store.shape)), store);
    }

    KernelWriter writer;
    const Index at;

private:
    Recipe& recipe_;
    const Gemm& gemm_;
    int64_t tiles_ = 0, pieces_ = 0;
};

bool is_much_work(const Extent& extent, const DeviceLimits& limits) {
    return static_cast<double>(extent.batch * extent.rows * extent.columns) * extent.terms >=
           static_cast<double>(packing_work * limits.compute_units);
}

void add_direct(Recipe& recipe, const Target& target, const Gemm& gemm) {
    const DeviceLimits& limits = recipe.limits();
    const Extent extent = extent_of(gemm);
    const int64_t bytes = info(gemm.store.type).bytes;
    const int64_t each =
        !target.cautious && is_much_work(extent, limits) && bytes <= (limits.spares_registers() ? 4 : 16) ? 4 : 2;
    const auto local_bytes = [&](int64_t side) { return side * (2 * each * side + 2) * bytes; };
    int64_t side = target.cautious ? 8 : 16;
    while (side > 1 && (side * side > limits.max_group_size || local_bytes(side) > limits.local_memory_bytes))
        side /= 2;
    const auto reach = [&](int64_t length) { return side * power_of_two(divide_up(length, side), each); };
    Tiles tiles(recipe, gemm, reach(extent.rows), reach(extent.columns), extent.terms, side, 8 * limits.compute_units);
    KernelWriter& w = tiles.writer;
    w.define("SIDE", side);
    w.define("LEFT_ALONG", w.index(terms_are_neighbours(gemm.left)));
    w.define("RIGHT_ALONG", w.index(terms_are_neighbours(gemm.right)));
    write_load(w, "load_left", gemm.left, tiles.at);
    write_load(w, "load_right", gemm.right, tiles.at);
    tiles.launch(target, "blas/gemm_direct", side * side, local_bytes(side));
}

// One factor in the form that pack.cl gives it.
struct Panels {
    Panels(LoadHook factor, int64_t panel_width, int64_t reals_a_line, int64_t padded_terms)
        : source(std::move(factor)),
          width(panel_width),
          spread(reals_a_line),
          depth(padded_terms),
          count(divide_up(from_end(source.shape, 2), width)),
          shape(batch_of(source.shape, 2)) {
        // A factor that a batch axis only repeats is packed once.
        for (size_t axis = 0; axis < shape.size(); ++axis) {
            if (source.steps[axis] == 0) shape[axis] = 1;
        }
        shape.push_back(count * depth * width * spread * (is_complex(source.type) ? 2 : 1));
    }

    int64_t bytes() const { return element_count(shape) * info(info(source.type).part).bytes; }

    LoadHook source;
    int64_t width, spread, depth, count;
    Shape shape;  // of the batch, then of all reals
};

Operand add_pack(Recipe& recipe, const Panels& panels, bool dealt) {
    const bool on_gpu = recipe.limits().schedule == Schedule::gpu;
    const Shape batch = batch_of(panels.shape, 1);
    const int64_t spans = divide_up(panels.depth, pack_span);
    Operand packed = recipe.temporary(info(panels.source.type).part, panels.shape);
    KernelWriter w = kernel_on(recipe, panels.source.type);
    w.define("WIDTH", panels.width);
    w.define("SPREAD", panels.spread);
    w.define("DEALT", dealt);
    w.define("SPAN", pack_span);
    w.define("RUN", on_gpu ? pack_run : 1);
    w.define("PACKED", w.pointer(packed, true));
    w.define("PANELS", w.index(panels.count));
    w.define("SPANS", w.index(spans));
    w.define("DEPTH", w.index(panels.depth));
    w.define("LINES", w.index(from_end(panels.source.shape, 2)));
    w.define("TERMS", w.index(panels.source.shape.back()));
    write_load(w, "load", panels.source, w.write_locate(batch, rank_of(batch) - 1));
    w.launch("blas/pack", "packing", element_count(batch) * spans * panels.count,
             on_gpu ? power_of_two(pack_span * pack_run, recipe.limits().max_group_size) : 1);
    return packed;
}

void write_panels(Tiles& tiles, const std::string& name, const Operand& packed) {
    KernelWriter& w = tiles.writer;
    w.function("global const real_t* " + name + "(PARAMETERS, place_t at)", [&] {
        std::string start = w.pointer(packed, false);
        for (size_t axis = 0; axis < tiles.at.size(); ++axis) {
            start += fmt::format(" + {} * {}", tiles.at[axis],
                                 w.index(packed.layout.shape[axis] > 1 ? packed.layout.strides[axis] : 0));
        }
        return start;
    });
}

// False, with nothing added, where the device cannot hold the panels.
bool add_packed(Recipe& recipe, const Target& target, const Gemm& gemm, const Tiling& tiling) {
    const DeviceLimits& limits = recipe.limits();
    const bool on_gpu = limits.schedule == Schedule::gpu;
    const ElementType type = gemm.store.type;
    const int64_t parts = is_complex(type) ? 2 : 1, depth = round_up(gemm.left.shape.back() * parts, tiling.stage);
    const Panels left(gemm.left, on_gpu ? tiling.rows : tiling.part_rows, 1, depth / parts);
    const Panels right(gemm.right, (on_gpu ? tiling.columns : tiling.part_columns) / parts, parts, depth / parts);
    if (std::max(left.bytes(), right.bytes()) > target.traits.max_array_bytes / 2) return false;

    Tiles tiles(recipe, gemm, tiling.rows, tiling.columns / parts, depth, tiling.stage,
                (on_gpu ? 1 : 4) * limits.compute_units);
    const bool packs_once = gemm.has_equal_factors && parts == 1 && left.width == right.width;
    const bool dealt = on_gpu && !packs_once;
    const Operand left_panels = add_pack(recipe, left, false);
    write_panels(tiles, "left_panels", left_panels);
    write_panels(tiles, "right_panels", packs_once ? left_panels : add_pack(recipe, right, dealt));
    KernelWriter& w = tiles.writer;
    w.define("DEPTH", w.index(depth));
    if (on_gpu) {
        const int64_t chunk = is_double(type) ? 2 : 4;
        w.define("CHUNK", chunk);
        w.define("DEALT", dealt);
        w.define("COPIES_DIRECTLY", target.traits.copies_directly);
        w.define("DOWN", tiling.part_rows / (8 * chunk));
        w.define("ACROSS", tiling.part_columns / 16);
        w.define("STAGE", tiling.stage);
        w.define("TENSOR_ROWS", tiling.tensor_rows);
    } else {
        w.define("PANEL_ROWS", tiling.part_rows);
        w.define("LANES", tiling.part_columns / 2);
        w.define("LEFT_PANELS", w.index(left.count));
        w.define("RIGHT_PANELS", w.index(right.count));
    }
    tiles.launch(target, on_gpu ? "blas/gemm_gpu" : "blas/gemm_cpu", on_gpu ? tiling.gpu_group_size() : 1,
                 tiling.local_bytes(type, limits.schedule));
    return true;
}

bool repays_packing(const Extent& extent, const DeviceLimits& limits) {
    if (limits.schedule == Schedule::cpu) return true;
    return std::min(extent.rows, extent.columns) > widest_unpacked && is_much_work(extent, limits);
}

// The tuned one, or else the first. A triangle leaves less of a square tile empty.
const Tiling& tiling_for(const Gemm& gemm, const Target& target, const std::vector<Tiling>& tilings) {
    const bool is_triangular = std::min({gemm.below, gemm.above, gemm.left_below, gemm.left_above}) == 0;
    auto found = std::find_if(tilings.begin(), tilings.end(),
                              [&](const Tiling& tiling) { return tiling.name() == target.variant; });
    if (found == tilings.end() && is_triangular) {
        found = std::find_if(tilings.begin(), tilings.end(),
                             [](const Tiling& tiling) { return tiling.rows == tiling.columns; });
    }
    return found == tilings.end() ? tilings.front() : *found;
}

}  // namespace

void add_gemm(Recipe& recipe, const Target& target, const Gemm& gemm) {
    const Extent extent = extent_of(gemm);
    const std::vector<Tiling> tilings = tilings_for(extent, gemm.store.type, recipe.limits(), target.traits);
    if (!target.cautious && !tilings.empty() && repays_packing(extent, recipe.limits())) {
        if (add_packed(recipe, target, gemm, tiling_for(gemm, target, tilings))) return;
    }
    add_direct(recipe, target, gemm);
}

}  // namespace clw::blas
