#include "figure/compose/cover.hpp"

#include "picture/silhouette.hpp"

#include <span>

namespace vecscope {

Cover::Cover(const PanePicture& pane)
    : lens_(pane.lens), cellPx_(std::max(lens_.rect.size.x, lens_.rect.size.y) / 200),
      cells_(glm::ivec2(lens_.rect.size / cellPx_) + 1), covered_(static_cast<size_t>(cells_.x) * cells_.y) {
    constexpr size_t mostSurfaces = 60;
    constexpr size_t sampledVertices = 1500;
    const auto firstOf = [](const auto& all) { return std::span(all).first(std::min(all.size(), +mostSurfaces)); };
    // A solid is seen through two sides, so it shows at a lower opacity than a face.
    constexpr int clearFaceAlpha = 45;
    constexpr int clearSolidAlpha = 25;
    for (const Face& face : firstOf(pane.staged.faces)) {
        std::vector<glm::dvec3> outline = face.outline;
        outline.push_back(outline.front());
        if (face.color.a > clearFaceAlpha) fillWithin({outline});
    }
    for (const Solid& solid : firstOf(pane.staged.solids)) {
        std::vector<std::vector<glm::dvec3>> outlines;
        for (Edge& edge : edgesOf(solid, lens_)) outlines.push_back(std::move(edge.points));
        if (solid.color.a > clearSolidAlpha) fillWithin(outlines);
    }
    for (const PlacedMesh& placed : firstOf(pane.staged.meshes)) {
        std::vector<std::vector<glm::dvec3>> outlines(1);
        const auto& vertices = placed.mesh->vertices();
        for (size_t i = 0; i < vertices.size(); i += 1 + vertices.size() / sampledVertices)
            outlines[0].push_back(placed.worldFromLocal * glm::dvec4(vertices[i], 1));
        // The few corners of a small mesh need not follow its edges, so each is joined to each.
        for (size_t i = 0; vertices.size() < 40 && i < vertices.size(); ++i) {
            for (size_t k = 0; k < i; ++k) outlines.push_back({outlines[0][i], outlines[0][k]});
        }
        fillWithin(outlines);
    }
    for (const SmoothSurface& surface : firstOf(pane.staged.smoothSurfaces)) {
        if (surface.color.a > clearSolidAlpha) fillTriangles(*surface.tessellation);
    }
}

void Cover::fillTriangles(const Tessellation& surface) {
    // A corner behind the eye has no place.
    std::vector<std::optional<glm::dvec2>> places;
    for (const glm::dvec3& position : surface.positions) {
        const glm::dvec3 view = lens_.toView(position);
        places.emplace_back();
        if (view.z >= lens_.nearDepth()) places.back() = (lens_.viewToPixel(view) - lens_.rect.origin) / cellPx_ - 0.5;
    }
    for (const auto& [i, j, k] : surface.triangles) {
        if (!places[i] || !places[j] || !places[k]) continue;
        const glm::dvec2 a = *places[i];
        const glm::dvec2 b = *places[j];
        const glm::dvec2 c = *places[k];
        const auto cellAfter = [&](const glm::dvec2& p) {
            return glm::ivec2(glm::clamp(glm::ceil(p), glm::dvec2(0), glm::dvec2(cells_)));
        };
        const glm::ivec2 low = cellAfter(glm::min(a, glm::min(b, c)));
        const glm::ivec2 high = cellAfter(glm::max(a, glm::max(b, c)));
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) {
                const auto isLeftOf = [&](const glm::dvec2& from, const glm::dvec2& to) {
                    return (to.x - from.x) * (y - from.y) > (to.y - from.y) * (x - from.x);
                };
                if (isLeftOf(a, b) == isLeftOf(b, c) && isLeftOf(b, c) == isLeftOf(c, a))
                    covered_[static_cast<size_t>(y) * cells_.x + x] = true;
            }
        }
    }
}

void Cover::fillWithin(const std::vector<std::vector<glm::dvec3>>& outlines) {
    std::vector<glm::dvec2> rows(cells_.y, {cells_.x, -1});
    const auto clamped = [](double x, int count) {
        return static_cast<int>(std::clamp(std::ceil(x), 0.0, static_cast<double>(count)));
    };
    for (const auto& points : outlines) {
        for (size_t i = 1; i < points.size(); ++i) {
            if (!lens_.isInFront(points[i - 1]) || !lens_.isInFront(points[i])) continue;
            const glm::dvec2 a = (lens_.toPixel(points[i - 1]) - lens_.rect.origin) / cellPx_ - 0.5;
            const glm::dvec2 b = (lens_.toPixel(points[i]) - lens_.rect.origin) / cellPx_ - 0.5;
            if (!std::isfinite(a.x + a.y + b.x + b.y)) continue;
            for (int y = clamped(std::min(a.y, b.y), cells_.y); y < clamped(std::max(a.y, b.y), cells_.y); ++y) {
                const double x = a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y);
                rows[y] = {std::min(rows[y].x, x), std::max(rows[y].y, x)};
            }
        }
    }
    for (int y = 0; y < cells_.y; ++y) {
        for (int x = clamped(rows[y].x, cells_.x); x < clamped(rows[y].y, cells_.x); ++x)
            covered_[static_cast<size_t>(y) * cells_.x + x] = true;
    }
}

double Cover::shareOf(const Rect& box) const {
    constexpr std::array<glm::dvec2, 5> samples{{{0.5, 0.5}, {0.1, 0.1}, {0.9, 0.1}, {0.1, 0.9}, {0.9, 0.9}}};
    const auto isCovered = [&](const glm::dvec2& share) {
        const glm::ivec2 cell = glm::clamp((box.origin + box.size * share - lens_.rect.origin) / cellPx_, glm::dvec2(0),
                                           glm::dvec2(cells_ - 1));
        return covered_[static_cast<size_t>(cell.y) * cells_.x + cell.x];
    };
    return static_cast<double>(std::ranges::count_if(samples, isCovered)) / samples.size();
}

} // namespace vecscope
