// Joins kernels that walk the same data: folds with each other and with the work on their totals, maps with each other,
// and a transform with the one kernel that reads its results.
#include <algorithm>

#include "formula/graph/primitive.hpp"
#include "formula/passes/dependence.hpp"
#include "formula/passes/passes.hpp"

namespace clw::graph {
namespace {

// A row stays in the cache between two walks if it has no more values than this, with the neighbours that share its
// lines.
constexpr int64_t most_cached_values = 16384;
constexpr int64_t most_rows_in_a_line = 32;
constexpr size_t most_stages = 4, most_totals = 12, most_stores = 12, most_kept_arrays = 2;
constexpr int64_t most_terms_in_a_hook = 16;

using ValueSet = std::set<Value>;

struct Member : Kernel {
    ValueSet reads;  // from memory

    Values stored() const {
        Values values;
        for (const Store& store : stores) values.push_back(store.value());
        return values;
    }
    Values totals() const {
        Values values;
        for (const Values& stage : stages) values.insert(values.end(), stage.begin(), stage.end());
        return values;
    }
    bool is_map() const { return !anchor && stages.empty(); }
    bool makes(Value x) const {
        return std::any_of(stores.begin(), stores.end(), [&](const Store& store) { return store.value() == x; });
    }
    // What it walks through.
    Value terms() const { return stages.empty() ? stores[0].value() : stages[0][0].node->inputs[0]; }
    int axis() const { return stages[0][0].node->as<Reducing>()->axis; }
    // Its one result that is only for other kernels, if it has just one.
    const Store* temporary() const {
        const auto is_temporary = [](const Store& store) { return store.root < 0; };
        return std::count_if(stores.begin(), stores.end(), is_temporary) == 1
                   ? &*std::find_if(stores.begin(), stores.end(), is_temporary)
                   : nullptr;
    }
};

int weight_of(const Member& member) {
    int weight = 0;
    for (const Value x : values_behind(member.stored(), member.reads))
        weight += own_weight(x, member.reads.count(x) != 0 || !x.node->as<Hooked>());
    for (const Value x : member.stored()) weight += own_weight(x, true);
    return weight;
}

bool stays_in_cache(const Shape& shape, int axis) {
    const int64_t inner = element_count({shape.begin() + axis + 1, shape.end()});
    return shape[axis] * std::min(inner, most_rows_in_a_line) <= most_cached_values;
}

// The last stage whose totals x needs; -1 if none.
int stage_needed(const Member& member, Value x) {
    const Values behind = values_behind({x}, member.reads);
    int stage = static_cast<int>(member.stages.size()) - 1;
    const auto is_behind = [&](Value total) { return std::binary_search(behind.begin(), behind.end(), total); };
    while (stage >= 0 && std::none_of(member.stages[stage].begin(), member.stages[stage].end(), is_behind)) --stage;
    return stage;
}

// Adds the later kernel's folds to the stages, and says how its stores are made. False if one would need another row.
bool join_folds(Member& joined, const Member& later) {
    const Shape& shape = joined.terms().shape();
    const bool walks_again = stays_in_cache(shape, joined.axis());
    const Values earlier_totals = joined.totals();
    RowDependence on_earlier(shape, joined.axis(), earlier_totals, joined.reads);
    if (!later.is_map()) {
        if (later.terms().shape() != shape || later.axis() != joined.axis()) return false;
        const size_t stage = stage_needed(joined, later.terms()) + 1;
        if (stage > 0 && !(walks_again && on_earlier.is_for_each_term(later.terms()))) return false;
        joined.stages.resize(std::max(joined.stages.size(), stage + 1));
        joined.stages[stage].insert(joined.stages[stage].end(), later.stages[0].begin(), later.stages[0].end());
    }
    RowDependence on_all(shape, joined.axis(), joined.totals(), joined.reads);
    for (Kernel::Store store : later.stores) {
        const Value x = store.value();
        if (on_all.is_for_each_row(x)) {
            store.path = {x};
        } else if (later.is_map() && walks_again && on_all.is_for_each_term(x)) {
            store.is_map = true;
        } else if (later.is_map() || on_earlier.depends(x, later.totals())) {
            return false;
        }
        joined.stores.push_back(store);
    }
    return joined.stages.size() <= most_stages && joined.totals().size() <= most_totals;
}

bool join_maps(Member& joined, const Member& later) {
    const Value x = later.terms();
    if (!later.is_map() || x.shape() != joined.terms().shape()) return false;
    for (const Value made : joined.stored()) {
        if (later.reads.count(made) != 0 && !is_element_wise_in({x}, made, later.reads)) return false;
    }
    joined.stores.push_back(later.stores[0]);
    return true;
}

// The later kernel is as the grouping pass made it.
std::optional<Member> joined(const Member& earlier, const Member& later) {
    const auto is_shared = [&](Value x) {
        return earlier.makes(x) || (earlier.reads.count(x) != 0 && element_count(x.shape()) > 1);
    };
    if (earlier.anchor || later.anchor || earlier.pauses != later.pauses || !same(earlier.is_needed, later.is_needed) ||
        element_count(earlier.terms().shape()) == 0 || std::none_of(later.reads.begin(), later.reads.end(), is_shared))
        return std::nullopt;
    Member both = earlier;
    for (const Value x : later.reads) {
        if (!earlier.makes(x)) both.reads.insert(x);
    }
    const bool fits = (earlier.is_map() ? join_maps(both, later) : join_folds(both, later)) &&
                      both.stores.size() <= most_stores && weight_of(both) <= 3 * max_weight / 2;
    return fits ? std::optional(both) : std::nullopt;
}

// Whether the consumer takes that value in its anchor's or its folds' inputs alone, and there at their own index.
bool takes_in_step(const Member& consumer, Value made) {
    Values inputs, anchors = consumer.totals();
    if (consumer.anchor) anchors.push_back({consumer.anchor});
    ValueSet ends = consumer.reads;
    ends.insert(anchors.begin(), anchors.end());
    for (const Value anchor : anchors) inputs.push_back(anchor.node->inputs[0]);
    const Values beside = values_behind(consumer.stored(), ends);
    return std::count(beside.begin(), beside.end(), made) == 0 && is_element_wise_in(inputs, made, consumer.reads);
}

// A transform feeds folds, or another transform along its axis. A scan feeds folds along its axis. A short fold goes
// into a transform's load.
bool can_feed(const Member& producer, const Member& consumer) {
    const Value made = producer.temporary()->value(), first = producer.temporary()->path.front();
    const auto* next = consumer.anchor ? consumer.anchor->as<Transforming>() : nullptr;
    if (producer.pauses != consumer.pauses || !consumer.feeders.empty() || !takes_in_step(consumer, made)) return false;
    if (first != made && !is_element_wise_in({made}, first, producer.reads)) return false;
    if (const auto* fold = first.node->as<Reducing>()) {
        const int64_t terms = producer.terms().shape()[fold->axis];
        return next && producer.feeders.empty() && producer.stores.size() == 1 && producer.totals().size() == 1 &&
               first.result == 0 && terms > 0 && terms <= most_terms_in_a_hook &&
               terms * weight_of(producer) <= 8 * max_weight;
    }
    const auto* transform = first.node->as<Transforming>();
    if (transform && next) {
        return next->axis == transform->axis && producer.feeders.empty() &&
               made.shape()[next->axis] == input_length(next->kind, consumer.anchor->numbers[0].whole());
    }
    if (consumer.stages.size() != 1 ||
        std::any_of(consumer.stores.begin(), consumer.stores.end(), std::mem_fn(&Kernel::Store::is_map)))
        return false;
    const auto* scan = first.node->as<Scanning>();
    return transform || (scan && first.result == 0 && scan->scanned_axis(*first.node) == consumer.axis());
}

// It keeps the first arrays or views of the terms' shape that its element-wise work reads. It settles the last values
// that are one for each row.
void plan_further_walks(Member& member) {
    Values walked, others;
    for (const Kernel::Store& store : member.stores) (store.is_map ? walked : others).push_back(store.value());
    if (walked.empty() && member.stages.size() < 2) return;
    const Shape& shape = member.terms().shape();
    const Values totals = member.totals();
    for (const Value total : totals) walked.push_back(total.node->inputs[0]);
    ValueSet ends = member.reads;
    ends.insert(totals.begin(), totals.end());
    const Values elsewhere = values_behind(others, ends);
    for (const Value x : values_behind(walked, ends)) {
        const bool is_first = ends.count(x) != 0 || !is_element_wise(x);
        if (is_first && x.shape() == shape && !std::binary_search(elsewhere.begin(), elsewhere.end(), x) &&
            stage_needed(member, x) < 0 && is_element_wise_in(walked, x, ends) && member.kept.size() < most_kept_arrays)
            member.kept.push_back(x);
    }
    RowDependence rows(shape, member.axis(), totals, member.reads);
    ValueSet last = member.reads;
    for (const Value x : values_behind(walked, ends)) {
        if (rows.is_for_each_row(x)) last.insert(x);
    }
    member.settled.resize(member.stages.size());
    for (const Value x : values_behind(walked, last)) {
        if (rows.is_for_each_row(x) && ends.count(x) == 0) member.settled[stage_needed(member, x)].push_back(x);
    }
}

class Merging {
public:
    // As the emit pass does, it takes a value from memory if an earlier kernel has stored it.
    void add(const Kernel& kernel) {
        Member member{kernel, {}};
        for (const Value x : values_behind(member.stored(), in_memory_)) {
            if (in_memory_.count(x) != 0 || (x.node->inputs.empty() && x.rank() > 0)) member.reads.insert(x);
        }
        for (const Value x : member.stored()) in_memory_.insert(x);
        for (size_t i = members_.size(); i-- > 0;) {
            std::optional<Member> both = joined(members_[i], member);
            if (!both || waits_for_others_after(member, i)) continue;
            members_[i] = std::move(*both);
            return;
        }
        members_.push_back(std::move(member));
    }

    std::vector<Kernel> finish() {
        for (Member& member : members_) {
            const auto is_idle = [&](const Kernel::Store& store) {
                return store.root < 0 && readers_of(store.value()).empty();
            };
            std::vector<Kernel::Store>& stores = member.stores;
            if (!std::all_of(stores.begin(), stores.end(), is_idle))
                stores.erase(std::remove_if(stores.begin(), stores.end(), is_idle), stores.end());
            plan_further_walks(member);
        }
        order();
        for (size_t i = 0; i < members_.size();) feed_from(i) ? void(members_.erase(members_.begin() + i)) : void(++i);
        return {members_.begin(), members_.end()};
    }

private:
    std::vector<size_t> readers_of(Value x) const {
        std::vector<size_t> readers;
        for (size_t i = 0; i < members_.size(); ++i) {
            if (members_[i].reads.count(x) != 0) readers.push_back(i);
        }
        return readers;
    }

    // Adds the kernels that this one needs, each after those that it needs itself.
    void add_sources(const Member& member, std::vector<size_t>& sources, std::set<size_t>& seen) const {
        for (const Value x : member.reads) {
            const auto source = std::find_if(members_.begin(), members_.end(), [&](const Member& other) {
                return other.makes(x) && other.reads.count(x) == 0;
            });
            if (source == members_.end() || !seen.insert(source - members_.begin()).second) continue;
            add_sources(*source, sources, seen);
            sources.push_back(source - members_.begin());
        }
    }

    // Whether it needs a third kernel that itself needs this earlier one.
    bool waits_for_others_after(const Member& member, size_t earlier) const {
        std::vector<size_t> sources;
        std::set<size_t> seen{earlier};
        add_sources(member, sources, seen);
        return std::any_of(sources.begin(), sources.end(), [&](size_t source) {
            const ValueSet& reads = members_[source].reads;
            return std::any_of(reads.begin(), reads.end(), [&](Value x) { return members_[earlier].makes(x); });
        });
    }

    void order() {
        std::vector<size_t> sorted;
        std::set<size_t> seen;
        for (size_t i = 0; i < members_.size(); ++i) {
            if (!seen.insert(i).second) continue;
            add_sources(members_[i], sorted, seen);
            sorted.push_back(i);
        }
        std::vector<Member> members;
        for (const size_t i : sorted) members.push_back(std::move(members_[i]));
        members_ = std::move(members);
    }

    bool feed_from(size_t index) {
        const Member& producer = members_[index];
        if (!producer.temporary()) return false;
        const Value made = producer.temporary()->value();
        const std::vector<size_t> readers = readers_of(made);
        if (readers.size() != 1 || element_count(made.shape()) == 0 || !can_feed(producer, members_[readers[0]]))
            return false;
        Member both = members_[readers[0]];
        for (const Kernel::Store& store : producer.stores) {
            if (store.root < 0) continue;
            if (!readers_of(store.value()).empty()) return false;
            both.stores.push_back(store);
            both.is_needed = either(both.is_needed, producer.is_needed);
        }
        both.reads.erase(made);
        both.reads.insert(producer.reads.begin(), producer.reads.end());
        if (producer.anchor) both.feeders = inserted(producer.feeders, 0, producer.anchor);
        if (weight_of(both) > 2 * max_weight) return false;
        members_[readers[0]] = std::move(both);
        return true;
    }

    std::vector<Member> members_;
    ValueSet in_memory_;
};

}  // namespace

std::vector<Kernel> merge(const std::vector<Kernel>& kernels) {
    Merging merging;
    for (const Kernel& kernel : kernels) merging.add(kernel);
    return merging.finish();
}

}  // namespace clw::graph
