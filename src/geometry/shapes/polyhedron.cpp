#include "geometry/shapes/polyhedron.hpp"

#include "geometry/numbers/calculator.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cassert>

namespace vecscope {
namespace {

using Topology = Polyhedron::Topology;

/// For the mirror image, in which every face runs the other way round. Each face keeps its first corner.
std::shared_ptr<const Topology> mirrored(Topology topology) {
    for (std::vector<size_t>& face : topology.faces) std::reverse(face.begin() + 1, face.end());
    return std::make_shared<const Topology>(std::move(topology));
}

/// The sum of the tetrahedra from the first point to a fan over each face. It is negative if the faces run clockwise.
Bounded signedVolume(const Polyhedron& solid) {
    const Calculator<Bounded> calc({});
    const auto offset = [&](size_t i) { return calc.input(solid.points[i]) - calc.input(solid.points[0]); };
    Bounded sum = calc.zero();
    for (const std::vector<size_t>& face : solid.topology->faces) {
        if (std::ranges::count(face, size_t{0}) > 0) continue;
        const Vec3<Bounded> first = offset(face[0]);
        for (size_t i = 1; i + 1 < face.size(); ++i)
            sum = sum + dot(first, cross(offset(face[i]) - first, offset(face[i + 1]) - first));
    }
    return sum / calc.constant(6);
}

} // namespace

std::shared_ptr<const Topology> Polyhedron::topologyOf(std::vector<std::vector<size_t>> faces,
                                                       const std::vector<std::array<size_t, 2>>& edges) {
    Topology topology{.faces = std::move(faces)};
    for (const std::array<size_t, 2>& ends : edges) {
        std::vector<size_t> adjacent;
        for (size_t i = 0; i < topology.faces.size(); ++i) {
            const std::vector<size_t>& face = topology.faces[i];
            if (std::ranges::count(face, ends[0]) + std::ranges::count(face, ends[1]) == 2) adjacent.push_back(i);
        }
        assert(adjacent.size() == 2);
        topology.edges.push_back({ends, {adjacent[0], adjacent[1]}});
    }
    return std::make_shared<const Topology>(std::move(topology));
}

Polyhedron Polyhedron::hexahedron(std::vector<glm::dvec3> corners) {
    static const auto rightHanded =
        topologyOf({{0, 4, 6, 2}, {0, 1, 5, 4}, {0, 2, 3, 1}, {1, 3, 7, 5}, {2, 6, 7, 3}, {4, 5, 7, 6}},
                   {{0, 1}, {4, 5}, {2, 3}, {6, 7}, {0, 2}, {1, 3}, {4, 6}, {5, 7}, {0, 4}, {2, 6}, {1, 5}, {3, 7}});
    static const auto leftHanded = mirrored(*rightHanded);
    assert(corners.size() == 8);
    Polyhedron solid{std::move(corners), rightHanded};
    if (signedVolume(solid).value < 0) solid.topology = leftHanded;
    return solid;
}

Polyhedron Polyhedron::mappedBy(const AffineMap& map) const {
    const bool isMirror = glm::determinant(map.linearPart()) < 0;
    return {map.points(points), isMirror ? mirrored(*topology) : topology, faceNames};
}

double Polyhedron::volume(double stretch, const Arithmetic& arithmetic) const {
    return stored(isFlat() ? 0 : signedVolume(*this).value * stretch, arithmetic.mode);
}

void Polyhedron::writeFields(FieldWriter& fields) const { fields.points("corners", points); }

std::vector<glm::dvec3> Polyhedron::face(size_t index) const {
    std::vector<glm::dvec3> outline;
    outline.reserve(topology->faces[index].size());
    for (const size_t corner : topology->faces[index]) outline.push_back(points[corner]);
    return outline;
}

std::string Polyhedron::faceName(size_t index) const {
    if (faceNames.empty()) return "face " + std::to_string(index);
    return "the " + std::string(faceNames[index]) + " face";
}

glm::dvec3 Polyhedron::center() const {
    glm::dvec3 mean(0);
    for (const glm::dvec3& point : points) mean += point / static_cast<double>(points.size());
    return mean;
}

bool Polyhedron::isFlat() const { return isZero(signedVolume(*this)); }

} // namespace vecscope
