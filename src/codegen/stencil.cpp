#include "codegen/stencil.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <numeric>

#include "codegen/division.hpp"

namespace clw {
namespace {

constexpr int64_t weights_at_once = 16;  // as in cl/stencil/gpu.cl
constexpr int64_t most_phases = 8;
constexpr int64_t tiles_looked_at = 16;  // by a group, where most are not wanted
constexpr int64_t cpu_tile = 1024, cpu_strided_tile = 256;

class StencilKernel {
public:
    StencilKernel(Recipe& recipe, const Stencil& stencil)
        : recipe_(recipe),
          w_(recipe),
          stencil_(stencil),
          axis_(rank_of(stencil.store.shape) - 1),
          taps_(stencil.weights.shape.back()),
          outputs_(stencil.store.shape.back()),
          description_(fmt::format("filter of {} taps{}", taps_, stencil.wanted ? ", where FFTs do not serve" : "")) {
        w_.define("TAPS", w_.index(taps_));
        w_.define("OUTPUTS", w_.index(outputs_));
        w_.define("SAMPLES", w_.index(stencil.samples.shape.back()));
        w_.define("START", w_.index(stencil.start));
    }

    void launch_on_gpu() {
        const DeviceLimits& limits = w_.limits();
        const ElementType type = stencil_.store.type;
        const int64_t step = stencil_.step, bytes = info(type).bytes, depth = divide_up(taps_, step);
        // Odd, so that neighbouring work-items read different banks.
        const int64_t each = bytes == 16 || (bytes == 8 && limits.spares_registers()) ? 5
                             : bytes == 4 && !limits.spares_registers()               ? 13
                                                                                      : 9;
        int64_t size = std::min<int64_t>(step == 1 && depth <= 64 ? 64 : 128, usual_group_size(limits));
        int64_t phases = 0, teams = 0, chunk = 0, local_bytes = 0;
        do {
            phases = divide_up(step, divide_up(step, std::clamp<int64_t>(size / 8, 1, most_phases)));
            teams = std::min(size / phases, power_of_two(divide_up(outputs_, each), size));
            chunk = std::min(round_up(depth, weights_at_once), round_up(teams, weights_at_once));
            local_bytes = (round_up(teams * each + chunk - 1, teams) + chunk) * phases * bytes;
            size /= 2;
        } while (local_bytes > usable_local_bytes(limits) && size > 0);
        const int64_t tile = teams * each, turns = stencil_.wanted ? std::min(tiles_looked_at, teams * phases) : 1;
        w_.define("STEP", step);
        w_.define("EACH", each);
        w_.define("PHASES", phases);
        w_.define("CHUNK", chunk);
        w_.define("TURNS", turns);
        w_.define("SAMPLE", info(stencil_.samples.type).cl_name);
        w_.define("WEIGHT", info(stencil_.weights.type).cl_name);
        w_.define("RESULT", info(type).cl_name);
        const Index at = with(locate_tiles(tile), axis_, "n");
        w_.function("RESULT times_plus(SAMPLE x, WEIGHT h, RESULT sum)", [&] {
            const bool both = is_complex(stencil_.samples.type) && is_complex(stencil_.weights.type);
            return both ? "x.x * h + (x.y * (RESULT)(-h.y, h.x) + sum)" : "x * h + sum";
        });
        w_.function("SAMPLE sample(PARAMETERS, place_t at, index_t n)", [&] { return stencil_.samples.read(w_, at); });
        w_.function("WEIGHT weight(PARAMETERS, place_t at, index_t n)", [&] { return stencil_.weights.read(w_, at); });
        w_.procedure("void store(PARAMETERS, place_t at, index_t n, RESULT value)",
                     [&] { stencil_.store.write(w_, at, "value"); });
        w_.limit_work(type, static_cast<double>(turns * tile * taps_));
        // No group is to get the first tile of one row after the other.
        int64_t groups = divide_up(tiles_, turns);
        while (turns > 1 && std::gcd(groups, divide_up(outputs_, tile)) > 1) ++groups;
        if (stencil_.wanted) w_.define("GROUPS", w_.index(groups));
        w_.launch("stencil/gpu", description_, groups, teams * phases, local_bytes);
    }

    void launch_on_cpu() {
        const ElementType real = info(stencil_.store.type).part;
        const int64_t tile = stencil_.step == 1 ? cpu_tile : cpu_strided_tile;
        w_.parts_apart = true;
        w_.define("STEP", stencil_.step == 1 ? "(index_t)1" : w_.index(stencil_.step));
        w_.define("TILE", tile);
        w_.define("REAL", info(real).cl_name);
        w_.define("REAL16", fmt::format("{}16", info(real).cl_name));
        w_.define("SAMPLE_PARTS", is_complex(stencil_.samples.type) ? 2 : 1);
        w_.define("WEIGHT_PARTS", is_complex(stencil_.weights.type) ? 2 : 1);
        const Index at = locate_tiles(tile);
        write_strip("load_samples", stencil_.samples, at);
        write_strip("load_weights", stencil_.weights, at);
        w_.strip_function("void store(PARAMETERS, place_t at, index_t n, int count, const REAL* values)", [&] {
            const ElementType type = stencil_.store.type;
            const std::string value =
                is_complex(type) ? fmt::format("({})(values[l], values[PLANE + l])", info(type).cl_name) : "values[l]";
            stencil_.store.write(w_, with(at, axis_, "(n + l)"), w_.let(type, value));
        });
        launch_tasks(w_, "stencil/cpu", description_, tiles_, std::min(tile, outputs_) * divide_up(taps_, 16));
    }

private:
    Index locate_tiles(int64_t tile) {
        const int64_t in_row = divide_up(outputs_, tile);
        tiles_ = element_count(with(stencil_.store.shape, axis_, in_row));
        recipe_.note_extent(std::abs(stencil_.start) + (in_row + 2) * tile * stencil_.step + taps_);
        Index at =
            locate_chunks(w_, {stencil_.store.type, stencil_.store.shape, stencil_.samples.steps, {}}, axis_, in_row);
        if (!stencil_.wanted) return at;
        w_.define("SEGMENT", stencil_.segment);
        w_.function("int is_wanted(PARAMETERS, place_t at, index_t n)",
                    [&] { return stencil_.wanted->read(w_, with(at, axis_, "n")); });
        return at;
    }

    void write_strip(const std::string& name, const LoadHook& load, const Index& at) {
        w_.strip_function("void " + name + "(PARAMETERS, place_t at, index_t n, int count, REAL* values)", [&] {
            const std::string value = load.read(w_, with(at, axis_, "(n + l * STEP)"));
            w_.line(is_complex(load.type) ? fmt::format("values[l] = {0}.x; values[PLANE + l] = {0}.y;", value)
                                          : fmt::format("values[l] = {};", value));
        });
    }

    Recipe& recipe_;
    KernelWriter w_;
    const Stencil& stencil_;
    int axis_;
    int64_t taps_, outputs_, tiles_ = 0;
    std::string description_;
};

}  // namespace

void add_stencil(Recipe& recipe, const Stencil& stencil) {
    StencilKernel kernel(recipe, stencil);
    recipe.limits().schedule == Schedule::gpu ? kernel.launch_on_gpu() : kernel.launch_on_cpu();
}

}  // namespace clw
