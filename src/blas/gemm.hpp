// The tiled matrix products.
#pragma once

#include "blas/target.hpp"
#include "codegen/hooks.hpp"

namespace clw::blas {

// On a GPU, a result with no more rows or columns than this uses each value of the longer factor in one tile only.
constexpr int64_t widest_unpacked = 64;

struct Gemm {
    LoadHook left;    // [batch..., rows, terms]
    LoadHook right;   // [batch..., columns, terms]
    StoreHook store;  // [batch..., rows, columns]
    // The diagonals of the result that the store wants; it may be given others.
    int64_t below, above;
    // The left factor has only zeros outside of these diagonals.
    int64_t left_below = INT64_MAX, left_above = INT64_MAX;
    bool has_equal_factors = false;
};

// No length is 0.
void add_gemm(Recipe& recipe, const Target& target, const Gemm& gemm);

}  // namespace clw::blas
