// A result's elements in row-major order: raw, or after NumPy's header.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "output/writer.hpp"

namespace cli {
namespace {

class RawWriter : public Writer {
public:
    bool takes_pieces(const Results& first) const override { return first[0]->joins_in_order(); }
    void write(std::FILE* file, const Results& results) override {
        write_elements(file, *results[0], 0, results[0]->size(), results[0]->type);
    }
};

class NpyWriter : public RawWriter {
    void write(std::FILE* file, const Results& results) override {
        const Result& result = *results[0];
        if (type_) {
            shape_[result.timing.axis] += result.shape[result.timing.axis];
            has_grown_ = true;
        } else {
            // NumPy has no complex integers.
            type_ = result.type.is_complex() && result.type.kind != 'f' ? result.type.floating(4) : result.type;
            shape_ = result.shape;
            write_header(file);
        }
        write_elements(file, result, 0, result.size(), *type_);
    }

    void finish(std::FILE* file) override {
        if (!has_grown_) return;
        seek_to(file, 0);
        write_header(file);
    }

    // Of one length whatever the shape, so that it can be written again.
    void write_header(std::FILE* file) const {
        constexpr char start[] = "\x93NUMPY\x01\x00\xF6\x00";
        constexpr int length = 0xF6;
        const std::string dictionary =
            fmt::format("{{'descr': '{}{}{}', 'fortran_order': False, 'shape': ({}{}), }}",
                        type_->bytes() == 1 ? '|' : '<', type_->is_complex() ? 'c' : type_->kind, type_->bytes(),
                        fmt::join(shape_, ", "), shape_.size() == 1 ? "," : "");
        write_bytes(file, start, sizeof start - 1);
        fmt::print(file, "{:<{}}\n", dictionary, length - 1);
    }

    std::optional<SampleType> type_;
    std::vector<int64_t> shape_;
    bool has_grown_ = false;
};

}  // namespace

std::unique_ptr<Writer> npy_writer(const Labels& /*labels*/) { return std::make_unique<NpyWriter>(); }
std::unique_ptr<Writer> raw_writer(const Labels& /*labels*/) { return std::make_unique<RawWriter>(); }

}  // namespace cli
