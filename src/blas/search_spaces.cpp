#include "blas/search_spaces.hpp"

#include <algorithm>
#include <cmath>
#include <limits>
#include <random>

#include "array/copy.hpp"
#include "blas/blas.hpp"

namespace clw::blas {
namespace {

using Values = std::vector<std::complex<double>>;

// Products of the whole numbers below are exact. Solutions are near 1 in size, so this is far above their rounding
// errors and far below any wrong element's.
constexpr double tolerance = 0.01;

// A dense matrix on the host, in the device's form. Single precision holds every value that is used here.
struct HostMatrix {
    int64_t rows, columns, parts;
    std::vector<float> reals;

    Values times(const Values& vector) const {
        Values product(rows);
        const float* next = reals.data();
        for (auto& sum : product) {
            for (const auto& factor : vector) {
                sum += static_cast<double>(*next++) * factor;
                if (parts == 2)
                    sum += static_cast<double>(*next++) * std::complex<double>(-factor.imag(), factor.real());
            }
        }
        return product;
    }
};

HostMatrix whole_numbers(std::minstd_rand& random, int64_t rows, int64_t columns, ElementType type) {
    HostMatrix matrix{rows, columns, is_complex(type) ? 2 : 1, {}};
    matrix.reals.resize(rows * columns * matrix.parts);
    for (float& real : matrix.reals) real = static_cast<float>(random() / 16 % 5) - 2;
    return matrix;
}

// Upper triangular, with a diagonal that outweighs the rest of its row.
void make_solvable(HostMatrix& matrix) {
    for (int64_t i = 0; i < matrix.rows; ++i) {
        float* row = &matrix.reals[i * matrix.columns * matrix.parts];
        for (int64_t j = 0; j < matrix.columns * matrix.parts; ++j)
            row[j] = j < i * matrix.parts ? 0 : row[j] / static_cast<float>(power_of_two(4 * matrix.rows, INT32_MAX));
        row[i * matrix.parts] = 1;
    }
}

Array to_device(Context& context, const HostMatrix& matrix, ElementType type, const Shape& shape) {
    Array array = allocate(context, type, shape);
    const std::vector<double> wide(matrix.reals.begin(), is_double(type) ? matrix.reals.end() : matrix.reals.begin());
    write_array(context, array, is_double(type) ? static_cast<const void*>(wide.data()) : matrix.reals.data());
    return array;
}

HostMatrix to_host(Context& context, const Array& array, const Extent& extent) {
    HostMatrix matrix{extent.rows, extent.columns, is_complex(array.type) ? 2 : 1, {}};
    matrix.reals.resize(array.count() * matrix.parts);
    std::vector<double> wide(is_double(array.type) ? matrix.reals.size() : 0);
    read_array(context, array, wide.empty() ? static_cast<void*>(matrix.reals.data()) : wide.data());
    std::transform(wide.begin(), wide.end(), matrix.reals.begin(),
                   [](double real) { return static_cast<float>(real); });
    return matrix;
}

// Freivalds's test sees every element of a product at the cost of a matrix times a vector: if A B = C, then
// A (B p) = C p for a random p.
Trial set_up(Context& context, const std::string& problem, Routine routine, ElementType type, const Extent& extent) {
    std::minstd_rand random;
    const Call call{routine, routine == Routine::sm ? Kind::triangular : Kind::general};
    const auto a = std::make_shared<HostMatrix>(whole_numbers(random, extent.rows, extent.terms, type));
    if (call.is_solve()) make_solvable(*a);
    const HostMatrix b = whole_numbers(random, extent.terms, extent.columns, type);
    Values probe(extent.columns);
    for (auto& sign : probe) sign = random() / 16 % 2 == 0 ? 1 : -1;
    const Values expected = call.is_solve() ? b.times(probe) : a->times(b.times(probe));

    const std::vector<Array> inputs{
        to_device(context, *a, type, routine == Routine::dot ? Shape{extent.terms} : Shape{extent.rows, extent.terms}),
        to_device(context, b, type, call.is_level3() ? Shape{extent.terms, extent.columns} : Shape{extent.terms})};
    Shape shape{extent.rows, extent.columns};
    shape.resize(call.result_rank());
    const Array result = allocate(context, type, shape);

    const auto run = [=, &context](const TunedChoice& choice) {
        Router router = router_of(context);
        router.backend = choice.backend;
        router.tuning = tuning_with(problem, choice);
        router.strict = true;
        execute(context, router, call, inputs, {result});
    };
    const auto gives_right_result = [=, &context](const TunedChoice& choice) {
        fill(context, result, std::numeric_limits<double>::quiet_NaN());
        run(choice);
        Values actual = to_host(context, result, extent).times(probe);
        if (call.is_solve()) actual = a->times(actual);
        return std::equal(actual.begin(), actual.end(), expected.begin(),
                          [](const auto& x, const auto& y) { return std::abs(x - y) < tolerance; });
    };
    return {run, gives_right_result};
}

// Sizes grow with the device: enough to fill it and to overflow its caches, yet brief on a small one.
Extent trial_extent(Routine routine, bool large, ElementType type, const DeviceInfo& device) {
    const int64_t units = device.limits.compute_units;
    const auto side = [](int64_t elements, int64_t grain) {
        return round_up(static_cast<int64_t>(std::sqrt(elements)), grain);
    };
    if (routine >= Routine::mm) {
        const int64_t parts = is_complex(type) ? 2 : 1;
        const int64_t order = large ? side(units * 112000 / parts, 256) : side(units * 7000 / parts, 64);
        return {order, order, order};
    }
    const int64_t bytes = std::min(std::clamp<int64_t>(units << 20, 32 << 20, 128 << 20), device.max_array_bytes / 4);
    const int64_t elements = bytes / info(type).bytes;
    return routine == Routine::dot ? Extent{1, 1, elements} : Extent{side(elements, 256), 1, side(elements, 256)};
}

}  // namespace

std::vector<SearchSpace> search_spaces(Context& context) {
    const DeviceInfo& device = context.device().info;
    const Traits traits = router_of(context).traits;
    std::vector<SearchSpace> list;
    const auto add = [&](Routine routine, bool large, const std::vector<ElementType>& types) {
        for (const ElementType type : types) {
            if (is_double(type) && !device.limits.fp64) continue;
            const Extent extent = trial_extent(routine, large, type, device);
            Tunable tunable = tunable_of(routine, type, extent, context.limits(), traits);
            if (!traits.native_is_faster)
                std::rotate(tunable.choices.begin(), tunable.choices.end() - 1, tunable.choices.end());
            list.push_back({tunable.name, tunable.choices,
                            [=](Context& in) { return set_up(in, tunable.name, routine, type, extent); }});
        }
    };
    for (const auto& types : {std::vector{ElementType::f64, ElementType::f32}, {ElementType::c128, ElementType::c64}}) {
        add(Routine::mm, true, types);
        add(Routine::mm, false, types);
        add(Routine::mv, true, types);
        add(Routine::dot, true, types);
    }
    add(Routine::sm, false, {ElementType::f64, ElementType::f32, ElementType::c128, ElementType::c64});
    return list;
}

}  // namespace clw::blas
