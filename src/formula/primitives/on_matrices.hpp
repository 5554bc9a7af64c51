// What the primitives of graph/matrices.hpp share.
#pragma once

#include "codegen/matrix_kernel.hpp"
#include "formula/graph/matrices.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {

// Takes each matrix of a batch alone, so time may be an axis of the batch. All its results have one rank.
class OnMatrices : public Anchor {
public:
    Path path(const Node& node, size_t input, int axis) const override {
        return axis + 2 < node.inputs[input].rank() ? Path::broadcast(node, input, axis) : Path::consumed();
    }
    Block in_block(Timing& timing) const final { return timing.pointwise(); }

protected:
    // A real value for each column.
    static Type real_row_of(Value a) { return {info(a.type()).part, with(a.shape(), a.rank() - 2, 1)}; }
};

}  // namespace clw::graph
