// A job as a stream of the library, whose signal is the longest inputs.
#pragma once

#include "output/result.hpp"
#include "run/job.hpp"

namespace cli {

// The message says why the blocks' results, joined, would not be the whole file's.
struct NotStreamable : std::runtime_error {
    using std::runtime_error::runtime_error;
};

// The inputs that go in block by block, as the rows of one array. All others are bound whole.
struct Signal {
    // `wanted_block` may be left to the size of a sample.
    Signal(Job& job, std::optional<int64_t> wanted_block);

    std::vector<std::string> names;
    std::vector<Recording*> recordings;
    int64_t rows = 0;
    int64_t block = 0;  // samples of each row

    int64_t length() const { return recordings[0]->length; }
    int64_t sample_bytes() const { return rows * recordings[0]->type.bytes(); }
};

class Streamed {
public:
    static constexpr int depth = 3;

    // Throws NotStreamable unless each of these results runs in time.
    Streamed(Job& job, const Signal& signal, std::vector<std::string> names);

    // At most `depth` blocks may wait to be popped.
    void push(const char* block, int64_t length);
    // A piece of each result, for the oldest block.
    std::vector<Result> pop();
    // What waited for later samples, once all blocks are popped. The next block starts a new signal.
    std::vector<Result> finish();

    const std::vector<std::string>& names() const { return names_; }
    int time_axis(size_t result) const { return empty_[result].timing.axis; }
    // How many elements of a result follow from each sample of the signal, or 0 if they come at no steady rate.
    double elements_per_sample(size_t result) const;
    std::string plan() const { return object_text(stream_, "plan"); }

private:
    void create(const Job& job);
    void find_time_axes();
    std::optional<Result> take(size_t result, bool is_trial);

    const Signal& signal_;
    std::vector<std::string> names_;
    Handle stream_;
    std::vector<Result> empty_;  // by result: its piece of no length
};

}  // namespace cli
