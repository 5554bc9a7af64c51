// After NI's "TDMS File Format Internal Structure".
#include "input/tdms_segments.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>
#include <utility>

#include "error.hpp"
#include "input/options.hpp"
#include "text.hpp"

namespace cli {
namespace {

constexpr int64_t lead_in_bytes = 28;
constexpr uint32_t has_metadata = 1 << 1, has_new_list = 1 << 2, is_interleaved = 1 << 5, is_big_endian = 1 << 6;
constexpr uint32_t no_index = 0xFFFFFFFF, same_index = 0;
constexpr uint32_t daqmx_raw_type = 0xFFFFFFFF;
constexpr int64_t largest_chunk = int64_t{1} << 44;
constexpr int64_t longest_text = 1 << 16;
constexpr size_t most_properties = 1 << 16;

std::optional<SampleType> tdms_number_type(uint32_t code) {
    if (code >= 1 && code <= 8) return SampleType{code <= 4 ? 'i' : 'u', 1 << (code - 1) % 4};
    if (code == 9 || code == 0x19) return f32;
    if (code == 10 || code == 0x1A) return f64;
    if (code == 0x21) return SampleType{'u', 1};
    if (code == 0x08000C) return f32.with_parts(2);
    if (code == 0x10000D) return f64.with_parts(2);
    return std::nullopt;
}

// Of a channel that is not DAQmx's. Strings have none.
std::vector<TdmsField> fields_of(uint32_t type, bool big_endian) {
    if (type == tdms_time_stamp) {
        return {{tdms_seconds, {'i', 8}, 0, big_endian ? 0 : 8}, {tdms_fraction, {'u', 8}, 0, big_endian ? 8 : 0}};
    }
    if (const auto number = tdms_number_type(type)) return {{tdms_plain_source, *number}};
    return {};
}

bool bears_on_samples(const std::string& property) {
    return starts_with(property, "NI_Scal") || is_among(property, {"NI_Number_Of_Scales", "NI_UnitDescription",
                                                                   "unit_string", "wf_increment", "wf_xunit_string"});
}

}  // namespace

void TdmsSegments::refuse(const std::string& fault) const {
    fail("{} is damaged: its segment at byte {} {}", file_.name(), segment_, fault);
}

std::string_view TdmsSegments::take(int64_t count) {
    if (count > limit_ - cursor_) refuse("has more metadata than it makes room for");
    cursor_ += count;
    return file_.view(cursor_ - count, std::min(count, longest_text));
}

template <class Number>
Number TdmsSegments::take() {
    char bytes[sizeof(Number)];
    take(sizeof bytes).copy(bytes, sizeof bytes);
    if (big_endian_) std::reverse(bytes, bytes + sizeof bytes);
    Number number;
    std::memcpy(&number, bytes, sizeof number);
    return number;
}

std::string TdmsSegments::take_text() { return std::string(take(take<uint32_t>())); }

bool TdmsSegments::next() {
    runs.clear();
    cursor_ = segment_ = next_segment_;
    next_segment_ = limit_ = file_.size();
    if (segment_ == file_.size()) return false;
    if (limit_ - cursor_ < lead_in_bytes || take(4) != "TDSm") {
        if (segment_ == 0) fail("{} is damaged or cut off: it does not start as a TDMS file does", file_.name());
        cut_off = fmt::format("its last {}, from byte {} on, are no segment", bytes_text(limit_ - segment_), segment_);
        return false;
    }
    big_endian_ = false;
    const auto contents = take<uint32_t>();
    big_endian_ = (contents & is_big_endian) != 0;
    take<uint32_t>();  // the version
    const auto length = take<uint64_t>();
    const auto metadata_length = take<uint64_t>();
    const uint64_t rest = limit_ - cursor_;
    if (metadata_length > length) refuse("is shorter than its own metadata");
    is_unfinished = length == UINT64_MAX;
    if (length > rest && !is_unfinished) {
        cut_off = fmt::format("its last segment promises {} bytes, and has {}", length, rest);
    }
    if (metadata_length > rest) return false;

    next_segment_ = cursor_ + static_cast<int64_t>(std::min(length, rest));
    limit_ = cursor_ + static_cast<int64_t>(metadata_length);
    if (contents & has_metadata) {
        if (contents & has_new_list) {
            for (const size_t index : listed_) objects[index].is_listed = false;
            listed_.clear();
        }
        read_metadata();
    }
    if (next_segment_ > limit_) locate_values((contents & is_interleaved) != 0, limit_, next_segment_);
    return true;
}

void TdmsSegments::read_metadata() {
    for (auto remaining = take<uint32_t>(); remaining > 0; --remaining) {
        TdmsObject& object = listed_object(take_text());
        const auto header = take<uint32_t>();
        object.has_data = header != no_index;
        if (header == same_index && !object.type) refuse("repeats a layout that was never given");
        if (header != no_index && header != same_index) read_index(object, header);
        for (auto properties = take<uint32_t>(); properties > 0; --properties) read_property(object);
    }
}

TdmsObject& TdmsSegments::listed_object(const std::string& path) {
    const auto [entry, is_new] = by_path_.try_emplace(path, objects.size());
    if (is_new) objects.emplace_back().path = path;
    if (objects.size() > max_channels) fail("{} has more than {} groups and channels", file_.name(), max_channels);
    TdmsObject& object = objects[entry->second];
    if (!object.is_listed) listed_.push_back(entry->second);
    object.is_listed = true;
    return object;
}

void TdmsSegments::read_index(TdmsObject& object, uint32_t header) {
    object.type = take<uint32_t>();
    if (take<uint32_t>() != 1) refuse("has an array of more than one dimension");
    const auto count = take<uint64_t>();
    if (count > largest_chunk) refuse(fmt::format("claims {} values of {}", count, in_quotes(object.path)));
    object.count = static_cast<int64_t>(count);
    object.daqmx_fields.clear();
    object.daqmx_widths.clear();
    // NI's description gives 0x1369 for digital lines, and files have 0x126A.
    if (header == 0x1269 || header == 0x126A || header == 0x1369) return read_daqmx_index(object, header != 0x1269);

    if (object.type == tdms_string) {
        const auto bytes = take<uint64_t>();
        if (bytes > largest_chunk) refuse(fmt::format("claims {} bytes of text", bytes));
        object.bytes = static_cast<int64_t>(bytes);
        return;
    }
    const std::optional<SampleType> number = tdms_number_type(*object.type);
    if (!number && object.type != tdms_time_stamp && count > 0) {
        fail("{} holds {} in TDMS's data type {:#x}, which clwire does not read. Save it as DBL", file_.name(),
             in_quotes(object.path), *object.type);
    }
    object.bytes = object.count * (number ? number->bytes() : 16);
}

void TdmsSegments::read_daqmx_index(TdmsObject& object, bool digital) {
    constexpr uint32_t most_fields = 256;
    const auto take_count = [&] {
        const auto count = take<uint32_t>();
        if (count == 0 || count > most_fields) refuse(fmt::format("claims {} DAQmx scalers or buffers", count));
        return count;
    };
    object.daqmx_fields.resize(take_count());
    for (TdmsField& field : object.daqmx_fields) {
        const auto code = take<uint32_t>();
        if (code > 9) fail("{} holds DAQmx data of type {:#x}, which clwire does not read", file_.name(), code);
        field.type = code == 8 ? f32 : code == 9 ? f64 : SampleType{code % 2 == 0 ? 'u' : 'i', 1 << code / 2};
        field.buffer = take<uint32_t>();
        field.offset = take<uint32_t>();
        take(digital ? 1 : 4);  // the sample format
        field.source = take<uint32_t>();
        if (object.type != daqmx_raw_type && object.daqmx_fields.size() == 1) field.source = tdms_plain_source;
        if (!digital) continue;
        field.bit = static_cast<int>(field.offset % 8);
        field.offset /= 8;
    }
    object.daqmx_widths.resize(take_count());
    for (uint32_t& width : object.daqmx_widths) width = take<uint32_t>();
    for (const TdmsField& field : object.daqmx_fields) {
        if (field.buffer >= object.daqmx_widths.size() ||
            field.offset + field.type.bytes() > object.daqmx_widths[field.buffer]) {
            refuse(fmt::format("puts {} outside its DAQmx buffer", in_quotes(object.path)));
        }
    }
}

void TdmsSegments::read_property(TdmsObject& object) {
    const std::string name = take_text();
    const auto code = take<uint32_t>();
    TdmsProperties& properties = object.properties;
    if (properties.numbers.size() + properties.texts.size() > most_properties) refuse("has too many scales");
    if (code == tdms_string) {
        std::string text = take_text();
        if (bears_on_samples(name)) properties.texts[name] = std::move(text);
        return;
    }
    const std::optional<SampleType> type = tdms_number_type(code);
    if (!type && code != tdms_time_stamp && code != 0) {
        fail("{} has the property {} in TDMS's data type {:#x}, which clwire does not read", file_.name(),
             in_quotes(name), code);
    }
    const std::string bytes(take(type ? type->bytes() : code == 0 ? 0 : 16));
    if (!type || !bears_on_samples(name)) return;
    double value = 0;
    convert({bytes.data(), type->with_parts(1), 0, big_endian_}, 1, f64, reinterpret_cast<char*>(&value), 0);
    const double before = properties.number(name, value);
    if (name == "wf_increment" && object.has_values && std::abs(value - before) > 1e-9 * std::abs(before)) {
        object.changes_increment = true;
    }
    properties.numbers[name] = value;
}

std::vector<TdmsSegments::Buffer> TdmsSegments::buffers(bool interleaved) const {
    std::vector<Buffer> result;
    const TdmsObject* first = nullptr;
    for (const size_t index : listed_) {
        const TdmsObject& object = objects[index];
        if (!object.has_data || object.count == 0) continue;
        if (!first) first = &object;
        if (object.daqmx_widths != first->daqmx_widths) refuse("has channels that disagree on their DAQmx buffers");
        if (!object.daqmx_widths.empty()) {
            result.resize(object.daqmx_widths.size());
            for (const TdmsField& field : object.daqmx_fields) {
                Buffer& buffer = result[field.buffer];
                buffer.rows = std::max(buffer.rows, object.count);
                buffer.width = object.daqmx_widths[field.buffer];
                buffer.fields.emplace_back(index, field);
            }
            continue;
        }
        // All strings of a chunk count as one row.
        const int64_t rows = object.type == tdms_string ? 1 : object.count;
        if (!interleaved || result.empty()) result.emplace_back().rows = rows;
        Buffer& buffer = result.back();
        if (rows != buffer.rows) refuse("interleaves channels of different lengths");
        for (TdmsField field : fields_of(*object.type, big_endian_)) {
            field.offset += buffer.width;
            buffer.fields.emplace_back(index, field);
        }
        buffer.width += object.bytes / rows;
    }
    return result;
}

// A segment repeats one chunk. A last one that is not whole has either been cut, or been made shorter by its writer.
void TdmsSegments::locate_values(bool interleaved, int64_t start, int64_t end) {
    const std::vector<Buffer> layout = buffers(interleaved);
    const bool is_cut = is_unfinished || !cut_off.empty();
    double claimed = 0;
    for (const Buffer& buffer : layout) claimed += static_cast<double>(buffer.rows) * buffer.width;
    if (claimed == 0) refuse("has values, and no channel that they belong to");
    if (claimed > (is_cut ? largest_chunk : std::max<int64_t>(file_.size(), 1 << 30))) {
        refuse(fmt::format("claims {} of values, and has {}", bytes_text(claimed), bytes_text(end - start)));
    }
    const auto chunk_bytes = static_cast<int64_t>(claimed);
    const int64_t chunks = (end - start) / chunk_bytes;
    const int64_t rest = (end - start) % chunk_bytes;
    const auto add = [&](const Buffer& buffer, int64_t position, int64_t rows, int64_t times) {
        if (rows == 0 || times == 0) return;
        // Chunks of one buffer follow each other without a seam.
        if (layout.size() == 1) rows *= std::exchange(times, 1);
        for (const auto& [object, field] : buffer.fields) {
            runs.push_back(
                {object, field, big_endian_, position + field.offset, buffer.width, rows, times, chunk_bytes});
            objects[object].has_values = true;
        }
    };
    int64_t position = start;
    for (const Buffer& buffer : layout) {
        add(buffer, position, buffer.rows, chunks);
        position += buffer.rows * buffer.width;
    }
    position = end - rest;
    for (const Buffer& buffer : layout) {
        if (rest == 0 || buffer.width == 0) continue;
        const int64_t present = std::min(buffer.rows, (end - position) / buffer.width);
        const int64_t share = std::llround(static_cast<double>(buffer.rows) * rest / chunk_bytes);
        const int64_t rows = is_cut ? present : std::min(share, present);
        add(buffer, position, rows, 1);
        position += rows * buffer.width;
        if (is_cut && rows < buffer.rows) return;
    }
    if (position != end && !is_cut) refuse("has values that do not fit its channels");
}

}  // namespace cli
