#include "formula_inputs.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "bodies.hpp"

namespace clw::labview {
namespace {

constexpr int64_t most_doubled = 1 << 24;

// A whole rate does not always come back from 1 / dt, and a length such as rate / 10 must be whole.
double rate_of(double dt) {
    const double whole = std::rint(1 / dt);
    return whole > 0 && std::abs(whole * dt - 1) < 1e-15 ? whole : 1 / dt;
}

}  // namespace

std::vector<std::string> words_of(const std::string& list) {
    constexpr const char* between = ",; \t\r\n";
    std::vector<std::string> words;
    for (size_t end = 0, start = 0; (start = list.find_first_not_of(between, end)) != std::string::npos;) {
        end = list.find_first_of(between, start);
        words.push_back(list.substr(start, end - start));
    }
    return words;
}

clw_handle FormulaInputs::Upload::write(Call& call, clw_handle context, const Input& data) {
    if (!view_ || data.type != type_ || data.shape != shape_) {
        view_.reset();
        const int64_t count = count_of(data.shape, data.name);
        if (count > INT32_MAX) fail(CLW_ERROR_LIMIT, "{} has {} elements, and the limit is 2^31 - 1", data.name, count);
        if (!memory_ || data.type != type_ || count > room_) {
            // A small one doubles, so that blocks of growing lengths seldom need more.
            const int64_t doubled = memory_ && data.type == type_ ? std::min(2 * room_, most_doubled) : 1;
            const auto room = static_cast<int32_t>(std::max(count, doubled));
            memory_.reset();
            auto memory = std::make_unique<Owned>();
            check(clw_array_create(context, data.type, &room, 1, &memory->handle));
            memory_ = std::move(memory);
            room_ = room;
            type_ = data.type;
        }
        Owned front;
        auto view = std::make_unique<Owned>();
        check(clw_array_slice(memory_->handle, 0, 0, static_cast<int32_t>(count), 1, &front.handle));
        check(
            clw_array_reshape(front.handle, data.shape.data(), static_cast<int32_t>(data.shape.size()), &view->handle));
        view_ = std::move(view);
        shape_ = data.shape;
    }
    call.stop_if_aborted();
    check(clw_array_write(view_->handle, data.data, data.bytes()));
    return view_->handle;
}

FormulaInputs::FormulaInputs(clw_handle context, clw_handle formula, const std::string& names)
    : context_(context), formula_(formula), read_(words_of(text_of(formula, "inputs"))), names_(words_of(names)) {
    for (std::string& name : names_) {
        const bool is_array = name.size() > 2 && name.compare(name.size() - 2, 2, "[]") == 0;
        if (is_array && &name != &names_.back())
            fail(CLW_ERROR_ARGUMENT, "names has {} before its end; an array takes all numbers that are left", name);
        if (is_array) array_name_ = name.erase(name.size() - 2);
        if (name == "x") fail(CLW_ERROR_ARGUMENT, "names has x, which is the array of samples");
    }
    for (const std::string& name : names_) {
        if (std::count(names_.begin(), names_.end(), name) > 1) fail(CLW_ERROR_ARGUMENT, "names has {} twice", name);
    }
    if (!array_name_.empty()) names_.pop_back();
}

bool FormulaInputs::is_read(const std::string& name) const { return std::count(read_.begin(), read_.end(), name) > 0; }

void FormulaInputs::bind_samples(Call& call, const Input& x) {
    if (is_read("x")) check(clw_set_array(formula_, "x", samples_.write(call, context_, x)));
}

void FormulaInputs::bind_numbers(Call& call, const Input& numbers, int32_t sample_type) {
    const auto count = static_cast<int32_t>(names_.size());
    if (array_name_.empty() ? numbers.length() != count : numbers.length() < count) {
        fail(CLW_ERROR_SHAPE, "numbers has {} values for the {} names \"{}\"; wire one for each, in their order",
             numbers.length(), count, fmt::join(names_, ", "));
    }
    const auto* values = static_cast<const double*>(numbers.data);
    for (int32_t i = 0; i < count; ++i) {
        // These two also give the result's step, so the formula need not read them.
        if ((names_[i] != "rate" && names_[i] != "dt") || is_read(names_[i]))
            check(clw_set_number(formula_, names_[i].c_str(), values[i]));
    }
    if (array_name_.empty()) return;
    const bool in_double = element_type(sample_type).part_bytes == 8;
    std::pair rest(in_double ? CLW_F64 : CLW_F32, std::vector<double>(values + count, values + numbers.length()));
    if (rest == uploaded_) return;
    uploaded_.reset();
    const std::vector<float> singles(rest.second.begin(), in_double ? rest.second.begin() : rest.second.end());
    const void* data = in_double ? static_cast<const void*>(rest.second.data()) : singles.data();
    const Input array{numbers.name, rest.first, {numbers.length() - count}, data};
    check(clw_set_array(formula_, array_name_.c_str(), array_.write(call, context_, array)));
    uploaded_ = std::move(rest);
}

std::optional<double> FormulaInputs::number_named(const std::string& name, const Input& numbers) const {
    const auto found = std::find(names_.begin(), names_.end(), name);
    if (found == names_.end()) return std::nullopt;
    return static_cast<const double*>(numbers.data)[found - names_.begin()];
}

double FormulaInputs::bind_time(double dt, const Input& numbers) {
    if (!(dt >= 0) || std::isinf(dt))
        fail(CLW_ERROR_ARGUMENT, "dt is {}; wire the seconds from sample to sample, or 0 for none", dt);
    const std::optional<double> named_rate = number_named("rate", numbers), named_dt = number_named("dt", numbers);
    if (dt == 0) dt = named_dt ? *named_dt : named_rate ? 1 / *named_rate : 0;
    if (!(dt > 0) || std::isinf(dt)) dt = 0;
    const auto bind = [&](const char* name, double value) {
        if (!is_read(name) || name == array_name_) return;
        if (dt == 0) fail(CLW_ERROR_ARGUMENT, "the formula reads `{}`, but dt is 0; wire the waveform's dt", name);
        check(clw_set_number(formula_, name, value));
    };
    if (!named_rate) bind("rate", dt > 0 ? rate_of(dt) : 0);
    if (!named_dt) bind("dt", dt);
    return dt;
}

}  // namespace clw::labview
