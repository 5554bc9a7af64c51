// Pieces of arrays, placed along one axis by numbers that each run may give anew.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Splice : public BlockView {
public:
    Splice(int axis, int64_t length) : axis_(axis), length_(length) {}

    std::string text() const override { return fmt::format("splice {} along {}", length_, axis_); }
    Types results(const Node& node) const override {
        return shaped(node, with(node.inputs[0].shape(), axis_, length_));
    }

    // A slice can go into the store of the kernel before it.
    Value simplified(const Node& node) const override {
        const Piece piece = piece_of(node, 0);
        const bool is_fixed = piece.from.is_constant() && piece.to.is_constant() && piece.at.is_constant();
        if (node.inputs.size() > 1 || !is_fixed) return {};
        const int64_t start = -piece.at.whole();
        const bool covers = start >= piece.from.whole() && start + length_ <= piece.to.whole();
        return covers ? slice(piece.value, axis_, start, start + length_) : Value();
    }

    Quantity reads(const Node& node, size_t input) const override {
        const Piece piece = piece_of(node, input);
        return less(larger(piece.from + piece.at, 0), smaller(piece.to + piece.at, length_));
    }

    LoadHook load(Lowering& lowering, const Node& node, const Loads& inputs) const override {
        std::vector<std::array<Parameter, 3>> bounds;
        for (size_t i = 0; i < inputs.size(); ++i) {
            // Within these ranges, no index leaves the piece's array or overflows.
            const Piece piece = piece_of(node, i);
            const int64_t room = inputs[i].shape[axis_];
            const auto within = [&](const Quantity& number, int64_t low, int64_t high) {
                return lowering.index(smaller(larger(number, low), high));
            };
            bounds.push_back({piece.from.is(0) ? nullptr : within(piece.from, 0, room), within(piece.to, 0, room),
                              piece.at.is(0) ? nullptr : within(piece.at, -room, length_)});
        }
        return {{inputs[0].type, node.results[0].shape, inputs[0].steps, {}},
                [inputs, bounds, axis = axis_](KernelWriter& w, const Index& index) {
                    std::string value = w.let(inputs[0].type, "0");
                    for (size_t i = 0; i < inputs.size(); ++i) {
                        const auto& [from, to, at] = bounds[i];
                        const std::string place =
                            at ? w.let("index_t", index[axis] + " - " + w.argument(at)) : index[axis];
                        const std::string first = from ? w.argument(from) : "0";
                        w.when(fmt::format("{0} >= {1} && {0} < {2}", place, first, w.argument(to)),
                               [&] { w.line(value + " = " + inputs[i].read(w, with(index, axis, place)) + ";"); });
                    }
                    return value;
                }};
    }

private:
    static Piece piece_of(const Node& node, size_t i) {
        return {node.inputs[i], node.numbers[3 * i], node.numbers[3 * i + 1], node.numbers[3 * i + 2]};
    }

    int axis_;
    int64_t length_;
};

}  // namespace

Value splice(const std::vector<Piece>& pieces, int axis, int64_t length) {
    Values inputs;
    Quantities numbers;
    for (const Piece& piece : pieces) {
        inputs.push_back(piece.value);
        numbers.insert(numbers.end(), {piece.from, piece.to, piece.at});
    }
    return make<Splice>(inputs[0].graph(), inputs, numbers, axis, length);
}

Value shifted(Value x, int axis, const Quantity& start, int64_t length) {
    const int64_t room = x.shape()[axis];
    return start.is(0) && length == room ? x : splice({{x, 0, room, -start}}, axis, length);
}

}  // namespace clw::graph
