#include "codegen/division.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace clw {
namespace {

constexpr int64_t least_strip = 32;
constexpr int64_t least_values_per_item = 16384;  // repay the start of a work-item
constexpr int64_t items_per_core = 16;

}  // namespace

int64_t usual_group_size(const DeviceLimits& limits) { return power_of_two(256, limits.max_group_size); }

int64_t usable_local_bytes(const DeviceLimits& limits) {
    // More would leave a compute unit too few groups. AMD's have 64 KiB in all.
    const int64_t most = (limits.maker == Maker::amd ? 32 : 48) << 10;
    return std::min(limits.local_memory_bytes, most) - 256;
}

double most_work_per_unit(const DeviceLimits& limits, ElementType type) {
    return limits.has_watchdog ? (is_double(type) ? 3e8 : 1e9) / (is_complex(type) ? 4 : 1) : 0x1p62;
}

int64_t power_of_two(int64_t wanted, int64_t limit) {
    int64_t power = 1;
    while (power < wanted && power * 2 <= limit) power *= 2;
    return power;
}

int strip_axis(const Space& space) {
    Space long_axes{space.type, space.shape, space.steps, {}};
    const int64_t least = std::min(least_strip, *std::max_element(space.shape.begin(), space.shape.end()));
    for (int64_t& length : long_axes.shape) length = length < least ? 1 : length;
    return fastest_axis(long_axes);
}

Index locate_chunks(KernelWriter& writer, const Space& space, int axis, int64_t chunks) {
    const Shape shape = with(space.shape, axis, chunks);
    writer.define("AXIS", axis);
    writer.define("COUNT", writer.index(element_count(shape)));
    return writer.write_locate(shape, fastest_axis(space));
}

void launch_tasks(KernelWriter& writer, const std::string& file, const std::string& description, int64_t count,
                  int64_t values) {
    const int64_t per_item = std::max(divide_up(least_values_per_item, std::max<int64_t>(values, 1)),
                                      count / (items_per_core * writer.limits().compute_units));
    writer.define("PER_ITEM", writer.index(per_item));
    writer.launch(file, description, divide_up(count, per_item), 1);
}

void define_fields(KernelWriter& writer, const std::vector<Field>& fields) {
    std::string text;
    for (const Field& field : fields) text += fmt::format(" DO({}, {}, {})", field.cl_type, field.name, field.stage);
    writer.define("FIELDS(DO)", text);
}

}  // namespace clw
