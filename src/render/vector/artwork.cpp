#include "render/vector/artwork.hpp"

#include "render/vector/arrow_outline.hpp"
#include "render/vector/faint_layers.hpp"
#include "render/vector/hidden_lines.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

void addPatch(const Patch& patch, const Sheet& sheet, std::vector<PaintedPath>& figures) {
    if (!sheet.solid)
        figures.push_back(
            {.path = pathOf(patch.part.value_or(Region{sheet.outline})), .color = sheet.color, .sealed = sheet.sealed});
    for (const PaintedPath& figure : sheet.shading)
        figures.emplace_back(figure).clip = patch.part ? pathOf(*patch.part) : Path2();
}

/// A shape far smaller or larger than the view can leave numbers that mean nothing, and would spoil the whole file.
bool isSound(const PaintedPath& figure) {
    const auto isNumber = [](const glm::dvec2& p) { return std::isfinite(p.x + p.y); };
    const auto isSoundPath = [&](const Path2& path) {
        return std::ranges::all_of(path,
                                   [&](const PathCommand& c) { return isNumber(c.to + c.control1 + c.control2); });
    };
    const auto isSoundGradient = [&](const Gradient& g) {
        return isNumber(g.frame * glm::dvec3(1) + g.focus.value_or(glm::dvec2(0))) &&
               std::ranges::all_of(g.stops, [](const Gradient::Stop& stop) { return std::isfinite(stop.at); });
    };
    return isSoundPath(figure.path) && isSoundPath(figure.clip) && std::isfinite(figure.dashPhase.value_or(0)) &&
           (!figure.gradient || isSoundGradient(*figure.gradient));
}

std::vector<PaintedPath> figuresOf(const PanePicture& pane, Color background) {
    std::vector<PaintedPath> figures;
    for (const Stroke& stroke : pane.backdrop) {
        PaintedPath figure = strokeFigure(std::array{pane.lens.toPixel(stroke.from), pane.lens.toPixel(stroke.to)},
                                          stroke, stroke.dashPhase);
        if (figures.empty() || figures.back().color != figure.color || figures.back().strokeWidth != figure.strokeWidth)
            figures.push_back(std::move(figure));
        else figures.back().path.insert(figures.back().path.end(), figure.path.begin(), figure.path.end());
    }
    std::vector<Sheet> sheets = sheetsOf(pane);
    std::vector<Patch> patches = stack(sheets, pane.lens);
    auto threads = threadsOf(pane, sheets, patches, background);
    mergeFaintLayers(sheets, patches);
    auto patch = patches.begin();
    for (Thread& thread : threads) {
        for (; patch != patches.end() && patch->turn < thread.turn; ++patch)
            addPatch(*patch, sheets[patch->sheet], figures);
        std::ranges::move(thread.figures, std::back_inserter(figures));
    }
    for (; patch != patches.end(); ++patch) addPatch(*patch, sheets[patch->sheet], figures);
    std::erase_if(figures, [](const PaintedPath& figure) { return !isSound(figure); });
    return figures;
}

size_t countOf(const Primitives& primitives) {
    // A solid's outline and shading are as much work as many faces.
    constexpr size_t facesASolid = 24;
    size_t count = primitives.size() + primitives.solids.size() * facesASolid;
    for (const PlacedMesh& placed : primitives.meshes) count += placed.mesh->triangles().size();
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

Artwork flatten(const Picture& picture, bool transparent) {
    if (const size_t count = primitiveCount(picture); count > mostVectorPrimitives) {
        throw std::runtime_error(fmt::format(
            "this picture has {} faces and strokes, and vector art has a limit of {}: write a PNG with OpenGL instead",
            count, mostVectorPrimitives));
    }
    Artwork artwork{
        {}, {picture.size, picture.background, {}, picture.texts, picture.title, picture.description}, transparent};
    for (const PanePicture& pane : picture.panes)
        artwork.panes.push_back({pane.lens.rect, figuresOf(pane, picture.background)});
    return artwork;
}

} // namespace vecscope
