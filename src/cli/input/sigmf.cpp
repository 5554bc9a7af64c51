// SigMF: raw samples in NAME.sigmf-data, JSON in NAME.sigmf-meta, or both in the tar archive NAME.sigmf.
#include <charconv>
#include <cmath>
#include <filesystem>
#include <nlohmann/json.hpp>

#include "error.hpp"
#include "input/dense.hpp"
#include "input/formats.hpp"
#include "text.hpp"

namespace cli {
namespace {

using nlohmann::json;

struct FilePart {
    std::string path;
    int64_t start = 0;
    std::optional<int64_t> size = std::nullopt;  // else all of the file
};

// In octal digits; or from 8 GiB on, in binary after a set bit.
int64_t tar_member_size(std::string_view field) {
    uint64_t size = 0;
    if (field[0] == '\x80') {
        for (const unsigned char byte : field.substr(5)) size = size << 8 | byte;
    } else {
        field = trimmed(field);
        std::from_chars(field.data(), field.data() + field.size(), size, 8);
    }
    return static_cast<int64_t>(size);
}

FilePart tar_member(const std::string& path, const std::string& extension) {
    constexpr int64_t block = 512, longest_record = 1 << 16;
    File archive(path);
    std::vector<FilePart> found;
    std::string extended;  // the pax records of the next member, which hold a long name or a large size
    const auto record = [&](const std::string& key, const std::string& otherwise) {
        const size_t at = extended.find(" " + key + "=");
        const size_t start = at + key.size() + 2;
        return at == std::string::npos ? otherwise : extended.substr(start, extended.find('\n', at) - start);
    };
    for (int64_t at = 0; at + block <= archive.size();) {
        const std::string header(archive.view(at, block));
        if (header.compare(257, 5, "ustar") != 0) break;
        const int64_t size = parse_integer(record("size", ""), 0, int64_t{1} << 52)
                                 .value_or(tar_member_size(std::string_view(header).substr(124, 12)));
        const std::string member = record("path", header.substr(0, std::min<size_t>(header.find('\0'), 100)));
        at += block;
        if (header[156] == '0' && extension_of(member) == extension) found.push_back({path, at, size});
        extended = header[156] == 'x' ? archive.view(at, std::min(size, longest_record)) : "";
        at += (size + block - 1) / block * block;
    }
    if (found.size() == 1) return found[0];
    fail("{} is no tar archive of one SigMF recording: it holds {}", archive.name(),
         counted(found.size(), extension + " file"));
}

// Annotations, which may be many, are not kept.
json read_metadata(const FilePart& part) {
    constexpr int64_t most_bytes = 64 << 20, most_values = 1 << 20, deepest = 64;
    File file(part.path);
    const int64_t size = part.size.value_or(file.size());
    if (size > most_bytes) fail("the metadata in {} is larger than {}", file.name(), bytes_text(most_bytes));
    int64_t values = 0;
    bool in_annotations = false;
    const auto keep = [&](int depth, json::parse_event_t event, const json& parsed) {
        if (depth == 1 && event == json::parse_event_t::key) in_annotations = parsed == "annotations";
        values += !in_annotations;
        if (depth > deepest || values > most_values) fail("the metadata in {} is too intricate to read", file.name());
        return !in_annotations || depth == 0;
    };
    try {
        const std::string_view text = file.view(part.start, size);
        json metadata = json::parse(text.begin(), text.end(), keep);
        if (!metadata.contains("global")) fail("{} is no SigMF metadata: it has no \"global\"", file.name());
        return metadata;
    } catch (const json::exception& error) {
        fail("{} is no valid JSON: {}", file.name(), shortened(printable(error.what()), 200));
    }
}

class SigmfFile : public DenseReader {
public:
    SigmfFile(const InputOptions& options, const json& metadata, const FilePart& meta, const FilePart& data)
        : DenseReader(options, data.path) {
        paths = {meta.path, data.path};
        const json& global = metadata["global"];
        const json datatype = global.contains("core:datatype") ? global["core:datatype"] : json();
        read_datatype(datatype.is_string() ? datatype.get<std::string>() : "");
        layout_.channels = static_cast<int64_t>(number(global, "core:num_channels", 1, max_channels).value_or(1));
        layout_.offset = data.start;
        if (metadata.contains("captures")) read_captures(metadata["captures"]);

        const int64_t end = data.start + data.size.value_or(file_.size());
        if (end > file_.size()) report_cut_off("the archive ends within the samples");
        const int64_t bytes = std::min(end - byte_count(global, "core:trailing_bytes"), file_.size()) - layout_.offset;
        if (bytes <= 0) fail("{} holds no samples", name);
        if (bytes % layout_.sample_bytes() != 0 && end <= file_.size()) report_cut_off("it ends within a sample");

        Channel each;
        each.type = layout_.type;
        each.length = bytes / layout_.sample_bytes();
        each.rate = number(global, "core:sample_rate", 1e-12, 1e15).value_or(0);
        if (layout_.type.kind != 'f') {
            each.type = layout_.type.floating(layout_.type.part_bytes <= 2 ? 4 : 8);
            each.unit = "FS";
            layout_.step = std::ldexp(1, 1 - 8 * layout_.type.part_bytes);
            layout_.zero = layout_.type.kind == 'u' ? 1 / layout_.step : 0;
        }
        add_alike(each, layout_.channels);
    }

private:
    std::optional<double> number(const json& object, const char* key, double least, double most) const {
        if (!object.contains(key) || object[key].is_null()) return std::nullopt;
        const double value = object[key].is_number() ? object[key].get<double>() : NAN;
        if (!(value >= least && value <= most)) {
            fail("{} of {} is {}; it must be a number from {:g} to {:g}", key, name, in_quotes(object[key].dump()),
                 least, most);
        }
        return value;
    }

    int64_t byte_count(const json& object, const char* key) const {
        return static_cast<int64_t>(number(object, key, 0, file_.size()).value_or(0));
    }

    // As in "cf32_le" or "ru8".
    void read_datatype(const std::string& datatype) {
        const std::vector<std::string> words = split(datatype, '_');
        const std::string part = words[0].substr(std::min<size_t>(words[0].size(), 1));
        const bool has_order = words.size() == 2 ? is_among(words[1], {"le", "be"}) : is_among(part, {"i8", "u8"});
        if (!is_among(part, {"f32", "f64", "i32", "i16", "i8", "u32", "u16", "u8"}) || !has_order ||
            (datatype[0] != 'c' && datatype[0] != 'r')) {
            fail("core:datatype of {} is {}, and not one of SigMF's, such as cf32_le", name, in_quotes(datatype));
        }
        layout_.type = raw_type(part).with_parts(datatype[0] == 'c' ? 2 : 1);
        layout_.big_endian = words.back() == "be";
        format = "SigMF, " + printable(datatype);
    }

    void read_captures(const json& captures) {
        bool is_first = true;
        for (const json& capture : captures) {
            const int64_t header = byte_count(capture, "core:header_bytes");
            if (header > 0 && !is_first) fail("{} has headers between its captures, which clwire does not read", name);
            layout_.offset += header;
            is_first = false;
            const std::optional<double> frequency = number(capture, "core:frequency", -1e15, 1e15);
            if (frequency && (center_frequencies.empty() || center_frequencies.back() != *frequency)) {
                center_frequencies.push_back(*frequency);
            }
        }
    }
};

}  // namespace

std::unique_ptr<Reader> open_sigmf(const InputOptions& options) {
    namespace fs = std::filesystem;
    const std::string extension = extension_of(options.path);
    const std::string stem = options.path.substr(0, options.path.size() - extension.size());
    const auto part = [&](const std::string& wanted) {
        if (extension == ".sigmf") return tar_member(options.path, wanted);
        return FilePart{extension == wanted ? options.path : stem + wanted};
    };
    const FilePart meta = part(".sigmf-meta");
    FilePart data = part(".sigmf-data");
    const json metadata = read_metadata(meta);
    const json& global = metadata["global"];
    if (extension == ".sigmf-meta" && global.contains("core:dataset") && global["core:dataset"].is_string()) {
        const fs::path dataset = fs::u8path(global["core:dataset"].get<std::string>()).filename();
        data.path = (fs::u8path(options.path).parent_path() / dataset).u8string();
    }
    return std::make_unique<SigmfFile>(options, metadata, meta, data);
}

}  // namespace cli
