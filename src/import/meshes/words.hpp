#pragma once

#include "base/unicode.hpp"
#include "import/meshes/mesh_builder.hpp"

#include <fast_float/fast_float.h>
#include <fmt/format.h>

namespace vecscope {

/// Reads a mesh file's text word by word, and blames faults on their line.
class MeshWords {
public:
    MeshWords(std::string_view text, MeshBuilder& mesh)
        : text_(text), at_(text.starts_with(byteOrderMark) ? byteOrderMark.size() : 0), mesh_(mesh) {}

    [[nodiscard]] size_t offset() const { return at_; }
    [[nodiscard]] bool atEnd() const { return at_ == text_.size(); }

    /// Empty at the end of the line. A backslash there joins the next line to it.
    std::string_view inLine() {
        while (!atEnd() && isSpace(text_[at_]) && !isLineEnd(text_[at_])) ++at_;
        const size_t begin = at_;
        while (!atEnd() && !isSpace(text_[at_])) ++at_;
        if (at_ == begin || text_[at_ - 1] != '\\' || atEnd() || !isLineEnd(text_[at_]))
            return text_.substr(begin, at_ - begin);
        const std::string_view word = text_.substr(begin, at_ - begin - 1);
        skipLine();
        return word.empty() ? next() : word;
    }

    /// On this line or a later one. Empty at the end of the text.
    std::string_view next() {
        skipEmptyLines();
        mesh_.advance(at_, text_.size());
        return inLine();
    }

    void skipEmptyLines() {
        while (!atEnd() && (isSpace(text_[at_]) || text_[at_] == '\\')) ++at_;
    }

    void skipLine() {
        while (!atEnd() && !isLineEnd(text_[at_])) ++at_;
        if (!atEnd()) at_ += text_.substr(at_, 2) == "\r\n" ? 2 : 1;
    }

    /// With a decimal point, or with the comma that a program in another locale writes.
    [[nodiscard]] double number(std::string_view word) const {
        if (word.empty()) fail("a number is missing");
        const char* const end = word.data() + word.size();
        double value = 0;
        for (const char mark : {'.', ','}) {
            const auto read =
                fast_float::from_chars_advanced(word.data() + (word[0] == '+' ? 1 : 0), end, value,
                                                fast_float::parse_options(fast_float::chars_format::general, mark));
            if (read.ptr == end && read.ec != std::errc::invalid_argument) return value;
        }
        fail(fmt::format("'{}' is not a number", printable(shortened(word, 30))));
    }

    /// The next three numbers of the line.
    glm::dvec3 position() { return {number(inLine()), number(inLine()), number(inLine())}; }

    [[noreturn]] void fail(std::string_view message) const { mesh_.failInLine(text_, at_, message); }

private:
    static bool isSpace(char c) { return static_cast<unsigned char>(c) <= ' '; }
    static bool isLineEnd(char c) { return c == '\n' || c == '\r'; }

    std::string_view text_;
    size_t at_;
    MeshBuilder& mesh_;
};

} // namespace vecscope
