// What the worker's script may call. `Commands` in protocol.d.ts lists those that act on a figure. The script passes
// only numbers and texts, and frees the texts itself. An exception that reaches it ends the worker.
#include "player.hpp"
#include "system/paths.hpp"

#include <emscripten.h>

namespace vecscope {
namespace {

/// The bits of a pointer event's flags, as stage_input.js sets them.
enum PointerFlag { Shift = 1, Control = 2, Alt = 4, Touch = 8, OtherButton = 16 };

PointerEvent eventAt(double x, double y, int flags) {
    return {.pixel = {x, y},
            .modifiers = {.control = (flags & Control) != 0, .shift = (flags & Shift) != 0, .alt = (flags & Alt) != 0},
            .isTouch = (flags & Touch) != 0};
}

/// A copy that the script frees.
char* handedOver(const std::string& text) { return strdup(text.c_str()); }

PointerTool& pointerOf(Player* player) { return player->workspace().pointer(); }
Playback& playbackOf(Player* player) { return player->workspace().playback(); }

} // namespace

#define EXPORTED extern "C" EMSCRIPTEN_KEEPALIVE

EXPORTED Painter* newPainter(const char* fontFolder) { return new Painter(pathFromUtf8(fontFolder)); }
EXPORTED void forgetContext(Painter* painter) { painter->forgetContext(); }

/// A negative time is none, and an empty theme leaves the choice to the scene and the reader.
EXPORTED Player* newPlayer(Painter* painter, const char* text, const char* folder, const char* numbers,
                           const char* theme, int step, double time, size_t frame, bool showsAnswers) {
    Start start{.text = text,
                .folder = pathFromUtf8(folder),
                .step = step,
                .time = time >= 0 ? std::optional(time) : std::nullopt,
                .frame = frame,
                .showsAnswers = showsAnswers};
    return new Player(*painter, std::move(start), numberModeNamed(numbers).value_or(NumberMode::Float64), theme);
}
EXPORTED void deletePlayer(Player* player) { delete player; }

EXPORTED bool isQuickAsSvg(Player* player, double width, double height) {
    return player->isQuickAsSvg({width, height});
}

/// A width of 0 asks for no picture.
EXPORTED bool update(Player* player, double now, double width, double height) {
    return player->update(now, width > 0 ? std::optional(glm::dvec2(width, height)) : std::nullopt);
}

/// False if OpenGL has failed, as it does when its context is lost.
EXPORTED bool paint(Player* player, double scale, bool isFine) {
    try {
        player->paint(scale, isFine ? Quality::Still : Quality::Moving);
        return true;
    } catch (const GlError&) {
        return false;
    }
}

EXPORTED char* svg(Player* player) { return handedOver(player->svg()); }
EXPORTED char* report(Player* player) { return handedOver(player->report()); }
EXPORTED char* values(Player* player) { return handedOver(valuesJsonOf(player->workspace().latest().evaluation)); }

EXPORTED void setText(Player* player, const char* text) { player->setText(text); }
EXPORTED void restoreEdits(Player* player, const char* text) { player->workspace().document().replace(text); }
EXPORTED void setUsualTheme(Player* player, const char* name) { player->workspace().setUsualTheme(name); }
EXPORTED void reset(Player* player) { player->reset(); }

EXPORTED void hover(Player* player, double x, double y, int flags) { pointerOf(player).hover(eventAt(x, y, flags)); }
EXPORTED void leave(Player* player) { pointerOf(player).leave(); }
EXPORTED void press(Player* player, double x, double y, int flags) {
    using Button = PointerTool::Button;
    player->catchUp();
    pointerOf(player).press(eventAt(x, y, flags), (flags & OtherButton) != 0 ? Button::Other : Button::Primary);
}
EXPORTED void dragTo(Player* player, double x, double y, int flags) { pointerOf(player).dragTo(eventAt(x, y, flags)); }
EXPORTED void release(Player* player, double x, double y, int flags) {
    pointerOf(player).release(eventAt(x, y, flags));
}
EXPORTED void cancel(Player* player) { pointerOf(player).cancel(); }
EXPORTED void lockDrag(Player* player, char32_t letter) { pointerOf(player).handleKey({.key = keyOfSymbol(letter)}); }
EXPORTED void scroll(Player* player, double x, double y, double notches) {
    pointerOf(player).scroll(eventAt(x, y, 0), {0, notches});
}
EXPORTED void pinch(Player* player, double fromX, double fromY, double toX, double toY, double spread) {
    player->pinch({fromX, fromY}, {toX, toY}, spread);
}
EXPORTED void turnView(Player* player, double x, double y, double zoom) { player->turnView({x, y}, zoom); }
EXPORTED void resetView(Player* player) { player->workspace().views().reset(); }

EXPORTED void nudge(Player* player, size_t line, size_t index, double right, double down, double nearer) {
    player->workspace().nudge({.line = line, .index = index}, glm::dvec3(right, down, nearer));
}
EXPORTED void selectLine(Player* player, size_t line) {
    Workspace& workspace = player->workspace();
    if (line < workspace.latest().evaluation.lines.size()) workspace.selection().select(line);
}
EXPORTED void selectNeighbour(Player* player, bool forwards) { player->selectNeighbour(forwards); }
EXPORTED void deselect(Player* player) { player->workspace().selection().clear(); }

EXPORTED void setSlider(Player* player, size_t line, double value) { player->setSlider(line, value); }
EXPORTED void nudgeSlider(Player* player, size_t line, double steps) { player->nudgeSlider(line, steps); }
EXPORTED void toggleSlider(Player* player, size_t line) {
    Workspace& workspace = player->workspace();
    if (line < workspace.latest().evaluation.lines.size())
        workspace.sliders().setRunning(line, !workspace.sliders().isRunning(line));
}

EXPORTED void setSeed(Player* player, int seed) { player->setSeed(seed); }
EXPORTED void typeAnswer(Player* player, size_t line, size_t box, const char* text) {
    player->workspace().settle();
    player->workspace().exercises().type(line, box, text);
}

EXPORTED void setStep(Player* player, int step) { player->setStep(step); }
EXPORTED void turnStep(Player* player, bool forwards, bool glides) {
    Workspace& workspace = player->workspace();
    workspace.selection().clear();
    if (forwards) workspace.nextStep();
    else workspace.previousStep();
    if (!glides) workspace.playback().finishGlide();
}
EXPORTED void togglePlaying(Player* player) { playbackOf(player).setPlaying(!playbackOf(player).isPlaying()); }
EXPORTED void seek(Player* player, double time) { playbackOf(player).seek(time); }
EXPORTED void goToFrame(Player* player, size_t frame) { playbackOf(player).goToFrame(frame); }

} // namespace vecscope
