// How a stream shares its blocks, and what a failed device does to it.
#include <doctest/doctest.h>

#include <algorithm>
#include <future>

#include "stream/stream.hpp"

using namespace clw;
using namespace clw::stream;

namespace {

struct Simulated {
    std::vector<int> shares;
    double seconds = 0;
};

// Devices that take these times a block, and 1000 seconds more for their first, behind a stream of depth 8.
Simulated simulate(const std::vector<double>& block_seconds, int blocks) {
    struct Queued {
        size_t device;
        double end, seconds;
        bool counted;
    };
    std::vector<Pace> paces(block_seconds.size());
    std::vector<double> idle_from(paces.size());
    std::deque<Queued> held;
    Simulated result{std::vector<int>(paces.size())};
    for (int block = 0; block < blocks; ++block) {
        if (held.size() == 8) result.seconds = std::max(result.seconds, held.front().end);
        for (Queued& queued : held) {
            if (queued.end > result.seconds || std::exchange(queued.counted, true)) continue;
            --paces[queued.device].load;
            paces[queued.device].record(queued.seconds);
        }
        if (held.size() == 8) held.pop_front();
        const size_t device = choose_device(paces, result.seconds);
        const double seconds = block_seconds[device] + (result.shares[device]++ == 0 ? 1000 : 0);
        idle_from[device] = std::max(idle_from[device], result.seconds) + seconds;
        held.push_back({device, idle_from[device], seconds, false});
        ++paces[device].load;
        paces[device].latest_start = result.seconds;
    }
    result.seconds -= 1000;
    return result;
}

}  // namespace

TEST_CASE("devices get blocks in proportion to their speeds, and together reach the sum of those") {
    const Simulated run = simulate({3, 1}, 20000);
    CHECK(run.shares[0] == doctest::Approx(5000).epsilon(0.05));
    CHECK(run.seconds == doctest::Approx(15000).epsilon(0.05));
}

TEST_CASE("a device that is a hundred times slower does not hold up the other") {
    const Simulated run = simulate({100, 1}, 100000);
    CHECK(run.shares[0] > 2);
    CHECK(run.seconds < 1.02 * 100000);
}

TEST_CASE("a lost device wakes a stream's waiters, and what was ready is still delivered") {
    const auto context = std::make_shared<Context>(choose_device(""));
    const auto stream = Stream::create({context}, {"x + 1", "", "", ElementType::f32, {1}});
    float value = 1;
    stream->push(&value, sizeof value, -1);
    stream->wait(1, -1);
    auto waiter = std::async(std::launch::async, [&] { stream->wait(2, -1); });
    context->device().lost = true;
    CHECK_THROWS_WITH(waiter.get(), doctest::Contains("is lost"));
    CHECK(stream->pop("", &value, sizeof value, 0).block == 0);
    CHECK(value == 2);
    CHECK_THROWS_WITH(stream->pop("", &value, sizeof value, -1), doctest::Contains("no block was lost"));
    CHECK_THROWS_WITH(stream->push(&value, sizeof value, -1), doctest::Contains("is lost"));
}
