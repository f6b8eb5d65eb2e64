// Shades a solid of revolution with the gradients that SVG and PDF have, which are far smaller and smoother than
// facets. A dome gets a radial gradient, a straight side a linear one across its axis, and a disc one colour. Each stop
// has the colour that GL would compute at the same point of the solid.

#include "picture/silhouette.hpp"
#include "render/vector/surfaces.hpp"

#include <glm/matrix.hpp>

#include <numbers>

namespace vecscope {
namespace {

using std::numbers::pi;

class SolidShading {
public:
    SolidShading(const Solid& solid, const Revolution& model, bool farSide, const Lens& lens)
        : solid_(solid), model_(model), farSide_(farSide), lens_(lens), eye_(eyeInSpaceOf(solid, lens)),
          toNormal_(glm::transpose(glm::inverse(thickenedAxes(solid)))) {}

    std::vector<PaintedPath> shade() {
        using End = Revolution::End;
        if (!model_.hasSide) return {ball(0)};
        const Ring band = sideOutline();
        assert((model_.lower == End::Dome) == (model_.upper == End::Dome) && "domes are shaded in pairs");
        if (model_.lower == End::Dome) domes(band);
        if (band.size() >= 3) {
            if (model_.tapers()) fan();
            else paths_.push_back(side(band));
        }
        if (model_.lower == End::Disc) cap(0, -1);
        if (model_.upper == End::Disc) cap(model_.height, 1);
        return std::move(paths_);
    }

private:
    /// The ball at the end that looks this way shows whole, but for the side's band. The other shows only beyond both.
    void domes(const Ring& band) {
        const double exposed = isOnThisSide({0, 0, 1}, {0, 0, model_.height / 2}) ? model_.height : 0;
        const double covered = model_.height - exposed;
        paths_ = {ball(covered), ball(exposed)};
        // Opaque parts can simply be painted over each other.
        if (solid_.color.isOpaque()) return;
        paths_[0].path = pathOf(differenceOf(differenceOf({ballOutline(covered)}, {band}), {ballOutline(exposed)}));
        paths_[1].path = pathOf(differenceOf({ballOutline(exposed)}, {band}));
    }

    [[nodiscard]] bool isOnThisSide(const glm::dvec3& normal, const glm::dvec3& at) const {
        return (glm::dot(normal, glm::dvec3(eye_) - at * eye_.w) > 0) != farSide_;
    }
    [[nodiscard]] glm::dvec2 pixelOf(const glm::dvec3& local) const { return lens_.toPixel(solid_.toWorld(local)); }
    [[nodiscard]] Color colorAt(const glm::dvec3& normal, const glm::dvec3& local) const {
        return litColor(solid_.color, toNormal_ * normal, solid_.toWorld(local), lens_).withOpacity(1);
    }

    /// A point of the side, a share of the way up.
    [[nodiscard]] glm::dvec3 onSide(double angle, double share) const {
        const double radius = model_.tapers() ? 1 - share : 1;
        return {radius * std::cos(angle), radius * std::sin(angle), share * model_.height};
    }

    /// The angles about the axis at which the side is on this side of the solid.
    [[nodiscard]] glm::dvec2 angles() const {
        const glm::dvec2 facing = model_.anglesFacing(eye_);
        return farSide_ ? glm::dvec2(facing.y, facing.x + 2 * pi) : facing;
    }

    [[nodiscard]] Ring sideOutline() const {
        constexpr int pieces = 48;
        const glm::dvec2 range = angles();
        Ring ring;
        for (int i = 0; i <= pieces && range.y > range.x; ++i)
            ring.push_back(pixelOf(onSide(glm::mix(range.x, range.y, 1.0 * i / pieces), 0)));
        if (model_.tapers() && range.y - range.x < 2 * pi) ring.push_back(pixelOf({0, 0, model_.height}));
        for (int i = pieces; i >= 0 && range.y > range.x && !model_.tapers(); --i)
            ring.push_back(pixelOf(onSide(glm::mix(range.x, range.y, 1.0 * i / pieces), 1)));
        return ring;
    }

    [[nodiscard]] PaintedPath side(const Ring& outline) const {
        constexpr int stops = 10;
        constexpr double level = 0.5;
        const glm::dvec2 range = angles();
        const glm::dvec2 axis = pixelOf({0, 0, model_.height}) - pixelOf({0, 0, 0});
        const glm::dvec2 start = pixelOf(onSide(range.x, level));
        glm::dvec2 across = pixelOf(onSide(range.y, level)) - start;
        if (glm::length(axis) > 1e-6) across -= axis * (glm::dot(across, axis) / glm::dot(axis, axis));
        PaintedPath painted{pathOf({outline}), solid_.color};
        if (!(glm::length(across) > 0.1)) return painted;
        Gradient gradient{{across, {-across.y, across.x}, start}, {}, {}};
        for (int i = 0; i <= stops; ++i) {
            // The first and last stops stay just off the silhouette, where the normal could face either way.
            const double angle = glm::mix(range.x, range.y, std::clamp<double>(i, 0.02, stops - 0.02) / stops);
            const double at = glm::dot(pixelOf(onSide(angle, level)) - start, across) / glm::dot(across, across);
            gradient.stops.push_back({std::clamp(at, i > 0 ? gradient.stops.back().at : 0, 1.0),
                                      colorAt({std::cos(angle), std::sin(angle), 0}, onSide(angle, level))});
        }
        painted.gradient = std::move(gradient);
        return painted;
    }

    /// A cone's light is the same along each line from its apex, which no gradient can follow. It gets wedges that are
    /// too narrow to tell apart; an opaque one reaches under the next, so that no seam shows.
    void fan() {
        constexpr double widestWedge = 0.075;
        const glm::dvec2 range = angles();
        const int wedges = 1 + static_cast<int>((range.y - range.x) / widestWedge);
        const auto angleAt = [&](double i) { return glm::mix(range.x, range.y, std::min(i / wedges, 1.0)); };
        for (int i = 0; i < wedges; ++i) {
            Ring wedge{pixelOf({0, 0, model_.height})};
            for (int k = i; k <= i + (solid_.color.isOpaque() ? 3 : 1); ++k)
                wedge.push_back(pixelOf(onSide(angleAt(k), 0)));
            const double middle = angleAt(i + 0.5);
            paths_.push_back({pathOf({wedge}), colorAt({std::cos(middle), std::sin(middle), 1}, onSide(middle, 0.5))
                                                   .withOpacity(solid_.color.opacity())});
        }
    }

    void cap(double z, double outwards) {
        if (!isOnThisSide({0, 0, outwards}, {0, 0, z})) return;
        glm::dmat4x3 frame = solid_.worldFromLocal;
        frame[3] = solid_.toWorld({0, 0, z});
        Ring ring;
        for (const glm::dvec3& point : ellipseOf(frame, 96)) ring.push_back(lens_.toPixel(point));
        paths_.push_back({pathOf({ring}), colorAt({0, 0, outwards}, {0, 0, z}).withOpacity(solid_.color.opacity())});
    }

    [[nodiscard]] Solid ballAt(double z) const {
        return {
            SolidKind::Sphere,
            {solid_.worldFromLocal[0], solid_.worldFromLocal[1], solid_.worldFromLocal[2], solid_.toWorld({0, 0, z})},
            solid_.color};
    }
    [[nodiscard]] Ring ballOutline(double z) const { return outlineOf(ballAt(z), lens_); }

    /// Rings of equal light spread from the brightest point, each a little farther towards the middle.
    [[nodiscard]] PaintedPath ball(double z) const {
        constexpr int stops = 7;
        const Ring outline = ballOutline(z);
        PaintedPath painted{pathOf({outline}), solid_.color};
        const Box2 box = Box2::around(outline);
        const glm::dvec2 middle = (box.low + box.high) / 2.0;
        // The outline is an ellipse, whose axes follow from the second moments of its points.
        glm::dmat2 spread(0);
        for (const glm::dvec2& p : outline)
            spread += glm::outerProduct(p - middle, p - middle) * (2.0 / static_cast<double>(outline.size()));
        const double root = std::sqrt(glm::determinant(spread));
        // Cairo refuses a gradient across a small part of a pixel, which no one could see.
        if (!(root > 0.1 * std::sqrt(spread[0][0] + spread[1][1]))) return painted;
        // The symmetric square root takes the unit circle onto the outline without turning it.
        const glm::dmat2 axes = (spread + glm::dmat2(root)) / std::sqrt(spread[0][0] + spread[1][1] + 2 * root);

        const glm::dvec3 brightest =
            glm::normalize(lens_.basis * look::light * glm::dmat3(solid_.worldFromLocal)) * (farSide_ ? -1.0 : 1.0);
        glm::dvec2 focus = glm::inverse(axes) * (pixelOf(brightest + glm::dvec3(0, 0, z)) - middle);
        focus *= std::min(1.0, 0.85 / glm::length(focus));
        // The last ring is the edge of the shadow, which lies beyond the rim on the side of the light.
        const glm::dvec2 shift = 0.36 * focus;
        Gradient gradient{{axes[0], axes[1], middle + axes * shift}, focus - shift, {}};
        const glm::dvec2 away = glm::length(focus) > 1e-6 ? -glm::normalize(focus) : glm::dvec2(1, 0);
        const glm::dvec2 rim = shift + away * 0.985;
        const glm::dmat3 toLocal = glm::transpose(toNormal_);
        for (int i = 0; i <= stops; ++i) {
            const double at = std::sin(pi / 2 * i / stops);
            const glm::dvec2 pixel = middle + axes * glm::mix(focus, rim, at);
            const glm::dvec3 origin = toLocal * (lens_.toWorld(pixel, lens_.distance) - solid_.toWorld({0, 0, z}));
            const glm::dvec3 direction =
                glm::normalize(toLocal * (lens_.toWorld(pixel, lens_.distance) - lens_.toWorld(pixel, 0)));
            const glm::dvec3 nearest = origin - direction * glm::dot(origin, direction);
            const glm::dvec3 normal = nearest + direction * std::sqrt(std::max(1 - glm::dot(nearest, nearest), 0.0)) *
                                                    (farSide_ ? 1.0 : -1.0);
            gradient.stops.push_back({at, colorAt(normal, normal + glm::dvec3(0, 0, z))});
        }
        painted.gradient = std::move(gradient);
        return painted;
    }

    const Solid& solid_;
    Revolution model_;
    bool farSide_;
    const Lens& lens_;
    glm::dvec4 eye_;
    glm::dmat3 toNormal_;
    std::vector<PaintedPath> paths_;
};

} // namespace

std::vector<PaintedPath> shadingOf(const Solid& solid, const Revolution& model, bool farSide, const Lens& lens) {
    return SolidShading(solid, model, farSide, lens).shade();
}

} // namespace vecscope
