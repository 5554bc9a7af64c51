// Over 2^32 elements on every route: the result is right, or the call is refused by a limit of docs/limits.md.
#include <cmath>
#include <cstring>

#include "formula/formula_support.hpp"
#include "kernel/kernels.hpp"
#include "sizes/large.hpp"

using namespace test;

namespace {

static_assert(large_count > int64_t{1} << 32);

struct Tiled {
    Tiled(int32_t type, const std::vector<Context::Option>& options = {})
        : context(options), tile(random_tile(context, type)), large(repeated(context, tile)) {}

    void check(const Operation& operation) const { check_repeats(context, tile, large, operation); }
    void check_formula(const std::string& source) const {
        INFO(source);
        const clw_handle formula = formula_of(context, source);
        check([&](clw_handle x, clw_handle* y) {
            OK(clw_set_array(formula, "x", x));
            return clw_formula_run(formula, "", y, 1);
        });
        OK(clw_release(formula));
    }
    // What the formula gives on the large array, over `factor` times what it gives on the tile.
    double error_of(const std::string& source, double factor) const {
        Values expected = values_of(context, source, {{"x", tile}});
        for (auto& value : expected) value *= factor;
        return relative_error(values_of(context, source, {{"x", large}}), expected);
    }

    Context context;
    clw_handle tile, large;
};

// The operation on the same elements, in rows of another length.
Operation in_rows(int32_t length, const Operation& operation) {
    return [=](clw_handle input, clw_handle* result) { return operation(reshape(input, {-1, length}), result); };
}

clw_status real_fft(clw_handle x, clw_handle* y) { return clw_fft(x, CLW_FFT_REAL_FORWARD, nullptr, 0, 0, y); }

clw_handle last_element(clw_handle array) {
    for (int32_t axis = static_cast<int32_t>(shape_of(array).size()); axis-- > 0;) array = slice(array, axis, -1, 1);
    return array;
}

}  // namespace

TEST_CASE("transfers") {
    if (!device_is_large()) return;
    const Tiled data(CLW_I8);
    std::vector<int8_t> tile(large_count / repeats), host(large_count);
    OK(clw_array_read(data.tile, tile.data(), tile.size()));
    for (const clw_handle array : {data.large, slice(data.large, 0, -1, repeats, -1)}) {
        OK(clw_array_read(array, host.data(), large_count));
        int32_t equal = 0;
        for (size_t r = 0; r < repeats; ++r)
            equal += std::memcmp(&host[r * tile.size()], tile.data(), tile.size()) == 0;
        CHECK(equal == repeats);
        OK(clw_array_fill(array, 7, 0));
        CHECK(values_of(data.context, "sum(x == 7)", {{"x", array}}) == Values{large_count});
        OK(clw_array_write(array, host.data(), large_count));
        CHECK(repeats_tile(data.context, data.large, data.tile));
        std::fill(host.begin(), host.end(), 0);
    }
    const clw_handle last = slice(data.large, 0, -1, 1);
    CHECK(read(last) == read(data.tile));
    OK(clw_array_fill(last, 9, 0));
    CHECK(read(last) == Values(tile.size(), 9));
    write(last, read(data.tile));
    CHECK(repeats_tile(data.context, data.large, data.tile));
}

TEST_CASE("views and copies") {
    if (!device_is_large()) return;
    const Tiled data(CLW_I8);
    data.check([](clw_handle x, clw_handle* y) { return clw_array_copy(x, 0, y); });
    data.check([](clw_handle x, clw_handle* y) { return clw_array_copy(x, CLW_F32, y); });
    data.check([](clw_handle x, clw_handle* y) { return clw_array_copy(transpose(x, 1, 2), 0, y); });
    data.check([](clw_handle x, clw_handle* y) { return clw_array_copy(slice(x, 2, -1, 300, -3), 0, y); });
    clw_handle refused = 0;
    const int32_t whatever_is_left = -1;
    FAILS(clw_array_reshape(data.large, &whatever_is_left, 1, &refused), CLW_ERROR_LIMIT, "2^31 - 1");
    if (device_number(data.context, "max_array_bytes") < 16.0 * large_count) {
        FAILS(clw_array_copy(data.large, CLW_C128, &refused), CLW_ERROR_OUT_OF_MEMORY, "in one piece");
    }
}

TEST_CASE("native FFTs") {
    if (!device_is_large()) return;
    const Tiled data(CLW_I8, {{"fft.backend", "native"}});
    data.check(real_fft);
    data.check(in_rows(tile_rows * 8, real_fft));  // Bluestein
    data.check([](clw_handle x, clw_handle* y) {
        const int32_t axis = 1;
        return clw_fft(reshape(x, {-1, 256, tile_rows * 4}), CLW_FFT_REAL_FORWARD, &axis, 1, 0, y);
    });
    data.check([](clw_handle x, clw_handle* y) {  // in two passes
        return clw_fft(reshape(x, {-1, tile_rows * tile_columns}), CLW_FFT_REAL_FORWARD, nullptr, 0, 60000, y);
    });
    data.check_formula("irfft(rfft(x))");
    data.check_formula("abs2(fft(x))");
}

TEST_CASE("clFFT refuses") {
    if (!device_is_large()) return;
    const Tiled data(CLW_I8, {{"fft.backend", "clfft"}});
    clw_handle result = 0;
    FAILS(real_fft(data.large, &result), CLW_ERROR_UNSUPPORTED, "cannot index");
    // What is left of it still lies past 2^32.
    clw_handle expected = 0;
    OK(real_fft(data.tile, &expected));
    OK(real_fft(slice(data.large, 0, -1, 1), &result));
    CHECK(read(result) == read(expected));
}

TEST_CASE("spectra") {
    if (!device_is_large()) return;
    const Tiled data(CLW_I8);
    const auto spectrum = [](int32_t hop, int32_t average) {
        return [=](clw_handle x, clw_handle* y) {
            return clw_spectrum(x, -1, tile_columns, hop, average, CLW_WINDOW_HANNING, NAN, CLW_SCALE_POWER, 0, y);
        };
    };
    data.check(in_rows(tile_rows * tile_columns, spectrum(512, 0)));
    data.check(in_rows(tile_rows * tile_columns, spectrum(0, 1)));
    clw_handle of_tile = 0, of_quarters = 0;
    OK(spectrum(0, 0)(reshape(data.tile, {-1}), &of_tile));
    OK(spectrum(0, 0)(reshape(data.large, {4, -1}), &of_quarters));
    CHECK(relative_error(read(slice(of_quarters, 0, 3, 1)), read(of_tile)) < 1e-5);
}

TEST_CASE("formulas") {
    if (!device_is_large()) return;
    const Tiled data(CLW_I8);
    for (const char* source :
         {"float32(x) * 0.5 + arange(1024)", "roll(x, 5, -1)", "concatenate((x[:, 30:], x[:, :30]), 1)",
          "take(x, [5, 1000, 3], -1)", "sum(x, -1)", "argmax(x, 1)", "var(x, -1)", "cumsum(float32(x), -1)",
          "histogram(x, 8, -100, 100)", "fir(x, [1, 2, 3])", "resample(x, arange(1000) + 0.25)",
          "float32(x) @ ones((1024, 3))"}) {
        data.check_formula(source);
    }
    CHECK(data.error_of("sum(x)", repeats) == 0);
    CHECK(data.error_of("sum(x, 0)", repeats) == 0);
    CHECK(data.error_of("mean(abs(float32(x)))", 1) < 1e-6);
    CHECK(data.error_of("cumsum(float32(x), 0)[-1]", repeats) == 0);
    OK(clw_array_fill(last_element(data.large), 127, 0));
    CHECK(values_of(data.context, "argmax(x)", {{"x", data.large}}) == Values{large_count - 1});
    CHECK(values_of(data.context, "argmax(roll(x, -5))", {{"x", data.large}}) == Values{large_count - 6});
    clw_handle result = 0;
    for (const char* source : {"cumsum(x)", "reshape(x, -1)"}) {
        FAILS(clw_formula_run(formula_of(data.context, source, {{"x", data.large}}), "", &result, 1), CLW_ERROR_LIMIT,
              "2^31 - 1");
    }
}

TEST_CASE("values that are large only within a formula") {
    if (!device_is_large()) return;
    const Context context;
    CHECK(values_of(context, "sum(arange(70000)[:, None] >= arange(70000))") == Values{70000 * 70001.0 / 2});
}

TEST_CASE("the longest axis") {
    if (!device_is_large()) return;
    const Context context;
    const clw_handle bytes = create(context, CLW_I8, {3, INT32_MAX}), floats = create(context, CLW_F32, {INT32_MAX});
    OK(clw_array_fill(last_element(bytes), 5, 0));
    CHECK(values_of(context, "argmax(x, -1)", {{"x", bytes}}) == Values{0, 0, INT32_MAX - 1});
    CHECK(values_of(context, "histogram(x, 1, -1, 1)", {{"x", bytes}}) == Values{INT32_MAX, INT32_MAX, INT32_MAX - 1});
    OK(clw_array_fill(last_element(floats), 5, 0));
    clw_handle index = 0, norm = 0;
    OK(clw_iamax(floats, &index));
    OK(clw_nrm2(floats, &norm));
    CHECK(read(index) == Values{INT32_MAX - 1});
    CHECK(read(norm) == Values{5});
}

TEST_CASE("BLAS on a tall matrix, which CLBlast leaves to the native kernels") {
    if (!device_is_large()) return;
    const Tiled data(CLW_F32, {{"blas.backend", "clblast"}});
    const clw_handle x = reshape(slice(data.tile, 1, 0, 1), {-1});
    const clw_handle b = reshape(slice(data.tile, 1, 0, 32), {32, -1});
    const auto check = [&](const char* name, const Operation& operation) {
        INFO(std::string(name));
        OK(clw_set_text(data.context, "blas.backend", "native"));
        data.check([&](clw_handle input, clw_handle* result) {
            if (input == data.large) OK(clw_set_text(data.context, "blas.backend", "clblast"));
            return operation(reshape(input, {-1, tile_columns}), result);
        });
        CHECK(text(data.context, "route").find("native: CLBlast's") == 0);
    };
    check("scal", [](clw_handle a, clw_handle* y) { return clw_scal(3, 0, a, y); });
    check("axpy", [](clw_handle a, clw_handle* y) { return clw_axpy(3, 0, a, y); });
    check("copy", clw_copy);
    check("dot", [](clw_handle a, clw_handle* y) { return clw_dot(a, a, y); });
    check("nrm2", clw_nrm2);
    check("asum", clw_asum);
    check("iamax", clw_iamax);
    check("gemv", [&](clw_handle a, clw_handle* y) { return clw_gemv(CLW_OP_NONE, 1, 0, a, x, 0, 0, y); });
    check("ger", [&](clw_handle a, clw_handle* y) { return clw_ger(1, 0, reshape(slice(a, 1, 0, 1), {-1}), x, y); });
    check("gemm of a large input",
          [&](clw_handle a, clw_handle* c) { return clw_gemm(CLW_OP_NONE, CLW_OP_TRANSPOSE, 1, 0, a, b, 0, 0, c); });
    check("gemm with a large result", [&](clw_handle a, clw_handle* c) {
        return clw_gemm(CLW_OP_NONE, CLW_OP_NONE, 1, 0, slice(a, 1, 0, 32), b, 0, 0, c);
    });
}

TEST_CASE("BLAS on a square matrix") {
    if (!device_is_large()) return;
    // A[i][j] = u[i], in whole numbers whose sums are exact.
    const int32_t n = static_cast<int32_t>(std::sqrt(large_count));
    Values u(n), row_sums(n), symmetric_sums(n);
    double below = 0;
    for (int32_t i = n - 1; i >= 0; below += u[i--].real()) {
        u[i] = 1 << i % 5;
        row_sums[i] = (i + 1.0) * u[i];
        symmetric_sums[i] = row_sums[i] + below;
    }
    const Context context;
    const clw_handle ones = create(context, CLW_F32, {n}, Values(n, 1)), column = create(context, CLW_F32, {n}, u);
    clw_handle a = 0, y = 0;
    OK(clw_ger(1, 0, column, ones, &a));
    OK(clw_symv(CLW_TRIANGLE_LOWER, 1, 0, a, ones, 0, 0, &y));
    CHECK(read(y) == symmetric_sums);
    OK(clw_trmv(CLW_TRIANGLE_LOWER, CLW_OP_NONE, CLW_DIAGONAL_NON_UNIT, a, ones, &y));
    CHECK(read(y) == row_sums);
    OK(clw_trsv(CLW_TRIANGLE_LOWER, CLW_OP_NONE, CLW_DIAGONAL_NON_UNIT, a, y, &y));
    CHECK(read(y) == Values(n, 1));
    OK(clw_syrk(CLW_TRIANGLE_LOWER, CLW_OP_NONE, 1, 0, reshape(column, {n, 1}), 0, 0, &a));
    OK(clw_trmv(CLW_TRIANGLE_LOWER, CLW_OP_NONE, CLW_DIAGONAL_NON_UNIT, a, ones, &y));
    double sum = 0;
    for (int32_t i = 0; i < n; ++i) row_sums[i] = u[i] * (sum += u[i].real());
    CHECK(read(y) == row_sums);
}

TEST_CASE("users' kernels, on a view that is copied in and back") {
    if (!device_is_large()) return;
    const Tiled data(CLW_I8);
    const clw_handle kernel = make_kernel(data.context, R"(kernel void add_column(global char* x) {
        const size_t row = get_global_id(2) * get_global_size(1) + get_global_id(1);
        x[row * get_global_size(0) + get_global_id(0)] += get_global_id(0) % 7;
    })");
    const clw_handle expected = run(formula_of(data.context, "int8(x + arange(1024)[::-1] % 7)", {{"x", data.tile}}));
    OK(clw_set_array(kernel, "x", slice(data.large, 2, -1, tile_columns, -1)));
    OK(run(kernel, {tile_columns, tile_rows, repeats}));
    CHECK(repeats_tile(data.context, data.large, expected));
}

TEST_CASE("a block of a stream") {
    if (!device_is_large()) return;
    const Tiled data(CLW_I8);
    std::vector<int8_t> block(large_count);
    OK(clw_array_read(data.large, block.data(), large_count));
    const clw_handle context = data.context;
    clw_handle stream = 0;
    OK(clw_stream_create(&context, 1, "sum(x, 0)", "x", CLW_I8, shape_of(data.large).data(), 3, -1, "", 1, &stream));
    OK(clw_stream_push(stream, block.data(), large_count, -1));
    std::vector<int64_t> sums(large_count / repeats), expected(block.begin(), block.begin() + sums.size());
    OK(clw_stream_pop(stream, "", sums.data(), sizeof sums[0] * sums.size(), -1, nullptr, nullptr, nullptr, nullptr));
    for (int64_t& sum : expected) sum *= repeats;
    CHECK(sums == expected);
}

TEST_CASE("the kernels for CPUs") {
    if (!device_is_large()) return;
    const Tiled data(CLW_I8, {{"schedule", "cpu"}});
    data.check(in_rows(64, real_fft));
    data.check_formula("sum(x, -1)");
    data.check_formula("float32(x) @ ones(1024)");
}
