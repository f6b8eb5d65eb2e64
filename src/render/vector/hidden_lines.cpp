// Hidden-line removal in screen space. The visibility of a line can change only where it crosses the outline of a patch
// or pierces its surface, as in Appel's method (The notion of quantitative invisibility and the machine rendering of
// solids, 1967). So each segment is cut at those points, and the middle of each interval is tested against the patches
// that cover it.
//
// An interval that is behind an opaque patch is hidden, and is drawn dashed. An interval that is behind a translucent
// patch is painted just before that patch, which then tints it. Any other is painted after all the patches. Lines that
// share a place in the order are sorted among themselves by which is nearer where they cross.

#include "render/vector/hidden_lines.hpp"

#include "picture/silhouette.hpp"
#include "render/vector/arrow_outline.hpp"
#include "render/vector/box_index.hpp"

#include <utility>

namespace vecscope {
namespace {

constexpr double onTop = std::numeric_limits<double>::infinity();

/// x and y are a pixel, and z is the nearness there. All three are linear along a straight line in the world.
using DepthPoint = glm::dvec3;

struct Visibility {
    double paintOrder = onTop; ///< The place of the first translucent patch that must be painted over the line.
    bool hidden = false;       ///< An opaque patch is in front of the line.
    bool operator==(const Visibility&) const = default;
};

/// A part of one segment, in shares of its length on screen.
struct Interval {
    double from = 0, to = 1;
    Visibility visibility;
};

/// A part of a polyline, arrow or dot that has one visibility throughout.
struct LinePiece {
    Visibility visibility;
    std::vector<DepthPoint> points;
    double halfWidth = 0;
    std::vector<PaintedPath> paths;
};

/// Where a stroke passes through a surface, by bisection. The two ends must lie on opposite sides.
double crossingBetween(double low, double high, const auto& isBehind) {
    constexpr int halvings = 16; // That is far below a pixel.
    const bool lowIsBehind = isBehind(low);
    for (int i = 0; i < halvings; ++i) {
        const double middle = (low + high) / 2;
        if (isBehind(middle) == lowIsBehind) low = middle;
        else high = middle;
    }
    return low;
}

/// How much nearer the first piece is where the two come closest on screen; 0 if they do not overlap there.
double nearerAtCrossing(const LinePiece& first, const LinePiece& second) {
    double closest = first.halfWidth + second.halfWidth;
    double nearer = 0;
    const auto consider = [&](const DepthPoint& a, const DepthPoint& b) {
        const double distance = glm::distance(glm::dvec2(a), glm::dvec2(b));
        if (!(distance < closest)) return;
        closest = distance;
        nearer = a.z - b.z;
    };
    const auto nearestOn = [](const DepthPoint& from, const DepthPoint& to, const DepthPoint& p) {
        const glm::dvec2 edge(to - from);
        return glm::mix(from, to,
                        std::clamp(glm::dot(glm::dvec2(p - from), edge) / (glm::dot(edge, edge) + 1e-12), 0.0, 1.0));
    };
    for (size_t i = 1; i < first.points.size(); ++i) {
        for (size_t k = 1; k < second.points.size(); ++k) {
            const auto& [a, b, c, d] =
                std::tie(first.points[i - 1], first.points[i], second.points[k - 1], second.points[k]);
            const double reach = first.halfWidth + second.halfWidth;
            if (std::min(a.x, b.x) > std::max(c.x, d.x) + reach || std::min(c.x, d.x) > std::max(a.x, b.x) + reach)
                continue;
            const double t = cross2(c - a, d - c) / cross2(b - a, d - c);
            for (const DepthPoint& p : {a, b, t > 0 && t < 1 ? glm::mix(a, b, t) : a}) consider(p, nearestOn(c, d, p));
            for (const DepthPoint& p : {c, d}) consider(nearestOn(a, b, p), p);
        }
    }
    return nearer;
}

class HiddenLineRemover {
public:
    HiddenLineRemover(const Lens& lens, std::span<const Surface> surfaces, std::span<const Patch> patches,
                      Color background)
        : lens_(lens), surfaces_(surfaces), patches_(patches), background_(background),
          index_(lens.rect, boxesOfPatches()) {}

    void add(const Primitives& primitives, bool showsHidden) {
        showsHidden_ = showsHidden;
        const auto& strokes = primitives.strokes;
        for (size_t first = 0, end = 1; first < strokes.size(); first = end++) {
            while (end < strokes.size() && strokes[end].continues) ++end;
            addPolyline(std::span(strokes).subspan(first, end - first));
        }
        for (const Arrow& arrow : primitives.arrows) addArrow(arrow, primitives.arrows.size() <= 200);
        for (const Dot& dot : primitives.dots) addDot(dot);
    }

    std::vector<LinePaths> finish() {
        std::ranges::stable_sort(pieces_, {}, [](const LinePiece& p) {
            return std::tuple(p.visibility.paintOrder, !p.visibility.hidden, p.points.front().z + p.points.back().z);
        });
        std::vector<std::vector<std::uint32_t>> behind(pieces_.size());
        // A crowd of short strokes is near enough in order already.
        constexpr size_t mostCompared = 3000;
        if (pieces_.size() <= mostCompared) findCrossings(behind);
        std::vector<LinePaths> lines;
        for (const size_t index : backToFront(behind))
            lines.push_back({pieces_[index].visibility.paintOrder, std::move(pieces_[index].paths)});
        return lines;
    }

private:
    [[nodiscard]] std::vector<Box2> boxesOfPatches() const {
        std::vector<Box2> boxes;
        for (const Patch& patch : patches_) boxes.push_back(surfaces_[patch.surface].box);
        return boxes;
    }

    void findCrossings(std::vector<std::vector<std::uint32_t>>& behind) const {
        std::vector<Box2> boxes;
        for (const LinePiece& piece : pieces_)
            boxes.push_back(Box2::around(Ring(piece.points.begin(), piece.points.end()), piece.halfWidth));
        BoxIndex index(lens_.rect, boxes);
        for (size_t i = 0; i < pieces_.size(); ++i) {
            index.forEachMeeting(boxes[i], [&](size_t k) {
                if (k >= i || pieces_[k].visibility != pieces_[i].visibility) return;
                const double nearer = nearerAtCrossing(pieces_[i], pieces_[k]);
                if (nearer > 0) behind[i].push_back(static_cast<std::uint32_t>(k));
                if (nearer < 0) behind[k].push_back(static_cast<std::uint32_t>(i));
            });
        }
    }

    /// The point counts as `liftPx` nearer than it is, so that it shows on a face that it lies in.
    [[nodiscard]] DepthPoint project(const glm::dvec3& world, double liftPx) const {
        const double depth = std::max(lens_.toView(world).z - liftPx * lens_.pixelAt(world), lens_.nearDepth());
        return {lens_.toPixel(world), nearnessOf(depth, lens_)};
    }

    /// Just within its outline, the line of sight may still miss a round surface. It then hides nothing.
    [[nodiscard]] bool isInFrontOf(const Surface& surface, const DepthPoint& point) const {
        if (surface.solid) return surface.nearnessAt(point, lens_).value_or(point.z) > point.z;
        const ScreenFacet* facet = surface.sheet ? surface.sheet->facetAt(point) : nullptr;
        if (surface.sheet && facet == nullptr) return false;
        const glm::dvec3& plane = facet != nullptr ? facet->plane : surface.plane;
        const double slope = std::max(std::abs(plane.x), std::abs(plane.y));
        return glm::dot(plane, glm::dvec3(point.x, point.y, 1)) - look::surfaceSetback * slope > point.z;
    }

    [[nodiscard]] Visibility visibilityOf(const DepthPoint& point) {
        // These are the places in the order of the patches that are in front of the point.
        double lastOpaque = -onTop;
        std::vector<double> translucent;
        index_.forEachMeeting({point, point}, [&](size_t index) {
            const Patch& patch = patches_[index];
            const Surface& surface = surfaces_[patch.surface];
            if (surface.nearnessRange.y < point.z) return;
            if (surface.sheet && !isInFrontOf(surface, point)) return;
            if (patch.part ? !contains(*patch.part, point) : !surface.sheet && !contains({surface.outline}, point))
                return;
            if (!surface.sheet && !isInFrontOf(surface, point)) return;
            if (surface.isOpaque) lastOpaque = std::max(lastOpaque, patch.paintOrder);
            else translucent.push_back(patch.paintOrder);
        });
        // A hidden line is dashed on top of the opaque patch, so only the patches after that one tint it.
        Visibility visibility{.paintOrder = onTop, .hidden = lastOpaque > -onTop};
        for (const double paintOrder : translucent) {
            if (paintOrder > lastOpaque) visibility.paintOrder = std::min(visibility.paintOrder, paintOrder);
        }
        return visibility;
    }

    /// Adds the shares of a segment at which it crosses a patch's edge or its surface.
    void addCuts(const Patch& patch, const DepthPoint& a, const DepthPoint& b, std::vector<double>& cuts) const {
        const Surface& surface = surfaces_[patch.surface];
        if (surface.nearnessRange.y < std::min(a.z, b.z)) return;
        const size_t before = cuts.size();
        const auto cutBy = [&](const Ring& ring) {
            for (size_t i = 0, last = ring.size() - 1; i < ring.size(); last = i++) {
                if ((cross2(b - a, ring[i] - glm::dvec2(a)) > 0) == (cross2(b - a, ring[last] - glm::dvec2(a)) > 0))
                    continue;
                cuts.push_back(cross2(ring[i] - glm::dvec2(a), ring[last] - ring[i]) /
                               cross2(b - a, ring[last] - ring[i]));
            }
        };
        if (patch.part) std::ranges::for_each(*patch.part, cutBy);
        else if (surface.sheet) std::ranges::for_each(surface.sheet->region(), cutBy);
        else cutBy(surface.outline);
        if (cuts.size() == before) return;

        // Within the outline, a line pierces a flat surface once at most. A curved surface is sampled every few pixels.
        const auto [least, most] = std::minmax_element(cuts.begin() + static_cast<std::ptrdiff_t>(before), cuts.end());
        const glm::dvec2 range = glm::clamp(glm::dvec2(*least + 1e-6, *most - 1e-6), 0.0, 1.0);
        const int samples =
            !surface.isFlat()
                ? 2 + static_cast<int>((range.y - range.x) * glm::distance(glm::dvec2(a), glm::dvec2(b)) / 6)
                : 1;
        const auto isBehind = [&](double t) { return isInFrontOf(surface, glm::mix(a, b, t)); };
        for (int i = 0; i < samples && range.y > range.x; ++i) {
            const glm::dvec2 span = range.x + (range.y - range.x) * glm::dvec2(i, i + 1) / static_cast<double>(samples);
            if (isBehind(span.x) != isBehind(span.y)) cuts.push_back(crossingBetween(span.x, span.y, isBehind));
        }
    }

    /// Neighbouring intervals differ in their visibility, and none is shorter than a quarter of a pixel.
    std::vector<Interval> intervalsOf(const DepthPoint& a, const DepthPoint& b) {
        std::vector<double> cuts;
        index_.forEachMeeting(Box2::around(std::array<glm::dvec2, 2>{a, b}),
                              [&](size_t patch) { addCuts(patches_[patch], a, b, cuts); });
        std::erase_if(cuts, [](double t) { return !(t > 0 && t < 1); });
        std::ranges::sort(cuts);
        cuts.push_back(1);
        const double shortest = 0.25 / (glm::distance(glm::dvec2(a), glm::dvec2(b)) + 1e-9);
        std::vector<Interval> intervals;
        double from = 0;
        for (const double to : cuts) {
            if (to < 1 && (to - from < shortest || 1 - to < shortest)) continue;
            const Visibility visibility = visibilityOf(glm::mix(a, b, (from + to) / 2));
            if (intervals.empty() || intervals.back().visibility != visibility)
                intervals.push_back({from, to, visibility});
            from = intervals.back().to = to;
        }
        return intervals;
    }

    /// The ends of the part of a stroke that is in view, or near it.
    [[nodiscard]] std::optional<std::pair<DepthPoint, DepthPoint>> projectedEnds(const Stroke& stroke,
                                                                                 double lift) const {
        const auto range = lens_.visibleRange(stroke.from, stroke.to - stroke.from, {0, 1}, 250);
        if (!range) return std::nullopt;
        return std::pair(project(glm::mix(stroke.from, stroke.to, range->x), lift),
                         project(glm::mix(stroke.from, stroke.to, range->y), lift));
    }

    void addStroke(LinePiece piece, Stroke style, double dashPhase, bool isCut) {
        if (piece.points.empty() || (piece.visibility.hidden && !(showsHidden_ && style.showsWhenHidden))) return;
        if (piece.visibility.hidden) {
            style = {.color = style.color.faded(look::hiddenOpacity),
                     .width = std::min(style.width, static_cast<float>(look::hiddenWidth)),
                     .dashed = true};
        }
        piece.halfWidth = style.width / 2;
        piece.paths = {strokedPath(Ring(piece.points.begin(), piece.points.end()), style, dashPhase)};
        piece.paths[0].roundEnds = piece.paths[0].roundEnds && (!isCut || style.width < 2);
        if (style.width > 0) pieces_.push_back(std::move(piece));
    }

    void addPolyline(std::span<const Stroke> strokes) {
        constexpr size_t longestPiece = 256;
        LinePiece piece;
        double phase = 0;
        bool isCut = false;
        for (const Stroke& stroke : strokes) {
            const auto ends = projectedEnds(stroke, look::liftOf(stroke));
            if (!ends) continue;
            const auto& [a, b] = *ends;
            for (const Interval& interval : intervalsOf(a, b)) {
                const DepthPoint start = glm::mix(a, b, interval.from);
                const bool continuesPiece = !piece.points.empty() && piece.visibility == interval.visibility &&
                                            !(glm::distance(piece.points.back(), start) > 0.01) &&
                                            piece.points.size() <= longestPiece;
                if (!continuesPiece) {
                    isCut = !piece.points.empty();
                    addStroke(std::move(piece), stroke, phase, true);
                    piece = {.visibility = interval.visibility, .points = {start}};
                    phase = stroke.dashPhase + glm::distance(glm::dvec2(a), glm::dvec2(start));
                }
                piece.points.push_back(glm::mix(a, b, interval.to));
            }
        }
        addStroke(std::move(piece), strokes[0], phase, isCut);
    }

    void addArrow(const Arrow& arrow, bool shaded) {
        // An arrow that reaches behind the eye has no outline on screen, and is drawn as a plain stroke.
        if (!lens_.isInFront(arrow.from) || !lens_.isInFront(arrow.to) || !projectedEnds(arrow, 0))
            return addPolyline({static_cast<const Stroke*>(&arrow), 1});
        const DepthPoint a = project(arrow.from, look::liftOf(arrow));
        const DepthPoint b = project(arrow.to, look::liftOf(arrow));
        const ArrowOutline outline(arrow, lens_);
        for (const Interval& interval : intervalsOf(a, b)) {
            LinePiece piece{.visibility = interval.visibility,
                            .points = {glm::mix(a, b, interval.from), glm::mix(a, b, interval.to)},
                            .halfWidth = arrow.width};
            if (interval.visibility.hidden) {
                addStroke(std::move(piece), arrow, interval.from * glm::distance(glm::dvec2(a), glm::dvec2(b)), true);
            } else {
                piece.paths = outline.paths(interval.from, interval.to, shaded);
                pieces_.push_back(std::move(piece));
            }
        }
    }

    /// A stroke of next to no length with round ends is a disc in few bytes.
    static PaintedPath disc(const glm::dvec2& center, double radius, Color color) {
        return {.path = {{PathCommand::Kind::Move, center}, {PathCommand::Kind::Line, center + glm::dvec2(0.02, 0)}},
                .color = color,
                .strokeWidth = 2 * radius,
                .roundEnds = true};
    }

    [[nodiscard]] PaintedPath rimOf(const Dot& dot, const DepthPoint& center, double opacity) const {
        const Color color = background_.withOpacity(opacity);
        if (opacity >= 1) return disc(center, dot.radius + look::dotRim, color);
        // A whole disc would show through a translucent dot.
        Ring ring;
        for (const glm::dvec3& p : ellipseOf(glm::dmat4x3(dot.radius + look::dotRim / 2), 16))
            ring.emplace_back(p + center);
        return {.path = pathOf({ring}), .color = color, .strokeWidth = look::dotRim};
    }

    void addDot(const Dot& dot) {
        const DepthPoint center = project(dot.at, look::liftOf(dot));
        const Box2 view{lens_.rect.origin, lens_.rect.origin + lens_.rect.size};
        if (!lens_.isInFront(dot.at) || !view.meets(Box2::around(std::array<glm::dvec2, 1>{center}, dot.radius)))
            return;
        LinePiece piece{.visibility = visibilityOf(center), .points = {center, center}, .halfWidth = dot.radius};
        if (piece.visibility.hidden && !showsHidden_) return;
        const double opacity = dot.color.opacity() * (piece.visibility.hidden ? look::hiddenOpacity : 1);
        if (dot.hasRim) piece.paths.push_back(rimOf(dot, center, opacity));
        piece.paths.push_back(disc(center, dot.radius, dot.color.withOpacity(opacity)));
        pieces_.push_back(std::move(piece));
    }

    const Lens& lens_;
    std::span<const Surface> surfaces_;
    std::span<const Patch> patches_;
    Color background_;
    BoxIndex index_;
    bool showsHidden_ = true;
    std::vector<LinePiece> pieces_;
};

} // namespace

std::vector<LinePaths> removeHiddenLines(const PanePicture& pane, std::span<const Surface> surfaces,
                                         std::span<const Patch> patches, Color background) {
    HiddenLineRemover remover(pane.lens, surfaces, patches, background);
    for (const auto& primitives : pane.bulk) remover.add(*primitives, false);
    remover.add(pane.staged, true);
    return remover.finish();
}

} // namespace vecscope
