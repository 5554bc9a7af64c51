#include "fft/styles.hpp"

#include <fmt/core.h>

#include "core/text.hpp"

namespace clw {
namespace {

constexpr int64_t least_in_two_kernels = 2048;

template <class Field>
NamedStyle changing(Field FftStyle::*field, int64_t value, const char* name) {
    NamedStyle named{name, {}};
    named.style.*field = static_cast<Field>(value);
    return named;
}

}  // namespace

std::string tuning_name(ElementType samples, int64_t length, bool columns) {
    return fmt::format("fft {} {}{}", fold(info(samples).name).substr(std::string_view("clw_").size()), length,
                       columns ? " columns" : "");
}

std::string tuning_name(const Transform& t) {
    const ElementType real = info(t.load.type).part;
    return tuning_name(is_real(t.kind) ? real : complex_type(real), t.length, fastest_axis(t.load.steps) != t.axis);
}

std::vector<NamedStyle> fft_styles(Schedule schedule, int64_t length) {
    std::vector<NamedStyle> styles{
        {"", {}}, changing(&FftStyle::largest_radix, 4, "radix 4"), changing(&FftStyle::largest_radix, 16, "radix 16")};
    if (schedule == Schedule::gpu) {
        styles.insert(
            styles.end(),
            {changing(&FftStyle::largest_radix, 8, "radix 8"), changing(&FftStyle::largest_radix, 32, "radix 32"),
             changing(&FftStyle::group_size, 64, "small groups"), changing(&FftStyle::group_size, 256, "large groups"),
             changing(&FftStyle::across_bytes, 64, "few columns"),
             changing(&FftStyle::across_bytes, 256, "many columns"),
             changing(&FftStyle::tile_bytes, 8192, "small tiles"),
             changing(&FftStyle::tile_bytes, 32768, "large tiles")});
    }
    if (length >= least_in_two_kernels)
        styles.push_back(changing(&FftStyle::longest_kernel, length / 4, "short kernels"));
    return styles;
}

}  // namespace clw
