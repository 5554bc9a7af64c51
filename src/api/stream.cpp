#include "stream/stream.hpp"

#include <clwire/stream.h>

#include "api/arguments.hpp"
#include "api/guard.hpp"
#include "api/objects.hpp"
#include "array/copy.hpp"
#include "core/text.hpp"

using namespace clw;
using namespace clw::api;

namespace {

constexpr int32_t max_contexts = 64;

class StreamObject : public Object {
public:
    static constexpr const char* kind = "a stream";
    StreamObject(const Object& relative, std::shared_ptr<stream::Stream> made)
        : Object(relative.context, relative.owner), stream(std::move(made)) {}
    const char* describe_kind() const override { return kind; }
    void on_release() override { stream->close("the stream or its context was released"); }

    Properties properties() const override {
        Properties list = stream->properties();
        list.push_back(context_property());
        return list;
    }

    // An input may have an option's name too, and then takes the numbers.
    void set(std::string_view name, const Value& value) override {
        const auto* word = std::get_if<std::string>(&value);
        if (fold(name) == "blocks" && word && !parse_number(*word)) return stream->set_blocks(*word);
        if (fold(name) == "list_room" && !stream->has_input(name))
            return stream->set_list_room(number_for(name, value));
        stream->bind(name, number_for(name, value));
    }
    void set_array(std::string_view name, const Array& array, const std::weak_ptr<const Array>& /*handle*/) override {
        Bytes values(array.bytes());
        context->call([&] { read_array(*context, array, values.data()); });
        stream->bind(name, array.type, array.shape(), values.data());
    }

    const std::shared_ptr<stream::Stream> stream;
};

// It owns itself, so only its own release ends it. It keeps its block, and not the whole stream.
class BlockObject : public Object {
public:
    static constexpr const char* kind = "a borrowed block";
    BlockObject(const StreamObject& lender, stream::Lease lease)
        : Object(nullptr, 0), stream_(lender.stream), lease_(std::move(lease)) {}
    const char* describe_kind() const override { return kind; }
    Properties properties() const override { return {}; }
    bool outlives_shutdown() const override { return true; }

    void commit(int64_t bytes) {
        const std::lock_guard lock(mutex_);
        if (!lease_.slot) fail(CLW_ERROR_HANDLE, "loan has been committed already");
        const auto stream = stream_.lock();
        if (!stream)
            fail(CLW_ERROR_HANDLE,
                 "the stream or its context was released, and this block was not delivered; release the loan");
        stream->commit(lease_, bytes);
        lease_ = {};
    }

private:
    std::weak_ptr<stream::Stream> stream_;
    std::mutex mutex_;
    stream::Lease lease_;
};

std::shared_ptr<stream::Stream> stream_of(clw_handle handle) { return find<StreamObject>(handle, "stream")->stream; }

void give_result(const stream::Result& result, int32_t* type, int32_t* shape, int32_t* rank, int64_t* block) {
    give_info(result.type, result.shape, type, shape, rank);
    if (block) *block = result.block < 0 ? CLW_STREAM_END : result.block;
}

const char* or_empty(const char* text) { return text ? text : ""; }

}  // namespace

clw_status clw_stream_create(const clw_handle* contexts, int32_t context_count, const char* text, const char* input,
                             int32_t type, const int32_t* shape, int32_t rank, int32_t axis, const char* names,
                             int32_t depth, clw_handle* stream) {
    return guard(__func__, [&] {
        required(stream, "stream");
        if (context_count < 1 || context_count > max_contexts) {
            fail(context_count < 1 ? CLW_ERROR_ARGUMENT : CLW_ERROR_LIMIT, "context_count is {}; use 1 to {}",
                 context_count, max_contexts);
        }
        const auto first = find<ContextObject>(required(contexts, "contexts"), "contexts[0]");
        std::vector<std::shared_ptr<Context>> all{first->context};
        for (int32_t i = 1; i < context_count; ++i)
            all.push_back(find<ContextObject>(contexts[i], fmt::format("contexts[{}]", i))->context);
        const stream::Settings settings{std::string(required_text(text, "text")),
                                        or_empty(input),
                                        or_empty(names),
                                        element_type(type),
                                        shape_from(shape, rank),
                                        axis,
                                        depth};
        *stream = add_handle(std::make_shared<StreamObject>(*first, stream::Stream::create(all, settings)));
    });
}

clw_status clw_stream_info(clw_handle stream, int32_t* type, int32_t shape[8], int32_t* rank, int32_t* axis) {
    return guard(__func__, [&] {
        const auto found = stream_of(stream);
        give_info(found->settings().type, found->settings().shape, type, shape, rank);
        if (axis) *axis = found->settings().axis;
    });
}

clw_status clw_stream_prepare(clw_handle stream) {
    return guard(__func__, [&] { stream_of(stream)->prepare(); });
}

clw_status clw_stream_push(clw_handle stream, const void* data, int64_t bytes, double timeout_ms) {
    return guard(__func__, [&] {
        const auto found = stream_of(stream);
        if (bytes > 0) required(static_cast<const char*>(data), "data");
        found->push(data, bytes, timeout_ms);
    });
}

clw_status clw_stream_borrow(clw_handle stream, double timeout_ms, void** data, clw_handle* loan) {
    return guard(__func__, [&] {
        const auto object = find<StreamObject>(stream, "stream");
        required(data, "data");
        required(loan, "loan");
        const stream::Lease lease = object->stream->borrow(timeout_ms);
        void* const memory = lease.slot->host_block();
        *loan = add_handle(std::make_shared<BlockObject>(*object, lease));
        *data = memory;
    });
}

clw_status clw_stream_commit(clw_handle loan, int64_t bytes) {
    return guard(__func__, [&] {
        find<BlockObject>(loan, "loan")->commit(bytes);
        try {
            release_handle(loan);
        } catch (const Error&) {
            // Another thread has released it meanwhile, and the block is in the stream all the same.
        }
    });
}

clw_status clw_stream_flush(clw_handle stream) {
    return guard(__func__, [&] { stream_of(stream)->flush(); });
}

clw_status clw_stream_pop(clw_handle stream, const char* name, void* data, int64_t capacity, double timeout_ms,
                          int32_t* type, int32_t shape[8], int32_t* rank, int64_t* block) {
    return guard(__func__, [&] {
        const auto found = stream_of(stream);
        if (capacity < 0) fail(CLW_ERROR_ARGUMENT, "capacity is {}; give the bytes that data has room for", capacity);
        if (capacity > 0) required(static_cast<char*>(data), "data");
        give_result(found->pop(or_empty(name), data, capacity, timeout_ms), type, shape, rank, block);
    });
}

clw_status clw_stream_peek(clw_handle stream, const char* name, double timeout_ms, int32_t* type, int32_t shape[8],
                           int32_t* rank, int64_t* block) {
    return guard(__func__,
                 [&] { give_result(stream_of(stream)->peek(or_empty(name), timeout_ms), type, shape, rank, block); });
}

clw_status clw_stream_wait(clw_handle stream, int64_t count, double timeout_ms) {
    return guard(__func__, [&] { stream_of(stream)->wait(count, timeout_ms); });
}
