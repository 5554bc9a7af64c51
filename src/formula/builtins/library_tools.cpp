// What only the library's own functions call.
#include <cmath>

#include "formula/builtins/builtins.hpp"

namespace clw::formula {
namespace {

Term kind_of(Builder& /*b*/, const Terms& in) {
    const Term& term = in[0];
    return text_term(Term::Kind::text, term.is_word()     ? "word"
                                       : term.is_number() ? "number"
                                       : term.is_tuple()  ? "tuple"
                                                          : "other");
}

Term joined_tuples(Builder& /*b*/, const Terms& in) {
    Terms items = in[0].items;
    items.insert(items.end(), in[1].items.begin(), in[1].items.end());
    return tuple_term(std::move(items));
}

Term whole_signal_length(Builder& b, const Terms& in) {
    const Value x = b.signal(in[0]).array;
    const bool runs_on = b.timeline && !b.timeline->cuts.records && x.shape().back() == graph::varies;
    return runs_on ? real(INFINITY) : whole(graph::length_of(x, x.last_axis()));
}

Term running_on(Builder& b, const Terms& in) {
    if (b.timeline) b.timeline->must_run.insert(b.graph.origin()->place);
    return in[0];
}

Term scipy_window(Builder& b, const Terms& in) {
    const Window window = design_window(b, in[0]);
    return call(b, "window", {whole(window.code), in[1], real(window.parameter)});
}

Term widened(Builder& b, const Terms& in) {
    const Term x = b.array(in[0]);
    return array_term(b.in_precision_of(x, b.precisions.wide), std::max(x.grade, Grade::generated));
}

Term as_precise_as(Builder& b, const Terms& in) {
    const Term model = b.array(in[1]);
    return array_term(b.in_precision_of(b.array(in[0]), b.common_type({model}, true)), model.grade);
}

Term spaced(Builder& b, const Terms& in) {
    const Term y = b.signal(in[0]);
    const Value like = b.signal(in[1]).array;
    if (!in[2].is_number() || is_complex(in[2])) refuse("expected a real number, not {}", describe(in[2]));
    b.spacings[y.array] = {like, like.last_axis(), in[2].quantity(), b.flag(in[3], "reciprocal")};
    return y;
}

}  // namespace

void add_library_tools(Builtins& table) {
    table.emplace("_kind", kind_of);
    table.emplace("_has_prefix", [](Builder& b, const Terms& /*in*/) { return truth_term(has_prefix(b) ? 1 : 0); });
    table.emplace("_joined", joined_tuples);
    table.emplace("_whole_length", whole_signal_length);
    table.emplace("_running_on", running_on);
    table.emplace("_scipy_window", scipy_window);
    table.emplace("_wide", widened);
    table.emplace("_as_precise_as", as_precise_as);
    table.emplace("_spaced", spaced);
}

}  // namespace clw::formula
