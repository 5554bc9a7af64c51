// Every thread is a producer and a consumer of every stream. No wait is endless, as nobody need come to end it.
#include <algorithm>
#include <cmath>

#include "sequences/caller.hpp"

namespace test {
namespace {

double timeout(Caller& caller) { return caller.one_in(20) ? NAN : caller.among({0.0, 0.0, 1.0}); }

const char* stream_text(Caller& caller) {
    if (!caller.wide || caller.one_in(3)) return "y = n * x";
    return caller.among({"y = fir(x, [1, 2, 3], n)", "y = spectrum(x, 8, n)", "y = x * oscillator(n, x.shape[-1])",
                         "y = frames(x, 3, n)", "state y = 0; y = maximum(y, n * sum(x))"});
}

void create(Caller& caller) {
    std::vector<clw_handle> contexts(caller.among({1, 1, 1, 2}));
    for (clw_handle& context : contexts) context = caller.handle(Kind::context);
    const std::vector<int32_t> shape = caller.shape();
    TRY(clw_stream_create, caller.pointer(contexts.data()),
        caller.one_in(30) ? caller.among({0, -1, INT32_MAX}) : contexts.size(), caller.text(stream_text(caller)),
        caller.text("x"), caller.type(), caller.pointer(shape.data()), caller.count_of(shape), caller.integer(-1, {0}),
        caller.text("y"), caller.integer(0, {1, 2}), caller.created(Kind::stream));
}

// Other calls come between the loan and its use.
void fill_in_place(Caller& caller, clw_handle stream, int64_t bytes) {
    void* memory = nullptr;
    clw_handle loan = 0;
    if (!TRY(clw_stream_borrow, stream, timeout(caller), caller.pointer(&memory), caller.pointer(&loan))) return;
    if (caller.one_in(2)) make_step(caller);
    std::fill_n(static_cast<char*>(memory), bytes, 0);
    if (caller.one_in(5) || !TRY(clw_stream_commit, loan, caller.size(bytes))) caller.give_back(loan);
}

void produce(Caller& caller, clw_handle stream) {
    double bytes = 0;
    if (!TRY(clw_get_number, stream, "block_bytes", &bytes)) return;
    TRY(clw_set_number, stream, caller.text("n"), caller.number());
    if (caller.one_in(10)) TRY(clw_set_array, stream, caller.text("n"), caller.handle(Kind::array));
    if (caller.one_in(8)) TRY(clw_stream_prepare, stream);
    const std::vector<char> block(static_cast<size_t>(bytes) / (caller.wide ? caller.among({1, 1, 2, 4}) : 1));
    TRY(clw_stream_push, stream, caller.pointer(block.data()), caller.size(block.size()), timeout(caller));
    if (caller.one_in(3)) fill_in_place(caller, stream, static_cast<int64_t>(bytes));
    if (caller.one_in(6)) TRY(clw_stream_flush, stream);
}

void consume(Caller& caller, clw_handle stream) {
    int32_t type = 0, shape[CLW_MAX_RANK], rank = 0, axis = 0;
    int64_t block = 0;
    std::vector<char> data(caller.among({0, 64, 64, 1 << 16}));
    TRY(clw_stream_info, stream, caller.pointer(&type), caller.pointer(shape), caller.pointer(&rank),
        caller.pointer(&axis));
    TRY(clw_stream_wait, stream, caller.size(1), timeout(caller));
    TRY(clw_stream_peek, stream, caller.text("y"), timeout(caller), &type, shape, &rank, caller.pointer(&block));
    TRY(clw_stream_pop, stream, caller.text("y"), caller.pointer(data.data()),
        caller.one_in(30) ? INT64_MIN : static_cast<int64_t>(data.size()), timeout(caller), caller.pointer(&type),
        caller.pointer(shape), caller.pointer(&rank), caller.pointer(&block));
}

}  // namespace

void use_stream(Caller& caller) {
    if (caller.one_in(4)) create(caller);
    (caller.one_in(2) ? produce : consume)(caller, caller.handle(Kind::stream));
}

void use_pinned_memory(Caller& caller) {
    void* memory = nullptr;
    clw_handle loan = 0;
    const int64_t bytes = caller.size(caller.among({0, 64, 1 << 20}));
    if (!TRY(clw_host_allocate, caller.handle(Kind::context), bytes, caller.pointer(&memory), caller.pointer(&loan)))
        return;
    make_step(caller);
    std::fill_n(static_cast<char*>(memory), bytes, 0);
    TRY(clw_array_write, caller.handle(Kind::array), memory, bytes);
    caller.give_back(loan);
}

}  // namespace test
