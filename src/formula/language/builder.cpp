#include "formula/language/builder.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>

#include "array/array.hpp"
#include "core/hash.hpp"
#include "formula/graph/views.hpp"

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

// Single precision overflows to infinity, as the device's own arithmetic does.
Number rounded_to(ElementType type, Number value) {
    if (info(type).part != ElementType::f32) return value;
    const auto narrow = [](double part) {
        return std::abs(part) > 0x1.fffffep127 ? std::copysign(INFINITY, part) : part;
    };
    return {narrow(value.real()), narrow(value.imag())};
}

}  // namespace

bool is_complex(const Term& operand) {
    return operand.is_number() ? operand.number.kind == Scalar::Kind::complex : is_complex(operand.type());
}

bool all_numbers(const Terms& terms) {
    return std::all_of(terms.begin(), terms.end(), [](const Term& term) { return term.is_number(); });
}

bool all_adapt(const Terms& operands) {
    return std::all_of(operands.begin(), operands.end(),
                       [](const Term& term) { return term.is_number() || term.adapts; });
}

Term picked_from(const Terms& operands, Term result) {
    result.logical = std::all_of(operands.begin(), operands.end(), [](const Term& term) { return term.logical; });
    return result;
}

void require_real(const Terms& operands, std::string_view what) {
    for (const Term& operand : operands) {
        if (is_complex(operand))
            refuse("{} takes real values, not {}; use real(), imag() or abs()", what, describe(operand));
    }
}

std::string describe(const Term& term) {
    if (term.array) return fmt::format("an array {} {}", info(term.type()).name, describe(term.shape()));
    if (term.is_number())
        return is_complex(term) ? "a complex number" : fmt::format("the number {}", term.number.value.real());
    if (term.kind == Term::Kind::text) return "the text \"" + term.text + "\"";
    if (term.kind == Term::Kind::setting)
        return "`" + term.text + "`, which names a window or a scale unless you bind a value to it";
    return term.is_none() ? "None" : term.is_tuple() ? "a tuple" : "a slice";
}

Term Builder::derive(Scalar::Kind kind, const Terms& numbers, const std::function<Number(const Number*)>& compute) {
    std::array<Number, 3> values{};
    std::array<int, 3> entries{-1, -1, -1};
    Term term = number_term(kind, 0);
    for (size_t i = 0; i < numbers.size(); ++i) {
        values.at(i) = numbers[i].number.value;
        entries.at(i) = numbers[i].number.entry;
        term.number.sources.insert(numbers[i].number.sources.begin(), numbers[i].number.sources.end());
        term.number.counts_time = term.number.counts_time || numbers[i].number.counts_time;
    }
    term.number.value = compute(values.data());
    if (term.number.sources.empty()) return term;
    term.number.entry = tape.add([=](const std::vector<Number>& played) {
        std::array<Number, 3> now = values;
        for (size_t i = 0; i < now.size(); ++i) {
            if (entries[i] >= 0) now[i] = played[entries[i]];
        }
        return compute(now.data());
    });
    return term;
}

double Builder::fixed(const Term& term, std::string_view name) {
    if (!term.is_number() || is_complex(term))
        refuse("{} must be a real number that is written or bound, not {}", name, describe(term));
    fixed_inputs.insert(term.number.sources.begin(), term.number.sources.end());
    return term.number.value.real();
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
    for (const Term& item : term.is_tuple() ? term.items : Terms{term}) values.push_back(integer(item, name));
    return values;
}

Shape Builder::shape(const Term& term, std::string_view name) {
    Shape lengths = integers(term, name);
    check_shape(lengths);
    return lengths;
}

int Builder::axis(const Term& term, const Shape& shape) {
    return checked_axis(static_cast<int32_t>(std::clamp<int64_t>(integer(term, "axis"), INT32_MIN, INT32_MAX)), shape,
                        "axis");
}

std::vector<int> Builder::axes(const Term& term, const Shape& shape) {
    std::vector<int> list(term.is_none() ? shape.size() : 0);
    std::iota(list.begin(), list.end(), 0);
    if (term.is_none()) return list;
    for (const Term& item : term.is_tuple() ? term.items : Terms{term}) {
        const int next = axis(item, shape);
        if (std::count(list.begin(), list.end(), next) > 0) refuse("axis {} is named twice", next);
        list.push_back(next);
    }
    return list;
}

Term Builder::operand(const Term& term) {
    if (term.is_number() || term.array) return term;
    if (!term.is_tuple()) refuse("expected a number or an array, not {}", describe(term));
    const auto is_literal = [](const Term& item) { return item.is_number() && item.number.sources.empty(); };
    if (!std::all_of(term.items.begin(), term.items.end(), is_literal)) return stack(term.items, 0);
    std::vector<Number> values;
    for (const Term& item : term.items) values.push_back(item.number.value);
    const ElementType type = common_type(term.items, values.empty());
    for (Number& value : values) value = rounded_to(type, value);
    const std::string name =
        "list " + digest({reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Number)});
    const Operand table = recipe.table(name, type, {static_cast<int64_t>(values.size())}, [values] { return values; });
    const Term list = array_term(graph::source(load_from(table)), true);
    return values.empty() ? list : picked_from(term.items, list);
}

Term Builder::array(const Term& term) {
    Term value = operand(term);
    if (!value.is_number()) return value;
    Term single = array_term(as(value, value.logical ? ElementType::u8 : common_type({value})), true);
    single.logical = value.logical;
    return single;
}

Term Builder::signal(const Term& term) {
    Term value = array(term);
    if (value.rank() == 0) refuse("expected an array with an axis, not {}", describe(term));
    return value;
}

Term Builder::floating(const Term& term) {
    const Term value = signal(term);
    return array_term(as(value, common_type({value}, true)), value.adapts);
}

Graph Builder::result(const Term& term) {
    const Term value = array(term);
    return value.adapts && is_floating(value.type()) ? in_precision_of(value, precisions.usual) : value.array;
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
            if (!operand.adapts && precision != ElementType::f64) precision = info(operand.type()).part;
        }
    }
    if (!floating) return integer.value_or(ElementType::i64);
    const ElementType part = precision.value_or(all_adapt(operands) ? precisions.generated : precisions.usual);
    return complex ? complex_type(part) : part;
}

Graph Builder::as(const Term& operand, ElementType type) {
    if (!operand.is_number()) return graph::convert(operand.array, type);
    if (operand.number.sources.empty()) return graph::source(constant(type, rounded_to(type, operand.number.value)));
    // Encoding it here refuses a value that the type cannot hold before a run has started.
    const Term checked = derive(operand.number.kind, {operand}, [type](const Number* in) {
        if (is_whole(type)) encode(type, {in[0]});
        return rounded_to(type, in[0]);
    });
    arguments.push_back(checked.number.entry);
    return graph::source(number_from(recipe.bind(type, {})));
}

Graph Builder::in_precision_of(const Term& operand, ElementType type) {
    return as(operand, is_complex(operand) ? complex_type(type) : info(type).part);
}

Term Builder::apply(const Operation& operation, const Terms& operands, ElementType type) {
    std::vector<Graph> inputs;
    for (const Term& operand : operands) inputs.push_back(as(operand, type));
    return array_term(graph::element_wise(operation, inputs), all_adapt(operands));
}

Term Builder::stack(const Terms& parts, int64_t position) {
    Terms operands;
    for (const Term& part : parts) operands.push_back(operand(part));
    if (operands.empty()) refuse("there is nothing to stack");
    const ElementType type = common_type(operands);
    std::vector<Graph> layers;
    for (const Term& part : operands) layers.push_back(as(part, type));
    const Shape first = layers.front()->shape;
    const int new_axis = axis(whole(position), inserted(first, 0, 1));
    for (Graph& layer : layers) {
        if (layer->shape != first)
            refuse("the shapes {} and {} clash: stacked arrays must be alike", describe(first), describe(layer->shape));
        layer = graph::reshape(layer, inserted(first, new_axis, 1));
    }
    return picked_from(operands, array_term(graph::concatenate(layers, new_axis), all_adapt(operands)));
}

}  // namespace clw::formula
