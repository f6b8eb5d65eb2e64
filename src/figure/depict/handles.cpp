// Finds the numbers in a line that can be dragged. It walks down the line's derivation, through products and lists, to
// the coordinates and radii that are written as plain numbers. Each becomes a handle that knows the matrix from those
// numbers to the world, so that a drag can be solved back into them. A parameter's HandleRole says where it lies.
#include "figure/depict/depict.hpp"
#include "geometry/algebra/matrices.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace vecscope {
namespace {

glm::dmat4 translationTo(const glm::dvec3& origin) { return glm::translate(glm::dmat4(1), origin); }
glm::dmat4 scalingBy(double factor) { return {glm::dmat3(factor)}; }

std::optional<glm::dvec3> positionIn(const Derivation* operand) {
    return operand != nullptr && operand->value ? positionOf(*operand->value) : std::nullopt;
}

const Derivation* operandWith(const Derivation& call, HandleRole role) {
    const auto found = std::ranges::find(call.operands, role, &Derivation::role);
    return found != call.operands.end() ? &*found : nullptr;
}

/// The argument in this slot, if its parameter takes a position and it is a single one.
std::optional<glm::dvec3> positionArgument(const Derivation& call, size_t slot) {
    const Derivation* operand = call.argument(slot);
    return operand != nullptr && operand->isPosition ? positionIn(operand) : std::nullopt;
}

/// Where an entry of a matrix is written: in brackets by rows, or in a constructor by columns. Null if it is not.
const Derivation* writtenEntry(const Derivation& matrix, const Matrix& m, size_t row, size_t column) {
    const auto& operands = matrix.operands;
    if (matrix.kind == Expr::Kind::List && operands.size() == m.rows && operands[row].operands.size() == m.columns)
        return &operands[row].operands[column];
    if (matrix.is(Builtin::Kind::MatrixConstructor) && operands.size() == m.entries.size())
        return &operands[column * m.rows + row];
    return nullptr;
}

/// A handle that has no numbers yet, for a position.
Handle positionHandle(const glm::dmat4& worldFromNumbers, std::string_view name) {
    return {.worldFromNumbers = glm::dmat4x3(worldFromNumbers), .name = std::string(name)};
}

/// The same for an arrow.
Handle arrowHandle(const glm::dmat4& worldFromNumbers, std::string_view name) {
    return {.worldFromNumbers = glm::dmat4x3(worldFromNumbers), .name = std::string(name), .isDirection = true};
}

/// `worldFromLocal` is always the product of the transforms that stand in front of an expression.
class HandleFinder {
public:
    std::vector<Handle> handles;

    void addValue(const Derivation& expr, const glm::dmat4& worldFromLocal, const Placing& placing) {
        if (!expr.value) return;
        const bool isArrow = typeOf(*expr.value) == Type::Vector && placing.use == Use::Value;
        const bool dragsArguments = expr.builtin != nullptr && expr.builtin->dragsArguments;
        if (expr.is(Builtin::Kind::Product) && expr.operands.size() == 2) {
            const auto transform = transformIn(expr.operands[0]);
            if (!transform) return;
            // A matrix does not translate an arrow.
            if (isArrow) addValue(expr.operands[1], worldFromLocal * glm::dmat4(glm::dmat3(*transform)), placing);
            else addValue(expr.operands[1], worldFromLocal * *transform, Placing());
        } else if (const auto* matrix = referred<Matrix>(*expr.value)) {
            addColumns(expr, *matrix, placing);
        } else if (expr.kind == Expr::Kind::List) {
            for (const Derivation& item : expr.operands) addValue(item, worldFromLocal, placing);
        } else if (isArrow) {
            addCoordinates(expr,
                           arrowHandle(translationTo(placing.tail) * worldFromLocal * scalingBy(placing.scale), "tip"));
        } else if (positionOf(*expr.value) && placing.use != Use::Pixel && !dragsArguments) {
            addCoordinates(expr, positionHandle(worldFromLocal, "point"));
        } else if (expr.kind == Expr::Kind::Call) {
            for (const Derivation& operand : expr.operands) addArgument(expr, operand, worldFromLocal, placing);
        }
    }

    /// Completes the handle for numbers that are written out as (x, y, z), point(…) or vec3(…), or for a list of such.
    void addCoordinates(const Derivation& expr, Handle handle) {
        const bool isPoint = expr.is(Builtin::Kind::PointConstructor);
        if (expr.kind == Expr::Kind::List || (isPoint && expr.operands.size() == 1)) {
            for (const Derivation& item : expr.operands) addCoordinates(item, handle);
            return;
        }
        const auto numbers = positionIn(&expr);
        const auto isNumber = [](const Derivation& part) { return part.value && typeOf(*part.value) == Type::Number; };
        const bool isSpelledOut =
            expr.kind == Expr::Kind::Tuple || isPoint || expr.is(Builtin::Kind::VectorConstructor);
        if (!isSpelledOut || !numbers || expr.operands.size() < 2 || !std::ranges::all_of(expr.operands, isNumber))
            return;
        handle.numbers = *numbers;
        for (size_t i = 0; i < expr.operands.size(); ++i) {
            // Named arguments may come in any order. The parts of a tuple have no slots.
            const Derivation& part = expr.operands[i];
            if (part.kind == Expr::Kind::Number) handle.spans.at(part.slot.value_or(i)) = part.span;
        }
        add(std::move(handle));
    }

private:
    void add(Handle handle) {
        if (std::ranges::any_of(handle.spans, [](const auto& span) { return span.has_value(); }) &&
            isFinite(handle.position()))
            handles.push_back(std::move(handle));
    }

    void addColumns(const Derivation& expr, const Matrix& m, const Placing& placing) {
        if (m.rows < 2 || m.rows > 3 || m.columns > 3) return;
        for (size_t column = 0; column < m.columns; ++column) {
            Handle handle = arrowHandle(translationTo(placing.tail) * scalingBy(placing.scale),
                                        "column " + std::to_string(column + 1));
            handle.column = column;
            if (expr.is(Builtin::Kind::MatrixConstructor) && expr.operands.size() == m.columns)
                addCoordinates(expr.operands[column], handle);
            handle.numbers = toVec3(columnOf(m, column));
            for (size_t row = 0; row < m.rows; ++row) {
                const Derivation* entry = writtenEntry(expr, m, row, column);
                if (entry != nullptr && entry->kind == Expr::Kind::Number) handle.spans.at(row) = entry->span;
            }
            add(std::move(handle));
        }
    }

    void addArgument(const Derivation& call, const Derivation& operand, const glm::dmat4& worldFromLocal,
                     const Placing& placing) {
        const std::string_view name = operand.parameter;
        if (operand.isPosition) return addCoordinates(operand, positionHandle(worldFromLocal, name));
        const auto origin = positionArgument(call, 0);
        switch (operand.role) {
        case HandleRole::VectorFromPosition:
            if (origin) addCoordinates(operand, arrowHandle(worldFromLocal * translationTo(*origin), name));
            break;
        case HandleRole::VectorFromTail:
            addCoordinates(operand, arrowHandle(translationTo(placing.tail) * worldFromLocal, name));
            break;
        case HandleRole::RotationAxis: addCoordinates(operand, arrowHandle(translationTo(placing.tail), name)); break;
        case HandleRole::BoxCorner:
            if (origin)
                addCoordinates(operand,
                               positionHandle(worldFromLocal * translationTo(*origin) * orientationOf(call), "corner"));
            break;
        case HandleRole::BallRadius:
        case HandleRole::DiscRadius:
        case HandleRole::TubeRadius:
        case HandleRole::BaseRadius: addRadius(call, operand, worldFromLocal); break;
        case HandleRole::Orientation:
        case HandleRole::None: break;
        }
    }

    static glm::dmat4 orientationOf(const Derivation& call) {
        const Derivation* rotation = operandWith(call, HandleRole::Orientation);
        return (rotation != nullptr ? transformIn(*rotation) : std::nullopt).value_or(glm::dmat4(1));
    }

    void addRadius(const Derivation& call, const Derivation& radius, const glm::dmat4& worldFromLocal) {
        if (radius.kind != Expr::Kind::Number || !radius.value || typeOf(*radius.value) != Type::Number) return;
        const bool isOfBase = radius.role == HandleRole::BaseRadius;
        const auto start = positionArgument(call, isOfBase ? 1 : 0);
        const auto end = positionArgument(call, isOfBase ? 0 : 1);
        if (!start) return;
        const glm::dvec3 usualAxis(0, 0, 1);
        glm::dvec3 axis = usualAxis;
        if (end) axis = *end - *start;
        if (radius.role == HandleRole::DiscRadius)
            axis = positionIn(operandWith(call, HandleRole::VectorFromPosition)).value_or(usualAxis);
        const glm::dvec3 center = end && !isOfBase ? (*start + *end) / 2.0 : *start;
        const glm::dmat4 localFromCircle =
            frameOf({center, 1, axis == glm::dvec3(0) ? usualAxis : glm::normalize(axis)});
        add({.worldFromNumbers = glm::dmat4x3(worldFromLocal * localFromCircle),
             .numbers = {std::get<Number>(*radius.value).value, 0, 0},
             .spans = {radius.span},
             .name = std::string(radius.parameter),
             .isRadius = true,
             .turnsFreely = !end && radius.role != HandleRole::DiscRadius});
    }
};

} // namespace

std::optional<glm::dmat4> transformIn(const Derivation& operand) {
    if (!operand.value) return std::nullopt;
    if (const auto* q = std::get_if<Quaternion>(&*operand.value)) return toMat4(rotationMatrix(*q));
    if (const auto* k = std::get_if<Number>(&*operand.value)) return glm::dmat4(glm::dmat3(k->value));
    const auto* m = referred<Matrix>(*operand.value);
    const bool isAffine = m != nullptr && m->rows == m->columns &&
                          (m->rows < 4 || (m->rows == 4 && std::ranges::equal(rowOf(*m, 3), Vector{0, 0, 0, 1})));
    return isAffine ? std::optional(toMat4(*m)) : std::nullopt;
}

Handle facing(Handle handle, const glm::dmat3& viewBasis) {
    if (!handle.isRadius) return handle;
    // The direction in the handle's own space that shows longest, leaning to the right of the picture.
    const glm::dmat3 linear(handle.worldFromNumbers);
    const glm::dvec3 right = viewBasis[0] * linear;
    const glm::dvec3 depth = viewBasis[2] * linear;
    glm::dvec3 along = handle.turnsFreely ? right : glm::dvec3(-depth.y, depth.x, 0);
    if (glm::length(along) < 1e-6 * glm::length(depth)) along = {right.x, right.y, 0};
    if (!(glm::length(along) > 0)) return handle;
    handle.worldFromNumbers[0] = linear * glm::normalize(glm::dot(along, right) < 0 ? -along : along);
    return handle;
}

std::vector<Handle> handlesOf(const Line& line, const Placing& placing) {
    HandleFinder finder;
    finder.addValue(line.outcome->derivation, glm::dmat4(1), placing);
    finder.addCoordinates(line.styleOutcome->derivation, positionHandle(glm::dmat4(1), "tail"));
    return std::move(finder.handles);
}

} // namespace vecscope
