#include "array/compute.hpp"

namespace clw {
namespace {

int64_t reach_of(const Array& array) { return array.count() == 0 ? 0 : span_of(array.layout).second; }

}  // namespace

void PlanKey::add(const Array& array) {
    add(array.type);
    add(array.layout.shape);
    add(array.layout.strides);
    add(reach_of(array) >= Recipe::narrow_limit);
}

Operand bind_array(Recipe& recipe, const Array& array) {
    recipe.note_extent(reach_of(array));
    return recipe.bind(array.type, array.layout);
}

Plan make_plan(Context& context, const std::vector<const Array*>& arrays, const std::vector<RunNumber>& numbers,
               const Describe& describe, const Describe& fallback) {
    const auto attempt = [&](const Describe& way) {
        for (DeviceLimits limits = context.limits();;) {
            Recipe recipe(limits);
            std::vector<Operand> operands;
            operands.reserve(arrays.size() + numbers.size());
            for (const Array* array : arrays) operands.push_back(bind_array(recipe, *array));
            for (const RunNumber& number : numbers) operands.push_back(recipe.bind(number.type, {}));
            way(recipe, operands);
            try {
                return Plan(context, recipe);
            } catch (const GroupTooLarge& error) {
                if (error.most < 1 || error.most >= limits.max_group_size) throw;
                limits.max_group_size = error.most;
            }
        }
    };
    try {
        return attempt(describe);
    } catch (const Error& error) {
        if (!fallback || error.status() != CLW_ERROR_BUILD) throw;
        try {
            return attempt(fallback);
        } catch (const Error& second) {
            fail(error.status(), "{}\nThe other back end failed too: {}", error.what(), second.what());
        }
    }
}

void compute(Context& context, PlanKey key, const std::vector<const Array*>& arrays, const Describe& describe) {
    compute(context, std::move(key), arrays, {}, describe);
}

void compute(Context& context, PlanKey key, const std::vector<const Array*>& arrays,
             const std::vector<RunNumber>& numbers, const Describe& describe, const Describe& fallback) {
    run_plan(context, std::move(key), arrays, numbers,
             [&] { return make_plan(context, arrays, numbers, describe, fallback); });
}

void run_plan(Context& context, PlanKey key, const std::vector<const Array*>& arrays,
              const std::vector<RunNumber>& numbers, const std::function<Plan()>& make) {
    key.add(context.limits().schedule);
    std::vector<Binding> bindings;
    bindings.reserve(arrays.size() + numbers.size());
    for (const Array* array : arrays) {
        key.add(*array);
        bindings.push_back(binding_of(*array));
    }
    for (const RunNumber& number : numbers) {
        key.add(number.type);
        bindings.push_back({nullptr, 0, number.value});
    }
    cached_plan(context, key.text(), make).run(context, bindings);
}

}  // namespace clw
