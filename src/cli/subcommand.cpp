#include "subcommand.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <map>

#include "error.hpp"
#include "library.hpp"
#include "text.hpp"

namespace cli {
namespace {

struct Entry {
    std::string summary;
    std::unique_ptr<Subcommand> subcommand;
};

std::map<std::string, Entry>& registry() {
    static std::map<std::string, Entry> entries;
    return entries;
}

void read_value(const std::string& name, const Arguments::Reader& read, const std::string& typed) {
    try {
        read(typed);
    } catch (const UsageError& error) {
        fail<UsageError>("{} cannot be \"{}\"; {}", name, printable(typed), error.what());
    }
}

void require_known_subcommand(const std::string& word) {
    if (word.rfind('-', 0) == 0 || registry().count(word)) return;
    std::vector<std::string> names;
    for (const auto& entry : registry()) names.push_back(entry.first);
    fail<UsageError>("there is no subcommand \"{}\"; use one of {}", printable(word), fmt::join(names, ", "));
}

}  // namespace

void Arguments::flag(Text name, Text help, bool& target) { app_.add_flag(name, target, help)->group(group_); }

void Arguments::option(Text name, Text value, Text help, const Reader& read) {
    const auto take = [name, read](Text typed) { read_value(name, read, typed); };
    CLI::Option* added = app_.add_option_function<std::string>(name, take, help)->type_name(value)->group(group_);
    added->required(added->get_positional());
}

void Arguments::optional_word(Text name, Text help, std::string& target) { app_.add_option(name, target, help); }

void Arguments::repeated(Text name, Text value, Text help, const Reader& read) {
    const auto take = [name, read](const CLI::results_t& all) {
        for (Text typed : all) read_value(name, read, typed);
        return true;
    };
    app_.add_option(name, CLI::callback_t(take), help)->type_name(value)->take_all()->group(group_);
}

void Arguments::text(Text name, Text value, Text help, std::string& target) {
    option(name, value, help, [&target](Text typed) {
        if (typed.empty()) fail<UsageError>("give it a value");
        target = typed;
    });
}

void Arguments::choice(Text name, Text help, const std::vector<std::string>& choices, std::string& target) {
    option(name, "NAME", help, [choices, &target](Text typed) { target = choices[index_of_name(choices, typed)]; });
}

void Arguments::integer(Text name, Text value, Text help, int64_t least, int64_t most, std::optional<int64_t>& target) {
    option(name, value, help, [least, most, &target](Text typed) { target = typed_integer(typed, least, most); });
}

void Arguments::footer(Text text) { app_.footer(text); }

void register_subcommand(const char* name, const char* summary, std::unique_ptr<Subcommand> subcommand) {
    registry()[name] = {summary, std::move(subcommand)};
}

void run_command_line(const std::vector<std::string>& words) {
    CLI::App app("Signal processing on any OpenCL device.", "clwire");
    app.allow_windows_style_options(false)->require_subcommand(0, 1);
    app.set_version_flag("--version", "clwire " + library_version());
    for (const auto& [name, entry] : registry()) {
        Arguments arguments(*app.add_subcommand(name, entry.summary));
        entry.subcommand->declare(arguments);
    }
    if (!words.empty()) require_known_subcommand(words.front());
    try {
        app.parse(std::vector<std::string>(words.rbegin(), words.rend()));
    } catch (const CLI::Success& request) {
        app.exit(request);
        return;
    } catch (const CLI::ParseError& error) {
        fail<UsageError>("{}; --help lists the options", printable(error.what()));
    }
    if (app.get_subcommands().empty()) fail<UsageError>("name a subcommand\n\n{}", app.help());
    registry().at(app.get_subcommands().front()->get_name()).subcommand->run();
}

}  // namespace cli
