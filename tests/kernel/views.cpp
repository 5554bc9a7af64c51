#include <set>

#include "kernels.hpp"

using namespace test;

namespace {

constexpr const char* view_kernels = R"(
kernel void reverse(global const float* in, global float* out, int count) {
    for (int i = 0; i < count; ++i) out[i] += in[count - 1 - i];
}
kernel void both(global float* a, global float* b, int count) {
    for (int i = 0; i < count; ++i) a[i] += 1;
    for (int i = 0; i < count; ++i) b[i] *= 2;
}
kernel void shifted(global const float* in, global float* out, int first, int last) {
    for (int i = first; i <= last; ++i) out[i] = in[i];
}
kernel void bump(global uchar* bytes, int place) { bytes[place] += 1; }
)";

clw_status run_on(clw_handle kernel, const std::vector<std::pair<const char*, clw_handle>>& arrays) {
    for (const auto& [name, array] : arrays) OK(clw_set_array(kernel, name, array));
    OK(clw_kernel_set_integer(kernel, "count", count_of(shape_of(arrays.front().second))));
    return run(kernel, {1});
}

}  // namespace

TEST_CASE("views are dense to a kernel, with guards and without") {
    std::mt19937 random(5);
    for (const char* guards : {"off", "on"}) {
        const Context context;
        OK(clw_set_text(context, "kernel.guards", guards));
        const clw_handle kernel = make_kernel(context, view_kernels, "reverse");
        for (int round = 0; round < 3; ++round) {
            const GuardedView in(random, context, CLW_F32, {3, 4});
            const GuardedView out(random, context, CLW_F32, {3, 4});
            write(in, ramp(12));
            write(out, ramp(12, 100, 3));
            OK(run_on(kernel, {{"in", in}, {"out", out}}));
            CHECK(read(out) == ramp(12, 111, 2));
            CHECK(read(in) == ramp(12));
            CHECK(out.guards_intact());
        }
    }
}

TEST_CASE("a dense part of an array works from any start, and needs no copy from an aligned one") {
    const Context context;
    const clw_handle kernel = make_kernel(context, view_kernels, "reverse");
    for (const int start : {1024, 0, 1, 33}) {
        const clw_handle whole = create(context, CLW_F32, {4096}, ramp(4096));
        const double allocations = number(context, "allocations");
        OK(run_on(kernel, {{"in", slice(whole, 0, 2048, 3)}, {"out", slice(whole, 0, start, 3)}}));
        if (start % 1024 == 0) CHECK(number(context, "allocations") == allocations);
        Values expected = ramp(4096);
        for (int i = 0; i < 3; ++i) expected[start + i] += 2050 - i;
        CHECK(read(whole) == expected);
    }
    const clw_handle empty = slice(create(context, CLW_F32, {64}), 0, 5, 0);
    OK(run_on(kernel, {{"in", empty}, {"out", empty}}));
    OK(clw_finish(context));
}

TEST_CASE("every row of a tall matrix can be bound in turn") {
    constexpr int rows = 600;
    const Context context;
    const clw_handle kernel = make_kernel(context, view_kernels, "bump");
    const clw_handle matrix = create(context, CLW_U8, {rows, 1024});
    OK(clw_set_number(kernel, "place", 7));
    for (int row = 0; row < 2 * rows; ++row) {
        OK(clw_set_array(kernel, "bytes", slice(matrix, 0, row % rows, 1)));
        OK(run(kernel, {1}));
    }
    Values expected(rows * 1024);
    for (int row = 0; row < rows; ++row) expected[row * 1024 + 7] = 2;
    CHECK(read(matrix) == expected);
}

TEST_CASE("a const input that overlaps the result keeps its values during the run") {
    const Context context;
    const clw_handle kernel = make_kernel(context, view_kernels, "reverse");
    const clw_handle x = create(context, CLW_F32, {4}, ramp(4));
    OK(run_on(kernel, {{"in", x}, {"out", x}}));
    CHECK(read(x) == Values{3, 3, 3, 3});
    write(x, ramp(4));
    OK(run_on(kernel, {{"in", slice(x, 0, 0, 3)}, {"out", slice(x, 0, 1, 3)}}));
    CHECK(read(x) == Values{0, 3, 3, 3});
}

TEST_CASE("writable arguments may be the same or interleave, but not partly overlap") {
    const Context context;
    const clw_handle kernel = make_kernel(context, view_kernels, "both");
    const clw_handle x = create(context, CLW_F32, {4}, ramp(4));
    OK(run_on(kernel, {{"a", x}, {"b", x}}));
    CHECK(read(x) == Values{2, 4, 6, 8});
    OK(run_on(kernel, {{"a", slice(x, 0, 0, 2, 2)}, {"b", slice(x, 0, 0, 2, 2)}}));
    CHECK(read(x) == Values{6, 4, 14, 8});
    OK(run_on(kernel, {{"a", slice(x, 0, 0, 2, 2)}, {"b", slice(x, 0, 1, 2, 2)}}));
    CHECK(read(x) == Values{7, 8, 15, 16});
    FAILS(run_on(kernel, {{"a", slice(x, 0, 0, 3)}, {"b", slice(x, 0, 1, 3)}}), CLW_ERROR_ARGUMENT,
          "`global float* a` and `global float* b` partly overlap");
    FAILS(run_on(kernel, {{"a", x}, {"b", slice(x, 0, 3, 4, -1)}}), CLW_ERROR_ARGUMENT, "partly overlap");
    CHECK(read(x) == Values{7, 8, 15, 16});
}

TEST_CASE("random views are refused exactly where they share some elements but not all") {
    const Context context;
    const clw_handle kernel = make_kernel(context, view_kernels, "both");
    constexpr int side = 7;
    const clw_handle matrix = create(context, CLW_F32, {side, side});
    OK(clw_set_number(kernel, "count", 0));
    std::mt19937 random(2);
    const auto bind_view = [&](const char* name) {
        clw_handle view = matrix;
        std::vector<int> places = {0};
        for (int axis = 0; axis < 2; ++axis) {
            const int step = Shape{1, 2, 3, -1, -2}[random() % 5];
            const int start = static_cast<int>(random() % side);
            const int count = 1 + (step > 0 ? side - 1 - start : start) / std::abs(step);
            view = slice(view, axis, start, count, step);
            std::vector<int> longer;
            for (const int place : places) {
                for (int i = 0; i < count; ++i) longer.push_back(place * side + start + i * step);
            }
            places = longer;
        }
        OK(clw_set_array(kernel, name, view));
        return places;
    };
    for (int round = 0; round < 500; ++round) {
        const std::vector<int> a = bind_view("a");
        const std::vector<int> b = bind_view("b");
        std::set<int> all(a.begin(), a.end());
        all.insert(b.begin(), b.end());
        const bool partly = a != b && all.size() < a.size() + b.size();
        CHECK(run(kernel, {0}) == (partly ? CLW_ERROR_ARGUMENT : CLW_OK));
    }
}

TEST_CASE("guard zones name the argument and the elements, and the arrays stay as they were") {
    const Context context;
    OK(clw_set_text(context, "kernel.guards", "on"));
    const clw_handle kernel = make_kernel(context, view_kernels, "shifted");
    write(bind_new(kernel, "in", CLW_F32, {5}), ramp(5, 1));
    const clw_handle out = bind_new(kernel, "out", CLW_F32, {5});
    const auto copy_range = [&](int first, int last) {
        OK(clw_set_number(kernel, "first", first));
        OK(clw_set_number(kernel, "last", last));
        return run(kernel, {1});
    };
    FAILS(copy_range(0, 5), CLW_ERROR_SHAPE, "`global float* out` has 5 elements, but the kernel wrote out[5].");
    FAILS(copy_range(-1, 4), CLW_ERROR_SHAPE, "wrote out[-1].");
    FAILS(copy_range(-20, 9999), CLW_ERROR_SHAPE, "wrote out[-20] to out[-1] and out[5] to out[9999].");
    CHECK(read(out) == Values(5));
    OK(copy_range(0, 4));
    CHECK(read(out) == ramp(5, 1));

    const clw_handle bump = make_kernel(context, view_kernels, "bump");
    bind_new(bump, "bytes", CLW_U8, {300001});
    OK(clw_set_number(bump, "place", 300001));
    FAILS(run(bump, {1}), CLW_ERROR_SHAPE, "wrote bytes[300001].");
    OK(clw_set_number(bump, "place", 600001));
    FAILS(run(bump, {1}), CLW_ERROR_SHAPE, "wrote bytes[600001].");
}
