#include "figure/depict/text_problems.hpp"

#include "figure/depict/theme.hpp"
#include "text/markup.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace vecscope {
namespace {

/// A quick test, which spares most lines of a long scene.
bool mayShowText(const Line& line) {
    const auto isMarkup = [](const Setting& setting) { return setting.key->isMarkup; };
    return line.styleOutcome->failed || std::ranges::any_of(line.styleOutcome->settings, isMarkup) ||
           std::ranges::count(line.statement->valueReferences, "text", &Reference::name) > 0 ||
           (line.value() != nullptr && isOneOf<Type::List, Type::Record>(*line.value()));
}

class LineTextChecker {
public:
    LineTextChecker(const Evaluation& evaluation, const Line& line) : evaluation_(evaluation), line_(line) {}

    std::vector<Problem> check() {
        if (const auto& expr = line_.statement->value) {
            findUnreadBraces(*expr);
            if (line_.value() != nullptr) checkValue(*line_.value(), expr->span, false);
        }
        const std::vector<Setting>& settings = line_.styleOutcome->settings;
        for (size_t i = 0; i < line_.statement->style.size(); ++i) {
            const Expr& entry = line_.statement->style[i];
            findUnreadBraces(entry);
            const auto setting = std::ranges::find(settings, i, &Setting::entry);
            if (setting != settings.end() && setting->key->isMarkup) checkValue(setting->value, entry.span, true);
        }
        return std::move(problems_);
    }

private:
    static constexpr size_t mostProblems = 10;
    /// In items and bytes. A list can hold another many times over, and this is far more than a picture has room for.
    static constexpr size_t mostWork = 4'000'000;

    void warn(Span span, std::string message, std::string suggestion) {
        const auto isSame = [&](const Problem& other) { return other.span == span && other.message == message; };
        if (problems_.size() < mostProblems && std::ranges::none_of(problems_, isSame))
            problems_.push_back({span, std::move(message), std::move(suggestion), Severity::Warning});
    }

    void findUnreadBraces(const Expr& expr) {
        for (const Expr& child : expr.children) {
            if (child.isUnreadBrace)
                warn(child.span, "these braces hold no live value, and are shown as they are",
                     "a live value is {x} or {x:.2f}; to show braces, double them: {{1, 2}}");
            findUnreadBraces(child);
        }
    }

    /// A line's own value shows only the texts that text() has placed.
    void checkValue(const Value& value, Span source, bool showsAnyText) {
        const auto* text = std::get_if<std::string>(&value);
        if (text != nullptr && showsAnyText) checkText(*text, source);
        if (const auto* placed = recordIn<TextAtPoint>(value)) checkText(placed->markup, source);
        if (const auto* task = recordIn<Task>(value)) {
            checkText(task->question, source);
            checkText(task->hint, source);
        }
        const auto* list = referred<List>(value);
        for (size_t i = 0; list != nullptr && !list->isPacked() && i < list->size() && ++work_ < mostWork; ++i)
            checkValue((*list)[i], source, showsAnyText);
    }

    void checkText(const std::string& text, Span source) {
        if (problems_.size() >= mostProblems || text.find_first_of("$\\{") == std::string::npos) return;
        work_ += text.size();
        if (const auto problem = markupProblem(withThemeColors(text, themeNamed("light"))))
            warn(spanOf(problem->culprit, source), problem->message, problem->suggestion);
        const std::string_view typed = source.in(line_.statement->text);
        if (typed.find("{{") != std::string_view::npos || text.find("\\{") != std::string::npos) return;
        for (const MarkupPiece& piece : splitMarkup(text, false)) {
            if (!piece.isMath) findIdleLiveValues(piece.text, source);
        }
    }

    /// A text that is defined on a line of its own is not a label yet, so its braces stay as they are.
    void findIdleLiveValues(std::string_view words, Span source) {
        for (size_t open = words.find('{'); open != std::string_view::npos; open = words.find('{', open + 1)) {
            const size_t end = words.find_first_of("{}:.", open + 1);
            const std::string_view name = words.substr(open + 1, end - open - 1);
            if (end != std::string_view::npos && evaluation_.named(name) != nullptr &&
                std::ranges::none_of(problems_, [&](const Problem& p) { return isWithin(p.span, source); }))
                warn(source, fmt::format("{{{}}} is shown as it is, not as a value", name),
                     "a live value works only in quotes that stand in a label, a note, a readout, a title or text(…)");
        }
    }

    static bool isWithin(Span inner, Span outer) { return inner.begin >= outer.begin && inner.end <= outer.end; }

    /// Where the culprit was typed, or all of the source if it comes from elsewhere or stands there twice.
    [[nodiscard]] Span spanOf(std::string_view culprit, Span source) const {
        const std::string_view typed = source.in(line_.statement->text);
        const size_t offset = typed.find(culprit);
        if (culprit.empty() || offset == std::string_view::npos || offset != typed.rfind(culprit)) return source;
        return Span{offset, offset + culprit.size()}.shifted(source.begin);
    }

    const Evaluation& evaluation_;
    const Line& line_;
    std::vector<Problem> problems_;
    size_t work_ = 0;
};

} // namespace

std::vector<Diagnostic> TextChecker::check(const Evaluation& evaluation) {
    std::vector<Diagnostic> diagnostics;
    auto before = std::exchange(known_, {});
    for (const Line& line : evaluation.lines) {
        if (!mayShowText(line)) continue;
        const std::pair key(line.outcome->id, line.styleOutcome->id);
        if (auto kept = before.extract(key)) known_.insert(std::move(kept));
        const auto [entry, isNew] = known_.try_emplace(key);
        if (isNew) entry->second = LineTextChecker(evaluation, line).check();
        for (const Problem& problem : entry->second) diagnostics.push_back(line.locate(problem));
    }
    return diagnostics;
}

} // namespace vecscope
