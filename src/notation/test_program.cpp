#include "notation/test_program.hpp"

#include "geometry/queries/intersection.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace vecscope {
namespace {

constexpr std::string_view testProgram =
    R"(// A picking test in the {convention} convention. Put your own code in {functions}.
#include <cmath>
#include <cstdio>

// In memory order, as glm and DirectXMath both keep them: the translation is in [12], [13] and [14].
double view[16] = {{{view}}};
double projection[16] = {{{projection}}};
double inverseView[16] = {{{inverseView}}};
double inverseProjection[16] = {{{inverseProjection}}};
const double viewport[4] = {{{viewport}}}; // x, y, width, height

struct Vec {{
    double x, y, z;
}};
struct Ray {{
    Vec origin, direction;
}};

Vec minus(Vec a, Vec b) {{ return {{a.x - b.x, a.y - b.y, a.z - b.z}}; }}
double dot(Vec a, Vec b) {{ return a.x * b.x + a.y * b.y + a.z * b.z; }}

Vec transformPoint(const double* m, Vec p) {{
    const double w = m[3] * p.x + m[7] * p.y + m[11] * p.z + m[15];
    return {{(m[0] * p.x + m[4] * p.y + m[8] * p.z + m[12]) / w, (m[1] * p.x + m[5] * p.y + m[9] * p.z + m[13]) / w,
            (m[2] * p.x + m[6] * p.y + m[10] * p.z + m[14]) / w}};
}}

Ray pickRay(double mouseX, double mouseY) {{
    const double x = 2 * (mouseX - viewport[0]) / viewport[2] - 1;
    const double y = {ndcY};
    const Vec nearPoint = transformPoint(inverseView, transformPoint(inverseProjection, {{x, y, {nearDepth}}}));
    const Vec beyond = transformPoint(inverseView, transformPoint(inverseProjection, {{x, y, {middleDepth}}}));
    return {{nearPoint, minus(beyond, nearPoint)}};
}}

// The sine of the angle between them, or 1 if they point apart or are not numbers.
double deviation(Vec a, Vec b) {{
    const Vec across = {{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}};
    return dot(a, b) > 0 ? std::sqrt(dot(across, across) / (dot(a, a) * dot(b, b))) : 1;
}}

int check(double mouseX, double mouseY, Vec start, Vec nearPoint, Vec direction) {{
    const Ray ray = pickRay(mouseX, mouseY);
    const Vec fromStart = minus(ray.origin, start), fromNear = minus(ray.origin, nearPoint);
    const double offset = std::sqrt(std::fmin(dot(fromStart, fromStart), dot(fromNear, fromNear)));
    const bool passed = deviation(ray.direction, direction) < 1e-4 && offset < 1e-4 * (1 + std::sqrt(dot(start, start)));
    std::printf("%s: click (%g, %g) should give the direction (%g, %g, %g)\n", passed ? "passed" : "FAILED", mouseX, mouseY,
                direction.x, direction.y, direction.z);
    return passed ? 0 : 1;
}}
{hitPart}
int main() {{
    int failures = 0;
{checks}    return failures;
}}
)";

constexpr std::string_view hitProgram = R"(
// A box runs from a to b. A ball has its centre at a and the radius b.x. A plane passes through a with the normal b.
enum Kind {{ Box, Ball, Triangle, Plane, Other }};
struct Target {{
    Kind kind;
    Vec a, b, c;
    double model[16], inverseModel[16];
}};
Target targets[] = {{{targets}}};

Vec cross(Vec a, Vec b) {{ return {{a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x}}; }}

// The t at which a ray first meets a target, or -1 for a miss.
double hitTest(Ray ray, const Target& target) {{
    const Vec o = transformPoint(target.inverseModel, ray.origin);
    const Vec d = minus(transformPoint(target.inverseModel, ray.direction), transformPoint(target.inverseModel, {{0, 0, 0}}));
    const Vec s = minus(o, target.a);
    double enter = -HUGE_VAL, leave = HUGE_VAL;
    if (target.kind == Box) {{
        const Vec e = minus(target.b, o);
        const double low[] = {{-s.x, -s.y, -s.z}}, high[] = {{e.x, e.y, e.z}}, step[] = {{d.x, d.y, d.z}};
        for (int i = 0; i < 3; ++i) {{
            if (step[i] == 0 && (low[i] > 0 || high[i] < 0)) return -1;
            if (step[i] == 0) continue;
            enter = std::fmax(enter, std::fmin(low[i] / step[i], high[i] / step[i]));
            leave = std::fmin(leave, std::fmax(low[i] / step[i], high[i] / step[i]));
        }}
    }} else if (target.kind == Ball) {{
        const double square = dot(s, d) * dot(s, d) - dot(d, d) * (dot(s, s) - target.b.x * target.b.x);
        if (square < 0) return -1;
        enter = (-dot(s, d) - std::sqrt(square)) / dot(d, d);
        leave = (-dot(s, d) + std::sqrt(square)) / dot(d, d);
    }} else if (target.kind == Triangle || target.kind == Plane) {{
        const Vec ab = minus(target.b, target.a), ac = minus(target.c, target.a);
        const Vec normal = target.kind == Plane ? target.b : cross(ab, ac);
        if (dot(d, normal) == 0) return -1;
        const double u = dot(d, cross(s, ac)) / dot(d, normal), v = dot(d, cross(ab, s)) / dot(d, normal);
        if (target.kind == Triangle && (u < 0 || v < 0 || u + v > 1)) return -1;
        enter = leave = -dot(s, normal) / dot(d, normal);
    }} else {{
        return -1; // There is no test here for other shapes, so their checks fail until you add yours.
    }}
    return enter > leave || leave < 0 ? -1 : enter >= 0 ? enter : leave;
}}

int checkHit(Ray ray, double rightT) {{
    double nearest = -1;
    for (const Target& target : targets) {{
        const double t = hitTest(ray, target);
        if (t >= 0 && (nearest < 0 || t < nearest)) nearest = t;
    }}
    const bool passed = std::fabs(nearest - rightT) <= 1e-4 * std::fabs(rightT);
    std::printf("%s: the hit should be at t = %g, and is at %g (-1 is a miss)\n", passed ? "passed" : "FAILED", rightT, nearest);
    return passed ? 0 : 1;
}}
)";

std::string numbersOf(const glm::dmat4& m) {
    std::vector<std::string> columns;
    for (int i = 0; i < 4; ++i)
        columns.push_back(fmt::format("\n    {}, {}, {}, {}", m[i].x + 0.0, m[i].y + 0.0, m[i].z + 0.0, m[i].w + 0.0));
    return fmt::format("{}", fmt::join(columns, ","));
}

std::string braced(const glm::dvec3& v) { return fmt::format("{{{}, {}, {}}}", v.x, v.y, v.z); }

/// The rows of the test's table for one shape. Of a mesh it takes the triangles that the clicks hit.
std::string targetRows(const Shape& shape, std::span<const JudgedClick> clicks) {
    const auto row = [&](std::string_view kind, const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c = {},
                         const glm::dmat4& inner = glm::dmat4(1)) {
        const glm::dmat4 model = shape.model.value_or(glm::dmat4(1)) * inner;
        return fmt::format("\n  {{{}, {}, {}, {}, {{{}}}, {{{}}}}},", kind, braced(a), braced(b), braced(c),
                           numbersOf(model), numbersOf(inverseOfAffine(model).value_or(glm::dmat4(1))));
    };
    if (const auto* box = std::get_if<Aabb>(&shape.form)) return row("Box", box->min, box->max);
    if (const auto box = asBox(shape.form))
        return row("Box", glm::dvec3(0), glm::dvec3(1), {}, {{box->a, 0}, {box->b, 0}, {box->c, 0}, {box->origin, 1}});
    if (const auto* ball = std::get_if<Sphere>(&shape.form)) return row("Ball", ball->center, {ball->radius, 0, 0});
    if (const auto* plane = std::get_if<Plane>(&shape.form)) return row("Plane", plane->point, plane->normal);
    if (const auto* t = std::get_if<Triangle>(&shape.form)) return row("Triangle", t->a, t->b, t->c);
    std::string rows;
    const auto* mesh = std::get_if<Mesh>(&shape.form);
    for (const JudgedClick& click : mesh != nullptr ? clicks : std::span<const JudgedClick>()) {
        const Intersection hit = click.tested ? intersect({*click.tested}, shape) : Intersection();
        if (!hit.hit || !hit.index) continue;
        const Triangle t = mesh->triangle(*hit.index);
        rows += row("Triangle", t.a, t.b, t.c);
    }
    return rows.empty() ? row("Other", {}, {}) : rows;
}

} // namespace

std::string testProgramFor(const JudgedClicks& judged) {
    using fmt::arg;
    const Camera& camera = judged.camera;
    const Rect& viewport = camera.viewport;
    std::string checks;
    for (const JudgedClick& click : judged.clicks) {
        const glm::dvec3 near = unproject(camera, click.mouse).value_or(Unprojection()).near;
        checks += fmt::format(
            "    failures += check({}, {}, {},\n                      {},\n                      {});\n", click.mouse.x,
            click.mouse.y, braced(click.expected.origin), braced(near), braced(click.expected.direction));
    }
    std::string targets;
    for (const Shape& shape : judged.targets) targets += targetRows(shape, judged.clicks);
    for (const JudgedClick& click : judged.clicks) {
        if (!click.tested) continue;
        checks += fmt::format("    failures += checkHit({{{},\n                          {}}}, {});\n",
                              braced(click.tested->origin), braced(click.tested->direction), click.rightT.value_or(-1));
    }
    return fmt::format(
        fmt::runtime(testProgram), arg("functions", targets.empty() ? "pickRay()" : "pickRay() and hitTest()"),
        arg("hitPart", targets.empty() ? "" : fmt::format(fmt::runtime(hitProgram), arg("targets", targets))),
        arg("convention", camera.convention.title), arg("view", numbersOf(camera.view)),
        arg("projection", numbersOf(camera.projection)), arg("inverseView", numbersOf(camera.inverseView)),
        arg("inverseProjection", numbersOf(camera.inverseProjection)),
        arg("viewport",
            fmt::format("{}, {}, {}, {}", viewport.origin.x, viewport.origin.y, viewport.size.x, viewport.size.y)),
        arg("ndcY", camera.ySign() > 0 ? "2 * (mouseY - viewport[1]) / viewport[3] - 1"
                                       : "1 - 2 * (mouseY - viewport[1]) / viewport[3]"),
        arg("nearDepth", camera.nearDepth), arg("middleDepth", (camera.nearDepth + camera.farDepth) / 2),
        arg("checks", checks));
}

} // namespace vecscope
