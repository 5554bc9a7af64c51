#include "fft/stockham.hpp"

#include <fmt/core.h>

#include "codegen/division.hpp"
#include "fft/cpu_schedule.hpp"
#include "fft/passes.hpp"
#include "fft/real_hooks.hpp"

namespace clw {
namespace {

constexpr int64_t cpu_items_per_unit = 4;
constexpr int64_t line_bytes = 128;
constexpr int64_t least_items_per_row = 8;  // fewer would waste much of each memory transaction

bool is_across(const Space& space, int axis) { return fastest_axis(space.steps) != axis; }

const Space& output_of(const Forward& problem) { return problem.totalling ? problem.totalling->totals : problem.store; }

bool is_off_lines(const Space& space) {
    for (int axis = 0; axis < rank_of(space.shape); ++axis) {
        const bool starts_runs = axis != fastest_axis(space.steps) && space.shape[axis] > 1;
        if (starts_runs && space.steps[axis] * info(space.type).bytes % line_bytes != 0) return true;
    }
    return false;
}

KernelForm form_of(const Forward& problem, const std::optional<Convolution>& convolution) {
    const bool load_across = is_across(problem.load, problem.axis);
    const bool store_across = !problem.stores_rarely() && is_across(output_of(problem), problem.axis);
    return {convolution ? convolution->length : problem.inputs(),
            problem.splits_real || (convolution && convolution->of_real_bins),
            convolution.has_value(),
            load_across,
            problem.stores_rarely() ? load_across : store_across,
            store_across && is_off_lines(output_of(problem))};
}

// One kernel in the making.
class Generator {
public:
    Generator(Recipe& recipe, const FftTarget& target, const Forward& problem,
              const std::optional<Convolution>& convolution)
        : recipe_(recipe),
          target_(target),
          problem_(problem),
          form_(form_of(problem, convolution)),
          is_bluestein_(convolution && convolution->chirp),
          rows_(without(output_of(problem).shape, problem.axis)),
          writer_(recipe),
          passes_(writer_, recipe, target.type) {
        writer_.define("REAL", info(info(target.type).part).cl_name);
        writer_.define("REAL2", info(target.type).cl_name);
        writer_.define("LENGTH", form_.length);
        writer_.define("INPUTS", problem.inputs());
        writer_.define("OUTPUTS", problem.outputs());
        writer_.define("ROW_COUNT", writer_.index(element_count(rows_)));
        if (form_.splits_real) {
            writer_.define(problem.splits_real ? "REAL_TURNS" : "BETWEEN_TURNS",
                           writer_.pointer(real_turns(recipe, target.type, problem.inputs()), false));
        }
        if (convolution) writer_.define("CONVOLVING", "");
        if (convolution && convolution->chirp) writer_.define("CHIRP", writer_.pointer(*convolution->chirp, false));
        writer_.parts_apart =
            target.limits.schedule == Schedule::cpu && !cpu_schedule(target, form_).value().rows_in_lanes;
        const Index element = write_places();
        writer_.parts_apart ? write_row_hooks(with(element, problem.axis, "l"), convolution)
                            : write_hooks(element, convolution);
    }

    void launch() {
        if (target_.limits.schedule == Schedule::cpu) return launch(cpu_schedule(target_, form_).value());
        const std::optional<RegisterSchedule> in_registers = register_schedule(target_, form_);
        const std::optional<TileSchedule> in_tile = tile_schedule(target_, form_);
        if (in_tile && (!in_registers || tile_is_faster(target_, form_, *in_registers))) return launch(*in_tile);
        launch(in_registers.value());
    }

private:
    // Gives the index of value n of frame f of the row `at`.
    Index write_places() {
        const int axis = problem_.axis;
        const std::optional<Totalling>& totalling = problem_.totalling;
        const bool folds_frames = totalling && !problem_.folds_bins();
        std::vector<int64_t> steps =
            form_.load_across || problem_.folds_bins() ? problem_.load.steps : output_of(problem_).steps;
        if (folds_frames) steps[totalling->axis] = 0;
        const Index total = inserted(writer_.write_locate(rows_, fastest_axis(without(steps, axis))), axis, "n");
        Index element = total;
        std::string has_frame = "true";
        if (folds_frames) {
            std::string& frame = element[totalling->axis];
            frame = "(" + frame + " * FRAMES_PER_TOTAL + f)";
            has_frame = frame + " < " + writer_.index(problem_.load.shape[totalling->axis]);
            writer_.define("SPARES_REGISTERS", target_.limits.spares_registers());
        }
        writer_.define("FRAMES_PER_TOTAL", folds_frames ? writer_.index(totalling->frames_per_total) : "1");
        writer_.function("bool has_frame(PARAMETERS, place_t at, index_t f)", [&] { return has_frame; });
        if (!totalling) {
            define_fields(writer_, {{"int", "unused"}});
            return element;
        }
        writer_.define("FOLDING", "");
        writer_.define(folds_frames ? "FOLDS_FRAMES" : "FOLDS_BINS", "");
        totalling->folding.write_arithmetic(writer_);
        if (writer_.parts_apart) {
            writer_.strip_function("void store_totals(PARAMETERS, place_t at, int count, global const tuples_t* done)",
                                   [&] { totalling->totals.write(writer_, with(total, axis, "l"), "((real2)0)"); });
        } else {
            writer_.procedure("void store_total(PARAMETERS, place_t at, index_t n, const tuple_t* done)",
                              [&] { totalling->totals.write(writer_, total, "((real2)0)"); });
        }
        return element;
    }

    void write_hooks(const Index& element, const std::optional<Convolution>& convolution) {
        writer_.function("real2 load(PARAMETERS, place_t at, index_t f, index_t n)",
                         [&] { return converted(problem_.load, target_.type).read(writer_, element); });
        writer_.procedure("void store(PARAMETERS, place_t at, index_t f, index_t n, real2 value, tuple_t* total)",
                          [&] { problem_.store.write(writer_, element, "value"); });
        if (!convolution) return;
        writer_.function("real2 between(PARAMETERS, place_t at, index_t f, index_t n, real2 value)",
                         [&] { return convolution->between(writer_, element, "value"); });
    }

    // The same for cl/fft/cpu_row.cl, a row at a time. What it reads lies in two planes.
    void write_row_hooks(const Index& element, const std::optional<Convolution>& convolution) {
        const auto write = [&](const char* name, const char* more, const std::function<void()>& body) {
            writer_.strip_function(fmt::format("void {}(PARAMETERS, place_t at, index_t f, int count, {})", name, more),
                                   body);
        };
        const auto from_planes = [&] { return writer_.let(target_.type, "(real2)(planes[l], planes[PLANE + l])"); };
        write("load", "global real* values", [&] {
            writer_.line(fmt::format("values[2 * l] = {0}.x; values[2 * l + 1] = {0}.y;",
                                     converted(problem_.load, target_.type).read(writer_, element)));
        });
        write("store", "global const real* planes, global tuples_t* totals",
              [&] { problem_.store.write(writer_, element, from_planes()); });
        if (!convolution) return;
        write("between", "global const real* planes, global real* values, int step, int apart", [&] {
            writer_.line(fmt::format("values[l * step] = {0}.x; values[l * step + apart] = {0}.y;",
                                     convolution->between(writer_, element, from_planes())));
        });
    }

    std::string description() const {
        const std::string twice = is_bluestein_ ? fmt::format(", by a convolution of {}", form_.length) : ", and back";
        return fmt::format("FFT of {}{}{}{}", problem_.inputs(), form_.splits_real ? " real pairs" : "",
                           form_.convolves ? twice : "",
                           problem_.totalling ? ", then " + problem_.totalling->folding.description() : "");
    }

    // Of local memory, for joining the work-items of a row.
    int64_t joining_bytes(int64_t group_size) const {
        return problem_.folds_bins() ? group_size * problem_.totalling->folding.bytes() : 0;
    }

    std::string write_register_passes(const char* name, const RegisterSchedule& schedule,
                                      const std::vector<int>& radices) {
        std::vector<Pass> passes;
        int64_t span = 1;
        for (const int radix : radices) {
            const Padding padding = schedule.padding(radix, span);
            passes.push_back({radix, PassFile::gpu, {{"BLOCK", padding.block}, {"PAD", padding.pad}}});
            span *= radix;
        }
        return passes_.write(name, passes);
    }

    void launch(const RegisterSchedule& schedule) {
        const std::vector<int>& radices = schedule.radices;
        writer_.define("TWIDDLES", write_register_passes("passes", schedule, radices));
        if (form_.convolves) {
            writer_.define("REVERSE_TWIDDLES",
                           write_register_passes("reverse_passes", schedule, {radices.rbegin(), radices.rend()}));
        }
        writer_.append("reverse_passes", "");
        writer_.define("LANES_T", "real");
        writer_.define("THREADS", schedule.threads);
        writer_.define("VALUES", schedule.values);
        writer_.define("ROWS", schedule.rows);
        writer_.define("PARTS", schedule.parts);
        writer_.define("SLABS", schedule.slabs);
        writer_.define("PITCH", schedule.pitch);
        writer_.define("FIRST_RADIX", radices.front());
        writer_.define("LAST_RADIX", radices.back());
        writer_.define("LOAD_ACROSS", form_.load_across && schedule.rows > 1);
        // Work-items change their coordinates at an exchange, and a single pass has none.
        writer_.define("STORE_ACROSS",
                       (radices.size() > 1 ? form_.store_across : form_.load_across) && schedule.rows > 1);
        writer_.launch("fft/gpu", description(), divide_up(element_count(rows_), schedule.rows),
                       schedule.rows * schedule.threads,
                       schedule.local_bytes + joining_bytes(schedule.rows * schedule.threads));
    }

    void launch(const TileSchedule& schedule) {
        std::vector<Pass> passes;
        for (const TilePass& pass : schedule.passes) {
            passes.push_back({pass.radix,
                              pass.chunk == 0 ? PassFile::tile : PassFile::tile_prime,
                              {{"ROUNDS", pass.rounds}, {"CHUNK", pass.chunk}}});
        }
        // Row after row uses memory best, but finds each value's row anew, which takes divisions among several axes.
        const bool keeps_to_rows =
            problem_.folds_bins() || (rank_of(rows_) > 1 && schedule.group_size / schedule.rows >= least_items_per_row);
        const auto order = [&](bool across) { return across ? "ACROSS" : keeps_to_rows ? "ALONG" : "ROW_AFTER_ROW"; };
        writer_.define("TWIDDLES", passes_.write("passes", passes));
        writer_.define("LANES_T", "real");
        writer_.define("ROWS", schedule.rows);
        writer_.define("REAL_INPUT", !is_complex(problem_.load.type));
        writer_.define("LOAD_ORDER", order(form_.load_across));
        writer_.define("STORE_ORDER", order(form_.store_across));
        writer_.launch("fft/tile", description(), divide_up(element_count(rows_), schedule.rows), schedule.group_size,
                       schedule.local_bytes + joining_bytes(schedule.group_size));
    }

    void launch(const CpuSchedule& schedule) {
        const int64_t lanes = schedule.lanes;
        const int64_t rows = element_count(rows_), grain = schedule.rows_in_lanes ? lanes : 1;
        const int64_t rows_per_item =
            divide_up(rows, grain * cpu_items_per_unit * target_.limits.compute_units) * grain;
        const int64_t items = divide_up(rows, rows_per_item);
        std::vector<Pass> passes;
        passes.reserve(schedule.radices.size());
        for (const int radix : schedule.radices) passes.push_back({radix, PassFile::cpu});
        writer_.define("TWIDDLES", passes_.write("passes", passes));
        if (!schedule.rows_in_lanes) {
            passes_.write_butterfly(static_cast<int>(lanes));
            writer_.define("JOINS", writer_.pointer(lane_joins(recipe_, target_.type, form_.length, lanes), false));
        }
        writer_.define("LANES", lanes);
        writer_.define("LANES_T", fmt::format("{}{}", info(info(target_.type).part).cl_name, lanes));
        writer_.define("PITCH", schedule.pitch);
        writer_.define("ROWS_PER_ITEM", writer_.index(rows_per_item));
        writer_.define("SCRATCH",
                       writer_.pointer(recipe_.temporary(target_.type, {items, 2, schedule.pitch, lanes}), true));
        // The totals of each work-item, with room for a field of any alignment.
        const int64_t tuples = round_up(problem_.outputs() * grain, 16);
        const int64_t total_bytes = problem_.totalling ? problem_.totalling->folding.bytes() * tuples : 0;
        writer_.define("TUPLES", tuples);
        if (total_bytes > 0)
            writer_.define("TOTALS", writer_.pointer(recipe_.temporary(ElementType::u8, {items, total_bytes}), true));
        writer_.launch(schedule.rows_in_lanes ? "fft/cpu" : "fft/cpu_row", description(), items, 1);
    }

    Recipe& recipe_;
    const FftTarget& target_;
    const Forward& problem_;
    KernelForm form_;
    bool is_bluestein_;
    Shape rows_;
    KernelWriter writer_;
    PassWriter passes_;
};

}  // namespace

bool fits_one_kernel(const FftTarget& target, const KernelForm& form) {
    if (target.style.longest_kernel != 0 && form.length > target.style.longest_kernel) return false;
    if (target.limits.schedule == Schedule::cpu) return cpu_schedule(target, form).has_value();
    return register_schedule(target, form) || tile_schedule(target, form);
}

void add_stockham(Recipe& recipe, const FftTarget& target, const Forward& problem,
                  const std::optional<Convolution>& convolution) {
    Generator(recipe, target, problem, convolution).launch();
}

Convolution::Between filtering(const LoadHook& filter) {
    return [filter](KernelWriter& w, const Index& index, const std::string& value) {
        const ElementType type = filter.type;
        return evaluate(w, conjugate(type), {evaluate(w, product(type, type), {value, filter.read(w, index)})});
    };
}

StoreHook taking_terms(const Folding& folding, const Relay& results, ElementType type) {
    return {{type, folding.shape, dense_layout(folding.shape).strides, {}},
            [=](KernelWriter& w, const Index& index, const std::string& value) {
                results.hold(value);
                w.line(fmt::format("{{ tuple_t next;{} TAKE(&next) }}", folding.read_terms(w, 0, index, "next.")));
            }};
}

}  // namespace clw
