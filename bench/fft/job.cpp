#include "job.hpp"

#include <fftw3.h>

#include <algorithm>
#include <cmath>
#include <cstring>
#include <map>
#include <random>
#include <sstream>
#include <stdexcept>

namespace bench {
namespace {

struct Kind {
    std::string transform, type;
    Job job;
};

const Kind kinds[] = {{"c2c", "f32", {false, false, false, {}}},      {"c2c", "f64", {false, false, true, {}}},
                      {"r2c", "f32", {false, true, false, {}}},       {"r2c", "f64", {false, true, true, {}}},
                      {"spectrum", "iq16", {true, false, false, {}}}, {"spectrum", "u16", {true, true, false, {}}}};

template <class T>
Bytes noise(int64_t bytes, double scale) {
    Bytes data(bytes);
    std::minstd_rand random;
    for (int64_t at = 0; at < bytes; at += sizeof(T)) {
        const auto value = static_cast<T>(scale * (static_cast<double>(random()) * 0x1p-30 - 1));
        std::memcpy(&data[at], &value, sizeof value);
    }
    return data;
}

template <class T>
std::vector<double> as_doubles(const char* data, int64_t bytes) {
    std::vector<T> values(bytes / sizeof(T));
    std::memcpy(values.data(), data, bytes);
    return {values.begin(), values.end()};
}

std::vector<double> transformed(const Job& job, std::vector<double> input) {
    std::vector<double> output(2 * job.points());
    auto* to = reinterpret_cast<fftw_complex*>(output.data());
    const auto rank = static_cast<int>(job.lengths.size());
    fftw_plan plan = job.is_real
                         ? fftw_plan_dft_r2c(rank, job.lengths.data(), input.data(), to, FFTW_ESTIMATE)
                         : fftw_plan_dft(rank, job.lengths.data(), reinterpret_cast<fftw_complex*>(input.data()), to,
                                         FFTW_FORWARD, FFTW_ESTIMATE);
    fftw_execute(plan);
    fftw_destroy_plan(plan);
    return output;
}

// With a Hanning window, whose sum is n / 2. A real signal's spectrum is one-sided.
std::vector<double> mean_power(const Job& job, const std::vector<double>& samples) {
    const int64_t n = job.points(), parts = job.is_real ? 1 : 2;
    std::vector<double> power(job.bins());
    for (int frame = 0; frame < Job::average; ++frame) {
        std::vector<double> windowed(parts * n);
        for (int64_t i = 0; i < parts * n; ++i) {
            const int64_t sample = i / parts;
            windowed[i] = samples[parts * n * frame + i] * (1 - std::cos(2 * M_PI * sample / n)) / n;
        }
        const std::vector<double> bins = transformed(job, windowed);
        for (int64_t i = 0; i < 2 * job.bins(); ++i) power[i / 2] += bins[i] * bins[i] / Job::average;
    }
    for (int64_t k = 1; job.is_real && 2 * k < n; ++k) power[k] *= 2;
    return power;
}

}  // namespace

std::string Job::name() const {
    const Kind& kind = *std::find_if(std::begin(kinds), std::end(kinds), [&](const Kind& k) {
        return k.job.is_spectrum == is_spectrum && k.job.is_real == is_real && k.job.in_double == in_double;
    });
    std::string text = kind.transform + " " + kind.type + " ";
    for (size_t i = 0; i < lengths.size(); ++i) text += (i == 0 ? "" : "x") + std::to_string(lengths[i]);
    return text;
}

int64_t Job::points() const {
    int64_t count = 1;
    for (const int length : lengths) count *= length;
    return count;
}

int64_t Job::bins() const { return is_real ? points() / lengths.back() * (lengths.back() / 2 + 1) : points(); }

int64_t Job::input_bytes() const {
    return points() * (is_real ? 1 : 2) * (is_spectrum ? 2 * average : in_double ? 8 : 4);
}

int64_t Job::output_bytes() const { return bins() * (is_spectrum ? 4 : in_double ? 16 : 8); }

int64_t Job::rows(int64_t nominal_bytes) const { return nominal_bytes / (is_spectrum ? 2 : 1) / input_bytes(); }

Job parse_job(const std::string& text) {
    for (const Kind& kind : kinds) {
        const std::string start = kind.transform + ":" + kind.type + ":";
        if (text.rfind(start, 0) != 0) continue;
        Job job = kind.job;
        std::istringstream rest(text.substr(start.size()));
        char times = 'x';
        for (int length = 0; times == 'x' && rest >> length && length > 0; rest >> times) job.lengths.push_back(length);
        if (rest.eof() && !job.lengths.empty() && job.lengths.size() <= (job.is_spectrum ? 1U : 3U)) return job;
    }
    throw std::runtime_error(text +
                             " is no job; write c2c:f32:1024, r2c:f64:64x64, spectrum:iq16:4096 or spectrum:u16:1024");
}

std::vector<std::string> random_jobs(int lengths, uint32_t seed) {
    constexpr double shortest = 16, longest = 100000;
    std::mt19937 random(seed);
    std::vector<int64_t> drawn(lengths);
    for (int64_t& length : drawn)
        length = std::llround(shortest * std::pow(longest / shortest, static_cast<double>(random()) * 0x1p-32));
    std::sort(drawn.begin(), drawn.end());
    std::vector<std::string> jobs;
    for (const char* kind : {"c2c:f32:", "r2c:f32:"}) {
        for (const int64_t length : drawn) jobs.push_back(kind + std::to_string(length));
    }
    return jobs;
}

std::vector<float> scaled_window(int64_t length) {
    std::vector<float> window(length);
    for (int64_t n = 0; n < length; ++n) window[n] = static_cast<float>((1 - std::cos(2 * M_PI * n / length)) / length);
    return window;
}

std::vector<std::string> default_jobs() {
    return {"c2c:f32:64",          "c2c:f32:256",        "c2c:f32:1000",      "c2c:f32:1009",      "c2c:f32:1024",
            "c2c:f32:1664",        "c2c:f32:4096",       "c2c:f32:8192",      "c2c:f32:10000",     "c2c:f32:16384",
            "c2c:f32:65536",       "c2c:f32:1048576",    "r2c:f32:1024",      "r2c:f32:2048",      "r2c:f32:4096",
            "r2c:f32:65536",       "c2c:f64:1024",       "c2c:f64:4096",      "c2c:f32:1024x1024", "r2c:f32:2048x2048",
            "c2c:f32:256x256x256", "spectrum:iq16:4096", "spectrum:u16:1024", "spectrum:u16:2048"};
}

const Bytes& input_for(const Job& job, int64_t nominal_bytes) {
    static std::map<int, Bytes> made;
    const bool integers = job.is_spectrum;
    Bytes& data = made[integers ? 2 : job.in_double ? 8 : 4];
    if (data.empty()) {
        data = integers        ? noise<int16_t>(nominal_bytes / 2, 30000)
               : job.in_double ? noise<double>(nominal_bytes, 1)
                               : noise<float>(nominal_bytes, 1);
    }
    return data;
}

double row_error(const Job& job, const char* input_row, const Bytes& output_row) {
    const auto floats = job.in_double ? as_doubles<double> : as_doubles<float>;
    const auto integers = job.is_real ? as_doubles<uint16_t> : as_doubles<int16_t>;
    const std::vector<double> expected = job.is_spectrum ? mean_power(job, integers(input_row, job.input_bytes()))
                                                         : transformed(job, floats(input_row, job.input_bytes()));
    const std::vector<double> actual = floats(output_row.data(), job.output_bytes());
    double error = 0;
    double norm = 0;
    // Unsigned samples have a mean, whose two bins would hide any error in the others.
    for (size_t i = job.is_spectrum && job.is_real ? 2 : 0; i < actual.size(); ++i) {
        error += (actual[i] - expected[i]) * (actual[i] - expected[i]);
        norm += expected[i] * expected[i];
    }
    return std::sqrt(error / norm);
}

}  // namespace bench
