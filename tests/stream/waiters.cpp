// What ends a wait other than a result.
#include "stream/streams.hpp"

using namespace test;

namespace {

// Two threads that wait: one for room, and one for a third `a`. Blocks 0 and 1 fill the stream, as `b` is not popped.
struct Waiters {
    Context first, second;
    clw_handle stream = stream_of({first, second}, "a = x + 1; b = x + 2", {2}, {2, "a,b"});
    std::future<Popped> consumer;
    std::future<Popped> producer;

    Waiters() {
        for (int i = 0; i < 2; ++i) through(stream, {0, 1});
        const double pushes = number(stream, "push_wait_seconds");
        const double pops = number(stream, "pop_wait_seconds");
        consumer = std::async(std::launch::async, [this] { return pop(stream, "a"); });
        producer = std::async(std::launch::async, [this] {
            const clw_status status = push(stream, {2, 3});
            return Popped{status, message(status), 0, {}, {}};
        });
        while (number(stream, "push_wait_seconds") == pushes || number(stream, "pop_wait_seconds") == pops)
            std::this_thread::yield();
    }

    void check_woken(clw_status status, const std::string& cause) {
        for (const Popped& woken : {consumer.get(), producer.get()}) {
            INFO(woken.message);
            CHECK(woken.status == status);
            CHECK(woken.message.find(cause) != std::string::npos);
            CHECK(woken.message.find("blocks 0 to 1 were not delivered") != std::string::npos);
        }
    }
};

}  // namespace

TEST_CASE_FIXTURE(Waiters, "a release of the stream wakes its waiters") {
    OK(clw_release(stream));
    check_woken(CLW_ERROR_HANDLE, "was released");
}

TEST_CASE_FIXTURE(Waiters, "a release of its context wakes them") {
    OK(clw_release(first));
    check_woken(CLW_ERROR_HANDLE, "was released");
}

TEST_CASE_FIXTURE(Waiters, "a shutdown wakes them") {
    OK(clw_shutdown());
    check_woken(CLW_ERROR_HANDLE, "was released");
}

TEST_CASE_FIXTURE(Waiters, "a release of its other context wakes them, and what is ready can still be popped") {
    OK(clw_release(second));
    check_woken(CLW_ERROR_HANDLE, "a context of the stream was released");
    CHECK(pop(stream, "b").values == Floats{2, 3});
    FAILS(push(stream, {0, 1}), CLW_ERROR_HANDLE, "was released");
}

TEST_CASE_FIXTURE(Waiters, "a cancel wakes them, and the stream goes on") {
    OK(clw_cancel(second));
    check_woken(CLW_ERROR_CANCELLED, "cancelled");
    CHECK(pop(stream, "b").block == 0);
    CHECK(through(stream, {5, 6}) == Floats{6, 7});
}
