// Sorting and selection along the last axis. Along time they take each block alone.
#include "codegen/sorting.hpp"
#include "formula/graph/order.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

// What lies beyond the length goes last, even after keys that are as great.
void pad_keys(Block& keys, int axis) {
    const ElementType type = keys.value.type();
    keys.value = masked(keys, axis, map({type, "~$0"}, {number(keys.value.graph(), 0, type)}));
}

class Sort : public Anchor {
public:
    std::string text() const override { return "sort"; }
    Types results(const Node& node) const override {
        const Value keys = node.inputs[0];
        return {{keys.type(), keys.shape()}, {ElementType::i64, keys.shape()}};
    }
    Path path(const Node& node, size_t /*input*/, int axis) const override {
        return Path::beside(node.inputs[0].last_axis(), 1, axis);
    }

    Block in_block(Timing& timing) const override {
        Block& keys = timing.inputs[0];
        if (const std::optional<Length>& length = keys.lengths.back()) {
            timing.result.lengths.back() = length->alone(length->count);
            timing.depends_on_cuts();
            pad_keys(keys, keys.value.last_axis());
        }
        return timing.pointwise();
    }

    void add_kernels(Lowering& lowering, const Node& /*node*/, const Loads& inputs,
                     const Stores& stores) const override {
        add_sort(lowering.recipe, inputs[0], stores[0], stores[1]);
    }
};

class Selection : public Anchor {
public:
    std::string text() const override { return "selection"; }
    Types results(const Node& node) const override {
        const Value keys = node.inputs[0];
        return Types(2, {keys.type(), with(keys.shape(), keys.last_axis(), node.inputs[1].shape()[0])});
    }
    Path path(const Node& node, size_t input, int axis) const override {
        const int last = node.inputs[0].last_axis();
        return input == 0 ? Path::beside(last, 1, axis) : Path::pointwise(last);
    }

    Block in_block(Timing& timing) const override {
        Block& keys = timing.inputs[0];
        if (const std::optional<Length>& length = keys.lengths.back()) {
            timing.uses_up(*length);
            pad_keys(keys, keys.value.last_axis());
        }
        return timing.pointwise();
    }

    void add_kernels(Lowering& lowering, const Node& /*node*/, const Loads& inputs,
                     const Stores& stores) const override {
        add_selection(lowering.recipe, inputs[0], inputs[1], stores[0], stores[1]);
    }
};

class Search : public View {
public:
    explicit Search(bool or_equal) : or_equal_(or_equal) {}

    std::string text() const override { return fmt::format("search {}", or_equal_); }
    Types results(const Node& node) const override { return {{ElementType::i64, node.inputs[1].shape()}}; }
    Path path(const Node& /*node*/, size_t input, int axis) const override {
        return input == 0 ? Path::consumed() : Path::pointwise(axis);
    }
    Block in_block(Timing& timing) const override {
        if (timing.length(0)) timing.uses_up(*timing.length(0));
        return timing.pointwise();
    }

    bool only_moves(size_t /*input*/) const override { return false; }
    bool is_costly() const override { return true; }
    bool repeats(const Node& /*node*/, size_t input) const override { return input == 0; }
    LoadHook load(Lowering& lowering, const Node& node, const Loads& inputs) const override {
        return {{ElementType::i64, inputs[1].shape, inputs[1].steps, {}},
                [inputs, length = lowering.index(node.numbers[0]), test = or_equal_ ? "<=" : "<"](KernelWriter& w,
                                                                                                  const Index& index) {
                    const std::string key = inputs[1].read(w, index);
                    const std::string low = w.let("index_t", "0"), high = w.let("index_t", w.argument(length));
                    w.block(fmt::format("while ({} < {})", low, high), [&] {
                        const std::string middle = w.let("index_t", fmt::format("{0} + ({1} - {0}) / 2", low, high));
                        w.line(fmt::format("if ({} {} {}) {} = {} + 1; else {} = {};", inputs[0].read(w, {middle}),
                                           test, key, low, middle, high, middle));
                    });
                    return w.let("long", low);
                }};
    }

private:
    bool or_equal_;
};

}  // namespace

Value sorted(Value keys) { return make<Sort>(keys.graph(), {keys}, {}); }

Value ranked(Value keys, Value ranks) { return make<Selection>(keys.graph(), {keys, ranks}, {}); }

Value count_below(Value ascending, Value keys, bool or_equal) {
    return make<Search>(keys.graph(), {ascending, keys}, {length_of(ascending, 0)}, or_equal);
}

}  // namespace clw::graph
