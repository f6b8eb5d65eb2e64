#include "workspace/playback.hpp"

#include <cmath>
#include <utility>

namespace vecscope {
namespace {

/// A position beyond the last becomes the last, or none where the scene has no such positions.
template <class T, class Last> void keepAtMost(std::optional<T>& position, Last last) {
    if (!position || *position <= last) return;
    if (last > 0) position = last;
    else position.reset();
}

} // namespace

void Playback::seek(double time) {
    moment_.time = std::clamp(time, 0.0, duration());
    isPlaying_ = false;
}

int Playback::step() const {
    const auto nearest = static_cast<int>(std::lround(moment_.step.value_or(lastStep())));
    return std::min(stepGoal_.value_or(nearest), lastStep());
}

void Playback::goToStep(int step) {
    if (lastStep() == 0) return;
    moment_.step = moment_.step.value_or(lastStep());
    stepGoal_ = std::clamp(step, 1, lastStep());
}

void Playback::jumpToStep(int step) {
    // A slow scene's last step is not known yet, so keepWithinScene() sets the upper limit.
    moment_.step = std::max(step, 1);
    stepGoal_.reset();
}

void Playback::finishGlide() {
    if (stepGoal_) jumpToStep(*stepGoal_);
}

void Playback::toggleAnswer() { moment_.revealed = moment_.revealed < step() ? step() : step() - 1; }

void Playback::stepFrames(int by) { goToFrame(static_cast<size_t>(std::max(static_cast<int>(frame()) + by, 0))); }

void Playback::rewind() {
    moment_.time.reset();
    isPlaying_ = false;
    hideAnswers();
    if (moment_.step) jumpToStep(1);
}

void Playback::reset() {
    moment_ = {};
    stepGoal_.reset();
    isPlaying_ = false;
}

void Playback::advance(double seconds) {
    constexpr double stepsASecond = 1.6;
    isPlaying_ = isPlaying_ && duration() > 0;
    if (isPlaying_) moment_.time = std::fmod(time() + seconds, duration());
    if (!stepGoal_) return;
    // A goal that is several steps away is approached faster.
    const double goal = *stepGoal_;
    const double step = moment_.step.value_or(goal);
    const double stride = stepsASecond * seconds * std::max(1.0, std::abs(goal - step));
    moment_.step = std::clamp(goal, step - stride, step + stride);
    if (moment_.step == goal) stepGoal_.reset();
}

void Playback::keepWithinScene() {
    keepAtMost(moment_.step, lastStep());
    keepAtMost(stepGoal_, lastStep());
    keepAtMost(moment_.frame, lastFrame());
    keepAtMost(moment_.time, duration());
}

} // namespace vecscope
