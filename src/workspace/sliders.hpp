#pragma once

#include "workspace/scene_editor.hpp"

#include <map>

namespace vecscope {

/// A line that is one number with a range.
struct Slider {
    size_t line = 0;  ///< In the latest snapshot.
    Span literal;     ///< In the document.
    double value = 0; ///< As it is written, and so in degrees if `inDegrees`. So are the ends.
    double low = 0;
    double high = 1;
    bool inDegrees = false;
    bool isCount = false; ///< The scene needs a whole number here, so the slider stops only at those.
};

/// Moves the scene's sliders, and the other literal numbers that a panel offers, by rewriting them in the text.
class Sliders {
public:
    Sliders(const Snapshots& snapshots, SceneEditor& editor) : snapshots_(snapshots), editor_(editor) {}

    /// None unless this line of the latest snapshot is a slider in the document's own text.
    [[nodiscard]] std::optional<Slider> at(size_t line) const;

    /// The first `most` of those that belong to the current step.
    [[nodiscard]] std::vector<Slider> inSight(size_t most = 5) const;

    /// Takes hold of a literal number of the latest snapshot. Until letGo(), each setHeld() rewrites it in the text as
    /// it was at this moment: so none has to wait for an evaluation, and all are one undo step.
    void hold(Span literal);

    /// Writes the value with no more digits than the resolution needs. It does nothing while no number is held.
    void setHeld(double value, double resolution);
    void letGo();
    [[nodiscard]] bool isHolding() const { return heldSource_ != nullptr; }

    /// Moves a slider by this many fiftieths of its range, and a count by no less than 1.
    void nudge(const Slider& slider, double steps);

    /// A running slider goes to and fro by itself.
    [[nodiscard]] bool isRunning(size_t line) const { return running_.contains(snapshots_.latest()->keyOf(line)); }
    void setRunning(size_t line, bool running);
    [[nodiscard]] bool isAnyRunning() const { return !running_.empty(); }
    void stopAll() { running_.clear(); }
    void advance(double seconds);

private:
    struct Run {
        double direction = 1; ///< 1 or −1.
        double remainder = 0; ///< How far a count has run beyond the whole number that it shows.
    };

    const Snapshots& snapshots_;
    SceneEditor& editor_;
    std::map<std::string, Run> running_; ///< By the line's key.
    Ref<Source> heldSource_;
    Span heldLiteral_;
    bool holdsCount_ = false;
};

} // namespace vecscope
