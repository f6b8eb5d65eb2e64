#include "base/overloaded.hpp"
#include "figure/depict/caption.hpp"
#include "figure/depict/depict.hpp"
#include "figure/depict/linear_algebra.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/algebra/subspaces.hpp"
#include "notation/tex.hpp"

#include <fmt/format.h>

#include <utility>

namespace vecscope {
namespace {

void depictGrid(Sketch& sketch, const Lattice& grid) {
    const int n = grid.reach;
    const int layers = grid.dimensions == 3 ? n : 0;
    const Pen linePen = sketch.pen;
    for (int axis = 0; axis < grid.dimensions; ++axis) {
        for (int i = -n; i <= n; ++i) {
            for (int k = -layers; k <= layers; ++k) {
                glm::dvec3 middle(0);
                middle[(axis + 1) % grid.dimensions] = i;
                if (grid.dimensions == 3) middle[(axis + 2) % 3] = k;
                const glm::dvec3 half = glm::dmat3(1)[axis] * static_cast<double>(n);
                const bool isAxis = i == 0 && k == 0;
                sketch.pen.color = linePen.color.mixed(sketch.theme().background, isAxis ? 0.15 : 0.55);
                sketch.stroke(transformPoint(grid.worldFromLocal, middle - half),
                              transformPoint(grid.worldFromLocal, middle + half), isAxis ? 0.66 : 0.5);
                if (!sketch.layer().primitives.strokes.empty())
                    sketch.layer().primitives.strokes.back().showsWhenHidden = false;
            }
        }
    }
    sketch.pen = linePen;
    sketch.offer({transformPoint(grid.worldFromLocal, {n, n, layers}), glm::dvec3(grid.worldFromLocal[3])});
}

void depictAxes(Sketch& sketch, const Axes& axes, const Placing& placing) {
    constexpr std::array<std::string_view, 3> colors{"red", "green", "blue"};
    constexpr std::array<std::string_view, 3> names{"x′", "y′", "z′"};
    const glm::dvec3 origin = glm::dvec3(axes.worldFromLocal[3]) + placing.tail;
    const Pen linePen = sketch.pen;
    sketch.dot(origin, 0.8);
    const auto anchorsAtOrigin = sketch.anchors;
    for (int i = 0; i < axes.dimensions; ++i) {
        sketch.pen.color = sketch.theme().named(colors.at(i));
        sketch.anchors.clear();
        sketch.arrow(origin, origin + glm::dvec3(axes.worldFromLocal[i]) * placing.scale, 0.85);
        if (!sketch.isCrowd())
            sketch.layer().labels.push_back({std::string(names.at(i)), sketch.pen.color, sketch.anchors});
    }
    sketch.anchors = anchorsAtOrigin;
    sketch.pen = linePen;
}

void depictText(Sketch& sketch, const TextAtPoint& text) {
    sketch.frameAlso(text.position);
    const std::string markup = withThemeColors(text.markup, sketch.theme());
    sketch.layer().labels.push_back({.markup = markup,
                                     .color = sketch.pen.color,
                                     .anchors = {{.at = text.position, .from = text.position, .centered = true}},
                                     .offset = glm::dvec2(0),
                                     .symbol = symbolNamedBy(markup)});
}

void depictCamera(Sketch& sketch, const Camera& camera) {
    sketch.dot(camera.eye());
    sketch.endless(CameraOutline{camera});
    sketch.layer().leavesThePlane = true;
}

void depictSubspace(Sketch& sketch, const Subspace& space, const Placing& placing) {
    if (space.origin.size() < 2 || space.origin.size() > 3) return;
    const glm::dvec3 origin = toVec3(space.origin) + placing.tail;
    const auto along = [&](size_t i) { return glm::normalize(toVec3(space.basis[i])); };
    // The picture stays 2D, or 3D, while the dimension changes.
    sketch.layer().leavesThePlane = sketch.layer().leavesThePlane || space.origin.size() == 3;
    if (space.basis.empty()) return sketch.dot(origin, 1.3);
    const Vector foot = projectOnto(space, Vector(space.origin.size()));
    sketch.frameIfNear(toVec3(foot) + placing.tail);
    if (space.basis.size() == 1) sketch.endless(Linear::between(origin, origin + along(0), Linear::Kind::Line));
    else if (space.basis.size() == 2) sketch.endless(Plane{origin, glm::normalize(glm::cross(along(0), along(1)))});
    else sketch.endless(WholeSpace());
}

/// The line of each real eigenvector, with its value.
void depictEigen(Sketch& sketch, const std::vector<Eigenpair>& pairs) {
    if (pairs.size() < 2 || pairs.size() > 3) return;
    sketch.labelsItself = sketch.pen.dashed = true;
    sketch.layer().leavesThePlane = sketch.layer().leavesThePlane || pairs.size() == 3;
    for (const Eigenpair& pair : pairs) {
        if (!pair.vector || pair.isRepeat) continue;
        sketch.endless(Linear::between({}, toVec3(*pair.vector), Linear::Kind::Line));
        labelLastEndless(sketch, "$λ = " + texValue(Number{pair.real}, {NumberMode::Float64, 3}) + "$");
        sketch.layer().labels.back().symbol = "λ";
    }
    sketch.anchors.clear();
}

/// The axes of the ellipse that the unit circle becomes.
void depictSingularValues(Sketch& sketch, const SingularValues& svd) {
    sketch.labelsItself = true;
    if (svd.u.rows < 2 || svd.u.rows > 3) return;
    for (size_t i = 0; i < svd.s.size(); ++i) {
        sketch.arrow({}, toVec3(columnOf(svd.u, i)) * svd.s[i]);
        const std::string symbol = fmt::format("σ_{0} u_{0}", i + 1);
        sketch.layer().labels.push_back({.markup = "$" + symbol + "$",
                                         .color = sketch.pen.color,
                                         .anchors = std::exchange(sketch.anchors, {}),
                                         .symbol = symbol});
    }
}

} // namespace

void labelLastEndless(Sketch& sketch, std::string markup) {
    sketch.layer().endless.back().label = sketch.layer().labels.size();
    sketch.layer().labels.push_back({std::move(markup), sketch.pen.color});
}

void depictRecord(Sketch& sketch, const Record& record, const Placing& placing) {
    std::visit(Overloaded{
                   [&](const SceneCamera& held) { depictCamera(sketch, held.camera); },
                   [](const ScreenPoint&) {}, // A pixel has no place in the world.
                   [&](const Subspace& space) { depictSubspace(sketch, space, placing); },
                   [](const WrittenFlat&) {}, // These two are only formulas.
                   [](const WrittenCurved&) {},
                   [&](const Eigensystem& system) {
                       if (system.turn) depictRotationScaling(sketch, *system.turn);
                       else depictEigen(sketch, system.pairs);
                   },
                   [&](const RotationScaling& form) { depictRotationScaling(sketch, form); },
                   [&](const RowReduction& reduction) { depictReduction(sketch, reduction, placing.stage); },
                   [&](const SingularValues& svd) { depictSingularValues(sketch, svd); },
                   [](const Factorization&) {}, // Each factor can be drawn by itself.
                   [&](const Lattice& grid) { depictGrid(sketch, grid); },
                   [&](const Axes& axes) { depictAxes(sketch, axes, placing); },
                   [&](const TextAtPoint& text) { depictText(sketch, text); },
                   [](const Task&) {}, // It stands under the picture.
                   [&](const JudgedClicks& judged) { depictDiagnosis(sketch, judged); },
                   [](const JudgedAim&) {}, // It is only words.
               },
               record.content);
}

} // namespace vecscope
