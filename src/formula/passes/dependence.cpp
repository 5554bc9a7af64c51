#include "formula/passes/dependence.hpp"

#include <algorithm>

#include "formula/graph/primitive.hpp"

namespace clw::graph {

bool is_element_wise(Value x) {
    const auto* hooked = x.node->as<Hooked>();
    return hooked && hooked->role() == Hooked::Role::element_wise;
}

Values values_behind(const Values& roots, const std::set<Value>& ends) {
    std::set<Value> seen(roots.begin(), roots.end());
    for (Values open = roots; !open.empty();) {
        const Value x = open.back();
        open.pop_back();
        if (ends.count(x) != 0) continue;
        for (const Value input : x.node->inputs) {
            if (seen.insert(input).second) open.push_back(input);
        }
    }
    return {seen.begin(), seen.end()};
}

bool is_element_wise_in(const Values& roots, Value source, const std::set<Value>& ends) {
    std::set<Value> dependents;
    for (const Value x : values_behind(roots, ends)) {
        const Values& inputs = x.node->inputs;
        const auto is_dependent = [&](Value input) { return dependents.count(input) != 0; };
        if (x != source && (ends.count(x) != 0 || std::none_of(inputs.begin(), inputs.end(), is_dependent))) continue;
        if (x != source && (!is_element_wise(x) || x.shape() != source.shape())) return false;
        dependents.insert(x);
    }
    return !dependents.empty();
}

RowDependence::RowDependence(const Shape& terms, int axis, const Values& totals, const std::set<Value>& ends)
    : terms_(terms), rows_(element_count(without(terms, axis))), totals_(totals), ends_(ends) {
    Use own{Use::Kind::own_row};
    for (int other = 0; other < rank_of(terms); ++other) {
        if (other == axis || terms[other] == 1) continue;
        term_axes_.push_back(other);
        own.axes.push_back(other < axis ? other : other - 1);
    }
    for (const Value total : totals) uses_[total] = own;
}

bool RowDependence::depends(Value x, const Values& except) const {
    std::set<Value> ends = ends_;
    ends.insert(except.begin(), except.end());
    const Values behind = values_behind({x}, ends);
    return std::find_first_of(behind.begin(), behind.end(), totals_.begin(), totals_.end()) != behind.end();
}

bool RowDependence::is_for_each_row(Value x) {
    const Use& use = use_of(x);
    return use.kind == Use::Kind::own_row && element_count(x.shape()) == rows_ &&
           std::is_sorted(use.axes.begin(), use.axes.end());
}

bool RowDependence::is_for_each_term(Value x) {
    const Use& use = use_of(x);
    return use.kind == Use::Kind::own_row && x.shape() == terms_ && use.axes == term_axes_;
}

// A primitive's time rule says which axes it leaves alone.
RowDependence::Use RowDependence::through(const Node& node, size_t input) {
    Use use = use_of(node.inputs[input]);
    if (use.kind != Use::Kind::own_row) return use;
    const Shape& shape = node.results[0].shape;
    for (int& axis : use.axes) {
        const Path path = node.primitive->path(node, input, axis);
        if (path.kind != Path::Kind::pointwise || path.axis >= rank_of(shape) ||
            shape[path.axis] != node.inputs[input].shape()[axis])
            return {Use::Kind::other_rows};
        axis = path.axis;
    }
    return node.as<Hooked>() ? use : Use{Use::Kind::other_rows};
}

const RowDependence::Use& RowDependence::use_of(Value x) {
    if (const auto found = uses_.find(x); found != uses_.end()) return found->second;
    Use all;
    for (size_t input = 0; input < x.node->inputs.size() && ends_.count(x) == 0; ++input) {
        const Use use = through(*x.node, input);
        if (use.kind == Use::Kind::none) continue;
        const bool agrees = all.kind == Use::Kind::none || (all.kind == use.kind && all.axes == use.axes);
        all = agrees ? use : Use{Use::Kind::other_rows};
    }
    return uses_[x] = all;
}

}  // namespace clw::graph
