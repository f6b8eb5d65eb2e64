#include "figure/depict/depict.hpp"
#include "value/records.hpp"

#include <glm/geometric.hpp>

namespace vecscope {
namespace {

/// How much of a ray to keep in the picture. With nothing else to frame, the picture would otherwise be of the world's
/// origin, which may be far away.
double shownLength(const Camera& camera, const JudgedClick& click) {
    constexpr double usualLength = 10;
    const Unprojection ray = unproject(camera, click.mouse).value_or(Unprojection());
    const double least = 3 * glm::distance(ray.near, camera.eye());
    const double length = std::max(least, std::min(0.8 * glm::length(camera.eye()), usualLength));
    return ray.far ? std::min(length, glm::distance(*ray.far, click.expected.origin)) : length;
}

/// Where the ray hits, and where the user's test says that it does.
void depictHits(Sketch& sketch, const JudgedClick& click) {
    const auto mark = [&](double t, std::string_view color, const char* label) {
        const glm::dvec3 hit = click.tested->origin + t * click.tested->direction;
        sketch.pen = {sketch.theme().named(color)};
        sketch.dot(hit);
        if (click.wrongT) sketch.layer().labels.push_back({label, sketch.pen.color, {{hit, click.tested->origin}}});
    };
    if (click.rightT) mark(*click.rightT, "green", "the right hit");
    if (click.wrongT) mark(*click.wrongT, "red", "your hit");
}

} // namespace

void depictDiagnosis(Sketch& sketch, const JudgedClicks& judged) {
    const Pen linePen = sketch.pen;
    const auto firstWrong =
        std::ranges::find_if(judged.clicks, [](const JudgedClick& c) { return c.wrong.has_value(); });
    const JudgedClick* labelled = firstWrong != judged.clicks.end() ? &*firstWrong : judged.clicks.data();
    for (const JudgedClick& click : judged.clicks) {
        sketch.pen = {sketch.theme().named("green")};
        sketch.endless(click.expected);
        if (&click == labelled) labelLastEndless(sketch, "the right ray");
        sketch.endless(CameraOutline{judged.camera, click.mouse});
        const double length = shownLength(judged.camera, click);
        sketch.frameAlso(click.expected.origin);
        sketch.frameAlso(click.expected.origin + length * click.expected.direction);
        if (click.wrong) {
            sketch.pen = {sketch.theme().named("red")};
            if (click.pointsAt) sketch.endless(CameraOutline{judged.camera, click.mouse, click.pointsAt});
            sketch.pen.dashed = true;
            sketch.endless(*click.wrong);
            if (&click == labelled) labelLastEndless(sketch, "your ray");
            // Within rounding of the eye, it would make the two the whole picture.
            sketch.widensPicture = false;
            sketch.dot(click.wrong->origin, 0.8);
            sketch.widensPicture = true;
            sketch.frameIfNear(click.wrong->origin);
            sketch.frameIfNear(click.wrong->origin + length * glm::normalize(click.wrong->direction));
        }
        if (click.tested) depictHits(sketch, click);
    }
    sketch.frameIfNear(judged.camera.eye());
    sketch.anchors.clear();
    sketch.pen = linePen;
    sketch.labelsItself = true;
}

} // namespace vecscope
