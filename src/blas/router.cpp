#include "blas/router.hpp"

#include <algorithm>

#include "blas/clblast_check.hpp"
#include "blas/clblast_plan.hpp"
#include "blas/fold.hpp"
#include "blas/native.hpp"
#include "blas/tilings.hpp"
#include "core/text.hpp"

namespace clw::blas {
namespace {

constexpr cl_device_info nvidia_capability_major = 0x4000;

Traits traits_of(const DeviceInfo& device) {
    Traits traits;
    cl_uint major = 0;
    if (device.extensions.find("cl_nv_device_attribute_query") != std::string::npos)
        device.handle.getInfo(nvidia_capability_major, &major);
    traits.native_is_faster = major > 0 || device.type == "cpu";
    traits.tensor_rows = major >= 9 ? 16 : major == 8 ? 8 : 0;
    traits.copies_directly = major >= 8;
    const cl_uint floats = device.handle.getInfo<CL_DEVICE_NATIVE_VECTOR_WIDTH_FLOAT>();
    traits.vector_bytes = floats >= 16 ? 64 : floats == 4 ? 16 : 32;
    traits.max_array_bytes = device.max_array_bytes;
    return traits;
}

struct Route {
    TunedChoice choice;
    std::string reason;
};

Route native(const std::string& reason) { return {{"native", ""}, reason}; }
Route clblast(const std::string& reason) { return {{"clblast", ""}, reason}; }

bool is_plain_gemv(const Call& call) {
    return call.routine == Routine::mv && call.kind == Kind::general && call.format == Format::full;
}

// Why CLBlast would be far slower on any device; empty if nothing says so.
std::string clblast_handicap(const Problem& problem, const Extent& extent) {
    const Call& call = problem.call;
    if (extent.batch > 1) return "CLBlast would take the batch one by one";
    if (call.format == Format::banded && problem.inputs[0].layout.shape.back() * 16 < extent.terms) {
        return "CLBlast would work through the zeros beside the band";
    }
    if (!call.is_reduction() && extent.terms >= 1024 && extent.terms >= 16 * std::max(extent.rows, extent.columns)) {
        return "CLBlast would not share out such long sums";
    }
    return "";
}

Route by_tuning_or_rule(const Router& router, const Problem& problem, const DeviceLimits& limits) {
    const Call& call = problem.call;
    const Extent extent = extent_of(problem);
    if (const std::string handicap = clblast_handicap(problem, extent); !handicap.empty()) return native(handicap);
    if (call.routine == Routine::mv && !is_plain_gemv(call)) return clblast("the default");
    const Tunable tunable = tunable_of(call.routine, problem.type(), extent, limits, router.traits);
    if (tunable.name.empty()) return clblast("the default");
    Route route =
        router.traits.native_is_faster ? native("faster than CLBlast on this kind of device") : clblast("the default");
    const auto tuned = router.tuning->choices.find(tunable.name);
    if (tuned == router.tuning->choices.end()) return route;
    if (std::count(tunable.choices.begin(), tunable.choices.end(), tuned->second) > 0) {
        return {tuned->second, fmt::format("tuned for \"{}\"{}{}", tunable.name,
                                           tuned->second.variant.empty() ? "" : ", ", tuned->second.variant)};
    }
    route.reason += fmt::format("; the tuning file's \"{}\" is ignored, as \"{}\" is no choice here", tunable.name,
                                describe(tuned->second));
    return route;
}

Route choose(const Router& router, const Problem& problem, const Recipe& recipe) {
    const Call& call = problem.call;
    if (router.cautious) return native("the first choice of kernels did not compile");
    const bool scales_input = call.routine != Routine::scal && call.routine != Routine::rot;
    if (extent_of(problem).terms == 0 || (call.alpha == 0.0 && scales_input))
        return native("no input needs to be read");
    Route route = router.backend == "clblast" ? clblast("") : by_tuning_or_rule(router, problem, recipe.limits());
    if (router.backend != "auto") {
        route.choice.backend = router.backend;
        route.reason = "set by blas.backend";
    }
    if (route.choice.backend == "native") return route;
    std::string obstacle = clblast_obstacle(problem, router.traits, recipe);
    if (obstacle.empty()) obstacle = router.clblast_fault(problem);
    if (!obstacle.empty() && router.strict) fail(CLW_ERROR_UNSUPPORTED, "{}", obstacle);
    return obstacle.empty() ? route : native(obstacle);
}

}  // namespace

Router router_of(Context& context) {
    auto& traits = context.attachments().get<std::optional<Traits>>();
    if (!traits) traits = traits_of(context.device().info);
    return {context.options().blas_backend, tuning_of(context), *traits,
            [&context](const Problem& problem) { return check_clblast(context, problem); }};
}

Tunable tunable_of(Routine routine, ElementType type, const Extent& extent, const DeviceLimits& limits,
                   const Traits& traits) {
    const std::string type_name = fold(info(type).name).substr(std::string_view("clw_").size());
    Tunable tunable;
    if (routine == Routine::dot || routine == Routine::mv) {
        tunable.name = (routine == Routine::dot ? "dot " : "gemv ") + type_name;
        for (const std::string& variant : fold_variants()) tunable.choices.push_back({"native", variant});
    } else if (routine == Routine::sm) {
        tunable.name = "trsm " + type_name;
    } else if (routine >= Routine::mm) {
        tunable.name = fmt::format("gemm {} {}", type_name, is_large(extent, type, limits) ? "large" : "small");
        for (const Tiling& tiling : tilings_for(extent, type, limits, traits))
            tunable.choices.push_back({"native", tiling.name()});
    }
    if (tunable.choices.empty()) tunable.choices.push_back({"native", ""});
    tunable.choices.push_back({"clblast", ""});
    return tunable;
}

std::optional<Target> native_target(Recipe& recipe, const Router& router, const Problem& problem) {
    const bool is_empty = element_count(problem.result().layout.shape) == 0;
    const Route route = is_empty ? native("the result is empty") : choose(router, problem, recipe);
    recipe.route = route.choice.backend + ": " + route.reason;
    if (!router.tuning->fault.empty()) recipe.route += "; " + router.tuning->fault;
    if (route.choice.backend == "clblast") return std::nullopt;
    return Target{router.traits, route.choice.variant, router.cautious};
}

void add_routed(Recipe& recipe, const Router& router, const Problem& problem) {
    const std::optional<Target> target = native_target(recipe, router, problem);
    if (!target) return add_clblast(recipe, problem);
    if (element_count(problem.result().layout.shape) > 0) add_native(recipe, *target, problem);
}

}  // namespace clw::blas
