#include "spectrum/options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "error.hpp"
#include "library.hpp"
#include "samples.hpp"
#include "text.hpp"

namespace cli {
namespace {

// The first of each table is the default.
constexpr Window windows[] = {
    {"hanning", CLW_WINDOW_HANNING},
    {"hann", CLW_WINDOW_HANNING},
    {"rectangle", CLW_WINDOW_RECTANGLE},
    {"hamming", CLW_WINDOW_HAMMING},
    {"blackman-harris", CLW_WINDOW_BLACKMAN_HARRIS},
    {"exact-blackman", CLW_WINDOW_EXACT_BLACKMAN},
    {"blackman", CLW_WINDOW_BLACKMAN},
    {"flat-top", CLW_WINDOW_FLAT_TOP},
    {"blackman-harris-4", CLW_WINDOW_BLACKMAN_HARRIS_4},
    {"blackman-harris-7", CLW_WINDOW_BLACKMAN_HARRIS_7},
    {"low-sidelobe", CLW_WINDOW_LOW_SIDELOBE},
    {"blackman-nuttall", CLW_WINDOW_BLACKMAN_NUTTALL},
    {"triangle", CLW_WINDOW_TRIANGLE},
    {"bartlett-hanning", CLW_WINDOW_BARTLETT_HANNING},
    {"bohman", CLW_WINDOW_BOHMAN},
    {"parzen", CLW_WINDOW_PARZEN},
    {"welch", CLW_WINDOW_WELCH},
    {"kaiser", CLW_WINDOW_KAISER},
    {"dolph-chebyshev", CLW_WINDOW_DOLPH_CHEBYSHEV},
    {"gaussian", CLW_WINDOW_GAUSSIAN},
};

constexpr Scale scales[] = {
    {"power-db", "Power", "dB re 1 {} rms", false, false, true},
    {"power", "Power", "{}^2 rms", false, false, false},
    {"amplitude-rms", "Amplitude", "{} rms", false, true, false},
    {"density-db", "Power density", "dB re 1 {}^2/Hz", true, false, true},
    {"density", "Power density", "{}^2/Hz", true, false, false},
};

template <class Entry, size_t Count>
std::vector<std::string> names_in(const Entry (&table)[Count]) {
    std::vector<std::string> names;
    for (const Entry& entry : table) names.emplace_back(entry.name);
    return names;
}

template <class Entry, size_t Count>
Arguments::Reader entry_into(const Entry (&table)[Count], Entry& target) {
    return [&](const std::string& typed) { target = table[index_of_name(names_in(table), typed)]; };
}

template <class Target>
Arguments::Reader number_into(Target& target, double least, double most) {
    return [&target, least, most](const std::string& typed) { target = typed_number(typed, least, most); };
}

double read_overlap(const std::string& typed) {
    const bool marked = !typed.empty() && typed.back() == '%';
    const double percent = parse_number(typed.substr(0, typed.size() - marked)).value_or(-1);
    if (percent < 0 || percent >= 100) fail<UsageError>("use a percentage from 0 to below 100");
    if (!marked && percent > 0 && percent < 1) {
        fail<UsageError>("it is a percentage: write {:g}, or {:g}% if you mean that", 100 * percent, percent);
    }
    return percent;
}

std::string listed(const std::string& heading, const std::vector<std::string>& names) {
    std::string text = heading;
    for (size_t i = 0; i < names.size(); ++i) text += (i % 7 == 0 ? "\n  " : " ") + names[i];
    return text + "\n";
}

void declare_input(Arguments& arguments, SpectrumOptions& options) {
    InputOptions& input = options.input;
    declare_file(arguments, input);
    arguments.text("--names", "LIST", "Names for the analysed channels, separated by commas", options.names);
    arguments.option("--gain", "FACTOR", "Multiplies every sample, as from counts to volts",
                     number_into(options.gain, 1e-30, 1e30));
    arguments.text("--unit", "TEXT", "The unit of a sample after --gain, such as V", options.unit);
    arguments.option("--center-frequency", "HZ", "The frequency that 0 Hz of complex samples stands for",
                     number_into(options.center_frequency, -1e15, 1e15));
    arguments.flag("--allow-cut-off", "Analyse a cut-off file as far as it goes", input.allow_cut_off);
}

void declare_analysis(Arguments& arguments, SpectrumOptions& options) {
    arguments.group("Analysis");
    const auto read_frame = [&](const std::string& typed) {
        options.whole_frame = typed == "all";
        options.frame = parse_integer(typed, 2, max_frame_samples);
        if (options.frame || options.whole_frame) return;
        fail<UsageError>("use a whole number from 2 to {}, or all", max_frame_samples);
    };
    arguments.option("--frame", "SAMPLES",
                     fmt::format("The length of each FFT, or all (default: {}, or all there is)", default_frame),
                     read_frame);
    arguments.option("--resolution", "HZ", "The spacing of the bins, in place of --frame",
                     number_into(options.resolution, 1e-15, 1e15));
    arguments.option("--overlap", "PERCENT", "How much of a frame the next one shares (default: 50)",
                     [&](const std::string& typed) { options.overlap_percent = read_overlap(typed); });
    arguments.option("--window", "NAME", "See below (default: hanning)", entry_into(windows, options.window));
    arguments.option("--window-parameter", "NUMBER",
                     "kaiser: beta (required); dolph-chebyshev: side lobes in dB; gaussian: sigma",
                     number_into(options.window_parameter, 0, 1e6));
    arguments.option("--scale", "NAME", "See below (default: power-db)", entry_into(scales, options.scale));
}

}  // namespace

SpectrumOptions::SpectrumOptions() : window(windows[0]), scale(scales[0]) {}

void SpectrumOptions::declare(Arguments& arguments) {
    declare_input(arguments, *this);
    declare_analysis(arguments, *this);

    arguments.group("Output");
    arguments.integer("--peaks", "COUNT", "The most peaks to print for a channel (default: 5)", 0, 1000000, peaks);
    arguments.text("--csv", "FILE", "Write the spectra as a table; - is standard output", csv);
    arguments.text("--svg", "FILE", "Write a plot; - is standard output", svg);
    arguments.text("--title", "TEXT", "The plot's title (default: the file's name)", title);
    arguments.flag("--log-frequency", "Give the plot a logarithmic frequency axis", log_frequency);

    arguments.group("Computing");
    arguments.text("--device", "DEVICE", device_help, device);
    arguments.choice("--backend", "auto (default), native or clfft", {"auto", "native", "clfft"}, backend);
    arguments.choice("--precision", "auto (default: double for doubles, if the device has it), single or double",
                     {"auto", "single", "double"}, precision);
    arguments.integer("--block-frames", "COUNT", "The most frames to hold in memory at once", 1, 1 << 30, block_frames);
    arguments.footer(listed("Types:", raw_type_names()) + listed("Windows:", names_in(windows)) +
                     listed("Scales:", names_in(scales)));
}

void SpectrumOptions::require_no_rate(const std::string& file) const {
    if (!resolution && !center_frequency && !scale.density) return;
    fail<UsageError>("{} needs the sample rate, which {} does not hold; give --rate",
                     resolution         ? "--resolution"
                     : center_frequency ? "--center-frequency"
                                        : "a density",
                     file);
}

void SpectrumOptions::check() const {
    check_description(input);
    if (input.channels > max_channels) fail<UsageError>("--channels can be at most {}", max_channels);
    if (resolution && (frame || whole_frame)) fail<UsageError>("give --frame or --resolution, not both");
    if (!input.type.empty() && !input.rate) require_no_rate("a raw file");
    if (window_parameter && window.code < CLW_WINDOW_KAISER) {
        fail<UsageError>("the window {} takes no --window-parameter; kaiser, dolph-chebyshev and gaussian do",
                         window.name);
    }
    // The library's default beta is 0, which is a rectangle.
    if (!window_parameter && window.code == CLW_WINDOW_KAISER) {
        fail<UsageError>("the window kaiser needs its beta; give --window-parameter, such as 8.6");
    }
    if (svg.empty() && (log_frequency || !title.empty())) fail<UsageError>("--title and --log-frequency need --svg");
}

}  // namespace cli
