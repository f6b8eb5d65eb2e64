#include "workspace/building/placing.hpp"

#include "workspace/building/naming.hpp"

#include <fmt/format.h>

#include <cmath>

namespace vecscope {
namespace {

glm::dvec3 positionUnder(const Viewpoint& viewpoint, const Lens& lens, const glm::dvec2& pixel) {
    // The sine of the angle below which a pixel covers too much of the ground to aim at.
    constexpr double grazing = 0.12;
    const glm::dvec3 facing = lens.toWorld(pixel, lens.distance);
    if (viewpoint.projection == Projection::Flat) return {facing.x, facing.y, 0};
    const glm::dvec3 up = viewpoint.groundFrame()[2];
    const glm::dvec3 sight = lens.towardsViewer(facing);
    if (std::abs(glm::dot(sight, up)) < grazing) return facing;
    glm::dvec3 onGround = facing - sight * (glm::dot(facing, up) / glm::dot(sight, up));
    onGround[viewpoint.upAxis] = 0;
    return lens.isInFront(onGround) ? onGround : facing;
}

/// For each axis, the least power of ten that covers this many pixels there.
glm::dvec3 powersOfTenCovering(double pixels, const Lens& lens, const glm::dvec3& position) {
    glm::dvec3 powers = pixels * lens.pixelAt(position) / lens.stretch;
    for (int axis = 0; axis < 3; ++axis) powers[axis] = std::pow(10.0, std::ceil(std::log10(powers[axis])));
    return powers;
}

} // namespace

std::optional<Spot> spotAt(const Views& views, const PointerEvent& event) {
    constexpr double snapReachPx = 14;
    constexpr double leastCellPx = 16;
    constexpr double leastDigitPx = 1.5;
    const auto pane = views.paneAt(event.pixel);
    if (!pane || views.isFixed(*pane)) return std::nullopt;
    const Lens lens = views.lens(*pane);
    const glm::dvec3 free = positionUnder(views.viewpoint(*pane), lens, event.pixel);
    if (!std::isfinite(free.x + free.y + free.z)) return std::nullopt;

    const glm::dvec3 cell = powersOfTenCovering(leastCellPx, lens, free);
    const bool snaps =
        !event.modifiers.alt && glm::distance(lens.toPixel(glm::round(free / cell) * cell), event.pixel) <= snapReachPx;
    const glm::dvec3 step = snaps ? cell : powersOfTenCovering(leastDigitPx, lens, free);
    const bool isFlat = views.viewpoint(*pane).projection == Projection::Flat;
    return Spot{.pane = *pane,
                .position = glm::round(free / step) * step,
                .numbers = fmt::format("({}, {}{})", shortLiteral(free.x, step.x), shortLiteral(free.y, step.y),
                                       isFlat ? "" : ", " + shortLiteral(free.z, step.z)),
                .isSnapped = snaps};
}

void place(Workspace& workspace, Placeable what, const Spot& spot) {
    Views& views = workspace.views();
    const bool isPoint = what == Placeable::Point;
    const std::string name = freshName(workspace.document().text(), isPoint ? pointLetters : vectorLetters);
    const std::string& pane = views.drawing().panes[spot.pane].name;
    workspace.editor().addLines(fmt::format("{} = {}{}{}", name, isPoint ? "point" : "", spot.numbers,
                                            pane.empty() ? "" : fmt::format(" {{in: {}}}", pane)));
    // The view stays as it is, so that the new thing is under the pointer.
    views.setViewpoint(spot.pane, views.viewpoint(spot.pane));
    std::vector<std::string> selected = workspace.selection().keys();
    std::erase(selected, name);
    selected.push_back(name);
    workspace.selection().selectNames(std::move(selected));
}

} // namespace vecscope
