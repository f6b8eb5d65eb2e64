#include "picking/camera.hpp"

#include "geometry/algebra/elimination.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/numbers/calculator.hpp"

#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

namespace vecscope {
namespace {

/// The NDC z of the near plane and of the far plane.
glm::dvec2 depthRange(bool reversedZ, const Convention& convention) {
    const double low = convention.depthFromZero ? 0 : -1;
    return reversedZ ? glm::dvec2(1, low) : glm::dvec2(low, 1);
}

/// Reversing an orthographic projection's depth changes the same sign as building it for the other hand does, and most
/// libraries offer both hands. What tells the two apart is that a camera's box lies in front of it.
bool isReversedOrthographic(const glm::dmat4& projection, const Convention& convention) {
    const double forward = convention.looksAlongPlusZ ? 1 : -1;
    const glm::dvec2 distances = forward * (depthRange(false, convention) - projection[3].z) / projection[2].z;
    const bool looksReversed = distances.x > distances.y;
    return looksReversed ? distances.x + distances.y > -0.5 * (distances.x - distances.y) : distances.y < 0;
}

/// Takes a projection that looks along +z with y up to the convention's own axes.
glm::dmat4 inConvention(glm::dmat4 projection, const Convention& convention) {
    if (!convention.looksAlongPlusZ) projection[2] = 0.0 - projection[2];
    for (int column = 0; column < 4 && convention.ndcYDown; ++column) projection[column].y = 0.0 - projection[column].y;
    return projection;
}

template <class S> VecN<S> times(const Calculator<S>& calc, const glm::dmat4& m, const VecN<S>& v) {
    return VecN<S>::generate(4, [&](size_t row) {
        const auto entry = [&](int column) { return calc.input(m[column][static_cast<int>(row)]); };
        return entry(0) * v[0] + entry(1) * v[1] + entry(2) * v[2] + entry(3) * v[3];
    });
}

template <class S> Vec3<S> xyz(const VecN<S>& v) { return {v[0], v[1], v[2]}; }
template <class S> VecN<S> withW(const Vec3<S>& v, const S& w) { return {v.x, v.y, v.z, w}; }
template <class S> glm::dvec4 toVec4(const VecN<S>& v) { return {toDouble(xyz(v)), toDouble(v[3])}; }

template <class S> std::pair<VecN<S>, VecN<S>> givenViewport(const Calculator<S>& calc, const Rect& viewport) {
    const VecN<S> corner = calc.given(0, "corner", Vector{viewport.origin.x, viewport.origin.y});
    return {corner, calc.given(0, "size", Vector{viewport.size.x, viewport.size.y})};
}

/// The shortcut of Direct3D's samples, which holds for a centred frustum.
template <class S> void showClassicForm(const Calculator<S>& calc, const Camera& camera, const VecN<S>& ndc) {
    const glm::dmat4& p = camera.projection;
    if (!calc.recording() || !camera.convention.rowVectors || !camera.isPerspective || p[2].x != 0 || p[2].y != 0 ||
        p[0].x * p[1].y == 0)
        return;
    calc.remark("the classic form gives the same direction with no inverse");
    const S p11 = calc.given(0, "P₁₁", p[0].x);
    const S p22 = calc.given(0, "P₂₂", p[1].y);
    calc.let("classic", "({ndc.0} / {P₁₁}, {ndc.1} / {P₂₂}, 1)", Vec3<S>{ndc[0] / p11, ndc[1] / p22, calc.one()});
}

/// The number with the fewest decimal digits that lies within the error bound of x.
double roundestWithin(Bounded x) {
    if (x.value == 0 || !std::isfinite(x.value)) return x.value;
    for (int digits = 1; digits <= 12; ++digits) {
        const int exponent = digits - 1 - static_cast<int>(std::floor(std::log10(std::abs(x.value))));
        const double power = std::pow(10.0, std::abs(exponent));
        const double rounded =
            exponent >= 0 ? std::round(x.value * power) / power : std::round(x.value / power) * power;
        if (std::abs(rounded - x.value) <= x.error) return rounded;
    }
    return x.value;
}

/// The two ends of the frustum's edge through a corner of the picture, in view space.
std::optional<std::array<glm::dvec3, 2>> frustumEdge(const Camera& camera, const glm::dvec2& ndc,
                                                     std::optional<double> farDistance) {
    const glm::dvec4 rawNear = camera.inverseProjection * glm::dvec4(ndc, camera.nearDepth, 1);
    const glm::dvec4 rawFar = camera.inverseProjection * glm::dvec4(ndc, camera.farDepth, 1);
    const glm::dvec3 near = glm::dvec3(rawNear) / rawNear.w;
    if (!camera.isPerspective) {
        const glm::dvec3 far = glm::dvec3(rawFar) / rawFar.w;
        if (!farDistance) return std::array{near, far};
        const glm::dvec3 forward = glm::normalize(far - near);
        const double length = *farDistance - glm::dot(near, forward);
        return length > 0 ? std::optional(std::array{near, near + length * forward}) : std::nullopt;
    }
    // A point's clip w is its distance along the line of sight, times the length of the projection's last row. The w
    // that comes back through the inverse is the reciprocal of that.
    const glm::dvec3 lastRow(glm::transpose(camera.projection)[3]);
    const double scale = glm::length(lastRow);
    const glm::dvec3 eye = glm::dvec3(camera.inverseProjection[2]) / camera.inverseProjection[2].w;
    const double nearDistance = glm::dot(near - eye, lastRow / scale);
    if (!farDistance) {
        // This w is a small difference of large terms, so the matrix holds only some digits of the far distance. The
        // roundest distance that fits them is the one that was typed.
        const double distance = 1 / (scale * rawFar.w);
        const double terms =
            std::abs(camera.inverseProjection[2].w * camera.farDepth) + std::abs(camera.inverseProjection[3].w);
        farDistance = roundestWithin({distance, std::abs(distance * terms / rawFar.w) * 8 * unitRoundoff});
    }
    if (!(nearDistance > 0 && *farDistance > nearDistance)) return std::nullopt;
    return std::array{near, eye + (near - eye) / nearDistance * *farDistance};
}

} // namespace

std::optional<glm::dmat4> lookAt(const glm::dvec3& eye, const glm::dvec3& target, const glm::dvec3& up,
                                 const Convention& convention) {
    const Calculator<Bounded> calc({});
    if (isZero(cross(calc.input(target) - calc.input(eye), calc.input(up)))) return std::nullopt;
    const glm::dvec3 forward = glm::normalize(target - eye);
    const glm::dvec3 rightHandedRight = glm::normalize(glm::cross(forward, up));
    const glm::dmat3 rotation = glm::transpose(
        glm::dmat3(convention.leftHandedWorld ? -rightHandedRight : rightHandedRight,
                   glm::cross(rightHandedRight, forward), convention.looksAlongPlusZ ? forward : -forward));
    glm::dmat4 view(rotation);
    view[3] = glm::dvec4(-(rotation * eye), 1);
    return view;
}

glm::dmat4 perspective(double fovY, double aspect, double near, double far, bool reversedZ,
                       const Convention& convention) {
    // NDC z = a + b / distance, with a and b chosen to put the two planes at the ends of the range.
    const glm::dvec2 depth = depthRange(reversedZ, convention);
    const double a = std::isinf(far) ? depth.y : (depth.y * far - depth.x * near) / (far - near);
    const double b = (depth.x - depth.y) * near * (std::isinf(far) ? 1 : far / (far - near));
    const double scale = 1 / std::tan(fovY / 2);
    return inConvention({{scale / aspect, 0, 0, 0}, {0, scale, 0, 0}, {0, 0, a, 1}, {0, 0, b, 0}}, convention);
}

glm::dmat4 orthographic(const glm::dvec3& low, const glm::dvec3& high, bool reversedZ, const Convention& convention) {
    const glm::dvec2 depth = depthRange(reversedZ, convention);
    const glm::dvec3 from{-1, -1, depth.x};
    const glm::dvec3 to{1, 1, depth.y};
    const glm::dvec3 scale = (to - from) / (high - low);
    return inConvention(
        {{scale.x, 0, 0, 0}, {0, scale.y, 0, 0}, {0, 0, scale.z, 0}, {(from * high - to * low) / (high - low), 1}},
        convention);
}

std::optional<Camera> makeCamera(const glm::dmat4& view, const glm::dmat4& projection, const Rect& viewport,
                                 const Convention& convention, std::optional<glm::dvec2> window) {
    const auto inverseView = inverseOf(toMatrix(view));
    const auto inverseProjection = inverseOf(toMatrix(projection));
    if (!inverseView || !inverseProjection) return std::nullopt;
    Camera camera{view, projection, toMat4(*inverseView), toMat4(*inverseProjection), viewport, window, convention};
    if (viewport.size.y < 0) {
        camera.viewport = {viewport.origin + glm::dvec2(0, viewport.size.y), {viewport.size.x, -viewport.size.y}};
        camera.convention.ndcYDown = false;
    }
    camera.isPerspective = projection[2].w != 0;
    camera.reversedZ = camera.isPerspective ? projection[3].z > 0 : isReversedOrthographic(projection, convention);
    const glm::dvec2 depth = depthRange(camera.reversedZ, convention);
    camera.nearDepth = depth.x;
    camera.farDepth = depth.y;
    // The depth at infinity is at the far end of the range, or short of it where an epsilon was put in.
    camera.infinite = camera.isPerspective && (projection[2].z / projection[2].w - depth.y) * (depth.y - depth.x) <= 0;
    return camera;
}

std::optional<Unprojection> unproject(const Camera& camera, const glm::dvec2& mouse, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&]<class S>(const Calculator<S>& calc) -> std::optional<Unprojection> {
        const bool rows = camera.convention.rowVectors;
        const S one = calc.one();
        const VecN<S> pixel = calc.operand(1, "pixel", Vector{mouse.x, mouse.y});
        const auto [corner, size] = givenViewport(calc, camera.viewport);
        const VecN<S> uv = calc.let("uv", "(({pixel.0} − {corner.0}) / {size.0}, ({pixel.1} − {corner.1}) / {size.1})",
                                    VecN<S>{(pixel[0] - corner[0]) / size[0], (pixel[1] - corner[1]) / size[1]});
        const VecN<S> ndc =
            calc.let("ndc", camera.ySign() > 0 ? "(2·{uv.0} − 1, 2·{uv.1} − 1)" : "(2·{uv.0} − 1, 1 − 2·{uv.1})",
                     VecN<S>{uv[0] + uv[0] - one, (uv[1] + uv[1] - one) * calc.constant(camera.ySign())});

        const S nearDepth = calc.given(0, "near depth", camera.nearDepth);
        const VecN<S> clip =
            calc.let("clip", "({ndc.0}, {ndc.1}, {near depth}, 1)", VecN<S>{ndc[0], ndc[1], nearDepth, one});
        const VecN<S> raw =
            calc.let("h", rows ? "{clip}·P⁻¹" : "P⁻¹·{clip}", times(calc, camera.inverseProjection, clip));
        if (toDouble(raw[3]) == 0) return std::nullopt;
        const Vec3<S> viewNear = calc.let("view", "({h.0} / {h.3}, {h.1} / {h.3}, {h.2} / {h.3})", xyz(raw) / raw[3]);
        showClassicForm(calc, camera, ndc);

        const auto inWorld = [&](const VecN<S>& inView) {
            const VecN<S> image = times(calc, camera.inverseView, inView);
            return xyz(image) / image[3];
        };
        const Vec3<S> near =
            calc.let("near", rows ? "({view}, 1)·V⁻¹" : "V⁻¹·({view}, 1)", inWorld(withW(viewNear, one)));
        calc.markDot(near);

        // How the view point moves as the depth grows. Unlike far − near, this holds for an infinite projection.
        const VecN<S> deeper =
            times(calc, camera.inverseProjection,
                  VecN<S>{calc.zero(), calc.zero(), calc.constant(camera.farDepth - camera.nearDepth), calc.zero()});
        const Vec3<S> along = (xyz(deeper) - viewNear * deeper[3]) / raw[3];
        if (isZero(along)) return std::nullopt;
        const Vec3<S> viewDirection = calc.let(
            "d=view direction",
            camera.isPerspective ? Formula("normalize({view})") : prose("the camera's forward axis"), unit(along));
        const Vec3<S> direction = unit(xyz(times(calc, camera.inverseView, withW(viewDirection, calc.zero()))));
        const Vec3<S> origin = camera.isPerspective ? calc.let("origin", prose("the eye, from V⁻¹"), inWorld(deeper))
                                                    : calc.let("origin", "{near}", near);
        calc.markDot(origin);
        calc.let("direction", rows ? "{d}·V⁻¹" : "V⁻¹·{d}", direction);
        calc.markArrow(origin, direction);

        Unprojection result{{toDouble(ndc[0]), toDouble(ndc[1]) + 0.0},
                            toVec4(clip / raw[3]),

                            toDouble(viewDirection),
                            toDouble(near),
                            {},
                            Linear::ray(toDouble(origin), toDouble(direction))};
        const VecN<S> far = raw + deeper;
        if (!camera.infinite && toDouble(far[3]) != 0) result.far = toDouble(inWorld(far));
        return result;
    });
}

std::optional<Frustum> frustumOf(const Camera& camera, std::optional<double> farDistance) {
    if (camera.infinite && !farDistance) return std::nullopt;
    const double top = camera.convention.ndcYDown ? -1 : 1;
    const std::array<glm::dvec2, 4> pictureCorners{{{-1, -top}, {1, -top}, {-1, top}, {1, top}}};
    std::vector<glm::dvec3> corners(8);
    for (size_t i = 0; i < 4; ++i) {
        const auto edge = frustumEdge(camera, pictureCorners.at(i), farDistance);
        if (!edge) return std::nullopt;
        for (size_t end = 0; end < 2; ++end) {
            const glm::dvec4 inWorld = camera.inverseView * glm::dvec4(edge->at(end), 1);
            const glm::dvec3 corner = glm::dvec3(inWorld) / inWorld.w + 0.0;
            if (!std::isfinite(corner.x + corner.y + corner.z)) return std::nullopt;
            corners[i + 4 * end] = corner;
        }
    }
    return Frustum::fromCorners(std::move(corners));
}

ScreenPoint toScreen(const Camera& camera, const glm::dvec3& point, const Arithmetic& arithmetic) {
    return calculate(arithmetic, [&]<class S>(const Calculator<S>& calc) {
        constexpr std::array<std::string_view, 3> tests{"|{clip.0}| ≤ {clip.3}", "|{clip.1}| ≤ {clip.3}",
                                                        "|{clip.2}| ≤ {clip.3}"};
        const bool rows = camera.convention.rowVectors;
        const Vec3<S> world = calc.operand(1, "p", point);
        calc.markDot(world);
        const auto [corner, size] = givenViewport(calc, camera.viewport);
        const VecN<S> view =
            calc.let("view", rows ? "({p}, 1)·V" : "V·({p}, 1)", times(calc, camera.view, withW(world, calc.one())));
        const VecN<S> clip = calc.let("clip", rows ? "{view}·P" : "P·{view}", times(calc, camera.projection, view));

        ScreenPoint result{toVec4(clip), {}, {}, calc.test("{clip.3} > 0", clip[3], Is::Greater, calc.zero())};
        for (size_t i = 0; i < 3; ++i)
            result.visible = result.visible && calc.test(tests.at(i), abs(clip[i]), Is::AtMost, clip[3]);
        if (camera.convention.depthFromZero)
            result.visible = result.visible && calc.test("{clip.2} ≥ 0", clip[2], Is::AtLeast, calc.zero());
        if (isZero(clip[3])) return result;

        const Vec3<S> ndc =
            calc.let("ndc", "({clip.0} / {clip.3}, {clip.1} / {clip.3}, {clip.2} / {clip.3})", xyz(clip) / clip[3]);
        const S half = calc.constant(0.5);
        const VecN<S> pixel = calc.let(
            "pixel",
            camera.ySign() > 0 ? "({corner.0} + {size.0}·(1 + {ndc.0}) / 2, {corner.1} + {size.1}·(1 + {ndc.1}) / 2)"
                               : "({corner.0} + {size.0}·(1 + {ndc.0}) / 2, {corner.1} + {size.1}·(1 − {ndc.1}) / 2)",
            VecN<S>{corner[0] + size[0] * (half + ndc.x * half),
                    corner[1] + size[1] * (half + ndc.y * calc.constant(camera.ySign() / 2))});
        result.ndc = toDouble(ndc);
        result.pixel = {toDouble(pixel[0]), toDouble(pixel[1])};
        return result;
    });
}

} // namespace vecscope
