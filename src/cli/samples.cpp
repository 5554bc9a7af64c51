#include "samples.hpp"

#include <clwire/clwire.h>

#include <algorithm>
#include <cstring>

#include "error.hpp"
#include "text.hpp"

namespace cli {
namespace {

constexpr std::pair<int32_t, SampleType> array_types[] = {
    {CLW_I8, {'i', 1}},     {CLW_I16, {'i', 2}},     {CLW_I32, {'i', 4}},     {CLW_I64, {'i', 8}}, {CLW_U8, {'u', 1}},
    {CLW_U16, {'u', 2}},    {CLW_U32, {'u', 4}},     {CLW_U64, {'u', 8}},     {CLW_F32, f32},      {CLW_F64, f64},
    {CLW_C64, {'f', 4, 2}}, {CLW_C128, {'f', 8, 2}}, {CLW_IQ16, {'i', 2, 2}},
};

template <class From, class To>
void convert_part(Values values, int64_t count, char* target, int64_t stride) {
    const bool scaled = values.zero != 0 || values.step != 1;
    for (int64_t i = 0; i < count; ++i) {
        char bytes[sizeof(From)];
        std::memcpy(bytes, values.data + i * values.stride, sizeof bytes);
        if (values.big_endian) std::reverse(bytes, bytes + sizeof bytes);
        From part;
        std::memcpy(&part, bytes, sizeof part);
        const To result = scaled ? static_cast<To>((part - values.zero) * values.step) : static_cast<To>(part);
        std::memcpy(target + i * stride, &result, sizeof result);
    }
}

}  // namespace

SampleType SampleType::in_arrays() const { return code() != 0 ? *this : floating(part_bytes <= 2 ? 4 : 8); }

int32_t SampleType::code() const {
    for (const auto& [code, type] : array_types) {
        if (type == *this) return code;
    }
    return 0;
}

std::string SampleType::name() const {
    if (kind == 'f') return fmt::format("{}{}", is_complex() ? 'C' : 'F', 8 * bytes());
    return fmt::format("{}{}{}", kind == 'i' ? 'I' : 'U', is_complex() ? "Q" : "", 8 * part_bytes);
}

SampleType type_with_code(int32_t code) {
    for (const auto& entry : array_types) {
        if (entry.first == code) return entry.second;
    }
    fail("the library gave a result of type {}, which this command does not know", code);
}

SampleType common_type(SampleType a, SampleType b) { return a == b ? a : f64.with_parts(std::max(a.parts, b.parts)); }

std::vector<std::string> raw_type_names() {
    std::vector<std::string> names;
    for (const auto& entry : array_types) names.push_back(folded(entry.second.name()));
    return names;
}

SampleType raw_type(const std::string& name) { return array_types[index_of_name(raw_type_names(), name)].second; }

void convert(const Values& values, int64_t count, SampleType type, char* target, int64_t stride) {
    Values part = values;
    for (int index = 0; index < values.type.parts && count > 0; ++index) {
        part.data = values.data + index * values.type.part_bytes;
        char* const first = target + index * type.part_bytes;
        visit_part(values.type, [&](auto zero) {
            using From = decltype(zero);
            if (type.kind != 'f') return convert_part<From, From>(part, count, first, stride);
            (type.is_double() ? convert_part<From, double> : convert_part<From, float>)(part, count, first, stride);
        });
    }
    for (int64_t i = 0; type.parts > values.type.parts && i < count; ++i) {
        std::memset(target + i * stride + type.part_bytes, 0, type.part_bytes);
    }
}

}  // namespace cli
