#include "run/formula_text.hpp"

#include <algorithm>
#include <vector>

#include "error.hpp"
#include "text.hpp"

namespace cli {
namespace {

using Tokens = std::vector<std::string_view>;

bool is_word_letter(char letter) { return std::isalnum(static_cast<unsigned char>(letter)) || letter == '_'; }

// Words, strings and single marks, without comments and spaces.
Tokens tokens_of(std::string_view text) {
    Tokens tokens;
    while (!text.empty()) {
        size_t length = std::max<size_t>(std::find_if_not(text.begin(), text.end(), is_word_letter) - text.begin(), 1);
        if (text[0] == '#') length = text.find_first_of("\r\n");
        if (text[0] == '"' || text[0] == '\'') {
            const std::string_view quote = text.substr(0, starts_with(text, std::string(3, text[0])) ? 3 : 1);
            length = std::min(text.find(quote, quote.size()), text.size()) + quote.size();
        }
        if (text[0] != '#' && text[0] != ' ' && text[0] != '\t' && text[0] != '\r')
            tokens.push_back(text.substr(0, length));
        text.remove_prefix(std::min(length, text.size()));
    }
    return tokens;
}

// Of the call whose ( is at this index.
std::vector<Tokens> arguments_of(const Tokens& tokens, size_t index) {
    std::vector<Tokens> arguments(1);
    for (int depth = 1; ++index < tokens.size();) {
        const std::string_view token = tokens[index];
        depth += is_among(token, {"(", "["}) - is_among(token, {")", "]"});
        if (depth == 0) break;
        if (depth == 1 && token == ",") {
            arguments.emplace_back();
        } else if (token != "\n") {
            arguments.back().push_back(token);
        }
    }
    if (arguments.back().empty()) arguments.pop_back();
    return arguments;
}

bool lacks_sample_rate(const std::vector<Tokens>& arguments) {
    constexpr size_t scale_place = 6, rate_place = 7;
    bool is_density = false;
    for (size_t place = 0; place < arguments.size(); ++place) {
        const Tokens& argument = arguments[place];
        const std::string_view keyword = argument.size() > 1 && argument[1] == "=" ? argument[0] : "";
        if (argument.empty() || keyword == "sample_rate" || (keyword.empty() && place == rate_place)) return false;
        if (keyword == "scale" || (keyword.empty() && place == scale_place)) {
            is_density = is_among(argument.back(), {"density", "density_db", "1", "4"});
        }
    }
    return is_density;
}

// Whether the name stands anywhere before a = on its line outside brackets, or as a function's parameter.
bool is_given_a_value(const Tokens& tokens, std::string_view name) {
    bool is_seen = false, is_definition = false;
    int depth = 0;
    for (const std::string_view token : tokens) {
        depth += is_among(token, {"(", "["}) - is_among(token, {")", "]"});
        if (depth == 0 && is_among(token, {"\n", ";"})) is_seen = is_definition = false;
        is_definition = is_definition || token == "def";
        is_seen = is_seen || (token == name && (depth == 0 || is_definition));
        if (is_seen && (is_definition || (depth == 0 && token == "="))) return true;
    }
    return false;
}

// The name in `x` or `x[1]`, or "".
std::string name_of_plain_signal(const Tokens& argument) {
    const bool is_channel = argument.size() == 4 && argument[1] == "[" && is_word_letter(argument[2][0]);
    return std::string(argument.size() == 1 || is_channel ? argument[0] : "");
}

}  // namespace

bool declares_state(const std::string& text) {
    const Tokens tokens = tokens_of(text);
    const auto declares = [](std::string_view word, std::string_view next) {
        return word == "state" && is_word_letter(next[0]);
    };
    return std::adjacent_find(tokens.begin(), tokens.end(), declares) != tokens.end();
}

std::string with_sample_rates(std::string text, const std::map<std::string, double>& rates) {
    const std::string original = text;
    const Tokens tokens = tokens_of(original);
    if (rates.empty() || is_given_a_value(tokens, "spectrum")) return text;
    std::map<size_t, double, std::greater<>> insertions;
    for (size_t index = 0; index + 1 < tokens.size(); ++index) {
        if (tokens[index] != "spectrum" || tokens[index + 1] != "(") continue;
        const std::vector<Tokens> arguments = arguments_of(tokens, index + 1);
        if (!lacks_sample_rate(arguments)) continue;
        const auto rate = rates.find(name_of_plain_signal(arguments[0]));
        if (rate == rates.end() || is_given_a_value(tokens, rate->first)) {
            fail(
                "a density needs the rate of the samples that spectrum is given. Add sample_rate=rate, or their own "
                "rate if the formula has changed it");
        }
        const std::string_view last = arguments.back().back();
        insertions[last.data() + last.size() - original.data()] = rate->second;
    }
    for (const auto& [place, rate] : insertions) text.insert(place, fmt::format(", sample_rate={}", rate));
    return text;
}

}  // namespace cli
