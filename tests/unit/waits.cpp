// A user event holds the queue for as long as a case needs, so nothing here depends on how fast the device is.
#include <doctest/doctest.h>

#include <cmath>
#include <future>

#include "array/copy.hpp"
#include "unit/expect_error.hpp"

using namespace clw;
using test::status_of;

namespace {

struct HeldQueue {
    Context context{choose_device("")};
    cl::UserEvent gate{context.device().context};
    Array small, large;

    HeldQueue() {
        context.call([&] {
            small = allocate(context, ElementType::i32, {1});
            large = allocate(context, ElementType::i32, {1 << 20});
            const std::vector<cl::Event> gates{gate};
            context.queue().enqueueBarrierWithWaitList(&gates);
            fill(context, small, 7);
        });
    }

    clw_status call(const std::function<void()>& work) {
        return status_of([&] { context.call(work); });
    }

    void check_work_goes_on() {
        gate.setStatus(CL_COMPLETE);
        context.set_option("timeout_ms", -1.0);
        int32_t value = 0;
        CHECK(call([&] { read_array(context, small, &value); }) == CLW_OK);
        CHECK(value == 7);
    }
};

}  // namespace

TEST_CASE_FIXTURE(HeldQueue, "a wait that times out leaves the caller's memory alone, then and later") {
    context.set_option("timeout_ms", 5.0);
    std::vector<int32_t> host(large.count(), -1);
    CHECK(call([&] { context.finish(); }) == CLW_ERROR_TIMEOUT);
    CHECK(call([&] { read_array(context, small, host.data()); }) == CLW_ERROR_TIMEOUT);
    CHECK(call([&] { read_array(context, large, host.data()); }) == CLW_ERROR_TIMEOUT);
    CHECK(call([&] { write_array(context, large, host.data()); }) == CLW_ERROR_TIMEOUT);
    check_work_goes_on();
    CHECK(host == std::vector<int32_t>(large.count(), -1));
}

TEST_CASE_FIXTURE(HeldQueue, "a cancel ends the wait in progress, and no later one") {
    std::promise<void> entered;
    auto waiting = std::async(std::launch::async, [&] {
        return call([&] {
            entered.set_value();
            context.finish();
        });
    });
    entered.get_future().wait();
    CHECK(as_text(read_property(context.properties(), "precision")) == "auto");
    context.cancel();
    CHECK(waiting.get() == CLW_ERROR_CANCELLED);
    check_work_goes_on();
}

TEST_CASE_FIXTURE(HeldQueue, "queued work is bounded") {
    context.set_option("timeout_ms", 1.0);
    int queued = 0;
    while (queued < 5000 && call([&] { fill(context, small, 7); }) == CLW_OK) ++queued;
    CHECK(queued > 500);
    CHECK(queued <= 1024);
    check_work_goes_on();
}

TEST_CASE("a failed command loses the device for all its contexts, and a new context works") {
    Context first(choose_device(""));
    Context second(choose_device(""));
    cl::UserEvent failed(first.device().context);
    failed.setStatus(CL_OUT_OF_RESOURCES);
    CHECK(status_of([&] { first.call([&] { first.wait(failed); }); }) == CLW_ERROR_DEVICE_LOST);
    CHECK(status_of([&] { second.call([&] { second.finish(); }); }) == CLW_ERROR_DEVICE_LOST);
    Context fresh(choose_device(""));
    CHECK(status_of([&] { fresh.call([&] { fresh.finish(); }); }) == CLW_OK);
}

TEST_CASE("with sleeps that end on a grid of 0.5 ms, a loop's waits are prompt, and long ones mostly sleep") {
    constexpr double grid = 0.5, one_poll = 0.005;
    for (const double work : {0.3, 0.7, 1.3, 2.9, 7.1, 16.4, 90.0}) {
        Rhythm rhythm(0.55);
        double now = 0;
        for (int round = 0; round < 20; ++round) {
            const double start = now, end = start + work + 0.03 * (round % 3);
            double spun = 0;
            while (now < end) {
                const double pause = rhythm.pause_after(now - start);
                spun += pause > 0 ? 0 : one_poll;
                now = pause > 0 ? std::ceil((now + pause) / grid) * grid : now + one_poll;
            }
            rhythm.note_end(now - start);
            CAPTURE(work);
            CHECK(now - end < (round == 0 ? 0.7 : 0.2));
            if (round > 2) CHECK(spun < 0.9);
        }
    }
}
