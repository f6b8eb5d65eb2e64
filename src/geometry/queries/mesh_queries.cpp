#include "geometry/queries/mesh_queries.hpp"

#include "base/hypotenuse.hpp"
#include "geometry/queries/cast.hpp"
#include "geometry/queries/proximity.hpp"

#include <glm/geometric.hpp>

#include <tuple>

namespace vecscope {
namespace {

constexpr double infinity = std::numeric_limits<double>::infinity();

Triangle inWorld(const Shape& mesh, size_t index) {
    const Triangle own = std::get<Mesh>(mesh.form).triangle(index);
    return mesh.model ? own.mappedBy(AffineMap(*mesh.model)) : own;
}

/// None where the matrix flattens the mesh, whose hierarchy is then of no use.
std::optional<glm::dmat4> intoMesh(const Shape& mesh) {
    return mesh.model ? inverseOfAffine(*mesh.model) : glm::dmat4(1);
}

} // namespace

Triangle nearestTriangle(const Shape& mesh, const glm::dvec3& point) {
    const TriangleMesh& data = *std::get<Mesh>(mesh.form).data;
    const auto inverse = intoMesh(mesh);
    // No length grows by more than this on its way into the mesh's own space.
    const glm::dmat3 m(inverse.value_or(glm::dmat4(1)));
    const double stretch = mesh.model ? hypotenuse(glm::length(m[0]), glm::length(m[1]), glm::length(m[2])) : 1;
    size_t best = 0;
    double least = infinity;
    const auto test = [&](size_t index) {
        const double distance = proximity({inWorld(mesh, index)}, point).distance;
        if (distance < least) std::tie(best, least) = std::pair(index, distance);
        return least * stretch;
    };
    if (inverse) data.around(transformPoint(*inverse, point), test);
    for (size_t i = 0; !inverse && i < data.triangles().size(); ++i) test(i);
    return inWorld(mesh, best);
}

template <class S>
Intersection castAtMesh(const Calculator<S>& calc, const Path<S>& path, const Shape& mesh, bool cull) {
    const TriangleMesh& data = *std::get<Mesh>(mesh.form).data;
    const auto inverse = intoMesh(mesh);
    Intersection best = missed("it meets none of the triangles", 0);
    best.index = 0;
    const double lastT = path.hasEnd() ? 1 : infinity;
    // Returns the t beyond which the hierarchy need not look.
    const auto test = [&](size_t index) {
        Intersection result = castAtFlat(calc.quiet(), path, inWorld(mesh, index), cull);
        if (result.boundary && calc.mode() == NumberMode::Float64)
            result = confirmedTouch(path.plain(), {inWorld(mesh, index)}, result);
        result.index = index;
        if (result.hit && (!best.hit || std::pair(result.t, result.index) < std::pair(best.t, best.index)))
            best = result;
        return best.hit ? best.t : lastT;
    };
    for (size_t i = 0; !inverse && i < data.triangles().size(); ++i) test(i);
    if (inverse) {
        const Linear local = Linear::ray(transformPoint(*inverse, toDouble(path.origin)),
                                         transformVector(*inverse, toDouble(path.direction)));
        data.alongLine(local.origin, local.direction, path.hasStart() ? 0 : -infinity, lastT, test);
        if (mesh.model) best.localRay = local;
    }
    if (best.hit && calc.recording()) {
        calc.remark("the nearest triangle that it meets has the index " + std::to_string(*best.index));
        castAtFlat(calc, path, inWorld(mesh, *best.index), cull);
    }
    return best;
}

template Intersection castAtMesh(const Calculator<Bounded>&, const Path<Bounded>&, const Shape&, bool);
template Intersection castAtMesh(const Calculator<Traced>&, const Path<Traced>&, const Shape&, bool);

} // namespace vecscope
