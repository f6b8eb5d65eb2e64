#include "eval/cameras.hpp"
#include "figure/depict.hpp"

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
                sketch.stroke(transformPoint(matrix, middle - reach), transformPoint(matrix, middle + reach), isAxis ? 0.8 : 0.5);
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
        if (!sketch.isCrowd()) sketch.layer().labels.push_back({std::string(1, static_cast<char>('x' + i)) + "′", sketch.pen.color, sketch.anchors});
    }
    sketch.anchors = atOrigin;
    sketch.pen = own;
}

void depictDiagnosis(Sketch& sketch, const Record& record) {
    const auto& [camera, clicks] = std::any_cast<const JudgedClicks&>(record.payload);
    const Pen own = sketch.pen;
    for (const JudgedClick& click : clicks) {
        sketch.pen = {sketch.theme().named("green")};
        sketch.endless(click.expected);
        sketch.endless(Frustum{camera, click.mouse});
        if (&click == clicks.data()) sketch.layer().labels.push_back({"the right ray", sketch.pen.color});
        if (!click.wrong) continue;
        sketch.pen = {sketch.theme().named("red"), {}, {}, true};
        sketch.endless(*click.wrong);
        if (&click == clicks.data()) sketch.layer().endless.back().label = (sketch.layer().labels.push_back({"your ray", sketch.pen.color}), 1);
        sketch.dot(click.wrong->origin, 0.8);
    }
    sketch.frameIfNear(camera.eye());
    sketch.anchors.clear();
    sketch.pen = own;
    sketch.labelsItself = true;
}

} // namespace

void depictRecord(Sketch& sketch, const Record& record, const Placing& placing) {
    if (record.kind == "grid") depictGrid(sketch, record);
    if (record.kind == "frame") depictFrame(sketch, record, placing);
    if (record.kind == "diagnosis") depictDiagnosis(sketch, record);
    if (record.kind == "text") {
        const glm::dvec3 at = std::get<Point>(record["position"]).position;
        sketch.frameAlso(at);
        sketch.layer().labels.push_back({std::get<std::string>(record["text"]), sketch.pen.color, {{at, at, 0, true}}, {}, glm::dvec2(0)});
    }
    if (const auto* camera = std::any_cast<Camera>(&record.payload)) {
        sketch.dot(camera->eye());
        sketch.endless(Frustum{*camera});
        sketch.layer().leavesThePlane = true;
    }
}

} // namespace vecscope
