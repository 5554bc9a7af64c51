#include "fft/radices.hpp"

#include <algorithm>
#include <cmath>

namespace clw {
namespace {

// Adds every way to go on from `radices` with exactly `passes` more in falling order, none over `bound`.
void factor(int64_t length, int passes, int bound, std::vector<int>& radices, std::vector<std::vector<int>>& ways) {
    if (passes == 0 && length == 1) ways.push_back(radices);
    for (int radix = 2; radix <= bound && passes > 0; ++radix) {
        if (length % radix != 0) continue;
        radices.push_back(radix);
        factor(length / radix, passes - 1, radix, radices, ways);
        radices.pop_back();
    }
}

}  // namespace

int64_t largest_prime_factor(int64_t n) {
    for (int64_t divisor = 2; divisor * divisor <= n; ++divisor) {
        while (n % divisor == 0 && n > divisor) n /= divisor;
    }
    return n;
}

std::vector<std::vector<int>> radix_choices(int64_t length, int largest) {
    if (length == 1) return {{1}};
    std::vector<int> radices;
    for (; largest_prime_factor(length) > largest; length /= radices.back())
        radices.push_back(static_cast<int>(largest_prime_factor(length)));
    std::vector<std::vector<int>> ways;
    for (int passes = 0; ways.empty(); ++passes) factor(length, passes, largest, radices, ways);
    return ways;
}

int64_t divisor_up_to_root(int64_t n, int power) {
    int64_t best = 1;
    for (int64_t divisor = 2; std::pow(divisor, power) <= static_cast<double>(n); ++divisor) {
        if (n % divisor == 0) best = divisor;
    }
    return best;
}

std::vector<int> rader_order(int prime) {
    std::vector<int> powers;
    for (int root = 2; static_cast<int>(powers.size()) < prime - 1; ++root) {
        powers = {1};
        for (int power = root; power != 1; power = power * root % prime) powers.push_back(power);
    }
    return powers;
}

std::vector<int64_t> fast_lengths_from(int64_t least) {
    std::vector<int64_t> lengths;
    for (int64_t length : {1, 3, 5, 7, 9, 15}) {
        while (length < least) length *= 2;
        if (lengths.empty() || length < lengths.front()) lengths.push_back(length);
    }
    std::sort(lengths.begin(), lengths.end());
    return lengths;
}

}  // namespace clw
