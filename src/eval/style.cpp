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
    if (const auto* text = std::get_if<std::string>(&value)) return parseHexColor(*text) || !colorNamed(*text).empty();
    const auto* rgb = std::get_if<Vector>(&value);
    return rgb != nullptr && rgb->size() == 3 && std::ranges::all_of(*rgb, [](double x) { return std::isfinite(x); });
}

constexpr Takes place{.description = "a point", .accepts = isPlace, .use = Use::Position};

std::vector<StyleKey> collectKeys() {
    const std::vector<std::string_view> colors(colorNames.begin(), colorNames.end());
    return {
        {StatementKind::Expression,
         "color",
         {"a colour's name, \"#rrggbb\" or (r, g, b) from 0 to 1", isColor},
         "Its colour. Names follow the theme.",
         colors,
         true},
        {StatementKind::Expression,
         "opacity",
         {"a number from 0 to 1", [](const Value& v) { return isNumberWithin(v, 0, 1); }},
         "How solid its faces are, or its strokes if it has none.",
         {},
         true},
        {StatementKind::Expression,
         "width",
         {"a number from 0 to 100", [](const Value& v) { return isNumberWithin(v, 0, 100); }},
         "The width of its strokes, in pixels.",
         {},
         true},
        {StatementKind::Expression, "dashed", takes::truth, "Whether its strokes are dashed.", {}, true},
        {StatementKind::Expression,
         "label",
         {"text, or false", takes::isOneOf<Type::Text, Type::Truth>},
         "What it is called in the picture, with {live} values and $math$.",
         {},
         true},
        {StatementKind::Expression,
         "label_offset",
         {"(right, up) in pixels", [](const Value& v) { return isPairWithin(v, -1e4, 1e4); }},
         "Pins the label this far from what it names. Dragging a label writes it."},
        {StatementKind::Expression, "normal", takes::truth, "Whether a plane or a hit shows its normal."},
        {StatementKind::Expression, "locked", takes::truth, "Keeps its numbers from being dragged."},
        {StatementKind::Expression, "hidden", takes::truth, "Keeps it out of the picture.", {}, true},
        {StatementKind::Expression,
         "from",
         place,
         "Where a vector's tail, an angle's corner or a parallelogram stands.",
         {},
         true},
        {StatementKind::Expression,
         "scale",
         {"a number", [](const Value& v) { return isNumberWithin(v, -1e300, 1e300); }},
         "Multiplies a vector's drawn length, or an angle's arc.",
         {},
         true},
        {StatementKind::Expression,
         "range",
         {"(low, high), with low below high", isInterval},
         "Gives a number a slider."},
        {StatementKind::Expression,
         "step",
         {"a number from 0 to 999, or (first, last)",
          [](const Value& v) { return isNumberWithin(v, 0, 999) || isPairWithin(v, 0, 999); }},
         "When it shows in a lesson."},
        {StatementKind::Expression, "note", takes::text, "The caption of that step."},
        {StatementKind::Expression, "working", takes::truth, "Prints its working on the picture."},
        {StatementKind::Expression,
         "readout",
         {"true, or the text to go before the value", takes::isOneOf<Type::Text, Type::Truth>},
         "Prints its value, live and large, under the picture."},
        {StatementKind::Expression, "answer", takes::truth,
         "While presenting and in exports, keeps it and its note from showing beside the question."},
        {StatementKind::Expression, "in", {"the name of a view", takes::text.accepts}, "The pane that it is drawn in."},
        {StatementKind::Figure, "title", takes::text, "The line above the picture."},
        {StatementKind::Figure,
         "size",
         {"(width, height), each from 1 to the limit of 16384 pixels",
          [](const Value& v) { return isPairWithin(v, 1, 16384); }},
         "The size of an exported picture."},
        {StatementKind::Figure, "theme", takes::text, "Its colours.", {themeNames.begin(), themeNames.end()}},
        {StatementKind::Figure, "grid", takes::truth, "Whether the ground has a grid."},
        {StatementKind::Figure, "axes", takes::truth, "Whether the axes are drawn."},
        {StatementKind::Figure, "up", takes::text, "The axis that points up.", {"z", "y", "x"}},
        {StatementKind::Figure, "hand", takes::text, "The handedness of the axes on screen.", {"right", "left"}},
        {StatementKind::Figure,
         "duration",
         {"a number of seconds", [](const Value& v) { return isNumberWithin(v, 0, 1e9); }},
         "The seconds that the variable time runs through."},
        {StatementKind::View, "eye", place, "Where it is seen from."},
        {StatementKind::View,
         "from",
         {"a direction", [](const Value& v) { return isPlace(v) && positionOf(v) != glm::dvec3(0); }},
         "The side that it is seen from, still framing everything."},
        {StatementKind::View, "target", place, "What is in the middle."},
        {StatementKind::View,
         "fov",
         {"an angle between 0° and 180°, such as 45°",
          [](const Value& v) { return isNumberWithin(v, 1e-6, std::numbers::pi - 1e-6); }},
         "The vertical field of view."},
        {StatementKind::View, "projection", takes::text, "How depth is shown.", {"perspective", "orthographic", "2d"}},
        {StatementKind::View, "through", takes::camera,
         "Shows what this camera sees, with the lines of the first pane."},
        {StatementKind::View, "grid", takes::truth, "Whether this pane has a grid."},
        {StatementKind::View,
         "axes",
         {"true, false, or a list of names", takes::isOneOf<Type::Truth, Type::List>},
         "Whether this pane has axes, or what they are called. An empty name hides one."},
        {StatementKind::View, "title", takes::text, "The line above the pane."},
        {StatementKind::View, "fit", {"a value", [](const Value&) { return true; }}, "Frames just this."},
    };
}

} // namespace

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
        if (key.on == styleKindOf(kind) && key.name == entry.role) return key;
        if (key.on == styleKindOf(kind)) names.push_back(key.name);
    }
    throw Problem{entry.roleSpan,
                  fmt::format("{} has no key '{}'",
                              kind == StatementKind::Figure ? "figure"
                              : kind == StatementKind::View ? "view"
                                                            : "a style",
                              entry.role),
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
    const bool needsWord = !key.words.empty() && key.name != "color";
    if (typeOf(value) == Type::Undefined ||
        (key.takes.accepts(value) && (!needsWord || std::ranges::find(key.words, *text) != key.words.end())))
        return;
    const std::string wanted = needsWord ? listed(key.words, "or") : std::string(key.takes.description);
    const std::string fallback = key.name == "color" ? "the names are " + listed(key.words) : "give " + wanted;
    throw Problem{
        entry.span,
        fmt::format("'{}' must be {}, but this is {}", key.name, wanted, shortened(formatValue(value, {}), 40)),
        text != nullptr ? suggest(*text, key.words, fallback) : fallback};
}

} // namespace vecscope
