// Matrices times matrices, or times one vector, on the route that a BLAS call would take.
#include "blas/multiplication.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

void check_factors(Value a, Value b) {
    const int64_t columns = a.rank() == 0 ? 0 : a.shape().back();
    const int64_t rows = b.rank() == 0 ? 0 : b.shape()[std::max(b.rank() - 2, 0)];
    if (a.rank() > 0 && b.rank() > 0 && (columns == rows || columns == varies || rows == varies)) return;
    fail(CLW_ERROR_SHAPE, "the shapes {} and {} clash: @ needs as many columns on its left as rows on its right",
         spelled(a.shape()), spelled(b.shape()));
}

class Product : public Anchor {
public:
    std::string text() const override { return "product"; }
    Types results(const Node& node) const override {
        const Value a = node.inputs[0], b = node.inputs[1];
        check_factors(a, b);
        if (b.rank() == 1) return shaped(node, without(a.shape(), a.last_axis()));
        Shape shape = broadcast_shapes(blas::batch_of(a.shape(), 2), blas::batch_of(b.shape(), 2));
        shape.insert(shape.end(), {a.shape()[a.rank() - 2], b.shape().back()});
        return shaped(node, shape);
    }

    Path path(const Node& node, size_t input, int axis) const override {
        if (axis == summed(node, input)) return Path::pointwise(rank_of(node.results[0].shape));
        return node.inputs[1].rank() == 1 ? Path::pointwise(axis) : Path::broadcast(node, input, axis);
    }

    Block in_block(Timing& timing) const override {
        for (size_t input = 0; input < 2; ++input) {
            Block& x = timing.inputs[input];
            const int axis = summed(timing.node, input);
            if (x.lengths[axis]) timing.uses_up(*x.lengths[axis]);
            x.value = zero_padded(x, axis);
        }
        return timing.pointwise();
    }

    void add_kernels(Lowering& lowering, const Node& /*node*/, const Loads& inputs,
                     const Stores& stores) const override {
        const StoreHook& store = *stores[0];
        const Operand one = lowering.number(1, inputs[0].type), zero = lowering.number(0, inputs[0].type);
        lowering.routed(lowering.blas_route, [&] {
            blas::add_multiplication(lowering.recipe, lowering.backends.blas, inputs[0], inputs[1], store, one, zero);
        });
    }

private:
    static int summed(const Node& node, size_t input) {
        return input == 0 ? node.inputs[0].last_axis() : std::max(node.inputs[1].rank() - 2, 0);
    }
};

}  // namespace

Value matrix_product(Value a, Value b) {
    check_factors(a, b);
    if (a.rank() == 1 && b.rank() == 1) return without_unit_axis(matrix_product(with_unit_axis(a, 0), b), 0);
    if (a.rank() == 1) return matrix_product(move_axis(b, b.rank() - 1, b.rank() - 2), a);
    return make<Product>(a.graph(), {a, b}, {});
}

}  // namespace clw::graph
