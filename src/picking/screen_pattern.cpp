#include "picking/screen_pattern.hpp"

#include "picking/findings.hpp"
#include "picking/rounding.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>

namespace vecscope {
namespace {

/// Fits one map after another by least squares. Each method gives its words if the map fits, and otherwise nothing.
class PatternFinder {
public:
    PatternFinder(const Camera& camera, std::span<const PixelPair> pairs, double tolerance)
        : camera_(camera), pairs_(pairs), tolerance_(tolerance), center_(camera.viewport.center()) {
        for (const PixelPair& pair : pairs) {
            meanFrom_ += pair.from / static_cast<double>(pairs.size());
            meanTo_ += pair.to / static_cast<double>(pairs.size());
        }
        for (const PixelPair& pair : pairs) {
            spread_ += glm::outerProduct(pair.from - meanFrom_, pair.from - meanFrom_);
            covariance_ += glm::outerProduct(pair.to - meanTo_, pair.from - meanFrom_);
        }
    }

    [[nodiscard]] std::string mirrored() const {
        const auto fitsAboutCenter = [&](const glm::dmat2& m) {
            return fits([&](const glm::dvec2& p) { return center_ + m * (p - center_); });
        };
        if (fitsAboutCenter({1, 0, 0, -1})) return "mirrored top to bottom";
        if (fitsAboutCenter({-1, 0, 0, 1})) return "mirrored left to right";
        if (fitsAboutCenter(glm::dmat2(-1))) return "mirrored through the centre";
        const glm::dvec2 size = camera_.viewport.size;
        const bool isExchanged = fits([](const glm::dvec2& p) { return glm::dvec2(p.y, p.x); }) ||
                                 fitsAboutCenter({0, -size.y / size.x, -size.x / size.y, 0}) ||
                                 fitsAboutCenter({0, size.y / size.x, size.x / size.y, 0});
        return isExchanged ? "read with x and y exchanged" : "";
    }

    [[nodiscard]] std::string collapsed() const {
        if (!fits([&](const glm::dvec2&) { return meanTo_; })) return {};
        return fmt::format("all sent to {}", placeOf(meanTo_, tolerance_));
    }

    [[nodiscard]] std::string shifted() const {
        if (!fitsLinear(glm::dmat2(1))) return {};
        return "all shifted " + shiftInWords(camera_, meanTo_ - meanFrom_, tolerance_);
    }

    [[nodiscard]] std::string scaled() const {
        const double k = (covariance_[0].x + covariance_[1].y) / (spread_[0].x + spread_[1].y);
        if (!fitsLinear(glm::dmat2(k))) return {};
        const glm::dvec2 fixed = (meanTo_ - k * meanFrom_) / (1 - k);
        // About so distant a point it is a shift, with a little rounding.
        if (glm::distance(fixed, center_) > 10 * glm::length(camera_.viewport.size)) return {};
        return fmt::format("scaled by {} about {}", scaleInWords(k), placeOf(fixed, tolerance_ / std::abs(1 - k)));
    }

    /// The rotation comes from two directions that lie far apart (the TRIAD method), and the other clicks test it.
    [[nodiscard]] std::string turned() const {
        if (!camera_.isPerspective) return {};
        const PixelPair& a = pairs_.front();
        const PixelPair& b = *std::ranges::max_element(
            pairs_, {}, [&](const PixelPair& pair) { return glm::distance(pair.from, a.from); });
        const auto frameOf = [&](const glm::dvec2& p, const glm::dvec2& q) {
            const glm::dvec3 sum = glm::normalize(viewDirection(p) + viewDirection(q));
            const glm::dvec3 difference = glm::normalize(viewDirection(p) - viewDirection(q));
            return glm::dmat3(sum, difference, glm::cross(sum, difference));
        };
        const glm::dmat3 turn = frameOf(a.to, b.to) * glm::transpose(frameOf(a.from, b.from));
        if (!fits([&](const glm::dvec2& p) { return pixelOf(turn * viewDirection(p)); })) return {};

        const glm::dvec3 sine = glm::dvec3(turn[1].z - turn[2].y, turn[2].x - turn[0].z, turn[0].y - turn[1].x) / 2.0;
        const double angle = std::atan2(glm::length(sine), (turn[0].x + turn[1].y + turn[2].z - 1) / 2);
        const glm::dvec3 ahead = viewDirection(center_);
        const glm::dvec2 drift = pixelOf(turn * ahead) - center_;
        std::string_view way;
        if (angleApart(turn * ahead, ahead) < angle / 3) way = "about its line of sight";
        else if (std::abs(drift.x) > std::abs(drift.y))
            way = drift.x > 0 ? "mostly to the right" : "mostly to the left";
        else way = (drift.y > 0) == camera_.convention.mouseFromBottom ? "mostly upwards" : "mostly downwards";
        return fmt::format("moved as if the camera had turned by {}, {}", degreesInWords(angle), way);
    }

    [[nodiscard]] std::string stretched() const {
        const glm::dvec2 k(covariance_[0].x / spread_[0].x, covariance_[1].y / spread_[1].y);
        if (!fitsLinear({k.x, 0, 0, k.y})) return {};
        const std::string x = axisInWords(0, k.x);
        const std::string y = axisInWords(1, k.y);
        return x.empty() || y.empty() ? "" : x + ", and " + y;
    }

    [[nodiscard]] std::string sheared() const {
        const glm::dmat2 m = covariance_ * glm::inverse(spread_);
        if (pairs_.size() < 4 || !fitsLinear(m)) return {};
        const double skew = glm::length(m[1] - glm::dvec2(-m[0].y, m[0].x)) * glm::length(camera_.viewport.size);
        if (skew < 4 * tolerance_)
            return fmt::format("turned by {} on the screen", degreesInWords(std::abs(std::atan2(m[0].y, m[0].x))));
        return "sheared: the error in x depends on y, or the error in y on x";
    }

    [[nodiscard]] std::string bent() const {
        const auto scaleOf = [&](const PixelPair& pair) {
            return glm::dot(pair.to - center_, pair.from - center_) /
                   glm::dot(pair.from - center_, pair.from - center_);
        };
        const bool isRadial = std::ranges::all_of(pairs_, [&](const PixelPair& pair) {
            return glm::distance(center_ + scaleOf(pair) * (pair.from - center_), pair.to) <= tolerance_;
        });
        if (!isRadial) return {};
        const auto [inner, outer] =
            std::ranges::minmax(pairs_, {}, [&](const PixelPair& pair) { return glm::distance(pair.from, center_); });
        return fmt::format("scaled about the centre, by {} near it and by {} farther out, as by a lens",
                           scaleInWords(scaleOf(inner)), scaleInWords(scaleOf(outer)));
    }

    [[nodiscard]] std::string late() const {
        for (size_t i = 1; i < pairs_.size(); ++i) {
            if (glm::distance(pairs_[i].to, pairs_[i - 1].from) > tolerance_) return {};
        }
        return "each sent to the click before";
    }

private:
    template <class Map> [[nodiscard]] bool fits(const Map& map) const {
        return std::ranges::all_of(
            pairs_, [&](const PixelPair& pair) { return glm::distance(map(pair.from), pair.to) <= tolerance_; });
    }

    [[nodiscard]] bool fitsLinear(const glm::dmat2& m) const {
        return fits([&](const glm::dvec2& p) { return meanTo_ + m * (p - meanFrom_); });
    }

    [[nodiscard]] glm::dvec3 viewDirection(const glm::dvec2& pixel) const {
        return glm::normalize(transformVector(camera_.view, follow({}, camera_, pixel).direction));
    }

    [[nodiscard]] glm::dvec2 pixelOf(const glm::dvec3& viewDirection) const {
        const glm::dvec4 clip = camera_.projection * glm::dvec4(viewDirection, 0);
        return center_ + glm::dvec2(clip.x, camera_.ySign() * clip.y) / clip.w * camera_.viewport.size / 2.0;
    }

    /// With enough digits to tell it from 1.
    static std::string scaleInWords(double k) { return roughly(k, std::abs(k - 1) < 0.02 ? 5 : 3); }

    [[nodiscard]] std::string placeOf(const glm::dvec2& p, double tolerance) const {
        if (glm::distance(p, center_) <= tolerance) return "the centre";
        if (glm::length(p) <= tolerance) return "the window's corner";
        if (glm::distance(p, camera_.viewport.origin) <= tolerance) return "the viewport's corner";
        return fmt::format("the pixel ({}, {})", roughly(std::round(p.x)), roughly(std::round(p.y)));
    }

    /// Two clicks fit any scale about some line, so with two it gives nothing unless that line is a special one.
    [[nodiscard]] std::string axisInWords(int axis, double k) const {
        const char name = axis == 0 ? 'x' : 'y';
        const auto fitsScale = [&](double scale, double about) {
            return std::ranges::all_of(pairs_, [&](const PixelPair& pair) {
                return std::abs(about + scale * (pair.from[axis] - about) - pair.to[axis]) <= tolerance_;
            });
        };
        if (fitsScale(1, 0)) return fmt::format("right in {}", name);
        if (std::abs(k - 1) * std::sqrt(spread_[axis][axis]) <= tolerance_) {
            glm::dvec2 shift(0);
            shift[axis] = (meanTo_ - meanFrom_)[axis];
            return "shifted " + shiftInWords(camera_, shift, 0);
        }
        const std::string verb = std::abs(k + 1) < 1e-3 ? fmt::format("mirrored in {}", name)
                                                        : fmt::format("scaled in {} by {}", name, scaleInWords(k));
        const Rect& viewport = camera_.viewport;
        if (fitsScale(k, center_[axis])) return verb + " about the centre";
        for (const double edge : {0.0, viewport.origin[axis], viewport.origin[axis] + viewport.size[axis]}) {
            if (fitsScale(k, edge)) return fmt::format("{} about the edge at {} = {}", verb, name, roughly(edge));
        }
        const double fixed = (meanTo_ - k * meanFrom_)[axis] / (1 - k);
        return pairs_.size() > 2 ? fmt::format("{} about {} = {}", verb, name, roughly(std::round(fixed))) : "";
    }

    const Camera& camera_;
    std::span<const PixelPair> pairs_;
    double tolerance_;
    glm::dvec2 center_;
    glm::dvec2 meanFrom_{};
    glm::dvec2 meanTo_{};
    glm::dmat2 spread_{0};
    glm::dmat2 covariance_{0};
};

} // namespace

std::string shiftInWords(const Camera& camera, const glm::dvec2& shift, double least) {
    const auto shows = [&](double part, double other) {
        return std::abs(part) > least || std::abs(part) >= std::abs(other);
    };
    std::vector<std::string> parts;
    if (shows(shift.x, shift.y))
        parts.push_back(pixelsInWords(std::abs(shift.x)) + (shift.x > 0 ? " to the right" : " to the left"));
    if (shows(shift.y, shift.x))
        parts.push_back(pixelsInWords(std::abs(shift.y)) +
                        ((shift.y > 0) == camera.convention.mouseFromBottom ? " up" : " down"));
    return fmt::format("{}", fmt::join(parts, " and "));
}

std::string screenPatternOf(const Camera& camera, std::span<const PixelPair> pairs, double tolerance) {
    const PatternFinder finder(camera, pairs, tolerance);
    const auto isApart = [&](const PixelPair& pair) {
        return glm::distance(pair.from, pairs[0].from) > 10 * tolerance;
    };
    if (std::ranges::none_of(pairs, isApart)) return finder.mirrored();
    using F = PatternFinder;
    for (const auto map : {&F::mirrored, &F::collapsed, &F::shifted, &F::late, &F::scaled, &F::stretched, &F::turned,
                           &F::sheared, &F::bent}) {
        if (std::string words = (finder.*map)(); !words.empty()) return words;
    }
    return {};
}

} // namespace vecscope
