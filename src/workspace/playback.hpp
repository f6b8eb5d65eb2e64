#pragma once

#include "workspace/snapshots/snapshots.hpp"

namespace vecscope {

/// The part of a request that says which moment of the scene is wanted.
struct Moment {
    std::optional<double> time;
    std::optional<double> step; ///< Between two whole numbers while the lesson glides.
    std::optional<size_t> frame;
    double revealed = std::numeric_limits<double>::infinity(); ///< The last step whose answers show.
};

/// Moves through a scene's time, a lesson's steps and answers, and a recording's frames.
class Playback {
public:
    explicit Playback(const Snapshots& snapshots) : snapshots_(snapshots) {}

    /// The seconds that `time` runs through. It is 0 for a still scene.
    [[nodiscard]] double duration() const { return snapshots_.latest()->duration; }
    [[nodiscard]] double time() const { return moment_.time.value_or(0); }
    [[nodiscard]] bool isPlaying() const { return isPlaying_; }
    void setPlaying(bool playing) { isPlaying_ = playing; }

    /// Pauses there.
    void seek(double time);

    /// It is 0 for a scene that is not a lesson.
    [[nodiscard]] int lastStep() const { return snapshots_.latest()->evaluation.lastStep; }

    /// The step that is on show, or that the lesson is gliding to.
    [[nodiscard]] int step() const;

    /// Glides there over the next updates.
    void goToStep(int step);

    /// Goes there at once, as for a reader who wants no motion.
    void jumpToStep(int step);
    void finishGlide();

    /// Answers are kept back from now on, until their step is revealed.
    void hideAnswers() { moment_.revealed = -1; }
    void showAllAnswers() { moment_.revealed = Moment().revealed; }
    [[nodiscard]] bool withholdsAnswer() const { return snapshots_.latest()->drawing.withholdsAnswer; }

    /// These two act on the answer of the current step.
    void reveal() { moment_.revealed = step(); }
    void toggleAnswer();

    [[nodiscard]] size_t lastFrame() const { return snapshots_.latest()->evaluation.frameCount - 1; }
    [[nodiscard]] size_t frame() const { return std::min(moment_.frame.value_or(SIZE_MAX), lastFrame()); }
    void goToFrame(size_t frame) { moment_.frame = std::min(frame, lastFrame()); }
    void stepFrames(int by);

    /// Stays on the newest frame as the recording grows.
    void followNewestFrame() { moment_.frame.reset(); }

    /// Goes back to the start of the time and of the lesson, with the answers hidden.
    void rewind();

    /// As for a scene that has just been opened.
    void reset();

    [[nodiscard]] const Moment& moment() const { return moment_; }
    [[nodiscard]] bool isMoving() const { return isPlaying_ || stepGoal_; }
    void advance(double seconds);

    /// An edit can take away the step, the frame or the time that is on show.
    void keepWithinScene();

private:
    const Snapshots& snapshots_;
    Moment moment_;
    std::optional<int> stepGoal_;
    bool isPlaying_ = false;
};

} // namespace vecscope
