// A bounding volume hierarchy, so that a ray or a point need be tested against only a few of a mesh's triangles.
//
// It is a linear BVH (Lauterbach et al., "Fast BVH construction on GPUs", 2009): the triangles are sorted by the Morton
// codes of their centres, and each node is split where the highest differing bit changes. That builds in the time of a
// radix sort. A search goes depth first, the nearer child first, and passes over boxes beyond the best answer so far.
//
// To halve the memory, boxes and corners are floats, relative to the middle of the mesh. They only rule triangles out,
// and always with room for their rounding; the caller's test in doubles decides.

#include "geometry/mesh/mesh.hpp"

#include "base/compiler.hpp"

#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <numeric>

namespace vecscope {
namespace {

constexpr double beyondReach = std::numeric_limits<double>::infinity();

/// Spreads ten bits so that two zeros follow each.
std::uint64_t spread(std::uint32_t bits) {
    bits = (bits | bits << 16U) & 0x030000FFU;
    bits = (bits | bits << 8U) & 0x0300F00FU;
    bits = (bits | bits << 4U) & 0x030C30C3U;
    return (bits | bits << 2U) & 0x09249249U;
}

/// More than a float is off by, as a share of its size.
constexpr float floatRounding = std::numeric_limits<float>::epsilon();
constexpr float floatUnderflow = std::numeric_limits<float>::min();

/// Whether a line clearly passes on the outer side of an edge, so that the exact test need not be asked. The verdict
/// also holds for the true corners, of which these are the nearest floats.
bool passesBeside(const std::array<glm::vec3, 3>& corners, const glm::dvec3& origin, const glm::dvec3& direction,
                  double slack) {
    const auto size = [](const glm::dvec3& v) { return std::abs(v.x) + std::abs(v.y) + std::abs(v.z); };
    const double cornerError =
        floatRounding * std::max({size(corners[0]), size(corners[1]), size(corners[2])}) + floatUnderflow;
    bool isLeft = false;
    bool isRight = false;
    for (size_t i = 0; i < 3; ++i) {
        const glm::dvec3 toCorner = glm::dvec3(corners[i]) - origin;
        const glm::dvec3 edge = glm::dvec3(corners[(i + 1) % 3]) - glm::dvec3(corners[i]);
        const glm::dvec3 moment = glm::cross(direction, toCorner);
        const double side = glm::dot(edge, moment);
        const double doubt = slack * (size(edge) + size(toCorner)) * size(direction) +
                             cornerError * (2 * size(moment) + (size(edge) + 2 * cornerError) * size(direction));
        isLeft = isLeft || side > doubt;
        isRight = isRight || side < -doubt;
    }
    return isLeft && isRight;
}

/// Unlike the middle of the bounds, a stray vertex cannot pull it away from the rest.
glm::dvec3 medianOf(std::vector<glm::dvec3> points) {
    glm::dvec3 median(0);
    const auto middle = points.begin() + static_cast<std::ptrdiff_t>(points.size() / 2);
    for (int axis = 0; axis < 3; ++axis) {
        std::nth_element(points.begin(), middle, points.end(),
                         [&](const glm::dvec3& a, const glm::dvec3& b) { return a[axis] < b[axis]; });
        median[axis] = (*middle)[axis];
    }
    return median;
}

/// Sorts by the Morton code, which is the thirty bits above the lower half of a key.
void radixSort(TriangleMesh::Array<std::uint64_t>& keys) {
    constexpr unsigned digitBits = 10;
    TriangleMesh::Array<std::uint64_t> sorted(keys.size());
    for (unsigned shift = 32; shift < 62; shift += digitBits) {
        std::vector<size_t> starts((1U << digitBits) + 1);
        const auto digit = [&](std::uint64_t key) {
            return static_cast<size_t>(key >> shift) & ((1U << digitBits) - 1);
        };
        for (const std::uint64_t key : keys) ++starts[digit(key) + 1];
        std::partial_sum(starts.begin(), starts.end(), starts.begin());
        for (const std::uint64_t key : keys) sorted[starts[digit(key)]++] = key;
        keys.swap(sorted);
    }
}

} // namespace

TriangleMesh::TriangleMesh(Array<glm::dvec3> vertices, Array<Corners> triangles)
    : vertices_(std::move(vertices)), triangles_(std::move(triangles)) {
    constexpr size_t sampled = 1000;
    for (size_t i = 0; i < vertices_.size(); i += 1 + vertices_.size() / sampled)
        extentSamples_.push_back(vertices_[i]);
    for (int axis = 0; axis < 3 && vertices_.size() >= sampled; ++axis) {
        const auto [low, high] =
            std::minmax_element(vertices_.begin(), vertices_.end(),
                                [&](const glm::dvec3& a, const glm::dvec3& b) { return a[axis] < b[axis]; });
        extentSamples_.insert(extentSamples_.end(), {*low, *high});
    }
    center_ = medianOf(extentSamples_);
    double reach = 0;
    for (const glm::dvec3& sample : extentSamples_) {
        const glm::dvec3 offset = glm::abs(sample - center_);
        reach = std::max({reach, offset.x, offset.y, offset.z});
    }
    if (reach > 1e-300) perUnit_ = std::ldexp(0.5, -std::ilogb(reach));
}

std::array<glm::dvec3, 3> TriangleMesh::corners(size_t triangle) const {
    const Corners& at = triangles_[triangle];
    return {vertices_[at[0]], vertices_[at[1]], vertices_[at[2]]};
}

void TriangleMesh::prepare() const {
    std::call_once(built_, [this] { build(); });
}

void TriangleMesh::build() const {
    glm::dvec3 low(beyondReach);
    glm::dvec3 high(-beyondReach);
    for (const glm::dvec3& vertex : extentSamples_) {
        low = glm::min(low, vertex);
        high = glm::max(high, vertex);
    }
    const double cells = 1023 / std::max({high.x - low.x, high.y - low.y, high.z - low.z, 1e-300});
    TriangleMesh::Array<std::uint64_t> keys(triangles_.size());
    for (size_t i = 0; i < keys.size(); ++i) {
        const auto [a, b, c] = corners(i);
        const glm::uvec3 cell(glm::clamp(((a + b + c) / 3.0 - low) * cells, 0.0, 1023.0));
        keys[i] = (spread(cell.x) | spread(cell.y) << 1U | spread(cell.z) << 2U) << 32U | i;
    }
    radixSort(keys);
    sorted_.resize(keys.size());
    for (size_t i = 0; i < keys.size(); ++i) {
        const auto index = static_cast<std::uint32_t>(keys[i]);
        const auto [a, b, c] = corners(index);
        sorted_[i] = {{toCompact(a), toCompact(b), toCompact(c)}, index};
    }
    nodes_.reserve(keys.size() * 3 / 4);
    root_ = split(keys, 0, keys.size());
}

TriangleMesh::Node TriangleMesh::split(const Array<std::uint64_t>& keys, size_t begin, size_t end) const {
    constexpr size_t largestLeaf = 4;
    if (end - begin <= largestLeaf) {
        const glm::vec3& any = sorted_[begin].corners[0];
        Node leaf{any, any, static_cast<std::uint32_t>(begin), static_cast<std::uint32_t>(end - begin)};
        for (size_t i = begin; i < end; ++i) {
            for (const glm::vec3& corner : sorted_[i].corners) {
                leaf.low = glm::min(leaf.low, corner);
                leaf.high = glm::max(leaf.high, corner);
            }
        }
        leaf.low -= floatRounding * glm::abs(leaf.low) + floatUnderflow;
        leaf.high += floatRounding * glm::abs(leaf.high) + floatUnderflow;
        return leaf;
    }
    // Triangles in one cell are in the order of their indices, so the lower half splits them too.
    const std::uint64_t bit = std::bit_floor(keys[begin] ^ keys[end - 1]);
    const auto middle = static_cast<size_t>(
        std::partition_point(&keys[begin], &keys[end - 1], [&](std::uint64_t key) { return (key & bit) == 0; }) -
        keys.data());
    const auto first = static_cast<std::uint32_t>(nodes_.size());
    nodes_.resize(first + 2);
    const Node left = split(keys, begin, middle);
    const Node right = split(keys, middle, end);
    nodes_[first] = left;
    nodes_[first + 1] = right;
    return {glm::min(left.low, right.low), glm::max(left.high, right.high), first, 0};
}

/// `reach` gives the least value that anything in a box can have: infinite if nothing in it counts.
template <class Reach, class Test> void TriangleMesh::search(double limit, const Reach& reach, const Test& test) const {
    prepare();
    struct Pending {
        const Node* node;
        double least;
    };
    // Each level of the tree splits on one bit of a key, and leaves one sibling waiting.
    std::array<Pending, 66> pending;
    size_t count = 0;
    const auto push = [&](const Node& node, double least) {
        if (!(least < beyondReach)) return;
        prefetch(node.count > 0 ? static_cast<const void*>(&sorted_[node.first]) : &nodes_[node.first]);
        pending[count++] = {&node, least};
    };
    push(root_, reach(root_));
    while (count > 0) {
        const auto [node, least] = pending[--count];
        if (least > limit) continue;
        for (std::uint32_t i = 0; i < node->count; ++i) limit = test(sorted_[node->first + i]);
        if (node->count > 0) continue;
        const Node* children = &nodes_[node->first];
        const std::array reaches{reach(children[0]), reach(children[1])};
        const size_t nearer = reaches[0] < reaches[1] ? 0 : 1;
        push(children[1 - nearer], reaches[1 - nearer]);
        push(children[nearer], reaches[nearer]);
    }
}

void TriangleMesh::alongLine(const glm::dvec3& origin, const glm::dvec3& direction, double least, double limit,
                             const std::function<double(size_t)>& test) const {
    prepare();
    // Boxes grow by far more than the triangle test's own tolerance, which also settles rays that lie in a face.
    const double slack = 1e-11 * (glm::length(origin * perUnit_) + 2 * glm::length(center_ * perUnit_) + 2);
    const glm::dvec3 compactOrigin = toCompact(origin);
    const glm::dvec3 compactDirection = direction * perUnit_;
    const glm::dvec3 inverse = glm::clamp(1.0 / compactDirection, -1e250, 1e250);
    const glm::dvec3 fromLow = compactOrigin + slack;
    const glm::dvec3 fromHigh = compactOrigin - slack;
    search(
        limit,
        [&](const Node& node) {
            const glm::dvec3 a = (glm::dvec3(node.low) - fromLow) * inverse;
            const glm::dvec3 b = (glm::dvec3(node.high) - fromHigh) * inverse;
            const glm::dvec3 enter = glm::min(a, b);
            const glm::dvec3 exit = glm::max(a, b);
            const double first = std::max(std::max(enter.x, enter.y), std::max(enter.z, least));
            return first <= std::min(std::min(exit.x, exit.y), exit.z) ? first : beyondReach;
        },
        [&](const Sorted& triangle) {
            return passesBeside(triangle.corners, compactOrigin, compactDirection, slack)
                       ? limit
                       : limit = test(triangle.index);
        });
}

void TriangleMesh::around(const glm::dvec3& point, const std::function<double(size_t)>& test) const {
    const glm::dvec3 compact = toCompact(point);
    search(
        beyondReach,
        [&](const Node& node) {
            return glm::length((compact - glm::clamp(compact, glm::dvec3(node.low), glm::dvec3(node.high))) * unit());
        },
        [&](const Sorted& triangle) { return test(triangle.index); });
}

} // namespace vecscope
