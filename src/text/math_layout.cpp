// Sets a formula's tree as boxes, from the leaves up. The rules follow TeX's in outline (Knuth, The TeXbook, appendix
// G): the space between two atoms depends on their roles, scripts are shifted clear of their base, and fractions and
// brackets are centred on the math axis. Italic corrections, the places of accents and the larger forms of brackets
// come from the font's OpenType MATH table.

#include "text/math_layout.hpp"

#include "base/unicode.hpp"

#include <utility>

namespace vecscope {
namespace {

using NodeKind = MathNode::Kind;
using Role = MathNode::Role;

/// Latin Modern Math's own constants, in ems, but for a rule that is as heavy as its thickened strokes.
constexpr double axisHeight = 0.25;
constexpr double ruleThickness = 0.055;
constexpr double xHeight = 0.45;

struct Style {
    double size = 0;
    double smallest = 0; ///< Nested scripts and fractions stop shrinking here.
    bool isScript = false;

    [[nodiscard]] Style shrunk(double factor, bool script) const {
        return {std::max(size * factor, smallest), smallest, isScript || script};
    }
};

double spaceBetween(Role left, Role right) {
    if (left == Role::Relation || right == Role::Relation)
        return left == right || left == Role::Opening || right == Role::Punctuation ? 0 : 0.278;
    if (left == Role::Binary || right == Role::Binary) return 0.222;
    const bool besideFunction =
        (left == Role::Function && right == Role::Ordinary) || (right == Role::Function && left != Role::Opening);
    return left == Role::Punctuation || besideFunction ? 0.167 : 0;
}

/// Where a table's columns and upright rules stand.
struct Columns {
    std::vector<double> lefts;
    std::vector<double> shares; ///< Of a cell's spare room, the share that goes to its left.
    std::vector<double> rules;
    double width = 0;
};

double shareOnLeftFor(std::string_view alignment) {
    if (alignment.starts_with('l')) return 0;
    return alignment.starts_with('r') ? 1 : 0.5;
}

/// How good a place to break a line it is before this node; 0 where it must not break.
int breakQualityBefore(const MathNode& node, Role role, Role previous) {
    if (node.kind == NodeKind::Space) return 4;
    if (node.symbol == '=') return 3;
    if (role == Role::Binary || role == Role::Relation) return 2;
    return previous == Role::Punctuation ? 1 : 0;
}

Columns columnsOf(std::string_view alignment, std::span<const double> widths, double em) {
    Columns columns;
    double gap = 0;
    const auto addRules = [&] {
        for (; alignment.starts_with('|'); alignment.remove_prefix(1)) {
            columns.rules.push_back(columns.width += gap / 2 + 0.05 * em);
            gap = alignment.starts_with("||") ? 0.3 * em : em;
        }
    };
    for (const double width : widths) {
        const size_t rulesBefore = columns.rules.size();
        addRules();
        const bool isJoined = alignment.starts_with('&');
        alignment.remove_prefix(isJoined ? 1 : 0);
        if (columns.rules.size() > rulesBefore) gap /= 2;
        columns.lefts.push_back(columns.width + (isJoined ? 0.278 * em : gap));
        columns.shares.push_back(shareOnLeftFor(alignment));
        alignment.remove_prefix(alignment.empty() ? 0 : 1);
        columns.width = columns.lefts.back() + width;
        gap = em;
    }
    addRules();
    return columns;
}

class MathSetter {
public:
    explicit MathSetter(Fonts& fonts) : fonts_(fonts) {}

    std::vector<TextUnit> units(const MathNode& row, Style style) {
        std::vector<TextUnit> result;
        Role previous = Role::Opening;
        for (const MathNode& node : row.children) {
            // A sign with nothing before it is part of its number.
            const bool isSign = node.role == Role::Binary && previous != Role::Ordinary && previous != Role::Closing;
            const Role role = isSign ? Role::Ordinary : node.role;
            const double space = style.isScript || result.empty() ? 0 : spaceBetween(previous, role) * style.size;
            const int quality = breakQualityBefore(node, role, previous);
            if (node.kind == NodeKind::Space) result.push_back({{}, node.space * style.size, quality});
            else if (node.kind == NodeKind::Words) appendWords(result, node.text, style, {{}, space, 1});
            else if (isSmallFence(node, style)) appendFenced(result, node, style, space);
            else result.push_back({set(node, style), space, quality});
            // A quad starts afresh, but a thin space leaves a minus after it a minus.
            if (node.kind != NodeKind::Space) previous = role;
            else if (node.space >= 1) previous = Role::Opening;
        }
        return result;
    }

private:
    void appendWords(std::vector<TextUnit>& result, std::string_view text, Style style, TextUnit unit) {
        // The units of a formula are placed from left to right, so words that run the other way stay in one.
        const bool mayBreak = !hasRightToLeft(text);
        for (size_t begin = 0; begin < text.size();) {
            const size_t end = mayBreak ? std::min(text.find(' ', begin), text.size() - 1) + 1 : text.size();
            unit.block = setWords(fonts_, text.substr(begin, end - begin), Font::Roman, style.size);
            result.push_back(std::exchange(unit, {{}, 0, 1}));
            begin = end;
        }
    }

    /// Brackets round a plain row need not grow, and so a line can break between them.
    static bool isSmallFence(const MathNode& node, Style style) {
        const auto isTall = [](const auto& self, const MathNode& inner) -> bool {
            return inner.kind == NodeKind::Table || inner.kind == NodeKind::Fraction ||
                   std::ranges::any_of(inner.children, [&](const MathNode& child) { return self(self, child); });
        };
        return node.kind == NodeKind::Fenced && node.symbol == '(' && node.closing == ')' && !style.isScript &&
               !isTall(isTall, node);
    }

    void appendFenced(std::vector<TextUnit>& result, const MathNode& node, Style style, double space) {
        result.push_back({symbol(node.symbol, style), space, 0});
        std::ranges::move(units(node.children[0], style), std::back_inserter(result));
        result.push_back({symbol(node.closing, style), 0, 0});
    }

    TextBlock set(const MathNode& node, Style style) {
        switch (node.kind) {
        case NodeKind::Symbol: return symbol(node.symbol, style);
        case NodeKind::Words: return setWords(fonts_, node.text, Font::Roman, style.size);
        case NodeKind::Space: return {.width = node.space * style.size};
        case NodeKind::Scripts: return scripts(node, style);
        case NodeKind::Fraction: return fraction(node, style);
        case NodeKind::Root: return root(node, style);
        case NodeKind::Accent: return accent(node, style);
        case NodeKind::Fenced: return fenced(node, style);
        case NodeKind::Boxed: return boxed(node, style);
        case NodeKind::Arrow: return labelledArrow(node, style);
        case NodeKind::Table: return table(node, style);
        case NodeKind::Row: break;
        }
        TextBlock block;
        for (const TextUnit& unit : units(node, style)) block.place(unit.block, {block.width + unit.spaceBefore, 0});
        for (auto& glyph : block.glyphs) glyph.color = glyph.color ? glyph.color : node.color;
        for (auto& rule : block.rules) rule.color = rule.color ? rule.color : node.color;
        return block;
    }

    TextBlock symbol(char32_t c, Style style) {
        TextBlock block = setWords(fonts_, encoded(c), Font::Math, style.size);
        if (block.glyphs.empty()) return block;
        block.width += fonts_.extents(block.glyphs[0].font, block.glyphs[0].index).italicCorrection * style.size;
        // The prime is drawn at the height of a superscript already.
        if (c == U'′' && style.isScript) return shifted(block, 0.3 * style.size);
        return block;
    }

    static TextBlock shifted(const TextBlock& block, double down) {
        TextBlock result;
        result.place(block, {0, down});
        return result;
    }

    TextBlock scripts(const MathNode& node, Style style) {
        const Style small = style.shrunk(0.72, true);
        const double em = style.size;
        TextBlock result = set(node.children[0], style);
        const TextBlock low = set(node.children[1], small);
        const TextBlock high = set(node.children[2], small);
        const double overhang =
            result.glyphs.size() == 1
                ? fonts_.extents(result.glyphs[0].font, result.glyphs[0].index).italicCorrection * em
                : 0;
        const double x = result.width;
        const double raise = std::max({0.38 * em, result.ascent - 0.3 * em, high.descent + 0.11 * em});
        const double drop =
            std::max({(high.glyphs.empty() ? 0.2 : 0.28) * em, result.descent - 0.1 * em, low.ascent - 0.34 * em});
        if (!low.glyphs.empty()) result.place(low, {x - overhang, drop});
        if (!high.glyphs.empty()) result.place(high, {x, -raise});
        result.width += 0.04 * em;
        return result;
    }

    TextBlock fraction(const MathNode& node, Style style) {
        const double em = style.size;
        const Style inner = style.shrunk(node.isSmall ? 0.7 : 0.92, false);
        const TextBlock top = set(node.children[0], inner);
        const TextBlock bottom = set(node.children[1], inner);
        const double width = std::max(top.width, bottom.width) + 0.2 * em;
        const double gap = 0.16 * em;
        TextBlock result;
        result.place(top,
                     {0.08 * em + (width - top.width) / 2, -axisHeight * em - gap - std::max(top.descent, 0.12 * em)});
        result.place(bottom, {0.08 * em + (width - bottom.width) / 2,
                              -axisHeight * em + gap + std::max(bottom.ascent, 0.62 * em)});
        result.addRule({0.08 * em, -(axisHeight + ruleThickness / 2) * em}, {width, ruleThickness * em});
        result.width += 0.08 * em;
        return result;
    }

    /// A bracket or radical whose ink runs from `top` down to `top + height`, or a little beyond on both sides.
    TextBlock stretched(char32_t c, double top, double height, Style style, bool exactly) {
        const double em = style.size;
        TextBlock block = c != 0 ? setWords(fonts_, encoded(c), Font::Math, em) : TextBlock();
        if (block.glyphs.empty() || block.glyphs[0].font != Font::Math) return block;
        TextBlock::Glyph& glyph = block.glyphs[0];
        glyph.index = fonts_.variantAtLeast(glyph.index, 0.9 * height / em);
        const GlyphExtents ink = fonts_.extents(Font::Math, glyph.index);
        const double natural = std::max(ink.top - ink.bottom, 0.1) * em;
        const double actual = exactly || natural < height ? height : std::min(natural, std::max(height * 1.05, em));
        glyph.size.y *= actual / natural;
        top -= (actual - height) / 2;
        glyph.at.y = top + ink.top * glyph.size.y;
        return {.glyphs = block.glyphs, .width = ink.advance * em, .ascent = -top, .descent = top + actual};
    }

    TextBlock root(const MathNode& node, Style style) {
        const double em = style.size;
        const TextBlock inner = set(node.children[0], style);
        const double top = -std::max(inner.ascent, 0.65 * em) - 0.16 * em;
        TextBlock result = stretched(U'√', top, std::max(inner.descent, 0.1 * em) + 0.05 * em - top, style, true);
        const double x = result.width;
        result.place(inner, {x, 0});
        result.addRule({x - 0.01 * em, top - 0.008 * em}, {inner.width + 0.06 * em, ruleThickness * em});
        if (node.children.size() == 1) return result;
        // The index stands over the radical's short stroke, at the height and with the overlap that TeX gives it.
        const TextBlock index = set(node.children[1], style.shrunk(0.55, true));
        const double overlap = std::min(0.556 * em, index.width + 0.278 * em);
        TextBlock indexed;
        indexed.place(index, {0.278 * em, result.descent - 0.6 * result.size().y});
        indexed.place(result, {indexed.width - overlap, 0});
        return indexed;
    }

    /// Makes an accent as wide as what it covers: by the font's variants, and beyond those by stretching.
    void widen(TextBlock& mark, double width, double em) {
        TextBlock::Glyph& glyph = mark.glyphs[0];
        glyph.index = fonts_.variantAtLeast(glyph.index, 0.9 * width / em, true);
        const GlyphExtents ink = fonts_.extents(Font::Math, glyph.index);
        glyph.size.x = 0.95 * width / std::max(ink.inkWidth, 0.1);
        glyph.at.y = -0.05 * em;
        mark.ascent = ink.top * em - glyph.at.y;
    }

    TextBlock accent(const MathNode& node, Style style) {
        const double em = style.size;
        TextBlock result = set(node.children[0], style);
        const bool isWide = result.glyphs.size() != 1;
        const double lift = std::max(result.ascent - xHeight * em, 0.0);
        const double center =
            isWide ? result.width / 2 : fonts_.extents(result.glyphs[0].font, result.glyphs[0].index).accentCenter * em;
        const double width = result.width;
        const bool isLongArrow = isWide && node.symbol == U'\u20D7';
        if (node.symbol == 0 || isLongArrow)
            result.addRule({0.05 * em, -lift - (0.616 + ruleThickness / 2) * em},
                           {width - 0.1 * em, ruleThickness * em});
        if (node.symbol == 0) return result;
        // Shaped alone, a combining mark would get a dotted circle to stand on.
        TextBlock mark = setWords(fonts_, " " + encoded(node.symbol), Font::Math, em);
        mark.glyphs.erase(mark.glyphs.begin(), mark.glyphs.end() - 1);
        mark.glyphs[0].at = {};
        mark.glyphs[0].text = encoded(node.symbol);
        mark.width = 0;
        if (node.isWide && mark.glyphs[0].font == Font::Math) widen(mark, isWide ? width : 0.8 * width, em);
        const double markCenter =
            fonts_.extents(mark.glyphs[0].font, mark.glyphs[0].index).accentCenter * mark.glyphs[0].size.x;
        result.place(mark, {(isLongArrow ? width - 0.2 * em : center) - markCenter, -lift});
        result.width = width;
        return result;
    }

    TextBlock fenced(const MathNode& node, Style style) {
        const double em = style.size;
        const TextBlock inner = set(node.children[0], style);
        const double reach =
            std::max({inner.ascent - axisHeight * em, inner.descent + axisHeight * em, 0.45 * em}) + 0.05 * em;
        TextBlock result = stretched(node.symbol, -axisHeight * em - reach, 2 * reach, style, false);
        result.append(inner);
        result.append(stretched(node.closing, -axisHeight * em - reach, 2 * reach, style, false));
        return result;
    }

    TextBlock boxed(const MathNode& node, Style style) {
        const double em = style.size;
        const double margin = 0.17 * em;
        const double thickness = ruleThickness * em;
        const TextBlock inner = set(node.children[0], style);
        const glm::dvec2 corner(0, -std::max(inner.ascent, 0.66 * em) - margin);
        const glm::dvec2 size(inner.width + 2 * margin, std::max(inner.descent, 0.02 * em) + margin - corner.y);
        TextBlock result;
        result.place(inner, {margin, 0});
        for (const double x : {0.0, size.x - thickness}) result.addRule(corner + glm::dvec2(x, 0), {thickness, size.y});
        for (const double y : {0.0, size.y - thickness}) result.addRule(corner + glm::dvec2(0, y), {size.x, thickness});
        return result;
    }

    /// The label is larger than TeX's, since it says what is done and must be read from afar.
    TextBlock labelledArrow(const MathNode& node, Style style) {
        const double em = style.size;
        const TextBlock label = set(node.children[0], style.shrunk(0.82, false));
        const TextBlock head = symbol(U'→', style);
        const double width = std::max(label.width + 0.7 * em, head.width);
        TextBlock result;
        result.place(label, {(width - label.width) / 2 - 0.1 * em, -(axisHeight + 0.24) * em - label.descent});
        result.addRule({0, -(axisHeight + 0.02) * em}, {width - head.width / 2, 0.04 * em});
        result.place(head, {width - head.width, 0});
        return result;
    }

    TextBlock table(const MathNode& node, Style style) {
        const Style inner = style.shrunk(0.9, false);
        const double em = inner.size;
        std::vector<TextBlock> cells;
        std::vector<double> widths(node.columns);
        for (const MathNode& cell : node.children) {
            double& width = widths[cells.size() % node.columns];
            width = std::max(width, cells.emplace_back(set(cell, inner)).width);
        }
        const Columns columns = columnsOf(node.alignment, widths, em);
        TextBlock rows{.width = columns.width};
        double y = 0;
        for (size_t first = 0; first < cells.size(); first += node.columns) {
            TextBlock row{.ascent = 0.72 * em, .descent = 0.14 * em};
            for (size_t i = 0; i < node.columns; ++i) {
                const TextBlock& cell = cells[first + i];
                row.place(cell, {columns.lefts[i] + columns.shares[i] * (widths[i] - cell.width), 0});
            }
            rows.place(row, {0, y + row.ascent});
            y += row.ascent + row.descent + (row.descent > 0.3 * em ? 0.4 : 0.2) * em;
        }
        for (const double x : columns.rules)
            rows.addRule({x - ruleThickness * em / 2, 0}, {ruleThickness * em, rows.descent});
        TextBlock result;
        const double top = -axisHeight * style.size - rows.descent / 2;
        result.place(rows, {0, top});
        return result;
    }

    Fonts& fonts_;
};

} // namespace

TextBlock setRun(Fonts& fonts, std::string_view text, Font font, double size, BidiLevel level) {
    TextBlock block;
    for (const ShapedGlyph& glyph : fonts.shape(text, font, level % 2 == 1)) {
        const GlyphExtents ink = fonts.extents(glyph.font, glyph.index);
        block.glyphs.push_back({glyph.font,
                                glyph.index,
                                {block.width + glyph.offset.x * size, -glyph.offset.y * size},
                                {size, size},
                                glyph.text});
        block.width += glyph.advance * size;
        block.ascent = std::max(block.ascent, (ink.top + glyph.offset.y) * size);
        block.descent = std::max(block.descent, -(ink.bottom + glyph.offset.y) * size);
    }
    return block;
}

TextBlock setWords(Fonts& fonts, std::string_view text, Font font, double size) {
    if (!hasRightToLeft(text)) return setRun(fonts, text, font, size, 0);
    const std::vector<BidiLevel> levels = bidiLevelsOf(text);
    std::vector<std::string_view> runs;
    std::vector<BidiLevel> runLevels;
    for (size_t begin = 0, end = 0; begin < text.size(); begin = end) {
        while (end < text.size() && levels[end] == levels[begin]) ++end;
        runs.push_back(text.substr(begin, end - begin));
        runLevels.push_back(levels[begin]);
    }
    TextBlock block;
    for (const size_t i : visualOrder(runLevels)) block.append(setRun(fonts, runs[i], font, size, runLevels[i]));
    return block;
}

std::vector<TextUnit> setMath(Fonts& fonts, const MathNode& row, double size) {
    return MathSetter(fonts).units(row, {size, 0.55 * size});
}

} // namespace vecscope
