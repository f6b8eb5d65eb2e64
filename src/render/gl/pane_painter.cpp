#include "render/gl/pane_painter.hpp"

#include "picture/unit_forms.hpp"
#include "render/gl/level_of_detail.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

namespace vecscope {
namespace {

template <class Array> GlBuffer staticBuffer(GLenum binding, const Array& data) {
    GlBuffer buffer = GlBuffer::create();
    glBindBuffer(binding, buffer.id());
    glBufferData(binding, static_cast<GLsizeiptr>(data.size() * sizeof(data[0])), data.data(), GL_STATIC_DRAW);
    return buffer;
}

template <class Geometry> Geometry uploaded(const auto& vertices, const auto& indices) {
    return {.vertices = staticBuffer(GL_ARRAY_BUFFER, vertices),
            .indices = staticBuffer(GL_ELEMENT_ARRAY_BUFFER, indices),
            .indexCount = std::span(indices).size_bytes() / sizeof(std::uint32_t)};
}

/// The cache's entry for the source, which the next sweep then spares.
template <class Cache, class Source> auto& entryFor(Cache& cache, const std::shared_ptr<const Source>& source) {
    auto& entry = cache[source.get()];
    entry.source = source;
    entry.isUsed = true;
    return entry;
}

} // namespace

// What is kept on the GPU

const Batch& PanePainter::batchOf(const std::shared_ptr<const Primitives>& crowd) {
    auto& cached = entryFor(crowds_, crowd);
    const double share = pass_->isStill ? 1 : shareWhileMoving(*crowd);
    if (share < 1) {
        if (!cached.reduced) cached.reduced.emplace().upload(sampleOf(*crowd, share), {}, nullptr);
        return *cached.reduced;
    }
    if (!cached.whole) cached.whole.emplace().upload(*crowd, {}, nullptr);
    return *cached.whole;
}

void PanePainter::gatherBatches(const PanePicture& pane) {
    staged_.upload(pane.staged, pane.backdrop, lens_);
    closeUps_.clear();
    batches_.clear();
    for (const auto& crowd : pane.bulk) batches_.push_back(&batchOf(crowd));
    batches_.push_back(&staged_);
}

const PanePainter::Geometry& PanePainter::geometryOf(const std::shared_ptr<const TriangleMesh>& mesh) {
    auto& cached = entryFor(meshes_, mesh);
    if (pass_->isStill || !isWorthSimplifying(*mesh)) {
        if (!cached.whole) cached.whole = uploaded<Geometry>(compactVerticesOf(*mesh), mesh->triangles());
        return *cached.whole;
    }
    if (!cached.reduced) {
        const SimplifiedMesh simple = simplified(*mesh);
        cached.reduced = uploaded<Geometry>(simple.vertices, simple.indices);
    }
    return *cached.reduced;
}

const PanePainter::Geometry& PanePainter::geometryOf(const Batch::Run& run, int sides) {
    if (run.mesh) return geometryOf(run.mesh);
    if (run.closeUp) {
        const auto [entry, isNew] = closeUps_.try_emplace(run.closeUp.get());
        if (isNew) entry->second = uploaded<Geometry>(run.closeUp->vertices, run.closeUp->indices);
        return entry->second;
    }
    const auto [entry, isNew] = forms_.try_emplace({run.kind, run.kind ? sides : 0});
    if (isNew) {
        const UnitForm form = run.kind ? unitForm(*run.kind, sides) : unitTriangle();
        entry->second = uploaded<Geometry>(form.vertices, form.indices);
    }
    return entry->second;
}

void PanePainter::sweep() {
    const auto sweepCache = [](auto& cache) {
        std::erase_if(cache, [](const auto& entry) { return !entry.second.isUsed; });
        for (auto& entry : cache) entry.second.isUsed = false;
    };
    sweepCache(crowds_);
    sweepCache(meshes_);
}

// Drawing anything

bool PanePainter::isAbandoned() {
    if (!abandoned_ && pass_->abandoned) abandoned_ = pass_->abandoned();
    return abandoned_;
}

/// Sets the uniforms of view.glsl.
void PanePainter::useInView(Shader& shader, const Batch& batch) {
    const Lens& lens = *lens_;
    const glm::mat3 toView(glm::transpose(glm::dmat3(lens.basis[0], lens.basis[1], -lens.basis[2])) *
                           (batch.unit / lens.distance));
    const glm::vec3 offset(lens.toView(batch.origin) / lens.distance);
    const glm::dvec2 focal = lens.focal * pass_->scale * (lens.isPerspective ? 1 : lens.distance);
    const glm::dvec2 center = lens.center * pass_->scale - pass_->corner;
    const glm::vec4 intrinsics(focal, center.x, targetSize_.y - center.y);
    shader.use();
    glUniformMatrix3fv(shader["toView"], 1, GL_FALSE, glm::value_ptr(toView));
    glUniform3fv(shader["viewOffset"], 1, glm::value_ptr(offset));
    glUniform4fv(shader["lens"], 1, glm::value_ptr(intrinsics));
    glUniform2fv(shader["targetSize"], 1, glm::value_ptr(glm::vec2(targetSize_)));
    glUniform1i(shader["perspective"], lens.isPerspective ? 1 : 0);
    glUniform1f(shader["pixelScale"], static_cast<float>(pass_->scale));
}

/// A software driver fills in one part on its other threads while it sets up the next. Between two parts there is also
/// a chance to give up.
void PanePainter::drawInParts(size_t firstIndex, size_t indexCount, size_t instances) {
    constexpr size_t trianglesAPart = 32'768;
    constexpr size_t indicesAPart = 3 * trianglesAPart;
    for (size_t done = 0; done < indexCount && !abandoned_; done += indicesAPart) {
        if (done > 0) {
            glFlush();
            if (isAbandoned()) return;
        }
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer
        const auto* offset = reinterpret_cast<const void*>((firstIndex + done) * sizeof(std::uint32_t));
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(std::min(indicesAPart, indexCount - done)),
                                GL_UNSIGNED_INT, offset, static_cast<GLsizei>(instances));
    }
}

// Strokes, arrows and dots

void PanePainter::drawQuads(Shader& shader, const Batch& batch, Batch::Range range, Part part, Coverage coverage) {
    constexpr size_t fewestIndexedQuads = 4096;
    if (range.count == 0) return;
    glBindVertexArray(quadArray_.id());
    if (indexedQuads_ < range.first + range.count) {
        indexedQuads_ = std::max(range.first + range.count, fewestIndexedQuads);
        std::vector<std::uint32_t> indices;
        indices.reserve(6 * indexedQuads_);
        for (std::uint32_t i = 0; i < 4 * indexedQuads_; i += 4)
            indices.insert(indices.end(), {i, i + 1, i + 2, i + 2, i + 1, i + 3});
        quadIndices_ = staticBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    }
    batch.bindQuads();
    useInView(shader, batch);
    glUniform3fv(shader["rimColor"], 1, glm::value_ptr(channelsOf(pass_->background)));
    glUniform1i(shader["hidden"], part == Part::Hidden ? 1 : 0);
    glUniform2f(shader["coverages"], coverage.above, coverage.upTo);
    drawInParts(6 * range.first, 6 * range.count, 1);
}

/// The hidden part of an arrow is a plain stroke. Bulk has no hidden parts.
void PanePainter::drawHiddenStrokes() {
    glDepthFunc(GL_GREATER);
    glDepthMask(GL_FALSE);
    drawQuads(stroke_, staged_, staged_.strokes, Part::Hidden, {});
    drawQuads(stroke_, staged_, staged_.arrows, Part::Hidden, {});
    drawQuads(dot_, staged_, staged_.dots, Part::Hidden, {});
    glDepthFunc(GL_LEQUAL);
}

/// A soft edge that wrote its depth would cut a pale gap into whatever comes later behind it. So the cores are drawn
/// first and write their depth, and the edges follow without. A crowd saves the second pass by having wider cores.
void PanePainter::drawStrokes(const Batch& batch, bool hasSoftEdges) {
    const float leastCoreCoverage = hasSoftEdges ? 0.55F : 0.2F;
    const auto drawAll = [&](Coverage coverage) {
        drawQuads(stroke_, batch, batch.strokes, Part::Visible, coverage);
        drawQuads(arrow_, batch, batch.arrows, Part::Visible, coverage);
        drawQuads(dot_, batch, batch.dots, Part::Visible, coverage);
    };
    glDepthMask(GL_TRUE);
    drawAll({.above = leastCoreCoverage});
    glDepthMask(GL_FALSE);
    if (hasSoftEdges) drawAll({.upTo = leastCoreCoverage});
}

// Surfaces

Shader& PanePainter::shaderFor(const Batch::Run& run, bool isPeeled) {
    if (run.mesh) return isPeeled ? flatPeel_ : flat_;
    if (run.isTwoSided) return isPeeled ? twoSidedPeel_ : twoSided_;
    return isPeeled ? smoothPeel_ : smooth_;
}

/// Gives surface.vert its inputs.
void PanePainter::bindRun(Shader& shader, const Batch& batch, const Batch::Run& run, const Geometry& geometry) {
    constexpr GLuint lastAttribute = 6;
    glBindBuffer(GL_ARRAY_BUFFER, geometry.vertices.id());
    glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry.indices.id());
    if (run.mesh) {
        setAttribute(0, 3, GL_FLOAT, sizeof(glm::vec3), 0);
        for (GLuint attribute = 1; attribute <= lastAttribute; ++attribute) glDisableVertexAttribArray(attribute);
        glUniformMatrix4x3fv(shader["placement"], 1, GL_FALSE, glm::value_ptr(run.placement));
        glUniform4fv(shader["tint"], 1, glm::value_ptr(channelsOf(run.color)));
    } else {
        setAttribute(0, 4, GL_FLOAT, sizeof(FormVertex), 0);
        setAttribute(1, 3, GL_FLOAT, sizeof(FormVertex), offsetof(FormVertex, normal));
        batch.bindInstances(run.instances.first);
    }
}

void PanePainter::drawSurfaces(std::vector<Batch::Run> Batch::*runs, GLuint inFrontOf) {
    const bool isPeeled = inFrontOf != 0;
    const auto slopeBias = static_cast<float>(look::surfaceSetback * pass_->scale);
    // Solids are tessellated for the pixels of the output, of which a still pass has two a side. While the view moves,
    // a crowd of them makes do with fewer sides.
    const double crowdDetail = pass_->isStill ? pass_->scale / 2 : 0.35;
    const int magnification = pass_->scale > 4 ? 2 : 1;
    glBindVertexArray(surfaceArray_.id());
    glBindTexture(GL_TEXTURE_2D, inFrontOf);
    glPolygonOffset(slopeBias, 0);
    if (!isPeeled) glEnable(GL_POLYGON_OFFSET_FILL);
    glFrontFace(glm::determinant(lens_->basis) > 0 ? GL_CCW : GL_CW);
    for (const Batch* batch : batches_) {
        const Shader* current = nullptr;
        const int crowdSides = sidesFor(batch->typicalRadius / lens_->pixelAt(batch->origin) * crowdDetail);
        for (const Batch::Run& run : batch->*runs) {
            Shader& shader = shaderFor(run, isPeeled);
            if (std::exchange(current, &shader) != &shader) {
                useInView(shader, *batch);
                glUniform1f(shader["slopeBias"], slopeBias);
            }
            const Geometry& geometry = geometryOf(run, run.sides > 0 ? run.sides * magnification : crowdSides);
            bindRun(shader, *batch, run, geometry);
            const bool isOpaqueSolid = run.kind && runs == &Batch::opaque;
            if (isOpaqueSolid) glEnable(GL_CULL_FACE);
            else glDisable(GL_CULL_FACE);
            drawInParts(0, geometry.indexCount, run.instances.count);
        }
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

bool PanePainter::hasAny(std::vector<Batch::Run> Batch::*runs) const {
    return std::ranges::any_of(batches_, [&](const Batch* batch) { return !(batch->*runs).empty(); });
}

// A whole pane

bool PanePainter::paint(const PanePicture& pane, const RenderTarget& target, const Pass& pass) {
    lens_ = &pane.lens;
    pass_ = &pass;
    abandoned_ = false;
    targetSize_ = target.size();
    gatherBatches(pane);

    const glm::dvec2 topLeft = glm::round(pane.lens.rect.origin * pass.scale - pass.corner);
    const glm::dvec2 size = glm::round(pane.lens.rect.size * pass.scale);
    glEnable(GL_SCISSOR_TEST);
    glScissor(static_cast<GLint>(topLeft.x), static_cast<GLint>(targetSize_.y - topLeft.y - size.y),
              static_cast<GLsizei>(size.x), static_cast<GLsizei>(size.y));
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    drawQuads(stroke_, staged_, staged_.backdrop, Part::Visible, {});

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    drawSurfaces(&Batch::opaque);

    glEnable(GL_BLEND);
    if (hasAny(&Batch::opaque)) drawHiddenStrokes();
    const size_t stagedStrokes = staged_.strokes.count + staged_.arrows.count + staged_.dots.count;
    const bool areFew = stagedStrokes <= (pass.isStill ? mostStagedPrimitives : mostSoftEdgedWhileMoving);
    for (const Batch* batch : batches_) drawStrokes(*batch, batch == &staged_ && areFew);

    if (!pass.isStill) {
        drawSurfaces(&Batch::translucent);
    } else if (hasAny(&Batch::translucent)) {
        peeler_.blend(
            target, layersToPeel(pane), [&](GLuint behind) { drawSurfaces(&Batch::translucent, behind); },
            [&] { return isAbandoned(); });
    }
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_DEPTH_TEST);
    return !abandoned_;
}

} // namespace vecscope
