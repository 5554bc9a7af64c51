// clwire spectrum: the averaged spectrum of each channel of a recording.
#include <algorithm>
#include <numeric>

#include "error.hpp"
#include "library.hpp"
#include "output_file.hpp"
#include "spectrum/averaging.hpp"
#include "spectrum/options.hpp"
#include "text.hpp"

namespace cli {
namespace {

// A block's frames hold about this many samples. The device sums no more than max_block_frames in single precision.
constexpr int64_t block_samples = int64_t{1} << 22;
constexpr int64_t max_block_frames = 4096;
constexpr int32_t longest_model_window = 4096;

std::vector<int64_t> choose_channels(const SpectrumOptions& options, const Recording& recording) {
    for (const int64_t channel : options.selection) {
        if (channel < recording.channels) continue;
        fail("--select names channel {}, and {} has {}, counted from 0", channel, recording.name,
             counted(recording.channels, "channel"));
    }
    std::vector<int64_t> all(recording.channels);
    std::iota(all.begin(), all.end(), 0);
    return options.selection.empty() ? all : options.selection;
}

// `channels` is how many are in memory at once.
int32_t choose_frame(const SpectrumOptions& options, const Recording& recording, double rate, int64_t channels) {
    if (recording.length == 0) fail("{} holds no samples", recording.name);
    if (recording.length == 1)
        fail("{} is too short: it has 1 sample a channel, and a spectrum takes 2", recording.name);
    const int64_t most = max_frame_samples / channels;
    double frame = options.frame.value_or(std::min({default_frame, recording.length, most}));
    if (options.whole_frame) frame = recording.length;
    if (options.resolution) frame = std::round(rate / *options.resolution);
    if (frame < 2) fail("--resolution can be at most {:g} Hz, half the sample rate", rate / 2);
    if (frame > recording.length) {
        fail("{} is too short: it has {} samples a channel, and a frame takes {:.0f}. Use {}", recording.name,
             recording.length, frame, options.resolution ? "a coarser --resolution" : "a shorter --frame");
    }
    if (frame > most) {
        fail("a frame of {:.0f} samples is too long; with {} the limit is {}", frame, counted(channels, "channel"),
             most);
    }
    return static_cast<int32_t>(frame);
}

Analysis plan_analysis(const SpectrumOptions& options, const Recording& recording) {
    if (options.center_frequency && !recording.complex) {
        fail("--center-frequency is for complex samples, and those of {} are real; see --iq", recording.name);
    }
    if (options.log_frequency && recording.complex) fail("--log-frequency cannot show a two-sided spectrum");
    Analysis analysis;
    analysis.channels = choose_channels(options, recording);
    const int64_t held = std::max<int64_t>(recording.channels, analysis.channels.size());
    analysis.rate = options.rate.value_or(recording.rate > 0 ? recording.rate : 1);
    analysis.frame = choose_frame(options, recording, analysis.rate, held);
    analysis.hop = std::max(1L, std::lround(analysis.frame * (1 - options.overlap_percent / 100)));
    analysis.window = options.window.code;
    analysis.window_parameter = options.window_parameter.value_or(NAN);
    analysis.density = options.scale.density;
    analysis.double_precision =
        options.precision == "auto" ? recording.double_precision : options.precision == "double";
    analysis.gain = options.gain;
    analysis.block_frames = std::clamp<int64_t>(block_samples / (analysis.frame * held), 1,
                                                std::min(max_block_frames, options.block_frames.value_or(INT32_MAX)));
    return analysis;
}

// All but the power itself.
Spectra label_spectra(const SpectrumOptions& options, const Recording& recording, const Analysis& analysis) {
    Spectra spectra;
    for (const int64_t channel : analysis.channels) spectra.names.push_back(fmt::format("channel {}", channel));
    if (!options.names.empty()) spectra.names = split(printable(options.names), ',');
    if (spectra.names.size() != analysis.channels.size()) {
        fail("--names gives {} for {}", counted(spectra.names.size(), "name"),
             counted(analysis.channels.size(), "channel"));
    }
    const std::string unit = !options.unit.empty() ? printable(options.unit)
                             : options.gain != 1   ? "unit"
                                                   : recording.unit;
    const bool compound = unit.find('/') != std::string::npos && !options.scale.root;
    spectra.scale = options.scale;
    spectra.level_unit = fmt::format(fmt::runtime(options.scale.unit), compound ? "(" + unit + ")" : unit);
    spectra.in_hertz = options.rate || recording.rate > 0;
    spectra.spacing = analysis.rate / analysis.frame;
    spectra.center = options.center_frequency.value_or(0);
    spectra.center_bin = recording.complex ? analysis.frame / 2 : 0;
    spectra.double_precision = analysis.double_precision;
    return spectra;
}

Handle open_device(const SpectrumOptions& options, const Analysis& analysis) {
    Handle context = open_context(options.device);
    check(clw_set_text(context, "fft.backend", options.backend.c_str()));
    if (analysis.double_precision && device_number(device_of(context), "fp64") == 0) {
        fail("{} has no double precision; use --precision single or another --device",
             device_text(device_of(context), "name"));
    }
    return context;
}

PeakFinder peak_finder(clw_handle context, const Analysis& analysis, bool two_sided) {
    const int32_t length = std::min(analysis.frame, longest_model_window);
    std::vector<float> values(length);
    Handle window;
    check(clw_window(context, analysis.window, analysis.window_parameter, length, CLW_F32, window.result()));
    check(clw_array_read(window, values.data(), length * sizeof(float)));
    return {values, static_cast<size_t>(analysis.frame), two_sided};
}

std::string describe_input(const Recording& recording, const Analysis& analysis, bool in_hertz) {
    const std::string timing =
        in_hertz ? fmt::format(" at {:.10g} Hz ({:.4g} s)", analysis.rate, recording.length / analysis.rate) : "";
    return fmt::format("{}, {} of {} samples{}", recording.format,
                       counted(recording.channels, recording.complex ? "complex channel" : "channel"), recording.length,
                       timing);
}

std::string describe_analysis(const SpectrumOptions& options, const Analysis& analysis, const Spectra& spectra,
                              int64_t frames) {
    const std::string parameter = options.window_parameter ? fmt::format(" {:g}", *options.window_parameter) : "";
    const std::string overlap = fmt::format(", {:.4g}% overlap", 100 - 100.0 * analysis.hop / analysis.frame);
    return fmt::format("{} of {} samples{}, {}{} window, bins {:.7g} {} apart", counted(frames, "frame"),
                       analysis.frame, frames > 1 ? overlap : "", options.window.name, parameter, spectra.spacing,
                       spectra.frequency_unit());
}

class Spectrum : public Subcommand {
    void declare(Arguments& arguments) override { options_.declare(arguments); }

    void run() override {
        options_.check();
        const auto recording = (options_.input.type.empty() ? open_sound_file : open_raw_file)(options_.input);
        const Analysis analysis = plan_analysis(options_, *recording);
        Spectra spectra = label_spectra(options_, *recording, analysis);
        std::optional<OutputFile> csv;
        std::optional<OutputFile> svg;
        prepare(csv, "--csv", options_.csv);
        prepare(svg, "--svg", options_.svg);
        if (csv && svg && same_file(options_.csv, options_.svg)) fail<UsageError>("--csv and --svg name the same file");

        const Handle context = open_device(options_, analysis);
        const PeakFinder finder = peak_finder(context, analysis, recording->complex);
        Average average = average_spectra(context, *recording, analysis);
        const std::string route = average.route;
        spectra.power = std::move(average.power);
        const std::string method = describe_analysis(options_, analysis, spectra, average.frames);

        if (csv) csv->write([&](std::FILE* file) { write_csv(file, spectra); });
        if (svg)
            svg->write([&](std::FILE* file) { write_svg(file, spectra, title(), method, options_.log_frequency); });

        std::FILE* report = options_.csv == "-" || options_.svg == "-" ? stderr : stdout;
        fmt::print(report, "File      {}\nSamples   {}\nAnalysis  {}\nDevice    {}, {} back end, {} precision\n",
                   recording->name, describe_input(*recording, analysis, spectra.in_hertz), method,
                   printable(device_text(device_of(context), "name")), route.substr(0, route.find_first_of(" :,;")),
                   analysis.double_precision ? "double" : "single");
        if (options_.peaks != 0) {
            fmt::print(report, "\n");
            print_peaks(report, spectra, finder, options_.peaks.value_or(5));
        }
        flush_standard_output();
        if (csv) csv->commit();
        if (svg) svg->commit();
    }

    void prepare(std::optional<OutputFile>& file, const char* option, const std::string& path) const {
        if (path.empty()) return;
        if (same_file(path, options_.input.path)) {
            fail<UsageError>("{} {} would overwrite the recording; name another file", option, printable(path));
        }
        file.emplace(path);
    }

    std::string title() const {
        return options_.title.empty() ? std::filesystem::u8path(options_.input.path).filename().u8string()
                                      : options_.title;
    }

    SpectrumOptions options_;
};

const Registration<Spectrum> spectrum_command("spectrum", "Print the peaks of a recording, and write its spectra");

}  // namespace
}  // namespace cli
