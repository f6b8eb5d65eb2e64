// A line that is typed into the window's field, while writing a scene or while presenting one.
#pragma once

#include "workspace/workspace.hpp"

namespace vecscope {

/// Adds the line, or gives its name the new value, as one undo step. Numbers that come with no name get one, and a
/// capital letter makes a point of them. If the line cannot be read, nothing changes, and this gives the reason.
[[nodiscard]] std::optional<std::string> enterLine(Workspace& workspace, std::string_view typed);

/// The lines that have been tried out in front of a class, each with the text to go back to.
class WhatIfs {
public:
    explicit WhatIfs(Workspace& workspace) : workspace_(workspace) {}

    /// As enterLine(), but a line that brings any error is refused, and a value that has no picture gets a readout.
    [[nodiscard]] std::optional<std::string> tryOut(std::string_view typed);

    /// The latest that is in force, as it was typed. Empty if there is none.
    [[nodiscard]] std::string latest();

    /// Puts the text back as it was before the latest.
    void takeBack();
    void forget() { tried_.clear(); }

private:
    struct Tried {
        std::string typed;
        Ref<Source> before;
    };

    Workspace& workspace_;
    std::vector<Tried> tried_;
};

} // namespace vecscope
