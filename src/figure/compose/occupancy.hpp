#pragma once

#include "picture/picture.hpp"

namespace vecscope {

/// How much ink, and which labels, lie in each small cell of a pane. The ink is kept as a summed-area table (Crow,
/// 1984), so that the ink under any box takes four look-ups.
class Occupancy {
public:
    explicit Occupancy(const PanePicture& pane);

    /// The sum of the weights of the cells under the box. Bolder marks weigh more.
    [[nodiscard]] int inkIn(const Rect& box) const;

    /// The share of the box that labels already cover.
    [[nodiscard]] double takenIn(const Rect& box) const;

    /// Notes that a label now covers the box.
    void take(const Rect& box);

private:
    [[nodiscard]] size_t indexOf(int x, int y) const { return static_cast<size_t>(y) * (cells_.x + 1) + x; }

    /// The first cell under the box, and the one past the last.
    [[nodiscard]] std::pair<glm::ivec2, glm::ivec2> cellsOf(const Rect& box) const;
    void inkPoint(const glm::dvec2& pixel, int weight);
    void inkLine(const glm::dvec2& from, const glm::dvec2& to, int weight);
    void inkDisc(const glm::dvec2& center, double radius);

    Rect rect_;
    double cellPx_;
    glm::ivec2 cells_;
    std::vector<int> sums_;
    std::vector<std::uint8_t> taken_;
};

} // namespace vecscope
