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
    Bytes bytes(array.bytes());
    read_array(context, array, bytes.data());
    return decode(array.type, bytes);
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
