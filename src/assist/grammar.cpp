#include "assist/grammar.hpp"

#include "base/color_names.hpp"
#include "eval/evaluation.hpp"
#include "eval/spellings.hpp"
#include "eval/style.hpp"
#include "notation/json.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <set>

namespace vecscope {

std::string textMateGrammar() {
    std::set<std::string_view> functions;
    for (const Builtin& builtin : builtins()) {
        if (!isOperator(builtin)) functions.insert(builtin.name);
    }
    for (const auto& [alias, usual] : functionAliases) {
        if (Lexer(alias).next().kind == Token::Kind::Name) functions.insert(alias);
    }
    std::set<std::string_view> keys;
    for (const StyleKey& key : styleKeys()) keys.insert(key.name);
    const auto anyOf = [](const auto& words, std::string_view followedBy) {
        return fmt::format(R"((?<![\w.])(?:{})(?!\w){})", fmt::join(words, "|"), followedBy);
    };

    // Where two match at one place, the earlier wins.
    const std::vector<std::pair<std::string_view, std::string>> rules{
        {"comment.line", "(?:#|//).*$"},
        {"string.quoted.double", R"("(?:\\"|[^"])*"?|“[^”]*”?)"},
        {"keyword.control.frame", R"(^\s*---\s*$)"},
        {"keyword.control", R"(^\s*(?:include(?=\s*["“])|figure(?=\s*\{)|view(?=(?:\s+\w+)?\s*\{)))"},
        {"keyword.control", R"(\b(?:for|in(?!\s*:)|if|and|or|not)\b)"},
        {"entity.name.function", R"(^\s*\w+(?=\([\w\s,]*\)\s*=(?!=)))"},
        {"variable.other.definition", R"(^\s*\w+(?=\s*=(?!=)))"},
        {"variable.other.definition", R"(^\w+(?=\s*:[^{}"#]*[^<>=!{}"#]=(?!=)))"},
        {"support.type.property-name", anyOf(keys, R"((?=\s*:))")},
        {"support.function", anyOf(functions, R"((?=\s*\())")},
        {"constant.language", anyOf(constantNames, "")},
        {"support.constant.color", anyOf(colorNames, "")},
        {"constant.numeric", R"((?<!\w)(?:\d+\.?\d*|\.\d+)(?:[eE][-+]?\d+)?(?:f|°|deg)?)"},
        {"keyword.operator", R"([-+*/%^·×−=<>|‖√⟨⟩@\\⁰¹²³⁴⁵⁶⁷⁸⁹⁻ᵀ]|!=)"},
    };
    std::vector<std::string> patterns;
    for (const auto& [scope, expression] : rules)
        patterns.push_back(fmt::format(R"(    {{"name": "{}.vecscope", "match": {}}})", scope, jsonText(expression)));
    return fmt::format("{{\n  \"name\": \"vecscope\",\n  \"scopeName\": \"source.vecscope\",\n"
                       "  \"fileTypes\": [\"scene\"],\n  \"patterns\": [\n{}\n  ]\n}}\n",
                       fmt::join(patterns, ",\n"));
}

} // namespace vecscope
