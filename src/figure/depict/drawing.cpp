#include "figure/depict/drawing.hpp"

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "figure/depict/caption.hpp"
#include "figure/depict/line_colors.hpp"
#include "figure/depict/line_layer.hpp"
#include "geometry/numbers/bounded.hpp"
#include "notation/tex.hpp"
#include "text/markup.hpp"
#include "value/records.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

using StatementKind = Statement::Kind;

template <class T> std::optional<T> held(const Value* value) {
    return value != nullptr && std::holds_alternative<T>(*value) ? std::optional(std::get<T>(*value)) : std::nullopt;
}

/// For each name, the one use that all its uses share, if there is one.
std::unordered_map<std::string_view, Use> soleUses(const Evaluation& evaluation) {
    std::unordered_map<std::string_view, std::pair<Use, long>> tally;
    for (const Line& line : evaluation.lines) {
        for (const auto* outcome : {line.outcome.get(), line.style.get()}) {
            for (const auto& [name, use] : outcome->uses) tally[name] = {use, tally[name].second + 1};
        }
    }
    for (const Line& line : tally.empty() ? std::span<const Line>() : evaluation.lines) {
        // A label that shows a point's value does not make it an arrow, so a style's other uses do not count.
        for (const auto& [name, use] : line.style->uses) --tally[name].second;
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

void warn(Drawing& drawing, const Line& line, std::string message) {
    drawing.diagnostics.push_back(
        line.locate({{0, line.statement->text.size()}, std::move(message), "", Severity::Warning}));
}

PaneSettings paneSettings(const Evaluation& evaluation, std::string_view name, const Theme& theme) {
    const auto setting = [&](std::string_view key) { return evaluation.setting(StatementKind::View, key, name); };
    const auto place = [&](std::string_view key) {
        return setting(key) != nullptr ? positionOf(*setting(key)) : std::nullopt;
    };
    PaneSettings pane{std::string(name), held<std::string>(setting("title")).value_or(""), place("eye"),
                      place("target")};
    if (const auto fov = held<Number>(setting("fov"))) pane.fov = fov->value;
    if (const auto kind = held<std::string>(setting("projection"))) {
        pane.projection = *kind == "2d"             ? Projection::Flat
                          : *kind == "orthographic" ? Projection::Orthographic
                                                    : Projection::Perspective;
    }
    const auto isOn = [&](std::string_view key) {
        return held<bool>(setting(key) != nullptr ? setting(key) : evaluation.setting(StatementKind::Figure, key))
            .value_or(true);
    };
    pane.side = place("from");
    pane.grid = isOn("grid");
    pane.axes = isOn("axes");
    const List* names = setting("axes") != nullptr ? referred<List>(*setting("axes")) : nullptr;
    for (size_t i = 0; names != nullptr && i < std::min<size_t>(names->size(), 3); ++i) {
        const Value axisName = (*names)[i];
        pane.axisNames.at(i) = held<std::string>(&axisName).value_or(pane.axisNames.at(i));
    }
    if (const Value* camera = setting("through")) pane.through = *cameraIn(*camera);
    if (const Value* fit = setting("fit")) {
        Layer layer;
        Sketch sketch(layer, theme);
        try {
            depictValue(sketch, *fit, {});
        } catch (const ArithmeticFault&) {
            return pane;
        }
        pane.fit = layer.extent.empty() ? layer.softExtent : layer.extent;
    }
    return pane;
}

void readSettings(const Evaluation& evaluation, Drawing& drawing) {
    const auto setting = [&](std::string_view key) { return evaluation.setting(StatementKind::Figure, key); };
    drawing.title = held<std::string>(setting("title")).value_or("");
    if (const auto size = held<Vector>(setting("size")))
        drawing.size = {std::lround((*size)[0]), std::lround((*size)[1])};
    drawing.step = evaluation.options.step.value_or(evaluation.lastStep);

    constexpr size_t mostPanes = 12;
    std::vector<std::string_view> paneNames{""};
    const Camera* firstCamera = nullptr;
    for (const Line& line : evaluation.lines) {
        if (line.statement->kind == StatementKind::View &&
            std::ranges::find(paneNames, line.statement->name) == paneNames.end()) {
            if (paneNames.size() < mostPanes) paneNames.push_back(line.statement->name);
            else warn(drawing, line, "this pane is left out: a picture has a limit of 12");
        }
        if (firstCamera == nullptr && line.value() != nullptr) firstCamera = cameraIn(*line.value());
    }

    for (const std::string_view name : paneNames)
        drawing.panes.push_back(paneSettings(evaluation, name, *drawing.theme));

    if (firstCamera != nullptr) {
        // A camera rarely rolls, so the world's up is the axis that its right is level with.
        const glm::dvec3 right = glm::abs(glm::normalize(glm::dvec3(firstCamera->inverseView[0])));
        const glm::dvec3 score = glm::abs(glm::normalize(glm::dvec3(firstCamera->inverseView[1]))) - 10.0 * right;
        drawing.upAxis = score.y >= std::max(score.x, score.z) ? 1 : score.z >= score.x ? 2 : 0;
        drawing.leftHanded = firstCamera->convention.leftHandedWorld;
    }
    if (const auto up = held<std::string>(setting("up"))) drawing.upAxis = (*up)[0] - 'x';
    if (const auto hand = held<std::string>(setting("hand"))) drawing.leftHanded = *hand == "left";
}

/// Prints the working beside the picture, and keeps the bars of its slabs.
void addWorking(const Evaluation& evaluation, Drawing::Item item, Drawing& drawing) {
    Working working = explain(evaluation, item.line, drawing.colorOfLine());
    Layer layer;
    Sketch sketch(layer, *drawing.theme);
    for (const WorkingLine& step : working) {
        if (!step.marks.empty() && step.marks[0].kind == Mark::Kind::Bar)
            depictMarks(sketch, step.marks, step.text.plain);
    }
    item.layer = share(std::move(layer));
    drawing.items.push_back(item);
    const Line& line = evaluation.lines[item.line];
    const std::string heading = shortened(
        line.statement->value ? std::string_view(line.statement->text).substr(0, line.statement->value->span.end)
                              : line.title(),
        60);
    working.insert(working.begin(), {WorkingLine::Kind::Heading, {heading, texText(heading)}});
    drawing.workings.push_back(std::move(working));
}

/// Of the labels in sight that are just math.
std::map<std::string, Color, std::less<>> symbolColors(const Drawing& drawing) {
    std::map<std::string, Color, std::less<>> colors;
    for (const Drawing::Item& item : drawing.items) {
        for (const Label& label :
             item.presenceAt(drawing.step) > 0.5 ? std::span(item.layer->labels) : std::span<const Label>()) {
            std::string_view math = label.markup;
            if (math.size() > 2 && math.starts_with('$') && math.find('$', 1) == math.size() - 1)
                math = math.substr(1, math.size() - 2);
            else if (characterCount(math) != 1) continue;
            colors.emplace(math.substr(0, math.find(" = ")), label.color);
        }
    }
    return colors;
}

void addReadout(const Line& line, const Drawing::Item& item, bool isWithheld, NumberMode mode, Drawing& drawing) {
    constexpr size_t mostReadouts = 40;
    const auto own = held<std::string>(line.style->setting("readout"));
    if ((!own && !held<bool>(line.style->setting("readout")).value_or(false)) ||
        drawing.readouts.size() >= mostReadouts)
        return;
    const Value& value = *line.value();
    const auto* truth = std::get_if<bool>(&value);
    const bool isMath = takes::isOneOf<Type::Number, Type::Matrix, Type::Point, Type::Vector>(value);
    const std::string shown = isWithheld                                ? "?"
                              : truth != nullptr                        ? texText(*truth ? "yes" : "no")
                              : typeOf(value) == Type::Text             ? texText(std::get<std::string>(value))
                              : typeOf(value) == Type::Undefined        ? texText("undefined")
                              : isMath && typeOf(value) != Type::Vector ? texValue(value, {mode, 3})
                                                                        : texText(formatValue(value, {mode, 3}));
    std::string name =
        own ? withThemeColors(*own, *drawing.theme)
            : "$" + (line.statement->name.empty() ? texText(line.title()) : texName(line.statement->name)) + "$";
    const bool hasSign = name.ends_with('?') || name.ends_with(':') || name.ends_with('=');
    name += hasSign ? " " : isMath ? " = " : ": ";
    // An automatic colour would tie a plain number to some unrelated thing in the picture.
    const bool isPlain =
        takes::isOneOf<Type::Number, Type::Truth, Type::Text>(value) && line.style->setting("color") == nullptr;
    drawing.readouts.push_back({fmt::format("{}${}$", name, shown),
                                isPlain ? drawing.theme->ink : drawing.lineColors[item.line],
                                item.presenceAt(drawing.step) > 0.5});
}

} // namespace

Drawing::Item itemFor(const Line& line, const Drawing& drawing) {
    Drawing::Item item;
    if (const auto first = held<Number>(line.style->setting("step"))) item.firstStep = first->value;
    if (const auto range = held<Vector>(line.style->setting("step")))
        std::tie(item.firstStep, item.lastStep) = std::pair((*range)[0], (*range)[1]);
    const auto pane = std::ranges::find(drawing.panes, held<std::string>(line.style->setting("in")).value_or(""),
                                        &PaneSettings::name);
    item.pane = pane != drawing.panes.end() ? static_cast<size_t>(pane - drawing.panes.begin()) : 0;
    return item;
}

ColorOfLine Drawing::colorOfLine() const {
    return [this](size_t line) { return fmt::format("#{:06x}", lineColors[line].rgb()); };
}

Ref<Layer> Depictor::layerFor(const Line& line, Color color, Use use, const Theme& theme,
                              const EvaluationOptions& options) {
    const Context context{line.style->id, use,
                          typeOf(*line.value()) == Type::Simulation ? options.time.value_or(-1) : 0, &theme,
                          color.rgb()};
    const auto [first, last] = cache_.equal_range(line.outcome->id);
    auto kept = std::find_if(first, last, [&](const auto& entry) { return entry.second.context == context; });
    if (kept == last)
        kept = cache_.emplace(line.outcome->id,
                              Kept{context, share(layerOf(line, *line.value(), color, theme, use, options))});
    kept->second.round = round_;
    return kept->second.layer;
}

Drawing Depictor::depict(const Evaluation& evaluation, std::string_view theme, std::string_view usual,
                         double revealed) {
    Drawing drawing;
    drawing.theme = &themeNamed(
        !theme.empty()
            ? std::string(theme)
            : held<std::string>(evaluation.setting(StatementKind::Figure, "theme")).value_or(std::string(usual)));
    drawing.diagnostics = textChecker_.check(evaluation);
    drawing.hasWrongText = !drawing.diagnostics.empty();
    readSettings(evaluation, drawing);
    drawing.lineColors = colorsOfLines(evaluation, *drawing.theme);

    const auto uses = soleUses(evaluation);
    ++round_;
    size_t primitives = 0;
    std::vector<std::string> described;
    for (size_t index = 0; index < evaluation.lines.size(); ++index) {
        const Line& line = evaluation.lines[index];
        const std::string& name = line.statement->name;
        Drawing::Item item = itemFor(line, drawing);
        item.line = index;
        if (item.firstStep > evaluation.lastStep)
            warn(drawing, line,
                 "the lesson never reaches this line's step: its last step must be written as a plain number");
        const auto note = held<std::string>(line.style->setting("note"));
        const double noteStep = std::max(item.firstStep, std::min(1.0, drawing.step));
        if (note) drawing.captions[noteStep] += " " + *note;
        const bool isWithheld = item.firstStep > revealed && held<bool>(line.style->setting("answer")).value_or(false);
        if (line.value() != nullptr) addReadout(line, item, isWithheld, evaluation.options.mode, drawing);
        if (isWithheld) {
            drawing.withholdsAnswer = drawing.withholdsAnswer || item.presenceAt(drawing.step) > 0.5;
            continue;
        }
        if (note && noteStep == std::round(drawing.step))
            drawing.caption += (drawing.caption.empty() ? "" : " ") + *note;
        if (line.value() == nullptr) continue;
        if (held<bool>(line.style->setting("working")).value_or(false) && item.presenceAt(drawing.step) > 0.5)
            addWorking(evaluation, item, drawing);
        if (name.starts_with('_') || held<bool>(line.style->setting("hidden")).value_or(false)) continue;

        const auto found = uses.find(name);
        const Use use = found != uses.end() ? found->second : Use::Value;
        const double arrival = drawing.step - item.firstStep + 1;
        if (const auto gliding = arrival > 0 && arrival < 1 ? partWayMapped(line, arrival) : std::nullopt) {
            item.layer =
                share(layerOf(line, *gliding, drawing.lineColors[index], *drawing.theme, use, evaluation.options));
            item.firstStep = drawing.step + 1 - std::min(5 * arrival, 1.0);
        } else {
            item.layer = layerFor(line, drawing.lineColors[index], use, *drawing.theme, evaluation.options);
        }
        primitives += item.layer->primitives.size();
        if (primitives > mostDrawnPrimitives) {
            warn(drawing, line,
                 "this and later lines are not drawn: a picture has a limit of 4 million strokes and faces");
            break;
        }
        for (const Problem& problem : item.layer->problems) drawing.diagnostics.push_back(line.locate(problem));
        const Layer& layer = *item.layer;
        if (layer.primitives.size() + layer.arcs.size() + layer.endless.size() + layer.labels.size() +
                layer.handles.size() ==
            0)
            continue;
        drawing.items.push_back(item);
        // Only what the picture itself shows: a scene's text may hold more than its author means to publish.
        if (described.size() < 12 && item.presenceAt(drawing.step) > 0.5) {
            const std::string kind = layer.arcs.size() == 1 && typeOf(*line.value()) == Type::Number
                                         ? "an angle"
                                         : describeType(*line.value());
            described.push_back(layer.labels.empty()
                                    ? kind
                                    : fmt::format("{} labelled {}", kind, plainMarkup(layer.labels.back().markup)));
        }
    }
    std::erase_if(cache_, [&](const auto& entry) { return entry.second.round != round_; });
    if (!drawing.caption.empty())
        drawing.caption = withSymbolColors(withThemeColors(drawing.caption, *drawing.theme), symbolColors(drawing));
    drawing.description =
        described.empty()
            ? "An empty figure."
            : fmt::format("A figure of {}.", listed(std::vector<std::string_view>(described.begin(), described.end())));
    return drawing;
}

} // namespace vecscope
