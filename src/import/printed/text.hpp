#pragma once

#include <algorithm>
#include <initializer_list>
#include <string_view>

/// Small tests on text, which all parts of the reader of printed values use.
namespace vecscope::printed {

constexpr std::string_view decimalDigits = "0123456789";

inline bool isNumeral(char c) { return c >= '0' && c <= '9'; }
inline bool isLetter(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }
inline bool isCapital(char c) { return c >= 'A' && c <= 'Z'; }
inline char characterAt(std::string_view text, size_t at) { return at < text.size() ? text[at] : '\0'; }
inline bool holds(std::string_view text, std::string_view part) { return text.find(part) != std::string_view::npos; }

/// The first place from `at` that holds none of the characters.
inline size_t pastAll(std::string_view text, size_t at, std::string_view characters) {
    return std::min(text.find_first_not_of(characters, at), text.size());
}

inline bool isWhole(std::string_view text) { return !text.empty() && std::ranges::all_of(text, isNumeral); }

inline bool isOneOf(std::string_view word, std::initializer_list<std::string_view> words) {
    return std::ranges::find(words, word) != words.end();
}

inline bool holdsAny(std::string_view text, std::initializer_list<std::string_view> parts) {
    return std::ranges::any_of(parts, [&](std::string_view part) { return holds(text, part); });
}

/// The length of the start of the text that fits the pattern, or 0. In a pattern, '#' is one digit, '@' is one or
/// more, and '~' is any number of spaces.
inline size_t lengthOfMatch(std::string_view text, std::string_view pattern) {
    size_t at = 0;
    for (const char wanted : pattern) {
        const char c = characterAt(text, at);
        if (wanted == '~') at = pastAll(text, at, " ");
        else if (wanted == '#' || wanted == '@' ? !isNumeral(c) : c != wanted) return 0;
        else at = wanted == '@' ? pastAll(text, at, decimalDigits) : at + 1;
    }
    return at;
}

/// The same, for the first of the patterns that fits.
inline size_t lengthOfMatch(std::string_view text, std::initializer_list<std::string_view> patterns) {
    for (const std::string_view pattern : patterns) {
        if (const size_t length = lengthOfMatch(text, pattern)) return length;
    }
    return 0;
}

/// "vec3" of "glm::vec3", "x" of "eye.x", and "vector" of "std::vector<float>".
inline std::string_view lastPartOf(std::string_view word) {
    word = word.substr(0, word.find('<'));
    return word.substr(word.find_last_of(".:>") + 1);
}

} // namespace vecscope::printed
