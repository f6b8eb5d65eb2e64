#pragma once

#include "workspace/scene_editor.hpp"

namespace vecscope {

/// One number of a task's input, as a box to type in.
struct AnswerBox {
    Span literal;      ///< In the document.
    double value = 0;  ///< As it is written, and so in degrees if `inDegrees`.
    std::string shown; ///< The same, with no more digits than a box has room for.
    bool inDegrees = false;
    std::string refusal; ///< Why what was last typed here is not its number. Empty if it is.
};

/// The boxes of one of a task's inputs, row by row. A vector is one row.
struct AnswerGrid {
    size_t line = 0;
    std::string name; ///< Without the underscore that keeps a line out of the picture.
    size_t columns = 1;
    bool isMatrix = false;
    std::vector<AnswerBox> boxes;
};

/// What a student does to a scene's tasks, other than dragging: typing answers, and asking for other numbers. Both are
/// edits of the text.
class Exercises {
public:
    Exercises(const Snapshots& snapshots, SceneEditor& editor) : snapshots_(snapshots), editor_(editor) {}

    /// For a task of the latest snapshot. An input that is not in the document's own text gets none.
    [[nodiscard]] std::vector<AnswerGrid> gridsOf(const Task& task) const;

    /// Takes a number, or arithmetic such as "-1/3" or "sqrt(2)". The scene's names are out of its reach, so that
    /// nobody can answer with the name of the answer.
    void type(size_t line, size_t box, std::string_view typed);

    void setSeed(int seed);
    void forgetRefusals() { refusals_.clear(); }

private:
    /// It holds for as long as the box keeps the number that it had.
    struct Refusal {
        size_t line = 0;
        size_t box = 0;
        double value = 0;
        std::string reason;
    };

    [[nodiscard]] std::optional<AnswerGrid> gridAt(size_t line) const;

    const Snapshots& snapshots_;
    SceneEditor& editor_;
    std::vector<Refusal> refusals_;
};

} // namespace vecscope
