// The outline of a smooth surface is not made of the edges of its triangles, which zigzag. It is the level line n · v =
// 0 of the true normal and the line of sight, interpolated between the vertices, as in Hertzmann and Zorin's
// "Illustrating smooth surfaces" (2000).

#include "picture/smooth_surface.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace vecscope {

Tessellation oriented(Tessellation surface) {
    for (auto& corners : surface.triangles) {
        const glm::dvec3 a = surface.positions[corners[0]];
        const glm::dvec3 facing = glm::cross(surface.positions[corners[1]] - a, surface.positions[corners[2]] - a);
        glm::dvec3 mean = surface.normals[corners[0]] + surface.normals[corners[1]] + surface.normals[corners[2]];
        if (mean == glm::dvec3(0)) mean = facing;
        if (glm::dot(mean, facing) < 0) std::swap(corners[1], corners[2]);
        // At an apex each triangle gets a corner of its own, lit like the rest of it.
        for (std::uint32_t& corner : corners) {
            if (surface.normals[corner] != glm::dvec3(0)) continue;
            const glm::dvec3 position = surface.positions[corner];
            corner = static_cast<std::uint32_t>(surface.positions.size());
            surface.positions.push_back(position);
            surface.normals.push_back(glm::length(mean) > 0 ? glm::normalize(mean) : glm::dvec3(0, 0, 1));
        }
    }
    return surface;
}

void addLevelSegments(std::span<const glm::dvec3> points, std::span<const std::array<std::uint32_t, 3>> triangles,
                      std::span<const double> values, double level, std::vector<MeshSegment>& segments) {
    const double* value = values.data();
    for (const auto& [a, b, c] : triangles) {
        const bool isAbove = value[a] >= level;
        if ((value[b] >= level) == isAbove && (value[c] >= level) == isAbove) continue;
        MeshSegment& segment = segments.emplace_back();
        for (const auto& [from, to] : {std::pair(a, b), std::pair(b, c), std::pair(c, a)}) {
            const bool leaves = value[from] >= level;
            if ((value[to] >= level) == leaves) continue;
            (leaves ? segment.fromKey : segment.toKey) = edgeKey(from, to);
            (leaves ? segment.from : segment.to) =
                glm::mix(points[from], points[to], (level - value[from]) / (value[to] - value[from]));
        }
    }
}

std::vector<PointChain> chainsOf(std::vector<MeshSegment> segments) {
    std::ranges::stable_sort(segments, {}, &MeshSegment::fromKey);
    const size_t none = segments.size();
    std::vector<size_t> next(segments.size(), none);
    std::vector<bool> isFollower(segments.size());
    for (size_t i = 0; i < segments.size(); ++i) {
        const auto found = std::ranges::lower_bound(segments, segments[i].toKey, {}, &MeshSegment::fromKey);
        auto k = static_cast<size_t>(found - segments.begin());
        while (k < none && segments[k].fromKey == segments[i].toKey && isFollower[k]) ++k;
        if (k == none || segments[k].fromKey != segments[i].toKey) continue;
        next[i] = k;
        isFollower[k] = true;
    }
    // Open chains are taken from their starts, and what is then left are loops.
    std::vector<PointChain> chains;
    std::vector<bool> isUsed(segments.size());
    for (const bool takesLoops : {false, true}) {
        for (size_t first = 0; first < segments.size(); ++first) {
            if (isUsed[first] || isFollower[first] != takesLoops) continue;
            PointChain& chain = chains.emplace_back(1, segments[first].from);
            for (size_t i = first; i != none && !isUsed[i]; i = next[i]) {
                chain.push_back(segments[i].to);
                isUsed[i] = true;
            }
        }
    }
    return chains;
}

std::vector<PointChain> contoursOf(const Tessellation& surface, const Lens& lens) {
    std::vector<double> facing(surface.positions.size());
    for (size_t i = 0; i < facing.size(); ++i)
        facing[i] = glm::dot(surface.normals[i], lens.towardsViewer(surface.positions[i]));
    // The level is a little off 0, or rounding would scribble over a surface that is seen exactly edge on.
    constexpr double level = 1e-9;
    std::vector<MeshSegment> segments;
    addLevelSegments(surface.positions, surface.triangles, facing, level, segments);
    return chainsOf(std::move(segments));
}

/// The method of Douglas and Peucker.
PointChain thinned(std::span<const glm::dvec3> points, double tolerance) {
    if (points.size() < 3) return {points.begin(), points.end()};
    PointChain kept{points.front()};
    std::vector<size_t> ends{points.size() - 1};
    for (size_t first = 0; !ends.empty();) {
        const glm::dvec3 chord = points[ends.back()] - points[first];
        const double chordSquared = glm::dot(chord, chord);
        size_t farthest = first;
        double largestSquared = tolerance * tolerance;
        for (size_t i = first + 1; i < ends.back(); ++i) {
            glm::dvec3 offset = points[i] - points[first];
            if (chordSquared > 0) offset -= chord * std::clamp(glm::dot(offset, chord) / chordSquared, 0.0, 1.0);
            if (const double squared = glm::dot(offset, offset); squared > largestSquared) {
                largestSquared = squared;
                farthest = i;
            }
        }
        if (farthest != first) {
            ends.push_back(farthest);
        } else {
            first = ends.back();
            ends.pop_back();
            kept.push_back(points[first]);
        }
    }
    return kept;
}

} // namespace vecscope
