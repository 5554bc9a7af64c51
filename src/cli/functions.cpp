// clwire functions: the catalogue of the formula language.
#include <fmt/core.h>

#include "error.hpp"
#include "library.hpp"
#include "subcommand.hpp"
#include "text.hpp"

namespace cli {
namespace {

constexpr size_t terminal_columns = 100;
constexpr size_t page_columns = 120;

std::string wrapped(const std::string& paragraph, size_t columns, const std::string& indent = "") {
    std::string text = indent;
    size_t line_start = 0;
    for (const std::string& word : split(paragraph, ' ')) {
        if (text.size() - line_start + word.size() >= columns) {
            line_start = text.size() + 1;
            text += "\n" + indent;
        }
        text += (text.size() == line_start + indent.size() ? "" : " ") + word;
    }
    return text + "\n";
}

std::string description_of(const std::string& name) {
    const std::string results = function_text(name, "results");
    std::string text =
        function_text(name, "help") + (results.empty() || results == "..." ? "" : " Its results: " + results + ".");
    const char* before = " Also ";
    for (const std::string& alias : split(function_text(name, "aliases"), ','))
        text += std::exchange(before, ", ") + ("`" + (alias[0] == '.' ? "x" + alias + "()" : alias) + "`");
    return text.back() == '`' ? text + "." : text;
}

std::string in_stream(const std::string& name) {
    return fmt::format("In a stream: {}. {}", function_text(name, "stream"), function_text(name, "stream_help"));
}

std::string example_of(const std::string& name, const std::string& indent) {
    std::string text;
    for (const std::string& line : split(function_text(name, "example"), '\n'))
        text.append("\n").append(indent).append(line);
    return fmt::format("{}  # {}\n", text.substr(1), function_text(name, "example_result"));
}

void for_each_subject(const std::function<void(const std::string&, const std::vector<std::string>&)>& print) {
    const std::vector<std::string> names = split(function_text("", "names"), ',');
    for (auto first = names.begin(); first != names.end();) {
        const std::string subject = function_text(*first, "subject");
        auto end = first;
        while (end != names.end() && function_text(*end, "subject") == subject) ++end;
        print(subject, {first, end});
        first = end;
    }
}

void print_overview() {
    for_each_subject([](const std::string& subject, const std::vector<std::string>& names) {
        std::string list;
        for (const std::string& name : names) list += name + " ";
        fmt::print("{}\n{}\n", subject, wrapped(list, terminal_columns, "    "));
    });
    fmt::print("clwire functions NAME describes one.\n");
}

void print_function(const std::string& name) {
    const std::string signature = function_text(name, "signature");
    fmt::print("{}\n\n{}\n{}\n{}", signature, wrapped(description_of(name), terminal_columns, "    "),
               wrapped(in_stream(name), terminal_columns, "    "), example_of(name, "    "));
}

void print_reference() {
    fmt::print("# Functions\n\n{}",
               wrapped("Every function of the [formula language](formulas.md). Each example's comment is its result, "
                       "and [streams.md](streams.md#from-block-to-block) explains the words after \"In a stream\". "
                       "`clwire functions --markdown` writes this page from the files of `library/`.",
                       page_columns));
    for_each_subject([](const std::string& subject, const std::vector<std::string>& names) {
        fmt::print("\n## {}\n", subject);
        for (const std::string& name : names) {
            fmt::print("\n### `{}`\n\n{}\n```python\n{}```\n", function_text(name, "signature"),
                       wrapped(description_of(name) + " " + in_stream(name), page_columns), example_of(name, ""));
        }
    });
}

class Functions : public Subcommand {
    void declare(Arguments& arguments) override {
        arguments.optional_word("NAME", "The function to describe; without it, all are listed", name_);
        arguments.flag("--markdown", "Print the whole reference, as Markdown", markdown_);
    }

    void run() override {
        if (markdown_ && !name_.empty()) fail<UsageError>("--markdown prints all functions; leave out the name");
        markdown_ ? print_reference() : name_.empty() ? print_overview() : print_function(printable(name_));
    }

    std::string name_;
    bool markdown_ = false;
};

const Registration<Functions> functions_command("functions", "List the functions of formulas, or describe one");

}  // namespace
}  // namespace cli
