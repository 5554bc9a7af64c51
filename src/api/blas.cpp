#include <clwire/blas.h>

#include "api/arguments.hpp"
#include "api/guard.hpp"
#include "api/objects.hpp"
#include "blas/blas.hpp"
#include "blas/checks.hpp"

using namespace clw;
using namespace clw::api;
using blas::Format;
using blas::Kind;
using blas::Routine;

namespace {

// Gathers an entry point's arguments, and runs it.
class Entry {
public:
    Entry(const char* function, Routine routine, Kind kind = Kind::general, Format format = Format::full)
        : function_(function), call_{routine, kind, format} {}

    Entry& alpha(double re, double im = 0) { return set(call_.alpha, {re, im}); }
    Entry& beta(double re, double im = 0) { return set(call_.beta, {re, im}); }
    Entry& op_a(int32_t op) { return set(call_.op_a, op); }
    Entry& op_b(int32_t op) { return set(call_.op_b, op); }
    Entry& side(int32_t value) { return set(call_.side, value); }
    Entry& triangle(int32_t value) { return set(call_.triangle, value); }
    Entry& triangular(int32_t half, int32_t op, int32_t diagonal) {
        return triangle(half).op_a(op).set(call_.diagonal, diagonal);
    }
    Entry& band(int32_t columns, int32_t below, int32_t above) {
        return set(call_.columns, columns).set(call_.below, below).set(call_.above, above);
    }
    Entry& conjugate() { return set(call_.conjugate, true); }

    clw_status run(std::initializer_list<clw_handle> inputs, std::initializer_list<clw_handle*> results) const {
        return guard(function_, [&] { execute(inputs, results); });
    }

private:
    template <class T>
    Entry& set(T& field, T value) {
        field = value;
        return *this;
    }

    void execute(const std::vector<clw_handle>& inputs, const std::vector<clw_handle*>& results) const {
        const auto first = find<ArrayObject>(inputs[0], input_name(call_, 0));
        std::vector<Array> arrays{first->array()};
        if (inputs.size() > 1) arrays.push_back(array_beside(*first, inputs[1], input_name(call_, 1)));
        std::vector<std::optional<Array>> given(results.size());
        for (size_t i = 0; i < results.size(); ++i) {
            const char* name = result_name(call_, i);
            if (required(results[i], name) != 0) given[i] = array_beside(*first, *results[i], name);
        }
        Context& context = *first->context;
        context.call([&] { arrays = blas::execute(context, blas::router_of(context), call_, arrays, given); });
        for (size_t i = 0; i < results.size(); ++i) {
            if (!given[i]) *results[i] = add_array(*first, std::move(arrays[i]));
        }
    }

    const char* function_;
    blas::Call call_;
};

}  // namespace

clw_status clw_swap(clw_handle x, clw_handle y) { return Entry(__func__, Routine::swap).run({x, y}, {&x, &y}); }

clw_status clw_scal(double alpha_re, double alpha_im, clw_handle x, clw_handle* y) {
    return Entry(__func__, Routine::scal).alpha(alpha_re, alpha_im).run({x}, {y});
}

clw_status clw_copy(clw_handle x, clw_handle* y) { return Entry(__func__, Routine::copy).run({x}, {y}); }

clw_status clw_axpy(double alpha_re, double alpha_im, clw_handle x, clw_handle* y) {
    return Entry(__func__, Routine::axpy).alpha(alpha_re, alpha_im).run({x}, {y});
}

clw_status clw_rot(double c, double s, clw_handle x, clw_handle y, clw_handle* x_rotated, clw_handle* y_rotated) {
    return Entry(__func__, Routine::rot).alpha(c).beta(s).run({x, y}, {x_rotated, y_rotated});
}

clw_status clw_dot(clw_handle x, clw_handle y, clw_handle* result) {
    return Entry(__func__, Routine::dot).run({x, y}, {result});
}

clw_status clw_dotc(clw_handle x, clw_handle y, clw_handle* result) {
    return Entry(__func__, Routine::dot).conjugate().run({x, y}, {result});
}

clw_status clw_nrm2(clw_handle x, clw_handle* result) { return Entry(__func__, Routine::nrm2).run({x}, {result}); }

clw_status clw_asum(clw_handle x, clw_handle* result) { return Entry(__func__, Routine::asum).run({x}, {result}); }

clw_status clw_iamax(clw_handle x, clw_handle* result) { return Entry(__func__, Routine::iamax).run({x}, {result}); }

clw_status clw_gemv(int32_t op_a, double alpha_re, double alpha_im, clw_handle a, clw_handle x, double beta_re,
                    double beta_im, clw_handle* y) {
    return Entry(__func__, Routine::mv).op_a(op_a).alpha(alpha_re, alpha_im).beta(beta_re, beta_im).run({a, x}, {y});
}

clw_status clw_gbmv(int32_t op_a, int32_t columns, int32_t below, int32_t above, double alpha_re, double alpha_im,
                    clw_handle a, clw_handle x, double beta_re, double beta_im, clw_handle* y) {
    return Entry(__func__, Routine::mv, Kind::general, Format::banded)
        .op_a(op_a)
        .band(columns, below, above)
        .alpha(alpha_re, alpha_im)
        .beta(beta_re, beta_im)
        .run({a, x}, {y});
}

clw_status clw_symv(int32_t triangle, double alpha_re, double alpha_im, clw_handle a, clw_handle x, double beta_re,
                    double beta_im, clw_handle* y) {
    return Entry(__func__, Routine::mv, Kind::symmetric)
        .triangle(triangle)
        .alpha(alpha_re, alpha_im)
        .beta(beta_re, beta_im)
        .run({a, x}, {y});
}

clw_status clw_sbmv(int32_t triangle, double alpha_re, double alpha_im, clw_handle a, clw_handle x, double beta_re,
                    double beta_im, clw_handle* y) {
    return Entry(__func__, Routine::mv, Kind::symmetric, Format::banded)
        .triangle(triangle)
        .alpha(alpha_re, alpha_im)
        .beta(beta_re, beta_im)
        .run({a, x}, {y});
}

clw_status clw_spmv(int32_t triangle, double alpha_re, double alpha_im, clw_handle a, clw_handle x, double beta_re,
                    double beta_im, clw_handle* y) {
    return Entry(__func__, Routine::mv, Kind::symmetric, Format::packed)
        .triangle(triangle)
        .alpha(alpha_re, alpha_im)
        .beta(beta_re, beta_im)
        .run({a, x}, {y});
}

clw_status clw_hemv(int32_t triangle, double alpha_re, double alpha_im, clw_handle a, clw_handle x, double beta_re,
                    double beta_im, clw_handle* y) {
    return Entry(__func__, Routine::mv, Kind::hermitian)
        .triangle(triangle)
        .alpha(alpha_re, alpha_im)
        .beta(beta_re, beta_im)
        .run({a, x}, {y});
}

clw_status clw_hbmv(int32_t triangle, double alpha_re, double alpha_im, clw_handle a, clw_handle x, double beta_re,
                    double beta_im, clw_handle* y) {
    return Entry(__func__, Routine::mv, Kind::hermitian, Format::banded)
        .triangle(triangle)
        .alpha(alpha_re, alpha_im)
        .beta(beta_re, beta_im)
        .run({a, x}, {y});
}

clw_status clw_hpmv(int32_t triangle, double alpha_re, double alpha_im, clw_handle a, clw_handle x, double beta_re,
                    double beta_im, clw_handle* y) {
    return Entry(__func__, Routine::mv, Kind::hermitian, Format::packed)
        .triangle(triangle)
        .alpha(alpha_re, alpha_im)
        .beta(beta_re, beta_im)
        .run({a, x}, {y});
}

clw_status clw_trmv(int32_t triangle, int32_t op_a, int32_t diagonal, clw_handle a, clw_handle x, clw_handle* y) {
    return Entry(__func__, Routine::mv, Kind::triangular).triangular(triangle, op_a, diagonal).run({a, x}, {y});
}

clw_status clw_tbmv(int32_t triangle, int32_t op_a, int32_t diagonal, clw_handle a, clw_handle x, clw_handle* y) {
    return Entry(__func__, Routine::mv, Kind::triangular, Format::banded)
        .triangular(triangle, op_a, diagonal)
        .run({a, x}, {y});
}

clw_status clw_tpmv(int32_t triangle, int32_t op_a, int32_t diagonal, clw_handle a, clw_handle x, clw_handle* y) {
    return Entry(__func__, Routine::mv, Kind::triangular, Format::packed)
        .triangular(triangle, op_a, diagonal)
        .run({a, x}, {y});
}

clw_status clw_trsv(int32_t triangle, int32_t op_a, int32_t diagonal, clw_handle a, clw_handle b, clw_handle* x) {
    return Entry(__func__, Routine::sv, Kind::triangular).triangular(triangle, op_a, diagonal).run({a, b}, {x});
}

clw_status clw_tbsv(int32_t triangle, int32_t op_a, int32_t diagonal, clw_handle a, clw_handle b, clw_handle* x) {
    return Entry(__func__, Routine::sv, Kind::triangular, Format::banded)
        .triangular(triangle, op_a, diagonal)
        .run({a, b}, {x});
}

clw_status clw_tpsv(int32_t triangle, int32_t op_a, int32_t diagonal, clw_handle a, clw_handle b, clw_handle* x) {
    return Entry(__func__, Routine::sv, Kind::triangular, Format::packed)
        .triangular(triangle, op_a, diagonal)
        .run({a, b}, {x});
}

clw_status clw_ger(double alpha_re, double alpha_im, clw_handle x, clw_handle y, clw_handle* a) {
    return Entry(__func__, Routine::r).alpha(alpha_re, alpha_im).beta(1).run({x, y}, {a});
}

clw_status clw_gerc(double alpha_re, double alpha_im, clw_handle x, clw_handle y, clw_handle* a) {
    return Entry(__func__, Routine::r).alpha(alpha_re, alpha_im).conjugate().beta(1).run({x, y}, {a});
}

clw_status clw_syr(int32_t triangle, double alpha_re, double alpha_im, clw_handle x, clw_handle* a) {
    return Entry(__func__, Routine::r, Kind::symmetric)
        .triangle(triangle)
        .alpha(alpha_re, alpha_im)
        .beta(1)
        .run({x}, {a});
}

clw_status clw_spr(int32_t triangle, double alpha_re, double alpha_im, clw_handle x, clw_handle* a) {
    return Entry(__func__, Routine::r, Kind::symmetric, Format::packed)
        .triangle(triangle)
        .alpha(alpha_re, alpha_im)
        .beta(1)
        .run({x}, {a});
}

clw_status clw_her(int32_t triangle, double alpha, clw_handle x, clw_handle* a) {
    return Entry(__func__, Routine::r, Kind::hermitian).triangle(triangle).alpha(alpha).beta(1).run({x}, {a});
}

clw_status clw_hpr(int32_t triangle, double alpha, clw_handle x, clw_handle* a) {
    return Entry(__func__, Routine::r, Kind::hermitian, Format::packed)
        .triangle(triangle)
        .alpha(alpha)
        .beta(1)
        .run({x}, {a});
}

clw_status clw_syr2(int32_t triangle, double alpha_re, double alpha_im, clw_handle x, clw_handle y, clw_handle* a) {
    return Entry(__func__, Routine::r2, Kind::symmetric)
        .triangle(triangle)
        .alpha(alpha_re, alpha_im)
        .beta(1)
        .run({x, y}, {a});
}

clw_status clw_spr2(int32_t triangle, double alpha_re, double alpha_im, clw_handle x, clw_handle y, clw_handle* a) {
    return Entry(__func__, Routine::r2, Kind::symmetric, Format::packed)
        .triangle(triangle)
        .alpha(alpha_re, alpha_im)
        .beta(1)
        .run({x, y}, {a});
}

clw_status clw_her2(int32_t triangle, double alpha_re, double alpha_im, clw_handle x, clw_handle y, clw_handle* a) {
    return Entry(__func__, Routine::r2, Kind::hermitian)
        .triangle(triangle)
        .alpha(alpha_re, alpha_im)
        .beta(1)
        .run({x, y}, {a});
}

clw_status clw_hpr2(int32_t triangle, double alpha_re, double alpha_im, clw_handle x, clw_handle y, clw_handle* a) {
    return Entry(__func__, Routine::r2, Kind::hermitian, Format::packed)
        .triangle(triangle)
        .alpha(alpha_re, alpha_im)
        .beta(1)
        .run({x, y}, {a});
}

clw_status clw_gemm(int32_t op_a, int32_t op_b, double alpha_re, double alpha_im, clw_handle a, clw_handle b,
                    double beta_re, double beta_im, clw_handle* c) {
    return Entry(__func__, Routine::mm)
        .op_a(op_a)
        .op_b(op_b)
        .alpha(alpha_re, alpha_im)
        .beta(beta_re, beta_im)
        .run({a, b}, {c});
}

clw_status clw_symm(int32_t side, int32_t triangle, double alpha_re, double alpha_im, clw_handle a, clw_handle b,
                    double beta_re, double beta_im, clw_handle* c) {
    return Entry(__func__, Routine::mm, Kind::symmetric)
        .side(side)
        .triangle(triangle)
        .alpha(alpha_re, alpha_im)
        .beta(beta_re, beta_im)
        .run({a, b}, {c});
}

clw_status clw_hemm(int32_t side, int32_t triangle, double alpha_re, double alpha_im, clw_handle a, clw_handle b,
                    double beta_re, double beta_im, clw_handle* c) {
    return Entry(__func__, Routine::mm, Kind::hermitian)
        .side(side)
        .triangle(triangle)
        .alpha(alpha_re, alpha_im)
        .beta(beta_re, beta_im)
        .run({a, b}, {c});
}

clw_status clw_syrk(int32_t triangle, int32_t op, double alpha_re, double alpha_im, clw_handle a, double beta_re,
                    double beta_im, clw_handle* c) {
    return Entry(__func__, Routine::rk, Kind::symmetric)
        .triangle(triangle)
        .op_a(op)
        .alpha(alpha_re, alpha_im)
        .beta(beta_re, beta_im)
        .run({a}, {c});
}

clw_status clw_herk(int32_t triangle, int32_t op, double alpha, clw_handle a, double beta, clw_handle* c) {
    return Entry(__func__, Routine::rk, Kind::hermitian)
        .triangle(triangle)
        .op_a(op)
        .alpha(alpha)
        .beta(beta)
        .run({a}, {c});
}

clw_status clw_syr2k(int32_t triangle, int32_t op, double alpha_re, double alpha_im, clw_handle a, clw_handle b,
                     double beta_re, double beta_im, clw_handle* c) {
    return Entry(__func__, Routine::r2k, Kind::symmetric)
        .triangle(triangle)
        .op_a(op)
        .alpha(alpha_re, alpha_im)
        .beta(beta_re, beta_im)
        .run({a, b}, {c});
}

clw_status clw_her2k(int32_t triangle, int32_t op, double alpha_re, double alpha_im, clw_handle a, clw_handle b,
                     double beta, clw_handle* c) {
    return Entry(__func__, Routine::r2k, Kind::hermitian)
        .triangle(triangle)
        .op_a(op)
        .alpha(alpha_re, alpha_im)
        .beta(beta)
        .run({a, b}, {c});
}

clw_status clw_trmm(int32_t side, int32_t triangle, int32_t op_a, int32_t diagonal, double alpha_re, double alpha_im,
                    clw_handle a, clw_handle b, clw_handle* c) {
    return Entry(__func__, Routine::mm, Kind::triangular)
        .side(side)
        .triangular(triangle, op_a, diagonal)
        .alpha(alpha_re, alpha_im)
        .run({a, b}, {c});
}

clw_status clw_trsm(int32_t side, int32_t triangle, int32_t op_a, int32_t diagonal, double alpha_re, double alpha_im,
                    clw_handle a, clw_handle b, clw_handle* x) {
    return Entry(__func__, Routine::sm, Kind::triangular)
        .side(side)
        .triangular(triangle, op_a, diagonal)
        .alpha(alpha_re, alpha_im)
        .run({a, b}, {x});
}
