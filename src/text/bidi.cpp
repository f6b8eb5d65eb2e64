#include "text/bidi.hpp"

#include "base/unicode.hpp"

#include <fribidi.h>

#include <algorithm>
#include <numeric>

namespace vecscope {
namespace {

/// Left to the algorithm, (1, 2, 3) would be shown as (3 ,2 ,1) among Hebrew words, and −3 as 3−.
void keepNumbersInOrder(std::u32string_view text, std::vector<FriBidiCharType>& types) {
    constexpr std::u32string_view numeric = U"0123456789.,/ −-+e…";
    for (size_t at = 0; at + 1 < text.size(); ++at) {
        const bool beforeDigit = text[at + 1] >= '0' && text[at + 1] <= '9';
        if (beforeDigit && (text[at] == U'−' || (text[at] == '-' && (at == 0 || text[at - 1] == ' '))))
            types[at] = FRIBIDI_TYPE_EN;
        if (text[at] != '(' && text[at] != '[') continue;
        const size_t end = text.find_first_not_of(numeric, at + 1);
        if (end != std::u32string_view::npos && (text[end] == ')' || text[end] == ']') &&
            text.substr(at, end - at).find(',') != std::u32string_view::npos)
            std::ranges::fill(std::span(types).subspan(at, end + 1 - at), FRIBIDI_TYPE_LTR);
    }
}

} // namespace

bool hasRightToLeft(std::string_view text) {
    for (size_t at = 0; at < text.size();) {
        const char32_t c = nextCharacter(text, at);
        if (c >= 0x80 && FRIBIDI_IS_RTL(fribidi_get_bidi_type(c))) return true;
    }
    return false;
}

std::vector<BidiLevel> bidiLevelsOf(std::string_view paragraph) {
    if (!hasRightToLeft(paragraph)) return std::vector<BidiLevel>(paragraph.size());
    std::u32string characters;
    std::vector<size_t> ends;
    for (size_t at = 0; at < paragraph.size(); ends.push_back(at)) characters += nextCharacter(paragraph, at);
    const std::vector<FriBidiChar> codes(characters.begin(), characters.end());
    const auto count = static_cast<FriBidiStrIndex>(codes.size());

    std::vector<FriBidiCharType> types(codes.size());
    fribidi_get_bidi_types(codes.data(), count, types.data());
    FriBidiParType direction = fribidi_get_par_direction(types.data(), count);
    for (size_t i = 0; i < codes.size(); ++i) types[i] = codes[i] == U'\uFFFC' ? FRIBIDI_TYPE_LTR : types[i];
    keepNumbersInOrder(characters, types);
    std::vector<FriBidiBracketType> brackets(codes.size());
    fribidi_get_bracket_types(codes.data(), count, types.data(), brackets.data());
    std::vector<FriBidiLevel> levels(codes.size());
    if (fribidi_get_par_embedding_levels_ex(types.data(), brackets.data(), count, &direction, levels.data()) == 0)
        throw std::bad_alloc();

    std::vector<BidiLevel> ofBytes;
    for (size_t i = 0; i < levels.size(); ++i) ofBytes.resize(ends[i], levels[i]);
    return ofBytes;
}

std::vector<size_t> visualOrder(std::vector<BidiLevel> levels) {
    std::vector<FriBidiStrIndex> order(levels.size());
    std::iota(order.begin(), order.end(), 0);
    if (std::ranges::any_of(levels, [](BidiLevel level) { return level != 0; })) {
        const std::vector<FriBidiCharType> types(levels.size(), FRIBIDI_TYPE_ON);
        if (fribidi_reorder_line(0, types.data(), static_cast<FriBidiStrIndex>(levels.size()), 0, FRIBIDI_PAR_LTR,
                                 levels.data(), nullptr, order.data()) == 0)
            throw std::bad_alloc();
    }
    return {order.begin(), order.end()};
}

} // namespace vecscope
