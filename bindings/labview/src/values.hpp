// What the bodies of nodes take and give, whether it came in LabVIEW's types or in the wizard's flat ones.
#pragma once

#include <clwire/clwire.h>
#include <fmt/core.h>

#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

namespace clw::labview {

struct Failure : std::runtime_error {
    Failure(clw_status code, const std::string& message) : std::runtime_error(message), status(code) {}
    clw_status status;
};

template <class... Values>
[[noreturn]] void fail(clw_status status, fmt::format_string<Values...> pattern, Values&&... values) {
    throw Failure(status, fmt::format(pattern, std::forward<Values>(values)...));
}

// Throws a failed call of the C API, with its message.
void check(clw_status status);
std::string message_of(clw_status status);

template <class T>
T* required(T* pointer, const char* name) {
    if (!pointer) fail(CLW_ERROR_ARGUMENT, "{} is NULL; set the parameter to be passed as a pointer", name);
    return pointer;
}

// Never destroyed, as LabVIEW may call while the process ends.
template <class T>
T& shared() {
    static T& value = *new T;
    return value;
}

using Shape = std::vector<int32_t>;

struct ElementType {
    int32_t code;
    const char* name;    // LabVIEW's
    const char* suffix;  // in the names of nodes
    int32_t part_bytes;  // of a real or an imaginary part, which is also the alignment
    int32_t parts;
    int32_t bytes() const { return part_bytes * parts; }
};

const ElementType& element_type(int32_t code);
// Refuses negative lengths, and a product past 2^56.
int64_t count_of(const Shape& shape, const char* name);
// The shape in this many dimensions, if there is one. 1D holds any array, row after row. For the others, axes of
// length 1 are dropped or added, from the front.
std::optional<Shape> in_rank(Shape shape, size_t rank);
// "DBL [3, 1000]"
std::string describe(int32_t type, const Shape& shape);

// The caller's array. It is valid until the node returns.
struct Input {
    const char* name;
    int32_t type;
    Shape shape;
    const void* data;  // NULL if it is empty

    int32_t length() const { return shape.back(); }
    const int32_t* integers() const { return static_cast<const int32_t*>(data); }
    int64_t bytes() const { return count_of(shape, name) * element_type(type).bytes(); }
};

// An array for the caller.
struct Output {
    const char* name;
    int32_t type;
    size_t rank;
    // Gives it a shape of that rank, and returns the place for the elements. Those that it had stay at the front.
    std::function<void*(const Shape&)> resize;
};

// An array of result handles, which is read and then written.
struct Results {
    Input given;
    Output written;
};

// Takes UTF-8.
using TextOutput = std::function<void(const std::string&)>;

// Between UTF-8 and the encoding of LabVIEW's strings, which on Windows is the ANSI code page.
std::string to_utf8(const std::string& text);
std::string from_utf8(const std::string& text);

bool is_live(clw_handle handle);
// The result of a computation. A handle that is no longer live, as an earlier run leaves in a shift register, becomes
// 0.
clw_handle* result_handle(clw_handle* handle, const char* name);
// The context that an object was made in; a context's is itself.
clw_handle context_of(clw_handle object);

// Releases a handle.
struct Owned {
    Owned() = default;
    Owned(const Owned&) = delete;
    Owned& operator=(const Owned&) = delete;
    ~Owned() { clw_release(handle); }
    clw_handle handle = 0;
};

}  // namespace clw::labview
