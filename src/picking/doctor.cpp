#include "picking/doctor.hpp"

#include "geometry/elimination.hpp"
#include "geometry/intersection.hpp"
#include "geometry/matrices.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>
#include <fmt/ranges.h>

namespace vecscope {
namespace {

/// What 32-bit arithmetic may add: radians for a direction, and relative for an origin.
constexpr double floatNoise = 5e-5;

double angleBetween(const glm::dvec3& a, const glm::dvec3& b) {
    return std::atan2(glm::length(glm::cross(a, b)), glm::dot(a, b));
}
double directionTolerance(const Click& click) {
    return floatNoise + click.directionUnit / std::min(glm::length(click.direction.value_or(glm::dvec3(1))), 1.0);
}
double originTolerance(const Click& click) {
    return click.originUnit + floatNoise * std::max(glm::length(click.origin), 1.0);
}

glm::dvec3 originMiss(const MadeRay& ray, const Click& click) {
    return (glm::distance(ray.near, click.origin) < glm::distance(ray.eye, click.origin) ? ray.near : ray.eye) -
           click.origin;
}

bool reproduces(const MadeRay& ray, const Click& click) {
    const bool aimed = click.direction ? angleBetween(ray.direction, *click.direction) <= directionTolerance(click)
                                       : !std::isfinite(glm::length(ray.direction));
    return aimed && glm::length(originMiss(ray, click)) <= originTolerance(click);
}

struct Suspect {
    const RayMistake* mistake = nullptr;
    Variant variant;
};

/// One or two suspects, with their fitted numbers.
struct Hypothesis {
    std::vector<const Suspect*> suspects;
    std::vector<double> numbers;

    [[nodiscard]] Recipe recipe() const {
        Recipe result;
        const double* own = numbers.data();
        for (const Suspect* suspect : suspects) {
            suspect->variant.apply(result, own);
            own += suspect->variant.guesses.size();
        }
        return result;
    }
    [[nodiscard]] std::vector<std::string_view> ids() const {
        std::vector<std::string_view> result;
        for (const Suspect* suspect : suspects) result.push_back(suspect->mistake->id);
        return result;
    }
    [[nodiscard]] int sightings() const {
        return suspects.front()->mistake->sightings + suspects.back()->mistake->sightings;
    }
};

class Doctor {
public:
    Doctor(const Camera& camera, std::span<const Click> clicks) : camera_(camera), clicks_(clicks) {
        for (const RayMistake& mistake : rayMistakes()) {
            for (Variant& variant : mistake.variants(camera)) suspects_.push_back({&mistake, std::move(variant)});
        }
        for (const Click& click : clicks) {
            const auto isSame = [&](const Click& other) { return other.mouse == click.mouse; };
            measured_ += &*std::ranges::find_if(clicks, isSame) == &click ? 2 : 0;
        }
    }

    [[nodiscard]] bool fits(const Recipe& recipe) const {
        return std::ranges::all_of(
            clicks_, [&](const Click& click) { return reproduces(follow(recipe, camera_, click.mouse), click); });
    }

    /// Those of this many mistakes, with or without fitted numbers, that reproduce every click; the commonest first.
    [[nodiscard]] std::vector<Hypothesis> search(size_t count, bool fitted) const {
        std::vector<Hypothesis> found;
        Hypothesis trial;
        const auto attempt = [&](std::initializer_list<const Suspect*> suspects) {
            trial.suspects = suspects;
            trial.numbers.clear();
            for (const Suspect* suspect : suspects)
                trial.numbers.insert(trial.numbers.end(), suspect->variant.guesses.begin(),
                                     suspect->variant.guesses.end());
            if (trial.numbers.empty() == fitted || (fitted && !(canBeTested(trial) && fit(trial))) ||
                !fits(trial.recipe()))
                return;
            if (std::ranges::find(found, trial.ids(), &Hypothesis::ids) == found.end()) found.push_back(trial);
        };
        for (const Suspect& first : suspects_) {
            if (count == 1) attempt({&first});
            for (const Suspect* second = &first + 1; count == 2 && second != suspects_.data() + suspects_.size();
                 ++second) {
                if (second->mistake != first.mistake) attempt({&first, second});
            }
        }
        std::ranges::stable_sort(found, std::greater(), &Hypothesis::sightings);
        return found;
    }

    /// Far from the origin, floats leave little of the difference between two nearby points.
    [[nodiscard]] bool isFloatCancellation() const {
        return camera_.isPerspective && std::ranges::all_of(clicks_, [&](const Click& click) {
                   const MadeRay right = follow({}, camera_, click.mouse);
                   const double near = std::abs(transformPoint(camera_.view, right.near).z);
                   return click.direction && glm::length(originMiss(right, click)) <= originTolerance(click) &&
                          angleBetween(right.direction, *click.direction) < 0x1p-20 * glm::length(right.eye) / near;
               });
    }

private:
    /// A fit says something only if a measured coordinate is left over. Among the hundreds of pairs, one would fit a
    /// single click by chance, so there a fitted number goes only with the commonest fixed mistake.
    [[nodiscard]] bool canBeTested(const Hypothesis& trial) const {
        const auto ids = trial.ids();
        return trial.numbers.size() < std::min<size_t>(measured_, 4) &&
               (ids.size() == 1 || measured_ > 2 || std::ranges::find(ids, "y-flip") != ids.end());
    }

    /// In tolerances.
    [[nodiscard]] Vector residuals(const Hypothesis& trial) const {
        const Recipe recipe = trial.recipe();
        const auto some = clicks_.first(std::min<size_t>(clicks_.size(), 8));
        Vector result(3 * some.size());
        for (size_t i = 0; i < some.size(); ++i) {
            const Click& click = some[i];
            const MadeRay ray = follow(recipe, camera_, click.mouse);
            const glm::dvec3 miss = camera_.isPerspective && click.direction
                                        ? (ray.direction - glm::normalize(*click.direction)) / directionTolerance(click)
                                        : originMiss(ray, click) / originTolerance(click);
            for (size_t k = 0; k < 3; ++k) result[3 * i + k] = miss[static_cast<int>(k)];
        }
        return result;
    }

    /// Gauss–Newton. False if the numbers leave their plausible range.
    bool fit(Hypothesis& trial) const {
        constexpr int mostIterations = 12;
        const size_t count = trial.numbers.size();
        for (int iteration = 0; iteration < mostIterations; ++iteration) {
            const Vector here = residuals(trial);
            Matrix slopes(count, here.size());
            for (size_t k = 0; k < count; ++k) {
                const double nudge = 1e-6 * std::max(std::abs(trial.numbers[k]), 1.0);
                trial.numbers[k] += nudge;
                std::ranges::copy((residuals(trial) - here) / nudge, &slopes(k, 0));
                trial.numbers[k] -= nudge;
            }
            if (!std::ranges::all_of(slopes.entries, [](double x) { return std::abs(x) < 1e100; })) return false;
            const auto step = solve(multiply(slopes, transposed(slopes)), multiply(slopes, here));
            if (!step) return false;
            size_t k = 0;
            for (const Suspect* suspect : trial.suspects) {
                const Variant& variant = suspect->variant;
                for (const size_t end = k + variant.guesses.size(); k < end; ++k) {
                    const double next = trial.numbers[k] - (*step)[k];
                    // A scale that would overshoot through 0 is halved instead.
                    trial.numbers[k] = std::clamp(variant.least > 0 ? std::max(next, trial.numbers[k] / 2) : next,
                                                  variant.least, variant.most);
                }
            }
            const Vector change = multiply(*step, slopes);
            if (dot(change, change) < 1e-4 + 1e-3 * dot(here, here)) break;
        }
        return true;
    }

    const Camera& camera_;
    std::span<const Click> clicks_;
    std::vector<Suspect> suspects_;
    size_t measured_ = 0;
};

std::vector<Cause> causesOf(const Hypothesis& hypothesis) {
    std::vector<Cause> causes;
    auto number = hypothesis.numbers.begin();
    for (const Suspect* suspect : hypothesis.suspects) {
        std::string detail = suspect->variant.detail;
        for (size_t at = detail.find("{}"); at != std::string::npos; at = detail.find("{}")) {
            const double value = *number++;
            detail.replace(at, 2, fmt::format("{:.4g}", std::round(value * 1000) / 1000 + 0.0));
        }
        causes.push_back({suspect->mistake->id,
                          fmt::format("{}{}", suspect->mistake->fix, detail.empty() ? "" : " Here " + detail + ".")});
    }
    return causes;
}

/// Off both centre lines and both diagonals, and far from the clicks so far.
glm::dvec2 tellingClick(const Camera& camera, std::span<const Click> clicks) {
    const auto clearance = [&](const glm::dvec2& p) {
        double least = std::numeric_limits<double>::infinity();
        for (const Click& click : clicks) least = std::min(least, glm::distance(click.mouse, p));
        return least;
    };
    const auto at = [&](double u, double v) {
        return glm::round(camera.viewport.origin + camera.viewport.size * glm::dvec2(u, v));
    };
    return std::ranges::max(std::array{at(0.85, 0.25), at(0.2, 0.85), at(0.7, 0.9)}, {}, clearance);
}

void judgeRays(const Camera& camera, std::span<const Click> clicks, Diagnosis& result) {
    const Doctor doctor(camera, clicks);
    result.ok = doctor.fits({});
    if (result.ok) {
        // A mistake that changes only the origin is harmless to a ray from the eye, wherever the click is.
        const glm::dvec2 elsewhere = tellingClick(camera, clicks);
        const MadeRay right = follow({}, camera, elsewhere);
        for (const Hypothesis& unseen : doctor.search(1, false)) {
            const bool showsElsewhere =
                !reproduces(follow(unseen.recipe(), camera, elsewhere),
                            {elsewhere, right.eye, right.direction, clicks[0].originUnit, clicks[0].directionUnit});
            if (showsElsewhere || (camera.eye() == glm::dvec3(0) && unseen.ids()[0] != "depth-range-mismatch" &&
                                   unseen.ids()[0] != "pixel-off-by-one"))
                result.hidden.push_back(unseen.ids()[0]);
        }
        return;
    }
    for (const bool fitted : {false, true}) {
        for (const size_t count : {1, 2}) {
            const std::vector<Hypothesis> found = doctor.search(count, fitted);
            if (found.empty()) continue;
            result.causes = causesOf(found[0]);
            for (const Hypothesis& other : std::span(found).subspan(1)) result.alternatives.push_back(other.ids());
            for (const Hypothesis& other : count == 2 && !fitted ? doctor.search(1, true) : std::vector<Hypothesis>())
                result.alternatives.push_back(other.ids());
            return;
        }
    }
    if (doctor.isFloatCancellation()) {
        result.causes = {{"float-cancellation",
                          "Far from the world's origin, floats lose the difference between the near and far "
                          "points. Find the direction in view space, and only then turn it into the world."}};
    }
}

/// Returns what to say if no known mistake explains the answer.
std::string judgeHit(const Click& click, const HitReport& report, Diagnosis& result) {
    if (!click.direction) return {};
    const Linear ray = Linear::ray(click.origin, *click.direction);
    const auto agrees = [&](const HitAnswer& t) {
        if (!t || !report.hit || !report.t) return t.has_value() == report.hit;
        const double tolerance = report.unit + originTolerance(click) / glm::length(ray.direction) +
                                 4 * directionTolerance(click) * std::abs(*t);
        return std::abs(*t - *report.t) <= tolerance;
    };
    const auto nearer = [](const HitAnswer& a, const HitAnswer& b) { return !a || (b && *b < *a) ? b : a; };
    std::vector<HitAnswer> right;
    HitAnswer nearest;
    bool startsInside = false;
    for (const Shape& target : report.targets) {
        const Intersection hit = intersect({ray}, target);
        nearest = nearer(nearest, right.emplace_back(hit.hit ? HitAnswer(hit.t) : std::nullopt));
        startsInside = startsInside || hit.inside;
    }
    if (agrees(nearest) ||
        (nearest && agrees(*nearest * glm::length(ray.direction)) &&
         std::ranges::none_of(report.targets, [](const Shape& s) { return s.model.has_value(); })) ||
        (startsInside && agrees(0.0))) {
        return {};
    }
    result.ok = false;
    const std::vector<Cause> ofTheRay = result.causes;
    for (const HitMistake& mistake : hitMistakes()) {
        // Each shape gives its k-th possible answer, and the test reports the nearest of them.
        std::array<HitAnswer, 3> overall;
        for (size_t i = 0; i < right.size(); ++i) {
            const auto answers = mistake.answers(ray, report.targets, i);
            for (size_t k = 0; k < overall.size(); ++k)
                overall.at(k) =
                    nearer(overall.at(k), answers.empty() ? right[i] : answers[std::min(k, answers.size() - 1)]);
        }
        if (std::ranges::none_of(overall, agrees) || ofTheRay.size() == 2) continue;
        if (result.causes.size() == ofTheRay.size()) result.causes.push_back({mistake.id, std::string(mistake.fix)});
        else
            result.alternatives.push_back(ofTheRay.empty() ? std::vector{mistake.id}
                                                           : std::vector{ofTheRay[0].id, mistake.id});
    }
    if (result.causes.size() > ofTheRay.size()) return {};
    return fmt::format(" The intersection test is wrong{}: that ray {}.",
                       ofTheRay.size() == 2 ? " too" : " in no known way",
                       nearest ? fmt::format("hits at t = {:.6g}", *nearest) : "misses");
}

} // namespace

Diagnosis diagnose(const Camera& camera, std::span<const Click> clicks, const std::optional<HitReport>& report) {
    Diagnosis result;
    judgeRays(camera, clicks, result);
    const bool rayIsRight = result.ok;
    const bool isUnknown = !rayIsRight && result.causes.empty();
    const bool isUnsure = isUnknown || !result.hidden.empty() || !result.alternatives.empty();
    const std::string aboutTheHit = report ? judgeHit(clicks[0], *report, result) : "";

    std::string& advice = result.advice;
    if (rayIsRight) advice = "The ray is right.";
    if (isUnknown)
        advice = "No known mistake gives this ray. Check that the matrices are those of the frame that was clicked.";
    for (const Cause& cause : result.causes) advice += (advice.empty() ? "" : " ") + cause.fix;
    advice += aboutTheHit;
    if (!result.hidden.empty())
        advice += fmt::format(" But this click cannot show {}.", fmt::join(result.hidden, ", "));
    std::vector<std::string> others;
    for (const auto& other : std::span(result.alternatives).first(std::min<size_t>(result.alternatives.size(), 3)))
        others.push_back(fmt::format("{}", fmt::join(other, " with ")));
    if (!others.empty())
        advice += fmt::format(" {} fit{} as well.", fmt::join(others, " and "), others.size() == 1 ? "s" : "");
    if (rayIsRight && !result.causes.empty() && report && !report->hit)
        advice += " But a miss says little, and other slips give one too: to be sure, judge a click that your test "
                  "takes for a hit.";
    if (!isUnsure) return result;
    result.nextClick = tellingClick(camera, clicks);
    advice += fmt::format(" To tell more, add a click near ({}, {}){}.", result.nextClick->x, result.nextClick->y,
                          camera.eye() == glm::dvec3(0) ? ", with the camera away from the origin" : "");
    return result;
}

std::optional<MadeRay> rayWithMistake(const RayMistake& mistake, const Camera& camera, const glm::dvec2& mouse) {
    for (const Variant& variant : mistake.variants(camera)) {
        if (!variant.guesses.empty()) continue;
        Recipe recipe;
        variant.apply(recipe, nullptr);
        return follow(recipe, camera, mouse);
    }
    return std::nullopt;
}

} // namespace vecscope
