#include "api/arguments.hpp"

#include "core/text.hpp"

namespace clw::api {

Shape shape_from(const int32_t* shape, int32_t rank) {
    if (rank < 0 || rank > CLW_MAX_RANK) fail(CLW_ERROR_ARGUMENT, "rank is {}; use 0 to {}", rank, CLW_MAX_RANK);
    if (rank > 0) required(shape, "shape");
    return {shape, shape + rank};
}

double number_for(std::string_view name, const Value& value) {
    const auto* text = std::get_if<std::string>(&value);
    if (!text) return std::get<double>(value);
    const std::optional<double> number = parse_number(*text);
    if (!number)
        fail(CLW_ERROR_ARGUMENT, "\"{}\" is no number for `{}`; write it with a decimal point if any", *text, name);
    if (is_rounded_whole_number(*text, *number)) {
        fail(CLW_ERROR_ARGUMENT,
             "\"{}\" for `{}` would be rounded to {:.0f}, as a number is a double; bind it as an I64 array with "
             "clw_set_array",
             *text, name, *number);
    }
    return *number;
}

void give_info(ElementType element, const Shape& lengths, int32_t* type, int32_t* shape, int32_t* rank) {
    if (type) *type = static_cast<int32_t>(element);
    if (rank) *rank = rank_of(lengths);
    for (int axis = 0; shape && axis < CLW_MAX_RANK; ++axis) {
        shape[axis] = axis < rank_of(lengths) ? static_cast<int32_t>(lengths[axis]) : 0;
    }
}

void give_text(const std::string& value, char* text, int32_t size) {
    required(text, "text");
    if (size < 1) fail(CLW_ERROR_ARGUMENT, "size is {}; the text's terminator alone needs 1", size);
    const std::string_view cut = cut_text(value, size - 1);
    text[cut.copy(text, cut.size())] = '\0';
}

void give_length(const std::string& value, int32_t* length) {
    required(length, "length") = static_cast<int32_t>(value.size());
}

}  // namespace clw::api
