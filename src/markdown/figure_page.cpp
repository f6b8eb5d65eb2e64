#include "markdown/figure_page.hpp"

#include "base/unicode.hpp"
#include "markdown/code_fences.hpp"

#include <algorithm>

namespace vecscope {
namespace {

/// What keeps a line within the quotes and list items of a line with this prefix.
std::string prefixOfLaterLines(std::string_view prefix) {
    if (prefix.find_first_not_of(" \t>") == std::string_view::npos) return std::string(prefix);
    std::string result;
    for (size_t at = 0, column = 0; at < prefix.size(); ++at) {
        const char c = prefix[at];
        const size_t width = c == '\t' ? 4 - column % 4 : 1;
        column += width;
        // A quote mark takes one blank after it for itself, which a list marker in that place did not give it.
        const bool feedsQuote = at > 0 && prefix[at - 1] == '>' && c != ' ' && c != '\t' && c != '>';
        result.append(width + (feedsQuote ? 1 : 0), c == '>' ? '>' : ' ');
    }
    return result;
}

class PageReader {
public:
    PageReader(std::string_view page, SiteGenerator generator, std::optional<size_t> liveDepth)
        : page_(page), lines_(linesOfPage(page)), generator_(generator), liveDepth_(liveDepth) {}

    FigurePage read() {
        for (const CodeFence& fence : codeFencesOf(page_, lines_, generator_)) {
            try {
                if (asksForFigure(fence.info)) add(fence);
            } catch (const PageError& error) {
                result_.errors.push_back(error);
            }
        }
        return std::move(result_);
    }

private:
    void add(const CodeFence& fence) {
        const size_t line = fence.opening + 1;
        if (fence.standing == CodeFence::Standing::Indented) return result_.indentedLines.push_back(line);
        if (fence.standing == CodeFence::Standing::BacktickInInfo) {
            // Backticks at both ends make it a sample of code within a sentence.
            if (fence.info.find("```") != std::string_view::npos) return;
            throw PageError{line, "a fence of backticks cannot have another on its line: write the fence with ~~~"};
        }
        FigureFence figure = readFigureFence(fence.info, line);
        if (!fence.closing) throw PageError{line, "this fence is never closed"};
        if (const auto info = respelledFor(generator_, fence.info, figure)) {
            const auto begin = static_cast<size_t>(fence.info.data() - page_.data());
            result_.edits.push_back({{begin, begin + fence.info.size()}, *info});
        }
        figure.name = fileNameFor(generator_, figure.name);
        result_.blocks.push_back({figure, fence.code, line});
        result_.edits.push_back(pictureEdit(fence, figure));
    }

    /// Without indentation and quote marks.
    [[nodiscard]] std::string_view contentOf(size_t line) const {
        const std::string_view text = lines_[line].span.in(page_);
        return trimmed(text.substr(std::min(text.find_first_not_of(" \t>"), text.size())));
    }

    struct OldPicture {
        size_t last = 0; ///< Its last line.
        std::string name;
    };

    /// The next line that is not blank, or the number of lines if there is none.
    [[nodiscard]] size_t contentAfter(size_t line) const {
        size_t next = line + 1;
        while (next < lines_.size() && contentOf(next).empty()) ++next;
        return next;
    }

    /// The picture that comes next after that line, if it is one of ours. Any other is the author's.
    [[nodiscard]] std::optional<OldPicture> pictureAfter(size_t line) const {
        constexpr size_t mostLines = 16;
        const size_t first = contentAfter(line);
        std::string markup;
        for (size_t last = first; last < std::min(first + mostLines, lines_.size()); ++last) {
            const std::string_view content = contentOf(last);
            if (content.empty() || content.starts_with("```") || content.starts_with("~~~")) break;
            markup.append(last > first ? " " : "").append(content);
            if (std::string name = figureShownBy(markup); !name.empty()) return OldPicture{last, std::move(name)};
        }
        return std::nullopt;
    }

    [[nodiscard]] Edit pictureEdit(const CodeFence& fence, const FigureFence& figure) const {
        const std::string prefix = prefixOfLaterLines(fence.prefix);
        const std::string ending(lines_[fence.opening].ending);
        const std::string blankLine = ending + prefix.substr(0, prefix.rfind('>') + 1);
        std::string replacement = blankLine;
        for (const std::string& line : pictureLines(generator_, figure.name, figure.alt))
            replacement += ending + prefix + line;
        if (liveDepth_) replacement += blankLine + ending + prefix + liveLine(figure.name, *liveDepth_);

        // The old picture may show the figure by an earlier name. The first release wrote a second one if the first
        // had been mended by hand.
        size_t last = *fence.closing;
        for (auto old = pictureAfter(last); old && (last == *fence.closing || old->name == figure.name);
             old = pictureAfter(last))
            last = old->last;
        if (const size_t next = contentAfter(last); next < lines_.size() && isLiveLine(contentOf(next))) last = next;
        if (last + 1 < lines_.size() && !contentOf(last + 1).empty()) replacement += blankLine;
        return {{lines_[*fence.closing].span.end, lines_[last].span.end}, replacement};
    }

    std::string_view page_;
    std::vector<PageLine> lines_;
    SiteGenerator generator_;
    std::optional<size_t> liveDepth_;
    FigurePage result_;
};

} // namespace

FigurePage readFigurePage(std::string_view page, SiteGenerator generator, std::optional<size_t> liveDepth) {
    return PageReader(page, generator, liveDepth).read();
}

} // namespace vecscope
