// A formula that takes a signal block by block. A few plans serve every length: what differs is numbers.
#pragma once

#include "formula/formula.hpp"

namespace clw::formula {

// One signal. Formulas on several devices may share it while it has kept no array.
struct Signal {
    int input = 0;  // which of the script's
    int axis = 0;
    int64_t full = 0;  // a full block's length
    bool records = false;
    int64_t list_room = 0;

    struct Kept {
        Array array;
        std::string function;  // empty for an operator
    };
    std::map<std::string, Number> registers = {};
    std::map<std::string, Kept> kept = {};
    bool has_tail = false;  // the flush may find something left

    void restart();
};

// Only within a call of the context. The block's array is bound as any input is, and has a full block's shape.
class BlockFormula : public Formula {
public:
    BlockFormula(std::string_view text, std::string_view names, Signal& signal);

    const std::vector<std::string>& names() const { return names_; }

    // The two halves of a run. The first changes no state, and does all that can be refused, except for the lengths of
    // lists. For those the second may take another launch, or fail, which changes no state either.
    Launch plan(Context& context, int64_t length, bool is_flush = false);
    void start(Context& context, Launch& launch);

    // Refuses what cannot go on through full blocks. Gives the functions that carry samples from one to the next.
    std::vector<std::string> survey(Context& context);
    // Makes and runs every plan that the next block could need, and changes no state.
    void rehearse(Context& context);

private:
    // A plan costs as much for a short block as for the longest that it serves, so shorter ones have plans of their
    // own.
    std::vector<int64_t> longest_lengths() const;
    graph::Cuts cuts_for(int64_t longest, bool expects_full, int64_t length, bool is_flush) const;
    std::optional<Launch> find(Context& context, const graph::Cuts& cuts, const Actuals& actuals);
    std::shared_ptr<Program> make(Context& context, const graph::Cuts& cuts, const Actuals& actuals);
    std::string key_for(Context& context, const graph::Cuts& cuts, const Actuals& actuals) const;
    Launch launch_for(Context& context, const graph::Cuts& cuts, const Actuals& actuals);
    Launch with_arrays(Context& context, Launch launch) const;

    const std::vector<std::string> names_;
    Signal& signal_;
    graph::Cuts planned_;  // for the latest launch
    std::map<std::string, int64_t> rooms_;
    bool expects_full_ = false;  // its plan for full blocks serves no others
};

}  // namespace clw::formula
