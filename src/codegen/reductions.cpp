#include "codegen/reductions.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/basic_kernels.hpp"
#include "codegen/index_maps.hpp"

namespace clw {
namespace {

constexpr int64_t groups_per_compute_unit = 32;
constexpr int64_t least_terms_per_lane = 32;
constexpr int64_t scan_chunk = 64;
constexpr int64_t histogram_chunk = 1 << 15;
constexpr int64_t most_local_bins = 2048;

// One kernel: the axis is cut into chunks, and each gives one result. The stores have the chunks along the axis.
struct Stage {
    Reduction reduction;
    int axis;
    LoadHook load;
    std::optional<LoadHook> positions = {};  // of the loaded values, after an earlier stage
    int64_t terms_per_chunk = 0;
    std::optional<StoreHook> value_store = {}, position_store = {};

    int64_t terms() const { return load.shape[axis]; }
    int64_t results() const { return element_count(without(load.shape, axis)); }
    bool is_along() const { return fastest_axis(load.steps) == axis; }
};

// How many work-items share a chunk: enough for neighbours to read neighbouring memory.
int64_t lanes_for(const DeviceLimits& limits, const Stage& stage, int64_t terms) {
    if (limits.schedule == Schedule::cpu || terms < 64) return 1;
    const int64_t along = terms < 256 ? 8 : terms < 4096 ? 32 : 256;
    const int64_t across = stage.results() <= 16 ? 64 : 4;
    return std::min(stage.is_along() ? along : across, usual_group_size(limits));
}

// Defines COUNT, TERMS, locate and CHUNK. Neighbouring work-items get chunks that are neighbours in memory.
Index locate_chunks(KernelWriter& writer, const Space& space, int axis, int64_t chunks) {
    const Shape shape = with(space.shape, axis, chunks);
    writer.define("COUNT", writer.index(element_count(shape)));
    writer.define("TERMS", writer.index(space.shape[axis]));
    Index at = writer.write_locate(shape, fastest_axis(space.steps));
    writer.define("CHUNK(at)", at[axis]);
    return at;
}

// A function of the values a and b.
void write_operation(KernelWriter& writer, const std::string& name, ElementType type, const Operation& operation) {
    writer.function(fmt::format("{} {}(VALUE a, VALUE b)", info(operation.type).cl_name, name), [&] {
        return evaluate(writer, operation, {"a", "b"}, {type, type});
    });
}

void write_arithmetic(KernelWriter& writer, Reduction reduction, ElementType type) {
    const bool is_soft = is_double(type) && !writer.limits().fp64;
    writer.define("NEUTRAL", reduction == Reduction::product ? constant(type, 1).read(writer, {}) : "(VALUE)0");
    writer.define("EXTREME", is_extreme(reduction));
    writer.define("COMPENSATED", reduction == Reduction::sum && is_floating(type) && !is_soft);
    if (is_extreme(reduction)) {
        write_operation(writer, "beats", type, {ElementType::i32, reduction == Reduction::min ? "$0 < $1" : "$0 > $1"});
        return write_operation(writer, "equals", type, {ElementType::i32, "$0 == $1"});
    }
    const char* sign = reduction == Reduction::sum ? "+" : "*";
    // Integers of 64 bits wrap, which those with a sign may not.
    write_operation(writer, "join", type,
                    type == ElementType::i64      ? Operation{type, fmt::format("(ulong)$0 {} (ulong)$1", sign)}
                    : reduction == Reduction::sum ? Operation{type, "$0 + $1"}
                                                  : product(type, type));
}

void launch(Recipe& recipe, const Stage& stage) {
    const int64_t chunks = std::max<int64_t>(divide_up(stage.terms(), stage.terms_per_chunk), 1);
    const int64_t size = usual_group_size(recipe.limits());
    const int64_t lanes = lanes_for(recipe.limits(), stage, stage.terms_per_chunk);
    KernelWriter writer(recipe);
    writer.define("VALUE", info(stage.load.type).cl_name);
    writer.define("TERMS_PER_CHUNK", writer.index(stage.terms_per_chunk));
    writer.define("LANES", lanes);
    writer.define("ALONG", stage.is_along());
    write_arithmetic(writer, stage.reduction, stage.load.type);
    const Index at = locate_chunks(writer, stage.load, stage.axis, chunks);
    const Index term = with(at, stage.axis, "term");
    writer.function("VALUE load(PARAMETERS, place_t at, index_t term)", [&] { return stage.load.read(writer, term); });
    writer.function("void store(PARAMETERS, place_t at, VALUE value, index_t term)", [&] {
        if (stage.value_store) stage.value_store->write(writer, at, "value");
        if (stage.position_store) {
            stage.position_store->write(
                writer, at, stage.positions ? stage.positions->read(writer, term) : writer.let("long", "term"));
        }
        return "";
    });
    writer.launch("reduce",
                  fmt::format("{}{} of {}", stage.position_store ? "arg" : "", name_of(stage.reduction), stage.terms()),
                  divide_up(stage.results() * chunks, size / lanes), size, size * (info(stage.load.type).bytes + 8));
}

void launch_last(Recipe& recipe, Stage stage, const std::optional<StoreHook>& values,
                 const std::optional<StoreHook>& positions = {}) {
    stage.terms_per_chunk = std::max<int64_t>(stage.terms(), 1);
    if (values) stage.value_store = with_unit_axis(*values, stage.axis);
    if (positions) stage.position_store = with_unit_axis(*positions, stage.axis);
    launch(recipe, stage);
}

// Gives the stage that takes over the chunks' results.
Stage launch_partial(Recipe& recipe, Stage stage, int64_t terms_per_chunk, bool with_positions = false) {
    const Shape shape = with(stage.load.shape, stage.axis, divide_up(stage.terms(), terms_per_chunk));
    const Operand values = recipe.temporary(stage.load.type, shape);
    Stage next{stage.reduction, stage.axis, load_from(values)};
    stage.terms_per_chunk = terms_per_chunk;
    stage.value_store = store_to(values);
    if (with_positions) {
        const Operand positions = recipe.temporary(ElementType::i64, shape);
        stage.position_store = store_to(positions);
        next.positions = load_from(positions);
    }
    launch(recipe, stage);
    return next;
}

}  // namespace

// An axis is cut where its results alone would leave the device idle. A CPU also cuts a strided one, so that the
// lines that one work-item fetched are still in the cache for the next.
void add_reduction(Recipe& recipe, Reduction reduction, const LoadHook& load, int axis,
                   const std::optional<StoreHook>& values, const std::optional<StoreHook>& positions) {
    const DeviceLimits& limits = recipe.limits();
    Stage stage{reduction, axis, load};
    const int64_t lanes = lanes_for(limits, stage, stage.terms());
    const int64_t groups = divide_up(stage.results() * lanes, usual_group_size(limits));
    const bool cpu_strided = limits.schedule == Schedule::cpu && !stage.is_along();
    const int64_t wanted = cpu_strided ? stage.terms() : groups_per_compute_unit * limits.compute_units / groups;
    const int64_t chunks = std::min(wanted * (stage.results() * lanes < 256 ? 256 / (stage.results() * lanes) : 1),
                                    stage.terms() / (lanes * least_terms_per_lane));
    if (chunks >= 4) {
        // Whole rounds of all lanes, so that chunks start on memory's own boundaries.
        const int64_t round = lanes * 8;
        stage = launch_partial(recipe, stage, divide_up(stage.terms(), chunks * round) * round, positions.has_value());
    }
    launch_last(recipe, stage, values, positions);
}

void add_sum(Recipe& recipe, const LoadHook& load, int axis, const StoreHook& store) {
    launch_last(recipe, {Reduction::sum, axis, load}, store);
}

// Each chunk starts from the running sum of the chunks before it, so errors grow with the depth, not the length.
void add_scan(Recipe& recipe, const LoadHook& load, int axis, const StoreHook& store) {
    const int64_t chunks = divide_up(load.shape[axis], scan_chunk);
    std::optional<LoadHook> before;
    if (chunks > 1) {
        const LoadHook sums = launch_partial(recipe, {Reduction::sum, axis, load}, scan_chunk).load;
        const Operand running = recipe.temporary(load.type, sums.shape);
        add_scan(recipe, sums, axis, store_to(running));
        before = load_from(running);
    }
    KernelWriter writer(recipe);
    writer.define("VALUE", info(load.type).cl_name);
    writer.define("TERMS_PER_CHUNK", scan_chunk);
    write_arithmetic(writer, Reduction::sum, load.type);
    const Index at = locate_chunks(writer, load, axis, chunks);
    const Index term = with(at, axis, "term");
    writer.function("VALUE sum_through(PARAMETERS, place_t at, index_t term)",
                    [&] { return before ? before->read(writer, term) : "0"; });
    writer.function("VALUE load(PARAMETERS, place_t at, index_t term)", [&] { return load.read(writer, term); });
    writer.function("void store(PARAMETERS, place_t at, index_t term, VALUE value)", [&] {
        store.write(writer, term, "value");
        return "";
    });
    const int64_t size = usual_group_size(recipe.limits());
    writer.launch("scan", fmt::format("running sum of {}", load.shape[axis]),
                  divide_up(element_count(with(load.shape, axis, chunks)), size), size);
}

void add_histogram(Recipe& recipe, const LoadHook& bins, const StoreHook& store) {
    const int axis = rank_of(bins.shape) - 1;
    const Operand counts = recipe.temporary(ElementType::i32, store.shape);
    add_map(recipe, broadcast(constant(counts.type, 0), store.shape), store_to(counts));
    if (bins.shape[axis] > 0) {
        const int64_t size = usual_group_size(recipe.limits());
        const int64_t local_bytes = most_local_bins * info(counts.type).bytes;
        const bool in_groups = fastest_axis(bins.steps) == axis && bins.shape[axis] >= size &&
                               store.shape[axis] <= most_local_bins && local_bytes < recipe.limits().local_memory_bytes;
        const int64_t per_chunk = in_groups ? histogram_chunk : scan_chunk;
        const int64_t chunks = divide_up(bins.shape[axis], per_chunk);
        KernelWriter writer(recipe);
        writer.define("TERMS_PER_CHUNK", per_chunk);
        writer.define("BINS", writer.index(store.shape[axis]));
        if (in_groups) writer.define("LOCAL_BINS", most_local_bins);
        const Index at = locate_chunks(writer, bins, axis, chunks);
        writer.function("int load(PARAMETERS, place_t at, index_t term)",
                        [&] { return bins.read(writer, with(at, axis, "term")); });
        writer.function("global int* counts_of(PARAMETERS, place_t at)", [&] {
            std::string row = writer.pointer(counts, true);
            for (int other = 0; other < axis; ++other)
                row += " + " + at[other] + " * " + writer.index(counts.layout.strides[other]);
            return row;
        });
        const int64_t count = element_count(with(bins.shape, axis, chunks));
        writer.launch("histogram", fmt::format("histogram of {}", bins.shape[axis]),
                      in_groups ? count : divide_up(count, size), size, in_groups ? local_bytes : 0);
    }
    add_map(recipe, converted(load_from(counts), store.type), store);
}

}  // namespace clw
