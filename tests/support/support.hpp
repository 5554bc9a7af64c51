// What all tests share. It uses the public API only.
#pragma once

#include <clwire/clwire.h>
#include <doctest/doctest.h>

#include <complex>
#include <filesystem>
#include <random>
#include <string>
#include <vector>

// The call must succeed; a failure shows its message.
#define OK(...) REQUIRE_EQ(test::outcome(__VA_ARGS__), std::string("ok"))
// The call must fail with this status, and its message must contain this text.
#define FAILS(call, status, part) CHECK_EQ(test::failure(call, status, part), std::string("as expected"))

namespace test {

using Shape = std::vector<int32_t>;
using Values = std::vector<std::complex<double>>;

// TEST_CASE("..." * test::full_only()) runs only under `scripts/test --full`.
inline auto full_only() { return doctest::test_suite("full"); }

std::string message(clw_status status);
std::string outcome(clw_status status);
std::string failure(clw_status status, clw_status expected, const std::string& part);
std::string text(clw_handle object, const char* name);
double number(clw_handle object, const char* name);

// A context on the default device (CLWIRE_DEVICE chooses), released with all that is in it.
class Context {
public:
    using Option = std::pair<const char*, const char*>;
    explicit Context(const std::vector<Option>& options = {});
    explicit Context(std::initializer_list<Option> options) : Context(std::vector<Option>(options)) {}
    ~Context() { clw_release(handle_); }
    Context(const Context&) = delete;
    Context& operator=(const Context&) = delete;
    operator clw_handle() const { return handle_; }

private:
    clw_handle handle_ = 0;
};

// Sets an environment variable for as long as it lives.
class ScopedVariable {
public:
    ScopedVariable(std::string name, const std::string& value);
    ~ScopedVariable();

private:
    std::string name_, before_;
};

// An empty folder, removed at the end.
struct TemporaryFolder {
    TemporaryFolder();
    ~TemporaryFolder();
    std::filesystem::path path;
};

extern const std::vector<int32_t> all_types;
bool is_complex(int32_t type);
// In transforms, on a device with fp64.
bool computes_in_double(int32_t type);
int64_t count_of(const Shape& shape);
int32_t type_of(clw_handle array);
Shape shape_of(clw_handle array);

// Arrays of any type, with their values as complex doubles.
clw_handle create(clw_handle context, int32_t type, const Shape& shape);
clw_handle create(clw_handle context, int32_t type, const Shape& shape, const Values& values);
void write(clw_handle array, const Values& values);
Values read(clw_handle array);
// Values that the type holds exactly: in (-1, 1) for floating types, whole numbers up to 100 for integers.
Values random_values(std::mt19937& random, int32_t type, int64_t count);

clw_handle slice(clw_handle array, int32_t axis, int32_t start, int32_t count, int32_t step = 1);
clw_handle transpose(clw_handle array, int32_t axis_a, int32_t axis_b);
clw_handle reshape(clw_handle array, const Shape& shape);

// A view of this shape within a larger array of guard values, at random offsets, steps and order of axes.
class GuardedView {
public:
    GuardedView(std::mt19937& random, clw_handle context, int32_t type, const Shape& shape);
    operator clw_handle() const { return view_; }
    // Whether all around the view is untouched. This overwrites the view.
    bool guards_intact() const;

private:
    clw_handle whole_ = 0;
    clw_handle view_ = 0;
};

// |actual - expected| / |expected| in the L2 norm; infinite for a NaN or for different sizes.
double relative_error(const Values& actual, const Values& expected);

}  // namespace test
