#include "formula/block_formula.hpp"

#include <algorithm>

namespace clw::formula {
namespace {

constexpr int64_t step_between_plans = 16;
constexpr int64_t least_longest = 4096;  // a shorter block's time goes into its launches
constexpr int surveyed_blocks = 3;

std::map<std::string, Number> registers_after(const Compiled& compiled, const std::vector<Number>& numbers) {
    std::map<std::string, Number> registers;
    for (const auto& [name, place] : compiled.registers) registers.emplace(name, numbers[place]);
    return registers;
}

bool takes_kept(const Compiled& compiled, const std::map<std::string, Signal::Kept>& kept) {
    return std::all_of(compiled.carries.begin(), compiled.carries.end(), [&](const Compiled::Carried& carry) {
        const auto found = kept.find(carry.name);
        return found == kept.end() ||
               (found->second.array.type == carry.kept.element && found->second.array.shape() == carry.kept.shape);
    });
}

}  // namespace

void Signal::restart() {
    registers.clear();
    kept.clear();
    has_tail = false;
}

BlockFormula::BlockFormula(std::string_view text, std::string_view names, Signal& signal)
    : Formula(text), names_(result_names(names)), signal_(signal) {}

std::vector<int64_t> BlockFormula::longest_lengths() const {
    std::vector<int64_t> lengths{signal_.full};
    while (!expects_full_ && lengths.back() / step_between_plans >= least_longest)
        lengths.push_back(lengths.back() / step_between_plans);
    return lengths;
}

graph::Cuts BlockFormula::cuts_for(int64_t longest, bool expects_full, int64_t length, bool is_flush) const {
    return {signal_.full,      longest, signal_.records, expects_full,     {}, length, is_flush,
            signal_.registers, {},      false,           signal_.list_room};
}

std::string BlockFormula::key_for(Context& context, const graph::Cuts& cuts, const Actuals& actuals) const {
    PlanKey key = key_of(context, names_, actuals);
    key.add(cuts.longest);
    key.add(cuts.records);
    key.add(cuts.list_room);
    key.add(cuts.expects_full);
    return key.text();
}

std::optional<Launch> BlockFormula::find(Context& context, const graph::Cuts& cuts, const Actuals& actuals) {
    return variants_.find(key_for(context, cuts, actuals), cuts, actuals,
                          [&](const Compiled& compiled) { return takes_kept(compiled, signal_.kept); });
}

std::shared_ptr<Program> BlockFormula::make(Context& context, const graph::Cuts& cuts, const Actuals& actuals) {
    Request request = request_for(context, actuals, names_);
    request.blocks = {signal_.input, signal_.axis, cuts};
    for (const auto& [name, kept] : signal_.kept)
        request.blocks->cuts.kept[name] = {kept.array.type, kept.array.shape()};
    request.blocks->cuts.rooms = rooms_;
    auto program = std::make_shared<Program>(context, script(), request, actuals, GivenResults());
    note_settings(*program);
    if (cuts.expects_full) expects_full_ = program->compiled().expects_full;
    for (const auto& [name, room] : program->compiled().rooms) rooms_[name] = std::max(rooms_[name], room);
    variants_.add(key_for(context, cuts, actuals), program);
    return program;
}

// The plan for full blocks is tried first, and is the only one for the longest unless it takes them to be full.
Launch BlockFormula::launch_for(Context& context, const graph::Cuts& wanted, const Actuals& actuals) {
    graph::Cuts cuts = wanted;
    cuts.expects_full = cuts.longest == signal_.full;
    if (std::optional<Launch> launch = find(context, cuts, actuals)) return std::move(*launch);
    if (cuts.expects_full && !variants_.has(key_for(context, cuts, actuals))) {
        make(context, cuts, actuals);
        if (std::optional<Launch> launch = find(context, cuts, actuals)) return std::move(*launch);
    }
    if (cuts.expects_full && expects_full_) {
        cuts.expects_full = false;
        if (std::optional<Launch> launch = find(context, cuts, actuals)) return std::move(*launch);
    }
    const std::shared_ptr<Program> program = make(context, cuts, actuals);
    return {program, actuals, program->played(actuals, cuts)};
}

// Where nothing was kept, a carry is an array of which nothing is read.
Launch BlockFormula::with_arrays(Context& context, Launch launch) const {
    for (const Compiled::Carried& carry : launch.program->compiled().carries) {
        const auto found = signal_.kept.find(carry.name);
        launch.actuals.push_back(
            {found != signal_.kept.end() ? found->second.array : allocate_for_kernels(context, carry.kept), {}});
    }
    launch.outputs = launch.program->outputs_for(context, launch.numbers, {});
    return launch;
}

Launch BlockFormula::plan(Context& context, int64_t length, bool is_flush) {
    const std::vector<int64_t> lengths = longest_lengths();
    const int64_t longest =
        *std::find_if(lengths.rbegin(), lengths.rend(), [&](int64_t most) { return most >= length; });
    planned_ = cuts_for(longest, false, length, is_flush);
    return with_arrays(context, launch_for(context, planned_, actuals(context, {})));
}

void BlockFormula::start(Context& context, Launch& launch) {
    while (!launch.program->run(context, launch.actuals, launch.numbers, launch.outputs, planned_.readings)) {
        launch.actuals.resize(launch.actuals.size() - launch.program->compiled().carries.size());
        launch = with_arrays(context, launch_for(context, planned_, launch.actuals));
    }
    const Compiled& compiled = launch.program->compiled();
    std::map<std::string, Signal::Kept> kept;
    auto next = launch.outputs.end() - compiled.carries.size();
    for (const Compiled::Carried& carry : compiled.carries) {
        if (launch.numbers[carry.fill] != 0.0) kept.emplace(carry.name, Signal::Kept{*next, carry.function});
        ++next;
    }
    signal_.registers = registers_after(compiled, launch.numbers);
    signal_.kept = std::move(kept);
    signal_.has_tail = compiled.has_tail;
    conclude(*launch.program, launch.numbers, launch.outputs, names_.size());
}

std::vector<std::string> BlockFormula::survey(Context& context) {
    const Actuals inputs = actuals(context, {});
    graph::Cuts cuts = cuts_for(signal_.full, true, signal_.full, false);
    const std::optional<Launch> known = find(context, cuts, inputs);
    const std::shared_ptr<Program> program = known ? known->program : make(context, cuts, inputs);
    std::vector<std::string> carriers;
    for (int block = 0; block < surveyed_blocks; ++block) {
        cuts.readings.resize(program->compiled().readings.size());
        const std::vector<Number> numbers = program->played(inputs, cuts);
        for (const Compiled::Carried& carry : program->compiled().carries) {
            if (numbers[carry.fill] != 0.0 || !cuts.readings.empty()) carriers.push_back(carry.function);
        }
        cuts.registers = registers_after(program->compiled(), numbers);
    }
    return carriers;
}

void BlockFormula::rehearse(Context& context) {
    const Actuals inputs = actuals(context, {});
    std::set<const Program*> seen;
    for (const int64_t longest : longest_lengths()) {
        for (const int64_t length : {longest, int64_t{0}}) {
            try {
                Launch launch = launch_for(context, cuts_for(longest, false, length, false), inputs);
                if (!seen.insert(launch.program.get()).second) continue;
                launch = with_arrays(context, std::move(launch));
                std::vector<int64_t> readings;
                launch.program->run(context, launch.actuals, launch.numbers, launch.outputs, readings, true);
            } catch (const LocatedError&) {
                // A formula may take only full blocks, and those are refused when they are planned.
            }
        }
    }
}

}  // namespace clw::formula
