// Several contexts in one stream.
#include "stream/streams.hpp"

using namespace test;

TEST_CASE("every device of the machine gets blocks, and the results keep their order") {
    int32_t devices = 0;
    OK(clw_device_count(&devices));
    std::vector<clw_handle> contexts(std::max(devices, 2));
    for (size_t i = 0; i < contexts.size(); ++i) OK(clw_open(std::to_string(i % devices).c_str(), &contexts[i]));
    const clw_handle stream = stream_of(contexts, "x + 1", {256});
    run_numbered_blocks(stream, 256, 0, 300);
    const std::string shares = text(stream, "blocks_by_context");
    MESSAGE("blocks by context: ", shares);
    CHECK(("," + shares + ",").find(",0,") == std::string::npos);
    for (const clw_handle context : contexts) OK(clw_release(context));
}

TEST_CASE("whole frames, oscillators and bound arrays are shared") {
    const Context first;
    const Context second;
    const clw_handle stream = stream_of({first, second}, "frames(real(x * oscillator(0.25, 6)), 3) * w", {6});
    OK(clw_set_array(stream, "w", create(first, CLW_F32, {3}, {1, 2, 3})));
    for (int i = 0; i < 8; ++i) OK(push(stream, Floats(6, 1)));
    for (int i = 0; i < 8; ++i) {
        const Floats values = pop(stream).values;
        const double sign = i % 2 == 0 ? 1 : -1;
        CHECK(relative_error({values.begin(), values.end()}, {sign, 0, -3 * sign, 0, 2 * sign, 0}) < 1e-6);
    }
    CHECK(text(stream, "blocks_by_context").find('0') == std::string::npos);
}

TEST_CASE("a formula in which a block depends on the one before is refused, with the reason") {
    const Context first;
    const Context second;
    clw_handle stream = 0;
    FAILS(create_stream({first, second}, "state held = 0; held = held + x", {8}, {}, &stream), CLW_ERROR_UNSUPPORTED,
          "the state `held`");
    FAILS(clw_stream_prepare(stream_of({first, second}, "frames(x, 4, 2)", {8})), CLW_ERROR_UNSUPPORTED,
          "frames carries samples");
    FAILS(push(stream_of({first, second}, "fir(x, [1, 1])", {8}), ramp(8)), CLW_ERROR_UNSUPPORTED,
          "fir carries samples");

    stream = stream_of({first, second}, "frames(x, 4)", {8});
    CHECK(through(stream, ramp(6)) == ramp(4));
    FAILS(push(stream, ramp(8)), CLW_ERROR_UNSUPPORTED, "in the middle of a frame");
    OK(clw_stream_flush(stream));
    OK(push(stream, ramp(8)));
}
