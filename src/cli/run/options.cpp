#include "run/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "error.hpp"
#include "library.hpp"
#include "output/output_file.hpp"
#include "text.hpp"

namespace cli {
namespace {

using Text = const std::string&;

// Such as x, or main.frequency.
bool is_name(Text text) {
    const auto fits = [](unsigned char letter) { return std::isalnum(letter) || letter == '_' || letter == '.'; };
    return !text.empty() && std::all_of(text.begin(), text.end(), fits) && text.find_first_of(".0123456789") != 0;
}

std::optional<std::vector<std::string>> parse_names(Text text) {
    std::vector<std::string> names = split(text, ',');
    for (std::string& name : names) name.erase(name.find_last_not_of(' ') + 1);
    return std::all_of(names.begin(), names.end(), is_name) ? std::optional(names) : std::nullopt;
}

struct Named {
    std::vector<std::string> names;
    std::string value;
};

// "a,b=value", or a value alone, whose name is "". A path such as ./a=b is a value alone.
Named read_named(Text typed) {
    const size_t equals = typed.find('=');
    const auto names = equals == std::string::npos ? std::nullopt : parse_names(typed.substr(0, equals));
    Named named{names.value_or(std::vector<std::string>{""}), names ? typed.substr(equals + 1) : typed};
    if (named.value.empty()) fail<UsageError>("give it a value");
    return named;
}

std::pair<std::string, std::string> read_pair(Text typed, const char* example) {
    const Named named = read_named(typed);
    if (named.names.size() != 1 || named.names[0].empty()) fail<UsageError>("give it one name, like {}", example);
    return {named.names[0], named.value};
}

using Needs = OutputFormat::Needs;

constexpr OutputFormat raw_output = {"", raw_writer, false, Needs::nothing};
constexpr OutputFormat output_formats[] = {
    {".csv", csv_writer, true, Needs::nothing},   {".npy", npy_writer, false, Needs::nothing},
    {".wav", wav_writer, false, Needs::rate},     {".tdms", tdms_writer, true, Needs::rate},
    {".svg", svg_writer, true, Needs::time_axis},
};

const OutputFormat* format_named_by(Text path) {
    for (const OutputFormat& format : output_formats) {
        if (extension_of(path) == format.extension) return &format;
    }
    return nullptr;
}

}  // namespace

void RunOptions::require_unbound(Text name) const {
    if (inputs.count(name) || numbers.count(name)) fail<UsageError>("{} is given twice", name);
}

void RunOptions::declare_description(Arguments& arguments, const InputOption& option) {
    arguments.group(option.group);
    arguments.repeated(option.name, fmt::format("[NAME=]{}", option.value), option.help, [this, &option](Text typed) {
        const Named named = read_named(typed);
        InputOptions trial;
        option.set(trial, named.value);
        for (Text name : named.names) {
            for (const Description& earlier : descriptions_) {
                if (earlier.option != &option || earlier.name != name) continue;
                fail<UsageError>("it is given twice; write NAME={} for one input alone", printable(named.value));
            }
            descriptions_.push_back({&option, name, named.value});
        }
    });
}

void RunOptions::declare_inputs(Arguments& arguments) {
    arguments.group("Input");
    arguments.repeated("--input", "NAME=FILE",
                       "TDMS, LVM, CSV, npy, SigMF or sound; with --type, raw samples or - for standard input",
                       [this](Text typed) {
                           const auto [name, path] = read_pair(typed, "x=take.wav");
                           require_unbound(name);
                           inputs[name].path = path;
                       });
    arguments.repeated("--number", "NAME=NUMBER", "A number that the formula reads", [this](Text typed) {
        const auto [name, value] = read_pair(typed, "gain=2.5");
        const std::optional<double> number = parse_number(value);
        if (!number) fail<UsageError>("write the number like 2.5, 48k or 1e6");
        if (is_rounded_whole_number(value, *number)) {
            fail<UsageError>(
                "a number is a double, which would round it to {0:.0f}. Bind it as an I64 array: write its 8 bytes to "
                "a file, and give --input {1}=FILE --type {1}=i64",
                *number, name);
        }
        require_unbound(name);
        numbers[name] = *number;
    });
    arguments.flag("--allow-cut-off", "Read a cut-off file as far as it goes", allow_cut_off_);
    arguments.repeated("--iq", "NAME", "This input's values come in pairs, I then Q",
                       [this](Text typed) { iq_inputs_.push_back(typed); });
    for (const InputOption& option : input_options()) declare_description(arguments, option);
}

// With no format, the file's extension gives it.
void RunOptions::add_output(const OutputFormat* format, Text typed) {
    const Named named = read_named(typed);
    const OutputFormat* by_name = format_named_by(named.value);
    if (!format && !by_name) {
        fail<UsageError>("end its name in .npy, .wav, .tdms, .csv or .svg. --raw and --csv take any name, and -");
    }
    if (format && by_name && by_name != format) {
        fail<UsageError>("that would be no {} file; --output writes one", by_name->extension);
    }
    if (!format) format = by_name;
    if (named.names.size() > 1 && !format->holds_several) {
        fail<UsageError>("such a file holds one result; name a file for each");
    }
    outputs.push_back({format, named.names, named.value});
}

void RunOptions::declare_outputs(Arguments& arguments) {
    arguments.group("Results (by default, and with no NAME=, the last statement's value)");
    arguments.repeated("--print", "NAMES", "Print these, separated by commas", [this](Text typed) {
        const auto names = parse_names(typed);
        if (!names) fail<UsageError>("list names that the formula assigns, like peak,rms");
        outputs.push_back({nullptr, *names, ""});
    });
    arguments.repeated("--output", "[NAMES=]FILE", "Write them as .npy, .wav, .tdms or .csv, or plot them as .svg",
                       [this](Text typed) { add_output(nullptr, typed); });
    arguments.repeated("--csv", "[NAMES=]FILE", "Write them side by side; - is standard output",
                       [this](Text typed) { add_output(format_named_by(".csv"), typed); });
    arguments.repeated("--raw", "[NAME=]FILE", "Write the bytes of one; - is standard output",
                       [this](Text typed) { add_output(&raw_output, typed); });
    arguments.option("--output-rate", "HZ", "Their sample rate (default: the input's, as the formula changes it)",
                     [this](Text typed) { output_rate = typed_number(typed, 1e-12, 1e15); });
    arguments.option("--names", "LIST", "Names for their channels in TDMS, CSV and SVG, separated by commas",
                     [this](Text typed) { labels.names = split(printable(typed), ','); });
    arguments.option("--unit", "TEXT", "Their unit there, such as V",
                     [this](Text typed) { labels.unit = printable(typed); });
    arguments.text("--axis", "NAME", "The result that labels a plot's last axis, such as its frequencies", axis);
    arguments.text("--title", "TEXT", "A plot's title (default: the input's name)", labels.title);
    arguments.flag("--plan", "Print the kernels, and what went into each", plan);
}

void RunOptions::declare(Arguments& arguments) {
    arguments.group("Formula");
    arguments.text("--formula", "TEXT", "The formula; ; separates statements", formula);
    arguments.text("--formula-file", "FILE", "A text file that holds it", formula_file);
    declare_inputs(arguments);
    declare_outputs(arguments);
    arguments.group("Computing");
    arguments.text("--device", "DEVICE", device_help, device);
    arguments.choice("--backend", "auto (default), native or clfft", {"auto", "native", "clfft"}, backend);
    arguments.choice("--precision", "auto (default: that of the inputs), single or double",
                     {"auto", "single", "double"}, precision);
    arguments.integer("--block", "SAMPLES", "The samples of a channel that are streamed at once", 1, 1 << 28, block);
    arguments.footer(
        fmt::format("With no NAME=, an option describes all inputs.\nTypes:\n  {}\nExample:\n  clwire run --formula "
                    "\"sqrt(mean(abs2(x), axis=-1))\" --input x=take.wav\n",
                    fmt::join(raw_type_names(), " ")));
}

void RunOptions::describe_inputs() {
    for (const Description& description : descriptions_) {
        if (description.name.empty() || inputs.count(description.name)) continue;
        fail<UsageError>("{} describes {}, and no --input has that name", description.option->name, description.name);
    }
    // The type comes first, as it decides what else suits. What names an input comes last, and so wins.
    const auto order = [](const Description& each) {
        return std::pair(each.option->name != std::string("--type"), !each.name.empty());
    };
    std::stable_sort(descriptions_.begin(), descriptions_.end(),
                     [&](const auto& a, const auto& b) { return order(a) < order(b); });
    for (const Description& description : descriptions_) {
        // Where there are raw inputs, a layout without a name is theirs alone.
        const auto is_raw = [](const auto& entry) { return !entry.second.type.empty(); };
        const bool for_raw = description.name.empty() && description.option->name == std::string("--layout") &&
                             std::any_of(inputs.begin(), inputs.end(), is_raw);
        bool is_used = false;
        for (auto& [name, input] : inputs) {
            if ((!description.name.empty() && description.name != name) || !description.option->suits(input)) continue;
            if (for_raw && input.type.empty()) continue;
            description.option->set(input, description.value);
            is_used = true;
        }
        if (is_used) continue;
        if (inputs.empty()) fail<UsageError>("{} needs an --input", description.option->name);
        fail<UsageError>("{} describes raw samples, and needs an --input with a --type", description.option->name);
    }
    for (Text name : iq_inputs_) {
        if (!inputs.count(name))
            fail<UsageError>("--iq takes the name of an --input, and none is called {}", in_quotes(name));
        inputs[name].iq = true;
    }
    int from_standard_input = 0;
    for (auto& [name, input] : inputs) {
        input.allow_cut_off = allow_cut_off_;
        if (input.path == "-" && ++from_standard_input > 1) fail<UsageError>("only one --input can be standard input");
    }
}

void RunOptions::refuse_to_overwrite(Text source) const {
    for (const Output& output : outputs) {
        if (!output.format || source.empty() || !overwrites(output.path, source)) continue;
        fail<UsageError>("writing {} would overwrite an input; name another file", printable(output.path));
    }
}

void RunOptions::check_outputs() const {
    refuse_to_overwrite(formula_file);
    for (const auto& input : inputs) refuse_to_overwrite(input.second.path);
    std::vector<std::string> targets;
    bool has_plot = false;
    for (const Output& output : outputs) {
        if (!output.format) continue;
        if (std::any_of(targets.begin(), targets.end(), [&](Text path) { return same_file(path, output.path); })) {
            fail<UsageError>("two results would go to {}; name a file for each, or join them like --csv a,b=FILE",
                             printable(output.path));
        }
        targets.push_back(output.path);
        has_plot = has_plot || output.format->writer == svg_writer;
    }
    if (!has_plot && !(axis.empty() && labels.title.empty()))
        fail<UsageError>("--axis and --title need an --output that ends in .svg");
}

void RunOptions::part_last_value(const std::vector<std::string>& parts) {
    for (Output& output : outputs) {
        const bool takes_several = !output.format || output.format->holds_several;
        if (takes_several && !parts.empty() && output.names.front().empty()) output.names = parts;
    }
}

void RunOptions::settle() {
    if (formula.empty() == formula_file.empty()) fail<UsageError>("give either --formula TEXT or --formula-file FILE");
    describe_inputs();
    if (outputs.empty()) outputs.push_back({nullptr, {""}, ""});
    check_outputs();
}

}  // namespace cli
