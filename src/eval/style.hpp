#pragma once

#include "eval/builtin.hpp"

namespace vecscope {

constexpr std::array<std::string_view, 3> themeNames{"light", "dark", "print"};

/// One key of a style or of a `figure` or `view` line. This row drives checks, completion and the reference page.
struct StyleKey {
    Statement::Kind on; ///< Expression stands for any line with a value.
    std::string_view name;
    Takes takes;
    std::string_view summary;
    std::vector<std::string_view> words = {}; ///< The texts that it takes, which need no quotes.
    bool mapsOverLists = false;
};

[[nodiscard]] std::span<const StyleKey> styleKeys();

/// The kind whose keys a statement's braces take.
[[nodiscard]] Statement::Kind styleKindOf(Statement::Kind kind);

/// Throws a Problem for a key that the statement does not have.
[[nodiscard]] const StyleKey& styleKeyOf(Statement::Kind kind, const Expr& entry);

/// Throws a Problem unless the key takes the value.
void checkSetting(const StyleKey& key, const Expr& entry, const Value& value);

} // namespace vecscope
