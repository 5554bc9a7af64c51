// QR factors. A tall matrix is cut into tiles, whose triangles are stacked and factorised in turn (TSQR). So all of a
// device works on one matrix, and no sum is longer than a tile. Along time, the rows are those of each block.
#include "formula/primitives/on_matrices.hpp"

namespace clw::graph {
namespace {

// Of a matrix that one team takes. Q has as many columns as the matrix has, or as it has rows if those are fewer.
class TileQr : public OnMatrices {
public:
    std::string text() const override { return "qr of a tile"; }
    Types results(const Node& node) const override {
        const Value a = node.inputs[0];
        const int64_t order = std::min(a.shape()[a.rank() - 2], a.shape().back());
        return {{a.type(), with(a.shape(), a.rank() - 1, order)}, {a.type(), with(a.shape(), a.rank() - 2, order)}};
    }

    void add_kernels(Lowering& lowering, const Node& /*node*/, const Loads& inputs,
                     const Stores& stores) const override {
        const int64_t m = inputs[0].shape.end()[-2], n = inputs[0].shape.back(), order = std::min(m, n);
        MatrixKernel kernel(lowering.recipe, inputs[0]);
        kernel.size("M", m);
        kernel.size("N", n);
        kernel.size("K", order);
        kernel.load("a", inputs[0]);
        kernel.store("q", stores[0]);
        kernel.store("r", stores[1]);
        kernel.launch("matrix/qr", fmt::format("QR factorisation of {} by {}", m, n),
                      {n, n, m + 3, (stores[0] ? 2 : 1) * m * n * order});
    }
};

Value with_length(Value x, int axis, int64_t length) {
    if (x.shape()[axis] == length) return x;
    return x.shape()[axis] > length ? slice(x, axis, 0, length) : shifted(x, axis, 0, length);
}

// The rows of zeros that fill the last tile stay zeros in Q, as no reflection reaches them.
QrFactors factors_by_tiles(Value a) {
    const int axis = a.rank() - 2;
    const int64_t rows = a.shape()[axis], n = a.shape().back(), height = std::max<int64_t>(64, 4 * n);
    if (rows <= height) {
        const Node* node = make<TileQr>(a.graph(), {a}, {}).node;
        return {{node, 0}, {node, 1}};
    }
    const int64_t tiles = divide_up(rows, height);
    const auto apart = [&](Value x, int64_t each) {
        return reshape(x, inserted(with(a.shape(), axis, each), axis, tiles));
    };
    const auto stacked = [&](Value x, int64_t each) { return reshape(x, with(a.shape(), axis, tiles * each)); };
    const QrFactors own = factors_by_tiles(apart(with_length(a, axis, tiles * height), height));
    const QrFactors joint = factors_by_tiles(stacked(own.r, n));
    return {with_length(stacked(matrix_product(own.q, apart(joint.q, n)), height), axis, rows), joint.r};
}

// Each factor is a node of its own, as only Q has the rows of the input. They share their kernels.
class QrFactor : public Composite {
public:
    QrFactor(bool is_q, int64_t order) : is_q_(is_q), order_(order) {}

    std::string text() const override { return fmt::format("{} of order {}", is_q_ ? "q" : "r", order_); }
    Types results(const Node& node) const override {
        const Value a = node.inputs[0];
        return shaped(node, with(a.shape(), a.rank() - (is_q_ ? 1 : 2), order_));
    }
    Path path(const Node& node, size_t /*input*/, int axis) const override {
        return axis + 2 < node.inputs[0].rank() ? Path::pointwise(axis) : Path::consumed();
    }

    Block in_block(Timing& timing) const override {
        Block& a = timing.inputs[0];
        const int axis = a.value.rank() - 2;
        const std::optional<Length> rows = a.lengths[axis];
        if (!rows) return timing.pointwise();
        timing.uses_up(*rows);
        a.value = zero_padded(a, axis);
        if (is_q_) timing.result.lengths[axis] = rows->alone(rows->count);
        return timing.pointwise();
    }

    // Zeros make up the rows or columns that the order asks for.
    Value simplified(const Node& node) const override {
        Value a = node.inputs[0];
        const int rows = a.rank() - 2, columns = a.rank() - 1;
        for (const int axis : {rows, columns}) a = with_length(a, axis, std::max(a.shape()[axis], order_));
        const QrFactors factors = factors_by_tiles(a);
        const int axis = is_q_ ? rows : columns;
        return with_length(is_q_ ? factors.q : factors.r, axis, node.inputs[0].shape()[axis]);
    }

private:
    bool is_q_;
    int64_t order_;
};

}  // namespace

QrFactors qr_factors(Value a, int64_t order) {
    return {make<QrFactor>(a.graph(), {a}, {}, true, order), make<QrFactor>(a.graph(), {a}, {}, false, order)};
}

}  // namespace clw::graph
