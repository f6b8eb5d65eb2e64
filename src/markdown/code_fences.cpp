// Whether a line opens a fence depends on the blocks that hold it. This follows the first phase of CommonMark's
// parsing strategy (the appendix of its specification): each line must continue the open containers in turn, and may
// then open new ones. The generators' notes are further containers.
#include "markdown/code_fences.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <limits>

namespace vecscope {
namespace {

constexpr auto npos = std::string_view::npos;

/// What is left of a line as its containers take their marks and indentation off it.
class LineRest {
public:
    explicit LineRest(std::string_view line) : text_(line) { skipBlanks(); }

    /// From its first character that is not blank.
    [[nodiscard]] std::string_view text() const { return text_; }
    /// The columns before that character that no container has taken.
    [[nodiscard]] size_t indent() const { return column_ - taken_; }

    void takeIndent(size_t columns) { taken_ += std::min(columns, indent()); }

    void takeMark(size_t length) {
        text_.remove_prefix(length);
        taken_ = column_ += length;
        skipBlanks();
    }

private:
    void skipBlanks() {
        for (; text_.starts_with(' ') || text_.starts_with('\t'); text_.remove_prefix(1))
            column_ += text_[0] == '\t' ? 4 - column_ % 4 : 1;
    }

    std::string_view text_;
    size_t column_ = 0;
    size_t taken_ = 0;
};

/// The run of three or more backticks or tildes that the text starts with; empty if there is none.
std::string_view fenceMarkOf(std::string_view text) {
    return text.starts_with("```") || text.starts_with("~~~") ? text.substr(0, text.find_first_not_of(text[0])) : "";
}

/// The length of the marker of a list item, or of a definition in a list of those; 0 if the text starts with none.
size_t itemMarkLength(std::string_view text) {
    const size_t digits = std::min(text.find_first_not_of("0123456789"), text.size());
    constexpr size_t mostDigits = 9;
    if (digits == text.size() || digits > mostDigits) return 0;
    const std::string_view signs = digits > 0 ? ".)" : "-*+:";
    const size_t length = digits + 1;
    const bool hasBlankAfter = length == text.size() || text[length] == ' ' || text[length] == '\t';
    return signs.find(text[digits]) != npos && hasBlankAfter ? length : 0;
}

/// A rule across the page, such as "* * *".
bool isThematicBreak(std::string_view text) {
    return (text.starts_with('*') || text.starts_with('-') || text.starts_with('_')) &&
           text.find_first_not_of(std::string{text[0], ' ', '\t'}) == npos && std::ranges::count(text, text[0]) >= 3;
}

/// An admonition or a tab of MkDocs, or a footnote: what belongs to it is indented by four columns.
bool opensNote(std::string_view text) {
    constexpr std::array<std::string_view, 6> marks{"!!! ", "??? ", "???+ ", "=== \"", "===! \"", "===+ \""};
    return std::ranges::any_of(marks, [&](std::string_view mark) { return text.starts_with(mark); }) ||
           (text.starts_with("[^") && text.substr(std::min(text.find(']'), text.size())).starts_with("]:"));
}

/// A directive of MyST, such as ```{note}, whose body is Markdown.
bool opensMarkdownDirective(std::string_view info) {
    constexpr std::array<std::string_view, 7> literal{"code", "literal", "raw", "rst", "math", "example", "mermaid"};
    const std::string_view name = info.substr(0, info.find_first_of(" \t"));
    return name.starts_with('{') && name.ends_with('}') &&
           std::ranges::none_of(literal, [&](std::string_view part) { return name.find(part) != npos; });
}

class FenceFinder {
public:
    explicit FenceFinder(SiteGenerator generator)
        : generator_(generator), codeIndent_(generator == SiteGenerator::Mdx ? std::numeric_limits<size_t>::max() : 4) {
    }

    void read(std::string_view line, size_t index) {
        LineRest rest(line);
        size_t kept = 0;
        while (kept < open_.size() && continues(open_[kept], rest)) ++kept;
        if (kept < open_.size()) {
            fence_.reset();
            commentEnd_ = {};
            if (!open_[kept].fenceMark.empty()) {
                open_.resize(kept);
                inParagraph_ = false;
                return;
            }
        }
        if (fence_) return readCode(rest, index);
        if (commentEnd_.empty()) readBlocks(line, rest, index, kept);
        if (line.find(commentEnd_) != npos) commentEnd_ = {};
    }

    std::vector<CodeFence> fences;

private:
    struct Container {
        bool isQuote = false;
        size_t indent = 0;
        std::string_view fenceMark = {}; ///< Of a directive, which lasts until its closing fence.
    };

    [[nodiscard]] bool closes(std::string_view fenceMark, const LineRest& rest) const {
        return rest.indent() < codeIndent_ && rest.text().starts_with(fenceMark) &&
               fenceMarkOf(rest.text()) == trimmed(rest.text());
    }

    bool takeQuoteMark(LineRest& rest) const {
        if (rest.indent() >= codeIndent_ || !rest.text().starts_with('>')) return false;
        rest.takeMark(1);
        rest.takeIndent(1);
        return true;
    }

    bool continues(const Container& container, LineRest& rest) const {
        if (container.isQuote) return takeQuoteMark(rest);
        const bool goesOn = container.fenceMark.empty() ? rest.text().empty() || rest.indent() >= container.indent
                                                        : !closes(container.fenceMark, rest);
        if (goesOn) rest.takeIndent(container.indent);
        return goesOn;
    }

    void readCode(LineRest rest, size_t index) {
        if (closes(fence_->fenceMark, rest)) {
            fences.back().closing = index;
            fence_.reset();
            return;
        }
        rest.takeIndent(fence_->indent);
        fences.back().code.append(rest.indent(), ' ').append(rest.text()) += '\n';
    }

    /// The quotes and list items that start on this line.
    std::vector<Container> takeNewContainers(LineRest& rest, bool interruptsParagraph) const {
        constexpr size_t deepest = 100;
        std::vector<Container> opened;
        while (rest.indent() < codeIndent_ && open_.size() + opened.size() < deepest) {
            const size_t before = rest.indent();
            const size_t mark = itemMarkLength(rest.text());
            if (takeQuoteMark(rest)) {
                opened.push_back({.isQuote = true});
                continue;
            }
            if (mark == 0 || isThematicBreak(rest.text())) break;
            // Within a paragraph, only a list that has words and counts from 1 can start.
            const bool mayInterrupt =
                trimmed(rest.text()).size() > mark && (mark == 1 || rest.text().substr(0, mark - 1) == "1");
            if (interruptsParagraph && opened.empty() && !mayInterrupt) break;
            rest.takeMark(mark);
            const size_t gap = rest.text().empty() || rest.indent() > 4 ? 1 : rest.indent();
            rest.takeIndent(gap);
            opened.push_back({.indent = before + mark + gap});
        }
        return opened;
    }

    void readBlocks(std::string_view line, LineRest rest, size_t index, size_t kept) {
        using Standing = CodeFence::Standing;
        std::vector<Container> opened = takeNewContainers(rest, inParagraph_ && kept == open_.size());
        const std::string_view text = rest.text();
        const bool isIndented = rest.indent() >= codeIndent_;
        const std::string_view mark = fenceMarkOf(text);
        const std::string_view info = trimmed(text.substr(mark.size()));
        Standing standing = Standing::Fence;
        if (isIndented) standing = Standing::Indented;
        else if (mark.starts_with('`') && info.find('`') != npos) standing = Standing::BacktickInInfo;
        const bool isFence = !mark.empty() && standing == Standing::Fence;
        const bool isNote = !isIndented && opensNote(text);
        if (isFence && generator_ == SiteGenerator::Sphinx && opensMarkdownDirective(info)) {
            opened.push_back({.indent = rest.indent(), .fenceMark = mark});
        } else if (!mark.empty()) {
            fences.push_back({.standing = standing,
                              .opening = index,
                              .prefix = line.substr(0, line.size() - text.size()),
                              .info = info});
            if (isFence) fence_ = {.indent = rest.indent(), .fenceMark = mark};
        }
        if (isNote) opened.push_back({.indent = rest.indent() + 4});
        if (!isIndented && text.starts_with("<!--")) commentEnd_ = "-->";
        if (generator_ == SiteGenerator::Mdx && text.starts_with("{/*")) commentEnd_ = "*/";

        const bool isWords =
            !text.empty() && !isFence && !isNote && commentEnd_.empty() &&
            (isIndented ? inParagraph_ && opened.empty() : !text.starts_with('#') && !isThematicBreak(text));
        // A paragraph may run on without the indentation of what holds it.
        if (!isWords || !inParagraph_ || !opened.empty()) open_.resize(kept);
        open_.insert(open_.end(), opened.begin(), opened.end());
        inParagraph_ = isWords;
    }

    SiteGenerator generator_;
    size_t codeIndent_; ///< From this many columns on, a line is indented code. MDX has no such thing.
    std::vector<Container> open_;
    std::optional<Container> fence_;
    std::string_view commentEnd_;
    bool inParagraph_ = false;
};

} // namespace

std::vector<PageLine> linesOfPage(std::string_view page) {
    std::vector<PageLine> lines;
    for (size_t begin = page.starts_with(byteOrderMark) ? byteOrderMark.size() : 0; begin < page.size();) {
        const size_t next = std::min(page.find('\n', begin), page.size() - 1) + 1;
        const std::string_view whole = page.substr(begin, next - begin);
        std::string_view ending;
        if (whole.ends_with("\r\n")) ending = "\r\n";
        else if (whole.ends_with('\n')) ending = "\n";
        lines.push_back({{begin, next - ending.size()}, ending});
        begin = next;
    }
    return lines;
}

std::vector<CodeFence> codeFencesOf(std::string_view page, std::span<const PageLine> lines, SiteGenerator generator) {
    FenceFinder finder(generator);
    for (size_t i = 0; i < lines.size(); ++i) finder.read(lines[i].span.in(page), i);
    return std::move(finder.fences);
}

} // namespace vecscope
