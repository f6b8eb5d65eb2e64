#include "workspace/snapshots/snapshot.hpp"

#include "base/unicode.hpp"
#include "figure/depict/animated_scene.hpp"
#include "figure/depict/line_colors.hpp"
#include "figure/depict/line_layer.hpp"

#include <fmt/format.h>

#include <utility>

namespace vecscope {
namespace {

/// An expression that is evaluated beside the scene without being in it.
struct Probe {
    std::string title;
    std::string name;
    std::string expression;
    std::string style = {};
};

/// All that relates two lines.
std::vector<Probe> relationsOf(const Line& first, const Line& second) {
    if (first.value() == nullptr || second.value() == nullptr) return {};
    const auto written = [](const Line& line) {
        return line.statement->name.empty() && line.statement->value->kind == Expr::Kind::Chain
                   ? fmt::format("({})", line.title())
                   : std::string(line.title());
    };
    const auto call = [a = written(first), b = written(second)](std::string_view function, bool swapped = false) {
        return fmt::format("{}({}, {})", function, swapped ? b : a, swapped ? a : b);
    };
    const Value& a = *first.value();
    const Value& b = *second.value();
    const auto isTransform = isOneOf<Type::Matrix, Type::Quaternion>;
    if (typeOf(a) == Type::Vector && typeOf(b) == Type::Vector) {
        return {{"Dot product", "d", call("dot")},
                {"Angle", "theta", call("angle"), "color: orange"},
                {"Cross product", "c", call("cross"), "color: purple, label: false"},
                {"Projection", "p", call("project"), "color: teal, label: false"}};
    }
    if (subspaceIn(a) != nullptr || subspaceIn(b) != nullptr) {
        const bool swapped = subspaceIn(a) == nullptr;
        return {{"Contains", "inside", call("contains", swapped)},
                {"Projection", "p", call("project", !swapped), "color: teal"},
                {"Distance", "d", call("distance", swapped)}};
    }
    if (positionOf(a) && positionOf(b))
        return {{"Distance", "d", call("distance")}, {"Difference", "v", written(second) + " - " + written(first)}};
    if (shapeIn(a) != nullptr && shapeIn(b) != nullptr) return {{"Intersection", "h", call("intersect"), "color: red"}};
    if ((shapeIn(a) != nullptr && positionOf(b)) || (shapeIn(b) != nullptr && positionOf(a))) {
        const bool swapped = shapeIn(a) == nullptr;
        return {{"Contains", "inside", call("contains", swapped)},
                {"Closest point", "near", call("closest", swapped), "color: teal"},
                {"Distance", "d", call("distance", swapped)},
                {"Barycentric weights", "w", call("barycentric", swapped), "hidden: true"}};
    }
    if (isTransform(a) || isTransform(b)) {
        return {{"Product", "image",
                 isTransform(a) ? written(first) + " * " + written(second) : written(second) + " * " + written(first),
                 "color: teal"}};
    }
    if (typeOf(a) == Type::Particle) return {{"Collision", "after", call("collide"), "color: teal"}};
    const bool cameraFirst = isCamera(a);
    return {{"On screen", "s", call("to_screen", !cameraFirst)},
            {"First hit", "h", fmt::format("nearest({})", call("intersect")), "color: red"}};
}

std::vector<Probe> probesOf(const Inspection& inspection) {
    if (!inspection.mouse) return {};
    const std::string arguments =
        fmt::format("{}, ({:.1f}, {:.1f})", inspection.camera, inspection.mouse->x, inspection.mouse->y);
    std::vector<Probe> probes{
        {"The ray under the mouse", "r", fmt::format("unproject({})", arguments), "color: purple"}};
    if (!inspection.mistake.empty()) {
        probes.push_back({"With " + inspection.mistake, "wrong",
                          fmt::format("mistake({}, \"{}\")", arguments, inspection.mistake),
                          "color: orange, dashed: true"});
    }
    return probes;
}

/// A mesh has no working of its own, so it shows that of the triangle that was clicked.
std::vector<Probe> probesOfClick(const Line& line, const std::string& ray) {
    const Shape* shape = line.value() != nullptr ? shapeIn(*line.value()) : nullptr;
    if (shape == nullptr || !std::holds_alternative<Mesh>(shape->form) || ray.empty()) return {};
    return {{"Your click", "h", fmt::format("intersect({}, {})", ray, line.title()), "color: red"}};
}

/// With nothing selected, the last line that is more than a shape or a literal.
std::optional<size_t> mostTellingLine(const Snapshot& snapshot) {
    const auto& lines = snapshot.evaluation.lines;
    std::optional<size_t> fallback;
    for (size_t back = 1; back <= std::min<size_t>(lines.size(), 30); ++back) {
        const Line& line = lines[lines.size() - back];
        if (line.value() == nullptr || line.outcome->derivation.kind != Expr::Kind::Call ||
            line.outcome->derivation.is(Builtin::Kind::Assertion) || line.outcome->derivation.is(Builtin::Kind::Task) ||
            line.outcome->bytes > 10'000)
            continue;
        if (line.statement->name.starts_with('_') || !snapshot.isInStep(lines.size() - back) ||
            snapshot.isWithheld(lines.size() - back))
            continue;
        if (shapeIn(*line.value()) == nullptr && !line.outcome->derivation.is(Builtin::Kind::PointConstructor))
            return lines.size() - back;
        if (!fallback) fallback = lines.size() - back;
    }
    return fallback;
}

/// The picture stays as it is if the readouts have no working.
void putWorkingsInPicture(Snapshot& snapshot) {
    std::vector<Working> workings;
    bool isStepped = false;
    for (const Readout& readout : snapshot.readouts) {
        if (readout.working.empty()) continue;
        const bool isReduction = recordIn<RowReduction>(readout.value) != nullptr;
        isStepped = isStepped || (isReduction && snapshot.request.step);
        workings.push_back(isReduction ? readout.working : withHeading(readout.title, readout.working));
    }
    if (workings.empty()) return;
    snapshot.drawing.workings = std::move(workings);
    snapshot.drawing.showsWorkingAlone = true;
    snapshot.drawing.stepsThroughWorking = isStepped;
    snapshot.drawing.items.clear();
    snapshot.readoutItems.clear();
}

} // namespace

std::string Snapshot::keyOf(size_t line) const {
    const Statement& statement = *evaluation.lines[line].statement;
    return statement.kind == Statement::Kind::Definition ? statement.name : std::to_string(line);
}

std::optional<size_t> Snapshot::lineOf(const std::string& key) const {
    if (const auto named = evaluation.valueLines.find(key); named != evaluation.valueLines.end()) return named->second;
    const size_t index = key[0] >= '0' && key[0] <= '9' ? std::stoul(key) : evaluation.lines.size();
    return index < evaluation.lines.size() ? std::optional(index) : std::nullopt;
}

std::vector<size_t> Snapshot::linesOf(std::span<const std::string> keys) const {
    std::vector<size_t> found;
    for (const std::string& key : keys) {
        if (const auto line = lineOf(key)) found.push_back(*line);
    }
    return found;
}

void SnapshotMaker::addReadouts(Snapshot& snapshot, const EvaluationOptions& options) {
    const Request& request = snapshot.request;
    const Theme& theme = *snapshot.drawing.theme;
    std::vector<size_t> selected = snapshot.linesOf(request.selection);
    const auto& lines = snapshot.evaluation.lines;
    std::vector<Probe> probes;
    if (request.inspection) probes = probesOf(*request.inspection);
    else if (selected.size() == 2) probes = relationsOf(lines[selected[0]], lines[selected[1]]);
    else if (selected.size() == 1) probes = probesOfClick(lines[selected[0]], request.clickRay);
    const ColorOfLine colors = [&](size_t line) {
        return line < lines.size() ? snapshot.drawing.colorOfLine()(line) : "";
    };
    const auto disagreement = [&](const Program& program, const Evaluation& evaluation, size_t line) {
        return request.comparesFloat32 ? disagreementInFloat32(program, evaluation, line, colors) : std::nullopt;
    };

    if (!probes.empty()) {
        Program program = snapshot.program;
        for (const Probe& probe : probes)
            builder_.amend(program, share(Source{"selection", fmt::format("{} {{{}}}", probe.expression, probe.style),
                                                 request.source->folder}));
        const Evaluation extended = evaluator_.evaluate(program, options);
        const std::vector<Color> lineColors = colorsOfLines(extended, theme);
        for (size_t i = 0; i < probes.size() && lines.size() + i < extended.lines.size(); ++i) {
            const size_t index = lines.size() + i;
            const Line& line = extended.lines[index];
            if (line.value() == nullptr) continue;
            snapshot.readouts.push_back({.title = probes[i].title,
                                         .expression = probes[i].expression,
                                         .name = probes[i].name,
                                         .color = line.style->color.isSet() ? lineColors[index] : theme.ink,
                                         .value = *line.value(),
                                         .working = explain(extended, index, colors),
                                         .disagreement = disagreement(program, extended, index)});
            if (!line.style->hidden.isSet())
                snapshot.readoutItems.push_back(
                    {share(layerOf(line, *line.value(), lineColors[index], theme, Use::Value, options))});
        }
        if (!snapshot.readouts.empty()) return;
    }
    if (const auto telling = selected.empty() && request.explainsUnselected ? mostTellingLine(snapshot) : std::nullopt)
        selected = {*telling};
    for (const size_t index : selected) {
        const Line& line = lines[index];
        if (line.value() == nullptr) continue;
        const std::string_view upToStyle =
            std::string_view(line.statement->text).substr(0, line.statement->value->span.end);
        snapshot.readouts.push_back({.title = shortened(upToStyle, 80),
                                     .name = std::string(line.title()),
                                     .color = snapshot.drawing.lineColors[index],
                                     .value = *line.value(),
                                     .working = explain(snapshot.evaluation, index, colors),
                                     .disagreement = disagreement(snapshot.program, snapshot.evaluation, index),
                                     .line = index});
    }
}

/// All answers show in them, so that the view does not jump when one is revealed.
std::vector<Drawing> SnapshotMaker::keyframesOf(const Snapshot& snapshot, const EvaluationOptions& options) {
    const auto depict = [&](const Evaluation& evaluation) {
        return depictor_.depict(evaluation, snapshot.request.forcedTheme, snapshot.request.theme);
    };
    std::vector<Drawing> keyframes;
    for (EvaluationOptions other : otherKeyframes(snapshot.evaluation)) {
        other.control = options.control;
        keyframes.push_back(depict(evaluator_.evaluate(snapshot.program, other)));
    }
    if (!keyframes.empty() || snapshot.hasAnswers()) keyframes.push_back(depict(snapshot.evaluation));
    return keyframes;
}

Snapshot SnapshotMaker::make(const Request& request, EvaluationControl& control) {
    // A recording only grows, and is not read again from its start for each new frame.
    const bool hasGrown =
        outlined_ && (outlined_ == request.source ||
                      (outlined_->text.ends_with('\n') && request.source->text.starts_with(outlined_->text)));
    if (!hasGrown) outline_ = {};
    if (std::exchange(outlined_, request.source) != request.source) outline_.extend(request.source->text);

    Snapshot snapshot{request, builder_.build(request.source, outline_, request.frame)};
    const bool hasCameraPane = std::ranges::any_of(snapshot.program.lines, [](const SourceLine& line) {
        return std::ranges::count(line.statement->style, "through", &Expr::role) > 0;
    });
    if (request.inspection && !hasCameraPane) {
        const std::string text =
            fmt::format(R"(view _camera {{through: {}, title: "What your camera sees"}})", request.inspection->camera);
        snapshot.inspectorPane = share(Source{.name = "inspector", .text = text});
        builder_.amend(snapshot.program, snapshot.inspectorPane);
    }
    const EvaluationOptions options{
        .mode = request.mode, .time = request.time, .step = request.step, .control = &control};
    snapshot.evaluation = evaluator_.evaluate(snapshot.program, options);
    snapshot.drawing = depictor_.depict(snapshot.evaluation, request.forcedTheme, request.theme, request.revealed,
                                        request.answersAwaitTasks);
    snapshot.duration = snapshot.evaluation.duration();
    snapshot.diagnostics = snapshot.evaluation.diagnostics;
    snapshot.diagnostics.insert(snapshot.diagnostics.end(), snapshot.drawing.diagnostics.begin(),
                                snapshot.drawing.diagnostics.end());
    if (request.framing != framed_) keyframes_ = share(keyframesOf(snapshot, options));
    snapshot.keyframes = keyframes_;
    addReadouts(snapshot, options);
    if (request.enlargesWorking) putWorkingsInPicture(snapshot);
    framed_ = request.framing;
    return snapshot;
}

} // namespace vecscope
