// Is a reported hit right, and if not, which known mistake gives it? Near an edge or at a glancing angle, rounding
// changes the answer greatly, so no fixed tolerance will do. Each test is therefore run on a bundle of rays: the
// reported one, and eight that lie as far beside it as rounding can move it. Any answer within theirs counts as theirs.

#include "picking/hit_doctor.hpp"

#include "geometry/queries/intersection.hpp"
#include "geometry/shapes/measures.hpp"
#include "picking/mistakes.hpp"
#include "picking/pattern.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <numbers>

namespace vecscope {
namespace {

constexpr double float32Share = 0x1p-20; // Eight roundings.

HitAnswer nearerOf(const HitAnswer& a, const HitAnswer& b) { return !a || (b && *b < *a) ? b : a; }

/// The answers of one test for all the rays of a bundle.
struct AnswerRange {
    bool mayMiss = false;
    std::optional<glm::dvec2> t; ///< The least and the greatest.

    void add(const HitAnswer& answer) {
        if (!answer) mayMiss = true;
        else t = t ? glm::dvec2(std::min(t->x, *answer), std::max(t->y, *answer)) : glm::dvec2(*answer);
    }
};

/// A click whose ray can be tested.
struct Shot {
    size_t index = 0;
    HitReport report;
    std::vector<Linear> rays; ///< The reported ray comes first.
    double blur = 0;          ///< How far rounding can move it where it meets the targets.
    std::optional<size_t> target = {};
    Intersection right = {};
    bool isWrong = false;

    /// How far from a range the reported t may be. A range that ends at an outline is cut short, so it grows.
    [[nodiscard]] double toleranceAround(const AnswerRange& range) const {
        const double reach = (range.t->y - range.t->x) * (range.mayMiss ? 3 : 0.25);
        return report.tError + (range.mayMiss ? 6 : 1) * blur / glm::length(rays[0].direction) + reach;
    }

    [[nodiscard]] bool agrees(const AnswerRange& range, double scale = 1) const {
        if (!report.hit.value_or(true)) return range.mayMiss;
        if (!range.t || !report.t) return range.t.has_value();
        const double t = *report.t / scale;
        return std::abs(t - std::clamp(t, range.t->x, range.t->y)) <= toleranceAround(range) + report.tError / scale;
    }
};

/// A quadratic's discriminant loses ε·t² in float32, which acts as a change of the radius by that over the radius.
double radiusBlur(const Shape& shape, double distance) {
    const double radius = std::visit(
                              [](const auto& form) {
                                  if constexpr (requires { form.radius; }) return form.radius;
                                  else return 0.0;
                              },
                              shape.form) *
                          (shape.model ? glm::length(glm::dvec3((*shape.model)[0])) : 1);
    return radius > 0 ? std::min(float32Share / 4 * distance * distance / radius, radius) : 0;
}

Shot shotOf(const Evidence& evidence, size_t index) {
    const Click& click = evidence.clicks[index];
    const Linear ray = Linear::ray(click.origin, *click.direction);
    Shot shot{index, click.report, {ray}};
    shot.target = nearestTarget(ray, evidence.targets);
    if (shot.target) shot.right = intersect({ray}, evidence.targets[*shot.target]);
    const Shape& shape = evidence.targets[shot.target.value_or(0)];
    double distance = std::abs(shot.target ? shot.right.t : click.report.t.value_or(0)) * glm::length(ray.direction);
    if (!shot.target && !click.report.t && isBounded(shape.form))
        distance = glm::distance(ray.origin, supportOf(shape, ray.direction));
    shot.blur = click.originError + click.directionError * distance + 4 * evidence.targetError +
                float32Share * (glm::length(ray.origin) + distance) + radiusBlur(shape, distance);
    const glm::dvec3 u = perpendicularTo(ray.direction);
    const glm::dvec3 v = glm::normalize(glm::cross(ray.direction, u));
    // The ring is wider than the blur, so that a corner which reaches into the blur cannot pass between two rays.
    constexpr int ringRays = 8;
    for (int i = 0; i < ringRays; ++i) {
        const double angle = 2 * std::numbers::pi * i / ringRays;
        shot.rays.push_back(
            Linear::ray(ray.origin + 2 * shot.blur * (std::cos(angle) * u + std::sin(angle) * v), ray.direction));
    }
    return shot;
}

/// One way of making a mistake, and how well it does.
struct HitHypothesis {
    const HitMistake* mistake = nullptr;
    size_t way = 0;
    bool fits = true;
    double chance = 1; ///< That an unrelated mistake would have come as near to the reported wrong t.
};

class HitDoctor {
public:
    explicit HitDoctor(const Evidence& evidence) : evidence_(evidence), targets_(evidence.targets) {
        for (size_t i = 0; i < evidence.clicks.size(); ++i) {
            const Click& click = evidence.clicks[i];
            if (click.direction && (click.report.hit || click.report.normal)) shots_.push_back(shotOf(evidence, i));
        }
    }

    HitFindings judge() {
        for (Shot& shot : shots_) shot.isWrong = shot.report.hit && !isRight(shot);
        const auto wrong = std::ranges::find_if(shots_, &Shot::isWrong);
        if (wrong != shots_.end()) {
            result_.firstWrong = wrong->index;
            result_.ofHits.ok = false;
            describe(*wrong);
            findCause();
        } else if (const auto count =
                       std::ranges::count_if(shots_, [](const Shot& s) { return s.report.hit.has_value(); });
                   count > 0) {
            result_.ofHits.measured.emplace_back(count == 1 ? "The hit test's answer is right for that ray."
                                                            : "The hit test's answers are right for those rays.");
        }
        judgeNormals();
        return result_;
    }

private:
    [[nodiscard]] bool isRight(const Shot& shot) const {
        AnswerRange range;
        for (const Linear& ray : shot.rays) {
            HitAnswer nearest;
            for (const Shape& target : targets_) nearest = nearerOf(nearest, answerOf(ray, target));
            range.add(nearest);
        }
        // A ray that lies exactly in a face of a box is no matter of rounding.
        const HitMistake& slabNan = hitMistakes().front();
        if (shot.target && !slabNan.answers({shot.rays[0], targets_, *shot.target}).empty()) range.mayMiss = false;
        const bool startsInside =
            std::ranges::any_of(targets_, [&](const Shape& s) { return intersect({shot.rays[0]}, s).inside; });
        // A test may give the distance in place of t, and 0 from inside.
        return shot.agrees(range) || shot.agrees(range, glm::length(shot.rays[0].direction)) ||
               (startsInside && shot.report.t == 0.0);
    }

    void describe(const Shot& shot) {
        auto& said = result_.ofHits.measured;
        const auto wrong = std::ranges::count_if(shots_, &Shot::isWrong);
        const std::string theirs = [&]() -> std::string {
            if (shot.report.t) return "t = " + roughly(*shot.report.t, 6);
            return *shot.report.hit ? "a hit" : "a miss";
        }();
        const bool isBack = shot.target && !shot.right.front && !isSolid(targets_[*shot.target].form);
        const std::string ours =
            !shot.target ? "misses"
                         : fmt::format("hits {}{} at t = {}", isBack ? "the back of " : "",
                                       targets_.size() > 1 ? fmt::format("target {}", *shot.target) : "the target",
                                       roughly(shot.right.t, 6));
        if (shots_.size() > 1)
            said.push_back(fmt::format("The hit is wrong at {} of {} clicks.", wrong, shots_.size()));
        said.push_back(fmt::format("{} hit test gives {}, but that ray {}.",
                                   shots_.size() > 1 ? fmt::format("At click {}, the", shot.index + 1) : "The", theirs,
                                   ours));

        // With two wrong t or more, a common factor or offset is a lead.
        std::vector<const Shot*> both;
        for (const Shot& s : shots_) {
            if (s.target && s.report.t) both.push_back(&s);
        }
        if (both.size() < 2 || !both[0]->isWrong) return;
        const auto allAre = [&](const auto& map) {
            return std::ranges::all_of(both, [&](const Shot* s) {
                return std::abs(map(s->right.t) - *s->report.t) <=
                       2 * s->report.tError + 1e-3 * std::abs(*s->report.t - s->right.t);
            });
        };
        const double factor = *both[0]->report.t / both[0]->right.t;
        const double offset = *both[0]->report.t - both[0]->right.t;
        if (allAre([&](double t) { return t + offset; }))
            said.push_back(
                fmt::format("Every t is {} too {}.", roughly(std::abs(offset)), offset > 0 ? "large" : "small"));
        else if (allAre([&](double t) { return t * factor; }))
            said.push_back(fmt::format("Every t is {} times the right one.", roughly(factor)));
        else if (std::ranges::all_of(both, [&](const Shot* s) { return (*s->report.t > s->right.t) == (offset > 0); }))
            said.push_back(fmt::format("Every t is too {}, by differing amounts.", offset > 0 ? "large" : "small"));
    }

    /// For each way of making the mistake.
    [[nodiscard]] std::vector<AnswerRange> answersWith(const HitMistake& mistake, const Shot& shot, size_t ways) const {
        std::vector<AnswerRange> ranges(ways);
        for (const Linear& ray : std::span(shot.rays).first(mistake.needsAccident ? 1 : shot.rays.size())) {
            std::vector<HitAnswer> overall(ways);
            for (size_t i = 0; i < targets_.size(); ++i) {
                std::vector<HitAnswer> answers = mistake.answers({ray, targets_, i, earlier_, shot.blur});
                if (answers.empty()) answers = {answerOf(ray, targets_[i])};
                for (size_t way = 0; way < ways; ++way) {
                    const HitAnswer& answer = answers[std::min(way, answers.size() - 1)];
                    overall[way] =
                        mistake.keepsFarthest ? std::max(overall[way], answer) : nearerOf(overall[way], answer);
                }
            }
            for (size_t way = 0; way < ways; ++way) ranges[way].add(overall[way]);
        }
        return ranges;
    }

    /// The way that fits best, if any does.
    [[nodiscard]] std::optional<HitHypothesis> tryMistake(const HitMistake& mistake) const {
        constexpr size_t usualWays = 3;
        const size_t ways =
            mistake.detail != nullptr ? mistake.answers({shots_[0].rays[0], targets_, 0, earlier_}).size() : usualWays;
        std::vector<HitHypothesis> trials;
        for (size_t way = 0; way < ways; ++way) trials.push_back({&mistake, way});
        for (const Shot& shot : shots_) {
            if (!shot.report.hit || std::ranges::none_of(trials, &HitHypothesis::fits)) continue;
            // An accident need not happen every time that it can.
            if (mistake.needsAccident && !shot.isWrong) continue;
            const std::vector<AnswerRange> ranges = answersWith(mistake, shot, ways);
            for (HitHypothesis& trial : trials) {
                const AnswerRange& range = ranges[trial.way];
                trial.fits = trial.fits && shot.agrees(range);
                if (!trial.fits || !shot.isWrong || !shot.report.t) continue;
                const double miss = std::abs(*shot.report.t - (shot.target ? shot.right.t : 0));
                trial.chance *= std::min((range.t->y - range.t->x + 2 * shot.toleranceAround(range)) / miss, 1.0);
            }
        }
        std::erase_if(trials, [](const HitHypothesis& trial) { return !trial.fits; });
        if (trials.empty()) return std::nullopt;
        return std::ranges::min(trials, {}, &HitHypothesis::chance);
    }

    /// Whether hits and misses alone can bear out a mistake: each right guess of one halves the chance.
    [[nodiscard]] bool hasEnoughMisses() const {
        const auto countOf = [&](bool hit) {
            return std::ranges::count_if(shots_, [&](const Shot& s) { return s.report.hit == hit; });
        };
        return countOf(true) >= 2 && countOf(false) >= 2;
    }

    void findCause() {
        earlier_ = evidence_.earlierFrames();
        std::vector<HitHypothesis> found;
        for (const HitMistake& mistake : hitMistakes()) {
            if (const auto trial = tryMistake(mistake)) found.push_back(*trial);
        }
        const auto isTelling = [&](const HitHypothesis& h) {
            // The many ways of getting a model matrix wrong have that many more chances to fit.
            const bool hasManyWays = h.mistake->detail != nullptr;
            return h.mistake->needsAccident || h.chance < (hasManyWays ? 0.003 : 0.01) ||
                   (found.size() == 1 && !hasManyWays && hasEnoughMisses());
        };
        std::stable_partition(found.begin(), found.end(), isTelling);

        Findings& findings = result_.ofHits;
        const bool isNamed = !found.empty() && isTelling(found[0]);
        std::vector<Explanation> equals;
        for (const HitHypothesis& other : std::span(found).subspan(isNamed ? 1 : 0)) {
            findings.alternatives.push_back({other.mistake->id});
            if (isTelling(other)) equals.push_back({other.mistake->id});
        }
        // Some other model matrix gives any answer at all.
        const std::string_view otherModel = hitMistakes().back().id;
        if (std::ranges::none_of(found, [&](const HitHypothesis& h) { return h.mistake->id == otherModel; }))
            findings.alternatives.push_back({otherModel});
        if (isNamed) {
            const HitMistake& cause = *found[0].mistake;
            findings.causes = {cause.id};
            findings.advice.push_back(
                fmt::format("The cause is {}. {}{}", cause.id, cause.fix,
                            cause.detail != nullptr ? " Here " + cause.detail(found[0].way) + "." : ""));
            if (!equals.empty())
                findings.advice.push_back(fmt::format(
                    "But {} would fit as well. To tell them apart, turn and scale the target, and click again.",
                    inWords(equals, "or")));
            return;
        }
        const bool hasWrongT = std::ranges::any_of(shots_, [](const Shot& s) { return s.isWrong && s.report.t; });
        findings.advice.push_back(fmt::format(
            "{} {} would fit. {}",
            hasWrongT ? "No known mistake gives exactly that t, but" : "That is too little to name a cause:",
            inWords(findings.alternatives, "or"),
            hasWrongT ? "Print the model matrix and the local ray inside your test, and compare them with the working."
                      : "To tell more, add a click for which your test gives a t."));
    }

    [[nodiscard]] bool isNormalLike(const Shot& shot, glm::dvec3 (*make)(const glm::dmat4&, const glm::dvec3&),
                                    bool eitherSign) const {
        const Shape& target = targets_[*shot.target];
        const glm::dmat4 model = target.model.value_or(glm::dmat4(1));
        const auto madeFor = [&](const Linear& ray) -> std::optional<glm::dvec3> {
            const Intersection hit = intersect({ray}, target);
            if (!hit.hit || !hit.normal) return std::nullopt;
            return make(model, glm::normalize(*hit.normal * glm::dmat3(model)));
        };
        const glm::dvec3 central = madeFor(shot.rays[0]).value_or(glm::dvec3(0));
        return std::ranges::any_of(shot.rays, [&](const Linear& ray) {
            const auto made = madeFor(ray);
            if (!made) return false;
            // On a curved surface any normal between the bundle's is right; across an edge only the faces' own are.
            constexpr double steepestCurve = 0.2;
            const double spread = angleApart(*made, central);
            const double tolerance =
                shot.report.normalError + 1e-4 + 4 * evidence_.targetError + (spread < steepestCurve ? 2 * spread : 0);
            return angleApart(*made, *shot.report.normal) <= tolerance ||
                   (eitherSign && angleApart(-*made, *shot.report.normal) <= tolerance);
        });
    }

    void judgeNormals() {
        using M = const glm::dmat4&;
        using N = const glm::dvec3&;
        struct NormalMistake {
            std::string_view id;
            std::string_view fix;
            glm::dvec3 (*make)(M model, N local);
        };
        static constexpr auto right = +[](M model, N n) { return n * glm::inverse(glm::dmat3(model)); };
        static constexpr std::array<NormalMistake, 5> mistakes{{
            {"normal-flipped", "Negate the normal: it points into the solid.",
             [](M model, N n) { return -right(model, n); }},
            {"normal-not-transformed",
             "Take the normal from object space into the world with the inverse transpose of the model matrix.",
             [](M, N n) { return n; }},
            {"normal-by-model-matrix",
             "Transform the normal by the inverse transpose of the model matrix, since its scale is not uniform.",
             [](M model, N n) { return glm::dmat3(model) * n; }},
            {"normal-not-transposed", "Transpose the inverse of the model matrix before you apply it to the normal.",
             [](M model, N n) { return glm::inverse(glm::dmat3(model)) * n; }},
            {"normal-as-point", "Transform the normal with w = 0, by the inverse transpose of the model matrix.",
             [](M model, N n) { return transformPoint(model, n); }},
        }};

        std::vector<Shot> judged;
        std::ranges::copy_if(shots_, std::back_inserter(judged), [](const Shot& s) {
            return s.report.normal && s.right.normal && !s.isWrong && s.report.hit.value_or(true);
        });
        if (judged.empty()) return;
        // Tests differ on which way a flat shape's normal faces, and a solid's when it is hit from inside.
        const auto isLike = [&](const Shot& shot, auto make) {
            return isNormalLike(shot, make, !isSolid(targets_[*shot.target].form) || shot.right.inside);
        };
        Findings& findings = result_.ofNormals;
        const auto wrong = std::ranges::find_if_not(judged, [&](const Shot& shot) { return isLike(shot, right); });
        findings.ok = wrong == judged.end();
        if (findings.ok) {
            const double length = glm::length(*judged[0].report.normal);
            const bool isUnit = std::abs(length - 1) <= 1e-3 + judged[0].report.normalError;
            findings.measured.push_back(
                isUnit ? "The normal is right."
                       : fmt::format("The normal points the right way, and its length is {}.", roughly(length)));
            return;
        }
        if (!result_.firstWrong) result_.firstWrong = wrong->index;
        const double angle = angleApart(*wrong->report.normal, *wrong->right.normal);
        findings.measured.push_back(fmt::format("The normal is {} off.", degreesInWords(angle)));
        for (const NormalMistake& mistake : mistakes) {
            if (!std::ranges::all_of(judged, [&](const Shot& shot) { return isLike(shot, mistake.make); })) continue;
            if (!findings.causes.empty() || wrong->report.normalError > angle / 20) {
                findings.alternatives.push_back({mistake.id});
                continue;
            }
            findings.causes = {mistake.id};
            findings.advice.push_back(fmt::format("The cause is {}. {}", mistake.id, mistake.fix));
        }
        if (!findings.alternatives.empty())
            findings.advice.push_back(fmt::format("To rule out {}, turn and stretch the target, and click again.",
                                                  inWords(findings.alternatives, "and")));
    }

    const Evidence& evidence_;
    std::span<const Shape> targets_;
    std::vector<Shot> shots_;
    std::vector<EarlierFrame> earlier_;
    HitFindings result_;
};

} // namespace

std::optional<size_t> nearestTarget(const Linear& ray, std::span<const Shape> targets) {
    std::optional<size_t> nearest;
    HitAnswer least;
    for (size_t i = 0; i < targets.size(); ++i) {
        const HitAnswer t = answerOf(ray, targets[i]);
        if (!t || (least && *least <= *t)) continue;
        least = t;
        nearest = i;
    }
    return nearest;
}

HitFindings judgeHits(const Evidence& evidence) { return HitDoctor(evidence).judge(); }

} // namespace vecscope
