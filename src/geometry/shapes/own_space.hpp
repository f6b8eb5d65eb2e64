#pragma once

#include "geometry/numbers/calculator.hpp"
#include "geometry/shapes/shapes.hpp"

/// A query on a shape that a matrix has placed may be answered in the shape's own space.
namespace vecscope {

/// A vector through the linear part of a matrix, in the calculator's numbers.
template <class S> Vec3<S> mappedBy(const Calculator<S>& calc, const glm::dmat4& m, const Vec3<S>& v) {
    const auto row = [&](int i) { return dot(calc.input(glm::dvec3(m[0][i], m[1][i], m[2][i])), v); };
    return {row(0), row(1), row(2)};
}

/// The translation goes first, so that a point near a distant shape keeps its digits.
template <class S> Vec3<S> pointInOwnSpace(const Calculator<S>& calc, const glm::dmat4& model,
                                           const glm::dmat4& inverse, const Vec3<S>& p) {
    return mappedBy(calc, inverse, p - calc.input(glm::dvec3(model[3])));
}

inline size_t stepCount(const Arithmetic& arithmetic) {
    return arithmetic.steps != nullptr ? arithmetic.steps->size() : 0;
}

/// Takes the marks of the steps from `firstStep` on into the world.
inline void moveMarks(const Arithmetic& arithmetic, size_t firstStep, const glm::dmat4& model) {
    for (size_t i = firstStep; i < stepCount(arithmetic); ++i) {
        for (Mark& mark : (*arithmetic.steps)[i].marks) {
            mark.from = transformPoint(model, mark.from);
            mark.to = transformPoint(model, mark.to);
        }
    }
}

/// For the steps of a part of a query, whose operands are not the query's own arguments.
inline void forgetArguments(const Arithmetic& arithmetic, size_t firstStep) {
    for (size_t i = firstStep; i < stepCount(arithmetic); ++i) (*arithmetic.steps)[i].argument = -1;
}

/// For a query that was answered with its two arguments the other way round.
inline void swapArguments(const Arithmetic& arithmetic, size_t firstStep) {
    for (size_t i = firstStep; i < stepCount(arithmetic); ++i) {
        int& argument = (*arithmetic.steps)[i].argument;
        if (argument >= 0) argument = 1 - argument;
    }
}

} // namespace vecscope
