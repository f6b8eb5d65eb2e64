#pragma once

#include "eval/evaluation.hpp"
#include "notation/formula.hpp"

namespace vecscope {

/// What a test compares, whatever its wording. It tells whether two runs have come to the same test.
struct Comparison {
    Is relation = Is::Equal;
    std::vector<std::string> operands; ///< The steps that its formula refers to.

    bool operator==(const Comparison&) const = default;
};

/// A step as people read it: the formula, the formula with the numbers in it, and the result.
struct WorkingLine {
    enum class Kind { Heading, Given, Let, Test, Remark };
    Kind kind = Kind::Let;
    Written text;
    bool passed = false;
    std::string verdict = {}; ///< Of a test: "by 0.25".
    std::vector<Mark> marks = {};
    Comparison comparison = {}; ///< Of a test.
    bool opensPart = false;     ///< It starts a part of the calculation, whose lines are best kept together.
    size_t stage = 0;           ///< Of a row reduction: how many operations are done once this line is.
    bool isHeldBack = false;    ///< The lesson has not come to that stage yet.
};

using Working = std::vector<WorkingLine>;

/// Gives "#rrggbb" for a line, to colour its numbers in the TeX.
using ColorOfLine = std::function<std::string(size_t)>;

/// Evaluates a line again with its steps recorded. Empty for a line that has no value, or nothing to work out.
[[nodiscard]] Working explain(const Evaluation& evaluation, size_t line, const ColorOfLine& colorOf = {},
                              int digits = 4);

[[nodiscard]] Working withHeading(const std::string& heading, Working working);

/// One line a step, each after the indent.
[[nodiscard]] std::string plainText(const Working& working, std::string_view indent);

/// Where two number modes give different yes-or-no answers.
struct Disagreement {
    std::string summary;
    std::optional<size_t> step;           ///< In the float64 working: the first test that goes the other way.
    std::optional<WorkingLine> otherStep; ///< The same test in float32.
};

/// Whether float32 would give another yes-or-no answer for the line than this float64 evaluation does.
[[nodiscard]] std::optional<Disagreement> disagreementInFloat32(const Program& program, const Evaluation& evaluation,
                                                                size_t line, const ColorOfLine& colorOf = {});

} // namespace vecscope
