// Functions that make arrays out of numbers.
#include <cmath>

#include "codegen/rearrange.hpp"
#include "fft/fft.hpp"
#include "formula/graph/views.hpp"
#include "formula/language/functions.hpp"
#include "formula/language/operators.hpp"
#include "formula/windows.hpp"

namespace clw::formula {
namespace {

Term count_up(int64_t length) { return array_term(graph::source(counting(length)), true); }

Term affine(Builder& b, const Term& x, const Term& scale, const Term& offset) {
    return binary(b, "+", binary(b, "*", x, scale), offset);
}

Term arange(Builder& b, const Terms& in) {
    const bool from_zero = in[1].is_none() || in[0].is_none();
    const Term start = from_zero ? whole(0) : in[0];
    const Term stop = or_else(in[1], in[0]);
    const Term step = or_else(in[2], whole(1));
    if (b.fixed(step, "step") == 0) refuse("step is 0");
    const double count = std::ceil((b.fixed(stop, "stop") - b.fixed(start, "start")) / b.fixed(step, "step"));
    const Term values = affine(b, count_up(b.size(real(count < 0 ? 0 : count), "the length")), step, start);
    return stop.number.kind == Scalar::Kind::whole ? values : b.floating(values);
}

Term linspace(Builder& b, const Terms& in) {
    if (!all_numbers({in[0], in[1]})) refuse("start and stop must be numbers");
    const int64_t count = b.size(or_else(in[2], whole(50)), "num");
    const int64_t steps = in[3].is_none() || b.flag(in[3], "endpoint") ? std::max<int64_t>(count - 1, 1) : count;
    const Term index = count_up(count);
    const Term values = affine(b, index, binary(b, "/", binary(b, "-", in[1], in[0]), whole(steps)), in[0]);
    return functions().call(b, "where", {binary(b, "==", index, whole(steps)), in[1], values});
}

Implementation filled(double value) {
    return [=](Builder& b, const Terms& in) {
        const Term one = b.array(real(value));
        return one.with(graph::broadcast(one.array, b.shape(in[0], "shape")));
    };
}

// Each value is a hash of the seed, the call's place in the text and the value's own position.
Term random_values(Builder& b, const char* distribution, const Term& size, const Term& seed) {
    if (!seed.is_number() || is_complex(seed)) refuse("seed must be a number, not {}", describe(seed));
    const Term key = b.derive(Scalar::Kind::whole, {seed}, [place = b.random_calls++](const Number* in) {
        const double value = in[0].real();
        if (!(value >= 0 && value <= 0x1p40) || value != std::trunc(value))
            refuse("seed is {}; use a whole number from 0 to 2**40", value);
        return value * max_operations + place;
    });
    const Shape shape = b.shape(size, "size");
    const ElementType type = b.precisions.generated;
    const Term bits = b.apply({ElementType::u64, "random_bits($0, $1)", type}, {key, count_up(element_count(shape))},
                              ElementType::i64);
    return array_term(graph::reshape(graph::element_wise(elementary(distribution, type, 1, type), {bits.array}), shape),
                      true);
}

Term window(Builder& b, const Terms& in) {
    const Window chosen = window_of(b, in[0], in[2]);
    const int64_t length = b.size(in[1], "n");
    check_fft_length(length, "n");
    const Operand table = b.recipe.table(fmt::format("unscaled window {} {}", chosen.code, chosen.parameter),
                                         b.precisions.generated, {length}, [=] {
                                             const std::vector<double> values = window_values(chosen, length);
                                             return std::vector<Number>(values.begin(), values.end());
                                         });
    return array_term(graph::source(load_from(table)), true);
}

// The phase is in units of 2^-64 cycles, so whole cycles drop out of its products exactly.
Term oscillator(Builder& b, const Terms& in) {
    if (!in[0].is_number() || is_complex(in[0]))
        refuse("frequency must be a real number, in cycles a sample, not {}", describe(in[0]));
    const Term step = b.derive(Scalar::Kind::whole, {in[0]}, [](const Number* frequency) {
        if (!std::isfinite(frequency[0].real())) refuse("an oscillator's frequency is {}", frequency[0].real());
        const double units = std::rint(std::remainder(frequency[0].real(), 1.0) * 0x1p64);
        return units == 0x1p63 ? -units : units;
    });
    const int64_t count = b.size(in[1], "n");
    Term phase = binary(b, "*", count_up(count), step);
    if (b.continuity.is_streaming()) phase = binary(b, "+", phase, b.continuity.start_phase(b.tape, step, count));
    const ElementType type = b.precisions.generated;
    const Graph values = graph::element_wise(elementary("phasor", type, 1, complex_type(type)), {phase.array});
    return array_term(b.continuity.follow_oscillator(values, in[1].number.counts_time), true);
}

Implementation frequencies(bool one_sided) {
    return [=](Builder& b, const Terms& in) {
        const int64_t n = b.size(in[0], "n", 1);
        const Term bins = one_sided ? count_up(n / 2 + 1) : binary(b, "-", count_up(n), whole(n / 2));
        const Term ordered = one_sided ? bins : bins.with(graph::roll(bins.array, 0, -(n / 2)));
        return binary(b, "/", ordered, binary(b, "*", whole(n), or_else(in[1], whole(1))));
    };
}

}  // namespace

int32_t code_of(Builder& b, const Term& name, const NamedCodes& codes, const std::string& what) {
    if (name.kind != Term::Kind::text && name.kind != Term::Kind::setting)
        return static_cast<int32_t>(b.size(name, "the " + what + "'s code"));
    std::vector<std::string> names;
    for (const auto& [known, code] : codes) {
        if (known == name.text) return code;
        names.push_back(known);
    }
    refuse("there is no {} `{}`{}", what, name.text, suggest(name.text, names));
}

Window window_of(Builder& b, const Term& name, const Term& parameter) {
    const double value = parameter.is_none() ? NAN : b.fixed(parameter, "the window's parameter");
    return checked_window(code_of(b, name, window_names(), "window"), value);
}

void add_generators(Functions& table) {
    table.add("arange", "start? stop? step?", arange);
    table.add("linspace", "start stop num? endpoint?", linspace);
    table.add("zeros", "shape", filled(0));
    table.add("ones", "shape", filled(1));
    table.add("array", "object", [](Builder& b, const Terms& in) { return b.array(in[0]); });
    table.add("uniform", "low? high? size seed?", [](Builder& b, const Terms& in) {
        const Term low = or_else(in[0], whole(0));
        const Term width = binary(b, "-", or_else(in[1], whole(1)), low);
        return affine(b, random_values(b, "uniform", in[2], or_else(in[3], whole(0))), width, low);
    });
    table.add("normal", "loc? scale? size seed?", [](Builder& b, const Terms& in) {
        return affine(b, random_values(b, "normal", in[2], or_else(in[3], whole(0))), or_else(in[1], whole(1)),
                      or_else(in[0], whole(0)));
    });
    table.add("window", "name n parameter?", window);
    table.add("oscillator", "frequency n", oscillator);
    table.add("fftfreq", "n d?", frequencies(false));
    table.add("rfftfreq", "n d?", frequencies(true));
}

}  // namespace clw::formula
