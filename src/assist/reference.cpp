#include "assist/reference.hpp"

#include "base/tex_symbols.hpp"
#include "base/wording.hpp"
#include "eval/evaluator.hpp"
#include "eval/style.hpp"
#include "notation/format.hpp"
#include "notation/tex.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

/// Empty for an example that reads a file, which need not be at hand.
std::string valueOf(const Builtin& builtin) {
    if (builtin.parameters[0].type.isFileName) return {};
    const Evaluation evaluation = Evaluator().evaluate(
        ProgramBuilder(readTextFile).build(share(Source{"example", std::string(builtin.example), {}})));
    const Value* value = evaluation.lines.at(0).value();
    return fmt::format(" → `{}`", value != nullptr ? formatValue(*value, {.typographic = false})
                                                   : evaluation.diagnostics.at(0).message);
}

/// A summary's own stars and dollars are not Markdown's.
std::string escaped(std::string_view text) {
    std::string result;
    for (const char c : text) result += c == '*' || c == '$' || c == '|' ? std::string{'\\', c} : std::string(1, c);
    return result;
}

std::string_view titleOfKeys(Statement::Kind kind) {
    if (kind == Statement::Kind::Figure) return "`figure {…}`";
    return kind == Statement::Kind::View ? "`view {…}`" : "any line's style";
}

} // namespace

std::string referencePage() {
    std::string page =
        "# Reference\n\n"
        "`vecscope reference` prints this page from the table of built-ins. [The language](language.md) has the "
        "grammar and\n"
        "the fields of shapes and results. `name: value` is a default, and a bare `name:` may be left out.\n";
    std::string_view group;
    for (const Builtin& builtin : builtins()) {
        if (builtin.summary.empty()) continue;
        if (builtin.group != group)
            page += fmt::format("\n## {}\n\n| call | gives | example |\n| --- | --- | --- |\n", group = builtin.group);
        page += fmt::format("| `{}` | {} | `{}`{} |\n", signatureOf(builtin), escaped(builtin.summary), builtin.example,
                            valueOf(builtin));
    }
    std::optional<Statement::Kind> kind;
    for (const StyleKey& key : styleKeys()) {
        if (kind != key.statementKind()) {
            kind = key.statementKind();
            page += fmt::format("\n## Keys of {}\n\n| key | takes | does |\n| --- | --- | --- |\n", titleOfKeys(*kind));
        }
        const bool listsColors = key.wordKind == StyleKey::Words::Colors;
        page += fmt::format("| `{}` | {} | {}{} |\n", key.name,
                            key.isChoice() ? listed(key.words, "or") : std::string(key.type.description),
                            escaped(key.summary), listsColors ? " They are " + listed(key.words) + "." : "");
    }
    page += "\n## Symbols\n\nIn `$…$` math, and completed after a backslash while typing.\n\n";
    for (const TexSymbol& symbol : texSymbols())
        page += fmt::format("`\\{}` {}\n", symbol.command, escaped(symbol.character));
    return page;
}

} // namespace vecscope
