#include "base/unicode.hpp"

#include <utf8.h>

#include <algorithm>

namespace vecscope {
namespace {

bool isContinuation(char byte) { return (static_cast<unsigned char>(byte) & 0xC0U) == 0x80U; }

} // namespace

char32_t nextCharacter(std::string_view text, size_t& at) {
    if (static_cast<unsigned char>(text[at]) < 0x80) return static_cast<char32_t>(text[at++]);
    const std::string_view ahead = text.substr(at, 4);
    auto position = ahead.begin();
    if (utf8::find_invalid(ahead.begin(), ahead.end()) == position) {
        ++at;
        return invalidCharacter;
    }
    const char32_t character = utf8::unchecked::next(position);
    at += static_cast<size_t>(position - ahead.begin());
    return character;
}

size_t startOfCharacter(std::string_view text, size_t at) {
    for (int back = 0; back < 3 && at > 0 && at < text.size() && isContinuation(text[at]); ++back) --at;
    return at;
}

size_t characterCount(std::string_view text) {
    return text.size() - static_cast<size_t>(std::ranges::count_if(text, isContinuation));
}

std::string encoded(char32_t character) {
    std::string text;
    utf8::unchecked::append(character, std::back_inserter(text));
    return text;
}

bool isValidUtf8(std::string_view text) { return utf8::is_valid(text.begin(), text.end()); }

bool hasUtf16Mark(std::string_view bytes) { return bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF"); }

std::string takeUtf16(std::string& bytes) {
    const size_t high = bytes[0] == '\xFF' ? 1 : 0;
    std::u16string units;
    for (size_t at = utf16MarkSize; at + 1 < bytes.size(); at += 2) {
        units += static_cast<char16_t>(static_cast<unsigned char>(bytes[at + high]) << 8U |
                                       static_cast<unsigned char>(bytes[at + 1 - high]));
    }
    const auto startsPair = [](char16_t unit) { return unit >= 0xD800 && unit < 0xDC00; };
    if (!units.empty() && startsPair(units.back())) units.pop_back();
    bytes.erase(utf16MarkSize, 2 * units.size());

    const auto endsPair = [](char16_t unit) { return unit >= 0xDC00 && unit < 0xE000; };
    for (size_t i = 0; i < units.size(); ++i) {
        if (startsPair(units[i]) && endsPair(units[i + 1])) ++i;
        else if (startsPair(units[i]) || endsPair(units[i])) units[i] = invalidCharacter;
    }
    std::string text;
    utf8::unchecked::utf16to8(units.begin(), units.end(), std::back_inserter(text));
    return text;
}

std::string printable(std::string_view text) {
    std::string result;
    for (size_t at = 0; at < text.size();) {
        const char32_t c = nextCharacter(text, at);
        const bool isControl =
            (c < 0x20 && c != '\t' && c != '\n') || (c >= 0x7F && c < 0xA0) || c == 0xFFFE || c == 0xFFFF;
        if (c != '\r') result += encoded(isControl ? invalidCharacter : c);
    }
    return result;
}

std::string shortened(std::string_view text, size_t characters) {
    size_t at = 0;
    for (size_t kept = 0; kept < characters && at < text.size(); ++kept) nextCharacter(text, at);
    if (at == text.size()) return std::string(text);
    // A number without its last digits or its exponent would read as another, so it is left out whole.
    const auto isInNumber = [&](size_t offset) {
        constexpr std::u32string_view numberParts = U"0123456789.eE+-−/×°⁻⁰¹²³⁴⁵⁶⁷⁸⁹";
        return numberParts.find(nextCharacter(text, offset)) != std::u32string_view::npos;
    };
    size_t start = at;
    while (isInNumber(at) && start > 0 && isInNumber(startOfCharacter(text, start - 1)))
        start = startOfCharacter(text, start - 1);
    const bool cutsNumber = text.substr(start, at - start).find_first_of("0123456789") != std::string_view::npos;
    return std::string(text.substr(0, cutsNumber && start > 0 ? start : at)) + "…";
}

std::string onOneLine(std::string_view text) {
    constexpr size_t longest = 100;
    std::string result;
    for (const char c : printable(shortened(text, 10 * longest))) {
        const bool isBlank = c == ' ' || c == '\n' || c == '\t';
        if (!isBlank || !result.ends_with(' ')) result += isBlank ? ' ' : c;
    }
    return shortened(result, longest);
}

bool isWide(char32_t c) {
    return (c >= 0x1100 && c <= 0x115F) || (c >= 0x2E80 && c <= 0xA4CF) || (c >= 0xAC00 && c <= 0xD7A3) ||
           (c >= 0xF900 && c <= 0xFAFF) || (c >= 0xFF00 && c <= 0xFF60) || (c >= 0x1F300 && c <= 0x1FAFF) ||
           (c >= 0x20000 && c <= 0x3FFFD);
}

bool startsName(char32_t c) {
    if (c < 0x80) return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_';
    const bool isPunctuation = (c < 0xC0 && c != U'µ') || c == U'×' || c == U'÷' || (c >= 0x2000 && c <= 0x206F) ||
                               (c >= 0x2190 && c <= 0x2BFF && c != U'∞') || (c >= 0x3000 && c <= 0x303F) ||
                               (c >= 0xFEFF && c <= 0xFF20) || c == invalidCharacter;
    return !isPunctuation;
}

bool continuesName(char32_t c) { return startsName(c) || (c >= '0' && c <= '9') || c == '\'' || c == U'′'; }

std::string escapedMarkup(std::string_view text) {
    std::string result;
    for (const char c : printable(text)) {
        switch (c) {
        case '&': result += "&amp;"; break;
        case '<': result += "&lt;"; break;
        case '>': result += "&gt;"; break;
        case '"': result += "&quot;"; break;
        default: result += c;
        }
    }
    return result;
}

std::string lowercase(std::string_view text) {
    std::string result(text);
    for (char& c : result) c = c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
    return result;
}

std::string_view trimmed(std::string_view text) {
    constexpr std::string_view blanks = " \t\r\n";
    text.remove_prefix(std::min(text.find_first_not_of(blanks), text.size()));
    return text.substr(0, text.find_last_not_of(blanks) + 1);
}

void replaceAll(std::string& text, std::string_view old, std::string_view replacement) {
    for (size_t at = text.find(old); at != std::string::npos; at = text.find(old, at + replacement.size()))
        text.replace(at, old.size(), replacement);
}

} // namespace vecscope
