/* What the manual's C samples may use without declaring it. */
#define CL_TARGET_OPENCL_VERSION 120
#include <CL/cl.h>
#include <clwire/clwire.h>
#include <math.h>
#include <stdio.h>

#include "check.h"

/* A sample's own names hide these. */
#define SURROUNDINGS                                      \
    clw_handle context, kernel, timer, pairs, samples, x; \
    int32_t n, channels, time;                            \
    int16_t* raw;                                         \
    float* out;                                           \
    const char *source, *text;                            \
    double seconds;
