#include "document/own_lines.hpp"

#include "base/unicode.hpp"
#include "language/outline.hpp"

#include <algorithm>
#include <set>

namespace vecscope {
namespace {

using Pieces = std::vector<std::string_view>;

/// Cuts a text before each line that starts with "---". Only the frames that were edited need a closer look.
Pieces framesIn(std::string_view text) {
    Pieces frames;
    while (!text.empty()) {
        const size_t length = std::min(text.find("\n---"), text.size() - 1) + 1;
        frames.push_back(text.substr(0, length));
        text.remove_prefix(length);
    }
    return frames;
}

/// The lines of the frames, with all those of one statement as one piece. Blank lines and frame breaks are left out.
Pieces linesIn(const Pieces& frames) {
    Pieces lines;
    for (std::string_view frame : frames) {
        if (Lexer(frame).next().kind == Token::Kind::FrameBreak)
            frame.remove_prefix(std::min(frame.find('\n'), frame.size()));
        Outline outline;
        outline.extend(frame);
        const std::vector<Outline::Entry> statements = outline.entriesOf(0);
        auto statement = statements.begin();
        for (size_t begin = 0, end = 0; begin < frame.size(); begin = end + 1) {
            end = std::min(frame.find('\n', begin), frame.size());
            for (; statement != statements.end() && statement->span.begin < end; ++statement)
                end = std::min(frame.find('\n', statement->span.end), frame.size());
            if (const auto line = trimmed(frame.substr(begin, end - begin)); !line.empty()) lines.push_back(line);
        }
    }
    return lines;
}

/// The pieces that are left, in their order, when each of `others` has cancelled one that is equal to it.
Pieces unmatched(const Pieces& pieces, const Pieces& others) {
    std::unordered_map<std::string_view, long> counts;
    for (const std::string_view other : others) ++counts[other];
    Pieces left;
    for (const std::string_view piece : pieces) {
        if (counts[piece]-- <= 0) left.push_back(piece);
    }
    return left;
}

/// What a frame can have only one of: a name's definition, or the settings of the figure or of a pane.
using Subject = std::pair<Statement::Kind, std::string_view>;

std::optional<Subject> subjectAt(std::string_view text, size_t start) {
    const Heading heading = headingAt(text, start);
    if (heading.kind == Statement::Kind::Expression || heading.kind == Statement::Kind::Include) return std::nullopt;
    return Subject{heading.kind, heading.name.in(text)};
}

} // namespace

std::string ownLinesOf(std::string_view edited, std::string_view recorded) {
    const Pieces editedFrames = framesIn(edited);
    const Pieces recordedFrames = framesIn(recorded);
    const Pieces own =
        unmatched(linesIn(unmatched(editedFrames, recordedFrames)), linesIn(unmatched(recordedFrames, editedFrames)));
    std::set<Subject> taken;
    for (size_t at = 0; at < recorded.size(); at = std::min(recorded.find('\n', at), recorded.size()) + 1) {
        if (const auto subject = subjectAt(recorded, at)) taken.insert(*subject);
    }
    std::string result;
    for (const std::string_view piece : own) {
        std::string line(piece);
        if (const auto subject = subjectAt(piece, 0); subject && !taken.insert(*subject).second) {
            replaceAll(line, "\n", "\n# ");
            line.insert(0, "# ");
        }
        result += line + "\n";
    }
    return result;
}

} // namespace vecscope
