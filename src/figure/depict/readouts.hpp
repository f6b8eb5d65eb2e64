#pragma once

#include "figure/depict/drawing.hpp"

namespace vecscope {

/// Prints the value of the item's line under the picture, if its style asks for that. A withheld value reads "?".
void addReadout(const Evaluation& evaluation, const Drawing::Item& item, bool isWithheld, Drawing& drawing);

} // namespace vecscope
