// What is shown of curves and surfaces: their triangles, outlines and grid lines, and the places for their labels.

#include "figure/compose/curved_extent.hpp"
#include "figure/compose/staging.hpp"
#include "picture/smooth_surface.hpp"

namespace vecscope {
namespace {

/// Places along the curves that are well in view, from their upper right end on.
std::vector<Anchor> anchorsAlong(std::span<const PointChain> curves, const Lens& lens) {
    constexpr double spacingPx = 24;
    constexpr size_t mostAnchors = 8;
    std::vector<std::pair<double, glm::dvec3>> places;
    for (const PointChain& curve : curves) {
        for (size_t i = 0; i < curve.size(); ++i) {
            const glm::dvec3 step = curve[std::min(i + 1, curve.size() - 1)] - curve[i];
            const auto range = lens.visibleRange(curve[i], step, {0, 1}, -0.09 * lens.rect.size.y);
            if (!range) continue;
            const glm::dvec3 from = curve[i] + step * range->x;
            const glm::dvec3 to = curve[i] + step * range->y;
            const int count = 1 + static_cast<int>(glm::distance(lens.toPixel(from), lens.toPixel(to)) / spacingPx);
            for (int k = 0; k < count; ++k) {
                const glm::dvec3 place = glm::mix(from, to, 1.0 * k / count);
                places.emplace_back(glm::dot(lens.toPixel(place), {-1, 0.8}), place);
            }
        }
    }
    std::ranges::stable_sort(places, {}, [](const auto& place) { return place.first; });
    std::vector<Anchor> anchors;
    for (const auto& entry : places) {
        const glm::dvec3& place = entry.second;
        const auto isClose = [&](const Anchor& anchor) {
            return glm::distance(lens.toPixel(anchor.at), lens.toPixel(place)) < 2.5 * spacingPx;
        };
        if (anchors.size() < mostAnchors && std::ranges::none_of(anchors, isClose)) anchors.push_back({place, place});
    }
    return anchors;
}

/// The points in view that lie farthest towards the corners and the sides of the picture.
std::vector<Anchor> anchorsAround(const Tessellation& surface, const Lens& lens) {
    constexpr std::array<glm::dvec2, 6> directions{{{1, -0.7}, {-1, -0.7}, {1, 0.1}, {-1, 0.1}, {1, 1}, {-1, 1}}};
    std::vector<Anchor> anchors;
    std::vector<double> farthest(directions.size(), -std::numeric_limits<double>::infinity());
    for (size_t i = 0; i < surface.triangles.size(); i += 1 + surface.triangles.size() / 2500) {
        const glm::dvec3& point = surface.positions[surface.triangles[i][i % 3]];
        const glm::dvec2 pixel = lens.toPixel(point);
        if (!lens.isInFront(point) || !lens.rect.contains(pixel)) continue;
        anchors.resize(directions.size());
        for (size_t k = 0; k < directions.size(); ++k) {
            if (glm::dot(pixel, directions[k]) <= farthest[k]) continue;
            farthest[k] = glm::dot(pixel, directions[k]);
            anchors[k] = {point, lens.toWorld(pixel - directions[k], lens.toView(point).z)};
        }
    }
    return anchors;
}

/// OpenGL draws no translucent surface behind a stroke, so the lines on one are opaque, and hold its colour themselves.
Color gridColorOf(Color pen, Color fill, const Theme& theme) {
    const Color deep = pen.mixed(theme.ink, 0.3);
    if (fill.isOpaque()) return deep.withOpacity(0.38);
    const double clearness = 1 - fill.opacity();
    return fill.mixed(theme.background, clearness * clearness).mixed(deep, 0.25 + 0.25 * fill.opacity()).withOpacity(1);
}

} // namespace

void Stage::addChains(std::span<const PointChain> chains, const Stroke& style) {
    constexpr double tolerancePx = 0.08;
    for (const PointChain& chain : chains) {
        if (chain.size() < 2 || style.width == 0) continue;
        const double pixel = std::min(lens_.pixelAt(chain.front()), lens_.pixelAt(chain[chain.size() / 2]));
        addPolyline(thinned(chain, tolerancePx * pixel), false, style);
    }
}

std::vector<Anchor> Stage::addEndless(const Ref<CurvedFigure>& figure, const Pen& pen) {
    const Ref<Tessellation> mesh = figure->within(boxToDraw(figure->shape(), view_, lens_, stretch_), stretch_);
    const Stroke curveStyle = strokeWith(pen, 2.4);
    addChains(mesh->curves, curveStyle);
    for (const PointChain& curve : mesh->curves) {
        if (curve.size() == 1) pane_.staged.dots.push_back({curve[0], curveStyle.color, 4.5F});
    }
    if (mesh->triangles.empty()) return anchorsAlong(mesh->curves, lens_);

    if (figure->fill().a > 0) pane_.staged.smoothSurfaces.push_back({mesh, figure->fill()});
    // The opacity is that of the surface, and its lines are firm.
    Stroke outline = strokeWith({.color = pen.color, .width = pen.width, .dashed = pen.dashed}, 1.6);
    if (pen.showsGrid) {
        addChains(mesh->gridLines, {.color = gridColorOf(pen.color, figure->fill(), theme_),
                                    .width = std::min(outline.width, 0.9F),
                                    .showsWhenHidden = false});
    }
    addChains(mesh->boundaries, outline);
    outline.showsWhenHidden = false;
    // The triangles beside a contour are seen edge on, and reach a good way towards the eye.
    constexpr double contourLiftPx = 9;
    std::vector<PointChain> contours = contoursOf(*mesh, lens_);
    for (PointChain& contour : contours) {
        for (glm::dvec3& point : contour) point += lens_.towardsViewer(point) * (contourLiftPx * lens_.pixelAt(point));
    }
    addChains(contours, outline);
    return anchorsAround(*mesh, lens_);
}

} // namespace vecscope
