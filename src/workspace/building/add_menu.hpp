#pragma once

#include "workspace/workspace.hpp"

namespace vecscope {

/// The kinds of value that an entry of the Add menu can be made of.
enum class Ingredient {
    Vector,
    Point,
    Ray,
    Segment,
    Triangle,
    Solid,
    BoundedShape,
    Matrix2,
    Matrix3,
    SquareMatrix,
    Rotation,
    Particle
};

/// Something that can be added without knowing the language.
struct Addable {
    std::string_view group;
    std::string_view title;
    std::string_view name;
    std::string_view expression; ///< {0}, {1}, … are what it needs, and {x} and {v} differ each time.
    std::vector<Ingredient> needs = {};
    std::vector<Ingredient> supplies = {}; ///< This entry is added where the scene lacks one of these.
};

[[nodiscard]] std::span<const Addable> addables();

struct AddedLines {
    std::string text;
    std::string name; ///< Of the last line, which is the entry itself.
};

/// What the entry needs is taken from the selection, or from the scene, or is added with it.
[[nodiscard]] AddedLines linesFor(const Addable& addable, const Snapshot& snapshot);

/// Adds those lines, and selects the last.
void addToScene(Workspace& workspace, const Addable& addable);

} // namespace vecscope
