#include "sequences/caller.hpp"

#include <cfloat>
#include <cmath>
#include <utility>

namespace test {
namespace {

// So that the benches order no thread's work after another's, which would hide races.
constexpr auto relaxed = std::memory_order_relaxed;

bool is_callers_mistake_or_wish(clw_status status) {
    const bool is_failure_below =
        status == CLW_ERROR_DEVICE_LOST || status == CLW_ERROR_DRIVER || status == CLW_ERROR_INTERNAL;
    return status <= CLW_ERROR_ARGUMENT && status >= CLW_ERROR_LIMIT && !is_failure_below;
}

}  // namespace

void Caller::begin_step() {
    bench_ = &benches_[below(benches_.size())];
    latest_array_ = 0;
    must_fail_ = false;
}

bool Caller::judge(const char* function, clw_status status) {
    const std::string name = function;
    ++tally.calls[name].made;
    if (status == CLW_OK) {
        ++tally.calls[name].succeeded;
        if (must_fail_) complain(name + " took a handle that is not live");
    } else {
        char message[400] = "";
        clw_error_message(status, message, sizeof message);
        const bool is_named = std::string(message).rfind(name + ": ", 0) == 0;
        if (!is_named || !is_callers_mistake_or_wish(status)) complain(std::to_string(status) + " " + message);
    }
    must_fail_ = false;
    for (const Output& output : std::exchange(outputs_, {})) {
        if (output.after == output.before) continue;
        if (status != CLW_OK) complain(name + " was refused, yet gave a handle");
        keep(output.kind, output.after);
    }
    return status == CLW_OK;
}

std::atomic<clw_handle>& Caller::place(Bench& bench, Kind kind) {
    return bench.handles[static_cast<size_t>(kind)][below(kind == Kind::array     ? Bench::places
                                                          : kind == Kind::formula ? 2
                                                                                  : 1)];
}

clw_handle Caller::handle(Kind kind) {
    if (one_in(40)) {
        must_fail_ = true;
        return among<clw_handle>({released_, released_, static_cast<clw_handle>(random_()), 1, UINT32_MAX, 0});
    }
    if (one_in(40)) return any_handle();
    if (kind == Kind::array && latest_array_ != 0 && one_in(3)) return latest_array_;
    const clw_handle drawn = place(one_in(40) ? benches_.front() : *bench_, kind).load(relaxed);
    if (kind == Kind::array) latest_array_ = drawn;
    return drawn;
}

clw_handle Caller::bench_context() { return place(*bench_, Kind::context).load(relaxed); }

clw_handle Caller::any_handle() {
    return place(*bench_, static_cast<Kind>(below(static_cast<size_t>(Kind::count)))).load(relaxed);
}

int32_t Caller::integer(int32_t usual, std::initializer_list<int32_t> others) {
    if (one_in(30)) return wide ? among({INT32_MIN, INT32_MAX, INT32_MAX - 1, 1 << 30, 65537, -1, 0}) : INT32_MIN;
    return wide && others.size() > 0 && one_in(2) ? among(others) : usual;
}

int64_t Caller::size(int64_t usual) {
    return one_in(15) ? among<int64_t>({INT64_MIN, INT64_MAX, int64_t{1} << 62, -1, usual - 1}) : usual;
}

double Caller::number() {
    if (!one_in(10)) return 2;
    return among<double>(
        {NAN, INFINITY, -INFINITY, DBL_MAX, -DBL_MAX, DBL_TRUE_MIN, 0x1p63, 0x1p31, -1, wide ? 0 : 0.5});
}

int32_t Caller::type() {
    if (one_in(2)) return CLW_F32;
    return integer(CLW_F32, {CLW_I8, CLW_I16, CLW_I32, CLW_I64, CLW_U8, CLW_U16, CLW_U32, CLW_U64, CLW_F64, CLW_C64,
                             CLW_C64, CLW_C128, CLW_IQ16, 11});
}

const char* Caller::text(const char* usual) {
    static const std::string long_text(70000, 'x');
    return one_in(30) ? among<const char*>({nullptr, "", "%s%n {}", "\xff\xfe\xc3", long_text.c_str()}) : usual;
}

std::vector<int32_t> Caller::shape() {
    if (!wide) return {integer(4), 4};
    if (one_in(2)) return one_in(3) ? std::vector{integer(4, {10})} : std::vector{integer(4), 4};
    std::vector<int32_t> lengths(among({0, 1, 1, 1, 2, 2, 2, 3, 4, 8}));
    const bool is_huge_but_empty = lengths.size() > 1 && one_in(8);
    for (int32_t& length : lengths) {
        length = is_huge_but_empty ? among({INT32_MAX, 1 << 30, 4}) : integer(4, {0, 1, 1, 2, 3, 16, 17, 100, 1024});
    }
    if (is_huge_but_empty) lengths[below(lengths.size())] = 0;
    return lengths;
}

int32_t Caller::count_of(const std::vector<int32_t>& values) {
    return one_in(30) ? among({-1, 9, INT32_MAX, INT32_MIN}) : static_cast<int32_t>(values.size());
}

clw_handle* Caller::created(Kind kind) { return pointer(&outputs_.emplace_back(Output{kind, 0, 0}).after); }

clw_handle* Caller::result() {
    const clw_handle given = one_in(3) ? among({place(*bench_, Kind::array).load(relaxed), latest_array_}) : 0;
    return pointer(&outputs_.emplace_back(Output{Kind::array, given, given}).after);
}

void Caller::keep(Kind kind, clw_handle handle) { release(place(*bench_, kind).exchange(handle, relaxed)); }

void Caller::release(clw_handle handle) {
    judge("clw_release", clw_release(handle));
    released_ = handle;
}

void Caller::give_back(clw_handle loan) {
    if (!judge("clw_release", clw_release(loan))) complain("a loan ended before its release");
}

}  // namespace test
