#include "formula/language/continuity.hpp"

#include <algorithm>

#include "formula/graph/views.hpp"
#include "formula/language/builder.hpp"

namespace clw::formula {
namespace {

Graph from_sample(const Graph& x, int64_t first) {
    return graph::slice(x, last_axis(x), first, x->shape.back() - first);
}

// The axis of an input, counted as Node::time, that a node takes its own such axis from; 0 if none.
int time_of_input(const Node& node, const Node& input, int time) {
    if (time <= 0 || !(node.as<Operation>() || node.as<Node::View>())) return 0;
    const int rank = rank_of(input.shape);
    const int64_t length = node.shape[rank_of(node.shape) - time];
    if (time <= rank && input.shape[rank - time] == length) return time;
    const auto same = std::find(input.shape.rbegin(), input.shape.rend(), length);
    return node.as<Operation>() || same == input.shape.rend() ? 0 : static_cast<int>(same - input.shape.rbegin()) + 1;
}

}  // namespace

const Site* Signal::holding_over() const {
    for (const auto& [number, site] : sites) {
        if (site.holds_over()) return &site;
    }
    return nullptr;
}

void Signal::restart() {
    for (auto& [number, site] : sites) site = {site.function, site.runs, std::nullopt};
}

Continuity::Joined Continuity::join(const char* function, const Graph& x) {
    if (!signal_) return {-1, x};
    const int number = sites_++;
    Site& site = signal_->sites[number];
    site.function = function;
    if (!signal_->settled) site.runs = x->time == 1;
    if (!site.runs) return {-1, x};
    const auto found = kept_.find(number);
    if (found == kept_.end()) return {number, x, 0, site.skip};
    const Graph kept = graph::convert(found->second, x->type);
    if (without(kept->shape, last_axis(kept)) != without(x->shape, last_axis(x))) {
        refuse("the signal had the shape {}, and now has {}; flush the stream before its channels change",
               describe(kept->shape), describe(x->shape));
    }
    return {number, graph::concatenate({kept, x}, last_axis(x)), kept->shape.back(), site.skip};
}

void Continuity::keep_from(const Joined& joined, int64_t first, int64_t skip) {
    if (joined.site < 0) return;
    const bool any = first < joined.samples->shape.back();
    remainders_.push_back({joined.site, any ? from_sample(joined.samples, first) : nullptr, skip});
}

Continuity::Joined Continuity::join_at_frame(const char* function, const Graph& x) {
    Joined joined = join(function, x);
    const int64_t skipped = std::min(joined.skip, joined.samples->shape.back());
    joined.samples = from_sample(joined.samples, skipped);
    joined.skip -= skipped;
    return joined;
}

void Continuity::use_up(const Joined& joined, int64_t used) {
    keep_from(joined, used, joined.skip + std::max<int64_t>(used - joined.samples->shape.back(), 0));
}

// The host adds up the phase exactly. Only its copy for the kernel is rounded, to 2^-53 of a cycle.
Term Continuity::start_phase(Tape& tape, const Term& step, int64_t count) {
    Site* const site = &signal_->sites[sites_++];
    Term phase = whole(0);
    phase.number.sources = {signal_->input};
    phase.number.entry = tape.add([site, count, step = step.number](const std::vector<Number>& played) {
        const auto units = static_cast<int64_t>((step.entry < 0 ? step.value : played[step.entry]).real());
        site->next_phase = site->runs ? site->phase + static_cast<uint64_t>(units) * count : 0;
        constexpr uint64_t held_by_double = ~uint64_t{0x7FF};
        return Number(static_cast<double>(static_cast<int64_t>(site->phase & held_by_double)));
    });
    return phase;
}

Graph Continuity::follow_oscillator(const Graph& values, bool counts_time) {
    if (!signal_) return values;
    if (!signal_->settled) signal_->sites[sites_ - 1].runs = counts_time;
    const Graph followed = counts_time ? graph::in_time(values, 1) : values;
    oscillators_[followed] = sites_ - 1;
    return followed;
}

void Continuity::settle(const std::vector<GraphOutput>& outputs) {
    if (!signal_ || signal_->settled) return;
    std::set<std::pair<Graph, int>> seen;
    for (const GraphOutput& output : outputs) find_oscillators(output.graph, 0, seen);
    signal_->settled = true;
}

void Continuity::find_oscillators(const Graph& node, int time, std::set<std::pair<Graph, int>>& seen) {
    if (node->time != 0) time = node->time;
    if (!seen.emplace(node, time).second) return;
    if (time == 1 && oscillators_.count(node) != 0) signal_->sites[oscillators_[node]].runs = true;
    for (const Graph& input : node->inputs) find_oscillators(input, time_of_input(*node, *input, time), seen);
}

}  // namespace clw::formula
