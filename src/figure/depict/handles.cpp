#include "figure/depict/depict.hpp"
#include "geometry/algebra/matrices.hpp"

#include <glm/ext/matrix_transform.hpp>

namespace vecscope {
namespace {

using ExprKind = Expr::Kind;

glm::dmat4 movedTo(const glm::dvec3& origin) { return glm::translate(glm::dmat4(1), origin); }

std::optional<glm::dvec3> positionIn(const Derivation* operand) {
    return operand != nullptr && operand->value ? positionOf(*operand->value) : std::nullopt;
}

class HandleFinder {
public:
    std::vector<Handle> handles;

    /// A whole value, which `frame` places in the world.
    void value(const Derivation& d, const glm::dmat4& frame, const Placing& placing) {
        if (!d.value) return;
        const bool isArrow = typeOf(*d.value) == Type::Vector && placing.use == Use::Value;
        if (d.isCall("*") && d.operands.size() == 2) {
            const auto transform = transformIn(d.operands[0]);
            if (transform)
                value(d.operands[1], frame * (isArrow ? glm::dmat4(glm::dmat3(*transform)) : *transform),
                      isArrow ? placing : Placing());
        } else if (typeOf(*d.value) == Type::Matrix) {
            columns(d, placing);
        } else if (d.kind == ExprKind::List) {
            for (const Derivation& item : d.operands) value(item, frame, placing);
        } else if (isArrow) {
            triple(d, movedTo(placing.tail) * frame * glm::dmat4(glm::dmat3(placing.scale)), "tip", true);
        } else if (positionOf(*d.value) && placing.use != Use::Pixel && !d.isCall("closest") &&
                   !d.isCall("barycentric")) {
            triple(d, frame, "point", false);
        } else if (d.kind == ExprKind::Call) {
            arguments(d, frame, placing);
        }
    }

    /// Numbers written out as (x, y, z), point(…) or vec3(…).
    void triple(const Derivation& d, const glm::dmat4& frame, std::string_view role, bool isDirection) {
        const bool isConstructor = d.isCall("point") || d.isCall("vec2") || d.isCall("vec3");
        if (d.kind == ExprKind::List || (d.isCall("point") && d.operands.size() == 1)) {
            for (const Derivation& item : d.operands) triple(item, frame, role, isDirection);
            return;
        }
        const auto numbers = positionIn(&d);
        const auto isNumber = [](const Derivation& part) { return part.value && typeOf(*part.value) == Type::Number; };
        if ((d.kind != ExprKind::Tuple && !isConstructor) || !numbers || d.operands.size() < 2 ||
            !std::ranges::all_of(d.operands, isNumber))
            return;
        Handle handle{glm::dmat4x3(frame), *numbers, {}, std::string(role), {}, false, isDirection};
        for (size_t i = 0; i < d.operands.size(); ++i) {
            const Derivation& part = d.operands[i];
            if (part.kind == ExprKind::Number)
                handle.spans.at(d.isCall("point") ? static_cast<size_t>(part.parameter[0] - 'x') : i) = part.span;
        }
        add(std::move(handle));
    }

private:
    void add(Handle handle) {
        if (std::ranges::any_of(handle.spans, [](const auto& span) { return span.has_value(); }) &&
            isFinite(handle.position()))
            handles.push_back(std::move(handle));
    }

    void columns(const Derivation& d, const Placing& placing) {
        const Matrix& m = *referred<Matrix>(d.value.value_or(Value()));
        const glm::dmat4 frame = movedTo(placing.tail) * glm::dmat4(glm::dmat3(placing.scale));
        if (m.rows < 2 || m.rows > 3 || m.columns > 3) return;
        const bool isConstructor = d.kind == ExprKind::Call && d.operation.starts_with("mat");
        for (size_t column = 0; column < m.columns; ++column) {
            const std::string role = "column " + std::to_string(column + 1);
            if (isConstructor && d.operands.size() == m.columns) triple(d.operands[column], frame, role, true);
            Handle handle{glm::dmat4x3(frame), toVec3(columnOf(m, column)), {}, role, {}, false, true};
            for (size_t row = 0; row < m.rows; ++row) {
                const Derivation* entry = d.kind == ExprKind::List && d.operands.size() == m.rows &&
                                                  d.operands[row].operands.size() == m.columns
                                              ? &d.operands[row].operands[column]
                                          : isConstructor && d.operands.size() == m.entries.size()
                                              ? &d.operands[column * m.rows + row]
                                              : nullptr;
                if (entry != nullptr && entry->kind == ExprKind::Number) handle.spans.at(row) = entry->span;
            }
            add(std::move(handle));
        }
    }

    void arguments(const Derivation& call, const glm::dmat4& frame, const Placing& placing) {
        constexpr std::array<std::string_view, 4> fromTheTail{"parallelogram", "parallelepiped", "angle",
                                                              "signed_angle"};
        const auto first = std::ranges::find_if(call.operands, &Derivation::isPosition);
        const auto origin = first != call.operands.end() ? positionIn(&*first) : std::nullopt;
        for (const Derivation& operand : call.operands) {
            if (operand.isPosition) {
                triple(operand, frame, operand.parameter, false);
            } else if (operand.parameter == "radius") {
                radius(call, operand, frame);
            } else if (operand.parameter == "half_size" && origin) {
                const Derivation* rotation = call.operand("rotation");
                triple(operand,
                       frame * movedTo(*origin) *
                           (rotation != nullptr ? transformIn(*rotation) : std::nullopt).value_or(glm::dmat4(1)),
                       "corner", false);
            } else if (origin && (operand.parameter == "direction" || operand.parameter == "normal" ||
                                  operand.parameter == "velocity")) {
                triple(operand, frame * movedTo(*origin), operand.parameter, true);
            } else if (std::ranges::find(fromTheTail, call.operation) != fromTheTail.end() &&
                       operand.parameter != "axis") {
                triple(operand, movedTo(placing.tail) * frame, operand.parameter, true);
            } else if (call.isCall("rotation") && operand.parameter == "axis") {
                triple(operand, movedTo(placing.tail), "axis", true);
            }
        }
    }

    void radius(const Derivation& call, const Derivation& operand, const glm::dmat4& frame) {
        if (operand.kind != ExprKind::Number || !operand.value) return;
        const auto at = [&](std::string_view parameter) { return positionIn(call.operand(parameter)); };
        const auto start = call.isCall("cone") ? at("base")
                           : at("a")           ? at("a")
                           : at("center")      ? at("center")
                                               : at("position");
        const auto end = call.isCall("cone") ? at("apex") : at("b");
        if (!start) return;
        const glm::dvec3 axis = end ? *end - *start : at("normal").value_or(glm::dvec3(0, 0, 1));
        const glm::dvec3 center = end && !call.isCall("cone") ? (*start + *end) / 2.0 : *start;
        const bool isBall = !end && !call.isCall("circle");
        const glm::dmat4 own = frameOf({center, 1, axis == glm::dvec3(0) ? glm::dvec3(0, 0, 1) : glm::normalize(axis)});
        Handle handle{glm::dmat4x3(frame * own),
                      {std::get<Number>(*operand.value).value, 0, 0},
                      {operand.span},
                      "radius",
                      {},
                      true};
        handle.turnsFreely = isBall;
        add(std::move(handle));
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
    const glm::dmat3 own(handle.worldFromNumbers);
    const glm::dvec3 right = viewBasis[0] * own;
    const glm::dvec3 depth = viewBasis[2] * own;
    glm::dvec3 along = handle.turnsFreely ? right : glm::dvec3(-depth.y, depth.x, 0);
    if (glm::length(along) < 1e-6 * glm::length(depth)) along = {right.x, right.y, 0};
    if (!(glm::length(along) > 0)) return handle;
    handle.worldFromNumbers[0] = own * glm::normalize(glm::dot(along, right) < 0 ? -along : along);
    return handle;
}

std::vector<Handle> handlesOf(const Line& line, const Placing& placing) {
    HandleFinder finder;
    finder.value(line.outcome->derivation, glm::dmat4(1), placing);
    finder.triple(line.styleOutcome->derivation, glm::dmat4(1), "tail", false);
    return std::move(finder.handles);
}

} // namespace vecscope
