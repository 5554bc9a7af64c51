#include "flat_types.hpp"

namespace clw::labview {
namespace {

void check_count(const void* data, int32_t count, const char* name) {
    if (count < 0) fail(CLW_ERROR_ARGUMENT, "{}_count is {}; wire the array's size", name, count);
    if (count > 0) required(data, name);
}

}  // namespace

Input flat_array_input(const void* data, int32_t count, int32_t type, const char* name) {
    check_count(data, count, name);
    const int32_t parts = element_type(type).parts;
    if (count % parts != 0) fail(CLW_ERROR_SHAPE, "{}_count is {}, but complex values come in pairs", name, count);
    return {name, type, {count / parts}, count > 0 ? data : nullptr};
}

Output flat_array_output(void* data, int32_t count, int32_t* length, int32_t type, const char* name) {
    check_count(data, count, name);
    const auto resize = [=](const Shape& shape) {
        const int64_t needed = count_of(shape, name) * element_type(type).parts;
        if (needed > count) {
            fail(CLW_ERROR_SHAPE, "{}_count is {}, but the result has {} numbers; wire a larger array", name, count,
                 needed);
        }
        if (length) *length = static_cast<int32_t>(needed);
        return data;
    };
    return {name, type, 1, resize};
}

Input flat_rows_input(const void* data, int32_t count, int32_t rows, int32_t type, const char* name) {
    Input input = flat_array_input(data, count, type, name);
    const int32_t values = input.length();
    if (rows < 0 || (values > 0 && (rows == 0 || values % rows != 0)))
        fail(CLW_ERROR_SHAPE, "{0}_rows is {1}, and {0} has {2} values; wire its number of rows", name, rows, values);
    input.shape = {rows, values > 0 ? values / rows : 0};
    return input;
}

Output flat_rows_output(void* data, int32_t count, int32_t* length, int32_t* rows, int32_t type, const char* name) {
    const auto resize = [rows, all = flat_array_output(data, count, length, type, name)](const Shape& shape) {
        void* place = all.resize(shape);
        if (rows) *rows = shape[0];
        return place;
    };
    return {name, type, 2, resize};
}

std::string flat_text_input(const char* text) { return to_utf8(text ? text : ""); }

TextOutput flat_text_output(char* text, int32_t size, const char* name) {
    if (size < 1) fail(CLW_ERROR_ARGUMENT, "{}_size is {}; the terminator alone needs 1", name, size);
    required(text, name);
    return [=](const std::string& utf8) { text[from_utf8(utf8).copy(text, size - 1)] = '\0'; };
}

}  // namespace clw::labview
