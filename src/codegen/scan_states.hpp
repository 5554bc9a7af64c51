// The middle of a scan: from the states that its runs leave from rest, to the true ones.
#pragma once

#include "codegen/scan.hpp"

namespace clw {

// Memory for a state after each run. The shape has the runs along `axis`; the operand has the state's values last.
Operand room_for_states(Recipe& recipe, ElementType type, const Shape& runs, int axis, int order);
// The states after the runs, each of which has 2^power samples.
Operand scan_states(Recipe& recipe, const Recurrence& recurrence, const Operand& from_rest, int axis, int power);

}  // namespace clw
