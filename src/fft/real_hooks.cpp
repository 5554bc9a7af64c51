#include "fft/real_hooks.hpp"

#include <fmt/core.h>

#include "codegen/index_maps.hpp"
#include "fft/host_math.hpp"

namespace clw {
namespace {

// Index k of an axis of `length` means `expression`, in which {0} is k and {1} is `number`.
IndexMap at(const Space& inner, int axis, int64_t length, const char* expression, int64_t number = 0) {
    return {with(inner.shape, axis, length), inner.steps, [=](KernelWriter& writer, const Index& index) {
                return with(index, axis,
                            writer.let("index_t", fmt::format(fmt::runtime(expression), index[axis], number)));
            }};
}

// (a + conj b + turn * (a - conj b)) / 2, as real_bins in cl/fft/butterflies.cl.
LoadHook recombine(const LoadHook& a, const LoadHook& b, const LoadHook& turn) {
    const Operation half_sum{a.type,
                             fmt::format("0.5f * ({})($0.x + $1.x + ($0.x - $1.x) * $2.x - ($0.y + $1.y) * $2.y, "
                                         "$0.y - $1.y + ($0.x - $1.x) * $2.y + ($0.y + $1.y) * $2.x)",
                                         info(a.type).cl_name)};
    return apply(half_sum, {a, b, turn});
}

// The hook with its imaginary parts replaced by `expression`, in which {0} is the index, {1} `length`, {2} the part.
LoadHook with_imaginary(const LoadHook& bins, int axis, int64_t length, const char* expression) {
    return {{bins.type, bins.shape, bins.steps, {}}, [=](KernelWriter& writer, const Index& index) {
                const std::string value = bins.read(writer, index);
                const std::string part = fmt::format(fmt::runtime(expression), index[axis], length, value + ".y");
                return writer.let(bins.type, fmt::format("({})({}.x, {})", info(bins.type).cl_name, value, part));
            }};
}

}  // namespace

LoadHook load_pairs(const LoadHook& samples, int axis) {
    const ElementType type = complex_type(samples.type);
    const int64_t pairs = samples.shape[axis] / 2;
    return apply(
        {type, fmt::format("({})($0, $1)", info(type).cl_name)},
        {remap(samples, at(samples, axis, pairs, "2 * {0}")), remap(samples, at(samples, axis, pairs, "2 * {0} + 1"))});
}

StoreHook store_pairs(const StoreHook& samples, int axis) {
    const int64_t pairs = samples.shape[axis] / 2;
    const StoreHook even = remap(samples, at(samples, axis, pairs, "2 * {0}"));
    const StoreHook odd = remap(samples, at(samples, axis, pairs, "2 * {0} + 1"));
    return {{complex_type(samples.type), even.shape, even.steps, {}},
            [=](KernelWriter& writer, const Index& index, const std::string& value) {
                even.write(writer, index, writer.let(even.type, value + ".x"));
                odd.write(writer, index, writer.let(odd.type, value + ".y"));
            }};
}

Operand real_turns(Recipe& recipe, ElementType type, int64_t pairs) {
    return recipe.table("real turns", type, {pairs + 1}, [pairs] {
        HostValues turns = unit_roots(pairs + 1, 1, 2 * pairs);
        for (auto& turn : turns) turn = {turn.imag(), -turn.real()};
        return turns;
    });
}

LoadHook bins_from_pairs(Recipe& recipe, const LoadHook& transformed, int axis) {
    const int64_t pairs = transformed.shape[axis];
    const LoadHook own = remap(transformed, at(transformed, axis, pairs + 1, "{0} == {1} ? 0 : {0}", pairs));
    const LoadHook mirror = remap(transformed, at(transformed, axis, pairs + 1, "{0} == 0 ? 0 : {1} - {0}", pairs));
    return recombine(own, mirror, along_axes(load_from(real_turns(recipe, own.type, pairs)), own.shape, axis));
}

LoadHook pairs_from_bins(Recipe& recipe, const LoadHook& bins, int axis) {
    const int64_t pairs = bins.shape[axis] - 1;
    const LoadHook own = resized(bins, axis, pairs);
    const LoadHook turns = apply(conjugate(bins.type), {load_from(real_turns(recipe, bins.type, pairs))});
    return recombine(own, remap(bins, at(bins, axis, pairs, "{1} - {0}", pairs)), along_axes(turns, own.shape, axis));
}

LoadHook with_real_ends(const LoadHook& bins, int axis, int64_t length) {
    return with_imaginary(bins, axis, length, "{0} == 0 || 2 * {0} == {1} ? 0 : {2}");
}

LoadHook with_negative_frequencies(const LoadHook& bins, int axis, int64_t length) {
    const LoadHook folded = remap(bins, at(bins, axis, length, "2 * {0} > {1} ? {1} - {0} : {0}", length));
    return with_imaginary(folded, axis, length, "2 * {0} > {1} ? -{2} : {2}");
}

}  // namespace clw
