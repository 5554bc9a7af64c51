#include "input/options.hpp"

#include "error.hpp"
#include "input/recording.hpp"
#include "subcommand.hpp"
#include "text.hpp"

namespace cli {
namespace {

using Typed = const std::string&;

std::string one_of(Typed typed, const std::vector<std::string>& names) { return names[index_of_name(names, typed)]; }

// A mark may be typed as itself or by its name.
char mark_named(Typed typed, std::string_view marks, const std::vector<std::string>& names) {
    if (typed.size() == 1 && marks.find(typed[0]) != std::string_view::npos) return typed[0];
    return marks[index_of_name(names, typed)];
}

void set_selection(InputOptions& input, Typed typed) {
    for (Typed item : split(typed, ',')) channel_range(item);
    input.selection = typed;
}

}  // namespace

bool InputOption::suits(const InputOptions& input) const {
    return !is_among(name, {"--channels", "--offset", "--byte-order"}) || !input.type.empty();
}

const std::vector<InputOption>& input_options() {
    static const std::vector<InputOption> options = {
        {"Input", "--select", "LIST", "Channels by name, or counted from 0, like motor,2,4-7 (default: all)",
         set_selection},
        {"Input", "--rate", "HZ", "Samples a second of each channel (default: what the file says)",
         [](InputOptions& input, Typed typed) { input.rate = typed_number(typed, 1e-12, 1e15); }},

        {"Raw samples", "--type", "TYPE", "The type of a sample; see below",
         [](InputOptions& input, Typed typed) { input.type = one_of(typed, raw_type_names()); }},
        {"Raw samples", "--channels", "COUNT", "Channels in the file (default: 1)",
         [](InputOptions& input, Typed typed) { input.channels = typed_integer(typed, 1, INT32_MAX); }},
        {"Raw samples", "--offset", "BYTES", "The size of a header to skip",
         [](InputOptions& input, Typed typed) { input.offset = typed_integer(typed, 0, int64_t{1} << 50); }},
        {"Raw samples", "--byte-order", "ORDER", "little (default), or big as LabVIEW writes by default",
         [](InputOptions& input, Typed typed) {
             input.byte_order = one_of(typed, {"little", "big"});
         }},
        {"Raw samples", "--layout", "LAYOUT",
         "interleaved (default), or planar: one whole channel after another. Also for CSV, and for npy, where planar "
         "is the default",
         [](InputOptions& input, Typed typed) {
             input.layout = one_of(typed, {"interleaved", "planar"});
         }},

        {"CSV (by default, as the file shows)", "--separator", "MARK", "comma, semicolon, tab, space or bar",
         [](InputOptions& input, Typed typed) {
             input.separator = mark_named(typed, ",;\t |", {"comma", "semicolon", "tab", "space", "bar"});
         }},
        {"CSV (by default, as the file shows)", "--decimal", "MARK", "point or comma",
         [](InputOptions& input, Typed typed) {
             input.decimal = mark_named(typed, ".,", {"point", "comma"});
         }},
        {"CSV (by default, as the file shows)", "--skip-rows", "COUNT", "The lines above the first row of samples",
         [](InputOptions& input, Typed typed) { input.skip_rows = typed_integer(typed, 0, INT32_MAX); }},
        {"CSV (by default, as the file shows)", "--time", "COLUMN",
         "The time column, by name or counted from 0, or none",
         [](InputOptions& input, Typed typed) { input.time_column = typed; }},
    };
    return options;
}

void declare_file(Arguments& arguments, InputOptions& input) {
    arguments.text("FILE", "", "TDMS, LVM, CSV, npy, SigMF or sound; with --type, raw samples or - for standard input",
                   input.path);
    for (const InputOption& option : input_options()) {
        arguments.group(option.group);
        arguments.option(option.name, option.value, option.help, [&](Typed typed) { option.set(input, typed); });
    }
    arguments.group("Input");
    arguments.flag("--iq", "Values come in pairs, I then Q", input.iq);
}

void check_description(const InputOptions& input) {
    if (input.type.empty() && (input.channels || input.offset || !input.byte_order.empty())) {
        fail<UsageError>(
            "--channels, --offset and --byte-order describe raw samples and need --type. To pick channels "
            "of another file, use --select");
    }
}

}  // namespace cli
