// The functions that design filters. Their orders and types shape the plan; frequencies and levels may change freely.
#include <algorithm>
#include <cmath>

#include "filters/fir_design.hpp"
#include "formula/builtins/host_work.hpp"

namespace clw::formula {
namespace {

using filters::Band;
using filters::Factored;
using filters::Real;

constexpr int64_t most_order = 32, most_bessel_order = 20, most_designed_taps = 1 << 22;
const std::vector<std::string> band_names{"lowpass", "highpass", "bandpass", "bandstop", "low", "high",
                                          "band",    "stop",     "lp",       "hp",       "bp",  "bs"};

Band band_of(const Term& term, std::string_view name) {
    const std::string word = term.text == "pass" ? "band" : word_of(term, name, band_names);
    return static_cast<Band>((std::find(band_names.begin(), band_names.end(), word) - band_names.begin()) % 4);
}

Value rate_of(Builder& b, const Term& fs) { return setting_of(b, or_else(fs, real(2)), "fs"); }

// As fractions of half the rate.
Reals edges_of(Reals edges, Real rate, bool has_rate) {
    if (!(rate > 0)) refuse("fs is {}; use the sample rate, which is positive", static_cast<double>(rate));
    double before = 0;
    for (Real& edge : edges) {
        const auto value = static_cast<double>(edge);
        if (value <= 0 || edge >= rate / 2) {
            refuse("a cut-off is {}, and must lie between 0 and Nyquist, which is {}; {}", value,
                   static_cast<double>(rate / 2),
                   value <= 0 ? "use a positive one"
                   : has_rate ? "lower it, or raise fs"
                              : "for one in hertz, give the rate as fs=");
        }
        if (value <= before) refuse("the cut-offs {} and {} do not rise; put the lower first", before, value);
        before = value;
        edge /= rate / 2;
    }
    return edges;
}

// A long polynomial's rounding moves poles that lie close together.
void check_stable(const Reals& denominator, const Reals& cutoffs, const char* cure) {
    Reals rounded;
    for (const Real value : denominator) rounded.push_back(static_cast<double>(value));
    for (const filters::Root pole : filters::roots_of(rounded)) {
        if (std::abs(pole) < 1) continue;
        refuse(
            "with a cut-off of {}, rounding to double puts a pole at the radius {:.6}, so the filter is unstable in "
            "this form; {}",
            static_cast<double>(cutoffs[0]), static_cast<double>(std::abs(pole)), cure);
    }
}

// Its digits are wanted in a result too.
Term exact_term(Value values) { return array_term(values, Grade::widest); }
Term named(Terms items, std::vector<std::string> names) {
    Term tuple = tuple_term(std::move(items));
    tuple.names = std::move(names);
    return tuple;
}

// One design, and the forms that it can take.
class IirDesign {
public:
    // Of the order and the levels.
    using Prototype = std::function<Factored(int, const std::vector<Reals>&)>;

    // `in` is N, the levels, Wn, btype, analog and output; `fs` is apart.
    IirDesign(Builder& b, std::string name, const Terms& in, size_t levels, const Term& fs, const Prototype& prototype)
        : type_(b.precisions.wide), output_(word_of(in[levels + 4], "output", {"ba", "sos", "zpk"})) {
        const int64_t order = b.size(in[0], "N", 1),
                      most = name.rfind("bessel", 0) == 0 ? most_bessel_order : most_order;
        if (order > most) fail(CLW_ERROR_LIMIT, "the order is {}, and the limit is {}", order, most);
        if (b.flag(in[levels + 3], "analog")) refuse("analog=True is not built: these filters are digital");
        const Band band = band_of(in[levels + 2], "btype");
        const int64_t edges = band >= Band::bandpass ? 2 : 1;
        inputs_ = {coefficients_of(b, in[levels + 1], "Wn"), rate_of(b, fs)};
        if (inputs_[0].shape().back() != edges) {
            refuse("a {} takes {}, and Wn has the shape {}; {}", band_names[static_cast<int>(band)],
                   edges == 1 ? "one cut-off" : "two cut-offs", graph::spelled(inputs_[0].shape()),
                   edges == 1 ? "for a band give btype=\"bandpass\", and for a bank Wn[:, None]" : "write [low, high]");
        }
        for (size_t i = 1; i <= levels; ++i) inputs_.push_back(setting_of(b, in[i], "a level in dB"));
        poles_ = order * edges;
        name_ = fmt::format("{} {} {} of {}", name, order, band_names[static_cast<int>(band)],
                            fs.is_none() ? "fractions" : "hertz");
        design_ = [=, has_rate = !fs.is_none()](const std::vector<Reals>& rows) {
            const std::vector<Reals> decibels(rows.begin() + 2, rows.end());
            for (const Reals& level : decibels) {
                if (level[0] < 1e-9 || level[0] > 1000)
                    refuse("a ripple or an attenuation is {} dB; use a positive one, up to 1000",
                           static_cast<double>(level[0]));
            }
            return filters::digital(prototype(static_cast<int>(order), decibels), band,
                                    edges_of(rows[0], rows[1][0], has_rate));
        };
    }

    Term result() const {
        if (output_ == "sos") {
            return part("sos", {type_, {(poles_ + 1) / 2, 6}}, [](const Factored& filter, const Reals& cutoffs) {
                const filters::Sections sections = filters::paired(filter);
                for (const filters::Section& each : sections)
                    check_stable({each.begin() + 3, each.end()}, cutoffs,
                                 "decimate first, so that the cut-off is a larger part of the rate");
                return flattened(sections);
            });
        }
        if (output_ == "zpk") {
            const graph::Type roots{complex_type(type_), {poles_}};
            return named(
                {part("z", roots, [](const Factored& filter, const Reals&) { return parts_of(filter.zeros); }),
                 part("p", roots, [](const Factored& filter, const Reals&) { return parts_of(filter.poles); }),
                 part("k", {type_, {}}, [](const Factored& filter, const Reals&) { return Reals{filter.gain}; })},
                {"z", "p", "k"});
        }
        const graph::Type polynomial{type_, {poles_ + 1}};
        return named(
            {part("b", polynomial,
                  [](const Factored& filter, const Reals&) { return filters::with_roots(filter.zeros, filter.gain); }),
             part("a", polynomial,
                  [](const Factored& filter, const Reals& cutoffs) {
                      Reals a = filters::with_roots(filter.poles, 1);
                      check_stable(a, cutoffs, "use output=\"sos\" and sosfilt");
                      return a;
                  })},
            {"b", "a"});
    }

private:
    static Reals parts_of(const filters::Roots& roots) {
        Reals parts;
        for (const filters::Root root : roots) parts.insert(parts.end(), {root.real(), root.imag()});
        return parts;
    }

    Term part(const char* form, const graph::Type& type, Reals (*take)(const Factored&, const Reals& cutoffs)) const {
        return exact_term(for_each_filter(
            name_ + " as " + form, inputs_, type,
            [design = design_, take](const std::vector<Reals>& rows) { return take(design(rows), rows[0]); }));
    }

    ElementType type_;
    std::string output_, name_;
    Values inputs_;  // the cut-offs, the rate and the levels
    int64_t poles_ = 0;
    std::function<Factored(const std::vector<Reals>&)> design_;
};

Factored elliptic_prototype(int order, const std::vector<Reals>& levels) {
    if (levels[1][0] <= levels[0][0])
        refuse("rp is {} and rs {}; the attenuation rs must exceed the ripple", static_cast<double>(levels[0][0]),
               static_cast<double>(levels[1][0]));
    return filters::elliptic(order, levels[0][0], levels[1][0]);
}

Term bessel(Builder& b, const Terms& in) {
    const std::string word = word_of(in[5], "norm", {"phase", "delay", "mag"});
    using Norm = filters::BesselNorm;
    const Norm norm = word == "phase" ? Norm::phase : word == "delay" ? Norm::delay : Norm::magnitude;
    return IirDesign(b, "bessel " + word, in, 0, in[6],
                     [norm](int order, const auto&) { return filters::bessel(order, norm); })
        .result();
}

Term iirnotch(Builder& b, const Terms& in) {
    const Values inputs{setting_of(b, in[0], "w0"), rate_of(b, in[2]), setting_of(b, in[1], "Q")};
    const auto part = [&](bool is_numerator) {
        return exact_term(for_each_filter(
            is_numerator ? "notch as b" : "notch as a", inputs, {b.precisions.wide, {3}},
            [=](const std::vector<Reals>& rows) {
                const Real angle = filters::half_turn * edges_of(rows[0], rows[1][0], rows[1][0] != 2)[0],
                           width = angle / rows[2][0];
                if (!(width > 0 && width < filters::half_turn))
                    refuse("Q is {}, and the notch's width w0 / Q must lie between 0 and Nyquist",
                           static_cast<double>(rows[2][0]));
                const Real gain = 1 / (1 + std::tan(width / 2)), middle = -2 * gain * std::cos(angle);
                return is_numerator ? Reals{gain, middle, gain} : Reals{1, middle, 2 * gain - 1};
            }));
    };
    return named({part(true), part(false)}, {"b", "a"});
}

Term firwin(Builder& b, const Terms& in) {
    WindowedFilter filter{b.size(in[0], "numtaps", 1), in[1], in[6], in[3], true, b.flag(in[5], "scale")};
    if (in[4].is_word()) {
        const Band band = band_of(in[4], "pass_zero");
        const int64_t edges = coefficients_of(b, in[1], "cutoff").shape().back();
        if ((band >= Band::bandpass) != (edges > 1)) refuse("a {} cannot have {} cut-offs", in[4].text, edges);
        filter.passes_zero = band == Band::lowpass || band == Band::bandstop;
    } else {
        filter.passes_zero = b.flag(in[4], "pass_zero");
    }
    if (!in[2].is_none()) {
        const double width = 2 * b.fixed(in[2], "width") / b.fixed(or_else(in[6], real(2)), "fs");
        const double attenuation = 2.285 * static_cast<double>((filter.taps - 1) * filters::half_turn) * width + 7.95;
        filter.window = call(b, "kaiser_beta", {real(attenuation)});
    }
    return windowed_filter(b, filter);
}

// Kaiser's empirical rule.
Number beta_for(const Number* in) {
    const double a = in[0].real();
    return a > 50 ? 0.1102 * (a - 8.7) : a > 21 ? 0.5842 * std::pow(a - 21, 0.4) + 0.07886 * (a - 21) : 0;
}

}  // namespace

Window design_window(Builder& b, const Term& term) {
    const std::pair<const char*, const char*> synonyms[] = {{"hann", "hanning"},
                                                            {"boxcar", "rectangle"},
                                                            {"flattop", "flat_top"},
                                                            {"blackmanharris", "blackman_harris_4"},
                                                            {"nuttall", "blackman_nuttall"},
                                                            {"bartlett", "triangle"},
                                                            {"barthann", "bartlett_hanning"}};
    Terms parts = listed(term);
    if (parts.size() == 1 && parts[0].is_number()) parts.insert(parts.begin(), text_term(Term::Kind::text, "kaiser"));
    if (parts.empty() || parts.size() > 2 || !parts[0].is_word())
        refuse("window must be a name, or a name and its parameter as in (\"kaiser\", 5.0), not {}", describe(term));
    const auto is_among = [&](std::initializer_list<const char*> names) {
        return std::count(names.begin(), names.end(), parts[0].text) > 0;
    };
    // SciPy has other windows than LabVIEW under the quoted names "parzen" and "triangle".
    if (is_among({"gaussian", "chebwin", "dolph_chebyshev", "tukey", "triang"}) ||
        (parts[0].kind == Term::Kind::text && is_among({"parzen", "triangle"})))
        refuse("the window {} is not built here; use (\"kaiser\", beta)", parts[0].text);
    for (const auto& [theirs, ours] : synonyms) parts[0].text = parts[0].text == theirs ? ours : parts[0].text;
    return window_of(b, parts[0], parts.size() == 2 ? parts[1] : Term());
}

Term windowed_filter(Builder& b, const WindowedFilter& filter) {
    const int64_t taps = filter.taps;
    if (taps > most_designed_taps)
        fail(CLW_ERROR_LIMIT, "the filter would have {} taps, and the limit is {}", taps, most_designed_taps);
    const Window window = design_window(b, filter.window);
    const Value cutoffs = coefficients_of(b, filter.cutoff, "cutoff");
    const bool passes_zero = filter.passes_zero, passes_nyquist = passes_zero == (cutoffs.shape().back() % 2 == 0);
    if (passes_nyquist && taps % 2 == 0)
        refuse("numtaps is {}, and a filter that passes Nyquist needs an odd number", taps);
    const auto design = [=, is_scaled = filter.is_scaled,
                         has_rate = !filter.rate.is_none()](const std::vector<Reals>& rows) {
        Reals edges = edges_of(rows[0], rows[1][0], has_rate);
        if (passes_zero) edges.insert(edges.begin(), 0);
        if (passes_nyquist) edges.push_back(1);
        return filters::windowed_sincs(symmetric_window(window, taps), edges, is_scaled);
    };
    const std::string name = fmt::format("firwin {} {} {} {} {}", window.code, window.parameter, passes_zero,
                                         filter.is_scaled, filter.rate.is_none());
    return array_term(for_each_filter(name, {cutoffs, rate_of(b, filter.rate)}, {b.precisions.wide, {taps}}, design),
                      Grade::generated);
}

void add_filter_design(Builtins& table) {
    const auto add = [&](const char* name, size_t levels, const IirDesign::Prototype& prototype) {
        table.emplace(name, [=](Builder& b, const Terms& in) {
            return IirDesign(b, name, in, levels, in.back(), prototype).result();
        });
    };
    add("butter", 0, [](int order, const auto&) { return filters::butterworth(order); });
    add("cheby1", 1, [](int order, const auto& levels) { return filters::chebyshev1(order, levels[0][0]); });
    add("cheby2", 1, [](int order, const auto& levels) { return filters::chebyshev2(order, levels[0][0]); });
    add("ellip", 2, elliptic_prototype);
    table.emplace("bessel", bessel);
    table.emplace("iirnotch", iirnotch);
    table.emplace("firwin", firwin);
    table.emplace("kaiser_beta", [](Builder& b, const Terms& in) {
        if (!in[0].is_number() || is_complex(in[0]))
            refuse("the attenuation must be a real number, not {}", describe(in[0]));
        return b.derive(Scalar::Kind::real, in, beta_for);
    });
}

}  // namespace clw::formula
