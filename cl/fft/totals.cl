// The totals of fft/gpu.cl and fft/tile.cl, which are in registers, and their hooks.

#define TUPLES GROUP_SIZE
#define TUPLES_SPACE SHARED
#define TOTAL(name) done->name
#include "tuples.cl"

#ifdef FOLDS_BINS
#define TOTAL_OF(i) 0
#define TAKE(next) combine(0, false, total, next);
#else
#define TOTAL_OF(i) (i)
#define TAKE(next) combine(0, true, total, next);
#endif

#include "generated/hooks"

#ifdef FOLDS_BINS
#include "fold/items.cl"
#endif

INLINE void clear_totals(PARAMETERS, tuple_t* totals, int count) {
#ifdef FOLDING
#pragma unroll
    for (int i = 0; i < count; ++i) clear(ARGUMENTS, 0, &totals[i]);
#endif
}
