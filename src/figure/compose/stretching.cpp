#include "figure/compose/stretching.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <numbers>
#include <utility>

namespace vecscope {
namespace {

void stretchPrimitives(Primitives& all, const glm::dvec3& factors) {
    const glm::dmat3 matrix(glm::scale(glm::dmat4(1), factors));
    const auto stretchEnds = [&](Stroke& stroke) {
        stroke.from *= factors;
        stroke.to *= factors;
    };
    std::ranges::for_each(all.arrows, stretchEnds);
    std::ranges::for_each(all.strokes, stretchEnds);
    for (Dot& dot : all.dots) dot.at *= factors;
    for (Face& face : all.faces) {
        for (glm::dvec3& corner : face.outline) corner *= factors;
        for (glm::dvec3& corner : face.triangles) corner *= factors;
    }
    for (Solid& solid : all.solids) solid.worldFromLocal = matrix * solid.worldFromLocal;
    for (PlacedMesh& mesh : all.meshes) mesh.worldFromLocal = matrix * mesh.worldFromLocal;
}

/// The arc stays round, and runs between the two sides as they are now seen.
void stretchArc(Arc& arc, const glm::dvec3& factors) {
    constexpr double turn = 2 * std::numbers::pi;
    const glm::dvec3 start = arc.start * factors;
    const glm::dvec3 towards = arc.towards * factors;
    const glm::dvec3 end = start * std::cos(arc.angle) + towards * std::sin(arc.angle);
    arc.trueAngle = arc.angle;
    arc.center *= factors;
    arc.start = glm::normalize(start);
    arc.towards = glm::normalize(towards - arc.start * glm::dot(towards, arc.start));
    const double seen = std::atan2(glm::dot(end, arc.towards), glm::dot(end, arc.start));
    arc.angle = seen + turn * std::round((arc.angle - seen) / turn);
    arc.longestRadius *= std::min(glm::length(start), glm::length(end));
}

void stretchEndless(Endless& endless, const glm::dvec3& factors) {
    std::visit(Overloaded{
                   [&](Linear& linear) {
                       linear.origin *= factors;
                       linear.direction *= factors;
                       linear.end *= factors;
                   },
                   [&](Plane& plane) {
                       plane.point *= factors;
                       plane.normal = glm::normalize(plane.normal / factors);
                   },
                   [&](CameraOutline& outline) { outline.stretch = factors; }, [](WholeSpace&) {},
                   [](Ref<CurvedFigure>&) {}, // It is stretched as it is tessellated.
               },
               endless.form);
}

} // namespace

Layer stretched(const Layer& layer, const glm::dvec3& factors) {
    Layer result = layer;
    stretchPrimitives(result.primitives, factors);
    for (Arc& arc : result.arcs) stretchArc(arc, factors);
    for (Endless& endless : result.endless) stretchEndless(endless, factors);
    for (Pointer& pointer : result.pointers) {
        pointer.from *= factors;
        pointer.direction = glm::normalize(pointer.direction * factors);
    }
    for (Bar& bar : result.bars) {
        bar.from *= factors;
        bar.to *= factors;
    }
    for (Label& label : result.labels) {
        for (Anchor& anchor : label.anchors) {
            anchor.at *= factors;
            anchor.from *= factors;
            anchor.clearance *= std::min(factors.x, factors.y);
        }
    }
    return result;
}

View stretched(View view) {
    const glm::dvec3 factors = std::exchange(view.viewpoint.stretch, glm::dvec3(1));
    view.viewpoint.target *= factors;
    view.stage = {view.stage.min * factors, view.stage.max * factors};
    return view;
}

} // namespace vecscope
