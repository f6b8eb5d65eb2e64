#pragma once

#include "eval/working/explanation.hpp"
#include "figure/depict/layer.hpp"
#include "figure/depict/text_problems.hpp"
#include "figure/depict/theme.hpp"
#include "picture/lens.hpp"

#include <map>

namespace vecscope {

/// What a `view` line asks for. What it leaves open is chosen by framing.
struct PaneSettings {
    std::string name;
    std::string title;
    std::optional<glm::dvec3> eye;
    std::optional<glm::dvec3> target;
    std::optional<double> fov;
    std::optional<Projection> projection;
    std::optional<Camera> through;
    std::vector<glm::dvec3> fit;
    std::optional<glm::dvec3> side;
    bool grid = true;
    bool axes = true;
    std::array<std::string, 3> axisNames{"x", "y", "z"};
    std::array<std::optional<glm::dvec2>, 3> ranges = {};
    std::optional<bool> fitsScales = {}; ///< Whether each axis gets the scale that fills the pane.
    glm::dvec3 stretch{1};               ///< The scales, where they are not fitted.
};

/// A scene's values as layers, for any view of them.
struct Drawing {
    struct Item {
        Ref<Layer> layer;
        size_t line = 0;
        size_t pane = 0;
        double firstStep = 0;
        double lastStep = std::numeric_limits<double>::infinity();

        /// 1 in its steps, and fading while the lesson glides into or out of them.
        [[nodiscard]] double presenceAt(double step) const {
            return std::clamp(std::min(step - firstStep, lastStep - step) + 1, 0.0, 1.0);
        }
    };

    /// A value that is printed under the picture.
    struct Readout {
        std::string markup;
        Color color;
        bool isShown = true; ///< Those of other steps only keep their room, so that the picture holds still.
    };

    struct ShownTask {
        Task task; ///< With its texts in the theme's colours.
        size_t line = 0;
        double firstStep = 0;
        bool isShown = true; ///< Those of other steps still count in the score.
    };

    std::vector<Item> items;
    std::vector<ShownTask> tasks;
    std::vector<Readout> readouts;
    std::vector<PaneSettings> panes;
    std::vector<Color> lineColors;
    std::vector<Working> workings; ///< Of the lines with `working: true`.
    std::vector<Diagnostic> diagnostics;
    std::string title;
    std::string caption;
    std::map<double, std::string> captions; ///< Of every step, so that the tallest can be given room.
    std::string description;
    double step = 0;
    const Theme* theme = &themeNamed("light");
    glm::ivec2 size{960, 600};
    int upAxis = 2;
    bool leftHanded = false;
    bool hasSlider = false;
    bool showsWorkingAlone = false;   ///< Nothing is drawn at this step, so the workings take the panes' room.
    bool stepsThroughWorking = false; ///< One of the workings is a row reduction, at a chosen step.
    bool withholdsAnswer = false;     ///< This step has an answer that is not yet revealed.
    bool showsTasksAlone = false;     ///< Nothing is drawn, so the picture has no need of room.
    bool hasWrongText = false;        ///< A diagnostic is about a text that is not set as it was written.

    [[nodiscard]] ColorOfLine colorOfLine() const;

    /// Whether the item belongs to the step that is shown, or that a glide is nearer to.
    [[nodiscard]] bool isInSight(const Item& item) const { return item.presenceAt(step) > 0.5; }

    [[nodiscard]] bool showsTask() const { return std::ranges::any_of(tasks, &ShownTask::isShown); }

    [[nodiscard]] bool showsUndoneTask() const;
    [[nodiscard]] bool hasUndoneTaskFrom(double firstStep) const;

    /// Adds a warning about a whole line.
    void warn(const Line& line, std::string message);

    /// A pane that looks through a camera also shows the lines of the first.
    [[nodiscard]] bool shows(const Item& item, size_t pane) const {
        return item.pane == pane || (item.pane == 0 && panes[pane].through);
    }
};

/// The pane and the steps that a line's style puts it in, with no layer.
[[nodiscard]] Drawing::Item itemFor(const Line& line, const Drawing& drawing);

/// Lists longer than this are not drawn.
constexpr size_t mostDrawnItems = 1'000'000;
/// Strokes, faces and solids in all the lines together.
constexpr size_t mostDrawnPrimitives = 4'000'000;

/// Turns evaluations into drawings, reusing the layers of lines that have not changed.
class Depictor {
public:
    /// A theme that is given takes the place of the scene's own; `usual` serves where the scene names none.
    /// Answers that start after the step `revealed` are kept back. With `answersAwaitTasks`, so are those
    /// that start with a task that is undone.
    Drawing depict(const Evaluation& evaluation, std::string_view theme = {}, std::string_view usual = "light",
                   double revealed = std::numeric_limits<double>::infinity(), bool answersAwaitTasks = false);

private:
    /// All that a line's layer depends on, beside its value.
    struct Context {
        std::uint64_t style = 0;
        Use use = Use::Value;
        double time = 0;
        double stage = 0;
        const Theme* theme = nullptr;
        std::uint32_t color = 0;
        bool operator==(const Context&) const = default;
    };
    struct Kept {
        Context context;
        Ref<Layer> layer;
        size_t round = 0;
    };

    void giveLayer(const Evaluation& evaluation, Use use, const Drawing& drawing, Drawing::Item& item);
    Ref<Layer> layerFor(const Line& line, Color color, Use use, const Theme& theme, const EvaluationOptions& options);

    std::unordered_multimap<std::uint64_t, Kept> cache_; ///< By the id of the line's outcome.
    size_t round_ = 0;
    TextChecker textChecker_;
};

} // namespace vecscope
