// 0, 1, 2, ... within one array.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Positions : public Source {
public:
    std::string text() const override { return "positions"; }
    Types results(const Node& node) const override { return {{ElementType::i64, {known_length(node.numbers[0])}}}; }

    Block in_block(Timing& timing) const override {
        if (is_static(timing.node.results[0].shape)) return timing.pointwise();
        const Value values = positions(*timing.node.graph, timing.room_for(0));
        const Quantity& count = timing.numbers[0];
        return timing.giving(values, 0, {Length::Kind::plain, larger(count, 0), nullptr, 0, list_if_read(count)});
    }

    LoadHook load(Lowering& /*lowering*/, const Node& node, const Loads& /*inputs*/) const override {
        return {{ElementType::i64, node.results[0].shape, {0}, {}},
                [](KernelWriter& w, const Index& index) { return w.let("long", index[0]); }};
    }
};

}  // namespace

Value positions(Graph& graph, const Quantity& length) { return make<Positions>(graph, {}, {length}); }

}  // namespace clw::graph
