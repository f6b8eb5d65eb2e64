#include "assist/assistance.hpp"

#include "base/tex_symbols.hpp"
#include "base/unicode.hpp"
#include "eval/spellings.hpp"
#include "eval/style.hpp"
#include "notation/format.hpp"
#include "notation/tex.hpp"
#include "value/fields.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

/// The tokens that begin before an offset.
std::vector<Token> tokensBefore(std::string_view text, size_t offset) {
    std::vector<Token> tokens;
    Lexer lexer(text);
    for (Token token = lexer.next(); token.kind != Token::Kind::End && token.span.begin < offset; token = lexer.next())
        tokens.push_back(token);
    return tokens;
}

struct Enclosure {
    size_t opening = 0; ///< Its token.
    size_t argument = 0;
    std::string_view key = {}; ///< Of a named argument or a style's entry.
};

std::vector<Enclosure> enclosuresOf(std::span<const Token> tokens) {
    std::vector<Enclosure> open;
    for (size_t i = 0; i < tokens.size(); ++i) {
        if (tokens[i].opens()) open.push_back({i});
        if (open.empty()) continue;
        if (tokens[i].is(",")) open.back() = {open.back().opening, open.back().argument + 1};
        if (tokens[i].is(":")) open.back().key = tokens[i - 1].text;
        if (tokens[i].closes()) open.pop_back();
    }
    return open;
}

/// Of the "a.b.c" that the tokens end with.
std::optional<Value> valueOfPath(std::span<const Token> tokens, const Evaluation& evaluation) {
    if (tokens.empty() || tokens.back().kind != Token::Kind::Name) return std::nullopt;
    if (tokens.size() > 2 && tokens[tokens.size() - 2].is(".")) {
        const auto owner =
            valueOfPath(tokens.first(tokens.size() - 2).last(std::min<size_t>(tokens.size() - 2, 16)), evaluation);
        return owner ? fieldOf(*owner, tokens.back().text, evaluation.options.mode) : std::nullopt;
    }
    const Line* line = evaluation.named(tokens.back().text);
    if (line == nullptr) return evaluation.constant(tokens.back().text);
    return line->value() != nullptr ? std::optional(*line->value()) : std::nullopt;
}

std::string brief(const Value& value, const Evaluation& evaluation) {
    return shortened(formatValue(value, {evaluation.options.mode}), 90);
}

std::vector<HelpLine> formsOf(std::string_view function, const Evaluation& evaluation) {
    if (const auto defined = evaluation.functionLines.find(function); defined != evaluation.functionLines.end())
        return {{HelpLine::Kind::Code, shortened(evaluation.lines[defined->second].statement->text, 90)}};
    std::vector<HelpLine> lines;
    for (const Builtin* form : builtinsNamed(function)) {
        if (form->summary.empty()) continue;
        lines.push_back({HelpLine::Kind::Code, signatureOf(*form)});
        lines.push_back({HelpLine::Kind::Words, std::string(form->summary)});
    }
    return lines;
}

class Completer {
public:
    Completer(std::string_view typed, const Evaluation& evaluation)
        : typed_(lowercase(typed)), evaluation_(evaluation) {}

    std::vector<Completion> items;

    template <class Detail> void offer(std::string_view word, std::string_view suffix, const Detail& detail) {
        constexpr size_t mostItems = 60;
        const std::string insertion = fmt::format("{}{}", word, suffix);
        if (items.size() < mostItems && lowercase(word).starts_with(typed_) &&
            std::ranges::find(items, insertion, &Completion::insertion) == items.end()) {
            items.push_back({insertion, std::string(detail())});
        }
    }

    void offerNames() {
        for (const Line& line : evaluation_.lines) {
            const Statement& statement = *line.statement;
            if (statement.kind == Statement::Kind::Function)
                offer(statement.name, "(", [&] { return shortened(statement.text, 60); });
            if (statement.kind == Statement::Kind::Definition)
                offer(statement.name, "",
                      [&] { return line.value() != nullptr ? brief(*line.value(), evaluation_) : ""; });
        }
        for (const Builtin& builtin : builtins()) {
            if (!builtin.summary.empty() && !isOperator(builtin))
                offer(builtin.name, "(", [&] { return builtin.summary; });
        }
        for (const auto& [alias, usual] : functionAliases) {
            const auto forms = builtinsNamed(usual);
            // Another program's name is offered only once it is nearly typed, so that the list stays short.
            if (!forms.empty() && typed_.size() >= 2 && typed_.size() + 1 >= alias.size() && items.empty())
                offer(alias, "(", [&] { return forms[0]->summary; });
        }
        for (const std::string_view name : constantNames) offer(name, "", [] { return ""; });
    }

    /// False where the entry takes an expression.
    bool offerStyle(Statement::Kind kind, std::string_view entry) {
        for (const StyleKey& key : styleKeys()) {
            if (key.statementKind() != styleKindOf(kind)) continue;
            if (entry.empty()) offer(key.name, ": ", [&] { return key.summary; });
            for (const std::string_view word : key.name == entry ? key.words : std::vector<std::string_view>())
                offer(word, "", [] { return ""; });
        }
        return entry.empty() || !items.empty();
    }

private:
    std::string typed_;
    const Evaluation& evaluation_;
};

Completions symbolCompletions(std::string_view typed, Span replaced) {
    Completions result{replaced, {}};
    for (const TexSymbol& symbol : texSymbols()) {
        size_t start = 0;
        const char32_t c = nextCharacter(symbol.character, start);
        const bool isOfTheLanguage = startsName(c) || Lexer(symbol.character).next().kind == Token::Kind::Symbol;
        if (isOfTheLanguage && symbol.command.starts_with(typed))
            result.items.push_back({std::string(symbol.character), fmt::format("\\{}", symbol.command)});
    }
    return result;
}

} // namespace

Completions completionsAt(std::string_view text, size_t cursor, const Evaluation& evaluation) {
    std::vector<Token> tokens = tokensBefore(text, cursor);
    if (tokens.empty() || tokens.back().kind == Token::Kind::Comment || tokens.back().span.end > cursor) return {};
    const bool inWord = tokens.back().kind == Token::Kind::Name && tokens.back().span.end == cursor;
    const Span word = inWord ? tokens.back().span : Span{cursor, cursor};
    if (inWord) tokens.pop_back();
    if (word.begin > 0 && text[word.begin - 1] == '\\' && tokens.back().kind == Token::Kind::Stray) {
        // The b of A\b is no start of \beta.
        const bool divides = tokens.size() > 1 && evaluation.named(word.in(text)) != nullptr &&
                             (tokens.end()[-2].kind == Token::Kind::Name || tokens.end()[-2].closes());
        return divides ? Completions() : symbolCompletions(word.in(text), {word.begin - 1, cursor});
    }

    Completer completer(word.in(text), evaluation);
    const std::vector<Enclosure> open = enclosuresOf(tokens);
    const bool inStyle = open.size() == 1 && tokens[open[0].opening].is("{");
    if (!tokens.empty() && tokens.back().is(".")) {
        const auto owner = valueOfPath(std::span(tokens).first(tokens.size() - 1), evaluation);
        for (const std::string_view name : owner ? fieldNamesOf(*owner) : std::vector<std::string_view>()) {
            completer.offer(name, "", [&] {
                return name == "paths"
                           ? ""
                           : brief(fieldOf(*owner, name, evaluation.options.mode).value_or(Undefined()), evaluation);
            });
        }
    } else if (!(inStyle && (inWord || tokens.back().is("{") || tokens.back().is(":")) &&
                 completer.offerStyle(headingAt(text, 0).kind, open[0].key)) &&
               inWord) {
        completer.offerNames();
        const bool startsArgument =
            !open.empty() && open.back().opening > 0 && (tokens.back().is("(") || tokens.back().is(","));
        for (const Builtin* form :
             startsArgument ? builtinsNamed(tokens[open.back().opening - 1].text) : std::span<const Builtin* const>()) {
            for (const Parameter& parameter : form->parameters) {
                if (parameter.fallback || parameter.optional)
                    completer.offer(parameter.name, ": ", [&] { return parameter.type.description; });
            }
        }
    }
    // A word that is already a whole name needs no help, and Enter must then end the line.
    const bool isWhole =
        std::ranges::find(completer.items, word.in(text), &Completion::insertion) != completer.items.end();
    return {word, isWhole ? std::vector<Completion>() : std::move(completer.items)};
}

std::vector<HelpLine> callHelpAt(std::string_view text, size_t cursor, const Evaluation& evaluation) {
    const std::vector<Token> tokens = tokensBefore(text, cursor);
    const std::vector<Enclosure> open = enclosuresOf(tokens);
    for (auto call = open.rbegin(); call != open.rend(); ++call) {
        if (call->opening == 0 || !tokens[call->opening].is("(") || tokens[call->opening - 1].kind != Token::Kind::Name)
            continue;
        const std::string_view function = tokens[call->opening - 1].text;
        std::vector<HelpLine> lines = formsOf(function, evaluation);
        for (const Builtin* form : evaluation.functionLines.contains(function) ? std::span<const Builtin* const>()
                                                                               : builtinsNamed(function)) {
            const auto& all = form->parameters;
            const auto parameter = call->key.empty()
                                       ? all.begin() + static_cast<std::ptrdiff_t>(std::min(call->argument, all.size()))
                                       : std::ranges::find(all, call->key, &Parameter::name);
            if (parameter == all.end() || lines.empty()) continue;
            lines.push_back({HelpLine::Kind::CurrentParameter,
                             fmt::format("now {}: {}", parameter->name, parameter->type.description)});
            break;
        }
        return lines;
    }
    return {};
}

std::vector<HelpLine> hoverHelpAt(std::string_view text, size_t offset, const Evaluation& evaluation) {
    const std::vector<Token> tokens = tokensBefore(text, offset + 1);
    if (tokens.empty() || tokens.back().kind != Token::Kind::Name || tokens.back().span.end <= offset) return {};
    const Token next = Lexer(text, tokens.back().span.end).next();
    if (next.is("(")) return formsOf(tokens.back().text, evaluation);
    if (next.is(":")) {
        const auto key = std::ranges::find(styleKeys(), tokens.back().text, &StyleKey::name);
        if (key == styleKeys().end()) return {};
        return {{HelpLine::Kind::Words, std::string(key->summary)}};
    }
    const auto value = valueOfPath(tokens, evaluation);
    if (!value) return {};
    return {{HelpLine::Kind::Code, fmt::format("{} = {}", tokens.back().text, brief(*value, evaluation))}};
}

} // namespace vecscope
