#include "input/reader.hpp"

#include "error.hpp"
#include "text.hpp"

namespace cli {

Reader::Reader(const InputOptions& options)
    : name(options.path == "-" ? "standard input" : printable(options.path)),
      paths{options.path},
      allow_cut_off_(options.allow_cut_off) {}

void Reader::add(const Channel& channel) {
    channels_.push_back(channel);
    ++channel_count_;
}

void Reader::add_alike(const Channel& each, int64_t count) {
    channels_ = {each};
    channel_count_ = count;
}

void Reader::report_cut_off(const std::string& evidence) const {
    if (!allow_cut_off_) fail("{} is cut off: {}. --allow-cut-off analyses what is there", name, evidence);
    warn("{} is cut off: {}", name, evidence);
}

}  // namespace cli
