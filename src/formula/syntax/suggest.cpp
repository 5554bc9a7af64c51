#include <algorithm>

#include "core/text.hpp"
#include "formula/syntax/syntax.hpp"

namespace clw::formula {
namespace {

constexpr size_t longest_compared = 64;

// Insertions, deletions, changes and swaps of neighbours.
size_t edits(const std::string& a, const std::string& b) {
    std::vector<std::vector<size_t>> cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
    for (size_t i = 0; i <= a.size(); ++i) {
        for (size_t j = 0; j <= b.size(); ++j) {
            if (i == 0 || j == 0) {
                cost[i][j] = i + j;
                continue;
            }
            cost[i][j] =
                std::min({cost[i - 1][j] + 1, cost[i][j - 1] + 1, cost[i - 1][j - 1] + (a[i - 1] == b[j - 1] ? 0 : 1)});
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                cost[i][j] = std::min(cost[i][j], cost[i - 2][j - 2] + 1);
        }
    }
    return cost.back().back();
}

}  // namespace

std::string suggest(std::string_view name, const std::vector<std::string>& candidates) {
    const std::string wanted = fold(name.substr(0, longest_compared));
    std::string best;
    // A short name is near to many that it has nothing to do with.
    size_t least = wanted.size() <= 2 ? 1 : wanted.size() <= 5 ? 2 : 3;
    for (const std::string& candidate : candidates) {
        const size_t distance = edits(wanted, fold(candidate.substr(0, longest_compared)));
        if (distance >= least || distance >= std::max(wanted.size(), candidate.size()) || candidate == name) continue;
        least = distance;
        best = candidate;
    }
    return best.empty() ? "" : fmt::format("; did you mean `{}`?", best);
}

}  // namespace clw::formula
