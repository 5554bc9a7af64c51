// What the file of a primitive needs.
#pragma once

#include "codegen/rearrange.hpp"
#include "formula/graph/lowering.hpp"
#include "formula/graph/operations.hpp"
#include "formula/graph/primitive.hpp"
#include "formula/time/timeline.hpp"

namespace clw::graph {

class Source : public Hooked {
public:
    Role role() const final { return Role::source; }
    Path path(const Node& /*node*/, size_t /*input*/, int /*axis*/) const final { return Path::consumed(); }
};

class ElementWise : public Hooked {
public:
    Role role() const final { return Role::element_wise; }
    Path path(const Node& node, size_t input, int axis) const final { return Path::broadcast(node, input, axis); }

protected:
    static Shape common_shape(const Node& node) {
        Shape shape;
        for (const Value input : node.inputs) shape = broadcast_shapes(shape, input.shape());
        return shape;
    }
};

class View : public Hooked {
public:
    Role role() const final { return Role::view; }
    bool only_moves(size_t /*input*/) const override { return true; }
};

// A view that only time rules make, and so never meets one.
class BlockView : public View {
public:
    Path path(const Node& /*node*/, size_t /*input*/, int /*axis*/) const final { return Path::consumed(); }
    Block in_block(Timing& /*timing*/) const final { fail(CLW_ERROR_INTERNAL, "{} is already of one block", text()); }
};

// The same, with kernels of its own.
class BlockAnchor : public Anchor {
public:
    Path path(const Node& /*node*/, size_t /*input*/, int /*axis*/) const final { return Path::consumed(); }
    Block in_block(Timing& /*timing*/) const final { fail(CLW_ERROR_INTERNAL, "{} is already of one block", text()); }
};

// Work whose length depends on the data. Its time rule is all there is to it, and serves whole signals too.
class Listing : public Composite {
public:
    Value simplified(const Node& /*node*/) const final { fail(CLW_ERROR_INTERNAL, "{} has met no time rule", text()); }
};

inline Value whole_number(Graph& graph, const Quantity& value) { return number(graph, value, ElementType::i64); }

// For `on_host`, of work that leaves the elements and their order as they are.
inline HostValues same_values(const std::vector<HostValues>& inputs, const HostValues& /*numbers*/) {
    return inputs[0];
}

// One result, with the first input's element type.
inline Types shaped(const Node& node, Shape shape) { return {{node.inputs[0].type(), std::move(shape)}}; }

}  // namespace clw::graph
