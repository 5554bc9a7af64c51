// Every kind and format of matrix in one description, and hooks that read and write it.
#pragma once

#include "blas/call.hpp"
#include "codegen/hooks.hpp"

namespace clw::blas {

// Element [i, j] is stored if -below <= j - i <= above. It lies where `elements` says, plus row_curve * i (i + 1) / 2
// and column_curve * j (j + 1) / 2, which packed storage needs.
struct Matrix {
    Operand elements;  // [batch..., rows, columns]
    int64_t row_curve = 0, column_curve = 0;
    int64_t below = 0, above = 0;
    bool structured = false;  // if not, all elements are stored
    bool mirrored = false;    // an element that is not stored is its mirror image; else it is 0
    bool hermitian = false;
    bool unit_diagonal = false;
    bool conjugated = false;

    int64_t rows() const { return from_end(elements.layout.shape, 2); }
    int64_t columns() const { return from_end(elements.layout.shape, 1); }
    Shape batch() const { return batch_of(elements.layout.shape, 2); }
};

Matrix general(const Operand& operand);
Matrix as_column(const Operand& vector);
// The matrix of the call's kind and format that `operand` stores. Only packed storage needs to be told its order.
Matrix stored_in(const Operand& operand, const Call& call, int64_t order);

Matrix transposed(Matrix matrix);
Matrix conjugated_if(bool wanted, Matrix matrix);
Matrix with_op(const Matrix& matrix, int32_t op);
// A part of a matrix in full storage. One that is off the diagonal must lie among the stored elements.
Matrix block(Matrix matrix, int64_t row, int64_t column, int64_t rows, int64_t columns);

// Brings in the functions of cl/blas for values of this type.
void use_values(KernelWriter& writer, ElementType type);
// Starts a BLAS kernel on values of this type.
KernelWriter kernel_on(Recipe& recipe, ElementType type);
// Steps of 1 become part of the source if `specialise` is set: faster code, but more programs to compile.
LoadHook load_matrix(const Matrix& matrix, bool specialise);
// Sets each stored element to alpha * value + beta * itself.
StoreHook blend_into(const Matrix& matrix, const LoadHook& alpha, const LoadHook& beta);
// The choice is made at run time, so that both compile to one program.
LoadHook conjugated_if(bool wanted, const LoadHook& load);
// Gives the OpenCL C expression of an element's address, for a matrix that is not structured.
std::function<std::string(KernelWriter&, const Index&)> address_in(const Matrix& matrix);

}  // namespace clw::blas
