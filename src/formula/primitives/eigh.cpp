// The eigenvalues of Hermitian matrices, and their eigenvectors if those are used.
#include "formula/primitives/on_matrices.hpp"

namespace clw::graph {
namespace {

class Eigh : public OnMatrices {
public:
    std::string text() const override { return "eigh"; }
    Types results(const Node& node) const override {
        const Value a = node.inputs[0];
        return {real_row_of(a), {a.type(), a.shape()}};
    }

    void add_kernels(Lowering& lowering, const Node& /*node*/, const Loads& inputs,
                     const Stores& stores) const override {
        const int64_t n = inputs[0].shape.back();
        MatrixKernel kernel(lowering.recipe, inputs[0]);
        kernel.size("N", n);
        kernel.load("a", inputs[0]);
        kernel.store("values", stores[0]);
        kernel.store("vectors", stores[1]);
        kernel.launch("matrix/eigh", fmt::format("{} of order {}", stores[1] ? "eigensystem" : "eigenvalues", n),
                      {n, n + 1, n + 4, (stores[1] ? 4 : 1) * n * n * n});
    }
};

}  // namespace

Eigensystem eigensystem(Value a) {
    const Node* node = make<Eigh>(a.graph(), {a}, {}).node;
    return {{node, 0}, {node, 1}};
}

}  // namespace clw::graph
