#include "formula/windows.hpp"

#include <clwire/spectrum.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "array/copy.hpp"
#include "core/text.hpp"
#include "fft/fft.hpp"
#include "fft/host_math.hpp"

namespace clw {
namespace {

using Values = std::vector<double>;
using Generator = std::function<Values(int64_t length, double parameter)>;

// `shape` takes the distance from the middle, 0 to 1.
template <class Shape>
Values sample(int64_t length, Shape shape) {
    Values values(length);
    for (int64_t n = 0; n < length; ++n) values[n] = shape(std::abs(static_cast<double>(2 * n - length)) / length);
    return values;
}

Generator shaped(double (*shape)(double)) {
    return [shape](int64_t length, double) { return sample(length, shape); };
}

Generator cosines(const Values& weights) {
    return [weights](int64_t length, double) {
        return sample(length, [&](double x) {
            double sum = 0;
            for (size_t k = 0; k < weights.size(); ++k) sum += weights[k] * std::cos(pi * x * k);
            return sum;
        });
    };
}

double bessel_i0(double x, double last_term) {
    double sum = 1;
    double term = 1;
    for (int k = 1; term >= last_term; ++k) {
        term *= (x / (2 * k)) * (x / (2 * k));
        sum += term;
    }
    return sum;
}

Values kaiser(int64_t length, double beta, double last_term) {
    const double peak = bessel_i0(beta, last_term);
    return sample(length, [&](double x) { return bessel_i0(beta * std::sqrt(1 - x * x), last_term) / peak; });
}

// LabVIEW's series ends early.
Values labview_kaiser(int64_t length, double beta) { return kaiser(length, beta, 1e-8); }

Values gaussian(int64_t length, double sigma) {
    return sample(length,
                  [&](double x) { return std::exp(-0.5 * std::pow(x * length / 2 / (sigma * (length + 1)), 2)); });
}

// The Chebyshev polynomial of this order at cosh(stretch) * cos(pi k / (order + 1)), for k up to order / 2.
// LabVIEW's values follow a recurrence for the cosines, whose rounding shows in the tenth digit at 1024 points and
// grows with the cube of the length. Short windows follow it too; long ones avoid every cancellation.
Values chebyshev_samples(int64_t order, double stretch) {
    constexpr int64_t longest_by_recurrence = 4096;
    const double angle = pi / (order + 1);
    Values samples(order / 2 + 1);
    double cosine = 1;
    double previous = std::cos(angle);
    for (size_t k = 0; k < samples.size(); ++k) {
        const double excess = order <= longest_by_recurrence
                                  ? std::cosh(stretch) * cosine - 1
                                  : 2 * std::pow(std::sinh(stretch / 2), 2) * std::cos(angle * k) -
                                        2 * std::pow(std::sin(angle * k / 2), 2);
        const double half = std::sqrt(std::abs(excess) / 2);
        samples[k] = excess > 0 ? std::cosh(2 * order * std::asinh(half)) : std::cos(2 * order * std::asin(half));
        previous = std::exchange(cosine, 2 * std::cos(angle) * cosine - previous);
    }
    return samples;
}

// The symmetric window of length + 1 points, without its last.
Values dolph_chebyshev(int64_t length, double decibels) {
    const double ratio = std::pow(10, decibels / 20);
    const Values samples = chebyshev_samples(length, std::acosh(ratio) / length);
    HostValues spectrum(length + 1);
    spectrum[0] = ratio;
    for (int64_t k = 1; k <= length / 2; ++k)
        spectrum[k] = 2 * samples[k] * std::conj(unit_root(k * length, 2 * (length + 1)));
    const HostValues points = host_dft(std::move(spectrum));
    Values values(length);
    for (int64_t n = 0; n < length; ++n) values[n] = points[n].real();
    const double peak = *std::max_element(values.begin(), values.end());
    for (double& value : values) value /= peak;
    return values;
}

struct ParameterRange {
    const char* meaning = nullptr;
    double usual = 0, least = 0, most = 0;
};

struct Definition {
    int32_t code;
    const char* name;
    Generator generate;
    ParameterRange parameter = {};
};

struct Definitions {
    // LabVIEW rounds the first of exact Blackman's weights, and keeps the others in proportion to it.
    static constexpr double blackman = 0.42659071367;
    std::vector<Definition> all = {
        {CLW_WINDOW_RECTANGLE, "rectangle", cosines({1})},
        {CLW_WINDOW_HANNING, "hanning", cosines({0.5, 0.5})},
        {CLW_WINDOW_HAMMING, "hamming", cosines({0.54, 0.46})},
        {CLW_WINDOW_BLACKMAN_HARRIS, "blackman_harris", cosines({0.42323, 0.49755, 0.07922})},
        {CLW_WINDOW_EXACT_BLACKMAN, "exact_blackman",
         cosines({blackman, blackman * 9240 / 7938, blackman * 1430 / 7938})},
        {CLW_WINDOW_BLACKMAN, "blackman", cosines({0.42, 0.5, 0.08})},
        {CLW_WINDOW_FLAT_TOP, "flat_top", cosines({0.215578948, 0.41663158, 0.277263158, 0.083578947, 0.006947368})},
        {CLW_WINDOW_BLACKMAN_HARRIS_4, "blackman_harris_4", cosines({0.35875, 0.48829, 0.14128, 0.01168})},
        {CLW_WINDOW_BLACKMAN_HARRIS_7, "blackman_harris_7",
         cosines({0.271051400693424, 0.433297939234486, 0.218122999543111, 0.065925446388031, 0.010811742098372,
                  0.000776584825225, 0.000013887217351})},
        {CLW_WINDOW_LOW_SIDELOBE, "low_sidelobe",
         cosines({0.323215218, 0.471492057, 0.17553428, 0.028497078, 0.001261367})},
        {CLW_WINDOW_BLACKMAN_NUTTALL, "blackman_nuttall", cosines({0.3635819, 0.4891775, 0.1365995, 0.0106411})},
        {CLW_WINDOW_TRIANGLE, "triangle", shaped([](double x) { return 1 - x; })},
        {CLW_WINDOW_BARTLETT_HANNING, "bartlett_hanning",
         shaped([](double x) { return 0.62 - 0.24 * x + 0.38 * std::cos(pi * x); })},
        {CLW_WINDOW_BOHMAN, "bohman",
         shaped([](double x) { return (1 - x) * std::cos(pi * x) + std::sin(pi * x) / pi; })},
        {CLW_WINDOW_PARZEN, "parzen",
         shaped([](double x) { return x <= 0.5 ? 1 - 6 * x * x * (1 - x) : 2 * std::pow(1 - x, 3); })},
        {CLW_WINDOW_WELCH, "welch", shaped([](double x) { return 1 - x * x; })},
        {CLW_WINDOW_KAISER, "kaiser", labview_kaiser, {"beta", NAN, 0, 700}},
        {CLW_WINDOW_DOLPH_CHEBYSHEV, "dolph_chebyshev", dolph_chebyshev, {"side lobe level in dB", 60, 1, 300}},
        {CLW_WINDOW_GAUSSIAN, "gaussian", gaussian, {"standard deviation", 0.2, 1e-6, 1e6}},
    };
};

const Definition& definition_of(int32_t code) {
    const std::vector<Definition>& all = immortal<Definitions>().all;
    for (const Definition& definition : all) {
        if (definition.code == code) return definition;
    }
    std::vector<std::string> known;
    known.reserve(all.size());
    for (const Definition& definition : all) known.push_back(fmt::format("{} {}", definition.code, definition.name));
    fail(CLW_ERROR_ARGUMENT, "window is {}; use one of {}", code, join(known, ", "));
}

}  // namespace

Window checked_window(int32_t code, double parameter) {
    const Definition& definition = definition_of(code);
    const ParameterRange& allowed = definition.parameter;
    if (!allowed.meaning) return {code, allowed.usual};
    if (std::isnan(parameter)) parameter = allowed.usual;
    if (!(parameter >= allowed.least && parameter <= allowed.most)) {
        fail(CLW_ERROR_ARGUMENT, "window_parameter is {}, but the {} window's {} is from {} to {}; {}", parameter,
             definition.name, allowed.meaning, allowed.least, allowed.most,
             std::isnan(allowed.usual) ? "it has no default" : fmt::format("NaN gives {}", allowed.usual));
    }
    return {code, parameter};
}

std::vector<double> window_values(const Window& window, int64_t length) {
    return length <= 1 ? Values(length, 1.0) : definition_of(window.code).generate(length, window.parameter);
}

std::vector<double> symmetric_window(const Window& window, int64_t length) {
    if (length <= 1) return window_values(window, length);
    Values values = window.code == CLW_WINDOW_KAISER
                        ? kaiser(length - 1, window.parameter, 1e-20)
                        : definition_of(window.code).generate(length - 1, window.parameter);
    values.push_back(values.front());
    return values;
}

NamedCodes window_names() {
    NamedCodes names;
    for (const Definition& definition : immortal<Definitions>().all)
        names.emplace_back(definition.name, definition.code);
    return names;
}

Array window_array(Context& context, const Window& window, int64_t length, ElementType type,
                   const std::optional<Array>& given) {
    if (!is_floating(type) || is_complex(type))
        fail(CLW_ERROR_TYPE, "type is {}; use CLW_F32 or CLW_F64", info(type).name);
    if (length < 0) fail(CLW_ERROR_ARGUMENT, "length is {}; use 0 or more", length);
    check_fft_length(length, "length");
    Array output = result_array(context, given, type, {length}, "output");
    const Values values = window_values(window, length);
    write_array(context, output, encode(type, {values.begin(), values.end()}).data());
    return output;
}

}  // namespace clw
