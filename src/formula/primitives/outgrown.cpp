// An integer whose range is more than any type holds. It is computed twice: modulo 2^64, which is exact wherever it
// does fit, and in floating point. Only what is used of it is ever run.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Outgrown : public Composite {
public:
    enum Form { checked, wrapped, floating };  // its inputs

    std::string text() const override { return "outgrown"; }
    Types results(const Node& node) const override { return shaped(node, node.inputs[checked].shape()); }
    Path path(const Node& /*node*/, size_t /*input*/, int axis) const override { return Path::pointwise(axis); }
    Block in_block(Timing& timing) const override { return timing.timeline.block_of(timing.node.inputs[checked]); }
    Value simplified(const Node& node) const override { return node.inputs[checked]; }
};

// x's other form, looking through changes of index; null if it has none.
Value form_of(Value x, Outgrown::Form form, std::map<Value, Value>& known) {
    const Node& node = *x.node;
    if (node.as<Outgrown>()) return node.inputs[form];
    if (info(x.type()).bytes != 8 || !is_whole(x.type())) return {};
    if (const auto found = known.find(x); found != known.end()) return found->second;
    Values inputs = node.inputs;
    std::optional<ElementType> type;
    for (size_t i = 0; i < inputs.size(); ++i) {
        const Value other = node.primitive->only_moves(i) ? form_of(inputs[i], form, known) : Value();
        if (other) inputs[i] = other;
        if (other && type != ElementType::f64) type = other.type();
    }
    for (size_t i = 0; i < inputs.size() && type; ++i) {
        if (node.primitive->only_moves(i)) inputs[i] = convert(inputs[i], *type);
    }
    return known[x] = type ? rebuilt(node, inputs, node.numbers) : Value();
}

}  // namespace

// A value that has wrapped is at least 2^64 from its estimate.
Value outgrown(Value wrapped, Value estimate, Value floating) {
    Graph& graph = wrapped.graph();
    const Value widened = map(conversion(wrapped.type(), estimate.type()), {wrapped});
    const Value fits = map({ElementType::u8, "fabs($0 - $1) < $2"},
                           {widened, estimate, number(graph, int64_t{1} << 62, estimate.type())});
    const std::string message = fmt::format(
        "the result outgrows {}; convert an operand to floating point, as in 1.0 * x", info(wrapped.type()).name);
    return make<Outgrown>(graph,
                          {check(wrapped, fits, {fits, fits}, message), wrapped,
                           floating ? floating : map({estimate.type(), "$0 ? $1 : $2"}, {fits, widened, estimate})},
                          {});
}

Value wrapped_form(Value x) {
    std::map<Value, Value> known;
    const Value form = form_of(x, Outgrown::wrapped, known);
    return form ? form : x;
}

Value floating_form(Value x) {
    std::map<Value, Value> known;
    return form_of(x, Outgrown::floating, known);
}

}  // namespace clw::graph
