/* Formulas: a whole signal chain in one text, in NumPy's terms, run in as few kernels as it can be. */
#ifndef CLWIRE_FORMULA_H
#define CLWIRE_FORMULA_H

#include "base.h"

/* Checks the syntax and the functions' names. Bind the inputs by name with clw_set_array and clw_set_number.
   The formula's texts are "inputs", "outputs" and, after a run, "plan", "members" and "truths". */
CLW_API clw_status clw_formula_create(clw_handle context, const char* text, clw_handle* formula);
/* names: assigned names, comma-separated, one a result; "" or NULL is the last statement's value.
   A result that is a list, such as x[x > 0], takes its new length in each run; see clw_array_info. */
CLW_API clw_status clw_formula_run(clw_handle formula, const char* names, clw_handle* results, int32_t count);
/* Gives every `state` its first value again. Bindings stay. */
CLW_API clw_status clw_formula_reset(clw_handle formula);

/* The catalogue of the language's functions, which needs no device. With a function of "" or NULL, "names" lists them
   all, separated by commas. A function has "subject", "signature", "arguments" (a line each, as in "axis=-1"),
   "results" (their names, if it has several; "..." if its arguments decide them), "aliases" ("np.sum", and ".sum" for a method), "help",
   "example", "example_result", "stream_help", and "stream", which
   is "pointwise", "continuous", "per block", "refused" or "constant". */
CLW_API clw_status clw_function_text(const char* function, const char* property, char* text, int32_t size);
CLW_API clw_status clw_function_text_length(const char* function, const char* property, int32_t* length);

#endif
