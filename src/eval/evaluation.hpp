#pragma once

#include "eval/style.hpp"
#include "language/program.hpp"

#include <atomic>

namespace vecscope {

/// How a line's value came about, as far down as the line itself spells it out. Marks and handles come from this.
struct Derivation {
    Expr::Kind kind = Expr::Kind::Number; ///< An operator counts as a Call.
    std::string name;                     ///< Of a name, a field or a function, as it is written.
    /// The form that was called, or the first form if the call did not get that far. Null for what is no built-in.
    const Builtin* builtin = nullptr;
    Span span;
    std::optional<Value> value;       ///< Left out for a long list that nothing else keeps.
    std::vector<Derivation> operands; ///< In the order in which they are written.

    // What the enclosing built-in took it for.
    std::string_view parameter; ///< The parameter's name, for showing.
    std::optional<size_t> slot; ///< Its place in the order of the parameters.
    HandleRole role = HandleRole::None;
    bool isPosition = false;

    [[nodiscard]] bool is(Builtin::Kind wanted) const { return builtin != nullptr && builtin->kind == wanted; }
    [[nodiscard]] Marking marking() const { return builtin != nullptr ? builtin->marking : Marking::None; }

    /// Null for a parameter that was left out.
    [[nodiscard]] const Derivation* argument(size_t wantedSlot) const;
};

/// What evaluating a line's value, or its style, gave. It is shared for as long as neither the text nor anything
/// that it reads changes, so its id tells others when their own caches are stale.
struct Outcome {
    std::uint64_t id = 0;
    bool failed = false;
    bool readsEarlierFrames = false; ///< Its text and the names in it do not settle its value, so it is never reused.
    std::optional<Value> value;
    Derivation derivation;
    std::vector<Setting> settings; ///< The entries of a style that have no error.
    Ref<LineStyle> lineStyle;      ///< What those come to, unless the line is a `figure` or a `view`.
    std::vector<Problem> problems;
    std::vector<std::pair<std::string, Use>> uses; ///< Each use of a name as something other than a value.
    std::vector<FileStamp> files;
    double milliseconds = 0;
    size_t bytes = 0;
};

struct Line : SourceLine {
    Ref<Outcome> outcome;
    Ref<Outcome> styleOutcome; ///< Null if only one line of the scene was asked for.
    Ref<LineStyle> style;      ///< Never null.

    [[nodiscard]] const Value* value() const { return outcome && outcome->value ? &*outcome->value : nullptr; }

    /// Its name, or else its expression.
    [[nodiscard]] std::string_view title() const;
};

class ReadableFiles;

struct EvaluationOptions {
    NumberMode mode = NumberMode::Float64;
    double budget = 1;               ///< Times the usual one.
    std::optional<double> time = {}; ///< None until the clock is set: `time` is then 0, and simulations show their end.
    std::optional<double> step = {}; ///< None shows all steps of a lesson: `step` is then the last.
    std::optional<size_t> onlyFor = {}; ///< Evaluates just what this line needs.
    EvaluationControl* control = nullptr;
    const ReadableFiles* readable = nullptr; ///< The data files that the scene may read; null for any.
};

struct Evaluation {
    EvaluationOptions options;
    std::vector<Line> lines;
    std::vector<Diagnostic> diagnostics;
    std::unordered_map<std::string_view, size_t> valueLines;
    std::unordered_map<std::string_view, size_t> functionLines;
    std::vector<std::filesystem::path> files; ///< The included and data files.
    FigureSettings figure;
    std::vector<ViewSettings> views{
        ViewSettings()}; ///< The one with no name, and then the others as the text first names them.
    size_t frame = 0;    ///< Of a recording.
    size_t frameCount = 1;
    EarlierFrames earlierFrames;
    int lastStep = 0; ///< 0 for a scene that is not a lesson.

    [[nodiscard]] bool hasErrors() const;
    [[nodiscard]] const Line* named(std::string_view name) const;

    /// Whether any line uses `time` or `step`, and the scene has not given that name another meaning.
    [[nodiscard]] bool reads(std::string_view constant) const;
    /// Whether any value depends on `seed`, be that the scene's own or not.
    [[nodiscard]] bool drawsFromSeed() const;
    /// The seconds that `time` runs through: as set, or else as long as the longest simulation. 0 for a still scene.
    [[nodiscard]] double duration() const;

    /// pi, time and their like.
    [[nodiscard]] std::optional<Value> constant(std::string_view name) const;
};

constexpr auto constantNames =
    std::to_array<std::string_view>({"pi", "π", "e", "I", "inf", "∞", "nan", "true", "false", "time", "step", "seed"});

} // namespace vecscope
