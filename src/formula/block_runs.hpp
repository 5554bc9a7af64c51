// A formula that is run on block after block of a signal in its own context, with no queue of blocks. Unlike a stream,
// it is told no longest block: it makes room when a longer one comes.
#pragma once

#include "formula/block_formula.hpp"

namespace clw::formula {

// Only within a call of the context. It takes its bindings from `owner`, and leaves each run's account there.
class BlockRuns {
public:
    BlockRuns(Formula& owner, std::string text) : owner_(owner), text_(std::move(text)) {}

    // The block is the array that is bound to `input`. A run that is refused leaves the signal as it was.
    std::vector<Array> run(Context& context, std::string_view input, std::string_view names);
    // Ends the signal, and gives `count` results of what has waited for later samples; none if nothing has.
    std::vector<Array> flush(Context& context, size_t count);
    void restart();

private:
    void check_continues(std::string_view input, std::string_view names, const Array& block) const;
    Launch plan(Context& context, const Array& full_block, int64_t length, bool is_flush);
    std::vector<Array> start(Context& context, Launch& launch);

    Formula& owner_;
    const std::string text_;
    Signal signal_;
    std::optional<BlockFormula> formula_;
    std::optional<graph::Type> full_block_;  // none between signals
};

}  // namespace clw::formula
