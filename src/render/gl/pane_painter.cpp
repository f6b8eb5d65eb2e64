#include "render/gl/pane_painter.hpp"

#include "picture/unit_forms.hpp"
#include "render/gl/level_of_detail.hpp"

#include <glm/gtc/type_ptr.hpp>
#include <glm/matrix.hpp>

namespace vecscope {
namespace {

void set(GLint uniform, const glm::vec2& v) { glUniform2fv(uniform, 1, glm::value_ptr(v)); }

void attachDepth(const GlTexture& depth) {
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_DEPTH_ATTACHMENT, GL_TEXTURE_2D, depth.id(), 0);
}

template <class Array> GlBuffer staticBuffer(GLenum binding, const Array& data) {
    GlBuffer buffer = GlBuffer::create();
    glBindBuffer(binding, buffer.id());
    glBufferData(binding, static_cast<GLsizeiptr>(data.size() * sizeof(data[0])), data.data(), GL_STATIC_DRAW);
    return buffer;
}

} // namespace

void Target::bind(const glm::ivec2& wanted, GLenum format) {
    if (wanted != size || format != colorFormat)
        *this = {wanted, GlFramebuffer::create(), makeTexture(wanted, format),
                 makeTexture(wanted, GL_DEPTH_COMPONENT32F), format};
    glBindFramebuffer(GL_FRAMEBUFFER, framebuffer.id());
    glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, color.id(), 0);
    attachDepth(depth);
    glViewport(0, 0, size.x, size.y);
}

bool PanePainter::isAbandoned() { return abandoned_ = abandoned_ || (pass_->abandoned && pass_->abandoned()); }

void PanePainter::setView(Shader& shader, const Batch& batch) {
    const Lens& lens = *lens_;
    const glm::mat3 toView(glm::transpose(glm::dmat3(lens.basis[0], lens.basis[1], -lens.basis[2])) *
                           (batch.unit / lens.distance));
    const glm::vec3 offset(lens.toView(batch.origin) / lens.distance);
    const glm::dvec2 center = lens.center * pass_->scale - pass_->corner;
    const glm::vec4 optics(lens.focal * pass_->scale * (lens.isPerspective ? 1 : lens.distance), center.x,
                           targetSize_.y - center.y);
    shader.use();
    glUniformMatrix3fv(shader["toView"], 1, GL_FALSE, glm::value_ptr(toView));
    glUniform3fv(shader["viewOffset"], 1, glm::value_ptr(offset));
    glUniform4fv(shader["lens"], 1, glm::value_ptr(optics));
    set(shader["targetSize"], targetSize_);
    glUniform1i(shader["perspective"], lens.isPerspective ? 1 : 0);
    glUniform1f(shader["pixelScale"], static_cast<float>(pass_->scale));
}

/// A software driver fills in one part on its other threads while it sets up the next.
void PanePainter::drawInParts(size_t firstIndex, size_t indexCount, size_t instances) {
    constexpr size_t indicesAPart = size_t{3} << 15U;
    for (size_t done = 0; done < indexCount; done += indicesAPart) {
        if (done > 0) glFlush();
        if (done > 0 ? isAbandoned() : abandoned_) return;
        // NOLINTNEXTLINE(performance-no-int-to-ptr): GL takes a buffer offset as a pointer
        const auto* offset = reinterpret_cast<const void*>((firstIndex + done) * sizeof(std::uint32_t));
        glDrawElementsInstanced(GL_TRIANGLES, static_cast<GLsizei>(std::min(indicesAPart, indexCount - done)),
                                GL_UNSIGNED_INT, offset, static_cast<GLsizei>(instances));
    }
}

void PanePainter::drawQuads(Shader& shader, const Batch& batch, Batch::Range range, bool hidden,
                            const glm::vec2& coverages) {
    if (range.count == 0) return;
    glBindVertexArray(quadArray_.id());
    if (indexedQuads_ < range.first + range.count) {
        indexedQuads_ = std::max<size_t>(range.first + range.count, 4096);
        std::vector<std::uint32_t> indices;
        indices.reserve(6 * indexedQuads_);
        for (std::uint32_t i = 0; i < 4 * indexedQuads_; i += 4)
            indices.insert(indices.end(), {i, i + 1, i + 2, i + 2, i + 1, i + 3});
        quadIndices_ = staticBuffer(GL_ELEMENT_ARRAY_BUFFER, indices);
    }
    batch.bindQuads();
    setView(shader, batch);
    const glm::vec3 background = glm::vec3(pass_->background.r, pass_->background.g, pass_->background.b) / 255.0F;
    glUniform3fv(shader["rimColor"], 1, glm::value_ptr(background));
    glUniform1i(shader["hidden"], hidden ? 1 : 0);
    set(shader["hiddenLook"], {look::hiddenWidth, look::hiddenOpacity});
    set(shader["dashes"], {look::dashLength, look::dashPeriod});
    set(shader["coverages"], coverages);
    drawInParts(6 * range.first, 6 * range.count, 1);
}

void PanePainter::drawStrokes(const Batch& batch, bool isCrowd) {
    const auto drawAll = [&](const glm::vec2& coverages) {
        drawQuads(stroke_, batch, batch.strokes, false, coverages);
        drawQuads(arrow_, batch, batch.arrows, false, coverages);
        drawQuads(dot_, batch, batch.dots, false, coverages);
    };
    // A soft edge that wrote its depth would cut a pale gap into whatever comes later behind it.
    constexpr float solidEnough = 0.55F;
    glDepthMask(GL_TRUE);
    drawAll({isCrowd ? 0.2F : solidEnough, 1});
    glDepthMask(GL_FALSE);
    if (!isCrowd) drawAll({0, solidEnough});
}

const PanePainter::Geometry& PanePainter::geometryOf(const Batch::Run& run, int sides) {
    const auto uploaded = [](const auto& vertices, const auto& indices, size_t indexCount) {
        return Geometry{staticBuffer(GL_ARRAY_BUFFER, vertices), staticBuffer(GL_ELEMENT_ARRAY_BUFFER, indices),
                        indexCount};
    };
    if (run.mesh) {
        auto& kept = meshes_[run.mesh.get()];
        kept.source = run.mesh;
        kept.used = true;
        const bool isRough = !pass_->exact && isHeavy(*run.mesh);
        Geometry& geometry = kept.uploaded.at(isRough ? 1 : 0);
        if (geometry.vertices.id() != 0) return geometry;
        if (!isRough)
            return geometry =
                       uploaded(compactVerticesOf(*run.mesh), run.mesh->triangles(), 3 * run.mesh->triangles().size());
        const auto [vertices, indices] = roughCopyOf(*run.mesh);
        return geometry = uploaded(vertices, indices, indices.size());
    }
    if (run.closeUp) {
        Geometry& geometry = closeUps_[run.closeUp.get()];
        if (geometry.vertices.id() != 0) return geometry;
        return geometry = uploaded(run.closeUp->vertices, run.closeUp->indices, run.closeUp->indices.size());
    }
    Geometry& geometry = forms_[{run.kind, run.kind ? sides : 0}];
    if (geometry.indexCount > 0) return geometry;
    const UnitForm form = run.kind ? unitForm(*run.kind, sides) : unitTriangle();
    return geometry = uploaded(form.vertices, form.indices, form.indices.size());
}

void PanePainter::drawSurfaces(bool translucent, GLuint peeledDepth) {
    const auto slopeBias = static_cast<float>(look::surfaceSetback * pass_->scale);
    glBindVertexArray(surfaceArray_.id());
    glBindTexture(GL_TEXTURE_2D, peeledDepth);
    glPolygonOffset(slopeBias, 0);
    if (peeledDepth == 0) glEnable(GL_POLYGON_OFFSET_FILL);
    glFrontFace(glm::determinant(lens_->basis) > 0 ? GL_CCW : GL_CW);
    for (const Batch* batch : batches_) {
        const Shader* current = nullptr;
        // While the view moves, a crowd of solids makes do with fewer sides.
        const int usualSides =
            sidesFor(batch->typicalRadius / lens_->pixelAt(batch->origin) * (pass_->exact ? pass_->scale / 2 : 0.35));
        for (const Batch::Run& run : translucent ? batch->translucent : batch->opaque) {
            Shader& shader =
                run.mesh ? (peeledDepth != 0 ? flatPeel_ : flat_) : (peeledDepth != 0 ? smoothPeel_ : smooth_);
            if (std::exchange(current, &shader) != &shader) setView(shader, *batch);
            glUniform1f(shader["slopeBias"], slopeBias);
            const Geometry& geometry =
                geometryOf(run, run.sides > 0 ? run.sides * (pass_->scale > 4 ? 2 : 1) : usualSides);
            glBindBuffer(GL_ARRAY_BUFFER, geometry.vertices.id());
            glBindBuffer(GL_ELEMENT_ARRAY_BUFFER, geometry.indices.id());
            setAttribute(0, run.mesh ? 3 : 4, GL_FLOAT, run.mesh ? sizeof(glm::vec3) : sizeof(FormVertex), 0);
            if (run.mesh) {
                for (GLuint attribute = 1; attribute <= 6; ++attribute) glDisableVertexAttribArray(attribute);
                glUniformMatrix4x3fv(shader["placement"], 1, GL_FALSE, glm::value_ptr(run.placement));
                glUniform4fv(shader["tint"], 1,
                             glm::value_ptr(glm::vec4(run.color.r, run.color.g, run.color.b, run.color.a) / 255.0F));
            } else {
                setAttribute(1, 3, GL_FLOAT, sizeof(FormVertex), offsetof(FormVertex, normal));
                batch->bindInstances(run.instances.first);
            }
            (run.kind && !translucent ? glEnable : glDisable)(GL_CULL_FACE);
            drawInParts(0, geometry.indexCount, run.instances.count);
        }
    }
    glDisable(GL_CULL_FACE);
    glDisable(GL_POLYGON_OFFSET_FILL);
}

/// From the back: each round finds, in every pixel, the farthest surface in front of the last one, and blends it in.
void PanePainter::peel(Target& target) {
    const int mostLayers = batches_.size() > 1 ? 4 : 12;
    if (std::exchange(peelSize_, target.size) != target.size) {
        for (GlTexture& depth : peelDepths_) depth = makeTexture(target.size, GL_DEPTH_COMPONENT32F);
    }
    GLuint behind = target.depth.id();
    GLuint anyDrawn = 1;
    for (int layer = 0; anyDrawn != 0; ++layer) {
        if (isAbandoned()) break;
        const GlTexture& depth = peelDepths_.at(layer % 2);
        attachDepth(depth);
        glDepthMask(GL_TRUE);
        glClearDepth(0);
        glClear(GL_DEPTH_BUFFER_BIT);
        glDepthFunc(GL_GREATER);
        if (layer < mostLayers) {
            glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_FALSE);
            glBeginQuery(GL_ANY_SAMPLES_PASSED, query_.id());
            drawSurfaces(true, behind);
            glEndQuery(GL_ANY_SAMPLES_PASSED);
            glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
            glGetQueryObjectuiv(query_.id(), GL_QUERY_RESULT, &anyDrawn);
            glDepthFunc(GL_EQUAL);
        }
        // Past the last layer, all that is left goes on in its sorted order.
        glDepthMask(GL_FALSE);
        if (anyDrawn != 0) drawSurfaces(true, behind);
        if (layer == mostLayers) break;
        behind = depth.id();
    }
    attachDepth(target.depth);
}

bool PanePainter::paint(const PanePicture& pane, Target& target, const Pass& pass) {
    lens_ = &pane.lens;
    pass_ = &pass;
    abandoned_ = false;
    targetSize_ = target.size;
    staged_.upload(pane.staged, pane.backdrop, lens_);
    closeUps_.clear();
    batches_.clear();
    for (const auto& primitives : pane.bulk) {
        auto& kept = bulk_[primitives.get()];
        kept.source = primitives;
        kept.used = true;
        const double share = pass.exact ? 1 : shareWhileMoving(*primitives);
        std::optional<Batch>& batch = kept.uploaded.at(share < 1 ? 1 : 0);
        if (!batch && share < 1) batch.emplace().upload(sampleOf(*primitives, share), {}, nullptr);
        if (!batch) batch.emplace().upload(*primitives, {}, nullptr);
        batches_.push_back(&*batch);
    }
    batches_.push_back(&staged_);

    const glm::dvec2 low = glm::round(pane.lens.rect.origin * pass.scale - pass.corner);
    const glm::dvec2 size = glm::round(pane.lens.rect.size * pass.scale);
    glEnable(GL_SCISSOR_TEST);
    glScissor(static_cast<GLint>(low.x), static_cast<GLint>(targetSize_.y - low.y - size.y),
              static_cast<GLsizei>(size.x), static_cast<GLsizei>(size.y));
    glDisable(GL_DEPTH_TEST);
    glEnable(GL_BLEND);
    drawQuads(stroke_, staged_, staged_.backdrop, false, {0, 1});

    glEnable(GL_DEPTH_TEST);
    glDepthFunc(GL_LEQUAL);
    glDepthMask(GL_TRUE);
    glDisable(GL_BLEND);
    drawSurfaces(false);
    glEnable(GL_BLEND);
    if (std::ranges::any_of(batches_, [](const Batch* batch) { return !batch->opaque.empty(); })) {
        glDepthFunc(GL_GREATER);
        glDepthMask(GL_FALSE);
        drawQuads(stroke_, staged_, staged_.strokes, true, {0, 1});
        drawQuads(stroke_, staged_, staged_.arrows, true, {0, 1});
        drawQuads(dot_, staged_, staged_.dots, true, {0, 1});
        glDepthFunc(GL_LEQUAL);
    }
    const size_t staged = staged_.strokes.count + staged_.arrows.count + staged_.dots.count;
    const bool isCrowd = staged > (pass.exact ? mostStagedPrimitives : mostFineWhileMoving);
    for (const Batch* batch : batches_) drawStrokes(*batch, batch != &staged_ || isCrowd);

    const bool anyTranslucent =
        std::ranges::any_of(batches_, [](const Batch* batch) { return !batch->translucent.empty(); });
    if (anyTranslucent && !pass.exact) drawSurfaces(true);
    if (anyTranslucent && pass.exact) peel(target);
    glDisable(GL_SCISSOR_TEST);
    glDisable(GL_DEPTH_TEST);
    return !abandoned_;
}

void PanePainter::sweep() {
    const auto sweepOne = [](auto& all) {
        std::erase_if(all, [](const auto& entry) { return !entry.second.used; });
        for (auto& entry : all) entry.second.used = false;
    };
    sweepOne(bulk_);
    sweepOne(meshes_);
}

} // namespace vecscope
