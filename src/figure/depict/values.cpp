#include "base/overloaded.hpp"
#include "figure/depict/depict.hpp"
#include "geometry/algebra/matrices.hpp"

#include <glm/ext/matrix_transform.hpp>

#include <utility>

namespace vecscope {
namespace {

void depictVector(Sketch& sketch, const Vector& v, const Placing& placing) {
    if (v.size() > 3 || placing.use == Use::Pixel) return;
    if (placing.use == Use::Position) sketch.dot(toVec3(v));
    else if (placing.use == Use::Data) sketch.datum(toVec3(v));
    else sketch.arrow(placing.tail, placing.tail + toVec3(v) * placing.scale);
}

/// A matrix is where it takes the axes: its columns.
void depictMatrix(Sketch& sketch, const Matrix& m, const Placing& placing) {
    if (placing.use == Use::Data) {
        // The observations are the columns, or the rows where the columns are too long to draw.
        const Matrix observations = m.rows > 3 ? transposed(m) : m;
        for (size_t i = 0; i < observations.columns && observations.rows > 1; ++i)
            depictVector(sketch, columnOf(observations, i), placing);
        return;
    }
    if (m.rows < 2 || m.rows > 3 || m.columns > 3) return;
    for (size_t column = 0; column < m.columns; ++column) {
        sketch.anchors.clear();
        depictVector(sketch, columnOf(m, column), placing);
        sketch.partAnchors.push_back(std::exchange(sketch.anchors, {}));
    }
}

void depictRotation(Sketch& sketch, const Quaternion& q, const Placing& placing) {
    const AxisAngle turn = axisAngleOf(q);
    if (!isFinite(turn.axis) || !std::isfinite(turn.angle)) return;
    const glm::dvec3 tip = placing.tail + turn.axis * 1.5 * placing.scale;
    sketch.offer({tip, placing.tail});
    sketch.guide(placing.tail - turn.axis * 0.5 * placing.scale, placing.tail);
    sketch.arrow(placing.tail, tip, 0.65);
    const glm::dvec3 start = perpendicularTo(turn.axis);
    sketch.layer().arcs.push_back({placing.tail + turn.axis * placing.scale, start, glm::cross(turn.axis, start),
                                   turn.angle, std::abs(placing.scale) / 2, sketch.pen.color, true});
}

void depictParticle(Sketch& sketch, const Particle& particle, bool withVelocity) {
    sketch.offer({particle.position, particle.position, particle.radius});
    if (particle.radius == 0) sketch.dot(particle.position);
    else
        sketch.solid(Solid::Kind::Sphere,
                     glm::scale(glm::translate(glm::dmat4(1), particle.position), glm::dvec3(particle.radius)), 1);
    // A ball that moves in z = 0 belongs in a flat picture, so its depth is not framed.
    for (const double side : {-1.0, 1.0})
        sketch.frameAlso(particle.position + side * glm::dvec3(particle.radius, particle.radius, 0));
    if (!withVelocity || sketch.isCrowd() || particle.velocity == glm::dvec3(0)) return;
    const glm::dvec3 tail = particle.position + glm::normalize(particle.velocity) * particle.radius;
    const auto opacity = std::exchange(sketch.pen.opacity, {});
    sketch.arrow(tail, tail + particle.velocity, 0.8);
    sketch.pen.opacity = opacity;
}

void depictSimulation(Sketch& sketch, const Simulation& run, const Placing& placing) {
    constexpr size_t mostTrailStrokes = 6000;
    const size_t count = run.start.size();
    const size_t now = placing.time ? run.tickAt(*placing.time) : run.settings.steps;
    // A crowd gets short trails, and a long run gets fewer points on each.
    const size_t strokesEach = std::max<size_t>(mostTrailStrokes / std::max<size_t>(count, 1), 1);
    const size_t first = count > 40 ? now - std::min<size_t>(now, 30) : 0;
    const size_t stride = 1 + (now - first) / strokesEach;
    const Pen linePen = sketch.pen;
    for (size_t index = placing.particle.value_or(0); index <= placing.particle.value_or(count) && index < count;
         ++index) {
        std::vector<glm::dvec3> trail;
        for (size_t tick = first; tick < now; tick += stride) trail.push_back(run.particleAt(tick, index).position);
        trail.push_back(run.particleAt(now, index).position);
        sketch.pen.color = linePen.color.mixed(sketch.theme().background, 0.3);
        sketch.polyline(trail, false, count > 10 ? 0.7 : 1);
        sketch.pen = linePen;
        depictParticle(sketch, run.particleAt(now, index), false);
    }
    // The whole run is framed, so that the picture holds still while it plays.
    for (size_t i = 0; i < run.positions.size() && placing.particle.value_or(0) == 0;
         i += 1 + run.positions.size() / 997)
        sketch.frameAlso(run.positions[i]);
}

} // namespace

void depictValue(Sketch& sketch, const Value& value, const Placing& placing) {
    std::visit(Overloaded{
                   [&](const Vector& v) { depictVector(sketch, v, placing); },
                   [&](const Point& p) { sketch.dot(p.position); },
                   [&](const Ref<Matrix>& m) { depictMatrix(sketch, *m, placing); },
                   [&](const Quaternion& q) { depictRotation(sketch, q, placing); },
                   [&](const Ref<ShapeValue>& held) {
                       const bool spansFromTail = std::holds_alternative<Parallelogram>(held->shape.form) ||
                                                  std::holds_alternative<Parallelepiped>(held->shape.form);
                       depictShape(sketch, spansFromTail && placing.tail != glm::dvec3(0)
                                               ? transformed(glm::translate(glm::dmat4(1), placing.tail), held->shape)
                                               : held->shape);
                   },
                   [&](const Ref<Intersection>& result) { depictResult(sketch, *result, nullptr, nullptr); },
                   [&](const Particle& particle) { depictParticle(sketch, particle, true); },
                   [&](const Ref<Simulation>& run) { depictSimulation(sketch, *run, placing); },
                   [&](const Ref<Record>& record) { depictRecord(sketch, *record, placing); },
                   [&](const Ref<List>& list) {
                       for (size_t i = 0; i < list->size(); ++i) depictValue(sketch, (*list)[i], placing);
                   },
                   [](const auto&) {},
               },
               value);
}

void depictMarks(Sketch& sketch, std::span<const Mark> marks, SlabNames slabNames) {
    constexpr std::array<std::string_view, 3> laneColors{"red", "green", "blue"};
    for (const Mark& mark : marks) {
        switch (mark.kind) {
        case Mark::Kind::Dot: sketch.dot(mark.from, 1.15); break;
        case Mark::Kind::Arrow: sketch.arrow(mark.from, mark.to, 1.15); break;
        case Mark::Kind::Segment: sketch.stroke(mark.from, mark.to, 1.8); break;
        case Mark::Kind::Bar:
            if (!isFinite(mark.from) || !isFinite(mark.to)) break;
            sketch.layer().bars.push_back({.from = mark.from,
                                           .to = mark.to,
                                           .lane = mark.lane,
                                           .color = sketch.theme().named(laneColors.at(static_cast<size_t>(mark.lane))),
                                           .name = slabNames == SlabNames::Shown ? mark.slabName : ""});
            break;
        }
    }
}

} // namespace vecscope
