#pragma once

#include "figure/depict/sketch.hpp"
#include "value/records.hpp"

namespace vecscope {

/// The lines or planes of a system in two or three unknowns, after this many operations. Between two stages, a line
/// turns about the solutions that it shares with the other row.
void depictReduction(Sketch& sketch, const RowReduction& reduction, double stage);

/// The ellipse that the matrix carries round, and the spiral from a vector on it to that vector's image.
void depictRotationScaling(Sketch& sketch, const RotationScaling& form);

} // namespace vecscope
