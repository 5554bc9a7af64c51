#include "array/host_values.hpp"

#include <cmath>

#include "array/copy.hpp"

namespace clw {

Array array_of(Context& context, ElementType type, const Shape& shape, const HostValues& values) {
    Array array = allocate(context, type, shape);
    write_array(context, array, encode(type, values).data());
    return array;
}

HostValues values_of(Context& context, const Array& array) {
    const size_t width = is_complex(array.type) ? 2 : 1;
    HostValues values(array.count());
    with_host_type(info(array.type).part, [&](auto zero) {
        std::vector<decltype(zero)> parts(values.size() * width);
        read_array(context, array, parts.data());
        for (size_t i = 0; i < values.size(); ++i)
            values[i] = {static_cast<double>(parts[i * width]), width == 2 ? static_cast<double>(parts[2 * i + 1]) : 0};
    });
    return values;
}

double relative_error(const HostValues& actual, const HostValues& expected) {
    if (actual.size() != expected.size()) return INFINITY;
    double error = 0, norm = 0;
    for (size_t i = 0; i < expected.size(); ++i) {
        error += std::norm(actual[i] - expected[i]);
        norm += std::norm(expected[i]);
    }
    return std::isnan(error) ? INFINITY : std::sqrt(error / norm);
}

}  // namespace clw
