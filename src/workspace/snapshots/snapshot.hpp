#pragma once

#include "eval/evaluator.hpp"
#include "figure/depict/drawing.hpp"

namespace vecscope {

/// What the picking inspector is trying out on a scene's camera.
struct Inspection {
    std::string camera;
    std::optional<glm::dvec2> mouse;
    std::string mistake;
    bool operator==(const Inspection&) const = default;
};

/// All that a snapshot depends on.
struct Request {
    Ref<Source> source;
    NumberMode mode = NumberMode::Float64;
    std::optional<double> time;
    std::optional<double> step;
    std::optional<size_t> frame;
    std::string theme;                  ///< For a scene that names none.
    std::string forcedTheme;            ///< Unless it is empty, it takes the place of the scene's own.
    std::vector<std::string> selection; ///< The keys of lines.
    bool explainsUnselected = true;     ///< With no selection, the readout is that of the most telling line.
    std::optional<Inspection> inspection;
    std::string clickRay; ///< The ray of the click that made the selection, as an expression.
    size_t framing = 0;   ///< Raised to have the other keyframes drawn, for framing.
    size_t revision = 0;  ///< Raised when a file that the scene reads has changed.
    double revealed = std::numeric_limits<double>::infinity(); ///< The last step whose answers show.
    bool answersAwaitTasks = false;
    bool comparesFloat32 = true;  ///< Whether readouts look for another answer in float32.
    bool enlargesWorking = false; ///< The readouts' workings take the place of the picture.
    bool operator==(const Request&) const = default;
};

/// A value that the working panel shows.
struct Readout {
    std::string title;
    std::string expression; ///< What keeping it would add; empty for a line of the scene.
    std::string name;
    Color color;
    Value value;
    Working working;
    std::optional<Disagreement> disagreement = {};
    std::optional<size_t> line = {}; ///< None for an expression that is not in the scene.
};

/// Everything that is derived from one request. Immutable.
struct Snapshot {
    Request request;
    Program program;
    Evaluation evaluation;
    Drawing drawing;
    Ref<std::vector<Drawing>> keyframes; ///< A sample of its steps and times, as they were when it was last framed.
    std::vector<Diagnostic> diagnostics;
    std::vector<Readout> readouts;
    std::vector<Drawing::Item> readoutItems; ///< What the readouts add to the picture.
    double duration = 0;
    Ref<Source> inspectorPane = {}; ///< The source of the `view` line that an inspection has added, if it has.

    /// Its name, or its place if it has none: what stays the same while the text is edited.
    [[nodiscard]] std::string keyOf(size_t line) const;
    [[nodiscard]] std::optional<size_t> lineOf(const std::string& key) const;

    [[nodiscard]] std::vector<size_t> linesOf(std::span<const std::string> keys) const;
    /// Whether the line is in the document's own text.
    [[nodiscard]] bool isEditable(size_t line) const { return evaluation.lines[line].source == request.source; }

    /// Whether any line is an answer, which a lesson can keep back.
    [[nodiscard]] bool hasAnswers() const {
        return std::ranges::any_of(evaluation.lines, [](const Line& line) { return line.style->isAnswer.has_value(); });
    }

    /// Whether the line is an answer that is not yet revealed.
    [[nodiscard]] bool isWithheld(size_t line) const {
        const LineStyle& style = *evaluation.lines[line].style;
        return style.isAnswer.value_or(false) && style.firstStep > request.revealed;
    }

    /// Whether the line belongs to the step that is on show.
    [[nodiscard]] bool isInStep(size_t line) const {
        return itemFor(evaluation.lines[line], drawing).presenceAt(drawing.step) > 0.5;
    }
};

/// Makes snapshots, reusing all that it can of the last.
class SnapshotMaker {
public:
    /// Throws Cancelled.
    Snapshot make(const Request& request, EvaluationControl& control);

private:
    std::vector<Drawing> keyframesOf(const Snapshot& snapshot, const EvaluationOptions& options);
    void addReadouts(Snapshot& snapshot, const EvaluationOptions& options);

    ProgramBuilder builder_{readTextFile};
    Evaluator evaluator_;
    Depictor depictor_;
    Outline outline_;
    Ref<Source> outlined_;
    size_t framed_ = 0;
    Ref<std::vector<Drawing>> keyframes_ = share(std::vector<Drawing>());
};

} // namespace vecscope
