#include "values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace clw::labview {
namespace {

constexpr ElementType element_types[] = {
    {CLW_I8, "I8", "i8", 1, 1},      {CLW_I16, "I16", "i16", 2, 1}, {CLW_I32, "I32", "i32", 4, 1},
    {CLW_I64, "I64", "i64", 8, 1},   {CLW_U8, "U8", "u8", 1, 1},    {CLW_U16, "U16", "u16", 2, 1},
    {CLW_U32, "U32", "u32", 4, 1},   {CLW_U64, "U64", "u64", 8, 1}, {CLW_F32, "SGL", "sgl", 4, 1},
    {CLW_F64, "DBL", "dbl", 8, 1},   {CLW_C64, "CSG", "csg", 4, 2}, {CLW_C128, "CDB", "cdb", 8, 2},
    {CLW_IQ16, "IQ16", "i16", 2, 2},
};

constexpr int64_t most_elements = int64_t{1} << 56;

}  // namespace

std::string message_of(clw_status status) {
    int32_t length = 0;
    clw_error_message_length(status, &length);
    std::vector<char> text(length + 1);
    clw_error_message(status, text.data(), length + 1);
    return text.data();
}

void check(clw_status status) {
    if (status != CLW_OK) throw Failure(status, message_of(status));
}

const ElementType& element_type(int32_t code) {
    for (const ElementType& type : element_types) {
        if (type.code == code) return type;
    }
    fail(CLW_ERROR_TYPE, "LabVIEW has no element type {}", code);
}

int64_t count_of(const Shape& shape, const char* name) {
    int64_t count = 1;
    for (const int32_t length : shape) {
        if (length < 0 || (length > 0 && count > most_elements / length)) {
            fail(CLW_ERROR_SHAPE, "{} cannot have the sizes [{}]; check its number of dimensions against the node's",
                 name, fmt::join(shape, ", "));
        }
        count *= length;
    }
    return count;
}

std::optional<Shape> in_rank(Shape shape, size_t rank) {
    if (rank == 1) {
        const int64_t count = count_of(shape, "array");
        if (count > INT32_MAX) fail(CLW_ERROR_LIMIT, "array has {} elements, too many for one dimension", count);
        return Shape{static_cast<int32_t>(count)};
    }
    while (shape.size() > rank) {
        const auto single = std::find(shape.begin(), shape.end(), 1);
        if (single == shape.end()) return std::nullopt;
        shape.erase(single);
    }
    shape.insert(shape.begin(), rank - shape.size(), 1);
    return shape;
}

std::string describe(int32_t type, const Shape& shape) {
    return fmt::format("{} [{}]", element_type(type).name, fmt::join(shape, ", "));
}

bool is_live(clw_handle handle) {
    int32_t length = 0;
    return handle != 0 && (clw_array_info(handle, nullptr, nullptr, nullptr) == CLW_OK ||
                           clw_get_text_length(handle, "properties", &length) != CLW_ERROR_HANDLE);
}

clw_handle* result_handle(clw_handle* handle, const char* name) {
    if (!is_live(*required(handle, name))) *handle = 0;
    return handle;
}

clw_handle context_of(clw_handle object) {
    double context = 0;
    return clw_get_number(object, "context", &context) == CLW_OK ? static_cast<clw_handle>(context) : object;
}

}  // namespace clw::labview
