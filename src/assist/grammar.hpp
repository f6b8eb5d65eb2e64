#pragma once

#include <string>

namespace vecscope {

/// The scene language as a TextMate grammar in JSON, from the tables of built-ins and styles.
[[nodiscard]] std::string textMateGrammar();

} // namespace vecscope
