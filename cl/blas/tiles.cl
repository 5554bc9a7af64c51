// Which tile of a matrix product a work-group computes. A tile has TILE_ROWS by TILE_COLUMNS values. A product with too
// few tiles to fill the device is cut into PIECES of SPAN terms, whose results are added afterwards.

// Groups go down a stripe of this many rows of tiles before they go right, so that those running at one time share
// most of what they read.
#define STRIPE 8

typedef struct {
    place_t at;
    index_t piece, row, column;  // counted in tiles
} tile_t;

INLINE tile_t find_tile(PARAMETERS) {
    index_t batch = GROUP_ID;
    index_t within = take_digit(&batch, TILES_DOWN * TILES_ACROSS);
    tile_t tile;
    tile.piece = take_digit(&batch, PIECES);
    tile.at = locate(ARGUMENTS, batch);
    const index_t top = within / (STRIPE * TILES_ACROSS) * STRIPE;
    within -= top * TILES_ACROSS;
    tile.row = top + take_digit(&within, min((index_t)STRIPE, TILES_DOWN - top));
    tile.column = within;
    if (LEFT_ABOVE == 0) tile.row = TILES_DOWN - 1 - tile.row;  // the tiles with the most terms go first
    return tile;
}

// A symmetric result needs only the tiles that touch its triangle, which has BELOW and ABOVE diagonals.
INLINE bool is_wanted(PARAMETERS, tile_t tile) {
    const index_t lead = tile.row * TILE_ROWS - tile.column * TILE_COLUMNS;
    return lead - TILE_COLUMNS < BELOW && -lead - TILE_ROWS < ABOVE;
}

typedef struct {
    index_t first, end;
} terms_t;

// The terms of the tile's piece, less those for which its rows of the left factor lie outside of that one's diagonals.
// They are counted in `parts` for each of the product's TERMS, and start at a multiple of `grain`.
INLINE terms_t terms_of(PARAMETERS, tile_t tile, int parts, int grain) {
    const index_t top = tile.row * TILE_ROWS;
    const index_t first = max(max(top - LEFT_BELOW, (index_t)0) * parts / grain * grain, tile.piece * SPAN);
    const index_t end = (min(top + TILE_ROWS, TERMS - LEFT_ABOVE) + LEFT_ABOVE) * parts;
    const terms_t terms = {first, min(end, (tile.piece + 1) * SPAN)}, none = {0, 0};
    if (is_wanted(ARGUMENTS, tile) && terms.first < terms.end) return terms;
    return none;
}

// `row` and `column` count values within the tile.
INLINE void deliver(PARAMETERS, tile_t tile, int row, int column, value_t value) {
    const index_t i = tile.row * TILE_ROWS + row;
    const index_t j = tile.column * TILE_COLUMNS + column;
    if (i < ROWS && j < COLUMNS) store(ARGUMENTS, tile.at, tile.piece, i, j, value);
}
