#include "figure/depict/panes.hpp"

#include "figure/depict/depict.hpp"
#include "geometry/numbers/bounded.hpp"

namespace vecscope {
namespace {

Projection projectionOf(ViewSettings::Projection projection) {
    switch (projection) {
    case ViewSettings::Projection::Orthographic: return Projection::Orthographic;
    case ViewSettings::Projection::Flat: return Projection::Flat;
    case ViewSettings::Projection::Perspective: break;
    }
    return Projection::Perspective;
}

/// The points that a picture of just this value would hold. None if it is too large to draw.
std::vector<glm::dvec3> extentOfValue(const Value& value, const Theme& theme) {
    Layer layer;
    Sketch sketch(layer, theme);
    try {
        depictValue(sketch, value, {});
    } catch (const ArithmeticFault&) {
        return {};
    }
    for (const Endless& endless : layer.endless) {
        const auto* figure = std::get_if<Ref<CurvedFigure>>(&endless.form);
        if (figure == nullptr) continue;
        for (const glm::dvec3& corner : cornersOf((*figure)->shape().focus())) layer.extent.push_back(corner);
    }
    return layer.extent.empty() ? layer.softExtent : layer.extent;
}

PaneSettings paneOf(const ViewSettings& view, const FigureSettings& figure, const Theme& theme) {
    PaneSettings pane{.name = view.name,
                      .title = view.title.value_or(""),
                      .eye = view.eye,
                      .target = view.target,
                      .fov = view.fov,
                      .through = view.through,
                      .side = view.side,
                      .grid = view.showsGrid.value_or(figure.showsGrid.value_or(true)),
                      .axes = view.showsAxes.value_or(figure.showsAxes.value_or(true)),
                      .ranges = view.ranges,
                      .fitsScales = view.fitsScales,
                      .stretch = view.stretch};
    if (view.projection) pane.projection = projectionOf(*view.projection);
    if (view.fit) pane.fit = extentOfValue(*view.fit, theme);
    for (size_t i = 0; i < pane.axisNames.size(); ++i)
        pane.axisNames.at(i) = view.axisNames.at(i).value_or(pane.axisNames.at(i));
    return pane;
}

const Camera* firstCameraOf(const Evaluation& evaluation) {
    for (const Line& line : evaluation.lines) {
        if (line.value() != nullptr && isCamera(*line.value())) return cameraIn(*line.value());
    }
    return nullptr;
}

/// A camera rarely rolls, so the world's up is the axis that its right is level with.
int upAxisOf(const Camera& camera) {
    const glm::dvec3 right = glm::abs(glm::normalize(glm::dvec3(camera.inverseView[0])));
    const glm::dvec3 up = glm::abs(glm::normalize(glm::dvec3(camera.inverseView[1])));
    const glm::dvec3 score = up - 10.0 * right;
    if (score.y >= std::max(score.x, score.z)) return 1;
    return score.z >= score.x ? 2 : 0;
}

} // namespace

void applyFigureAndViews(const Evaluation& evaluation, Drawing& drawing) {
    constexpr size_t mostPanes = 12;
    const FigureSettings& figure = evaluation.figure;
    drawing.title = figure.title.value_or("");
    if (figure.size) drawing.size = {std::lround(figure.size->x), std::lround(figure.size->y)};

    for (const ViewSettings& view : evaluation.views) {
        if (drawing.panes.size() < mostPanes) drawing.panes.push_back(paneOf(view, figure, *drawing.theme));
        else drawing.warn(evaluation.lines[view.line], "this pane is left out: a picture has a limit of 12");
    }

    if (const Camera* camera = firstCameraOf(evaluation)) {
        drawing.upAxis = upAxisOf(*camera);
        drawing.leftHanded = camera->convention.leftHandedWorld;
    }
    if (figure.upAxis) drawing.upAxis = *figure.upAxis;
    if (figure.isLeftHanded) drawing.leftHanded = *figure.isLeftHanded;
}

} // namespace vecscope
