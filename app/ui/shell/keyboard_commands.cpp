// The commands that do by key what is otherwise done with the mouse.
#include "figure/interact/dragging.hpp"
#include "ui/shell/main_window.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

struct Direction {
    std::string_view name;
    int key;
    glm::dvec2 onScreen;
};
constexpr std::array<Direction, 4> directions{{{"left", GLFW_KEY_LEFT, {-1, 0}},
                                               {"right", GLFW_KEY_RIGHT, {1, 0}},
                                               {"up", GLFW_KEY_UP, {0, -1}},
                                               {"down", GLFW_KEY_DOWN, {0, 1}}}};

std::optional<size_t> lastSelected(const Workspace& workspace) {
    const auto& selection = workspace.request.selection;
    return selection.empty() ? std::nullopt : workspace.latest().lineOf(selection.back());
}

/// Goes round the lines that have a value and belong to this step.
void selectNeighbour(Workspace& workspace, bool forwards, bool adding) {
    const auto& lines = workspace.latest().evaluation.lines;
    size_t line = lastSelected(workspace).value_or(forwards ? lines.size() - 1 : 0);
    for (size_t tried = 0; tried < lines.size(); ++tried) {
        line = (line + (forwards ? 1 : lines.size() - 1)) % lines.size();
        const Drawing& drawing = workspace.latest().drawing;
        if (lines[line].value() == nullptr || itemFor(lines[line], drawing).presenceAt(drawing.step) < 0.5 ||
            (adding && workspace.isSelected(line)))
            continue;
        if (adding && workspace.request.selection.size() == 2) workspace.request.selection.pop_back();
        return workspace.select(line, adding);
    }
}

/// Moves the selected line's slider, or else its first handle as a short drag would. With no selection, the first
/// slider.
void nudge(Workspace& workspace, const SceneView& view, const glm::dvec2& direction) {
    constexpr double stepPx = 10;
    constexpr double sliderSteps = 50;
    workspace.sync(std::chrono::milliseconds(1000));
    const Snapshot& snapshot = workspace.latest();
    const std::vector<size_t> sliders = slidersInSight(snapshot);
    const auto index = workspace.request.selection.empty() && !sliders.empty() ? sliders[0] : lastSelected(workspace);
    if (!index || !snapshot.isEditable(*index) || !workspace.isCurrent()) return;
    const Line& line = snapshot.evaluation.lines[*index];
    if (const auto slider = sliderOf(line)) {
        const double step = (slider->high - slider->low) / sliderSteps;
        const double value = std::clamp(slider->value + step * (direction.x - direction.y), slider->low, slider->high);
        return workspace.edit({numberEdit(workspace.document.text(), slider->literal, value, step)});
    }
    const auto item = std::ranges::find_if(snapshot.drawing.items, [&](const Drawing::Item& i) {
        return i.line == *index && !i.layer->handles.empty() && i.pane < view.views().size();
    });
    if (item == snapshot.drawing.items.end()) return workspace.say("This line has no numbers of its own to move.");
    const Lens lens = view.lens(item->pane);
    const Handle handle = facing(item->layer->handles[0], lens.basis);
    const glm::dvec2 pixel = lens.toPixel(handle.position());
    const Drag drag(handle, snapshot.request.source, line.offset, lens, pixel);
    workspace.document.replace(drag.textWith(drag.numbersAt(pixel + direction * stepPx)));
}

} // namespace

void MainWindow::addKeyboardCommands() {
    Workspace& w = workspace_;
    auto& all = commands_.commands;
    const auto select = [&](const char* title, int key, int modifiers, bool forwards, bool adding) {
        all.push_back(
            {"Edit/Select", title, key, modifiers, [&w, forwards, adding] { selectNeighbour(w, forwards, adding); }});
    };
    select("The next line", GLFW_KEY_TAB, 0, true, false);
    select("The previous line", GLFW_KEY_TAB, GLFW_MOD_SHIFT, false, false);
    select("The next line as a second", GLFW_KEY_TAB, GLFW_MOD_CONTROL, true, true);
    for (const Direction& to : directions) {
        all.push_back({"Edit/Move the selection", fmt::format("Move it {}", to.name), to.key, GLFW_MOD_CONTROL,
                       [this, &to] { nudge(workspace_, view_, to.onScreen); }});
    }

    const auto isFree = [this] { return !view_.views().empty() && !view_.views()[view_.activePane].viewpoint.through; };
    for (const Direction& to : directions) {
        all.push_back({"View/Move the view", fmt::format("Orbit {}", to.name), to.key, GLFW_MOD_SHIFT,
                       [this, &to] { view_.orbit(view_.activePane, to.onScreen * 20.0); }, isFree});
    }
    for (const Direction& to : directions) {
        all.push_back({"View/Move the view", fmt::format("Pan {}", to.name), to.key, GLFW_MOD_CONTROL | GLFW_MOD_SHIFT,
                       [this, &to] { view_.pan(view_.activePane, to.onScreen * 30.0); }, isFree});
    }
    const auto zoom = [this](double factor) {
        return
            [this, factor] { view_.zoom(view_.activePane, view_.views()[view_.activePane].viewpoint.target, factor); };
    };
    all.push_back({"View/Move the view", "Zoom in", keyPlus, 0, zoom(0.85), isFree});
    all.push_back({"View/Move the view", "Zoom out", GLFW_KEY_MINUS, 0, zoom(1 / 0.85), isFree});
    all.push_back({"", "Zoom in", GLFW_KEY_EQUAL, 0, zoom(0.85), isFree});
    all.push_back({"", "Zoom in", GLFW_KEY_KP_ADD, 0, zoom(0.85), isFree});
    all.push_back({"", "Zoom out", GLFW_KEY_KP_SUBTRACT, 0, zoom(1 / 0.85), isFree});

    for (const std::string_view name : numberModeNames) {
        const NumberMode mode = numberModeNamed(name).value_or(NumberMode::Float64);
        all.push_back({"View/Numbers",
                       std::string(name),
                       0,
                       0,
                       [&w, mode] { w.request.mode = mode; },
                       {},
                       [&w, mode] { return w.request.mode == mode; }});
    }
}

} // namespace vecscope
