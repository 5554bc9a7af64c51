#include "rows.hpp"

#include <algorithm>
#include <cmath>
#include <cstring>

namespace clw::labview {
namespace {

// From the end, as each double covers numbers that come after its own.
template <class Number>
void widen_in_place(double* values, int64_t count) {
    for (int64_t i = count; i-- > 0;) {
        Number number;
        std::memcpy(&number, reinterpret_cast<const char*>(values) + i * sizeof number, sizeof number);
        values[i] = static_cast<double>(number);
    }
}

// Complex values take two places each.
void read_as_doubles(const Call& call, const FormulaResult& result, double* values) {
    const ElementType& type = element_type(result.type);
    const int64_t count = count_of(result.shape, "the result") * type.parts;
    call.stop_if_aborted();
    check(clw_array_read(result.array, values, count * type.part_bytes));
    // clang-format off
    switch (result.type) {
        case CLW_I8: return widen_in_place<int8_t>(values, count);
        case CLW_I16: case CLW_IQ16: return widen_in_place<int16_t>(values, count);
        case CLW_I32: return widen_in_place<int32_t>(values, count);
        case CLW_I64: return widen_in_place<int64_t>(values, count);
        case CLW_U8: return widen_in_place<uint8_t>(values, count);
        case CLW_U16: return widen_in_place<uint16_t>(values, count);
        case CLW_U32: return widen_in_place<uint32_t>(values, count);
        case CLW_U64: return widen_in_place<uint64_t>(values, count);
        case CLW_F32: case CLW_C64: return widen_in_place<float>(values, count);
        default: return;
    }
    // clang-format on
}

// An axis that is empty counts as 1, so that the rows of later results keep their places.
int64_t rows_of(const Shape& shape) {
    int64_t rows = 1;
    for (size_t axis = 0; axis + 1 < shape.size(); ++axis) rows *= std::max(shape[axis], 1);
    return rows;
}

int32_t columns_of(const Shape& shape) {
    return count_of(shape, "the result") == 0 ? 0 : shape.empty() ? 1 : shape.back();
}

double* resize_to_rows(const Output& output, int64_t rows, int32_t columns) {
    if (rows > INT32_MAX) fail(CLW_ERROR_LIMIT, "the results have {} rows, too many for one dimension", rows);
    return static_cast<double*>(output.resize({static_cast<int32_t>(rows), columns}));
}

}  // namespace

FormulaResult::FormulaResult(clw_handle formula, int32_t index, clw_handle handle, double dt)
    : array(handle), shape(CLW_MAX_RANK) {
    int32_t rank = 0;
    check(clw_array_info(array, &type, shape.data(), &rank));
    shape.resize(rank);
    check(clw_formula_result_info(formula, index, dt, &step, &time_axis, &is_regular));
}

void Rows::add(const Call& call, const FormulaResults& results) {
    // All are read first, so that a failure leaves none ahead of the others.
    std::vector<Part> fresh;
    for (const FormulaResult& result : results) {
        const int32_t parts = element_type(result.type).parts;
        const int64_t count = count_of(result.shape, "the result");
        std::vector<double> values(count * parts);
        read_as_doubles(call, result, values.data());
        const Part empty{result.shape, {}, result.step, result.time_axis, result.is_regular != 0};
        if (parts == 1) {
            fresh.emplace_back(empty).values = std::move(values);
            continue;
        }
        for (int32_t part = 0; part < parts; ++part) {
            std::vector<double>& own = fresh.emplace_back(empty).values;
            own.resize(count);
            for (int64_t i = 0; i < count; ++i) own[i] = values[i * parts + part];
        }
    }
    for (size_t index = 0; index < fresh.size(); ++index) add(index, std::move(fresh[index]));
}

void Rows::add(size_t index, Part part) {
    if (index == parts_.size()) return parts_.push_back(std::move(part));
    Part& before = parts_[index];
    if (before.values.empty()) {
        before = std::move(part);
        return;
    }
    if (part.values.empty()) return;
    Shape alike = before.shape;
    const bool runs_on = part.time_axis >= 0 && part.time_axis == before.time_axis && alike.size() == part.shape.size();
    if (runs_on) alike[part.time_axis] = part.shape[part.time_axis];
    if (!runs_on || alike != part.shape) return further_.push_back(std::move(part));

    const int64_t channels = count_of({alike.begin(), alike.begin() + part.time_axis}, "the result");
    std::vector<double> joined;
    joined.reserve(before.values.size() + part.values.size());
    for (int64_t channel = 0; channel < channels; ++channel) {
        for (const Part* each : {&before, &part}) {
            const int64_t length = static_cast<int64_t>(each->values.size()) / channels;
            const auto first = each->values.begin() + channel * length;
            joined.insert(joined.end(), first, first + length);
        }
    }
    before.values = std::move(joined);
    before.shape[part.time_axis] += part.shape[part.time_axis];
}

int32_t Rows::length_to_give(const Part& part, bool is_within_signal) const {
    int32_t length = columns_of(part.shape);
    if (!is_within_signal || !part.runs_along_rows() || part.step == 0) return length;
    for (const Part& other : parts_) {
        if (other.runs_along_rows() && std::abs(other.step / part.step - 1) < 1e-12)
            length = std::min(length, other.shape.back());
    }
    return length;
}

void Rows::give(const Output& output, bool is_within_signal) {
    std::vector<std::pair<Part*, int32_t>> all;
    for (Part& part : parts_) all.emplace_back(&part, length_to_give(part, is_within_signal));
    for (Part& part : further_) all.emplace_back(&part, columns_of(part.shape));
    int64_t rows = 0;
    int32_t columns = 0;
    for (const auto& [part, length] : all) {
        rows += rows_of(part->shape);
        columns = std::max(columns, length);
    }
    double* place = resize_to_rows(output, rows, columns);
    for (const auto& [part, length] : all) {
        const int32_t whole = columns_of(part->shape);
        std::vector<double> left;
        for (int64_t row = 0; row < rows_of(part->shape); ++row, place += columns) {
            const auto first = part->values.begin() + row * whole;
            std::fill(std::copy_n(first, length, place), place + columns, NAN);
            left.insert(left.end(), first + length, first + whole);
        }
        part->values = std::move(left);
        if (part->shape.empty()) part->shape.push_back(0);
        part->shape.back() = whole - length;
    }
    further_.clear();
}

bool Rows::give_at_once(const Call& call, const FormulaResults& results, const Output& output) const {
    const auto waits = [](const Part& part) { return !part.values.empty(); };
    if (results.size() != 1 || element_type(results[0].type).parts != 1 || !further_.empty() ||
        std::any_of(parts_.begin(), parts_.end(), waits))
        return false;
    double* place = nullptr;
    try {
        place = resize_to_rows(output, rows_of(results[0].shape), columns_of(results[0].shape));
    } catch (const Failure&) {
        return false;  // `give` fails too, but keeps the result
    }
    read_as_doubles(call, results[0], place);
    return true;
}

void Rows::clear() {
    parts_.clear();
    further_.clear();
}

}  // namespace clw::labview
