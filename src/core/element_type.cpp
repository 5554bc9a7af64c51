#include "core/element_type.hpp"

#include <cmath>
#include <cstring>
#include <limits>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clw {
namespace {

template <class T>
bool holds(double value) {
    using Limits = std::numeric_limits<T>;
    if constexpr (Limits::is_integer) {
        return value == std::trunc(value) && value >= static_cast<double>(Limits::min()) &&
               value < std::ldexp(1.0, Limits::digits);
    } else {
        return !std::isfinite(value) || std::abs(value) <= Limits::max();
    }
}

template <class Part>
Bytes encode_parts(const TypeInfo& type, const std::vector<std::complex<double>>& values) {
    Bytes bytes(values.size() * type.bytes);
    std::byte* next = bytes.data();
    const auto append = [&](double value) {
        if (!holds<Part>(value)) fail(CLW_ERROR_ARGUMENT, "{} cannot hold the value {}", type.name, value);
        const auto part = static_cast<Part>(value);
        std::memcpy(next, &part, sizeof part);
        next += sizeof part;
    };
    for (const auto& value : values) {
        append(value.real());
        if (type.part != type.type) {
            append(value.imag());
        } else if (value.imag() != 0) {
            fail(CLW_ERROR_TYPE, "{} is real and cannot hold the imaginary part {}", type.name, value.imag());
        }
    }
    return bytes;
}

}  // namespace

const std::vector<TypeInfo>& all_types() {
    using T = ElementType;
    static const auto* const types = new std::vector<TypeInfo>{
        {T::f32, "CLW_F32", "float", 4, T::f32},    {T::c64, "CLW_C64", "float2", 8, T::f32},
        {T::f64, "CLW_F64", "double", 8, T::f64},   {T::c128, "CLW_C128", "double2", 16, T::f64},
        {T::i8, "CLW_I8", "char", 1, T::i8},        {T::i16, "CLW_I16", "short", 2, T::i16},
        {T::i32, "CLW_I32", "int", 4, T::i32},      {T::i64, "CLW_I64", "long", 8, T::i64},
        {T::u8, "CLW_U8", "uchar", 1, T::u8},       {T::u16, "CLW_U16", "ushort", 2, T::u16},
        {T::u32, "CLW_U32", "uint", 4, T::u32},     {T::u64, "CLW_U64", "ulong", 8, T::u64},
        {T::iq16, "CLW_IQ16", "short2", 4, T::i16},
    };
    return *types;
}

const TypeInfo& info(ElementType type) {
    for (const TypeInfo& row : all_types()) {
        if (row.type == type) return row;
    }
    std::vector<std::string> known;
    for (const TypeInfo& row : all_types()) known.push_back(fmt::format("{} ({})", row.name, int32_t(row.type)));
    fail(CLW_ERROR_TYPE, "type {} is not an element type; use one of {}", int32_t(type), join(known, ", "));
}

ElementType element_type(int32_t code) { return info(static_cast<ElementType>(code)).type; }

IntegerRange integer_range(ElementType type) {
    const double count = std::exp2(8 * info(type).bytes);
    return is_unsigned(type) ? IntegerRange{0, count} : IntegerRange{-count / 2, count / 2};
}

std::complex<double> overflowed(ElementType type, std::complex<double> value) {
    if (info(type).part != ElementType::f32) return value;
    const auto narrow = [](double part) {
        return std::abs(part) > 0x1.fffffep127 ? std::copysign(INFINITY, part) : part;
    };
    return {narrow(value.real()), narrow(value.imag())};
}

Bytes encode(ElementType type, const std::vector<std::complex<double>>& values) {
    const TypeInfo& row = info(type);
    return with_host_type(row.part, [&](auto zero) { return encode_parts<decltype(zero)>(row, values); });
}

HostValues decode(ElementType type, const Bytes& bytes) {
    const size_t width = is_complex(type) ? 2 : 1;
    HostValues values(bytes.size() / info(type).bytes);
    with_host_type(info(type).part, [&](auto part) {
        const auto at = [&](size_t i) {
            std::memcpy(&part, bytes.data() + i * sizeof part, sizeof part);
            return static_cast<double>(part);
        };
        for (size_t i = 0; i < values.size(); ++i) values[i] = {at(i * width), width == 2 ? at(2 * i + 1) : 0};
    });
    return values;
}

}  // namespace clw
