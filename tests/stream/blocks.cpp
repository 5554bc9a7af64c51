// Blocks in, results out: order, shapes, depth, bindings and loans.
#include <cstring>

#include "stream/streams.hpp"

using namespace test;

TEST_CASE("results come in order from another thread, by mapping and by pinned copies") {
    for (const char* transfers : {"auto", "pinned"}) {
        const Context context{{"transfers", transfers}};
        const clw_handle stream = stream_of({context}, "x + 1", {64}, {3});
        run_numbered_blocks(stream, 64, 0, 500);
        for (const char* counter : {"blocks_pushed", "blocks_done", "blocks_popped"})
            CHECK(number(stream, counter) == 500);
        CHECK(number(stream, "backlog") == 0);
        CHECK(number(stream, "most_backlog") <= 3);
        CHECK(number(stream, "ready") == 501);
        CHECK(number(stream, "bytes_per_second") == doctest::Approx(256 * number(stream, "blocks_per_second")));
        for (const char* counter : {"blocks_per_second", "compute_seconds", "copy_seconds", "pop_wait_seconds"})
            CHECK(number(stream, counter) > 0);
    }
}

TEST_CASE("a block may be short or empty along the stream's axis, and a flush ends the signal") {
    const Context context;
    const clw_handle stream = stream_of({context}, "x + 1", {4, 3}, {0, "", 0});
    OK(push(stream, ramp(12)));
    OK(push(stream, ramp(6)));
    OK(push(stream, {}));
    FAILS(push(stream, ramp(4)), CLW_ERROR_SHAPE, "use a multiple of 12 up to 48");
    FAILS(push(stream, ramp(15)), CLW_ERROR_SHAPE, "bytes is 60");
    OK(clw_stream_flush(stream));
    for (const int32_t rows : {4, 2, 0}) {
        const Popped popped = pop(stream);
        CHECK(popped.shape == Shape{rows, 3});
        CHECK(popped.values == ramp(3 * rows, 1));
    }
    const Popped end = pop(stream);
    CHECK(end.block == CLW_STREAM_END);
    CHECK(end.shape == Shape{0});
    OK(push(stream, ramp(3)));
    CHECK(pop(stream).block == 3);
}

TEST_CASE("a full stream makes a push time out, and nothing is dropped") {
    const Context context;
    const clw_handle stream = stream_of({context}, "a = x + 1; b = x + 2", {2}, {2, "a, b"});
    CHECK(pop(stream, "", 0).status == CLW_ERROR_TIMEOUT);
    OK(push(stream, {0, 1}));
    OK(push(stream, {2, 3}));
    FAILS(push(stream, {4, 5}, 1), CLW_ERROR_TIMEOUT,
          "has not taken this block: its depth of 2 is in use, and so far blocks 0 to 1");
    CHECK(pop(stream, "a").values == Floats{1, 2});
    FAILS(push(stream, {4, 5}, 0), CLW_ERROR_TIMEOUT, "pop `b` too");
    CHECK(number(stream, "pushes_timed_out") == 2);
    float small = 0;
    FAILS(clw_stream_pop(stream, "b", &small, sizeof small, forever, nullptr, nullptr, nullptr, nullptr),
          CLW_ERROR_SHAPE, "it stays");
    CHECK(pop(stream, "c").message.find("\"a,b\"") != std::string::npos);
    CHECK(pop(stream, " b ").values == Floats{2, 3});
    OK(push(stream, {4, 5}, 0));
    OK(clw_stream_wait(stream, 3, forever));
    CHECK(pop(stream, "b", 0).values == Floats{4, 5});
    CHECK(pop(stream, "", 0).values == Floats{3, 4});
    CHECK(pop(stream, "a", 0).values == Floats{5, 6});
}

TEST_CASE("numbers and arrays change from a definite block on") {
    const Context context;
    const clw_handle stream = stream_of({context}, "x * gain + offsets", {2});
    const clw_handle offsets = create(context, CLW_F32, {2}, {10, 20});
    OK(clw_set_array(stream, "offsets", offsets));
    FAILS(push(stream, {1, 2}), CLW_ERROR_FORMULA, "`gain` has no value");
    OK(clw_set_number(stream, "gain", 2));
    OK(push(stream, {1, 2}));
    OK(clw_set_text(stream, "gain", "3"));
    CHECK(number(stream, "bound_from_block") == 1);
    write(offsets, {100, 200});
    OK(push(stream, {1, 2}));
    OK(clw_set_array(stream, "offsets", offsets));
    OK(clw_release(offsets));
    OK(push(stream, {1, 2}));
    for (const Floats& expected : {Floats{12, 24}, Floats{13, 26}, Floats{103, 206}})
        CHECK(pop(stream).values == expected);
    FAILS(clw_set_number(stream, "x", 1), CLW_ERROR_ARGUMENT, "pushed and not bound");
    FAILS(clw_set_number(stream, "gian", 1), CLW_ERROR_ARGUMENT, "no input `gian`");
}

TEST_CASE("borrowed blocks enter in the order of their commits, and count toward the depth") {
    for (const char* transfers : {"auto", "pinned"}) {
        const Context context{{"transfers", transfers}};
        const clw_handle stream = stream_of({context}, "x + offset", {2}, {3});
        void* data[3] = {};
        clw_handle loans[3] = {};
        for (int i = 0; i < 3; ++i) {
            OK(clw_stream_borrow(stream, 0, &data[i], &loans[i]));
            std::memcpy(data[i], ramp(2, 10.0F * i).data(), 8);
        }
        FAILS(push(stream, {0, 0}, 0), CLW_ERROR_TIMEOUT, "give back borrowed blocks");
        FAILS(clw_stream_commit(loans[1], 12), CLW_ERROR_SHAPE, "bytes is 12");
        FAILS(clw_stream_commit(loans[1], 8), CLW_ERROR_FORMULA, "`offset` has no value");
        OK(clw_set_number(stream, "offset", 1));
        OK(clw_stream_commit(loans[1], 8));
        OK(clw_stream_commit(loans[0], 4));
        FAILS(clw_stream_commit(loans[0], 4), CLW_ERROR_HANDLE, "not live");
        OK(clw_release(loans[2]));
        OK(push(stream, {7, 8}, 0));
        for (const Floats& expected : {Floats{11, 12}, Floats{1}, Floats{8, 9}}) CHECK(pop(stream).values == expected);
    }
}

TEST_CASE("a borrowed block outlives its stream, its context and a shutdown") {
    for (const char* transfers : {"auto", "pinned"}) {
        constexpr int32_t length = 1 << 20;
        const Context context{{"transfers", transfers}};
        void* data = nullptr;
        clw_handle loan = 0;
        OK(clw_stream_borrow(stream_of({context}, "x + 1", {length}), 0, &data, &loan));
        auto* const block = static_cast<float*>(data);
        std::fill_n(block, length, 5.0F);
        OK(clw_shutdown());
        const Context next;
        create(next, CLW_F32, {length});
        OK(clw_finish(next));
        CHECK(std::count(block, block + length, 5.0F) == length);
        FAILS(clw_stream_commit(loan, 4), CLW_ERROR_HANDLE, "this block was not delivered");
        std::fill_n(block, length, 6.0F);
        OK(clw_release(loan));
    }
}

TEST_CASE("a stream computes with its context's options") {
    const Context context{{"precision", "double"}};
    const clw_handle stream = stream_of({context}, "x / 3", {1}, {0, "", -1, CLW_I16});
    const int16_t sample = 1;
    OK(clw_stream_push(stream, &sample, sizeof sample, forever));
    double third = 0;
    OK(clw_stream_pop(stream, nullptr, &third, sizeof third, forever, nullptr, nullptr, nullptr, nullptr));
    CHECK(third == doctest::Approx(1.0 / 3).epsilon(1e-15));
}

TEST_CASE("a stream that cannot be made is refused with the cause") {
    const Context context;
    clw_handle stream = 0;
    FAILS(create_stream({}, "x", {4}, {}, &stream), CLW_ERROR_ARGUMENT, "context_count is 0");
    FAILS(create_stream({context, 12345}, "x", {4}, {}, &stream), CLW_ERROR_HANDLE, "contexts[1]");
    FAILS(create_stream({context}, "x +", {4}, {}, &stream), CLW_ERROR_FORMULA, "column");
    FAILS(create_stream({context}, "y + 1", {4}, {}, &stream), CLW_ERROR_ARGUMENT, "no input `x`");
    FAILS(create_stream({context}, "a = x", {4}, {0, "a,a"}, &stream), CLW_ERROR_ARGUMENT, "twice");
    FAILS(create_stream({context}, "x", {4, 0}, {}, &stream), CLW_ERROR_SHAPE, "holds nothing");
    FAILS(create_stream({context}, "x", {4}, {513}, &stream), CLW_ERROR_LIMIT, "depth is 513");
    FAILS(create_stream({context}, "x", {1 << 30, 1 << 20}, {}, &stream), CLW_ERROR_OUT_OF_MEMORY, "in one piece");
    CHECK(create_stream({context}, "x", {4}, {0, "", 1}, &stream) != CLW_OK);
    CHECK(stream == 0);
    stream = stream_of({context}, "x", {4});
    FAILS(push(stream, {1}, NAN), CLW_ERROR_ARGUMENT, "timeout_ms is NaN");
    for (int i = 0; i < 1000; ++i) OK(clw_stream_flush(stream));
    FAILS(clw_stream_flush(stream), CLW_ERROR_LIMIT, "1000 ends");
}
