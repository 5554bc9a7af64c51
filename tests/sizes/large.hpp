// A large array is a small random tile, repeated. The tile's size has an odd factor, so an index that wraps at 2^31 or
// 2^32 finds another value.
#pragma once

#include <functional>

#include "support/support.hpp"

namespace test {

constexpr int32_t tile_rows = 61, tile_columns = 1024, repeats = 70000;
constexpr int64_t large_count = int64_t{repeats} * tile_rows * tile_columns;

// If not, it says that the test is skipped.
bool device_is_large();

// [1, tile_rows, tile_columns] of whole numbers up to 100.
clw_handle random_tile(clw_handle context, int32_t type);
// The tile, `repeats` times along its first axis.
clw_handle repeated(clw_handle context, clw_handle tile);
// Whether every element of `large` is the tile's, within this part of the tile's largest value.
bool repeats_tile(clw_handle context, clw_handle large, clw_handle tile, double tolerance = 0);

// The operation works on each index of its input's first axis by itself, so on the large array it must repeat what it
// gives on the tile. That, other tests check against their references.
using Operation = std::function<clw_status(clw_handle input, clw_handle* result)>;
void check_repeats(clw_handle context, clw_handle tile, clw_handle large, const Operation& operation);

}  // namespace test
