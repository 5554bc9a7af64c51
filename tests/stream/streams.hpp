// What the tests of streams share.
#pragma once

#include <algorithm>
#include <future>
#include <numeric>
#include <thread>
#include <utility>

#include "support/support.hpp"

namespace test {

using Floats = std::vector<float>;
constexpr double forever = -1;

struct StreamOptions {
    int32_t depth = 0;
    const char* names = "";
    int32_t axis = -1;
    int32_t type = CLW_F32;
};

inline clw_status create_stream(const std::vector<clw_handle>& contexts, const std::string& text, const Shape& shape,
                                const StreamOptions& options, clw_handle* stream) {
    return clw_stream_create(contexts.data(), static_cast<int32_t>(contexts.size()), text.c_str(), nullptr,
                             options.type, shape.data(), static_cast<int32_t>(shape.size()), options.axis,
                             options.names, options.depth, stream);
}

inline clw_handle stream_of(const std::vector<clw_handle>& contexts, const std::string& text, const Shape& shape,
                            const StreamOptions& options = {}) {
    clw_handle stream = 0;
    OK(create_stream(contexts, text, shape, options, &stream));
    return stream;
}

inline clw_status push(clw_handle stream, const Floats& block, double timeout_ms = forever) {
    return clw_stream_push(stream, block.data(), static_cast<int64_t>(block.size() * sizeof(float)), timeout_ms);
}

// A result of F32, or of C64 as pairs.
struct Popped {
    clw_status status = CLW_OK;
    std::string message;
    int64_t block = 0;
    Shape shape;
    Floats values;
};

// It asserts nothing, so any thread may call it.
inline Popped pop(clw_handle stream, const char* name = "", double timeout_ms = forever) {
    Popped popped;
    int32_t type = 0;
    int32_t rank = 0;
    popped.shape.resize(CLW_MAX_RANK);
    popped.status = clw_stream_peek(stream, name, timeout_ms, &type, popped.shape.data(), &rank, nullptr);
    popped.shape.resize(rank);
    if (popped.status == CLW_OK) {
        popped.values.resize(count_of(popped.shape) * (type == CLW_C64 ? 2 : 1));
        popped.status = clw_stream_pop(stream, name, popped.values.data(),
                                       static_cast<int64_t>(popped.values.size() * sizeof(float)), 0, nullptr, nullptr,
                                       nullptr, &popped.block);
    }
    if (popped.status != CLW_OK) popped.message = message(popped.status);
    return popped;
}

inline Floats through(clw_handle stream, const Floats& block) {
    OK(push(stream, block));
    const Popped popped = pop(stream);
    REQUIRE_EQ(popped.message, "");
    return popped.values;
}

inline Floats ramp(size_t count, float first = 0) {
    Floats values(count);
    std::iota(values.begin(), values.end(), first);
    return values;
}

// Sends blocks whose elements are all their number through `x + 1`, from another thread, and checks each result.
inline void run_numbered_blocks(clw_handle stream, size_t length, int64_t first, int64_t count) {
    auto producer = std::async(std::launch::async, [=] {
        clw_status status = CLW_OK;
        for (int64_t i = first; i < first + count && status == CLW_OK; ++i)
            status = push(stream, Floats(length, static_cast<float>(i)));
        return status != CLW_OK ? status : clw_stream_flush(stream);
    });
    int64_t next = first;
    int64_t wrong = 0;
    Popped popped;
    while ((popped = pop(stream)).status == CLW_OK && popped.block != CLW_STREAM_END) {
        wrong += popped.block != next || popped.values != Floats(length, static_cast<float>(next + 1)) ? 1 : 0;
        ++next;
    }
    CHECK_EQ(popped.message, "");
    CHECK(producer.get() == CLW_OK);
    CHECK(next == first + count);
    CHECK(wrong == 0);
}

}  // namespace test
