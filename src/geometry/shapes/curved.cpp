#include "geometry/curved/equations.hpp"
#include "geometry/shapes/measures.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <numbers>

namespace vecscope {
namespace {

glm::dmat4 matrixOf(const AffineMap& map) {
    glm::dmat4 m(map.linearPart());
    m[3] = {map.point({}), 1};
    return m;
}

Curved imageOfParametric(Parametric p, const glm::dmat4& m) {
    TapeBuilder builder;
    const auto point = builder.append(p.point, TapeBuilder::inputs);
    const Slots image = builder.mapped(m, {point[0], point[1], point[2]});
    p.point = builder.finish({image.begin(), image.end()});
    return curvedOf(std::move(p));
}

/// None if the matrix flattens it.
std::optional<Curved> imageOfShape(const Curved& curved, const AffineMap& map) {
    const Locus& locus = *curved.locus;
    const glm::dmat4 whole = matrixOf(map) * curved.frame;
    if (const Parametric* p = locus.parametric()) return imageOfParametric(*p, whole);

    // A plane curve gets a rigid frame in its new plane. The rest of the matrix goes into its equation.
    glm::dmat4 frame(1);
    glm::dmat4 within = whole;
    if (locus.dimension == 1) {
        const glm::dvec3 normal = glm::cross(glm::dvec3(whole[0]), glm::dvec3(whole[1]));
        const bool hasPlane =
            glm::length(normal) > AffineMap::tolerance * glm::length(whole[0]) * glm::length(whole[1]);
        if (!hasPlane) {
            const Quadric* q = locus.quadric();
            if (q == nullptr || q->kind != Quadric::Kind::Ellipse) return std::nullopt;
            return imageOfParametric(byAngles(*q), whole);
        }
        frame = frameOfPlane({glm::dvec3(whole[3]), glm::normalize(normal)});
        within = glm::inverse(frame) * whole;
        within[0].z = within[1].z = within[3].z = 0;
        within[2] = {0, 0, 1, 0};
    }
    const auto inverse = inverseOfAffine(within);
    if (!inverse) return std::nullopt;
    try {
        const Tape sides = substituted(locus.sides, *inverse);
        const Form image =
            formOfEquation(glm::dmat3(within) != glm::dmat3(1) ? expandedSides(sides) : sides, locus.dimension + 1);
        if (!std::holds_alternative<Curved>(image)) return std::nullopt;
        return Curved{std::get<Curved>(image).locus, frame};
    } catch (const ArithmeticFault&) {
        return std::nullopt;
    }
}

} // namespace

std::string_view Curved::name() const {
    if (locus->quadric() != nullptr) return isSurface() ? "quadric" : "conic";
    return isSurface() ? "surface" : "curve";
}

bool Curved::isSurface() const { return locus->dimension == 2; }

bool Curved::isBounded() const { return locus->implicit() == nullptr && locus->extent().isBounded; }

bool Curved::leavesThePlane() const {
    if (locus->parametric() == nullptr) return isSurface() || frame != glm::dmat4(1);
    return focus().min.z != 0 || focus().max.z != 0;
}

Aabb Curved::focus() const { return boundsOf(AffineMap(frame).points(locus->extent().focus.corners())); }

bool Curved::survives(const AffineMap& map) const { return imageOfShape(*this, map).has_value(); }

Curved Curved::mappedBy(const AffineMap& map) const {
    if (auto image = imageOfShape(*this, map)) return *image;
    TapeBuilder builder;
    const Slot square = builder.apply(Op::Multiply, 0, 0);
    return std::get<Curved>(formOfEquation(builder.finish({square, builder.constant(-1)}), locus->dimension + 1));
}

glm::dvec3 Curved::support(const glm::dvec3& direction) const {
    if (const Quadric* q = locus->quadric()) {
        const glm::dvec3 own = direction * glm::dmat3(frame) * q->axes;
        glm::dvec3 x(0);
        for (int i = 0; i < q->rank(); ++i) x[i] = own[i] / q->squares[i];
        const double size = std::sqrt(glm::dot(x, own));
        // Across an ellipse's plane, every point of it is as far as any other.
        const glm::dvec3 farthest = size > 0 ? x / size : glm::dvec3(q->semiAxis(0), 0, 0);
        return transformPoint(frame, q->fromCanonical(farthest * q->constant));
    }
    const Parametric& p = std::get<Parametric>(locus->content);
    TapeBuilder builder;
    const auto point = builder.append(p.point, TapeBuilder::inputs);
    Slot depth = builder.constant(0);
    for (size_t i = 0; i < 3; ++i) depth = builder.plusMultiple(depth, -asTriple(direction)[i], point[i]);
    TapeRun<double> run(p.point);
    return pointAt(run, minimumOf(builder.finish({depth}), p.domain).value_or(glm::dvec3(0)));
}

void Curved::writeFields(FieldWriter& fields) const {
    const Quadric* q = locus->quadric();
    const AffineMap toWorld(frame);
    if (q != nullptr) fields.text("kind", q->kindName());
    if (q != nullptr && q->kind != Quadric::Kind::Empty) {
        fields.point(q->isParabolic ? "vertex" : "center", toWorld.point(q->origin) + 0.0);
        std::vector<glm::dvec3> axes;
        std::vector<double> semiAxes;
        for (int i = 0; i < q->dimensions; ++i) axes.push_back(toWorld.vector(q->axes[i]) + 0.0);
        for (int i = 0; i < q->rank(); ++i) semiAxes.push_back(q->semiAxis(i));
        fields.vectors("axes", axes);
        if (q->constant != 0) fields.numbers("semi_axes", semiAxes);
    }
    if (q != nullptr && q->kind == Quadric::Kind::Parabola) {
        fields.points("foci", std::array{toWorld.point(q->fromCanonical({0, 1 / (4 * q->squares[0]), 0})) + 0.0});
        fields.computedNumber("eccentricity", 1);
    } else if (q != nullptr && (q->kind == Quadric::Kind::Ellipse || q->kind == Quadric::Kind::Hyperbola)) {
        const double away = q->isRound() ? 0 : std::sqrt(1 / q->squares[0] - 1 / q->squares[1]);
        fields.points("foci", std::array{toWorld.point(q->fromCanonical({-away, 0, 0})) + 0.0,
                                         toWorld.point(q->fromCanonical({away, 0, 0})) + 0.0});
        fields.computedNumber("eccentricity", away / q->semiAxis(0));
        if (q->kind == Quadric::Kind::Ellipse)
            fields.computedNumber("area", std::numbers::pi * q->semiAxis(0) * q->semiAxis(1));
    } else if (q != nullptr && q->kind == Quadric::Kind::Ellipsoid) {
        fields.computedNumber("volume", 4 * std::numbers::pi / 3 * q->semiAxis(0) * q->semiAxis(1) * q->semiAxis(2));
    }
    if (locus->parametric() == nullptr && !(isBounded() && q->constant != 0)) return;
    const std::string_view measure = isSurface() ? "area" : "length";
    if (const auto size = locus->measure()) fields.computedNumber(measure, *size);
    else fields.undefined(measure, "its integral does not converge");
}

} // namespace vecscope
