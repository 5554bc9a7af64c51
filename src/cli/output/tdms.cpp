// Results as the channels of one TDMS group, with a segment for each piece.
#include <algorithm>
#include <set>
#include <utility>

#include "error.hpp"
#include "input/options.hpp"
#include "output/writer.hpp"
#include "text.hpp"

namespace cli {
namespace {

// TDMS has no complex integers.
SampleType tdms_stored_type(SampleType type) { return type.is_complex() && type.kind != 'f' ? type.floating(4) : type; }

// But for the complex ones, TDMS's codes are LabVIEW's, as the library's are.
uint32_t tdms_code(SampleType type) { return type.code() | (type.is_complex() ? type.bytes() << 16 : 0); }

class TdmsWriter : public Writer {
public:
    explicit TdmsWriter(const Labels& labels) : labels_(labels) {}

    bool takes_pieces(const Results& first) const override {
        return std::all_of(first.begin(), first.end(), [](const Result* result) { return result->runs_down(); });
    }

    void write(std::FILE* file, const Results& results) override {
        constexpr uint32_t metadata_and_new_list = 0x06, raw_data = 0x08, version = 4713;
        const bool is_first = !std::exchange(has_begun_, true);
        if (is_first) name_channels(results);
        LittleEndian metadata;
        metadata.u32(paths_.size() + (is_first ? 2 : 0));
        if (is_first) metadata.text("/").u32(no_values).u32(0).text(group).u32(no_values).u32(0);
        uint64_t value_bytes = 0;
        auto path = paths_.begin();
        for (const Result* result : results) {
            const SampleType type = tdms_stored_type(result->type);
            value_bytes += result->size() * type.bytes();
            for (int64_t column = 0; column < result->columns(); ++column) {
                metadata.text(*path++).u32(20).u32(tdms_code(type)).u32(1).put(result->rows());
                is_first ? put_properties(metadata, *result) : void(metadata.u32(0));
            }
        }
        if (value_bytes == 0 && !is_first) return;
        LittleEndian lead_in{"TDSm"};
        lead_in.u32(metadata_and_new_list | (value_bytes > 0 ? raw_data : 0)).u32(version);
        lead_in.put<uint64_t>(metadata.bytes.size() + value_bytes).put<uint64_t>(metadata.bytes.size());
        for (const LittleEndian* part : {&lead_in, &metadata})
            write_bytes(file, part->bytes.data(), part->bytes.size());
        for (const Result* result : results)
            write_elements(file, *result, 0, result->size(), tdms_stored_type(result->type));
    }

private:
    static constexpr uint32_t no_values = 0xFFFFFFFF;
    static constexpr const char* group = "/'results'";

    void name_channels(const Results& results) {
        for (const Result* result : results) {
            if (result->columns() <= max_channels / 2) continue;
            fail("{} would make {} channels, as its last axis is that of the samples; write it as .npy",
                 result->heading(), result->columns());
        }
        std::set<std::string> seen;
        for (const std::string& name : labels_.column_names(results)) {
            if (!seen.insert(name).second)
                fail("two channels of a TDMS file cannot both be called {}", in_quotes(name));
            std::string& path = paths_.emplace_back(group + std::string("/'"));
            for (const char letter : name) path.append(letter == '\'' ? 2 : 1, letter);
            path += '\'';
        }
    }

    // With these four, LabVIEW reads a channel as a waveform.
    void put_properties(LittleEndian& metadata, const Result& result) const {
        constexpr uint32_t i32_code = 3, double_code = 10, string_code = 0x20, time_code = 0x44;
        const bool is_waveform = result.runs_down() && result.timing.rate > 0;
        metadata.u32((is_waveform ? 4 : 0) + !labels_.unit.empty());
        if (!labels_.unit.empty()) metadata.text("unit_string").u32(string_code).text(labels_.unit);
        if (!is_waveform) return;
        metadata.text("wf_start_time").u32(time_code).put(int64_t{0}).put(int64_t{0});
        metadata.text("wf_start_offset").u32(double_code).put(0.0);
        metadata.text("wf_increment").u32(double_code).put(1 / result.timing.rate);
        metadata.text("wf_samples").u32(i32_code).u32(std::clamp<int64_t>(result.rows(), 1, INT32_MAX));
    }

    const Labels& labels_;
    std::vector<std::string> paths_;
    bool has_begun_ = false;
};

}  // namespace

std::unique_ptr<Writer> tdms_writer(const Labels& labels) { return std::make_unique<TdmsWriter>(labels); }

}  // namespace cli
