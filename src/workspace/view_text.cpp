#include "workspace/view_text.hpp"

#include <fmt/format.h>
#include <glm/matrix.hpp>

namespace vecscope {
namespace {

std::string pointLiteral(const glm::dvec3& point, const glm::dvec3& resolution) {
    return fmt::format("({}, {}, {})", shortLiteral(point.x, resolution.x), shortLiteral(point.y, resolution.y),
                       shortLiteral(point.z, resolution.z));
}

std::string degreesLiteral(double radians, double resolution) {
    return shortLiteral(radians * 180 / std::numbers::pi, resolution) + "°";
}

std::string_view projectionLiteral(Projection projection) {
    switch (projection) {
    case Projection::Orthographic: return "\"orthographic\"";
    case Projection::Flat: return "\"2d\"";
    case Projection::Perspective: break;
    }
    return "\"perspective\"";
}

/// The last sound `view` line for this pane in the document's own text, or null.
const Line* viewLineOf(const Snapshot& snapshot, const std::string& pane) {
    const auto& lines = snapshot.evaluation.lines;
    const auto found = std::ranges::find_if(lines.rbegin(), lines.rend(), [&](const Line& line) {
        return line.statement->kind == Statement::Kind::View && line.statement->name == pane &&
               line.source == snapshot.request.source && !line.statement->problem;
    });
    return found != lines.rend() ? &*found : nullptr;
}

std::string withViewpoint(std::string viewLine, const Viewpoint& viewpoint) {
    const auto set = [&](std::string_view key, std::string_view value) {
        viewLine = applied(viewLine, {styleEdit({share(parseStatement(viewLine)), {}, 0}, key, value)});
    };
    const glm::dvec3 resolution = viewpoint.distance / 2000 / viewpoint.stretch;
    set("fit", "");
    set("from", "");
    set("eye", pointLiteral(viewpoint.eye(), resolution));
    set("target", pointLiteral(viewpoint.target, resolution));
    set("fov", degreesLiteral(viewpoint.fov, 0.01));
    set("projection", projectionLiteral(viewpoint.projection));
    if (viewpoint.stretch != glm::dvec3(1)) set("scales", pointLiteral(viewpoint.stretch, viewpoint.stretch / 1e4));
    return viewLine;
}

} // namespace

std::vector<Edit> viewLineEdits(const Views& views) {
    const Snapshot& snapshot = *views.snapshot();
    std::vector<Edit> edits;
    std::string added;
    for (size_t pane = 0; pane < views.all().size(); ++pane) {
        if (views.isFixed(pane)) continue;
        const std::string& name = snapshot.drawing.panes[pane].name;
        const std::string blank = name.empty() ? "view {}" : fmt::format("view {} {{}}", name);
        if (const Line* old = viewLineOf(snapshot, name))
            edits.push_back({old->span(), withViewpoint(old->statement->text, views.viewpoint(pane))});
        else added += withViewpoint(blank, views.viewpoint(pane)) + "\n";
    }
    if (!added.empty()) edits.push_back(addition(snapshot.request.source->text, added));
    return edits;
}

std::string rayExpression(const Lens& lens, const glm::dvec2& pixel) {
    const glm::dvec3 origin = lens.isPerspective ? lens.eye : lens.toWorld(pixel, 0);
    const glm::dvec3 direction = -lens.towardsViewer(lens.toWorld(pixel, lens.distance));
    return fmt::format("ray(({:.9g}, {:.9g}, {:.9g}), ({:.9g}, {:.9g}, {:.9g}))", origin.x, origin.y, origin.z,
                       direction.x, direction.y, direction.z);
}

std::string cameraExpression(const Viewpoint& viewpoint, const Lens& lens) {
    const double distance = viewpoint.distance;
    const double resolution = distance * 2e-5;
    const std::string_view convention = glm::determinant(lens.basis) < 0 ? ", convention: \"direct3d\"" : "";

    // Seen from straight above, the world's up is along the line of sight, so the picture's own has to serve.
    const bool looksAcross = std::abs(viewpoint.pitch) < 1.5 && viewpoint.projection != Projection::Flat;
    const glm::dvec3 up = 0.0 + (looksAcross ? viewpoint.groundFrame()[2] : glm::round(lens.basis[1] * 1e4) / 1e4);
    const std::string view =
        fmt::format("look_at({}, {}, ({}, {}, {}){})", pointLiteral(lens.eye, resolution / lens.stretch),
                    pointLiteral(viewpoint.target, resolution / lens.stretch), up.x, up.y, up.z, convention);

    const glm::dvec2 size = lens.rect.size;
    const glm::dvec2 half = size / 2.0 / lens.focal;
    const std::string depths = fmt::format("{}, {}{}", shortLiteral(distance / 8, distance / 100),
                                           shortLiteral(distance * 2, distance / 10), convention);
    const std::string projection =
        lens.isPerspective
            ? fmt::format("perspective({}, {} / {}, {})", degreesLiteral(viewpoint.fov, 1e-3), size.x, size.y, depths)
            : fmt::format("ortho(-{0}, {0}, -{1}, {1}, {2})", shortLiteral(half.x, resolution),
                          shortLiteral(half.y, resolution), depths);
    return fmt::format("camera({},\n    {}, viewport: (0, 0, {}, {}){})", view, projection, size.x, size.y, convention);
}

} // namespace vecscope
