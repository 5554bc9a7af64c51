#include <array>
#include <cmath>
#include <limits>

#include "kernels.hpp"

using namespace test;

namespace {

constexpr const char* argument_kernels = R"(
typedef float sample;
typedef const sample reading;
typedef short2 iq;
typedef global unsigned int* counter;
typedef enum { slow, fast } mode;
typedef struct { int channel; float gain; uchar unused[300]; } setting;
typedef sampler_t picker;
struct secret;

kernel void scale(global const float* in, float gain, global float* out) {
    out[get_global_id(0)] = gain * in[get_global_id(0)];
}
kernel void numbers(char a, uchar b, short c, ushort d, int e, uint f, long g, ulong h, global long* out) {
    out[0] = a; out[1] = b; out[2] = c; out[3] = d; out[4] = e; out[5] = f; out[6] = g; out[7] = h;
}
kernel void vectors(float2 z, int3 v, uchar16 w, global float* out) {
    out[0] = z.x; out[1] = z.y; out[2] = v.x; out[3] = v.y; out[4] = v.z; out[5] = w.s0; out[6] = w.sf;
}
kernel void aliases(global reading* in, global iq* raw, counter out, sample gain, mode m, signed char small) {
    out[0] = in[0] * gain + raw[0].y + 100 * m + small;
}
kernel void structs(setting one, global const setting* many, global float* out) {
    out[0] = one.channel * one.gain;
    out[1] = many[1].channel * many[1].gain;
}
kernel void pointers(global float2* two, global float4* four, global void* any, global half* halves, constant int* table) {}
kernel void staged(local int* first, local int* second, int count, global int* out) {
    first[count - 1] = 3;
    second[0] = 4;
    barrier(CLK_LOCAL_MEM_FENCE);
    out[0] = first[count - 1] * second[0];
}
kernel void hidden(global struct secret* unknown) {}
kernel void sampled(picker how) {}
kernel void pictured(read_only image2d_t picture) {}
)";

template <class T>
clw_status set_values(clw_handle kernel, const char* name, int32_t type, const std::vector<T>& values) {
    return clw_kernel_set_values(kernel, name, type, values.data(), static_cast<int32_t>(values.size()));
}

}  // namespace

TEST_CASE("arguments are bound by name, and stay bound") {
    const Context context;
    const clw_handle kernel = make_kernel(context, argument_kernels, " scale\r\n");
    CHECK(text(kernel, "name") == "scale");
    CHECK(text(kernel, "arguments") == "global const float* in\nfloat gain\nglobal float* out");
    CHECK(text(kernel, "kernels").find("pointers,sampled,scale") != std::string::npos);
    const clw_handle out = bind_new(kernel, " out ", CLW_F32, {5});
    write(bind_new(kernel, "in", CLW_F32, {5}), ramp(5));
    for (const double gain : {2.0, -0.5}) {
        OK(clw_set_number(kernel, "gain", gain));
        OK(run(kernel, {5}));
        CHECK(read(out) == ramp(5, 0, gain));
    }
    const double allocations = number(context, "allocations");
    const double launched = number(context, "kernels_launched");
    OK(run(kernel, {5}));
    CHECK(number(context, "allocations") == allocations);
    CHECK(number(context, "kernels_launched") == launched + 1);
}

TEST_CASE("a kernel and its arguments may have the names of built-in functions") {
    const Context context;
    const clw_handle kernel = make_kernel(
        context, "kernel void normalize(global float* max, float step, int length) { max[0] = step / length; }",
        "normalize");
    const clw_handle out = bind_new(kernel, "max", CLW_F32, {1});
    OK(clw_set_number(kernel, "step", 3));
    OK(clw_set_number(kernel, "length", 4));
    OK(run(kernel, {1}));
    CHECK(read(out) == Values{0.75});
}

TEST_CASE("a wrong name or kind is refused, and leaves the binding as it was") {
    const Context context;
    FAILS(try_kernel(context, argument_kernels, "Scale"), CLW_ERROR_ARGUMENT, "sampled, scale, staged");
    FAILS(try_kernel(context, argument_kernels), CLW_ERROR_ARGUMENT, "aliases, hidden");
    const clw_handle kernel = make_kernel(context, argument_kernels, "scale");
    const clw_handle array = create(context, CLW_F32, {5}, ramp(5));
    OK(clw_set_array(kernel, "in", array));
    OK(clw_set_number(kernel, "gain", 3));
    const clw_handle out = bind_new(kernel, "out", CLW_F32, {5});

    FAILS(clw_set_number(kernel, "Gain", 1), CLW_ERROR_ARGUMENT, "scale(global const float* in, float gain,");
    FAILS(clw_set_number(kernel, "in", 1), CLW_ERROR_TYPE, "`global const float* in` cannot take a number");
    FAILS(clw_kernel_set_integer(kernel, "out", 0x1234), CLW_ERROR_TYPE, "clw_set_array");
    FAILS(set_values<uint64_t>(kernel, "out", CLW_U64, {0x1234}), CLW_ERROR_TYPE, "clw_set_array");
    FAILS(clw_kernel_set_local(kernel, "out", 8), CLW_ERROR_TYPE, "clw_set_array");
    FAILS(clw_set_array(kernel, "gain", array), CLW_ERROR_TYPE, "clw_set_number");
    FAILS(clw_set_text(kernel, "gain", "1"), CLW_ERROR_TYPE, "cannot be text");
    FAILS(clw_set_array(kernel, "in", 0), CLW_ERROR_HANDLE, "\"in\" is 0");
    FAILS(clw_set_array(kernel, "in", kernel), CLW_ERROR_HANDLE, "must be an array");
    FAILS(clw_set_array(array, "in", array), CLW_ERROR_HANDLE, "must be a kernel");
    FAILS(clw_set_array(kernel, nullptr, array), CLW_ERROR_ARGUMENT, "name is NULL");
    FAILS(clw_kernel_set_values(kernel, "gain", CLW_F32, nullptr, 1), CLW_ERROR_ARGUMENT, "values is NULL");
    FAILS(clw_kernel_set_values(kernel, "gain", CLW_F32, nullptr, -1), CLW_ERROR_TYPE, "-1 of CLW_F32");
    for (const int32_t type : all_types) {
        if (type != CLW_F32)
            FAILS(clw_set_array(kernel, "in", create(context, type, {5, 2})), CLW_ERROR_TYPE, "CLW_F32");
    }
    const Context other;
    FAILS(clw_set_array(kernel, "in", create(other, CLW_F32, {5})), CLW_ERROR_HANDLE, "belongs to context");
    OK(run(kernel, {5}));
    CHECK(read(out) == ramp(5, 0, 3));
}

TEST_CASE("a run names the arguments that are unbound or released") {
    const Context context;
    const clw_handle kernel = make_kernel(context, argument_kernels, "scale");
    OK(clw_set_number(kernel, "gain", 3));
    FAILS(run(kernel, {5}), CLW_ERROR_ARGUMENT, "`global const float* in`, `global float* out` of scale");
    bind_new(kernel, "out", CLW_F32, {5});
    const double in_use = number(context, "bytes_in_use");
    OK(clw_release(bind_new(kernel, "in", CLW_F32, {5})));
    CHECK(number(context, "bytes_in_use") == in_use);
    FAILS(run(kernel, {5}), CLW_ERROR_HANDLE, "`global const float* in` was released");
    CHECK(number(context, "kernels_launched") == 0);
}

TEST_CASE("numbers reach every integer type exactly, up to its ends and no further") {
    const Context context;
    const clw_handle kernel = make_kernel(context, argument_kernels, "numbers");
    const clw_handle out = bind_new(kernel, "out", CLW_I64, {8});
    using Row = std::array<int64_t, 8>;
    const char* const names[] = {"a", "b", "c", "d", "e", "f", "g", "h"};
    const Row least = {INT8_MIN, 0, INT16_MIN, 0, INT32_MIN, 0, INT64_MIN, 0};
    const Row most = {INT8_MAX, UINT8_MAX, INT16_MAX, UINT16_MAX, INT32_MAX, UINT32_MAX, INT64_MAX, INT64_MAX};
    Row seen{};
    for (const Row& row : {least, most}) {
        for (size_t i = 0; i < row.size(); ++i) OK(clw_kernel_set_integer(kernel, names[i], row[i]));
        for (size_t i = 0; i < 6; ++i) {
            OK(clw_set_number(kernel, names[i], static_cast<double>(row[i])));
            for (const int64_t beyond : {least[i] - 1, most[i] + 1}) {
                FAILS(clw_kernel_set_integer(kernel, names[i], beyond), CLW_ERROR_ARGUMENT, std::to_string(beyond));
                FAILS(clw_set_number(kernel, names[i], static_cast<double>(beyond)), CLW_ERROR_ARGUMENT,
                      "whole number");
            }
        }
        OK(run(kernel, {1}));
        OK(clw_array_read(out, seen.data(), sizeof seen));
        CHECK(seen == row);
    }
    for (const double value : {0.5, 0x1p63, std::nan(""), HUGE_VAL}) {
        FAILS(clw_set_number(kernel, "g", value), CLW_ERROR_ARGUMENT, "`long g` cannot hold");
    }
    FAILS(clw_kernel_set_integer(kernel, "h", -1), CLW_ERROR_ARGUMENT, "from 0 to 18446744073709551615");
    FAILS(set_values<uint64_t>(kernel, "g", CLW_U64, {UINT64_MAX}), CLW_ERROR_ARGUMENT, "18446744073709551615");
    OK(set_values<uint64_t>(kernel, "h", CLW_U64, {UINT64_MAX - 1}));
    OK(run(kernel, {1}));
    OK(clw_array_read(out, seen.data(), sizeof seen));
    CHECK(static_cast<uint64_t>(seen[7]) == UINT64_MAX - 1);
}

TEST_CASE("a float is rounded, but not to infinity or to zero") {
    const Context context;
    const clw_handle kernel = make_kernel(context, argument_kernels, "scale");
    write(bind_new(kernel, "in", CLW_F32, {1}), {1});
    const clw_handle out = bind_new(kernel, "out", CLW_F32, {1});
    for (const double gain : {0.1, 0.0, -HUGE_VAL}) {
        OK(clw_set_number(kernel, "gain", gain));
        OK(run(kernel, {1}));
        CHECK(read(out) == Values{static_cast<float>(gain)});
    }
    FAILS(clw_set_number(kernel, "gain", -1e39), CLW_ERROR_ARGUMENT, "cannot hold -1e+39");
    FAILS(clw_set_number(kernel, "gain", 1e-60), CLW_ERROR_ARGUMENT, "cannot hold 1e-60");
}

TEST_CASE("vectors take values of any type") {
    const Context context;
    const clw_handle kernel = make_kernel(context, argument_kernels, "vectors");
    const clw_handle out = bind_new(kernel, "out", CLW_F32, {7});
    std::vector<double> sixteen(16, 6);
    sixteen.back() = 255;
    OK(set_values<std::complex<double>>(kernel, "z", CLW_C128, {{1.5, -2}}));
    OK(set_values<int16_t>(kernel, "v", CLW_I16, {3, -4, 5}));
    OK(set_values(kernel, "w", CLW_F64, sixteen));
    FAILS(set_values<double>(kernel, "v", CLW_F64, {7, 8, 0.5}), CLW_ERROR_ARGUMENT, "0.5");
    FAILS(set_values<int32_t>(kernel, "v", CLW_I32, {1, 2, 3, 4}), CLW_ERROR_TYPE, "3 numbers");
    FAILS(clw_set_number(kernel, "z", 1), CLW_ERROR_TYPE, "2 numbers");
    OK(run(kernel, {1}));
    CHECK(read(out) == Values{1.5, -2, 3, -4, 5, 6, 255});
}

TEST_CASE("typedefs are checked as the types behind them") {
    const Context context;
    const clw_handle kernel = make_kernel(context, argument_kernels, "aliases");
    FAILS(clw_set_array(kernel, "in", create(context, CLW_I32, {1})), CLW_ERROR_TYPE, "needs an array of CLW_F32");
    FAILS(clw_set_array(kernel, "raw", create(context, CLW_F32, {1})), CLW_ERROR_TYPE, "needs an array of CLW_IQ16");
    FAILS(clw_set_array(kernel, "out", create(context, CLW_I32, {1})), CLW_ERROR_TYPE, "needs an array of CLW_U32");
    FAILS(clw_set_number(kernel, "out", 1), CLW_ERROR_TYPE, "clw_set_array");
    FAILS(clw_set_number(kernel, "small", 128), CLW_ERROR_ARGUMENT, "-128 to 127");
    write(bind_new(kernel, "in", CLW_F32, {1}), {8});
    write(bind_new(kernel, "raw", CLW_IQ16, {1}), {{1, 20}});
    const clw_handle out = bind_new(kernel, "out", CLW_U32, {1});
    OK(clw_set_number(kernel, "gain", 0.5));
    OK(clw_set_number(kernel, "m", 1));
    OK(clw_set_number(kernel, "small", -1));
    OK(run(kernel, {1}));
    CHECK(read(out) == Values{123});
}

TEST_CASE("structs are bytes of the right count") {
    struct Setting {
        int32_t channel;
        float gain;
        uint8_t unused[300];
    };
    const Setting settings[] = {{3, 0.5F, {}}, {4, 2, {}}};
    const Context context;
    const clw_handle kernel = make_kernel(context, argument_kernels, "structs");
    FAILS(clw_kernel_set_values(kernel, "one", CLW_U8, settings, 8), CLW_ERROR_TYPE, "its 308 bytes");
    FAILS(clw_set_array(kernel, "many", create(context, CLW_U8, {600})), CLW_ERROR_SHAPE, "multiple of 308");
    OK(clw_kernel_set_values(kernel, "one", CLW_U8, settings, sizeof(Setting)));
    OK(clw_array_write(bind_new(kernel, "many", CLW_U8, {2, sizeof(Setting)}), settings, sizeof settings));
    const clw_handle out = bind_new(kernel, "out", CLW_F32, {2});
    OK(run(kernel, {1}));
    CHECK(read(out) == Values{1.5, 8});
}

TEST_CASE("so are structs of many megabytes") {
    const ScopedVariable no_cache("CLWIRE_CACHE_MB", "0");
    const Context context;
    const clw_handle kernel = make_kernel(context, R"(
        typedef struct { float pixels[2048][2048]; } picture;
        typedef struct { picture left, right; } pair;
        kernel void corner(global const picture* in, global pair* out) { out->right.pixels[0][0] = in->pixels[0][0]; }
    )",
                                          "corner");
    const clw_handle small = create(context, CLW_F32, {4});
    FAILS(clw_set_array(kernel, "in", small), CLW_ERROR_SHAPE, "multiple of 16777216");
    FAILS(clw_set_array(kernel, "out", small), CLW_ERROR_SHAPE, "multiple of 33554432");
    OK(clw_set_array(kernel, "in", create(context, CLW_F32, {2048, 2048})));
}

TEST_CASE("pointers to vectors, void, half and constant memory") {
    const Context context;
    const clw_handle kernel = make_kernel(context, argument_kernels, "pointers");
    const auto bind = [&](const char* name, int32_t type, const Shape& shape) {
        return clw_set_array(kernel, name, create(context, type, shape));
    };
    OK(bind("two", CLW_C64, {3}));
    OK(bind("two", CLW_F32, {3, 2}));
    FAILS(bind("two", CLW_F32, {6}), CLW_ERROR_TYPE, "clw_array_as_complex");
    FAILS(bind("two", CLW_C128, {6}), CLW_ERROR_TYPE, "CLW_C64");
    OK(bind("four", CLW_F32, {8}));
    OK(bind("four", CLW_C64, {2}));
    FAILS(bind("four", CLW_F32, {6}), CLW_ERROR_SHAPE, "multiple of 16");
    FAILS(bind("four", CLW_I32, {8}), CLW_ERROR_TYPE, "CLW_F32");
    OK(bind("any", CLW_I8, {3}));
    OK(bind("halves", CLW_U16, {3}));
    FAILS(bind("halves", CLW_F32, {3}), CLW_ERROR_TYPE, "CLW_U16");
    OK(clw_set_array(kernel, "table", slice(create(context, CLW_I32, {1 << 20}), 0, 0, 4)));
    OK(run(kernel, {1}));
    OK(clw_finish(context));
    const double most = device_number(context, "max_constant_bytes");
    if (most < 1e8)
        FAILS(bind("table", CLW_I32, {static_cast<int32_t>(most / 4 + 1)}), CLW_ERROR_LIMIT, "global const");
}

TEST_CASE("arguments that cannot be bound refuse their kernel only") {
    const Context context;
    FAILS(try_kernel(context, argument_kernels, "hidden"), CLW_ERROR_UNSUPPORTED, "unknown");
    FAILS(try_kernel(context, argument_kernels, "sampled"), CLW_ERROR_UNSUPPORTED, "how");
    FAILS(try_kernel(context, argument_kernels, "pictured"), CLW_ERROR_UNSUPPORTED, "image2d_t picture");
}

TEST_CASE("local memory is held to the device's size, singly and in sum") {
    const Context context;
    const clw_handle kernel = make_kernel(context, argument_kernels, "staged");
    const auto limit = static_cast<int64_t>(device_number(context, "local_memory_bytes"));
    const clw_handle out = bind_new(kernel, "out", CLW_I32, {1});
    FAILS(clw_set_array(kernel, "first", out), CLW_ERROR_TYPE, "clw_kernel_set_local");
    FAILS(clw_set_number(kernel, "first", 64), CLW_ERROR_TYPE, "clw_kernel_set_local");
    for (const int64_t bytes : {0, -4, 6}) {
        FAILS(clw_kernel_set_local(kernel, "first", bytes), CLW_ERROR_ARGUMENT, "positive multiple of 4");
    }
    for (const int64_t bytes : {limit + 4, INT64_MAX - 3}) {
        FAILS(clw_kernel_set_local(kernel, "first", bytes), CLW_ERROR_LIMIT, std::to_string(limit));
    }
    const int64_t count = (limit - static_cast<int64_t>(number(kernel, "local_memory_bytes"))) / 128 * 32 - 32;
    OK(clw_kernel_set_integer(kernel, "count", count));
    OK(clw_kernel_set_local(kernel, "first", 4 * count));
    FAILS(run(kernel, {1}), CLW_ERROR_ARGUMENT, "`local int* second`");
    OK(clw_kernel_set_local(kernel, "second", 132));
    FAILS(run(kernel, {1}), CLW_ERROR_LIMIT, "for its arguments");
    OK(clw_kernel_set_local(kernel, "second", 128));
    OK(run(kernel, {1}));
    CHECK(read(out) == Values{12});
}

TEST_CASE("a local variable past the device's size is refused") {
    const Context context;
    const auto count = static_cast<int64_t>(device_number(context, "local_memory_bytes"));
    const char* source = R"(
        kernel void large(global int* x) {
            local int table[COUNT];
            table[x[0]] = x[1];
            barrier(CLK_LOCAL_MEM_FENCE);
            x[2] = table[x[3]];
        })";
    if (number(make_kernel(context, source, "", "-DCOUNT=100"), "local_memory_bytes") == 0) {
        MESSAGE("skipped: this driver does not tell the size of local variables");
        return;
    }
    const clw_status status = try_kernel(context, source, "", "-DCOUNT=" + std::to_string(count));
    // Some compilers refuse it themselves.
    if (status != CLW_ERROR_BUILD) FAILS(status, CLW_ERROR_LIMIT, "bytes of local memory for its variables");
}
