/* Arrays in device memory: row-major, of rank 0 to 8, complex values interleaved. */
#ifndef CLWIRE_ARRAY_H
#define CLWIRE_ARRAY_H

#include "base.h"

/* Element types: LabVIEW's type codes, and interleaved 16-bit I/Q as digitizers deliver it. */
#define CLW_I8 1
#define CLW_I16 2
#define CLW_I32 3
#define CLW_I64 4
#define CLW_U8 5
#define CLW_U16 6
#define CLW_U32 7
#define CLW_U64 8
#define CLW_F32 9
#define CLW_F64 10
#define CLW_C64 12
#define CLW_C128 13
#define CLW_IQ16 32

#define CLW_MAX_RANK 8

/* A new array reads as zeros. */
CLW_API clw_status clw_array_create(clw_handle context, int32_t type, const int32_t* shape, int32_t rank,
                                    clw_handle* array);
/* Any output may be NULL. Entries of shape past the rank are set to 0. */
CLW_API clw_status clw_array_info(clw_handle array, int32_t* type, int32_t shape[8], int32_t* rank);
/* bytes must be the array's size; the host side is dense and row-major, also for a view. */
CLW_API clw_status clw_array_write(clw_handle array, const void* data, int64_t bytes);
CLW_API clw_status clw_array_read(clw_handle array, void* data, int64_t bytes);
/* Pinned host memory, which writes and reads on this context's device move at the bus's full rate. Its content is
   undefined. It stays valid until clw_release(*loan), even through a release of the context, or clw_shutdown. */
CLW_API clw_status clw_host_allocate(clw_handle context, int64_t bytes, void** data, clw_handle* loan);

/* Sets every element. The type must be able to hold the value. */
CLW_API clw_status clw_array_fill(clw_handle array, double re, double im);
/* Copies, converting to `type` (0: the given result's type, else the source's). A conversion to integers rounds toward
   zero and saturates, and NaN gives 0. Complex to real is refused. */
CLW_API clw_status clw_array_copy(clw_handle source, int32_t type, clw_handle* result);

/* Views share storage and keep it alive. A negative start counts from the end; step may be negative. */
CLW_API clw_status clw_array_slice(clw_handle array, int32_t axis, int32_t start, int32_t count, int32_t step,
                                   clw_handle* view);
CLW_API clw_status clw_array_transpose(clw_handle array, int32_t axis_a, int32_t axis_b, clw_handle* view);
/* One entry of shape may be -1: whatever is left. Refused where the elements would have to move. */
CLW_API clw_status clw_array_reshape(clw_handle array, const int32_t* shape, int32_t rank, clw_handle* view);
/* Sees neighbouring pairs of F32, F64 or I16 as C64, C128 or IQ16, which halves the last axis; and the reverse. */
CLW_API clw_status clw_array_as_complex(clw_handle array, clw_handle* view);
CLW_API clw_status clw_array_as_pairs(clw_handle array, clw_handle* view);

#endif
