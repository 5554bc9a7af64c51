// Parameters as the Import Shared Library wizard passes them: a pointer and a count. Complex values are pairs, and
// counts are of the array's own numbers.
#pragma once

#include "values.hpp"

namespace clw::labview {

Input flat_array_input(const void* data, int32_t count, int32_t type, const char* name);
// `count` is the room that there is; *length becomes how much of it is used.
Output flat_array_output(void* data, int32_t count, int32_t* length, int32_t type, const char* name);
// The same of a 2D array, row after row.
Input flat_rows_input(const void* data, int32_t count, int32_t rows, int32_t type, const char* name);
Output flat_rows_output(void* data, int32_t count, int32_t* length, int32_t* rows, int32_t type, const char* name);
std::string flat_text_input(const char* text);
// Cuts to fit, and terminates.
TextOutput flat_text_output(char* text, int32_t size, const char* name);

}  // namespace clw::labview
