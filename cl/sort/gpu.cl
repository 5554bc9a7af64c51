// A stable radix sort of a tile of unsigned keys in local memory, by their BITS from SHIFT on. With PLACES, each key
// takes its position along. Without SPAN, the tile is a whole row of TERMS. With it, this is one pass over a long row:
// a group takes a chunk of SPAN tile by tile, and sends the keys of each digit to where `start_of` says.

#include "prelude.cl"

#include "generated/hooks"

#define TILE (GROUP_SIZE * EACH)
#define PADDED(n) ((n) + (n) / 32)  // so that runs of neighbouring work-items start in different banks
#define PARTS (GROUP_SIZE < 16 ? GROUP_SIZE : 16)
#define DIGIT(key) ((int)((key) >> SHIFT) & 255)
#define EACH_KEY _Pragma("unroll") for (int i = 0; i < EACH; ++i)

// A round takes four bits. Each work-item counts its own keys: digit d in word d % 8, and in the half d / 8 of it.
#define COUNTER(digit) PADDED(((digit)&7) * GROUP_SIZE + item)
#define HALF(digit) (((digit)&8) * 2)

KERNEL void sort_gpu(KERNEL_PARAMETERS) {
    SHARED KEY keys[PADDED(TILE) + 1];
    SHARED int places[PLACES ? PADDED(TILE) + 1 : 1];
    SHARED uint counters[PADDED(8 * GROUP_SIZE) + 1], sums[PADDED(GROUP_SIZE) + 1], part_sums[PARTS];
    const int item = get_local_id(0);
    const place_t at = locate(ARGUMENTS, GROUP_ID);
#ifdef SPAN
    SHARED int next[256], moves[256];
    for (int digit = item; digit < 256; digit += GROUP_SIZE) next[digit] = start_of(ARGUMENTS, at, digit);
    const index_t begin = at.i[AXIS] * SPAN, end = min(begin + SPAN, TERMS);
#else
    const index_t begin = 0, end = TERMS;
#endif
    for (index_t first = begin; first < end; first += TILE) {
        const int count = min((index_t)TILE, end - first);
        KEY own[EACH];
        EACH_KEY own[i] = key_at(ARGUMENTS, at, first + min(item + i * GROUP_SIZE, count - 1));
        EACH_KEY {
            const int n = item + i * GROUP_SIZE;
            keys[PADDED(n)] = n < count ? own[i] : ~(KEY)0;
            if (PLACES) places[PADDED(n)] = place_at(ARGUMENTS, at, first + min(n, count - 1));
        }
        barrier(CLK_LOCAL_MEM_FENCE);

#pragma unroll 1
        for (int bit = 0; bit < BITS; bit += 4) {
            int own_places[EACH], ranks[EACH];
#pragma unroll
            for (int word = 0; word < 8; ++word) counters[COUNTER(word)] = 0;
            EACH_KEY {
                own[i] = keys[PADDED(item * EACH + i)];
                own_places[i] = PLACES ? places[PADDED(item * EACH + i)] : 0;
            }
            EACH_KEY {
                const int digit = own[i] >> (SHIFT + bit);
                const uint counts = counters[COUNTER(digit)];
                ranks[i] = counts >> HALF(digit) & 0xFFFF;
                counters[COUNTER(digit)] = counts + (1 << HALF(digit));
            }
            barrier(CLK_LOCAL_MEM_FENCE);

            uint earlier[8], sum = 0;
#pragma unroll
            for (int i = 0; i < 8; ++i) earlier[i] = sum, sum += counters[PADDED(8 * item + i)];
            sums[PADDED(item)] = sum;
            barrier(CLK_LOCAL_MEM_FENCE);
            if (item < PARTS) {
                uint parts[GROUP_SIZE / PARTS], total = 0;
#pragma unroll
                for (int i = 0; i < GROUP_SIZE / PARTS; ++i) parts[i] = sums[PADDED(item * (GROUP_SIZE / PARTS) + i)];
#pragma unroll
                for (int i = 0; i < GROUP_SIZE / PARTS; ++i)
                    sums[PADDED(item * (GROUP_SIZE / PARTS) + i)] = total, total += parts[i];
                part_sums[item] = total;
            }
            barrier(CLK_LOCAL_MEM_FENCE);
            uint base = sums[PADDED(item)], total = 0;
#pragma unroll
            for (int part = 0; part < PARTS; ++part) {
                const uint of_part = part_sums[part];
                base += part < item / (GROUP_SIZE / PARTS) ? of_part : 0;
                total += of_part;
            }
#pragma unroll
            for (int i = 0; i < 8; ++i) counters[PADDED(8 * item + i)] = base + (total << 16) + earlier[i];
            barrier(CLK_LOCAL_MEM_FENCE);

            EACH_KEY {
                const int digit = own[i] >> (SHIFT + bit);
                ranks[i] += counters[COUNTER(digit)] >> HALF(digit) & 0xFFFF;
            }
            EACH_KEY {
                keys[PADDED(ranks[i])] = own[i];
                if (PLACES) places[PADDED(ranks[i])] = own_places[i];
            }
            barrier(CLK_LOCAL_MEM_FENCE);
        }

        EACH_KEY own[i] = keys[PADDED(item + i * GROUP_SIZE)];
#ifdef SPAN
        uint ends_of_digits = 0;
        EACH_KEY {
            const int n = item + i * GROUP_SIZE, digit = DIGIT(own[i]);
            if (n == 0 || DIGIT(keys[PADDED(max(n - 1, 0))]) != digit) moves[digit] = next[digit] - n;
            ends_of_digits |= (uint)(n == TILE - 1 || DIGIT(keys[PADDED(n + 1)]) != digit) << i;
        }
        barrier(CLK_LOCAL_MEM_FENCE);
#endif
        EACH_KEY {
            const int n = item + i * GROUP_SIZE;
            int to = n;
#ifdef SPAN
            to += moves[DIGIT(own[i])];
            if (ends_of_digits >> i & 1) next[DIGIT(own[i])] = to + 1;
#endif
            if (n < count) store(ARGUMENTS, at, to, own[i], PLACES ? places[PADDED(n)] : 0);
        }
        barrier(CLK_LOCAL_MEM_FENCE);
    }
}
