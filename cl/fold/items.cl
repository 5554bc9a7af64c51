// Joins the totals of `lanes` work-items, which are `step` apart, through local memory. Each of them gets the result,
// unless it is `only_first`. Every work-item of the group calls it; one that has no part has a lane past the last.
INLINE void join_items(int stage, SHARED tuples_t* shared, tuple_t* total, int lane, int lanes, int step,
                       bool only_first) {
    const int item = get_local_id(0), side = min(lanes, lanes > 64 ? 16 : 8);
    tuple_t other;
    put_tuple(stage, shared, item, total);
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < side && side < lanes) {
        for (int apart = side; apart < lanes; apart += side) {
            if (lanes % side != 0 && lane + apart >= lanes) break;
            get_tuple(stage, shared, item + apart * step, &other);
            combine(stage, false, total, &other);
        }
        put_tuple(stage, shared, item, total);
    }
    barrier(CLK_LOCAL_MEM_FENCE);
    if (lane < (only_first ? 1 : lanes)) {
        get_tuple(stage, shared, item - lane * step, total);
        for (int next = 1; next < side; ++next) {
            get_tuple(stage, shared, item + (next - lane) * step, &other);
            combine(stage, false, total, &other);
        }
    }
}
