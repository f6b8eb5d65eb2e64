#include "eval/style.hpp"

#include "base/color_names.hpp"
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "notation/format.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numbers>

namespace vecscope {
namespace {

using StatementKind = Statement::Kind;

bool isNumberWithin(const Value& value, double low, double high) {
    const auto* number = std::get_if<Number>(&value);
    return number != nullptr && number->value >= low && number->value <= high;
}

bool isPairWithin(const Value& value, double low, double high) {
    const auto* v = std::get_if<Vector>(&value);
    return v != nullptr && v->size() == 2 && std::ranges::all_of(*v, [&](double x) { return x >= low && x <= high; });
}

bool isInterval(const Value& value) {
    return isPairWithin(value, -1e300, 1e300) && std::get<Vector>(value)[0] < std::get<Vector>(value)[1];
}

bool isPlace(const Value& value) {
    const auto p = positionOf(value);
    return p && std::isfinite(p->x + p->y + p->z);
}

bool isColor(const Value& value) {
    const auto* rgb = std::get_if<Vector>(&value);
    if (rgb != nullptr && !std::ranges::all_of(*rgb, [](double x) { return std::isfinite(x); })) return false;
    return settingFrom<ColorChoice>(value).has_value();
}

template <class T> void assign(std::optional<T>& member, const Value& value) { member = settingFrom<T>(value); }
template <class T> void assign(PerItem<T>& member, const Value& value) { member = PerItem<T>(value); }

template <class Settings, class T> Settings ownerOf(T Settings::*);

/// The Store of a key that only sets one member.
template <auto Member> void into(decltype(ownerOf(Member))& settings, const Value& value, const Expr& /*entry*/) {
    assign(settings.*Member, value);
}

/// Whether a label was written with a miss in mind: it makes a choice, or it uses a field that a miss has.
bool allowsForMiss(const Expr& label) {
    constexpr std::array<std::string_view, 4> fieldsOfMiss{"hit", "gap", "why", "relation"};
    return (label.kind == Expr::Kind::Call && label.text == "if") ||
           (label.kind == Expr::Kind::Field && std::ranges::count(fieldsOfMiss, label.text) > 0) ||
           std::ranges::any_of(label.children, allowsForMiss);
}

void storeLabel(LineStyle& style, const Value& value, const Expr& entry) {
    assign(style.label, value);
    style.labelAllowsForMiss = allowsForMiss(entry);
}

void storeTail(LineStyle& style, const Value& value, const Expr& entry) {
    assign(style.tail, value);
    style.tailSpan = entry.span;
}

void storeSteps(LineStyle& style, const Value& value, const Expr& /*entry*/) {
    if (const auto ends = settingFrom<glm::dvec2>(value)) {
        style.firstStep = ends->x;
        style.lastStep = ends->y;
    } else {
        style.firstStep = std::get<Number>(value).value;
    }
}

void storePane(LineStyle& style, const Value& value, const Expr& /*entry*/) {
    style.pane = std::get<std::string>(value);
}

void storeUpAxis(FigureSettings& figure, const Value& value, const Expr& /*entry*/) {
    figure.upAxis = std::get<std::string>(value)[0] - 'x';
}

void storeHand(FigureSettings& figure, const Value& value, const Expr& /*entry*/) {
    figure.isLeftHanded = std::get<std::string>(value) == "left";
}

/// In the order of ViewSettings::Projection.
constexpr std::array<std::string_view, 3> projectionNames{"perspective", "orthographic", "2d"};

void storeProjection(ViewSettings& view, const Value& value, const Expr& /*entry*/) {
    const auto index = std::ranges::find(projectionNames, std::get<std::string>(value)) - projectionNames.begin();
    view.projection = static_cast<ViewSettings::Projection>(index);
}

void storeCamera(ViewSettings& view, const Value& value, const Expr& /*entry*/) { view.through = *cameraIn(value); }

void storeFit(ViewSettings& view, const Value& value, const Expr& /*entry*/) { view.fit = value; }

template <size_t Axis> void storeRange(ViewSettings& view, const Value& value, const Expr& /*entry*/) {
    assign(view.ranges[Axis], value);
}

bool isAxisRange(const Value& value) { return isInterval(value) && isPairWithin(value, -1e100, 1e100); }

bool isScales(const Value& value) {
    if (const auto* word = std::get_if<std::string>(&value)) return *word == "equal" || *word == "fit";
    const auto* factors = std::get_if<Vector>(&value);
    return factors != nullptr && factors->size() <= 3 &&
           std::ranges::all_of(*factors, [](double x) { return x >= 1e-40 && x <= 1e40; });
}

void storeScales(ViewSettings& view, const Value& value, const Expr& /*entry*/) {
    const auto* factors = std::get_if<Vector>(&value);
    view.fitsScales = factors == nullptr && std::get<std::string>(value) == "fit";
    view.stretch = glm::dvec3(1);
    for (size_t i = 0; factors != nullptr && i < factors->size(); ++i)
        view.stretch[static_cast<int>(i)] = (*factors)[i];
}

void storeViewAxes(ViewSettings& view, const Value& value, const Expr& /*entry*/) {
    const List* names = referred<List>(value);
    view.showsAxes = names != nullptr || std::get<bool>(value);
    view.axisNames = {};
    for (size_t i = 0; names != nullptr && i < std::min(names->size(), view.axisNames.size()); ++i)
        assign(view.axisNames.at(i), (*names)[i]);
}

std::vector<StyleKey> lineKeys() {
    return {
        {.name = "color",
         .type = {"a colour's name, \"#rrggbb\" or (r, g, b) from 0 to 1", isColor},
         .summary = "Its colour. Names follow the theme.",
         .store = &into<&LineStyle::color>,
         .words = {colorNames.begin(), colorNames.end()},
         .wordKind = StyleKey::Words::Colors,
         .mapsOverLists = true},
        {.name = "opacity",
         .type = {"a number from 0 to 1", [](const Value& v) { return isNumberWithin(v, 0, 1); }},
         .summary = "How solid its faces are, or its strokes if it has none.",
         .store = &into<&LineStyle::opacity>,
         .mapsOverLists = true},
        {.name = "width",
         .type = {"a number from 0 to 100", [](const Value& v) { return isNumberWithin(v, 0, 100); }},
         .summary = "The width of its strokes, in pixels.",
         .store = &into<&LineStyle::width>,
         .mapsOverLists = true},
        {.name = "dashed",
         .type = types::truth,
         .summary = "Whether its strokes are dashed.",
         .store = &into<&LineStyle::dashed>,
         .mapsOverLists = true},
        {.name = "label",
         .type = {"text, or false", isOneOf<Type::Text, Type::Truth>},
         .summary = "What it is called in the picture, with {live} values and $math$.",
         .store = storeLabel,
         .mapsOverLists = true,
         .isMarkup = true},
        {"label_offset",
         {"(right, up) in pixels", [](const Value& v) { return isPairWithin(v, -1e4, 1e4); }},
         "Pins the label this far from what it names. Dragging a label writes it.",
         &into<&LineStyle::labelOffset>},
        {"normal", types::truth, "Whether a plane or a hit shows its normal.", &into<&LineStyle::showsNormal>},
        {"grid", types::truth, "Whether a surface has grid lines.", &into<&LineStyle::showsGrid>},
        {"locked", types::truth, "Keeps its numbers from being dragged.", &into<&LineStyle::isLocked>},
        {.name = "hidden",
         .type = types::truth,
         .summary = "Keeps it out of the picture.",
         .store = &into<&LineStyle::hidden>,
         .mapsOverLists = true},
        // An undefined tail is kept, so that the line is then not drawn at the origin instead.
        {.name = "from",
         .type = {.description = "a point", .accepts = isPlace, .use = Use::Position, .acceptsUndefined = true},
         .summary = "Where a vector's tail, an angle's corner or a parallelogram stands.",
         .store = storeTail,
         .mapsOverLists = true,
         .hasHandle = true},
        {.name = "scale",
         .type = {"a number", [](const Value& v) { return isNumberWithin(v, -1e300, 1e300); }},
         .summary = "Multiplies a vector's drawn length, or an angle's arc.",
         .store = &into<&LineStyle::scale>,
         .mapsOverLists = true},
        {"dots", types::truth, "Whether its vectors are drawn as the dots of a data set, and not as arrows.",
         &into<&LineStyle::asDots>},
        {"range",
         {"(low, high), with low below high", isInterval},
         "Gives a number a slider.",
         &into<&LineStyle::range>},
        {"step",
         {"a number from 0 to 999, or (first, last)",
          [](const Value& v) { return isNumberWithin(v, 0, 999) || isPairWithin(v, 0, 999); }},
         "When it shows in a lesson.",
         storeSteps},
        {.name = "note",
         .type = types::text,
         .summary = "The caption of that step.",
         .store = &into<&LineStyle::note>,
         .isMarkup = true},
        {"working", types::truth, "Prints its working on the picture.", &into<&LineStyle::showsWorking>},
        {.name = "readout",
         .type = {"true, or the text to go before the value", isOneOf<Type::Text, Type::Truth>},
         .summary = "Prints its value, live and large, under the picture.",
         .store = &into<&LineStyle::readout>,
         .isMarkup = true},
        {"answer", types::truth,
         "While presenting and in exports, keeps it and its note from showing beside the question.",
         &into<&LineStyle::isAnswer>},
        {.name = "in",
         .type = {"the name of a view", types::text.accepts},
         .summary = "The pane that it is drawn in.",
         .store = storePane,
         .wordKind = StyleKey::Words::PaneNames},
    };
}

std::vector<StyleKey> figureKeys() {
    return {
        {.name = "title",
         .type = types::text,
         .summary = "The line above the picture.",
         .store = &into<&FigureSettings::title>,
         .isMarkup = true},
        {"size",
         {"(width, height), each from 1 to the limit of 16384 pixels",
          [](const Value& v) { return isPairWithin(v, 1, 16384); }},
         "The size of an exported picture.",
         &into<&FigureSettings::size>},
        {"theme", types::text, "Its colours.", &into<&FigureSettings::theme>, {themeNames.begin(), themeNames.end()}},
        {"grid", types::truth, "Whether the ground has a grid.", &into<&FigureSettings::showsGrid>},
        {"axes", types::truth, "Whether the axes are drawn.", &into<&FigureSettings::showsAxes>},
        {"up", types::text, "The axis that points up.", storeUpAxis, {"z", "y", "x"}},
        {"hand", types::text, "The handedness of the axes on screen.", storeHand, {"right", "left"}},
        {"duration",
         {"a number of seconds", [](const Value& v) { return isNumberWithin(v, 0, 1e9); }},
         "The seconds that the variable time runs through.",
         &into<&FigureSettings::duration>},
    };
}

std::vector<StyleKey> viewKeys() {
    constexpr ParameterType place{.description = "a point", .accepts = isPlace, .use = Use::Position};
    constexpr ParameterType side{.description = "a direction",
                                 .accepts = [](const Value& v) { return isPlace(v) && positionOf(v) != glm::dvec3(0); },
                                 .acceptsUndefined = true};
    constexpr ParameterType range{.description = "(low, high), with low below high", .accepts = isAxisRange};
    return {
        {"eye", place, "Where it is seen from.", &into<&ViewSettings::eye>},
        {"from", side, "The side that it is seen from, still framing everything.", &into<&ViewSettings::side>},
        {"target", place, "What is in the middle.", &into<&ViewSettings::target>},
        {"fov",
         {"an angle between 0° and 180°, such as 45°",
          [](const Value& v) { return isNumberWithin(v, 1e-6, std::numbers::pi - 1e-6); }},
         "The vertical field of view.",
         &into<&ViewSettings::fov>},
        {"projection",
         types::text,
         "How depth is shown.",
         storeProjection,
         {projectionNames.begin(), projectionNames.end()}},
        {"through", types::camera, "Shows what this camera sees, with the lines of the first pane.", storeCamera},
        {"grid", types::truth, "Whether this pane has a grid.", &into<&ViewSettings::showsGrid>},
        {.name = "axes",
         .type = {"true, false, or a list of names", isOneOf<Type::Truth, Type::List>},
         .summary = "Whether this pane has axes, or what they are called. An empty name hides one.",
         .store = storeViewAxes,
         .isMarkup = true},
        {.name = "title",
         .type = types::text,
         .summary = "The line above the pane.",
         .store = &into<&ViewSettings::title>,
         .isMarkup = true},
        {"fit", {"a value", [](const Value&) { return true; }}, "Frames just this.", storeFit},
        {"x", range, "The part of the x axis to show.", storeRange<0>},
        {"y", range, "The part of the y axis to show.", storeRange<1>},
        {"z", range, "The part of the z axis to show.", storeRange<2>},
        {"scales",
         {R"("equal", "fit", or the length of each axis's unit, such as (1, 10))", isScales},
         "Whether the axes have one scale, or each has its own so as to fill the pane.",
         storeScales},
    };
}

std::vector<StyleKey> collectKeys() {
    std::vector<StyleKey> keys;
    for (const auto& group : {lineKeys(), figureKeys(), viewKeys()})
        keys.insert(keys.end(), group.begin(), group.end());
    return keys;
}

/// What has the braces, for messages.
std::string_view nameOfBraces(StatementKind kind) {
    if (kind == StatementKind::Figure) return "figure";
    return kind == StatementKind::View ? "view" : "a style";
}

} // namespace

StatementKind StyleKey::statementKind() const {
    if (std::holds_alternative<Store<FigureSettings>>(store)) return StatementKind::Figure;
    return std::holds_alternative<Store<ViewSettings>>(store) ? StatementKind::View : StatementKind::Expression;
}

std::span<const StyleKey> styleKeys() {
    static const std::vector<StyleKey> table = collectKeys();
    return table;
}

StatementKind styleKindOf(StatementKind kind) {
    return kind == StatementKind::Figure || kind == StatementKind::View ? kind : StatementKind::Expression;
}

const StyleKey& styleKeyOf(StatementKind kind, const Expr& entry) {
    std::vector<std::string_view> names;
    for (const StyleKey& key : styleKeys()) {
        if (key.statementKind() != styleKindOf(kind)) continue;
        if (key.name == entry.role) return key;
        names.push_back(key.name);
    }
    throw Problem{entry.roleSpan, fmt::format("{} has no key '{}'", nameOfBraces(kind), entry.role),
                  suggest(entry.role, names, "it takes " + listed(names))};
}

void checkSetting(const StyleKey& key, const Expr& entry, const Value& value) {
    if (const auto* list = referred<List>(value); list != nullptr && key.mapsOverLists) {
        // A packed list is all of one type, and its numbers are clamped where they are drawn.
        for (size_t i = 0; i < std::min<size_t>(list->size(), list->isPacked() ? 1 : list->size()); ++i)
            checkSetting(key, entry, (*list)[i]);
        return;
    }
    const auto* text = std::get_if<std::string>(&value);
    const bool needsWord = key.isChoice();
    if (typeOf(value) == Type::Undefined ||
        (key.type.accepts(value) && (!needsWord || std::ranges::find(key.words, *text) != key.words.end())))
        return;
    const std::string wanted = needsWord ? listed(key.words, "or") : std::string(key.type.description);
    const std::string fallback =
        key.wordKind == StyleKey::Words::Colors ? "the names are " + listed(key.words) : "give " + wanted;
    throw Problem{
        entry.span,
        fmt::format("'{}' must be {}, but this is {}", key.name, wanted, shortened(formatValue(value, {}), 40)),
        text != nullptr ? suggest(*text, key.words, fallback) : fallback};
}

} // namespace vecscope
