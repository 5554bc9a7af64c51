/* Your own OpenCL C kernels. Arguments are bound by name and checked against the kernel's declaration. */
#ifndef CLWIRE_KERNEL_H
#define CLWIRE_KERNEL_H

#include "base.h"

/* name: the kernel function; "" or NULL where the source has only one. options: "" or NULL, or -D NAME[=VALUE],
   -I FOLDER, -w, -Werror, -g and the -cl- options. Kernels of one source and options compile once.
   clw_get_text reads a kernel's "arguments", "build_log", "max_work_group_size", ... */
CLW_API clw_status clw_kernel_create(clw_handle context, const char* source, const char* name, const char* options,
                                     clw_handle* kernel);
/* The same for the source in a file. An #include finds the files beside it. */
CLW_API clw_status clw_kernel_create_from_file(clw_handle context, const char* path, const char* name,
                                               const char* options, clw_handle* kernel);

/* Binds an array to a kernel's argument or the input of a formula or a stream; clw_set_number binds a number. It stays
   bound until bound again, so parallel loops each make their own kernel or formula, which costs no second compile.
   Kernels and formulas do not keep the array alive: after its release, a run is refused. */
CLW_API clw_status clw_set_array(clw_handle object, const char* name, clw_handle array);
/* Binds a whole number, exactly also beyond 2^53. */
CLW_API clw_status clw_kernel_set_integer(clw_handle kernel, const char* name, int64_t value);
/* Binds `count` values of an element type, converted to the declared type: the components of a vector (a complex value
   is two), one CLW_U64, or the bytes of a struct as CLW_U8. */
CLW_API clw_status clw_kernel_set_values(clw_handle kernel, const char* name, int32_t type, const void* values,
                                         int32_t count);
/* Gives a `local` pointer this many bytes in each work-group. */
CLW_API clw_status clw_kernel_set_local(clw_handle kernel, const char* name, int64_t bytes);

/* rank is 1 to 3, and global[0] is get_global_id(0); a size of 0 does nothing. local may be NULL; else it must divide
   global. A kernel sees dense arrays: another view is copied in, and back unless const. Writable arguments that partly
   overlap are refused. */
CLW_API clw_status clw_kernel_run(clw_handle kernel, const int32_t* global, const int32_t* local, int32_t rank);
/* The same, with get_global_id(i) counting from offset[i]. */
CLW_API clw_status clw_kernel_run_offset(clw_handle kernel, const int32_t* offset, const int32_t* global,
                                         const int32_t* local, int32_t rank);

#endif
