// clwire run: a formula applied to recordings, in blocks where that gives the same result.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cerrno>
#include <cstring>
#include <fstream>
#include <list>
#include <set>

#include "error.hpp"
#include "progress.hpp"
#include "run/delivery.hpp"
#include "run/formula_text.hpp"
#include "run/streamed.hpp"
#include "text.hpp"

namespace cli {
namespace {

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
    return text.substr(starts_with(text, "\xEF\xBB\xBF") ? 3 : 0);
}

std::vector<std::string> names_of(clw_handle formula, const char* property) {
    const std::string list = object_text(formula, property);
    return list.empty() ? std::vector<std::string>() : split(list, ',');
}

bool contains(const std::vector<std::string>& names, const std::string& name) {
    return std::find(names.begin(), names.end(), name) != names.end();
}

Result download(const std::string& name, clw_handle array) {
    int32_t code = 0, rank = 0, shape[CLW_MAX_RANK] = {};
    check(clw_array_info(array, &code, shape, &rank));
    int64_t size = type_with_code(code).bytes();
    for (int32_t axis = 0; axis < rank; ++axis) size *= shape[axis];
    std::vector<char> bytes(size);
    check(clw_array_read(array, bytes.data(), size));
    return {shown_name(name), type_with_code(code), {shape, shape + rank}, std::move(bytes)};
}

class Run : public Subcommand {
    using Needs = OutputFormat::Needs;

    void declare(Arguments& arguments) override { options_.declare(arguments); }

    void run() override {
        options_.settle();
        Job job;
        job.text = options_.formula.empty() ? read_formula(options_.formula_file) : options_.formula;
        job.numbers = options_.numbers;
        open_inputs(job);
        Delivery delivery(options_.outputs, options_.labels);
        open_device(job);
        const Handle formula = create_formula(job);

        ResultsByName whole;
        if (!stream(job, delivery)) whole = compute_whole(job, formula);
        if (!options_.axis.empty()) options_.labels.axis = &whole.at(options_.axis);
        delivery.finish(whole);
        if (options_.plan) fmt::print(delivery.report(), "Plan\n{}", plan_);
        delivery.commit();
    }

    void open_inputs(Job& job) {
        for (const auto& [name, input] : options_.inputs) {
            const Recording& recording = job.inputs.try_emplace(name, input).first->second;
            for (const std::string& path : recording.file().paths) options_.refuse_to_overwrite(path);
        }
        Labels& labels = options_.labels;
        if (!job.longest()) return;
        labels.input_channels = job.longest()->channels();
        if (labels.title.empty()) labels.title = std::filesystem::u8path(job.longest()->name()).filename().u8string();
    }

    void open_device(Job& job) const {
        job.context = open_context(options_.device);
        check(clw_set_text(job.context, "fft.backend", options_.backend.c_str()));
        check(clw_set_text(job.context, "precision", options_.precision.c_str()));
        const bool has_double = device_number(device_of(job.context), "fp64") != 0;
        for (auto& [name, recording] : job.inputs) {
            SampleType& type = recording.type;
            if (type.kind == 'f' && options_.precision == "double") type = type.floating(8);
            if (!type.is_double() || has_double || options_.precision == "double") continue;
            type = type.floating(4);
            if (options_.precision == "auto")
                warn("the device has no double precision, so {} is read in single", recording.name());
        }
    }

    // Its names are checked before any long reading.
    Handle create_formula(Job& job) {
        Handle formula;
        check(clw_formula_create(job.context, job.text.c_str(), formula.result()));
        const std::vector<std::string> read = names_of(formula, "inputs");
        for (const std::string& name : read) {
            if (job.inputs.count(name) || job.numbers.count(name)) continue;
            if (name != "rate")
                fail<UsageError>("the formula reads {0}; give --input {0}=FILE or --number {0}=NUMBER", name);
            job.numbers[name] = common_rate(job);
        }
        options_.part_last_value(names_of(formula, "parts"));
        collect_names(names_of(formula, "outputs"));
        std::map<std::string, double> rates;
        for (const auto& [name, recording] : job.inputs) {
            if (!recording.timing_fault.empty()) warn("{}", recording.timing_fault);
            if (rate_of(recording) > 0) rates[name] = rate_of(recording);
        }
        job.text = with_sample_rates(job.text, rates);
        check(clw_formula_create(job.context, job.text.c_str(), (formula = Handle()).result()));
        for (const auto& [name, number] : job.numbers) check(clw_set_number(formula, name.c_str(), number));
        return formula;
    }

    double rate_of(const Recording& recording) const {
        const auto given = options_.numbers.find("rate");
        return given != options_.numbers.end() && given->second > 0 ? given->second : recording.rate;
    }

    static double common_rate(const Job& job) {
        std::set<double> rates;
        for (const auto& [name, recording] : job.inputs) {
            if (!recording.timing_fault.empty()) fail("{}", recording.timing_fault);
            if (recording.rate > 0) rates.insert(recording.rate);
        }
        if (rates.size() == 1) return *rates.begin();
        fail<UsageError>("the formula reads rate, and {}; give --number rate=NUMBER",
                         rates.empty() ? "no input states one" : "the recordings differ in theirs");
    }

    void collect_names(const std::vector<std::string>& assigned) {
        if (!options_.axis.empty()) names_.push_back(options_.axis);
        for (const Output& output : options_.outputs) {
            names_.insert(names_.end(), output.names.begin(), output.names.end());
            for (const std::string& name : output.names) {
                needs_[name] = std::max(needs_[name], output.format ? output.format->needs : Needs::nothing);
            }
        }
        for (const std::string& name : names_) {
            if (name.empty() || name[0] == '.' || contains(assigned, name.substr(0, name.find('.')))) continue;
            fail<UsageError>("the formula has no result {}; it assigns {}", printable(name),
                             assigned.empty() ? "no names" : fmt::format("{}", fmt::join(assigned, ", ")));
        }
    }

    Timing timing_of(Streamed& streamed, size_t result, const Job& job) {
        double rate = options_.output_rate.value_or(0);
        const double input_rate = rate_of(*job.longest());
        if (rate == 0 && input_rate > 0 && needs_[streamed.names()[result]] != Needs::nothing) {
            rate = input_rate * streamed.elements_per_sample(result);
        }
        return {streamed.time_axis(result), rate};
    }

    // Of a result that was not streamed: as a stream of it alone would have it, or else as its length suggests.
    Timing timing_of(const std::string& name, const Result& result, Job& job) {
        Timing plain{static_cast<int>(result.shape.size()) - 1, options_.output_rate.value_or(0),
                     !options_.output_rate};
        const Recording* input = job.longest();
        if (plain.rate == 0 && input && result.rows() == input->length) plain.rate = rate_of(*input);
        if (needs_[name] == Needs::nothing || (needs_[name] == Needs::rate && plain.rate > 0)) return plain;
        try {
            const Signal signal(job, probe_block);
            Streamed streamed(job, signal, {name});
            return timing_of(streamed, 0, job);
        } catch (const NotStreamable&) {
            return plain;
        }
    }

    // Returns false, with nothing read, if the results must come from the whole of the inputs.
    bool stream(Job& job, Delivery& delivery) {
        std::optional<Signal> signal;
        std::list<Streamed> streams;
        std::map<std::string, Timing> timings;
        try {
            signal.emplace(job, options_.block);
            if (signal->length() <= signal->block) return false;
            if (!options_.axis.empty()) throw NotStreamable("--axis names a result that is no signal");
            const Progress progress("Preparing", 0);
            for (const std::vector<std::string>& names : runs_for(names_)) streams.emplace_back(job, *signal, names);
            for (Streamed& each : streams) {
                for (size_t i = 0; i < each.names().size(); ++i) timings[each.names()[i]] = timing_of(each, i, job);
            }
        } catch (const NotStreamable& reason) {
            if (signal) why_whole_ = reason.what();
            return false;
        }
        plan_ = fmt::format("  streamed in blocks of {}\n", counted(signal->block, "sample"));
        feed(*signal, streams, [&](std::vector<Result> (Streamed::*take)()) {
            ResultsByName pieces;
            for (Streamed& each : streams) {
                auto name = each.names().begin();
                for (Result& piece : (each.*take)()) {
                    piece.timing = timings.at(*name);
                    pieces.emplace(*name++, std::move(piece));
                }
            }
            delivery.add_pieces(pieces);
        });
        return true;
    }

    template <class Deliver>
    void feed(const Signal& signal, std::list<Streamed>& streams, Deliver deliver) {
        Progress progress("Computing", signal.length() == unknown_length ? 0 : signal.length());
        std::vector<char> block(signal.block * signal.sample_bytes());
        int waiting = 0;
        for (int64_t done = 0;;) {
            const int64_t length = read_block(signal.recordings, block.data(), signal.block);
            if (length == 0) break;
            for (Streamed& each : streams) each.push(block.data(), length);
            for (++waiting; waiting == Streamed::depth; --waiting) deliver(&Streamed::pop);
            progress.update(done += length);
        }
        for (; waiting > 0; --waiting) deliver(&Streamed::pop);
        for (const Streamed& each : streams) add_to_plan(each.plan());
        deliver(&Streamed::finish);
    }

    ResultsByName compute_whole(Job& job, clw_handle formula) {
        ResultsByName results;
        const std::string why =
            why_whole_.empty() ? "" : "\nThe input is read whole, and not in blocks, because " + why_whole_;
        if (!why_whole_.empty()) add_to_plan("read whole, because " + why_whole_.substr(0, why_whole_.find('\n')));
        try {
            for (const auto& input : job.inputs)
                check(clw_set_array(formula, input.first.c_str(), job.array(input.first)));
            const Progress progress("Computing", 0);
            for (const std::vector<std::string>& names : runs_for(names_)) compute(formula, names, results);
            for (auto& [name, result] : results) result.timing = timing_of(name, result, job);
        } catch (const LibraryError& error) {
            if (error.status != CLW_ERROR_OUT_OF_MEMORY && error.status != CLW_ERROR_LIMIT) throw;
            fail("{}{}", error.what(), why);
        } catch (const std::bad_alloc&) {
            fail("this computer ran out of memory{}", why);
        }
        return results;
    }

    void compute(clw_handle formula, const std::vector<std::string>& names, ResultsByName& results) {
        std::vector<clw_handle> arrays(names.size());
        check(clw_formula_reset(formula));
        check(clw_formula_run(formula, fmt::format("{}", fmt::join(names, ",")).c_str(), arrays.data(),
                              static_cast<int32_t>(arrays.size())));
        for (size_t i = 0; i < names.size(); ++i) {
            results.emplace(names[i], download(names[i], arrays[i]));
            check(clw_release(arrays[i]));
        }
        add_to_plan(object_text(formula, "plan"));
    }

    void add_to_plan(const std::string& lines) {
        for (const std::string& line : split(lines, '\n')) {
            if (!line.empty()) plan_ += "  " + printable(line) + "\n";
        }
    }

    static constexpr int64_t probe_block = 1 << 14;

    RunOptions options_;
    std::vector<std::string> names_;  // of all results that are wanted
    std::map<std::string, Needs> needs_;
    std::string why_whole_, plan_;
};

const Registration<Run> run_command("run", "Apply a formula to recordings or raw files");

}  // namespace
}  // namespace cli
