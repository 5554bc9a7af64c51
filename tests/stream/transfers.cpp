// Large plain transfers, on each route.
#include "stream/streams.hpp"

using namespace test;

TEST_CASE("a large transfer in chunks reaches just its part of an array") {
    constexpr int32_t length = (9 << 20) + 12345;
    const Context context{{"transfers", "pinned"}};
    const clw_handle whole = create(context, CLW_I32, {length + 2});
    std::vector<int32_t> expected(length + 2);
    std::iota(expected.begin() + 1, expected.end() - 1, 1);
    const clw_handle part = slice(whole, 0, 1, length);
    OK(clw_array_write(part, &expected[1], 4 * length));

    std::vector<int32_t> back(length + 2);
    OK(clw_array_read(part, &back[1], 4 * length));
    CHECK((back == expected));
    back.assign(back.size(), -1);
    OK(clw_set_text(context, "transfers", "driver"));
    OK(clw_array_read(whole, back.data(), 4 * (length + 2)));
    CHECK((back == expected));
}

TEST_CASE("pinned memory serves transfers, and outlives its context") {
    constexpr int32_t length = 1 << 20;
    const Context context{{"transfers", "pinned"}};
    void* data = nullptr;
    clw_handle loan = 0;
    FAILS(clw_host_allocate(context, -1, &data, &loan), CLW_ERROR_ARGUMENT, "bytes is -1");
    FAILS(clw_host_allocate(context, INT64_MAX, &data, &loan), CLW_ERROR_OUT_OF_MEMORY, "pinned host memory");
    OK(clw_host_allocate(context, 8 * length, &data, &loan));
    auto* const values = static_cast<int32_t*>(data);
    std::iota(values, values + 2 * length, 0);
    const clw_handle array = create(context, CLW_I32, {length});
    OK(clw_array_write(array, values, 4 * length));
    OK(clw_array_read(array, values + length, 4 * length));
    OK(clw_shutdown());
    CHECK(std::equal(values, values + length, values + length));
    OK(clw_release(loan));
}
