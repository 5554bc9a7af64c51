// clwire spectrum: the averaged spectrum of each channel of a recording.
#include <algorithm>

#include "error.hpp"
#include "library.hpp"
#include "output/output_file.hpp"
#include "spectrum/averaging.hpp"
#include "spectrum/options.hpp"
#include "text.hpp"

namespace cli {
namespace {

// A block's frames hold about this many samples. The device sums no more than max_block_frames in single precision.
constexpr int64_t block_samples = int64_t{1} << 22;
constexpr int64_t max_block_frames = 4096;

int32_t choose_frame(const SpectrumOptions& options, const Recording& recording, double rate) {
    const int64_t channels = recording.channels();
    if (options.whole_frame && recording.length == unknown_length) {
        fail("--frame all needs the length of {}; save it to a file first", recording.name());
    }
    if (recording.length == 0) fail("{} holds no samples", recording.name());
    if (recording.length == 1)
        fail("{} is too short: it has 1 sample a channel, and a spectrum takes 2", recording.name());
    const int64_t most = max_frame_samples / channels;
    double frame = options.frame.value_or(std::min({default_frame, recording.length, most}));
    if (options.whole_frame) frame = recording.length;
    if (options.resolution) frame = std::round(rate / *options.resolution);
    if (frame < 2) fail("--resolution can be at most {:g} Hz, half the sample rate", rate / 2);
    if (frame > recording.length) {
        fail("{} is too short: it has {} samples a channel, and a frame takes {:.0f}. Use {}", recording.name(),
             recording.length, frame, options.resolution ? "a coarser --resolution" : "a shorter --frame");
    }
    if (frame > most) {
        fail("a frame of {:.0f} samples is too long; with {} the limit is {}", frame, counted(channels, "channel"),
             most);
    }
    return static_cast<int32_t>(frame);
}

void check_recording(const SpectrumOptions& options, const Recording& recording) {
    const Reader& file = recording.file();
    const bool is_complex = recording.type.is_complex();
    if (!recording.timing_fault.empty()) fail("{}", recording.timing_fault);
    if (recording.rate == 0) options.require_no_rate(recording.name());
    if (options.center_frequency && !is_complex) {
        fail("--center-frequency is for complex samples, and those of {} are real; see --iq", recording.name());
    }
    if (options.log_frequency && is_complex) fail("--log-frequency cannot show a two-sided spectrum");
    if (file.array_shape && file.channel_count() > recording.length && options.input.layout.empty()) {
        fail(
            "{} would be {} channels of {}. Give --layout interleaved if its columns are the channels, or --layout "
            "planar if its rows are",
            recording.name(), file.channel_count(), counted(recording.length, "sample"));
    }
    if (recording.channels() > max_channels) fail("a spectrum takes at most {} channels; see --select", max_channels);
    if (file.center_frequencies.size() > 1 && is_complex && !options.center_frequency) {
        fail(
            "{} is tuned to {:.12g} Hz and then to {:.12g} Hz, so it has no one spectrum. --center-frequency 0 "
            "averages it all the same",
            recording.name(), file.center_frequencies[0], file.center_frequencies[1]);
    }
    if (!is_complex && !file.center_frequencies.empty() && file.center_frequencies[0] != 0) {
        warn("{} states a centre frequency, and is read as real samples. If they are I and Q, give --iq",
             recording.name());
    }
}

Analysis plan_analysis(const SpectrumOptions& options, const Recording& recording) {
    check_recording(options, recording);
    Analysis analysis;
    const int64_t held = recording.channels();
    analysis.rate = recording.rate > 0 ? recording.rate : 1;
    analysis.frame = choose_frame(options, recording, analysis.rate);
    analysis.hop = std::max(1L, std::lround(analysis.frame * (1 - options.overlap_percent / 100)));
    analysis.window = options.window.code;
    analysis.window_parameter = options.window_parameter.value_or(NAN);
    analysis.density = options.scale.density;
    analysis.gain = options.gain;
    analysis.block_frames = std::clamp<int64_t>(block_samples / (analysis.frame * held), 1,
                                                std::min(max_block_frames, options.block_frames.value_or(INT32_MAX)));
    return analysis;
}

// All but the power itself.
Spectra label_spectra(const SpectrumOptions& options, const Recording& recording, const Analysis& analysis) {
    Spectra spectra;
    spectra.names = options.names.empty() ? recording.labels() : split(printable(options.names), ',');
    if (spectra.names.size() != static_cast<size_t>(recording.channels())) {
        fail("--names gives {} for {}", counted(spectra.names.size(), "name"),
             counted(recording.channels(), "channel"));
    }
    for (int64_t row = 0; row < recording.channels(); ++row) {
        const std::string& own = recording.channel(row).unit;
        const std::string unit = !options.unit.empty()              ? printable(options.unit)
                                 : options.gain != 1 || own.empty() ? "unit"
                                                                    : own;
        const bool compound = unit.find_first_of("/^") != std::string::npos && !options.scale.root;
        spectra.units.push_back(unit);
        spectra.level_units.push_back(
            fmt::format(fmt::runtime(options.scale.unit), compound ? "(" + unit + ")" : unit));
    }
    spectra.scale = options.scale;
    spectra.in_hertz = recording.rate > 0;
    spectra.spacing = analysis.rate / analysis.frame;
    const std::vector<double>& stated = recording.file().center_frequencies;
    const bool is_tuned = !stated.empty() && recording.type.is_complex() && spectra.in_hertz;
    spectra.center = options.center_frequency.value_or(is_tuned ? stated[0] : 0);
    spectra.center_bin = recording.type.is_complex() ? analysis.frame / 2 : 0;
    return spectra;
}

bool wants_double(const SpectrumOptions& options, const Recording& recording, clw_handle context) {
    const bool has_double = device_number(device_of(context), "fp64") != 0;
    if (options.precision == "double" && !has_double) {
        fail("{} has no double precision; use --precision single or another --device",
             device_text(device_of(context), "name"));
    }
    return options.precision == "auto" ? has_double && recording.type.is_double() : options.precision == "double";
}

std::string describe_input(const Recording& recording, const Analysis& analysis, bool in_hertz) {
    const std::string timing =
        in_hertz ? fmt::format(" at {:.10g} Hz ({:.4g} s)", analysis.rate, recording.length / analysis.rate) : "";
    return fmt::format("{}, {} of {} samples{}", recording.file().format,
                       counted(recording.channels(), recording.type.is_complex() ? "complex channel" : "channel"),
                       recording.length, timing);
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
        Recording recording(options_.input);
        Analysis analysis = plan_analysis(options_, recording);
        Spectra spectra = label_spectra(options_, recording, analysis);
        std::optional<OutputFile> csv;
        std::optional<OutputFile> svg;
        prepare(csv, "--csv", options_.csv, recording);
        prepare(svg, "--svg", options_.svg, recording);
        if (csv && svg && same_file(options_.csv, options_.svg)) fail<UsageError>("--csv and --svg name the same file");

        const Handle context = open_context(options_.device);
        check(clw_set_text(context, "fft.backend", options_.backend.c_str()));
        spectra.double_precision = analysis.double_precision = wants_double(options_, recording, context);
        Average average = average_spectra(context, recording, analysis);
        const std::string route = average.route;
        spectra.power = std::move(average.power);
        const size_t most_peaks = options_.peaks.value_or(5);
        const Peaks peaks = most_peaks == 0
                                ? Peaks()
                                : find_peaks(context, spectra.power, analysis, recording.type.is_complex(), most_peaks);
        const std::string method = describe_analysis(options_, analysis, spectra, average.frames);

        if (csv) csv->write([&](std::FILE* file) { write_csv(file, spectra); });
        if (svg)
            svg->write([&](std::FILE* file) { write_svg(file, spectra, title(), method, options_.log_frequency); });

        std::FILE* report = options_.csv == "-" || options_.svg == "-" ? stderr : stdout;
        fmt::print(report, "File      {}\nSamples   {}\nAnalysis  {}\nDevice    {}, {} back end, {} precision\n",
                   recording.name(), describe_input(recording, analysis, spectra.in_hertz), method,
                   printable(device_text(device_of(context), "name")), route.substr(0, route.find_first_of(" :,;")),
                   analysis.double_precision ? "double" : "single");
        if (most_peaks > 0) {
            fmt::print(report, "\n");
            print_peaks(report, spectra, peaks);
        }
        flush_standard_output();
        if (csv) csv->close();
        if (svg) svg->close();
        if (csv) csv->commit();
        if (svg) svg->commit();
    }

    static void prepare(std::optional<OutputFile>& file, const char* option, const std::string& path,
                        const Recording& recording) {
        if (path.empty()) return;
        for (const std::string& source : recording.file().paths) {
            if (!overwrites(path, source)) continue;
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
