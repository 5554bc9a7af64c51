#include "support/support.hpp"

#include <algorithm>
#include <cmath>
#include <cstdlib>
#include <numeric>

namespace test {
namespace {

constexpr double guard_value = 111;

// Calls `work` with a value of the C type of one part of an element.
template <class Work>
void with_part_type(int32_t type, Work work) {
    if (type == CLW_I8) work(int8_t{});
    if (type == CLW_I16 || type == CLW_IQ16) work(int16_t{});
    if (type == CLW_I32) work(int32_t{});
    if (type == CLW_I64) work(int64_t{});
    if (type == CLW_U8) work(uint8_t{});
    if (type == CLW_U16) work(uint16_t{});
    if (type == CLW_U32) work(uint32_t{});
    if (type == CLW_U64) work(uint64_t{});
    if (type == CLW_F32 || type == CLW_C64) work(float{});
    if (type == CLW_F64 || type == CLW_C128) work(double{});
}

void set_variable(const std::string& name, const std::string& value) {
#ifdef _WIN32
    _putenv_s(name.c_str(), value.c_str());
#else
    value.empty() ? unsetenv(name.c_str()) : setenv(name.c_str(), value.c_str(), 1);
#endif
}

}  // namespace

std::string message(clw_status status) {
    int32_t length = 0;
    clw_error_message_length(status, &length);
    std::string result(length + 1, '\0');
    clw_error_message(status, result.data(), length + 1);
    return result.substr(0, result.find('\0'));
}

std::string outcome(clw_status status) {
    return status == CLW_OK ? "ok" : std::to_string(status) + " " + message(status);
}

std::string failure(clw_status status, clw_status expected, const std::string& part) {
    return status == expected && message(status).find(part) != std::string::npos ? "as expected" : outcome(status);
}

std::string text(clw_handle object, const char* name) {
    int32_t length = 0;
    OK(clw_get_text_length(object, name, &length));
    std::string result(length + 1, '\0');
    OK(clw_get_text(object, name, result.data(), length + 1));
    return result.substr(0, length);
}

double number(clw_handle object, const char* name) {
    double value = 0;
    OK(clw_get_number(object, name, &value));
    return value;
}

Context::Context(const std::vector<Option>& options) {
    OK(clw_open("", &handle_));
    for (const auto& [name, value] : options) OK(clw_set_text(handle_, name, value));
}

ScopedVariable::ScopedVariable(std::string name, const std::string& value) : name_(std::move(name)) {
    if (const char* before = std::getenv(name_.c_str())) before_ = before;
    set_variable(name_, value);
}

ScopedVariable::~ScopedVariable() { set_variable(name_, before_); }

TemporaryFolder::TemporaryFolder()
    : path(std::filesystem::temp_directory_path() / ("clwire-test-" + std::to_string(std::random_device()()))) {
    std::filesystem::create_directories(path);
}

TemporaryFolder::~TemporaryFolder() {
    std::error_code ignored;
    std::filesystem::remove_all(path, ignored);
}

const std::vector<int32_t> all_types = {CLW_I8,  CLW_I16, CLW_I32, CLW_I64, CLW_U8,   CLW_U16, CLW_U32,
                                        CLW_U64, CLW_F32, CLW_F64, CLW_C64, CLW_C128, CLW_IQ16};

bool is_complex(int32_t type) { return type == CLW_C64 || type == CLW_C128 || type == CLW_IQ16; }

bool computes_in_double(int32_t type) {
    return type == CLW_F64 || type == CLW_C128 || type == CLW_I64 || type == CLW_U64;
}

int64_t count_of(const Shape& shape) {
    return std::accumulate(shape.begin(), shape.end(), int64_t{1}, std::multiplies<>());
}

int32_t type_of(clw_handle array) {
    int32_t type = 0;
    OK(clw_array_info(array, &type, nullptr, nullptr));
    return type;
}

Shape shape_of(clw_handle array) {
    int32_t shape[CLW_MAX_RANK];
    int32_t rank = 0;
    OK(clw_array_info(array, nullptr, shape, &rank));
    return {shape, shape + rank};
}

clw_handle create(clw_handle context, int32_t type, const Shape& shape) {
    clw_handle array = 0;
    OK(clw_array_create(context, type, shape.data(), static_cast<int32_t>(shape.size()), &array));
    return array;
}

clw_handle create(clw_handle context, int32_t type, const Shape& shape, const Values& values) {
    const clw_handle array = create(context, type, shape);
    write(array, values);
    return array;
}

void write(clw_handle array, const Values& values) {
    const int32_t type = type_of(array);
    with_part_type(type, [&](auto zero) {
        using Part = decltype(zero);
        std::vector<Part> parts;
        for (const auto& value : values) {
            parts.push_back(static_cast<Part>(value.real()));
            if (is_complex(type)) parts.push_back(static_cast<Part>(value.imag()));
        }
        OK(clw_array_write(array, parts.data(), parts.size() * sizeof zero));
    });
}

Values read(clw_handle array) {
    const int32_t type = type_of(array);
    const size_t width = is_complex(type) ? 2 : 1;
    Values values(count_of(shape_of(array)));
    with_part_type(type, [&](auto zero) {
        std::vector<decltype(zero)> parts(values.size() * width);
        OK(clw_array_read(array, parts.data(), parts.size() * sizeof zero));
        for (size_t i = 0; i < values.size(); ++i) {
            values[i] = {static_cast<double>(parts[i * width]), width == 2 ? static_cast<double>(parts[i * 2 + 1]) : 0};
        }
    });
    return values;
}

Values random_values(std::mt19937& random, int32_t type, int64_t count) {
    Values values(count);
    with_part_type(type, [&](auto zero) {
        using Part = decltype(zero);
        const double most = std::is_integral_v<Part> ? 100 : 1;
        std::uniform_real_distribution<double> uniform(std::is_signed_v<Part> ? -most : 0, most);
        std::vector<Part> parts(2 * count);
        for (Part& part : parts) part = static_cast<Part>(uniform(random));
        for (int64_t i = 0; i < count; ++i) {
            values[i] = {static_cast<double>(parts[i]), is_complex(type) ? static_cast<double>(parts[count + i]) : 0};
        }
    });
    return values;
}

clw_handle slice(clw_handle array, int32_t axis, int32_t start, int32_t count, int32_t step) {
    clw_handle view = 0;
    OK(clw_array_slice(array, axis, start, count, step, &view));
    return view;
}

clw_handle transpose(clw_handle array, int32_t axis_a, int32_t axis_b) {
    clw_handle view = 0;
    OK(clw_array_transpose(array, axis_a, axis_b, &view));
    return view;
}

clw_handle reshape(clw_handle array, const Shape& shape) {
    clw_handle view = 0;
    OK(clw_array_reshape(array, shape.data(), static_cast<int32_t>(shape.size()), &view));
    return view;
}

GuardedView::GuardedView(std::mt19937& random, clw_handle context, int32_t type, const Shape& shape) {
    const auto rank = static_cast<int32_t>(shape.size());
    const auto swapped = static_cast<int32_t>(random() % rank);
    Shape steps;
    Shape outer;
    for (const int32_t length : shape) {
        steps.push_back(Shape{1, 1, -1, 2}[random() % 4]);
        outer.push_back(length * std::abs(steps.back()) + 2);
    }
    std::swap(outer[swapped], outer.back());
    whole_ = create(context, type, outer);
    OK(clw_array_fill(whole_, guard_value, 0));
    view_ = transpose(whole_, swapped, -1);
    for (int32_t axis = 0; axis < rank; ++axis)
        view_ = slice(view_, axis, steps[axis] < 0 ? -2 : 1, shape[axis], steps[axis]);
}

bool GuardedView::guards_intact() const {
    OK(clw_array_fill(view_, guard_value, 0));
    const Values values = read(whole_);
    return std::all_of(values.begin(), values.end(), [](const auto& value) { return value == guard_value; });
}

double relative_error(const Values& actual, const Values& expected) {
    if (actual.size() != expected.size()) return INFINITY;
    double error = 0;
    double norm = 0;
    for (size_t i = 0; i < actual.size(); ++i) {
        error += std::norm(actual[i] - expected[i]);
        norm += std::norm(expected[i]);
    }
    if (std::isnan(error)) return INFINITY;
    return error == 0 ? 0 : std::sqrt(error / norm);
}

}  // namespace test
