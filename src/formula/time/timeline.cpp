#include "formula/time/timeline.hpp"

#include <array>

#include "formula/graph/primitive.hpp"

namespace clw::graph {
namespace {

// What is added to the graph meanwhile belongs to this part of the text.
class Within {
public:
    explicit Within(const Entry& entry) : graph_(*entry.graph), outer_(graph_.origin()) { graph_.locate(entry.origin); }
    ~Within() { graph_.locate(outer_); }

private:
    Graph& graph_;
    const Origin* outer_;
};

Measure measure_of_length(const Block& block, const Calculation& node, bool is_whole) {
    const Quantity count = block.present * block.count(node.axis);
    const Length& length = *block.lengths[node.axis];
    const auto room = static_cast<double>(block.room(node.axis));
    const double usual = length.is_regular() ? static_cast<double>(length.clock->whole) : room;
    // A length that the text has fixed is the same in every block that has the value.
    if (length.count.is_constant()) return {length.count, length.count.value, length.count.value, block.present};
    return {count,       room,
            usual,       length.list || is_whole ? block.present : less(0, count),
            node.origin, length.list && length.is_time() ? less(0, count) : 0};
}

// A calculation may refuse lengths that no block has yet had.
Number attempt(const Calculation& node, const std::array<Number, most_operands>& operands, Number otherwise) {
    try {
        return node.arithmetic ? node.arithmetic(operands.data()) : otherwise;
    } catch (const Error&) {
        return otherwise;
    }
}

}  // namespace

Block Timeline::block_of(Value x) {
    const auto is_known = [&](const Node* node) { return blocks_.count(node) != 0; };
    for (const Node* node : nodes_of({x}, is_known)) {
        if (is_known(node)) continue;
        const Within within(*node);
        try {
            Timing timing(*this, *node);
            const Block& block = blocks_[node] = node->primitive->in_block(timing);
            labelled_as(*node, block.value);
        } catch (const Error& error) {
            node->origin->fail(error);
        }
    }
    Block block = blocks_.at(x.node);
    block.value = x.result > 0 && !block.others.empty() ? block.others[x.result - 1]
                                                        : Value{block.value.node, block.value.result + x.result};
    block.others.clear();
    return block;
}

const Measure& Timeline::measure(const Quantity& quantity) {
    if (!quantity.is_per_block())
        return plain_measures_.emplace_back(Measure{quantity, quantity.value, quantity.value});
    const Calculation& node = *quantity.node;
    if (const auto found = measures_.find(&node); found != measures_.end()) return found->second;
    if (node.kind == Calculation::Kind::length)
        return measures_[&node] = measure_of_length(block_of(node.array), node, cuts.is_whole);
    Measure result;
    Quantities operands;
    std::array<Number, most_operands> most{}, usual{};
    for (const Quantity& each : node.operands) {
        const Measure& operand = measure(each);
        most.at(operands.size()) = operand.most;
        usual.at(operands.size()) = operand.usual;
        operands.push_back(operand.now);
        result.present = both(result.present, operand.present);
        result.has_events = either(result.has_events, operand.has_events);
        if (!result.per_block_origin) result.per_block_origin = operand.per_block_origin;
    }
    const Within within(node);
    try {
        // A check is of the values that the block has.
        result.now = node.arithmetic ? calculate(node.arithmetic, operands)
                                     : checked(either(operands[0], 1 - result.present), node.text);
    } catch (const Error& error) {
        node.origin->fail(error);
    }
    result.most = attempt(node, most, result.now.value);
    result.usual = attempt(node, usual, result.now.value);
    return measures_[&node] = result;
}

Number Timeline::pin(const Quantity& streamed) {
    memory.assume(equal(streamed, Quantity(streamed.value)));
    return streamed.value;
}

Value Timeline::retimed(Value x, int axis, const std::optional<Quantity>& length, bool runs) {
    std::map<std::pair<const Node*, int>, Value> done;
    const std::function<Value(Value, int)> visit = [&](Value value, int along) -> Value {
        const Node& node = *value.node;
        if (done.count({&node, along}) == 0) {
            Values inputs = node.inputs;
            for (size_t i = 0; i < inputs.size(); ++i) {
                for (int own = 0; own < inputs[i].rank(); ++own) {
                    const bool leads_there = node.primitive->path(node, i, own).axis == along;
                    if (leads_there && inputs[i].shape()[own] != 1) inputs[i] = visit(inputs[i], own);
                }
            }
            const Within within(node);
            const Value counter = recounted(node, length, runs);
            done[{&node, along}] = counter ? labelled_as(node, counter) : rebuilt(node, inputs, node.numbers);
        }
        return {done.at({&node, along}).node, value.result};
    };
    return visit(x, axis);
}

}  // namespace clw::graph
