#include "run/delivery.hpp"

#include "error.hpp"
#include "progress.hpp"
#include "text.hpp"

namespace cli {
namespace {

Results results_for(const Output& output, const ResultsByName& results) {
    Results chosen;
    for (const std::string& name : output.names) chosen.push_back(&results.at(name));
    return chosen;
}

}  // namespace

Delivery::Delivery(const std::vector<Output>& outputs, const Labels& labels) {
    for (const Output& output : outputs) {
        Target& target = targets_.emplace_back(output);
        if (!output.format) continue;
        target.file.emplace(output.path);
        target.writer = output.format->writer(labels);
        if (output.path == "-") report_ = stderr;
    }
}

void Delivery::add_pieces(const ResultsByName& pieces) {
    for (Target& target : targets_) {
        const Results chosen = results_for(target.output, pieces);
        if (target.joined.empty()) {
            target.is_direct = target.writer && target.writer->takes_pieces(chosen);
            for (const Result* piece : chosen) target.joined.push_back(*piece);
        } else {
            for (size_t i = 0; i < chosen.size(); ++i) {
                if (target.writer && !target.is_direct) {
                    target.joined[i].append(*chosen[i], target.file->folder());
                } else {
                    target.joined[i].append_keeping_ends(*chosen[i], most_printed);
                }
            }
        }
        if (target.is_direct) target.file->write([&](std::FILE* file) { target.writer->write(file, chosen); });
    }
}

void Delivery::finish(const ResultsByName& whole) {
    std::string written;
    for (Target& target : targets_) {
        Results results = whole.empty() ? Results() : results_for(target.output, whole);
        for (const Result& joined : target.joined) results.push_back(&joined);
        for (const Result* result : results) {
            if (!target.file) print_result(report_, *result);
            if (!target.file || target.output.path == "-") continue;
            written += fmt::format("{}, in {}\n", result->heading(), printable(target.output.path));
        }
        if (!target.file) continue;
        std::optional<Progress> progress;
        if (target.output.path != "-") progress.emplace("Writing " + printable(target.output.path), 0);
        target.file->write([&](std::FILE* file) {
            if (!target.is_direct) target.writer->write(file, results);
            target.writer->finish(file);
        });
        target.file->close();
        target.joined.clear();
    }
    fmt::print(report_, "{}", written);
}

void Delivery::commit() {
    flush_standard_output();
    for (Target& target : targets_) {
        if (target.file) target.file->commit();
    }
}

}  // namespace cli
