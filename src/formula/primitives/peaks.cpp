// scipy.signal.find_peaks. One pass over the samples lists the ends of peaks and plateaus, and all else is work on that
// list. Along time, samples wait from the first peak that is not decided, and the next block looks at them again.
#include <algorithm>

#include "formula/graph/events.hpp"
#include "formula/graph/neighbourhoods.hpp"
#include "formula/graph/order.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

using Measured = PeakConditions::Measure;
constexpr int peak_results = static_cast<int>(PeakResult::right_ip) + 1;

Value whole_work(const char* expression, const Values& inputs) { return map({ElementType::i64, expression}, inputs); }
Value real_work(const char* expression, const Values& inputs) { return map({ElementType::f64, expression}, inputs); }
Value truth_of(const char* expression, const Values& inputs) { return map({ElementType::u8, expression}, inputs); }

// One block's search. Its lists have an entry for each end; `keep_` says which are the left ends of peaks.
class PeakSearch {
public:
    PeakSearch(Timing& timing, const PeakConditions& conditions)
        : timing_(timing),
          graph_(*timing.node.graph),
          conditions_(conditions),
          x_(timing.inputs[0]),
          runs_(x_.lengths[1] && x_.lengths[1]->is_time()) {
        gather_inputs();
        list_ends();
        measure_tops();
        if (conditions.distance > 1) thin();
        measure_sides();
    }

    Block finish() {
        Length length{Length::Kind::plain, 0, nullptr, 0, List()};
        Quantity start = 0, first_row = 0;
        if (runs_) start = wait_for_undecided(length);
        if (x_.lengths[0] && x_.lengths[0]->is_time()) first_row = count_rows(length);
        for (const int axis : {0, 1}) {
            if (!x_.lengths[axis] || x_.lengths[axis]->kind == Length::Kind::time ||
                x_.lengths[axis]->kind == Length::Kind::plain)
                continue;
            timing_.depends_on_cuts();
            if (x_.lengths[axis]->is_signal() && !length.is_time()) length.kind = Length::Kind::cut;
        }
        Lists::Places kept = timing_.lists().places(keep_);
        length.count = kept.count;
        length.list->source = kept.count.node;
        if (runs_ && x_.room(0) > 1) {
            const Value times =
                whole_work("$0 < $1 ? $2 : $3", {positions(graph_, kept.positions.shape()[0]), whole(kept.count),
                                                 gather(left_, 0, kept.positions), whole(count_)});
            kept.positions = gather(kept.positions, 0, {sorted(convert(times, ElementType::u32)).node, 1});
            length.list->is_interleaved = true;
        }
        Values all;
        for (int i = 0; i < peak_results; ++i) {
            const auto result = static_cast<PeakResult>(i);
            const Value values = gather(results_[result], 0, kept.positions);
            const bool is_place = result <= PeakResult::right_base || result >= PeakResult::left_ip;
            const Quantity origin = result == PeakResult::row ? first_row : is_place ? start : 0;
            all.push_back(origin.is(0)
                              ? values
                              : map({values.type(), "$0 + $1"}, {values, number(graph_, origin, values.type())}));
        }
        timing_.result.others = without(all, 0);
        if (length.is_time()) timing_.result.present = 1;
        return timing_.giving(all[0], 0, length);
    }

private:
    Value whole(const Quantity& value) const { return whole_number(graph_, value); }
    Quantity goes_on() const { return runs_ ? 1 - timing_.clocks().is_flush() : 0; }

    // The samples, and the bounds that follow them, with what has waited.
    void gather_inputs() {
        const auto with_kept = [&](const Block& block) {
            if (!runs_ || !block.lengths[1]) return block.value;
            return queues_
                .emplace_back(timing_.memory(), "undecided samples", block, 1,
                              conditions_.reach < beyond ? 2 * conditions_.reach : 0)
                .all();
        };
        samples_ = with_kept(x_);
        if (samples_.shape()[1] == 0) samples_ = shifted(samples_, 1, 0, 1);
        if (samples_.shape()[0] == 0) samples_ = shifted(samples_, 0, 0, 1);
        count_ = runs_ ? queues_[0].count() : x_.present * x_.count(1);
        auto input = timing_.inputs.begin();
        for (int measure = 0; measure < Measured::measures; ++measure) {
            for (const int end : {0, 1})
                bounds_[measure][end] = conditions_.bounds[measure][end] ? with_kept(*++input) : Value();
        }
    }

    // Of [rows or 1, samples or 1].
    Value at(Value values, Value position) const {
        const int64_t length = values.shape()[1];
        if (element_count(values.shape()) == 1) return reshape(values, {});
        const Value place = values.shape()[0] == 1 ? position
                            : length == 1
                                ? row_
                                : whole_work("$0 * $1 + clamp($2, 0L, $1 - 1)", {row_, whole(length), position});
        return gather(flatten(values), 0, place);
    }
    Value sample(Value position, int64_t offset = 0) const {
        return convert(at(samples_, offset == 0 ? position : whole_work("$0 + $1", {position, whole(offset)})),
                       ElementType::f64);
    }

    // A rise that is not followed by one, and the last sample of every plateau. So the next entry after a rise to a
    // plateau is that plateau's other end.
    void list_ends() {
        const int64_t length = samples_.shape()[1];
        const auto beside = [&](int64_t shift) {
            return within_border(samples_, 1, {0, count_}, shift, length, Border::nearest);
        };
        // With && and ||, each sample's loads would wait behind a branch.
        Value flags =
            truth_of("(($0 < $1) & ($2 <= $1)) | (($0 == $1) & ($2 != $1))", {beside(-1), samples_, beside(1)});
        for (const int end : {0, 1}) {
            const Value bound = bounds_[Measured::height][end];
            if (bound && bound.shape()[1] == 1)
                flags = truth_of(end == 0 ? "$0 & ($1 >= $2)" : "$0 & ($1 <= $2)",
                                 {flags, samples_, map(conversion(bound.type(), samples_.type()), {bound})});
        }
        Block valid{flags, {Length{Length::Kind::plain, x_.count(0)}, Length{Length::Kind::plain, count_}}};
        const Lists::Places ends = timing_.lists().places(masked(valid, 0), false);
        entries_ = ends.count;
        places_ = ends.positions;
        order_ = positions(graph_, places_.shape()[0]);
        row_ = whole_work("$0 / $1", {places_, whole(length)});
        left_ = whole_work("$0 - $1 * $2", {places_, row_, whole(length)});
        top_ = sample(left_);
        const Value is_flat = truth_of("$0 == $1 || $2 + 1 >= $3", {sample(left_, 1), top_, left_, whole(count_)});
        const Value next =
            whole_work("$0 - $1 * $2", {shifted(places_, 0, 1, places_.shape()[0]), row_, whole(length)});
        const Value is_open =
            truth_of("$0 && ($1 + 1 >= $2 || $3 >= $4)", {is_flat, order_, whole(entries_), next, whole(length)});
        right_ = whole_work("$0 ? $3 - 1 : $1 ? $2 : $4", {is_open, is_flat, next, whole(count_), left_});
        Value rises =
            truth_of("$0 < $1 && $2 > 0 && $3 < $4", {order_, whole(entries_), left_, sample(left_, -1), top_});
        if (runs_) {
            undecided_ = &timing_.memory().new_register("undecided");
            rises =
                truth_of("$0 && $1 >= $2", {rises, left_, whole(count_ - x_.present * x_.count(1) - undecided_->now)});
        }
        keep_ = truth_of("$0 && $1 == 0 && $2 < $3", {rises, is_open, sample(right_, 1), top_});
        waits_ = truth_of("$0 && $1 && $2", {rises, is_open, whole(goes_on())});
        middle_ = whole_work("($0 + $1) / 2", {left_, right_});
    }

    void require(Measured measure, Value low, Value high) {
        for (const int end : {0, 1}) {
            if (const Value bound = bounds_[measure][end])
                keep_ = truth_of(end == 0 ? "$0 && $1 >= $2" : "$0 && $1 <= $2",
                                 {keep_, end == 0 ? low : high, at(bound, middle_)});
        }
    }

    void measure_tops() {
        const Value size = convert(whole_work("$1 - $0 + 1", {left_, right_}), ElementType::f64);
        const Value before = real_work("$0 - $1", {top_, sample(middle_, -1)}),
                    after = real_work("$0 - $1", {top_, sample(middle_, 1)});
        require(Measured::plateau_size, size, size);
        require(Measured::height, top_, top_);
        require(Measured::threshold, real_work("$0 < $1 ? $0 : $1", {before, after}),
                real_work("$0 > $1 ? $0 : $1", {before, after}));
        if (const Value most = bounds_[Measured::plateau_size][1]; most && most.shape()[1] == 1)
            waits_ = truth_of("$0 && $1 <= $2", {waits_, size, at(most, middle_)});
        results_ = {{PeakResult::position, middle_},     {PeakResult::row, row_},
                    {PeakResult::left_edge, left_},      {PeakResult::right_edge, right_},
                    {PeakResult::height, top_},          {PeakResult::left_threshold, before},
                    {PeakResult::right_threshold, after}};
    }

    // Rows lie this far apart on one line, so that none reaches the next.
    Value pitch() const { return whole(samples_.shape()[1] + conditions_.distance); }

    // A plateau that has not ended may beat all others, and so may a peak in a later block.
    void thin() {
        const Value distance = whole(conditions_.distance);
        if (runs_) {
            clear_ = timing_.memory().new_carry("distance", {ElementType::i64, {samples_.shape()[0], 1}}, 1);
            keep_ = truth_of("$0 && $1 >= $2", {keep_, middle_, at(first_clear(), middle_)});
        }
        const Value states = truth_of("$0 ? 2 : $1 == 0 ? 0 : $2 && $3 + $4 > $5 ? 2 : 1",
                                      {waits_, keep_, whole(goes_on()), middle_, distance, whole(count_)});
        const Value line = whole_work("$0 * $1 + ($2 ? $3 : $4)", {row_, pitch(), waits_, left_, middle_});
        const Value keys = key_of(at(samples_, left_));
        latest_kept_ = thinned(states, line, map({keys.type(), "$1 ? ~($0 & 0) : $0"}, {keys, waits_}), entries_,
                               conditions_.distance);
        keep_ = truth_of("$0 && $1 == $2", {keep_, latest_kept_, line});
        waits_ = truth_of("$0 && $1 == -2", {states, latest_kept_});
    }

    // For each row, the first sample that is far enough from the peaks of earlier blocks.
    Value first_clear() const { return splice({{clear_->kept, 0, clear_->fill->now, 0}}, 1, 1); }

    void keep_clear_of_given(const Quantity& settled, const Quantity& dropped) {
        const Value rows = positions(graph_, samples_.shape()[0]);
        const Value ascending = map({ElementType::u64, "$0 < $1 ? $2 : -1L"}, {order_, whole(entries_), places_});
        const Value cut = map({ElementType::u64, "$0 * $1 + $2"}, {rows, whole(samples_.shape()[1]), whole(settled)});
        const Value given = count_below(ascending, cut, false);
        const Value latest = whole_work("$0 > 0 ? $1 - $2 * $3 : -1",
                                        {given, gather(latest_kept_, 0, whole_work("$0 - 1", {given})), rows, pitch()});
        clear_->next = whole_work("max($0, $1 >= 0 ? $1 + $2 : 0) - $3", {first_clear(), with_unit_axis(latest, 1),
                                                                          whole(conditions_.distance), whole(dropped)});
        clear_->fill->next = 1;
    }

    // Where the samples fall to `level`, between the two beside it.
    Value crossing(const Walks& walks, Value level, int64_t inward) const {
        const Value rounded = map(conversion(ElementType::f64, samples_.type()), {level});
        const Value is_above = truth_of("$0 > $1", {convert(rounded, ElementType::f64), level});
        const Value place = first_not_above(walks, map({walks.keys.type(), "$0 - $1"}, {key_of(rounded), is_above}));
        const Value part =
            real_work("$1 < $0 ? ($0 - $1) / ($2 - $1) : 0", {level, sample(place), sample(place, inward)});
        return real_work(inward > 0 ? "$0 + $1" : "$0 - $1", {convert(place, ElementType::f64), part});
    }

    void measure_sides() {
        const Value reach = whole(conditions_.reach);
        const auto walks = [&](Value limit) {
            return Walks{key_of(samples_), row_, middle_, whole_work("$0 ? $1 : $2", {keep_, limit, middle_})};
        };
        const Value left = lowest_before_higher(walks(whole_work("max($0 - $1, 0L)", {middle_, reach})));
        const Value right =
            lowest_before_higher(walks(whole_work("min($0 + $1, $2 - 1)", {middle_, reach, whole(count_)})));
        const Value prominence = real_work("$0 - ($1 > $2 ? $1 : $2)", {top_, sample(left), sample(right)});
        if (runs_ && conditions_.reach < beyond)
            waits_ = truth_of("$0 || ($1 && $2 && $3 + $4 >= $5)",
                              {waits_, keep_, whole(goes_on()), middle_, reach, whole(count_)});
        require(Measured::prominence, prominence, prominence);
        const Value level =
            real_work("$0 - $1 * $2", {top_, prominence, number(graph_, timing_.numbers[0], ElementType::f64)});
        const Value from = crossing(walks(left), level, 1), to = crossing(walks(right), level, -1);
        const Value width = real_work("$1 - $0", {from, to});
        require(Measured::width, width, width);
        results_.insert({{PeakResult::left_base, left},
                         {PeakResult::right_base, right},
                         {PeakResult::prominence, prominence},
                         {PeakResult::width, width},
                         {PeakResult::width_height, level},
                         {PeakResult::left_ip, from},
                         {PeakResult::right_ip, to}});
    }

    // Gives the position of the first sample in hand.
    Quantity wait_for_undecided(Length& length) {
        const Quantity undecided = undecided_->next = timing_.lists().read(
            fold(whole_work("$0 ? $1 - $2 : 0", {waits_, whole(count_), left_}), Reduction::max, 0));
        keep_ = truth_of("$0 && $1 < $2", {keep_, left_, whole(count_ - undecided)});
        const Quantity kept = smaller(undecided + (conditions_.reach < beyond ? conditions_.reach + 1 : 1), count_);
        for (Queue& queue : queues_) queue.keep_last(kept);
        if (clear_) keep_clear_of_given(count_ - undecided, count_ - kept);
        timing_.clocks().note_tail();
        const Quantity fresh = x_.present * x_.count(1);
        Register& seen = timing_.memory().new_register("seen");
        seen.next = seen.now + fresh;
        length.kind = Length::Kind::time;
        if (const Clock* clock = x_.lengths[1]->clock)
            length.list->settled = rescaled(seen.next - undecided, clock->samples, clock->elements);
        return seen.next - count_;
    }

    // Gives the number of the block's first row.
    Quantity count_rows(Length& length) {
        const Length& rows = *x_.lengths[0];
        Register& seen = timing_.memory().new_register("rows");
        seen.next = seen.now + x_.present * rows.count;
        if (runs_) timing_.depends_on_cuts();
        length.kind = Length::Kind::time;
        length.list->settled = timing_.lists().settled_after(rows);
        length.list->is_interleaved = conditions_.is_interleaved || (rows.list && rows.list->is_interleaved);
        return seen.now;
    }

    Timing& timing_;
    Graph& graph_;
    const PeakConditions& conditions_;
    const Block& x_;
    const bool runs_;

    std::vector<Queue> queues_;
    Register* undecided_ = nullptr;  // samples at the end of a block
    Carry* clear_ = nullptr;
    Value samples_;
    Quantity count_, entries_;
    std::array<std::array<Value, 2>, Measured::measures> bounds_;
    Value places_, order_, row_, left_, right_, middle_, top_, keep_, waits_, latest_kept_;
    std::map<PeakResult, Value> results_;
};

// Its inputs are the samples and then the bounds that are given, all of rank 2.
class Peaks : public Listing {
public:
    explicit Peaks(const PeakConditions& conditions) : conditions_(conditions) {}

    std::string text() const override {
        std::string given;
        for (const auto& [low, high] : conditions_.bounds) given += fmt::format("{:d}{:d}", bool(low), bool(high));
        return fmt::format("peaks {} {} {} {}", given, conditions_.distance, conditions_.reach,
                           conditions_.is_interleaved);
    }
    Types results(const Node& /*node*/) const override {
        Types types(peak_results, {ElementType::f64, {varies}});
        std::fill_n(types.begin(), static_cast<int>(PeakResult::height), Type{ElementType::i64, {varies}});
        return types;
    }
    Path path(const Node& /*node*/, size_t /*input*/, int axis) const override { return Path::pointwise(1 + axis); }

    Block in_block(Timing& timing) const override {
        if (timing.length(1)) require_one_channel(*timing.length(1));
        return PeakSearch(timing, conditions_).finish();
    }

private:
    PeakConditions conditions_;
};

}  // namespace

Value peaks(Value x, const PeakConditions& conditions) {
    Values inputs{x};
    for (const std::array<Value, 2>& bounds : conditions.bounds)
        std::copy_if(bounds.begin(), bounds.end(), std::back_inserter(inputs), [](Value bound) { return bool(bound); });
    return make<Peaks>(x.graph(), inputs, {conditions.relative_height}, conditions);
}

}  // namespace clw::graph
