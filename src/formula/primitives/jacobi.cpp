// The singular values of square matrices, and their singular vectors if those are used.
#include "formula/primitives/on_matrices.hpp"

namespace clw::graph {
namespace {

constexpr int64_t usual_sweeps = 10;

class Jacobi : public OnMatrices {
public:
    std::string text() const override { return "jacobi"; }
    Types results(const Node& node) const override {
        const Value a = node.inputs[0];
        return {real_row_of(a), {a.type(), a.shape()}, {a.type(), a.shape()}};
    }

    void add_kernels(Lowering& lowering, const Node& /*node*/, const Loads& inputs,
                     const Stores& stores) const override {
        const int64_t n = inputs[0].shape.back(), height = stores[2] ? 2 * n : n;
        MatrixKernel kernel(lowering.recipe, inputs[0]);
        kernel.size("N", n);
        kernel.size("HEIGHT", height);
        kernel.load("a", inputs[0]);
        kernel.store("s", stores[0]);
        kernel.store("u", stores[1]);
        kernel.store("v", stores[2]);
        kernel.launch("matrix/jacobi", fmt::format("singular value decomposition of order {}", n),
                      {divide_up(n, 2), n, height + 3, usual_sweeps * n * n * (3 * n + 4 * height) / 2});
    }
};

}  // namespace

SingularSystem singular_system(Value a) {
    const Node* node = make<Jacobi>(a.graph(), {a}, {}).node;
    return {{node, 0}, {node, 1}, {node, 2}};
}

}  // namespace clw::graph
