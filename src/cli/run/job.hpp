// A formula with all that it reads.
#pragma once

#include <map>

#include "input/recording.hpp"
#include "library.hpp"

namespace cli {

struct Job {
    std::string text;
    Handle context;
    std::map<std::string, double> numbers;
    std::map<std::string, Recording> inputs;

    // The whole of an input, on the device. It is read at the first call.
    clw_handle array(const std::string& name);
    // The longest input, or null if there is none.
    const Recording* longest() const;

private:
    std::map<std::string, Handle> arrays_;
};

// The name of a formula's last value is "" to the library, and its parts are ".phase" and the like.
inline std::string shown_name(const std::string& name) {
    return name.empty() || name[0] == '.' ? "result" + name : name;
}
// That value cannot be listed among others, so it takes a run of its own.
std::vector<std::vector<std::string>> runs_for(const std::vector<std::string>& names);
// Reads a block of at most `count` samples as a dense array, into rows that follow one another. Returns its length.
int64_t read_block(const std::vector<Recording*>& recordings, char* block, int64_t count);

}  // namespace cli
