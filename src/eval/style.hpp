#pragma once

#include "eval/builtin.hpp"
#include "eval/settings.hpp"

namespace vecscope {

constexpr std::array<std::string_view, 3> themeNames{"light", "dark", "print"};

/// Puts a checked value where it belongs. `entry` is the expression that gave it.
template <class Settings> using Store = void (*)(Settings& settings, const Value& value, const Expr& entry);

/// One key of a style or of a `figure` or `view` line. This row drives checks, completion and the reference page.
struct StyleKey {
    /// The words that a key takes without quotes.
    enum class Words {
        Listed,    ///< It takes only those in `words`, if there are any.
        Colors,    ///< `words` has the usual names. Other spellings serve too, and a scene's own name comes first.
        PaneNames, ///< The names of the scene's views.
    };

    std::string_view name;
    ParameterType type;
    std::string_view summary;
    /// Its alternative says which kind of line has this key.
    std::variant<Store<LineStyle>, Store<FigureSettings>, Store<ViewSettings>> store;
    std::vector<std::string_view> words = {};
    Words wordKind = Words::Listed;
    bool mapsOverLists = false;
    bool isMarkup = false;  ///< Its texts are typeset.
    bool hasHandle = false; ///< Its numbers can be dragged.

    /// Expression stands for any line with a value.
    [[nodiscard]] Statement::Kind statementKind() const;
    [[nodiscard]] bool isChoice() const { return wordKind == Words::Listed && !words.empty(); }
};

/// An entry in braces whose value has been evaluated and checked.
struct Setting {
    const StyleKey* key = nullptr;
    Value value;
    size_t entry = 0; ///< Its index in Statement::style.
};

/// The statement must be of the kind that has these settings.
template <class Settings>
void applySettings(std::span<const Setting> entries, const Statement& statement, Settings& settings) {
    for (const Setting& setting : entries)
        std::get<Store<Settings>>(setting.key->store)(settings, setting.value, statement.style[setting.entry]);
}

[[nodiscard]] std::span<const StyleKey> styleKeys();

/// The kind whose keys a statement's braces take.
[[nodiscard]] Statement::Kind styleKindOf(Statement::Kind kind);

/// Throws a Problem for a key that the statement does not have.
[[nodiscard]] const StyleKey& styleKeyOf(Statement::Kind kind, const Expr& entry);

/// Throws a Problem unless the key takes the value.
void checkSetting(const StyleKey& key, const Expr& entry, const Value& value);

} // namespace vecscope
