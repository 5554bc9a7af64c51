// Streams from a diagram.
#include <cmath>
#include <future>
#include <thread>

#include "diagram.hpp"

namespace {

struct Streaming : Diagram {
    clw_handle create(const std::string& text, int32_t type, const Sizes& shape, int32_t depth = 0) {
        clw_handle stream = 0;
        RUNS(vi("stream_create", Array<uint32_t>(std::vector{vi.open()}), text, "", type, integers(shape), -1, "",
                depth, &stream));
        return stream;
    }

    template <class T>
    int32_t pop(clw_handle stream, Array<T>& data, double timeout_ms = -1) {
        return vi(data.node("stream_pop"), stream, "", timeout_ms, data.out(), &block, &ended, &timed_out);
    }

    double block = 0;
    int32_t ended = 0, timed_out = 0;
};

double next_event(uint32_t event) {
    double count = NAN;
    while (std::isnan(count = manager_take_event(event))) std::this_thread::yield();
    return count;
}

}  // namespace

TEST_CASE_FIXTURE(Streaming, "I and Q go in as I16, and a pop tells a result, a timeout and the end apart") {
    const clw_handle stream = create("x * 2", CLW_IQ16, {2, 3});
    const Array<int16_t> two_samples({2, 4}, {1, 2, 3, 4, 5, 6, 7, 8});
    RUNS(vi("stream_prepare", stream), vi("stream_push_i16_2d", stream, two_samples, -1.0));
    REFUSES(vi("stream_push_i16_2d", stream, Array<int16_t>({4, 2}, two_samples.values()), -1.0), CLW_ERROR_SHAPE,
            "data is I16 [4, 2], but a block is IQ16 [2, 3]");
    REFUSES(vi("stream_push_sgl_1d", stream, Array<float>(Floats{1, 2}), -1.0), CLW_ERROR_TYPE, "use the node for i16");

    int32_t type = 0;
    Array<int32_t> shape;
    RUNS(vi("stream_peek", stream, "", -1.0, &type, shape.out(), &block, &ended, &timed_out));
    CHECK((type == CLW_C64 && shape.values() == Sizes{2, 2}));
    Array<float> wrong;
    REFUSES(pop(stream, wrong), CLW_ERROR_TYPE, "block 0 is CSG [2, 2]");
    Array<Csg> result(2);
    RUNS(pop(stream, result));
    CHECK(result.values() == std::vector<Csg>{{2, 4}, {6, 8}, {10, 12}, {14, 16}});
    CHECK((block == 0 && ended == 0 && timed_out == 0));
    RUNS(pop(stream, result, 0));
    CHECK((result.values().empty() && ended == 0 && timed_out == 1));
    RUNS(vi("stream_flush", stream), pop(stream, result));
    CHECK((block == -1 && ended == 1 && timed_out == 0));
}

TEST_CASE_FIXTURE(Streaming, "a user event fires for each result and for the end") {
    constexpr uint32_t event = 77;
    const clw_handle stream = create("x + 1", CLW_F32, {1});
    RUNS(vi("stream_notify", stream, event));
    Array<float> result;
    for (int i = 0; i < 3; ++i) {
        CHECK(std::isnan(manager_take_event(event)));
        RUNS(vi("stream_push_sgl_1d", stream, Array<float>(Floats{1}), -1.0));
        CHECK(next_event(event) == i + 1);
        RUNS(pop(stream, result, 0));
        CHECK(block == i);
    }
    RUNS(vi("stream_flush", stream));
    CHECK(next_event(event) == 4);
}

TEST_CASE_FIXTURE(Streaming, "an Abort ends a wait for room, and leaves a borrowed block to its driver") {
    const clw_handle stream = create("x + 1", CLW_F32, {1 << 20}, 2);
    float* data = nullptr;
    clw_handle loan = 0;
    const Array<float> sample(Floats{1});
    RUNS(vi("stream_borrow", stream, -1.0, &data, &loan), vi("stream_push_sgl_1d", stream, sample, -1.0));
    Vi watcher;
    const double waited = watcher.number(stream, "push_wait_seconds");
    auto push = std::async(std::launch::async, [&] { return vi("stream_push_sgl_1d", stream, sample, -1.0); });
    while (watcher.number(stream, "push_wait_seconds") == waited) std::this_thread::yield();
    vi.abort("stream_push_sgl_1d");
    REFUSES(push.get(), CLW_ERROR_CANCELLED, "block 0 was not delivered");
    vi.stop();
    CHECK(!is_live(stream));
    std::fill_n(data, 1 << 20, 1.0F);
    REFUSES(vi("stream_commit", loan, int64_t{4}), CLW_ERROR_HANDLE, "was released");
    RUNS(vi("release", loan));
}
