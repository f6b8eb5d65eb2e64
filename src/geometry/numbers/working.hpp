#pragma once

#include "geometry/numbers/number_mode.hpp"
#include "geometry/numbers/vec.hpp"

#include <string>
#include <string_view>
#include <vector>

namespace vecscope {

/// The numbers that a step produced. Those of an equation are a, b, c and d of ax + by + cz = d, and the index of its
/// subject or −1. Those of a line are a point's and then a direction's.
struct Quantity {
    enum class Kind { Number, Angle, Vector, Interval, Quaternion, Matrix, Equation, Line };
    Kind kind = Kind::Number;
    size_t columns = 1; ///< Of a matrix, whose numbers run by rows.
    std::vector<double> numbers;
    size_t columnsBeforeBar = 0;     ///< Of an augmented matrix.
    std::vector<size_t> pivots = {}; ///< Of a matrix in a row reduction: the column of each row's pivot so far.
};

/// Where a step lies in the world, so that it can be lit up.
struct Mark {
    enum class Kind { Dot, Arrow, Segment, Bar };
    Kind kind = Kind::Dot;
    glm::dvec3 from{};
    glm::dvec3 to{};
    int lane = 0;              ///< Bars along one ray are set side by side.
    std::string slabName = {}; ///< Of a bar that spans a slab: "x", "cap", … Empty for any other mark.

    [[nodiscard]] bool isSlab() const { return !slabName.empty(); }
};

/// How the two sides of a test should compare.
enum class Is { AtMost, Equal, Unequal, AtLeast, Greater };

/// How a step gets its value. Any text converts to one, as a formula that the numbers can be put into.
struct Formula {
    std::string_view text;
    bool isProse = false;

    Formula(const char* formula) : text(formula) {}
    Formula(std::string_view formula) : text(formula) {}
    Formula(const std::string& formula) : text(formula) {}
};

/// Words in place of a formula. They may hold the names of earlier steps, as in "the vector part of {q}".
inline Formula prose(std::string_view words) {
    Formula formula(words);
    formula.isProse = true;
    return formula;
}

/// One line of an algorithm's working. In a formula, "{a}" and "{a.1}" stand for an earlier step and its component.
/// "{a:value}" is always written as the number, and "{a:term}" too, but never in brackets.
/// A remark may also show the number of an earlier step: "{k:value}" as it is, "{k:operand}" in brackets if it is
/// negative or a fraction, and "{k:factor}" as an operand with a dot after it, or not at all if it is 1.
struct Step {
    enum class Kind {
        Operand, ///< A whole argument, which may be shown under the user's name for it.
        Given,   ///< A part of an argument.
        Let,
        Test,
        Remark,
        Statement, ///< An equation that is written once, with no value.
        Aside,     ///< Not shown: it only names a number for a remark.
    };
    Kind kind = Kind::Let;
    std::string name; ///< "key=shown" is shown one way and referred to in another, so that formulas can be shared.
    std::string formula;
    Quantity value;
    int argument = -1;       ///< Which argument an operand or a given comes from.
    Is relation = Is::Equal; ///< What a test asks.
    bool passed = false;
    double margin = 0;           ///< How far apart the two sides of a test are.
    bool isProse = false;        ///< The formula is words.
    bool nameIsFormula = false;  ///< The name is typeset as a formula even though it refers to no step, as "cos θ" is.
    bool suitsFractions = false; ///< On paper, this method is worked in fractions when its input is whole numbers.
    std::vector<Mark> marks;
};

/// "₁₂" for 12.
inline std::string subscript(size_t number) {
    constexpr std::string_view digits = "₀₁₂₃₄₅₆₇₈₉";
    return (number > 9 ? subscript(number / 10) : "") + std::string(digits.substr(3 * (number % 10), 3));
}

/// How a query is to compute, and where it records its steps if they are wanted.
struct Arithmetic {
    NumberMode mode = NumberMode::Float64;
    std::vector<Step>* steps = nullptr;
};

} // namespace vecscope
