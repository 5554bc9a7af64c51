#include "formula/graph/graph.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "formula/graph/views.hpp"

namespace clw::graph {

Graph make(Node node, std::optional<int> time) {
    element_count(node.shape);
    for (const Graph& input : node.inputs) {
        node.depth = std::max(node.depth, input->depth + 1);
        if (!time && input->time != 0) time = input->time;
    }
    node.time = std::abs(time.value_or(0)) <= rank_of(node.shape) ? time.value_or(0) : 0;
    if (node.depth > max_depth) {
        fail(CLW_ERROR_LIMIT, "more than {} operations follow one another, which is the limit; split the formula",
             max_depth);
    }
    return std::make_shared<const Node>(std::move(node));
}

Graph in_time(const Graph& x, int time) { return x->time == time ? x : make(*x, time); }

int moved_time(const Graph& x, int rank, const std::function<int(int)>& to) {
    const int axis = x->time == 0 ? -1 : to(rank_of(x->shape) - std::abs(x->time));
    return axis < 0 ? 0 : x->time < 0 ? axis - rank : rank - axis;
}

Shape broadcast_shapes(const Shape& a, const Shape& b) {
    Shape shape = a.size() >= b.size() ? a : b;
    for (size_t back = 1; back <= std::min(a.size(), b.size()); ++back) {
        const int64_t first = a[a.size() - back];
        const int64_t second = b[b.size() - back];
        if (first != second && first != 1 && second != 1) {
            fail(CLW_ERROR_SHAPE, "the shapes {} and {} clash: counted from the end, lengths must be equal or 1",
                 describe(a), describe(b));
        }
        shape[shape.size() - back] = first == 1 ? second : first;
    }
    return shape;
}

Graph source(const LoadHook& load) { return make({load.type, load.shape, Node::Source{load}, {}}); }

Graph element_wise(const Operation& operation, const std::vector<Graph>& inputs) {
    Shape shape;
    for (const Graph& input : inputs) shape = broadcast_shapes(shape, input->shape);
    return make({operation.type, shape, operation, inputs});
}

Graph convert(const Graph& x, ElementType type) {
    if (x->type == type) return x;
    if (is_whole(x->type) && is_whole(type))
        return element_wise({type, fmt::format("({})$0", info(type).cl_name)}, {x});
    return element_wise(conversion(x->type, type), {x});
}

Graph multiply(const Graph& x, const Graph& y) {
    if (is_complex(y->type) && !is_complex(x->type)) return multiply(y, x);
    return element_wise(product(x->type, y->type), {x, y});
}

Graph abs2(const Graph& x) {
    return element_wise({info(x->type).part, is_complex(x->type) ? "$0.x * $0.x + $0.y * $0.y" : "$0 * $0"}, {x});
}

Graph fft(const Graph& x, FftKind kind, int axis, int64_t length) {
    const ElementType precision = info(x->type).part;
    const Graph input = convert(pad(x, axis, 0, input_length(kind, length)), input_type(kind, precision));
    const Shape shape = with(x->shape, axis, length == 0 ? 0 : output_length(kind, length));
    const bool in_time = std::abs(x->time) == rank_of(shape) - axis;
    return make({output_type(kind, precision), shape, Node::Fft{kind, axis, length}, {input}},
                in_time ? -x->time : x->time);
}

Graph reduce(const Graph& x, Reduction reduction, int axis) {
    const ElementType type = reduction >= Reduction::argmin ? ElementType::i64 : x->type;
    const auto to = [axis](int from) { return from == axis ? -1 : from - (from > axis ? 1 : 0); };
    return make({type, without(x->shape, axis), Node::Reduce{reduction, axis}, {x}},
                moved_time(x, rank_of(x->shape) - 1, to));
}

}  // namespace clw::graph
