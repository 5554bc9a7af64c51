#include "support/fft_case.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <optional>

#include "support/fft_oracle.hpp"

namespace test {
namespace {

std::string list(const Shape& values) {
    std::string text;
    for (const int32_t value : values) text += std::to_string(value) + " ";
    return "[ " + text + "]";
}

}  // namespace

void check_fft(clw_handle context, const FftCase& call) {
    INFO("kind ", call.kind, " type ", call.type, " shape ", list(call.shape), " axes ", list(call.axes), " length ",
         call.length, " views ", call.views, " schedule ", text(context, "schedule"));
    std::mt19937 random(static_cast<uint32_t>(count_of(call.shape) + call.kind));
    const auto rank = static_cast<int32_t>(call.shape.size());
    Shape axes = call.axes.empty() ? Shape{-1} : call.axes;
    for (int32_t& axis : axes) axis = (axis + rank) % rank;
    const Values values = random_values(random, call.type, count_of(call.shape));
    const Tensor expected = reference_fft({call.shape, values}, call.kind, axes, call.length);
    const std::string precision = text(context, "precision");
    const bool in_double = precision == "auto" ? computes_in_double(call.type) : precision == "double";
    const int32_t type =
        call.kind == CLW_FFT_REAL_INVERSE ? (in_double ? CLW_F64 : CLW_F32) : (in_double ? CLW_C128 : CLW_C64);

    std::optional<GuardedView> input_view;
    std::optional<GuardedView> output_view;
    const clw_handle input = call.views ? input_view.emplace(random, context, call.type, call.shape)
                                        : create(context, call.type, call.shape);
    clw_handle output =
        call.views ? output_view.emplace(random, context, type, expected.shape) : create(context, type, expected.shape);
    write(input, values);
    OK(clw_array_fill(output, NAN, 0));
    OK(clw_fft(input, call.kind, call.axes.data(), static_cast<int32_t>(call.axes.size()), call.length, &output));

    Shape lengths;
    for (const int32_t axis : axes)
        lengths.push_back((call.kind == CLW_FFT_REAL_FORWARD ? call.shape : expected.shape)[axis]);
    if (call.length != 0) lengths.back() = call.length;
    CHECK_LE(relative_error(read(output), expected.values), fft_bound(lengths, in_double));
    CHECK(read(input) == values);
    if (call.views) CHECK(output_view->guards_intact());
    OK(clw_release(input));
    OK(clw_release(output));
}

FftCase rows_case(int32_t kind, bool in_double, int32_t rows, int32_t length) {
    const int32_t type =
        kind == CLW_FFT_REAL_FORWARD ? (in_double ? CLW_F64 : CLW_F32) : (in_double ? CLW_C128 : CLW_C64);
    if (kind == CLW_FFT_REAL_INVERSE) return {kind, type, {rows, length / 2 + 1}, {}, length};
    return {kind, type, {rows, length}};
}

FftCase random_case(std::mt19937& random, const Shape& lengths) {
    const auto pick = [&](const Shape& from) { return from[random() % from.size()]; };
    FftCase call{static_cast<int32_t>(random() % 4), 0, Shape(1 + random() % 4)};
    do {
        call.type = pick(random() % 2 == 0 ? all_types : Shape{CLW_F64, CLW_C64, CLW_C128});
    } while (call.kind == CLW_FFT_REAL_FORWARD && is_complex(call.type));
    for (int32_t& length : call.shape) length = pick({1, 2, 3, 5, 9});
    call.axes.resize(call.shape.size());
    std::iota(call.axes.begin(), call.axes.end(), 0);
    std::shuffle(call.axes.begin(), call.axes.end(), random);
    call.axes.resize(1 + random() % std::min<size_t>(3, call.shape.size()));
    for (const int32_t axis : call.axes) {
        const int32_t length = pick(lengths);
        if (count_of(call.shape) / call.shape[axis] * length <= 400000) call.shape[axis] = length;
    }
    if (call.kind == CLW_FFT_REAL_INVERSE || random() % 4 == 0) {
        const int32_t last = call.axes.back();
        call.length = call.shape[last];
        call.shape[last] = 1 + static_cast<int32_t>(random() % (call.length + 3));
    }
    call.views = random() % 2 == 0;
    return call;
}

}  // namespace test
