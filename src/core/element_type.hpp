// The 13 element types and all that is known about each.
#pragma once

#include <clwire/array.h>

#include <complex>
#include <cstddef>
#include <vector>

namespace clw {

enum class ElementType : int32_t {
    i8 = CLW_I8,
    i16 = CLW_I16,
    i32 = CLW_I32,
    i64 = CLW_I64,
    u8 = CLW_U8,
    u16 = CLW_U16,
    u32 = CLW_U32,
    u64 = CLW_U64,
    f32 = CLW_F32,
    f64 = CLW_F64,
    c64 = CLW_C64,
    c128 = CLW_C128,
    iq16 = CLW_IQ16,
};

struct TypeInfo {
    ElementType type;
    const char* name;     // "CLW_C64"
    const char* cl_name;  // "float2"
    int64_t bytes;
    ElementType part;  // of the real and imaginary parts; a real type is its own
};

const std::vector<TypeInfo>& all_types();
const TypeInfo& info(ElementType type);
// Checks a caller's type code.
ElementType element_type(int32_t code);

inline bool is_complex(ElementType type) { return info(type).part != type; }
inline bool is_double(ElementType type) { return info(type).part == ElementType::f64; }
inline bool is_floating(ElementType type) { return is_double(type) || info(type).part == ElementType::f32; }
inline bool is_whole(ElementType type) { return !is_floating(type) && !is_complex(type); }
inline bool is_unsigned(ElementType type) { return type >= ElementType::u8 && type <= ElementType::u64; }
// C128 for the double types, C64 for all others.
inline ElementType complex_type(ElementType type) { return is_double(type) ? ElementType::c128 : ElementType::c64; }

// Calls `work` with a zero of the C++ type of a real element type.
template <class Work>
auto with_host_type(ElementType type, Work work) {
    // clang-format off
    switch (type) {
        case ElementType::i8: return work(int8_t{});
        case ElementType::i16: return work(int16_t{});
        case ElementType::i32: return work(int32_t{});
        case ElementType::i64: return work(int64_t{});
        case ElementType::u8: return work(uint8_t{});
        case ElementType::u16: return work(uint16_t{});
        case ElementType::u32: return work(uint32_t{});
        case ElementType::u64: return work(uint64_t{});
        case ElementType::f32: return work(float{});
        default: return work(double{});
    }
    // clang-format on
}

// The values of an integer type: from `lowest`, and below `end`. A double holds both exactly, unlike the highest.
struct IntegerRange {
    double lowest, end;
};
IntegerRange integer_range(ElementType type);

// Single precision overflows to infinity, as a device's own arithmetic does. Other types leave the value as it is.
std::complex<double> overflowed(ElementType type, std::complex<double> value);

using Bytes = std::vector<std::byte>;
using HostValues = std::vector<std::complex<double>>;
// Host values as elements of `type`. A value that the type cannot hold is an error; floating types round.
Bytes encode(ElementType type, const HostValues& values);
HostValues decode(ElementType type, const Bytes& bytes);

}  // namespace clw
