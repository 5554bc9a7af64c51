#include "stream/settings.hpp"

#include "array/array.hpp"
#include "core/text.hpp"

namespace clw::stream {
namespace {

constexpr int32_t usual_depth = 4;  // a block each to be filled, uploaded, computed and downloaded
// Well under a context's bound on queued calls, for which a push would wait whatever its timeout.
constexpr int32_t max_depth = 512;

}  // namespace

int64_t Settings::length_of(int64_t bytes) const {
    const int64_t step = block_bytes() / shape[axis];
    if (bytes >= 0 && bytes <= block_bytes() && bytes % step == 0) return bytes / step;
    fail(CLW_ERROR_SHAPE, "bytes is {}, but a block is {} {}, or shorter along axis {}; use a multiple of {} up to {}",
         bytes, info(type).name, describe(shape), axis, step, block_bytes());
}

Settings checked(Settings settings, size_t contexts) {
    check_shape(settings.shape);
    settings.axis = checked_axis(settings.axis, settings.shape, "axis");
    if (settings.block_bytes() == 0)
        fail(CLW_ERROR_SHAPE, "shape is {}, which holds nothing; give that of the longest block",
             describe(settings.shape));
    if (settings.depth < 0 || settings.depth > max_depth) {
        fail(settings.depth < 0 ? CLW_ERROR_ARGUMENT : CLW_ERROR_LIMIT,
             "depth is {}; use 1 to {}, or 0 for {} a context", settings.depth, max_depth, usual_depth);
    }
    if (settings.depth == 0) settings.depth = usual_depth * static_cast<int32_t>(contexts);
    if (trim(settings.input).empty()) settings.input = "x";
    return settings;
}

}  // namespace clw::stream
