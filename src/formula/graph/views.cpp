#include "formula/graph/views.hpp"

#include <numeric>

#include "codegen/rearrange.hpp"

namespace clw::graph {
namespace {

constexpr size_t most_parts = 4;  // of one node, so that fusion can store some of many
constexpr int64_t heavy_overlap = 4;

using Loads = std::vector<LoadHook>;

// `to` says where each axis goes, if any moves.
Graph view(const Graph& x, const Shape& shape, const Node::View& work, const std::function<int(int)>& to = nullptr) {
    return make({x->type, shape, work, {x}}, to ? moved_time(x, rank_of(shape), to) : x->time);
}

// The axis of `to` in which an axis of `from` starts: after as many elements, and not an added one of length 1.
int axis_after_reshape(const Shape& from, int axis, const Shape& to) {
    const int64_t before = element_count({from.begin(), from.begin() + axis});
    int found = -1;
    for (int next = 0; next < rank_of(to); ++next) {
        if (element_count({to.begin(), to.begin() + next}) != before) continue;
        if (from[axis] == 1 && to[next] != 1 && found >= 0) break;
        found = next;
        if (to[next] != 1) break;
    }
    return found;
}

}  // namespace

Graph permute(const Graph& x, const std::vector<int>& order) {
    Shape shape(order.size());
    std::vector<int> back(order.size());
    bool moves = false;
    for (int axis = 0; axis < rank_of(shape); ++axis) {
        shape[axis] = x->shape[order[axis]];
        back[order[axis]] = axis;
        moves = moves || order[axis] != axis;
    }
    if (!moves) return x;
    return view(x, shape,
                {[=](const Loads& in) { return permuted(in[0], order); },
                 [=](const StoreHook& out) { return permuted(out, back); }},
                [&](int axis) { return back[axis]; });
}

Graph move_axis(const Graph& x, int from, int to) {
    std::vector<int> order(x->shape.size());
    std::iota(order.begin(), order.end(), 0);
    return permute(x, inserted(without(order, from), to, from));
}

Graph reshape(const Graph& x, const Shape& shape) {
    if (shape == x->shape) return x;
    return view(x, shape,
                {[=](const Loads& in) { return reshaped(in[0], shape); },
                 [before = x->shape](const StoreHook& out) { return reshaped(out, before); }},
                [&](int axis) { return axis_after_reshape(x->shape, axis, shape); });
}

Graph broadcast(const Graph& x, const Shape& shape) {
    if (shape == x->shape) return x;
    return view(x, shape, {[=](const Loads& in) { return clw::broadcast(in[0], shape); }, nullptr, true});
}

Graph slice(const Graph& x, int axis, int64_t start, int64_t count, int64_t step) {
    const int64_t length = x->shape[axis];
    if (count == length && step == 1) return x;
    return view(x, with(x->shape, axis, count),
                {[=](const Loads& in) { return sliced(in[0], axis, start, count, step); },
                 [=](const StoreHook& out) { return unsliced(out, axis, start, step, length); }});
}

Graph roll(const Graph& x, int axis, int64_t shift) {
    const int64_t length = x->shape[axis];
    if (length == 0) return x;
    const int64_t ahead = (shift % length + length) % length;
    return view(x, x->shape,
                {[=](const Loads& in) { return remap(in[0], rotation(in[0], axis, length - ahead)); },
                 [=](const StoreHook& out) { return remap(out, rotation(out, axis, ahead)); }});
}

Graph pad(const Graph& x, int axis, int64_t before, int64_t length) {
    if (before > 0) {
        const Graph zeros = broadcast(source(constant(x->type, 0)), with(x->shape, axis, before));
        return pad(concatenate({zeros, x}, axis), axis, 0, length);
    }
    if (length <= x->shape[axis]) return slice(x, axis, 0, length);
    return view(x, with(x->shape, axis, length), {[=](const Loads& in) { return resized(in[0], axis, length); }});
}

Graph frames(const Graph& x, int axis, int64_t count, int64_t hop, int64_t length) {
    return view(x, inserted(with(x->shape, axis, length), axis, count),
                {[=](const Loads& in) { return split_axis(in[0], axis, count, hop, length); }, nullptr,
                 length > heavy_overlap * hop},
                [axis](int from) { return from + (from > axis ? 1 : 0); });
}

Graph concatenate(const std::vector<Graph>& parts, int axis) {
    if (parts.size() == 1) return parts.front();
    if (parts.size() > most_parts) {
        const auto middle = parts.begin() + parts.size() / 2;
        return concatenate({concatenate({parts.begin(), middle}, axis), concatenate({middle, parts.end()}, axis)},
                           axis);
    }
    Shape shape = with(parts.front()->shape, axis, 0);
    for (const Graph& part : parts) shape[axis] += part->shape[axis];
    return make(
        {parts.front()->type, shape, Node::View{[=](const Loads& in) { return concatenated(in, axis); }}, parts});
}

Graph take(const Graph& x, int axis, const Graph& positions) {
    Shape shape = without(x->shape, axis);
    shape.insert(shape.begin() + axis, positions->shape.begin(), positions->shape.end());
    const Node::View work{[=](const Loads& in) { return gathered(in[0], axis, in[1]); }, nullptr, true};
    const int added = rank_of(positions->shape) - 1;
    const auto to = [&](int from) { return from > axis ? from + added : from == axis && added < 0 ? -1 : from; };
    return make({x->type, shape, work, {x, positions}}, moved_time(x, rank_of(shape), to));
}

Graph interpolate(const Graph& x, const Graph& positions, bool cubic) {
    const Shape shape = broadcast_shapes(with(x->shape, rank_of(x->shape) - 1, 1), positions->shape);
    const Shape rows = with(shape, rank_of(shape) - 1, x->shape.back());
    const auto apply = [=](const Loads& in) {
        return interpolated(clw::broadcast(in[0], rows), clw::broadcast(in[1], shape), cubic);
    };
    return make({x->type, shape, Node::View{apply, nullptr, true}, {x, positions}});
}

}  // namespace clw::graph
