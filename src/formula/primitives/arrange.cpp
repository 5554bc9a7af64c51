// Moves axes, and adds or drops those of length 1.
#include <algorithm>
#include <numeric>

#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

std::vector<int> in_order(int rank) {
    std::vector<int> order(rank);
    std::iota(order.begin(), order.end(), 0);
    return order;
}

class Arrange : public View {
public:
    explicit Arrange(std::vector<int> order) : order_(std::move(order)) {}

    std::string text() const override { return "arrange " + describe(Shape(order_.begin(), order_.end())); }
    Types results(const Node& node) const override {
        Shape shape;
        for (const int axis : order_) shape.push_back(axis < 0 ? 1 : node.inputs[0].shape()[axis]);
        return shaped(node, shape);
    }

    Path path(const Node& /*node*/, size_t /*input*/, int axis) const override {
        return place_of(axis) < 0 ? Path::consumed() : Path::pointwise(place_of(axis));
    }
    // As with keepdims: the new axis counts a block's values.
    Block in_block(Timing& timing) const override {
        if (timing.result.vacant_axis < 0 && !timing.result.present.is(1)) timing.result.vacant_axis = place_of(-1);
        return timing.pointwise();
    }

    HostWork on_host(const Node& node) const override {
        const std::vector<int> moves = permutation(node);
        return std::is_sorted(moves.begin(), moves.end()) ? same_values : HostWork();
    }
    LoadHook load(Lowering& /*lowering*/, const Node& node, const Loads& inputs) const override {
        const std::vector<int> moves = permutation(node);
        const LoadHook moved = std::is_sorted(moves.begin(), moves.end()) ? inputs[0] : permuted(inputs[0], moves);
        return moved.shape == node.results[0].shape ? moved : reshaped(moved, node.results[0].shape);
    }

    bool is_invertible() const override { return true; }
    StoreHook store(Lowering& /*lowering*/, const Node& node, const StoreHook& result) const override {
        const std::vector<int> moves = permutation(node);
        std::vector<int> back(moves.size());
        Shape shape;
        for (const int axis : moves) {
            back[axis] = rank_of(shape);
            shape.push_back(node.inputs[0].shape()[axis]);
        }
        const StoreHook moved = shape == result.shape ? result : reshaped(result, shape);
        return std::is_sorted(moves.begin(), moves.end()) ? moved : permuted(moved, back);
    }

private:
    int place_of(int axis) const {
        const auto found = std::find(order_.begin(), order_.end(), axis);
        return found == order_.end() ? -1 : static_cast<int>(found - order_.begin());
    }

    // Of all the input's axes. Those that are dropped stay where they are.
    std::vector<int> permutation(const Node& node) const {
        std::vector<int> moves = order_;
        moves.erase(std::remove(moves.begin(), moves.end(), -1), moves.end());
        for (int axis = 0; axis < node.inputs[0].rank(); ++axis) {
            if (place_of(axis) < 0) moves = inserted(moves, axis, axis);
        }
        return moves;
    }

    std::vector<int> order_;
};

}  // namespace

Value arrange(Value x, const std::vector<int>& order) {
    return order == in_order(x.rank()) ? x : make<Arrange>(x.graph(), {x}, {}, order);
}

Value move_axis(Value x, int from, int to) { return arrange(x, inserted(without(in_order(x.rank()), from), to, from)); }
Value with_unit_axis(Value x, int axis) { return arrange(x, inserted(in_order(x.rank()), axis, -1)); }
Value without_unit_axis(Value x, int axis) { return arrange(x, without(in_order(x.rank()), axis)); }

Value along_axis(Value x, int axis, int rank) {
    std::vector<int> order = in_order(x.rank());
    order.resize(rank - axis, -1);
    return arrange(x, order);
}

}  // namespace clw::graph
