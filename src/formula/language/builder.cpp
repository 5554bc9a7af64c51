#include "formula/language/builder.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "array/array.hpp"
#include "core/hash.hpp"

namespace clw::formula {
namespace {

ElementType signed_type(int64_t bytes) {
    return bytes == 1   ? ElementType::i8
           : bytes == 2 ? ElementType::i16
           : bytes == 4 ? ElementType::i32
                        : ElementType::i64;
}

// NumPy's rule. No integer type holds both U64 and a signed one.
std::optional<ElementType> common_whole_type(ElementType a, ElementType b) {
    if (info(a).bytes < info(b).bytes) std::swap(a, b);
    if (is_unsigned(a) == is_unsigned(b)) return a;
    if (a == ElementType::u64 || b == ElementType::u64) return std::nullopt;
    return signed_type(is_unsigned(a) || info(a).bytes == info(b).bytes ? 2 * info(a).bytes : info(a).bytes);
}

// Refuses a value that the type cannot hold, before a run has started.
Number held_by(const Number* in) {
    encode(static_cast<ElementType>(in[1].real()), {in[0]});
    return in[0];
}

Number whole_length(const Number* in) {
    if (in[0].real() != std::trunc(in[0].real())) refuse("{} is no whole number; use // to divide", in[0].real());
    return in[0];
}

Shape without_varying(Shape shape) {
    std::replace(shape.begin(), shape.end(), graph::varies, int64_t{1});
    return shape;
}

}  // namespace

void check_lengths(const Shape& shape) { check_shape(without_varying(shape)); }

bool is_complex(const Term& operand) {
    return operand.is_number() ? operand.number.kind == Scalar::Kind::complex : is_complex(operand.type());
}

bool all_numbers(const Terms& terms) {
    return std::all_of(terms.begin(), terms.end(), [](const Term& term) { return term.is_number(); });
}

Grade grade_of(const Terms& operands) {
    Grade grade = Grade::generated;
    bool has_samples = false;
    for (const Term& operand : operands) {
        if (!operand.array) continue;
        if (operand.grade == Grade::fixed && !is_whole(operand.type())) return Grade::fixed;
        has_samples = has_samples || operand.grade == Grade::fixed;
        grade = std::max(grade, operand.grade);
    }
    return has_samples && grade == Grade::generated ? Grade::fixed : grade;
}

Span span_of(const Term& operand) {
    if (operand.span) return *operand.span;
    if (operand.logical) return {0, 1};
    if (operand.is_literal()) return {operand.quantity().value.real(), operand.quantity().value.real()};
    const graph::Calculation* number = operand.quantity().node;
    if (number) return number->kind == graph::Calculation::Kind::length ? Span{0, 0x1p31} : Span{-0x1p63, 0x1p63};
    const IntegerRange range = integer_range(operand.type());
    return {range.lowest, range.end - 1};
}

Term picked_from(const Terms& operands, Term result) {
    result.logical = std::all_of(operands.begin(), operands.end(), [](const Term& term) { return term.logical; });
    if (!result.array || !is_whole(result.type())) return result;
    Span span = span_of(operands.front());
    for (const Term& operand : operands) span = span.with(span_of(operand));
    result.span = Span{std::max(span.low, span_of(array_term(result.array)).low),
                       std::min(span.high, span_of(array_term(result.array)).high)};
    return result;
}

void refuse_double() {
    fail(CLW_ERROR_UNSUPPORTED,
         "the formula needs double precision (fp64), which the device lacks; use single or another device");
}

std::string name_of(ElementType type) {
    const char* family = is_complex(type)    ? "complex"
                         : is_floating(type) ? "float"
                         : is_unsigned(type) ? "uint"
                                             : "int";
    return family + std::to_string(8 * info(type).bytes);
}

std::optional<ElementType> type_named(const std::string& name) {
    const std::string full = name == "int" || name == "float" ? name + "64" : name == "complex" ? name + "128" : name;
    for (const TypeInfo& row : all_types()) {
        if (row.type != ElementType::iq16 && name_of(row.type) == full) return row.type;
    }
    return std::nullopt;
}

void require_real(const Terms& operands, std::string_view what) {
    for (const Term& operand : operands) {
        if (is_complex(operand))
            refuse("{} takes real values, not {}; use real(), imag() or abs()", what, describe(operand));
    }
}

std::string describe(const Term& term) {
    if (term.array) return fmt::format("an array {} {}", info(term.type()).name, graph::spelled(term.shape()));
    if (term.quantity().is_per_block()) return "a number from the length of a block or a list";
    if (term.is_number())
        return is_complex(term) ? "a complex number" : fmt::format("the number {}", term.quantity().value.real());
    if (term.kind == Term::Kind::text) return "the text \"" + term.text + "\"";
    if (term.kind == Term::Kind::setting)
        return "`" + term.text + "`, which names a window, a scale or a type unless you bind a value to it";
    return term.is_none() ? "None" : term.is_tuple() ? "a tuple" : "a slice";
}

void Builder::begin_list() {
    if (!timeline) throw FirstList();
    has_lists = true;
}

Term Builder::derive(Scalar::Kind kind, const Terms& numbers, graph::Arithmetic compute) {
    graph::Quantities operands;
    for (const Term& number : numbers) operands.push_back(number.quantity());
    return number_term(kind, graph::calculate(compute, operands));
}

bool Builder::decide(const Term& condition) {
    if (condition.array) {
        refuse(
            "`if`, `and`, `or` and `not` choose by settings and shapes, not by {}; use &, |, ~ and where() on arrays",
            describe(condition));
    }
    if (condition.quantity().is_per_block() && !timeline->cuts.records &&
        !timeline->measure(condition.quantity()).now.is_constant()) {
        refuse(
            "this choice depends on the length of a block, so the result would depend on the cuts; choose by a "
            "setting, or set the stream's blocks to \"records\"");
    }
    if (condition.is_number()) return fixed(condition, "the condition") != 0;
    return condition.is_tuple() ? !condition.items.empty() : !condition.text.empty();
}

void Builder::require(const Term& condition, const std::string& message) {
    if (condition.quantity().is_per_block()) {
        try {
            requirements.push_back(timeline->measure(graph::checked(condition.quantity(), message)).now);
        } catch (const Error&) {
            if (!unmet_by_block) unmet_by_block = std::current_exception();
        }
    } else if (condition.is_number()) {
        requirements.push_back(graph::checked(condition.quantity(), message));
    } else if (!decide(condition)) {
        throw Error(CLW_ERROR_FORMULA, message);
    }
}

Term Builder::marked(const Term& term, Value (*mark)(Value)) {
    Term result = term.quantity().is_per_block() ? array(term) : term;
    if (result.array) result.array = mark(result.array);
    for (Term& item : result.items) item = marked(item, mark);
    return result;
}

Term Builder::per_block(const Term& term) {
    has_per_block = true;
    return in_stream() ? marked(term, graph::per_block) : term;
}

Term Builder::unless_empty(const Term& average, const Quantity& count) {
    const bool may_be_empty = has_lists && in_stream() && average.array && count.is_per_block();
    return may_be_empty ? average.with(graph::unless_empty(average.array, count)) : average;
}

Term Builder::marking_pins(const std::function<Term()>& make) {
    const bool before = std::exchange(has_pinned_, false);
    const Term term = make();
    return std::exchange(has_pinned_, before) ? marked(term, graph::cut_dependent) : term;
}

double Builder::fixed(const Term& term, std::string_view name) {
    if (!term.is_number() || is_complex(term))
        refuse("{} must be a real number that is written or bound, not {}", name, describe(term));
    if (!term.quantity().is_per_block()) {
        settings.push_back(term.quantity());
        return term.quantity().value.real();
    }
    const Quantity now = timeline->measure(term.quantity()).now;
    has_pinned_ = has_pinned_ || !now.is_constant();
    return timeline->pin(now).real();
}

int64_t Builder::integer(const Term& term, std::string_view name) {
    const double value = fixed(term, name);
    if (value != std::trunc(value) || std::abs(value) > 0x1p53)
        refuse("{} is {}, but must be a whole number", name, value);
    return static_cast<int64_t>(value);
}

int64_t Builder::size(const Term& term, std::string_view name, int64_t least) {
    const int64_t value = integer(term, name);
    if (value < least) refuse("{} is {}; use {} or more", name, value, least);
    if (value > INT32_MAX) fail(CLW_ERROR_LIMIT, "{} is {}, and the limit of an axis is 2^31 - 1", name, value);
    return value;
}

std::vector<int64_t> Builder::integers(const Term& term, std::string_view name) {
    std::vector<int64_t> values;
    for (const Term& item : listed(term)) values.push_back(integer(item, name));
    return values;
}

Quantity Builder::offset(const Term& term, std::string_view name) {
    if (!term.quantity().is_per_block() || is_complex(term)) return integer(term, name);
    return term.number.kind == Scalar::Kind::whole ? term.quantity()
                                                   : graph::calculate(whole_length, {term.quantity()});
}

Quantity Builder::extent(const Term& term, std::string_view name, int64_t least) {
    return term.quantity().is_per_block() ? offset(term, name) : size(term, name, least);
}

graph::Quantities Builder::extents(const Term& term, std::string_view name) {
    graph::Quantities lengths;
    Shape known;
    for (const Term& item : listed(term)) {
        lengths.push_back(offset(item, name));
        known.push_back(lengths.back().is_constant() ? lengths.back().whole() : 1);
    }
    check_shape(known);
    return lengths;
}

int Builder::axis(const Term& term, const Shape& shape) {
    const auto given = static_cast<int32_t>(std::clamp<int64_t>(integer(term, "axis"), INT32_MIN, INT32_MAX));
    Shape shown = shape;
    if (timeline) std::replace(shown.begin(), shown.end(), graph::varies, timeline->cuts.full);
    return checked_axis(given, shown, "axis");
}

std::vector<int> Builder::axes(const Term& term, const Shape& shape) {
    std::vector<int> list(term.is_none() ? shape.size() : 0);
    std::iota(list.begin(), list.end(), 0);
    if (term.is_none()) return list;
    for (const Term& item : listed(term)) {
        const int next = axis(item, shape);
        if (std::count(list.begin(), list.end(), next) > 0) refuse("axis {} is named twice", next);
        list.push_back(next);
    }
    return list;
}

Term Builder::operand(const Term& term) {
    if (term.is_number() || term.array) return term;
    if (!term.is_tuple()) refuse("expected a number or an array, not {}", describe(term));
    const auto is_literal = [](const Term& item) { return item.is_literal(); };
    if (!std::all_of(term.items.begin(), term.items.end(), is_literal)) return stack(term.items, 0);
    std::vector<Number> values;
    for (const Term& item : term.items) values.push_back(item.quantity().value);
    const ElementType type = common_type(term.items, values.empty());
    const std::string name =
        "list " + digest({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Number)});
    const auto count = static_cast<int64_t>(values.size());
    const Term list = array_term(graph::table(graph, name, type, {count}, [values](const auto&) { return values; }),
                                 Grade::generated);
    return values.empty() ? list : picked_from(term.items, list);
}

Term Builder::array(const Term& term) {
    Term value = operand(term);
    if (!value.is_number()) return value;
    Term single = array_term(as(value, value.logical ? ElementType::u8 : common_type({value})), Grade::generated);
    single.logical = value.logical;
    if (is_whole(single.type())) single.span = span_of(value);
    return single;
}

Term Builder::signal(const Term& term) {
    Term value = array(term);
    if (value.rank() == 0) refuse("expected an array with an axis, not {}", describe(term));
    return value;
}

ElementType Builder::heavy_precision(const Terms& operands) const {
    const Grade grade = grade_of(operands);
    if (grade == Grade::fixed) return info(common_type(operands, true)).part;
    return grade == Grade::widest && is_double(precisions.longest) ? precisions.longest : precisions.heavy;
}

Term Builder::computed(Value values, Grade grade) const {
    return array_term(values, info(values.type()).part == precisions.of_result(grade) ? Grade::fixed : grade);
}

Value Builder::result(const Term& term) {
    const Term value = array(term);
    const bool adapts = value.grade != Grade::fixed && is_floating(value.type());
    return adapts ? in_precision_of(value, precisions.of_result(value.grade)) : value.array;
}

ElementType Builder::common_type(const Terms& operands, bool floating) const {
    std::optional<ElementType> integer;
    std::optional<ElementType> precision;
    bool complex = false;
    for (const Term& operand : operands) {
        complex = complex || is_complex(operand);
        if (operand.is_number()) {
            floating = floating || operand.number.kind != Scalar::Kind::whole;
        } else if (is_whole(operand.type())) {
            integer = integer ? common_whole_type(*integer, operand.type()) : operand.type();
            floating = floating || !integer;
        } else {
            floating = true;
            if (operand.grade == Grade::fixed && precision != ElementType::f64) precision = info(operand.type()).part;
        }
    }
    if (!floating) return integer.value_or(ElementType::i64);
    const ElementType part =
        precision.value_or(grade_of(operands) == Grade::fixed ? precisions.usual : precisions.wide);
    return complex ? complex_type(part) : part;
}

Value Builder::as(const Term& operand, ElementType type) {
    if (!operand.is_number()) return graph::convert(operand.array, type);
    return graph::number(graph,
                         is_whole(type) ? graph::calculate(held_by, {operand.quantity(), static_cast<int64_t>(type)})
                                        : operand.quantity(),
                         type);
}

Value Builder::in_precision_of(const Term& operand, ElementType type) {
    return as(operand, is_complex(operand) ? complex_type(type) : info(type).part);
}

Term Builder::apply(const Operation& operation, const Terms& operands, ElementType type) {
    Values inputs;
    for (const Term& operand : operands) inputs.push_back(as(operand, type));
    return array_term(graph::map(operation, inputs), grade_of(operands));
}

Term Builder::stack(const Terms& parts, int64_t position) {
    Terms operands;
    for (const Term& part : parts) operands.push_back(operand(part));
    if (operands.empty()) refuse("there is nothing to stack");
    const ElementType type = common_type(operands);
    Values layers;
    for (const Term& part : operands) layers.push_back(as(part, type));
    const Shape first = layers.front().shape();
    const int new_axis = axis(whole(position), inserted(first, 0, 1));
    const auto agree = [](int64_t a, int64_t b) { return a == b || a == graph::varies || b == graph::varies; };
    for (Value& layer : layers) {
        if (!std::equal(first.begin(), first.end(), layer.shape().begin(), layer.shape().end(), agree)) {
            refuse("the shapes {} and {} clash: stacked arrays must be alike", graph::spelled(first),
                   graph::spelled(layer.shape()));
        }
        layer = graph::with_unit_axis(layer, new_axis);
    }
    return picked_from(operands, array_term(graph::concatenate(layers, new_axis), grade_of(operands)));
}

}  // namespace clw::formula
