// Each row of TERMS flags is cut into tiles. Bit k of a tile's word t is its flag k * WORDS + t, so that neighbouring
// work-items or lanes read neighbouring flags.

#define WORDS 256
#define TILE (32 * WORDS)

// The row-major position of a tile's first flag.
#define START_OF_TILE(tile) ((long)((tile) / TILES_IN_ROW) * TERMS + (long)((tile) % TILES_IN_ROW) * TILE)
