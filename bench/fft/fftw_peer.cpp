// FFTW on all the host's cores, planned by measuring for up to two seconds.
#include <fftw3.h>

#include <algorithm>
#include <cstring>
#include <thread>

#include "peer.hpp"

namespace bench {
namespace {

#define FFTW_FUNCTIONS(prefix)                                       \
    static constexpr auto init_threads = prefix##_init_threads;      \
    static constexpr auto use_threads = prefix##_plan_with_nthreads; \
    static constexpr auto set_timelimit = prefix##_set_timelimit;    \
    static constexpr auto plan_complex = prefix##_plan_many_dft;     \
    static constexpr auto plan_real = prefix##_plan_many_dft_r2c;    \
    static constexpr auto execute = prefix##_execute;                \
    static constexpr auto destroy = prefix##_destroy_plan;           \
    using Plan = prefix##_plan;                                      \
    using Complex = prefix##_complex;

struct Single {
    FFTW_FUNCTIONS(fftwf)
    using Real = float;
};

struct Double {
    FFTW_FUNCTIONS(fftw)
    using Real = double;
};

template <class Fftw>
class FftwPeer : public Peer {
public:
    FftwPeer(const Job& job, int64_t rows, const Bytes& input)
        : input_(fftw_malloc(rows * job.input_bytes()), fftw_free),
          output_(fftw_malloc(rows * job.output_bytes()), fftw_free) {
        using Complex = typename Fftw::Complex;
        Fftw::init_threads();
        Fftw::use_threads(static_cast<int>(std::thread::hardware_concurrency()));
        Fftw::set_timelimit(2);
        const auto rank = static_cast<int>(job.lengths.size());
        const auto points = static_cast<int>(job.points());
        const auto bins = static_cast<int>(job.output_bytes() / sizeof(Complex));
        auto* to = static_cast<Complex*>(output_.get());
        plan_ = job.is_real
                    ? Fftw::plan_real(rank, job.lengths.data(), rows, static_cast<typename Fftw::Real*>(input_.get()),
                                      nullptr, 1, points, to, nullptr, 1, bins, FFTW_MEASURE)
                    : Fftw::plan_complex(rank, job.lengths.data(), rows, static_cast<Complex*>(input_.get()), nullptr,
                                         1, points, to, nullptr, 1, bins, FFTW_FORWARD, FFTW_MEASURE);
        std::memcpy(input_.get(), input.data(), rows * job.input_bytes());
    }
    ~FftwPeer() override { Fftw::destroy(plan_); }

    void run() override { Fftw::execute(plan_); }
    void finish() override {}
    void read_row(int64_t row, Bytes& output) override {
        std::memcpy(output.data(), static_cast<char*>(output_.get()) + row * output.size(), output.size());
    }

private:
    std::unique_ptr<void, void (*)(void*)> input_, output_;
    typename Fftw::Plan plan_;
};

// A thread for each core, in which one frame at a time goes from integers to power without leaving the cache.
class FftwLoop : public Peer {
public:
    FftwLoop(const Job& job, int64_t rows, const Bytes& input)
        : job_(job), rows_(rows), input_(input), power_(rows * job.bins()) {
        for (const float weight : scaled_window(job.points()))
            window_.insert(window_.end(), job.is_real ? 1 : 2, weight);
        fftwf_init_threads();
        fftwf_plan_with_nthreads(1);
        const Buffer frame = buffer(), bins = buffer();
        const auto length = static_cast<int>(job.points());
        plan_ = job.is_real ? fftwf_plan_dft_r2c_1d(length, frame.get()[0], bins.get(), FFTW_MEASURE)
                            : fftwf_plan_dft_1d(length, frame.get(), bins.get(), FFTW_FORWARD, FFTW_MEASURE);
    }
    ~FftwLoop() override { fftwf_destroy_plan(plan_); }

    void run() override {
        const int64_t count = std::thread::hardware_concurrency();
        std::vector<std::thread> threads;
        for (int64_t i = 0; i < count; ++i) {
            threads.emplace_back(job_.is_real ? &FftwLoop::work<uint16_t> : &FftwLoop::work<int16_t>, this,
                                 rows_ * i / count, rows_ * (i + 1) / count);
        }
        for (std::thread& thread : threads) thread.join();
    }
    void finish() override {}
    void read_row(int64_t row, Bytes& output) override {
        std::memcpy(output.data(), &power_[row * job_.bins()], output.size());
    }

private:
    using Buffer = std::unique_ptr<fftwf_complex, void (*)(void*)>;
    Buffer buffer() const { return {fftwf_alloc_complex(job_.points()), fftwf_free}; }

    template <class Part>
    void work(int64_t first_row, int64_t end_row) {
        const Buffer frame = buffer(), bins = buffer();
        const auto parts = static_cast<int64_t>(window_.size());
        const int64_t bin_count = job_.bins(), length = job_.points();
        float* const values = frame.get()[0];
        const fftwf_complex* const x = bins.get();
        for (int64_t row = first_row; row < end_row; ++row) {
            float* const power = &power_[row * bin_count];
            std::fill_n(power, bin_count, 0);
            for (int f = 0; f < Job::average; ++f) {
                const Part* samples = reinterpret_cast<const Part*>(input_.data()) + (row * Job::average + f) * parts;
                for (int64_t i = 0; i < parts; ++i) values[i] = static_cast<float>(samples[i]) * window_[i];
                job_.is_real ? fftwf_execute_dft_r2c(plan_, values, bins.get())
                             : fftwf_execute_dft(plan_, frame.get(), bins.get());
                for (int64_t k = 0; k < bin_count; ++k) power[k] += x[k][0] * x[k][0] + x[k][1] * x[k][1];
            }
            for (int64_t k = 0; k < bin_count; ++k) power[k] /= Job::average;
            for (int64_t k = 1; job_.is_real && k < (length + 1) / 2; ++k) power[k] *= 2;
        }
    }

    Job job_;
    int64_t rows_;
    const Bytes& input_;
    std::vector<float> window_, power_;
    fftwf_plan plan_;
};

}  // namespace

std::unique_ptr<Peer> fftw_peer(const Job& job, int64_t rows, const Bytes& input) {
    if (job.is_spectrum) return std::make_unique<FftwLoop>(job, rows, input);
    if (job.in_double) return std::make_unique<FftwPeer<Double>>(job, rows, input);
    return std::make_unique<FftwPeer<Single>>(job, rows, input);
}

}  // namespace bench
