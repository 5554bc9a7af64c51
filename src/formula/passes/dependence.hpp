// At which indices one value needs another. Each search ends at the `ends`, which are in memory.
#pragma once

#include <map>
#include <optional>
#include <set>

#include "formula/graph/graph.hpp"

namespace clw::graph {

bool is_element_wise(Value x);
// The roots and all that they are computed from, with the ends that are reached, in the order of their making.
Values values_behind(const Values& roots, const std::set<Value>& ends);
// Whether every way from the roots to `source` is element-wise work in its shape, and there is one.
bool is_element_wise_in(const Values& roots, Value source, const std::set<Value>& ends);

// How values depend on the totals of folds along one axis of a shape.
class RowDependence {
public:
    RowDependence(const Shape& terms, int axis, const Values& totals, const std::set<Value>& ends);

    // Whether x needs a total, other than by way of those.
    bool depends(Value x, const Values& except) const;
    // Whether x has one element for each row, in their order, or for each term; and it needs totals, but only its
    // row's.
    bool is_for_each_row(Value x);
    bool is_for_each_term(Value x);

private:
    struct Use {
        enum class Kind { none, own_row, other_rows } kind = Kind::none;
        std::vector<int> axes = {};  // of the value, for each of the rows' that is longer than 1
    };
    const Use& use_of(Value x);
    Use through(const Node& node, size_t input);

    Shape terms_;
    int64_t rows_;
    std::vector<int> term_axes_;
    Values totals_;
    const std::set<Value>& ends_;
    std::map<Value, Use> uses_;
};

}  // namespace clw::graph
