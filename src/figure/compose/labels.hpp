#pragma once

#include "figure/compose/label_request.hpp"
#include "picture/picture.hpp"
#include "text/typesetter.hpp"

namespace vecscope {

/// By its key, the candidate place that each label last took, so that it moves only for a good reason.
using LabelMemory = std::unordered_map<size_t, size_t>;

/// Puts each label where it covers least: off the other labels, the strokes and the pane's edge.
/// In a crowd, a label that finds no room is left out.
void placeLabels(const PanePicture& pane, std::vector<LabelRequest> requests, Color ink, Typesetter& typesetter,
                 LabelMemory& memory, std::vector<PlacedText>& placed);

} // namespace vecscope
