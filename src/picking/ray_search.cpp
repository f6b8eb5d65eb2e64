// Which known mistakes give these rays? Each suspect, and each pair of them, makes its own rays of the same clicks,
// with any free numbers fitted by Gauss–Newton. One fits if rounding explains all that is left.
//
// A fit alone proves little: among hundreds of pairs one lands near a ray by chance, and two free numbers reach any
// single click. So a fit is weighed as a significance test is. If it leaves the share r of the miss unexplained, in k
// coordinates that no free number took up, then an unrelated hypothesis would fit as closely with a probability of
// about r^k. That, times the number of such hypotheses, must be small before a mistake is named.

#include "picking/ray_search.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>
#include <glm/matrix.hpp>

#include <algorithm>
#include <limits>

namespace vecscope {
namespace {

using StartsAt = Recipe::Origin;

constexpr size_t mostFittedNumbers = 3;
constexpr double noLimit = std::numeric_limits<double>::infinity();

bool has(const Explanation& ids, std::string_view id) { return std::ranges::find(ids, id) != ids.end(); }

bool leavesOriginFree(const Recipe& recipe) {
    return recipe.origin == StartsAt::Anywhere || recipe.origin == StartsAt::OnItsLine;
}

/// Puts a made ray's origin where its recipe allows and the click's is nearest. `shift` is common to all clicks.
MadeRay startedNear(const Click& click, MadeRay ray, StartsAt origin, const glm::dvec3& shift) {
    if (origin == StartsAt::Anywhere) ray.near = click.origin;
    if (origin == StartsAt::OnItsLine) ray.near += ray.direction * glm::dot(click.origin - ray.near, ray.direction);
    return {ray.direction, ray.near + shift, ray.eye + shift};
}

Hypothesis withUsualNumbers(Hypothesis hypothesis) {
    auto number = hypothesis.numbers.begin();
    for (const Suspect* suspect : hypothesis.suspects) {
        const Variant& variant = suspect->variant;
        for (const auto end = number + std::ssize(variant.guesses); number != end; ++number) {
            if (variant.nearestUsual) *number = variant.nearestUsual(*number);
        }
    }
    return hypothesis;
}

int sightingsOf(const Hypothesis& hypothesis) {
    return hypothesis.suspects.front()->mistake->sightings + hypothesis.suspects.back()->mistake->sightings;
}

} // namespace

Recipe Hypothesis::recipe() const {
    Recipe result;
    const double* own = numbers.data();
    for (const Suspect* suspect : suspects) {
        suspect->variant.apply(result, own);
        own += suspect->variant.guesses.size();
    }
    return result;
}

Explanation Hypothesis::ids() const {
    Explanation result;
    for (const Suspect* suspect : suspects) result.push_back(suspect->mistake->id);
    return result;
}

int Hypothesis::complexity() const {
    if (std::ranges::all_of(suspects, &Suspect::isRecorded)) return static_cast<int>(suspects.size()) - 2;
    // Taking the window for the viewport is one slip, although it gets both the corner and the size wrong.
    if (numbers.empty() && ids() == Explanation{"viewport-origin-ignored", "viewport-size-wrong"}) return 0;
    const bool isFree = !numbers.empty() || leavesOriginFree(recipe());
    return (suspects.size() == 2 ? 1 : 0) + (isFree ? 2 : 0);
}

std::string Hypothesis::fix() const {
    std::string text;
    auto number = numbers.begin();
    for (const Suspect* suspect : suspects) {
        std::string detail = suspect->variant.detail;
        const auto end = number + std::ssize(suspect->variant.guesses);
        for (size_t at = detail.find("{}"); at != std::string::npos; at = detail.find("{}"))
            detail.replace(at, 2, roughly(std::round(*number++ * 1000) / 1000, 4));
        number = end;
        text += fmt::format("{}{}{}", text.empty() ? "" : " ", suspect->mistake->fix,
                            detail.empty() ? "" : " Here " + detail + ".");
    }
    return text;
}

RaySearch::RaySearch(const Evidence& evidence, std::span<const Rounding> rounding,
                     std::span<const EarlierFrame> earlier)
    : camera_(evidence.camera), clicks_(evidence.clicks), rounding_(rounding), suspects_(suspectsFor(camera_, earlier)),
      printedMiss_(worstMisfit({}, &Rounding::printed, noLimit)),
      worstMiss_(worstMisfit({}, &Rounding::worst, noLimit)) {
    // Each next click is the farthest from those taken. Two that nearly coincide measure no more than one.
    constexpr size_t mostSpread = 6;
    const double leastApart = 0.02 * glm::length(camera_.viewport.size);
    std::vector<double> clearance(clicks_.size(), noLimit);
    for (size_t next = 0; spread_.size() < mostSpread && clearance[next] > leastApart;
         next = static_cast<size_t>(std::ranges::max_element(clearance) - clearance.begin())) {
        spread_.push_back(next);
        for (size_t i = 0; i < clicks_.size(); ++i)
            clearance[i] = std::min(clearance[i], glm::distance(clicks_[i].mouse, clicks_[next].mouse));
    }
}

Misfit RaySearch::worstMisfit(const Recipe& recipe, Slack Rounding::*slack, double enough) const {
    // Right code needs only the far point's direction. These mistakes also use its distance, which rounding blurs.
    const bool usesFarDistance = recipe.divide != Recipe::Divide::Right || recipe.aim == Recipe::Aim::FarPoint;
    const double farBlur = usesFarDistance && slack == &Rounding::worst ? rounding_[0].farShare : 0;
    const auto shiftedBy = [&](const glm::dvec3& shift) {
        Misfit worst;
        for (size_t i = 0; i < clicks_.size() && worst.larger() <= enough; ++i) {
            const MadeRay ray =
                startedNear(clicks_[i], follow(recipe, camera_, clicks_[i].mouse), recipe.origin, shift);
            Slack allowed = rounding_[i].*slack;
            allowed.angle += farBlur;
            const Misfit misfit = misfitOf(camera_, clicks_[i], ray, allowed);
            worst = {std::max(worst.direction, misfit.direction), std::max(worst.origin, misfit.origin)};
        }
        return worst;
    };
    if (recipe.origin != StartsAt::AllShifted) return shiftedBy({});
    const MadeRay first = follow(recipe, camera_, clicks_[0].mouse);
    Misfit best = std::ranges::min(shiftedBy(clicks_[0].origin - first.near), shiftedBy(clicks_[0].origin - first.eye),
                                   {}, &Misfit::larger);
    best.origin /= 2; // The shift has the first click's rounding in it.
    return best;
}

/// In units of the slack.
std::vector<glm::dvec3> RaySearch::residuals(const Hypothesis& trial) const {
    const Recipe recipe = trial.recipe();
    const glm::dvec3 shift = recipe.origin == StartsAt::AllShifted && !camera_.isPerspective
                                 ? clicks_[0].origin - follow(recipe, camera_, clicks_[0].mouse).near
                                 : glm::dvec3(0);
    std::vector<glm::dvec3> result;
    result.reserve(2 * spread_.size());
    for (const size_t i : spread_) {
        const Click& click = clicks_[i];
        const MadeRay ray = follow(recipe, camera_, click.mouse);
        if (click.direction)
            result.push_back((ray.direction - glm::normalize(*click.direction)) / rounding_[i].worst.angle);
        if (!camera_.isPerspective) {
            result.push_back(
                glm::cross(ray.near + shift - click.origin, glm::normalize(glm::dvec3(camera_.inverseView[2]))) /
                rounding_[i].worst.across);
        } else if (!click.direction) {
            result.push_back((ray.near - click.origin) / rounding_[i].worst.across);
        }
    }
    return result;
}

/// False if the rays do not depend on the numbers.
bool RaySearch::fit(Hypothesis& trial) const {
    constexpr int mostIterations = 16;
    const int count = static_cast<int>(trial.numbers.size());
    for (int iteration = 0; iteration < mostIterations; ++iteration) {
        const std::vector<glm::dvec3> here = residuals(trial);
        std::vector<glm::dmat3> slopes(here.size(), glm::dmat3(0));
        for (int k = 0; k < count; ++k) {
            double& number = trial.numbers[static_cast<size_t>(k)];
            const double nudge = 1e-6 * std::max(std::abs(number), 1.0);
            number += nudge;
            const std::vector<glm::dvec3> nudged = residuals(trial);
            number -= nudge;
            for (size_t i = 0; i < here.size(); ++i) slopes[i][k] = (nudged[i] - here[i]) / nudge;
        }
        glm::dmat3 normal(0);
        glm::dvec3 gradient(0);
        double cost = 0;
        for (size_t i = 0; i < here.size(); ++i) {
            normal += glm::transpose(slopes[i]) * slopes[i];
            gradient += here[i] * slopes[i];
            cost += glm::dot(here[i], here[i]);
        }
        // A little damping leaves alone any number that the clicks do not determine.
        const double damping = 1e-10 * (normal[0].x + normal[1].y + normal[2].z);
        const glm::dvec3 step = glm::inverse(normal + glm::dmat3(damping)) * gradient;
        if (!std::isfinite(glm::length(step))) return false;
        int k = 0;
        bool isAtLimit = false;
        for (const Suspect* suspect : trial.suspects) {
            const Variant& variant = suspect->variant;
            for (const int end = k + static_cast<int>(variant.guesses.size()); k < end; ++k) {
                double& number = trial.numbers[static_cast<size_t>(k)];
                // A scale that would overshoot through 0 is halved instead.
                const double wanted = variant.least > 0 ? std::max(number - step[k], number / 2) : number - step[k];
                const double next = std::clamp(wanted, variant.least, variant.most);
                isAtLimit = isAtLimit || (next != wanted && next == number);
                number = next;
            }
        }
        if (isAtLimit || glm::dot(step, gradient) < 1e-8 + 1e-2 * cost) break;
    }
    return true;
}

void RaySearch::weigh(Hypothesis& trial) const {
    const Recipe recipe = trial.recipe();
    const Misfit left = worstMisfit(recipe, &Rounding::printed, noLimit);
    const int spare = 2 * static_cast<int>(spread_.size()) - static_cast<int>(trial.numbers.size());
    trial.residual = std::max(left.larger(), 1.0);
    trial.isTested = spare > 0;
    if (!trial.isTested) return;

    const double directionShare = std::max(left.direction, 1.0) / printedMiss_.direction;
    const double originShare = std::max(left.origin, 1.0) / printedMiss_.origin;
    if (worstMiss_.larger() <= 1) {
        // Rounding could miss by this much. It could not land on a mistake's own ray to a thousandth of the miss.
        trial.isTelling = trial.suspects.size() == 1 && trial.complexity() <= 0 && directionShare < 1e-3;
        return;
    }
    if (trial.suspects.size() == 1 && leavesOriginFree(recipe)) {
        // That the origin alone is wrong is a measurement, if the direction is right to a pixel or to its digits.
        trial.isTelling =
            !camera_.isPerspective || printedMiss_.direction <= std::max(1.0, 1 / rounding_[0].printed.pixels);
        return;
    }
    const bool isOriginFitted =
        leavesOriginFree(recipe) || (recipe.origin == StartsAt::AllShifted && camera_.isPerspective);
    const double share = std::min(worstMiss_.direction > 1 || isOriginFitted ? directionShare : noLimit,
                                  worstMiss_.origin > 1 && !isOriginFitted ? originShare : noLimit);
    const double rivals = trial.suspects.size() == 1 ? 2 : 20;
    // A wrong model can come near at every click, so no number of clicks makes up for a loose fit.
    const double loosestShare = trial.residual > 1 ? 0.03 : 0.15;
    trial.isTelling = share < loosestShare && rivals * std::pow(share, spare) < 0.03;

    // Two mistakes that each have free numbers can mimic too many others.
    const auto isFitted = [](const Suspect* suspect) { return !suspect->variant.guesses.empty(); };
    if (std::ranges::count_if(trial.suspects, isFitted) > 1) trial.isTelling = false;
    if (trial.isTelling && !trial.numbers.empty())
        trial.isTelling = worstMisfit(withUsualNumbers(trial).recipe(), &Rounding::worst, 1).larger() <= 1;

    if (spread_.size() > 1) return;
    for (const Suspect* suspect : trial.suspects) {
        if (suspect->variant.oneClick == Variant::OneClick::NeverSuffices) trial.isTelling = false;
        if (suspect->variant.oneClick != Variant::OneClick::NotAtWholePixels) continue;
        const double shift = (clicks_[0].mouse.x - camera_.viewport.center().x) * (1 / recipe.xRowScale - 1);
        if (std::abs(shift - std::round(shift)) < 0.02) trial.isTelling = false;
    }
}

void RaySearch::attempt(std::initializer_list<const Suspect*> suspects, std::vector<Hypothesis>& found) const {
    Hypothesis trial{suspects, {}};
    for (const Suspect* suspect : suspects)
        trial.numbers.insert(trial.numbers.end(), suspect->variant.guesses.begin(), suspect->variant.guesses.end());
    if (!trial.numbers.empty()) {
        // With a single click, a free number would let half of all pairs fit, so it goes only with the commonest slip.
        const bool isPairTestable =
            trial.numbers.size() < 2 * spread_.size() && (spread_.size() > 1 || has(trial.ids(), "y-flip"));
        if (trial.numbers.size() > mostFittedNumbers || (suspects.size() == 2 && !isPairTestable) || !fit(trial))
            return;
    }
    if (worstMisfit(trial.recipe(), &Rounding::worst, 1).larger() > 1) return;
    weigh(trial);
    found.push_back(std::move(trial));
}

std::vector<Hypothesis> RaySearch::explanations() const {
    std::vector<Hypothesis> found;
    for (const Suspect& suspect : suspects_) attempt({&suspect}, found);

    // A mistake that fits alone also fits beside any other that does not show, which is no further explanation.
    Explanation sufficient;
    for (const Hypothesis& single : found) {
        if (single.isTelling || single.numbers.empty()) sufficient.push_back(single.ids()[0]);
    }
    if (worstMiss_.origin <= 1) sufficient.emplace_back("origin-wrong"); // Nor is a right origin to be blamed.
    std::vector<const Suspect*> partners;
    for (const Suspect& suspect : suspects_) {
        if (worstMiss_.larger() > 1 && !has(sufficient, suspect.mistake->id)) partners.push_back(&suspect);
    }
    for (const bool fitted : {false, true}) {
        if (fitted && std::ranges::any_of(found, &Hypothesis::isTelling)) break;
        for (auto first = partners.begin(); first != partners.end(); ++first) {
            for (auto second = first + 1; second != partners.end(); ++second) {
                const bool hasNumbers = !(*first)->variant.guesses.empty() || !(*second)->variant.guesses.empty();
                // Two rare mistakes at once are less likely than one that is not in the catalogue.
                const bool isPlausible = std::max((*first)->mistake->sightings, (*second)->mistake->sightings) >= 3;
                if ((*first)->mistake != (*second)->mistake && hasNumbers == fitted && isPlausible)
                    attempt({*first, *second}, found);
            }
        }
    }

    // Where rounding is coarse, a simple explanation can scrape in beside one that fits far better.
    constexpr double farBetter = 10;
    double best = noLimit;
    for (const Hypothesis& h : found) best = h.isTelling ? std::min(best, h.residual) : best;
    for (Hypothesis& h : found) h.isTelling = h.isTelling && h.residual <= farBetter * best;
    std::ranges::stable_sort(found, {}, [](const Hypothesis& h) {
        return std::tuple(!h.isTelling, !h.isTested, h.complexity(), h.numbers.size(), -sightingsOf(h));
    });
    std::vector<Hypothesis> distinct;
    for (Hypothesis& h : found) {
        const auto isSame = [ids = h.ids()](const Hypothesis& other) {
            return std::ranges::is_permutation(other.ids(), ids);
        };
        if (std::ranges::none_of(distinct, isSame)) distinct.push_back(std::move(h));
    }
    return distinct;
}

Explanation RaySearch::hiddenMistakes(const glm::dvec2& elsewhere) const {
    const MadeRay right = follow({}, camera_, elsewhere);
    const Click probe{elsewhere, right.eye, right.direction};
    Explanation hidden;
    for (const Suspect& suspect : suspects_) {
        const std::string_view id = suspect.mistake->id;
        if (!suspect.variant.guesses.empty() || has(hidden, id)) continue;
        const Recipe recipe = Hypothesis{{&suspect}, {}}.recipe();
        if (leavesOriginFree(recipe) || worstMisfit(recipe, &Rounding::printed, 1).larger() > 1) continue;
        // A mistake that changes only the near point is harmless to a ray from the eye, wherever the click is.
        const bool showsElsewhere =
            misfitOf(camera_, probe, follow(recipe, camera_, elsewhere), rounding_[0].printed).larger() > 2;
        const bool mayShowOnceMoved =
            camera_.eye() == glm::dvec3(0) && id != "depth-range-mismatch" && id != "pixel-off-by-one";
        if (showsElsewhere || mayShowOnceMoved) hidden.push_back(id);
    }
    return hidden;
}

} // namespace vecscope
