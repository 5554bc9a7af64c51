#include "blas/clblast_check.hpp"

#include <cmath>
#include <map>
#include <random>

#include "array/compute.hpp"
#include "array/host_values.hpp"
#include "blas/blas.hpp"
#include "blas/checks.hpp"
#include "blas/clblast_calls.hpp"

namespace clw::blas {
namespace {

struct Verdicts {
    std::mutex mutex;
    std::map<std::string, std::string> faults;
};

// CLBlast has kernels of their own for round lengths, and for large products.
int64_t order_like(const DeviceInfo& device, const Problem& problem) {
    const Extent extent = extent_of(problem);
    const bool is_round = (problem.call.is_reduction() ? extent.terms : extent.rows) % 64 == 0;
    const int64_t large = problem.call.is_level3() ? clblast_large_order(device, problem.type()) : 0;
    const double work = static_cast<double>(extent.rows * extent.columns) * static_cast<double>(extent.terms);
    if (large > 0 && work >= std::pow(large, 3)) return large + (is_round ? 0 : 3);
    return is_round ? 256 : 67;
}

// Square and well conditioned, whatever the caller's numbers are.
Call tamed(Call call, int64_t order) {
    if (call.alpha != 1.0) call.alpha = 1.5;
    if (call.beta != 0.0 && call.beta != 1.0) call.beta = 0.5;
    if (call.is_solve()) call.diagonal = CLW_DIAGONAL_UNIT;
    if (call.format == Format::banded && call.kind == Kind::general) {
        call.columns = static_cast<int32_t>(order);
        call.below = call.above = 1;
    }
    return call;
}

Shape input_shape(const Call& call, size_t input, int64_t order) {
    const bool is_stored_matrix = input == 0 && !call.is_update();
    if (is_stored_matrix && call.format == Format::packed) return {order * (order + 1) / 2};
    if (is_stored_matrix && call.format == Format::banded) return {order, 3};
    return Shape(call.input_rank(input), order);
}

HostValues answer_of(Context& context, const char* backend, const Problem& like, int64_t order) {
    std::minstd_rand random(static_cast<uint32_t>(order));
    const auto noise = [&](ElementType type, const Shape& shape, double most) {
        std::uniform_real_distribution<double> uniform(0, most);
        HostValues values(element_count(shape));
        for (auto& value : values) value = {uniform(random), is_complex(type) ? uniform(random) : 0};
        return array_of(context, type, shape, values);
    };
    const Call call = tamed(like.call, order);
    std::vector<Array> inputs;
    for (size_t i = 0; i < like.inputs.size(); ++i) {
        const double most = call.is_solve() && i == 0 ? 1.0 / static_cast<double>(order) : 1;
        inputs.push_back(noise(like.type(), input_shape(call, i, order), most));
    }
    const Checked checked = check(call, inputs);
    std::vector<std::optional<Array>> given(inputs.begin(), inputs.end());
    if (call.routine != Routine::swap) given = {noise(checked.result_type, checked.result_shape, 1)};
    Router router = router_of(context);
    router.backend = backend;
    router.clblast_fault = [](const Problem&) { return ""; };
    return values_of(context, execute(context, router, call, inputs, given).front());
}

}  // namespace

std::string check_clblast(Context& context, const Problem& problem) {
    OpenDevice& device = context.device();
    if (std::string misfit = prepare_clblast(device, problem.type()); !misfit.empty()) return misfit;
    const Call& call = problem.call;
    const int64_t order = order_like(device.info, problem);
    const PlanKey key("", problem.type(), call.routine, call.kind, call.format, call.op_a, call.op_b, order);
    auto& verdicts = device.attachments.get<Verdicts>();
    std::unique_lock lock(verdicts.mutex);
    if (const auto known = verdicts.faults.find(key.text()); known != verdicts.faults.end()) return known->second;
    lock.unlock();

    double error = 0;
    context.aside([&](Context& own) {
        error = relative_error(answer_of(own, "clblast", problem, order), answer_of(own, "native", problem, order));
    });
    const bool agrees = error <= (is_double(problem.type()) ? 1e-12 : 1e-4);
    lock.lock();
    return verdicts.faults[key.text()] =
               agrees
                   ? ""
                   : fmt::format("CLBlast failed its check of this routine with the driver {} (relative error {:.2g})",
                                 device.info.driver, error);
}

}  // namespace clw::blas
