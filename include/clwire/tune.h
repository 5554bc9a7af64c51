/* Tuning: measuring which back end and kernel is fastest on a device, and keeping the winners in a file. */
#ifndef CLWIRE_TUNE_H
#define CLWIRE_TUNE_H

#include "base.h"

/* Makes a tuner for the context's device; nothing is measured yet. `problems` is "" or NULL for all of BLAS, or a
   comma-separated list of FFTs and of words that BLAS problems' names must have: "fft c64 1000, gemm f64, dot".
   No measurement starts once the tuner's steps have taken budget_seconds in all.
   Its properties: "progress" (0 to 1), "latest" (a line on the latest step), "report" (the winners so far), "file". */
CLW_API clw_status clw_tuner_create(clw_handle context, const char* problems, double budget_seconds, clw_handle* tuner);
/* Checks and times one candidate. Call it until *done is 1. Winners are stored as they are found, so stopping early
   loses none. They apply to this context at once, and to contexts opened later. */
CLW_API clw_status clw_tuner_step(clw_handle tuner, int32_t* done);
/* Removes the tuning file of the context's device, which brings the defaults back. */
CLW_API clw_status clw_tuning_reset(clw_handle context);

#endif
