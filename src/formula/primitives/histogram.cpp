// Counts bin numbers along the last axis. Along time it gives the counts of each block.
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class Histogram : public Anchor {
public:
    explicit Histogram(int64_t bins) : bins_(bins) {}

    std::string text() const override { return fmt::format("histogram of {} bins", bins_); }
    Types results(const Node& node) const override {
        return {{ElementType::i64, with(node.inputs[0].shape(), node.inputs[0].last_axis(), bins_)}};
    }
    Path path(const Node& node, size_t /*input*/, int axis) const override {
        return Path::beside(node.inputs[0].last_axis(), 1, axis);
    }

    Block in_block(Timing& timing) const override {
        Block& x = timing.inputs[0];
        if (x.lengths.back()) timing.uses_up(*x.lengths.back());
        x.value = masked(x, -1);
        return timing.pointwise();
    }

    void add_kernels(Lowering& lowering, const Node& /*node*/, const Loads& inputs,
                     const Stores& stores) const override {
        add_histogram(lowering.recipe, inputs[0], *stores[0]);
    }

private:
    int64_t bins_;
};

}  // namespace

Value histogram(Value bin_numbers, int64_t bins) {
    return make<Histogram>(bin_numbers.graph(), {bin_numbers}, {}, bins);
}

}  // namespace clw::graph
