#include "codegen/image.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/division.hpp"
#include "codegen/index_maps.hpp"

namespace clw {
namespace {

constexpr int64_t cpu_tile_rows = 32, cpu_tile_bytes = 1024;

// Batcher's odd-even merges, with only the comparisons that one result needs.
class Network {
public:
    using Wires = std::vector<size_t>;

    size_t input(const std::string& name) { return add({name, 0, 0}); }

    Wires merged(const Wires& a, const Wires& b) {
        if (a.empty() || b.empty()) return a.empty() ? b : a;
        if (a.size() == 1 && b.size() == 1) return {add({"min", a[0], b[0]}), add({"max", a[0], b[0]})};
        const Wires evens = merged(every_other(a, 0), every_other(b, 0)),
                    odds = merged(every_other(a, 1), every_other(b, 1));
        Wires all{evens[0]};
        for (size_t i = 0; i < odds.size() || i + 1 < evens.size(); ++i) {
            const Wires pair = merged(i < odds.size() ? Wires{odds[i]} : Wires(),
                                      i + 1 < evens.size() ? Wires{evens[i + 1]} : Wires());
            all.insert(all.end(), pair.begin(), pair.end());
        }
        return all;
    }

    // Of lists that are each in order.
    Wires merged(std::vector<Wires>::const_iterator first, std::vector<Wires>::const_iterator end) {
        if (end - first == 1) return *first;
        return merged(merged(first, first + (end - first) / 2), merged(first + (end - first) / 2, end));
    }

    std::string write(KernelWriter& w, size_t wire) {
        if (gates_[wire].is_written) return gates_[wire].text;
        Gate& gate = gates_[wire];
        if (gate.a != gate.b) {
            const std::string a = write(w, gate.a), b = write(w, gate.b);
            gate.text = w.let("VALUE", fmt::format("{}({}, {})", gate.text, a, b));
        }
        gate.is_written = true;
        return gate.text;
    }

private:
    struct Gate {
        std::string text;
        size_t a, b;  // the same for an input
        bool is_written = false;
    };

    size_t add(Gate gate) {
        gates_.push_back(std::move(gate));
        return gates_.size() - 1;
    }
    static Wires every_other(const Wires& wires, size_t first) {
        Wires some;
        for (size_t i = first; i < wires.size(); i += 2) some.push_back(wires[i]);
        return some;
    }

    std::vector<Gate> gates_;
};

class ImageKernel {
public:
    ImageKernel(Recipe& recipe, const LoadHook& pixels, const StoreHook& store, int64_t across)
        : w(recipe), pixels_(pixels), store_(store), axis_(rank_of(store.shape) - 1), across_(across) {
        height = pixels.shape[axis_ - 1] - store.shape[axis_ - 1] + 1;
        width = pixels.shape[axis_] - store.shape[axis_] + 1 - (across - 1);
        // A GPU has no shorter integers.
        w.define("VALUE", on_gpu() && info(pixels.type).bytes < 4 ? "uint" : info(pixels.type).cl_name);
        w.define("HEIGHT", height);
        w.define("WIDTH", width);
        w.define("ACROSS", across);
        w.define("ROWS", w.index(store.shape[axis_ - 1]));
        w.define("COLUMNS", w.index(store.shape[axis_]));
    }

    KernelWriter w;
    int64_t height = 0, width = 0;

    // A work-item of a GPU has up to `each` windows below each other.
    void launch(const std::string& description, int64_t each) {
        const int64_t bytes = info(pixels_.type).bytes;
        if (w.limits().spares_registers() || bytes == 8) each = divide_up(each, 2);
        const int64_t rows = on_gpu() ? power_of_two(store_.shape[axis_ - 1], each) : cpu_tile_rows;
        const int64_t size = on_gpu() ? group_size(rows) : 1;
        const int64_t columns = on_gpu() ? size - (across_ - 1) : cpu_tile_bytes / std::max<int64_t>(bytes, 2);
        Shape tiles = store_.shape;
        tiles[axis_ - 1] = divide_up(tiles[axis_ - 1], rows);
        tiles[axis_] = divide_up(tiles[axis_], columns);
        w.define("AXIS", axis_);
        w.define("TILE_ROWS", rows);
        w.define("TILE_COLUMNS", columns);
        const Index at =
            with(with(w.write_locate(tiles, axis_), axis_ - 1, "row"), axis_, on_gpu() ? "column" : "(column + l)");
        w.parts_apart = !on_gpu();
        if (on_gpu()) {
            w.function("VALUE load(PARAMETERS, place_t at, index_t row, index_t column)",
                       [&] { return pixels_.read(w, at); });
            w.procedure("void store(PARAMETERS, place_t at, index_t row, index_t column, VALUE value)",
                        [&] { store_.write(w, at, w.let(store_.type, "value")); });
            w.limit_work(store_.type, static_cast<double>(rows * size * (height * width + across_)));
            return w.launch("image/gpu", description, element_count(tiles), size,
                            across_ > 1 ? rows * (size + across_ + 32) * bytes : 0);
        }
        w.strip_function("void load(PARAMETERS, place_t at, index_t row, index_t column, int count, VALUE* values)",
                         [&] { w.line("values[l] = " + pixels_.read(w, at) + ";"); });
        w.strip_function(
            "void store(PARAMETERS, place_t at, index_t row, index_t column, int count, const VALUE* values)",
            [&] { store_.write(w, at, w.let(store_.type, "values[l]")); });
        w.define("COUNT", w.index(element_count(tiles)));
        launch_tasks(w, "image/cpu", description, element_count(tiles),
                     std::min(rows, store_.shape[axis_ - 1]) * columns);
    }

private:
    bool on_gpu() const { return w.limits().schedule == Schedule::gpu; }

    // That which leaves the fewest work-items idle in a row of tiles; of equals, the largest.
    int64_t group_size(int64_t rows) const {
        const int64_t most = usual_group_size(w.limits()), step = std::min<int64_t>(most, 32);
        int64_t best = 0, least_items = INT64_MAX;
        for (int64_t size = round_up(across_, step); size <= most; size += step) {
            const int64_t items = divide_up(store_.shape[axis_], size - (across_ - 1)) * (size + step / 4);
            const bool fits = across_ == 1 ||
                              rows * (size + across_ + 32) * info(store_.type).bytes <= usable_local_bytes(w.limits());
            if (fits && items <= least_items) best = size, least_items = items;
        }
        return best;
    }

    const LoadHook& pixels_;
    const StoreHook& store_;
    int axis_;
    int64_t across_;
};

void add_weighted(Recipe& recipe, const LoadHook& pixels, const LoadHook& weights,
                  const std::optional<LoadHook>& across, const StoreHook& store) {
    ImageKernel kernel(recipe, pixels, store, across ? across->shape[0] : 1);
    KernelWriter& w = kernel.w;
    w.function("VALUE weight(PARAMETERS, int row, int column)", [&] { return weights.read(w, {"row", "column"}); });
    w.function("VALUE weight_across(PARAMETERS, int column)",
               [&] { return across ? across->read(w, {"column"}) : "1"; });
    kernel.launch(fmt::format("filter of {} by {}", kernel.height, across ? across->shape[0] : kernel.width), 16);
}

}  // namespace

// Windows below each other share the order of their rows, which the compiler finds.
void add_ranked_windows(Recipe& recipe, const LoadHook& keys, int64_t rank, const StoreHook& store) {
    ImageKernel kernel(recipe, keys, store, 1);
    Network network;
    std::vector<Network::Wires> rows;
    for (int64_t row = 0; row < kernel.height; ++row) {
        std::vector<Network::Wires> singles;
        for (int64_t column = 0; column < kernel.width; ++column)
            singles.push_back({network.input(fmt::format("near[{} * pitch + {}]", row, column))});
        rows.push_back(network.merged(singles.begin(), singles.end()));
    }
    kernel.w.define("RANKED", "");
    kernel.w.function("VALUE ranked(const VALUE* near, int pitch)",
                      [&] { return network.write(kernel.w, network.merged(rows.begin(), rows.end())[rank]); });
    const int64_t window = kernel.height * kernel.width;
    kernel.launch(fmt::format("rank {} of {} by {}", rank, kernel.height, kernel.width),
                  window <= 9                         ? 8
                  : window <= 25 && kernel.height > 1 ? 4
                                                      : 1);
}

// Where a group could not hold a row of the second window, that is a kernel of its own.
void add_weighted_windows(Recipe& recipe, const LoadHook& pixels, const LoadHook& weights,
                          const std::optional<LoadHook>& across, const StoreHook& store) {
    const DeviceLimits& limits = recipe.limits();
    const bool is_small = usual_group_size(limits) < 128 || usable_local_bytes(limits) < 15 << 10;
    if (!across || limits.schedule == Schedule::cpu || !is_small)
        return add_weighted(recipe, pixels, weights, across, store);
    const int axis = rank_of(store.shape) - 1;
    const Operand between =
        recipe.temporary(store.type, with(store.shape, axis, store.shape[axis] + across->shape[0] - 1));
    add_weighted(recipe, pixels, weights, std::nullopt, store_to(between));
    add_weighted(recipe, load_from(between), broadcast(*across, {1, across->shape[0]}), std::nullopt, store);
}

}  // namespace clw
