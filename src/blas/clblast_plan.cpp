#include "blas/clblast_plan.hpp"

#include <algorithm>

#include "blas/clblast_calls.hpp"
#include "blas/native.hpp"
#include "codegen/index_maps.hpp"
#include "codegen/map.hpp"

namespace clw::blas {
namespace {

constexpr int64_t largest_padding = 128;

// CLBlast's triangular routines and scal overwrite their last input.
bool runs_in_place(const Call& call) { return call.kind == Kind::triangular || call.routine == Routine::scal; }

// These wait for the whole queue inside CLBlast, where no cancel reaches them.
bool waits(const Call& call) {
    return call.kind == Kind::triangular || call.routine == Routine::r2k ||
           (call.routine == Routine::mm && call.kind != Kind::general);
}

// The increment or leading dimension; 0 for a layout that CLBlast cannot take.
int64_t step_of(const Layout& layout, int rank) {
    if (rank == 0) return 1;
    const int64_t columns = layout.shape.back(), along = columns > 1 ? layout.strides.back() : 1;
    if (rank == 1) return std::max<int64_t>(along, 0);
    const int64_t down = from_end(layout.shape, 2) > 1 ? from_end(layout.strides, 2) : columns;
    return along == 1 && down >= columns ? down : 0;
}

bool is_usable(const Operand& operand, int rank, bool packed) {
    const int64_t step = step_of(operand.layout, rank);
    return packed ? step == 1 : step > 0;
}

// A transposed view of a general matrix is a plain one with the other op.
void undo_transposition(Operand& matrix, int32_t& op) {
    if (op == CLW_OP_CONJUGATE_TRANSPOSE || step_of(matrix.layout, 2) > 0) return;
    std::swap(*(matrix.layout.shape.end() - 2), matrix.layout.shape.back());
    std::swap(*(matrix.layout.strides.end() - 2), matrix.layout.strides.back());
    op = op == CLW_OP_NONE ? CLW_OP_TRANSPOSE : CLW_OP_NONE;
}

Operand dense_copy(Recipe& recipe, const Operand& operand) {
    Operand copy = recipe.temporary(operand.type, operand.layout.shape);
    add_copy(recipe, operand, copy);
    return copy;
}

void add_zeros(Recipe& recipe, Operand operand) {
    merge_axes({&operand.layout});
    add_map(recipe, broadcast(constant(operand.type, 0), operand.layout.shape), store_to(operand));
}

ClblastArray member_of(const Operand& operand, int rank, const std::vector<Binding>& bindings, int64_t member) {
    const Layout& layout = operand.layout;
    int64_t offset = bindings[operand.slot].offset + layout.offset;
    for (int axis = rank_of(layout.shape) - rank - 1; axis >= 0; member /= layout.shape[axis--]) {
        offset += member % layout.shape[axis] * layout.strides[axis];
    }
    return {bindings[operand.slot].storage->buffer(), static_cast<size_t>(offset),
            static_cast<size_t>(step_of(layout, rank))};
}

// How many rows of the result one call may have under the watchdog; 0 if the problem cannot be cut so. A solve is many
// short launches anyway.
int64_t rows_per_call(const Problem& problem, const DeviceLimits& limits) {
    const Call& call = problem.call;
    const Extent extent = extent_of(problem);
    const double most = most_work_per_unit(limits, problem.type()) * static_cast<double>(limits.compute_units) /
                        static_cast<double>(extent.columns * extent.terms);
    if (!call.is_level3() || call.is_solve() || most >= static_cast<double>(extent.rows)) return extent.rows;
    return call.kind == Kind::general ? static_cast<int64_t>(most) / largest_padding * largest_padding : 0;
}

// The same for some rows of the result. Unless they are all, it is a general product.
ClblastCall part_of(ClblastCall work, int64_t first, int64_t rows) {
    work.first.offset += first * (work.call.op_a == CLW_OP_NONE ? work.first.step : 1);
    work.result.offset += first * work.result.step;
    work.extent.rows = std::min(rows, work.extent.rows - first);
    return work;
}

void add_calls(Recipe& recipe, const Problem& problem) {
    const Call& call = problem.call;
    const ClblastCall pattern{call, problem.type(), extent_of(problem),
                              static_cast<size_t>(problem.inputs[0].layout.shape.back() - 1)};
    const int64_t rows = rows_per_call(problem, recipe.limits());
    const Runner run = [problem, pattern, rows](Context& context, const std::vector<Binding>& bindings) {
        ClblastCall work = pattern;
        work.call.alpha = bindings[problem.alpha.slot].number;
        work.call.beta = bindings[problem.beta.slot].number;
        for (int64_t member = 0; member < work.extent.batch; ++member) {
            work.first = member_of(problem.inputs.front(), work.call.input_rank(0), bindings, member);
            work.second = member_of(problem.inputs.back(), work.call.input_rank(1), bindings, member);
            work.result = member_of(problem.result(), work.call.result_rank(), bindings, member);
            for (int64_t first = 0; first < work.extent.rows; first += rows) {
                if (first > 0) context.queue().flush();
                run_clblast(context, part_of(work, first, rows));
            }
        }
    };
    recipe.add(
        host_step("CLBlast", {problem.inputs.front().slot, problem.inputs.back().slot, problem.result().slot}, run));
}

// Where CLBlast is to work, with what it must find there.
Operand stage_result(Recipe& recipe, const Problem& problem) {
    const Call& call = problem.call;
    const Operand& result = problem.result();
    // The triangular routines copy all of the buffer up to their operand, and misjudge its size if it has a step.
    const bool direct = call.kind != Kind::triangular && result.type == problem.type() &&
                        is_usable(result, call.result_rank(), call.is_update() && call.format == Format::packed);
    Operand staged = direct ? result : recipe.temporary(problem.type(), result.layout.shape);
    if (runs_in_place(call)) {
        add_copy(recipe, problem.inputs.back(), staged);
    } else if (call.routine == Routine::mv && call.beta == 0.0) {
        add_zeros(recipe, staged);  // which it multiplies by 0
    } else if (!call.is_reduction()) {
        add_copy(recipe, result, staged);
    }
    return staged;
}

}  // namespace

std::string clblast_obstacle(const Problem& problem, const Traits& traits, const Recipe& recipe) {
    const Call& call = problem.call;
    if (call.routine == Routine::nrm2) return "CLBlast's nrm2 overflows and underflows";
    if (call.routine == Routine::iamax) return "CLBlast's iamax can give the wrong index";
    const bool complex_symmetric = is_complex(problem.type()) && call.kind == Kind::symmetric;
    const bool odd_op =
        call.is_update() && call.op_a == (call.kind == Kind::hermitian ? CLW_OP_TRANSPOSE : CLW_OP_CONJUGATE_TRANSPOSE);
    if (call.routine == Routine::rot || (call.is_solve() && call.format != Format::full) ||
        (complex_symmetric && !call.is_level3()) || odd_op) {
        return "CLBlast lacks this routine";
    }
    if (call.format == Format::banded && problem.inputs[0].layout.shape.back() == 1)
        return "CLBlast refuses a band of one diagonal";
    if (recipe.is_wide()) return "CLBlast's indices have only 32 bits";
    if (!call.is_level3()) return "";
    if (rows_per_call(problem, recipe.limits()) == 0) return "CLBlast's one launch could trip the display's watchdog";
    const Extent extent = extent_of(problem);
    const double rows = extent.rows + largest_padding, columns = extent.columns + largest_padding,
                 terms = extent.terms + largest_padding;
    const double copies = rows * columns + (rows + columns) * terms;
    const bool fits = copies < Recipe::narrow_limit &&
                      copies * info(problem.type()).bytes <= static_cast<double>(traits.max_array_bytes);
    return fits ? "" : "CLBlast's padded copies would be too large";
}

void add_clblast(Recipe& recipe, Problem problem) {
    Call& call = problem.call;
    if (waits(call)) recipe.add(host_step("wait", {}, [](Context& context, const auto&) { context.finish(); }));
    if (call.kind == Kind::general && call.format == Format::full &&
        (call.routine == Routine::mv || call.routine == Routine::mm)) {
        undo_transposition(problem.inputs[0], call.op_a);
        if (call.is_level3()) undo_transposition(problem.inputs[1], call.op_b);
    }
    const Problem given = problem;
    problem.results[0] = stage_result(recipe, given);
    for (size_t i = 0; i < problem.inputs.size(); ++i) {
        Operand& input = problem.inputs[i];
        const bool is_result =
            runs_in_place(call) ? i + 1 == problem.inputs.size() : call.routine == Routine::swap && i == 0;
        if (is_result) {
            input = problem.result();
        } else if (!is_usable(input, call.input_rank(i),
                              i == 0 && !call.is_update() && call.format == Format::packed)) {
            input = dense_copy(recipe, input);
        }
    }
    add_calls(recipe, problem);
    if (call.routine == Routine::swap) add_copy(recipe, problem.inputs[1], given.inputs[1]);
    if (given.result().type == problem.type()) return add_copy(recipe, problem.result(), given.result());
    // asum leaves its real result in a complex element.
    add_map(recipe, apply({given.result().type, "$0.x"}, {load_from(problem.result())}), store_to(given.result()));
}

}  // namespace clw::blas
