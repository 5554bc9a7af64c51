// Leaves the total of the first `count` tuples in the first. Halving keeps the loop in vectors, and a sum's error
// small.
INLINE void join_lanes(int stage, TUPLES_SPACE tuples_t* totals, int count) {
    while (count > 1) {
        const int pairs = count / 2;
        count -= pairs;
        for (int l = 0; l < pairs; ++l) {
            tuple_t total, other;
            get_tuple(stage, totals, l, &total);
            get_tuple(stage, totals, count + l, &other);
            combine(stage, false, &total, &other);
            put_tuple(stage, totals, l, &total);
        }
    }
}
