#include "run/streamed.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <cmath>
#include <utility>

#include "error.hpp"
#include "run/formula_text.hpp"

namespace cli {
namespace {

constexpr double forever = -1;
constexpr int64_t block_values = 1 << 20, least_block = 1024;
constexpr const char* joined_name = "joined_inputs_";

// Statements that give each input its rows of the joined signal.
std::string parting_statements(const Signal& signal) {
    std::vector<std::string> statements;
    int64_t row = 0;
    for (size_t i = 0; i < signal.names.size(); ++i) {
        const Recording& recording = *signal.recordings[i];
        const std::string rows =
            recording.shape().size() == 1 ? std::to_string(row) : fmt::format("{}:{}", row, row + recording.channels());
        statements.push_back(fmt::format("{} = {}[{}]", signal.names[i], joined_name, rows));
        row += recording.channels();
    }
    return fmt::format("{}", fmt::join(statements, "; "));
}

// Of the convergents of the continued fraction that are right to within a few samples, the best for its size.
double simplest_ratio(int64_t elements, int64_t samples) {
    constexpr double slack = 16;
    double p = 1, q = 0, earlier_p = 0, earlier_q = 1;
    double best = 0, least_cost = INFINITY;
    for (int64_t above = elements, below = samples; below > 0; above = std::exchange(below, above % below)) {
        const int64_t term = above / below;
        earlier_p = std::exchange(p, term * p + earlier_p);
        earlier_q = std::exchange(q, term * q + earlier_q);
        const double error = p > 0 ? std::max(std::abs(elements * q / p - samples), 1.0) : INFINITY;
        if (error > slack || error * p >= least_cost) continue;
        least_cost = error * p;
        best = p / q;
    }
    return best;
}

}  // namespace

Signal::Signal(Job& job, std::optional<int64_t> wanted_block) {
    const Recording* longest = job.longest();
    if (!longest || longest->shape().empty()) throw NotStreamable("it reads no signal");
    for (auto& [name, recording] : job.inputs) {
        const bool fits =
            recording.type == longest->type && recording.shape().size() <= 2 && longest->shape().size() <= 2;
        if (&recording != longest && (recording.length != longest->length || !fits)) continue;
        names.push_back(name);
        recordings.push_back(&recording);
        rows += recording.channels();
    }
    block = least_block;
    while (2 * block * rows <= block_values) block *= 2;
    block = wanted_block.value_or(block);
}

Streamed::Streamed(Job& job, const Signal& signal, std::vector<std::string> names)
    : signal_(signal), names_(std::move(names)) {
    if (declares_state(job.text)) throw NotStreamable("a state would change with each block");
    try {
        create(job);
        for (const auto& [name, number] : job.numbers) check(clw_set_number(stream_, name.c_str(), number));
        for (const auto& [name, recording] : job.inputs) {
            if (std::count(signal.names.begin(), signal.names.end(), name) > 0) continue;
            if (recording.length == signal.length() && recording.length > signal.block) {
                throw NotStreamable("its longest inputs differ in type or rank");
            }
            check(clw_set_array(stream_, name.c_str(), job.array(name)));
        }
        check(clw_stream_prepare(stream_));
        find_time_axes();
    } catch (const LibraryError& error) {
        const std::string message = error.what();
        throw NotStreamable(message.substr(0, message.find(" If that is meant")));
    }
}

void Streamed::create(const Job& job) {
    const bool is_joined = signal_.names.size() > 1;
    const std::vector<int64_t> whole =
        is_joined ? std::vector<int64_t>{signal_.rows, 0} : signal_.recordings[0]->shape();
    std::vector<int32_t> shape(whole.begin(), whole.end());
    shape.back() = static_cast<int32_t>(signal_.block);
    const clw_handle context = job.context;
    const auto attempt = [&](const std::string& text) {
        return clw_stream_create(&context, 1, text.c_str(), is_joined ? joined_name : signal_.names[0].c_str(),
                                 signal_.recordings[0]->type.code(), shape.data(), static_cast<int32_t>(shape.size()),
                                 -1, fmt::format("{}", fmt::join(names_, ",")).c_str(), depth, stream_.result());
    };
    if (!is_joined) return check(attempt(job.text));
    // On the first line they leave the numbers of lines as they are, but a `def` must start its line.
    const std::string parting = parting_statements(signal_);
    if (attempt(parting + "; " + job.text) != CLW_OK) check(attempt(parting + "\n" + job.text));
}

// An empty block gives results that are empty along their time axes alone.
void Streamed::find_time_axes() {
    const char nothing = 0;
    push(&nothing, 0);
    for (size_t result = 0; result < names_.size(); ++result) {
        Result piece = *take(result, true);
        const auto axis = std::find(piece.shape.begin(), piece.shape.end(), 0);
        piece.timing.axis = static_cast<int>(axis - piece.shape.begin());
        if (std::count(axis, piece.shape.end(), 0) == 1) empty_.push_back(piece);
    }
    double by_block = 0;
    check(clw_get_number(stream_, "by_block", &by_block));
    if (by_block != 0 || empty_.size() < names_.size()) throw NotStreamable("a result is no signal that runs in time");
    elements_after(0, 0);
}

void Streamed::push(const char* block, int64_t length) {
    check(clw_stream_push(stream_, block, length * signal_.sample_bytes(), forever));
}

// Nothing at the end of the signal. A mistake that only zeros cause, such as an index out of range, is passed over.
std::optional<Result> Streamed::take(size_t result, bool of_zeros) {
    const char* name = names_[result].c_str();
    int32_t code = 0, rank = 0, shape[CLW_MAX_RANK] = {};
    int64_t number = 0;
    check(clw_stream_peek(stream_, name, forever, &code, shape, &rank, &number));
    const bool is_end = number == CLW_STREAM_END;
    int64_t size = is_end ? 0 : type_with_code(code).bytes();
    for (int32_t axis = 0; axis < rank; ++axis) size *= shape[axis];
    std::vector<char> bytes(size);
    const clw_status status =
        clw_stream_pop(stream_, name, bytes.data(), size, forever, nullptr, nullptr, nullptr, nullptr);
    if (!of_zeros || status != CLW_ERROR_FORMULA) check(status);
    if (is_end) return std::nullopt;
    Result piece(shown_name(names_[result]), type_with_code(code), {shape, shape + rank}, std::move(bytes));
    if (empty_.size() == names_.size()) piece.timing = empty_[result].timing;
    return piece;
}

std::vector<Result> Streamed::pop() {
    std::vector<Result> pieces;
    for (size_t result = 0; result < names_.size(); ++result) pieces.push_back(*take(result, false));
    return pieces;
}

std::vector<Result> Streamed::finish() {
    check(clw_stream_flush(stream_));
    std::vector<Result> pieces = empty_;
    for (size_t result = 0; result < names_.size(); ++result) {
        while (std::optional<Result> piece = take(result, false)) pieces[result] = std::move(*piece);
    }
    return pieces;
}

// Before the flush, in a signal of zeros.
int64_t Streamed::elements_after(size_t result, int64_t samples) {
    if (samples > 0) zeros_.resize(signal_.block * signal_.sample_bytes());
    int64_t elements = 0;
    for (int64_t done = 0; done < samples; done += signal_.block) {
        push(zeros_.data(), std::min(signal_.block, samples - done));
        for (size_t each = 0; each < names_.size(); ++each) {
            const Result piece = *take(each, true);
            if (each == result) elements += piece.shape[time_axis(result)];
        }
    }
    check(clw_stream_flush(stream_));
    for (size_t each = 0; each < names_.size(); ++each) {
        while (take(each, true)) {
        }
    }
    return elements;
}

// The library does not tell a result's rate, and the lengths do not either: x[n // 2:] is as long as x[::2]. So this
// finds two samples, far apart, that each complete an element, and counts the elements between them.
double Streamed::elements_per_sample(size_t result) {
    const int64_t span =
        std::clamp<int64_t>(std::min(1024 * signal_.block, (1 << 26) / signal_.rows), 1 << 16, 1 << 20);
    const int64_t reach = std::max(span, std::min(signal_.length(), (int64_t{1} << 28) / signal_.rows));
    // The first count of samples past `start` that gives more elements, and those elements.
    const auto next_step = [&](int64_t start) -> std::optional<std::pair<int64_t, int64_t>> {
        const int64_t before = elements_after(result, start);
        int64_t low = start, high = start + 1;
        for (; elements_after(result, high) == before; high += 3 * (high - start)) {
            if (high - start > reach) return std::nullopt;
            low = high;
        }
        while (high - low > 1) {
            const int64_t middle = (low + high) / 2;
            (elements_after(result, middle) == before ? low : high) = middle;
        }
        return std::pair(high, elements_after(result, high));
    };
    auto first = next_step(0);
    if (first) first = next_step(first->first);
    const auto last = first ? next_step(first->first + span) : std::nullopt;
    return last ? simplest_ratio(last->second - first->second, last->first - first->first) : 0;
}

}  // namespace cli
