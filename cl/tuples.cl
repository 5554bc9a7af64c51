// Several values that travel together. FIELDS(DO) has DO(type, name, stage) for each; only folds have more than stage
// 0. tuples_t is TUPLES of them, as an array for each field, in the address space TUPLES_SPACE.

#define AS_FIELD(type, name, its_stage) type name;
#define AS_ARRAY(type, name, its_stage) type name[TUPLES];
#define GET_FIELD(type, name, its_stage) \
    if (its_stage == stage) tuple->name = tuples->name[place];
#define PUT_FIELD(type, name, its_stage) \
    if (its_stage == stage) tuples->name[place] = tuple->name;

typedef struct {
    FIELDS(AS_FIELD)
} tuple_t;

typedef struct {
    FIELDS(AS_ARRAY)
} tuples_t;

INLINE void get_tuple(int stage, TUPLES_SPACE const tuples_t* tuples, int place,
                      tuple_t* tuple){FIELDS(GET_FIELD)} INLINE
    void put_tuple(int stage, TUPLES_SPACE tuples_t* tuples, int place, const tuple_t* tuple) {
    FIELDS(PUT_FIELD)
}

// For folds: one lane's total takes in a later term.
#define TAKE_IN_LANE(stage, totals, lane, next)  \
    {                                            \
        tuple_t so_far;                          \
        get_tuple(stage, totals, lane, &so_far); \
        combine(stage, true, &so_far, next);     \
        put_tuple(stage, totals, lane, &so_far); \
    }
