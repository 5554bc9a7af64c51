// The structure of a TDMS file, a segment at a time: which objects it has, and where their values lie.
#pragma once

#include <map>
#include <optional>
#include <unordered_map>

#include "input/file.hpp"
#include "samples.hpp"

namespace cli {

// The properties that bear on samples.
struct TdmsProperties {
    std::map<std::string, double> numbers;
    std::map<std::string, std::string> texts;

    double number(const std::string& name, double otherwise) const {
        return numbers.count(name) ? numbers.at(name) : otherwise;
    }
    std::string text(const std::string& name) const { return texts.count(name) ? texts.at(name) : ""; }
};

// A channel's values have one source, of this number, unless they are DAQmx's or time stamps.
inline constexpr uint32_t tdms_plain_source = 0xFFFFFFFF;
inline constexpr uint32_t tdms_string = 0x20, tdms_time_stamp = 0x44;
// The sources of a time stamp, which counts from 1904.
inline constexpr uint32_t tdms_seconds = 0, tdms_fraction = 1;

// A part of a value, and where in a row it lies.
struct TdmsField {
    uint32_t source = tdms_plain_source;
    SampleType type;
    uint32_t buffer = 0;
    int64_t offset = 0;
    int bit = -1;  // of a digital line
};

struct TdmsObject {
    std::string path;
    TdmsProperties properties;
    bool has_values = false, changes_increment = false;

    // Its latest raw data index.
    std::optional<uint32_t> type;
    int64_t count = 0, bytes = 0;  // in a chunk
    std::vector<TdmsField> daqmx_fields;
    std::vector<uint32_t> daqmx_widths;
    bool has_data = false, is_listed = false;
};

// `chunks` times `count` values of one source.
struct TdmsRun {
    size_t object;
    TdmsField field;
    bool big_endian;
    int64_t position, stride, count, chunks, chunk_bytes;
};

// Its memory does not grow with the number of segments.
class TdmsSegments {
public:
    explicit TdmsSegments(File& file) : file_(file) {}

    // Moves to the next segment, if there is one.
    bool next();

    std::vector<TdmsObject> objects;  // all so far
    std::vector<TdmsRun> runs;        // of this segment
    std::string cut_off;              // the evidence, if the file ends too soon
    bool is_unfinished = false;       // its writer never came back to state the last segment's length

private:
    [[noreturn]] void refuse(const std::string& fault) const;
    std::string_view take(int64_t count);
    template <class Number>
    Number take();
    std::string take_text();

    void read_metadata();
    TdmsObject& listed_object(const std::string& path);
    void read_index(TdmsObject& object, uint32_t header);
    void read_daqmx_index(TdmsObject& object, bool digital);
    void read_property(TdmsObject& object);

    // Values that lie in rows: all channels of an interleaved segment, a DAQmx buffer, or a channel alone.
    struct Buffer {
        int64_t rows = 0, width = 0;
        std::vector<std::pair<size_t, TdmsField>> fields;
    };
    std::vector<Buffer> buffers(bool interleaved) const;
    void locate_values(bool interleaved, int64_t start, int64_t end);

    File& file_;
    int64_t segment_ = 0, next_segment_ = 0;
    int64_t cursor_ = 0, limit_ = 0;
    bool big_endian_ = false;
    std::unordered_map<std::string, size_t> by_path_;
    std::vector<size_t> listed_;
};

}  // namespace cli
