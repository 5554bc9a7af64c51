// NumPy's .npy: a Python dictionary as text, and then the array.
#include <clwire/clwire.h>
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cstring>

#include "error.hpp"
#include "input/dense.hpp"
#include "input/formats.hpp"
#include "text.hpp"

namespace cli {
namespace {

class NpyFile : public DenseReader {
public:
    explicit NpyFile(const InputOptions& options) : DenseReader(options, options.path) {
        read_header();
        read_type();
        read_shape();
        format = fmt::format("NumPy array of shape ({})", fmt::join(shape_, ", "));
        fortran_order_ = starts_with(value_of("fortran_order"), "True");
        if (options.layout == "interleaved") {
            if (shape_.size() > 2) fail("--layout interleaved is for two axes, and {} has {}", name, shape_.size());
            std::reverse(shape_.begin(), shape_.end());
            fortran_order_ = !fortran_order_;
        }
        layout_.planar = !fortran_order_;
        measure();
        array_shape = shape_;
    }

private:
    [[noreturn]] void refuse_header() const { fail("{} is damaged: it has no header of a NumPy file", name); }

    void read_header() {
        constexpr uint32_t longest_header = 1 << 16;
        const std::string_view start = file_.head(12);
        if (start.size() < 12 || !starts_with(start, "\x93NUMPY")) refuse_header();
        if (start[6] < 1 || start[6] > 3) fail("{} is of version {} of NumPy's format, which is new", name, +start[6]);
        const int length_bytes = start[6] == 1 ? 2 : 4;
        uint32_t length = 0;
        std::memcpy(&length, &start[8], length_bytes);
        if (length > longest_header) refuse_header();
        header_ = file_.view(8 + length_bytes, length);
        layout_.offset = 8 + length_bytes + length;
    }

    // The header from this key's value on.
    std::string_view value_of(const char* key) const {
        const size_t colon = header_.find(':', header_.find(key));
        if (colon == std::string::npos) refuse_header();
        return trimmed(std::string_view(header_).substr(colon + 1));
    }

    void read_type() {
        const std::string_view value = value_of("descr");
        if (starts_with(value, "[")) fail("{} holds records; save the fields that you need as a plain array", name);
        if (value.size() < 4) refuse_header();
        const std::string_view descr = value.substr(1, value.find(value[0], 1) - 1);
        const std::string_view code = descr.substr(descr.find_first_of("<>|=") == 0);
        layout_.big_endian = starts_with(descr, ">");
        if (is_among(code, {"c8", "c16"})) {
            layout_.type = {'f', code == "c8" ? 4 : 8, 2};
        } else if (is_among(code, {"b1", "i1", "i2", "i4", "i8", "u1", "u2", "u4", "u8", "f4", "f8"})) {
            layout_.type = {code[0] == 'b' ? 'u' : code[0], code[1] - '0'};
        } else {
            fail("{} has the dtype {}, which clwire does not read. Save it with astype(float)", name, in_quotes(descr));
        }
    }

    void read_shape() {
        const std::string_view value = value_of("shape");
        if (!starts_with(value, "(") || value.find(')') == std::string_view::npos) refuse_header();
        for (std::string item : split(std::string(value.substr(1, value.find(')') - 1)), ',')) {
            item.erase(item.find_last_not_of("L ") + 1);
            if (item.empty()) continue;
            const std::optional<int64_t> length = parse_integer(item, 0, int64_t{1} << 52);
            if (!length) fail("{} is damaged: its header claims an axis of {}", name, in_quotes(item));
            shape_.push_back(*length);
        }
        if (shape_.size() > CLW_MAX_RANK) fail("{} has {} axes; the limit is {}", name, shape_.size(), CLW_MAX_RANK);
    }

    void measure() {
        double promised = layout_.type.bytes();
        for (const int64_t length : shape_) promised *= length;
        if (promised == 0) fail("{} holds no samples", name);
        const int64_t present = file_.size() - layout_.offset;
        const std::string evidence =
            fmt::format("its header promises {} of samples, and it has {}", bytes_text(promised), bytes_text(present));
        int64_t length = shape_.empty() ? 1 : shape_.back();
        // Only where all channels start within the file can a part be read.
        const bool has_all_channels = layout_.planar ? promised == static_cast<double>(length * layout_.type.bytes())
                                                     : promised / length <= present;
        if (promised > present && (!has_all_channels || shape_.empty())) fail("{} is cut off: {}", name, evidence);
        for (size_t axis = 0; axis + 1 < shape_.size(); ++axis) layout_.channels *= shape_[axis];
        if (promised > present) {
            report_cut_off(evidence);
            shape_.back() = length = present / layout_.sample_bytes();
        }
        if (promised < present) warn("{} goes on after its first array, and only that is read", name);
        add_alike(raw_channel(layout_, length), layout_.channels);
    }

    // In Fortran's order the first axis varies fastest.
    int64_t place_of(int64_t channel) const override {
        if (!fortran_order_) return channel;
        int64_t place = 0;
        for (int axis = static_cast<int>(shape_.size()) - 2; axis >= 0; channel /= shape_[axis--]) {
            place = place * shape_[axis] + channel % shape_[axis];
        }
        return place;
    }

    std::string header_;
    std::vector<int64_t> shape_;
    bool fortran_order_ = false;
};

}  // namespace

std::unique_ptr<Reader> open_npy(const InputOptions& options) { return std::make_unique<NpyFile>(options); }

}  // namespace cli
