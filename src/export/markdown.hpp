#pragma once

#include "language/edits.hpp"

namespace vecscope {

/// A fence that opens with ```vecscope name=NAME alt="…".
struct FigureBlock {
    std::string name;
    std::string alt;
    std::string scene;
    size_t line = 0; ///< Of the opening fence.
    Edit picture;    ///< Puts the right <picture> under it.
};

/// Something about a page that keeps it from being changed safely.
struct PageError {
    size_t line = 0;
    std::string message;
};

/// In lists and quotes too, but not within another fence, indented code or a comment. Throws PageError.
[[nodiscard]] std::vector<FigureBlock> figureBlocksOf(std::string_view page);

} // namespace vecscope
