#include "ui/panels/picture_panel.hpp"

namespace vecscope {
namespace {

/// In WebGL, glFinish() does not wait. Reading a pixel does everywhere.
void awaitDrawingInto(GLuint framebuffer) {
    std::array<GLubyte, 4> pixel{};
    glBindFramebuffer(GL_READ_FRAMEBUFFER, framebuffer);
    glReadPixels(0, 0, 1, 1, GL_RGBA, GL_UNSIGNED_BYTE, pixel.data());
}

} // namespace

void PicturePanel::place(const Rect& rect) {
    rect_ = rect;
    workspace_.layOut(rect.size);
}

std::optional<PointerTool::Click> PicturePanel::handleMouse() {
    ImGui::SetCursorScreenPos(toImGui(rect_.origin));
    ImGui::InvisibleButton("picture", toImGui(rect_.size),
                           ImGuiButtonFlags_MouseButtonLeft | ImGuiButtonFlags_MouseButtonRight |
                               ImGuiButtonFlags_MouseButtonMiddle);
    if (ImGui::IsMousePosValid()) mouse_ = fromImGui(ImGui::GetMousePos()) - rect_.origin;
    const PointerEvent event{.pixel = mouse_, .modifiers = platform_.modifiers()};
    PointerTool& pointer = workspace_.pointer();
    if (pointer.isBusy()) {
        if (!ImGui::IsItemActive()) return pointer.release(event);
        pointer.dragTo(event);
        for (const KeyEvent& key : pointer.takesKeys() ? platform_.takeKeys() : std::vector<KeyEvent>())
            pointer.handleKey(key);
        return std::nullopt;
    }
    if (!ImGui::IsItemHovered()) {
        pointer.leave();
        return std::nullopt;
    }
    if (ImGui::IsMouseDoubleClicked(ImGuiMouseButton_Left) && pointer.doubleClick(event)) return std::nullopt;
    using Button = PointerTool::Button;
    if (!ImGui::IsItemActivated()) pointer.hover(event);
    else pointer.press(event, ImGui::IsMouseDown(ImGuiMouseButton_Left) ? Button::Primary : Button::Other);
    if (pointer.isOverDraggable()) ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    pointer.scroll(event, {ImGui::GetIO().MouseWheelH, ImGui::GetIO().MouseWheel});
    return std::nullopt;
}

/// Shows where a click would place something, or places it. Call it while the picture is the last item.
void PicturePanel::useTool(Placeable tool, bool hasClicked) {
    const bool isFree = (hasClicked || ImGui::IsItemHovered()) && !workspace_.pointer().isBusy();
    const auto spot = isFree ? spotAt(workspace_.views(), {mouse_, platform_.modifiers()}) : std::nullopt;
    if (!spot) return;
    if (hasClicked) return vecscope::place(workspace_, tool, *spot);
    const Lens lens = workspace_.views().lens(spot->pane);
    const glm::dvec2 pixel = lens.toPixel(spot->position);
    const ImU32 color = toImGui(ink_.palette.accent.withOpacity(0.7));
    ImDrawList& list = *ImGui::GetWindowDrawList();
    if (tool == Placeable::Vector && lens.isInFront({}))
        list.AddLine(toImGui(rect_.origin + lens.toPixel({})), toImGui(rect_.origin + pixel), color, 2);
    list.AddCircleFilled(toImGui(rect_.origin + pixel), 5, color);
    drawTag(spot->numbers, pixel + glm::dvec2(0, -24), spot->isSnapped ? ink_.palette.accent : ink_.palette.field,
            spot->isSnapped ? ink_.palette.panel : ink_.palette.ink);
}

void PicturePanel::drawRing(const PointerOverlay::Ring& ring) {
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const auto onScreen = [&](const glm::dvec2& pixel) { return toImGui(rect_.origin + pixel); };
    const ImU32 color = toImGui(ring.color);
    for (const auto& [from, to] : ring.dashes) list.AddLine(onScreen(from), onScreen(to), color, 1.4F);
    if (ring.foot) list.AddCircleFilled(onScreen(*ring.foot), 2.5F, color);
    const float radius = ring.isLit ? 12 : 9;
    if (ring.isResting) {
        list.AddCircleFilled(onScreen(ring.pixel), radius, toImGui(ring.color.withOpacity(0.1)));
        return list.AddCircle(onScreen(ring.pixel), radius, toImGui(ring.color.withOpacity(0.4)), 0, 1.2F);
    }
    list.AddCircleFilled(onScreen(ring.pixel), radius, toImGui(ring.color.withOpacity(ring.isLit ? 0.28 : 0.16)));
    list.AddCircle(onScreen(ring.pixel), radius, color, 0, ring.isLit ? 2 : 1.2F);
}

void PicturePanel::drawTag(const std::string& text, const glm::dvec2& middle, Color ground, Color color) {
    constexpr double marginPx = 12;
    TextStyle style = Ink::plain;
    style.widest = std::max(rect_.size.x - 2 * marginPx, 40.0);
    const auto block = ink_.set(text, style);
    const double left =
        std::max(std::min(middle.x - block->width / 2, rect_.size.x - block->width - marginPx), marginPx);
    const double furtherRows = block->descent > Ink::textSize / 2 ? block->descent : 0;
    const glm::dvec2 origin = glm::round(rect_.origin + glm::dvec2(left, std::max(middle.y - furtherRows, 20.0)));
    ImGui::GetWindowDrawList()->AddRectFilled(toImGui(origin - glm::dvec2(10, 17)),
                                              toImGui(origin + glm::dvec2(block->width + 10, furtherRows + 8)),
                                              toImGui(ground), 6);
    ink_.draw(*block, origin, color);
}

std::optional<size_t> PicturePanel::draw(std::optional<Placeable> tool) {
    const auto click = handleMouse();
    const bool isPrimary = click && click->button == PointerTool::Button::Primary;
    // A click on a handle is meant for that, and a second thing in the same place is of no use.
    if (tool && !workspace_.pointer().isOverHandle()) useTool(*tool, isPrimary);
    else if (tool && isPrimary && click->line) workspace_.selection().select(*click->line, true);
    const Ref<Snapshot> clicked = workspace_.snapshots().latest();
    // What a drag has just written is worked out before anything of this frame is drawn.
    workspace_.refresh();
    workspace_.layOut(rect_.size);

    const PointerOverlay overlay = workspace_.pointer().overlay();
    for (const PointerOverlay::Ring& ring : overlay.rings) drawRing(ring);
    // While presenting, the foot of the picture is the caption's.
    if (!overlay.hint.empty() && !workspace_.isPresenting()) {
        const std::string hint = overlay.dragged.empty() ? overlay.hint : overlay.dragged + " · " + overlay.hint;
        drawTag(hint, {rect_.size.x / 2, rect_.size.y - 14}, ink_.palette.field, ink_.palette.ink);
    }
    if (overlay.snap)
        drawTag(overlay.snap->text, overlay.snap->pixel + glm::dvec2(0, -30), ink_.palette.accent, ink_.palette.panel);
    if (!click || isPrimary || !click->line) return std::nullopt;
    return workspace_.latest().lineOf(clicked->keyOf(*click->line));
}

void PicturePanel::render() {
    constexpr double restSeconds = 0.15;
    constexpr double quickSeconds = 0.007;
    const WindowHost& host = platform_.host();
    const double scale = platform_.scale();
    workspace_.layOut(rect_.size);
    const bool isRescaled = std::exchange(renderedScale_, scale) != scale;
    const bool hasChanged = workspace_.picture().compose() || isRescaled;
    const Picture& picture = workspace_.picture().current();
    if (hasChanged) {
        changedAt_ = host.now();
        isSmooth_ = false;
        if (!smoothIsQuick_) renderer_.draw(picture, scale, Quality::Moving);
    }
    if (isSmooth_) return;
    const double start = host.now();
    const bool isAtRest = !hasChanged && start - changedAt_ >= restSeconds && !ImGui::IsAnyMouseDown();
    if (!smoothIsQuick_ && !isAtRest) return platform_.wakeIn(restSeconds);

    isSmooth_ =
        renderer_.draw(picture, scale, Quality::Still, [&] { return !hasChanged && platform_.isInterrupted(); });
    awaitDrawingInto(renderer_.framebuffer());
    smoothIsQuick_ = isSmooth_ && host.now() - start < quickSeconds;
    if (!isSmooth_) changedAt_ = host.now();
}

void PicturePanel::blit() const {
    const glm::ivec2 size = renderer_.size();
    const glm::ivec2 corner = glm::round(rect_.origin * renderedScale_);
    const int bottom = platform_.host().framebufferSize().y - corner.y - size.y;
    glBindFramebuffer(GL_READ_FRAMEBUFFER, renderer_.framebuffer());
    glBlitFramebuffer(0, 0, size.x, size.y, corner.x, bottom, corner.x + size.x, bottom + size.y, GL_COLOR_BUFFER_BIT,
                      GL_NEAREST);
}

Image PicturePanel::screenshot() { return renderer_.capture(workspace_.picture().clean(), platform_.scale(), false); }

} // namespace vecscope
