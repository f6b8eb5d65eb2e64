#include "render/vector/artwork.hpp"

#include "render/vector/arrow_outline.hpp"
#include "render/vector/faint_layers.hpp"
#include "render/vector/hidden_lines.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

void addPatch(const Patch& patch, const Surface& surface, std::vector<PaintedPath>& paths) {
    if (surface.isFlat())
        paths.push_back({.path = pathOf(patch.part.value_or(Region{surface.outline})),
                         .color = surface.color,
                         .sealed = surface.sealed});
    for (const PaintedPath& painted : surface.shading)
        paths.emplace_back(painted).clip = patch.part ? pathOf(*patch.part) : painted.clip;
}

/// A shape far smaller or larger than the view can leave numbers that mean nothing, and would spoil the whole file.
bool isSound(const PaintedPath& painted) {
    const auto isNumber = [](const glm::dvec2& p) { return std::isfinite(p.x + p.y); };
    const auto isSoundPath = [&](const Path2& path) {
        return std::ranges::all_of(path,
                                   [&](const PathCommand& c) { return isNumber(c.to + c.control1 + c.control2); });
    };
    const auto isSoundGradient = [&](const Gradient& g) {
        return isNumber(g.frame * glm::dvec3(1) + g.focus.value_or(glm::dvec2(0))) &&
               std::ranges::all_of(g.stops, [](const Gradient::Stop& stop) { return std::isfinite(stop.at); });
    };
    return isSoundPath(painted.path) && isSoundPath(painted.clip) && std::isfinite(painted.dashPhase.value_or(0)) &&
           (!painted.gradient || isSoundGradient(*painted.gradient));
}

std::vector<PaintedPath> paintedPathsOf(const PanePicture& pane, Color background) {
    std::vector<PaintedPath> paths;
    // The backdrop is behind everything. Its strokes of one colour and width share a path, to keep the file small.
    for (const Stroke& stroke : pane.backdrop) {
        PaintedPath painted = strokedPath(std::array{pane.lens.toPixel(stroke.from), pane.lens.toPixel(stroke.to)},
                                          stroke, stroke.dashPhase);
        if (paths.empty() || paths.back().color != painted.color || paths.back().strokeWidth != painted.strokeWidth)
            paths.push_back(std::move(painted));
        else paths.back().path.insert(paths.back().path.end(), painted.path.begin(), painted.path.end());
    }
    std::vector<Surface> surfaces = projectSurfaces(pane);
    std::vector<Patch> patches = sortByDepth(surfaces, pane.lens);
    auto lines = removeHiddenLines(pane, surfaces, patches, background);
    mergeFaintLayers(surfaces, patches);
    // Both lists are in the order of painting, so they are merged.
    auto patch = patches.begin();
    for (LinePaths& line : lines) {
        for (; patch != patches.end() && patch->paintOrder < line.paintOrder; ++patch)
            addPatch(*patch, surfaces[patch->surface], paths);
        std::ranges::move(line.paths, std::back_inserter(paths));
    }
    for (; patch != patches.end(); ++patch) addPatch(*patch, surfaces[patch->surface], paths);
    std::erase_if(paths, [](const PaintedPath& painted) { return !isSound(painted); });
    return paths;
}

size_t countOf(const Primitives& primitives) {
    // A solid's outline and shading are as much work as many faces.
    constexpr size_t facesASolid = 24;
    size_t count = primitives.size() + primitives.solids.size() * facesASolid;
    for (const PlacedMesh& placed : primitives.meshes) count += placed.mesh->triangles().size();
    for (const SmoothSurface& smooth : primitives.smoothSurfaces) count += smooth.tessellation->triangles.size();
    return count;
}

} // namespace

size_t primitiveCount(const Picture& picture) {
    size_t count = 0;
    for (const PanePicture& pane : picture.panes) {
        count += countOf(pane.staged);
        for (const auto& primitives : pane.bulk) count += countOf(*primitives);
    }
    return count;
}

bool isQuickAsVectorArt(const Picture& picture) {
    constexpr size_t mostPrimitives = 2500;
    // Each surface may cut every other, so their cost grows much faster than their number.
    constexpr size_t mostSurfaces = 32;
    size_t surfaces = 0;
    for (const PanePicture& pane : picture.panes) {
        if (!pane.bulk.empty() || !pane.staged.meshes.empty()) return false;
        surfaces += pane.staged.faces.size() + pane.staged.solids.size();
    }
    return surfaces <= mostSurfaces && primitiveCount(picture) <= mostPrimitives;
}

Artwork flatten(const Picture& picture, bool transparent) {
    if (const size_t count = primitiveCount(picture); count > mostVectorPrimitives) {
        throw std::runtime_error(fmt::format(
            "this picture has {} faces and strokes, and vector art has a limit of {}: write a PNG with OpenGL instead",
            count, mostVectorPrimitives));
    }
    const Picture page{.size = picture.size,
                       .background = picture.background,
                       .texts = picture.texts,
                       .title = picture.title,
                       .description = picture.description};
    Artwork artwork{.picture = page, .transparent = transparent};
    for (const PanePicture& pane : picture.panes)
        artwork.panes.push_back({pane.lens.rect, paintedPathsOf(pane, picture.background)});
    return artwork;
}

} // namespace vecscope
