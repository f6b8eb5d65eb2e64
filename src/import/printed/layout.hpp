#pragma once

#include "import/printed/reading.hpp"

/// Rows or columns, and vector or quaternion: the two questions that a text often leaves open.
namespace vecscope::printed {

enum class Order { Unknown, Rows, Columns };

/// What the words round some numbers say about them.
struct Clues {
    enum class Type { None, Unknown, Vector, Array, List, Matrix, Quaternion };
    enum class RealPart { Unknown, First, Last };

    Type type = Type::None;
    Order order = Order::Unknown;
    RealPart realPart = RealPart::Unknown;
    size_t rows = 0;                ///< Of a matrix whose type gives them; otherwise 0.
    std::string_view typeName = {}; ///< As it was printed.
    std::string name = {};          ///< In lower case.
    bool isPart = false;            ///< It is an item of something larger, whose reader will judge the whole.

    /// Takes in a type such as "glm::mat4" or "Eigen::Matrix<float, 3, 3, 0, 3, 3>".
    void addType(std::string_view word);

    /// Takes in a name or a note, which may say "wxyz" or "row-major".
    void addWords(std::string_view words);
};

/// Whether the rows are those of a 4×4 affine map or projection, for column vectors.
[[nodiscard]] bool isTransform(const Grid& rows);

/// Equally long groups. `isDrawn` says that each has a line of its own, as a matrix is drawn.
[[nodiscard]] Reading readGroups(const Grid& groups, const Clues& clues, bool isDrawn);

/// Two or more numbers with no labels, in one row.
[[nodiscard]] Reading readFlat(const Cells& cells, const Clues& clues);

/// Numbers that were labelled x, y, z and w, in that order.
[[nodiscard]] Reading readFourComponents(const Cells& xyzw, const Clues& clues);

} // namespace vecscope::printed
