/* Formulas: a whole signal chain in one text, in NumPy's terms, run in as few kernels as it can be. */
#ifndef CLWIRE_FORMULA_H
#define CLWIRE_FORMULA_H

#include "base.h"

/* Checks the syntax and the functions' names. Bind the inputs by name with clw_set_array and clw_set_number.
   The formula's texts are "inputs", "outputs", "parts" and, after a run, "plan", "members" and "truths". */
CLW_API clw_status clw_formula_create(clw_handle context, const char* text, clw_handle* formula);
/* names: assigned names, comma-separated, one a result; "" or NULL is the last statement's value.
   A result that is a list, such as x[x > 0], takes its new length in each run; see clw_array_info. */
CLW_API clw_status clw_formula_run(clw_handle formula, const char* names, clw_handle* results, int32_t count);
/* Takes the array that is bound to `input` ("" or NULL: "x") as the next block of a signal, which runs along its last
   axis. Blocks may have any lengths, and the results are those of a stream. Each is a new array; what `results` held is
   not read. The signal has states of its own, apart from those of clw_formula_run. */
CLW_API clw_status clw_formula_run_block(clw_handle formula, const char* input, const char* names, clw_handle* results,
                                         int32_t count);
/* Ends that signal. The results are what has waited for later samples, as new arrays, or all 0 if nothing has. */
CLW_API clw_status clw_formula_flush(clw_handle formula, clw_handle* results, int32_t count);
/* Describes a result of the latest run, block or flush. Given the dt of the inputs' last axis, `step` is the dt or df
   of the result's last axis, or 0 if it has none. `time_axis` is the one along which the results of blocks join, or -1.
   `is_regular` is 1 if it has values at a fixed rate there. Any output may be NULL. */
CLW_API clw_status clw_formula_result_info(clw_handle formula, int32_t index, double dt, double* step,
                                           int32_t* time_axis, int32_t* is_regular);
/* Gives every `state` its first value again, and drops a signal that has not been flushed. Bindings stay. */
CLW_API clw_status clw_formula_reset(clw_handle formula);

/* The catalogue of the language's functions, which needs no device. With a function of "" or NULL, "names" lists them
   all, separated by commas. A function has "subject", "signature", "arguments" (a line each, as "axis=-1" or "*"),
   "results" (their names, if it has several; "..." if its arguments decide them), "aliases" ("np.sum", and ".sum" for a
   method), "help", "example", "example_result", "stream_help", and "stream", which is "pointwise", "continuous", "per
   block", "refused" or "constant". */
CLW_API clw_status clw_function_text(const char* function, const char* property, char* text, int32_t size);
CLW_API clw_status clw_function_text_length(const char* function, const char* property, int32_t* length);

#endif
