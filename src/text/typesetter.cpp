#include "text/typesetter.hpp"

#include "base/unicode.hpp"
#include "text/markup.hpp"
#include "text/math_layout.hpp"

#include <fmt/format.h>

#include <span>
#include <utility>

namespace vecscope {
namespace {

using Reading = TextStyle::Reading;

/// Cuts a paragraph, which is the text between two breaks that its author asked for, into units.
class ParagraphSetter {
public:
    ParagraphSetter(Fonts& fonts, const TextStyle& style) : fonts_(fonts), style_(style) {}

    std::vector<TextUnit> set(std::span<const MarkupPiece> pieces) {
        std::string whole;
        for (const MarkupPiece& piece : pieces) whole += piece.isMath ? formulaMark : std::string_view(piece.text);
        const std::vector<BidiLevel> levels = bidiLevelsOf(whole);
        size_t at = 0;
        for (const MarkupPiece& piece : pieces) {
            if (piece.isMath) addMath(piece.text, levels[at]);
            else addWords(piece.text, std::span(levels).subspan(at));
            at += piece.isMath ? formulaMark.size() : piece.text.size();
        }
        return std::move(units_);
    }

private:
    void addMath(std::string_view tex, BidiLevel level) {
        // Latin Modern's letters are small for their size, beside a sans serif's.
        const double size = style_.size * (style_.font == Font::Roman ? 1 : 1.15);
        for (TextUnit& unit : setMath(fonts_, parseMath(tex).root, size)) {
            const TextUnit before = std::exchange(next_, {});
            units_.push_back({std::move(unit.block), unit.spaceBefore + before.spaceBefore,
                              std::max(unit.breakBefore, before.breakBefore), level,
                              before.spaceBefore > 0 ? before.spaceLevel : level});
        }
    }

    void addWords(std::string_view text, std::span<const BidiLevel> levels) {
        const bool mayBreak = style_.widest > 0;
        for (size_t begin = 0, end = 0; begin < text.size(); begin = end) {
            const char32_t first = nextCharacter(text, end);
            if (mayBreak && first == ' ') {
                next_.spaceBefore += setWords(fonts_, " ", style_.font, style_.size).width;
                next_.breakBefore = isInBrackets_ ? 1 : 5;
                next_.spaceLevel = levels[begin];
                continue;
            }
            const bool standsAlone = mayBreak && isWide(first);
            while (!standsAlone && end < text.size() && levels[end] == levels[begin] && !(mayBreak && text[end] == ' '))
                ++end;
            const std::string_view word = text.substr(begin, end - begin);
            // Only a vector's numbers are kept together, not words in brackets.
            isInBrackets_ = word.ends_with(',') && (isInBrackets_ || word.starts_with('(')) &&
                            word.find(')') == std::string_view::npos;
            next_.block = setRun(fonts_, word, style_.font, style_.size, levels[begin]);
            next_.level = levels[begin];
            if (next_.spaceBefore == 0) next_.spaceLevel = next_.level;
            units_.push_back(std::exchange(next_, {{}, 0, isWide(first) ? 5 : 0}));
        }
    }

    Fonts& fonts_;
    const TextStyle& style_;
    std::vector<TextUnit> units_;
    TextUnit next_;
    bool isInBrackets_ = false;
};

std::vector<TextUnit> unitsOf(Fonts& fonts, const std::string& text, const TextStyle& style) {
    const bool isMarkup = style.reading == Reading::Markup || style.reading == Reading::Label;
    std::vector<std::vector<MarkupPiece>> paragraphs(1);
    for (const MarkupPiece& piece : isMarkup ? splitMarkup(text, style.reading == Reading::Label)
                                             : std::vector{MarkupPiece{text, style.reading == Reading::Math}}) {
        for (size_t begin = 0; begin <= piece.text.size();) {
            const size_t end = std::min(piece.text.find('\n', begin), piece.text.size());
            if (begin > 0) paragraphs.emplace_back();
            paragraphs.back().push_back({piece.text.substr(begin, end - begin), piece.isMath});
            begin = end + 1;
        }
    }
    std::vector<TextUnit> units;
    for (const auto& paragraph : paragraphs) {
        std::vector<TextUnit> own = ParagraphSetter(fonts, style).set(paragraph);
        if (own.empty()) own.emplace_back();
        own[0].startsLine = true;
        std::ranges::move(own, std::back_inserter(units));
    }
    return units;
}

/// The units of one line, each in its place, after `indent` in place of the first one's space.
TextBlock lineOf(std::span<const TextUnit> units, double indent) {
    // A space has a level of its own: between Hebrew and a number, it stays with the Hebrew.
    std::vector<BidiLevel> levels;
    for (const TextUnit& unit : units) levels.insert(levels.end(), {unit.spaceLevel, unit.level});
    TextBlock line{.width = indent};
    double space = 0;
    for (const size_t part : visualOrder(std::move(levels))) {
        const TextUnit& unit = units[part / 2];
        if (part % 2 == 1) line.place(unit.block, {line.width + std::exchange(space, 0), 0});
        else if (part > 0) space += unit.spaceBefore;
    }
    return line;
}

/// How many units go on the line: up to the best break among those that fit, and the last of equals.
size_t lineLength(std::span<const TextUnit> units, double widest) {
    size_t best = 0;
    double width = -units[0].spaceBefore;
    double bestScore = 0;
    for (size_t i = 0; i < units.size(); ++i) {
        if (i > 0 && units[i].startsLine) return i;
        // A break that leaves the line nearly empty is a poor one, wherever it is.
        const double score = units[i].breakBefore - (width < 0.2 * widest ? 2.5 : 0) + 3;
        if (i > 0 && units[i].breakBefore > 0 && score >= bestScore) std::tie(best, bestScore) = std::pair(i, score);
        width += units[i].spaceBefore + units[i].block.width;
        if (widest > 0 && width > widest && best > 0) return best;
    }
    return units.size();
}

TextBlock broken(std::span<const TextUnit> units, const TextStyle& style) {
    const double indent = style.reading == Reading::Math ? style.size : 0;
    std::vector<TextBlock> lines;
    double widest = 0;
    while (!units.empty()) {
        const size_t count = lineLength(units, style.widest - (lines.empty() || style.widest == 0 ? 0 : indent));
        TextBlock line = lineOf(units.first(count), units[0].startsLine ? units[0].spaceBefore : indent);
        widest = std::max(widest, lines.emplace_back(std::move(line)).width);
        units = units.subspan(count);
    }
    TextBlock block;
    double baseline = 0;
    for (const TextBlock& line : lines) {
        if (&line != lines.data())
            baseline = std::max(baseline + 1.3 * style.size, block.descent + 0.25 * style.size + line.ascent);
        block.place(line, {style.centered ? (widest - line.width) / 2 : 0, baseline});
    }
    return block;
}

/// Centred text is broken into lines of about one length, so that no word is left alone on the last.
TextBlock balanced(std::span<const TextUnit> units, TextStyle style) {
    TextBlock best = broken(units, style);
    const bool hasLines = best.descent > style.size;
    while (style.centered && hasLines && style.widest > 4 * style.size) {
        style.widest *= 0.93;
        TextBlock narrower = broken(units, style);
        if (narrower.descent > best.descent + 0.6 * style.size) break;
        best = std::move(narrower);
    }
    return best;
}

} // namespace

std::shared_ptr<const TextBlock> Typesetter::set(std::string_view text, const TextStyle& style) {
    constexpr size_t longestText = 10'000;
    constexpr size_t generation = 12'000;
    std::string key = fmt::format("{} {} {} {} {} {}", static_cast<int>(style.reading), style.size,
                                  static_cast<int>(style.font), style.widest, style.centered, text);
    if (const auto found = recent_.find(key); found != recent_.end()) return found->second;
    if (recent_.size() >= generation) older_ = std::exchange(recent_, {});
    if (auto kept = older_.extract(key)) return recent_.insert(std::move(kept)).position->second;
    std::string shown = printable(shortened(text, longestText));
    std::ranges::replace_if(
        shown, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    auto block = std::make_shared<const TextBlock>(balanced(unitsOf(fonts_, shown, style), style));
    return recent_.emplace(std::move(key), std::move(block)).first->second;
}

} // namespace vecscope
