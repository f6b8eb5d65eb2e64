#include "reporter.hpp"

#include "base/unicode.hpp"
#include "export/page/page_text.hpp"
#include "inspector.hpp"
#include "notation/json.hpp"
#include "notation/tex.hpp"
#include "task_report.hpp"
#include "text/markup.hpp"

#include <fmt/format.h>

#include <utility>

namespace vecscope {
namespace {

std::string firstErrorOf(const Snapshot& snapshot) {
    const auto error = std::ranges::find(snapshot.diagnostics, Severity::Error, &Diagnostic::severity);
    return error != snapshot.diagnostics.end() ? fmt::format("Line {}: {}", error->line, error->message) : "";
}

JsonObject textsOf(const Snapshot& snapshot) {
    const Drawing& drawing = snapshot.drawing;
    const Theme& theme = *drawing.theme;
    const PageText text = pageTextOf(drawing);
    JsonObject json;
    json.text("title", text.title).text("readouts", text.readouts).text("workings", text.workings);
    json.text("caption", text.caption).text("captionRoom", roomForCaptions(drawing));
    json.text("inspector", inspectorHtmlOf(snapshot)).text("description", drawing.description);
    json.text("error", firstErrorOf(snapshot));
    json.color("paper", theme.background).color("ink", theme.ink).color("quiet", theme.axis);
    json.truth("showsTasksAlone", drawing.showsTasksAlone);
    json.color("success", legible(theme.named("green"), theme));
    return json.color("accent", theme.named("blue")).truth("isDark", theme.isDark);
}

std::vector<JsonObject> slidersOf(Workspace& workspace) {
    constexpr size_t mostSliders = 24;
    const Snapshot& snapshot = workspace.latest();
    std::vector<JsonObject> sliders;
    for (const Slider& slider : workspace.sliders().inSight(mostSliders)) {
        const std::string_view name = snapshot.evaluation.lines[slider.line].title();
        const Theme& theme = *snapshot.drawing.theme;
        JsonObject& json = sliders.emplace_back();
        json.number("line", static_cast<double>(slider.line)).text("name", name);
        json.text("symbol", htmlOfTex(texName(name), theme.ink, theme));
        json.number("value", slider.value).number("low", slider.low).number("high", slider.high);
        json.text("shown", formatNumber(slider.value, {}) + (slider.inDegrees ? "°" : ""));
        json.truth("isRunning", workspace.sliders().isRunning(slider.line));
    }
    return sliders;
}

/// A line's label if it has one in the picture, since that is the name that the reader knows.
std::string nameForReader(const Snapshot& snapshot, size_t line) {
    const Statement& statement = *snapshot.evaluation.lines[line].statement;
    if (!statement.name.empty()) return statement.name;
    const auto item = std::ranges::find(snapshot.drawing.items, line, &Drawing::Item::line);
    if (item != snapshot.drawing.items.end() && !item->layer->labels.empty())
        return plainMarkup(item->layer->labels.back().markup);
    return shortened(snapshot.evaluation.lines[line].title(), 40);
}

std::vector<JsonObject> handlesOf(const Views& views) {
    // Each is a stop for the Tab key, and an element to move in every frame.
    constexpr size_t mostHandles = 200;
    std::vector<JsonObject> handles;
    for (const PlacedHandle& placed : handlesInSight(views)) {
        if (views.isFixed(placed.pane) || handles.size() == mostHandles) continue;
        JsonObject& json = handles.emplace_back();
        json.number("line", static_cast<double>(placed.id.line)).number("index", static_cast<double>(placed.id.index));
        json.pixel(placed.pixel).text("name", nameForReader(*views.snapshot(), placed.id.line));
        json.text("shown", describe(placed.handle))
            .number("value", placed.handle.numbers.x)
            .color("color", placed.color);
    }
    return handles;
}

JsonObject overlayOf(Workspace& workspace) {
    const PointerOverlay overlay = workspace.pointer().overlay();
    std::vector<JsonObject> rings;
    for (const PointerOverlay::Ring& ring : overlay.rings) {
        std::string dashes;
        for (const auto& [from, to] : ring.dashes) dashes += fmt::format("M{} {}L{} {}", from.x, from.y, to.x, to.y);
        JsonObject& json = rings.emplace_back();
        json.pixel(ring.pixel).color("color", ring.color).truth("isLit", ring.isLit).truth("isResting", ring.isResting);
        json.text("dashes", dashes);
        if (ring.foot) json.raw("foot", JsonObject().pixel(*ring.foot).json());
    }
    JsonObject json;
    json.list("rings", rings).list("handles", handlesOf(workspace.views())).text("dragged", overlay.dragged);
    if (overlay.snap) json.raw("snap", JsonObject().pixel(overlay.snap->pixel).text("text", overlay.snap->text).json());
    return json.truth("isOverDraggable", workspace.pointer().isOverDraggable());
}

} // namespace

std::string Reporter::report(Workspace& workspace) {
    const Playback& playback = workspace.playback();
    JsonObject json;
    if (std::exchange(reportedSource_, workspace.document().source()) != workspace.document().source())
        json.text("text", workspace.document().text());
    if (std::exchange(reportedSnapshot_, workspace.snapshots().latest()) != workspace.snapshots().latest())
        json.raw("texts", textsOf(workspace.latest()).json());
    if (workspace.views().isLaidOut()) json.raw("overlay", overlayOf(workspace).json());
    json.number("step", playback.step()).number("lastStep", playback.lastStep());
    json.truth("withholdsAnswer", playback.withholdsAnswer());
    json.number("time", playback.time()).number("duration", playback.duration());
    json.truth("isPlaying", playback.isPlaying());
    json.number("frame", static_cast<double>(playback.frame()));
    json.number("lastFrame", static_cast<double>(playback.lastFrame()));
    json.list("tasks", tasksOf(workspace));
    json.list("sliders", slidersOf(workspace)).text("message", workspace.status().message());
    if (const auto next = workspace.nextUpdate()) json.number("nextUpdate", *next);
    return json.json();
}

std::string valuesJsonOf(const Evaluation& evaluation) {
    JsonObject json;
    for (const Line& line : evaluation.lines) {
        if (line.value() != nullptr && !line.statement->name.empty())
            json.raw(line.statement->name, toJson(*line.value(), evaluation.options.mode));
    }
    return json.json();
}

} // namespace vecscope
