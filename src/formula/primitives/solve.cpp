// Systems of linear equations.
#include "blas/call.hpp"
#include "formula/primitives/on_matrices.hpp"

namespace clw::graph {
namespace {

class Solve : public OnMatrices {
public:
    std::string text() const override { return "solve"; }
    Types results(const Node& node) const override {
        const Shape &a = node.inputs[0].shape(), &b = node.inputs[1].shape();
        Shape shape = broadcast_shapes(blas::batch_of(a, 2), blas::batch_of(b, 2));
        shape.insert(shape.end(), b.end() - 2, b.end());
        return shaped(node, shape);
    }
    Path path(const Node& node, size_t input, int axis) const override {
        const bool is_of_sides = input == 1 && axis == node.inputs[1].last_axis();
        return is_of_sides ? Path::broadcast(node, input, axis) : OnMatrices::path(node, input, axis);
    }

    // Many right-hand sides are shared out among teams, each of which factorises the matrix again.
    void add_kernels(Lowering& lowering, const Node& node, const Loads& inputs, const Stores& stores) const override {
        const Shape& shape = node.results[0].shape;
        const int64_t n = inputs[0].shape.back(), sides = shape.back();
        const int64_t width = std::min(sides, std::max<int64_t>(n, 16));
        MatrixKernel kernel(lowering.recipe, {inputs[0].type, shape, {}, {}}, divide_up(sides, width));
        kernel.size("N", n);
        kernel.size("WIDTH", width);
        kernel.count("SIDES", sides);
        kernel.load("a", clw::broadcast(inputs[0], with(shape, rank_of(shape) - 1, n)));
        kernel.load("b", clw::broadcast(inputs[1], shape));
        kernel.store("x", stores[0]);
        kernel.launch("matrix/solve", fmt::format("solution of {} equations", n),
                      {n, n, n + width + 1, n * n * (n / 3 + width)});
    }
};

}  // namespace

Value solution(Value a, Value b) { return make<Solve>(a.graph(), {a, b}, {}); }

}  // namespace clw::graph
