// Between an array with room to spare along its axes, and the same elements without gaps, as the host has them.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

std::vector<Parameter> length_arguments(Lowering& lowering, const Node& node) {
    std::vector<Parameter> lengths;
    for (const Quantity& length : node.numbers) lengths.push_back(lowering.index(length));
    return lengths;
}

// No length exceeds its room, so even an index past a length stays within the flat array.
IndexMap flat_map(const std::vector<Parameter>& lengths, const Shape& room) {
    return {room, dense_layout(room).strides, [lengths](KernelWriter& w, const Index& index) {
                std::string flat = index[0];
                for (size_t axis = 1; axis < index.size(); ++axis)
                    flat = w.let("index_t", fmt::format("{} * {} + {}", flat, w.argument(lengths[axis]), index[axis]));
                return Index{flat};
            }};
}

class Unpack : public BlockView {
public:
    explicit Unpack(Shape room) : room_(std::move(room)) {}

    std::string text() const override { return "unpack " + spelled(room_); }
    Types results(const Node& node) const override { return shaped(node, room_); }
    LoadHook load(Lowering& lowering, const Node& node, const Loads& inputs) const override {
        return remap(reshaped(inputs[0], {element_count(inputs[0].shape)}),
                     flat_map(length_arguments(lowering, node), room_));
    }

private:
    Shape room_;
};

class Pack : public BlockView {
public:
    std::string text() const override { return "pack"; }
    Types results(const Node& node) const override { return shaped(node, {element_count(node.inputs[0].shape())}); }

    LoadHook load(Lowering& lowering, const Node& node, const Loads& inputs) const override {
        std::vector<Parameter> bases;
        for (const Quantity& length : node.numbers) bases.push_back(lowering.index(larger(length, 1)));
        const auto to_inner = [bases, last = index_parameter(inputs[0].shape[0] - 1)](KernelWriter& w,
                                                                                      const Index& flat) {
            const std::string rest = w.let("index_t", flat[0]);
            Index index(bases.size());
            for (size_t axis = bases.size() - 1; axis > 0; --axis)
                index[axis] = w.let("index_t", fmt::format("take_digit(&{}, {})", rest, w.argument(bases[axis])));
            index[0] = w.let("index_t", fmt::format("min({}, {})", rest, w.argument(last)));
            return index;
        };
        return remap(inputs[0], {node.results[0].shape, {1}, to_inner});
    }

    bool is_invertible() const override { return true; }
    StoreHook store(Lowering& lowering, const Node& node, const StoreHook& result) const override {
        const std::vector<Parameter> lengths = length_arguments(lowering, node);
        StoreHook hook = remap(result, flat_map(lengths, node.inputs[0].shape()));
        hook.write = [lengths, write = hook.write](KernelWriter& w, const Index& index, const std::string& value) {
            std::string inside = "true";
            for (size_t axis = 0; axis < index.size(); ++axis)
                inside += fmt::format(" && {} < {}", index[axis], w.argument(lengths[axis]));
            w.when(inside, [&] { write(w, index, value); });
        };
        return hook;
    }
};

}  // namespace

Value pack(Value x, const Quantities& lengths) { return make<Pack>(x.graph(), {x}, lengths); }

Value unpack(Value x, const Quantities& lengths, const Shape& room) {
    return make<Unpack>(x.graph(), {x}, lengths, room);
}

}  // namespace clw::graph
