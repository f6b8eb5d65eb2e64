#include "render/vector/surfaces.hpp"

#include "geometry/mesh/even_odd_fill.hpp"
#include "geometry/queries/intersection.hpp"
#include "geometry/shapes/measures.hpp"
#include "picture/close_up.hpp"
#include "picture/silhouette.hpp"

namespace vecscope {
namespace {

Shape shapeOf(const Solid& solid, const Revolution& model) {
    glm::dmat4 worldFromLocal(thickenedAxes(solid));
    worldFromLocal[3] = {solid.worldFromLocal[3], 1};
    return simplified({model.asForm(), worldFromLocal});
}

class SurfaceProjector {
public:
    explicit SurfaceProjector(const Lens& lens)
        : lens_(lens), view_{lens.rect.origin - 8.0, lens.rect.origin + lens.rect.size + 8.0} {}

    std::vector<Surface> surfaces;

    void add(const Primitives& primitives) {
        for (const Face& face : primitives.faces) addFlat(face.outline, face.color, face.triangles.empty(), false);
        for (const Solid& solid : primitives.solids) addSolid(solid);
        for (const PlacedMesh& placed : primitives.meshes) {
            for (size_t i = 0; i < placed.mesh->triangles().size(); ++i) {
                auto corners = placed.mesh->corners(i);
                for (glm::dvec3& corner : corners) corner = placed.worldFromLocal * glm::dvec4(corner, 1);
                addFlat(corners, placed.color, true, true);
            }
        }
        for (const SmoothSurface& smooth : primitives.smoothSurfaces) addSmooth(smooth);
    }

private:
    /// The outline on screen, clipped to the near plane and to the view. Empty if none of it is in view.
    [[nodiscard]] Ring visibleOutline(std::span<const glm::dvec3> corners) const {
        Ring outline;
        for (size_t i = 0, before = corners.size() - 1; i < corners.size(); before = i++) {
            const glm::dvec3 from = lens_.toView(corners[before]);
            const glm::dvec3 to = lens_.toView(corners[i]);
            const double near = lens_.nearDepth();
            if ((from.z >= near) != (to.z >= near))
                outline.push_back(lens_.viewToPixel(glm::mix(from, to, (near - from.z) / (to.z - from.z))));
            if (to.z >= near) outline.push_back(lens_.viewToPixel(to));
        }
        const Box2 box = Box2::around(outline);
        if (!box.meets(view_)) return {};
        if (box.low.x < view_.low.x || box.low.y < view_.low.y || box.high.x > view_.high.x ||
            box.high.y > view_.high.y) {
            for (const glm::dvec3 side :
                 {glm::dvec3(1, 0, -view_.low.x), {0, 1, -view_.low.y}, {-1, 0, view_.high.x}, {0, -1, view_.high.y}})
                clipToHalfPlane(Ring(outline), side, outline);
        }
        return outline;
    }

    void addFlat(std::span<const glm::dvec3> corners, Color color, bool isConvex, bool hasNeighbours) {
        Surface surface;
        surface.outline = visibleOutline(corners);
        surface.box = Box2::around(surface.outline);
        const double area = signedArea(surface.outline);
        // The loops of an outline that crosses itself can cancel in its signed area.
        if (!(std::abs(isConvex ? area : signedArea(convexHull(surface.outline))) > 1e-5)) return;
        if (area < 0) std::ranges::reverse(surface.outline);

        // In view space the face is n · p = n · p₀, and p is linear in the pixel but for a factor of the depth.
        const glm::dvec3 normal = glm::normalize(normalOfOutline(corners));
        const glm::dvec3 n = normal * lens_.basis * glm::dvec3(1, 1, -1);
        const double offset = glm::dot(n, lens_.toView(corners[0]));
        const glm::dvec2 slope = glm::dvec2(n.x, -n.y) / lens_.focal;
        const double atOrigin = -glm::dot(slope, lens_.center);
        surface.plane = lens_.isPerspective ? glm::dvec3(slope, atOrigin + n.z) * (lens_.distance / offset)
                                            : glm::dvec3(slope, atOrigin - offset) / (n.z * lens_.distance);
        if (!std::isfinite(surface.plane.x + surface.plane.y + surface.plane.z)) return;
        surface.nearnessRange = {std::numeric_limits<double>::infinity(), -std::numeric_limits<double>::infinity()};
        for (const glm::dvec2& p : surface.outline)
            widen(surface.nearnessRange, glm::dot(surface.plane, glm::dvec3(p, 1)));
        surface.isConvex = isConvex;
        surface.isOpaque = color.isOpaque();
        surface.color = litColor(color, normal, corners[0], lens_);
        surface.sealed = hasNeighbours && surface.isOpaque;
        surfaces.push_back(std::move(surface));
    }

    static void widen(glm::dvec2& range, double value) { range = {std::min(range.x, value), std::max(range.y, value)}; }

    /// `outwards` is the facet's normal. The far side of an opaque solid is left out.
    void addFacet(std::span<const glm::dvec3> corners, const glm::dvec3& outwards, Color color) {
        if (!color.isOpaque() || glm::dot(outwards, lens_.towardsViewer(corners[0])) > 0)
            addFlat(corners, color, true, true);
    }

    void addPolyhedron(const Solid& solid) {
        for (size_t i = 0; i < solid.polyhedron().faceCount(); ++i) {
            const std::vector<glm::dvec3> corners = solid.faceInWorld(i);
            addFacet(corners, glm::cross(corners[1] - corners[0], corners[2] - corners[0]), solid.color);
        }
    }

    /// Flat facets take the place of gradients.
    void addCloseUp(const Solid& solid) {
        for (const Facet& facet : facetsInView(solid, lens_)) {
            const auto& [a, b, c, d] = facet.corners;
            addFacet(facet.corners, glm::cross(c - a, d - b), solid.color);
        }
    }

    void addSolid(const Solid& solid) {
        const auto model = solid.revolution();
        if (!model) return addPolyhedron(solid);
        // A gradient cannot shade a solid whose outline reaches behind the eye, or lies far outside the picture.
        constexpr double largestOutlinePx = 10'000;
        Surface surface;
        surface.outline = outlineOf(solid, lens_);
        if (surface.outline.size() < 3 || solid.radius() / lens_.pixelAt(solid.center()) > largestOutlinePx)
            return addCloseUp(solid);
        surface.box = Box2::around(surface.outline);
        if (!surface.box.meets(view_)) return;
        surface.isOpaque = solid.color.isOpaque();
        surface.solid = std::make_shared<const Shape>(shapeOf(solid, *model));
        surface.model = std::make_shared<const Solid>(solid);
        for (const int end : {0, 1}) {
            const double depth = lens_.toView(supportOf(*surface.solid, lens_.basis[2] * (end == 0 ? -1.0 : 1.0))).z;
            surface.nearnessRange[end] = nearnessOf(std::max(depth, lens_.nearDepth()), lens_);
        }
        for (const bool farSide : {true, false}) {
            if (farSide && surface.isOpaque) continue;
            surface.isFarSide = farSide;
            surface.shading = shadingOf(solid, *model, farSide, lens_);
            surfaces.push_back(surface);
        }
    }

    void addSmooth(const SmoothSurface& smooth) {
        const Tessellation& mesh = *smooth.tessellation;
        for (ScreenSheet& sheet : sheetsOf(mesh, lens_)) {
            Surface& surface = surfaces.emplace_back();
            for (const Ring& ring : sheet.region())
                surface.outline.insert(surface.outline.end(), ring.begin(), ring.end());
            surface.outline = convexHull(std::move(surface.outline));
            surface.box = Box2::around(surface.outline);
            surface.isOpaque = smooth.color.isOpaque();
            surface.nearnessRange = glm::dvec2(sheet.points()[0].z);
            for (const glm::dvec3& point : sheet.points()) widen(surface.nearnessRange, point.z);
            surface.shading = {sheet.painted(smooth.color)};
            surface.sheet = std::make_shared<const ScreenSheet>(std::move(sheet));
        }
        // The triangles that reach behind the eye are in no sheet, and are clipped one by one.
        for (const auto& [a, b, c] : mesh.triangles) {
            const std::array corners{mesh.positions[a], mesh.positions[b], mesh.positions[c]};
            if (!std::ranges::all_of(corners, [&](const glm::dvec3& p) { return lens_.isInFront(p); }))
                addFlat(corners, smooth.color, true, true);
        }
    }

    const Lens& lens_;
    Box2 view_;
};

} // namespace

double nearnessOf(double depth, const Lens& lens) {
    return lens.isPerspective ? lens.distance / depth : -depth / lens.distance;
}

std::vector<ScreenFacet> Surface::facets(const Lens& lens) const {
    if (isFlat()) return {{isConvex ? outline : convexHull(outline), plane}};
    std::vector<ScreenFacet> result;
    for (Facet& facet : facetsInView(*model, lens)) {
        const auto& [a, b, c, d] = facet.corners;
        if ((glm::dot(glm::cross(c - a, d - b), lens.towardsViewer(a)) > 0) == isFarSide) continue;
        for (glm::dvec3& corner : facet.corners)
            corner = {lens.toPixel(corner), nearnessOf(lens.toView(corner).z, lens)};
        if (auto projected = facetThrough(facet.corners)) result.push_back(std::move(*projected));
    }
    return result;
}

std::optional<double> Surface::nearnessAt(const glm::dvec2& pixel, const Lens& lens) const {
    if (!solid) return glm::dot(plane, glm::dvec3(pixel, 1));
    // Along this line, t is the depth in lengths of the distance.
    const Linear sight =
        Linear::between(lens.toWorld(pixel, 0), lens.toWorld(pixel, lens.distance), Linear::Kind::Line);
    const auto depths = intersect({sight}, *solid).interval;
    return depths ? std::optional(nearnessOf((isFarSide ? depths->y : depths->x) * lens.distance, lens)) : std::nullopt;
}

Color litColor(Color color, const glm::dvec3& normal, const glm::dvec3& at, const Lens& lens) {
    const glm::dvec3 facing = glm::normalize(glm::dot(normal, lens.towardsViewer(at)) < 0 ? -normal : normal);
    return std::isfinite(facing.x) ? color.shaded(look::lighting(facing * lens.basis)) : color;
}

Ring outlineOf(const Solid& solid, const Lens& lens) {
    Ring points;
    for (const Edge& edge : edgesOf(solid, lens)) {
        for (const glm::dvec3& point : edge.points) {
            if (!lens.isInFront(point) || !(glm::length(lens.toPixel(point)) < 1e6)) return {};
            if (!edge.isDecoration) points.push_back(lens.toPixel(point));
        }
    }
    // Seen from within its own cone, an apex lies on no edge.
    if (const auto model = solid.revolution(); model && model->tapers() && !points.empty()) {
        const glm::dvec3 apex = solid.toWorld({0, 0, model->height});
        if (lens.isInFront(apex)) points.push_back(lens.toPixel(apex));
    }
    return convexHull(std::move(points));
}

std::vector<Surface> projectSurfaces(const PanePicture& pane) {
    SurfaceProjector projector(pane.lens);
    for (const auto& primitives : pane.bulk) projector.add(*primitives);
    projector.add(pane.staged);
    return std::move(projector.surfaces);
}

} // namespace vecscope
