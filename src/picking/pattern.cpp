#include "picking/pattern.hpp"

#include "picking/findings.hpp"
#include "picking/screen_pattern.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <numbers>

namespace vecscope {
namespace {

constexpr double allowedPixels = 0.25;

std::string vectorInWords(const glm::dvec3& v, double least) {
    const auto part = [&](double x) { return roughly(std::abs(x) > least ? x : 0); };
    return fmt::format("({}, {}, {})", part(v.x), part(v.y), part(v.z));
}

class RayDescriber {
public:
    RayDescriber(const Evidence& evidence, std::span<const Measurement> measurements,
                 std::span<const Rounding> rounding)
        : camera_(evidence.camera), clicks_(evidence.clicks), measurements_(measurements), rounding_(rounding),
          isSingle_(clicks_.size() == 1) {}

    std::vector<std::string> describe() {
        const bool isAimRight = std::ranges::all_of(measurements_, &Measurement::isAimRight);
        const bool isOriginRight = std::ranges::all_of(measurements_, &Measurement::isOriginOnItsPixel);
        if (isAimRight && isOriginRight) {
            say(isSingle_ ? "The ray is right." : fmt::format("All {} rays are right.", clicks_.size()));
            return sentences_;
        }
        if (isAimRight) say(isSingle_ ? "The direction is right." : "The directions are right.");
        else describeAim();
        if (!isOriginRight) describeOrigins();
        else if (camera_.isPerspective) say(isSingle_ ? "The origin is right." : "The origins are right.");
        return sentences_;
    }

private:
    void say(std::string sentence) { sentences_.push_back(std::move(sentence)); }

    [[nodiscard]] double largest(double Slack::*part, Slack Rounding::*slack) const {
        return std::ranges::max(rounding_, {}, [&](const Rounding& r) { return r.*slack.*part; }).*slack.*part;
    }

    void describeAim() {
        const auto lost = std::ranges::count_if(measurements_, [](const Measurement& m) { return !m.angle; });
        if (lost > 0) {
            return say(isSingle_
                           ? "The direction is NaN or zero."
                           : fmt::format("The direction is NaN or zero at {} of the {} clicks.", lost, clicks_.size()));
        }
        const double angle = *std::ranges::max(measurements_, {}, &Measurement::angle).angle;
        const bool isInPicture =
            std::ranges::all_of(measurements_, [](const Measurement& m) { return m.pixels.has_value(); });
        const bool isTilted =
            !camera_.isPerspective && angle > std::max(largest(&Slack::angle, &Rounding::worst), 1e-3);
        if (!isInPicture || isTilted) {
            say(fmt::format("The direction is {}{} off{}.", isSingle_ ? "" : "up to ", degreesInWords(angle),
                            isTilted ? " the camera's axis" : ", and points away from the picture"));
        }
        const bool hasPattern = isInPicture && describePixels();
        if (hasPattern) return;

        std::vector<glm::dvec3> right;
        std::vector<glm::dvec3> got;
        for (size_t i = 0; i < clicks_.size(); ++i) {
            right.push_back(measurements_[i].right.direction);
            got.push_back(glm::normalize(*clicks_[i].direction));
        }
        const double tolerance = std::min(largest(&Slack::angle, &Rounding::worst), 0.02 * angle);
        if (const std::string mixed = mixedAxesInWords(right, got, tolerance); !mixed.empty())
            say(fmt::format("It is the right direction, but {}.", mixed));
        else if (isInPicture) describeScatter();
    }

    /// True if the pixels form a pattern.
    bool describePixels() {
        std::vector<PixelPair> pairs;
        for (size_t i = 0; i < clicks_.size(); ++i) pairs.push_back({clicks_[i].mouse, *measurements_[i].pixel});
        const double worst = *std::ranges::max(measurements_, {}, &Measurement::pixels).pixels;
        const double exact = std::max(largest(&Slack::pixels, &Rounding::printed), 0.05);
        if (worst <= std::max(exact, allowedPixels)) return false;
        say(isSingle_ ? fmt::format("The ray is off by {}.",
                                    shiftInWords(camera_, pairs[0].to - pairs[0].from, std::max(exact, allowedPixels)))
                      : fmt::format("The rays are off by up to {}.", pixelsInWords(worst)));
        // Rounding has patterns of its own, which would be no lead.
        const double rounded = std::min(std::max(largest(&Slack::pixels, &Rounding::worst), exact), worst / 10);
        const double rough = clicks_.size() > 2 ? worst / 25 : 0;
        for (const double tolerance : {std::min(exact, rounded), rounded, rough}) {
            const std::string pattern = screenPatternOf(camera_, pairs, tolerance);
            if (pattern.empty()) continue;
            say(fmt::format("The {} {}{}.", isSingle_ ? "click is" : "clicks are",
                            tolerance > rounded ? "roughly " : "", pattern));
            return true;
        }
        return false;
    }

    /// What can still be said of pixels that form no pattern.
    void describeScatter() {
        if (isSingle_) return;
        const auto right = std::ranges::count_if(measurements_, &Measurement::isAimRight);
        if (right > 0)
            say(fmt::format("Of the {} clicks, {} right.", clicks_.size(),
                            right == 1 ? "one is" : fmt::format("{} are", right)));
        for (const int axis : {0, 1}) {
            bool isRight = true;
            for (size_t i = 0; i < clicks_.size(); ++i) {
                const double miss = std::abs((*measurements_[i].pixel - clicks_[i].mouse)[axis]);
                isRight = isRight && miss <= allowedPixels + rounding_[i].printed.pixels;
            }
            if (isRight) return say(fmt::format("Only {} is wrong.", axis == 0 ? 'y' : 'x'));
        }
        const bool isWhole = std::ranges::all_of(
            measurements_, [](const Measurement& m) { return glm::distance(*m.pixel, glm::round(*m.pixel)) < 0.02; });
        if (isWhole) say("Each points at a whole pixel, so the slip is in the mouse position.");
        else if (right == 0 && clicks_.size() > 2)
            say("No shift, scale, mirror or turn of the camera accounts for them.");
    }

    void describeOrigins() {
        const std::string_view subject = isSingle_ ? "The origin is" : "The origins are";
        const double slack =
            2 * std::max(largest(&Slack::across, &Rounding::worst), largest(&Slack::along, &Rounding::worst));
        const auto offsetsFrom = [&](glm::dvec3 MadeRay::*start) {
            std::vector<glm::dvec3> offsets;
            for (size_t i = 0; i < clicks_.size(); ++i)
                offsets.push_back(clicks_[i].origin - measurements_[i].right.*start);
            return offsets;
        };
        const auto usual = camera_.isPerspective ? &MadeRay::eye : &MadeRay::near;
        const std::string_view place = camera_.isPerspective ? "the eye" : "the near point";
        const std::vector<glm::dvec3> offsets = offsetsFrom(usual);
        const auto lengthOf = [](const glm::dvec3& v) { return glm::length(v); };
        const std::string distance =
            (isSingle_ ? "" : "up to ") + roughly(lengthOf(std::ranges::max(offsets, {}, lengthOf)));

        bool isOnLine = true;
        for (size_t i = 0; i < clicks_.size(); ++i) {
            const glm::dvec3 direction =
                glm::normalize(clicks_[i].direction.value_or(measurements_[i].right.direction));
            const double blur = std::min(rounding_[i].worst.angle, 0.01) * glm::length(offsets[i]);
            isOnLine = isOnLine && glm::length(glm::cross(offsets[i], direction)) <= slack + blur;
        }
        if (isOnLine) {
            const bool isAhead = glm::dot(offsets[0], measurements_[0].right.direction) > 0;
            return say(fmt::format("{} on the line of the ray, but {} {} {}.", subject, distance,
                                   isAhead ? "beyond" : "behind", place));
        }
        say(fmt::format("{} {} from {}.", subject, distance, place));
        for (const auto start : {&MadeRay::eye, &MadeRay::near}) {
            const std::array right{measurements_[0].right.*start};
            const std::array got{clicks_[0].origin};
            if (const std::string mixed = mixedAxesInWords(right, got, slack); !mixed.empty())
                return say(fmt::format("It is the right origin, but {}.", mixed));
            const double scale = glm::dot(got[0], right[0]) / glm::dot(right[0], right[0]);
            if (glm::length(got[0]) > 10 * slack &&
                glm::distance(got[0], scale * right[0]) <= slack * std::max(scale, 1.0))
                return say(fmt::format("It is {} times the right origin.", roughly(scale)));
        }
        for (const auto start : {usual, &MadeRay::near, &MadeRay::eye}) {
            const std::vector<glm::dvec3> shifts = offsetsFrom(start);
            if (std::ranges::all_of(shifts,
                                    [&](const glm::dvec3& shift) { return glm::distance(shift, shifts[0]) <= slack; }))
                return say(
                    fmt::format("{} moved by {}.", isSingle_ ? "It is" : "All are", vectorInWords(shifts[0], slack)));
        }
    }

    const Camera& camera_;
    std::span<const Click> clicks_;
    std::span<const Measurement> measurements_;
    std::span<const Rounding> rounding_;
    bool isSingle_;
    std::vector<std::string> sentences_;
};

} // namespace

Measurement measure(const Camera& camera, const Click& click, const Rounding& rounding) {
    Measurement m{follow({}, camera, click.mouse)};
    if (click.direction) m.angle = angleApart(*click.direction, m.right.direction);

    // A perspective ray belongs to the pixel with its direction; an orthographic one, or one with none, to the pixel
    // at its origin.
    const bool goesByDirection = camera.isPerspective && click.direction;
    const ScreenPoint seen = toScreen(camera, goesByDirection ? m.right.eye + glm::normalize(*click.direction) *
                                                                                  (1 + glm::length(m.right.eye))
                                                              : click.origin);
    if (seen.ndc) m.pixel = seen.pixel;
    const bool pointsAhead = camera.isPerspective ? seen.clip.w > 0 : m.angle.value_or(0) < std::numbers::pi / 2;
    if (seen.ndc && click.direction && pointsAhead) m.pixels = glm::distance(seen.pixel, click.mouse);

    if (m.pixels && camera.isPerspective) {
        m.isAimRight =
            *m.angle <= rounding.printed.angle || *m.pixels * (1 - rounding.printed.angle / *m.angle) <= allowedPixels;
    } else if (m.pixels) {
        const double quarterPixel = allowedPixels / camera.viewport.size.y; // As an angle, in a view one radian high.
        m.isAimRight =
            *m.pixels <= allowedPixels + rounding.printed.pixels && *m.angle <= rounding.printed.angle + quarterPixel;
    }
    // A ray from the near plane that is a fraction of a pixel off starts that much off, too.
    const bool isOnItsPixel =
        m.pixel && misfitOf(camera, click, follow({}, camera, *m.pixel), rounding.worst).origin <= 1;
    m.isOriginRight = misfitOf(camera, click, m.right, rounding.worst).origin <= 1 || (m.isAimRight && isOnItsPixel);
    m.isOriginOnItsPixel = m.isOriginRight || isOnItsPixel;
    return m;
}

std::vector<std::string> describeRays(const Evidence& evidence, std::span<const Measurement> measurements,
                                      std::span<const Rounding> rounding) {
    return RayDescriber(evidence, measurements, rounding).describe();
}

std::string mixedAxesInWords(std::span<const glm::dvec3> right, std::span<const glm::dvec3> got, double tolerance) {
    constexpr std::array<std::array<int, 3>, 6> orders{
        {{0, 1, 2}, {0, 2, 1}, {1, 0, 2}, {2, 1, 0}, {1, 2, 0}, {2, 0, 1}}};
    for (const auto& order : orders) {
        for (unsigned negated = 0; negated < 8; ++negated) {
            const auto sign = [&](size_t axis) { return (negated >> axis & 1U) != 0 ? -1.0 : 1.0; };
            const auto isMixed = [&](const glm::dvec3& a, const glm::dvec3& b) {
                return glm::distance(glm::dvec3(sign(0) * a[order[0]], sign(1) * a[order[1]], sign(2) * a[order[2]]),
                                     b) <= tolerance;
            };
            if (!std::ranges::equal(right, got, isMixed)) continue;
            const bool isInOrder = order == orders[0];
            if (isInOrder && negated == 0) return {};
            if (isInOrder && negated == 7) return "negated";
            const auto part = [&](size_t axis) {
                return fmt::format("{}{}", sign(axis) < 0 ? "−" : "", "xyz"[order.at(axis)]);
            };
            return fmt::format("with ({}, {}, {}) in place of (x, y, z)", part(0), part(1), part(2));
        }
    }
    return {};
}

} // namespace vecscope
