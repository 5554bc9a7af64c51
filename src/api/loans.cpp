// What the library lends to its caller.
#include <clwire/plugin.h>

#include "api/arguments.hpp"
#include "api/guard.hpp"
#include "api/objects.hpp"
#include "runtime/pinned_memory.hpp"

using namespace clw;
using namespace clw::api;

namespace {

// Keeps a context alive, and an array's storage or pinned memory with it. It owns itself, so only its own release ends
// it.
class LoanObject : public Object {
public:
    LoanObject(const Object& lender, std::shared_ptr<void> lent) : Object(lender.context, 0), lent_(std::move(lent)) {}
    // Starts what the borrower queued. A failure shows in the context's next call.
    ~LoanObject() override { clFlush(context->queue()()); }
    const char* describe_kind() const override { return "a loan"; }
    Properties properties() const override { return {}; }
    bool outlives_shutdown() const override { return true; }

private:
    std::shared_ptr<void> lent_;
};

void lend(const Object& lender, std::shared_ptr<void> lent, clw_handle* loan) {
    required(loan, "loan");
    lender.context->require_device();
    *loan = add_handle(std::make_shared<LoanObject>(lender, std::move(lent)));
}

}  // namespace

clw_status clw_borrow_context(clw_handle context, void** opencl_context, void** opencl_device, void** opencl_queue,
                              clw_handle* loan) {
    return guard(__func__, [&] {
        const auto object = find<ContextObject>(context, "context");
        lend(*object, nullptr, loan);
        const OpenDevice& device = object->context->device();
        if (opencl_context) *opencl_context = device.context();
        if (opencl_device) *opencl_device = device.info.handle();
        if (opencl_queue) *opencl_queue = object->context->queue()();
    });
}

clw_status clw_borrow_array(clw_handle array, void** opencl_buffer, int64_t* offset_bytes, clw_handle* loan) {
    return guard(__func__, [&] {
        const auto object = find<ArrayObject>(array, "array");
        const Array lent = object->array();
        if (!is_dense(lent.layout)) {
            fail(CLW_ERROR_SHAPE, "array is a view, {}, that is not dense; borrow a copy made by clw_array_copy",
                 describe(lent));
        }
        lend(*object, lent.storage, loan);
        lent.storage->version.note_loan();
        if (opencl_buffer) *opencl_buffer = lent.storage->buffer();
        if (offset_bytes) *offset_bytes = lent.count() == 0 ? 0 : lent.first_byte();
    });
}

clw_status clw_host_allocate(clw_handle context, int64_t bytes, void** data, clw_handle* loan) {
    return guard(__func__, [&] {
        const auto object = find<ContextObject>(context, "context");
        required(data, "data");
        required(loan, "loan");
        if (bytes < 0) fail(CLW_ERROR_ARGUMENT, "bytes is {}; use 0 or more", bytes);
        Context& lender = *object->context;
        PinnedMemory memory;
        lender.call([&] { memory = allocate_pinned(lender, lender.queue(), bytes); });
        lend(*object, memory, loan);
        *data = memory.get();
    });
}
