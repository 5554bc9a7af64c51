#include "blas/fold.hpp"

#include <fmt/core.h>

#include "blas/matrix.hpp"
#include "codegen/fold.hpp"
#include "codegen/index_maps.hpp"
#include "codegen/map.hpp"

namespace clw::blas {
namespace {

constexpr int64_t groups_a_unit[] = {usual_groups_per_unit, 8, 128};

std::string variant_name(int64_t groups) { return fmt::format("{} groups a unit", groups); }

void use_sizes(KernelWriter& writer, ElementType type) {
    use_values(writer, type);
    writer.use("#include \"blas/sizes.cl\"\n");
}

// What a function of cl/blas/sizes.cl makes of each term, $0, and its index, $1.
LoadHook sizes_of(const LoadHook& terms, const std::string& call) {
    const Operation operation{info(terms.type).part, call};
    return {{operation.type, terms.shape, terms.steps, {}}, [=](KernelWriter& w, const Index& index) {
                use_sizes(w, terms.type);
                return evaluate(w, operation, {w.once("term", [&] { return terms.read(w, index); }), index.back()});
            }};
}

LoadHook result_of(Folding& folding, Fold fold, const LoadHook& terms) {
    const auto sum_of = [&](const char* call) { return folding.add(Reduction::sum, sizes_of(terms, call)).value; };
    if (fold == Fold::sum) return folding.add(Reduction::sum, terms).value;
    if (fold == Fold::absolute_sum) return sum_of("size_of($0)");
    if (fold == Fold::largest)
        return folding.add(Reduction::max, sizes_of(terms, "ranked_size($0, $1)"), true).position;
    const LoadHook norm = apply({info(terms.type).part, "norm_of($0, $1, $2)"},
                                {sum_of("squared($0, 0)"), sum_of("squared($0, 1)"), sum_of("squared($0, 2)")});
    return {norm, [=](KernelWriter& w, const Index& index) {
                use_sizes(w, terms.type);
                return norm.read(w, index);
            }};
}

}  // namespace

std::vector<std::string> fold_variants() {
    std::vector<std::string> names;
    for (const int64_t groups : groups_a_unit) names.push_back(variant_name(groups));
    return names;
}

void add_fold(Recipe& recipe, const Target& target, Fold fold, const LoadHook& terms, const StoreHook& store) {
    int64_t groups = groups_a_unit[0];
    for (const int64_t each : groups_a_unit) groups = variant_name(each) == target.variant ? each : groups;
    if (fold == Fold::largest && terms.shape.back() == 0)
        return add_map(recipe, broadcast(constant(store.type, -1), store.shape), store);
    Folding folding(terms.shape, rank_of(store.shape));
    const LoadHook result = converted(result_of(folding, fold, terms), store.type);
    folding.results.push_back({result, store});
    add_folds(recipe, folding, groups);
}

}  // namespace clw::blas
