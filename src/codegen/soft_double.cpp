#include "codegen/soft_double.hpp"

#include <algorithm>
#include <cctype>

#include "core/error.hpp"
#include "core/text.hpp"

namespace clw {
namespace {

// A part of an expression. Of a type that is not double, it matters only whether it is single, or U64.
struct Typed {
    std::string text;
    ElementType type = ElementType::i64;

    Typed part(const char* name) const {
        return is_complex(type) ? Typed{"(" + text + ")." + name, info(type).part} : *this;
    }
};

Typed pair_of(const Typed& x, const Typed& y) {
    return {"(double2)(" + x.text + ", " + y.text + ")", ElementType::c128};
}

Typed as_double(const Typed& x) {
    if (is_double(x.type)) return x;
    const char* from = x.type == ElementType::f32 ? "float" : x.type == ElementType::u64 ? "ulong" : "long";
    return {fmt::format("soft_from_{}({})", from, x.text), ElementType::f64};
}

Typed as_type(const Typed& x, ElementType type) {
    if (x.type == type || (!is_double(x.type) && !is_double(type))) return {x.text, type};
    if (type == ElementType::c128) return pair_of(as_double(x), as_double(x));
    if (type == ElementType::f64) return as_double(x);
    const char* to = type == ElementType::f32 ? "float" : type == ElementType::u64 ? "ulong" : "long";
    return {fmt::format("soft_to_{}({})", to, x.text), type};
}

Typed combined(std::string_view op, const Typed& a, const Typed& b) {
    if (!is_double(a.type) && !is_double(b.type)) {
        const bool is_arithmetic = op.find_first_of("+-*/") == 0;
        return {fmt::format("({} {} {})", a.text, op, b.text),
                is_arithmetic && is_floating(a.type) ? a.type : ElementType::i64};
    }
    if (is_complex(a.type) || is_complex(b.type))
        return pair_of(combined(op, a.part("x"), b.part("x")), combined(op, a.part("y"), b.part("y")));
    constexpr std::pair<std::string_view, const char*> calls[] = {
        {"+", "soft_add({}, {})"},      {"-", "soft_subtract({}, {})"},   {"*", "soft_multiply({}, {})"},
        {"/", "soft_divide({}, {})"},   {"<", "soft_less({}, {})"},       {">", "soft_less({1}, {0})"},
        {"<=", "soft_at_most({}, {})"}, {">=", "soft_at_most({1}, {0})"}, {"==", "soft_equal({}, {})"},
        {"!=", "!soft_equal({}, {})"}};
    const auto* call =
        std::find_if(std::begin(calls), std::end(calls), [&](const auto& row) { return row.first == op; });
    if (call == std::end(calls)) fail(CLW_ERROR_INTERNAL, "{} takes no double", op);
    return {fmt::format(fmt::runtime(call->second), as_double(a).text, as_double(b).text),
            call - calls < 4 ? ElementType::f64 : ElementType::i64};
}

// The part of C's grammar of expressions that operations on floating values use.
class Softener {
public:
    Softener(const Operation& operation, const std::vector<ElementType>& operands)
        : rest_(operation.expression), result_(operation.type), operands_(operands) {}

    std::string run() {
        const Typed all = choice();
        if (!trim(rest_).empty()) fail(CLW_ERROR_INTERNAL, "`{}` cannot be computed without fp64", rest_);
        return as_type(all, result_).text;
    }

private:
    bool accept(std::string_view token) {
        rest_ = trim(rest_);
        if (rest_.substr(0, token.size()) != token) return false;
        rest_.remove_prefix(token.size());
        return true;
    }

    std::string word() {
        const auto is_letter = [](char c) { return std::isalnum(static_cast<unsigned char>(c)) != 0 || c == '_'; };
        std::string found(rest_.begin(), std::find_if_not(rest_.begin(), rest_.end(), is_letter));
        rest_.remove_prefix(found.size());
        return found;
    }

    Typed choice() {
        Typed condition = binary(0);
        if (!accept("?")) return condition;
        const Typed first = choice();
        accept(":");
        const Typed second = choice();
        const ElementType type = is_double(second.type) && !is_complex(first.type) ? second.type : first.type;
        return {fmt::format("({} ? {} : {})", condition.text, as_type(first, type).text, as_type(second, type).text),
                type};
    }

    Typed binary(size_t level) {
        const std::vector<std::vector<std::string_view>> levels{
            {"||"}, {"&&"}, {"==", "!="}, {"<=", ">=", "<", ">"}, {"+", "-"}, {"*", "/"}};
        if (level == levels.size()) return unary();
        for (Typed left = binary(level + 1);;) {
            const auto op =
                std::find_if(levels[level].begin(), levels[level].end(), [&](auto token) { return accept(token); });
            if (op == levels[level].end()) return left;
            left = combined(*op, left, binary(level + 1));
        }
    }

    Typed unary() {
        if (accept("-")) {
            const Typed x = unary();
            return {is_double(x.type) ? "(" + x.text + " ^ SOFT_SIGN)" : "(-" + x.text + ")", x.type};
        }
        if (accept("$")) {
            const std::string number = word();
            const Typed x{"$" + number, operands_.at(std::stoi(number))};
            return accept(".x") ? x.part("x") : accept(".y") ? x.part("y") : x;
        }
        if (accept("(")) return bracketed();
        const std::string name = word();
        return accept("(") ? call(name, arguments()) : Typed{name};
    }

    std::vector<Typed> arguments() {
        std::vector<Typed> list{choice()};
        while (accept(",")) list.push_back(choice());
        accept(")");
        return list;
    }

    // An expression, a cast, or a pair.
    Typed bracketed() {
        if (accept("index_t)")) return {"(index_t)" + unary().text};
        for (const TypeInfo& row : all_types()) {
            if (!accept(std::string(row.cl_name) + ")")) continue;
            const std::vector<Typed> parts = accept("(") ? arguments() : std::vector{unary()};
            std::vector<std::string> texts;
            for (const Typed& part : parts) texts.push_back(as_type(part, row.part).text);
            return {fmt::format("(({})({}))", row.cl_name, join(texts, ", ")), row.type};
        }
        return arguments().front();
    }

    // A function of cl/elementary.cl is a whole operation, and so has its type.
    Typed call(const std::string& name, const std::vector<Typed>& list) const {
        const size_t suffix = name.rfind("_double");
        const bool takes_double =
            std::any_of(list.begin(), list.end(), [](const Typed& x) { return is_double(x.type); });
        const bool converts = name.rfind("convert_", 0) == 0;
        std::vector<std::string> texts;
        for (const Typed& x : list) {
            const ElementType whole = name == "convert_ulong_sat" ? ElementType::u64 : ElementType::i64;
            texts.push_back(converts ? as_type(x, whole).text : takes_double ? as_double(x).text : x.text);
        }
        const std::string arguments = "(" + join(texts, ", ") + ")";
        if (converts || (!takes_double && suffix == std::string::npos))
            return {name + arguments, name == "convert_ulong_sat" ? ElementType::u64
                                      : converts                  ? ElementType::i64
                                                                  : list[0].type};
        const ElementType type = suffix != std::string::npos ? result_
                                 : name.rfind("is", 0) == 0  ? ElementType::i64
                                                             : ElementType::f64;
        return {(is_complex(list[0].type) ? "soft_complex_" : "soft_") + name.substr(0, suffix) + arguments, type};
    }

    std::string_view rest_;
    ElementType result_;
    const std::vector<ElementType>& operands_;
};

}  // namespace

Operation softened(const Operation& operation, const std::vector<ElementType>& operands) {
    if (!is_double(operation.type) && std::none_of(operands.begin(), operands.end(), is_double)) return operation;
    const bool needs_single = operation.elementary == ElementType::f32;
    return {operation.type, Softener(operation, operands).run(), needs_single ? operation.elementary : std::nullopt};
}

}  // namespace clw
