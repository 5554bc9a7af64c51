// Values that the host makes in double from numbers, and again only when one of those changes.
#include <algorithm>

#include "formula/primitives/primitives.hpp"
#include "runtime/transfer.hpp"

namespace clw::graph {
namespace {

class Table : public Source {
public:
    // `room` is the length, where that of the node's first number varies.
    Table(std::string name, ElementType type, Tabulate tabulate, bool may_refuse, int64_t room = varies)
        : name_(std::move(name)), type_(type), tabulate_(std::move(tabulate)), may_refuse_(may_refuse), room_(room) {}

    std::string text() const override { return fmt::format("table {} {} {}", name_, info(type_).name, room_); }
    Types results(const Node& node) const override {
        return {{type_, {node.numbers[0].is_constant() ? node.numbers[0].whole() : room_}}};
    }

    Block in_block(Timing& timing) const override {
        if (is_static(timing.node.results[0].shape)) return timing.pointwise();
        const int64_t room = timing.room_for(0);
        const Quantity count = larger(timing.numbers[0], 0);
        const Value values = make<Table>(*timing.node.graph, {}, with(timing.numbers, 0, count), name_, type_,
                                         tabulate_, may_refuse_, room);
        return timing.giving(values, 0, {Length::Kind::plain, count});
    }

    Tabulation tabulation() const { return {name_, tabulate_}; }
    HostWork on_host(const Node& /*node*/) const override {
        return [tabulate = tabulate_](const std::vector<HostValues>&, const HostValues& numbers) {
            return tabulate(numbers);
        };
    }
    Value retyped(const Node& node, ElementType type) const override {
        return make<Table>(*node.graph, {}, node.numbers, name_, type, tabulate_, may_refuse_, room_);
    }

    LoadHook load(Lowering& lowering, const Node& node, const Loads& /*inputs*/) const override {
        std::string key = name_;
        std::vector<Number> numbers;
        for (const Quantity& number : node.numbers) {
            if (!number.is_constant()) return load_from(refilled(lowering, node));
            numbers.push_back(number.value);
            key += fmt::format(" {}", number.value.real());
        }
        return load_from(lowering.recipe.table(key, type_, node.results[0].shape,
                                               [numbers, tabulate = within_type()] { return tabulate(numbers); }));
    }

private:
    Tabulate within_type() const {
        return [tabulate = tabulate_, type = type_](const std::vector<Number>& numbers) {
            std::vector<Number> values = tabulate(numbers);
            for (Number& value : values) value = overflowed(type, value);
            return values;
        };
    }

    Operand refilled(Lowering& lowering, const Node& node) const {
        Operand table = lowering.recipe.own_table(type_, node.results[0].shape);
        if (may_refuse_) lowering.try_first(node.numbers, tabulate_);
        std::vector<int> slots;
        for (const Quantity& number : node.numbers) slots.push_back(lowering.number(number).slot);
        const auto refill = [table, slots, tabulate = within_type(), latest = std::make_shared<std::vector<Number>>()](
                                Context& context, const std::vector<Binding>& bindings) {
            std::vector<Number> numbers;
            for (const int slot : slots) numbers.push_back(bindings[slot].number);
            if (numbers == *latest) return;
            const Bytes bytes = encode(table.type, tabulate(numbers));
            upload(context, *bindings[table.slot].storage, 0, bytes.data(), static_cast<int64_t>(bytes.size()));
            *latest = numbers;
        };
        lowering.recipe.add(host_step(name_ + ", on the host when a number changes", {}, refill));
        return table;
    }

    std::string name_;
    ElementType type_;
    Tabulate tabulate_;
    bool may_refuse_;
    int64_t room_;
};

}  // namespace

Value table(Graph& graph, const std::string& name, ElementType type, const Quantities& numbers, Tabulate tabulate) {
    return make<Table>(graph, {}, numbers, name, type, std::move(tabulate), false);
}

Value refusing_table(Graph& graph, const std::string& name, ElementType type, const Quantities& numbers,
                     Tabulate tabulate) {
    HostValues now;
    for (const Quantity& number : numbers) now.push_back(number.value);
    if (std::none_of(numbers.begin(), numbers.end(), std::mem_fn(&Quantity::is_per_block))) tabulate(now);
    return make<Table>(graph, {}, numbers, name, type, std::move(tabulate), true);
}

std::optional<Tabulation> tabulation_of(Value x) {
    return x.node->as<Table>() ? std::optional(x.node->as<Table>()->tabulation()) : std::nullopt;
}

}  // namespace clw::graph
