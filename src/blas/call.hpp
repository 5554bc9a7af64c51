// A BLAS call, taken apart the way BLAS's names are: "hbmv" is a Hermitian, banded matrix and the routine mv.
#pragma once

#include <clwire/blas.h>

#include "codegen/recipe.hpp"

namespace clw::blas {

enum class Routine {
    swap,
    scal,
    copy,
    axpy,
    rot,  // with c as alpha and s as beta
    dot,
    nrm2,
    asum,
    iamax,
    mv,   // matrix times vector
    sv,   // solve for a vector
    r,    // rank-1 update
    r2,   // rank-2 update
    mm,   // matrix times matrix
    sm,   // solve for a matrix
    rk,   // rank-k update
    r2k,  // rank-2k update
};

enum class Kind { general, symmetric, hermitian, triangular };
enum class Format { full, banded, packed };

struct Call {
    Routine routine = Routine::mm;
    // Of the result in an update, else of the first input.
    Kind kind = Kind::general;
    Format format = Format::full;
    std::complex<double> alpha = 1, beta = 0;
    int32_t op_a = CLW_OP_NONE, op_b = CLW_OP_NONE;
    int32_t triangle = CLW_TRIANGLE_UPPER, diagonal = CLW_DIAGONAL_NON_UNIT, side = CLW_SIDE_LEFT;
    int32_t columns = 0, below = 0, above = 0;  // of a general band
    bool conjugate = false;                     // dotc and gerc

    bool is_element_wise() const { return routine <= Routine::rot; }
    bool is_reduction() const { return routine >= Routine::dot && routine <= Routine::iamax; }
    bool is_level3() const { return routine >= Routine::mm; }
    bool is_solve() const { return routine == Routine::sv || routine == Routine::sm; }
    bool is_update() const { return routine == Routine::r || routine == Routine::r2 || routine >= Routine::rk; }
    // How many of an array's last axes are one vector or matrix; the others are the batch.
    int input_rank(size_t input) const;
    int result_rank() const;
};

// A checked call on a recipe's operands, which all have the same batch axes. An input that is a result has its slot.
struct Problem {
    Call call;  // of its alpha and beta, a planner may use only whether they are 0
    std::vector<Operand> inputs, results;
    Operand alpha, beta;  // numbers

    const Operand& result() const { return results.front(); }
    ElementType type() const { return inputs.front().type; }
};

// A call's work for one member of the batch, as a product of [rows, terms] and [terms, columns].
struct Extent {
    int64_t rows = 1, columns = 1, terms = 1, batch = 1;
};
Extent extent_of(const Problem& problem);

// The batch axes of a shape that ends in `rank` others.
inline Shape batch_of(const Shape& shape, int rank) { return {shape.begin(), shape.end() - rank}; }
// Gives an input the whole batch, with steps of 0 where it repeats.
void broadcast_to(Layout& layout, const Shape& batch, int rank);
// from_end(shape, 1) is the last length.
inline int64_t from_end(const std::vector<int64_t>& values, int place) { return values[values.size() - place]; }

}  // namespace clw::blas
