#pragma once

#include "language/edits.hpp"
#include "markdown/figure_fence.hpp"

namespace vecscope {

/// A fence that asks for a figure. Its name is the one that the figure's files have.
struct FigureBlock : FigureFence {
    std::string scene;
    size_t line = 0; ///< Of the opening fence, from 1.
};

struct FigurePage {
    std::vector<FigureBlock> blocks;
    std::vector<Edit> edits; ///< They give each fence a form that the generator reads, and the right picture under it.
    std::vector<PageError> errors;
    std::vector<size_t> indentedLines; ///< Where such a fence gets no figure, because it is within indented code.
};

/// With a `liveDepth`, which counts the folders between the site's top and the page, the edits also make each figure
/// live. Without it, they take that away.
[[nodiscard]] FigurePage readFigurePage(std::string_view page, SiteGenerator generator,
                                        std::optional<size_t> liveDepth = {});

} // namespace vecscope
