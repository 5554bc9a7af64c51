#include "codegen/scan.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "codegen/division.hpp"
#include "codegen/fold.hpp"
#include "codegen/scan_states.hpp"

namespace clw {
namespace {

constexpr int64_t shortest_run = 32;
constexpr int64_t longest_gpu_run = 512, longest_cpu_run = 4096;
constexpr int64_t runs_per_gpu_unit = 4096;
constexpr int64_t least_tiled_bytes = 32;  // of a row
constexpr int64_t cpu_lanes = 32;
constexpr int64_t tile_lines = 64, tile_line_bytes = 256;

class ScanKernels {
public:
    ScanKernels(Recipe& recipe, const Scan& scan)
        : recipe_(recipe), limits_(recipe.limits()), scan_(scan), space_(scan.terms) {
        terms_ = space_.shape[scan.axis];
        rows_ = element_count(without(space_.shape, scan.axis));
        const int64_t bytes = info(space_.type).bytes;
        const int64_t line_bytes = tile_line_bytes / (limits_.spares_registers()     ? 4
                                                      : scan.recurrence.coefficients ? 2
                                                                                     : 1);
        lines_ =
            power_of_two(tile_lines, std::min(limits_.max_group_size, usable_local_bytes(limits_) / (line_bytes + 96)));
        columns_ = power_of_two(terms_, std::min(line_bytes / bytes, lines_));
        is_tiled_ = limits_.schedule == Schedule::gpu && fastest_axis(space_) == scan.axis &&
                    terms_ * bytes > least_tiled_bytes;
        divide();
    }

    void add() const {
        std::optional<LoadHook> before;
        if (runs_ > 1) {
            const Operand ends = room_for_states(recipe_, space_.type, with(space_.shape, scan_.axis, runs_),
                                                 scan_.axis, scan_.recurrence.order);
            launch({{}, store_to(ends)});
            before = load_from(scan_states(recipe_, scan_.recurrence, ends, scan_.axis, std::ilogb(span_)));
        }
        if (!scan_.folding) return launch({before});
        Folding folding = *scan_.folding;
        launch({before, {}, runs_ > 1 ? folding.divide(recipe_, runs_) : folding.conclusion()});
        if (runs_ > 1) add_folds(recipe_, folding);
    }

private:
    // With `ends`, all runs but the first start from rest, and leave only their states there. Else they go on from
    // `states`.
    struct Walk {
        std::optional<LoadHook> states;
        std::optional<StoreHook> ends = {}, totals = {};
    };

    // Rows are left whole where they alone fill the device. Else a group keeps to one row, if few of its runs then
    // idle.
    void divide() {
        const bool on_gpu = limits_.schedule == Schedule::gpu;
        // A filter's states are costly to join, so it has fewer and longer runs.
        const int64_t stretch = scan_.recurrence.coefficients && !scan_.folding ? 2 : 1;
        const int64_t on_a_unit = runs_per_gpu_unit / (scan_.recurrence.coefficients ? 2 * stretch : 1);
        const int64_t wanted = limits_.compute_units * (on_gpu ? on_a_unit : cpu_lanes);
        // A run's totals are not compensated.
        const int64_t bound = std::min(scan_.recurrence.longest_run, scan_.folding ? longest_gpu_run : INT64_MAX / 4);
        const int64_t longest =
            std::min({on_gpu ? stretch * longest_gpu_run : longest_cpu_run, bound, rows_ * terms_ / wanted});
        span_ = std::max({power_of_two(longest, longest), shortest_run, is_tiled_ ? columns_ : 1});
        if (terms_ <= 2 * span_ || (2 * rows_ >= wanted && terms_ <= 2 * bound))
            span_ = round_up(terms_, is_tiled_ ? columns_ : 1);
        runs_ = divide_up(terms_, span_);
        if (!is_tiled_) return;
        std::vector<int64_t> skews(space_.shape.size());
        for (int axis = 0; axis < rank_of(skews) && scan_.results; ++axis)
            skews[axis] = axis == scan_.axis || space_.shape[axis] == 1 ? 0 : scan_.results->steps[axis] % columns_;
        const bool is_skewed = *std::max_element(skews.begin(), skews.end()) > 0;
        const int64_t padded = round_up(divide_up(terms_ + (is_skewed ? columns_ : 0), span_), lines_);
        is_one_row_ = 7 * padded <= 8 * runs_;
        if (is_one_row_) runs_ = padded;
        if (is_one_row_ && is_skewed) skews_ = skews;
    }

    Index with_value(const Index& index) const { return inserted(index, static_cast<int>(index.size()), "k"); }

    void launch(const Walk& walk) const {
        const std::optional<StoreHook>& ends = walk.ends;
        const bool stores = !ends && scan_.results;
        const Recurrence& recurrence = scan_.recurrence;
        KernelWriter w(recipe_);
        recipe_.note_extent(runs_ * span_);
        w.define("VALUE", info(space_.type).cl_name);
        w.define("ORDER", recurrence.order);
        w.define("SPARE", recurrence.spare);
        w.define("STORES", stores);
        w.parts_apart = limits_.schedule == Schedule::cpu;
        w.define("SPAN", w.index(span_));
        w.define("TERMS", scan_.count ? w.argument(scan_.count) : w.index(terms_));
        const Index at = locate_chunks(w, space_, scan_.axis, runs_), row = with_value(without(at, scan_.axis));
        const std::optional<LoadHook>& coefficients = recurrence.coefficients;
        w.define("COEFFICIENT", coefficients ? info(coefficients->type).cl_name : "int");
        w.define("COEFFICIENTS", coefficients ? coefficients->shape.back() : 1);
        w.function("COEFFICIENT coefficient(PARAMETERS, place_t at, int k)",
                   [&] { return coefficients ? coefficients->read(w, row) : "0"; });
        w.procedure("void advance(const COEFFICIENT* c, VALUE* state, VALUE* values)",
                    [&] { recurrence.write_advance(w); });
        write_states(w, at, walk.states, ends);
        write_folding(w, at, walk.totals);
        const std::string description = fmt::format("{} of {}{}", recurrence.name, terms_,
                                                    ends            ? ", from rest"
                                                    : scan_.folding ? ", then " + scan_.folding->description()
                                                                    : "");
        if (limits_.schedule == Schedule::cpu) return launch_on_cpu(w, at, stores, description);
        launch_on_gpu(w, at, stores, description);
    }

    void write_states(KernelWriter& w, const Index& at, const std::optional<LoadHook>& states,
                      const std::optional<StoreHook>& ends) const {
        const Index row = with_value(without(at, scan_.axis));
        const std::string& run = at[scan_.axis];
        w.function("index_t first_term(PARAMETERS, place_t at)", [&] {
            std::string row_start = "0";
            for (size_t axis = 0; axis < skews_.size(); ++axis)
                row_start += fmt::format(" + (uint){} * {}", at[axis], w.index(skews_[axis]));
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

    void write_folding(KernelWriter& w, const Index& at, const std::optional<StoreHook>& totals) const {
        if (!totals || !scan_.folding) return define_fields(w, {{"int", "unused"}});
        w.define("FOLDING", "");
        scan_.folding->write_arithmetic(w);
        w.procedure("void lift(PARAMETERS, place_t at, index_t term, VALUE value, tuple_t* next)", [&] {
            scan_.relay.hold("value");
            w.line(scan_.folding->read_terms(w, 0, with(at, scan_.axis, "term"), "next->"));
        });
        w.procedure("void store_total(PARAMETERS, place_t at, const tuple_t* done)", [&] { totals->write(w, at, ""); });
    }

    void launch_on_gpu(KernelWriter& w, const Index& at, bool stores, const std::string& description) const {
        const Index term = with(at, scan_.axis, "term");
        w.function("VALUE load(PARAMETERS, place_t at, index_t term)", [&] { return scan_.terms.read(w, term); });
        w.procedure("void store(PARAMETERS, place_t at, index_t term, VALUE value)", [&] {
            if (stores) scan_.results->write(w, term, "value");
        });
        if (is_tiled_) {
            if (is_one_row_) w.define("ONE_ROW", "");
            if (!is_one_row_) w.define("RUNS", w.index(runs_));
            w.define("COLUMNS", columns_);
            w.define("LOADS_UNROLLED", limits_.maker == Maker::nvidia ? 4 : 1);
            return w.launch("scan/tile", description, divide_up(rows_ * runs_, lines_), lines_,
                            lines_ * ((columns_ + 1) * info(space_.type).bytes + 8 * rank_of(space_.shape)));
        }
        const int64_t size = usual_group_size(limits_);
        w.launch("scan/direct", description, divide_up(rows_ * runs_, size), size);
    }

    void launch_on_cpu(KernelWriter& w, const Index& at, bool stores, const std::string& description) const {
        const Index term = with(at, scan_.axis, "(term + l)");
        w.strip_function("void load(PARAMETERS, place_t at, index_t term, int count, VALUE* values)",
                         [&] { w.line("values[l] = " + scan_.terms.read(w, term) + ";"); });
        w.strip_function("void store(PARAMETERS, place_t at, index_t term, int count, const VALUE* values)", [&] {
            if (stores) scan_.results->write(w, term, w.let(space_.type, "values[l]"));
        });
        const int64_t per_item = std::min(round_up(divide_up(rows_ * runs_, limits_.compute_units), 16), cpu_lanes);
        w.define("LANES", cpu_lanes);
        w.define("PER_ITEM", w.index(per_item));
        w.launch("scan/cpu", description, divide_up(rows_ * runs_, per_item), 1);
    }

    Recipe& recipe_;
    const DeviceLimits& limits_;
    const Scan& scan_;
    const Space& space_;
    int64_t terms_ = 0, rows_ = 0, span_ = 0, runs_ = 0;
    int64_t lines_ = 0, columns_ = 0;  // of a tile
    std::vector<int64_t> skews_;       // how far a step along each axis moves a row within a line of memory
    bool is_tiled_ = false, is_one_row_ = false;
};

}  // namespace

Recurrence summation(const DeviceLimits& limits, ElementType type) {
    const bool is_compensated = is_native_floating(limits, type);
    const auto write = [=](KernelWriter& w) {
        w.line(is_compensated ? "ADD_COMPENSATED(VALUE, state[0], state[1], values[0])"
                              : fmt::format("state[0] = {};", evaluate(w, joining(Reduction::sum, type),
                                                                       {"state[0]", "values[0]"}, {type, type})));
        w.line("values[0] = state[0];");
    };
    const auto join = [=](KernelWriter& w, const Index&) {
        w.line("own[0] = " + evaluate(w, joining(Reduction::sum, type), {"before[0]", "own[0]"}, {type, type}) + ";");
    };
    return {"running sum", 1, is_compensated ? 1 : 0, write, join};
}

void add_scan(Recipe& recipe, const Scan& scan) { ScanKernels(recipe, scan).add(); }

}  // namespace clw
