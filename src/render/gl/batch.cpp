#include "render/gl/batch.hpp"

#include "picture/close_up.hpp"

#include <cstddef>

namespace vecscope {
namespace {

/// Past this radius, the most sides that sidesFor() gives stray from a solid by half a pixel.
constexpr double closeUpRadiusPx = 900;

struct QuadVertex {
    glm::vec3 from, to;
    Color color;
    glm::vec3 sizes;
    std::array<std::uint8_t, 4> flags;
};

struct Instance {
    glm::vec4 axisX;
    glm::vec3 axisY, axisZ, origin;
    Color color;
};

glm::dvec3 centerOf(const PlacedMesh& placed) { return placed.worldFromLocal * glm::dvec4(placed.mesh->center(), 1); }

template <class T> void fill(GlBuffer& buffer, const std::vector<T>& data, GLenum usage) {
    if (buffer.id() == 0) buffer = GlBuffer::create();
    glBindBuffer(GL_ARRAY_BUFFER, buffer.id());
    glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(data.size() * sizeof(T)), data.data(), usage);
}

} // namespace

int sidesFor(double radiusPx) {
    for (const int sides : {6, 8, 12, 16, 24, 32, 48, 64}) {
        // A chord strays from its circle by about r·π²/(2n²).
        if (radiusPx * 4.9 / (sides * sides) < 0.3) return sides;
    }
    return 96;
}

void Batch::placeOrigin(const Primitives& p, const Lens* lens) {
    if (lens != nullptr) {
        origin = lens->eye - lens->basis[2] * lens->distance;
        unit = lens->distance;
        return;
    }
    // A few points are enough to find the place and the scale.
    std::vector<glm::dvec3> samples;
    const auto sample = [&](const auto& items, const auto& pointOf) {
        for (size_t i = 0; i < items.size(); i += 1 + items.size() / 16)
            samples.push_back(std::invoke(pointOf, items[i]));
    };
    sample(p.arrows, &Arrow::to);
    sample(p.strokes, &Stroke::to);
    sample(p.dots, &Dot::at);
    sample(p.solids, &Solid::center);
    sample(p.faces, [](const Face& face) { return face.outline[0]; });
    sample(p.meshes, centerOf);
    origin = samples[samples.size() / 2];
    unit = 0;
    for (const glm::dvec3& point : samples) unit = std::max(unit, glm::distance(point, origin));
    unit = unit > 0 ? unit : 1;
}

void Batch::uploadQuads(const Primitives& p, std::span<const Stroke> backdropStrokes) {
    std::vector<QuadVertex> vertices;
    vertices.reserve(4 * (backdropStrokes.size() + p.strokes.size() + p.arrows.size() + p.dots.size()));
    const auto add = [&](Range& range, const Stroke& s, double lift) {
        if (s.width == 0) return;
        if (range.count++ == 0) range.first = vertices.size() / 4;
        const auto flag = [](bool on) { return static_cast<std::uint8_t>(on ? 255 : 0); };
        const QuadVertex vertex{.from = local(s.from),
                                .to = local(s.to),
                                .color = s.color,
                                .sizes = {s.width, s.dashPhase, lift},
                                .flags = {flag(s.dashed), flag(s.showsWhenHidden)}};
        vertices.insert(vertices.end(), 4, vertex);
    };
    backdrop = strokes = arrows = dots = {};
    for (const Stroke& stroke : backdropStrokes) add(backdrop, stroke, 0);
    for (const Stroke& stroke : p.strokes) add(strokes, stroke, look::liftOf(stroke));
    for (const Arrow& arrow : p.arrows) add(arrows, arrow, look::liftOf(arrow));
    for (const Dot& dot : p.dots) {
        // A dot has no dashes, so its rim's width travels in place of their phase.
        const float rim = dot.hasRim ? static_cast<float>(look::dotRim) : 0;
        add(dots, {.from = dot.at, .to = dot.at, .color = dot.color, .width = 2 * (dot.radius + rim), .dashPhase = rim},
            look::liftOf(dot));
    }
    fill(quads_, vertices, GL_DYNAMIC_DRAW);
}

UnitForm Batch::closeUpOf(const Solid& solid, const Lens& lens) const {
    UnitForm form;
    for (const Facet& facet : facetsInView(solid, lens)) {
        const auto base = static_cast<std::uint32_t>(form.vertices.size());
        for (size_t i = 0; i < 4; ++i)
            form.vertices.push_back({glm::vec4(local(facet.corners.at(i)), 0), glm::vec3(facet.normals.at(i))});
        form.indices.insert(form.indices.end(), {base, base + 1, base + 2, base, base + 2, base + 3});
    }
    return form;
}

/// The triangles of a translucent surface go from far to near, since a moving picture has no depth peeling.
UnitForm Batch::formOf(const SmoothSurface& surface, const Lens& lens) const {
    const Tessellation& mesh = *surface.tessellation;
    UnitForm form;
    std::vector<double> depths;
    for (size_t i = 0; i < mesh.positions.size(); ++i) {
        form.vertices.push_back({glm::vec4(local(mesh.positions[i]), 0), glm::vec3(mesh.normals[i])});
        depths.push_back(surface.color.isOpaque() ? 0 : lens.toView(mesh.positions[i]).z);
    }
    std::vector<std::pair<double, size_t>> order;
    for (const auto& [a, b, c] : mesh.triangles) order.emplace_back(-(depths[a] + depths[b] + depths[c]), order.size());
    if (!surface.color.isOpaque()) std::sort(order.begin(), order.end());
    for (const auto& [nearness, i] : order)
        form.indices.insert(form.indices.end(), mesh.triangles[i].begin(), mesh.triangles[i].end());
    return form;
}

void Batch::uploadSurfaces(const Primitives& p, const Lens* lens) {
    struct Entry {
        Instance instance;
        Run form;
        double depth;
    };
    std::vector<Entry> entries;
    const auto add = [&](const glm::dmat4x3& worldFromLocal, double stretch, Color color, const glm::dvec3& center,
                         Run form) {
        const Instance instance{.axisX = {worldFromLocal[0] / unit, stretch},
                                .axisY = worldFromLocal[1] / unit,
                                .axisZ = worldFromLocal[2] / unit,
                                .origin = local(worldFromLocal[3]),
                                .color = color};
        const double depth = lens != nullptr && !color.isOpaque() ? lens->toView(center).z : 0;
        entries.push_back({instance, std::move(form), depth});
    };
    // Any triangle is the unit triangle under a matrix. Those of one face or solid are sorted by one centre.
    const auto addTriangle = [&](const glm::dvec3& a, const glm::dvec3& b, const glm::dvec3& c, Color color,
                                 const glm::dvec3& center) {
        add({b - a, c - a, glm::dvec3(0), a}, 0, color, center, {});
    };
    const auto addFan = [&](std::span<const glm::dvec3> outline, Color color, const glm::dvec3& center) {
        for (size_t i = 1; i + 1 < outline.size(); ++i)
            addTriangle(outline[0], outline[i], outline[i + 1], color, center);
    };
    for (const Face& face : p.faces) {
        const glm::dvec3 center = (face.outline[0] + face.outline[face.outline.size() / 2]) / 2.0;
        if (face.triangles.empty()) addFan(face.outline, face.color, center);
        for (size_t i = 0; i < face.triangles.size(); i += 3)
            addTriangle(face.triangles[i], face.triangles[i + 1], face.triangles[i + 2], face.color, center);
    }
    const glm::dmat4x3 worldFromBatch(glm::dvec3(unit, 0, 0), glm::dvec3(0, unit, 0), glm::dvec3(0, 0, unit), origin);
    for (const SmoothSurface& surface : p.smoothSurfaces) {
        const std::vector<glm::dvec3>& positions = surface.tessellation->positions;
        add(worldFromBatch, 0, surface.color, positions[positions.size() / 2],
            {.closeUp = std::make_shared<const UnitForm>(formOf(surface, *lens)), .isTwoSided = true});
    }
    typicalRadius = 0;
    for (const Solid& solid : p.solids) {
        typicalRadius += solid.radius() / static_cast<double>(p.solids.size());
        if (solid.ownModel) {
            for (size_t i = 0; i < solid.ownModel->faceCount(); ++i)
                addFan(solid.faceInWorld(i), solid.color, solid.center());
            continue;
        }
        const bool fitsSidesToView = lens != nullptr && solid.revolution();
        if (fitsSidesToView && largestRadiusPx(solid, *lens) > closeUpRadiusPx) {
            add(worldFromBatch, 0, solid.color, solid.center(),
                {.kind = solid.kind, .closeUp = std::make_shared<const UnitForm>(closeUpOf(solid, *lens))});
            continue;
        }
        const int sides = fitsSidesToView ? sidesFor(solid.radius() / lens->pixelAt(solid.center())) : 0;
        add(solid.worldFromLocal, solid.stretch, solid.color, solid.center(), {.kind = solid.kind, .sides = sides});
    }
    for (const PlacedMesh& mesh : p.meshes) {
        const glm::dmat3 axes = glm::dmat3(mesh.worldFromLocal) * (mesh.mesh->unit() / unit);
        const glm::mat4x3 placement(axes[0], axes[1], axes[2], local(centerOf(mesh)));
        add(mesh.worldFromLocal, 0, mesh.color, centerOf(mesh),
            {.mesh = mesh.mesh, .placement = placement, .color = mesh.color});
    }
    std::ranges::stable_sort(entries, {}, [](const Entry& e) {
        return std::tuple(-e.depth, !e.instance.color.isOpaque(), e.form.kind, e.form.sides);
    });

    std::vector<Instance> instances;
    opaque.clear();
    translucent.clear();
    for (const Entry& entry : entries) {
        std::vector<Run>& runs = entry.instance.color.isOpaque() ? opaque : translucent;
        const bool joins = !runs.empty() && !entry.form.mesh && !entry.form.closeUp && !runs.back().closeUp &&
                           runs.back().instances.first + runs.back().instances.count == instances.size() &&
                           std::tie(runs.back().kind, runs.back().mesh, runs.back().sides) ==
                               std::tie(entry.form.kind, entry.form.mesh, entry.form.sides);
        if (!joins) runs.emplace_back(entry.form).instances.first = instances.size();
        ++runs.back().instances.count;
        instances.push_back(entry.instance);
    }
    fill(instances_, instances, GL_DYNAMIC_DRAW);
}

void Batch::upload(const Primitives& primitives, std::span<const Stroke> backdropStrokes, const Lens* lens) {
    placeOrigin(primitives, lens);
    uploadQuads(primitives, backdropStrokes);
    uploadSurfaces(primitives, lens);
}

void Batch::bindQuads() const {
    glBindBuffer(GL_ARRAY_BUFFER, quads_.id());
    setAttribute(0, 3, GL_FLOAT, sizeof(QuadVertex), offsetof(QuadVertex, from));
    setAttribute(1, 3, GL_FLOAT, sizeof(QuadVertex), offsetof(QuadVertex, to));
    setAttribute(2, 4, GL_UNSIGNED_BYTE, sizeof(QuadVertex), offsetof(QuadVertex, color));
    setAttribute(3, 3, GL_FLOAT, sizeof(QuadVertex), offsetof(QuadVertex, sizes));
    setAttribute(4, 4, GL_UNSIGNED_BYTE, sizeof(QuadVertex), offsetof(QuadVertex, flags));
}

void Batch::bindInstances(size_t first) const {
    const size_t start = first * sizeof(Instance);
    glBindBuffer(GL_ARRAY_BUFFER, instances_.id());
    setAttribute(2, 4, GL_FLOAT, sizeof(Instance), start + offsetof(Instance, axisX), true);
    setAttribute(3, 3, GL_FLOAT, sizeof(Instance), start + offsetof(Instance, axisY), true);
    setAttribute(4, 3, GL_FLOAT, sizeof(Instance), start + offsetof(Instance, axisZ), true);
    setAttribute(5, 3, GL_FLOAT, sizeof(Instance), start + offsetof(Instance, origin), true);
    setAttribute(6, 4, GL_UNSIGNED_BYTE, sizeof(Instance), start + offsetof(Instance, color), true);
}

} // namespace vecscope
