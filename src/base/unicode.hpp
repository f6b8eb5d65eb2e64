#pragma once

#include <string>
#include <string_view>

namespace vecscope {

constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
constexpr char32_t invalidCharacter = 0xFFFD;

/// Decodes UTF-8 at `at` and moves past it. A stray byte gives invalidCharacter.
char32_t nextCharacter(std::string_view text, size_t& at);

/// Backs out of the middle of a character.
[[nodiscard]] size_t startOfCharacter(std::string_view text, size_t at);

[[nodiscard]] size_t characterCount(std::string_view text);
[[nodiscard]] std::string encoded(char32_t character);
[[nodiscard]] bool isValidUtf8(std::string_view text);

/// Windows programs start UTF-16 text with a mark, which tells the order of its bytes.
constexpr size_t utf16MarkSize = 2;
[[nodiscard]] bool hasUtf16Mark(std::string_view bytes);
/// Takes the whole characters out of UTF-16 that starts with its mark, and gives them as UTF-8. The mark stays, with
/// any part of a character that follows them. A surrogate with no partner gives invalidCharacter.
[[nodiscard]] std::string takeUtf16(std::string& bytes);

/// Valid UTF-8 with no control characters but tabs and line feeds, fit for a terminal or for XML.
[[nodiscard]] std::string printable(std::string_view text);

/// At most this many characters, ending in "…" if some were cut.
[[nodiscard]] std::string shortened(std::string_view text, size_t characters);

/// Printable and short, with one space for each run of blanks and line ends.
[[nodiscard]] std::string onOneLine(std::string_view text);
/// Whether it takes two columns, as Chinese does.
[[nodiscard]] bool isWide(char32_t character);

/// A name starts with a letter of any script or an underscore, and may go on with digits and primes too.
[[nodiscard]] bool startsName(char32_t character);
[[nodiscard]] bool continuesName(char32_t character);

/// For XML and HTML, in an element or in a quoted attribute.
[[nodiscard]] std::string escapedMarkup(std::string_view text);

/// Of the ASCII letters only.
[[nodiscard]] std::string lowercase(std::string_view text);

[[nodiscard]] std::string_view trimmed(std::string_view text);

void replaceAll(std::string& text, std::string_view old, std::string_view replacement);

} // namespace vecscope
