// Shapes, and where an array's elements lie in its storage.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

namespace clw {

using Shape = std::vector<int64_t>;

// Element [i, j, ...] lies at offset + i * strides[0] + j * strides[1] + ..., counted in elements.
struct Layout {
    Shape shape;
    std::vector<int64_t> strides;
    int64_t offset = 0;
};

inline bool operator==(const Layout& a, const Layout& b) {
    return a.offset == b.offset && a.shape == b.shape && a.strides == b.strides;
}

inline int64_t divide_up(int64_t value, int64_t divisor) { return (value + divisor - 1) / divisor; }
inline int64_t round_up(int64_t value, int64_t multiple) { return divide_up(value, multiple) * multiple; }
inline int rank_of(const Shape& shape) { return static_cast<int>(shape.size()); }

template <class T>
std::vector<T> with(std::vector<T> values, int axis, typename std::vector<T>::value_type value) {
    values[axis] = std::move(value);
    return values;
}

template <class T>
std::vector<T> without(std::vector<T> values, int axis) {
    values.erase(values.begin() + axis);
    return values;
}

template <class T>
std::vector<T> inserted(std::vector<T> values, int axis, typename std::vector<T>::value_type value) {
    values.insert(values.begin() + axis, std::move(value));
    return values;
}

// Refuses a shape whose non-zero lengths multiply to over 2^56, so that sizes and strides in bytes cannot overflow.
int64_t element_count(const Shape& shape);
// "[3, 1024]"
std::string describe(const Shape& shape);
// Checks a caller's axis and counts it from the front. `name` is the argument's.
int checked_axis(int32_t axis, const Shape& shape, std::string_view name);

Layout dense_layout(const Shape& shape);
// Row-major without gaps, at any offset.
bool is_dense(const Layout& layout);
// The lowest and highest position of a layout that is not empty.
std::pair<int64_t, int64_t> span_of(const Layout& layout);
// Rewrites layouts of one shape with as few axes as all of them allow, at least one, keeping the elements' order.
void merge_axes(const std::vector<Layout*>& layouts);

}  // namespace clw
