// One thread of a random sequence: it draws arguments, good and bad, and judges what each call returns.
#pragma once

#include <clwire/clwire.h>

#include <atomic>
#include <deque>
#include <map>
#include <random>
#include <string>
#include <vector>

// Makes a call whose arguments `caller` has drawn.
#define TRY(function, ...) caller.judge(#function, function(__VA_ARGS__))

namespace test {

enum class Kind { context, array, formula, kernel, timer, tuner, stream, count };

// The handles of one context, which all threads use, replace and release at any time.
struct Bench {
    static constexpr size_t places = 6;
    std::atomic<clw_handle> handles[static_cast<size_t>(Kind::count)][places] = {};
};

struct Tally {
    struct Calls {
        int64_t made = 0, succeeded = 0;
    };
    std::map<std::string, Calls> calls;
    std::map<std::string, int64_t> complaints;
    int64_t checked_jobs = 0;
};

class Caller {
public:
    // With `wide`, any type, shape and setting is drawn. Without, the calls that succeed need few kernels.
    Caller(uint32_t seed, std::vector<Bench>& benches, bool is_wide)
        : wide(is_wide), random_(seed), benches_(benches) {}

    // Chooses the bench that the next call's handles will mostly come from.
    void begin_step();
    bool judge(const char* function, clw_status status);
    void complain(const std::string& text) { ++tally.complaints[text]; }

    size_t below(size_t count) { return random_() % count; }
    bool one_in(size_t count) { return below(count) == 0; }
    template <class T>
    T among(std::initializer_list<T> values) {
        return values.begin()[below(values.size())];
    }

    // Now and then 0, made up, released, of another kind or of another context.
    clw_handle handle(Kind kind);
    clw_handle any_handle();
    // `usual`, or with `wide` one of `others` too, or else an extreme.
    int32_t integer(int32_t usual, std::initializer_list<int32_t> others = {});
    int64_t size(int64_t usual);
    double number();
    int32_t type();
    // `usual`, or else NULL or nonsense.
    const char* text(const char* usual);
    template <class T>
    T* pointer(T* usual) {
        return one_in(40) ? nullptr : usual;
    }

    // The lengths of an array; their count as an argument, which is right or else out of every range.
    std::vector<int32_t> shape();
    int32_t count_of(const std::vector<int32_t>& values);

    // Where a call puts a handle. After the call it goes to the bench, and the one that it replaces is released.
    clw_handle* created(Kind kind);
    // The same, but it may hold an array to write into.
    clw_handle* result();
    void keep(Kind kind, clw_handle handle);
    void release(clw_handle handle);
    // A loan is this thread's own, and nothing else may have ended it.
    void give_back(clw_handle loan);

    clw_handle bench_context();

    const bool wide;
    Tally tally;

private:
    struct Output {
        Kind kind;
        clw_handle before, after;
    };

    std::atomic<clw_handle>& place(Bench& bench, Kind kind);

    std::mt19937 random_;
    std::vector<Bench>& benches_;
    Bench* bench_ = nullptr;
    std::deque<Output> outputs_;
    clw_handle released_ = 0, latest_array_ = 0;
    bool must_fail_ = false;
};

// One random call, or a few that belong together.
void make_step(Caller& caller);
void call_blas(Caller& caller);
void use_stream(Caller& caller);
void use_pinned_memory(Caller& caller);

}  // namespace test
