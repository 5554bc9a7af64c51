#include <algorithm>
#include <charconv>

#include "formula/compile.hpp"

namespace clw::formula {
namespace {

// A bound number is given under the number of its input.
std::optional<int> input_of(const std::string& name) {
    int input = 0;
    const char* end = name.data() + name.size();
    return std::from_chars(name.data(), end, input).ptr == end ? std::optional(input) : std::nullopt;
}

DeviceChecks::Messages number_checks(const Values& roots, std::map<const graph::Node*, int>& checks) {
    std::vector<std::string> messages;
    for (const graph::Node* node : graph::nodes_of(roots)) {
        const std::optional<std::string> message = graph::message_of_check(*node);
        if (!message) continue;
        checks[node] = static_cast<int>(messages.size());
        messages.push_back(node->origin->say(*message));
    }
    return messages.empty() ? nullptr : std::make_shared<const std::vector<std::string>>(std::move(messages));
}

Compiled::Output describe_output(graph::Tape& tape, const graph::Output& output, Value root, const Values& readings,
                                 const Values& arrays, const std::map<const graph::Node*, int>& checks) {
    Compiled::Output described{root.type(), output.room, {}, tape.record(output.is_filled), {}, {}};
    const auto is_room = [](const Quantity& length, int64_t room) { return length.is(room); };
    if (!std::equal(output.lengths.begin(), output.lengths.end(), output.room.begin(), is_room)) {
        for (const Quantity& length : output.lengths) described.lengths.push_back(tape.record(length));
    }
    int pauses = readings.empty() ? 0 : graph::pauses_before(root);
    for (const Quantity& length : output.lengths) pauses = std::max(pauses, length.pauses());
    for (const graph::Node* node :
         graph::nodes_of(inserted(Values(readings.begin(), readings.begin() + pauses), 0, root))) {
        if (const auto check = checks.find(node); check != checks.end()) described.checks.push_back(check->second);
        const auto array = node->inputs.empty() ? std::find(arrays.begin(), arrays.end(), Value{node}) : arrays.end();
        if (array != arrays.end()) described.sources.push_back(static_cast<int>(array - arrays.begin()));
    }
    return described;
}

void describe_stream(Compiled& compiled, const graph::Timeline& timeline, const graph::Streamed& streamed) {
    graph::Tape& tape = compiled.tape;
    graph::Quantities serves(compiled.readings.size() + 1, 1);
    for (const Quantity& assumption : timeline.memory.assumptions())
        serves[assumption.pauses()] = both(serves[assumption.pauses()], assumption);
    compiled.serves = tape.record(serves[0]);
    for (size_t i = 0; i < compiled.readings.size(); ++i) compiled.readings[i].serves = tape.record(serves[i + 1]);
    compiled.rooms = timeline.memory.rooms();
    compiled.lengths_vary = true;
    for (const Quantity& requirement : timeline.memory.requirements()) tape.record(requirement);
    std::set<const graph::Register*> unused;
    for (const graph::Carry& carry : timeline.memory.carries()) unused.insert(carry.fill);
    for (const graph::Carry* carry : streamed.carries) {
        unused.erase(carry->fill);
        compiled.carries.push_back({carry->name,
                                    carry->origin->function,
                                    {carry->kept.type(), carry->kept.shape()},
                                    tape.record(carry->fill->next),
                                    tape.record(carry->renewed)});
    }
    for (const graph::Register& each : timeline.memory.registers()) {
        if (unused.count(&each) == 0) compiled.registers.emplace_back(each.name, tape.record(each.next));
    }
    compiled.has_news = tape.record(streamed.has_news);
    compiled.has_tail = timeline.clocks.has_tail();
    compiled.expects_full = timeline.has_expected_full;
}

}  // namespace

Compiled lower(Recipe& recipe, const Translation& translation, const graph::Backends& backends,
               const std::vector<Operand>& inputs, const BindResult& bind_result) {
    Compiled compiled;
    compiled.state_grades = translation.state_grades;
    recipe.reads_apart = true;
    graph::Lowering lowering(recipe, backends, compiled.tape);
    Values arrays = translation.inputs;
    auto next_input = inputs.begin();
    for (const Value array : arrays) {
        if (array) lowering.inputs[array.node] = *next_input++;
    }
    for (const graph::Carry* carry : translation.streamed.carries) {
        arrays.push_back(carry->kept);
        lowering.inputs[carry->kept.node] = recipe.bind(carry->kept.type(), dense_layout(carry->kept.shape()));
    }
    compiled.messages = number_checks(translation.roots, lowering.checks);
    std::vector<Operand> roots;
    const Values readings(translation.roots.begin() + translation.streamed.outputs.size(), translation.roots.end());
    for (const graph::Output& output : translation.streamed.outputs) {
        const Value root = translation.roots[roots.size()];
        compiled.outputs.push_back(describe_output(compiled.tape, output, root, readings, arrays, lowering.checks));
        const std::optional<Operand> own = bind_result && !translation.timeline
                                               ? bind_result(roots.size(), {root.type(), root.shape()})
                                               : std::nullopt;
        roots.push_back(own ? *own : recipe.bind(root.type(), dense_layout(root.shape())));
    }
    for (const Value parts : readings) {
        const int place =
            compiled.tape.record(graph::reading(parts.graph(), static_cast<int>(compiled.readings.size()), 0));
        compiled.readings.push_back({roots.emplace_back(recipe.temporary(parts.type(), parts.shape())), place, 0});
    }
    compiled.only_reads = translation.only_reads;
    if (compiled.messages) lowering.device_checks = recipe.bind(ElementType::i32, {});
    graph::emit(lowering, translation.kernels, roots, static_cast<int>(readings.size()));
    compiled.slots = lowering.slots();

    for (const Quantity& requirement : translation.requirements) compiled.tape.record(requirement);
    for (const graph::Axes& axes : translation.axes)
        compiled.axes.push_back(
            {compiled.tape.record(axes.step.size), axes.step.is_frequency, axes.time_axis, axes.is_regular});
    if (translation.timeline) describe_stream(compiled, *translation.timeline, translation.streamed);
    for (const auto& [name, place] : compiled.tape.givens()) {
        const std::optional<int> input = input_of(name);
        input ? void(compiled.bound_numbers.emplace_back(*input, place))
              : void(compiled.givens.emplace_back(name, place));
    }
    for (const graph::Calculation* setting : graph::calculations_of(translation.settings)) {
        if (setting->kind == graph::Calculation::Kind::given) compiled.fixed_inputs.insert(*input_of(setting->text));
    }
    return compiled;
}

}  // namespace clw::formula
