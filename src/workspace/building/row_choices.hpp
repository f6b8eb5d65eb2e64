#pragma once

#include "workspace/workspace.hpp"

/// Reducing a matrix by choosing its row operations. Each choice is written into the line's own call.
namespace vecscope {

/// A row reduction whose call can be rewritten, as far as the lesson has come through it.
struct ShownReduction {
    size_t line = 0;
    const RowReduction* reduction = nullptr; ///< It holds until the workspace is next refreshed.
    size_t stage = 0;

    [[nodiscard]] const HandMatrix& matrix() const { return reduction->stages[stage]; }
};

/// That of the first readout that has one.
[[nodiscard]] std::optional<ShownReduction> shownReductionOf(const Snapshot& snapshot);

/// The operations that make this entry 0 or 1. The first is the one that elimination would take.
[[nodiscard]] std::vector<RowOperation> operationsForEntry(const HandMatrix& m, size_t row, size_t column);

/// Keeps the first so many operations, adds those in `more`, and goes to the step that shows the last. The reduction
/// is the user's own from then on. Gives the reason if `more` cannot be read.
std::optional<std::string> continueReduction(Workspace& workspace, const ShownReduction& shown, size_t kept,
                                             std::string_view more);

} // namespace vecscope
