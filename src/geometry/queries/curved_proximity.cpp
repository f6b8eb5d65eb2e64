// A point against a curve or a surface.
#include "geometry/curved/meetings.hpp"
#include "geometry/numbers/calculator.hpp"
#include "geometry/queries/curved_queries.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace vecscope {
namespace {

std::vector<Slot> offsetsFrom(TapeBuilder& builder, std::vector<Slot> point, const glm::dvec3& origin) {
    for (size_t i = 0; i < 3; ++i)
        point[i] = builder.apply(Op::Subtract, point[i], builder.constant(asTriple(origin)[i]));
    return point;
}

std::optional<glm::dvec3> nearestOnPatch(const Tape& patch, const Domain& domain, const glm::dvec3& point) {
    TapeBuilder builder;
    const Slot squared = builder.sumOfSquares(offsetsFrom(builder, builder.append(patch, TapeBuilder::inputs), point));
    const auto parameters = minimumOf(builder.finish({squared}), domain);
    TapeRun<double> run(patch);
    return parameters ? std::optional(pointAt(run, *parameters)) : std::nullopt;
}

/// In the locus's own coordinates. None if it has no points.
std::optional<glm::dvec3> nearestOnLocus(const Curved& curved, glm::dvec3 point) {
    const Locus& locus = *curved.locus;
    if (const Parametric* p = locus.parametric()) return nearestOnPatch(p->point, p->domain, point);
    if (const Quadric* q = locus.quadric())
        return q->kind != Quadric::Kind::Empty ? std::optional(q->nearestTo(point)) : std::nullopt;
    const double reach = farthestSearched * sizeOf(curved);
    Domain domain{.count = 0, .unit = sizeOf(curved)};
    for (int axis = 0; axis <= locus.dimension; ++axis) {
        if (axis != locus.implicit()->graphAxis) domain.ranges[domain.count++] = Interval::around(point[axis], reach);
    }
    if (locus.implicit()->graphAxis && locus.function.calls.empty())
        return nearestOnPatch(locus.implicit()->graph, domain, point);
    domain.count = static_cast<size_t>(locus.dimension) + 1;
    for (size_t i = 0; i < domain.count; ++i) domain.ranges[i] = Interval::around(asTriple(point)[i], reach);
    if (locus.dimension == 1) point.z = 0;
    return nearestRootOf(locus.function, domain, point);
}

} // namespace

bool liesOn(const Curved& curved, const glm::dvec3& point, std::vector<Step>* steps) {
    const Calculator<Traced> calc({NumberMode::Float64, steps});
    calc.markDot(calc.operand(1, "P", point));
    bool isOn = false;
    if (const Parametric* p = curved.locus->parametric()) {
        TapeBuilder builder;
        const Meetings meetings =
            meetingsOf(*p, builder.finish(offsetsFrom(builder, {0, 1, 2}, point)), sizeOf(curved));
        if (meetings.found.empty() && !meetings.isComplete) throw Unsettled("the search for the point does not settle");
        isOn = !meetings.found.empty();
        for (size_t i = 0; isOn && i < p->domain.count; ++i)
            calc.let(p->parameterNames[i], prose("where the formula gives {P}"),
                     calc.constant(asTriple(meetings.found[0].parameters)[i]));
    } else {
        isOn = isRootOf(equationsOf(curved), point);
        TapeRun<double> run(curved.locus->sides);
        if (calc.recording()) run.evaluate(asTriple(transformPoint(glm::inverse(curved.frame), point)));
        if (calc.recording() && std::isfinite(run.value(0) + run.value(1))) {
            calc.let("left", prose("the equation's left side at {P}"), calc.constant(run.value(0)));
            calc.let("right", prose("its right side"), calc.constant(run.value(1)));
        }
    }
    calc.remark(isOn ? "{P} is on the shape" : "{P} is not on the shape");
    return isOn;
}

glm::dvec3 nearestPointOn(const Curved& curved, const glm::dvec3& point) {
    const auto nearest = nearestOnLocus(curved, transformPoint(glm::inverse(curved.frame), point));
    if (!nearest) throw Unsettled("the shape has no points");
    return transformPoint(curved.frame, *nearest) + 0.0;
}

bool hasPoints(const Curved& curved) { return nearestOnLocus(curved, {}).has_value(); }

double mostStepsOfAQuery(const Curved& curved) {
    return curved.locus->quadric() != nullptr ? 2000 : stepsOfASearch / 4;
}

} // namespace vecscope
