#pragma once

#include "language/diagnostic.hpp"

#include <cstdint>
#include <optional>

namespace vecscope {

/// Spans are within the statement's own text, so a statement means the same wherever it stands in its file.
struct Expr {
    enum class Kind {
        Number,
        Text,
        Template, ///< A text with live values: Text children, and between them the expressions to show.
        Name,
        Tuple,
        List,
        Comprehension, ///< The item, then its For and If clauses.
        For,           ///< `text` runs over the child.
        If,
        Call,  ///< Also a prefix or postfix operator, and "^".
        Chain, ///< Operands of one precedence, from the left. Each after the first has its operator as `role`.
        Field, ///< `text` of the child.
        Index,
        Equation, ///< Its two sides, in which x, y and z are the coordinates.
    };
    Kind kind = Kind::Number;
    Span span;
    Span textSpan; ///< Of the function's or field's name, or of the operator.
    std::string text;
    double number = 0;
    bool fromGlm = false;         ///< A call that was written with "glm::".
    bool fromNumPy = false;       ///< A call that was written with "np.", or the list within np.array(…).
    char suffix = '\0';           ///< C's suffix to a number, as in 0.5f.
    bool inConstructor = false;   ///< A number among the arguments of a GLSL or glm constructor.
    bool inMath = false;          ///< A live value that stands between dollar signs.
    bool isUnreadBrace = false;   ///< A Text in a Template, for a brace that looks like a live value but holds none.
    bool bindsVariables = false;  ///< A call whose named arguments are the variables of its first, as a curve's are.
    bool isMatrixLiteral = false; ///< A List of Lists that is written as [1 2; 3 4]. Its entries may be blocks.
    bool followsBar = false;      ///< An entry of one, as b is in [A | b].
    bool holdsIdentity = false;   ///< It is the name I, or has that among its parts.
    /// Set on a part of a loop or a function whose value stays the same while this many of the outer variables do.
    std::optional<std::uint32_t> variablesNeeded;
    std::string role; ///< A named argument's name, a style's key, an operand's operator, or a live value's format.
    Span roleSpan;
    std::vector<Expr> children;
};

/// A use of a name that the statement does not itself bind.
struct Reference {
    std::string name;
    bool isCall = false;
    Span span;
    bool callsVariable = false; ///< A call of a variable that the statement binds, or a ^T where it binds T.
};

/// The problem that a number has if the scene defines this name, or in any case if the name is empty.
struct RivalReading {
    std::string name;
    Problem problem;
};

struct Statement {
    enum class Kind { Definition, Expression, Function, Figure, View, Include };
    Kind kind = Kind::Expression;
    std::string text;
    std::string name; ///< Of a definition, a function or a further pane.
    Span nameSpan;
    std::vector<std::string> parameters;
    std::optional<Expr> value;
    std::vector<Expr> style; ///< Each has its key as `role`.
    std::optional<Span> styleSpan;
    std::vector<Reference> valueReferences;
    std::vector<Reference> styleReferences;
    std::vector<RivalReading> rivalReadings;
    std::optional<Problem> problem; ///< A syntax error. If it lies in the style, the value still stands.
};

constexpr size_t deepestNesting = 256;

/// What the rest of a scene settles about a statement that could be read in two ways.
struct SceneContext {
    bool isEquation = false;               ///< y = 2x + 1 defines nothing, since the scene has no x.
    bool definesT = false;                 ///< A^T may be a power.
    std::vector<std::string> transposed;   ///< A' and Aᵀ are names of their own only if the scene defines them.
    std::vector<std::string> factors;      ///< Values that are no functions, so that A(u + v) is a product.
    std::vector<std::string> ownFunctions; ///< The scene's own `curve` binds no variables.

    bool operator==(const SceneContext&) const = default;
};

/// Parses the text of one statement, as Outline finds them. Never fails: see Statement::problem.
[[nodiscard]] Statement parseStatement(std::string_view text, const SceneContext& context = {});

/// Where the first ', ′ or ᵀ in a name is, or else the name's size.
[[nodiscard]] size_t transposeMarkIn(std::string_view name);

/// x, y or z.
[[nodiscard]] bool isCoordinate(std::string_view name);

/// A coordinate, or a product of coordinates such as xy.
[[nodiscard]] bool isMadeOfCoordinates(std::string_view name);

/// Whether the built-in of this name takes a formula in its named arguments.
[[nodiscard]] bool takesFormula(std::string_view function);

} // namespace vecscope
