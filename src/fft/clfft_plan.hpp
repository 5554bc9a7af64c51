// The only door to clFFT, with a guard for each way in which it is known to fail (docs/fft.md lists them).
#pragma once

#include "fft/transform.hpp"
#include "runtime/context.hpp"

namespace clw {

// Dense rows, transformed out of place.
struct ClfftProblem {
    FftKind kind = FftKind::forward;
    ElementType precision = ElementType::f32;
    int64_t length = 0;
    int64_t rows = 0;
};

// Why clFFT cannot do this, or would do it wrongly; empty if it can. Needs no device.
std::string clfft_obstacle(const ClfftProblem& problem);
// Refuses a problem that has an obstacle.
void check_clfft_accepts(const ClfftProblem& problem);

// A baked plan. It belongs to one context, because one plan on two queues gives wrong results.
class ClfftPlan {
public:
    ClfftPlan(Context& context, const ClfftProblem& problem);
    ~ClfftPlan();
    ClfftPlan(const ClfftPlan&) = delete;
    ClfftPlan& operator=(const ClfftPlan&) = delete;

    // Both buffers are used from their start. A real inverse may change its input.
    void run(Context& context, const Storage& input, const Storage& output) const;

private:
    struct Session;
    struct DeviceSession;

    ClfftProblem problem_;
    std::shared_ptr<Session> session_;
    size_t handle_ = 0;
    size_t scratch_bytes_ = 0;
};

}  // namespace clw
