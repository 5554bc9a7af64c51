// SciPy's functions that apply filters. The samples decide the precision, so coefficients may be more precise.
#include <algorithm>
#include <cmath>
#include <numeric>

#include "filters/fir_design.hpp"
#include "formula/builtins/host_work.hpp"

namespace clw::formula {
namespace {

constexpr int64_t most_sections = 64, most_factored = 33, most_factor = 1 << 17;
constexpr int64_t longest_fit = 2001, most_fitted_degree = 20;

// Samples with the axis of the work last, and the way back.
class Along {
public:
    Along(Builder& b, const Term& x, const Term& axis) : b_(b), x_(b.signal(x)) {
        from_end_ = x_.rank() - b.axis(axis, x_.shape());
        x_.array = graph::move_axis(x_.array, x_.rank() - from_end_, x_.rank() - 1);
        precision = b.heavy_precision({x_});
        is_widened = b.minds_offset(x_) && precision == ElementType::f32;
        if (is_widened) precision = ElementType::f64;
    }

    ElementType precision;
    bool is_widened;  // single would lose the digits of wide integers to their offset

    Value samples() const { return in_precision(x_); }
    Value in_precision(const Term& term) const { return b_.in_precision_of(term, precision); }

    // A bank's axes broadcast with the others of x.
    void check_bank(Value coefficients, int own_rank) const {
        const Shape& shape = coefficients.shape();
        try {
            graph::broadcast_shapes(without(x_.shape(), x_.rank() - 1), {shape.begin(), shape.end() - own_rank});
        } catch (const Error&) {
            refuse(
                "the filters {} and the channels of {} clash; to put each channel through each filter, give x a new "
                "axis, as in x[:, None]",
                graph::spelled(shape), graph::spelled(x_.shape()));
        }
    }

    Term result(Value y) const {
        y = graph::move_axis(y, y.last_axis(), y.rank() - from_end_);
        return is_widened ? array_term(y, x_.grade) : b_.computed(y, x_.grade);
    }

private:
    Builder& b_;
    Term x_;
    int from_end_;
};

void refuse_initial_state(const Term& zi) {
    if (!zi.is_none())
        refuse("zi is not built: a filter starts from rest, and a stream carries its state from block to block");
}

Term sosfilt(Builder& b, const Terms& in) {
    refuse_initial_state(in[3]);
    if (!in[0].names.empty())
        refuse("sos is a design's {} and {}; ask for output=\"sos\", or use lfilter", in[0].names[0], in[0].names[1]);
    Value sos = coefficients_of(b, in[0], "sos");
    if (sos.shape().back() != 6)
        refuse("sos has the shape {}; it needs a row of 6 for each section, and comes before x",
               graph::spelled(sos.shape()));
    if (sos.rank() == 1) sos = graph::reshape(sos, {1, 6});
    if (const int64_t count = sos.shape()[sos.rank() - 2]; count > most_sections)
        fail(CLW_ERROR_LIMIT, "there are {} sections, and the limit is {}", count, most_sections);
    const Along x(b, in[1], in[2]);
    x.check_bank(sos, 2);
    return x.result(graph::cascade(x.samples(), sos));
}

Value sections_from(Builder& b, Value numerator, Value denominator, bool is_balanced = true) {
    const int64_t longer = std::max(numerator.shape().back(), denominator.shape().back());
    if (longer > most_factored)
        fail(CLW_ERROR_LIMIT, "the filter's order is {}, and as b and a the limit is {}; give sosfilt its sections",
             longer - 1, most_factored - 1);
    return for_each_filter(is_balanced ? "b and a as sections" : "tf2sos", {numerator, denominator},
                           {b.precisions.wide, {std::max<int64_t>(longer / 2, 1), 6}},
                           [=](const std::vector<Reals>& rows) {
                               if (rows[1][0] == 0) refuse("a[0] is 0, and all coefficients are divided by it");
                               const filters::Sections sections = filters::sections_of(rows[0], rows[1]);
                               return flattened(is_balanced ? filters::balanced(sections) : sections);
                           });
}

// A numerator that is too long to factor is a FIR filter of its own.
Term lfilter(Builder& b, const Terms& in) {
    refuse_initial_state(in[4]);
    const Along x(b, in[2], in[3]);
    const Value denominator = coefficients_of(b, in[1], "a");
    const Term taps = b.array(in[0]);
    const Value numerator = taps.rank() == 0 ? graph::reshape(taps.array, {1}) : taps.array;
    for (const Value coefficients : {numerator, denominator}) x.check_bank(coefficients, 1);
    const int64_t length = numerator.shape().back();
    if (length <= 0)
        refuse("b has the shape {}, and needs a fixed length of 1 or more", graph::spelled(numerator.shape()));
    if (denominator.shape().back() > 1 && length <= most_factored && !is_complex(numerator.type()))
        return x.result(graph::cascade(x.samples(), sections_from(b, numerator, denominator)));
    const auto filtered = [&](const Term& weights) {
        return graph::filter(x.samples(), x.in_precision(weights), graph::Outputs::causal, 1, x.is_widened);
    };
    if (denominator.shape().back() > 1)
        return x.result(
            graph::cascade(filtered(taps.with(numerator)), sections_from(b, setting_of(b, real(1), "b"), denominator)));
    const Value reciprocal =
        for_each_filter("1 / a", {denominator}, {b.precisions.wide, {1}}, [](const std::vector<Reals>& rows) {
            if (rows[0][0] == 0) refuse("a[0] is 0, and all coefficients are divided by it");
            return Reals{1 / rows[0][0]};
        });
    return x.result(filtered(binary(b, "*", taps.with(numerator), array_term(reciprocal, Grade::generated))));
}

void refuse_padding(Builder& b, const Term& mode, const Term& value, const char* name) {
    if (mode.text != "constant" || b.flag(value, "cval"))
        refuse("only zeros lie beyond the ends: other values of {} and cval are not built; use pad() first", name);
}

int64_t factor_of(Builder& b, const Term& term, std::string_view name) {
    const int64_t factor = b.size(term, name, 1);
    if (factor > most_factor) fail(CLW_ERROR_LIMIT, "{} is {}, and the limit is {}", name, factor, most_factor);
    return factor;
}

Term resampled(Builder& b, const Along& x, const Term& given, graph::RateChange change) {
    const Term taps = b.signal(given);
    if (!graph::is_static(taps.shape()) || taps.shape().back() == 0)
        refuse("the taps have the shape {}, and need a fixed length of 1 or more", graph::spelled(taps.shape()));
    x.check_bank(taps.array, 1);
    change.is_exact = x.is_widened;
    if (!change.is_full) change.first = (taps.shape().back() - 1) / 2;
    return x.result(graph::resampled(x.samples(), x.in_precision(taps), change));
}

Term upfirdn(Builder& b, const Terms& in) {
    refuse_padding(b, in[5], in[6], "mode");
    return resampled(b, Along(b, in[1], in[4]), in[0],
                     {factor_of(b, in[2], "up"), factor_of(b, in[3], "down"), 0, true});
}

Term resample_poly(Builder& b, const Terms& in) {
    refuse_padding(b, in[5], in[6], "padtype");
    const int64_t common = std::gcd(b.size(in[1], "up", 1), b.size(in[2], "down", 1));
    const int64_t up = factor_of(b, whole(b.size(in[1], "up") / common), "up"),
                  down = factor_of(b, whole(b.size(in[2], "down") / common), "down");
    const Along x(b, in[0], or_else(in[3], whole(has_prefix(b) ? 0 : -1)));
    if (up == down) return x.result(x.samples());
    const int64_t larger = std::max(up, down);
    const Term& window = in[4];
    const bool is_taps = window.array || (window.is_tuple() && !window.items.empty() && !window.items[0].is_word());
    const Term taps = is_taps
                          ? b.signal(window)
                          : windowed_filter(b, {20 * larger + 1, real(1.0 / static_cast<double>(larger)), {}, window});
    return resampled(b, x, binary(b, "*", taps, real(static_cast<double>(up))), {up, down});
}

Term fftconvolve(Builder& b, const Terms& in) {
    Terms pair{b.signal(in[0]), b.signal(in[1])};
    const int rank = std::max(pair[0].rank(), pair[1].rank());
    const std::vector<int> axes = b.axes(in[3].is_none() && !has_prefix(b) ? whole(-1) : in[3], Shape(rank));
    if (axes.size() != 1)
        refuse("a convolution along {} axes at once is not built; name one, as in axes=-1", axes.size());
    const int from_end = rank - axes[0];
    for (Term& each : pair) {
        if (each.rank() < from_end) refuse("shape {} has no axis {}", graph::spelled(each.shape()), -from_end);
        each.array = graph::move_axis(each.array, each.rank() - from_end, each.rank() - 1);
    }
    const std::string mode = word_of(in[2], "mode", {"full", "same", "valid"});
    Term y = call(b, "convolve", {pair[0], pair[1], text_term(Term::Kind::text, mode == "valid" ? mode : "full")});
    const Quantity spare = graph::length_of(pair[1].array, pair[1].rank() - 1) - 1;
    if (mode == "same" && has_prefix(b) && without(y.shape(), rank - 1) != without(pair[0].shape(), pair[0].rank() - 1))
        refuse("SciPy would keep only as many channels as in1 has; leave out the prefix to get them all");
    if (mode == "same")
        y.array = graph::slice(y.array, rank - 1, spare / 2, choose(less(0, spare), spare / 2 - spare, graph::beyond));
    return y.with(graph::move_axis(y.array, rank - 1, axes[0]));
}

// The weights of the first window's samples in the first outputs, and then the same at the other end.
Reals weights_at_ends(const filters::PolynomialFit& fit, int length, int derivative, const std::string& mode) {
    const Reals usual = fit.weights((length - 1) / 2.0L, derivative);
    Reals all;
    for (const int first : {0, length - length / 2}) {
        for (int output = first; output < first + length / 2; ++output) {
            Reals row = mode == "interp" ? fit.weights(output, derivative) : Reals(length);
            for (int k = 0; k < length && mode != "interp"; ++k) {
                const int sample = output + k - (length - 1) / 2, nearest = std::clamp(sample, 0, length - 1);
                if (mode != "constant" || sample == nearest)
                    row[mode == "mirror" ? 2 * nearest - sample : nearest] += usual[k];
            }
            all.insert(all.end(), row.begin(), row.end());
        }
    }
    return all;
}

Term savgol_filter(Builder& b, const Terms& in) {
    const int64_t length = b.size(in[1], "window_length", 1), degree = b.size(in[2], "polyorder");
    const int derivative = static_cast<int>(std::min(b.size(in[3], "deriv"), degree + 1));
    if (length > longest_fit || degree > most_fitted_degree)
        fail(CLW_ERROR_LIMIT, "window_length is {} and polyorder {}; the limits are {} and {}", length, degree,
             longest_fit, most_fitted_degree);
    if (degree >= length) refuse("polyorder is {}, and must be less than window_length, which is {}", degree, length);
    const std::string mode = word_of(in[6], "mode", {"interp", "mirror", "nearest", "constant"});
    if (b.flag(in[7], "cval")) refuse("a cval other than 0 is not built");
    const Along x(b, in[0], in[5]);
    const auto weights = [&](bool at_ends, const Shape& shape) {
        const auto work = [=, samples = static_cast<int>(length)](const std::vector<Reals>& rows) {
            if (rows[0][0] == 0) refuse("delta is 0; use the spacing of the samples");
            const filters::PolynomialFit fit(samples, static_cast<int>(degree));
            Reals values = at_ends ? weights_at_ends(fit, samples, derivative, mode)
                                   : fit.weights((samples - 1) / 2.0L, derivative);
            if (!at_ends) std::reverse(values.begin(), values.end());
            for (filters::Real& value : values) value /= std::pow(rows[0][0], derivative);
            return values;
        };
        return for_each_filter(fmt::format("fit {} {} {}", degree, derivative, mode), {setting_of(b, in[4], "delta")},
                               {x.precision, shape}, work);
    };
    return x.result(
        graph::smoothed(x.samples(), weights(false, {length}), weights(true, {2, length / 2, length}), x.is_widened));
}

}  // namespace

void add_filtering(Builtins& table) {
    table.emplace("sosfilt", sosfilt);
    table.emplace("lfilter", lfilter);
    table.emplace("tf2sos", [](Builder& b, const Terms& in) {
        return array_term(sections_from(b, coefficients_of(b, in[0], "b"), coefficients_of(b, in[1], "a"), false),
                          Grade::widest);
    });
    table.emplace("upfirdn", upfirdn);
    table.emplace("resample_poly", resample_poly);
    table.emplace("fftconvolve", fftconvolve);
    table.emplace("savgol_filter", savgol_filter);
}

}  // namespace clw::formula
