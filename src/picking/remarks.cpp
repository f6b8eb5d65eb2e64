#include "picking/doctor.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace vecscope {

std::vector<Remark> remarksOn(const Camera& camera) {
    std::vector<Remark> remarks;
    const glm::dmat4& v = camera.view;
    const glm::dmat4& p = camera.projection;
    const auto lastRowOf = [](const glm::dmat4& m) { return glm::dvec3(m[0].w, m[1].w, m[2].w); };
    const auto isSlight = [](const glm::dvec3& x) { return glm::length(x) < 1e-6; };
    const std::string_view side = camera.convention.rowVectors ? "row" : "column";

    if (!isSlight(lastRowOf(v))) {
        const bool isTransposed = isSlight(glm::dvec3(v[3]));
        remarks.push_back(
            {isTransposed
                 ? fmt::format(
                       "The view matrix looks transposed: in this convention its translation belongs in the last {}.",
                       side)
                 : "The view matrix is not affine: are the view and the projection swapped?",
             isTransposed});
    }
    const bool perspectiveTransposed = std::abs(p[3].z) == 1 && std::abs(p[2].w) != 1 && p[3].w == 0;
    if (perspectiveTransposed || (p[3].w == 1 && !isSlight(lastRowOf(p)) && isSlight(glm::dvec3(p[3])))) {
        remarks.push_back(
            {"The projection looks transposed: check the convention, and whether it was printed by rows or by columns.",
             true});
        return remarks;
    }
    if (camera.isPerspective && (p[2].w > 0) != camera.convention.looksAlongPlusZ) {
        remarks.push_back(
            {fmt::format("The projection looks along {}z, which {} usually does not: check the convention.",
                         p[2].w > 0 ? "+" : "−", camera.convention.title)});
    }
    for (int degrees = 20; degrees <= 120 && camera.isPerspective; degrees += 5) {
        if (std::abs(std::abs(p[1].y * std::tan(degrees / 2.0)) - 1) > 2e-5) continue;
        remarks.push_back({fmt::format(
            "The field of view looks like {} degrees given where radians are wanted (fov-degrees-as-radians).",
            degrees)});
    }
    const double aspect = std::abs(p[1].y / p[0].x);
    const double viewportAspect = camera.viewport.size.x / camera.viewport.size.y;
    if (std::abs(aspect / viewportAspect - 1) > 0.02) {
        remarks.push_back(
            {fmt::format("The projection's aspect is {:.3g} but the viewport's is {:.3g}, so the picture is stretched.",
                         aspect, viewportAspect)});
    }
    return remarks;
}

} // namespace vecscope
