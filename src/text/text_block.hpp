#pragma once

#include "base/color.hpp"
#include "text/fonts.hpp"

#include <optional>

namespace vecscope {

/// Set text, in pixels from the start of its first baseline, with y down.
struct TextBlock {
    struct Glyph {
        Font font = Font::Sans;
        std::uint32_t index = 0;
        glm::dvec2 at{};
        glm::dvec2 size{};     ///< The em across and up, which differ for a stretched bracket.
        std::string text = {}; ///< The characters that it stands for; empty if it shares those of the glyph before it.
        std::optional<Color> color = {};
    };
    struct Rule {
        glm::dvec2 corner{};
        glm::dvec2 size{};
        std::optional<Color> color = {};
    };

    std::vector<Glyph> glyphs;
    std::vector<Rule> rules;
    double width = 0;
    double ascent = 0; ///< Of the ink.
    double descent = 0;

    [[nodiscard]] glm::dvec2 size() const { return {width, ascent + descent}; }

    /// Adds another block with its origin at `at`, and grows to hold it.
    void place(const TextBlock& other, glm::dvec2 at) {
        for (const Glyph& glyph : other.glyphs) glyphs.emplace_back(glyph).at += at;
        for (const Rule& rule : other.rules) rules.emplace_back(rule).corner += at;
        width = std::max(width, at.x + other.width);
        ascent = std::max(ascent, other.ascent - at.y);
        descent = std::max(descent, other.descent + at.y);
    }
    void append(const TextBlock& other) { place(other, {width, 0}); }
    void addRule(glm::dvec2 corner, glm::dvec2 ruleSize) {
        place({{}, {{{}, ruleSize}}, ruleSize.x, 0, ruleSize.y}, corner);
    }
};

} // namespace vecscope
