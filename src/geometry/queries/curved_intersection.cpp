// intersect() where one shape is a curve or a surface. A line meets a conic or a quadric at the roots of a quadratic,
// and a plane cuts an equation's surface in that equation restricted to the plane. The rest is in
// geometry/curved/meetings.hpp.
#include "geometry/curved/meetings.hpp"
#include "geometry/queries/cast.hpp"
#include "geometry/queries/curved_queries.hpp"
#include "geometry/shapes/discs.hpp"
#include "geometry/shapes/own_space.hpp"

#include <glm/matrix.hpp>

#include <tuple>

namespace vecscope {
namespace {

using Recorder = Calculator<Traced>;

constexpr std::string_view sharesAStretch = "they share a whole stretch, and so infinitely many points";
constexpr std::string_view tooManyPoints = "there are too many points to list, or some that float64 cannot settle";
constexpr const char* searchFails = "the search for a common point does not settle; they may run side by side";

glm::dmat4 matrixOfPath(const Linear& path, double start = 0) {
    return {{path.direction, 0}, {}, {}, {path.origin + start * path.direction, 1}};
}

/// Where the whole line meets a quadric, or a conic in whose plane it lies. Each meeting has its t as its parameter.
Meetings alongQuadric(const Recorder& calc, const Linear& path, const Tape& equations) {
    constexpr size_t one = Quadratic::one;
    const auto expandedFrom = [&](double start) {
        const auto polynomial = quadraticOf(equations, 0, matrixOfPath(path, start));
        if (!polynomial) throw Unsettled("its terms cancel too nearly for float64");
        return *polynomial;
    };
    const Quadratic f = expandedFrom(0);
    const double side = f.settled(0, 0) < 0 ? -1 : 1;
    const double a = side * f.settled(0, 0);
    const double b = side * f.settled(0, one);
    const double c = side * f.settled(one, one);
    calc.remark("put the point {O} + t·{d} into the equation, which leaves a·t² + b·t + c = 0");
    for (const auto& [name, value] : {std::pair("a", a), {"b", b}, {"c", c}})
        calc.let(name, "", calc.constant(value + 0.0));

    Meetings meetings;
    const auto add = [&](std::string_view name, const char* formula, double t, bool isTouch) {
        calc.let(name, formula, calc.constant(t + 0.0));
        calc.markDot(calc.input(path.origin + t * path.direction));
        meetings.found.push_back({path.origin + t * path.direction, {t, 0, 0}, isTouch});
    };
    if (a == 0) {
        meetings.isContinuum = b == 0 && c == 0;
        if (meetings.isContinuum) calc.remark("every t solves it, so the line lies in the shape");
        if (b != 0) add("t₁", "−{c} / {b}", -c / b, false);
        else if (c == 0) add("t₁", "", 0, true);
        return meetings;
    }
    // From the middle of the chord, the discriminant is free of the cancellation that a distant origin brings.
    const double middle = -b / (2 * a);
    const double depth = -side * expandedFrom(middle).settled(one, one);
    const Traced discriminant = calc.let("D", "{b}² − 4·{a}·{c}", calc.constant(4 * a * depth + 0.0));
    if (!calc.test("{D} ≥ 0", discriminant, Is::AtLeast, calc.zero())) return meetings;
    if (depth == 0) {
        add("t₁", "−{b} / (2·{a})", middle, true);
        return meetings;
    }
    const double outer = middle + std::copysign(std::sqrt(depth / a), middle);
    const double inner = std::abs(outer) > 3 * std::abs(2 * middle - outer) ? c / (a * outer) : 2 * middle - outer;
    add("t₁", "(−{b} − √{D}) / (2·{a})", std::min(inner, outer), false);
    add("t₂", "(−{b} + √{D}) / (2·{a})", std::max(inner, outer), false);
    return meetings;
}

/// The same for the shape of any equation. Only the path's own range of t need be searched.
Meetings alongEquation(const Recorder& calc, const Linear& path, const Curved& curved) {
    const Tape equations = equationsOf(curved);
    if (const auto height = curved.isSurface() ? std::nullopt : quadraticOf(equations, 1, matrixOfPath(path))) {
        const double start = height->settled(Quadratic::one, Quadratic::one);
        if (height->degree() == 0 && start != 0) return {};
        if (height->degree() > 0) {
            const double t = -start / height->settled(0, Quadratic::one);
            const glm::dvec3 point = path.origin + t * path.direction;
            calc.let("t₁", prose("where it crosses the curve's plane"), calc.constant(t));
            return isRootOf(equations, point, glm::length(path.origin)) ? Meetings{{{point, {t, 0, 0}}}} : Meetings{};
        }
    }
    if (curved.locus->quadric() != nullptr) return alongQuadric(calc, path, equations);

    calc.remark("put the point {O} + t·{d} into the equation, and search for its roots with interval arithmetic");
    const double unit = sizeOf(curved) / glm::length(path.direction);
    const Interval range{path.kind == Linear::Kind::Line ? -farthestSearched * unit : 0,
                         path.kind == Linear::Kind::Segment ? 1 : farthestSearched * unit};
    TapeBuilder builder;
    const Slots point = builder.mapped(matrixOfPath(path), TapeBuilder::inputs);
    return meetingsOf({builder.finish({point.begin(), point.end()}), {1, {range}, unit}}, equations, sizeOf(curved));
}

/// Of a surface, or of a plane curve within its plane. None where it has none.
std::optional<glm::dvec3> normalAt(const Curved& curved, const Meeting& meeting) {
    glm::dvec3 normal;
    if (const Parametric* p = curved.locus->parametric()) {
        if (!curved.isSurface() && curved.leavesThePlane()) return std::nullopt;
        TapeRun<double> run(p->point);
        normal = normalOfPatch(run, p->domain, meeting.parameters);
    } else {
        const Tape equations = equationsOf(curved);
        TapeRun<double> run(equations);
        valueAt(run, meeting.point);
        run.differentiate(3);
        normal = fromTriple(run.gradient());
    }
    const double length = glm::length(normal);
    return length > 0 && std::isfinite(length) ? std::optional(normal / length + 0.0) : std::nullopt;
}

/// A coordinate that is only what rounding has left of a 0 becomes 0.
glm::dvec3 withoutDust(glm::dvec3 point, double size) {
    for (int i = 0; i < 3; ++i) point[i] = std::abs(point[i]) <= inputRoundoff * size ? 0 : point[i];
    return point;
}

Intersection castAtCurved(const Recorder& calc, const Linear& path, const Curved& curved, bool cull) {
    givenPath(calc, 0, path, "O", "d");
    const double speed = glm::length(path.direction);
    const Parametric* parametric = curved.locus->parametric();
    Meetings meetings;
    if (speed == 0) {
        if (liesOn(curved, path.origin)) meetings.found.push_back({path.origin, {}, true});
    } else if (parametric != nullptr) {
        calc.remark("search for the parameters at which the shape's point is on the line, with interval arithmetic");
        meetings = meetingsOf(*parametric, equationsOf(path), sizeOf(curved));
        if (!meetings.isComplete || meetings.isContinuum) throw Unsettled(searchFails);
    } else {
        meetings = alongEquation(calc, path, curved);
    }

    std::vector<Intersection> hits;
    std::string_view why = "they have no point in common";
    for (const Meeting& meeting : meetings.found) {
        Intersection hit;
        hit.t = parametric != nullptr && speed > 0
                    ? glm::dot(meeting.point - path.origin, path.direction) / (speed * speed)
                    : meeting.parameters.x;
        const double slack = speed > 0 ? 4 * inputRoundoff * (glm::length(meeting.point) + sizeOf(curved)) / speed : 0;
        const bool isAtStart = path.kind != Linear::Kind::Line && std::abs(hit.t) <= slack;
        const bool isAtEnd = path.kind == Linear::Kind::Segment && std::abs(hit.t - 1) <= slack;
        if (isAtStart || isAtEnd) hit.t = isAtStart ? 0 : 1;
        hit.normal = normalAt(curved, meeting);
        const double slope = hit.normal ? glm::dot(*hit.normal, path.direction) : 0;
        hit.front = slope < 0;
        hit.boundary = isAtStart || isAtEnd || (meeting.isTouch && std::abs(slope) <= 1e-5 * speed);
        hit.point = withoutDust(path.origin + hit.t * path.direction, glm::length(path.origin));
        if (path.kind != Linear::Kind::Line && hit.t < 0) why = "it lies behind the start: t < 0";
        else if (path.kind == Linear::Kind::Segment && hit.t > 1) why = "the segment ends before it: t > 1";
        else if (cull && slope > 0) why = "it meets only the back, which is culled";
        else hits.push_back(hit);
    }
    if (hits.empty() && !meetings.isComplete) throw Unsettled(searchFails);
    // Of endlessly many hits along a whole line, none is the first. The one nearest to its origin stands for them.
    std::ranges::stable_sort(hits, {},
                             [&](const Intersection& hit) { return meetings.isComplete ? hit.t : std::abs(hit.t); });

    CurvedMeeting all{.isPlanar = !curved.leavesThePlane()};
    for (const Intersection& hit : hits) all.points.push_back(hit.point);
    if (!meetings.isComplete || meetings.isContinuum)
        all.whyNoList = meetings.isContinuum ? sharesAStretch : tooManyPoints;
    Intersection result = hits.empty() ? missed(why, 0) : hits.front();
    result.hit = !hits.empty();
    result.t += 0.0;
    result.distance = result.t * speed;
    result.meeting = std::make_shared<const CurvedMeeting>(std::move(all));
    if (!result.hit) {
        calc.remark("miss: " + std::string(why));
        return result;
    }
    calc.let("t=hit at t", "", calc.constant(result.t));
    calc.markDot(calc.let("point", "", calc.input(result.point)));
    return result;
}

Intersection sectionByPlane(const Curved& surface, const Plane& plane) {
    const glm::dmat4 frame = frameOfPlane(plane);
    glm::dmat4 flat = frame;
    flat[2] = {};
    CurvedMeeting meeting{.isSection = true};
    const auto polynomial = quadraticOf(surface.locus->function, 0, flat);
    if (polynomial && polynomial->degree() == 0) {
        if (polynomial->settled(Quadratic::one, Quadratic::one) == 0) meeting.section = {plane};
    } else {
        const Shape own{formOfEquation(polynomial ? sidesOf(*polynomial) : substituted(surface.locus->sides, flat), 2),
                        frame};
        const auto* curve = std::get_if<Curved>(&own.form);
        meeting.section = curve != nullptr ? Shape{Curved{curve->locus, frame}} : simplified(own);
        if (curve != nullptr && !hasPoints(*curve)) meeting.section.reset();
    }
    Intersection result = missed("the plane does not reach the surface", 0);
    result.kind = Intersection::Kind::Curves;
    result.hit = meeting.section.has_value();
    result.meeting = std::make_shared<const CurvedMeeting>(std::move(meeting));
    return result;
}

/// Lower for a curve whose meetings with another's equations are found more surely.
int rankAsMover(const Curved& curved) {
    if (curved.isSurface()) return 4;
    if (curved.locus->parametric() != nullptr) return 0;
    if (const Quadric* q = curved.locus->quadric()) return q->isBounded() ? 1 : 3;
    return curved.locus->implicit()->graphAxis ? 2 : 3;
}

Meetings meetingsOfCurve(const Curved& curve, const Form& other) {
    if (const auto* plane = std::get_if<Plane>(&other)) return meetingsOf(curve, equationsOf(*plane));
    const auto& second = std::get<Curved>(other);
    if (rankAsMover(second) < rankAsMover(curve)) return meetingsOfCurve(second, curve);
    if (const Parametric* p = second.locus->parametric())
        return meetingsOf(*curve.locus->parametric(), *p, std::min(sizeOf(curve), sizeOf(second)));
    return meetingsOf(curve, equationsOf(second));
}

Intersection commonPointsOf(const Recorder& calc, const Curved& curve, const Form& other) {
    const Meetings meetings = meetingsOfCurve(curve, other);
    if (meetings.found.empty() && !meetings.isComplete) throw Unsettled(searchFails);
    CurvedMeeting all{.isPlanar = !curve.leavesThePlane()};
    for (const Meeting& meeting : meetings.found)
        all.points.push_back(withoutDust(meeting.point, sizeOf(curve) + glm::length(meeting.point)));
    // Coordinates that differ only by rounding must not decide the order.
    std::ranges::stable_sort(all.points, {}, [](const glm::dvec3& p) {
        return std::tuple(static_cast<float>(p.x), static_cast<float>(p.y), p.z);
    });
    if (!meetings.isComplete || meetings.isContinuum)
        all.whyNoList = meetings.isContinuum ? sharesAStretch : tooManyPoints;

    Intersection result = missed("they have no point in common", 0);
    result.kind = Intersection::Kind::Curves;
    result.hit = !all.points.empty();
    result.boundary = result.hit && std::ranges::all_of(meetings.found, &Meeting::isTouch);
    if (result.hit)
        result.point = all.whyNoList.empty()
                           ? all.points.front()
                           : std::ranges::min(all.points, {}, [](const glm::dvec3& p) { return glm::length(p); });
    calc.remark("put the points of one shape into the formula of the other, and solve");
    for (size_t i = 0; all.whyNoList.empty() && i < std::min<size_t>(all.points.size(), 8); ++i)
        calc.markDot(calc.let("P" + subscript(i + 1), "", calc.input(all.points[i])));
    if (!result.hit || !all.whyNoList.empty())
        calc.remark(result.hit ? all.whyNoList : "miss: they have no point in common");
    result.meeting = std::make_shared<const CurvedMeeting>(std::move(all));
    return result;
}

} // namespace

bool canIntersectCurved(const Shape& first, const Shape& second) {
    if (!isCurved(first)) return canIntersectCurved(second, first);
    const auto& curved = std::get<Curved>(first.form);
    const auto isPatch = [](const Curved& c) { return c.isSurface() && c.locus->parametric() != nullptr; };
    if (std::holds_alternative<Linear>(second.form)) return true;
    if (std::holds_alternative<Plane>(second.form)) return !isPatch(curved);
    const auto* other = std::get_if<Curved>(&second.form);
    return other != nullptr && !isPatch(curved) && !isPatch(*other) && !(curved.isSurface() && other->isSurface());
}

Intersection intersectCurved(const Shape& first, const Shape& second, bool cull, std::vector<Step>* steps) {
    const Arithmetic arithmetic{NumberMode::Float64, steps};
    const Recorder calc(arithmetic);
    const bool isSwapped = !isCurved(second);
    const Curved curved = std::get<Curved>(simplified(isSwapped ? first : second).form);
    const Form other = simplified(isSwapped ? second : first).form;
    if (const auto* path = std::get_if<Linear>(&other)) {
        const size_t firstStep = stepCount(arithmetic);
        Intersection result = castAtCurved(calc, *path, curved, cull);
        if (isSwapped) swapArguments(arithmetic, firstStep);
        return result;
    }
    const auto* plane = std::get_if<Plane>(&other);
    return plane != nullptr && curved.isSurface() ? sectionByPlane(curved, *plane)
                                                  : commonPointsOf(calc, curved, other);
}

} // namespace vecscope
