#include "blas/call.hpp"

namespace clw::blas {

int Call::input_rank(size_t input) const {
    if (is_level3()) return 2;
    const bool is_matrix = input == 0 && (routine == Routine::mv || routine == Routine::sv);
    return is_matrix && format != Format::packed ? 2 : 1;
}

int Call::result_rank() const {
    if (is_reduction()) return 0;
    return is_level3() || (is_update() && format != Format::packed) ? 2 : 1;
}

void broadcast_to(Layout& layout, const Shape& batch, int rank) {
    const size_t missing = batch.size() + rank - layout.shape.size();
    layout.shape.insert(layout.shape.begin(), missing, 1);
    layout.strides.insert(layout.strides.begin(), missing, 0);
    for (size_t axis = 0; axis < batch.size(); ++axis) {
        if (layout.shape[axis] != batch[axis]) layout.strides[axis] = 0;
        layout.shape[axis] = batch[axis];
    }
}

Extent extent_of(const Problem& problem) {
    const Call& call = problem.call;
    const Shape& first = problem.inputs.front().layout.shape;
    const Shape& last = problem.inputs.back().layout.shape;
    const Shape& result = problem.result().layout.shape;
    const int64_t batch = element_count(batch_of(result, call.result_rank()));
    if (call.is_element_wise()) return {result.back(), 1, 1, batch};
    if (call.is_reduction()) return {1, 1, first.back(), batch};
    if (call.is_level3())
        return {from_end(result, 2), result.back(), from_end(first, call.op_a == CLW_OP_NONE ? 1 : 2), batch};
    if (call.is_update()) return {first.back(), last.back(), 1, batch};
    return {result.back(), 1, last.back(), batch};
}

}  // namespace clw::blas
