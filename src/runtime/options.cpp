#include "runtime/options.hpp"

#include <algorithm>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clw {
namespace {

struct Choice {
    const char* name;
    std::string Options::*field;
    std::vector<std::string> values;
};

struct Number {
    const char* name;
    double Options::*field;
    double least;
};

std::vector<Choice> choices() {
    return {
        {"fft.backend", &Options::fft_backend, {"auto", "clfft", "native"}},
        {"blas.backend", &Options::blas_backend, {"auto", "clblast", "native"}},
        {"precision", &Options::precision, {"auto", "single", "double"}},
        {"schedule", &Options::schedule, {"auto", "gpu", "cpu"}},
        {"transfers", &Options::transfers, {"auto", "pinned", "driver"}},
        {"kernel.guards", &Options::kernel_guards, {"off", "on"}},
    };
}

constexpr Number numbers[] = {
    {"timeout_ms", &Options::timeout_ms, -1},
    {"pool_bytes", &Options::pool_bytes, 0},
    {"max_plans", &Options::max_plans, 1},
};
constexpr double largest_number = 1e15;

std::string checked(const Choice& option, const std::string& text) {
    std::string value = fold(text);
    if (std::find(option.values.begin(), option.values.end(), value) != option.values.end()) return value;
    fail(CLW_ERROR_ARGUMENT, "{} cannot be \"{}\"; use one of {}", option.name, text, join(option.values, ", "));
}

double checked(const Number& option, const std::string& text) {
    const std::optional<double> value = parse_number(text);
    if (value && *value >= option.least && *value <= largest_number) return *value;
    fail(CLW_ERROR_ARGUMENT, "{} cannot be \"{}\"; use a number from {} to {:g}, with a decimal point if any",
         option.name, text, option.least, largest_number);
}

}  // namespace

void Options::set(std::string_view name, const Value& value) {
    std::vector<std::string> names;
    const auto set_in = [&](const auto& table) {
        for (const auto& option : table) {
            names.emplace_back(option.name);
            if (names.back() != fold(name)) continue;
            this->*option.field = checked(option, as_text(value));
            return true;
        }
        return false;
    };
    if (set_in(choices()) || set_in(numbers)) return;
    fail(CLW_ERROR_ARGUMENT, "a context has no option \"{}\"; the options are {}", name, join(names, ", "));
}

Properties Options::properties() const {
    Properties list;
    const auto add = [&](const auto& option) {
        list.push_back({option.name, [value = this->*option.field] { return Value(value); }});
    };
    for (const Choice& option : choices()) add(option);
    for (const Number& option : numbers) add(option);
    return list;
}

}  // namespace clw
