// C = alpha A B + beta C on matrices of any kind: what nearly all of BLAS comes down to.
#pragma once

#include "blas/gemm.hpp"
#include "blas/matrix.hpp"

namespace clw::blas {

struct Product {
    Matrix a, b, c;
    LoadHook alpha, beta;
};

// C is not empty, and has no element in common with A or B.
void add_product(Recipe& recipe, const Target& target, const Product& product);
// The same for factors that are any hooks, in any kernel.
void add_product(Recipe& recipe, const Target& target, const Gemm& gemm);
// C = beta C
void add_scaling(Recipe& recipe, const Target& target, const Matrix& c, const LoadHook& beta);

}  // namespace clw::blas
