#pragma once

#include "picking/findings.hpp"
#include "picking/mistakes.hpp"
#include "picking/rounding.hpp"

namespace vecscope {

/// One or two suspects that reproduce every click, with their fitted numbers.
struct Hypothesis {
    std::vector<const Suspect*> suspects;
    std::vector<double> numbers;
    double residual = 0;    ///< The largest misfit that it leaves, in units of the printed slack; at least 1.
    bool isTested = false;  ///< The clicks measured more than its numbers, so it could have failed to fit.
    bool isTelling = false; ///< It fits so closely that chance is no explanation.

    [[nodiscard]] Recipe recipe() const;
    [[nodiscard]] Explanation ids() const;

    /// Lower is simpler.
    [[nodiscard]] int complexity() const;

    /// What to change, in whole sentences.
    [[nodiscard]] std::string fix() const;
};

class RaySearch {
public:
    /// The arguments must outlive the search, and the search its hypotheses.
    RaySearch(const Evidence& evidence, std::span<const Rounding> rounding, std::span<const EarlierFrame> earlier);

    /// All that fit, one for each set of mistakes: the telling ones first, and among those the simplest.
    [[nodiscard]] std::vector<Hypothesis> explanations() const;

    /// The single mistakes that would give these rays, which are right, and a wrong one at the pixel `elsewhere` or
    /// with the camera moved.
    [[nodiscard]] Explanation hiddenMistakes(const glm::dvec2& elsewhere) const;

private:
    /// The largest of any click. It stops once that is past `enough`.
    [[nodiscard]] Misfit worstMisfit(const Recipe& recipe, Slack Rounding::*slack, double enough) const;
    [[nodiscard]] std::vector<glm::dvec3> residuals(const Hypothesis& trial) const;
    [[nodiscard]] bool fit(Hypothesis& trial) const;
    void weigh(Hypothesis& trial) const;
    void attempt(std::initializer_list<const Suspect*> suspects, std::vector<Hypothesis>& found) const;

    const Camera& camera_;
    std::span<const Click> clicks_;
    std::span<const Rounding> rounding_;
    std::vector<Suspect> suspects_;
    std::vector<size_t> spread_; ///< The indices of a few clicks that lie well apart.
    Misfit printedMiss_;         ///< Of the right rays, in units of the printed slack.
    Misfit worstMiss_;           ///< The same in units of the worst slack.
};

} // namespace vecscope
