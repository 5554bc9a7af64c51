// Running a recipe on arrays, through the context's plan cache.
#pragma once

#include <type_traits>

#include "array/array.hpp"
#include "codegen/plan.hpp"

namespace clw {

// Everything that a recipe depends on, besides the arrays' types and layouts and the schedule.
class PlanKey {
public:
    template <class... Parts>
    explicit PlanKey(std::string_view name, const Parts&... parts) {
        text_.reserve(usual_length);
        add(name);
        (add(parts), ...);
    }

    template <class Part>
    void add(const Part& part) {
        if constexpr (std::is_arithmetic_v<Part> || std::is_enum_v<Part>) {
            text_.append(reinterpret_cast<const char*>(&part), sizeof part);
        } else if constexpr (std::is_arithmetic_v<typename Part::value_type>) {
            add(part.size());
            text_.append(reinterpret_cast<const char*>(part.data()), part.size() * sizeof(typename Part::value_type));
        } else {
            add(part.size());
            for (const auto& element : part) add(element);
        }
    }

    // All that a plan knows of an array.
    void add(const Array& array);

    const std::string& text() const { return text_; }

private:
    static constexpr size_t usual_length = 512;
    std::string text_;
};

// Fills a recipe. The operands stand for the arrays, in order.
using Describe = std::function<void(Recipe&, const std::vector<Operand>&)>;

// `describe` runs only for a new key.
void compute(Context& context, PlanKey key, const std::vector<const Array*>& arrays, const Describe& describe);

// A value that may change from call to call with no new plan. Its type must be able to hold it.
struct RunNumber {
    ElementType type;
    std::complex<double> value;
};
// The numbers' operands follow the arrays', and are read with `number_from`. Where the kernels of `describe` do not
// compile, `fallback` is used if there is one.
void compute(Context& context, PlanKey key, const std::vector<const Array*>& arrays,
             const std::vector<RunNumber>& numbers, const Describe& describe, const Describe& fallback = nullptr);

// The parts of `compute`, for callers that make or keep their own plans.
void run_plan(Context& context, PlanKey key, const std::vector<const Array*>& arrays,
              const std::vector<RunNumber>& numbers, const std::function<Plan()>& make);
Operand bind_array(Recipe& recipe, const Array& array);
inline Binding binding_of(const Array& array) { return {array.storage.get(), array.layout.offset}; }
Plan make_plan(Context& context, const std::vector<const Array*>& arrays, const std::vector<RunNumber>& numbers,
               const Describe& describe, const Describe& fallback);

}  // namespace clw
