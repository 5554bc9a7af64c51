// cuFFT; for a spectrum, the usual chain of one kernel before it and one after.
#include <cufft.h>

#include <stdexcept>

#include "peer.hpp"
#include "support/cuda.hpp"

namespace bench {
namespace {

constexpr int block = 256;

__device__ float2 weighted(short2 sample, float weight) { return make_float2(sample.x * weight, sample.y * weight); }
__device__ float2 weighted(ushort2 pair, float2 weights) { return make_float2(pair.x * weights.x, pair.y * weights.y); }

// Real samples go in pairs, so that both kinds load 4 bytes and store 8.
template <class Sample, class Weight>
__global__ void convert_and_window(const Sample* __restrict__ samples, const Weight* __restrict__ window,
                                   float2* __restrict__ frames, unsigned length) {
    const size_t first = size_t{blockIdx.x} * length;
#pragma unroll 4
    for (unsigned n = threadIdx.x; n < length; n += blockDim.x)
        frames[first + n] = weighted(samples[first + n], window[n]);
}

__global__ void mean_power(const float2* bins, float* power, unsigned length, bool one_sided) {
    const unsigned k = blockIdx.y * block + threadIdx.x;
    if (k >= length) return;
    float sum = 0;
#pragma unroll
    for (int frame = 0; frame < Job::average; ++frame) {
        const float2 bin = bins[(size_t{blockIdx.x} * Job::average + frame) * length + k];
        sum += bin.x * bin.x + bin.y * bin.y;
    }
    power[size_t{blockIdx.x} * length + k] = sum * (one_sided && k > 0 && k + 1 < length ? 2 : 1) / Job::average;
}

class CudaPeer : public Peer {
public:
    CudaPeer(Job job, int64_t rows, const Bytes& input)
        : job_(job), rows_(rows), input_(rows * job.input_bytes(), input.data()), output_(rows * job.output_bytes()) {
        const bool chain = job.is_spectrum;
        const cufftType type =
            job.is_real ? (job.in_double ? CUFFT_D2Z : CUFFT_R2C) : (job.in_double ? CUFFT_Z2Z : CUFFT_C2C);
        check_cuda(cufftPlanMany(&plan_, job.lengths.size(), job.lengths.data(), nullptr, 1, 0, nullptr, 1, 0, type,
                                 chain ? rows * Job::average : rows));
        if (!chain) return;
        window_ = std::make_unique<DeviceMemory>(scaled_window(job.points()));
        frames_ = std::make_unique<DeviceMemory>(2 * rows * job.input_bytes());
        if (job.is_real) bins_ = std::make_unique<DeviceMemory>(rows * Job::average * job.bins() * sizeof(float2));
    }
    ~CudaPeer() override { cufftDestroy(plan_); }

    void run() override {
        if (job_.is_spectrum) {
            run_chain();
        } else if (job_.is_real) {
            check_cuda(job_.in_double ? cufftExecD2Z(plan_, input_, output_) : cufftExecR2C(plan_, input_, output_));
        } else {
            check_cuda(job_.in_double ? cufftExecZ2Z(plan_, input_, output_, CUFFT_FORWARD)
                                      : cufftExecC2C(plan_, input_, output_, CUFFT_FORWARD));
        }
    }
    void finish() override { check_cuda(cudaDeviceSynchronize()); }
    void read_row(int64_t row, Bytes& output) override {
        const char* all = output_;
        check_cuda(cudaMemcpy(output.data(), all + row * output.size(), output.size(), cudaMemcpyDeviceToHost));
    }

private:
    void run_chain() {
        const unsigned length = job_.points(), bins = job_.bins(), frames = rows_ * Job::average;
        if (job_.is_real) {
            convert_and_window<ushort2, float2><<<frames, block / 2>>>(input_, *window_, *frames_, length / 2);
            check_cuda(cufftExecR2C(plan_, *frames_, *bins_));
        } else {
            convert_and_window<short2, float><<<frames, block>>>(input_, *window_, *frames_, length);
            check_cuda(cufftExecC2C(plan_, *frames_, *frames_, CUFFT_FORWARD));
        }
        mean_power<<<dim3(rows_, (bins + block - 1) / block), block>>>(job_.is_real ? *bins_ : *frames_, output_, bins,
                                                                       job_.is_real);
        check_cuda(cudaGetLastError());
    }

    Job job_;
    int64_t rows_;
    DeviceMemory input_, output_;
    std::unique_ptr<DeviceMemory> window_, frames_, bins_;
    cufftHandle plan_ = 0;
};

}  // namespace

std::unique_ptr<Peer> cuda_peer(const Job& job, int64_t rows, const Bytes& input) {
    if (!has_cuda_device() || (job.is_spectrum && job.is_real && job.points() % 2 != 0)) return nullptr;
    return std::make_unique<CudaPeer>(job, rows, input);
}

}  // namespace bench
