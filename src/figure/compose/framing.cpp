#include "figure/compose/framing.hpp"
#include "geometry/shapes/measures.hpp"

#include <glm/matrix.hpp>

#include <numbers>

namespace vecscope {
namespace {

constexpr double degree = std::numbers::pi / 180;

double diagonalOf(const Aabb& box) { return glm::distance(box.min, box.max); }

bool isNear(const Aabb& box, const glm::dvec3& point, double diagonals) {
    return glm::distance(point, glm::clamp(point, box.min, box.max)) <= diagonals * diagonalOf(box);
}

/// What makes a side a poor one to look from.
class SideJudge {
public:
    explicit SideJudge(const Subject& subject) : size_(diagonalOf(subject.bounds())) {
        constexpr size_t enough = 40;
        for (const Ref<Layer>& layer : subject.layers) {
            const Primitives& all = layer->primitives;
            if (all.arrows.size() > 12 || all.solids.size() > 12 || all.faces.size() > 12 || all.dots.size() > 30 ||
                lines_.size() + normals_.size() + spots_.size() > 3 * enough)
                continue;
            for (const Arrow& arrow : all.arrows) addLine(arrow.from, arrow.to);
            for (const Stroke& stroke : all.strokes.size() == 1 ? std::span(all.strokes) : std::span<const Stroke>())
                addLine(stroke.from, stroke.to);
            for (const Arc& arc : layer->arcs.size() == 1 ? std::span(layer->arcs) : std::span<const Arc>())
                addNormal(glm::cross(arc.start, arc.towards));
            for (const Dot& dot : all.dots) spots_.push_back(dot.at);
            for (const Face& face : all.faces) {
                const auto& o = face.outline;
                addNormal(glm::cross(o[o.size() / 3] - o[0], o[2 * o.size() / 3] - o[0]));
            }
            for (const Solid& solid : all.solids) {
                if (solid.kind != Solid::Kind::Sphere && solid.kind != Solid::Kind::Box)
                    addLine(solid.frame[3], solid.frame[3] + solid.frame[2]);
            }
            for (const Endless& endless : layer->endless) {
                if (const auto* plane = std::get_if<Plane>(&endless.form)) addNormal(plane->normal);
                if (const auto* line = std::get_if<Linear>(&endless.form); line != nullptr && all.arrows.empty())
                    addLine(line->origin, line->end);
                if (const auto* frustum = std::get_if<CameraOutline>(&endless.form))
                    addLine(frustum->camera.eye(), frustum->camera.eye() + glm::dvec3(frustum->camera.inverseView[2]));
            }
            if ((!all.solids.empty() || !all.faces.empty()) && !layer->extent.empty() && bodies_.size() < enough) {
                const Aabb box = boundsOf(layer->extent);
                const bool isOpaque = (all.solids.empty() ? all.faces[0].color : all.solids[0].color).isOpaque();
                bodies_.push_back({{(box.min + box.max) / 2.0, 0.33 * diagonalOf(box)}, isOpaque});
            }
        }
    }

    [[nodiscard]] double cost(const glm::dmat3& basis) const {
        const auto flat = [&](const glm::dvec3& v) { return glm::dvec2(v * basis); };
        const auto shortfall = [](double value, double wanted) {
            return std::pow(std::max(1 - value / wanted, 0.0), 2);
        };
        double total = 0;
        for (size_t i = 0; i < lines_.size(); ++i) {
            const auto& [from, direction] = lines_[i];
            const glm::dvec2 shown = flat(direction);
            total += 4 * shortfall(glm::length(shown), 0.75);
            // Arrows from one point must not cover each other, nor an axis that they do not lie along.
            const auto crowding = [&, &own = direction](const glm::dvec3& other) {
                const double apart = glm::distance(shown / glm::length(shown), glm::normalize(flat(other)));
                return std::isfinite(apart) ? shortfall(apart, std::min(0.35, 0.6 * glm::distance(own, other)) + 1e-9) *
                                                  (glm::distance(own, other) > 0.05 ? 1 : 0)
                                            : 0;
            };
            for (size_t k = 0; k < i; ++k) total += lines_[k].first == from ? 2 * crowding(lines_[k].second) : 0;
            for (int axis = 0; axis < 3 && from == glm::dvec3(0); ++axis) total += crowding(glm::dmat3(1)[axis]);
        }
        for (const glm::dvec3& normal : normals_) total += 4 * shortfall(std::abs(glm::dot(normal, basis[2])), 0.45);
        for (const auto& [ball, isOpaque] : bodies_) {
            for (const glm::dvec3& spot : spots_) {
                const bool isBehind = glm::dot(spot - ball.center, basis[2]) < 0;
                const bool isApart = glm::distance(spot, ball.center) > 1.3 * ball.radius;
                if (isOpaque ? isBehind : isApart)
                    total += (isOpaque ? 3 : 0.5) * shortfall(glm::length(flat(spot - ball.center)), 1.3 * ball.radius);
            }
            for (const auto& other : bodies_) {
                const double reach = ball.radius + other.first.radius;
                if (glm::distance(ball.center, other.first.center) > reach)
                    total += shortfall(glm::length(flat(ball.center - other.first.center)), reach);
            }
        }
        for (const glm::dvec3& spot : spots_) {
            for (const glm::dvec3& other : spots_)
                total += glm::distance(spot, other) > 0.1 * size_
                             ? 0.5 * shortfall(glm::length(flat(spot - other)), 0.06 * size_)
                             : 0;
        }
        return total;
    }

private:
    void addLine(const glm::dvec3& from, const glm::dvec3& to) {
        if (from == to) return;
        lines_.emplace_back(from, glm::normalize(to - from));
        spots_.push_back(to);
    }
    void addNormal(const glm::dvec3& normal) {
        if (glm::length(normal) > 0) normals_.push_back(glm::normalize(normal));
    }

    double size_;
    std::vector<std::pair<glm::dvec3, glm::dvec3>> lines_;
    std::vector<glm::dvec3> normals_;
    std::vector<glm::dvec3> spots_;
    std::vector<std::pair<Sphere, bool>> bodies_;
};

/// Stays near the textbook's view, with x towards the reader and y to the right, unless another is clearly better.
void chooseSide(Viewpoint& viewpoint, const Subject& subject) {
    const SideJudge judge(subject);
    Viewpoint candidate = viewpoint;
    double least = std::numeric_limits<double>::infinity();
    for (const double pitch : {22, 30, 15, 40}) {
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            for (const double turn : {32, 22, 42, 56, 68}) {
                candidate.pitch = pitch * degree;
                candidate.yaw = (turn + 90 * quadrant) * degree;
                const double strangeness = std::abs(pitch - 22) / 60 + std::abs(turn - 32) / 150 +
                                           (quadrant == 0   ? 0
                                            : quadrant == 3 ? 0.8
                                                            : 2);
                if (const double cost = judge.cost(candidate.basis()) + strangeness; cost < least) {
                    least = cost;
                    viewpoint = candidate;
                }
            }
        }
    }
}

} // namespace

void Subject::add(const Drawing& drawing, size_t pane) {
    const PaneSettings& settings = drawing.panes[pane];
    std::vector<glm::dvec3> own;
    std::vector<glm::dvec3> soft;
    for (const Drawing::Item& item : drawing.items) {
        if (!drawing.shows(item, pane)) continue;
        own.insert(own.end(), item.layer->extent.begin(), item.layer->extent.end());
        soft.insert(soft.end(), item.layer->softExtent.begin(), item.layer->softExtent.end());
        isFlat = isFlat && !item.layer->leavesThePlane;
        layers.push_back(item.layer);
    }
    if (!settings.fit.empty()) {
        points.insert(points.end(), settings.fit.begin(), settings.fit.end());
        isChosen = true;
        return;
    }
    const bool hasSize = !own.empty() && diagonalOf(boundsOf(own)) > 0;
    const Aabb firm = hasSize ? boundsOf(own) : Aabb();
    if (settings.axes && (!hasSize || isNear(firm, glm::dvec3(0), 1.5))) own.emplace_back(0);
    std::ranges::copy_if(soft, std::back_inserter(own),
                         [&](const glm::dvec3& p) { return !hasSize || isNear(firm, p, 2); });
    points.insert(points.end(), own.begin(), own.end());
}

void Subject::addAxes(const Aabb& stage) {
    for (int axis = 0; axis < 3; ++axis) {
        if (const auto range = axisRange(stage, axis)) points.push_back(glm::dmat3(1)[axis] * range->y);
    }
}

Aabb Subject::bounds() const {
    const Aabb box = points.empty() ? Aabb() : boundsOf(points);
    // A single point has no size of its own; nor does anything smaller than the rounding of its position.
    const double least = 1e-12 * glm::length(box.min);
    if (diagonalOf(box) > std::max(least, 1e-140)) return box;
    const glm::dvec3 room = glm::dvec3(1, 1, isFlat ? 0 : 1) * std::max(3.0, least);
    return {box.min - room, box.max + room};
}

std::optional<glm::dvec2> axisRange(const Aabb& stage, int axis) {
    if (!isNear(stage, glm::dvec3(0), 0.25)) return std::nullopt;
    const double size = diagonalOf(stage);
    return glm::dvec2(std::min(stage.min[axis], 0.0), std::max(stage.max[axis] + 0.11 * size, 0.33 * size));
}

void fit(View& view, const Subject& subject, bool withAxes, const glm::dvec2& sizePx) {
    Viewpoint& v = view.viewpoint;
    view.stage = subject.bounds();
    Subject shown{subject.points, {}, subject.isFlat};
    std::vector<glm::dvec3>& points = shown.points;
    if (points.empty() || diagonalOf(boundsOf(points)) < diagonalOf(view.stage)) points = cornersOf(view.stage);
    if (withAxes && v.projection != Projection::Flat) shown.addAxes(view.stage);
    // The margin leaves room for labels.
    const double marginPx = std::min(v.projection == Projection::Flat ? 64.0 : 46.0,
                                     (subject.isChosen ? 0.06 : 0.14) * std::min(sizePx.x, sizePx.y));
    const glm::dvec2 slope = std::tan(v.fov / 2) * (sizePx - 2 * marginPx) / sizePx.y;
    const glm::dmat3 basis = v.basis();
    const glm::dvec3 middle = (view.stage.min + view.stage.max) / 2.0;

    // Each side of the frustum is pushed in until it touches a point; the eye goes where opposite sides meet.
    glm::dvec2 high(-std::numeric_limits<double>::infinity());
    glm::dvec2 low = -high;
    double nearest = 0;
    const bool tapers = v.projection == Projection::Perspective;
    for (const glm::dvec3& point : points) {
        const glm::dvec3 p = (point - middle) * basis;
        high = glm::max(high, glm::dvec2(p) + (tapers ? slope * p.z : glm::dvec2(0)));
        low = glm::min(low, glm::dvec2(p) - (tapers ? slope * p.z : glm::dvec2(0)));
        nearest = std::max(nearest, p.z);
    }
    const glm::dvec2 needed = (high - low) / (2.0 * slope);
    v.distance = std::max({needed.x, needed.y, tapers ? 1.2 * nearest : 0, 0.1 * diagonalOf(view.stage)});
    v.target = middle + basis * glm::dvec3((high + low) / 2.0, 0);
}

View frame(const Drawing& drawing, size_t pane, const Subject& subject, const glm::dvec2& sizePx) {
    const PaneSettings& settings = drawing.panes[pane];
    View view;
    Viewpoint& v = view.viewpoint;
    v.upAxis = drawing.upAxis;
    v.leftHanded = drawing.leftHanded;
    v.fov = settings.fov.value_or(v.fov);
    const bool isFlat =
        subject.isFlat && !settings.eye && !settings.side && !settings.through && !subject.layers.empty();
    v.projection = settings.projection.value_or(isFlat ? Projection::Flat : Projection::Perspective);
    if (settings.side) v.placeEye(*settings.side);
    else if (!settings.eye && v.projection != Projection::Flat) chooseSide(v, subject);
    fit(view, subject, settings.axes && settings.fit.empty(), sizePx);
    // An eye on its target has no direction to look in, so the view stays as it was framed.
    const glm::dvec3 target =
        settings.target.value_or(settings.eye ? (view.stage.min + view.stage.max) / 2.0 : v.target);
    if (!settings.eye || glm::distance(*settings.eye, target) > 1e-12 * glm::length(target)) {
        v.target = target;
        if (settings.eye) v.placeEye(*settings.eye);
    }
    v.through = settings.through;
    if (v.through) v.distance = std::max(glm::distance(v.through->eye(), v.target), 0.1 * diagonalOf(view.stage));
    return view;
}

} // namespace vecscope
