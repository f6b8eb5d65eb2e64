#pragma once

#include "ui/shell/context.hpp"

#include <random>
#include <set>

namespace vecscope {

/// The tasks of the current step, under the picture: each with its tick, its boxes to type in, and its hint.
class TaskBar {
public:
    explicit TaskBar(const UiContext& context);

    /// What it needed when it was last drawn; 0 while no task shows.
    [[nodiscard]] double height() const;

    /// In a panel of its own.
    void draw(const Rect& area);

private:
    void drawTask(size_t index, const Task& task, double typeSize, bool isLast);
    void drawGrid(const AnswerGrid& grid, double typeSize);
    void drawBox(size_t line, size_t index, const AnswerBox& box);
    void drawTick(bool isDone, double typeSize, double drop) const;

    struct Typed {
        size_t line = 0;
        size_t box = 0;
        std::string text;
    };

    Workspace& workspace_;
    Platform& platform_;
    Ink& ink_;
    double height_ = 80;
    std::set<size_t> openHints_; ///< By the task's place in the scene. They close when the tasks leave the screen.
    Typed typing_;               ///< What the box that was last edited holds.
    std::mt19937 seeds_{std::random_device()()};

    // The text is edited only once all of this frame's boxes are drawn.
    std::optional<Typed> typed_;
    std::optional<int> newSeed_;
};

} // namespace vecscope
