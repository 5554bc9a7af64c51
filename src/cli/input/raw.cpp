// Samples with no header that says what they are.
#include "error.hpp"
#include "input/dense.hpp"
#include "input/formats.hpp"
#include "text.hpp"

namespace cli {
namespace {

class RawFile : public DenseReader {
public:
    explicit RawFile(const InputOptions& options) : DenseReader(options, options.path) {
        require_raw(options, name, file_.head(telling_bytes));
        layout_ = raw_layout(options);
        format = raw_format(options);
        const int64_t bytes = file_.size() - layout_.offset;
        if (bytes <= 0) {
            fail("{} has {}, so nothing follows --offset {}", name, counted(file_.size(), "byte"), layout_.offset);
        }
        if (const int64_t rest = bytes % layout_.sample_bytes()) {
            // Where a planar file's second channel starts depends on its whole length.
            if (layout_.planar && layout_.channels > 1) fail("{} is cut off: {}", name, partial_sample(layout_, rest));
            report_cut_off(partial_sample(layout_, rest));
        }
        add_alike(raw_channel(layout_, bytes / layout_.sample_bytes()), layout_.channels);
    }
};

}  // namespace

DenseLayout raw_layout(const InputOptions& options) {
    const SampleType type = raw_type(options.type);
    return {options.iq ? type.with_parts(2) : type, options.byte_order == "big", options.layout == "planar",
            options.channels.value_or(1), options.offset.value_or(0)};
}

Channel raw_channel(const DenseLayout& layout, int64_t length) {
    Channel channel;
    channel.type = layout.type;
    channel.length = length;
    if (layout.type.kind != 'f') channel.unit = "count";
    return channel;
}

std::string raw_format(const InputOptions& options) {
    return fmt::format("raw {}{}", options.byte_order == "big" ? "big-endian " : "", options.type);
}

std::string partial_sample(const DenseLayout& layout, int64_t rest) {
    return fmt::format(
        "it ends {} into a sample of {} bytes ({} of {}), unless --type, --channels or --offset is wrong",
        counted(rest, "byte"), layout.sample_bytes(), counted(layout.channels, "channel"), folded(layout.type.name()));
}

std::unique_ptr<Reader> open_raw(const InputOptions& options) { return std::make_unique<RawFile>(options); }

}  // namespace cli
