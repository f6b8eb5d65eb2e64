#pragma once

#include "figure/depict/animated_scene.hpp"

/// Which moments of a scene an export shows, in which order, and for how long.
namespace vecscope {

enum class Motion { Automatic, Time, Steps, Turntable };

/// One picture of an export.
struct Shot {
    std::optional<double> time = {};
    std::optional<double> step = {};
    double turn = 0;     ///< Of the views about the up axis, in radians.
    double until = 0;    ///< The time in the animation, in seconds, at which the next picture takes over.
    double revealed = 0; ///< The last step whose answers show.
};

/// As in the window, a step shows the answers of the steps before it. A picture of the whole lesson shows none, since
/// any question may be in it.
[[nodiscard]] double lastRevealedStep(std::optional<double> step, bool showsAnswers);

/// The moment at which the scene was evaluated.
[[nodiscard]] std::vector<Shot> stillShot(const Evaluation& scene, bool showsAnswers);

/// One for each step, unless a step was chosen, and another after each question.
[[nodiscard]] std::vector<Shot> shotsForPrint(AnimatedScene& animated, bool showsAnswers);

/// Throws std::runtime_error if the scene has no such motion, or would take too many frames.
[[nodiscard]] std::vector<Shot> shotsForAnimation(AnimatedScene& animated, Motion motion, double framesPerSecond,
                                                  bool showsAnswers);

} // namespace vecscope
