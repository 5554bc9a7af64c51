#include "jobs/run.hpp"

#include <atomic>
#include <cmath>
#include <random>

namespace test {
namespace {

struct GivenUp {};

}  // namespace

std::string Outcome::describe() const {
    std::string text = wrong;
    for (const Refusal& refusal : refusals) text += "[" + std::to_string(refusal.status) + " " + refusal.message + "]";
    return text.empty() ? "right" : text;
}

Outcome Run::of(const Job& job, clw_handle context, int32_t rows) {
    Run run;
    run.context = context;
    run.rows = rows;
    try {
        if (context == 0) {
            clw_handle& opened = run.handle();
            CALL(clw_open("", &opened));
            CALL(clw_set_text(opened, job.option, job.value));
            run.context = opened;
        }
        job.work(run);
        run.outcome_.finished = true;
    } catch (const GivenUp&) {
        // The refusals say why.
    }
    for (; !run.handles_.empty(); run.handles_.pop_back()) clw_release(run.handles_.back()), ++run.outcome_.calls;
    return run.outcome_;
}

void Run::call(const std::function<clw_status()>& function) {
    for (int attempt = 0; attempt < 2; ++attempt) {
        ++outcome_.calls;
        const clw_status status = function();
        if (status == CLW_OK) return;
        char message[1024];
        clw_error_message(status, message, sizeof message);
        outcome_.refusals.push_back({status, message});
    }
    throw GivenUp();
}

std::vector<float> Run::numbers(size_t count) {
    static std::atomic<uint32_t> seed{0};
    std::minstd_rand random(seed.fetch_add(1, std::memory_order_relaxed));
    std::vector<float> values(count);
    for (float& value : values) value = static_cast<float>(1 + random() % 15);
    return values;
}

clw_handle Run::array(int32_t type, const std::vector<int32_t>& shape, const std::vector<float>& parts) {
    clw_handle& made = handle();
    call([&] { return clw_array_create(context, type, shape.data(), static_cast<int32_t>(shape.size()), &made); });
    call([&] { return clw_array_write(made, parts.data(), parts.size() * sizeof(float)); });
    return made;
}

void Run::expect(const std::vector<float>& actual, const std::vector<float>& expected, double tolerance) {
    if (actual.size() != expected.size()) outcome_.wrong = "a result has the wrong size";
    for (size_t i = 0; i < expected.size() && outcome_.wrong.empty(); ++i) {
        if (std::abs(actual[i] - expected[i]) <= tolerance) continue;
        outcome_.wrong =
            "value " + std::to_string(i) + " is " + std::to_string(actual[i]) + ", not " + std::to_string(expected[i]);
    }
}

void Run::expect(clw_handle array, const std::vector<float>& expected, double tolerance) {
    std::vector<float> actual(expected.size(), NAN);
    call([&] { return clw_array_read(array, actual.data(), actual.size() * sizeof(float)); });
    expect(actual, expected, tolerance);
}

}  // namespace test
