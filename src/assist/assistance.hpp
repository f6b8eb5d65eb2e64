#pragma once

#include "eval/evaluation.hpp"

/// What an editor offers while one types, from the table of built-ins and the scene's own values.
namespace vecscope {

struct Completion {
    std::string insertion;
    std::string detail;
};

struct Completions {
    Span replaced;
    std::vector<Completion> items;
};

/// For the word that ends at the cursor: a name, a function, a field, a style's key or word, or a symbol after a
/// backslash, such as \theta. `text` is one statement.
[[nodiscard]] Completions completionsAt(std::string_view text, size_t cursor, const Evaluation& evaluation);

struct HelpLine {
    enum class Kind {
        Code,             ///< A signature, a definition or a value.
        Words,            ///< A summary or a message.
        CurrentParameter, ///< What the argument at the cursor should be.
    };
    Kind kind = Kind::Words;
    std::string text;
};

/// The forms of the call that the cursor is in, and what the parameter there takes. Empty outside any call.
[[nodiscard]] std::vector<HelpLine> callHelpAt(std::string_view text, size_t cursor, const Evaluation& evaluation);

/// The value of the name or field at this offset, or the summary of a function. Empty for anything else.
[[nodiscard]] std::vector<HelpLine> hoverHelpAt(std::string_view text, size_t offset, const Evaluation& evaluation);

} // namespace vecscope
