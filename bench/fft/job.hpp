// What is timed, its input, and its right result.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace bench {

// Out-of-place forward transforms, as many as fill the input; or averaged spectra of frames of U16 or 16-bit I/Q.
struct Job {
    bool is_spectrum;
    bool is_real;
    bool in_double;
    std::vector<int> lengths;

    static constexpr int average = 16;

    std::string name() const;
    int64_t points() const;
    int64_t bins() const;
    // Of one row: one transform, or the frames of one spectrum.
    int64_t input_bytes() const;
    int64_t output_bytes() const;
    // A spectrum job has as many samples as an FFT job in single of the same nominal size.
    int64_t rows(int64_t nominal_bytes) const;
};

// "c2c:f32:1024", "r2c:f64:64x64", "spectrum:iq16:4096" or "spectrum:u16:1024"
Job parse_job(const std::string& text);
std::vector<std::string> default_jobs();
// Lengths drawn log-uniformly from 16 to 100000, in rising order: each as c2c and as r2c, in single.
std::vector<std::string> random_jobs(int lengths, uint32_t seed);
// A Hanning window over its sum.
std::vector<float> scaled_window(int64_t length);

using Bytes = std::vector<char>;

// Noise of the job's input type. It is made once a type.
const Bytes& input_for(const Job& job, int64_t nominal_bytes);
// The relative L2 error of one row's output, against FFTW in double.
double row_error(const Job& job, const char* input_row, const Bytes& output_row);

}  // namespace bench
