// The command line of `clwire run`.
#pragma once

#include <map>

#include "input/options.hpp"
#include "output/writer.hpp"
#include "subcommand.hpp"

namespace cli {

struct OutputFormat {
    const char* extension;
    std::unique_ptr<Writer> (*writer)(const Labels&);
    bool holds_several;
    // What it must know of a result's timing: nothing, the rate of the last axis, or also which axis runs in time.
    enum class Needs { nothing, rate, time_axis } needs;
};

// What to do with some of a formula's results. The name "" is the last statement's value.
struct Output {
    const OutputFormat* format;  // null to print them
    std::vector<std::string> names;
    std::string path;
};

struct RunOptions {
    void declare(Arguments& arguments);
    // Refuses options that contradict each other, and gives each input its description.
    void settle();
    // An output that holds several results takes these parts of the last statement's value in its place.
    void part_last_value(const std::vector<std::string>& parts);
    void refuse_to_overwrite(const std::string& source) const;

    std::string formula, formula_file;
    std::map<std::string, InputOptions> inputs;
    std::map<std::string, double> numbers;
    std::vector<Output> outputs;
    Labels labels;
    std::string axis;
    std::optional<double> output_rate;
    bool plan = false;

    std::string device;
    std::string backend = "auto";
    std::string precision = "auto";
    std::optional<int64_t> block;

private:
    // An option that describes one input, or without a name all that it suits.
    struct Description {
        const InputOption* option;
        std::string name, value;
    };

    void declare_inputs(Arguments& arguments);
    void declare_outputs(Arguments& arguments);
    void declare_description(Arguments& arguments, const InputOption& option);
    void add_output(const OutputFormat* format, const std::string& typed);
    void require_unbound(const std::string& name) const;
    void describe_inputs();
    void check_outputs() const;

    std::vector<Description> descriptions_;
    std::vector<std::string> iq_inputs_;
    bool allow_cut_off_ = false;
};

}  // namespace cli
