/* Statuses, handles and the life of the library. */
#ifndef CLWIRE_BASE_H
#define CLWIRE_BASE_H

/* Conventions of every function:
   - It returns CLW_OK or a CLW_ERROR_ code. A call that is refused changes nothing.
   - It may be called from any thread, at once. Work is queued in call order in its context; a read waits for it.
   - Text is UTF-8. A text output is cut to `size` bytes on a character boundary, and terminated.
   - The `clw_handle*` result of a computation is read as well as written. Given 0, the call creates the result array.
     Given an array, it checks type and shape and writes into it. The result may be, or overlap, an input.
   - A negative axis counts from the end. Names of options and properties ignore letter case and outer spaces. */

#include <stdint.h>

#ifdef __cplusplus
#define CLW_LINKAGE extern "C"
#else
#define CLW_LINKAGE extern
#endif

#ifndef CLW_BUILDING_LIBRARY
#define CLW_API CLW_LINKAGE
#elif defined(_WIN32)
#define CLW_API CLW_LINKAGE __declspec(dllexport)
#else
#define CLW_API CLW_LINKAGE __attribute__((visibility("default")))
#endif

typedef int32_t clw_status;
typedef uint32_t clw_handle; /* 0 is none */

#define CLW_OK 0
#define CLW_ERROR_ARGUMENT (-8600)
#define CLW_ERROR_HANDLE (-8601)
#define CLW_ERROR_TYPE (-8602)
#define CLW_ERROR_SHAPE (-8603)
#define CLW_ERROR_NO_DEVICE (-8604)
#define CLW_ERROR_UNSUPPORTED (-8605)
#define CLW_ERROR_OUT_OF_MEMORY (-8606)
#define CLW_ERROR_BUILD (-8607)
#define CLW_ERROR_FORMULA (-8608)
#define CLW_ERROR_TIMEOUT (-8609)
#define CLW_ERROR_CANCELLED (-8610)
#define CLW_ERROR_DEVICE_LOST (-8611)
#define CLW_ERROR_DRIVER (-8612)
#define CLW_ERROR_FILE (-8613)
#define CLW_ERROR_LIMIT (-8614)
#define CLW_ERROR_INTERNAL (-8699)

/* Any output may be NULL. */
CLW_API clw_status clw_version(int32_t* major, int32_t* minor, int32_t* patch);

/* The message of this thread's latest call, if that failed with this status; else the newest in the process with this
   status; else the status's general text. */
CLW_API clw_status clw_error_message(clw_status status, char* text, int32_t size);
/* That message's length in bytes, without the terminator. */
CLW_API clw_status clw_error_message_length(clw_status status, int32_t* length);

/* Releases a handle of any kind, without waiting for queued work. A context takes with it all that was made in it,
   except loans. 0 does nothing. */
CLW_API clw_status clw_release(clw_handle handle);
/* Releases every handle and every OpenCL object, except loans and what they hold. It may wait for queued work. The
   library can be used again afterwards. */
CLW_API clw_status clw_shutdown(void);

/* Options, properties and counters of an object, by name. The text "properties" lists the names. The setters also bind
   a number to the input of a formula or a stream, and clw_set_number to a kernel's argument, by its exact name.
   For an input, clw_set_text refuses a whole number in digits that a double would round; bind that as an I64 array. */
CLW_API clw_status clw_set_text(clw_handle object, const char* name, const char* value);
CLW_API clw_status clw_set_number(clw_handle object, const char* name, double value);
CLW_API clw_status clw_get_text(clw_handle object, const char* name, char* text, int32_t size);
CLW_API clw_status clw_get_text_length(clw_handle object, const char* name, int32_t* length);
CLW_API clw_status clw_get_number(clw_handle object, const char* name, double* value);

#endif
