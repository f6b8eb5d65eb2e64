#include "export/shots.hpp"

namespace vecscope {
namespace {

constexpr double holdSeconds = 2.5;
constexpr double allSteps = std::numeric_limits<double>::infinity();

/// The same shots, with one that reveals the answer after each whole step that keeps one back.
std::vector<Shot> withAnswers(std::span<const Shot> shots, AnimatedScene& animated) {
    std::vector<Shot> result;
    double delay = 0;
    for (Shot shot : shots) {
        shot.until += delay;
        result.push_back(shot);
        const bool isWhole = !shot.step || *shot.step == std::floor(*shot.step);
        if (!isWhole || !animated.draw(shot.time, shot.step, shot.revealed).withholdsAnswer) continue;
        shot.revealed = shot.step.value_or(allSteps);
        shot.until += holdSeconds;
        delay += holdSeconds;
        result.push_back(shot);
    }
    return result;
}

Motion firstMotionOf(const Evaluation& scene) {
    if (scene.duration() > 0) return Motion::Time;
    return scene.lastStep > 0 && !scene.options.step ? Motion::Steps : Motion::Turntable;
}

/// How many frames a movement of this length takes. The animation has `repeats` such movements.
int framesFor(double seconds, double framesPerSecond, int repeats = 1) {
    constexpr double mostFrames = 10'000;
    const double frames = std::max(std::round(seconds * framesPerSecond), 1.0);
    if (frames * repeats > mostFrames)
        throw std::runtime_error("an animation has a limit of 10,000 frames: shorten it, or lower --fps");
    return static_cast<int>(frames);
}

void appendShot(std::vector<Shot>& shots, Shot shot, double seconds) {
    shot.until = (shots.empty() ? 0 : shots.back().until) + seconds;
    shots.push_back(shot);
}

std::vector<Shot> shotsOfTime(const Evaluation& scene, double rate) {
    if (scene.duration() == 0)
        throw std::runtime_error(
            "nothing in this scene changes with time: use the variable time, or set figure {duration: …}");
    std::vector<Shot> shots;
    const int frames = framesFor(scene.duration(), rate);
    for (int i = 0; i < frames; ++i) appendShot(shots, {.time = i / rate, .step = scene.options.step}, 1 / rate);
    return shots;
}

std::vector<Shot> shotsOfSteps(const Evaluation& scene, double rate) {
    constexpr double glideSeconds = 0.6;
    if (scene.lastStep == 0)
        throw std::runtime_error("this scene has no steps: give its lines {step: 1}, {step: 2}, …");
    std::vector<Shot> shots;
    const int frames = framesFor(glideSeconds, rate, scene.lastStep);
    for (int step = 1; step <= scene.lastStep; ++step) {
        appendShot(shots, {.time = scene.options.time, .step = step}, holdSeconds);
        for (int i = 1; i < frames && step < scene.lastStep; ++i) {
            const double share = glm::smoothstep<double>(0, frames, i);
            appendShot(shots, {.time = scene.options.time, .step = step + share}, 1 / rate);
        }
    }
    return shots;
}

std::vector<Shot> shotsOfTurn(const Evaluation& scene, double rate) {
    constexpr double turnSeconds = 6;
    std::vector<Shot> shots;
    const int frames = framesFor(turnSeconds, rate);
    for (int i = 0; i < frames; ++i) {
        const double turn = 2 * std::numbers::pi * i / frames;
        appendShot(shots, {.time = scene.options.time, .step = scene.options.step, .turn = turn}, 1 / rate);
    }
    return shots;
}

std::vector<Shot> withRevealedSteps(std::vector<Shot> shots, bool showsAnswers) {
    for (Shot& shot : shots) shot.revealed = lastRevealedStep(shot.step, showsAnswers);
    return shots;
}

} // namespace

double lastRevealedStep(std::optional<double> step, bool showsAnswers) {
    if (showsAnswers) return allSteps;
    // A line with no step has step 0 but belongs to the first, so not even that is revealed there.
    return step && *step > 1 ? std::ceil(*step) - 1 : -1;
}

std::vector<Shot> stillShot(const Evaluation& scene, bool showsAnswers) {
    return withRevealedSteps({Shot{.time = scene.options.time, .step = scene.options.step}}, showsAnswers);
}

std::vector<Shot> shotsForPrint(AnimatedScene& animated, bool showsAnswers) {
    const Evaluation& scene = animated.evaluation();
    if (scene.options.step || scene.lastStep == 0) return withAnswers(stillShot(scene, showsAnswers), animated);
    std::vector<Shot> shots;
    for (int step = 1; step <= scene.lastStep; ++step) shots.push_back({.time = scene.options.time, .step = step});
    return withAnswers(withRevealedSteps(shots, showsAnswers), animated);
}

std::vector<Shot> shotsForAnimation(AnimatedScene& animated, Motion motion, double framesPerSecond, bool showsAnswers) {
    const Evaluation& scene = animated.evaluation();
    if (motion == Motion::Automatic) motion = firstMotionOf(scene);
    if (motion == Motion::Time) return withRevealedSteps(shotsOfTime(scene, framesPerSecond), showsAnswers);
    if (motion == Motion::Turntable) return withRevealedSteps(shotsOfTurn(scene, framesPerSecond), showsAnswers);
    return withAnswers(withRevealedSteps(shotsOfSteps(scene, framesPerSecond), showsAnswers), animated);
}

} // namespace vecscope
