#include "checks/known_answers.hpp"

#include <algorithm>
#include <cmath>
#include <random>

#include "blas/blas.hpp"
#include "core/text.hpp"
#include "fft/host_math.hpp"
#include "formula/formula.hpp"

namespace clw::checks {
namespace {

using Number = std::complex<double>;
using Compute = std::function<Array(Context&, const Array&)>;
constexpr ElementType f32 = ElementType::f32, c64 = ElementType::c64, u16 = ElementType::u16, i32 = ElementType::i32;

Compute by_formula(const char* text) {
    return [text](Context& context, const Array& x) {
        const auto input = std::make_shared<const Array>(x);
        formula::Formula made(text);
        made.bind("x", input);
        return made.run(context, {""}, {std::nullopt}).front();
    };
}

// With x for both factors.
Compute by_blas(const blas::Call& call, bool cautious) {
    return [=](Context& context, const Array& x) {
        blas::Router router = blas::router_of(context);
        router.cautious = cautious;
        return blas::execute(context, router, call, {x, x}, {std::nullopt}).front();
    };
}

HostValues table_of(int64_t rows, int64_t columns, const std::function<Number(int64_t, int64_t)>& value) {
    HostValues values(rows * columns);
    for (int64_t i = 0; i < rows * columns; ++i) values[i] = value(i / columns, i % columns);
    return values;
}

template <class Term>
Number sum_of(int64_t count, Term term) {
    Number sum = 0;
    for (int64_t i = 0; i < count; ++i) sum += term(i);
    return sum;
}

HostValues unchanged(const Sample& x) { return x.values; }

HostValues transposed(const Sample& x) {
    return table_of(x.columns, x.rows, [&](int64_t i, int64_t j) { return x.at(j, i); });
}

HostValues chosen_functions(const Sample& x) {
    return table_of(x.rows, x.columns, [&](int64_t i, int64_t j) {
        const double value = x.at(i, j).real();
        return value > 50 ? std::sqrt(value) : std::exp(value / 32);
    });
}

HostValues remainders_and_phases(const Sample& x) {
    return table_of(x.rows, x.columns, [&](int64_t i, int64_t j) {
        return std::fmod(std::pow(x.at(i, j).real(), 2), 7) + std::sin(0.125 * static_cast<double>(1000000 + j));
    });
}

HostValues filtered(const Sample& x) {
    return table_of(x.rows, x.columns, [&](int64_t i, int64_t j) {
        return sum_of(std::min<int64_t>(j + 1, 3), [&](int64_t k) { return x.at(i, j - k) * (1.0 + k); });
    });
}

// y[n] = x[n] + y[n - 1] / 2 - y[n - 2] / 4
HostValues resonances(const Sample& x) {
    Sample y = x;
    for (int64_t i = 0; i < x.rows * x.columns; ++i) {
        const int64_t n = i % x.columns;
        y.values[i] += (n > 0 ? y.values[i - 1] / 2.0 : 0) - (n > 1 ? y.values[i - 2] / 4.0 : 0);
    }
    return y.values;
}

HostValues interpolated_halves(const Sample& x) {
    return table_of(x.rows, 2 * x.columns, [&](int64_t i, int64_t j) {
        return (x.at(i, j / 2) + ((j + 1) / 2 < x.columns ? x.at(i, (j + 1) / 2) : 0)) / 2.0;
    });
}

HostValues running_sums(const Sample& x) {
    Number sum = 0;
    return table_of(x.rows, x.columns, [&](int64_t i, int64_t j) { return sum = (j == 0 ? 0 : sum) + x.at(i, j); });
}

HostValues row_sums(const Sample& x) {
    return table_of(x.rows, 1,
                    [&](int64_t i, int64_t) { return sum_of(x.columns, [&](int64_t j) { return x.at(i, j); }); });
}

HostValues places_of_maxima(const Sample& x) {
    return table_of(x.rows, 1, [&](int64_t i, int64_t) {
        const auto row = x.values.begin() + i * x.columns;
        const auto is_less = [](Number a, Number b) { return a.real() < b.real(); };
        return static_cast<double>(std::max_element(row, row + x.columns, is_less) - row);
    });
}

HostValues counts_by_tens(const Sample& x) {
    return table_of(x.rows, 10, [&](int64_t i, int64_t bin) {
        return sum_of(x.columns,
                      [&](int64_t j) { return static_cast<int64_t>(x.at(i, j).real()) / 10 == bin ? 1. : 0.; });
    });
}

HostValues sorted_rows(const Sample& x) {
    HostValues values = x.values;
    for (auto row = values.begin(); row != values.end(); row += x.columns)
        std::sort(row, row + x.columns, [](Number a, Number b) { return a.real() < b.real(); });
    return values;
}

// Of rows of an odd length.
HostValues medians(const Sample& x) {
    const Sample sorted{x.rows, x.columns, sorted_rows(x)};
    return table_of(x.rows, 1, [&](int64_t i, int64_t) { return sorted.at(i, x.columns / 2); });
}

// Of 3 by 3, with zeros beyond the edges.
HostValues sums_of_windows(const Sample& x) {
    return table_of(x.rows, x.columns, [&](int64_t i, int64_t j) {
        return sum_of(9, [&](int64_t k) {
            const int64_t row = i + k / 3 - 1, column = j + k % 3 - 1;
            return row >= 0 && row < x.rows && column >= 0 && column < x.columns ? x.at(row, column) : 0;
        });
    });
}

HostValues over_sixty(const Sample& x) {
    HostValues values;
    std::copy_if(x.values.begin(), x.values.end(), std::back_inserter(values), [](Number v) { return v.real() > 60; });
    return values;
}

// Of one row's peaks that are no plateaus.
HostValues prominences(const Sample& x) {
    HostValues values;
    for (int64_t peak = 1; peak + 1 < x.columns; ++peak) {
        const double top = x.values[peak].real();
        if (x.values[peak - 1].real() >= top || x.values[peak + 1].real() >= top) continue;
        const auto base = [&](int64_t step) {
            double lowest = top;
            for (int64_t i = peak; i >= 0 && i < x.columns && x.values[i].real() <= top; i += step)
                lowest = std::min(lowest, x.values[i].real());
            return lowest;
        };
        values.emplace_back(top - std::max(base(-1), base(1)));
    }
    return values;
}

// The first bins of each row, by the sum that defines them.
HostValues direct_dft(const Sample& x, int64_t bins) {
    const HostValues roots = table_of(1, x.columns, [&](int64_t, int64_t k) {
        return std::polar(1.0, -2 * pi * static_cast<double>(k) / static_cast<double>(x.columns));
    });
    return table_of(x.rows, bins, [&](int64_t i, int64_t k) {
        return sum_of(x.columns, [&](int64_t n) { return x.at(i, n) * roots[k * n % x.columns]; });
    });
}
HostValues all_bins(const Sample& x) { return direct_dft(x, x.columns); }
HostValues column_bins(const Sample& x) { return all_bins({x.columns, x.rows, transposed(x)}); }
HostValues real_bins(const Sample& x) { return direct_dft(x, x.columns / 2 + 1); }

HostValues summed_power(const Sample& x) {
    const Sample bins{x.rows, x.columns / 2 + 1, real_bins(x)};
    return table_of(1, bins.columns - 1, [&](int64_t, int64_t k) {
        return sum_of(x.rows, [&](int64_t i) { return std::norm(bins.at(i, k + 1)); });
    });
}

// Of each row with the first `count` rows.
HostValues row_products(const Sample& x, int64_t count) {
    return table_of(x.rows, count, [&](int64_t i, int64_t j) {
        return sum_of(x.columns, [&](int64_t k) { return x.at(i, k) * x.at(j, k); });
    });
}
HostValues by_first_row(const Sample& x) { return row_products(x, 1); }
HostValues by_all_rows(const Sample& x) { return row_products(x, x.rows); }

// L X = x, where L has ones on its diagonal and x below it.
// Of the lower triangle of x + 2000 I, with x on the right.
Array solving(Context& context, const Array& x) {
    blas::Call solve;
    solve.routine = blas::Routine::sm;
    solve.kind = blas::Kind::triangular;
    solve.triangle = CLW_TRIANGLE_LOWER;
    const Shape& shape = x.layout.shape;
    HostValues values = values_of(context, x);
    for (int64_t i = 0; i < shape[0]; ++i) values[i * shape[1] + i] += 2000;
    const Array triangle = array_of(context, x.type, shape, values);
    blas::Router router = blas::router_of(context);
    return blas::execute(context, router, solve, {triangle, x}, {std::nullopt}).front();
}

HostValues substituted(const Sample& x) {
    Sample solution = x;
    for (int64_t i = 0; i < x.rows * x.columns; ++i) {
        const int64_t row = i / x.columns;
        solution.values[i] -= sum_of(row, [&](int64_t k) { return x.at(row, k) * solution.at(k, i % x.columns); });
        solution.values[i] /= x.at(row, row) + 2000.0;
    }
    return solution.values;
}

struct Table {
    std::vector<KnownAnswer> all;

    Table() {
        blas::Call product;
        product.op_b = CLW_OP_TRANSPOSE;
        all = {
            {"arrays: write and read", "", f32, 37, 100, [](Context&, const Array& x) { return x; }, unchanged},
            {"arrays: transpose and convert", "map_tile", u16, 37, 100, by_formula("1.0 * x.T"), transposed},
            {"formulas: functions", "map_gpu map_cpu", f32, 37, 100, by_formula("where(x > 50, sqrt(x), exp(x / 32))"),
             chosen_functions},
            {"formulas: wide integers, phases", "", i32, 3, 100,
             by_formula("x * x % 7 + sin(0.125 * (1e6 + arange(100)))"), remainders_and_phases},
            {"filters: FIR", "stencil_gpu stencil_cpu", f32, 3, 100, by_formula("fir(x, [1, 2, 3])"), filtered},
            {"filters: sections", "scan_tile scan_states scan_cpu", f32, 3, 3000,
             by_formula("sosfilt([1, 0, 0, 1, -0.5, 0.25], x)"), resonances},
            {"filters: resampling", "stencil_polyphase", f32, 3, 3000,
             by_formula("resample_poly(x, 2, 1, window=[0.25, 0.5, 0.25])"), interpolated_halves},
            {"reductions: sums", "fold_gpu fold_cpu", f32, 3, 5000, by_formula("sum(x, -1)"), row_sums},
            {"reductions: places of maxima", "fold_gpu fold_cpu", f32, 37, 300, by_formula("argmax(x, -1)"),
             places_of_maxima},
            {"reductions: running sums", "scan_tile scan_states scan_cpu", f32, 3, 3000, by_formula("cumsum(x, -1)"),
             running_sums},
            {"reductions: running sums, short", "scan_direct", f32, 300, 5, by_formula("cumsum(x, -1)"), running_sums},
            {"reductions: histogram", "histogram_gpu histogram_cpu", f32, 3, 5000,
             by_formula("histogram(x, 10, 0, 100)"), counts_by_tens},
            {"order: short rows", "sort_short", f32, 37, 20, by_formula("sort(x)"), sorted_rows},
            {"order: long rows", "sort_gpu sort_cpu", u16, 2, 9000, by_formula("sort(x)"), sorted_rows},
            {"order: medians", "select_gpu select_cpu", f32, 37, 301, by_formula("median(x, -1)"), medians},
            {"images: windows", "image_gpu image_cpu", f32, 37, 300,
             by_formula("9 * uniform_filter(x, 3, mode='constant')"), sums_of_windows},
            {"lists: a mask", "compact_flags_gpu compact_flags_cpu compact_places_gpu compact_places_cpu", f32, 3, 9000,
             by_formula("x[x > 60]"), over_sixty},
            {"lists: prominences", "walk_walk", f32, 1, 3000,
             by_formula("find_peaks(x, prominence=0, plateau_size=(1, 1))[1].prominences"), prominences},
            {"fft: complex, 1024", "fft_gpu fft_cpu_row", c64, 3, 1024, by_formula("fft(x)"), all_bins},
            {"fft: real from U16, 30", "fft_tile fft_cpu", u16, 19, 30, by_formula("rfft(x)"), real_bins},
            {"fft: columns, 64", "fft_cpu", c64, 64, 19, by_formula("fft(x, axis=0).T"), column_bins},
            {"fft: there and back, 4096", "", f32, 3, 4096, by_formula("irfft(rfft(x))"), unchanged},
            {"fft: summed power, 512", "fft_gpu fft_cpu_row", f32, 5, 512, by_formula("sum(abs2(rfft(x)), 0)[1:]"),
             summed_power},
            {"products: matrices", "blas_pack blas_gemm_gpu blas_gemm_cpu", f32, 96, 0, by_blas(product, false),
             by_all_rows},
            {"products: complex matrices", "", c64, 96, 0, by_blas(product, false), by_all_rows},
            {"products: matrix and vector", "", f32, 37, 300, by_formula("x @ x[0]"), by_first_row},
            {"products: triangular solve", "blas_solve", f32, 3, 3, solving, substituted},
            {"products: triangular blocks", "blas_solve_block", f32, 37, 37, solving, substituted},
            {"matrices: equations", "matrix_solve", c64, 9, 9,
             by_formula("a = x + 2000 * eye(9); solve(a, sum(a[..., None] * x, 1))"), unchanged},
            {"matrices: Cholesky factor", "matrix_cholesky", c64, 9, 9,
             by_formula("l = where(arange(9)[:, None] > arange(9), x, 200 * eye(9))\n"
                        "cholesky(sum(l[:, None] * conj(l), -1)) - l + x"),
             unchanged},
            {"matrices: QR factors", "matrix_qr", c64, 20, 9, by_formula("q, r = qr(x); sum(q[..., None] * r, 1)"),
             unchanged},
            {"matrices: eigensystem", "matrix_eigh", f32, 9, 9,
             by_formula("w, v = eigh(x + x.T); (sum(v[:, None] * w * v, -1) + x - x.T) / 2"), unchanged},
            {"matrices: singular values", "matrix_jacobi", c64, 9, 9,
             by_formula("u, s, vh = svd(x); sum((u * s)[..., None] * vh, 1)"), unchanged},
            {"native: FFT of a prime, 149", "", c64, 3, 149, by_formula("fft(x)"), all_bins},
            {"native: product, unpacked", "blas_gemm_direct", f32, 37, 50, by_blas(product, true), by_all_rows},
        };
    }
};

}  // namespace

bool KnownAnswer::vouches_for(const std::string& kernel) const {
    const std::vector<std::string> names = split(kernels, ' ');
    return std::count(names.begin(), names.end(), kernel) > 0;
}

double KnownAnswer::relative_error(Context& context) const {
    Sample x{rows, columns > 0 ? columns : 100 + 8 * context.limits().compute_units, {}};
    std::minstd_rand random(static_cast<uint32_t>(x.columns));
    const auto draw = [&] { return static_cast<double>(random() % 100); };
    x.values = table_of(x.rows, x.columns, [&](int64_t, int64_t) {
        return Number{draw(), is_complex(type) ? draw() : 0};
    });
    const ElementType precision = context.precision_for(f32);
    const ElementType stored = is_whole(type) ? type : is_complex(type) ? complex_type(precision) : precision;
    const Array result = compute(context, array_of(context, stored, {x.rows, x.columns}, x.values));
    return clw::relative_error(values_of(context, result), expect(x));
}

const std::vector<KnownAnswer>& known_answers() { return immortal<Table>().all; }

}  // namespace clw::checks
