#include "spectrum/peaks.hpp"

#include <algorithm>
#include <array>

#include "library.hpp"

namespace cli {
namespace {

// A window's response, measured in bins, hardly depends on its length.
constexpr int32_t longest_model_window = 4096;

constexpr const char* peak_formula = R"(
# How a tone shows that lies `offsets` above a bin: in that bin, and as the upper neighbour less the lower one.
offsets = linspace(0, 0.5, 65)
turns = (offsets + [[0], [-1], [1]])[..., None] * arange(taps) / taps
response = abs(sum(window(code, taps, parameter) * exp(2j * pi * turns), -1))
gains = response[0] / response[0, 0]
tilts = (response[1] - response[2]) / response[0]

# One-sided bins are doubled, but for DC and Nyquist. Left so, the skirt of an offset would pass for a peak.
bins = levels.shape[-1]
even = levels * where((arange(bins) * 2 % frame == 0) & (two_sided == 0), 2, 1)
framed = pad(even, [[0, 0], [1, 1]])
places, found = find_peaks(framed, prominence=framed / 2)
channel = found.channel
at = places - 1

here = ravel(even)[channel * bins + at]
lower = ravel(even)[channel * bins + (at - 1) % bins]
upper = ravel(even)[channel * bins + (at + 1) % bins]
mirrored = ((at == 0) | (at == bins - 1)) & (two_sided == 0)
tilt = where(mirrored, 0, (sqrt(upper) - sqrt(lower)) / sqrt(here))
offset = sign(tilt) * interp(abs(tilt), tilts, offsets)
# The ends of a two-sided spectrum are neighbours, and only the higher is a peak. The other gets no gain.
gain = where(mirrored | (maximum(lower, upper) <= here), interp(abs(offset), offsets, gains), 0)
)";

// Each channel is scaled to its highest bin, so that single precision holds it.
template <class Real>
Handle upload_levels(clw_handle context, const std::vector<std::vector<double>>& power) {
    std::vector<Real> levels;
    for (const std::vector<double>& channel : power) {
        const double highest = *std::max_element(channel.begin(), channel.end());
        for (const double value : channel) levels.push_back(static_cast<Real>(highest > 0 ? value / highest : 0));
    }
    Handle array = create_array(context, SampleType{'f', sizeof(Real)}.code(),
                                {static_cast<int32_t>(power.size()), static_cast<int32_t>(power[0].size())});
    check(clw_array_write(array, levels.data(), levels.size() * sizeof(Real)));
    return array;
}

std::vector<double> download_list(clw_handle list) {
    int32_t code = 0, shape[CLW_MAX_RANK] = {};
    check(clw_array_info(list, &code, shape, nullptr));
    const SampleType type = type_with_code(code);
    std::vector<char> bytes(shape[0] * type.bytes());
    check(clw_array_read(list, bytes.data(), static_cast<int64_t>(bytes.size())));
    std::vector<double> values(shape[0]);
    convert({bytes.data(), type, type.bytes()}, shape[0], f64, reinterpret_cast<char*>(values.data()), sizeof(double));
    return values;
}

}  // namespace

Peaks find_peaks(clw_handle context, const std::vector<std::vector<double>>& power, const Analysis& analysis,
                 bool two_sided, size_t count) {
    Handle formula;
    check(clw_formula_create(context, peak_formula, formula.result()));
    const Handle levels = (analysis.double_precision ? upload_levels<double> : upload_levels<float>)(context, power);
    check(clw_set_array(formula, "levels", levels));
    check(clw_set_number(formula, "frame", analysis.frame));
    check(clw_set_number(formula, "two_sided", two_sided));
    check(clw_set_number(formula, "code", analysis.window));
    check(clw_set_number(formula, "parameter", analysis.window_parameter));
    check(clw_set_number(formula, "taps", std::min(analysis.frame, longest_model_window)));
    std::array<clw_handle, 4> results{};
    check(clw_formula_run(formula, "channel,at,offset,gain", results.data(), results.size()));
    std::array<std::vector<double>, 4> lists;
    for (size_t i = 0; i < lists.size(); ++i) {
        lists[i] = download_list(results[i]);
        check(clw_release(results[i]));
    }

    const auto& [channel, at, offset, gain] = lists;
    Peaks peaks(power.size());
    for (size_t i = 0; i < at.size(); ++i) {
        const auto row = static_cast<size_t>(channel[i]);
        const double nearest = power[row][static_cast<size_t>(at[i])];
        if (gain[i] > 0) peaks[row].push_back({at[i] + offset[i], nearest, nearest / (gain[i] * gain[i])});
    }
    for (std::vector<Peak>& found : peaks) {
        std::stable_sort(found.begin(), found.end(), [](const Peak& a, const Peak& b) { return a.tone > b.tone; });
        found.resize(std::min(found.size(), count));
    }
    return peaks;
}

}  // namespace cli
