#include "figure/depict/cloud.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace vecscope {

void shadeByHeight(std::span<Dot> dots) {
    constexpr size_t sampled = 2000;
    constexpr double darkest = 0.5;
    constexpr double lightest = 1.62;
    if (dots.empty()) return;
    std::vector<double> heights;
    double reach = 0;
    for (size_t i = 0; i < dots.size(); i += 1 + dots.size() / sampled) {
        heights.push_back(dots[i].at.z);
        reach = std::max(reach, glm::distance(dots[i].at, dots[0].at));
    }
    // A few stray points must not use up the range.
    std::ranges::sort(heights);
    const double low = heights[heights.size() / 50];
    const double high = heights[heights.size() - 1 - heights.size() / 50];
    if (!(high - low > 1e-9 * reach)) return;
    for (Dot& dot : dots)
        dot.color =
            dot.color.shaded(glm::mix(darkest, lightest, std::clamp((dot.at.z - low) / (high - low), 0.0, 1.0)));
}

} // namespace vecscope
