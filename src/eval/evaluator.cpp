// Evaluates the lines of a scene in the order of their dependencies, by depth-first search. Each outcome is cached
// under a key made of the line's text and the ids of the outcomes that it reads, so after an edit only that line and
// the lines that depend on it are evaluated again. Styles come last, since no value depends on one.
#include "eval/evaluator.hpp"

#include "base/color_names.hpp"
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "eval/interpreter/foreign_names.hpp"
#include "eval/interpreter/interpreter.hpp"
#include "eval/lost_graphs.hpp"
#include "eval/reduction_steps.hpp"
#include "eval/scene_context.hpp"
#include "eval/style.hpp"
#include "geometry/numbers/bounded.hpp"
#include "language/lexer.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <chrono>
#include <fmt/ranges.h>
#include <set>

namespace vecscope {
namespace {

using StatementKind = Statement::Kind;

/// The steps that are written as plain numbers: `step` itself depends on them, so they cannot wait for evaluation.
int lastStepOf(const Program& program) {
    double last = 0;
    for (const SourceLine& line : program.lines) {
        for (const Expr& entry : line.statement->style) {
            if (entry.role != "step") continue;
            last = std::max(last, entry.number);
            for (const Expr& end : entry.children) last = std::max(last, end.number);
        }
    }
    return static_cast<int>(std::min(last, 999.0));
}

} // namespace

class Evaluator::Run {
public:
    Run(Evaluator& owner, const Program& program, const EvaluationOptions& options, int lastStep)
        : owner_(owner), budget_(options.budget, options.control) {
        result_.options = options;
        result_.diagnostics = program.diagnostics;
        result_.files = program.includedFiles;
        result_.frame = program.frame;
        result_.frameCount = program.frameCount;
        result_.earlierFrames = program.earlierFrames;
        result_.lastStep = lastStep;
        result_.lines.reserve(program.lines.size());
        for (const SourceLine& line : program.lines) result_.lines.push_back({line, {}, {}, plainStyle_});
        onPath_.resize(result_.lines.size());
    }

    Evaluation run() {
        readInContext(result_.lines);
        for (size_t i = 0; i < result_.lines.size(); ++i) declare(i);
        for (Line& line : result_.lines) questionRivalReadings(line);
        const auto only = result_.options.onlyFor;
        for (size_t i = only.value_or(0); i < (only ? *only + 1 : result_.lines.size()); ++i)
            evaluateWithDependencies(i);
        for (size_t i = 0; !only && i < result_.lines.size(); ++i) {
            resolveStyle(i);
            report(result_.lines[i]);
            questionFloorDivision(result_.lines[i]);
            questionSystem(result_.lines[i]);
            questionCoordinate(result_.lines[i]);
        }
        if (!only) questionLostGraphs(result_);
        std::ranges::stable_sort(result_.diagnostics, {},
                                 [](const Diagnostic& d) { return std::tie(d.file, d.span.begin); });
        result_.options.control = nullptr;
        owner_.cache_ = std::move(used_);
        return std::move(result_);
    }

    /// What was finished before a cancellation is still good.
    void keepProgress() { owner_.cache_.merge(used_); }

private:
    Ref<Outcome> failure(std::vector<Problem> problems) {
        Outcome outcome;
        outcome.id = ++owner_.lastId_;
        outcome.failed = true;
        outcome.problems = std::move(problems);
        return share(std::move(outcome));
    }

    void declare(size_t index) {
        Line& line = result_.lines[index];
        const Statement& statement = *line.statement;
        if (statement.kind != StatementKind::Definition && statement.kind != StatementKind::Function) return;
        auto& names = statement.kind == StatementKind::Function ? result_.functionLines : result_.valueLines;
        const auto [first, isNew] = names.emplace(statement.name, index);
        if (isNew) return;
        const Line& other = result_.lines[first->second];
        const std::string place = other.source == line.source ? fmt::format("on line {}", other.line)
                                                              : fmt::format("at {}:{}", other.source->name, other.line);
        line.outcome =
            failure({{statement.nameSpan, fmt::format("'{}' is already defined {}", statement.name, place),
                      isCoordinate(statement.name)
                          ? fmt::format("give one of them another name; an equation has its name first, as in L: {}",
                                        shortened(statement.text, 60))
                          : "give one of them another name"}});
    }

    void questionRivalReadings(Line& line) {
        for (const RivalReading& rival : line.statement->rivalReadings) {
            if (line.outcome || !(rival.name.empty() || result_.valueLines.contains(rival.name))) continue;
            if (rival.problem.severity == Severity::Error) line.outcome = failure({rival.problem});
            else result_.diagnostics.push_back(line.locate(rival.problem));
        }
    }

    /// Python's 7 // 2 is 7 and a comment.
    void questionFloorDivision(const Line& line) {
        const std::string_view text = line.source->text;
        const Token comment = Lexer(text, line.span().end).next();
        if (comment.kind != Token::Kind::Comment || !comment.text.starts_with("//") || line.statement->styleSpan)
            return;
        Lexer words(comment.text, 2);
        if (words.next().kind != Token::Kind::Number || words.next().kind != Token::Kind::End) return;
        const bool isNumber = line.value() != nullptr && typeOf(*line.value()) == Type::Number;
        if (!isNumber) return;
        result_.diagnostics.push_back(line.locate({{comment.span.begin - line.offset, comment.span.end - line.offset},
                                                   "// starts a comment, and does not divide",
                                                   "write floor(a / b) to divide, or # for a comment",
                                                   Severity::Warning}));
    }

    bool isRead(std::string_view name) {
        if (!namesRead_) {
            namesRead_.emplace();
            for (const Line& line : result_.lines) {
                for (const Reference& use : line.statement->valueReferences) namesRead_->insert(use.name);
                for (const Reference& use : line.statement->styleReferences) namesRead_->insert(use.name);
            }
        }
        return namesRead_->contains(name);
    }

    /// xy = 1 defines a name, and so does y = 4 beside y = x^2. If nothing uses it, a shape was meant.
    void questionCoordinate(const Line& line) {
        const Statement& statement = *line.statement;
        const std::string_view name = statement.name;
        if (statement.kind != StatementKind::Definition || name.size() > 3 || !isMadeOfCoordinates(name) ||
            statement.nameSpan.begin > 0 || line.value() == nullptr || typeOf(*line.value()) != Type::Number)
            return;
        const auto isUsed = [](const Reference& use) { return isMadeOfCoordinates(use.name); };
        const auto isBareEquation = [](const Line& other) {
            const Statement& s = *other.statement;
            return s.name.empty() && s.value && s.value->kind == Expr::Kind::Equation;
        };
        if (isRead(name) || std::ranges::any_of(statement.valueReferences, isUsed)) return;
        const bool isPlainNumber = statement.value->kind == Expr::Kind::Number;
        if (!(isPlainNumber && name.size() > 1) && std::ranges::none_of(result_.lines, isBareEquation)) return;
        result_.diagnostics.push_back(
            line.locate({statement.nameSpan, fmt::format("this defines a number named '{}', and draws nothing", name),
                         fmt::format("an equation has a name and a colon first, as in E: {} = {}", name,
                                     shortened(statement.value->span.in(statement.text), 60)),
                         Severity::Warning}));
    }

    /// Ax = b defines a name. It was meant as a system if A is a matrix, b fits it, and there is no x to multiply.
    void questionSystem(const Line& line) {
        const Statement& statement = *line.statement;
        const std::string_view name = statement.name;
        if (statement.kind != StatementKind::Definition || !name.ends_with('x') || line.value() == nullptr) return;
        const Line* left = result_.named(name.substr(0, name.size() - 1));
        const Matrix* matrix = left != nullptr && left->value() != nullptr ? referred<Matrix>(*left->value()) : nullptr;
        if (matrix == nullptr || result_.named("x") != nullptr) return;
        const Expr& right = *statement.value;
        const auto* vector = std::get_if<Vector>(line.value());
        const bool isZero = right.kind == Expr::Kind::Number && right.number == 0;
        const bool isGiven = right.kind == Expr::Kind::Name || right.kind == Expr::Kind::Tuple;
        if (!isZero && !(isGiven && vector != nullptr && vector->size() == matrix->rows)) return;
        if (isRead(name)) return;
        result_.diagnostics.push_back(
            line.locate({statement.nameSpan, fmt::format("this defines the name '{}', and solves no system", name),
                         isZero ? fmt::format("write null_space({})", left->title())
                                : fmt::format("write solutions({}, {})", left->title(), right.span.in(statement.text)),
                         Severity::Warning}));
    }

    [[nodiscard]] std::optional<size_t> lineFor(const Reference& reference) const {
        const auto& names = reference.isCall ? result_.functionLines : result_.valueLines;
        const auto found = names.find(reference.name);
        return found != names.end() ? std::optional(found->second) : std::nullopt;
    }

    /// Depth first, with a stack of its own, since a chain of definitions may be as long as the file.
    void evaluateWithDependencies(size_t root) {
        if (result_.lines[root].outcome) return;
        std::vector<std::pair<size_t, size_t>> path{{root, 0}};
        onPath_[root] = true;
        while (!path.empty()) {
            const size_t index = path.back().first;
            Line& line = result_.lines[index];
            const auto& references = line.statement->valueReferences;
            if (line.outcome || path.back().second == references.size()) {
                if (!line.outcome) line.outcome = cached(line, false);
                onPath_[index] = false;
                path.pop_back();
                continue;
            }
            const auto needed = lineFor(references[path.back().second++]);
            if (!needed || result_.lines[*needed].outcome) continue;
            if (onPath_[*needed]) {
                failCycle(std::span(path).subspan(static_cast<size_t>(
                    std::ranges::find(path, *needed, &std::pair<size_t, size_t>::first) - path.begin())));
            } else {
                onPath_[*needed] = true;
                path.emplace_back(*needed, 0);
            }
        }
    }

    void failCycle(std::span<const std::pair<size_t, size_t>> cycle) {
        constexpr size_t longestShown = 8;
        std::vector<std::string_view> names;
        for (const auto& [index, next] : cycle) {
            if (names.size() <= longestShown)
                names.push_back(names.size() < longestShown ? result_.lines[index].title() : "…");
            result_.lines[index].outcome = failure({});
        }
        Line& first = result_.lines[cycle[0].first];
        const bool isFunction = first.statement->kind == StatementKind::Function;
        first.outcome =
            failure({{first.statement->valueReferences[cycle[0].second - 1].span,
                      fmt::format("'{}' depends on itself: {} → {}", names[0], fmt::join(names, " → "), names[0]),
                      isFunction ? "functions cannot be recursive; use a comprehension"
                                 : "a name has one value; give the new one another name"}});
    }

    /// Stands for all that an outcome depends on.
    [[nodiscard]] std::string keyOf(const Line& line, bool ofStyle) const {
        const Statement& statement = *line.statement;
        std::string key{ofStyle ? 's' : 'v', static_cast<char>(result_.options.mode)};
        key += std::string_view(statement.text)
                   .substr(0, !ofStyle && statement.styleSpan ? statement.styleSpan->begin : statement.text.size());
        key += '\0';
        key += utf8Of(line.source->folder);
        const auto append = [&](std::uint64_t number) {
            key.append(std::bit_cast<std::array<char, sizeof number>>(number).data(), sizeof number);
        };
        for (const Reference& reference : ofStyle ? statement.styleReferences : statement.valueReferences) {
            const auto needed = lineFor(reference);
            const bool isClock = !needed && (reference.name == "time" || reference.name == "step");
            append(needed ? result_.lines[*needed].outcome->id : 0);
            if (const auto clock = isClock ? result_.constant(reference.name) : std::nullopt)
                append(std::bit_cast<std::uint64_t>(std::get<Number>(*clock).value));
        }
        return key;
    }

    Ref<Outcome> cached(const Line& line, bool ofStyle) {
        if (ofStyle && line.statement->style.empty()) return noStyle_;
        std::string key = keyOf(line, ofStyle);
        if (const auto twin = used_.find(key); twin != used_.end()) return twin->second;
        if (auto kept = owner_.cache_.extract(key);
            kept && std::ranges::all_of(kept.mapped()->files, &FileStamp::isCurrent)) {
            budget_.settle(kept.mapped()->bytes);
            return used_.insert(std::move(kept)).position->second;
        }
        Outcome outcome;
        outcome.id = ++owner_.lastId_;
        const auto start = std::chrono::steady_clock::now();
        if (ofStyle) evaluateStyle(line, outcome);
        else evaluateValue(line, outcome);
        outcome.milliseconds =
            std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
        budget_.settle(outcome.bytes);
        auto shared = share(std::move(outcome));
        // An error's suggestion and its limits depend on the rest of the scene, so errors are found afresh.
        if (!shared->failed && !shared->readsEarlierFrames) used_.emplace(std::move(key), shared);
        return shared;
    }

    /// Runs `work`, and turns what it throws into the outcome's problems.
    template <class Work> void attempt(Outcome& outcome, Span whole, const Work& work) {
        try {
            budget_.beginLine();
            work();
            return;
        } catch (const Problem& problem) {
            outcome.problems.push_back(problem);
        } catch (const LimitReached& limit) {
            outcome.problems.push_back({whole, limit.message, limit.suggestion});
        } catch (const ArithmeticFault& fault) {
            outcome.problems.push_back({whole, fault.what(), "use smaller numbers"});
        } catch (const std::bad_alloc&) {
            outcome.problems.push_back({whole, "there is not enough memory for this", "use smaller lists"});
        } catch (const FailedDependency&) {
            outcome.problems.clear();
        }
        outcome.failed = true;
    }

    void evaluateValue(const Line& line, Outcome& outcome) {
        const Statement& statement = *line.statement;
        outcome.failed = !statement.value && statement.problem;
        if (!statement.value) return;
        attempt(outcome, statement.value->span, [&] {
            for (const Reference& reference : statement.valueReferences) requireKnown(reference, statement, {});
            for (const Reference& reference : statement.valueReferences) {
                if (const auto needed = lineFor(reference); needed && result_.lines[*needed].outcome->failed)
                    throw FailedDependency();
            }
            if (statement.kind == StatementKind::Function) return;
            Value value = Interpreter(result_, line, budget_, outcome).evaluate(*statement.value, &outcome.derivation);
            const size_t bytes = statement.value->kind == Expr::Kind::Name ? 0 : bytesOf(value);
            budget_.settle(0);
            budget_.allow(static_cast<double>(bytes));
            outcome.bytes = bytes;
            outcome.value = std::move(value);
        });
    }

    /// Evaluates a line's braces, and puts what they set into the line's style, the figure or a view.
    void resolveStyle(size_t index) {
        Line& line = result_.lines[index];
        line.styleOutcome = cached(line, true);
        const Statement& statement = *line.statement;
        const std::vector<Setting>& settings = line.styleOutcome->settings;
        if (statement.kind == StatementKind::Figure) applySettings(settings, statement, result_.figure);
        if (statement.kind == StatementKind::View) applySettings(settings, statement, viewOfLine(index));
        if (line.styleOutcome->lineStyle) line.style = line.styleOutcome->lineStyle;
    }

    ViewSettings& viewOfLine(size_t index) {
        const std::string& name = result_.lines[index].statement->name;
        const auto [entry, isNew] = viewIndices_.emplace(name, result_.views.size());
        if (isNew) result_.views.push_back({.name = name, .line = index});
        return result_.views[entry->second];
    }

    /// An entry with an error is left out, and the others still count.
    void evaluateStyle(const Line& line, Outcome& outcome) {
        const Statement& statement = *line.statement;
        for (size_t i = 0; i < statement.style.size(); ++i) {
            Outcome part;
            attempt(part, statement.style[i].span, [&] { evaluateStyleEntry(line, i, part, outcome); });
            outcome.failed = outcome.failed || part.failed;
            outcome.problems.insert(outcome.problems.end(), part.problems.begin(), part.problems.end());
            outcome.uses.insert(outcome.uses.end(), part.uses.begin(), part.uses.end());
            outcome.files.insert(outcome.files.end(), part.files.begin(), part.files.end());
        }
        if (styleKindOf(statement.kind) != StatementKind::Expression) return;
        LineStyle style;
        applySettings(outcome.settings, statement, style);
        outcome.lineStyle = share(std::move(style));
    }

    /// The entry's warnings go to `part`, and its value to the settings of `whole`.
    void evaluateStyleEntry(const Line& line, size_t index, Outcome& part, Outcome& whole) {
        const Statement& statement = *line.statement;
        const Expr& entry = statement.style[index];
        const StyleKey& key = styleKeyOf(statement.kind, entry);
        if (std::ranges::count(whole.settings, &key, &Setting::key) > 0)
            throw Problem{entry.roleSpan, fmt::format("'{}' is set twice", key.name), "remove one"};
        const bool takesColors = key.wordKind == StyleKey::Words::Colors;
        const auto& words = key.wordKind == StyleKey::Words::PaneNames ? paneNames() : key.words;
        for (const Reference& reference : statement.styleReferences) {
            const bool isInEntry = reference.span.begin >= entry.span.begin && reference.span.end <= entry.span.end;
            const bool isColorName = takesColors && !reference.isCall && !colorNamed(reference.name).empty();
            if (isInEntry && !isColorName) requireKnown(reference, statement, words);
        }
        Interpreter interpreter(result_, line, budget_, part);
        const bool isWord = entry.kind == Expr::Kind::Name && !takesColors && std::ranges::count(words, entry.text) > 0;
        Derivation* derivation = key.hasHandle ? &whole.derivation : nullptr;
        const Value value = isWord ? entry.text : interpreter.evaluate(entry, derivation);
        checkSetting(key, entry, value);
        interpreter.noteUse(entry, key.type.use);
        if (typeOf(value) != Type::Undefined || key.type.acceptsUndefined)
            whole.settings.push_back({&key, value, index});
    }

    const std::vector<std::string_view>& paneNames() {
        if (paneNames_) return *paneNames_;
        std::vector<std::string_view> names;
        for (const Line& line : result_.lines) {
            if (line.statement->kind == StatementKind::View && !line.statement->name.empty())
                names.push_back(line.statement->name);
        }
        return paneNames_.emplace(std::move(names));
    }

    void requireKnown(const Reference& reference, const Statement& statement, std::span<const std::string_view> words) {
        const std::string& name = reference.name;
        const bool isFunction = !builtinsNamed(name).empty() || result_.functionLines.contains(name);
        const bool isValue = result_.named(name) != nullptr ||
                             std::ranges::find(constantNames, name) != constantNames.end() ||
                             std::ranges::find(words, name) != words.end();
        if (reference.isCall ? isFunction : isValue) return;
        // Comparing every unknown name with every known one would take time that grows as the square.
        constexpr size_t mostSuggestions = 50;
        const bool maySuggest = ++suggestions_ <= mostSuggestions;
        if (auto problem = suggestions_ <= 10 * mostSuggestions && words.empty()
                               ? problemWithForeignName(reference, statement, result_)
                               : std::nullopt)
            throw std::move(*problem);
        if (isValue)
            throw Problem{reference.span, fmt::format("'{}' is a value, not a function", name),
                          "to multiply, put '*' after it"};
        if (isFunction)
            throw Problem{reference.span, fmt::format("'{}' is a function, and no value has that name", name),
                          fmt::format("call it: {}(…)", name)};

        std::vector<std::string_view> known(words.begin(), words.end());
        if (maySuggest) {
            for (const Line& line : result_.lines) {
                if (line.statement->kind == (reference.isCall ? StatementKind::Function : StatementKind::Definition))
                    known.push_back(line.statement->name);
            }
        }
        // An undefined i or E is no slip for I or e.
        if (!reference.isCall && name.size() > 1) known.insert(known.end(), constantNames.begin(), constantNames.end());
        for (const Builtin& builtin : reference.isCall ? builtins() : std::span<const Builtin>())
            known.push_back(builtin.name);
        std::string fallback = fmt::format("define it with {}{} = …", name, reference.isCall ? "(x)" : "");
        if (!reference.isCall && !words.empty()) fallback = "it takes " + listed(words, "or");
        const auto foreign = words.empty() && !reference.isCall ? hintForUndefinedName(name, statement) : std::nullopt;
        throw Problem{reference.span,
                      fmt::format("{} '{}' is not defined", reference.isCall ? "the function" : "the name", name),
                      suggest(name, known, foreign.value_or(fallback))};
    }

    void report(const Line& line) {
        if (line.statement->problem) result_.diagnostics.push_back(line.locate(*line.statement->problem));
        for (const Ref<Outcome>& outcome : {line.outcome, line.styleOutcome}) {
            for (const Problem& problem : outcome->problems) result_.diagnostics.push_back(line.locate(problem));
            for (const FileStamp& file : outcome->files) result_.files.push_back(file.path);
        }
    }

    Evaluator& owner_;
    Budget budget_;
    Evaluation result_;
    Cache used_;
    std::vector<bool> onPath_;
    std::optional<std::vector<std::string_view>> paneNames_;
    std::optional<std::set<std::string_view>> namesRead_;
    Ref<Outcome> noStyle_ = share(Outcome());
    Ref<LineStyle> plainStyle_ = share(LineStyle());
    std::unordered_map<std::string_view, size_t> viewIndices_{{"", 0}}; ///< Into Evaluation::views, by name.
    size_t suggestions_ = 0;
};

Evaluation Evaluator::evaluate(const Program& program, const EvaluationOptions& options) {
    const auto runTo = [&](int lastStep) {
        Run run(*this, program, options, lastStep);
        try {
            return run.run();
        } catch (const Cancelled&) {
            run.keepProgress();
            throw;
        }
    };
    Evaluation result = runTo(lastStepOf(program));
    // A row reduction adds steps. Where none is chosen, `step` is the last of them, which only now is known.
    int lastStep = result.lastStep;
    for (const Line& line : result.lines) lastStep = std::max(lastStep, lastStepOfReduction(line));
    if (lastStep > result.lastStep && !options.step && result.reads("step")) return runTo(lastStep);
    result.lastStep = lastStep;
    return result;
}

} // namespace vecscope
