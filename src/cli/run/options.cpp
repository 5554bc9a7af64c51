#include "run/options.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "error.hpp"
#include "library.hpp"
#include "output_file.hpp"
#include "text.hpp"

namespace cli {
namespace {

using Text = const std::string&;

bool is_name(Text text) {
    const auto fits = [](unsigned char letter) { return std::isalnum(letter) || letter == '_'; };
    return !text.empty() && std::all_of(text.begin(), text.end(), fits) && (text[0] < '0' || text[0] > '9');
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

int64_t read_integer(Text typed, int64_t least, int64_t most) {
    const std::optional<int64_t> number = parse_integer(typed, least, most);
    if (!number) fail<UsageError>("use a whole number from {} to {}", least, most);
    return *number;
}

std::string read_choice(Text typed, const std::vector<std::string>& names) {
    return names[index_of_name(names, typed)];
}

}  // namespace

void RunOptions::require_unbound(Text name) const {
    if (inputs.count(name) || numbers.count(name)) fail<UsageError>("{} is given twice", name);
}

void RunOptions::declare_description(Arguments& arguments, Text option, Text value, Text help, const Setter& set) {
    arguments.repeated(option, "[NAME=]" + value, help, [this, option, set](Text typed) {
        const Named named = read_named(typed);
        InputOptions trial;
        set(trial, named.value);
        for (Text name : named.names) {
            for (const Description& earlier : descriptions_) {
                if (earlier.option != option || earlier.name != name) continue;
                fail<UsageError>("it is given twice; write NAME={} for one input alone", printable(named.value));
            }
            descriptions_.push_back({option, name, [set, named](InputOptions& input) { set(input, named.value); }});
        }
    });
}

void RunOptions::declare_inputs(Arguments& arguments) {
    arguments.group("Inputs");
    arguments.repeated("--input", "NAME=FILE", "A sound file, or raw samples with --type", [this](Text typed) {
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

    arguments.group("Raw files (with no NAME=, an option describes all of them)");
    declare_description(arguments, "--type", "TYPE", "The type of a sample; see below",
                        [](InputOptions& input, Text typed) { input.type = read_choice(typed, raw_type_names()); });
    declare_description(arguments, "--channels", "COUNT", "Channels in the file (default: 1)",
                        [](InputOptions& input, Text typed) { input.channels = read_integer(typed, 1, INT32_MAX); });
    declare_description(arguments, "--offset", "BYTES", "The size of a header to skip",
                        [](InputOptions& input, Text typed) { input.offset = read_integer(typed, 0, 1LL << 50); });
    declare_description(arguments, "--byte-order", "ORDER", "little (default), or big as LabVIEW writes by default",
                        [](InputOptions& input, Text typed) {
                            input.byte_order = read_choice(typed, {"little", "big"});
                        });
    declare_description(arguments, "--layout", "LAYOUT",
                        "interleaved (default), or planar: one whole channel after another",
                        [](InputOptions& input, Text typed) {
                            input.layout = read_choice(typed, {"interleaved", "planar"});
                        });
}

void RunOptions::declare_outputs(Arguments& arguments) {
    arguments.group("Results (by default, and with no NAME=, the last statement's value)");
    arguments.repeated("--print", "NAMES", "Print these, separated by commas", [this](Text typed) {
        const auto names = parse_names(typed);
        if (!names) fail<UsageError>("list names that the formula assigns, like peak,rms");
        outputs.push_back({Output::Kind::print, *names, ""});
    });
    arguments.repeated("--csv", "[NAMES=]FILE", "Write them side by side; - is standard output", [this](Text typed) {
        const Named named = read_named(typed);
        outputs.push_back({Output::Kind::csv, named.names, named.value});
    });
    arguments.repeated("--raw", "[NAME=]FILE", "Write the bytes of one; - is standard output", [this](Text typed) {
        const Named named = read_named(typed);
        if (named.names.size() > 1) fail<UsageError>("a raw file holds one result; give --raw once for each");
        outputs.push_back({Output::Kind::raw, named.names, named.value});
    });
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
    arguments.footer(fmt::format(
        "Types:\n  {}\nExample:\n  clwire run --formula \"sqrt(mean(abs2(x), axis=-1))\" --input x=take.wav\n",
        fmt::join(raw_type_names(), " ")));
}

void RunOptions::describe_inputs() {
    const auto apply_to_raw = [&](Text name, InputOptions& input, bool types) {
        // What names this input comes last, and so wins.
        for (Text scope : {std::string(), name}) {
            for (const Description& description : descriptions_) {
                if (description.name != scope || (description.option == "--type") != types) continue;
                if (types || !input.type.empty()) description.apply(input);
            }
        }
    };
    for (auto& [name, input] : inputs) {
        input.allow_cut_off = allow_cut_off_;
        apply_to_raw(name, input, true);
        apply_to_raw(name, input, false);
    }
    for (const Description& description : descriptions_) {
        if (!description.name.empty() && !inputs.count(description.name)) {
            fail<UsageError>("{} describes {}, and no --input has that name", description.option, description.name);
        }
        const auto reached = [&](const auto& input) {
            return !input.second.type.empty() && (description.name.empty() || description.name == input.first);
        };
        if (std::none_of(inputs.begin(), inputs.end(), reached)) {
            fail<UsageError>("{} describes raw samples, and needs an --input with a --type", description.option);
        }
    }
}

void RunOptions::check_outputs() const {
    std::vector<std::string> sources{formula_file};
    for (const auto& input : inputs) sources.push_back(input.second.path);
    std::vector<std::string> targets;
    for (const Output& output : outputs) {
        if (output.path.empty()) continue;
        const auto is_same = [&](Text path) { return !path.empty() && same_file(path, output.path); };
        if (std::any_of(sources.begin(), sources.end(), is_same)) {
            fail<UsageError>("writing {} would overwrite an input; name another file", printable(output.path));
        }
        if (std::any_of(targets.begin(), targets.end(), is_same)) {
            fail<UsageError>("two results would go to {}; name a file for each, or join them like --csv a,b=FILE",
                             printable(output.path));
        }
        targets.push_back(output.path);
    }
}

void RunOptions::settle() {
    if (formula.empty() == formula_file.empty()) fail<UsageError>("give either --formula TEXT or --formula-file FILE");
    describe_inputs();
    if (outputs.empty()) outputs.push_back({Output::Kind::print, {""}, ""});
    check_outputs();
}

}  // namespace cli
