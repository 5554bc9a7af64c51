// Double precision on a device without it: operators become calls of cl/soft_double.cl.
#pragma once

#include "codegen/hooks.hpp"

namespace clw {

// The operation for such a device; itself, if no double takes part. `operands` are the types of $0, $1 and so on.
Operation softened(const Operation& operation, const std::vector<ElementType>& operands);

}  // namespace clw
