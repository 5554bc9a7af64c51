// The types of samples in files and arrays, and conversions between them.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

namespace cli {

struct SampleType {
    char kind = 'f';  // 'i', 'u' or 'f'
    int part_bytes = 8;
    int parts = 1;  // 2 if complex

    int64_t bytes() const { return int64_t{part_bytes} * parts; }
    bool is_complex() const { return parts == 2; }
    bool is_double() const { return kind == 'f' && part_bytes == 8; }
    SampleType with_parts(int count) const { return {kind, part_bytes, count}; }
    // Floats of this size, as many as the type has parts.
    SampleType floating(int size) const { return {'f', size, parts}; }
    // The type itself if the library's arrays have it, and otherwise the floating one that holds its values.
    SampleType in_arrays() const;
    // The library's code of a type that its arrays have.
    int32_t code() const;
    // "I16", "C64"
    std::string name() const;

    bool operator==(const SampleType& other) const {
        return kind == other.kind && part_bytes == other.part_bytes && parts == other.parts;
    }
    bool operator!=(const SampleType& other) const { return !(*this == other); }
};

inline constexpr SampleType f32{'f', 4}, f64{'f', 8};

SampleType type_with_code(int32_t code);
// One that holds the values of both.
SampleType common_type(SampleType a, SampleType b);
// The choices of --type, and the type of one.
std::vector<std::string> raw_type_names();
SampleType raw_type(const std::string& name);

// Calls `visit` with a zero of the C++ type of one part.
template <class Visit>
auto visit_part(SampleType type, Visit visit) {
    const bool is_signed = type.kind == 'i';
    if (type.kind == 'f') return type.part_bytes == 4 ? visit(float{}) : visit(double{});
    if (type.part_bytes == 1) return is_signed ? visit(int8_t{}) : visit(uint8_t{});
    if (type.part_bytes == 2) return is_signed ? visit(int16_t{}) : visit(uint16_t{});
    if (type.part_bytes == 4) return is_signed ? visit(int32_t{}) : visit(uint32_t{});
    return is_signed ? visit(int64_t{}) : visit(uint64_t{});
}

// Samples in memory, `stride` bytes apart, and not necessarily aligned.
struct Values {
    const char* data;
    SampleType type;
    int64_t stride;
    bool big_endian = false;
    double zero = 0, step = 1;  // as floats they are (sample - zero) * step

    static Values of(const double* first, int64_t spacing = 1) {
        return {reinterpret_cast<const char*>(first), f64, spacing * f64.bytes()};
    }
};

// `type` is that of the values, or floating. Real values get an imaginary part of 0.
void convert(const Values& values, int64_t count, SampleType type, char* target, int64_t stride);

}  // namespace cli
