// The primitives on batches of small matrices, which are the last two axes. They are floating, and their lengths do not
// vary unless that is said. A matrix that is not finite gives NaN.
#pragma once

#include "formula/graph/graph.hpp"

namespace clw::graph {

// The x of a x = b, of one type. The batches broadcast, and b's columns may vary. For a singular matrix it is infinite.
Value solution(Value a, Value b);
// The lower factor, from the lower triangle. For a matrix that is not positive definite it is infinite.
Value cholesky_factor(Value a);

struct Eigensystem {
    Value values;  // rising, as a matrix of one row
    Value vectors;
};
// Of a Hermitian matrix, from its lower triangle.
Eigensystem eigensystem(Value a);

// a = q r, where q has `order` orthonormal columns and r is upper triangular. The rows may vary, and be very many.
struct QrFactors {
    Value q, r;
};
QrFactors qr_factors(Value a, int64_t order);

// a v = u s, of a square matrix.
struct SingularSystem {
    Value s;  // falling, as a matrix of one row
    Value u;  // has zeros where s is negligible
    Value v;
};
SingularSystem singular_system(Value a);

}  // namespace clw::graph
