#include "codegen/histogram.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/division.hpp"
#include "codegen/fold.hpp"
#include "codegen/index_maps.hpp"
#include "codegen/map.hpp"

namespace clw {
namespace {

constexpr ElementType count_type = ElementType::i32;
constexpr int64_t usual_counts = 4096;  // in local memory
constexpr int64_t most_copies = 32;
constexpr int64_t most_windows = 12;  // each reads all values again
constexpr int64_t longest_chunk = 1 << 30;

// The address of the first count of a row, or of a chunk of one.
std::string counts_at(KernelWriter& w, const Operand& counts, const Index& at) {
    std::string row = w.pointer(counts, true);
    for (int axis = 0; axis + 1 < rank_of(counts.layout.shape); ++axis)
        row += " + " + at[axis] + " * " + w.index(counts.layout.strides[axis]);
    return row;
}

// For short rows, and very many bins.
void count_in_memory(Recipe& recipe, const LoadHook& values, const Binning& binning, const StoreHook& store) {
    const Operand counts = recipe.temporary(count_type, store.shape);
    add_map(recipe, broadcast(constant(count_type, 0), store.shape), store_to(counts));
    const auto count = [&](KernelWriter& w, const Index& at, const std::string& value) {
        const std::string bin = binning.exact(w, value);
        w.line(fmt::format("if ({0} >= 0) atomic_inc({1} + {0});", bin, counts_at(w, counts, at)));
    };
    if (values.shape.back() > 0) add_map(recipe, values, {{values.type, values.shape, values.steps, {}}, count});
    add_map(recipe, converted(load_from(counts), store.type), store);
}

}  // namespace

void add_histogram(Recipe& recipe, const LoadHook& values, const Binning& binning, const StoreHook& store) {
    const DeviceLimits& limits = recipe.limits();
    const bool on_gpu = limits.schedule == Schedule::gpu;
    const int axis = rank_of(values.shape) - 1;
    const int64_t terms = values.shape[axis], bins = store.shape[axis], rows = element_count(store.shape) / bins;
    const int64_t room = usable_local_bytes(limits) / info(count_type).bytes;
    const int64_t windows = on_gpu ? divide_up(bins, room) : 1;
    if (terms == 0 || (on_gpu && (windows > most_windows || terms < std::max<int64_t>(64, bins / 8))))
        return count_in_memory(recipe, values, binning, store);

    const int64_t window = std::min(round_up(divide_up(bins, windows), 128), room);
    const int64_t size = power_of_two(window > usual_counts ? 512 : 256, limits.max_group_size);
    const int64_t wanted = limits.compute_units * (on_gpu ? 2048 / std::max<int64_t>(size, 256) : 4) / windows;
    const int64_t pieces = std::min(divide_up(wanted, rows), terms / (2 * std::max(bins, usual_counts)));
    const int64_t span = std::min(round_up(divide_up(terms, std::max<int64_t>(pieces, 1)), 8 * size), longest_chunk);
    const int64_t chunks = divide_up(terms, span);
    const Operand counts = recipe.temporary(count_type, inserted(store.shape, axis, chunks));

    KernelWriter w(recipe);
    w.define("VALUE", info(values.type).cl_name);
    w.define("TERMS", w.index(terms));
    w.define("SPAN", w.index(span));
    w.define("BINS", w.index(bins));
    const Index at = locate_chunks(w, values, axis, chunks);
    w.function("int quick_bin(PARAMETERS, VALUE value)", [&] { return binning.quick(w, "value"); });
    w.function("int exact_bin(PARAMETERS, VALUE value)", [&] { return binning.exact(w, "value"); });
    w.function("global int* counts_of(PARAMETERS, place_t at)", [&] { return counts_at(w, counts, at); });
    const std::string description = fmt::format("histogram of {}", terms);
    if (on_gpu) {
        const int64_t copies = power_of_two(most_copies, std::min({usual_counts, room, span / 4}) / window);
        w.define("WINDOW", window);
        w.define("WINDOWS", windows);
        w.define("COPIES", copies);
        w.function("VALUE load(PARAMETERS, place_t at, index_t term)",
                   [&] { return values.read(w, with(at, axis, "term")); });
        w.launch("histogram/gpu", description, rows * chunks * windows, size, window * copies * info(count_type).bytes);
    } else {
        w.strip_function("void load(PARAMETERS, place_t at, index_t term, int count, VALUE* values)",
                         [&] { w.line("values[l] = " + values.read(w, with(at, axis, "(term + l)")) + ";"); });
        launch_tasks(w, "histogram/cpu", description, rows * chunks, std::min(span, terms) + bins);
    }
    add_sum(recipe, converted(load_from(counts), store.type), axis, store);
}

}  // namespace clw
