#include "fft/router.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "codegen/fold.hpp"
#include "fft/clfft_adapter.hpp"
#include "fft/native.hpp"
#include "fft/stockham.hpp"
#include "fft/styles.hpp"
#include "runtime/tuning.hpp"

namespace clw {
namespace {

// One kernel folds up to this many frames alone. More are shared out, and a second kernel adds the partial totals.
constexpr int64_t most_frames_unshared = 32;
constexpr int64_t least_frames_per_total = 4;
constexpr int64_t most_frames_per_total = 128;  // they are added without compensation
constexpr int64_t totals_per_compute_unit = 32;
constexpr int64_t bins_per_group = 4096;

const TunedChoice* tuned_choice(FftBackend backend, const std::string& problem) {
    if (!backend.tuning) return nullptr;
    const auto found = backend.tuning->choices.find(problem);
    return found == backend.tuning->choices.end() ? nullptr : &found->second;
}

// The tuned style, which the route then names; else the default.
FftStyle style_for(Recipe& recipe, FftBackend backend, const Transform& transform) {
    const std::string problem = tuning_name(transform);
    const TunedChoice* choice = tuned_choice(backend, problem);
    if (!choice || *choice == TunedChoice{"clfft", ""}) return {};
    for (const NamedStyle& named : fft_styles(recipe.limits().schedule, transform.length)) {
        if (!(*choice == TunedChoice{"native", named.name})) continue;
        recipe.route += fmt::format("; tuned for \"{}\"{}{}", problem, named.name.empty() ? "" : ", ", named.name);
        return named.style;
    }
    recipe.route +=
        fmt::format("; the tuning file's \"{}\" is ignored, as \"{}\" is no choice here", problem, describe(*choice));
    return {};
}

// Tuning times clFFT on the forward transform of dense rows. Anything else would cost it more kernels.
bool is_tuned_to_clfft(FftBackend backend, const Transform& transform) {
    const TunedChoice* choice = tuned_choice(backend, tuning_name(transform));
    return backend.name == FftBackend::Name::automatic && choice && *choice == TunedChoice{"clfft", ""} &&
           is_forward(transform.kind) && clfft_serves_directly(transform);
}

// In the default style: tuning times transforms that store every bin, which says little of these.
void fold_in_kernel(Recipe& recipe, Transform transform, const Relay& results, Folding folding) {
    const int axis = folding.axis;
    const int64_t frames = folding.shape[axis];
    transform.store = taking_terms(folding, results, output_type(transform.kind, info(transform.load.type).part));
    transform.totalling = {folding, axis, frames, folding.conclusion()};
    if (axis == transform.axis || frames <= most_frames_unshared) return add_native_transform(recipe, {}, transform);
    const int64_t groups =
        element_count(without(folding.shape, transform.axis)) * divide_up(transform.length / 2, bins_per_group);
    const int64_t per_total = std::clamp(groups / (totals_per_compute_unit * recipe.limits().compute_units),
                                         least_frames_per_total, most_frames_per_total);
    transform.totalling->frames_per_total = per_total;
    transform.totalling->totals = folding.divide(recipe, divide_up(frames, per_total));
    add_native_transform(recipe, {}, transform);
    add_folds(recipe, folding);
}

// A feeder that cannot share the transform's kernel gets its own.
void part_from_feeder(Recipe& recipe, FftBackend backend, Transform& transform) {
    if (!transform.feeder) return;
    if (backend.name != FftBackend::Name::clfft && native_can_feed(recipe.limits(), transform)) return;
    const Operand between = recipe.temporary(transform.load.type, transform.load.shape);
    Transform first = transform.feeder->transform;
    first.store = relayed(transform.feeder->results, output_type(first.kind, info(first.load.type).part),
                          {{transform.load, store_to(between)}});
    add_transform(recipe, backend, first);
    transform.load = load_from(between);
    transform.feeder = nullptr;
}

}  // namespace

FftRoutes fft_routes(Context& context, const DescribeWithFft& describe) {
    using Name = FftBackend::Name;
    const std::shared_ptr<const Tuning> tuning = tuning_of(context);
    const auto on = [&](Name name, const char* route) -> Describe {
        return [&describe, tuning, name, route](Recipe& recipe, const std::vector<Operand>& operands) {
            recipe.route = route;
            describe(recipe, operands, {name, tuning.get()});
            if (!tuning->fault.empty()) recipe.route += "; " + tuning->fault;
        };
    };
    const std::string& wanted = context.options().fft_backend;
    if (wanted == "native") return {on(Name::native, "native: forced by the option fft.backend"), nullptr};
    if (wanted == "clfft") return {on(Name::clfft, "clfft: forced by the option fft.backend"), nullptr};
    return {on(Name::automatic, "native: the default for FFTs"),
            on(Name::clfft, "clfft: the native kernel does not compile on this device")};
}

void compute_with_fft(Context& context, PlanKey key, const std::vector<const Array*>& arrays,
                      const DescribeWithFft& describe) {
    key.add(context.options().fft_backend);
    key.add(tuning_of(context)->stamp);
    run_plan(context, std::move(key), arrays, {}, [&] {
        const FftRoutes routes = fft_routes(context, describe);
        return make_plan(context, arrays, {}, routes.first, routes.fallback);
    });
}

void add_transform(Recipe& recipe, FftBackend backend, Transform transform) {
    part_from_feeder(recipe, backend, transform);
    if (transform.feeder) return add_native_transform(recipe, {}, transform);
    if (is_tuned_to_clfft(backend, transform)) {
        recipe.route = fmt::format("clfft: tuned for \"{}\"", tuning_name(transform));
    } else if (backend.name != FftBackend::Name::clfft) {
        return add_native_transform(recipe, style_for(recipe, backend, transform), transform);
    }
    add_clfft_transform(recipe, transform);
}

void add_folded_transform(Recipe& recipe, FftBackend backend, Transform transform, const Relay& results,
                          Folding folding) {
    part_from_feeder(recipe, backend, transform);
    if (backend.name != FftBackend::Name::clfft && native_can_fold(recipe.limits(), transform, folding))
        return fold_in_kernel(recipe, transform, results, folding);
    transform.store =
        relayed(results, output_type(transform.kind, info(transform.load.type).part), folding.store_terms(recipe));
    add_transform(recipe, backend, transform);
    add_folds(recipe, folding);
}

}  // namespace clw
