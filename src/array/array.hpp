#pragma once

#include <optional>

#include "core/layout.hpp"
#include "runtime/context.hpp"

namespace clw {

// Typed elements in device memory. Copies and views share the storage.
struct Array {
    std::shared_ptr<Storage> storage;
    ElementType type = ElementType::f32;
    Layout layout;

    const Shape& shape() const { return layout.shape; }
    int64_t count() const { return element_count(layout.shape); }
    int64_t bytes() const { return count() * info(type).bytes; }
    // Where element [0, 0, ...] lies in the storage.
    int64_t first_byte() const { return layout.offset * info(type).bytes; }
};

// "CLW_F32 [3, 1024]"
std::string describe(const Array& array);
// Refuses a rank over 8 and lengths outside 0 to 2^31 - 1.
void check_shape(const Shape& shape);

// Dense, with undefined content.
Array allocate(Context& context, ElementType type, const Shape& shape);
// The caller's result array, checked, or else a new one. `name` is the argument's.
Array result_array(Context& context, const std::optional<Array>& given, ElementType type, const Shape& shape,
                   std::string_view name);

// False only where the two have no element in common.
bool may_overlap(const Array& a, const Array& b);
// Each index names the same bytes in both.
bool same_elements(const Array& a, const Array& b);

}  // namespace clw
