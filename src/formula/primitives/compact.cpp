// Lists of what a mask selects. Along time, each block adds its part.
#include "codegen/compaction.hpp"
#include "formula/graph/events.hpp"
#include "formula/primitives/primitives.hpp"

namespace clw::graph {
namespace {

class FlagPacking : public BlockAnchor {
public:
    std::string text() const override { return "packed flags"; }
    Types results(const Node& node) const override {
        const FlagTiling tiling(node.inputs[0].shape());
        return {{ElementType::i64, {tiling.chunks}}, {ElementType::u32, tiling.words()}};
    }
    void add_kernels(Lowering& lowering, const Node& /*node*/, const Loads& inputs,
                     const Stores& stores) const override {
        add_flag_packing(lowering.recipe, inputs[0], stores[1], stores[0]);
    }
};

class FlagPlaces : public BlockAnchor {
public:
    FlagPlaces(Shape flags, int64_t room) : flags_(std::move(flags)), room_(room) {}

    std::string text() const override { return fmt::format("{} places of flags {}", room_, spelled(flags_)); }
    Types results(const Node& /*node*/) const override { return {{ElementType::i64, {room_}}}; }
    void add_kernels(Lowering& lowering, const Node& node, const Loads& inputs, const Stores& stores) const override {
        add_flag_places(lowering.recipe, FlagTiling(flags_), inputs[1], inputs[0], lowering.index(node.numbers[0]),
                        *stores[0]);
    }

private:
    Shape flags_;
    int64_t room_;
};

class Selected : public Listing {
public:
    Selected(int axis, bool is_interleaved) : axis_(axis), is_interleaved_(is_interleaved) {}

    std::string text() const override { return fmt::format("selected along {} {}", axis_, is_interleaved_); }
    Types results(const Node& node) const override { return shaped(node, with(node.inputs[0].shape(), axis_, varies)); }
    Path path(const Node& node, size_t input, int axis) const override {
        return Path::pointwise(input == 1 || axis == axis_ ? node.inputs[0].rank() : axis);
    }

    Block in_block(Timing& timing) const override {
        const Block &x = timing.inputs[0], &flags = timing.inputs[1];
        const Lists::Places places = timing.lists().places(masked(flags, 0));
        Length length{Length::Kind::plain, places.count, nullptr, 0, List{places.count.node}};
        if (const std::optional<Length>& from = flags.lengths[0]; from && from->is_signal()) {
            length.kind = from->kind;
            length.list->is_interleaved = is_interleaved_ || (from->list && from->list->is_interleaved);
            if (from->is_time()) {
                length.list->settled = timing.lists().settled_after(*from);
                timing.result.present = 1;
            }
        }
        const Value values = x.room(axis_) == 0 ? shifted(x.value, axis_, 0, 1) : x.value;
        return timing.giving(gather(values, axis_, places.positions), axis_, length);
    }

private:
    int axis_;
    bool is_interleaved_;
};

class ValueCounts : public Listing {
public:
    explicit ValueCounts(int64_t least) : least_(least) {}

    std::string text() const override { return fmt::format("counts of at least {} values", least_); }
    Types results(const Node& /*node*/) const override { return {{ElementType::i64, {varies}}}; }
    Path path(const Node& /*node*/, size_t /*input*/, int /*axis*/) const override { return Path::consumed(); }

    Block in_block(Timing& timing) const override {
        const Block& x = timing.inputs[0];
        if (x.lengths[0]) timing.uses_up(*x.lengths[0]);
        const Value values = masked(x, -1), none = number(values.graph(), -1, ElementType::i32);
        const Value greatest = x.room(0) == 0 ? none : fold(values, Reduction::max, 0);
        const Quantity count = larger(timing.lists().read(map({ElementType::i64, "$0 + 1L"}, {greatest})), least_);
        return timing.giving(histogram(values, timing.lists().room_for(count, INT32_MAX, false)), 0,
                             {Length::Kind::plain, count, nullptr, 0, List{count.node}});
    }

private:
    int64_t least_;
};

}  // namespace

Value selected(Value x, int axis, Value flags, bool is_interleaved) {
    return make<Selected>(x.graph(), {x, flags}, {}, axis, is_interleaved);
}

Value counts_of_values(Value values, int64_t least) { return make<ValueCounts>(values.graph(), {values}, {}, least); }

Value counts_of_flags(Value flags) { return make<FlagPacking>(flags.graph(), {flags}, {}); }

Value places_of_flags(Value flags, const Quantity& count, int64_t room) {
    const Value counts = counts_of_flags(flags);
    return make<FlagPlaces>(flags.graph(), {counts, {counts.node, 1}}, {count}, flags.shape(), room);
}

}  // namespace clw::graph
