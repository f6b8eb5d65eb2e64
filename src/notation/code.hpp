#pragma once

#include "value/value.hpp"

namespace vecscope {

enum class CodeLanguage { Cpp, Glsl, Latex, Json };

/// A value as it would be written in another language, under a name. A shape or result gives a line for each field, and
/// a diagnosis in C++ gives a test.
[[nodiscard]] std::string codeFor(const Value& value, std::string_view name, CodeLanguage language, NumberMode mode);

/// ASCII letters, digits and underscores that no keyword or built-in type of C++ or GLSL can clash with.
[[nodiscard]] std::string identifierFor(std::string_view name);

} // namespace vecscope
