#include "figure/depict/drawing.hpp"

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "eval/reduction_steps.hpp"
#include "figure/depict/caption.hpp"
#include "figure/depict/data_sets.hpp"
#include "figure/depict/line_colors.hpp"
#include "figure/depict/line_layer.hpp"
#include "figure/depict/panes.hpp"
#include "figure/depict/readouts.hpp"
#include "figure/depict/tasks.hpp"
#include "notation/tex.hpp"
#include "text/markup.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

/// For each name, the one use that all its uses share, if there is one.
std::unordered_map<std::string_view, Use> soleUses(const Evaluation& evaluation) {
    std::unordered_map<std::string_view, std::pair<Use, long>> tally;
    for (const Line& line : evaluation.lines) {
        for (const auto* outcome : {line.outcome.get(), line.styleOutcome.get()}) {
            for (const auto& [name, use] : outcome->uses) tally[name] = {use, tally[name].second + 1};
        }
    }
    for (const Line& line : tally.empty() ? std::span<const Line>() : evaluation.lines) {
        // A label that shows a point's value does not make it an arrow, so a style's other uses do not count.
        for (const auto& [name, use] : line.styleOutcome->uses) --tally[name].second;
        for (const Reference& reference : line.statement->valueReferences) {
            if (const auto found = tally.find(reference.name); found != tally.end() && !reference.isCall)
                --found->second.second;
        }
    }
    std::unordered_map<std::string_view, Use> result;
    for (const auto& [name, entry] : tally) {
        if (entry.second >= 0 || entry.first == Use::Pixel) result[name] = entry.first;
    }
    return result;
}

bool isReduction(const Line& line) { return recordIn<RowReduction>(*line.value()) != nullptr; }

bool isOutOfSight(const Line& line) {
    return line.statement->name.starts_with('_') || line.style->hidden.forAll().value_or(false);
}

/// A row reduction shows its working unless it is told not to.
bool showsWorking(const Line& line) {
    return line.style->showsWorking.value_or(isReduction(line) && !isOutOfSight(line));
}

/// A scene that is nothing but matrix algebra would be an empty picture, so it shows its last calculation. A scene with
/// anything else to say is left alone: the working might give away what it asks.
std::optional<size_t> calculationToShow(const Evaluation& evaluation, const Drawing& drawing) {
    if (!drawing.items.empty() || !drawing.workings.empty() || !drawing.readouts.empty() || evaluation.lastStep > 0 ||
        !drawing.captions.empty() || !drawing.tasks.empty())
        return std::nullopt;
    const auto isMatrix = [](const Derivation& operand) {
        return operand.value && typeOf(*operand.value) == Type::Matrix;
    };
    std::optional<size_t> last;
    for (size_t index = 0; index < evaluation.lines.size(); ++index) {
        const Line& line = evaluation.lines[index];
        if (line.value() == nullptr) continue;
        if (line.style->isAnswer.value_or(false)) return std::nullopt;
        const Derivation& call = line.outcome->derivation;
        if (call.kind == Expr::Kind::Call && !call.is(Builtin::Kind::Assertion) &&
            std::ranges::any_of(call.operands, isMatrix) && line.style->showsWorking.value_or(!isOutOfSight(line)))
            last = index;
    }
    return last;
}

/// Prints the working beside the picture, and keeps the bars of its slabs.
void addWorking(const Evaluation& evaluation, Drawing::Item item, Drawing& drawing) {
    Working working = explain(evaluation, item.line, drawing.colorOfLine());
    Layer layer;
    Sketch sketch(layer, *drawing.theme);
    for (const WorkingLine& step : working) {
        if (!step.marks.empty() && step.marks[0].kind == Mark::Kind::Bar)
            depictMarks(sketch, step.marks, SlabNames::Shown);
    }
    item.layer = share(std::move(layer));
    if (!item.layer->bars.empty()) drawing.items.push_back(item);
    const Line& line = evaluation.lines[item.line];
    const std::string heading = shortened(
        line.statement->value ? std::string_view(line.statement->text).substr(0, line.statement->value->span.end)
                              : line.title(),
        60);
    drawing.stepsThroughWorking =
        drawing.stepsThroughWorking || (evaluation.options.step && lastStepOfReduction(line) > 0);
    // A row reduction spells itself out.
    drawing.workings.push_back(isReduction(line) ? std::move(working) : withHeading(heading, std::move(working)));
}

/// The colour of each symbol that a label in sight names.
std::map<std::string, Color, std::less<>> symbolColors(const Drawing& drawing) {
    std::map<std::string, Color, std::less<>> colors;
    for (const Drawing::Item& item : drawing.items) {
        if (!drawing.isInSight(item)) continue;
        for (const Label& label : item.layer->labels) {
            if (!label.symbol.empty()) colors.emplace(label.symbol, label.color);
        }
    }
    return colors;
}

/// Adds a line's note to the captions. A withheld one only keeps its room.
void addNote(const std::string& note, const Drawing::Item& item, bool isWithheld, Drawing& drawing) {
    const double step = std::max(item.firstStep, std::min(1.0, drawing.step));
    drawing.captions[step] += " " + note;
    if (!isWithheld && step == std::round(drawing.step)) drawing.caption += (drawing.caption.empty() ? "" : " ") + note;
}

bool isEmpty(const Layer& layer) {
    return layer.primitives.size() == 0 && layer.arcs.empty() && layer.endless.empty() && layer.labels.empty() &&
           layer.handles.empty();
}

/// "a sphere labelled s", for those who cannot see the picture.
std::string describeLayer(const Value& value, const Layer& layer) {
    const bool isAngle = layer.arcs.size() == 1 && typeOf(value) == Type::Number;
    const std::string kind = isAngle ? "an angle" : describeType(value);
    return layer.labels.empty() ? kind : fmt::format("{} labelled {}", kind, plainMarkup(layer.labels.back().markup));
}

/// Tells only what the picture itself shows: a scene's text may hold more than its author means to publish.
std::string describeFigure(std::span<const std::string> things) {
    if (things.empty()) return "An empty figure.";
    return fmt::format("A figure of {}.", listed(std::vector<std::string_view>(things.begin(), things.end())));
}

} // namespace

Drawing::Item itemFor(const Line& line, const Drawing& drawing) {
    const auto pane = std::ranges::find(drawing.panes, line.style->pane, &PaneSettings::name);
    return {.pane = pane != drawing.panes.end() ? static_cast<size_t>(pane - drawing.panes.begin()) : 0,
            .firstStep = line.style->firstStep,
            .lastStep = line.style->lastStep};
}

void Drawing::warn(const Line& line, std::string message) {
    diagnostics.push_back(line.locate({{0, line.statement->text.size()}, std::move(message), "", Severity::Warning}));
}

bool Drawing::showsUndoneTask() const {
    return std::ranges::any_of(tasks, [](const ShownTask& shown) { return shown.isShown && !shown.task.isDone; });
}

bool Drawing::hasUndoneTaskFrom(double firstStep) const {
    return std::ranges::any_of(
        tasks, [&](const ShownTask& shown) { return shown.firstStep == firstStep && !shown.task.isDone; });
}

ColorOfLine Drawing::colorOfLine() const {
    return [this](size_t line) { return fmt::format("#{:06x}", lineColors[line].rgb()); };
}

Ref<Layer> Depictor::layerFor(const Line& line, Color color, Use use, const Theme& theme,
                              const EvaluationOptions& options) {
    const bool movesWithTime = typeOf(*line.value()) == Type::Simulation;
    const Context context{.style = line.styleOutcome->id,
                          .use = use,
                          .time = movesWithTime ? options.time.value_or(-1) : 0,
                          .stage = stageOfReduction(line, options.step),
                          .theme = &theme,
                          .color = color.rgb()};
    const auto [first, last] = cache_.equal_range(line.outcome->id);
    auto kept = std::find_if(first, last, [&](const auto& entry) { return entry.second.context == context; });
    if (kept == last)
        kept = cache_.emplace(line.outcome->id,
                              Kept{context, share(layerOf(line, *line.value(), color, theme, use, options))});
    kept->second.round = round_;
    return kept->second.layer;
}

void Depictor::giveLayer(const Evaluation& evaluation, Use use, const Drawing& drawing, Drawing::Item& item) {
    const Line& line = evaluation.lines[item.line];
    const Color color = drawing.lineColors[item.line];
    // While a lesson glides into its step, a transformed thing travels from where it was, and fades in early.
    const double arrival = drawing.step - item.firstStep + 1;
    if (const auto gliding = arrival > 0 && arrival < 1 ? partWayMapped(line, arrival) : std::nullopt) {
        item.layer = share(layerOf(line, *gliding, color, *drawing.theme, use, evaluation.options));
        item.firstStep = drawing.step + 1 - std::min(5 * arrival, 1.0);
    } else {
        item.layer = layerFor(line, color, use, *drawing.theme, evaluation.options);
    }
}

Drawing Depictor::depict(const Evaluation& evaluation, std::string_view theme, std::string_view usual, double revealed,
                         bool answersAwaitTasks) {
    constexpr size_t mostDescribed = 12;
    Drawing drawing;
    drawing.theme = &themeNamed(theme.empty() ? evaluation.figure.theme.value_or(std::string(usual)) : theme);
    drawing.diagnostics = textChecker_.check(evaluation);
    drawing.hasWrongText = !drawing.diagnostics.empty();
    drawing.step = evaluation.options.step.value_or(evaluation.lastStep);
    applyFigureAndViews(evaluation, drawing);
    drawing.lineColors = colorsOfLines(evaluation, *drawing.theme);

    addTasks(evaluation, drawing);

    const auto uses = soleUses(evaluation);
    const std::vector<bool> areData = dataSetsOf(evaluation);
    ++round_;
    size_t primitives = 0;
    std::vector<std::string> described;
    for (size_t index = 0; index < evaluation.lines.size(); ++index) {
        const Line& line = evaluation.lines[index];
        const LineStyle& style = *line.style;
        Drawing::Item item = itemFor(line, drawing);
        item.line = index;
        drawing.hasSlider = drawing.hasSlider || style.range;
        if (item.firstStep > evaluation.lastStep)
            drawing.warn(line,
                         "the lesson never reaches this line's step: its last step must be written as a plain number");
        const bool isAnswer = style.isAnswer.value_or(false);
        const bool awaitsTask = isAnswer && answersAwaitTasks && drawing.hasUndoneTaskFrom(item.firstStep);
        const bool isWithheld = awaitsTask || (isAnswer && item.firstStep > revealed);
        if (style.note) addNote(*style.note, item, isWithheld, drawing);
        if (isWithheld && !awaitsTask && drawing.isInSight(item)) drawing.withholdsAnswer = true;
        if (line.value() == nullptr) continue;
        addReadout(evaluation, item, isWithheld, drawing);
        if (isWithheld) continue;
        if (showsWorking(line) && drawing.isInSight(item)) addWorking(evaluation, item, drawing);
        if (isOutOfSight(line)) continue;

        const auto use = uses.find(line.statement->name);
        const Use usual = use != uses.end() && style.asDots != false ? use->second : Use::Value;
        giveLayer(evaluation, areData[index] && usual != Use::Pixel ? Use::Data : usual, drawing, item);
        primitives += item.layer->primitives.size();
        if (primitives > mostDrawnPrimitives) {
            drawing.warn(line,
                         "this and later lines are not drawn: a picture has a limit of 4 million strokes and faces");
            break;
        }
        for (const Problem& problem : item.layer->problems) drawing.diagnostics.push_back(line.locate(problem));
        if (isEmpty(*item.layer)) continue;
        drawing.items.push_back(item);
        if (described.size() < mostDescribed && drawing.isInSight(item))
            described.push_back(describeLayer(*line.value(), *item.layer));
    }
    if (const auto line = calculationToShow(evaluation, drawing)) {
        addWorking(evaluation, {.line = *line}, drawing);
        if (drawing.workings[0].size() == 1) drawing.workings.clear();
    }
    drawing.showsWorkingAlone =
        !drawing.workings.empty() &&
        std::ranges::none_of(drawing.items, [&](const Drawing::Item& item) { return drawing.isInSight(item); });
    std::erase_if(cache_, [&](const auto& entry) { return entry.second.round != round_; });
    if (!drawing.caption.empty())
        drawing.caption = withSymbolColors(withThemeColors(drawing.caption, *drawing.theme), symbolColors(drawing));
    if (drawing.showsTask()) makeRoomForTasks(symbolColors(drawing), drawing);
    drawing.description = drawing.showsWorkingAlone ? "The working of a calculation." : describeFigure(described);
    return drawing;
}

} // namespace vecscope
