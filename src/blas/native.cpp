#include "blas/native.hpp"

#include "blas/fold.hpp"
#include "blas/product.hpp"
#include "blas/solve.hpp"
#include "codegen/map.hpp"
#include "runtime/context.hpp"

namespace clw::blas {
namespace {

LoadHook scaled(const Operand& x, const Operand& alpha) {
    return apply(product(x.type, x.type), {load_from(x), number_from(alpha)});
}

// Takes x's values, and stores two combinations of them with y's: $0 is x, $1 is y, and `numbers` follow.
StoreHook store_pair(const Problem& problem, const std::string& first, const std::string& second,
                     const std::vector<LoadHook>& numbers) {
    const StoreHook x_out = store_to(problem.results[0]), y_out = store_to(problem.results[1]);
    const LoadHook y = load_from(problem.inputs[1]);
    return {{y.type, x_out.shape, x_out.steps, {}}, [=](KernelWriter& w, const Index& index, const std::string& x) {
                std::vector<std::string> values{x, y.read(w, index)};
                for (const LoadHook& number : numbers) values.push_back(number.read(w, {}));
                x_out.write(w, index, evaluate(w, {y.type, first}, values));
                y_out.write(w, index, evaluate(w, {y.type, second}, values));
            }};
}

void add_element_wise(Recipe& recipe, const Problem& problem) {
    const Operand &x = problem.inputs[0], &y = problem.result();
    const auto real_number = [&](Operand number) {
        number.type = info(x.type).part;
        return number_from(number);
    };
    switch (problem.call.routine) {
        case Routine::copy:
            return add_copy(recipe, x, y);
        case Routine::scal:
            return add_map(recipe, scaled(x, problem.alpha), store_to(y));
        case Routine::axpy:
            if (problem.call.alpha == 0.0) return add_copy(recipe, y, y);
            return add_map(recipe, apply({x.type, "$0 + $1"}, {scaled(x, problem.alpha), load_from(y)}), store_to(y));
        case Routine::swap:
            return add_map(recipe, load_from(x), store_pair(problem, "$1", "$0", {}));
        default:
            return add_map(recipe, load_from(x),
                           store_pair(problem, "$2 * $0 + $3 * $1", "$2 * $1 - $3 * $0",
                                      {real_number(problem.alpha), real_number(problem.beta)}));
    }
}

void add_reduction(Recipe& recipe, const Target& target, const Problem& problem) {
    const Routine routine = problem.call.routine;
    const Matrix x = transposed(as_column(problem.inputs[0]));
    Operand result = problem.result();
    result.layout.shape.push_back(1);
    result.layout.strides.push_back(0);
    if (routine == Routine::dot) {
        return add_product(recipe, target,
                           Product{conjugated_if(problem.call.conjugate, x), as_column(problem.inputs[1]),
                                   as_column(result), constant(result.type, 1), constant(result.type, 0)});
    }
    const Fold fold = routine == Routine::nrm2   ? Fold::norm
                      : routine == Routine::asum ? Fold::absolute_sum
                                                 : Fold::largest;
    add_fold(recipe, target, fold, load_matrix(x, true), store_to(result));
}

// X Y^T or X Y^H, and for two-sided updates the mirror image of that as well.
void add_update(Recipe& recipe, const Target& target, const Problem& problem, const Matrix& c) {
    const Call& call = problem.call;
    const auto factor = [&](const Operand& input) {
        return call.is_level3() ? with_op(general(input), call.op_a) : as_column(input);
    };
    const auto flipped = [&](const Matrix& matrix) {
        return conjugated_if(call.conjugate || c.hermitian, transposed(matrix));
    };
    const Matrix x = factor(problem.inputs.front()), y = factor(problem.inputs.back());
    const LoadHook alpha = number_from(problem.alpha);
    add_product(recipe, target, {x, flipped(y), c, conjugated_if(false, alpha), number_from(problem.beta)});
    if (call.routine != Routine::r2 && call.routine != Routine::r2k) return;
    add_product(recipe, target, {y, flipped(x), c, conjugated_if(c.hermitian, alpha), constant(problem.type(), 1)});
}

void add_matrix_routine(Recipe& recipe, const Target& target, const Problem& problem) {
    const Call& call = problem.call;
    const Extent extent = extent_of(problem);
    const auto plain = [&](const Operand& operand) { return call.is_level3() ? general(operand) : as_column(operand); };
    Matrix c = call.is_update() ? stored_in(problem.result(), call, extent.rows) : plain(problem.result());
    if (call.alpha == 0.0) return add_scaling(recipe, target, c, number_from(problem.beta));
    if (call.is_update()) return add_update(recipe, target, problem, c);

    Matrix a = with_op(stored_in(problem.inputs[0], call, extent.rows), call.op_a);
    Matrix b = with_op(plain(problem.inputs[1]), call.op_b);
    // B A is the transpose of A^T B^T.
    if (call.side == CLW_SIDE_RIGHT) {
        for (Matrix* matrix : {&a, &b, &c}) *matrix = transposed(*matrix);
    }
    if (!call.is_solve())
        return add_product(recipe, target, {a, b, c, number_from(problem.alpha), number_from(problem.beta)});
    if (call.routine == Routine::sm) {
        add_map(recipe, scaled(problem.inputs[1], problem.alpha), store_to(problem.result()));
    } else {
        add_copy(recipe, problem.inputs[1], problem.result());
    }
    add_solve(recipe, target, a, c);
}

}  // namespace

void add_native(Recipe& recipe, const Target& target, const Problem& problem) {
    if (problem.call.is_element_wise()) return add_element_wise(recipe, problem);
    if (problem.call.is_reduction()) return add_reduction(recipe, target, problem);
    add_matrix_routine(recipe, target, problem);
}

void add_copy(Recipe& recipe, Operand from, Operand to) {
    if (from.slot == to.slot && from.layout == to.layout) return;
    if (!is_dense(from.layout) || !is_dense(to.layout)) {
        merge_axes({&from.layout, &to.layout});
        return add_map(recipe, load_from(from), store_to(to));
    }
    const Runner copy = [from, to](Context& context, const std::vector<Binding>& bindings) {
        const Binding &source = bindings[from.slot], &target = bindings[to.slot];
        const int64_t bytes = info(from.type).bytes;
        context.queue().enqueueCopyBuffer(
            source.storage->buffer, target.storage->buffer, (source.offset + from.layout.offset) * bytes,
            (target.offset + to.layout.offset) * bytes, element_count(from.layout.shape) * bytes);
    };
    recipe.add(host_step("copy", {from.slot, to.slot}, copy));
}

}  // namespace clw::blas
