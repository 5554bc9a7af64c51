#include <cmath>
#include <numeric>

#include "support/support.hpp"

using namespace test;

namespace {

Values counting(int count) {
    Values values(count);
    for (int i = 0; i < count; ++i) values[i] = i;
    return values;
}

Values converted(clw_handle array, int32_t type) {
    clw_handle result = 0;
    OK(clw_array_copy(array, type, &result));
    CHECK(type_of(result) == type);
    return read(result);
}

}  // namespace

TEST_CASE("every type starts as zeros, also in reused memory, and keeps what is written") {
    const Context context;
    std::mt19937 random(1);
    for (const int32_t type : all_types) {
        CAPTURE(type);
        for (const Shape& shape : {Shape{}, Shape{3, 5}, Shape{2, 1, 2, 1, 2, 1, 2, 3}, Shape{300001}, Shape{4, 0}}) {
            for (int round = 0; round < 2; ++round) {
                const clw_handle array = create(context, type, shape);
                CHECK(shape_of(array) == shape);
                CHECK(read(array) == Values(count_of(shape)));
                const Values values = random_values(random, type, count_of(shape));
                write(array, values);
                CHECK(read(array) == values);
                OK(clw_release(array));
            }
        }
    }
}

TEST_CASE("many small writes in a row each keep their own data") {
    const Context context;
    const int32_t rows = 200;
    const int32_t length = 20000;
    const clw_handle array = create(context, CLW_I32, {rows, length});
    std::vector<int32_t> row(length);
    for (int32_t i = 0; i < rows; ++i) {
        std::iota(row.begin(), row.end(), i * length);
        OK(clw_array_write(slice(array, 0, i, 1), row.data(), sizeof(int32_t) * length));
    }
    CHECK(read(array) == counting(rows * length));
}

TEST_CASE("slices and transposes read and write the right elements") {
    const Context context;
    const clw_handle array = create(context, CLW_I32, {3, 4}, counting(12));
    CHECK(read(slice(array, 1, 1, 2, 2)) == Values{1, 3, 5, 7, 9, 11});
    CHECK(read(slice(array, -2, -1, 2, -2)) == Values{8, 9, 10, 11, 0, 1, 2, 3});
    CHECK(read(slice(transpose(array, 0, 1), 0, 2, 2)) == Values{2, 6, 10, 3, 7, 11});
    CHECK(shape_of(slice(array, 1, 4, 0)) == Shape{3, 0});

    const clw_handle column = slice(array, 1, 1, 1);
    write(column, {-1, -2, -3});
    OK(clw_array_fill(slice(array, 1, 3, 1), 7, 0));
    CHECK(read(array) == Values{0, -1, 2, 7, 4, -2, 6, 7, 8, -3, 10, 7});
    OK(clw_release(array));
    create(context, CLW_I32, {3, 4});
    CHECK(read(column) == Values{-1, -2, -3});
}

TEST_CASE("random views keep their values and their neighbours") {
    const Context context;
    std::mt19937 random(2);
    for (int round = 0; round < 8; ++round) {
        const GuardedView view(random, context, CLW_C64, {3, 4, 5});
        const Values values = random_values(random, CLW_C64, 60);
        write(view, values);
        CHECK(read(view) == values);
        CHECK(view.guards_intact());
    }
}

TEST_CASE("reshape gives a view wherever no element has to move") {
    const Context context;
    const clw_handle array = create(context, CLW_I32, {4, 6}, counting(24));
    CHECK(shape_of(reshape(array, {2, -1, 3})) == Shape{2, 4, 3});
    const clw_handle left = slice(array, 1, 0, 4);
    CHECK(read(reshape(left, {2, 2, 1, 2, 2})) == read(left));
    CHECK(read(reshape(slice(array, 1, 0, 3, 2), {12})) == read(slice(reshape(array, {24}), 0, 0, 12, 2)));
    CHECK(shape_of(reshape(create(context, CLW_I32, {0, 5}), {-1, 7})) == Shape{0, 7});

    clw_handle view = 0;
    const Shape sixteen{16};
    FAILS(clw_array_reshape(left, sixteen.data(), 1, &view), CLW_ERROR_SHAPE, "clw_array_copy");
    FAILS(clw_array_reshape(array, sixteen.data(), 1, &view), CLW_ERROR_SHAPE, "[4, 6]");
    FAILS(clw_array_reshape(array, Shape{-1, -1}.data(), 2, &view), CLW_ERROR_SHAPE, "only one");
    CHECK(view == 0);
}

TEST_CASE("pairs are seen as complex values, and back") {
    const Context context;
    for (const auto& [real, complex] : {std::pair{CLW_F32, CLW_C64}, {CLW_F64, CLW_C128}, {CLW_I16, CLW_IQ16}}) {
        const clw_handle array = create(context, real, {2, 4}, counting(8));
        clw_handle view = 0;
        OK(clw_array_as_complex(slice(array, 0, 1, 1), &view));
        CHECK(type_of(view) == complex);
        CHECK(read(view) == Values{{4, 5}, {6, 7}});
        OK(clw_array_as_pairs(slice(view, 1, 1, 1), &view));
        CHECK(read(view) == Values{6, 7});
        FAILS(clw_array_as_complex(slice(array, 1, 1, 2), &view), CLW_ERROR_SHAPE, "odd element");
        FAILS(clw_array_as_complex(slice(array, 1, 0, 3), &view), CLW_ERROR_SHAPE, "is odd");
        FAILS(clw_array_as_complex(transpose(array, 0, 1), &view), CLW_ERROR_SHAPE, "step of 4");
        FAILS(clw_array_as_pairs(array, &view), CLW_ERROR_TYPE, "CLW_C64");
    }
}

TEST_CASE("copies convert, saturate and turn NaN into 0") {
    const Context context;
    const clw_handle reals = create(context, CLW_F64, {6}, {-1e30, -2.75, NAN, 2.75, 300, INFINITY});
    CHECK(converted(reals, CLW_U8) == Values{0, 0, 0, 2, 255, 255});
    CHECK(converted(reals, CLW_I64) == Values{-0x1p63, -2, 0, 2, 300, 0x1p63});
    CHECK(converted(create(context, CLW_I16, {3}, {-300, 5, 300}), CLW_I8) == Values{-128, 5, 127});
    CHECK(converted(create(context, CLW_U16, {1}, {65535}), CLW_C64) == Values{65535});
    const clw_handle complexes = create(context, CLW_C64, {1}, {{1e6, -3.5}});
    CHECK(converted(complexes, CLW_IQ16) == Values{{32767, -3}});
    clw_handle result = 0;
    FAILS(clw_array_copy(complexes, CLW_F32, &result), CLW_ERROR_TYPE, "imaginary");
    CHECK(result == 0);
}

TEST_CASE("every pair of types converts" * full_only()) {
    const Context context;
    for (const int32_t from : all_types) {
        const clw_handle array = create(context, from, {3}, {0, 1, 127});
        for (const int32_t to : all_types) {
            if (!is_complex(from) || is_complex(to)) CHECK(converted(array, to) == Values{0, 1, 127});
        }
    }
}

TEST_CASE("a copy onto an overlapping view behaves as with separate arrays") {
    const Context context;
    clw_handle array = create(context, CLW_I32, {5000}, counting(5000));
    OK(clw_array_copy(slice(array, 0, -1, 5000, -1), 0, &array));
    clw_handle tail = slice(array, 0, 1, 4999);
    OK(clw_array_copy(slice(array, 0, 0, 4999), 0, &tail));
    Values expected{4999};
    for (int i = 4999; i > 0; --i) expected.emplace_back(i);
    CHECK(read(array) == expected);
}

TEST_CASE("elements past 2^31 are reached" * full_only()) {
    const Context context;
    const clw_handle array = create(context, CLW_U8, {3, 1 << 30});
    const clw_handle column = slice(array, 1, -1, 1);
    write(column, {1, 2, 3});
    CHECK(read(slice(slice(array, 0, 2, 1), 1, -2, 2)) == Values{0, 3});
    CHECK(converted(column, CLW_F32) == Values{1, 2, 3});
    clw_handle copy = 0;
    OK(clw_array_copy(array, 0, &copy));
    OK(clw_array_fill(slice(copy, 0, 1, 1), 7, 0));
    CHECK(read(slice(copy, 1, -1, 1)) == Values{1, 7, 3});
}

TEST_CASE("bad arguments are refused with their cause, and change nothing") {
    const Context context;
    const clw_handle array = create(context, CLW_U8, {2, 3}, counting(6));
    clw_handle out = 0;
    char bytes[8] = {};
    FAILS(clw_array_create(context, 11, nullptr, 0, &out), CLW_ERROR_TYPE, "type 11");
    FAILS(clw_array_create(context, CLW_U8, Shape{2, -3}.data(), 2, &out), CLW_ERROR_SHAPE, "[2, -3]");
    FAILS(clw_array_create(context, CLW_U8, Shape(9, 1).data(), 9, &out), CLW_ERROR_ARGUMENT, "rank is 9");
    FAILS(clw_array_create(context, CLW_U8, nullptr, 1, &out), CLW_ERROR_ARGUMENT, "shape is NULL");
    FAILS(clw_array_write(array, bytes, 8), CLW_ERROR_SHAPE,
          "clw_array_write: bytes is 8, but the array is CLW_U8 [2, 3]");
    FAILS(clw_array_read(array, nullptr, 6), CLW_ERROR_ARGUMENT, "data is NULL");
    FAILS(clw_array_slice(array, 2, 0, 1, 1, &out), CLW_ERROR_ARGUMENT, "-2 to 1");
    FAILS(clw_array_slice(array, 1, 1, 3, 1, &out), CLW_ERROR_ARGUMENT, "length is 3");
    FAILS(clw_array_slice(array, 1, 0, INT32_MAX, INT32_MIN, &out), CLW_ERROR_ARGUMENT, "length is 3");
    FAILS(clw_array_slice(array, 1, 0, 1, 0, &out), CLW_ERROR_ARGUMENT, "step is 0");
    FAILS(clw_array_fill(array, 256, 0), CLW_ERROR_ARGUMENT, "cannot hold the value 256");
    FAILS(clw_array_fill(array, 1, 1), CLW_ERROR_TYPE, "imaginary");
    CHECK(out == 0);
    out = transpose(array, 0, 1);
    FAILS(clw_array_copy(array, 0, &out), CLW_ERROR_SHAPE, "result is CLW_U8 [3, 2], but the result is CLW_U8 [2, 3]");
    CHECK(read(array) == counting(6));
}

TEST_CASE("an allocation past the device's memory gives the sizes, and the context goes on") {
    const Context context;
    clw_handle array = 0;
    FAILS(clw_array_create(context, CLW_F32, Shape{1 << 20, 1 << 20}.data(), 2, &array), CLW_ERROR_OUT_OF_MEMORY,
          "4096.0 GiB");
    FAILS(clw_array_create(context, CLW_F32, Shape(8, INT32_MAX).data(), 8, &array), CLW_ERROR_OUT_OF_MEMORY, "2^56");
    CHECK(read(create(context, CLW_F32, {2}, {1, 2})) == Values{1, 2});
}

TEST_CASE("the pool reuses memory, within its limit") {
    const Context context;
    OK(clw_release(create(context, CLW_F32, {100000})));
    CHECK(number(context, "bytes_in_use") == 0);
    CHECK(number(context, "bytes_in_pool") >= 400000);
    const clw_handle array = create(context, CLW_I32, {100001});
    CHECK(number(context, "allocations") == 1);
    CHECK(number(context, "bytes_in_use") >= 400004);
    OK(clw_set_number(context, "pool_bytes", 0));
    OK(clw_release(array));
    CHECK(number(context, "bytes_in_pool") == 0);
}
