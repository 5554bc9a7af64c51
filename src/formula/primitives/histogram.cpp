// Counts values along the last axis. Along time it gives the counts of each block.
#include "codegen/histogram.hpp"

#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

// The inputs of a histogram with edges, after its values.
struct Edges {
    const LoadHook &table, &origin, &scale, &margin;

    int64_t bins() const { return table.shape[0] - 1; }

    // Adding 1.5 * 2^23 rounds to a whole number, which the sum's bits then show. That is quicker than a conversion.
    std::string quick_bin(KernelWriter& w, const std::string& x) const {
        const ElementType type = table.type;
        const std::string distance = evaluate(w, {ElementType::f32, "(float)(($0 - $1) * $2)"},
                                              {x, origin.read(w, {}), scale.read(w, {})}, {type, type, type});
        const std::string place = w.let("float", distance + " - 0.5f");
        const std::string rounded = w.let("float", place + " + 0x1.8p23f");
        const std::string bin = w.let("uint", fmt::format("as_uint({}) - as_uint(0x1.8p23f)", rounded));
        return w.let("int",
                     fmt::format("(fabs({0} - ({1} - 0x1.8p23f)) < 0.5f - {2}) & ({3} < (uint){4}) ? (int){3} : -1",
                                 place, rounded, margin.read(w, {}), bin, w.index(bins())));
    }

    std::string exact_bin(KernelWriter& w, const std::string& x) const {
        const ElementType type = table.type, i32 = ElementType::i32;
        const auto edge = [&](const std::string& number) { return table.read(w, {w.let(i32, number)}); };
        const std::string count = w.let(i32, w.index(bins()));
        const std::string guess =
            evaluate(w, guessed_bin(), {x, origin.read(w, {}), scale.read(w, {}), count}, {type, type, type, i32});
        return evaluate(w, corrected_bin(),
                        {x, edge("0"), edge(count), guess, edge(guess), edge(guess + " + 1"), count},
                        {type, type, type, i32, type, type, i32});
    }
};

class Histogram : public Anchor {
public:
    explicit Histogram(int64_t bins) : bins_(bins) {}

    std::string text() const override { return fmt::format("histogram of {} bins", bins_); }
    Types results(const Node& node) const override {
        return {{ElementType::i64, with(node.inputs[0].shape(), node.inputs[0].last_axis(), bins_)}};
    }
    Path path(const Node& node, size_t input, int axis) const override {
        return input == 0 ? Path::beside(node.inputs[0].last_axis(), 1, axis) : Path::consumed();
    }

    Block in_block(Timing& timing) const override {
        Block& x = timing.inputs[0];
        if (x.lengths.back()) timing.uses_up(*x.lengths.back());
        // Neither is in any bin.
        const Value none =
            number(x.value.graph(), Quantity(Number(is_whole(x.value.type()) ? -1 : NAN)), x.value.type());
        x.value = masked(x, none);
        return timing.pointwise();
    }

    void add_kernels(Lowering& lowering, const Node& /*node*/, const Loads& inputs,
                     const Stores& stores) const override {
        const Binning::BinOf itself = [](KernelWriter&, const std::string& x) { return x; };
        if (inputs.size() == 1) return add_histogram(lowering.recipe, inputs[0], {itself, itself}, *stores[0]);
        const Edges edges{inputs[1], inputs[2], inputs[3], inputs[4]};
        add_histogram(lowering.recipe, inputs[0],
                      {[&](KernelWriter& w, const std::string& x) { return edges.quick_bin(w, x); },
                       [&](KernelWriter& w, const std::string& x) { return edges.exact_bin(w, x); }},
                      *stores[0]);
    }

private:
    int64_t bins_;
};

}  // namespace

Value histogram(Value bin_numbers, int64_t bins) {
    return make<Histogram>(bin_numbers.graph(), {bin_numbers}, {}, bins);
}

Value histogram(Value x, Value edges, Value origin, Value scale, Value margin) {
    return make<Histogram>(x.graph(), {x, edges, origin, scale, margin}, {}, edges.shape()[0] - 1);
}

Operation guessed_bin() { return {ElementType::i32, "clamp(convert_int_sat(($0 - $1) * $2), 0, $3 - 1)"}; }

Operation corrected_bin() {
    return {ElementType::i32, "$0 >= $1 && $0 <= $2 ? $3 - ($0 < $4) + ($0 >= $5 && $3 + 1 < $6) : -1"};
}

}  // namespace clw::graph
