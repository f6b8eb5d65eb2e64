#pragma once

#include "picking/clicks.hpp"
#include "picking/findings.hpp"

#include <span>

namespace vecscope {

struct HitFindings {
    Findings ofHits;
    Findings ofNormals;
    std::optional<size_t> firstWrong; ///< The index of a click.
};

/// Judges each click's report against that click's own ray, right or not.
[[nodiscard]] HitFindings judgeHits(const Evidence& evidence);

/// The nearest of the targets that a ray hits, as an index. None if it misses them all.
[[nodiscard]] std::optional<size_t> nearestTarget(const Linear& ray, std::span<const Shape> targets);

} // namespace vecscope
