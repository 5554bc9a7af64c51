#include "fft/fft.hpp"

#include <clwire/spectrum.h>

#include "api/arguments.hpp"
#include "api/guard.hpp"
#include "api/objects.hpp"
#include "formula/single_call.hpp"
#include "formula/spectrum.hpp"

using namespace clw;
using namespace clw::api;

clw_status clw_fft(clw_handle input, int32_t kind, const int32_t* axes, int32_t axis_count, int32_t length,
                   clw_handle* output) {
    return guard(__func__, [&] {
        const auto object = find<ArrayObject>(input, "input");
        if (axis_count < 0 || axis_count > 3)
            fail(CLW_ERROR_ARGUMENT, "axis_count is {}; use 1 to 3, or 0 for the last axis", axis_count);
        if (axis_count > 0) required(axes, "axes");
        produce(*object, output, "output", [&](Context& context, const std::optional<Array>& given) {
            const Array values = object->array();
            const FftProblem problem = fft_problem(values.type, values.shape(), kind, {axes, axes + axis_count}, length,
                                                   context.precision_for(values.type));
            return transform_array(context, values, problem, given);
        });
    });
}

clw_status clw_spectrum(clw_handle samples, int32_t axis, int32_t frame, int32_t hop, int32_t average, int32_t window,
                        double window_parameter, int32_t scale, double sample_rate, clw_handle* output) {
    return guard(__func__, [&] {
        const auto object = find<ArrayObject>(samples, "samples");
        const SpectrumSettings settings{axis,  frame,      hop, average, checked_window(window, window_parameter),
                                        scale, sample_rate};
        produce(*object, output, "output", [&](Context& context, const std::optional<Array>& given) {
            return spectrum(context, object->array(), settings, given);
        });
    });
}

clw_status clw_window(clw_handle context, int32_t window, double window_parameter, int32_t length, int32_t type,
                      clw_handle* output) {
    return guard(__func__, [&] {
        produce(*find<ContextObject>(context, "context"), output, "output",
                [&](Context& in, const std::optional<Array>& given) {
                    return window_array(in, checked_window(window, window_parameter), length, element_type(type),
                                        given);
                });
    });
}
