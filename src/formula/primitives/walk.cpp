// Walks along rows of keys, as from a peak to its base.
#include "codegen/division.hpp"
#include "formula/graph/order.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

constexpr int64_t keys_of_a_node = 32;  // as in cl/walk/walk.cl
constexpr int64_t walks_of_a_group = 64;

// Its inputs are those of `walked`.
class Walk : public BlockAnchor {
public:
    std::string text() const override { return "walk"; }
    Types results(const Node& node) const override { return {{ElementType::i64, node.inputs[3].shape()}}; }

    void add_kernels(Lowering& lowering, const Node& /*node*/, const Loads& inputs,
                     const Stores& stores) const override {
        const int64_t terms = inputs[0].shape[1], count = inputs[3].shape[0];
        int64_t levels = 0;
        for (int64_t nodes = terms / keys_of_a_node; nodes > 0; nodes /= keys_of_a_node) ++levels;
        KernelWriter w(lowering.recipe);
        w.define("KEY", info(inputs[0].type).cl_name);
        w.define("TERMS", w.index(terms));
        w.define("LEVELS", w.index(levels));
        w.define("COUNT", w.index(count));
        auto input = inputs.begin();
        for (const char* name : {"key", "low", "high"}) {
            w.function(fmt::format("KEY {}_at(PARAMETERS, index_t row, index_t n)", name), [&] {
                return input++->read(w, {"row", "n"});
            });
        }
        for (const char* name : {"index_t row", "index_t from", "index_t limit", "KEY level"}) {
            if (input != inputs.end())
                w.function(fmt::format("{}_of(PARAMETERS, index_t n)", name), [&] { return input++->read(w, {"n"}); });
        }
        if (inputs.size() > 6) w.define("TO_LEVEL", "");
        w.procedure("void store(PARAMETERS, index_t n, long place)", [&] { stores[0]->write(w, {"n"}, "place"); });
        const int64_t size = power_of_two(walks_of_a_group, w.limits().max_group_size);
        w.launch("walk/walk", "walks from peaks", divide_up(count, size), size);
    }
};

// The levels, one after the other. A walk needs no node that is not full.
Value tree_of(Value keys, Reduction reduction) {
    Values levels;
    for (Value level = keys; level.shape()[1] >= keys_of_a_node; levels.push_back(level))
        level = fold(frames(level, 1, keys_of_a_node, keys_of_a_node), reduction, 2);
    return levels.empty() ? keys : concatenate(levels, 1);
}

Value walked(const Walks& walks, Value level) {
    Values inputs{
        walks.keys, tree_of(walks.keys, Reduction::min), tree_of(walks.keys, Reduction::max), walks.row, walks.from,
        walks.limit};
    if (level) inputs.push_back(level);
    return make<Walk>(walks.keys.graph(), inputs, {});
}

}  // namespace

Value lowest_before_higher(const Walks& walks) { return walked(walks, {}); }

Value first_not_above(const Walks& walks, Value level) { return walked(walks, level); }

}  // namespace clw::graph
