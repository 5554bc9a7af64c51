// Every buffer has exactly the size that its call is told, so that AddressSanitizer sees a byte too many.
#include <cmath>

#include "jobs/jobs.hpp"
#include "sequences/caller.hpp"

namespace test {
namespace {

constexpr const char* kernel_source =
    "kernel void idle(global const float* x, global float* y, float n, int2 pair, local float* scratch) {}";

// Formulas that share a table, so that one's release meets another's lookup.
const char* formula_text(Caller& caller) {
    const char* usual =
        caller.among({"y = n * x * window(hanning, 4)", "state y = 0; y = x * window(hanning, 4) - y * n"});
    if (!caller.wide || caller.one_in(4)) return usual;
    return caller.among({"y = abs(fft(x, n))", "y = irfft(x) * n", "y = mean(frames(x, n, 2), -2)", "y = x @ x.T + n",
                         "y = fir(x, ones(n))", "y = histogram(x, n, 0, 1)", "y = cumsum(x, 0) + arange(n)[0]",
                         "y = roll(x, n)[::-1]", "y = concatenate((x, x), -1) * n", "y = hilbert(x) * oscillator(n, 1)",
                         "y = argmax(x, 0) << int32(n)", "y = resample(x, linspace(0, 1, n))", "y = spectrum(x, n)",
                         "y = reshape(x, (n, -1))", "y = var(x) * n", "y = convolve(x, x) + diff(x, n)[..., :1]"});
}

void create_array(Caller& caller) {
    const std::vector<int32_t> shape = caller.shape();
    TRY(clw_array_create, caller.handle(Kind::context), caller.type(), caller.pointer(shape.data()),
        caller.count_of(shape), caller.created(Kind::array));
}

void open(Caller& caller) {
    clw_handle context = 0;
    if (!TRY(clw_open, caller.text(""), caller.pointer(&context))) return;
    if (caller.wide) TRY(clw_set_text, context, "blas.backend", "native");
    caller.keep(Kind::context, context);
    for (size_t i = 0; i < 2 * Bench::places; ++i) create_array(caller);
}

void release(Caller& caller) { caller.release(caller.one_in(6) ? caller.any_handle() : 0); }

void shut_down(Caller& caller) {
    if (caller.one_in(caller.wide ? 10 : 30)) caller.judge("clw_shutdown", clw_shutdown());
}

void wait_or_cancel(Caller& caller) {
    TRY(clw_finish, caller.handle(Kind::context));
    if (caller.one_in(4)) TRY(clw_cancel, caller.handle(Kind::context));
}

void set_option(Caller& caller) {
    using Option = std::pair<const char*, const char*>;
    const auto [name, value] =
        caller.wide && caller.one_in(2)
            ? Option{caller.among({"precision", "schedule"}), caller.among({"auto", "single", "double", "gpu", "cpu"})}
            : caller.among<Option>({{"timeout_ms", "0"},
                                    {"timeout_ms", "-1"},
                                    {"timeout_ms", "-1"},
                                    {"pool_bytes", "0"},
                                    {"pool_bytes", "1e6"},
                                    {"max_plans", "1"},
                                    {"max_plans", "1e15"},
                                    {"transfers", "pinned"},
                                    {"transfers", "auto"},
                                    {"kernel.guards", "on"},
                                    {"kernel.guards", "off"}});
    TRY(clw_set_text, caller.handle(Kind::context), caller.text(name), caller.text(value));
    TRY(clw_set_number, caller.any_handle(), caller.text("pool_bytes"), caller.number());
}

void ask(Caller& caller) {
    const char* name = caller.text(caller.among({"properties", "route", "plan", "live_handles", "bytes_available",
                                                 "description", "arguments", "report", "context", "name", "fp64"}));
    std::vector<char> text(caller.among({1, 2, 30}));
    const int32_t size = caller.one_in(20) ? caller.among({0, -1, INT32_MIN}) : static_cast<int32_t>(text.size());
    int32_t integer = 0;
    double number = 0;
    TRY(clw_get_text, caller.any_handle(), name, caller.pointer(text.data()), size);
    TRY(clw_get_text_length, caller.any_handle(), name, caller.pointer(&integer));
    TRY(clw_get_number, caller.any_handle(), name, caller.pointer(&number));
    if (!caller.one_in(4)) return;
    TRY(clw_device_count, caller.pointer(&integer));
    TRY(clw_device_text, caller.integer(0), name, caller.pointer(text.data()), size);
    TRY(clw_function_text, caller.pointer("diff"), name, caller.pointer(text.data()), size);
    TRY(clw_function_text_length, caller.pointer(""), name, caller.pointer(&integer));
    TRY(clw_device_text_length, caller.integer(0), name, caller.pointer(&integer));
    TRY(clw_device_number, caller.integer(0), name, caller.pointer(&number));
    TRY(clw_version, caller.pointer(&integer), nullptr, caller.pointer(&integer));
    clw_error_message(caller.integer(CLW_ERROR_HANDLE), caller.pointer(text.data()), size);
    clw_error_message_length(caller.integer(CLW_ERROR_HANDLE), caller.pointer(&integer));
}

void transfer(Caller& caller) {
    const clw_handle array = caller.handle(Kind::array);
    double bytes = 0;
    if (!TRY(clw_get_number, array, "bytes", &bytes)) return;
    std::vector<char> data(static_cast<size_t>(bytes));
    int32_t type = 0, shape[CLW_MAX_RANK], rank = 0;
    TRY(clw_array_info, array, caller.pointer(&type), caller.pointer(shape), caller.pointer(&rank));
    TRY(clw_array_write, array, caller.pointer(data.data()), caller.size(data.size()));
    TRY(clw_array_read, array, caller.pointer(data.data()), caller.size(data.size()));
}

void fill_or_copy(Caller& caller) {
    TRY(clw_array_fill, caller.handle(Kind::array), caller.number(), caller.one_in(10) ? caller.number() : 0);
    TRY(clw_array_copy, caller.handle(Kind::array), caller.one_in(2) ? 0 : caller.type(), caller.result());
}

// Without `wide`, only the views that leave the layout as it is.
void make_view(Caller& caller) {
    const clw_handle array = caller.handle(Kind::array);
    const std::vector<int32_t> shape = caller.one_in(2) && caller.wide ? std::vector{-1} : caller.shape();
    switch (caller.below(caller.wide ? 5 : 3)) {
        case 0:
            TRY(clw_array_slice, array, caller.integer(0, {-1, 1}), caller.integer(0, {-1, 1, 3}),
                caller.integer(4, {0, 1, 1, 2}), caller.integer(1, {-1, 2, INT32_MAX}), caller.created(Kind::array));
            break;
        case 1:
            TRY(clw_array_transpose, array, caller.integer(0, {-1, 1}), caller.integer(0, {-1}),
                caller.created(Kind::array));
            break;
        case 2:
            TRY(clw_array_reshape, array, caller.pointer(shape.data()), caller.count_of(shape),
                caller.created(Kind::array));
            break;
        case 3:
            TRY(clw_array_as_complex, array, caller.created(Kind::array));
            break;
        default:
            TRY(clw_array_as_pairs, array, caller.created(Kind::array));
    }
}

void transform(Caller& caller) {
    if (!caller.wide) return;  // the checked jobs have them
    std::vector<int32_t> axes(caller.below(4));
    for (size_t i = 0; i < axes.size(); ++i) axes[i] = caller.integer(-1 - static_cast<int32_t>(i), {0});
    TRY(clw_fft, caller.handle(Kind::array), caller.integer(0, {1, 2, 3}), caller.pointer(axes.data()),
        caller.count_of(axes), caller.integer(0, {1, 6, 19, 4096, 30030}), caller.result());
    TRY(clw_spectrum, caller.handle(Kind::array), caller.integer(-1, {0}), caller.integer(0, {1, 2, 3, 16}),
        caller.integer(0, {1, 5}), caller.integer(0, {1, 2}), caller.integer(1, {0, 30, 60, 61, 62}),
        caller.one_in(2) ? NAN : caller.number(), caller.integer(0, {1, 2, 3, 4}), caller.number(), caller.result());
    TRY(clw_window, caller.handle(Kind::context), caller.integer(1, {0, 33, 60, 61, 62}),
        caller.one_in(2) ? NAN : caller.number(), caller.integer(4, {0, 1, 10}), caller.type(), caller.result());
}

void use_formula(Caller& caller) {
    if (caller.one_in(2)) {
        TRY(clw_formula_create, caller.handle(Kind::context), caller.text(formula_text(caller)),
            caller.created(Kind::formula));
    }
    if (caller.one_in(4)) TRY(clw_formula_reset, caller.handle(Kind::formula));
    const clw_handle formula = caller.handle(Kind::formula);
    TRY(clw_set_array, formula, caller.text("x"), caller.handle(Kind::array));
    TRY(clw_set_number, formula, caller.text("n"), caller.number());
    TRY(clw_formula_run, formula, caller.text("y"), caller.result(), caller.integer(1));
}

// A size that is large and valid would only keep the device busy.
void use_kernel(Caller& caller) {
    if (caller.one_in(2)) {
        TRY(clw_kernel_create, caller.handle(Kind::context), caller.pointer(kernel_source), caller.text("idle"),
            caller.text(""), caller.created(Kind::kernel));
        TRY(clw_kernel_create_from_file, caller.handle(Kind::context), caller.text("tests"), "", "",
            caller.created(Kind::kernel));
    }
    const clw_handle kernel = caller.handle(Kind::kernel);
    const std::vector<int32_t> pair{1, 2};
    for (const char* name : {"x", "y"}) TRY(clw_set_array, kernel, caller.text(name), caller.handle(Kind::array));
    TRY(clw_kernel_set_integer, kernel, caller.text("n"), caller.size(3));
    TRY(clw_kernel_set_values, kernel, caller.text("pair"), caller.one_in(20) ? -1 : CLW_I32,
        caller.pointer(pair.data()), caller.count_of(pair));
    TRY(clw_kernel_set_local, kernel, caller.text("scratch"), caller.size(64));
    const auto sizes = [&](int32_t usual) {
        return std::vector{caller.one_in(20) ? caller.among({INT32_MIN, -1, 0}) : usual};
    };
    const std::vector<int32_t> offset = sizes(caller.among({0, INT32_MAX})), global = sizes(4), local = sizes(4);
    TRY(clw_kernel_run, kernel, caller.pointer(global.data()), local.data(), caller.count_of(global));
    TRY(clw_kernel_run_offset, kernel, caller.pointer(offset.data()), global.data(), local.data(), 1);
}

void use_timer_or_tuner(Caller& caller) {
    double seconds = 0;
    int32_t done = 0;
    TRY(clw_timer_start, caller.handle(Kind::context), caller.created(Kind::timer));
    TRY(clw_timer_read, caller.handle(Kind::timer), caller.pointer(&seconds));
    if (!caller.wide) return;  // tuning compiles many kernels
    TRY(clw_tuner_create, caller.handle(Kind::context), caller.text("dot f32"),
        caller.among<double>({1e-9, 1e-9, 1e-9, 0, NAN}), caller.created(Kind::tuner));
    TRY(clw_tuner_step, caller.handle(Kind::tuner), caller.pointer(&done));
    if (caller.one_in(10)) TRY(clw_tuning_reset, caller.handle(Kind::context));
}

// Other calls come between a loan and its return.
void borrow(Caller& caller) {
    void* object = nullptr;
    int64_t offset = 0;
    clw_handle loans[2] = {};
    TRY(clw_borrow_context, caller.handle(Kind::context), caller.pointer(&object), caller.pointer(&object),
        caller.pointer(&object), caller.pointer(&loans[0]));
    TRY(clw_borrow_array, caller.handle(Kind::array), caller.pointer(&object), caller.pointer(&offset),
        caller.pointer(&loans[1]));
    make_step(caller);
    for (const clw_handle loan : loans) caller.give_back(loan);
}

// Its handles are its own, so whatever the other threads do to the context, it is refused or right.
void run_checked_job(Caller& caller) {
    if (caller.wide) return;
    const bool is_native = !caller.one_in(10);
    const std::vector<Job>& jobs = is_native ? native_jobs : dependency_jobs;
    const Job& job = jobs[caller.below(jobs.size())];
    const Outcome outcome = Run::of(job, is_native ? caller.bench_context() : 0);
    if (!outcome.wrong.empty()) caller.complain(job.name + (": " + outcome.wrong));
    for (const auto& [status, message] : outcome.refusals) {
        if (status != CLW_ERROR_HANDLE && status != CLW_ERROR_TIMEOUT && status != CLW_ERROR_CANCELLED)
            caller.complain(message);
    }
    caller.tally.calls["in checked jobs"].made += outcome.calls;
    caller.tally.calls["in checked jobs"].succeeded += outcome.calls - outcome.refusals.size();
    caller.tally.checked_jobs += outcome.finished ? 1 : 0;
}

const std::pair<int, void (*)(Caller&)> steps[] = {
    {1, shut_down},
    {1, open},
    {3, release},
    {3, wait_or_cancel},
    {4, set_option},
    {5, ask},
    {25, create_array},
    {8, transfer},
    {6, fill_or_copy},
    {12, make_view},
    {10, transform},
    {40, call_blas},
    {15, use_formula},
    {6, use_kernel},
    {2, use_timer_or_tuner},
    {2, borrow},
    {8, run_checked_job},
    {20, use_stream},
    {2, use_pinned_memory},
};

}  // namespace

void make_step(Caller& caller) {
    caller.begin_step();
    double handles = 0;
    if (caller.one_in(4) && clw_get_number(caller.bench_context(), "live_handles", &handles) != CLW_OK)
        return open(caller);
    int total = 0;
    for (const auto& step : steps) total += step.first;
    auto rest = static_cast<int>(caller.below(total));
    for (const auto& [weight, step] : steps) {
        rest -= weight;
        if (rest < 0) return step(caller);
    }
}

}  // namespace test
