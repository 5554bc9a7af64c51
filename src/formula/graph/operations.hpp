// The primitives, as functions that add them to a graph. Their arguments are already checked.
#pragma once

#include <array>

#include "fft/transform.hpp"
#include "formula/graph/quantity.hpp"

namespace clw::graph {

// Sources

Value input(Graph& graph, const std::string& name, const Type& type);
// A stream's signal, from the input that takes its blocks.
Value signal(Value full_block, int axis);
// Of rank 0.
Value number(Graph& graph, const Quantity& value, ElementType type);
// Values that the host makes from numbers, the first of which is their count. Equal names mean equal functions.
using Tabulate = std::function<std::vector<Number>(const std::vector<Number>& numbers)>;
Value table(Graph& graph, const std::string& name, ElementType type, const Quantities& numbers, Tabulate tabulate);
// The same, where the function may refuse its numbers.
Value refusing_table(Graph& graph, const std::string& name, ElementType type, const Quantities& numbers,
                     Tabulate tabulate);
// What the host makes of small arrays whose lengths do not vary. Equal names mean equal work, which may refuse them.
Value from_host(const std::string& name, const Values& inputs, const Type& type, const HostWork& work);
struct Tabulation {
    std::string name;
    Tabulate tabulate;
};
std::optional<Tabulation> tabulation_of(Value x);
// 0, 1, 2, ... as I64. In a stream it starts again with each block.
Value positions(Graph& graph, const Quantity& length);
// 0, step, 2 step, ... modulo 2^64. Where it runs beside a stream's signal, it goes on from block to block.
Value counter(Graph& graph, const Quantity& length, const Quantity& step = 1);
// If the node is a counter: one of this length, which runs on or not.
Value recounted(const Node& node, const std::optional<Quantity>& length, bool runs);

// Element-wise work, which broadcasts its inputs

Value map(const Operation& operation, const Values& inputs);
// `name` of cl/elementary.cl, on `count` operands of `type`.
Operation elementary(std::string_view name, ElementType type, int count, ElementType result);
// Correctly rounded. The divisor is real.
Operation division(ElementType type);
Operation square_root(ElementType type);
// As `conversion`, but from one integer type to another it wraps.
Value convert(Value x, ElementType type);
// The integers or singles that x has been converted from to a floating type that holds more; else x.
Value unconverted(Value x);
// Null if x is no map.
const Operation* operation_of(Value x);
bool is_product(Value x);
// An integer that may not fit its type: modulo 2^64, and estimated in floating point. Used as an integer, it is an
// error where it does not fit. Converted to floating point, it is `floating`, or by default the better of the two.
Value outgrown(Value wrapped, Value estimate, Value floating = {});
// Those forms of x, also through changes of index. If x has none, the first is x itself, and the second null.
Value wrapped_form(Value x);
Value floating_form(Value x);
// Of floating values in one precision.
Value multiply(Value x, Value y);
Value abs2(Value x);
// x, unless `fine` is 0 anywhere: then reading a result that depends on it fails. {0} and {1} in the message are the
// two details there, which are integers.
Value check(Value x, Value fine, const std::array<Value, 2>& details, const std::string& message);
// The message, if the node is such a check.
std::optional<std::string> message_of_check(const Node& node);

// Changes of index

// Axis i is the old axis order[i], or with -1 a new one of length 1. Old axes that are left out have length 1.
Value arrange(Value x, const std::vector<int>& order);
Value move_axis(Value x, int from, int to);
Value with_unit_axis(Value x, int axis);
Value without_unit_axis(Value x, int axis);
// For broadcasting: x's first axis lines up with this one of that many.
Value along_axis(Value x, int axis, int rank);
// One length may be `varies`, if one of x's is: it is what the others leave.
Value reshape(Value x, const Shape& shape);
Value flatten(Value x);
Value broadcast(Value x, const Shape& shape);
Value zeros(Graph& graph, const Type& type);

// Python's x[start:stop:step]. A bound that is left out is `beyond` or `-beyond`.
constexpr int64_t beyond = int64_t{1} << 52;
struct Range {
    Quantity start, count;
};
Range range_of(const Quantity& length, const Quantity& start, const Quantity& stop, int64_t step);
Value slice(Value x, int axis, const Quantity& start, const Quantity& stop, int64_t step = 1);
// Drops the axis. A negative position counts from the end.
Value pick(Value x, int axis, const Quantity& position);
// As numpy.roll.
Value roll(Value x, int axis, const Quantity& shift);
// The axis becomes two: all pieces of `length` that start `hop` apart, and their samples.
Value frames(Value x, int axis, int64_t length, int64_t hop);
// If x is element-wise work on frames along `axis` that lie end to end: that work on their samples.
Value unframed(Value x, int axis);
// The parts have one type, and agree in all other axes.
Value concatenate(const Values& parts, int axis);
// The axis is replaced by those of the integer positions, which are clamped to its ends.
Value gather(Value x, int axis, Value positions);
// Values at floating positions along the last axis, which may be more precise than x. The other axes broadcast.
Value interpolate(Value x, Value positions, bool cubic);

// Changes of index whose numbers each run may give anew. No length of their inputs varies.

// Elements `from` to `to` of a value, placed so that its element 0 would lie `at` there.
struct Piece {
    Value value;
    Quantity from, to, at;
};
// An axis of this length, with zeros where no piece lies.
Value splice(const std::vector<Piece>& pieces, int axis, int64_t length);
// `length` elements from `start` on, with zeros where x has none.
Value shifted(Value x, int axis, const Quantity& start, int64_t length);
// The first `lengths` along each axis, row-major and without gaps, at the start of one axis; and the reverse.
Value pack(Value x, const Quantities& lengths);
Value unpack(Value x, const Quantities& lengths, const Shape& room);

// Work with kernels of its own

// Of floating values. The axis is padded or cut to suit `length`.
Value fft(Value x, FftKind kind, int axis, const Quantity& length);
// A minimum or a maximum has a second result: its position.
Value fold(Value x, Reduction reduction, int axis);
// The sums of groups of `length` neighbours. A remainder is left out.
Value totals(Value x, int axis, int64_t length);
Value running_sum(Value x, int axis);
// Counts the I32 bin numbers along the last axis, leaving out negative ones.
Value histogram(Value bin_numbers, int64_t bins);
// Counts floating values between equally spaced edges. A value lies (x - origin) * scale bins from the first, and
// only within `margin` of a bin's end do the edges decide. Those three have rank 0, and the margin is F32.
Value histogram(Value x, Value edges, Value origin, Value scale, Value margin);
// Of a value, the origin, the scale and the count of bins.
Operation guessed_bin();
// Of a value, the first and last edge, a guess that is at most one off, that bin's two edges, and the count of bins.
Operation corrected_bin();
// numpy.matmul of one floating type.
Value matrix_product(Value a, Value b);

// Which outputs of the full convolution a filter gives.
enum class Outputs {
    causal,  // one for each sample
    full,
    valid,
    same,
    // As `same`, but between two middles it takes the later where x, or where the taps, are the shorter.
    same_later_for_x,
    same_later_for_taps,
};
// Along the last axis, of floating values in one precision. It keeps every `step`th output.
// With `in_single`, doubles are filtered in single, but for the offset of x.
Value filter(Value x, Value taps, Outputs outputs, int64_t step = 1, bool in_single = false);

// Outputs first, first + step, ... of the full convolution along the last axis. No length varies, and none is 0.
struct Convolved {
    Value x, taps;
    int64_t first, count, step;
};
Value convolution(const Convolved& problem);

// As `filter`, with the weights [2, outputs, taps] that the first and the last window have in the outputs at the ends.
// Output m is that of the window whose middle is sample m, or half a sample later.
Value smoothed(Value x, Value taps, Value ends, bool in_single);

// Output m of the filter is at first + m * down, where the samples are `up` apart.
struct RateChange {
    int64_t up = 1, down = 1, first = 0;
    bool is_full = false;   // it has every output that the taps reach, and not up / down for each sample
    bool is_exact = false;  // in double, also on a device that has none
};
// Along the last axis, of floating values in one precision.
Value resampled(Value x, Value taps, const RateChange& change);
// Along the last axis, with the real sections [bank..., sections, 6], of any type.
Value cascade(Value x, Value sos);

// Marks for the stream pass, which change no value

// x may depend on where the blocks are cut.
Value per_block(Value x);
// x does, for a reason that its inputs do not show.
Value cut_dependent(Value x);
// x has positions within a block, so its counters start again with each.
Value within_block(Value x);
// x has no value in a block in which `count` is 0.
Value unless_empty(Value x, const Quantity& count);
// A state's new value, or its old one in a block that has no such value. The old one broadcasts to the new.
Value update(Value old_value, Value new_value);

}  // namespace clw::graph
