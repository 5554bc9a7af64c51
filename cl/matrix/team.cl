// What the kernels of small matrices share. A team of TEAM work-items takes one of the COUNT matrices, and a group has
// TEAMS teams. A team's workspace has LINES lines of LENGTH values, which are its matrix's rows or columns, and a few
// notes at the end of each. Members share out the lines, and each walks along its own.
//
// On a GPU the lines of a group lie side by side, in local memory if they fit, so that neighbouring work-items touch
// neighbouring values. On a CPU a team is one work-item, which takes PER_ITEM matrices in turn, and a line is dense.
// All teams of a group pass the same barriers, whatever their values.

#include "prelude.cl"

#include "generated/hooks"

#ifdef WORKSPACE
#define WORK global
#else
#define WORK SHARED
#endif

#define TEAM_PARAMETERS PARAMETERS, WORK VALUE *work, SHARED int *vote, int member, place_t at, bool is_live
#define LINE(j) (work + (j)*LINE_STEP)
#define AT(j, i) LINE(j)[(i)*STEP]
#define REAL_AT(j, i) (*(WORK REAL*)&AT(j, i))
// The numbers from `first` to before `end` that are this member's.
#define EACH(j, first, end) for (int j = (first) + member; j < (end); j += TEAM)
// For a `for` that has barriers. Before a `do` it makes Mesa 25.0 abort.
#define ROLLED _Pragma("unroll 1")

#ifdef PER_ITEM

#define STEP 1
#define LINE_STEP LENGTH
#define SYNC()
#define EACH_ELEMENT(row, column, rows, columns) \
    for (int row = 0; row < (rows); ++row)       \
        for (int column = 0; column < (columns); ++column)
#define TEAM_FUNCTION static NOINLINE void
#define RUN_TEAMS(function)                                                                      \
    for (index_t flat = ITEM_ID * PER_ITEM; flat < min((ITEM_ID + 1) * PER_ITEM, COUNT); ++flat) \
    function(ARGUMENTS, WORKSPACE + ITEM_ID * SPACE, 0, 0, locate(ARGUMENTS, flat), true)

INLINE bool is_any_busy(SHARED int* vote, int turn, bool is_busy) { return is_busy; }

#else

#define LINE_STEP 1
#ifdef WORKSPACE
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE)
#define DECLARE_SPACE global VALUE* space = WORKSPACE + GROUP_ID * SPACE
#else
#define SYNC() barrier(CLK_LOCAL_MEM_FENCE)
#define DECLARE_SPACE local VALUE space[SPACE]
#endif
// Neighbouring members take neighbouring elements. The inner loop runs once at most.
// clang-format off
#define EACH_ELEMENT(row, column, rows, columns) \
    _Pragma("unroll 4") for (uint first = 0; first < (rows) * (columns); first += TEAM) \
        for (int row = (first + member) / (columns), column = (first + member) % (columns); row < (rows); row = (rows))
// clang-format on
#define TEAM_FUNCTION INLINE void
// A team past the last matrix takes that one again, and stores nothing.
#define RUN_TEAMS(function)                                                                                       \
    DECLARE_SPACE;                                                                                                \
    local int vote;                                                                                               \
    const uint item = get_local_id(0);                                                                            \
    const index_t flat = GROUP_ID * TEAMS + item / TEAM;                                                          \
    if (item == 0) vote = 0;                                                                                      \
    function(ARGUMENTS, space + item / TEAM * LINES, &vote, item % TEAM, locate(ARGUMENTS, min(flat, COUNT - 1)), \
             flat < COUNT)

// The same answer for the whole group, after a barrier. Turns count from 1, and another barrier lies between two.
INLINE bool is_any_busy(SHARED int* vote, int turn, bool is_busy) {
    if (is_busy) atomic_xchg(vote, turn);
    SYNC();
    return *vote == turn;
}

#endif

#include "matrix/lines.cl"
