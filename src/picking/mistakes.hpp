#pragma once

#include "picking/clicks.hpp"
#include "picking/recipe.hpp"

#include <functional>
#include <span>

namespace vecscope {

/// One way in which a mistake is made.
struct Variant {
    /// When a fit to a single click is too weak to name the mistake.
    enum class OneClick {
        Suffices,
        NotAtWholePixels, ///< An offset is then the likelier cause.
        NeverSuffices,
    };

    std::string detail; ///< Says which, such as "the mouse is scaled by 2". Each {} takes a fitted number.
    std::function<void(Recipe&, const double* fitted)> apply;
    std::vector<double> guesses = {}; ///< Where to start, for each number that has to be fitted.
    double least = 0;                 ///< What such a number can plausibly be.
    double most = 0;
    OneClick oneClick = OneClick::Suffices;

    /// The nearest value that a fitted number usually has when this mistake is made, such as a whole pixel. Many slips
    /// shift or scale the clicks, so the mistake is named only if those values fit too. Empty if any value will do.
    std::function<double(double)> nearestUsual = {};
};

struct RayMistake {
    std::string_view id;
    int sightings = 0; ///< In public bug reports; only breaks ties.
    std::string_view symptom;
    std::string_view fix;
    std::string_view witness; ///< The value in the user's code that would show the mistake.

    /// None where it cannot happen with this camera.
    std::vector<Variant> (*variants)(const Camera&);
};

[[nodiscard]] std::span<const RayMistake> rayMistakes();

struct Suspect {
    const RayMistake* mistake = nullptr;
    Variant variant;
    bool isRecorded = false; ///< Its numbers come from an earlier frame, so it is more than a guess.
};

/// Every variant of every mistake that can happen. They point into `earlier`.
[[nodiscard]] std::vector<Suspect> suspectsFor(const Camera& camera, std::span<const EarlierFrame> earlier);

/// "the frame before", "2 frames before".
[[nodiscard]] std::string framesBeforeInWords(size_t count);

/// What a test of a ray against some shapes gives: the t of a hit, or none.
using HitAnswer = std::optional<double>;

/// One shape of a scene that a ray is tested against.
struct HitTrial {
    Linear ray;
    std::span<const Shape> targets;
    size_t index = 0;
    std::span<const EarlierFrame> earlier;
    double blur = 0; ///< How far rounding can move the ray where it passes the shape.

    [[nodiscard]] const Shape& shape() const { return targets[index]; }
};

struct HitMistake {
    std::string_view id;
    std::string_view fix;

    /// What each way of making this mistake would answer. Empty where the mistake leaves the answer right.
    std::vector<HitAnswer> (*answers)(const HitTrial& trial);

    /// It needs a rare ray, so even a bare miss of such a ray is evidence of it.
    bool needsAccident = false;

    /// Of several shapes, it takes the farthest that is hit.
    bool keepsFarthest = false;

    /// Says what each of the answers stands for, where they differ in kind.
    std::string (*detail)(size_t way) = nullptr;
};

/// The first is slab-nan and the last is model-differs. Of several that fit equally, the earliest is named.
[[nodiscard]] std::span<const HitMistake> hitMistakes();

/// The right answer.
[[nodiscard]] HitAnswer answerOf(const Linear& ray, const Shape& shape);

} // namespace vecscope
