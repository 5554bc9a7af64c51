#include "sizes/large.hpp"

#include <map>

#include "kernel/kernels.hpp"

namespace test {
namespace {

constexpr const char* tile_kernels = R"(
kernel void repeat(global T* large, global const T* tile) {
    large[get_global_id(1) * get_global_size(0) + get_global_id(0)] = tile[get_global_id(0)];
}
kernel void compare(global const T* large, global const T* tile, int repeats, float bound, global int* equal) {
    const size_t i = get_global_id(0);
    int count = 0;
    for (size_t r = get_global_id(1); r < repeats; r += get_global_size(1)) {
        count += fabs((float)large[r * get_global_size(0) + i] - (float)tile[i]) <= bound;
    }
    atomic_add(equal + i, count);
})";

clw_handle tile_kernel(clw_handle context, const char* name, clw_handle large, clw_handle tile) {
    const std::map<int32_t, std::string> names{
        {CLW_I8, "char"}, {CLW_I32, "int"}, {CLW_I64, "long"}, {CLW_F32, "float"}};
    const clw_handle kernel = make_kernel(context, tile_kernels, name, "-D T=" + names.at(type_of(tile)));
    OK(clw_set_array(kernel, "large", large));
    OK(clw_set_array(kernel, "tile", tile));
    return kernel;
}

int32_t size_of(clw_handle tile) { return static_cast<int32_t>(count_of(shape_of(tile))); }

clw_handle create_repeated(clw_handle context, clw_handle tile) {
    Shape shape = shape_of(tile);
    shape[0] *= repeats;
    return create(context, type_of(tile), shape);
}

}  // namespace

bool device_is_large() {
    const Context context;
    const bool large = device_number(context, "max_array_bytes") >= 4.25 * large_count &&
                       device_number(context, "memory_bytes") >= 15.0 * large_count;
    if (!large) MESSAGE("SKIPPED: the device has too little memory");
    return large;
}

clw_handle random_tile(clw_handle context, int32_t type) {
    std::mt19937 random(1);
    const Shape shape{1, tile_rows, tile_columns};
    return create(context, type, shape, random_values(random, CLW_I8, count_of(shape)));
}

clw_handle repeated(clw_handle context, clw_handle tile) {
    const clw_handle large = create_repeated(context, tile);
    const clw_handle kernel = tile_kernel(context, "repeat", large, tile);
    OK(run(kernel, {size_of(tile), repeats}));
    OK(clw_release(kernel));
    return large;
}

bool repeats_tile(clw_handle context, clw_handle large, clw_handle tile, double tolerance) {
    if (is_complex(type_of(tile))) {
        clw_handle large_pairs = 0, tile_pairs = 0;
        OK(clw_array_as_pairs(large, &large_pairs));
        OK(clw_array_as_pairs(tile, &tile_pairs));
        const bool result = repeats_tile(context, large_pairs, tile_pairs, tolerance);
        OK(clw_release(large_pairs));
        return result;
    }
    double largest = 0;
    for (const auto& value : read(tile)) largest = std::max(largest, std::abs(value));
    const clw_handle kernel = tile_kernel(context, "compare", large, tile);
    const clw_handle equal = bind_new(kernel, "equal", CLW_I32, {size_of(tile)});
    OK(clw_set_number(kernel, "repeats", repeats));
    OK(clw_set_number(kernel, "bound", tolerance * largest));
    OK(run(kernel, {size_of(tile), 16}));
    OK(clw_release(kernel));
    return largest > 0 && read(equal) == Values(size_of(tile), repeats);
}

void check_repeats(clw_handle context, clw_handle tile, clw_handle large, const Operation& operation) {
    clw_handle expected = 0;
    OK(operation(tile, &expected));
    clw_handle result = create_repeated(context, expected);
    OK(operation(large, &result));
    CHECK(repeats_tile(context, result, expected, 1e-5));
    OK(clw_release(result));
}

}  // namespace test
