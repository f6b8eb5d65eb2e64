#include "markdown/figure_fence.hpp"

#include "base/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

/// Within braces MkDocs knows no backslash, and ends the fence at the first "}". The ampersand must come last.
constexpr std::array<std::pair<std::string_view, std::string_view>, 4> bracedEscapes{
    {{"\"", "&#34;"}, {"}", "&#125;"}, {"\\", "&#92;"}, {"&#", "&#38;#"}}};

/// Takes off the start of the text if it is this word, with a blank after it.
bool takeWord(std::string_view& text, std::string_view word) {
    if (!text.starts_with(word) || text.find_first_of(" \t") != word.size()) return false;
    text = trimmed(text.substr(word.size()));
    return true;
}

struct FenceAttributes {
    std::string_view text;
    bool isBraced = false;
};

std::optional<FenceAttributes> attributesIn(std::string_view info) {
    if (takeWord(info, "vecscope")) return FenceAttributes{info, false};
    takeWord(info, "text");
    if (!info.starts_with('{')) return std::nullopt;
    info = trimmed(info.substr(1));
    return takeWord(info, ".vecscope") && info != "}" ? std::optional(FenceAttributes{info, true}) : std::nullopt;
}

bool canNameFigure(std::string_view name) {
    const auto isSafe = [](char c) {
        return (c >= '0' && c <= '9') || (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '-' || c == '_' ||
               c == '.' || (c & 0x80) != 0;
    };
    return !name.empty() && name[0] != '.' && std::ranges::all_of(name, isSafe) && isValidUtf8(name);
}

} // namespace

bool asksForFigure(std::string_view info) { return attributesIn(info).has_value(); }

FigureFence readFigureFence(std::string_view info, size_t line) {
    auto [rest, isBraced] = attributesIn(info).value();
    if (isBraced && !rest.ends_with('}')) throw PageError{line, "the '{' of this fence is never closed"};
    rest.remove_suffix(isBraced ? 1 : 0);
    FigureFence fence;
    for (rest = trimmed(rest); !rest.empty(); rest = trimmed(rest)) {
        const size_t equals = rest.find('=');
        const std::string_view key = rest.substr(0, std::min(equals, rest.find(' ')));
        if ((key != "name" && key != "alt") || equals != key.size())
            throw PageError{line, fmt::format("a vecscope fence takes name=NAME and alt=\"…\", not '{}'",
                                              shortened(printable(key), 30))};
        rest.remove_prefix(equals + 1);
        std::string& value = key == "name" ? fence.name : fence.alt;
        const char closing = rest.starts_with('"') || rest.starts_with('\'') ? rest[0] : ' ';
        size_t at = closing == ' ' ? 0 : 1;
        for (value.clear(); at < rest.size() && rest[at] != closing; ++at) {
            const bool isEscapedQuote = rest.substr(at, 2) == std::string{'\\', closing};
            if (isEscapedQuote) ++at;
            value += rest[at];
        }
        if (at == rest.size() && closing != ' ')
            throw PageError{line, fmt::format("the quotes of {} are never closed", key)};
        rest.remove_prefix(std::min(at + 1, rest.size()));
    }
    for (const auto& [character, escape] : bracedEscapes) {
        if (isBraced) replaceAll(fence.alt, escape, character);
    }
    if (!canNameFigure(fence.name))
        throw PageError{line, fmt::format("'{}' cannot name a figure: use letters, digits, '-' and '_', so that it "
                                          "stays in the folder figures",
                                          shortened(printable(fence.name), 40))};
    return fence;
}

std::optional<std::string> respelledFor(SiteGenerator generator, std::string_view info, const FigureFence& fence) {
    const bool mkDocsReads = info.starts_with('{') && info.find('}') == info.size() - 1 &&
                             info.find("\\\"") == std::string_view::npos && info.find("\\'") == std::string_view::npos;
    // Sphinx warns of a fence in a language that it does not know.
    const bool sphinxReads = info.starts_with("text");
    const bool isUnread =
        (generator == SiteGenerator::MkDocs && !mkDocsReads) || (generator == SiteGenerator::Sphinx && !sphinxReads);
    if (!isUnread) return std::nullopt;
    std::string alt = fence.alt;
    for (size_t i = bracedEscapes.size(); i-- > 0;) replaceAll(alt, bracedEscapes[i].first, bracedEscapes[i].second);
    return fmt::format("{}{{.vecscope name={} alt=\"{}\"}}", generator == SiteGenerator::Sphinx ? "text " : "",
                       fence.name, alt);
}

} // namespace vecscope
