#pragma once

#include "import/printed/printed.hpp"
#include "language/outline.hpp"

#include <array>
#include <unordered_set>

namespace vecscope {

/// A part of a recording, as scene text. Its lines have the numbers that they had, except that a "---" is added where a
/// value comes again within a frame.
struct Translation {
    std::string text;
    std::vector<PrintedWarning> warnings;
};

/// Turns what a running program prints into scene lines, piece by piece. Scene lines stay as they are, and so do those
/// with a mistake, so that they get their error. Printed values become definitions, and the rest of a log comments.
class RecordingTranslator {
public:
    /// Takes whole lines, with no bracket left open. The last ones are held back if more rows may follow them, unless
    /// `isPause` says that nothing more is coming for now.
    [[nodiscard]] Translation add(std::string_view lines, bool isPause);

    /// Whether some value was printed in a form that a scene does not have.
    [[nodiscard]] bool hasFoundValues() const { return hasFoundValues_; }

private:
    enum class Form {
        Scene,
        Literal, ///< A definition of plain numbers, which is a scene line too.
        NamedNumber,
        BareNumber, ///< A scene line too, unless it goes on from the line before.
        Printed,
    };

    [[nodiscard]] Form formOf(std::string_view statement);
    [[nodiscard]] Form formOfParsed(std::string_view text) const;
    [[nodiscard]] bool isForeign(const Reference& reference) const;

    /// Translates a text with no frame break, and returns how much of it that took.
    size_t addFrame(std::string_view text, bool mayGoOn, Translation& out);
    void addPrinted(std::string_view text, size_t firstLine, Translation& out);
    void define(std::string_view name, Translation& out);
    void startFrame();

    std::string held_;
    size_t line_ = 1; ///< Of the next line to be translated.
    bool hasFoundValues_ = false;
    bool hasIncludes_ = false;
    std::unordered_set<std::string> defined_;     ///< By scene lines, in any frame.
    std::unordered_set<std::string> inFrame_;     ///< The names that this frame has given a value.
    std::unordered_map<char, int> unnamedCounts_; ///< In this frame, by initial.
    std::unordered_set<std::string> said_;        ///< A guess is made in every frame, and said once.
    std::unordered_map<std::string, Form> formsByPattern_;
};

/// Nothing unless the text has frames and holds printed values that are no scene lines.
[[nodiscard]] std::optional<Translation> translateRecording(std::string_view text);

} // namespace vecscope
