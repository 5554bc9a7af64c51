// Moving blocks between LabVIEW's arrays and a stream.
#include <algorithm>

#include "bodies.hpp"

namespace clw::labview {
namespace {

struct Block {
    explicit Block(clw_handle stream) : shape(CLW_MAX_RANK) {
        int32_t rank = 0;
        check(clw_stream_info(stream, &type, shape.data(), &rank, &axis));
        shape.resize(rank);
    }
    int32_t type = 0, axis = 0;
    Shape shape;
};

// What a peek or a pop has found.
struct Result {
    int32_t type = 0, rank = 0;
    int32_t lengths[CLW_MAX_RANK] = {};
    int64_t block = CLW_STREAM_END;

    Shape shape() const { return {lengths, lengths + rank}; }
};

// None after a timeout, which as with LabVIEW's queues is no error.
std::optional<Result> peek(const Call& call, clw_handle stream, const std::string& name, double timeout_ms) {
    Result next;
    call.stop_if_aborted();
    const clw_status status =
        clw_stream_peek(stream, name.c_str(), timeout_ms, &next.type, next.lengths, &next.rank, &next.block);
    if (status == CLW_ERROR_TIMEOUT) return std::nullopt;
    check(status);
    return next;
}

void report(const std::optional<Result>& result, double* block, int32_t* ended, int32_t* timed_out) {
    *block = static_cast<double>(result ? result->block : CLW_STREAM_END);
    *ended = result && result->block == CLW_STREAM_END ? 1 : 0;
    *timed_out = result ? 0 : 1;
}

void give_shape(const Shape& shape, const Output& output) {
    std::copy(shape.begin(), shape.end(), static_cast<int32_t*>(output.resize({static_cast<int32_t>(shape.size())})));
}

Shape shape_in(const Output& data, const Result& result) {
    if (result.block == CLW_STREAM_END) return Shape(data.rank);
    const std::optional<Shape> shape = in_rank(result.shape(), data.rank);
    if (shape && result.type == data.type) return *shape;
    fail(shape ? CLW_ERROR_TYPE : CLW_ERROR_SHAPE,
         "the result of block {} is {}, but {} is a {}D array of {}; use the node for its type and dimensions",
         result.block, describe(result.type, result.shape()), data.name, data.rank, element_type(data.type).name);
}

// Whether the data are a block that is full, or short along the stream's axis. 1D holds any block, row after row.
bool fits(const Input& data, Block block) {
    if (data.shape.size() == 1 || data.bytes() == 0) return true;
    const int64_t step = count_of(block.shape, "a block") / block.shape[block.axis] * element_type(block.type).bytes();
    block.shape[block.axis] = static_cast<int32_t>(std::min<int64_t>(data.bytes() / step, block.shape[block.axis]));
    if (block.type != CLW_IQ16) return in_rank(block.shape, data.shape.size()) == data.shape;
    Shape pairs = data.shape;
    pairs.back() /= 2;
    return data.length() % 2 == 0 && in_rank(block.shape, pairs.size()) == pairs;
}

}  // namespace

void stream_create(Call& /*call*/, const Input& contexts, const std::string& text, const std::string& input,
                   int32_t type, const Input& shape, int32_t axis, const std::string& names, int32_t depth,
                   clw_handle* stream) {
    check(clw_stream_create(static_cast<const clw_handle*>(contexts.data), contexts.length(), text.c_str(),
                            input.c_str(), type, shape.integers(), shape.length(), axis, names.c_str(), depth, stream));
}

void stream_info(Call& /*call*/, clw_handle stream, int32_t* type, const Output& shape, int32_t* axis) {
    const Block block(stream);
    give_shape(block.shape, shape);
    *type = block.type;
    *axis = block.axis;
}

void stream_push(Call& call, clw_handle stream, const Input& data, double timeout_ms) {
    const Block block(stream);
    if (data.type != (block.type == CLW_IQ16 ? CLW_I16 : block.type)) {
        fail(CLW_ERROR_TYPE, "{} is {}, but the stream's blocks are {}; use the node for {}", data.name,
             element_type(data.type).name, element_type(block.type).name, element_type(block.type).suffix);
    }
    if (!fits(data, block)) {
        fail(CLW_ERROR_SHAPE, "{} is {}, but a block is {}, or shorter along axis {}", data.name,
             describe(data.type, data.shape), describe(block.type, block.shape), block.axis);
    }
    call.stop_if_aborted();
    check(clw_stream_push(stream, data.data, data.bytes(), timeout_ms));
}

void stream_peek(Call& call, clw_handle stream, const std::string& name, double timeout_ms, int32_t* type,
                 const Output& shape, double* block, int32_t* ended, int32_t* timed_out) {
    const std::optional<Result> next = peek(call, stream, name, timeout_ms);
    give_shape(next ? next->shape() : Shape(), shape);
    *type = next ? next->type : 0;
    report(next, block, ended, timed_out);
}

// Another loop may take the result between the peek and the pop, which then finds none, or one of another size.
void stream_pop(Call& call, clw_handle stream, const std::string& name, double timeout_ms, const Output& data,
                double* block, int32_t* ended, int32_t* timed_out) {
    try {
        std::optional<Result> next;
        while ((next = peek(call, stream, name, timeout_ms))) {
            const Shape shape = shape_in(data, *next);
            const int64_t bytes = count_of(shape, data.name) * element_type(data.type).bytes();
            const clw_status status = clw_stream_pop(stream, name.c_str(), data.resize(shape), bytes, 0, &next->type,
                                                     next->lengths, &next->rank, &next->block);
            if (status == CLW_ERROR_TIMEOUT || status == CLW_ERROR_SHAPE) continue;
            check(status);
            if (shape_in(data, *next) != shape) data.resize(shape_in(data, *next));
            break;
        }
        if (!next) data.resize(Shape(data.rank));
        report(next, block, ended, timed_out);
    } catch (const Failure&) {
        data.resize(Shape(data.rank));  // or the previous result would pass for this one
        throw;
    }
}

}  // namespace clw::labview
