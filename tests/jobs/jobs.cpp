#include "jobs/jobs.hpp"

#include <algorithm>
#include <cmath>
#include <complex>
#include <stdexcept>

namespace test {
namespace {

using Floats = std::vector<float>;

constexpr int32_t width = 16;
constexpr int32_t large = 80000;  // too many values for the staging memory

std::complex<double> turn(double cycles) { return std::polar(1.0, 2 * std::acos(-1.0) * cycles); }

void transfers(Run& run) {
    for (const int32_t count : {run.rows, large}) {
        Floats values = run.numbers(count);
        const clw_handle source = run.array(CLW_F32, {count}, values);
        clw_handle& copy = run.handle();
        CALL(clw_array_copy(source, 0, &copy));
        CALL(clw_array_fill(source, -1, 0));
        run.expect(copy, values);
    }
}

void pinned_memory(Run& run) {
    const Floats values = run.numbers(large);
    const clw_handle array = run.array(CLW_F32, {large}, values);
    clw_handle& loan = run.handle();
    void* memory = nullptr;
    CALL(clw_host_allocate(run.context, large * sizeof(float), &memory, &loan));
    CALL(clw_array_read(array, memory, large * sizeof(float)));
    run.expect(Floats(static_cast<float*>(memory), static_cast<float*>(memory) + large), values);
}

void views(Run& run) {
    const Floats values = run.numbers(run.rows * width);
    const clw_handle whole = run.array(CLW_F32, {run.rows, width}, values);
    clw_handle& backwards = run.handle();
    CALL(clw_array_slice(whole, 1, -1, width, -1, &backwards));
    Floats expected = values;
    for (auto row = expected.begin(); row != expected.end(); row += width) std::reverse(row, row + width);
    run.expect(backwards, expected);
}

// Each row is an impulse, at a place of its own.
template <int32_t length>
void fft(Run& run) {
    const Floats heights = run.numbers(run.rows);
    Floats signal(2 * run.rows * length), expected;
    for (int32_t row = 0; row < run.rows; ++row) {
        const int32_t place = (row + 1) % length;
        signal[2 * (row * length + place)] = heights[row];
        for (int32_t k = 0; k < length; ++k) {
            const std::complex<float> bin(turn(-1.0 * k * place / length));
            expected.insert(expected.end(), {heights[row] * bin.real(), heights[row] * bin.imag()});
        }
    }
    const clw_handle input = run.array(CLW_C64, {run.rows, length}, signal);
    clw_handle& output = run.handle();
    CALL(clw_fft(input, CLW_FFT_FORWARD, nullptr, 0, 0, &output));
    run.expect(output, expected, 1e-4);
}

// A Hanning window gives each of a tone's neighbours a quarter of its power.
void spectrum(Run& run) {
    constexpr int32_t bins = width / 2 + 1;
    const Floats amplitudes = run.numbers(run.rows);
    Floats signal, expected(run.rows * bins);
    for (int32_t row = 0; row < run.rows; ++row) {
        for (int n = 0; n < 4 * width; ++n) signal.push_back(amplitudes[row] * turn(3.0 * n / width).real());
        for (const int k : {2, 3, 4}) expected[row * bins + k] = amplitudes[row] * amplitudes[row] / (k == 3 ? 2 : 8);
    }
    const clw_handle samples = run.array(CLW_F32, {run.rows, 4 * width}, signal);
    clw_handle& power = run.handle();
    CALL(clw_spectrum(samples, -1, width, 0, 0, CLW_WINDOW_HANNING, NAN, CLW_SCALE_POWER, 1, &power));
    run.expect(power, expected, 1e-3);
}

void gemm(Run& run) {
    const Floats a = run.numbers(run.rows * width), b = run.numbers(width * width);
    Floats expected(a.size());
    for (size_t i = 0; i < a.size(); ++i) {
        for (int32_t j = 0; j < width; ++j) expected[i / width * width + j] += a[i] * b[i % width * width + j];
    }
    const clw_handle left = run.array(CLW_F32, {run.rows, width}, a), right = run.array(CLW_F32, {width, width}, b);
    clw_handle& product = run.handle();
    CALL(clw_gemm(CLW_OP_NONE, CLW_OP_NONE, 1, 0, left, right, 0, 0, &product));
    run.expect(product, expected);
}

void dot(Run& run) {
    const Floats values = run.numbers(run.rows);
    float expected = 0;
    for (const float value : values) expected += value * value;
    const clw_handle x = run.array(CLW_F32, {run.rows}, values);
    clw_handle& result = run.handle();
    CALL(clw_dot(x, x, &result));
    run.expect(result, {expected});
}

// With a state, a bound number and a table.
void formula(Run& run) {
    const Floats values = run.numbers(run.rows * width);
    Floats expected = values;
    for (size_t i = 0; i < values.size(); ++i) expected[i] *= 3 * (0.5 - 0.5 * turn(1.0 * i / width).real());
    const clw_handle x = run.array(CLW_F32, {run.rows, width}, values);
    clw_handle& held = run.handle();
    clw_handle& made = run.handle();
    CALL(clw_formula_create(run.context, "state m = 0; m = maximum(m, gain * x * window(hanning, 16))", &made));
    CALL(clw_set_array(made, "x", x));
    for (const double gain : {3, 2}) {
        CALL(clw_set_number(made, "gain", gain));
        CALL(clw_formula_run(made, "m", &held, 1));
    }
    run.expect(held, expected, 1e-4);
}

// Its input starts inside an array, where it can be a sub-buffer.
void kernel(Run& run) {
    constexpr int32_t skipped = 1024, group = 4;
    const int32_t count = run.rows * group;
    const Floats values = run.numbers(skipped + count);
    const clw_handle whole = run.array(CLW_F32, {skipped + count}, values);
    const clw_handle y = run.array(CLW_F32, {count}, Floats(count));
    clw_handle& x = run.handle();
    clw_handle& made = run.handle();
    CALL(clw_array_slice(whole, 0, skipped, count, 1, &x));
    CALL(clw_kernel_create(run.context,
                           "kernel void scale(global const float* x, float a, global float* y) {"
                           "    y[get_global_id(0)] = a * x[get_global_id(0)];"
                           "}",
                           "", "", &made));
    CALL(clw_set_array(made, "x", x));
    CALL(clw_set_array(made, "y", y));
    CALL(clw_set_number(made, "a", 2));
    CALL(clw_kernel_run(made, &count, &group, 1));
    Floats expected(values.begin() + skipped, values.end());
    for (float& value : expected) value *= 2;
    run.expect(y, expected);
}

// The filter carries a sample over, so a block that is lost or taken twice shows in the next one.
void stream(Run& run) {
    constexpr int32_t blocks = 3;
    constexpr int64_t bytes = width * sizeof(float);
    const Floats signal = run.numbers(blocks * width);
    clw_handle& made = run.handle();
    clw_handle& loan = run.handle();
    void* memory = nullptr;
    CALL(clw_stream_create(&run.context, 1, "fir(x, taps)", "", CLW_F32, &width, 1, -1, "", blocks, &made));
    const clw_handle taps = run.array(CLW_F32, {2}, {1, 2});
    CALL(clw_set_array(made, "taps", taps));
    CALL(clw_stream_push(made, &signal[0], bytes, -1));
    CALL(clw_stream_borrow(made, -1, &memory, &loan));
    std::copy_n(&signal[width], width, static_cast<float*>(memory));
    CALL(clw_stream_commit(loan, bytes));
    CALL(clw_stream_push(made, &signal[2 * width], bytes, -1));
    CALL(clw_stream_flush(made));
    Floats filtered(signal.size(), NAN), expected = signal;
    for (size_t i = 1; i < signal.size(); ++i) expected[i] += 2 * signal[i - 1];
    for (int32_t block = 0; block < blocks; ++block) {
        CALL(clw_stream_pop(made, "", &filtered[block * width], bytes, -1, nullptr, nullptr, nullptr, nullptr));
    }
    run.expect(filtered, expected);
}

void timer_and_loan(Run& run) {
    clw_handle& timer = run.handle();
    clw_handle& loan = run.handle();
    double seconds = -1;
    CALL(clw_timer_start(run.context, &timer));
    CALL(clw_borrow_context(run.context, nullptr, nullptr, nullptr, &loan));
    CALL(clw_timer_read(timer, &seconds));
    CALL(clw_finish(run.context));
    run.expect(Floats{seconds >= 0 ? 1.0F : 0.0F}, {1});
}

}  // namespace

const std::vector<Job> native_jobs = {
    {"transfers", transfers},
    {"transfers in chunks", transfers, "transfers", "pinned"},
    {"pinned memory", pinned_memory},
    {"views", views},
    {"fft", fft<width>},
    {"Bluestein", fft<17>},
    {"spectrum", spectrum},
    {"gemm", gemm, "blas.backend", "native"},
    {"dot", dot, "blas.backend", "native"},
    {"formula", formula},
    {"kernel", kernel},
    {"stream", stream, "transfers", "auto", false},
    {"pinned stream", stream, "transfers", "pinned", false},
    {"timer and loan", timer_and_loan},
};

const std::vector<Job> dependency_jobs = {
    {"clFFT", fft<width>, "fft.backend", "clfft"},
    {"CLBlast", dot, "blas.backend", "clblast"},
};

const Job& job_named(const std::string& name) {
    for (const auto* jobs : {&native_jobs, &dependency_jobs}) {
        for (const Job& job : *jobs) {
            if (job.name == name) return job;
        }
    }
    throw std::invalid_argument("no job is named " + name);
}

}  // namespace test
