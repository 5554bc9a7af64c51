// Second-order sections along the last axis, as a scan. Along time, each block starts from the state of the one before.
#include <algorithm>
#include <cmath>

#include "filters/sections.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

constexpr int most_sections = 4;  // of a kernel, whose coefficients and states stay in registers
// Within a run, the states' rounding and that of the coefficients add up. Each run starts afresh.
constexpr int64_t longest_run = 512;

// Writes sums of coefficients times values.
struct Arithmetician {
    KernelWriter& w;
    ElementType type;

    std::string plus(const std::string& sum, const std::string& factor, const std::string& value) const {
        const ElementType real = info(type).part;
        return sum.empty() ? evaluate(w, {type, "$0 * $1"}, {value, factor}, {type, real})
                           : evaluate(w, {type, "$0 * $1 + $2"}, {value, factor, sum}, {type, real, type});
    }
    std::string plus(const std::string& sum, int coefficient, const std::string& value) const {
        return plus(sum, fmt::format("c[{}]", coefficient), value);
    }
};

// A section's state depends on those of the sections up to it.
void write_cascade_join(const Arithmetician& sums, const LoadHook& table, int sections, const Index& filter) {
    KernelWriter& w = sums.w;
    const std::string matrix =
        w.let("index_t", fmt::format("{} + min(power, {}) * {}", sections * filters::coefficients_of_a_section,
                                     filters::powers_of_two - 1, filters::size_of_matrix(sections)));
    for (int row = 0, entry = 0; row < 2 * sections; ++row) {
        std::string sum = fmt::format("own[{}]", row);
        for (int column = 0; column <= (row | 1); ++column) {
            const Index place =
                inserted(filter, static_cast<int>(filter.size()), fmt::format("({} + {})", matrix, entry++));
            sum = sums.plus(sum, table.read(w, place), fmt::format("before[{}]", column));
        }
        w.line(fmt::format("own[{}] = {};", row, sum));
    }
}

// The coefficients are those of StateSpace in filters/sections.cpp, in its order.
Recurrence recurrence_of(const LoadHook& table, ElementType type, int sections) {
    const auto write = [=](KernelWriter& w) {
        const Arithmetician sums{w, type};
        std::string x = "values[0]";
        for (int i = 0; i < sections; ++i) {
            const int c = i * filters::coefficients_of_a_section;
            const std::string first = w.let(type, fmt::format("state[{}]", 2 * i));
            const std::string second = w.let(type, fmt::format("state[{}]", 2 * i + 1));
            const auto mixed = [&](int of_x, int of_first) {
                return sums.plus(sums.plus(sums.plus("", c + of_x, x), c + of_first + 1, second), c + of_first, first);
            };
            w.line(fmt::format("state[{}] = {};", 2 * i, sums.plus(mixed(5, 1), c, first)));
            w.line(fmt::format("state[{}] = {};", 2 * i + 1, sums.plus(mixed(6, 3), c, second)));
            x = mixed(9, 7);
        }
        w.line("values[0] = " + x + ";");
    };
    return {fmt::format("filter of {} sections, on rows", sections),
            2 * sections,
            0,
            write,
            [=](KernelWriter& w, const Index& filter) {
                write_cascade_join({w, type}, table, sections, filter);
            },
            sliced(table, rank_of(table.shape) - 1, 0, int64_t{sections} * filters::coefficients_of_a_section, 1),
            longest_run};
}

// Its inputs are the samples and the realisation. In a block, the first state follows them, the count of samples is its
// number, and the last state is a second result.
class Cascade : public Scanning {
public:
    explicit Cascade(int sections) : sections_(sections) {}

    std::string text() const override { return fmt::format("cascade of {}", sections_); }
    Types results(const Node& node) const override {
        const Value x = node.inputs[0], table = node.inputs[1];
        Types types = shaped(node, broadcast_shapes(x.shape(), with(table.shape(), table.last_axis(), 1)));
        if (node.inputs.size() > 2) types.push_back({x.type(), node.inputs[2].shape()});
        return types;
    }
    Path path(const Node& node, size_t input, int axis) const override {
        if (axis < node.inputs[input].last_axis()) return Path::broadcast(node, input, axis);
        return input == 0 ? Path::mixed(scanned_axis(node)) : Path::consumed();
    }

    Block in_block(Timing& timing) const override {
        const Block& x = timing.inputs[0];
        const std::optional<Length> length = timing.result.lengths.back() = x.lengths.back();
        if (!length || !length->is_time()) return timing.pointwise();
        const Value whole = timing.pointwise().value;
        const int axis = whole.last_axis(), order = 2 * sections_;
        Carry& carry = *timing.memory().new_carry("state", {whole.type(), with(whole.shape(), axis, order)}, axis);
        const Value first = splice({{convert(carry.kept, whole.type()), 0, carry.fill->now, 0}}, axis, order);
        const Value y =
            make<Cascade>(whole.graph(), {x.value, timing.value(1), first}, {x.present * length->count}, sections_);
        carry.next = {y.node, 1};
        carry.fill->next = order;
        return timing.giving(y);
    }

    int scanned_axis(const Node& node) const override { return rank_of(node.results[0].shape) - 1; }
    Scan scan_of(Lowering& lowering, const Node& node, const Loads& inputs, const Stores& stores) const override {
        const Shape& shape = node.results[0].shape;
        const int axis = scanned_axis(node);
        const LoadHook table = clw::broadcast(inputs[1], with(shape, axis, inputs[1].shape.back()));
        Scan scan{recurrence_of(table, inputs[0].type, sections_), axis, clw::broadcast(inputs[0], shape), stores[0]};
        if (inputs.size() == 2) return scan;
        scan.first_state = inputs[2];
        scan.last_state = stores[1];
        scan.count = lowering.index(node.numbers[0]);
        return scan;
    }

private:
    int sections_;
};

}  // namespace

Value cascade(Value x, Value sos) {
    const int count = static_cast<int>(sos.shape()[sos.rank() - 2]);
    const int kernels = static_cast<int>(divide_up(count, most_sections));
    for (int kernel = 0; kernel < kernels; ++kernel) {
        const int first = kernel * count / kernels, sections = (kernel + 1) * count / kernels - first;
        const auto realise = [=](const std::vector<HostValues>& arrays, const HostValues&) {
            HostValues values;
            for (auto next = arrays[0].begin(); next != arrays[0].end();) {
                filters::Sections all(count);
                for (filters::Section& section : all) {
                    for (filters::Real& coefficient : section) {
                        coefficient = (next++)->real();
                        if (!std::isfinite(coefficient))
                            fail(CLW_ERROR_FORMULA, "a coefficient is {}", static_cast<double>(coefficient));
                    }
                    if (section[3] == 0)
                        fail(CLW_ERROR_FORMULA, "a section has a0 = 0; each row is b0, b1, b2, a0, a1, a2");
                }
                for (const filters::Real value : filters::realisation(all, first, sections))
                    values.emplace_back(static_cast<double>(value));
            }
            return values;
        };
        const Shape shape =
            with(without(sos.shape(), sos.last_axis()), sos.rank() - 2, filters::size_of_realisation(sections));
        const std::string name = fmt::format("the coefficients of sections {} to {}", first + 1, first + sections);
        x = make<Cascade>(x.graph(), {x, from_host(name, {sos}, {info(x.type()).part, shape}, realise)}, {}, sections);
    }
    return x;
}

}  // namespace clw::graph
