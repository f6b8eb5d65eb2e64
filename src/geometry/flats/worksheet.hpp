#pragma once

#include "geometry/numbers/calculator.hpp"
#include "geometry/shapes/linear_equations.hpp"

#include <span>

/// The files of this folder treat lines and planes as a course does: with the coefficients of their equations, where
/// an engine would have unit normals.
namespace vecscope {

/// Computes with lines and planes, and writes the steps that all their workings share.
class Worksheet : public Calculator<Traced> {
public:
    /// A vector that formulas can cite.
    struct Named {
        Vec value;
        std::string key;

        [[nodiscard]] std::string cited() const { return "{" + key + "}"; }
    };

    struct WorkedLine {
        Named point, direction;
    };

    /// A plane, or a line of z = 0 that is treated by its equation.
    struct WorkedPlane {
        Named normal; ///< The coefficients.
        Vec point;
        LinearEquation equation;
    };

    /// A coefficient, and the formula that it multiplies: "x", "·{A.0}", or nothing for a constant.
    struct Term {
        double coefficient = 0;
        std::string factor = {};
    };

    /// If `isPlanar`, everything lies in z = 0, and vectors are shown with two components.
    explicit Worksheet(const Arithmetic& arithmetic, bool isPlanar = false);

    [[nodiscard]] size_t dimensions() const { return isPlanar_ ? 2 : 3; }

    [[nodiscard]] Named point(int argument, std::string_view name, const glm::dvec3& position) const;
    [[nodiscard]] Named vector(int argument, std::string_view name, const glm::dvec3& v) const;
    [[nodiscard]] Named direction(int argument, std::string_view name, const Linear& linear) const;
    [[nodiscard]] WorkedLine line(int argument, std::string_view point, std::string_view name,
                                  const Linear& linear) const;
    /// Shows the equation, and under `normal`, unless that is empty, its coefficients.
    [[nodiscard]] WorkedPlane plane(int argument, std::string_view normal, const Plane& given) const;
    [[nodiscard]] WorkedPlane plane(int argument, std::string_view normal, const LinearEquation& equation,
                                    const glm::dvec3& point) const;

    Named letVector(std::string_view name, Formula formula, const Vec& v) const;
    Named letPoint(std::string_view name, Formula formula, const Vec& p) const;
    Named letOffset(std::string_view name, const Named& from, const Named& to) const;
    Named letCross(std::string_view name, const Named& a, const Named& b) const;
    /// The steps are cited as "{{a} · {b}}" and "{‖{a}‖}". A product that could be only rounding is 0.
    Traced letDot(const Named& a, const Named& b) const;
    Traced letLength(const Named& v) const;

    /// The left side of the equation at p, less its right side; 0 if that could be only rounding.
    [[nodiscard]] Traced excess(const WorkedPlane& plane, const Vec& p) const;
    /// Its formula, as in "2·{A.0} + {A.1} − 3".
    [[nodiscard]] std::string excessFormula(const WorkedPlane& plane, const Named& p) const;

    /// A formula for this number, which is shown as a number wherever it stands.
    [[nodiscard]] std::string numeral(double x, const char* form = ":value") const;
    /// "2x − y + 3": terms with coefficient 0 are left out, and so is a coefficient 1.
    [[nodiscard]] std::string sumOf(std::span<const Term> terms) const;

    void showEquation(std::string_view name, const LinearEquation& equation, int argument = -1) const;
    void showLine(std::string_view lead, const Linear& line) const;

    /// p + t·d, with 0 for a coordinate in which the two cancel.
    [[nodiscard]] Vec along(const Vec& p, const Traced& t, const Vec& d) const;
    [[nodiscard]] Traced settled(const Traced& x) const { return isZero(x) ? zero() : x; }

private:
    [[nodiscard]] VecN<Traced> shown(const Vec& v) const;

    std::vector<Step>* steps_;
    bool isPlanar_;
};

/// Whether its two points are far enough apart, in this number mode, to fix a line.
[[nodiscard]] bool hasDirection(const Linear& linear, NumberMode mode = NumberMode::Float64);

} // namespace vecscope
