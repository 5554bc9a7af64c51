#include "fft/stockham.hpp"

#include <fmt/core.h>

#include "fft/cpu_schedule.hpp"
#include "fft/passes.hpp"
#include "fft/real_hooks.hpp"

namespace clw {
namespace {

constexpr int64_t cpu_items_per_unit = 4;
constexpr int64_t least_seats = 8;  // fewer work-items along a row would waste much of each memory transaction

bool is_across(const Space& space, int axis) { return fastest_axis(space.steps) != axis; }

const Space& output_of(const Forward& problem) { return problem.sum ? problem.sum->totals : problem.store; }

// One kernel in the making.
class Generator {
public:
    Generator(Recipe& recipe, const FftTarget& target, const Forward& problem,
              const std::optional<Convolution>& convolution)
        : recipe_(recipe),
          target_(target),
          problem_(problem),
          form_{convolution ? convolution->filter.shape[problem.axis] : problem.inputs(), problem.splits_real,
                convolution.has_value(), is_across(problem.load, problem.axis),
                is_across(output_of(problem), problem.axis)},
          rows_(without(output_of(problem).shape, problem.axis)),
          writer_(recipe),
          passes_(writer_, recipe, target.type) {
        writer_.define("REAL", info(info(target.type).part).cl_name);
        writer_.define("REAL2", info(target.type).cl_name);
        writer_.define("LENGTH", form_.length);
        writer_.define("INPUTS", problem.inputs());
        writer_.define("OUTPUTS", problem.outputs());
        writer_.define("ROW_COUNT", writer_.index(element_count(rows_)));
        if (problem.splits_real)
            writer_.define("REAL_TURNS", writer_.pointer(real_turns(recipe, target.type, problem.inputs()), false));
        if (convolution && convolution->chirp) writer_.define("CHIRP", writer_.pointer(*convolution->chirp, false));
        writer_.parts_apart =
            target.limits.schedule == Schedule::cpu && !cpu_schedule(target, form_).value().rows_in_lanes;
        write_hooks(convolution);
    }

    void launch() {
        if (target_.limits.schedule == Schedule::cpu) return launch(cpu_schedule(target_, form_).value());
        const std::optional<RegisterSchedule> in_registers = register_schedule(target_, form_);
        const std::optional<TileSchedule> in_tile = tile_schedule(target_, form_);
        if (in_tile && (!in_registers || tile_is_faster(target_, form_, *in_registers))) return launch(*in_tile);
        launch(in_registers.value());
    }

private:
    // The functions through which a kernel reaches value n of frame f of the row `at`.
    void write_hooks(const std::optional<Convolution>& convolution) {
        const int axis = problem_.axis;
        const std::optional<FrameSum>& sum = problem_.sum;
        std::vector<int64_t> steps = form_.load_across ? problem_.load.steps : output_of(problem_).steps;
        if (sum) steps[sum->axis] = 0;
        const Index total = inserted(writer_.write_locate(rows_, fastest_axis(without(steps, axis))), axis, "n");
        Index element = total;
        std::string has_frame = "true";
        if (sum) {
            std::string& frame = element[sum->axis];
            frame = "(" + frame + " * FRAMES_PER_TOTAL + f)";
            has_frame = frame + " < " + writer_.index(problem_.load.shape[sum->axis]);
            writer_.define("SUMMING", "");
            writer_.define("SPARES_REGISTERS", target_.limits.spares_registers());
            writer_.function("void store_total(PARAMETERS, place_t at, index_t n, real2 total)", [&] {
                sum->totals.write(writer_, total, is_complex(sum->totals.type) ? "total" : "total.x");
                return "";
            });
        }
        writer_.define("FRAMES_PER_TOTAL", sum ? writer_.index(sum->frames_per_total) : "1");
        writer_.function("bool has_frame(PARAMETERS, place_t at, index_t f)", [&] { return has_frame; });
        writer_.function("real2 load(PARAMETERS, place_t at, index_t f, index_t n)",
                         [&] { return converted(problem_.load, target_.type).read(writer_, element); });
        writer_.function("void store(PARAMETERS, place_t at, index_t f, index_t n, real2 value, real2* total)", [&] {
            problem_.store.write(writer_, element, "value");
            return "";
        });
        if (!convolution) return;
        writer_.define("CONVOLVING", "");
        writer_.function("real2 filter(PARAMETERS, place_t at, index_t n)",
                         [&] { return convolution->filter.read(writer_, total); });
    }

    std::string description() const {
        return fmt::format("FFT of {}{}{}{}", problem_.inputs(), form_.splits_real ? " real pairs" : "",
                           form_.convolves ? fmt::format(", by a convolution of {}", form_.length) : "",
                           problem_.sum ? ", summed over frames" : "");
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
        // Work-items change seats at an exchange, and a single pass has none.
        writer_.define("STORE_ACROSS",
                       (radices.size() > 1 ? form_.store_across : form_.load_across) && schedule.rows > 1);
        writer_.launch("fft/gpu", description(), divide_up(element_count(rows_), schedule.rows),
                       schedule.rows * schedule.threads, schedule.local_bytes);
    }

    void launch(const TileSchedule& schedule) {
        std::vector<Pass> passes;
        for (const TilePass& pass : schedule.passes) {
            passes.push_back({pass.radix,
                              pass.chunk == 0 ? PassFile::tile : PassFile::tile_prime,
                              {{"ROUNDS", pass.rounds}, {"CHUNK", pass.chunk}}});
        }
        // Row after row uses memory best, but finds each value's row anew, which takes divisions among several axes.
        const bool keeps_to_rows = rank_of(rows_) > 1 && schedule.group_size / schedule.rows >= least_seats;
        const auto order = [&](bool across) { return across ? "ACROSS" : keeps_to_rows ? "ALONG" : "ROW_AFTER_ROW"; };
        writer_.define("TWIDDLES", passes_.write("passes", passes));
        writer_.define("LANES_T", "real");
        writer_.define("ROWS", schedule.rows);
        writer_.define("REAL_INPUT", !is_complex(problem_.load.type));
        writer_.define("LOAD_ORDER", order(form_.load_across));
        writer_.define("STORE_ORDER", order(form_.store_across));
        writer_.launch("fft/tile", description(), divide_up(element_count(rows_), schedule.rows), schedule.group_size,
                       schedule.local_bytes);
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
                       writer_.pointer(recipe_.temporary(target_.type, {items, 3, schedule.pitch, lanes}), true));
        writer_.launch(schedule.rows_in_lanes ? "fft/cpu" : "fft/cpu_row", description(), items, 1);
    }

    Recipe& recipe_;
    const FftTarget& target_;
    const Forward& problem_;
    KernelForm form_;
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

StoreHook running_total(const Space& space) {
    return {{space.type, space.shape, space.steps, {}},
            [complex = is_complex(space.type)](KernelWriter& writer, const Index&, const std::string& value) {
                writer.line(fmt::format(
                    fmt::runtime(complex ? "(*total).x += {0}.x; (*total).y += {0}.y;" : "(*total).x += {0};"), value));
            }};
}

}  // namespace clw
