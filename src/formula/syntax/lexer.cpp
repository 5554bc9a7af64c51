#include "formula/syntax/lexer.hpp"

#include <algorithm>
#include <charconv>
#include <tuple>

#include "core/text.hpp"
#include "formula/syntax/habits.hpp"

namespace clw::formula {
namespace {

// The longest first.
constexpr std::string_view symbols[] = {
    "...", "**=", "//=", "<<=", ">>=", "**", "//", "<<", ">>", "<=", ">=", "==", "!=", "+=",
    "-=",  "*=",  "/=",  "%=",  "&=",  "|=", "^=", "@=", "+",  "-",  "*",  "/",  "%",  "@",
    "&",   "|",   "^",   "~",   "<",   ">",  "=",  "(",  ")",  "[",  "]",  ",",  ":",  "."};
// With the no-break spaces and the byte-order mark that editors and web pages leave.
constexpr std::string_view blanks[] = {" ", "\t", "\f", "\xC2\xA0", "\xE2\x80\xAF", "\xE2\x80\x8B", "\xEF\xBB\xBF"};
constexpr std::string_view line_ends[] = {"\r\n", "\r", "\n"};
// What word processors make of a minus and of quotes.
constexpr std::string_view minus_signs[] = {"\xE2\x88\x92", "\xE2\x80\x93"};
constexpr std::string_view double_quotes[] = {"\"", "\xE2\x80\x9C", "\xE2\x80\x9D", "\xE2\x80\x9E"};
constexpr std::string_view single_quotes[] = {"'", "\xE2\x80\x98", "\xE2\x80\x99"};
constexpr int tab_width = 4;
constexpr double largest_integer = 0x1p53;

bool is_digit(char c) { return c >= '0' && c <= '9'; }
bool is_continuation(char c) { return (static_cast<unsigned char>(c) & 0xC0) == 0x80; }

class Lexer {
public:
    explicit Lexer(std::string_view text) : rest_(text) {}

    std::vector<Token> run() {
        while (!rest_.empty()) {
            const size_t before = tokens_.size();
            const bool was_at_start = at_line_start_;
            next();
            if (tokens_.size() == before || tokens_.back().kind == Token::Kind::end_of_statement) continue;
            tokens_.back().starts_line = was_at_start;
            tokens_.back().indent = indent_;
            at_line_start_ = false;
        }
        tokens_.push_back({Token::Kind::end_of_statement, position_, "the end"});
        tokens_.push_back({Token::Kind::end, position_, "the end"});
        return tokens_;
    }

private:
    char peek(size_t ahead = 0) const { return ahead < rest_.size() ? rest_[ahead] : '\0'; }

    template <size_t N>
    size_t match(const std::string_view (&options)[N]) const {
        for (const std::string_view option : options) {
            if (rest_.substr(0, option.size()) == option) return option.size();
        }
        return 0;
    }

    std::string take(size_t bytes) {
        std::string taken(rest_.substr(0, bytes));
        rest_.remove_prefix(taken.size());
        if (taken != "\xEF\xBB\xBF")
            position_.column +=
                static_cast<int>(taken.size() - std::count_if(taken.begin(), taken.end(), is_continuation));
        return taken;
    }

    bool take_line_end() {
        if (take(match(line_ends)).empty()) return false;
        position_ = {position_.line + 1, 1};
        return true;
    }

    // The bytes of the letter or digit that comes next, else 0. Letters are ASCII's, and the two-byte ones such as µ.
    size_t name_character() const {
        const auto c = static_cast<unsigned char>(peek());
        if ((c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_' || is_digit(peek())) return 1;
        const std::string_view pair = rest_.substr(0, 2);
        const bool is_sign = (c == 0xC2 && pair != "\xC2\xB5") || pair == "\xC3\x97" || pair == "\xC3\xB7";
        return c >= 0xC2 && c <= 0xDF && is_continuation(peek(1)) && !is_sign ? 2 : 0;
    }

    std::string take_name() {
        std::string name;
        while (const size_t bytes = name_character()) name += take(bytes);
        return name;
    }

    void next() {
        const Position start = position_;
        const auto add = [&](Token::Kind kind, std::string text) { tokens_.push_back({kind, start, std::move(text)}); };
        if (const std::string blank = take(match(blanks)); !blank.empty()) {
            if (at_line_start_)
                indent_ += blank == "\t" ? tab_width - indent_ % tab_width : position_.column - start.column;
        } else if (peek() == '#') {
            take(rest_.find_first_of("\r\n"));
        } else if (take_line_end()) {
            if (open_brackets_ > 0) return;
            add(Token::Kind::end_of_statement, "the end of the line");
            at_line_start_ = true;
            indent_ = 0;
        } else if (peek() == '\\') {
            take(1);
            while (!take(match(blanks)).empty()) {
            }
            if (!take_line_end()) fail_at(start, "a backslash can only end a line, to continue it");
        } else if (peek() == ';') {
            add(Token::Kind::end_of_statement, "`" + take(1) + "`");
        } else if (is_digit(peek()) || (peek() == '.' && is_digit(peek(1)))) {
            number(start);
        } else if (name_character() != 0) {
            add(Token::Kind::name, take_name());
        } else if (match(double_quotes) != 0) {
            add(Token::Kind::text, quoted(double_quotes));
        } else if (peek() == '\'' && follows_value(start)) {
            fail_at(start, "`'` is no transpose here; write x.T, or conj(x).T");
        } else if (match(single_quotes) != 0) {
            add(Token::Kind::text, quoted(single_quotes));
        } else if (!take(match(minus_signs)).empty()) {
            add(Token::Kind::symbol, "-");
        } else {
            symbol(start);
        }
    }

    // With no space between them. `f` and a quote start a message.
    bool follows_value(Position position) const {
        if (tokens_.empty() || tokens_.back().position.line != position.line) return false;
        const Token& last = tokens_.back();
        const bool is_value =
            (last.kind == Token::Kind::name && last.text != "f") || last.text == ")" || last.text == "]";
        return is_value && last.position.column + static_cast<int>(last.text.size()) == position.column;
    }

    // Within three quotes, a text may have several lines.
    template <size_t N>
    std::string quoted(const std::string_view (&quotes)[N]) {
        const Position start = position_;
        const auto take_quotes = [&](int count) {
            const std::pair before(rest_, position_);
            while (count > 0 && !take(match(quotes)).empty()) --count;
            if (count > 0) std::tie(rest_, position_) = before;
            return count == 0;
        };
        const int count = take_quotes(3) ? 3 : 1;
        if (count == 1) take_quotes(1);
        std::string text;
        while (!take_quotes(count)) {
            const bool ends_line = take_line_end();
            if (ends_line ? count == 1 : rest_.empty()) fail_at(start, "these quotes are not closed");
            text += ends_line ? "\n" : take(1);
        }
        return text;
    }

    void symbol(Position start) {
        refuse_foreign_sign(rest_, start);
        const std::string text = take(match(symbols));
        if (text.empty()) {
            size_t bytes = 1;
            while (bytes < 4 && is_continuation(peek(bytes))) ++bytes;
            const auto lead = static_cast<unsigned char>(peek());
            const bool printable = bytes == (lead < 0x80   ? 1U
                                             : lead < 0xE0 ? 2U
                                             : lead < 0xF0 ? 3U
                                                           : 4U) &&
                                   lead > ' ' && !is_continuation(peek());
            if (!printable) fail_at(start, "the byte 0x{:02X} is not text here; formulas are UTF-8", lead);
            fail_at(start, "`{}` means nothing in a formula{}", take(bytes), lead == '!' ? "; use ~ for \"not\"" : "");
        }
        open_brackets_ += text == "(" || text == "[" ? 1 : text == ")" || text == "]" ? -1 : 0;
        const bool follows_digit =
            !tokens_.empty() && tokens_.back().kind == Token::Kind::integer && rest_.data() - 1 == number_end_;
        tokens_.push_back({Token::Kind::symbol, start, text, 0, text == "," && follows_digit && is_digit(peek())});
    }

    void number(Position start) {
        const std::string prefix = fold(rest_.substr(0, 2));
        const int base = prefix == "0x" ? 16 : prefix == "0b" ? 2 : prefix == "0o" ? 8 : 10;
        std::string written = take_name();
        if (base == 10 && peek() == '.' && peek(1) != '.') {
            written += take(1);
            written += take_name();
        }
        if (base == 10 && (written.back() == 'e' || written.back() == 'E') && (peek() == '+' || peek() == '-')) {
            written += take(1);
            written += take_name();
        }
        number_end_ = rest_.data();
        std::string digits = fold(written);
        digits.erase(std::remove(digits.begin(), digits.end(), '_'), digits.end());
        Token token{Token::Kind::integer, start, written};
        std::optional<double> value;
        if (base == 10 && digits.find_first_not_of("0123456789") != std::string::npos) {
            token.kind = digits.back() == 'j' ? Token::Kind::imaginary : Token::Kind::real;
            if (token.kind == Token::Kind::imaginary) digits.pop_back();
            value = parse_number(digits);
        } else {
            uint64_t whole = 0;
            const char* end = digits.data() + digits.size();
            const auto parsed = std::from_chars(digits.data() + (base == 10 ? 0 : 2), end, whole, base);
            if (parsed.ec == std::errc::result_out_of_range || whole > static_cast<uint64_t>(largest_integer)) {
                fail_at(start, "{} is over 2**53, the largest whole number that can be written; bind it as an array",
                        written);
            }
            if (parsed.ec == std::errc() && parsed.ptr == end) value = static_cast<double>(whole);
        }
        if (!value)
            fail_at(start,
                    "`{}` is not a number that a double can hold; a product needs *, and the imaginary unit is 1j",
                    written);
        token.number = *value;
        tokens_.push_back(token);
    }

    std::string_view rest_;
    Position position_;
    int open_brackets_ = 0;
    bool at_line_start_ = true;
    int indent_ = 0;
    const char* number_end_ = nullptr;
    std::vector<Token> tokens_;
};

}  // namespace

std::vector<Token> tokenise(std::string_view text) { return Lexer(text).run(); }

}  // namespace clw::formula
