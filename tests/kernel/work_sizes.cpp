#include "kernels.hpp"

using namespace test;

namespace {

constexpr const char* size_kernels = R"(
kernel void places(global int* out) {
    size_t flat = 0;
    for (int d = 2; d >= 0; --d) flat = flat * get_global_size(d) + get_global_id(d) - get_global_offset(d);
    out[flat] = get_global_id(0) + 10 * get_global_id(1) + 100 * get_global_id(2);
}
kernel __attribute__((reqd_work_group_size(4, 2, 1))) void fixed(global int* out) {
    if (get_global_id(0) + get_global_id(1) == 0) out[0] = get_local_size(0) * 10 + get_local_size(1);
})";

}  // namespace

TEST_CASE("global[0] is the first id, and an offset moves the ids") {
    const Context context;
    const clw_handle kernel = make_kernel(context, size_kernels, "places");
    const clw_handle out = bind_new(kernel, "out", CLW_I32, {6});
    OK(run(kernel, {3, 2}));
    CHECK(read(out) == Values{0, 1, 2, 10, 11, 12});
    const int32_t offset[] = {5, 6, 7};
    const int32_t global[] = {2, 1, 3};
    const int32_t local[] = {2, 1, 1};
    OK(clw_kernel_run_offset(kernel, offset, global, local, 3));
    CHECK(read(out) == Values{765, 766, 865, 866, 965, 966});
}

TEST_CASE("sizes that cannot run are refused, and a size of 0 does nothing") {
    const Context context;
    const clw_handle kernel = make_kernel(context, size_kernels, "places");
    bind_new(kernel, "out", CLW_I32, {0});
    const auto most = static_cast<int32_t>(number(kernel, "max_work_group_size"));
    const int32_t minus = -1;
    const int32_t one = 1;
    CHECK(number(kernel, "preferred_work_group_multiple") >= 1);
    CHECK(text(kernel, "required_work_group_size").empty());
    OK(run(kernel, {0}));
    OK(run(kernel, {4, 0}, {4, 0}));
    FAILS(run(kernel, {}), CLW_ERROR_ARGUMENT, "rank is 0");
    FAILS(run(kernel, {1, 1, 1, 1}), CLW_ERROR_ARGUMENT, "rank is 4");
    FAILS(clw_kernel_run(kernel, nullptr, nullptr, 1), CLW_ERROR_ARGUMENT, "global is NULL");
    FAILS(run(kernel, {4, -1}), CLW_ERROR_ARGUMENT, "global is [4, -1]");
    FAILS(clw_kernel_run_offset(kernel, &minus, &one, nullptr, 1), CLW_ERROR_ARGUMENT, "offset is [-1]");
    FAILS(run(kernel, {INT32_MAX, INT32_MAX, INT32_MAX}), CLW_ERROR_LIMIT, "2^40");
    FAILS(run(kernel, {4}, {0}), CLW_ERROR_ARGUMENT, "local is [0]");
    FAILS(run(kernel, {4}, {-2}), CLW_ERROR_ARGUMENT, "local is [-2]");
    FAILS(run(kernel, {1000}, {64}), CLW_ERROR_ARGUMENT, "up to 1024");
    FAILS(run(kernel, {most + 1}, {most + 1}), CLW_ERROR_ARGUMENT, "at most " + std::to_string(most));
    FAILS(run(kernel, {most, 2}, {most, 2}), CLW_ERROR_ARGUMENT, "at most " + std::to_string(most));
    FAILS(run(context, {1}), CLW_ERROR_HANDLE, "must be a kernel");
    CHECK(number(context, "kernels_launched") == 0);
}

TEST_CASE("a required work-group size is used, and no other") {
    const Context context;
    const clw_handle kernel = make_kernel(context, size_kernels, "fixed");
    const clw_handle out = bind_new(kernel, "out", CLW_I32, {1});
    CHECK(text(kernel, "required_work_group_size") == "[4, 2, 1]");
    FAILS(run(kernel, {8, 4}, {2, 4}), CLW_ERROR_ARGUMENT, "reqd_work_group_size is [4, 2, 1]");
    FAILS(run(kernel, {8}), CLW_ERROR_ARGUMENT, "at rank 1");
    FAILS(run(kernel, {6, 4}), CLW_ERROR_ARGUMENT, "does not divide");
    OK(run(kernel, {8, 4}));
    CHECK(read(out) == Values{42});
}

TEST_CASE("a value from local memory outlasts the barrier after which that is overwritten") {
    const Context context;
    const clw_handle kernel = make_kernel(context, R"(
        kernel void mirror(global float* x) {
            local float shared[8];
            const int i = get_local_id(0);
            shared[i] = i;
            barrier(CLK_LOCAL_MEM_FENCE);
            const float theirs = shared[7 - i];
            barrier(CLK_LOCAL_MEM_FENCE);
            shared[i] = 100;
            barrier(CLK_LOCAL_MEM_FENCE);
            x[i] = theirs + shared[(i + 1) % 8];
        })");
    const clw_handle x = bind_new(kernel, "x", CLW_F32, {8});
    OK(run(kernel, {8}, {8}));
    CHECK(read(x) == ramp(8, 107, -1));
}
