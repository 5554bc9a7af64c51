// clwire run: a formula applied to recordings and raw files.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <list>
#include <set>

#include "error.hpp"
#include "library.hpp"
#include "output_file.hpp"
#include "progress.hpp"
#include "run/options.hpp"
#include "run/result.hpp"
#include "text.hpp"

namespace cli {
namespace {

using Recordings = std::map<std::string, std::unique_ptr<Recording>>;

// Far past the library's limit, which it states itself.
constexpr size_t most_formula_bytes = 1 << 20;

std::string read_formula(const std::string& path) {
    std::ifstream file(std::filesystem::u8path(path), std::ios::binary);
    std::string text(most_formula_bytes, '\0');
    if (file) file.read(text.data(), most_formula_bytes);
    if (!file && !file.eof()) fail("cannot read {}: {}", printable(path), std::strerror(errno));
    text.resize(file.gcount());
    if (text.find('\0') != std::string::npos) {
        fail("{} is not a formula: it holds zero bytes, as samples and UTF-16 do. Save the text as UTF-8",
             printable(path));
    }
    return text;
}

std::vector<std::string> names_of(clw_handle formula, const char* property) {
    const std::string list = object_text(formula, property);
    return list.empty() ? std::vector<std::string>() : split(list, ',');
}

bool contains(const std::vector<std::string>& names, const std::string& name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

// Of shape (channels, samples), or (samples) for one channel.
Handle upload(clw_handle context, Recording& recording) {
    if (recording.length > INT32_MAX) {
        fail("{} has {} samples a channel, and an array holds {}", recording.name, recording.length, INT32_MAX);
    }
    const Samples samples = recording.read_all();
    const auto channels = static_cast<int32_t>(recording.channels);
    const auto length = static_cast<int32_t>(recording.length);
    Handle array =
        create_array(context, samples.type, channels == 1 ? std::vector{length} : std::vector{channels, length});
    const bool interleaved = channels > 1 && !samples.planar;
    Handle turned;
    if (interleaved) check(clw_array_transpose(array, 0, 1, turned.result()));
    check(clw_array_write(interleaved ? turned : array, samples.bytes.data(),
                          static_cast<int64_t>(samples.bytes.size())));
    return array;
}

class Run : public Subcommand {
    void declare(Arguments& arguments) override { options_.declare(arguments); }

    void run() override {
        options_.settle();
        const std::string text = options_.formula.empty() ? read_formula(options_.formula_file) : options_.formula;
        const Recordings recordings = open_recordings();
        std::list<OutputFile> files;
        for (const Output& output : options_.outputs) {
            if (!output.path.empty()) files.emplace_back(output.path);
        }

        const Handle context = open_context(options_.device);
        check(clw_set_text(context, "fft.backend", options_.backend.c_str()));
        check(clw_set_text(context, "precision", options_.precision.c_str()));
        Handle formula;
        check(clw_formula_create(context, text.c_str(), formula.result()));
        check_names(formula, recordings);
        for (const auto& [name, number] : options_.numbers) check(clw_set_number(formula, name.c_str(), number));
        {
            std::vector<Handle> arrays;
            const Progress progress("Computing", 0);
            for (const auto& [name, recording] : recordings) {
                check(clw_set_array(formula, name.c_str(), arrays.emplace_back(upload(context, *recording))));
            }
            compute(formula);
        }
        deliver(files);
    }

    Recordings open_recordings() const {
        Recordings recordings;
        for (const auto& [name, input] : options_.inputs) {
            recordings[name] = (input.type.empty() ? open_sound_file : open_raw_file)(input);
            if (options_.precision == "double") recordings[name]->double_precision = true;
        }
        return recordings;
    }

    // Before any long reading. An input called `rate` that is not given is the recordings' own.
    void check_names(clw_handle formula, const Recordings& recordings) {
        std::set<double> rates;
        for (const auto& entry : recordings) {
            if (entry.second->rate > 0) rates.insert(entry.second->rate);
        }
        for (const std::string& name : names_of(formula, "inputs")) {
            if (options_.inputs.count(name) || options_.numbers.count(name)) continue;
            if (name != "rate") {
                fail<UsageError>("the formula reads {0}; give --input {0}=FILE or --number {0}=NUMBER", name);
            }
            if (rates.size() != 1) {
                fail<UsageError>("the formula reads rate, and {}; give --number rate=NUMBER",
                                 rates.empty() ? "no input states one" : "the recordings differ in theirs");
            }
            options_.numbers[name] = *rates.begin();
        }
        const std::vector<std::string> assigned = names_of(formula, "outputs");
        for (const Output& output : options_.outputs) {
            for (const std::string& name : output.names) {
                if (name.empty() || contains(assigned, name)) continue;
                fail<UsageError>("the formula has no result {}; it assigns {}", name,
                                 assigned.empty() ? "no names" : fmt::format("{}", fmt::join(assigned, ", ")));
            }
        }
    }

    // The last statement's value has no name to list among others, so it takes a run of its own.
    void compute(clw_handle formula) {
        std::set<std::string> names;
        for (const Output& output : options_.outputs) names.insert(output.names.begin(), output.names.end());
        if (names.erase("")) compute(formula, {""});
        if (!names.empty()) compute(formula, {names.begin(), names.end()});
    }

    void compute(clw_handle formula, const std::vector<std::string>& names) {
        std::vector<clw_handle> arrays(names.size());
        check(clw_formula_reset(formula));
        check(clw_formula_run(formula, fmt::format("{}", fmt::join(names, ",")).c_str(), arrays.data(),
                              static_cast<int32_t>(arrays.size())));
        for (size_t i = 0; i < names.size(); ++i) {
            results_.emplace(names[i], Result(names[i].empty() ? "result" : names[i], arrays[i]));
            check(clw_release(arrays[i]));
        }
        for (const std::string& line : split(object_text(formula, "plan"), '\n')) {
            if (!line.empty()) plan_ += "  " + printable(line) + "\n";
        }
    }

    void deliver(std::list<OutputFile>& files) const {
        const auto is_standard = [](const Output& output) { return output.path == "-"; };
        std::FILE* report =
            std::any_of(options_.outputs.begin(), options_.outputs.end(), is_standard) ? stderr : stdout;
        std::string written;
        auto file = files.begin();
        for (const Output& output : options_.outputs) {
            std::vector<const Result*> chosen;
            for (const std::string& name : output.names) {
                chosen.push_back(&results_.at(name));
                if (output.kind == Output::Kind::print) chosen.back()->print(report);
                if (output.path.empty() || is_standard(output)) continue;
                written += fmt::format("{}, in {}\n", chosen.back()->heading(), printable(output.path));
            }
            if (output.kind == Output::Kind::csv) file++->write([&](std::FILE* to) { write_table(to, chosen); });
            if (output.kind == Output::Kind::raw) file++->write([&](std::FILE* to) { chosen[0]->write_raw(to); });
        }
        fmt::print(report, "{}", written);
        if (options_.plan) fmt::print(report, "Plan\n{}", plan_);
        flush_standard_output();
        for (OutputFile& finished : files) finished.commit();
    }

    RunOptions options_;
    std::map<std::string, Result> results_;
    std::string plan_;
};

const Registration<Run> run_command("run", "Apply a formula to recordings or raw files");

}  // namespace
}  // namespace cli
