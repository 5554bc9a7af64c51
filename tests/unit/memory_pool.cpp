// What the pool keeps, and when it allocates. No buffer is ever written, so the sizes cost no memory.
#include <doctest/doctest.h>

#include <algorithm>
#include <random>

#include "runtime/context.hpp"

using namespace clw;

namespace {

using Lengths = std::vector<int64_t>;

constexpr int64_t longest_array = 18'000'000;

struct Pool {
    Context context{choose_device("")};
    MemoryPool& pool = context.pool();

    // Calls with an input and a result of each length. Gives the number of buffers that they made.
    int64_t run(const Lengths& lengths) {
        const int64_t before = pool.allocations();
        for (const int64_t bytes : lengths) {
            const auto input = pool.allocate(bytes);
            const auto result = pool.allocate(bytes);
            REQUIRE(std::min(input->capacity, result->capacity) >= bytes);
        }
        return pool.allocations() - before;
    }
};

Lengths random_lengths(int count, unsigned seed) {
    std::mt19937 random(seed);
    Lengths lengths(count);
    for (int64_t& bytes : lengths) bytes = 1 + static_cast<int64_t>(random() % longest_array);
    return lengths;
}

}  // namespace

TEST_CASE_FIXTURE(Pool, "changing lengths leave a few arrays' worth idle") {
    Lengths lengths = random_lengths(400, 1);
    SUBCASE("in any order") {}
    SUBCASE("growing") { std::sort(lengths.begin(), lengths.end()); }
    SUBCASE("shrinking") { std::sort(lengths.rbegin(), lengths.rend()); }
    int64_t most_idle = 0;
    for (const int64_t bytes : lengths) {
        run({bytes});
        most_idle = std::max(most_idle, pool.idle_bytes());
    }
    CHECK(most_idle <= 4 * 2 * longest_array);  // four calls' worth
}

TEST_CASE("a loop through several sizes allocates in its first round only") {
    for (unsigned seed = 0; seed < 200; ++seed) {
        Lengths lengths = random_lengths(2 + static_cast<int>(seed) % 30, seed);
        if (seed % 2 == 0) std::sort(lengths.begin(), lengths.end());
        Pool fresh;
        fresh.run(lengths);
        CHECK_MESSAGE(fresh.run(lengths) + fresh.run(lengths) == 0, "seed ", seed);
    }
}

TEST_CASE_FIXTURE(Pool, "with sizes kept apart, as in a prepared stream, no buffer is lent or replaced") {
    pool.keep_sizes_apart();
    const Lengths lengths{8 << 20, 9 << 20, 10 << 20, 11 << 20};
    CHECK(run(lengths) == 8);
    CHECK(run(lengths) == 0);
    CHECK(pool.allocate(7 << 20)->capacity == 7 << 20);
}

TEST_CASE_FIXTURE(Pool, "an array takes a buffer of up to twice its size, and a table only its own size") {
    pool.allocate(2 << 20);
    CHECK(pool.allocate(1 << 20)->capacity == 2 << 20);
    CHECK(pool.allocate(3 << 18)->capacity == 3 << 18);
    CHECK(pool.allocate(1 << 20, MemoryUse::table)->capacity == 1 << 20);
}
