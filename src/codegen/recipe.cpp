#include "codegen/recipe.hpp"

#include <fmt/core.h>

namespace clw {

Step pause_step(const std::string& description, int slot) {
    Step step = host_step(description, {slot}, nullptr);
    step.is_pause = true;
    return step;
}

Step host_step(const std::string& description, const std::vector<int>& slots, const Runner& runner) {
    Step step;
    step.description = description;
    step.slots = slots;
    step.prepare = [runner](Context&) { return runner; };
    return step;
}

Operand Recipe::add_slot(Slot slot, ElementType type, Layout layout) {
    slot.bytes = element_count(layout.shape) * info(type).bytes;
    note_extent(element_count(layout.shape));
    slots_.push_back(std::move(slot));
    return {static_cast<int>(slots_.size()) - 1, type, std::move(layout)};
}

Operand Recipe::bind(ElementType type, Layout layout) {
    layout.offset = 0;
    return add_slot({Slot::Kind::bound, 0, {}, {}}, type, std::move(layout));
}

Operand Recipe::temporary(ElementType type, const Shape& shape) {
    return add_slot({Slot::Kind::temporary, 0, {}, {}}, type, dense_layout(shape));
}

Operand Recipe::table(const std::string& name, ElementType type, const Shape& shape, TableValues values) {
    const std::string key = fmt::format("{} {} {}", name, info(type).name, describe(shape));
    const auto fill = [type, values = std::move(values)] { return encode(type, values()); };
    return add_slot({Slot::Kind::table, 0, key, fill}, type, dense_layout(shape));
}

Operand Recipe::own_table(ElementType type, const Shape& shape) {
    return add_slot({Slot::Kind::table, 0, {}, {}}, type, dense_layout(shape));
}

void Recipe::add(Step step) {
    step.condition = condition;
    steps_.push_back(std::move(step));
}

}  // namespace clw
