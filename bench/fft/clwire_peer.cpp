#include <chrono>
#include <cmath>
#include <numeric>

#include "peer.hpp"
#include "support/support.hpp"

namespace bench {
namespace {

class ClwirePeer : public Peer {
public:
    ClwirePeer(clw_handle context, const char* backend, const Job& job, int64_t rows, const Bytes& input)
        : context_(context), backend_(backend), job_(job), axes_(job.lengths.size()) {
        std::iota(axes_.begin(), axes_.end(), 1);
        std::vector<int32_t> shape{static_cast<int32_t>(rows)};
        shape.insert(shape.end(), job.lengths.begin(), job.lengths.end());
        int32_t type = job.is_real ? (job.in_double ? CLW_F64 : CLW_F32) : (job.in_double ? CLW_C128 : CLW_C64);
        if (job.is_spectrum) {
            shape = {static_cast<int32_t>(rows * Job::average * job.points())};
            type = job.is_real ? CLW_U16 : CLW_IQ16;
        }
        input_ = upload(context, type, shape, input.data(), rows * job.input_bytes());
    }
    ~ClwirePeer() override {
        clw_release(input_);
        clw_release(output_);
    }

    clw_status call() {
        if (job_.is_spectrum) {
            return clw_spectrum(input_, 0, job_.lengths[0], 0, Job::average, CLW_WINDOW_HANNING, NAN, CLW_SCALE_POWER,
                                0, &output_);
        }
        return clw_fft(input_, job_.is_real ? CLW_FFT_REAL_FORWARD : CLW_FFT_FORWARD, axes_.data(),
                       static_cast<int32_t>(axes_.size()), 0, &output_);
    }
    void poison() { check(clw_array_fill(output_, NAN, 0)); }

    void prepare() override { check(clw_set_text(context_, "fft.backend", backend_.c_str())); }
    void run() override { check(call()); }
    void finish() override { check(clw_finish(context_)); }
    void read_row(int64_t row, Bytes& output) override {
        clw_handle view = 0;
        check(clw_array_slice(output_, 0, static_cast<int32_t>(row), 1, 1, &view));
        check(clw_array_read(view, output.data(), static_cast<int64_t>(output.size())));
        check(clw_release(view));
    }

private:
    clw_handle context_;
    std::string backend_;
    Job job_;
    std::vector<int32_t> axes_;
    clw_handle input_ = 0;
    clw_handle output_ = 0;
};

}  // namespace

std::unique_ptr<Peer> clwire_peer(clw_handle context, const char* backend, const Job& job, int64_t rows,
                                  const Bytes& input) {
    auto peer = std::make_unique<ClwirePeer>(context, backend, job, rows, input);
    peer->prepare();
    const clw_status status = peer->call();
    if (status == CLW_ERROR_UNSUPPORTED) return nullptr;
    check(status);
    peer->poison();
    return peer;
}

double first_call_seconds(clw_handle context, const Job& job, int64_t rows, const Bytes& input) {
    ClwirePeer peer(context, "auto", job, rows, input);
    const auto start = std::chrono::steady_clock::now();
    peer.run();
    peer.finish();
    return std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
}

}  // namespace bench
