#include "run/job.hpp"

#include <cstring>
#include <set>

#include "error.hpp"
#include "progress.hpp"

namespace cli {
namespace {

constexpr int64_t samples_at_once = 1 << 20;

// Closes the gaps behind rows that came out shorter than their room.
void close_up(char* rows, int64_t count, int64_t row_bytes, int64_t room_bytes) {
    for (int64_t row = 1; row < count && row_bytes < room_bytes; ++row) {
        std::memmove(rows + row * row_bytes, rows + row * room_bytes, row_bytes);
    }
}

Handle array_for(clw_handle context, const Recording& recording) {
    const std::vector<int64_t> shape = recording.shape();
    for (const int64_t length : shape) {
        if (length <= INT32_MAX) continue;
        throw LibraryError(CLW_ERROR_LIMIT, fmt::format("{} has {} samples a channel, and an array holds {}",
                                                        recording.name(), length, INT32_MAX));
    }
    return create_array(context, recording.type.code(), {shape.begin(), shape.end()});
}

// The room for a pipe's samples doubles as they come.
std::vector<char> read_whole(Recording& recording) {
    const int64_t size = recording.type.bytes();
    const int64_t channels = recording.channels();
    const int64_t step = std::max<int64_t>(samples_at_once / channels, 1024);
    const bool is_known = recording.length != unknown_length;
    Progress progress("Reading", is_known ? recording.length : 0);
    int64_t room = is_known ? recording.length : step;
    std::vector<char> bytes(channels * room * size);
    for (int64_t done = 0; done < recording.length;) {
        if (done == room) {
            bytes.resize(2 * bytes.size());
            for (int64_t row = channels; row-- > 1;)
                std::memmove(&bytes[2 * row * room * size], &bytes[row * room * size], room * size);
            room *= 2;
        }
        done += recording.read(&bytes[done * size], recording.type, std::min(step, room - done), room);
        progress.update(done);
    }
    close_up(bytes.data(), channels, recording.length * size, room * size);
    bytes.resize(channels * recording.length * size);
    return bytes;
}

}  // namespace

clw_handle Job::array(const std::string& name) {
    if (arrays_.count(name)) return arrays_.at(name);
    Recording& recording = inputs.at(name);
    const int64_t promised = recording.length;
    // What the device has no room for is refused before it is read.
    Handle made = promised == unknown_length ? Handle() : array_for(context, recording);
    const std::vector<char> bytes = read_whole(recording);
    if (recording.length != promised) made = array_for(context, recording);
    check(clw_array_write(made, bytes.data(), static_cast<int64_t>(bytes.size())));
    return arrays_[name] = std::move(made);
}

const Recording* Job::longest() const {
    const Recording* found = nullptr;
    for (const auto& [name, recording] : inputs) {
        if (!found || recording.length > found->length) found = &recording;
    }
    return found;
}

std::vector<std::vector<std::string>> runs_for(const std::vector<std::string>& names) {
    std::set<std::string> distinct(names.begin(), names.end());
    std::vector<std::vector<std::string>> runs;
    if (distinct.erase("")) runs.push_back({""});
    if (!distinct.empty()) runs.emplace_back(distinct.begin(), distinct.end());
    return runs;
}

int64_t read_block(const std::vector<Recording*>& recordings, char* block, int64_t count) {
    const SampleType type = recordings[0]->type;
    int64_t rows = 0, length = 0;
    for (Recording* recording : recordings) {
        const int64_t got = recording->read(block + rows * count * type.bytes(), type, count, count);
        if (rows > 0 && got != length) fail("{} and {} differ in length", recordings[0]->name(), recording->name());
        length = got;
        rows += recording->channels();
    }
    close_up(block, rows, length * type.bytes(), count * type.bytes());
    return length;
}

}  // namespace cli
