/* Contexts: one in-order queue of work on one device, with its own options and memory pool. */
#ifndef CLWIRE_CONTEXT_H
#define CLWIRE_CONTEXT_H

#include "base.h"

/* device: "" or NULL (CLWIRE_DEVICE if set, else the best), "gpu", "cpu", an index, or part of a name. */
CLW_API clw_status clw_open(const char* device, clw_handle* context);
/* Waits until all queued work has ended. */
CLW_API clw_status clw_finish(clw_handle context);
/* Makes the calls now waiting in this context return CLW_ERROR_CANCELLED. Work that is queued still runs, and later
   calls are not affected. */
CLW_API clw_status clw_cancel(clw_handle context);
/* Runs a small job whose answer is known, with the context's back ends and precision. `name` is a line of the
   context's text "known_answers". A right answer has an error of at most 64 times the precision's epsilon. */
CLW_API clw_status clw_known_answer(clw_handle context, const char* name, double* relative_error);

#endif
