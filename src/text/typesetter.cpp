#include "text/typesetter.hpp"

#include "language/unicode.hpp"
#include "text/math_layout.hpp"

#include <fmt/format.h>

#include <span>
#include <utility>

namespace vecscope {
namespace {

using Reading = TextStyle::Reading;

std::vector<TextUnit> unitsOf(Fonts& fonts, const std::string& text, const TextStyle& style) {
    const bool isMarkup = style.reading == Reading::Markup || style.reading == Reading::Label;
    // Latin Modern's letters are small for their size, beside a sans serif's.
    const double mathSize = style.size * (style.font == Font::Roman ? 1 : 1.15);
    std::vector<TextUnit> units;
    TextUnit next;
    bool isInBrackets = false;
    for (const MarkupPiece& piece : isMarkup ? splitMarkup(text, style.reading == Reading::Label)
                                             : std::vector{MarkupPiece{text, style.reading == Reading::Math}}) {
        if (piece.isMath) {
            for (TextUnit& unit : setMath(fonts, parseMath(piece.text).root, mathSize)) {
                const TextUnit before = std::exchange(next, {});
                units.push_back({std::move(unit.block), unit.spaceBefore + before.spaceBefore,
                                 std::max(unit.breakBefore, before.breakBefore)});
            }
            continue;
        }
        for (size_t begin = 0, end = 0; begin < piece.text.size(); begin = end) {
            const char32_t first = nextCharacter(piece.text, end);
            if (style.widest > 0 && first == ' ') {
                next = {
                    {}, next.spaceBefore + setWords(fonts, " ", style.font, style.size).width, isInBrackets ? 1 : 5};
                continue;
            }
            if (style.widest == 0 || !isWide(first))
                end = style.widest > 0 ? std::min(piece.text.find(' ', begin), piece.text.size()) : piece.text.size();
            const std::string_view word = std::string_view(piece.text).substr(begin, end - begin);
            // Only a vector's numbers are kept together, not words in brackets.
            isInBrackets = word.ends_with(',') && (isInBrackets || word.starts_with('(')) &&
                           word.find(')') == std::string_view::npos;
            next.block = setWords(fonts, word, style.font, style.size);
            units.push_back(std::exchange(next, {{}, 0, isWide(first) ? 5 : 0}));
        }
    }
    return units;
}

/// How many units go on the line: up to the best break among those that fit, and the last of equals.
size_t lineLength(std::span<const TextUnit> units, double widest) {
    size_t best = 0;
    double width = -units[0].spaceBefore;
    double bestScore = 0;
    for (size_t i = 0; i < units.size(); ++i) {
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
        TextBlock line{{}, {}, lines.empty() ? 0 : indent - units[0].spaceBefore};
        for (const TextUnit& unit : units.first(count)) line.place(unit.block, {line.width + unit.spaceBefore, 0});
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
