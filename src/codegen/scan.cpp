#include "codegen/scan.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/division.hpp"
#include "codegen/folding.hpp"

namespace clw {
namespace {

constexpr int64_t shortest_run = 32;
constexpr int64_t longest_gpu_run = 512, longest_cpu_run = 4096 + 128;  // the latter spreads over the cache's sets
constexpr int64_t runs_per_gpu_unit = 2048;
constexpr int64_t least_tiled_bytes = 32;  // of a row
constexpr int64_t cpu_lanes = 32;
constexpr int64_t tile_lines = 128, tile_line_bytes = 256;

// The scan of the terms themselves, or one of the states of the level below, which are on a last axis of their own.
class Level {
public:
    Level(Recipe& recipe, const Scan& scan, bool of_states)
        : recipe_(recipe), limits_(recipe.limits()), scan_(scan), of_states_(of_states), space_(scan.terms) {
        if (of_states) {
            space_.shape.pop_back();
            space_.steps.pop_back();
        }
        terms_ = space_.shape[scan.axis];
        rows_ = element_count(without(space_.shape, scan.axis));
        const int64_t bytes = info(space_.type).bytes;
        const int64_t line_bytes = tile_line_bytes / (limits_.spares_registers() ? 2 : 1);
        lines_ =
            power_of_two(tile_lines, std::min(limits_.max_group_size, usable_local_bytes(limits_) / (line_bytes + 96)));
        columns_ = power_of_two(terms_, std::min(line_bytes / bytes, lines_));
        is_tiled_ = !of_states && limits_.schedule == Schedule::gpu && fastest_axis(space_) == scan.axis &&
                    terms_ * bytes > least_tiled_bytes;
        divide();
    }

    void add() const {
        if (runs_ == 1) return launch(std::nullopt, std::nullopt);
        const Shape shape =
            inserted(with(space_.shape, scan_.axis, runs_), rank_of(space_.shape), scan_.recurrence.order);
        const Operand ends = recipe_.temporary(space_.type, shape), states = recipe_.temporary(space_.type, shape);
        launch(std::nullopt, store_to(ends));
        const Scan upper{scan_.recurrence.of_runs(span_), scan_.axis, load_from(ends), store_to(states)};
        Level(recipe_, upper, true).add();
        launch(load_from(states), std::nullopt);
    }

private:
    // Rows are left whole where they alone fill the device.
    void divide() {
        const bool on_gpu = limits_.schedule == Schedule::gpu;
        const int64_t wanted = limits_.compute_units * (on_gpu ? runs_per_gpu_unit : 2 * cpu_lanes);
        const int64_t grain = is_tiled_ ? columns_ : 1, longest = on_gpu ? longest_gpu_run : longest_cpu_run;
        span_ = of_states_ ? shortest_run : std::clamp(rows_ * terms_ / wanted, shortest_run, longest);
        if (terms_ <= 2 * span_ || 4 * rows_ >= wanted) span_ = terms_;
        const int64_t runs = divide_up(terms_, span_);
        is_one_row_ = is_tiled_ && runs >= lines_;
        const int64_t reach = terms_ + (is_one_row_ ? columns_ : 0);
        if (is_one_row_) span_ = divide_up(reach, round_up(runs, lines_));
        span_ = round_up(span_, grain);
        runs_ = round_up(divide_up(reach, span_), is_one_row_ ? lines_ : 1);
    }

    Index with_value(const Index& index) const { return inserted(index, static_cast<int>(index.size()), "k"); }

    // With `ends`, all runs but the first start from rest, and leave only their states there. Else they go on from
    // `states`.
    void launch(const std::optional<LoadHook>& states, const std::optional<StoreHook>& ends) const {
        const Recurrence& recurrence = scan_.recurrence;
        KernelWriter w(recipe_);
        recipe_.note_extent(runs_ * span_);
        w.define("VALUE", info(space_.type).cl_name);
        w.define("ORDER", recurrence.order);
        w.define("SPARE", recurrence.spare);
        w.define("STORES", !ends);
        w.define("SPAN", w.index(span_));
        w.define("TERMS", scan_.count ? w.argument(scan_.count) : w.index(terms_));
        const Index at = locate_chunks(w, space_, scan_.axis, runs_), row = with_value(without(at, scan_.axis));
        const std::optional<LoadHook>& coefficients = recurrence.coefficients;
        w.define("COEFFICIENT", coefficients ? info(coefficients->type).cl_name : "int");
        w.define("COEFFICIENTS", coefficients ? coefficients->shape.back() : 1);
        w.function("COEFFICIENT coefficient(PARAMETERS, place_t at, int k)",
                   [&] { return coefficients ? coefficients->read(w, row) : "0"; });
        recurrence.write_advance(w);
        write_states(w, at, states, ends);
        const std::string description = fmt::format("{} of {}{}", recurrence.name, terms_, ends ? ", from rest" : "");
        if (limits_.schedule == Schedule::cpu && !of_states_) return launch_on_cpu(w, at, !ends, description);
        launch_on_gpu(w, at, !ends, description);
    }

    void write_states(KernelWriter& w, const Index& at, const std::optional<LoadHook>& states,
                      const std::optional<StoreHook>& ends) const {
        const Index row = with_value(without(at, scan_.axis));
        const std::string& run = at[scan_.axis];
        w.function("index_t first_term(PARAMETERS, place_t at)", [&] {
            std::string row_start = "0";
            for (int axis = 0; axis < rank_of(space_.shape) && is_one_row_; ++axis) {
                if (axis != scan_.axis)
                    row_start +=
                        fmt::format(" + (uint){} * {}", at[axis], w.index(scan_.results.steps[axis] % columns_));
            }
            return fmt::format("{} * SPAN - (index_t)(({}) % {})", run, row_start, columns_);
        });
        w.function("VALUE start(PARAMETERS, place_t at, int k)", [&] {
            std::string value = w.let(space_.type, "0");
            if (scan_.first_state)
                w.when(run + " == 0", [&] { w.line(value + " = " + scan_.first_state->read(w, row) + ";"); });
            const Index before = with_value(with(at, scan_.axis, "(" + run + " - 1)"));
            if (states) w.when(run + " > 0", [&] { w.line(value + " = " + states->read(w, before) + ";"); });
            return value;
        });
        w.procedure("void finish(PARAMETERS, place_t at, int k, VALUE value)", [&] {
            if (ends) return ends->write(w, with_value(at), "value");
            if (!scan_.last_state) return;
            const std::string left = w.let("index_t", "TERMS - first_term(ARGUMENTS, at)");
            w.when(fmt::format("{0} <= SPAN && ({0} > 0 || {1} == 0)", left, run),
                   [&] { scan_.last_state->write(w, row, "value"); });
        });
    }

    void launch_on_gpu(KernelWriter& w, const Index& at, bool stores, const std::string& description) const {
        const Index plain = with(at, scan_.axis, "term"), term = of_states_ ? with_value(plain) : plain;
        w.function("VALUE load(PARAMETERS, place_t at, index_t term, int k)",
                   [&] { return scan_.terms.read(w, term); });
        w.procedure("void store(PARAMETERS, place_t at, index_t term, int k, VALUE value)", [&] {
            if (stores) scan_.results.write(w, term, "value");
        });
        if (is_tiled_) {
            if (is_one_row_) w.define("ONE_ROW", "");
            w.define("COLUMNS", columns_);
            w.define("LOADS_UNROLLED", 2);
            return w.launch("scan/tile", description, divide_up(rows_ * runs_, lines_), lines_,
                            lines_ * ((columns_ + 1) * info(space_.type).bytes + 8 * rank_of(space_.shape)));
        }
        const int width = of_states_ ? scan_.recurrence.order : 1;
        const int64_t size = std::min<int64_t>(of_states_ ? 64 : 256, usual_group_size(limits_));
        w.define("WIDTH", width);
        w.define("BATCH", limits_.schedule == Schedule::cpu ? 1 : std::clamp(32 / width, 1, 8));
        w.launch("scan/direct", description, divide_up(rows_ * runs_, size), size);
    }

    void launch_on_cpu(KernelWriter& w, const Index& at, bool stores, const std::string& description) const {
        const Index term = with(at, scan_.axis, "(term + l)");
        w.strip_function("void load(PARAMETERS, place_t at, index_t term, int count, VALUE* values)",
                         [&] { w.line("values[l] = " + scan_.terms.read(w, term) + ";"); });
        w.strip_function("void store(PARAMETERS, place_t at, index_t term, int count, const VALUE* values)", [&] {
            if (stores) scan_.results.write(w, term, w.let(space_.type, "values[l]"));
        });
        const int64_t per_item = std::min(round_up(divide_up(rows_ * runs_, limits_.compute_units), 16), cpu_lanes);
        w.define("LANES", cpu_lanes);
        w.define("PER_ITEM", w.index(per_item));
        w.launch("scan/cpu", description, divide_up(rows_ * runs_, per_item), 1);
    }

    Recipe& recipe_;
    const DeviceLimits& limits_;
    const Scan& scan_;
    bool of_states_;
    Space space_;
    int64_t terms_ = 0, rows_ = 0, span_ = 0, runs_ = 0;
    int64_t lines_ = 0, columns_ = 0;  // of a tile
    bool is_tiled_ = false, is_one_row_ = false;
};

}  // namespace

Recurrence summation(const DeviceLimits& limits, ElementType type) {
    const bool is_compensated = is_native_floating(limits, type);
    const auto write = [=](KernelWriter& w) {
        w.procedure("void advance(const COEFFICIENT* c, VALUE* state, VALUE* values)", [&] {
            w.line(is_compensated ? "ADD_COMPENSATED(VALUE, state[0], state[1], values[0])"
                                  : fmt::format("state[0] = {};", evaluate(w, joining(Reduction::sum, type),
                                                                           {"state[0]", "values[0]"}, {type, type})));
            w.line("values[0] = state[0];");
        });
    };
    return {"running sum", 1, is_compensated ? 1 : 0, write, [=](int64_t) { return summation(limits, type); }};
}

void add_scan(Recipe& recipe, const Scan& scan) { Level(recipe, scan, false).add(); }

}  // namespace clw
