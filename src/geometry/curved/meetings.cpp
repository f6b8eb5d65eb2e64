#include "geometry/curved/meetings.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace vecscope {
namespace {

Slots firstThree(const std::vector<Slot>& slots) { return {slots[0], slots[1], slots[2]}; }

/// Without the equations that always hold, such as that of a plane in which both shapes lie. If all do, it is 0 = 0.
Tape withoutIdentities(const Tape& equations) {
    TapeBuilder builder;
    const auto outputs = builder.append(equations, TapeBuilder::inputs);
    std::vector<Slot> kept;
    for (size_t k = 0; k < outputs.size(); ++k) {
        const auto polynomial = quadraticOf(equations, k);
        if (!polynomial || polynomial->degree() > 0 || polynomial->settled(Quadratic::one, Quadratic::one) != 0)
            kept.push_back(outputs[k]);
    }
    if (kept.empty()) kept.push_back(builder.constant(0));
    return builder.finish(kept);
}

Meetings solved(const Tape& equations, const Tape& point, const Domain& domain, double size) {
    const Roots roots = rootsOf(withoutIdentities(equations), domain, {point, size});
    TapeRun<double> run(point);
    Meetings meetings{.isContinuum = roots.isContinuum, .isComplete = roots.isComplete};
    for (const Root& root : roots.found) {
        const glm::dvec3 p = pointAt(run, root.at);
        if (std::isfinite(glm::length(p))) meetings.found.push_back({p, root.at, root.isMultiple});
    }
    return meetings;
}

} // namespace

double sizeOf(const Curved& curved) {
    const Aabb box = curved.locus->extent().focus;
    const double size = largestComponent(box.max - box.min) / 4;
    return size > 0 ? size : 1;
}

Tape equationsOf(const Curved& curved) {
    TapeBuilder builder;
    const Slots own = builder.mapped(glm::inverse(curved.frame), TapeBuilder::inputs);
    std::vector<Slot> outputs = builder.append(curved.locus->function, own);
    if (!curved.isSurface()) outputs.push_back(own[2]);
    return builder.finish(outputs);
}

Tape equationsOf(const Plane& plane) {
    TapeBuilder builder;
    glm::dmat4 m(0);
    for (int i = 0; i < 3; ++i) m[i].x = plane.normal[i];
    m[3].x = -glm::dot(plane.normal, plane.point);
    return builder.finish({builder.mapped(m, TapeBuilder::inputs)[0]});
}

Tape equationsOf(const Linear& linear) {
    TapeBuilder builder;
    const auto d = asTriple(linear.direction);
    const auto along =
        static_cast<size_t>(std::ranges::max_element(d, {}, [](double x) { return std::abs(x); }) - d.begin());
    const auto offset = [&](size_t i) {
        return builder.apply(Op::Subtract, static_cast<Slot>(i), builder.constant(asTriple(linear.origin)[i]));
    };
    const auto across = [&](size_t i) { return builder.plusMultiple(offset(i), -d[i] / d[along], offset(along)); };
    return builder.finish({across((along + 1) % 3), across((along + 2) % 3)});
}

Meetings meetingsOf(const Parametric& moving, const Tape& equations, double size) {
    TapeBuilder builder;
    const auto outputs = builder.append(equations, firstThree(builder.append(moving.point, TapeBuilder::inputs)));
    return solved(builder.finish(outputs), moving.point, moving.domain, size);
}

Meetings meetingsOf(const Curved& curve, const Tape& equations) {
    const Locus& locus = *curve.locus;
    const double size = sizeOf(curve);
    if (const Parametric* p = locus.parametric()) return meetingsOf(*p, equations, size);
    if (auto exact = meetingsOfConic(curve, equations)) return *exact;

    // Without parameters of its own, a curve is searched for in its whole plane.
    const Interval everywhere = Interval::around(0, farthestSearched * size);
    Domain domain{2, {everywhere, everywhere}, size};
    TapeBuilder builder;
    Slots own{0, 1, builder.constant(0)};
    if (const Quadric* q = locus.quadric(); q != nullptr && q->kind == Quadric::Kind::Ellipse) {
        const Parametric ellipse = byAngles(*q);
        own = firstThree(builder.append(ellipse.point, own));
        domain = ellipse.domain;
    } else if (q == nullptr && locus.implicit()->graphAxis) {
        own = firstThree(builder.append(locus.implicit()->graph, {0, own[2], own[2]}));
        domain = {1, {everywhere}, size};
    }
    const Slots point = builder.mapped(curve.frame, own);
    std::vector<Slot> outputs = builder.append(equations, point);
    if (domain.count == 2) outputs.push_back(builder.append(locus.function, own)[0]);
    return solved(builder.finish(outputs), builder.finish({point.begin(), point.end()}), domain, size);
}

Meetings meetingsOf(const Parametric& first, const Parametric& second, double size) {
    TapeBuilder builder;
    const Slot zero = builder.constant(0);
    const auto p = builder.append(first.point, {0, zero, zero});
    const auto q = builder.append(second.point, {1, zero, zero});
    std::vector<Slot> differences;
    std::vector<Slot> middle;
    for (size_t i = 0; i < 3; ++i) {
        differences.push_back(builder.apply(Op::Subtract, p[i], q[i]));
        middle.push_back(builder.apply(Op::Divide, builder.apply(Op::Add, p[i], q[i]), builder.constant(2)));
    }
    const Domain domain{
        2, {first.domain.ranges[0], second.domain.ranges[0]}, std::min(first.domain.unit, second.domain.unit)};
    return solved(builder.finish(differences), builder.finish(middle), domain, size);
}

} // namespace vecscope
