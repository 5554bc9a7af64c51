// A subcommand is one file in this folder: a class derived from Subcommand, and one Registration of it.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <vector>

namespace CLI {
class App;
}

namespace cli {

// Declares what a subcommand takes. It keeps CLI11, which is slow to compile, within one file.
// A name without dashes is a required positional argument. `value` is the word that stands for the value in the help.
class Arguments {
public:
    using Text = const std::string&;
    // Takes the value as typed. It refuses one by throwing a UsageError that says what would do.
    using Reader = std::function<void(Text)>;

    explicit Arguments(CLI::App& app) : app_(app) {}

    // The heading in the help of the options that follow.
    void group(Text heading) { group_ = heading; }
    void flag(Text name, Text help, bool& target);
    void option(Text name, Text value, Text help, const Reader& read);
    // A positional argument that may be left out.
    void optional_word(Text name, Text help, std::string& target);
    // May be given many times.
    void repeated(Text name, Text value, Text help, const Reader& read);
    void text(Text name, Text value, Text help, std::string& target);
    void choice(Text name, Text help, const std::vector<std::string>& choices, std::string& target);
    void integer(Text name, Text value, Text help, int64_t least, int64_t most, std::optional<int64_t>& target);
    // Text below the options in the help.
    void footer(Text text);

private:
    CLI::App& app_;
    std::string group_ = "Options";
};

class Subcommand {
public:
    virtual ~Subcommand() = default;
    virtual void declare(Arguments& arguments) = 0;
    // Fails by throwing; see error.hpp.
    virtual void run() = 0;
};

void register_subcommand(const char* name, const char* summary, std::unique_ptr<Subcommand> subcommand);

template <class Type>
struct Registration {
    Registration(const char* name, const char* summary) {
        register_subcommand(name, summary, std::make_unique<Type>());
    }
};

// Runs the subcommand that these words, in UTF-8 and without the program's name, ask for.
void run_command_line(const std::vector<std::string>& words);

}  // namespace cli
