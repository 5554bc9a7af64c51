#include "formula/block_runs.hpp"

#include "array/copy.hpp"
#include "core/text.hpp"

namespace clw::formula {
namespace {

// What is carried over must not change when the room grows.
constexpr int64_t longest_kept_span = 1 << 16;

// A block lies without gaps at the start of an array that has a full block's shape.
Array in_full_block(Context& context, const Array& block, const graph::Type& full) {
    if (block.shape() == full.shape) return block;
    Array room = allocate(context, full.element, full.shape);
    copy(context, block, {room.storage, room.type, dense_layout(block.shape())});
    return room;
}

}  // namespace

void BlockRuns::check_continues(std::string_view input, std::string_view names, const Array& block) const {
    if (owner_.input_named(input) != signal_.input || owner_.result_names(names) != formula_->names()) {
        fail(CLW_ERROR_ARGUMENT, "the signal began with the input `{}` and the names \"{}\"; end it before a change",
             owner_.script().inputs[signal_.input], join(formula_->names(), ","));
    }
    const bool has_type = block.type == full_block_->element;
    const Shape channels = with(full_block_->shape, signal_.axis, block.shape().back());
    if (has_type && block.shape() == channels) return;
    fail(has_type ? CLW_ERROR_SHAPE : CLW_ERROR_TYPE,
         "this block is {}, but the signal's are {} {}; end the signal before its type or its channels change",
         describe(block), info(full_block_->element).name, graph::spelled(with(channels, signal_.axis, graph::varies)));
}

Launch BlockRuns::plan(Context& context, const Array& full_block, int64_t length, bool is_flush) {
    const auto bound = std::make_shared<const Array>(full_block);
    formula_->take_bindings(owner_);
    formula_->bind(owner_.script().inputs[signal_.input], bound);
    signal_.full = full_block.shape().back();
    return formula_->plan(context, length, is_flush);
}

std::vector<Array> BlockRuns::start(Context& context, Launch& launch) {
    formula_->start(context, launch);
    owner_.take_latest_run(*formula_);
    return {launch.outputs.begin(), launch.outputs.begin() + formula_->names().size()};
}

std::vector<Array> BlockRuns::run(Context& context, std::string_view input, std::string_view names) {
    const std::shared_ptr<const Array> block = owner_.array_bound_to(input);
    if (!block || block->shape().empty())
        fail(CLW_ERROR_ARGUMENT, "`{}` is the block; bind an array to it that has time along its last axis", input);
    if (full_block_) {
        check_continues(input, names, *block);
    } else {
        if (!formula_ || owner_.result_names(names) != formula_->names() || owner_.input_named(input) != signal_.input)
            formula_.emplace(text_, names, signal_);
        signal_.input = owner_.input_named(input);
        signal_.axis = rank_of(block->shape()) - 1;
        signal_.longest_kept = longest_kept_span;
    }
    // Blocks of one length get the plan for just that. The room at least doubles, so that others need few plans.
    const int64_t length = block->shape().back(), before = full_block_ ? full_block_->shape.back() : 0;
    const int64_t room = length <= before ? before : std::max(length, std::min<int64_t>(2 * before, INT32_MAX));
    const graph::Type full{block->type, with(block->shape(), signal_.axis, std::max<int64_t>(room, 1))};
    Launch launch = plan(context, in_full_block(context, *block, full), length, false);
    std::vector<Array> results = start(context, launch);
    full_block_ = full;
    return results;
}

std::vector<Array> BlockRuns::flush(Context& context, size_t count) {
    if (!full_block_) return {};
    if (count != formula_->names().size())
        fail(CLW_ERROR_ARGUMENT, "count is {}, but each block has had {} results", count, formula_->names().size());
    std::vector<Array> results;
    if (signal_.has_tail) {
        Launch launch = plan(context, allocate(context, full_block_->element, full_block_->shape), 0, true);
        if (launch.has_news()) results = start(context, launch);
        // A list's length is known only now.
        if (!launch.has_news()) results.clear();
    }
    restart();
    return results;
}

void BlockRuns::restart() {
    signal_.restart();
    if (formula_) formula_->reset();
    full_block_.reset();
}

}  // namespace clw::formula
