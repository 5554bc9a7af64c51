// Counting the values along the last axis.
#pragma once

#include "codegen/hooks.hpp"

namespace clw {

// Each gives the name of a value's bin number, an int that is negative for none.
struct Binning {
    using BinOf = std::function<std::string(KernelWriter&, const std::string& value)>;
    BinOf quick;  // is also negative where it cannot tell
    BinOf exact;
};

// The store has the bins last, takes I64, and is not empty.
void add_histogram(Recipe& recipe, const LoadHook& values, const Binning& binning, const StoreHook& store);

}  // namespace clw
