#pragma once

#include <string>

#include "core/element_type.hpp"
#include "core/layout.hpp"

namespace clw::stream {

// clw_stream_create's arguments.
struct Settings {
    std::string text, input, names;
    ElementType type = ElementType::f32;
    Shape shape;  // of a full block
    int32_t axis = -1;
    int32_t depth = 0;

    int64_t block_bytes() const { return element_count(shape) * info(type).bytes; }
    // Along the axis, of the block that has this many bytes.
    int64_t length_of(int64_t bytes) const;
};

// With the defaults filled in, and the axis counted from the front.
Settings checked(Settings settings, size_t contexts);

}  // namespace clw::stream
