#pragma once

#include "import/printed/tokens.hpp"

namespace vecscope::printed {

/// Makes one token of each number that has a decimal comma or grouped thousands, and marks the commas that could be
/// read in two ways. The brackets must have been paired. Returns true if tokens have moved, which spoils the pairing.
bool joinAtCommas(std::vector<PrintedToken>& tokens);

} // namespace vecscope::printed
