// Whole jobs in one node. Their device arrays go back to the context's pool, where the next call finds them.
#include <cmath>

#include "bodies.hpp"

namespace clw::labview {
namespace {

// Runs `work` in the given context, or for 0 in the node's own.
void in_context(Call& call, clw_handle given, const std::function<void(clw_handle)>& work) {
    if (given != 0) return work(given);
    const std::shared_ptr<const Owned> own = automatic_context(call.node());
    try {
        work(own->handle);
    } catch (const Failure& failure) {
        if (failure.status == CLW_ERROR_DEVICE_LOST) drop_automatic_context(call.node());
        throw;
    }
}

// The context's "precision" option may have made the result another type than the node's.
void give(Call& call, clw_handle result, const Output& output) {
    int32_t type = 0;
    check(clw_array_info(result, &type, nullptr, nullptr));
    Owned converted;
    if (type != output.type) check(clw_array_copy(result, output.type, &converted.handle));
    array_read(call, type == output.type ? result : converted.handle, output);
}

}  // namespace

template <int32_t Kind>
void fft_job(Call& call, clw_handle context, const Input& input, int32_t length, const Output& output) {
    in_context(call, context, [&](clw_handle in) {
        Owned values;
        Owned result;
        array_write(call, in, input, &values.handle);
        check(clw_fft(values.handle, Kind, nullptr, 0, length, &result.handle));
        give(call, result.handle, output);
    });
}

template void fft_job<CLW_FFT_FORWARD>(Call&, clw_handle, const Input&, int32_t, const Output&);
template void fft_job<CLW_FFT_INVERSE>(Call&, clw_handle, const Input&, int32_t, const Output&);
template void fft_job<CLW_FFT_REAL_FORWARD>(Call&, clw_handle, const Input&, int32_t, const Output&);
template void fft_job<CLW_FFT_REAL_INVERSE>(Call&, clw_handle, const Input&, int32_t, const Output&);

void spectrum_job(Call& call, clw_handle context, const Input& samples, double sample_rate, int32_t frame, int32_t hop,
                  int32_t window, double window_parameter, int32_t scale, const Output& spectrum, double* df) {
    if (!std::isfinite(sample_rate) || sample_rate <= 0) {
        fail(CLW_ERROR_ARGUMENT, "sample_rate is {}; give the samples per second, which is a waveform's 1/dt",
             sample_rate);
    }
    if (frame > samples.length()) {
        fail(CLW_ERROR_SHAPE,
             "frame is {}, but a channel has only {} samples; give more samples, a shorter frame, or 0 for all", frame,
             samples.length());
    }
    in_context(call, context, [&](clw_handle in) {
        Owned values;
        Owned result;
        array_write(call, in, samples, &values.handle);
        check(clw_spectrum(values.handle, -1, frame, hop, 0, window, window_parameter, scale, sample_rate,
                           &result.handle));
        double bins = 0;
        check(clw_get_number(result.handle, "elements", &bins));
        if (bins > 0) {
            give(call, result.handle, spectrum);
        } else {
            spectrum.resize(Shape(spectrum.rank));
        }
    });
    const int32_t length = frame != 0 ? frame : samples.length();
    *df = length > 0 ? sample_rate / length : 0;
}

void matrix_product_job(Call& call, clw_handle context, const Input& a, const Input& b, const Output& product) {
    in_context(call, context, [&](clw_handle in) {
        Owned left;
        Owned right;
        Owned result;
        array_write(call, in, a, &left.handle);
        array_write(call, in, b, &right.handle);
        check(clw_gemm(CLW_OP_NONE, CLW_OP_NONE, 1, 0, left.handle, right.handle, 0, 0, &result.handle));
        give(call, result.handle, product);
    });
}

}  // namespace clw::labview
