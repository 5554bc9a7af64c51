#include <algorithm>

#include "formula/passes/passes.hpp"

namespace clw::graph {
namespace {

// A value that a block lacks has the length 0 where it varies, or else along its vacant axis, or else its last.
Output output_of(const Block& block) {
    Output output{packed(block), block.counts(), block.value.shape(), block.is_filled()};
    if (block.present.is(1)) return output;
    const auto varying =
        std::find_if(block.lengths.begin(), block.lengths.end(), [](const auto& l) { return l.has_value(); });
    const int axis = varying != block.lengths.end() ? static_cast<int>(varying - block.lengths.begin())
                     : block.vacant_axis >= 0       ? block.vacant_axis
                                                    : block.value.last_axis();
    if (axis >= 0) output.lengths[axis] = output.lengths[axis] * block.present;
    return output;
}

// A carry may be needed only by the next value of another.
std::vector<const Carry*> carries_for(const std::deque<Carry>& all, Values roots) {
    std::vector<const Carry*> needed;
    for (size_t before = SIZE_MAX; before != needed.size();) {
        before = needed.size();
        const std::vector<const Node*> nodes = nodes_of(roots);
        for (const Carry& carry : all) {
            const bool is_read = std::count(nodes.begin(), nodes.end(), carry.kept.node) > 0;
            if (!is_read || std::count(needed.begin(), needed.end(), &carry) > 0) continue;
            needed.push_back(&carry);
            roots.push_back(carry.next);
        }
    }
    return needed;
}

}  // namespace

Output whole_output(Value value) { return {value, {value.shape().begin(), value.shape().end()}, value.shape()}; }

Streamed stream(Timeline& timeline, const Values& values, size_t results) {
    Streamed streamed;
    Values roots;
    for (const Value value : values) {
        const Block block = timeline.block_of(value);
        const Output& output = streamed.outputs.emplace_back(output_of(block));
        roots.push_back(output.value);
        if (roots.size() > results) continue;
        streamed.has_news =
            either(streamed.has_news, output.is_filled.is_constant() ? block.updated : output.is_filled);
        streamed.runs_in_time = streamed.runs_in_time && block.runs_in_time();
        if (block.per_block_origin && block.runs_in_time() && !timeline.cuts.records && !streamed.per_block_origin) {
            streamed.per_block_origin = block.per_block_origin;
            streamed.per_block_result = roots.size() - 1;
        }
    }
    streamed.carries = carries_for(timeline.memory.carries(), roots);
    for (const Carry* carry : streamed.carries) {
        streamed.outputs.push_back(whole_output(carry->next));
        streamed.outputs.back().is_filled = less(0, carry->fill->next);
    }
    return streamed;
}

}  // namespace clw::graph
