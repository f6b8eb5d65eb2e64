#pragma once

#include "eval/evaluation.hpp"
#include "figure/depict/sketch.hpp"

/// How each kind of value is drawn.
namespace vecscope {

/// What the rest of the scene, and the line's style, say about one value.
struct Placing {
    glm::dvec3 tail{}; ///< Where a vector, an angle or a parallelogram starts.
    bool hasTail = false;
    double scale = 1;
    Use use = Use::Value;
    std::optional<double> time;
    std::optional<size_t> particle = {};                    ///< Just this one of a simulation.
    double stage = std::numeric_limits<double>::infinity(); ///< How many operations of a row reduction are done.
};

void depictValue(Sketch& sketch, const Value& value, const Placing& placing);
void depictShape(Sketch& sketch, const Shape& shape);
void depictRecord(Sketch& sketch, const Record& record, const Placing& placing);
void depictDiagnosis(Sketch& sketch, const JudgedClicks& judged);

/// Gives the ray, line or plane that was added last a label, which may stand anywhere along it.
void labelLastEndless(Sketch& sketch, std::string markup);

/// A dashed line, whose middle is offered for the label.
void markDistance(Sketch& sketch, const glm::dvec3& from, const glm::dvec3& to);

/// `first` and `second` are what was intersected, if the line says.
void depictResult(Sketch& sketch, const Intersection& result, const Shape* first, const Shape* second);

/// Adds the marks of a line's outermost call, for the item at `index` if it maps over lists.
/// False if they take the place of the value's own depiction.
bool depictCall(Sketch& sketch, const Derivation& call, const Value& value, std::optional<size_t> index,
                Placing& placing);

enum class SlabNames { Hidden, Shown };

/// The places of a step of a working.
void depictMarks(Sketch& sketch, std::span<const Mark> marks, SlabNames slabNames = SlabNames::Hidden);

[[nodiscard]] std::vector<Handle> handlesOf(const Line& line, const Placing& placing);

/// The matrix, the rotation or the factor that a product starts with.
[[nodiscard]] std::optional<glm::dmat4> transformIn(const Derivation& operand);

/// The frame that puts the unit circle in z = 0 onto this one.
[[nodiscard]] glm::dmat4 frameOf(const Circle& circle);

} // namespace vecscope
