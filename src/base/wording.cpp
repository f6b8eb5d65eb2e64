#include "base/wording.hpp"

#include "base/unicode.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <vector>

namespace vecscope {
namespace {

/// The optimal string alignment distance: how many edits take one word to the other, where a swap of neighbours is one
/// and a change of case is none.
size_t editDistance(const std::string& a, const std::string& b) {
    std::vector<std::vector<size_t>> cost(a.size() + 1, std::vector<size_t>(b.size() + 1));
    for (size_t i = 0; i <= a.size(); ++i) {
        for (size_t k = 0; k <= b.size(); ++k) {
            if (i == 0 || k == 0) {
                cost[i][k] = i + k;
                continue;
            }
            cost[i][k] =
                std::min({cost[i - 1][k] + 1, cost[i][k - 1] + 1, cost[i - 1][k - 1] + (a[i - 1] == b[k - 1] ? 0 : 1)});
            if (i > 1 && k > 1 && a[i - 1] == b[k - 2] && a[i - 2] == b[k - 1])
                cost[i][k] = std::min(cost[i][k], cost[i - 2][k - 2] + 1);
        }
    }
    return cost[a.size()][b.size()];
}

} // namespace

std::string suggest(std::string_view typed, std::span<const std::string_view> candidates, std::string fallback) {
    constexpr size_t longestWord = 64;
    if (typed.size() > longestWord) return fallback;
    const std::string word = lowercase(typed);
    // A candidate must be fewer edits away than this: a longer word may have more slips in it.
    size_t least = std::min<size_t>(1 + word.size() / 3, 3);
    bool isFound = false;
    for (const std::string_view candidate : candidates) {
        if (std::max(candidate.size(), word.size()) - std::min(candidate.size(), word.size()) > least) continue;
        // Of two that are equally near, a word that was left unfinished is the likelier.
        if (const size_t distance = editDistance(word, lowercase(candidate));
            distance < least || (distance == least && isFound && candidate.starts_with(word))) {
            least = distance;
            isFound = true;
            fallback = fmt::format("did you mean '{}'?", candidate);
        }
    }
    return fallback;
}

std::string listed(std::span<const std::string_view> items, std::string_view lastJoint) {
    if (items.size() < 2) return items.empty() ? "" : std::string(items[0]);
    return fmt::format("{} {} {}", fmt::join(items.first(items.size() - 1), ", "), lastJoint, items.back());
}

} // namespace vecscope
