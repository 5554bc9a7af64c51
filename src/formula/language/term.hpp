// What an expression stands for, once the inputs' types and shapes are known.
#pragma once

#include <set>

#include "formula/graph/graph.hpp"

namespace clw::formula {

using Number = std::complex<double>;

// A number that the host computes.
struct Scalar {
    enum class Kind { whole, real, complex } kind = Kind::real;
    Number value;
    // Where it depends on bound numbers: its entry in the tape, and which those are.
    int entry = -1;
    std::set<int> sources = {};
    bool counts_time = false;  // it comes from the length of a stream's block
};

// The host's arithmetic on bound numbers, recorded so that each run can repeat it. The first entries are the inputs'.
class Tape {
public:
    using Step = std::function<Number(const std::vector<Number>&)>;

    explicit Tape(size_t inputs = 0) : inputs_(inputs) {}
    int add(Step step) {
        steps_.push_back(std::move(step));
        return static_cast<int>(inputs_ + steps_.size()) - 1;
    }
    // Appends all other entries to the inputs'.
    void play(std::vector<Number>& entries) const {
        for (const Step& step : steps_) entries.push_back(step(entries));
    }

private:
    size_t inputs_;
    std::vector<Step> steps_;
};

struct Term {
    // A setting is the bare name of a window or a scale. It is no number, so that `power * x` cannot run unbound.
    enum class Kind { none, number, array, tuple, text, setting, slice, ellipsis } kind = Kind::none;
    Scalar number = {};
    Graph array = nullptr;
    bool adapts = false;   // a generated array, which takes the precision of what it meets
    bool logical = false;  // a comparison's result, for which ~ means "not"
    std::vector<Term> items = {};
    std::string text = {};

    bool is_none() const { return kind == Kind::none; }
    bool is_number() const { return kind == Kind::number; }
    bool is_tuple() const { return kind == Kind::tuple; }
    // Of an array.
    const Shape& shape() const { return array->shape; }
    int rank() const { return rank_of(array->shape); }
    ElementType type() const { return array->type; }
    // Other values of the same nature.
    Term with(Graph values) const { return {Kind::array, {}, std::move(values), adapts, logical}; }
};
using Terms = std::vector<Term>;

inline Term number_term(Scalar::Kind kind, Number value) { return {Term::Kind::number, {kind, value}}; }
inline Term whole(int64_t value) { return number_term(Scalar::Kind::whole, static_cast<double>(value)); }
inline Term real(double value) { return number_term(Scalar::Kind::real, value); }
inline Term array_term(Graph values, bool adapts = false) { return {Term::Kind::array, {}, std::move(values), adapts}; }
inline Term tuple_term(Terms items) { return {Term::Kind::tuple, {}, nullptr, false, false, std::move(items)}; }
inline Term text_term(Term::Kind kind, std::string text) {
    return {kind, {}, nullptr, false, false, {}, std::move(text)};
}
inline Term or_else(const Term& term, const Term& usual) { return term.is_none() ? usual : term; }

}  // namespace clw::formula
