#pragma once

#include <exception>

#include "core/error.hpp"
#include "formula/language/term.hpp"
#include "formula/time/timeline.hpp"

namespace clw::formula {

template <class... Values>
[[noreturn]] void refuse(fmt::format_string<Values...> pattern, Values&&... values) {
    fail(CLW_ERROR_FORMULA, pattern, std::forward<Values>(values)...);
}

// "a tuple", "an array CLW_F32 [3]"
std::string describe(const Term& term);
using clw::describe;

struct Precisions {
    ElementType usual = ElementType::f32;    // of floating results that no floating input decides
    ElementType longest = ElementType::f32;  // of those of 64-bit integer inputs
    ElementType wide = ElementType::f64;     // in which values that are not samples are kept
    ElementType heavy = ElementType::f32;    // in which they are transformed and filtered
    bool has_fp64 = true;

    ElementType of_result(Grade grade) const { return grade == Grade::widest ? longest : usual; }
};
[[noreturn]] void refuse_double();

// "float32", and the reverse. That also takes Python's "int", "float" and "complex".
std::string name_of(ElementType type);
std::optional<ElementType> type_named(const std::string& name);

// Ends the inline pass of a whole signal, so that it can start again with a timeline.
struct FirstList {};

// Turns terms into graphs and into the numbers that functions need, by the language's rules of promotion.
class Builder {
public:
    Builder(graph::Graph& graph_to_fill, Precisions precisions_to_use, graph::Timeline* of_stream)
        : graph(graph_to_fill), precisions(precisions_to_use), timeline(of_stream) {}

    graph::Graph& graph;
    const Precisions precisions;
    graph::Timeline* const timeline;  // null where no length varies
    graph::Quantities settings;       // the numbers whose values the recipe depends on
    graph::Quantities requirements;   // calculations that may refuse a run
    // The first `assert` that the longest block fails. It waits, as work that cannot be streamed has another cure.
    std::exception_ptr unmet_by_block;
    int random_calls = 0;
    bool has_per_block = false, has_lists = false;

    bool in_stream() const { return timeline && !timeline->cuts.is_whole; }
    // Before any work whose length depends on the data.
    void begin_list();

    // A number computed from others on the host, again at every run.
    static Term derive(Scalar::Kind kind, const Terms& numbers, graph::Arithmetic compute);

    // The truth of an `if`'s condition.
    bool decide(const Term& condition);
    // An `assert`.
    void require(const Term& condition, const std::string& message);
    // The term, which may depend on where a stream's blocks are cut.
    Term per_block(const Term& term);
    // An average of `count` values. Of a block without events it has no value, and so spoils no state.
    Term unless_empty(const Term& average, const Quantity& count);
    // What `make` gives. It depends on those cuts if a setting was taken from a block's length meanwhile.
    Term marking_pins(const std::function<Term()>& make);

    // Numbers that shape the recipe. `name` is the argument's.
    double fixed(const Term& term, std::string_view name);
    int64_t integer(const Term& term, std::string_view name);
    int64_t size(const Term& term, std::string_view name, int64_t least = 0);
    bool flag(const Term& term, std::string_view name) { return !term.is_none() && fixed(term, name) != 0; }
    // One integer, or a tuple of them.
    std::vector<int64_t> integers(const Term& term, std::string_view name);
    // As `integer` and `size`, but they may be different for each block of a stream.
    Quantity offset(const Term& term, std::string_view name);
    Quantity extent(const Term& term, std::string_view name, int64_t least = 0);
    graph::Quantities extents(const Term& term, std::string_view name);
    int axis(const Term& term, const Shape& shape);
    // None means all. No axis may come twice.
    std::vector<int> axes(const Term& term, const Shape& shape);

    // A number, or an array; a tuple becomes one.
    Term operand(const Term& term);
    // An array of the term's own type; then at least of rank 1.
    Term array(const Term& term);
    Term signal(const Term& term);
    // The precision of a transform or a filter of these; and its result, which is samples unless more digits may be
    // wanted.
    ElementType heavy_precision(const Terms& operands) const;
    Term computed(Value values, Grade grade) const;
    // Whether such work is to take x's offset out first.
    bool minds_offset(const Term& x) const { return x.grade >= Grade::wide && precisions.wide == ElementType::f64; }
    // As a formula's result: a generated array takes the usual precision.
    Value result(const Term& term);

    // What the operands have in common, or with `floating` the floating type in which they meet.
    ElementType common_type(const Terms& operands, bool floating = false) const;
    Value as(const Term& operand, ElementType type);
    // In the type's precision, but real if the operand is.
    Value in_precision_of(const Term& operand, ElementType type);
    // An operation on the operands, each converted to `type`.
    Term apply(const Operation& operation, const Terms& operands, ElementType type);
    Term stack(const Terms& parts, int64_t axis);

private:
    Term marked(const Term& term, Value (*mark)(Value));

    bool has_pinned_ = false;
};

// Refuses a shape that no array can have.
void check_lengths(const Shape& shape);
bool is_complex(const Term& operand);
using clw::is_complex;
bool all_numbers(const Terms& terms);
// Of a result that is made of these operands.
Grade grade_of(const Terms& operands);
// Of integers.
Span span_of(const Term& operand);
// A result that has only the operands' own values lies within their spans, and is a comparison's if they all are.
Term picked_from(const Terms& operands, Term result);
// `what` is the function or operator that has no meaning for complex values.
void require_real(const Terms& operands, std::string_view what);

}  // namespace clw::formula
