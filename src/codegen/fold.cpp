#include "codegen/fold.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/division.hpp"

namespace clw {
namespace {

constexpr int64_t least_specialised = 1 << 17;  // terms. Smaller folds share one program
constexpr int64_t least_terms_per_lane = 32;    // of a chunk
constexpr int64_t most_rows_beside = 64;
constexpr int64_t most_kept = 32;  // terms of a work-item
constexpr int64_t least_cpu_chunk = 16384;
constexpr int64_t cpu_strip_along = 256, cpu_strip_across = 1024;

// A stage's function, and one that calls that of the stage which it is given.
void write_stages(KernelWriter& w, const Folding& folding, const std::string& name, const std::string& parameters,
                  const std::string& arguments, const std::function<void(const std::string&, int)>& write) {
    for (int stage = 0; stage < folding.stages(); ++stage)
        write(fmt::format("void {}{}(PARAMETERS, {})", name, stage, parameters), stage);
    w.procedure(fmt::format("void {}(PARAMETERS, int stage, {})", name, parameters), [&] {
        for (int stage = 0; stage < folding.stages(); ++stage)
            w.line(fmt::format("if (stage == {1}) {0}{1}(ARGUMENTS, {2});", name, stage, arguments));
    });
}

// How one schedule divides a folding.
class FoldKernel {
public:
    FoldKernel(const DeviceLimits& limits, const Folding& folding)
        : limits_(limits),
          folding_(folding),
          axis_(folding.axis),
          terms_(folding.shape[axis_]),
          rows_(element_count(without(folding.shape, axis_))),
          lane_axis_(limits.schedule == Schedule::gpu ? fastest_axis(folding.terms()) : strip_axis(folding.terms())),
          along_(lane_axis_ == axis_ || rows_ == 1) {}

    // The terms of a chunk.
    int64_t span(int64_t groups_per_unit) const {
        const int64_t wanted = groups_per_unit * limits_.compute_units;
        if (folding_.needs_whole_rows()) return whole_span();
        if (limits_.schedule == Schedule::cpu) {
            const int64_t width = along_ ? 1 : std::min(cpu_strip_across, folding_.shape[lane_axis_]);
            return cut(std::min(wanted / 4 * width / rows_, terms_ * width / std::max(least_cpu_chunk, 64 * width)),
                       along_ ? cpu_strip_along : 1);
        }
        const int64_t lanes = lanes_for(terms_);
        // Whole rounds of all lanes, so that chunks start on memory's own boundaries.
        return cut(std::min(wanted * group_size() / (rows_ * lanes), terms_ / (lanes * least_terms_per_lane)),
                   lanes * 8);
    }
    int64_t whole_span() const { return std::max<int64_t>(terms_, 1); }

    void launch(Recipe& recipe, int64_t span, const StoreHook& store) const {
        KernelWriter w(recipe);
        w.define("TERMS", w.index(terms_));
        w.define("SPAN", w.index(span));
        w.define("STAGES", folding_.stages());
        w.define("MAPS", !folding_.maps.empty());
        folding_.write_arithmetic(w);
        limits_.schedule == Schedule::gpu ? launch_on_gpu(w, span, store) : launch_on_cpu(w, span, store);
    }

private:
    int64_t cut(int64_t chunks, int64_t grain) const {
        return chunks < 4 ? whole_span() : round_up(divide_up(terms_, chunks), grain);
    }
    int64_t group_size() const {
        const int64_t wanted = folding_.has_kept() && terms_ > (along_ ? 4096 : 64) ? 1024 : 256;
        return power_of_two(std::min(wanted, limits_.max_group_size),
                            usable_local_bytes(limits_) / (folding_.bytes() + 8));
    }

    // How many work-items share a chunk. Across, the rows of a group are enough to read whole lines of memory.
    int64_t lanes_for(int64_t terms) const {
        const int64_t size = group_size();
        if (along_) return power_of_two(divide_up(terms, terms <= 256 ? 8 : 16), size);
        const int64_t beside = power_of_two(folding_.shape[lane_axis_], std::min(most_rows_beside, size));
        return power_of_two(terms / 16, size / beside);
    }

    void launch_on_gpu(KernelWriter& w, int64_t span, const StoreHook& store) const {
        const int64_t size = group_size(), lanes = lanes_for(span);
        const bool is_special = rows_ * terms_ >= least_specialised;
        w.define("LANES", is_special ? std::to_string(lanes) : w.index(lanes));
        w.define("ALONG", is_special ? std::to_string(along_) : w.index(along_));
        const bool keeps = is_special && folding_.has_kept() && span <= most_kept * lanes;
        w.define("BATCH", keeps ? divide_up(span, lanes) : is_special ? power_of_two(divide_up(span, lanes), 8) : 4);
        w.define("KEEPS", keeps);
        w.define("HAS_FULL_BATCHES", is_special);
        w.define("JOINS_ITEMS", !is_special || lanes > 1);
        const Index at = locate_chunks(w, folding_.terms(), axis_, store.shape[axis_]), term = with(at, axis_, "term");
        w.procedure("void fetch(PARAMETERS, place_t at, index_t term, tuple_t* kept)", [&] {
            if (keeps) w.line(folding_.read_kept(w, term));
        });
        write_stages(w, folding_, "lift",
                     "place_t at, index_t term, const tuple_t* done, const tuple_t* kept, tuple_t* next",
                     "at, term, done, kept, next", [&](const std::string& signature, int stage) {
                         w.procedure(signature, [&] { w.line(folding_.read_terms(w, stage, term, "next->")); });
                     });
        write_stages(w, folding_, "settle", "place_t at, tuple_t* done", "at, done",
                     [&](const std::string& signature, int stage) {
                         w.procedure(signature, [&] { folding_.write_settled(w, stage, without(at, axis_)); });
                     });
        w.procedure("void store(PARAMETERS, place_t at, const tuple_t* done)", [&] { store.write(w, at, ""); });
        w.procedure("void map(PARAMETERS, place_t at, index_t term, const tuple_t* done, const tuple_t* kept)",
                    [&] { assign(w, folding_.maps, term); });
        w.launch("fold/gpu", folding_.description(), divide_up(element_count(store.shape), size / lanes), size,
                 size * folding_.bytes());
    }

    void launch_on_cpu(KernelWriter& w, int64_t span, const StoreHook& store) const {
        const int lane_axis = along_ ? axis_ : lane_axis_;
        const int64_t length = folding_.shape[lane_axis], strip = along_ ? cpu_strip_along : cpu_strip_across;
        Space tasks = folding_.terms();
        if (!along_) tasks.shape[lane_axis] = divide_up(length, strip);
        w.parts_apart = true;
        w.define("ALONG", along_);
        w.define("TUPLES", strip);
        w.define("LANE_AXIS", lane_axis);
        w.define("LENGTH", w.index(length));
        Index at = locate_chunks(w, tasks, axis_, store.shape[axis_]);
        if (!along_) at[lane_axis] = "(" + at[lane_axis] + " + l)";
        const Index term = with(at, axis_, along_ ? "(term + l)" : "term");
        write_stages(w, folding_, "take", "place_t at, index_t term, int count, const tuples_t* done, tuples_t* totals",
                     "at, term, count, done, totals", [&](const std::string& signature, int stage) {
                         w.strip_function(signature, [&] {
                             w.line("tuple_t next;" + folding_.read_terms(w, stage, term, "next."));
                             w.line(fmt::format("TAKE_IN_LANE({}, totals, l, &next)", stage));
                         });
                     });
        write_stages(w, folding_, "settle", "place_t at, int count, tuples_t* done", "at, count, done",
                     [&](const std::string& signature, int stage) {
                         w.strip_function(signature, [&] { folding_.write_settled(w, stage, without(at, axis_)); });
                     });
        w.strip_function("void store(PARAMETERS, place_t at, int count, const tuples_t* done)",
                         [&] { store.write(w, at, ""); });
        w.strip_function("void map(PARAMETERS, place_t at, index_t term, int count, const tuples_t* done)",
                         [&] { assign(w, folding_.maps, term); });
        launch_tasks(w, "fold/cpu", folding_.description(), element_count(with(tasks.shape, axis_, store.shape[axis_])),
                     span * (along_ ? 1 : std::min(strip, length)));
    }

    const DeviceLimits& limits_;
    const Folding folding_;
    int axis_;
    int64_t terms_, rows_;
    int lane_axis_;
    bool along_;
};

}  // namespace

void add_folds(Recipe& recipe, Folding folding, int64_t groups_per_unit) {
    const FoldKernel first(recipe.limits(), folding);
    const int64_t span = first.span(groups_per_unit);
    if (span < first.whole_span())
        first.launch(recipe, span, folding.divide(recipe, divide_up(first.whole_span(), span)));
    const FoldKernel last(recipe.limits(), folding);
    last.launch(recipe, last.whole_span(), folding.conclusion());
}

void add_sum(Recipe& recipe, const LoadHook& terms, int axis, const StoreHook& store) {
    Folding folding(terms.shape, axis);
    folding.results.push_back({folding.add(Reduction::sum, terms).value, store});
    add_folds(recipe, folding);
}

LoadHook folded(Reduction reduction, const LoadHook& terms, int axis) {
    const ElementType type = terms.type;
    return {{type, without(terms.shape, axis), without(terms.steps, axis), {}},
            [=](KernelWriter& w, const Index& index) {
                std::string total = terms.read(w, inserted(index, axis, "0"));
                for (int64_t term = 1; term < terms.shape[axis]; ++term) {
                    const std::string next = terms.read(w, inserted(index, axis, std::to_string(term)));
                    total = evaluate(w, joining(reduction, type), {total, next}, {type, type});
                }
                return total;
            }};
}

}  // namespace clw
