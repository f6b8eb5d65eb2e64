#include "figure/depict/linear_algebra.hpp"

#include "figure/depict/depict.hpp"
#include "geometry/algebra/matrices.hpp"
#include "notation/hand_writer.hpp"
#include "notation/tex.hpp"

#include <fmt/format.h>

#include <numbers>
#include <numeric>
#include <utility>

namespace vecscope {
namespace {

/// The normal and the right side of a row.
glm::dvec4 equationInRow(const HandMatrix& m, size_t row) {
    const auto entry = [&](size_t column) { return m(row, column).value().real(); };
    return {entry(0), entry(1), m.columns == 4 ? entry(2) : 0, entry(m.columns - 1)};
}

/// The point of it that is nearest to `to`. None where the left side is 0.
std::optional<glm::dvec3> footOnEquation(const glm::dvec4& equation, const glm::dvec3& to) {
    const glm::dvec3 normal(equation);
    const glm::dvec3 foot = to + normal * ((equation.w - glm::dot(normal, to)) / glm::dot(normal, normal));
    return isFinite(foot) ? std::optional(foot) : std::nullopt;
}

/// The solutions stay the same at every stage, and so does what is framed. Gives the point to draw the rows about.
glm::dvec3 depictSolutions(Sketch& sketch, const HandMatrix& first) {
    const Matrix system = realPartOf(first);
    const auto all =
        solutionsOf(resized(system, system.rows, system.columns - 1), columnOf(system, system.columns - 1));
    const glm::dvec3 center = all ? toVec3(all->origin) : glm::dvec3(0);
    for (size_t row = 0; row < first.rows; ++row) {
        if (const auto foot = footOnEquation(equationInRow(first, row), {})) sketch.frameIfNear(*foot);
    }
    // The rows turn about the solution, so it needs room on every side.
    const double margin = std::max(0.6 * glm::length(center), center == glm::dvec3(0) || !all ? 2.0 : 0.0);
    for (const double side : {-margin, margin})
        sketch.frameAlso(center + side * glm::dvec3(1, 1, system.columns == 4 ? 1 : 0));
    sketch.pen.color = sketch.theme().ink;
    if (all && all->basis.empty()) sketch.dot(center, 1.2);
    if (all && all->basis.size() == 1 && system.columns == 4)
        sketch.endless(Linear::between(center, center + glm::normalize(toVec3(all->basis[0])), Linear::Kind::Line));
    return center;
}

} // namespace

void depictReduction(Sketch& sketch, const RowReduction& reduction, double stage) {
    constexpr std::array<std::string_view, 5> colors{"red", "blue", "green", "orange", "purple"};
    const HandMatrix& first = reduction.stages[0];
    const size_t unknowns = first.columnsBeforeBar;
    if (unknowns < 2 || unknowns > 3 || unknowns + 1 != first.columns) return;
    sketch.labelsItself = true;
    sketch.layer().leavesThePlane = sketch.layer().leavesThePlane || unknowns == 3;
    const Pen linePen = sketch.pen;
    const glm::dvec3 center = depictSolutions(sketch, first);

    stage = std::min(stage, static_cast<double>(reduction.operations.size()));
    const auto nearest = static_cast<size_t>(std::lround(stage));
    const auto before = static_cast<size_t>(stage);
    // An equation keeps its colour when its row is swapped.
    std::vector<size_t> givenRows(first.rows);
    std::iota(givenRows.begin(), givenRows.end(), 0);
    for (const RowOperation& done : std::span(reduction.operations).first(nearest)) {
        if (done.isSwap) std::swap(givenRows[done.row], givenRows[done.other]);
    }
    const HandWriter write(first, 3);
    const HandMatrix& shown = reduction.stages[nearest];
    for (size_t row = 0; row < shown.rows; ++row) {
        glm::dvec4 equation = equationInRow(shown, row);
        const double share = stage - static_cast<double>(before);
        if (const RowOperation* next = share > 0 ? &reduction.operations[before] : nullptr;
            next != nullptr && !next->isSwap && next->row == row) {
            const double factor = share * (next->factor / next->own).value().real();
            equation = equationInRow(reduction.stages[before], row) +
                       factor * equationInRow(reduction.stages[before], next->other);
        }
        const auto foot = footOnEquation(equation, center);
        if (!foot) continue;
        const glm::dvec3 normal = glm::normalize(glm::dvec3(equation));
        sketch.pen.color = sketch.theme().named(colors.at(givenRows[row] % colors.size()));
        if (unknowns == 3) sketch.endless(Plane{*foot, normal});
        else sketch.endless(Linear::between(*foot, *foot + glm::dvec3(-normal.y, normal.x, 0), Linear::Kind::Line));
        labelLastEndless(sketch, "$" + write.equation(shown, row).tex + "$");
    }
    sketch.pen = linePen;
    sketch.anchors.clear();
}

void depictRotationScaling(Sketch& sketch, const RotationScaling& form) {
    constexpr int segments = 96;
    constexpr double reach = 2;
    // An eigenvector has no length of its own, so the ellipse gets a usual one.
    const glm::dvec3 first = toVec3(columnOf(form.p, 0));
    const glm::dvec3 second = toVec3(columnOf(form.p, 1));
    const double size = reach * std::numbers::sqrt2 / std::hypot(glm::length(first), glm::length(second));
    const auto pointAt = [&](double angle, double radius) {
        return (first * std::cos(angle) + second * std::sin(angle)) * size * radius;
    };
    std::vector<glm::dvec3> ellipse;
    std::vector<glm::dvec3> spiral;
    for (int i = 0; i < segments; ++i) {
        const double share = static_cast<double>(i) / (segments - 1);
        ellipse.push_back(pointAt(2 * std::numbers::pi * i / segments, 1));
        spiral.push_back(pointAt(share * form.angle, std::pow(form.scale, share)));
    }
    const auto label = [&](std::string markup, const Anchor& anchor) {
        sketch.layer().labels.push_back({std::move(markup), sketch.pen.color, {anchor}});
    };
    sketch.labelsItself = true;
    const bool wasDashed = std::exchange(sketch.pen.dashed, true);
    sketch.polyline(ellipse, true, 0.6);
    sketch.pen.dashed = wasDashed;
    sketch.polyline(spiral, false, 0.6);
    sketch.arrow({}, spiral.front());
    sketch.arrow({}, spiral.back());
    label("$u$", {spiral.front(), {}});
    label("image of $u$", {spiral.back(), {}});
    const Notation brief{.digits = 3};
    label(
        fmt::format("$r = {},\\ θ = {}$", texValue(Number{form.scale}, brief), texValue(angleValue(form.angle), brief)),
        {spiral[segments / 2], {}});
    sketch.anchors.clear();
}

} // namespace vecscope
