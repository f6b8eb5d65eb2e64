// View selection. From a badly chosen side an arrow is seen end on, a face edge on, or one thing covers another, and
// the figure misleads. Eighty sides are tried. Each is charged for every such accident in a parallel projection of a
// sample of the scene, and for its distance from the customary view, and the cheapest wins.

#include "figure/compose/view_selection.hpp"

#include "figure/compose/plane_patches.hpp"
#include "geometry/shapes/measures.hpp"

#include <numbers>

namespace vecscope {
namespace {

/// 0 where the value reaches what is wanted, and rising smoothly to 1 as it falls to 0.
double shortfall(double value, double wanted) { return std::pow(std::max(1 - value / wanted, 0.0), 2); }

/// The lines, faces, points and bodies of a scene, and what each costs when seen from a side.
class ViewCost {
public:
    ViewCost(std::span<const Ref<Layer>> layers, double sceneSize) : sceneSize_(sceneSize) {
        for (const Ref<Layer>& layer : layers) {
            const Primitives& all = layer->primitives;
            // A crowd looks much the same from all sides.
            const bool isCrowd =
                all.arrows.size() > 12 || all.solids.size() > 12 || all.faces.size() > 12 || all.dots.size() > 30;
            if (!isCrowd && lines_.size() + normals_.size() + points_.size() <= mostFeatures) add(*layer);
        }
    }

    /// The basis is that of a viewpoint: right, up and towards the viewer.
    [[nodiscard]] double from(const glm::dmat3& basis) const {
        double total = 0;
        chargeLines(basis, total);
        for (const glm::dvec3& normal : normals_) total += 4 * shortfall(std::abs(glm::dot(normal, basis[2])), 0.45);
        // Seen from the front, a plane does not show what rises from it. An angle is read best from the front.
        for (const glm::dvec3& normal : planeNormals_)
            total += 5 * shortfall(glm::length(projected(normal, basis)), 0.9);
        for (const glm::dvec3& axis : angleAxes_) total += 4 * shortfall(std::abs(glm::dot(axis, basis[2])), 0.8);
        chargeBodies(basis, total);
        chargePoints(basis, total);
        return total;
    }

private:
    static constexpr size_t mostBodies = 40;
    static constexpr size_t mostFeatures = 120;

    struct DirectedLine {
        glm::dvec3 start{};
        glm::dvec3 direction{}; ///< Its length is 1.
    };

    /// A solid or a face, taken as a ball.
    struct Body {
        glm::dvec3 center{};
        double radius = 0;
        bool isOpaque = false;
    };

    static glm::dvec2 projected(const glm::dvec3& v, const glm::dmat3& basis) { return v * basis; }

    /// How nearly two directions that differ in space look the same.
    static double crowding(const glm::dvec3& direction, const glm::dvec3& other, const glm::dmat3& basis) {
        const glm::dvec2 shown = projected(direction, basis);
        const double apartOnScreen = glm::distance(shown / glm::length(shown), glm::normalize(projected(other, basis)));
        const double apartInSpace = glm::distance(direction, other);
        if (!std::isfinite(apartOnScreen) || apartInSpace <= 0.05) return 0;
        return shortfall(apartOnScreen, std::min(0.35, 0.6 * apartInSpace) + 1e-9);
    }

    void chargeLines(const glm::dmat3& basis, double& total) const {
        for (size_t i = 0; i < lines_.size(); ++i) {
            const DirectedLine& line = lines_[i];
            total += 4 * shortfall(glm::length(projected(line.direction, basis)), 0.75);
            // Arrows from one point must not cover each other, nor an axis that they do not lie along.
            for (const DirectedLine& other : std::span(lines_).first(i)) {
                if (other.start == line.start) total += 2 * crowding(line.direction, other.direction, basis);
            }
            if (line.start != glm::dvec3(0)) continue;
            for (int axis = 0; axis < 3; ++axis) total += crowding(line.direction, glm::dmat3(1)[axis], basis);
        }
    }

    void chargeBodies(const glm::dmat3& basis, double& total) const {
        for (const Body& body : bodies_) {
            const double reach = 1.3 * body.radius;
            // An opaque body hides a point behind it, and a clear one seems to hold a point that is outside it.
            for (const glm::dvec3& point : points_) {
                const double overlap = shortfall(glm::length(projected(point - body.center, basis)), reach);
                if (body.isOpaque && glm::dot(point - body.center, basis[2]) < 0) total += 3 * overlap;
                if (!body.isOpaque && glm::distance(point, body.center) > reach) total += 0.5 * overlap;
            }
            for (const Body& other : bodies_) {
                const double touching = body.radius + other.radius;
                if (glm::distance(body.center, other.center) > touching)
                    total += shortfall(glm::length(projected(body.center - other.center, basis)), touching);
            }
        }
    }

    /// Points that are far apart must not look like one.
    void chargePoints(const glm::dmat3& basis, double& total) const {
        for (const glm::dvec3& point : points_) {
            for (const glm::dvec3& other : points_) {
                if (glm::distance(point, other) > 0.1 * sceneSize_)
                    total += 0.5 * shortfall(glm::length(projected(point - other, basis)), 0.06 * sceneSize_);
            }
        }
    }

    void add(const Layer& layer) {
        const Primitives& all = layer.primitives;
        for (const Arrow& arrow : all.arrows) addLine(arrow.from, arrow.to);
        // Several strokes or arcs are an outline or a construction, which says little about the side.
        if (all.strokes.size() == 1) addLine(all.strokes[0].from, all.strokes[0].to);
        if (layer.arcs.size() == 1) addNormal(glm::cross(layer.arcs[0].start, layer.arcs[0].towards));
        if (!layer.arcs.empty() && layer.arcs[0].isBetweenFlats)
            angleAxes_.push_back(glm::cross(layer.arcs[0].start, layer.arcs[0].towards));
        for (const Dot& dot : all.dots) points_.push_back(dot.at);
        for (const Face& face : all.faces) {
            const std::vector<glm::dvec3>& corners = face.outline;
            addNormal(
                glm::cross(corners[corners.size() / 3] - corners[0], corners[2 * corners.size() / 3] - corners[0]));
        }
        for (const Solid& solid : all.solids) {
            if (const auto model = solid.revolution(); model && model->hasSide)
                addLine(solid.worldFromLocal[3], solid.worldFromLocal[3] + solid.worldFromLocal[2]);
        }
        for (const Endless& endless : layer.endless) {
            if (const auto* plane = std::get_if<Plane>(&endless.form)) {
                addNormal(plane->normal);
                if (isOnDisplay(*plane)) planeNormals_.push_back(plane->normal);
            }
            if (const auto* line = std::get_if<Linear>(&endless.form); line != nullptr && all.arrows.empty())
                addLine(line->origin, line->end);
            if (const auto* figure = std::get_if<Ref<CurvedFigure>>(&endless.form)) addIfFlat((*figure)->shape());
            if (const auto* outline = std::get_if<CameraOutline>(&endless.form))
                addLine(outline->camera.eye(), outline->camera.eye() + glm::dvec3(outline->camera.inverseView[2]));
        }
        if ((!all.solids.empty() || !all.faces.empty()) && !layer.extent.empty() && bodies_.size() < mostBodies) {
            const Aabb box = boundsOf(layer.extent);
            const Color color = all.solids.empty() ? all.faces[0].color : all.solids[0].color;
            bodies_.push_back({.center = (box.min + box.max) / 2.0,
                               .radius = 0.33 * glm::distance(box.min, box.max),
                               .isOpaque = color.isOpaque()});
        }
    }

    void addLine(const glm::dvec3& from, const glm::dvec3& to) {
        if (from == to) return;
        lines_.push_back({from, glm::normalize(to - from)});
        points_.push_back(to);
    }

    /// A patch of a plane, such as a tangent one, must not be seen edge on.
    void addIfFlat(const Curved& shape) {
        if (!shape.isSurface() || !shape.isBounded()) return;
        const Aabb focus = shape.focus();
        const double room = glm::distance(focus.min, focus.max);
        const std::vector<glm::dvec3> normals = shape.tessellate({focus.min - room, focus.max + room}, 12).normals;
        const auto isParallel = [&](const glm::dvec3& normal) {
            return glm::length(glm::cross(normal, normals[0])) < 0.1;
        };
        if (!normals.empty() && std::ranges::all_of(normals, isParallel)) addNormal(normals[0]);
    }

    void addNormal(const glm::dvec3& normal) {
        if (glm::length(normal) > 0) normals_.push_back(glm::normalize(normal));
    }

    double sceneSize_;
    std::vector<DirectedLine> lines_;
    std::vector<glm::dvec3> normals_;
    std::vector<glm::dvec3> planeNormals_; ///< Of the planes that are on display.
    std::vector<glm::dvec3> angleAxes_;    ///< Of the angles between lines and planes.
    std::vector<glm::dvec3> points_;
    std::vector<Body> bodies_;
};

} // namespace

void chooseSide(Viewpoint& viewpoint, std::span<const Ref<Layer>> layers, double sceneSize) {
    constexpr double degree = std::numbers::pi / 180;
    constexpr std::array<double, 4> quadrantCosts{0, 2, 2, 0.8};
    const ViewCost viewCost(layers, sceneSize);
    Viewpoint candidate = viewpoint;
    double least = std::numeric_limits<double>::infinity();
    for (const double pitch : {22, 30, 15, 40}) {
        for (int quadrant = 0; quadrant < 4; ++quadrant) {
            for (const double yaw : {32, 22, 42, 56, 68}) {
                candidate.pitch = pitch * degree;
                candidate.yaw = (yaw + 90 * quadrant) * degree;
                const double unfamiliarity =
                    std::abs(pitch - 22) / 60 + std::abs(yaw - 32) / 150 + quadrantCosts.at(quadrant);
                if (const double cost = viewCost.from(candidate.basis()) + unfamiliarity; cost < least) {
                    least = cost;
                    viewpoint = candidate;
                }
            }
        }
    }
}

} // namespace vecscope
