// Keeps peaks apart. Each choice can depend on the one before through the whole list, so the host makes them.
#include <algorithm>

#include "codegen/map.hpp"
#include "formula/graph/events.hpp"
#include "formula/primitives/primitives.hpp"
#include "runtime/transfer.hpp"

namespace clw::graph {
namespace {

// As `thinned`.
std::vector<int64_t> thin_out(const std::vector<uint8_t>& states, const std::vector<int64_t>& positions,
                              const std::vector<uint64_t>& keys, int64_t distance) {
    std::vector<size_t> members;
    for (size_t i = 0; i < states.size(); ++i) {
        if (states[i] != no_candidate) members.push_back(i);
    }
    std::vector<std::pair<uint64_t, int64_t>> highest_first;
    for (const size_t i : members) highest_first.emplace_back(~keys[i], highest_first.size());
    std::sort(highest_first.begin(), highest_first.end());

    std::vector<uint8_t> fates = states;
    const auto count = static_cast<int64_t>(members.size());
    for (const auto& [key, own] : highest_first) {
        const uint8_t fate = fates[members[own]];
        for (const int64_t step : {-1, 1}) {
            for (int64_t near = own + step; fate != no_candidate && near >= 0 && near < count &&
                                            std::abs(positions[members[near]] - positions[members[own]]) < distance;
                 near += step) {
                uint8_t& other = fates[members[near]];
                if (other != no_candidate) other = fate == candidate ? no_candidate : candidate_that_may_yet_lose;
            }
        }
    }
    std::vector<int64_t> results;
    int64_t latest = -1;
    for (size_t i = 0; i < fates.size(); ++i) {
        if (fates[i] == candidate) latest = positions[i];
        results.push_back(fates[i] == candidate_that_may_yet_lose ? -2 : latest);
    }
    return results;
}

template <class Element>
std::vector<Element> first_of(Context& context, const Binding& binding, int64_t count) {
    std::vector<Element> values(count);
    download(context, *binding.storage, 0, values.data(), count * static_cast<int64_t>(sizeof(Element)));
    return values;
}

class Thinning : public BlockAnchor {
public:
    explicit Thinning(int64_t distance) : distance_(distance) {}

    std::string text() const override { return fmt::format("thinned to {}", distance_); }
    Types results(const Node& node) const override { return {{ElementType::i64, node.inputs[0].shape()}}; }

    void add_kernels(Lowering& lowering, const Node& node, const Loads& inputs, const Stores& stores) const override {
        Recipe& recipe = lowering.recipe;
        std::vector<Assignment> assignments;
        std::vector<Operand> arrays;
        std::vector<int> slots;
        for (const LoadHook& load : {inputs[0], inputs[1], converted(inputs[2], ElementType::u64)}) {
            slots.push_back(arrays.emplace_back(recipe.temporary(load.type, load.shape)).slot);
            assignments.push_back({load, store_to(arrays.back())});
        }
        add_map(recipe, assignments);
        // The results take the place of the positions.
        const auto work = [slots, count_slot = lowering.number(node.numbers[0]).slot, distance = distance_](
                              Context& context, const std::vector<Binding>& bindings) {
            const auto count = static_cast<int64_t>(bindings[count_slot].number.real());
            const std::vector<int64_t> results =
                thin_out(first_of<uint8_t>(context, bindings[slots[0]], count),
                         first_of<int64_t>(context, bindings[slots[1]], count),
                         first_of<uint64_t>(context, bindings[slots[2]], count), distance);
            upload(context, *bindings[slots[1]].storage, 0, results.data(),
                   count * static_cast<int64_t>(sizeof(int64_t)));
        };
        recipe.add(host_step("the distance between peaks, on the host", slots, work));
        add_map(recipe, load_from(arrays[1]), *stores[0]);
    }

private:
    int64_t distance_;
};

}  // namespace

Value thinned(Value states, Value positions, Value keys, const Quantity& count, int64_t distance) {
    return make<Thinning>(states.graph(), {states, positions, keys}, {count}, distance);
}

}  // namespace clw::graph
