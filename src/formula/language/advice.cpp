#include "formula/language/advice.hpp"

#include <algorithm>

#include "core/text.hpp"
#include "formula/language/catalogue.hpp"

namespace clw::formula {
namespace {

// Names, with spaces between them, and what does their job.
struct Advice {
    const char *names, *text;
};

constexpr Advice other_functions[] = {
    {"pow", "x ** y"},
    {"mod remainder", "x % y"},
    {"rem fmod", "x - y * trunc(x / y)"},
    {"ln", "log(x)"},
    {"lg", "log10(x)"},
    {"lnp1", "log1p(x)"},
    {"fabs", "abs(x)"},
    {"sqr", "square(x)"},
    {"asin", "arcsin(x)"},
    {"acos", "arccos(x)"},
    {"atan", "arctan(x)"},
    {"atan2", "arctan2(y, x)"},
    {"asinh", "arcsinh(x)"},
    {"acosh", "arccosh(x)"},
    {"atanh", "arctanh(x)"},
    {"sind", "sin(deg2rad(x))"},
    {"cosd", "cos(deg2rad(x))"},
    {"tand", "tan(deg2rad(x))"},
    {"fix intrz", "trunc(x)"},
    {"single", "float32(x)"},
    {"double", "float64(x)"},
    {"complex", "x + 1j * y"},
    {"arg phase", "angle(x)"},
    {"avg average", "mean(x)"},
    {"db mag2db", "20 * log10(abs(x))"},
    {"pow2db", "10 * log10(x)"},
    {"length", "x.shape[-1]"},
    {"numel", "x.size"},
    {"shape", "x.shape"},
    {"ndim ndims", "x.ndim"},
    {"conv signal.convolve", "convolve(x, y)"},
    {"xcorr signal.correlate", "correlate(x, y, \"full\")"},
    {"filter", "lfilter(y, 1, x) for the coefficients y and 1"},
    {"sgolayfilt", "savgol_filter(x, 3, 1)"},
    {"fir1", "firwin(31, 0.25) for the order 30"},
    {"circshift", "roll(x, 1, axis=-1)"},
    {"repmat", "tile(x, 2)"},
    {"fliplr", "flip(x, 1)"},
    {"flipud", "flip(x, 0)"},
    {"trapz", "trapezoid(x)"},
    {"cumtrapz", "cumulative_trapezoid(x)"},
    {"hstack", "concatenate((x, y), axis=-1)"},
    {"xor", "bitwise_xor(int32(x), int32(y))"},
    {"rand random.rand random.random random.uniform", "uniform(size=x.shape)"},
    {"randn random.randn random.normal", "normal(size=x.shape)"},
    {"hann hanning",
     "window(hanning, 4) for the periodic window, or concatenate((window(hanning, 3), [0])) for the symmetric one"},
    {"hamming", "window(hamming, 4) for the periodic window"},
    {"blackman", "window(blackman, 4) for the periodic window"},
    {"kaiser", "window(kaiser, 4, 8.6) for the periodic window"},
    {"pwelch periodogram", "welch(x, nperseg=4).Pxx"},
};

// Of other libraries. They are near to a function here, but no slips of the pen.
constexpr const char* unbuilt_functions = "det eig fit corr cumprod nansum nanstd erfc cot sec csc dct idct";

constexpr Advice other_values[] = {
    {"hann", "hanning"},
    {"flattop", "flat_top"},
    {"boxcar", "rectangle"},
    {"i j", "1j for the imaginary unit"},
    {"end", "-1 for the last element"},
    {"eps", "2**-23 for single precision"},
};

bool lists(const char* names, const std::string& name) {
    const std::vector<std::string> all = split(names, ' ');
    return std::count(all.begin(), all.end(), name) > 0;
}

template <size_t N>
std::string advice_from(const Advice (&table)[N], const std::string& name) {
    const auto* found = std::find_if(table, table + N, [&](const Advice& row) { return lists(row.names, name); });
    return found == table + N ? "" : std::string("; write ") + found->text;
}

}  // namespace

std::string advice_on_function(const std::string& name, const std::vector<std::string>& known) {
    const std::string bare = name.substr(name.rfind('.') + 1);
    if (std::string advice = advice_from(other_functions, name.rfind("np.", 0) == 0 ? name.substr(3) : name);
        !advice.empty())
        return advice;
    if (bare == name) return lists(unbuilt_functions, name) ? "" : suggest(name, known);
    const Function* own = catalogue().find(bare);
    if (!own) return "";
    if (name[0] == '.')
        return fmt::format("; write {} with the array as its first argument", own->definition.signature());
    if (!own->aliases.empty() && own->aliases[0].substr(own->aliases[0].rfind('.') + 1) == bare)
        return "; write " + own->aliases[0];
    return fmt::format("; clwire's own {} is not the same, so see `clwire functions {}`", own->definition.signature(),
                       bare);
}

std::string advice_on_value(const std::string& name, const std::vector<std::string>& known) {
    const std::string advice = advice_from(other_values, name);
    return advice.empty() ? suggest(name, known) : advice;
}

}  // namespace clw::formula
