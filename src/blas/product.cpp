#include "blas/product.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "blas/fold.hpp"
#include "codegen/index_maps.hpp"

namespace clw::blas {
namespace {

// From this many multiply-adds, a program of its own for each pattern of steps is worth compiling.
constexpr double specialising_work = 8192;
// A product with at most this many multiply-adds would leave even the smallest tile nearly empty.
constexpr double untiled_work = 512;

double work_of(const Product& product) {
    return static_cast<double>(product.c.rows() * product.c.columns()) * product.a.columns();
}

bool is_tiled(int64_t rows, int64_t columns, int64_t terms) {
    return std::min({rows, columns, terms}) > 1 && static_cast<double>(rows * columns) * terms > untiled_work;
}

// Below and above the main one, those that can hold other values than 0.
std::pair<int64_t, int64_t> diagonals_of(const Matrix& matrix) {
    const int64_t widest = std::max(matrix.below, matrix.above);
    return matrix.mirrored ? std::pair(widest, widest) : std::pair(matrix.below, matrix.above);
}

bool are_equal(const Matrix& a, const Matrix& b) {
    return !a.structured && !b.structured && a.elements.slot == b.elements.slot &&
           a.elements.layout == b.elements.layout && (a.conjugated == b.conjugated || !is_complex(a.elements.type));
}

// The steps of the array that has the most traffic, for the axes [batch..., row, column, term].
std::vector<int64_t> leading_steps(const LoadHook& a, const LoadHook& b, const StoreHook& c) {
    const int rank = rank_of(c.shape);
    if (c.shape.back() == 1) return inserted(a.steps, rank - 1, 0);
    if (from_end(c.shape, 2) == 1) return inserted(with(b.steps, rank - 2, 0), rank, from_end(b.steps, 2));
    return inserted(c.steps, rank, INT64_MAX);
}

// Each element of C is a sum of its own. That of a structured A runs only over the diagonals that are not zero, so a
// narrow band costs little, and a NaN in B spreads no further than in netlib's loops.
void add_folded(Recipe& recipe, const Target& target, const Product& product) {
    const Matrix& matrix = product.a;
    const bool specialise = work_of(product) * element_count(product.c.batch()) >= specialising_work;
    const LoadHook a = load_matrix(matrix, specialise), b = load_matrix(product.b, specialise);
    const StoreHook c = blend_into(product.c, product.alpha, product.beta);
    const int64_t below = diagonals_of(matrix).first, above = diagonals_of(matrix).second;
    const int rank = rank_of(c.shape);

    const auto multiply = [=](KernelWriter& w, const Index& index, const std::string& k) {
        const Index batch(index.begin(), index.end() - 3);
        const std::string left = a.read(w, extended(batch, index[rank - 2], k));
        return fmt::format("times({}, {})", left, b.read(w, extended(batch, k, index[rank - 1])));
    };
    LoadHook terms{
        {a.type, inserted(c.shape, rank, std::min(matrix.columns(), below + above + 1)), leading_steps(a, b, c), {}},
        [=](KernelWriter& w, const Index& index) { return w.let(a.type, multiply(w, index, index.back())); }};
    if (matrix.structured) {
        terms.read = [=, columns = matrix.columns()](KernelWriter& w, const Index& index) {
            const std::string& row = index[rank - 2];
            const std::string k =
                w.let("index_t", fmt::format("max((index_t)0, {} - {}) + {}", row, w.index(below), index.back()));
            const std::string limit = w.index(columns);
            std::string term = w.let(a.type, "0");
            w.when(fmt::format("{0} < {1} && {0} - {2} <= {3}", k, limit, row, w.index(above)),
                   [&] { w.line(term + " = " + multiply(w, index, k) + ";"); });
            return term;
        };
    }
    add_fold(recipe, target, Fold::sum, terms, c);
}

}  // namespace

void add_product(Recipe& recipe, const Target& target, const Product& product) {
    const Matrix& c = product.c;
    if (product.a.columns() == 0) return add_scaling(recipe, target, c, product.beta);
    if (!is_tiled(c.rows(), c.columns(), product.a.columns())) return add_folded(recipe, target, product);
    const auto [below, above] = diagonals_of(product.a);
    add_gemm(recipe, target,
             {load_matrix(product.a, false), load_matrix(transposed(product.b), false),
              blend_into(c, product.alpha, product.beta), c.below, c.above, below, above,
              are_equal(product.a, transposed(product.b))});
}

void add_product(Recipe& recipe, const Target& target, const Gemm& gemm) {
    const int rank = rank_of(gemm.store.shape);
    const int64_t rows = from_end(gemm.store.shape, 2), columns = gemm.store.shape.back();
    if (is_tiled(rows, columns, gemm.left.shape.back())) return add_gemm(recipe, target, gemm);
    const auto spread = [&](const LoadHook& factor, int missing) {
        return remap(factor, {inserted(gemm.store.shape, rank, factor.shape.back()), inserted(factor.steps, missing, 0),
                              [missing](KernelWriter&, const Index& index) { return without(index, missing); }});
    };
    const LoadHook left = spread(gemm.left, rank - 1), right = spread(gemm.right, rank - 2);
    const ElementType type = left.type;
    add_fold(recipe, target, Fold::sum,
             apply(product(type, type), {rows < columns ? right : left, rows < columns ? left : right}), gemm.store);
}

// As a product with no terms, whose factors are never read.
void add_scaling(Recipe& recipe, const Target& target, const Matrix& c, const LoadHook& beta) {
    const Matrix plain = general(c.elements);
    add_folded(
        recipe, target,
        {block(plain, 0, 0, c.rows(), 0), block(plain, 0, 0, 0, c.columns()), c, constant(c.elements.type, 0), beta});
}

}  // namespace clw::blas
