// Results on their way to the terminal and to files, whole or piece by piece.
#pragma once

#include <list>
#include <map>

#include "output/output_file.hpp"
#include "run/options.hpp"

namespace cli {

using ResultsByName = std::map<std::string, Result>;

class Delivery {
public:
    // Fails now if a file cannot be written.
    Delivery(const std::vector<Output>& outputs, const Labels& labels);

    // The next piece of every result.
    void add_pieces(const ResultsByName& pieces);
    // Writes all that has not been written. `whole` is empty if the results came in pieces.
    void finish(const ResultsByName& whole);
    // Standard output, unless a result goes there.
    std::FILE* report() const { return report_; }
    // Puts the files in place.
    void commit();

private:
    struct Target {
        explicit Target(const Output& wanted) : output(wanted) {}

        const Output& output;
        std::optional<OutputFile> file;  // none for what is printed
        std::unique_ptr<Writer> writer;  // it ends before its file does
        // The pieces so far. Those that are written as they come keep only their ends, for their shape.
        std::vector<Result> joined;
        bool is_direct = false;
    };

    std::list<Target> targets_;
    std::FILE* report_ = stdout;
};

}  // namespace cli
