// The arithmetic of lengths.
#pragma once

#include <cstdint>
#include <vector>

namespace clw {

// 1 for 1.
int64_t largest_prime_factor(int64_t n);
// Each way to make the passes of a length, the largest first: its primes over `largest`, then the fewest radices up to
// `largest`. The most even way comes first. Length 1 gives {1}.
std::vector<std::vector<int>> radix_choices(int64_t length, int largest);
// The largest divisor whose power does not exceed n.
int64_t divisor_up_to_root(int64_t n, int power);
// The powers of a prime's least primitive root: each of 1 to prime - 1 once.
std::vector<int> rader_order(int prime);
// The lengths from `least` to the next power of two that are a power of two times 1, 3, 5, 7, 9 or 15, in rising order.
std::vector<int64_t> fast_lengths_from(int64_t least);

}  // namespace clw
