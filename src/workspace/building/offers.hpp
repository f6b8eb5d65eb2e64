#pragma once

#include "workspace/workspace.hpp"

namespace vecscope {

/// Something that can be built from the selected lines.
struct Offer {
    std::string title;
    std::string expression;
    std::string style;
    std::string value = {};
    std::string_view letters;      ///< Those that its name is chosen from.
    std::string_view summary = {}; ///< Of its built-in.
    bool isCommon = false;         ///< It is one of the constructions(). These come before the others.
};

/// What can be built from some lines, the most useful first. Each offer has been tried, and gives a value.
struct Offers {
    Ref<Source> source;        ///< The text that they were found for.
    std::vector<Edit> namings; ///< An ingredient with no name gets one when something is built from it.
    std::vector<Offer> all;
};

[[nodiscard]] Offers offersFor(const Snapshot& snapshot, std::span<const size_t> lines);

/// Adds the offer's line as one undo step, and selects it.
void build(Workspace& workspace, const Offers& offers, const Offer& offer);

} // namespace vecscope
