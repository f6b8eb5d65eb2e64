#include "picking/doctor.hpp"

#include "picking/hit_doctor.hpp"
#include "picking/ray_search.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/geometric.hpp>

#include <algorithm>

namespace vecscope {
namespace {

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
    return std::ranges::max(std::array{at(0.85, 0.25), at(0.2, 0.85), at(0.7, 0.9), at(0.1, 0.2)}, {}, clearance);
}

std::vector<Explanation> idsOf(std::span<const Hypothesis> hypotheses) {
    std::vector<Explanation> ids;
    for (const Hypothesis& hypothesis : hypotheses) ids.push_back(hypothesis.ids());
    return ids;
}

class RayDoctor {
public:
    RayDoctor(const Evidence& evidence, Diagnosis& result)
        : evidence_(evidence), camera_(evidence.camera), result_(result), findings_(result.findings),
          elsewhere_(tellingClick(camera_, evidence.clicks)) {
        for (const Click& click : evidence.clicks) {
            rounding_.push_back(roundingAt(camera_, click));
            result.measurements.push_back(measure(camera_, click, rounding_.back()));
        }
    }

    void judge() {
        findings_.measured = describeRays(evidence_, result_.measurements, rounding_);
        findings_.ok = std::ranges::all_of(result_.measurements,
                                           [](const Measurement& m) { return m.isAimRight && m.isOriginRight; });
        if (findings_.ok) sayWhatCouldHide();
        else findCause();

        constexpr double noticeablePixels = 2;
        if (const double blur = rounding_[0].printed.pixels; blur > noticeablePixels && findings_.causes.empty()) {
            findings_.advice.push_back(
                fmt::format("The printed digits leave {} in doubt: print nine significant digits of everything.",
                            pixelsInWords(blur)));
        }
    }

private:
    [[nodiscard]] std::string askForClick(std::string_view purpose) {
        result_.nextClick = elsewhere_;
        return fmt::format("{}, add a click near ({}, {}){}.", purpose, elsewhere_.x, elsewhere_.y,
                           camera_.eye() == glm::dvec3(0) ? ", with the camera away from the origin" : "");
    }

    void sayWhatCouldHide() {
        result_.hidden = RaySearch(evidence_, rounding_, {}).hiddenMistakes(elsewhere_);
        if (result_.hidden.empty()) return;
        findings_.advice.push_back(fmt::format("But {} cannot show {}.",
                                               evidence_.clicks.size() == 1 ? "this click" : "these clicks",
                                               fmt::join(result_.hidden, ", ")));
        findings_.advice.push_back(askForClick("To be sure"));
    }

    [[nodiscard]] bool isWithinRounding() const {
        for (size_t i = 0; i < rounding_.size(); ++i) {
            const Click& click = evidence_.clicks[i];
            const Misfit misfit = misfitOf(camera_, click, result_.measurements[i].right, rounding_[i].worst);
            // Once no digit of the direction is left, it may as well be 0 or NaN.
            const bool isAllLost = rounding_[i].worst.angle > 1;
            if (misfit.origin > 1 || (misfit.direction > 1 && !isAllLost)) return false;
        }
        return true;
    }

    void findCause() {
        const std::vector<EarlierFrame> earlier = evidence_.earlierFrames();
        const RaySearch search(evidence_, rounding_, earlier);
        const std::vector<Hypothesis> found = search.explanations();
        findings_.alternatives = idsOf(found);
        if (!found.empty() && found[0].isTelling) {
            findings_.causes = found[0].ids();
            findings_.alternatives.erase(findings_.alternatives.begin());
            findings_.advice.push_back(
                // A number that was fitted shows what the code does, but another slip could do the same.
                fmt::format("The {}cause is {}. {}", found[0].numbers.empty() ? "" : "likely ",
                            inWords({findings_.causes}, ""), found[0].fix()));
            separate(found[0], std::span(found).subspan(1));
        } else if (isWithinRounding()) {
            findings_.causes = {"float-cancellation"};
            findings_.advice.push_back(fmt::format(
                "Right code can be that far off: {} from the world's origin, float32 can lose {} (float-cancellation). "
                "{}",
                roughly(glm::length(camera_.eye())), pixelsInWords(rounding_[0].worst.pixels),
                camera_.isPerspective
                    ? "To lose less, find the direction in view space, and only then turn it into the world."
                    : "To lose less, keep the camera near the origin, or use doubles."));
        } else {
            // Where one mistake would fit, the pairs that also would are not worth reading.
            std::vector<Explanation> simplest = findings_.alternatives;
            const auto isPair = [](const Explanation& ids) { return ids.size() > 1; };
            if (!std::ranges::all_of(simplest, isPair)) std::erase_if(simplest, isPair);
            findings_.advice.push_back(found.empty() ? "No known mistake gives that."
                                                     : fmt::format("That is too little to name a cause: {} would fit.",
                                                                   inWords(simplest, "or")));
            constexpr size_t enoughForAnyPattern = 4;
            if (evidence_.clicks.size() < enoughForAnyPattern) findings_.advice.push_back(askForClick("To tell more"));
            else
                findings_.advice.emplace_back("Print your NDC point, view-space point and near point, and find the "
                                              "first that differs from the working.");
        }
    }

    /// Says which other explanations are as good as the cause, and what would tell them from it.
    void separate(const Hypothesis& cause, std::span<const Hypothesis> others) {
        const MadeRay mistaken = follow(cause.recipe(), camera_, elsewhere_);
        std::vector<Explanation> byClick;
        std::vector<Explanation> byValue;
        std::vector<std::string_view> witnesses{cause.suspects[0]->mistake->witness};
        for (const Hypothesis& other : others) {
            if (!other.isTelling) continue;
            const MadeRay rival = follow(other.recipe(), camera_, elsewhere_);
            const Click probe{elsewhere_, mistaken.near, mistaken.direction};
            const Misfit apart = misfitOf(camera_, probe, rival, rounding_[0].worst);
            const bool differs = (camera_.isPerspective ? apart.direction : apart.larger()) > 4;
            // A more complex rival is worth a word only if it is one slip in aiming that no click could ever rule out.
            const bool isTwin =
                !differs && other.suspects.size() == 1 && other.recipe().origin == Recipe::Origin::Right;
            if (other.complexity() > std::max(cause.complexity(), 0) + 1 && !isTwin) continue;
            (differs ? byClick : byValue).push_back(other.ids());
            for (const Suspect* suspect : other.suspects) {
                if (!differs && std::ranges::count(witnesses, suspect->mistake->witness) == 0)
                    witnesses.push_back(suspect->mistake->witness);
            }
        }
        if (!byClick.empty()) {
            findings_.advice.push_back(fmt::format("But {} would fit as well.", inWords(byClick, "or")));
            findings_.advice.push_back(askForClick("To tell them apart"));
        }
        if (!byValue.empty()) {
            findings_.advice.push_back(fmt::format("At every click, {} would give the same direction. To tell which it "
                                                   "is, print {} where your code makes the ray.",
                                                   inWords(byValue, "or"), fmt::join(witnesses, " and ")));
        }
    }

    const Evidence& evidence_;
    const Camera& camera_;
    Diagnosis& result_;
    Findings& findings_;
    glm::dvec2 elsewhere_;
    std::vector<Rounding> rounding_;
};

std::string headlineOfRays(std::span<const Measurement> measurements) {
    if (std::ranges::all_of(measurements, &Measurement::isAimRight))
        return std::ranges::all_of(measurements, &Measurement::isOriginRight) ? "ok" : "wrong origin";
    const bool isInPicture =
        std::ranges::all_of(measurements, [](const Measurement& m) { return m.pixels.has_value(); });
    const double pixels = std::ranges::max(measurements, {}, &Measurement::pixels).pixels.value_or(0);
    return isInPicture && pixels > 0.25 ? pixelsInWords(pixels) + " off" : "wrong direction";
}

/// An explanation of the whole needs one of each part that is wrong.
void combine(Findings& whole, const Findings& part) {
    const auto joined = [](Explanation a, const Explanation& b) {
        a.insert(a.end(), b.begin(), b.end());
        return a;
    };
    for (Explanation& other : whole.alternatives) other = joined(other, part.causes);
    for (const Explanation& other : part.alternatives) whole.alternatives.push_back(joined(whole.causes, other));
    whole.causes = joined(whole.causes, part.causes);
    whole.measured.insert(whole.measured.end(), part.measured.begin(), part.measured.end());
    whole.advice.insert(whole.ok ? whole.advice.begin() : whole.advice.end(), part.advice.begin(), part.advice.end());
    whole.ok = whole.ok && part.ok;
}

} // namespace

Diagnosis diagnose(const Evidence& evidence) {
    Diagnosis result;
    RayDoctor(evidence, result).judge();
    result.headline = headlineOfRays(result.measurements);
    if (evidence.targets.empty()) return result;

    const HitFindings hits = judgeHits(evidence);
    if (result.findings.ok && !hits.ofHits.ok) result.headline = "wrong hit";
    result.isOnlyNormalWrong = result.findings.ok && hits.ofHits.ok && !hits.ofNormals.ok;
    if (result.isOnlyNormalWrong) result.headline = "wrong normal";
    result.wrongHit = hits.firstWrong;
    combine(result.findings, hits.ofHits);
    combine(result.findings, hits.ofNormals);
    return result;
}

std::optional<MadeRay> rayWithMistake(const RayMistake& mistake, const Camera& camera, const glm::dvec2& mouse) {
    const std::vector<Variant> variants = mistake.variants(camera);
    if (variants.empty()) return std::nullopt;
    // A mistake that has no fixed form shows as a small change of its numbers.
    const Variant& variant = variants[0];
    std::vector<double> numbers = variant.guesses;
    for (double& number : numbers) number += 0.05 * std::min(variant.most, 1000.0);
    Recipe recipe;
    variant.apply(recipe, numbers.data());
    MadeRay ray = follow(recipe, camera, mouse);
    if (recipe.origin == Recipe::Origin::OnItsLine) ray.near += ray.direction;
    return ray;
}

} // namespace vecscope
