// Order-independent transparency by depth peeling (Cass Everitt, "Interactive Order-Independent Transparency", 2001).
//
// Blending gives the right colour only if the translucent surfaces in a pixel arrive in the order of their depth, and
// no sorting of whole surfaces achieves that where they cross. Depth peeling sorts in each pixel instead. Every round
// draws all the surfaces, and keeps in each pixel just the next layer: the fragment shader discards what an earlier
// round has taken, and the depth test chooses among the rest.
//
// Everitt peels from the front. Here the rounds go from the back, starting at the opaque depth, so that each layer can
// be blended straight into the target. A round has two passes. The first finds the layer's depth, and the second blends
// the fragments that have exactly that depth.
#pragma once

#include "picture/picture.hpp"
#include "render/gl/render_target.hpp"

#include <array>
#include <functional>

namespace vecscope {

/// How many layers of a pane to put in their true order. It is at least 1 if the pane has a translucent surface.
[[nodiscard]] size_t layersToPeel(const PanePicture& pane);

class DepthPeeler {
public:
    /// Draws every translucent surface, discarding the fragments that are not in front of this depth texture.
    using DrawInFrontOf = std::function<void(GLuint)>;

    /// Blends the surfaces into the target, which is bound and holds the opaque picture. The last of the `layers` takes
    /// all the fragments that are left, in the order in which they are drawn.
    void blend(const RenderTarget& target, size_t layers, const DrawInFrontOf& draw,
               const std::function<bool()>& isAbandoned);

private:
    /// Writes the depth of the farthest fragments in front of `behind`. False if there are known to be none.
    bool findLayer(GLuint behind, const DrawInFrontOf& draw);

    GlQuery query_ = GlQuery::create();
    std::array<GlTexture, 2> depths_; ///< A round reads one and writes the other.
    glm::ivec2 size_{};
};

} // namespace vecscope
