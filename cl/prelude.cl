// The start of every kernel of the library.

#ifdef cl_khr_fp64
#pragma OPENCL EXTENSION cl_khr_fp64 : enable
#endif

#include "generated/definitions"

#ifdef WIDE_INDEX
typedef long index_t;
typedef ulong uindex_t;
#else
typedef int index_t;
typedef uint uindex_t;
#endif

// Mesa inlines everything by itself. Where clang has done so before, version 25.0 loses stores to structs.
#ifdef MESA
#define INLINE static inline
#else
#define INLINE static inline __attribute__((always_inline))
#endif
// PoCL compiles three copies of a kernel, which share such a function. With it, NVIDIA's compiler gets the CPU
// schedule's real transform of 46 wrong.
#ifdef __NV_CL_C_VERSION
#define NOINLINE inline __attribute__((always_inline))
#else
#define NOINLINE __attribute__((noinline))
#endif
#define KERNEL kernel __attribute__((reqd_work_group_size(GROUP_SIZE, 1, 1)))

// A kernel with too many groups for one launch is launched in parts.
#ifndef FIRST_GROUP
#define FIRST_GROUP 0
#endif
#define GROUP_ID (FIRST_GROUP + (index_t)get_group_id(0))
#define ITEM_ID (GROUP_ID * GROUP_SIZE + (index_t)get_local_id(0))

// Local memory whose values are kept across a barrier and then overwritten. PoCL 7 would load them again after the
// barrier, unless they are volatile.
#ifdef POCL_DEVICE_ADDRESS_BITS
#define SHARED volatile local
#else
#define SHARED local
#endif

// On a CPU, the lanes whose values wait in private arrays between two loops.
#define STRIP 256

// Kahan's step: `excess` is what rounding has added to the total so far.
#define ADD_COMPENSATED(type, total, excess, term)                           \
    {                                                                        \
        const type corrected = (term) - (excess), sum = (total) + corrected; \
        (excess) = isfinite(sum) ? (sum - (total)) - corrected : (type)0;    \
        (total) = sum;                                                       \
    }

// Removes the last digit of *flat, written in this base, and returns it.
INLINE index_t take_digit(index_t* flat, index_t base) {
    const index_t rest = (uindex_t)*flat / (uindex_t)base;
    const index_t digit = *flat - rest * base;
    *flat = rest;
    return digit;
}

// Mesa 25.0's fmod of doubles is not exact. Its llvmpipe, on a CPU with only AVX2, also gets their rint and trunc wrong
// at ties and from 2^24 on.
#if defined(MESA) && defined(cl_khr_fp64)
#define OVERLOADED INLINE __attribute__((overloadable))
OVERLOADED float mended_rint(float x) { return rint(x); }
OVERLOADED double mended_rint(double x) {
    const double whole = floor(fabs(x)), rest = fabs(x) - whole;
    const bool is_odd = 2 * floor(whole / 2) != whole;
    return copysign(rest > 0.5 || (rest == 0.5 && is_odd) ? whole + 1 : whole, x);
}
OVERLOADED float mended_trunc(float x) { return trunc(x); }
OVERLOADED double mended_trunc(double x) { return copysign(floor(fabs(x)), x); }
OVERLOADED float mended_fmod(float a, float b) { return fmod(a, b); }
// Long division in binary, in which no subtraction rounds.
OVERLOADED double mended_fmod(double a, double b) {
    if (!isfinite(a) || !(fabs(b) > 0)) return NAN;
    double rest = fabs(a), step = fabs(b);
    while (2 * step <= rest) step *= 2;
    for (; rest >= fabs(b); step /= 2) rest -= rest >= step ? step : 0;
    return copysign(rest, a);
}
#undef rint
#undef trunc
#undef fmod
#define rint mended_rint
#define trunc mended_trunc
#define fmod mended_fmod
#endif

#include "generated/libraries"
