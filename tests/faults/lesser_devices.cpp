// The real device, made lesser by the layer, which also refuses whatever passes its limits.
#include "jobs/jobs.hpp"
#include "jobs/process.hpp"
#include "layer/layer.hpp"
#include "support/fft_case.hpp"

using namespace test;

namespace {

clw_status evaluate(clw_handle context, const char* text, clw_handle x, clw_handle* result) {
    clw_handle formula = 0;
    OK(clw_formula_create(context, text, &formula));
    OK(clw_set_array(formula, "x", x));
    return clw_formula_run(formula, "", result, 1);
}

void check_jobs(const char* schedule) {
    for (const Job& job : native_jobs) {
        const Context context({{job.option, job.value}, {"schedule", schedule}});
        CHECK_MESSAGE(Run::of(job, context, 100).describe() == "right", std::string(job.name));
    }
}

}  // namespace

TEST_CASE("without fp64, double is an error that says so") {
    if (passes_in_own_process()) return;
    layer::Limits limits;
    limits.fp64 = false;
    layer::set_limits(limits);
    const Context context;
    const clw_handle x = create(context, CLW_F32, {4});
    const int32_t length = 4;
    clw_handle result = 0;
    FAILS(clw_array_create(context, CLW_C128, &length, 1, &result), CLW_ERROR_UNSUPPORTED, "fp64");
    FAILS(clw_array_copy(x, CLW_F64, &result), CLW_ERROR_UNSUPPORTED, "fp64");
    FAILS(clw_window(context, CLW_WINDOW_HANNING, 0, 4, CLW_F64, &result), CLW_ERROR_UNSUPPORTED, "fp64");
    for (const char* text : {"float64(x)", "float32(float64(x) / 3)", "complex64(fft(complex128(x)))"}) {
        FAILS(evaluate(context, text, x, &result), CLW_ERROR_UNSUPPORTED, "fp64");
    }
    OK(clw_set_text(context, "precision", "double"));
    FAILS(clw_fft(x, CLW_FFT_FORWARD, nullptr, 0, 0, &result), CLW_ERROR_UNSUPPORTED, "fp64");
    FAILS(clw_spectrum(x, -1, 0, 0, 0, 0, 0, CLW_SCALE_POWER, 1, &result), CLW_ERROR_UNSUPPORTED, "fp64");
    FAILS(evaluate(context, "argmax(x / 3)", x, &result), CLW_ERROR_UNSUPPORTED, "fp64");
    CHECK(result == 0);
}

TEST_CASE("single precision works without fp64, in groups of 32 with 4 KiB of local memory") {
    if (passes_in_own_process()) return;
    layer::Limits limits;
    limits.fp64 = false;
    limits.group_size = 32;
    limits.local_bytes = 4096;
    layer::set_limits(limits);
    const ScopedVariable no_cache("CLWIRE_CACHE_MB", "0");
    check_jobs("gpu");
    const Context context({{"schedule", "gpu"}});
    check_fft(context, rows_case(CLW_FFT_REAL_FORWARD, false, 3, 4096));
    clw_handle result = 0;
    OK(evaluate(context, "cumsum(x)[-1] + var(x) + sum(histogram(x, 2000, 0, 9)) + abs(oscillator(0.1, 1))",
                create(context, CLW_I64, {4}, {1, 1, 5, 5}), &result));
    CHECK_LT(relative_error(read(result), {12 + 4 + 4 + 1}), 1e-6);
}

TEST_CASE("so do the kernels for CPUs" * full_only()) {
    if (passes_in_own_process()) return;
    layer::Limits limits;
    limits.fp64 = false;
    layer::set_limits(limits);
    const ScopedVariable no_cache("CLWIRE_CACHE_MB", "0");
    check_jobs("cpu");
}

TEST_CASE("where other programs have most of the memory, a refusal gives the sizes and the context goes on") {
    if (passes_in_own_process()) return;
    layer::Limits limits;
    limits.free_bytes = 8 << 20;
    layer::set_limits(limits);
    const Context context;
    const int32_t length = 5 << 20;
    const clw_handle first = create(context, CLW_U8, {length});
    clw_handle second = 0;
    FAILS(clw_array_create(context, CLW_U8, &length, 1, &second), CLW_ERROR_OUT_OF_MEMORY, "(5.0 MiB)");
    FAILS(clw_fft(first, CLW_FFT_FORWARD, nullptr, 0, 0, &second), CLW_ERROR_OUT_OF_MEMORY, "(5.0 MiB)");
    CHECK(Run::of(job_named("fft"), context).describe() == "right");

    // What waits in the pool makes room.
    OK(clw_release(first));
    OK(clw_release(create(context, CLW_U8, {3 << 20})));
    create(context, CLW_U8, {6 << 20});
    CHECK(leaks_at_shutdown() == "none");
}

TEST_CASE("where kernels take smaller groups than the device, the plan is made again for those") {
    if (passes_in_own_process()) return;
    layer::Limits limits;
    limits.gpu_vendor = 0x8086;
    limits.kernel_group_size = 32;
    layer::set_limits(limits);
    const Context context({{"schedule", "gpu"}, {"fft.backend", "native"}});
    check_fft(context, rows_case(CLW_FFT_REAL_FORWARD, false, 3, 4096));
}

TEST_CASE("under a display's watchdog, a long product is several launches") {
    if (passes_in_own_process()) return;
    layer::Limits limits;
    limits.gpu_vendor = 0x1002;
    limits.compute_units = 1;
    layer::set_limits(limits);
    // A quarter more than one launch may have. Besides its own launches, the native product has one for each factor.
    constexpr int32_t rows = 360, terms = 512, columns = 512;
    Values counts(terms * columns), expected(rows * columns), scales(terms * rows);
    for (size_t i = 0; i < counts.size(); ++i) counts[i] = static_cast<double>(i % columns);
    for (size_t i = 0; i < scales.size(); ++i) scales[i] = static_cast<double>(i % rows);
    for (int32_t i = 0; i < rows * columns; ++i) {
        const int32_t row = i / columns;
        expected[i] = 1.0 * terms * row * (i % columns);
    }
    for (const auto& [backend, launches] : {std::pair{"native", 4}, {"clblast", 2}}) {
        const Context context({{"blas.backend", backend}});
        clw_handle product = 0;
        OK(clw_gemm(CLW_OP_TRANSPOSE, CLW_OP_NONE, 1, 0, create(context, CLW_C128, {terms, rows}, scales),
                    create(context, CLW_C128, {terms, columns}, counts), 0, 0, &product));
        CHECK(text(context, "route").rfind(backend, 0) == 0);
        CHECK(number(context, "kernels_launched") == launches);
        CHECK(read(product) == expected);
    }
}
