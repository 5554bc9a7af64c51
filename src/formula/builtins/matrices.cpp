// numpy.linalg's factorisations, of the last two axes.
#include "formula/graph/matrices.hpp"

#include <algorithm>

#include "formula/builtins/builtins.hpp"

namespace clw::formula {
namespace {

constexpr int64_t greatest_matrix_order = 256;
constexpr int64_t most_coefficients = 64;

int64_t rows_of(Value a) { return a.shape()[a.rank() - 2]; }
int64_t columns_of(Value a) { return a.shape().back(); }
Value transposed(Value a) { return graph::move_axis(a, a.rank() - 1, a.rank() - 2); }
Value conjugated(Value a) { return is_complex(a.type()) ? graph::map(conjugate(a.type()), {a}) : a; }
Value adjoint(Value a) { return conjugated(transposed(a)); }
Value as_vector(Value row) { return graph::without_unit_axis(row, row.rank() - 2); }

// The kernels have no double on a device without it.
ElementType factorised_type(Builder& b, const Terms& operands) {
    const ElementType type = b.common_type(operands, true);
    if (b.precisions.has_fp64) return type;
    return is_complex(type) ? ElementType::c64 : ElementType::f32;
}

Term matrices(Builder& b, const Term& given) {
    Term a = b.array(given);
    if (a.rank() < 2) refuse("expected a matrix or a batch of them, not {}", describe(a));
    return a;
}

void check_order(int64_t order, const Term& a, const char* advice = "") {
    if (order == graph::varies) {
        refuse(
            "the matrices of {} change their size with the block; make time an axis of the batch, as frames() does{}",
            describe(a), advice);
    }
    if (order > greatest_matrix_order) {
        fail(CLW_ERROR_LIMIT, "the matrices of {} need factors of order {}, and the limit is {}{}", describe(a), order,
             greatest_matrix_order, advice);
    }
}

Term square_matrices(Builder& b, const Term& given) {
    Term a = matrices(b, given);
    if (rows_of(a.array) == graph::varies || columns_of(a.array) == graph::varies) check_order(graph::varies, a);
    if (rows_of(a.array) != columns_of(a.array))
        fail(CLW_ERROR_SHAPE, "the last two axes must make square matrices, unlike those of {}", describe(a));
    check_order(rows_of(a.array), a);
    return a;
}

Value floating(Builder& b, const Term& a) { return b.as(a, factorised_type(b, {a})); }

Term named_factors(Builder& b, const Term& a, const Values& factors, std::vector<std::string> names) {
    Term tuple = tuple_term({});
    for (const Value factor : factors) tuple.items.push_back(b.computed(factor, grade_of({a})));
    tuple.names = std::move(names);
    return tuple;
}

// x, unless it is infinite: then reading it fails, and names that matrix of a. Time counts from the stream's start.
Value unless_infinite(Value x, Value a, const std::string& fault) {
    const int axes = a.rank() - 2;
    const auto index = [&](int axis) {
        return graph::along_axis(graph::counter(a.graph(), graph::length_of(a, axis)), axis, a.rank());
    };
    const Value zero = graph::number(a.graph(), 0, ElementType::i64);
    std::array<Value, 2> details{axes > 0 ? index(0) : zero, axes > 1 ? index(1) : zero};
    std::string which = axes == 0   ? "the matrix"
                        : axes == 1 ? "matrix {0} of the batch"
                                    : "matrix [{0}, {1}] of the batch";
    if (axes > 2) {
        which = "matrix {0} of the flattened batch";
        details = {zero, zero};
        for (int axis = 0; axis < axes; ++axis) {
            if (a.shape()[axis] == graph::varies) {
                which = "at step {1} in time, matrix {0} of the other axes, flattened,";
                details[1] = index(axis);
                continue;
            }
            const Value length = graph::number(a.graph(), a.shape()[axis], ElementType::i64);
            details[0] = graph::map({ElementType::i64, "$0 * $1 + $2"}, {details[0], length, index(axis)});
        }
    }
    const Value fine = graph::map({ElementType::u8, is_complex(x.type()) ? "!isinf($0.x)" : "!isinf($0)"}, {x});
    const char* precision = is_double(x.type()) ? "double" : "single";
    return graph::check(x, fine, details,
                        fmt::format("{} is {}, as far as {} precision can tell", which, fault, precision));
}

Term solve(Builder& b, const Terms& in) {
    const Term a = square_matrices(b, in[0]), sides = b.signal(in[1]);
    const ElementType type = factorised_type(b, {a, sides});
    const bool is_vector = sides.rank() == 1;
    const Value right = is_vector ? graph::with_unit_axis(b.as(sides, type), 1) : b.as(sides, type);
    if (rows_of(right) != rows_of(a.array)) {
        fail(CLW_ERROR_SHAPE,
             "the shapes {} and {} clash: b needs a row for each of a's. For a batch of vectors, write "
             "solve(a, b[..., None])[..., 0]",
             graph::spelled(a.shape()), graph::spelled(sides.shape()));
    }
    const Value x = unless_infinite(graph::solution(b.as(a, type), right), a.array, "singular");
    return b.computed(is_vector ? graph::without_unit_axis(x, x.last_axis()) : x, grade_of({a, sides}));
}

Term cholesky(Builder& b, const Terms& in) {
    const Term a = square_matrices(b, in[0]);
    const auto turned = [is_upper = b.flag(in[1], "upper")](Value x) { return is_upper ? transposed(x) : x; };
    const Value lower = graph::cholesky_factor(turned(floating(b, a)));
    return b.computed(turned(unless_infinite(lower, a.array, "not positive definite")), grade_of({a}));
}

Term eigh(Builder& b, const Terms& in) {
    const Term a = square_matrices(b, in[0]);
    const std::string triangle = word_of(in[1], "UPLO", {"L", "U", "l", "u"});
    const Value values = floating(b, a);
    const graph::Eigensystem system = graph::eigensystem(triangle == "L" || triangle == "l" ? values : adjoint(values));
    return named_factors(b, a, {as_vector(system.values), system.vectors}, {"eigenvalues", "eigenvectors"});
}

Term qr(Builder& b, const Terms& in) {
    const Term a = matrices(b, in[0]);
    const std::string mode = word_of(in[1], "mode", {"reduced", "complete", "r"});
    const int64_t rows = rows_of(a.array), columns = columns_of(a.array);
    check_order(columns, a);
    if (mode == "complete") check_order(rows, a, "; the mode \"reduced\" takes any number of rows");
    const int64_t order = mode == "complete" ? rows : rows == graph::varies ? columns : std::min(rows, columns);
    const graph::QrFactors factors = graph::qr_factors(floating(b, a), order);
    return mode == "r" ? b.computed(factors.r, grade_of({a})) : named_factors(b, a, {factors.q, factors.r}, {"Q", "R"});
}

// Orthonormal columns that are those of u, but for its columns of zeros, which come last.
Value completed(Value u) {
    const Value q = graph::qr_factors(u, columns_of(u)).q;
    const Value agreement = graph::fold(graph::multiply(conjugated(q), u), Reduction::sum, u.rank() - 2);
    return graph::map({u.type(), is_complex(u.type()) ? "$1.x < 0 ? -$0 : $0" : "$1 < 0 ? -$0 : $0"},
                      {q, graph::with_unit_axis(agreement, u.rank() - 2)});
}

// Of a matrix that is not wide. A tall one is first reduced to its triangle.
graph::SingularSystem tall_singular_system(Value a, bool is_full) {
    const int64_t n = columns_of(a);
    const bool is_square = rows_of(a) == n;
    const graph::QrFactors factors = graph::qr_factors(a, is_full ? rows_of(a) : n);
    const Value square = is_square ? a : is_full ? graph::slice(factors.r, a.rank() - 2, 0, n) : factors.r;
    graph::SingularSystem system = graph::singular_system(square);
    system.u = completed(system.u);
    if (is_square) return system;
    const int last = a.last_axis();
    system.u = graph::matrix_product(is_full ? graph::slice(factors.q, last, 0, n) : factors.q, system.u);
    if (is_full) system.u = graph::concatenate({system.u, graph::slice(factors.q, last, n, graph::beyond)}, last);
    return system;
}

Term svd(Builder& b, const Terms& in) {
    const Term a = matrices(b, in[0]);
    const bool has_vectors = b.flag(in[2], "compute_uv"), is_full = b.flag(in[1], "full_matrices") && has_vectors;
    if (b.flag(in[3], "hermitian")) refuse("hermitian=True is not built; leave it out, or use eigh");
    const int64_t rows = rows_of(a.array), columns = columns_of(a.array);
    const bool is_wide = columns == graph::varies || (rows != graph::varies && rows < columns);
    const Value tall = is_wide ? adjoint(floating(b, a)) : floating(b, a);
    check_order(columns_of(tall), a);
    if (is_full) check_order(rows_of(tall), a, "; with full_matrices=False the longer side may have any length");
    const auto [s, left, right] = tall_singular_system(tall, is_full);
    if (!has_vectors) return b.computed(as_vector(s), grade_of({a}));
    return named_factors(b, a, {is_wide ? right : left, as_vector(s), adjoint(is_wide ? left : right)},
                         {"U", "S", "Vh"});
}

// Horner's rule.
Term polyval(Builder& b, const Terms& in) {
    const Term p = b.signal(in[0]), x = b.array(in[1]);
    const int64_t count = p.shape()[0];
    if (count == graph::varies) refuse("the number of coefficients changes with the block; the signal comes second");
    if (count > most_coefficients)
        fail(CLW_ERROR_LIMIT, "p has {} coefficients, and the limit is {}; p comes before x", count, most_coefficients);
    Term y = binary(b, "*", x, whole(0));
    for (const Term& coefficient : unpacked(b, p, count)) y = binary(b, "+", binary(b, "*", y, x), coefficient);
    return y;
}

}  // namespace

void add_matrices(Builtins& table) {
    table.emplace("solve", solve);
    table.emplace("cholesky", cholesky);
    table.emplace("eigh", eigh);
    table.emplace("qr", qr);
    table.emplace("svd", svd);
    table.emplace("polyval", polyval);
}

}  // namespace clw::formula
