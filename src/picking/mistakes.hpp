#pragma once

#include "picking/recipe.hpp"

#include <functional>
#include <span>

namespace vecscope {

/// One way in which a mistake is made.
struct Variant {
    std::string detail; ///< Says which, such as "the mouse is scaled by 2". Each {} takes a fitted number.
    std::function<void(Recipe&, const double* fitted)> apply;
    std::vector<double> guesses = {}; ///< Where to start, for each number that has to be fitted.
    double least = 0;                 ///< What such a number can plausibly be.
    double most = 0;
};

struct RayMistake {
    std::string_view id;
    int sightings = 0; ///< In public bug reports; only breaks ties.
    std::string_view symptom;
    std::string_view fix;

    /// None where it cannot happen with this camera.
    std::vector<Variant> (*variants)(const Camera&);
};

[[nodiscard]] std::span<const RayMistake> rayMistakes();

/// What a test of a ray against some shapes gives: the t of a hit, or none.
using HitAnswer = std::optional<double>;

struct HitMistake {
    std::string_view id;
    std::string_view fix;

    /// What a test that makes this mistake could answer for the shape at this index.
    std::vector<HitAnswer> (*answers)(const Linear& ray, std::span<const Shape> targets, size_t index);
};

/// Those that need a particular accident come first, since a bare "no hit" fits many of the rest.
[[nodiscard]] std::span<const HitMistake> hitMistakes();

} // namespace vecscope
