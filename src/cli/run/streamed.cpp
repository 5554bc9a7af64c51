#include "run/streamed.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <utility>

#include "error.hpp"
#include "run/formula_text.hpp"
#include "text.hpp"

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
    double mixes_channels = 0;
    check(clw_get_number(stream_, "mixes_channels", &mixes_channels));
    if (mixes_channels != 0) throw NotStreamable("a list is ordered by channel");
    check(clw_stream_flush(stream_));
    for (size_t result = 0; result < names_.size(); ++result) {
        while (take(result, true)) continue;
    }
}

void Streamed::push(const char* block, int64_t length) {
    check(clw_stream_push(stream_, block, length * signal_.sample_bytes(), forever));
}

// Nothing at the end of the signal. A mistake that only an empty signal causes is passed over.
std::optional<Result> Streamed::take(size_t result, bool is_trial) {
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
    if (!is_trial || status != CLW_ERROR_FORMULA) check(status);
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

double Streamed::elements_per_sample(size_t result) const {
    return std::stod(split(object_text(stream_, "rates"), ',').at(result));
}

}  // namespace cli
