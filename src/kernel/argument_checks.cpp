#include "kernel/argument_checks.hpp"

#include <cmath>
#include <cstring>
#include <limits>

namespace clw {
namespace {

Number read_number(ElementType type, const std::byte* place) {
    return with_host_type(type, [&](auto value) -> Number {
        using T = decltype(value);
        using Integer = std::conditional_t<std::is_signed_v<T>, int64_t, uint64_t>;
        std::memcpy(&value, place, sizeof value);
        return static_cast<std::conditional_t<std::is_integral_v<T>, Integer, double>>(value);
    });
}

// Floating types round, but neither to infinity nor to zero.
template <class To, class From>
bool fits(From value) {
    using Limits = std::numeric_limits<To>;
    if constexpr (!Limits::is_integer) {
        const double size = std::abs(static_cast<double>(value));
        return size == 0 || !std::isfinite(size) || (size <= Limits::max() && size >= Limits::denorm_min());
    } else if constexpr (std::is_floating_point_v<From>) {
        return value == std::trunc(value) && value >= static_cast<double>(Limits::min()) &&
               value < std::ldexp(1.0, Limits::digits);
    } else {
        if (value > 0) return static_cast<uint64_t>(value) <= static_cast<uint64_t>(Limits::max());
        return static_cast<int64_t>(value) >= static_cast<int64_t>(Limits::min());
    }
}

template <class To, class From>
To converted(const UserParameter& parameter, From value) {
    using Limits = std::numeric_limits<To>;
    if (fits<To>(value)) return static_cast<To>(value);
    const std::string range = Limits::is_integer
                                  ? fmt::format("a whole number from {} to {}", +Limits::min(), +Limits::max())
                                  : fmt::format("0 or a size from {} to {}", +Limits::denorm_min(), +Limits::max());
    fail(CLW_ERROR_ARGUMENT, "the argument `{}` cannot hold {}; use {}", describe(parameter), value, range);
}

void write_number(const UserParameter& parameter, ElementType type, const Number& number, std::byte* place) {
    with_host_type(type, [&](auto zero) {
        using To = decltype(zero);
        const To value = std::visit([&](auto from) { return converted<To>(parameter, from); }, number);
        std::memcpy(place, &value, sizeof value);
    });
}

[[noreturn]] void refuse(const UserParameter& parameter, std::string_view given) {
    std::string wanted = "an array with clw_set_array";
    if (parameter.kind == UserParameter::Kind::local) {
        wanted = "a size with clw_kernel_set_local";
    } else if (parameter.kind == UserParameter::Kind::value && !parameter.type.part) {
        wanted = fmt::format("its {} bytes as CLW_U8 with clw_kernel_set_values", parameter.type.bytes);
    } else if (parameter.kind == UserParameter::Kind::value && parameter.type.width > 1) {
        wanted = fmt::format("{} numbers with clw_kernel_set_values", parameter.type.width);
    } else if (parameter.kind == UserParameter::Kind::value) {
        wanted = "a number with clw_set_number";
    }
    fail(CLW_ERROR_TYPE, "the argument `{}` cannot take {}; bind {}", describe(parameter), given, wanted);
}

// The element type that an array for this pointer has, if it matters. Halves are kept as their bits.
std::optional<ElementType> natural_type(const DeclaredType& type) {
    if (type.name == "half") return ElementType::u16;
    for (const TypeInfo& row : all_types()) {
        if (type.name == row.cl_name) return row.type;
    }
    return type.part;
}

// Complex and real do not pass for each other by accident: the kernel would cover half the array, or twice it.
bool has_type(const Array& array, ElementType natural, int64_t width) {
    if (array.type == natural) return true;
    if (info(array.type).part != info(natural).part || width == 1) return false;
    return width > 2 || (!array.shape().empty() && array.shape().back() == 2);
}

}  // namespace

void check_bindable(const UserParameter& parameter) {
    const bool is_half_value = parameter.kind == UserParameter::Kind::value && parameter.type.name == "half";
    if (parameter.type.bytes > 0 && !is_half_value) return;
    fail(CLW_ERROR_UNSUPPORTED,
         "the argument `{}` cannot be bound; use numbers, vectors, structs that are defined outside the argument list, "
         "and pointers to those",
         describe(parameter));
}

void check_array(const UserParameter& parameter, const Array& array) {
    if (!parameter.takes_array()) refuse(parameter, "an array");
    const std::optional<ElementType> natural = natural_type(parameter.type);
    if (natural && !has_type(array, *natural, parameter.type.width)) {
        const char* remedy = info(array.type).part != info(*natural).part ? "clw_array_copy"
                             : is_complex(array.type)                     ? "clw_array_as_pairs"
                                                                          : "clw_array_as_complex";
        fail(CLW_ERROR_TYPE, "the argument `{}` needs an array of {}, not {}; use {}, or declare it as {}*",
             describe(parameter), info(*natural).name, describe(array), remedy, info(array.type).cl_name);
    }
    if (array.bytes() % parameter.type.bytes != 0) {
        fail(CLW_ERROR_SHAPE, "the argument `{}` needs a multiple of {} bytes, but {} has {}", describe(parameter),
             parameter.type.bytes, describe(array), array.bytes());
    }
}

void check_local(const UserParameter& parameter, int64_t bytes) {
    if (parameter.kind != UserParameter::Kind::local) refuse(parameter, "a size of local memory");
    if (bytes > 0 && bytes % parameter.type.bytes == 0) return;
    fail(CLW_ERROR_ARGUMENT, "bytes is {}, but the argument `{}` needs a positive multiple of {}", bytes,
         describe(parameter), parameter.type.bytes);
}

Bytes encode_argument(const UserParameter& parameter, const Number& number) {
    const DeclaredType& type = parameter.type;
    if (parameter.kind != UserParameter::Kind::value || !type.part || type.width != 1) refuse(parameter, "a number");
    Bytes bytes(type.bytes);
    write_number(parameter, *type.part, number, bytes.data());
    return bytes;
}

Bytes encode_argument(const UserParameter& parameter, ElementType type, const void* values, int64_t count) {
    const DeclaredType& declared = parameter.type;
    const auto* given = static_cast<const std::byte*>(values);
    const int64_t numbers = count * (is_complex(type) ? 2 : 1);
    const bool matches = declared.part ? numbers == declared.width : type == ElementType::u8 && count == declared.bytes;
    if (parameter.kind != UserParameter::Kind::value || !matches) {
        refuse(parameter, fmt::format("{} of {}", count, info(type).name));
    }
    if (!declared.part) return {given, given + count};
    Bytes bytes(declared.bytes);
    const TypeInfo& from = info(info(type).part);
    const TypeInfo& to = info(*declared.part);
    for (int64_t i = 0; i < numbers; ++i) {
        write_number(parameter, to.type, read_number(from.type, given + i * from.bytes), &bytes[i * to.bytes]);
    }
    return bytes;
}

}  // namespace clw
