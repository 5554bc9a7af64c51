// What writes results in one format, a file each.
#pragma once

#include "output/result.hpp"

namespace cli {

// What the user says about the results, for the formats that have a place for it.
struct Labels {
    std::vector<std::string> names;  // one for each column; or none, for the results' own
    std::string unit;
    std::string title;
    int64_t input_channels = 1;
    const Result* axis = nullptr;  // the values along the last axis of a plot

    // `names`, if there are any. They must be as many.
    std::vector<std::string> instead_of(const std::vector<std::string>& own) const;
    // Of all columns of these results, fit to print.
    std::vector<std::string> column_names(const Results& results) const;
};

class Writer {
public:
    virtual ~Writer() = default;

    // Whether results that start with these pieces can be written as they come. Otherwise they are joined first.
    virtual bool takes_pieces(const Results& first) const = 0;
    // Whole results, or their next pieces.
    virtual void write(std::FILE* file, const Results& results) = 0;
    virtual void finish(std::FILE* /*file*/) {}
};

std::unique_ptr<Writer> csv_writer(const Labels& labels);
std::unique_ptr<Writer> npy_writer(const Labels& labels);
std::unique_ptr<Writer> raw_writer(const Labels& labels);
std::unique_ptr<Writer> svg_writer(const Labels& labels);
std::unique_ptr<Writer> tdms_writer(const Labels& labels);
std::unique_ptr<Writer> wav_writer(const Labels& labels);

// Of a result with more elements, only the ends of each axis are printed.
inline constexpr int64_t most_printed = 200;
// For people: a line for each row.
void print_result(std::FILE* file, const Result& result);

// A part of a sample, with the fewest digits that read back exactly. NaN and Inf are spelled as LabVIEW reads them.
std::string part_text(const char* bytes, SampleType type);
// A heading, as a cell that a spreadsheet takes for text.
std::string csv_cell(std::string text);

// The bytes of a header.
struct LittleEndian {
    template <class Number>
    LittleEndian& put(Number number) {
        return tag({reinterpret_cast<const char*>(&number), sizeof number});
    }
    LittleEndian& u32(uint64_t number) { return put(static_cast<uint32_t>(number)); }
    LittleEndian& tag(std::string_view letters) {
        bytes += letters;
        return *this;
    }
    // After its length.
    LittleEndian& text(std::string_view words) { return u32(words.size()).tag(words); }

    std::string bytes;
};

// How many elements a writer holds at once.
inline constexpr int64_t elements_at_once = 1 << 18;
void write_elements(std::FILE* file, const Result& result, int64_t first, int64_t count, SampleType as);

}  // namespace cli
