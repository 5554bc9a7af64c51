// What the user says about a file, and the options that say it.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <vector>

namespace cli {

class Arguments;

struct InputOptions {
    std::string path;
    std::string selection;  // as typed
    std::optional<double> rate;
    bool iq = false;
    bool allow_cut_off = false;

    std::string type;  // of raw samples; empty for a file that describes itself
    std::string byte_order, layout;
    std::optional<int64_t> channels, offset;

    char separator = 0, decimal = 0;  // of text; 0 leaves them to the file
    std::optional<int64_t> skip_rows;
    std::string time_column;
};

// The most channels that a header may declare, or a list select.
inline constexpr int64_t max_channels = 65536;

// An option that describes an input. Every subcommand that reads files has them all.
struct InputOption {
    const char *group, *name, *value, *help;
    void (*set)(InputOptions& input, const std::string& typed);

    // Whether it describes a file such as this one, whose `type` is settled.
    bool suits(const InputOptions& input) const;
};

const std::vector<InputOption>& input_options();
// For a subcommand with one input: FILE and all that describes it.
void declare_file(Arguments& arguments, InputOptions& input);
// Refuses a description of raw samples that has no --type.
void check_description(const InputOptions& input);

}  // namespace cli
