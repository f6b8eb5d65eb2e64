#include "render/gl/depth_peeling.hpp"

#include "render/gl/dialect.hpp"

#include <algorithm>

namespace vecscope {
namespace {

/// Each layer costs two passes over all translucent surfaces, so a pane with bulk in it gets fewer.
constexpr size_t mostLayers = 13;
constexpr size_t mostLayersWithBulk = 5;

/// An upper bound on the translucent surfaces that one line of sight can cross. A face is flat and a solid is convex,
/// but a mesh or a smooth surface may fold any number of times.
size_t depthComplexityOf(const Primitives& primitives) {
    const auto translucent = [](const auto& items) {
        return static_cast<size_t>(
            std::ranges::count_if(items, [](const auto& item) { return !item.color.isOpaque(); }));
    };
    return translucent(primitives.faces) + 2 * translucent(primitives.solids) +
           mostLayers * (translucent(primitives.meshes) + translucent(primitives.smoothSurfaces));
}

} // namespace

size_t layersToPeel(const PanePicture& pane) {
    size_t complexity = depthComplexityOf(pane.staged);
    for (const auto& primitives : pane.bulk) complexity += depthComplexityOf(*primitives);
    return std::min(complexity, pane.bulk.empty() ? mostLayers : mostLayersWithBulk);
}

bool DepthPeeler::findLayer(GLuint behind, const DrawInFrontOf& draw) {
    // Without a query, the rounds after the last layer draw nothing, and only cost time.
    const bool asks = dialect::canAwaitQueries();
    glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
    if (asks) glBeginQuery(GL_ANY_SAMPLES_PASSED, query_.id());
    draw(behind);
    glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
    if (!asks) return true;
    glEndQuery(GL_ANY_SAMPLES_PASSED);
    GLuint anyPassed = 0;
    glGetQueryObjectuiv(query_.id(), GL_QUERY_RESULT, &anyPassed);
    return anyPassed != 0;
}

void DepthPeeler::blend(const RenderTarget& target, size_t layers, const DrawInFrontOf& draw,
                        const std::function<bool()>& isAbandoned) {
    if (std::exchange(size_, target.size()) != target.size()) {
        for (GlTexture& depth : depths_) depth = makeTexture(size_, GL_DEPTH_COMPONENT32F);
    }
    GLuint behind = target.depth().id();
    for (size_t layer = 0; layer < layers && !isAbandoned(); ++layer) {
        const GlTexture& depth = depths_.at(layer % 2);
        attachDepth(depth);
        glDepthMask(GL_TRUE);
        glClearDepth(0);
        glClear(GL_DEPTH_BUFFER_BIT);
        glDepthFunc(GL_GREATER);
        const bool isLast = layer + 1 == layers;
        if (!isLast) {
            if (!findLayer(behind, draw)) break;
            glDepthFunc(GL_EQUAL);
        }
        glDepthMask(GL_FALSE);
        draw(behind);
        behind = depth.id();
    }
    attachDepth(target.depth());
}

} // namespace vecscope
