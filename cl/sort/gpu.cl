// A stable radix sort of a tile of unsigned keys in local memory, by their BITS from SHIFT on. With PLACES, each key
// takes its position along. Without SPAN, the tile is a whole row of TERMS. With it, this is one pass over a long row:
// a group takes a chunk of SPAN tile by tile, and sends the keys of each digit to where `start_of` says.

#include "prelude.cl"

#include "generated/hooks"

#define TILE (GROUP_SIZE * EACH)
#define PARTS (GROUP_SIZE < 16 ? GROUP_SIZE : 16)
#define DIGIT(key) ((uint)((key) >> SHIFT) & 255)
#define EACH_KEY _Pragma("unroll") for (uint i = 0; i < EACH; ++i)

// Padding lets the runs of neighbouring work-items start in different banks. A run is a power of two up to 32, so an
// address is a base and a constant, which spares much of this kernel's arithmetic.
#define PADDED(n) ((n) + (n) / 32)
#define IN_RUN(i) (PADDED(item * EACH) + (i))
#define IN_ROW(i) (GROUP_SIZE % 32 ? PADDED(item + (i)*GROUP_SIZE) : PADDED(item) + (i)*PADDED(GROUP_SIZE))

// A round takes four bits. Each work-item counts its own keys: digit d in word d % 8, and in the half d / 8 of it.
typedef union {
    uint words[PADDED(8 * GROUP_SIZE) + 1];
    ushort halves[2 * (PADDED(8 * GROUP_SIZE) + 1)];
} counters_t;

KERNEL void sort_gpu(KERNEL_PARAMETERS) {
    SHARED KEY keys[PADDED(TILE) + 1];
    SHARED int places[PLACES ? PADDED(TILE) + 1 : 1];
    SHARED counters_t counters;
    SHARED uint sums[PADDED(GROUP_SIZE) + 1], part_sums[PARTS];
    const uint item = get_local_id(0);
    const place_t at = locate(ARGUMENTS, GROUP_ID);
#ifdef SPAN
    // Of each digit: where its next key goes, and its part of the sorted tile.
    SHARED int next[256], moves[256];
    SHARED ushort starts[256], ends[256];
    for (int digit = item; digit < 256; digit += GROUP_SIZE)
        next[digit] = start_of(ARGUMENTS, at, digit), starts[digit] = ends[digit] = 0;
    const index_t begin = at.i[AXIS] * SPAN, end = min(begin + SPAN, TERMS);
#else
    const index_t begin = 0, end = TERMS;
#endif
    for (index_t first = begin; first < end; first += TILE) {
        const uint count = min((index_t)TILE, end - first);
        KEY own[EACH];
        EACH_KEY own[i] = key_at(ARGUMENTS, at, first + min(item + i * GROUP_SIZE, count - 1));
        EACH_KEY {
            const uint n = item + i * GROUP_SIZE;
            keys[IN_ROW(i)] = n < count ? own[i] : ~(KEY)0;
            if (PLACES) places[IN_ROW(i)] = place_at(ARGUMENTS, at, first + min(n, count - 1));
        }
        barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll 1
        for (int bit = 0; bit < BITS; bit += 4) {
            int own_places[EACH];
            uint ranks[EACH], counter[EACH];
#pragma unroll
            for (uint word = 0; word < 8; ++word) counters.words[IN_ROW(word)] = 0;
            EACH_KEY {
                own[i] = keys[IN_RUN(i)];
                own_places[i] = PLACES ? places[IN_RUN(i)] : 0;
            }
            EACH_KEY {
                const uint digit = own[i] >> (SHIFT + bit);
                counter[i] = 2 * IN_ROW(digit & 7) + (digit >> 3 & 1);
                ranks[i] = counters.halves[counter[i]];
                counters.halves[counter[i]] = ranks[i] + 1;
            }
            barrier(CLK_LOCAL_MEM_FENCE);

            uint earlier[8], sum = 0;
#pragma unroll
            for (uint i = 0; i < 8; ++i) earlier[i] = sum, sum += counters.words[PADDED(8 * item) + i];
            sums[PADDED(item)] = sum;
            barrier(CLK_LOCAL_MEM_FENCE);
            if (item < PARTS) {
                SHARED uint* part = sums + PADDED(item * (GROUP_SIZE / PARTS));
                uint parts[GROUP_SIZE / PARTS], total = 0;
#pragma unroll
                for (uint i = 0; i < GROUP_SIZE / PARTS; ++i) parts[i] = part[i];
#pragma unroll
                for (uint i = 0; i < GROUP_SIZE / PARTS; ++i) part[i] = total, total += parts[i];
                part_sums[item] = total;
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            uint base = sums[PADDED(item)], total = 0;
#pragma unroll
            for (uint part = 0; part < PARTS; ++part) {
                const uint of_part = part_sums[part];
                base += part < item / (GROUP_SIZE / PARTS) ? of_part : 0;
                total += of_part;
            }
#pragma unroll
            for (uint i = 0; i < 8; ++i) counters.words[PADDED(8 * item) + i] = base + (total << 16) + earlier[i];
            barrier(CLK_LOCAL_MEM_FENCE);

            EACH_KEY ranks[i] += counters.halves[counter[i]];
            EACH_KEY {
                keys[PADDED(ranks[i])] = own[i];
                if (PLACES) places[PADDED(ranks[i])] = own_places[i];
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }

        EACH_KEY own[i] = keys[IN_ROW(i)];
#ifdef SPAN
        EACH_KEY {
            const uint n = item + i * GROUP_SIZE, digit = DIGIT(own[i]);
            const uint before = DIGIT(keys[PADDED(i == 0 ? max(n, 1u) - 1 : n - 1)]);
            if (before != digit) starts[digit] = ends[before] = n;
        }
        if (item == GROUP_SIZE - 1) ends[DIGIT(own[EACH - 1])] = TILE;
        barrier(CLK_LOCAL_MEM_FENCE);
        for (uint digit = item; digit < 256; digit += GROUP_SIZE) {
            const int move = next[digit] - starts[digit];
            moves[digit] = move, next[digit] = (uint)move + ends[digit];
            starts[digit] = ends[digit] = 0;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
        EACH_KEY {
            const uint n = item + i * GROUP_SIZE;
            int to = n;
#ifdef SPAN
            to += moves[DIGIT(own[i])];
#endif
            if (n < count) store(ARGUMENTS, at, to, own[i], PLACES ? places[IN_ROW(i)] : 0);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
