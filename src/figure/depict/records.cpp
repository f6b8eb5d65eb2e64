#include "value/records.hpp"
#include "figure/depict/depict.hpp"
#include "geometry/algebra/eigenvalues.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/algebra/subspaces.hpp"
#include "notation/tex.hpp"

#include <fmt/format.h>

#include <utility>

namespace vecscope {
namespace {

double numberIn(const Record& record, std::string_view field) { return std::get<Number>(record[field]).value; }

void depictGrid(Sketch& sketch, const Record& grid) {
    const auto matrix = std::any_cast<glm::dmat4>(grid.payload);
    const int n = static_cast<int>(numberIn(grid, "n"));
    const int dimensions = static_cast<int>(numberIn(grid, "dimensions"));
    const int layers = dimensions == 3 ? n : 0;
    const Pen own = sketch.pen;
    for (int axis = 0; axis < dimensions; ++axis) {
        for (int i = -n; i <= n; ++i) {
            for (int k = -layers; k <= layers; ++k) {
                glm::dvec3 middle(0);
                middle[(axis + 1) % dimensions] = i;
                if (dimensions == 3) middle[(axis + 2) % 3] = k;
                const glm::dvec3 reach = glm::dmat3(1)[axis] * static_cast<double>(n);
                const bool isAxis = i == 0 && k == 0;
                sketch.pen.color = own.color.mixed(sketch.theme().background, isAxis ? 0.15 : 0.55);
                sketch.stroke(transformPoint(matrix, middle - reach), transformPoint(matrix, middle + reach),
                              isAxis ? 0.66 : 0.5);
                if (!sketch.layer().primitives.strokes.empty())
                    sketch.layer().primitives.strokes.back().showsWhenHidden = false;
            }
        }
    }
    sketch.pen = own;
    sketch.offer({transformPoint(matrix, {n, n, layers}), glm::dvec3(matrix[3])});
}

void depictFrame(Sketch& sketch, const Record& frame, const Placing& placing) {
    constexpr std::array<std::string_view, 3> colors{"red", "green", "blue"};
    const auto matrix = std::any_cast<glm::dmat4>(frame.payload);
    const glm::dvec3 origin = glm::dvec3(matrix[3]) + placing.tail;
    const Pen own = sketch.pen;
    sketch.dot(origin, 0.8);
    const auto atOrigin = sketch.anchors;
    for (int i = 0; i < static_cast<int>(numberIn(frame, "dimensions")); ++i) {
        sketch.pen.color = sketch.theme().named(colors.at(i));
        sketch.anchors.clear();
        sketch.arrow(origin, origin + glm::dvec3(matrix[i]) * placing.scale, 0.85);
        if (!sketch.isCrowd())
            sketch.layer().labels.push_back(
                {std::string(1, static_cast<char>('x' + i)) + "′", sketch.pen.color, sketch.anchors});
    }
    sketch.anchors = atOrigin;
    sketch.pen = own;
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
    }
    sketch.anchors.clear();
}

/// The axes of the ellipse that the unit circle becomes.
void depictSingularValues(Sketch& sketch, const Matrix& u, const List& values) {
    sketch.labelsItself = true;
    for (size_t i = 0; i < values.size() && u.rows >= 2 && u.rows <= 3; ++i) {
        sketch.arrow({}, toVec3(columnOf(u, i)) * std::get<Number>(values[i]).value);
        sketch.layer().labels.push_back(
            {fmt::format("$σ_{0} u_{0}$", i + 1), sketch.pen.color, std::exchange(sketch.anchors, {})});
    }
}

} // namespace

void labelLastEndless(Sketch& sketch, std::string markup) {
    sketch.layer().endless.back().label = sketch.layer().labels.size();
    sketch.layer().labels.push_back({std::move(markup), sketch.pen.color});
}

void depictRecord(Sketch& sketch, const Record& record, const Placing& placing) {
    if (record.kind == "grid") depictGrid(sketch, record);
    if (record.kind == "frame") depictFrame(sketch, record, placing);
    if (std::any_cast<JudgedClicks>(&record.payload) != nullptr) depictDiagnosis(sketch, record);
    if (const auto* space = std::any_cast<Subspace>(&record.payload)) depictSubspace(sketch, *space, placing);
    if (const auto* pairs = std::any_cast<std::vector<Eigenpair>>(&record.payload)) depictEigen(sketch, *pairs);
    if (record.kind == "svd")
        depictSingularValues(sketch, *referred<Matrix>(record["u"]), *referred<List>(record["s"]));
    if (record.kind == "text") {
        const glm::dvec3 at = std::get<Point>(record["position"]).position;
        sketch.frameAlso(at);
        sketch.layer().labels.push_back({withThemeColors(std::get<std::string>(record["text"]), sketch.theme()),
                                         sketch.pen.color,
                                         {{at, at, 0, true}},
                                         {},
                                         glm::dvec2(0)});
    }
    if (const auto* camera = std::any_cast<Camera>(&record.payload)) {
        sketch.dot(camera->eye());
        sketch.endless(CameraOutline{*camera});
        sketch.layer().leavesThePlane = true;
    }
}

} // namespace vecscope
