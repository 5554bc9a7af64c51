// The operators, indices and attributes, with NumPy's meaning and the manual's rules for integers.
#pragma once

#include "formula/language/builder.hpp"

namespace clw::formula {

Term unary(Builder& builder, std::string_view symbol, const Term& operand);
Term binary(Builder& builder, std::string_view symbol, const Term& left, const Term& right);

Term subscript(Builder& builder, const Term& value, const Terms& indices);
// Indices from 0 to the length, less 1. One that the mode of take() does not allow is for the device to find.
Value within_length(Builder& builder, const Term& indices, const Quantity& length, const std::string& mode = "raise");
// Whether these are positions of a stream's events, on that axis of its signal; and such positions as I64.
bool indexes_events(Builder& builder, Value x, int axis, Value positions);
Value event_positions(const Term& indices);
Term attribute(Builder& builder, const Term& value, const std::string& name);
// A tuple's items or an array's rows, which must be so many.
Terms unpacked(Builder& builder, const Term& value, size_t count);

}  // namespace clw::formula
