#include "eval/cameras.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

namespace vecscope {
namespace {

constexpr std::string_view testProgram =
    R"(// A picking test in the {convention} convention. It passes as it stands: put your own code in pickRay().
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

int main() {{
    int failures = 0;
{checks}    return failures;
}}
)";

std::string numbersOf(const glm::dmat4& m) {
    std::vector<std::string> columns;
    for (int i = 0; i < 4; ++i)
        columns.push_back(fmt::format("\n    {}, {}, {}, {}", m[i].x + 0.0, m[i].y + 0.0, m[i].z + 0.0, m[i].w + 0.0));
    return fmt::format("{}", fmt::join(columns, ","));
}

std::string braced(const glm::dvec3& v) { return fmt::format("{{{}, {}, {}}}", v.x, v.y, v.z); }

} // namespace

std::string testProgramFor(const JudgedClicks& judged) {
    using fmt::arg;
    const Camera& camera = judged.camera;
    const Viewport& viewport = camera.viewport;
    std::string checks;
    for (const JudgedClick& click : judged.clicks) {
        const glm::dvec3 near = unproject(camera, click.mouse).value_or(Unprojection()).near;
        checks += fmt::format(
            "    failures += check({}, {}, {},\n                      {},\n                      {});\n", click.mouse.x,
            click.mouse.y, braced(click.expected.origin), braced(near), braced(click.expected.direction));
    }
    return fmt::format(fmt::runtime(testProgram), arg("convention", camera.convention.title),
                       arg("view", numbersOf(camera.view)), arg("projection", numbersOf(camera.projection)),
                       arg("inverseView", numbersOf(camera.inverseView)),
                       arg("inverseProjection", numbersOf(camera.inverseProjection)),
                       arg("viewport", fmt::format("{}, {}, {}, {}", viewport.origin.x, viewport.origin.y,
                                                   viewport.size.x, viewport.size.y)),
                       arg("ndcY", camera.ySign() > 0 ? "2 * (mouseY - viewport[1]) / viewport[3] - 1"
                                                      : "1 - 2 * (mouseY - viewport[1]) / viewport[3]"),
                       arg("nearDepth", camera.nearDepth), arg("middleDepth", (camera.nearDepth + camera.farDepth) / 2),
                       arg("checks", checks));
}

} // namespace vecscope
