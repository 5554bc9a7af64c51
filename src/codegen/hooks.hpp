// Hooks: how a kernel gets and leaves the value at a logical index. They are typed, compose, bring their own kernel
// arguments, and know nothing of a kernel's schedule.
#pragma once

#include <optional>

#include "codegen/kernel_writer.hpp"

namespace clw {

struct Space {
    ElementType type = ElementType::f32;
    Shape shape;
    // How far a step along each axis moves in memory, 0 if not at all. Planners use it to order accesses.
    std::vector<int64_t> steps;
    // Set while the hook is nothing but these elements.
    std::optional<Operand> plain;
};

struct LoadHook : Space {
    // Gives the name of the value.
    std::function<std::string(KernelWriter&, const Index&)> read;
};

struct StoreHook : Space {
    // Takes the name of the value.
    std::function<void(KernelWriter&, const Index&, const std::string&)> write;
};

struct Assignment {
    LoadHook load;
    StoreHook store;
};
// All loads, and then all stores.
void assign(KernelWriter& writer, const std::vector<Assignment>& assignments, const Index& index);

// Lets a load hook read a value that its kernel has just made, at the same index.
class Relay {
public:
    LoadHook hook(const Space& space) const;
    void hold(const std::string& value) const { *value_ = value; }

private:
    std::shared_ptr<std::string> value_ = std::make_shared<std::string>();
};
// A hook that takes such values, and makes the assignments that read them.
StoreHook relayed(const Relay& relay, ElementType type, const std::vector<Assignment>& assignments);

LoadHook load_from(const Operand& operand);
StoreHook store_to(const Operand& operand);
// Rank 0. The value is an argument.
LoadHook constant(ElementType type, std::complex<double> value);
// Rank 0. The operand stands for a number that each run gives anew.
LoadHook number_from(const Operand& operand);

// The axis with the smallest step in memory, the last of equals; -1 at rank 0.
int fastest_axis(const std::vector<int64_t>& steps);
// The same, of the axes whose length is not 1.
int fastest_axis(const Space& space);

// Element-wise work: an OpenCL C expression in $0, $1, ... that has this type.
struct Operation {
    ElementType type;
    std::string expression;
    std::optional<ElementType> elementary = {};  // the precision in which it needs cl/elementary.cl
    bool costly = false;                         // worth storing, rather than computing again
};

// Floating point to integer rounds toward zero; all conversions to integers saturate. Complex to real is not offered.
Operation conversion(ElementType from, ElementType to);
// $0 * $1 in one floating precision. A complex factor comes first.
Operation product(ElementType first, ElementType second);
Operation conjugate(ElementType type);
std::string evaluate(KernelWriter& writer, const Operation& operation, const std::vector<std::string>& values);
// The same, also of doubles on a device that has none.
std::string evaluate(KernelWriter& writer, const Operation& operation, const std::vector<std::string>& values,
                     const std::vector<ElementType>& types);

// The operands are broadcast to the shape of the first.
LoadHook apply(const Operation& operation, const std::vector<LoadHook>& operands);
// A hook that takes a value of type `input`, as $0, and stores the operation's result. `others` are $1 and on.
StoreHook apply_before(const StoreHook& store, ElementType input, const Operation& operation,
                       const std::vector<LoadHook>& others = {});
LoadHook converted(const LoadHook& load, ElementType type);

}  // namespace clw
