// Functions that make arrays out of numbers.
#include <clwire/spectrum.h>

#include <algorithm>
#include <cmath>

#include "core/text.hpp"
#include "fft/fft.hpp"
#include "formula/builtins/builtins.hpp"
#include "formula/language/advice.hpp"

namespace clw::formula {
namespace {

Term counted(Value values, double most) {
    Term term = array_term(values, Grade::generated);
    term.span = Span{0, std::max(most, 0.0)};
    return term;
}

Term count_up(Builder& b, const Quantity& length) { return counted(graph::positions(b.graph, length), 0x1p31); }

Term affine(Builder& b, const Term& x, const Term& scale, const Term& offset) {
    return binary(b, "+", binary(b, "*", x, scale), offset);
}

bool names_integers(const Term& dtype) {
    const auto type = dtype_of(dtype);
    return type && is_whole(*type);
}

Term arange(Builder& b, const Terms& in) {
    const Term start = in[1].is_none() || in[0].is_none() ? whole(0) : in[0];
    const Term stop = or_else(in[1], in[0]);
    const Term& step = in[2];
    const Terms ends{start, stop, step};
    for (size_t i = 0; i < ends.size(); ++i) {
        constexpr const char* names[] = {"start", "stop", "step"};
        if (ends[i].quantity().is_per_block()) continue;
        const double value = b.fixed(ends[i], names[i]);
        if (i == 2 && value == 0) refuse("step is 0");
        // NumPy would round the step, and so run past stop or never move.
        if (i != 1 && value != std::trunc(value) && names_integers(in[3]))
            refuse("{} is {}, and dtype has no fractions; write arange(...).astype({})", names[i], value, in[3].text);
    }
    const bool is_whole_stop = stop.number.kind == Scalar::Kind::whole;
    const bool counts_to_stop =
        is_whole_stop && stop.quantity().is_per_block() && start.quantity().is(0) && step.quantity().is(1);
    const Term count = counts_to_stop ? stop : b.derive(Scalar::Kind::whole, ends, [](const Number* x) -> Number {
        const double steps = std::ceil((x[1].real() - x[0].real()) / x[2].real());
        return steps < 0 ? 0 : steps;
    });
    const Quantity length = b.extent(count, "the length");
    const Term steps = counted(graph::counter(b.graph, length), b.timeline ? 0x1p53 : length.value.real() - 1);
    const bool is_plain = start.is_literal() && step.is_literal() && start.quantity().is(0) && step.quantity().is(1) &&
                          is_whole(b.common_type({start, step}));
    const Term values = is_plain ? steps : affine(b, steps, step, start);
    return with_dtype(
        b, is_whole_stop ? values : array_term(b.as(values, b.common_type({values}, true)), Grade::generated), in[3]);
}

Term linspace(Builder& b, const Terms& in) {
    if (!all_numbers({in[0], in[1]})) refuse("start and stop must be numbers");
    const Quantity count = b.extent(in[2], "num");
    const Term steps = whole(larger(b.flag(in[3], "endpoint") ? count - 1 : count, 1));
    const Term index = count_up(b, count);
    const Term values = affine(b, index, binary(b, "/", binary(b, "-", in[1], in[0]), steps), in[0]);
    const Term all = call(b, "where", {binary(b, "==", index, steps), in[1], values});
    return with_dtype(b, names_integers(in[4]) ? call(b, "floor", {all}) : all, in[4]);
}

// The positions along one axis of a generated array.
Value counter_along(Builder& b, const graph::Quantities& lengths, size_t axis) {
    return graph::along_axis(graph::counter(b.graph, lengths[axis]), static_cast<int>(axis),
                             static_cast<int>(lengths.size()));
}

Term full(Builder& b, const Terms& in) {
    const graph::Quantities lengths = b.extents(in[0], "shape");
    const Term fill = b.array(with_dtype(b, in[1], in[2]));
    if (fill.rank() > 0) refuse("fill_value must be one value, not {}", describe(fill));
    Shape known;
    for (const Quantity& length : lengths) known.push_back(length.is_constant() ? length.whole() : 1);
    Value values = graph::broadcast(fill.array, known);
    for (size_t axis = 0; axis < lengths.size(); ++axis) {
        if (!lengths[axis].is_constant())
            values = graph::map({fill.type(), "$0"}, {values, counter_along(b, lengths, axis)});
    }
    return fill.with(values);
}

// Takes the seed, and the call's place in the text.
Number random_key(const Number* in) {
    const double seed = in[0].real();
    if (!(seed >= 0 && seed <= 0x1p40) || seed != std::trunc(seed))
        refuse("seed is {}; use a whole number from 0 to 2**40", seed);
    return seed * max_operations + in[1].real();
}

// Each value is a hash of the key and of its own index, so it does not depend on the array's lengths.
Term random_values(Builder& b, const char* distribution, const Term& size, const Term& seed) {
    if (!seed.is_number() || is_complex(seed)) refuse("seed must be a number, not {}", describe(seed));
    const Term key = b.derive(Scalar::Kind::whole, {seed, whole(b.random_calls++)}, random_key);
    const graph::Quantities lengths = b.extents(size, "size");
    const ElementType type = b.precisions.heavy;
    const Operation hash{ElementType::u64, "random_bits($0, $1)", type};
    Value bits = b.as(key, ElementType::i64);
    if (lengths.empty()) bits = graph::map(hash, {bits, graph::number(b.graph, 0, ElementType::i64)});
    for (size_t axis = 0; axis < lengths.size(); ++axis)
        bits = graph::map(hash, {bits, counter_along(b, lengths, axis)});
    return b.computed(graph::map(graph::elementary(distribution, type, 1, type), {bits}), Grade::generated);
}

Term window(Builder& b, const Terms& in) {
    const Window chosen = window_of(b, in[0], in[2]);
    const Quantity length = b.extent(in[1], "n");
    if (length.is_constant()) check_fft_length(length.whole(), "n");
    const auto tabulate = [chosen](const std::vector<Number>& numbers) {
        const std::vector<double> values = window_values(chosen, Quantity(numbers[0]).whole());
        return std::vector<Number>(values.begin(), values.end());
    };
    const std::string name = fmt::format("unscaled window {} {}", chosen.code, chosen.parameter);
    return array_term(graph::table(b.graph, name, b.precisions.wide, {length}, tabulate), Grade::generated);
}

// The phase is in units of 2^-64 cycles, so whole cycles drop out of its products exactly.
Term oscillator(Builder& b, const Terms& in) {
    if (!in[0].is_number() || is_complex(in[0]))
        refuse("frequency must be a real number, in cycles a sample, not {}", describe(in[0]));
    const Term step = b.derive(Scalar::Kind::whole, {in[0]}, [](const Number* frequency) -> Number {
        if (!std::isfinite(frequency[0].real())) refuse("an oscillator's frequency is {}", frequency[0].real());
        const double units = std::rint(std::remainder(frequency[0].real(), 1.0) * 0x1p64);
        return units == 0x1p63 ? -units : units;
    });
    const Value phase = graph::counter(b.graph, b.extent(in[1], "n"), step.quantity());
    const ElementType type = b.precisions.wide;
    return array_term(graph::map(graph::elementary("phasor", type, 1, complex_type(type)), {phase}), Grade::generated);
}

Implementation frequencies(bool one_sided) {
    return [=](Builder& b, const Terms& in) {
        const Quantity n = b.extent(in[0], "n", 1);
        const Term bins = one_sided ? count_up(b, n / 2 + 1) : binary(b, "-", count_up(b, n), whole(n / 2));
        const Term ordered = one_sided ? bins : bins.with(graph::roll(bins.array, 0, -(n / 2)));
        return binary(b, "/", ordered, binary(b, "*", whole(n), in[1]));
    };
}

}  // namespace

int32_t code_of(Builder& b, const Term& name, const NamedCodes& codes, const std::string& what) {
    if (!name.is_word()) return static_cast<int32_t>(b.size(name, "the " + what + "'s code"));
    std::vector<std::string> names;
    for (const auto& [known, code] : codes) {
        if (known == name.text) return code;
        names.push_back(known);
    }
    refuse("there is no {} `{}`{}", what, name.text, advice_on_value(name.text, names));
}

Window window_of(Builder& b, const Term& name, const Term& parameter) {
    const double value = parameter.is_none() ? NAN : b.fixed(parameter, "the window's parameter");
    const int32_t code = code_of(b, name, window_names(), "window");
    if (code == CLW_WINDOW_KAISER && std::isnan(value))
        refuse("the Kaiser window needs its beta, as in window(kaiser, 1024, 8.6)");
    return checked_window(code, value);
}

std::string word_of(const Term& term, std::string_view name, const std::vector<std::string>& words) {
    if (term.is_word() && std::count(words.begin(), words.end(), term.text) > 0) return term.text;
    refuse("{} is {}; use \"{}\" or \"{}\"", name, describe(term), join({words.begin(), words.end() - 1}, "\", \""),
           words.back());
}

void add_generators(Builtins& table) {
    table.emplace("arange", arange);
    table.emplace("linspace", linspace);
    table.emplace("full", full);
    table.emplace("array", [](Builder& b, const Terms& in) { return b.array(with_dtype(b, in[0], in[1])); });
    table.emplace("uniform", [](Builder& b, const Terms& in) {
        return affine(b, random_values(b, "uniform", in[2], in[3]), binary(b, "-", in[1], in[0]), in[0]);
    });
    table.emplace("normal", [](Builder& b, const Terms& in) {
        return affine(b, random_values(b, "normal", in[2], in[3]), in[1], in[0]);
    });
    table.emplace("window", window);
    table.emplace("oscillator", oscillator);
    table.emplace("fftfreq", frequencies(false));
    table.emplace("rfftfreq", frequencies(true));
}

}  // namespace clw::formula
