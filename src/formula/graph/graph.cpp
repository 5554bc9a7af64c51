#include "formula/graph/graph.hpp"

#include <algorithm>
#include <set>

#include "core/text.hpp"
#include "formula/graph/primitive.hpp"

namespace clw::graph {
namespace {

std::string identity_of(const Values& inputs, const Quantities& numbers) {
    std::string text;
    for (const Value input : inputs) text += fmt::format(" {}.{}", input.node->id, input.result);
    for (const Quantity& number : numbers) {
        text += number.node ? fmt::format(" #{}", number.node->id)
                            : fmt::format(" {:a},{:a}", number.value.real(), number.value.imag());
    }
    return text;
}

// Calculations that are not per block are never walked recursively, and so add nothing.
int depth_after(const Origin* origin, const Values& inputs, const Quantities& numbers) {
    int depth = 0;
    const auto follow = [&](const Entry& entry) {
        depth = std::max(depth, entry.depth + (entry.origin == origin ? 0 : 1));
    };
    for (const Value input : inputs) follow(*input.node);
    for (const Quantity& number : numbers) {
        if (number.is_per_block()) follow(*number.node);
    }
    return depth;
}

}  // namespace

bool is_static(const Shape& shape) { return std::count(shape.begin(), shape.end(), varies) == 0; }

std::string spelled(const Shape& shape) {
    std::vector<std::string> lengths;
    for (const int64_t length : shape) lengths.push_back(length == varies ? "n" : std::to_string(length));
    return "[" + join(lengths, ", ") + "]";
}

Shape broadcast_shapes(const Shape& a, const Shape& b) {
    Shape shape = a.size() >= b.size() ? a : b;
    for (size_t back = 1; back <= std::min(a.size(), b.size()); ++back) {
        const int64_t first = a[a.size() - back];
        const int64_t second = b[b.size() - back];
        const bool either_varies = first == varies || second == varies;
        if (!either_varies && first != second && first != 1 && second != 1) {
            fail(CLW_ERROR_SHAPE, "the shapes {} and {} clash: counted from the end, lengths must be equal or 1",
                 spelled(a), spelled(b));
        }
        shape[shape.size() - back] = either_varies ? varies : first == 1 ? second : first;
    }
    return shape;
}

std::string Origin::say(const std::string& message) const {
    return formula::located(position, (function.empty() ? "" : function + ": ") + message + callers);
}

void Origin::fail(const Error& error) const {
    if (const auto* located = dynamic_cast<const formula::LocatedError*>(&error)) throw *located;
    const bool keeps_status = error.status() == CLW_ERROR_LIMIT || error.status() == CLW_ERROR_OUT_OF_MEMORY ||
                              error.status() == CLW_ERROR_UNSUPPORTED;
    throw formula::LocatedError(Error(keeps_status ? error.status() : CLW_ERROR_FORMULA, say(error.what())), "");
}

Entry Graph::next_entry() { return {this, static_cast<int>(nodes_.size() + calculations_.size()), 0, origin_}; }

Value Graph::add(const std::shared_ptr<const Primitive>& primitive, const Values& inputs, const Quantities& numbers) {
    const std::string identity = primitive->text() + " of" + identity_of(inputs, numbers);
    if (const auto found = known_.find(identity); found != known_.end())
        return {static_cast<const Node*>(found->second)};
    Node node{next_entry(), primitive, inputs, numbers, {}, {}};
    node.depth = depth_after(origin_, inputs, numbers);
    node.results = primitive->results(node);
    for (Type type : node.results) {
        std::replace(type.shape.begin(), type.shape.end(), varies, int64_t{1});
        element_count(type.shape);
    }
    known_[identity] = &nodes_.emplace_back(std::move(node));
    return {&nodes_.back()};
}

Quantity Graph::add(Calculation calculation) {
    const Values array = calculation.array ? Values{calculation.array} : Values{};
    const std::string identity = fmt::format("number {} {} {} {} of{}", static_cast<int>(calculation.kind),
                                             reinterpret_cast<uintptr_t>(calculation.arithmetic), calculation.axis,
                                             calculation.text, identity_of(array, calculation.operands));
    const Entry*& known = known_[identity];
    if (!known) {
        static_cast<Entry&>(calculation) = next_entry();
        calculation.depth = depth_after(origin_, array, calculation.operands);
        known = &calculations_.emplace_back(std::move(calculation));
    }
    const auto* node = static_cast<const Calculation*>(known);
    return Quantity(node->value, node);
}

Value rebuilt(const Node& node, const Values& inputs, const Quantities& numbers) {
    return labelled_as(node, node.graph->add(node.primitive, inputs, numbers));
}

Value labelled_as(const Node& from, Value to) {
    if (to.node->label.empty()) to.node->label = from.label;
    return to;
}

std::vector<const Node*> nodes_of(const Values& roots, const std::function<bool(const Node*)>& known) {
    std::vector<const Node*> nodes;
    std::set<const Node*> seen;
    for (Values open = roots; !open.empty();) {
        const Node* node = open.back().node;
        open.pop_back();
        if (!seen.insert(node).second || (known && known(node))) continue;
        nodes.push_back(node);
        open.insert(open.end(), node->inputs.begin(), node->inputs.end());
    }
    std::sort(nodes.begin(), nodes.end(), [](const Node* a, const Node* b) { return a->id < b->id; });
    return nodes;
}

}  // namespace clw::graph
