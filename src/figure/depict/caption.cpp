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
size_t endOfCommand(std::string_view math, size_t begin) {
    const size_t end = std::min(
        math.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ", begin + 1), math.size());
    const std::string_view name = math.substr(begin + 1, end - begin - 1);
    // An array's columns are letters too.
    if (math.substr(begin).starts_with("\\begin{array}"))
        return std::min(math.find('}', math.find('}', end) + 1), math.size() - 1) + 1;
    const bool takesWords = name.starts_with("text") || name.starts_with("math") || name == "begin" || name == "end" ||
                            name == "operatorname";
    return std::min(takesWords ? std::min(math.find('}', end), math.size()) + 1 : std::max(end, begin + 2),
                    math.size());
}

/// The end of what follows an underscore. A closing brace is left for the caller to copy.
size_t endOfSubscript(std::string_view math, size_t begin) {
    if (math[begin] == '{') return std::min(math.find('}', begin), math.size());
    return math[begin] == '\\' ? endOfCommand(math, begin) : begin + 1;
}

std::string withLetterColors(std::string_view math, const Colors& colors) {
    if (const auto whole = colors.find(math); whole != colors.end()) return colored(math, whole->second);
    if (math.find("\\textcolor") != std::string_view::npos) return std::string(math);
    std::string result;
    for (size_t begin = 0, end = 0; begin < math.size(); begin = end) {
        const char32_t c = nextCharacter(math, end);
        if (c == '\\') end = endOfCommand(math, begin);
        if (c == '_' && end < math.size()) end = endOfSubscript(math, end);
        const std::string_view piece = math.substr(begin, end - begin);
        // With a subscript or a prime, a letter names something else.
        const bool standsAlone = c != '\\' && !math.substr(end).starts_with('_') &&
                                 !math.substr(end).starts_with('\'') && (c < '0' || c > '9');
        const auto found = standsAlone ? colors.find(piece) : colors.end();
        result += found != colors.end() ? colored(piece, found->second) : std::string(piece);
    }
    return result;
}

} // namespace

std::string symbolNamedBy(std::string_view markup) {
    const bool isOneFormula = markup.size() > 2 && markup.starts_with('$') && markup.find('$', 1) == markup.size() - 1;
    if (!isOneFormula) return std::string(characterCount(markup) == 1 ? markup : "");
    const std::string_view math = markup.substr(1, markup.size() - 2);
    return std::string(math.substr(0, math.find(" = ")));
}

std::string withSymbolColors(std::string_view markup, const Colors& colors) {
    if (markup.find("\\$") != std::string_view::npos) return std::string(markup);
    std::string result;
    for (size_t begin = 0; begin < markup.size();) {
        const size_t open = markup.find('$', begin);
        const size_t close = open != std::string_view::npos ? markup.find('$', open + 1) : open;
        if (close == std::string_view::npos) return result.append(markup.substr(begin));
        result += fmt::format("{}${}$", markup.substr(begin, open - begin),
                              withLetterColors(markup.substr(open + 1, close - open - 1), colors));
        begin = close + 1;
    }
    return result;
}

} // namespace vecscope
