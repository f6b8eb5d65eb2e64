// What the pointer shows over the picture: rings on handles, and words about the drag.
#include "workspace/pointer.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

/// The dashes are even in the world, so that their foreshortening shows the handle's depth.
PointerOverlay::Ring litRing(const Views& views, const PlacedHandle& placed) {
    constexpr int dashCount = 14;
    constexpr double dashShare = 0.55;
    PointerOverlay::Ring ring{.pixel = placed.pixel, .color = placed.color, .isLit = true};
    const Lens lens = views.lens(placed.pane);
    const glm::dvec3 top = placed.handle.position();
    const glm::dvec3 up = views.viewpoint(placed.pane).groundFrame()[2];
    const glm::dvec3 foot = placed.handle.isRadius ? placed.handle.worldFromNumbers[3] : top - up * glm::dot(top, up);
    if (!lens.isInFront(foot)) return ring;
    const auto pixelAt = [&](double dashes) { return lens.toPixel(glm::mix(top, foot, dashes / dashCount)); };
    for (int i = 0; i < dashCount; ++i) ring.dashes.push_back({pixelAt(i), pixelAt(i + dashShare)});
    ring.foot = lens.toPixel(foot);
    return ring;
}

std::string_view keysFor(const HandleDrag& drag) {
    if (drag.snap()) return "Alt stops snapping";
    switch (drag.lock()) {
    case HandleDrag::Lock::X: return "along x · F frees";
    case HandleDrag::Lock::Y: return "along y · F frees";
    case HandleDrag::Lock::Z: return "along z · F frees";
    case HandleDrag::Lock::Ground: return "on the ground · F frees";
    case HandleDrag::Lock::Free: break;
    }
    return "X, Y, Z or G locks";
}

} // namespace

PointerOverlay PointerTool::overlay() const {
    const Views& views = parts_.views;
    PointerOverlay overlay;

    // Every handle shows that it can be dragged, and more plainly once its line is pointed at or selected.
    constexpr size_t mostRestingRings = 200;
    std::vector<size_t> offered = snapshot().linesOf(parts_.selection.keys());
    if (pointed_) offered.push_back(pointed_->line);
    for (const PlacedHandle& placed : handlesInSight(views)) {
        if (views.isFixed(placed.pane) || !views.lens(placed.pane).rect.contains(placed.pixel)) continue;
        const bool isResting = isBusy() || !seesLatest() || std::ranges::count(offered, placed.id.line) == 0;
        if (!isResting || overlay.rings.size() < mostRestingRings)
            overlay.rings.push_back({.pixel = placed.pixel, .color = placed.color, .isResting = isResting});
    }

    const auto target = target_ && gesture_ != Gesture::Cancelled ? findHandle(views, *target_) : std::nullopt;
    if (target && target->isInFront) overlay.rings.push_back(litRing(views, *target));
    if (target && gesture_ == Gesture::Handle) {
        const HandleDrag& drag = handleDrag_.value();
        overlay.dragged = describe(target->handle);
        overlay.hint = fmt::format("{} · Esc cancels", keysFor(drag));
        if (drag.snap()) overlay.snap = {.text = drag.snap()->name, .pixel = target->pixel};
    } else if (isInRayMode_) {
        overlay.hint = "Click to freeze the mouse's ray into the scene";
    }
    return overlay;
}

} // namespace vecscope
