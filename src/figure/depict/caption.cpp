#include "figure/depict/caption.hpp"

#include "base/unicode.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

using Colors = std::map<std::string, Color, std::less<>>;

std::string colored(std::string_view math, Color color) {
    return fmt::format("{{\\textcolor{{#{:06x}}}{{{}}}}}", color.rgb(), math);
}

/// The end of a command, and of its argument where that is words and not math.
size_t endOfCommand(std::string_view math, size_t at) {
    const size_t end =
        std::min(math.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", at + 1), math.size());
    const std::string_view name = math.substr(at + 1, end - at - 1);
    // An array's columns are letters too.
    if (math.substr(at).starts_with("\\begin{array}"))
        return std::min(math.find('}', math.find('}', end) + 1), math.size() - 1) + 1;
    const bool takesWords = name.starts_with("text") || name.starts_with("math") || name == "begin" || name == "end" ||
                            name == "operatorname";
    return std::min(takesWords ? std::min(math.find('}', end), math.size()) + 1 : std::max(end, at + 2), math.size());
}

std::string withLetterColors(std::string_view math, const Colors& colors) {
    if (const auto whole = colors.find(math); whole != colors.end()) return colored(math, whole->second);
    if (math.find("\\textcolor") != std::string_view::npos) return std::string(math);
    std::string result;
    for (size_t at = 0, end = 0; at < math.size(); at = end) {
        const char32_t c = nextCharacter(math, end);
        if (c == '\\') end = endOfCommand(math, at);
        if (c == '_' && end < math.size())
            end = math[end] == '{'    ? std::min(math.find('}', end), math.size())
                  : math[end] == '\\' ? endOfCommand(math, end)
                                      : end + 1;
        const std::string_view piece = math.substr(at, end - at);
        // With a subscript or a prime, a letter names something else.
        const bool standsAlone = c != '\\' && !math.substr(end).starts_with('_') &&
                                 !math.substr(end).starts_with('\'') && (c < '0' || c > '9');
        const auto own = standsAlone ? colors.find(piece) : colors.end();
        result += own != colors.end() ? colored(piece, own->second) : std::string(piece);
    }
    return result;
}

} // namespace

std::string withSymbolColors(std::string_view markup, const Colors& colors) {
    if (markup.find("\\$") != std::string_view::npos) return std::string(markup);
    std::string result;
    for (size_t at = 0; at < markup.size();) {
        const size_t open = markup.find('$', at);
        const size_t close = open != std::string_view::npos ? markup.find('$', open + 1) : open;
        if (close == std::string_view::npos) return result.append(markup.substr(at));
        result += fmt::format("{}${}$", markup.substr(at, open - at),
                              withLetterColors(markup.substr(open + 1, close - open - 1), colors));
        at = close + 1;
    }
    return result;
}

} // namespace vecscope
