#pragma once

#include "base/overloaded.hpp"
#include "geometry/shapes/boxes.hpp"
#include "geometry/shapes/compounds.hpp"
#include "geometry/shapes/curved.hpp"
#include "geometry/shapes/flats.hpp"
#include "geometry/shapes/frustum.hpp"
#include "geometry/shapes/lines_and_planes.hpp"
#include "geometry/shapes/polyhedron.hpp"
#include "geometry/shapes/round_solids.hpp"

#include <string>

/// A shape of any kind. The functions here ask its form; form.hpp says what each fact means.
namespace vecscope {

/// A form in its own space, and the affine matrix, if any, that takes it into the world.
struct Shape {
    Form form;
    std::optional<glm::dmat4> model = std::nullopt;
};

/// The name in the language: "ray", "aabb", …
[[nodiscard]] std::string_view nameOf(const Form& form);

[[nodiscard]] inline bool isCurved(const Shape& shape) { return std::holds_alternative<Curved>(shape.form); }

/// Whether it has an inside.
[[nodiscard]] bool isSolid(const Form& form);
[[nodiscard]] bool isConvex(const Form& form);
[[nodiscard]] bool isRound(const Form& form);

/// The corners of an outline or a segment in order, or of a box with bit i of the index choosing the side along edge i.
/// A round shape, an unbounded one and a mesh have none.
[[nodiscard]] std::vector<glm::dvec3> cornersOf(const Form& form);

/// Any of the three kinds of box, as a corner and three edges.
[[nodiscard]] std::optional<Parallelepiped> asBox(const Form& form);

/// The same points as a form that has queries and a picture of its own.
[[nodiscard]] BasicForm basicFormOf(const Form& form);

/// Calls the visitor with the basic form's own type, for which it must have a case.
template <class Visitor> auto visitBasicForm(const Visitor& visitor, const Form& form) {
    return std::visit(Overloaded{
                          [&](const Linear& linear) { return visitor(linear); },
                          [&](const FlatForm& flat) { return std::visit(visitor, flat); },
                          [&](const SolidForm& solid) { return std::visit(visitor, solid); },
                          [&](const Mesh& mesh) { return visitor(mesh); },
                          [&](const Curved& curved) { return visitor(curved); },
                      },
                      basicFormOf(form));
}

[[nodiscard]] glm::dvec3 transformPoint(const glm::dmat4& m, const glm::dvec3& p);
[[nodiscard]] glm::dvec3 transformVector(const glm::dmat4& m, const glm::dvec3& v);
[[nodiscard]] Shape transformed(const glm::dmat4& m, const Shape& shape);

/// The same points as one plain form. None for a round shape that its matrix distorts, and for a moved mesh.
[[nodiscard]] std::optional<Form> worldForm(const Shape& shape);

/// The shape with its matrix applied where a plain form can hold the result, and otherwise the shape as it is.
[[nodiscard]] Shape simplified(const Shape& shape);

/// None where the matrix flattens space.
[[nodiscard]] std::optional<glm::dmat4> inverseOfAffine(const glm::dmat4& m);

} // namespace vecscope
