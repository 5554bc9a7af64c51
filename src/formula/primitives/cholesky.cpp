// The Cholesky factor of positive definite matrices.
#include "formula/primitives/on_matrices.hpp"

namespace clw::graph {
namespace {

class Cholesky : public OnMatrices {
public:
    std::string text() const override { return "cholesky"; }
    Types results(const Node& node) const override { return shaped(node, node.inputs[0].shape()); }

    void add_kernels(Lowering& lowering, const Node& /*node*/, const Loads& inputs,
                     const Stores& stores) const override {
        const int64_t n = inputs[0].shape.back();
        MatrixKernel kernel(lowering.recipe, inputs[0]);
        kernel.size("N", n);
        kernel.load("a", inputs[0]);
        kernel.store("l", stores[0]);
        kernel.launch("matrix/cholesky", fmt::format("Cholesky factor of order {}", n), {n, n, n + 2, n * n * n});
    }
};

}  // namespace

Value cholesky_factor(Value a) { return make<Cholesky>(a.graph(), {a}, {}); }

}  // namespace clw::graph
