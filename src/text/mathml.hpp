#pragma once

#include <string>
#include <string_view>

/// Text as HTML with MathML Core, for a browser to set and a screen reader to read. It comes from the same tree that
/// the typesetter sets, and all that the user wrote stays text.
namespace vecscope {

/// A label or a caption, which is words with $…$ math, as HTML. With `lettersAreMath`, a letter that stands alone is
/// math.
[[nodiscard]] std::string mathMlOf(std::string_view markup, bool lettersAreMath = false);

/// A formula as several <math> elements, because browsers break no line within one. It is cut before each \quad, and
/// before a relation or an operator that has enough to its left.
[[nodiscard]] std::string breakableMathMlOfTex(std::string_view tex);

} // namespace vecscope
