// The front of Curved::tessellate(), and the surfaces that have parameters.
#include "geometry/curved/tracing.hpp"
#include "geometry/shapes/measures.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <cmath>

namespace vecscope {
namespace {

Tessellation parametricTessellation(const Tape& point, const Domain& domain, const Aabb& box, int fineness) {
    TapeRun<double> run(point);
    const auto& [us, vs, unused] = domain.ranges;
    if (domain.count == 1)
        return {.curves = tracedCurve(
                    [&](double t) {
                        return pointAt(run, {t, 0, 0});
                    },
                    us, box, fineness, point.steps())};

    const auto surface = [&](double u, double v) {
        const glm::dvec3 position = pointAt(run, {u, v, 0});
        return Sheet::Sample{position, isDrawable(position) ? normalOfPatch(run, domain, {u, v, 0}) : position};
    };
    const bool mayBreak = courseOver(point, domain) == Interval::Course::Broken;
    const double affordable = std::sqrt(stepsOfAPicture / (point.steps() * (mayBreak ? 30 : 5)));
    const int cellsAStrip = std::max(1, static_cast<int>(std::min(affordable, fineness + 6.0)) / 12);
    Sheet sheet;
    sheet.addPatch(surface, {us, 12, cellsAStrip}, {vs, 12, cellsAStrip}, mayBreak);
    sheet.clipTo(box);
    return sheet.finish();
}

/// A contour is found by a change of sign, which a square or an absolute value does not have. This has the same zeros,
/// with those taken off its factors.
Tape withSignedFactors(Tape function) {
    std::vector<Tape::Instruction>& all = function.instructions;
    std::vector<Slot> bare(all.size());
    for (Slot i = 0; i < bare.size(); ++i) {
        const Tape::Instruction step = all[i];
        const double power = step.op == Op::Power && all[step.b].op == Op::Constant ? all[step.b].constant : 0;
        const bool isSquare = step.op == Op::Multiply && bare[step.a] == bare[step.b];
        if (step.op == Op::Abs || step.op == Op::Negate || isSquare || (power > 0 && power == std::floor(power))) {
            bare[i] = bare[step.a];
        } else if (step.op == Op::Multiply || step.op == Op::Divide) {
            bare[i] = static_cast<Slot>(all.size());
            all.push_back({.op = step.op, .a = bare[step.a], .b = step.op == Op::Divide ? step.b : bare[step.b]});
        } else {
            bare[i] = i;
        }
    }
    const Tape::Instruction last = all[function.outputs[0]];
    function.outputs[0] = bare[last.op == Op::Sqrt ? last.a : function.outputs[0]];
    TapeBuilder builder;
    return builder.finish(builder.append(function, TapeBuilder::inputs));
}

Tessellation tessellationOf(const Locus& locus, const Aabb& box, int fineness) {
    if (const Quadric* quadric = locus.quadric()) return tessellationOf(*quadric, box, fineness);
    if (const Parametric* p = locus.parametric()) return parametricTessellation(p->point, p->domain, box, fineness);
    const Implicit& implicit = *locus.implicit();
    if (!implicit.graphAxis) {
        const Tape function = withSignedFactors(locus.function);
        if (locus.dimension == 1) return {.curves = contourOf(function, box, fineness)};
        return isosurfaceOf(function, box, fineness);
    }
    Domain domain{.count = 0};
    for (int axis = 0; axis <= locus.dimension; ++axis) {
        if (axis != *implicit.graphAxis) domain.ranges[domain.count++] = {box.min[axis], box.max[axis]};
    }
    return parametricTessellation(implicit.graph, domain, box, fineness);
}

} // namespace

glm::dvec3 normalOfPatch(TapeRun<double>& point, const Domain& domain, const glm::dvec3& parameters) {
    const glm::dvec3 middle(domain.ranges[0].middle(), domain.ranges[1].middle(), 0);
    glm::dvec3 normal(0);
    for (const double inwards : {0.0, 1e-9}) {
        point.evaluate(asTriple(glm::mix(parameters, middle, inwards)));
        const auto [byU, byV] = tangentsOf(point);
        normal = glm::cross(byU, domain.count == 2 ? byV : glm::dvec3(0, 0, 1));
        if (glm::length(normal) > 1e-12 * (glm::dot(byU, byU) + glm::dot(byV, byV))) break;
    }
    return normal;
}

Tessellation Curved::tessellate(const Aabb& box, int fineness) const {
    const bool isMoved = frame != glm::dmat4(1);
    Aabb own = isMoved ? boundsOf(AffineMap(glm::inverse(frame)).points(box.corners())) : box;
    if (locus->dimension == 1 && locus->parametric() == nullptr) own.min.z = own.max.z = 0;
    if (!isDrawable(own.min) || !isDrawable(own.max)) return {};
    Tessellation result = tessellationOf(*locus, own, std::clamp(fineness, 4, 256));
    for (PointChain& chain : result.curves) {
        if (isMoved) chain = AffineMap(frame).points(std::move(chain));
    }
    result.curves = clippedChains(result.curves, box);
    return result;
}

} // namespace vecscope
