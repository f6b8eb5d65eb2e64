#pragma once

#include "base/rect.hpp"
#include "render/vector/region.hpp"

#include <algorithm>
#include <cmath>

namespace vecscope {

/// Finds which of many boxes on screen meet another, through a uniform grid.
class BoxIndex {
public:
    BoxIndex(const Rect& area, std::vector<Box2> boxes)
        : area_(area), boxes_(std::move(boxes)), lastQuery_(boxes_.size()) {
        double covered = 0;
        for (const Box2& box : boxes_)
            covered += std::min((box.high.x - box.low.x) * (box.high.y - box.low.y) / (area.size.x * area.size.y), 1.0);
        // Cells about as large as the boxes, so that each box lies in only a few.
        const auto count = static_cast<double>(boxes_.size());
        side_ =
            static_cast<int>(std::clamp(std::sqrt(std::min(count * 4, count / std::max(covered, 1e-9))), 1.0, 700.0));
        cells_.resize(static_cast<size_t>(side_) * side_);
        for (size_t i = 0; i < boxes_.size(); ++i)
            forEachCell(boxes_[i],
                        [&](std::vector<std::uint32_t>& cell) { cell.push_back(static_cast<std::uint32_t>(i)); });
    }

    /// Calls `visit` once with the index of each box that meets this one. `visit` must not query the index.
    template <class Visit> void forEachMeeting(const Box2& box, const Visit& visit) {
        ++queries_;
        forEachCell(box, [&](const std::vector<std::uint32_t>& cell) {
            for (const std::uint32_t i : cell) {
                if (lastQuery_[i] != queries_ && boxes_[i].meets(box)) visit(size_t{i});
                lastQuery_[i] = queries_;
            }
        });
    }

private:
    template <class Visit> void forEachCell(const Box2& box, const Visit& visit) {
        const auto cellOf = [&](const glm::dvec2& p) {
            return glm::ivec2(
                glm::clamp((p - area_.origin) / area_.size * static_cast<double>(side_), 0.0, side_ - 1.0));
        };
        const glm::ivec2 low = cellOf(box.low);
        const glm::ivec2 high = cellOf(box.high);
        for (int y = low.y; y <= high.y; ++y) {
            for (int x = low.x; x <= high.x; ++x) visit(cells_[static_cast<size_t>(y) * side_ + x]);
        }
    }

    Rect area_;
    std::vector<Box2> boxes_;
    std::vector<size_t> lastQuery_;
    size_t queries_ = 0;
    int side_ = 1;
    std::vector<std::vector<std::uint32_t>> cells_;
};

/// A topological sort by depth-first search. Each item comes after all that `behind` lists for it, as far as cycles
/// allow, and otherwise in the order of the indices.
inline std::vector<size_t> backToFront(const std::vector<std::vector<std::uint32_t>>& behind) {
    std::vector<size_t> order;
    std::vector<bool> seen(behind.size());
    std::vector<std::pair<size_t, size_t>> path;
    const auto enter = [&](size_t item) {
        if (!seen[item]) path.emplace_back(item, 0);
        seen[item] = true;
    };
    for (size_t root = 0; root < behind.size(); ++root) {
        for (enter(root); !path.empty();) {
            auto& [item, next] = path.back();
            if (next < behind[item].size()) {
                enter(behind[item][next++]);
            } else {
                order.push_back(item);
                path.pop_back();
            }
        }
    }
    return order;
}

} // namespace vecscope
