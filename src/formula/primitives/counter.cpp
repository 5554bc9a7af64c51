// Time, for ramps, oscillators and random values. In a stream the host adds up the steps, exactly.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

// A register holds the upper and the lower 32 bits of a count as the two parts of a number.
Number advanced(const Number* in) {
    const uint64_t start = static_cast<uint64_t>(in[0].real()) << 32 | static_cast<uint64_t>(in[0].imag());
    const auto step = static_cast<uint64_t>(static_cast<int64_t>(in[1].real()));
    const uint64_t end = start + step * static_cast<uint64_t>(in[2].real());
    return {static_cast<double>(end >> 32), static_cast<double>(end & 0xFFFFFFFF)};
}

Value multiples(Graph& graph, int64_t length, const Quantity& step) {
    const Value counted = positions(graph, length);
    if (step.is(1)) return counted;
    return map({ElementType::i64, "(long)((ulong)$0 * (ulong)$1)"}, {counted, number(graph, step, ElementType::i64)});
}

class Counter : public Composite {
public:
    explicit Counter(bool runs) : runs_(runs) {}

    std::string text() const override { return runs_ ? "counter" : "counter of one block"; }
    Types results(const Node& node) const override { return {{ElementType::i64, {known_length(node.numbers[0])}}}; }
    Path path(const Node& /*node*/, size_t /*input*/, int /*axis*/) const override { return Path::consumed(); }

    Block in_block(Timing& timing) const override {
        const Calculation* length = timing.node.numbers[0].node;
        if (!length) return timing.pointwise();
        if (runs_ && length->kind == Calculation::Kind::length) {
            const Block beside = timing.timeline.block_of(length->array);
            if (beside.lengths[length->axis]->is_time()) return running(timing, beside, length->axis);
        }
        const Value values = multiples(*timing.node.graph, timing.room_for(0), timing.numbers[1]);
        const int64_t usual = Quantity(timing.timeline.measure(timing.node.numbers[0]).usual).whole();
        return timing.giving(
            values, 0,
            {Length::Kind::cut, larger(timing.numbers[0], 0), nullptr, usual, list_if_read(timing.numbers[0])});
    }

    Value simplified(const Node& node) const override {
        return multiples(*node.graph, node.numbers[0].whole(), node.numbers[1]);
    }

private:
    static Block running(Timing& timing, const Block& beside, int axis) {
        Graph& graph = *timing.node.graph;
        const Length& length = *beside.lengths[axis];
        const Quantity& step = timing.numbers[1];
        Register& start = timing.memory().new_register("count");
        timing.result.present = length.clock ? 1 : beside.present;
        timing.result.per_block_origin = timing.timeline.measure(timing.node.numbers[1]).per_block_origin;
        if (!timing.result.per_block_origin && !length.clock) timing.result.per_block_origin = beside.per_block_origin;
        start.next = calculate(advanced, {start.now, step, timing.result.present * length.count});
        const Quantity upper = calculate([](const Number* in) -> Number { return in[0].real(); }, {start.now});
        const Quantity lower = calculate([](const Number* in) -> Number { return in[0].imag(); }, {start.now});
        const Value values = map({ElementType::i64, "(long)((ulong)$0 + upsample($1, $2))"},
                                 {multiples(graph, beside.room(axis), step), number(graph, upper, ElementType::u32),
                                  number(graph, lower, ElementType::u32)});
        return timing.giving(values, 0, length);
    }

    bool runs_;
};

}  // namespace

Value counter(Graph& graph, const Quantity& length, const Quantity& step) {
    return make<Counter>(graph, {}, {length, step}, true);
}

Value recounted(const Node& node, const std::optional<Quantity>& length, bool runs) {
    if (!node.as<Counter>()) return {};
    return make<Counter>(*node.graph, {}, {length.value_or(node.numbers[0]), node.numbers[1]}, runs);
}

}  // namespace clw::graph
