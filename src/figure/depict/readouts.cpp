#include "figure/depict/readouts.hpp"

#include "eval/working/typed_exactly.hpp"
#include "notation/curved_text.hpp"
#include "notation/flat_text.hpp"
#include "notation/tex.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

/// A vector is written as a row, since a column would make the line too tall.
std::string readoutTex(const Value& value, const Notation& notation) {
    if (const auto* truth = std::get_if<bool>(&value)) return texText(*truth ? "yes" : "no");
    if (const auto* text = std::get_if<std::string>(&value)) return texText(*text);
    if (const auto flat = writeAsFlat(value, notation)) return flat->tex;
    if (const auto curved = writeAsCurved(value, notation)) return curved->tex;
    if (isOneOf<Type::Number, Type::Matrix, Type::Point, Type::Undefined>(value)) return texResult(value, notation);
    return texText(formatResult(value, notation));
}

/// The markup that goes before the value. `userText` is null for the line's own name.
std::string readoutLead(const Line& line, const std::string* userText, const Theme& theme) {
    const bool isMath = isOneOf<Type::Number, Type::Matrix, Type::Point, Type::Vector>(*line.value());
    const char* joint = isMath ? " = " : ": ";
    if (userText == nullptr) {
        const std::string& name = line.statement->name;
        return "$" + (name.empty() ? texText(line.title()) : texName(name)) + "$" + joint;
    }
    const bool hasOwnJoint = userText->ends_with('?') || userText->ends_with(':') || userText->ends_with('=');
    return withThemeColors(*userText, theme) + (hasOwnJoint ? " " : joint);
}

} // namespace

void addReadout(const Evaluation& evaluation, const Drawing::Item& item, bool isWithheld, Drawing& drawing) {
    constexpr size_t mostReadouts = 40;
    const Line& line = evaluation.lines[item.line];
    const auto& readout = line.style->readout;
    if (!readout || *readout == TextOrSwitch(false) || drawing.readouts.size() >= mostReadouts) return;
    const Value& value = *line.value();
    const std::string lead = readoutLead(line, std::get_if<std::string>(&*readout), *drawing.theme);
    const Notation notation{.mode = evaluation.options.mode, .digits = 3, .exact = isTypedExactly(evaluation, line)};
    // An automatic colour would tie a plain number to some unrelated thing in the picture.
    const bool isPlain = isOneOf<Type::Number, Type::Truth, Type::Text>(value) && !line.style->color.isSet();
    const bool asksAlready = isWithheld && lead.ends_with("? ");
    drawing.readouts.push_back(
        {.markup = asksAlready ? lead : fmt::format("{}${}$", lead, isWithheld ? "?" : readoutTex(value, notation)),
         .color = isPlain ? drawing.theme->ink : drawing.lineColors[item.line],
         .isShown = drawing.isInSight(item)});
}

} // namespace vecscope
