/* Streams: a formula run on block after block of a signal, with upload, compute and download overlapped. */
#ifndef CLWIRE_STREAM_H
#define CLWIRE_STREAM_H

#include "base.h"

/* In the place of a block's number: the signal has ended. */
#define CLW_STREAM_END (-1)

/* Timeouts are in milliseconds; -1 is none. A wait also ends with clw_cancel of one of the stream's contexts, with the
   release of one or of the stream, and when a device fails. Its message then names the blocks not delivered. */

/* The stream belongs to the first context, and shares its blocks among the devices of all. A block is the formula's
   input of the name `input` ("" or NULL: "x"), of this type and shape. The signal runs along `axis`, where a block may
   be shorter. names: the results, as for clw_formula_run. depth: how many blocks the stream holds; 0 for 4 a context.
   clw_set_number and clw_set_array bind the other inputs from the next block on. An array is copied at that moment.
   clw_set_text(stream, "blocks", "records") makes each block stand alone; by default they are parts of one signal.
   clw_set_number(stream, "list_room", n) refuses a block whose lists are longer than n; the default is no limit. */
CLW_API clw_status clw_stream_create(const clw_handle* contexts, int32_t context_count, const char* text,
                                     const char* input, int32_t type, const int32_t* shape, int32_t rank, int32_t axis,
                                     const char* names, int32_t depth, clw_handle* stream);
/* A full block, and its axis counted from the front. Any output may be NULL. */
CLW_API clw_status clw_stream_info(clw_handle stream, int32_t* type, int32_t shape[8], int32_t* rank, int32_t* axis);
/* Compiles and allocates now what blocks would have to wait for, and refuses a formula whose result would depend on
   where they are cut. Call it before a signal, after binding. */
CLW_API clw_status clw_stream_prepare(clw_handle stream);

/* Waits for room, and copies a block in. It is dense and row-major, and `bytes` sets its length. After any error the
   block is not in the stream. */
CLW_API clw_status clw_stream_push(clw_handle stream, const void* data, int64_t bytes, double timeout_ms);
/* Waits for room, and lends the memory of a full block. It stays valid until clw_stream_commit succeeds or
   clw_release(*loan) gives it back unused, even through a release of the stream or the context, or clw_shutdown. */
CLW_API clw_status clw_stream_borrow(clw_handle stream, double timeout_ms, void** data, clw_handle* loan);
/* Makes the first `bytes` of a borrowed block the stream's next block, and releases the loan. */
CLW_API clw_status clw_stream_commit(clw_handle loan, int64_t bytes);
/* Ends the signal, without waiting. Anything that waited for later samples is one more numbered result. Then comes
   CLW_STREAM_END, and the next block starts a new signal. */
CLW_API clw_status clw_stream_flush(clw_handle stream);

/* Waits for the next result of this name ("" or NULL: the first of names), and takes it. A block leaves the stream
   when each of its results has been taken. One of over `capacity` bytes is refused, and stays. `block` is its number,
   counted from 0, or CLW_STREAM_END with a shape of [0]. Any of the last four may be NULL. A result that
   is affected by a mistake which the device has found is taken, and gives CLW_ERROR_FORMULA. */
CLW_API clw_status clw_stream_pop(clw_handle stream, const char* name, void* data, int64_t capacity, double timeout_ms,
                                  int32_t* type, int32_t shape[8], int32_t* rank, int64_t* block);
/* The same, but it only describes the result, which stays. */
CLW_API clw_status clw_stream_peek(clw_handle stream, const char* name, double timeout_ms, int32_t* type,
                                   int32_t shape[8], int32_t* rank, int64_t* block);
/* Waits until `count` blocks and ends of signals have been ready in all, whether or not they have been taken. */
CLW_API clw_status clw_stream_wait(clw_handle stream, int64_t count, double timeout_ms);

#endif
