#include <fstream>

#include "stream/streams.hpp"

using namespace test;

namespace {

int64_t resident_pages() {
    int64_t mapped = 0;
    int64_t resident = 0;
    std::ifstream("/proc/self/statm") >> mapped >> resident;
    REQUIRE(resident > 0);
    return resident;
}

}  // namespace

TEST_CASE("a million small blocks pass in order, and memory stays flat" * full_only()) {
    constexpr int64_t warm_up = 50'000;
    constexpr int64_t blocks = 1'000'000;
    const Context context;
    const clw_handle stream = stream_of({context}, "x + 1", {16}, {32});
    OK(clw_stream_prepare(stream));
    run_numbered_blocks(stream, 16, 0, warm_up);
    const int64_t pages = resident_pages();
    const double allocations = number(stream, "allocations");
    run_numbered_blocks(stream, 16, warm_up, blocks - warm_up);
    CHECK(number(stream, "blocks_popped") == blocks);
    CHECK(number(stream, "allocations") == allocations);
    // The smallest leak, 16 bytes a block, would be 3700 pages.
    CHECK(resident_pages() - pages < 1000);
}
