// How a formula goes on from one block of a stream to the next. Calls of frames, spectrum, fir and oscillator are
// sites, numbered in the order of their evaluation. A site that runs along the signal keeps something between blocks.
#pragma once

#include <map>

#include "array/array.hpp"
#include "formula/graph/fusion.hpp"
#include "formula/language/term.hpp"

namespace clw::formula {

struct Site {
    const char* function = "";
    bool runs = false;
    std::optional<Array> samples;  // those of earlier blocks that are still needed
    int64_t skip = 0;              // how many of the coming samples lie before the next frame or output
    uint64_t phase = 0, next_phase = 0;

    bool holds_over() const { return samples || skip != 0; }
};

// One signal. Formulas on several devices may share it while no site holds anything over.
struct Signal {
    int input = 0;  // which of the script's
    int axis = 0;
    // Which sites run is settled by the first block that is planned, a full one: axes of length 0 or 1 can mislead.
    bool settled = false;
    std::map<int, Site> sites;

    const Site* holding_over() const;
    void restart();
};

// A signal's part in planning one block.
class Continuity {
public:
    // What a site leaves for the next block.
    struct Remainder {
        int site;
        Graph samples;  // null if there are none
        int64_t skip;
    };
    // A site's view of the signal: what it kept, and then the block.
    struct Joined {
        int site = -1;  // negative: the site does not run along the signal
        Graph samples;
        int64_t kept = 0, skip = 0;
    };

    // `kept` has the sites' samples. With no signal, no site runs.
    explicit Continuity(Signal* signal = nullptr, std::map<int, Graph> kept = {})
        : signal_(signal), kept_(std::move(kept)) {}

    Joined join(const char* function, const Graph& x);
    void keep_from(const Joined& joined, int64_t first, int64_t skip);
    // For frames: the samples from the next frame's start, and then how many of them this block has used up.
    Joined join_at_frame(const char* function, const Graph& x);
    void use_up(const Joined& joined, int64_t used);

    bool is_streaming() const { return signal_ != nullptr; }
    // An oscillator's phase at the block's start, as a whole number that each run gives anew.
    Term start_phase(Tape& tape, const Term& step, int64_t count);
    // Takes the values of that same oscillator. `counts_time`: its length was taken from the signal's.
    Graph follow_oscillator(const Graph& values, bool counts_time);
    // Call last. Other oscillators run where they meet the signal sample by sample on the way to these outputs.
    void settle(const std::vector<GraphOutput>& outputs);

    const std::vector<Remainder>& remainders() const { return remainders_; }

private:
    void find_oscillators(const Graph& node, int time, std::set<std::pair<Graph, int>>& seen);

    Signal* signal_;
    std::map<int, Graph> kept_;
    std::map<Graph, int> oscillators_;
    std::vector<Remainder> remainders_;
    int sites_ = 0;
};

}  // namespace clw::formula
