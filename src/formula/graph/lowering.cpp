#include "formula/graph/lowering.hpp"

namespace clw::graph {

void Lowering::routed(Route& route, const std::function<void()>& add_steps) {
    recipe.route = route.text;
    add_steps();
    route = {recipe.route, true};
}

Operand Lowering::slot_for(const Quantity& quantity, Slot::Use use, ElementType type) {
    slots_.push_back({tape_.record(quantity), use});
    return recipe.bind(type, {});
}

Operand Lowering::number(const Quantity& quantity, ElementType type) {
    return slot_for(quantity, Slot::Use::number, type);
}

Parameter Lowering::index(const Quantity& quantity) {
    if (quantity.is_constant()) return index_parameter(quantity.whole());
    const int slot = slot_for(quantity, Slot::Use::index, ElementType::i64).slot;
    return std::make_shared<Argument>(Argument{Argument::Kind::offset, slot, 0, {}});
}

int Lowering::condition(const Quantity& truth) { return slot_for(truth, Slot::Use::condition, ElementType::u8).slot; }

}  // namespace clw::graph
