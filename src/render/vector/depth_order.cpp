// Depth ordering for the painter's algorithm. No order of whole surfaces is right if two of them cross, or if several
// overlap in a cycle. As in the method of Newell, Newell and Sancha (A solution to the hidden surface problem, 1972),
// surfaces are sorted by depth, compared pair by pair, and cut only where no order will do.
//
// 1. Each pair that overlaps on screen is compared over its overlap. For two flat surfaces the difference in nearness
//    is linear, so the overlap's corners decide. Where one is a sheet, the same is done facet by facet. Otherwise one
//    is round, and the difference is sampled on a grid.
// 2. The pairs in which one is wholly in front make a graph, which is sorted topologically.
// 3. The surfaces are inserted in that order. Most go last. Where a patch that is already placed lies in front of the
//    new surface, that part of the surface is cut off, and goes under the patch or is left out.

#include "render/vector/depth_order.hpp"

#include "render/vector/box_index.hpp"

#include <map>
#include <set>

namespace vecscope {
namespace {

/// Surfaces whose nearness differs by less than this are level, so coplanar faces are painted in their own order.
constexpr double levelNearness = 1e-7;

/// Whether each of two surfaces is in front of the other somewhere. If both are, they cross.
struct Precedence {
    bool first = false;
    bool second = false;
};

/// For two planes, of which the first is nearer by difference · (x, y, 1).
Precedence precedenceOver(const Ring& overlap, const glm::dvec3& difference) {
    Precedence result;
    for (const glm::dvec2& p : overlap) {
        const double nearer = difference.x * p.x + difference.y * p.y + difference.z;
        result = {result.first || nearer > levelNearness, result.second || nearer < -levelNearness};
    }
    return result;
}

/// Compares a sheet, which counts as the first, with the facets of another surface.
class SheetComparison {
public:
    SheetComparison(const ScreenSheet& sheet, std::span<const ScreenFacet> others)
        : sheet_(sheet), others_(others), ofFacet_(sheet.facets().size()) {
        for (const ScreenFacet& other : others) {
            sheet.forEachOverlap(other.outline, [&](size_t i, const Ring& overlap) {
                const auto [first, second] = precedenceOver(overlap, sheet.facets()[i].plane - other.plane);
                ofFacet_[i] = {ofFacet_[i].first || first, ofFacet_[i].second || second};
                whole_ = {whole_.first || first, whole_.second || second};
            });
        }
    }

    [[nodiscard]] Precedence precedence() const { return whole_; }

    /// `side` is 1 for where the sheet is in front, −1 for the other. Only the facets that cross need to be cut.
    [[nodiscard]] Region frontRegion(double side) const {
        std::vector<bool> isWhole;
        for (const auto& [first, second] : ofFacet_) isWhole.push_back(first != second && first == (side > 0));
        Region pieces = sheet_.regionOf(isWhole);
        for (const ScreenFacet& other : others_) {
            sheet_.forEachOverlap(other.outline, [&](size_t i, const Ring& overlap) {
                if (!ofFacet_[i].first || !ofFacet_[i].second) return;
                clipToHalfPlane(overlap, (sheet_.facets()[i].plane - other.plane) * side, pieces.emplace_back());
            });
        }
        return unionOf(pieces);
    }

private:
    const ScreenSheet& sheet_;
    std::span<const ScreenFacet> others_;
    std::vector<Precedence> ofFacet_;
    Precedence whole_;
};

glm::dvec2 middleOf(const Ring& ring) {
    glm::dvec2 sum(0);
    for (const glm::dvec2& p : ring) sum += p;
    return sum / static_cast<double>(ring.size());
}

/// How much nearer one surface is than another, on a grid over their overlap, where one of them is round.
class NearnessField {
public:
    NearnessField(const Surface& first, const Surface& second, Ring overlap, const Lens& lens)
        : first_(first), second_(second), lens_(lens), overlap_(std::move(overlap)), middle_(middleOf(overlap_)),
          box_(Box2::around(overlap_, 0.5)), cells_(glm::clamp(glm::ivec2((box_.high - box_.low) / 5.0), 2, 40)) {
        for (int y = 0; y <= cells_.y; ++y) {
            for (int x = 0; x <= cells_.x; ++x) values_.push_back(differenceAt(corner({x, y})));
        }
    }

    [[nodiscard]] Precedence precedence() const {
        return {std::ranges::max(values_) > levelNearness, std::ranges::min(values_) < -levelNearness};
    }

    /// Marching squares, with each crossing found by bisection. `side` is 1 for where the first is in front, −1 for the
    /// second.
    [[nodiscard]] Region frontRegion(double side) const {
        Region pieces;
        for (int y = 0; y < cells_.y; ++y) {
            for (int x = 0; x < cells_.x; ++x) {
                const std::array<glm::ivec2, 4> corners{{{x, y}, {x + 1, y}, {x + 1, y + 1}, {x, y + 1}}};
                const auto isFront = [&](const glm::ivec2& c) {
                    return side * values_[static_cast<size_t>(c.y) * (cells_.x + 1) + c.x] > levelNearness;
                };
                Ring piece;
                for (size_t i = 0; i < 4; ++i) {
                    const glm::ivec2& next = corners.at((i + 1) % 4);
                    if (isFront(corners.at(i))) piece.push_back(corner(corners.at(i)));
                    if (isFront(corners.at(i)) == isFront(next)) continue;
                    piece.push_back(isFront(next) ? crossing(corner(next), corner(corners.at(i)), side)
                                                  : crossing(corner(corners.at(i)), corner(next), side));
                }
                if (!piece.empty()) pieces.push_back(std::move(piece));
            }
        }
        return unionOf(pieces);
    }

private:
    [[nodiscard]] glm::dvec2 corner(const glm::ivec2& cell) const {
        return glm::mix(box_.low, box_.high, glm::dvec2(cell) / glm::dvec2(cells_));
    }

    /// A pixel outside the overlap is first moved towards the middle, until it is just within.
    [[nodiscard]] double differenceAt(const glm::dvec2& pixel) const {
        double share = 1;
        for (size_t i = 0, before = overlap_.size() - 1; i < overlap_.size(); before = i++) {
            const glm::dvec2 edge = overlap_[i] - overlap_[before];
            const double outwards = cross2(pixel - middle_, edge);
            if (outwards > 0) share = std::min(share, 0.9995 * cross2(overlap_[before] - middle_, edge) / outwards);
        }
        const glm::dvec2 within = glm::mix(middle_, pixel, share);
        const auto first = first_.nearnessAt(within, lens_);
        const auto second = second_.nearnessAt(within, lens_);
        return first && second ? *first - *second : 0;
    }

    /// Where the two surfaces cross between two pixels, by bisection.
    [[nodiscard]] glm::dvec2 crossing(glm::dvec2 front, glm::dvec2 back, double side) const {
        constexpr int halvings = 6;
        for (int i = 0; i < halvings; ++i) {
            const glm::dvec2 middle = (front + back) / 2.0;
            if (side * differenceAt(middle) > levelNearness) front = middle;
            else back = middle;
        }
        return (front + back) / 2.0;
    }

    const Surface& first_;
    const Surface& second_;
    const Lens& lens_;
    Ring overlap_;
    glm::dvec2 middle_;
    Box2 box_;
    glm::ivec2 cells_;
    std::vector<double> values_;
};

class DepthSorter {
public:
    DepthSorter(const std::vector<Surface>& surfaces, const Lens& lens)
        : surfaces_(surfaces), lens_(lens), behind_(surfaces.size()), inFront_(surfaces.size()),
          patchesOf_(surfaces.size()) {}

    std::vector<Patch> run() {
        std::vector<Box2> boxes;
        for (const Surface& surface : surfaces_) boxes.push_back(surface.box);
        BoxIndex index(lens_.rect, boxes);
        for (size_t i = 0; i < surfaces_.size(); ++i) {
            index.forEachMeeting(boxes[i], [&](size_t k) {
                if (k < i) relate(i, k);
            });
        }
        for (const size_t surface : backToFront(behind_)) insert(surface);
        std::ranges::stable_sort(patches_, {}, &Patch::paintOrder);
        dropCoveredSheets();
        return std::move(patches_);
    }

private:
    /// The far side of a closed surface would otherwise take up half of the file.
    void dropCoveredSheets() {
        Region covered;
        std::vector<Patch> kept;
        for (auto patch = patches_.rbegin(); patch != patches_.rend(); ++patch) {
            const Surface& surface = surfaces_[patch->surface];
            if (surface.sheet) {
                const Region shown = differenceOf(patch->part.value_or(surface.region()), covered);
                if (isNegligible(shown, thinnestSheetPx)) continue;
                if (surface.isOpaque) {
                    covered.insert(covered.end(), shown.begin(), shown.end());
                    covered = unionOf(covered);
                }
            }
            kept.push_back(std::move(*patch));
        }
        patches_.assign(kept.rbegin(), kept.rend());
    }

    /// Where the convex hulls of two surfaces overlap on screen. Empty if they only touch.
    const Ring& overlapOf(const Surface& a, const Surface& b) {
        overlap_ = a.isConvex ? a.outline : convexHull(a.outline);
        const Ring hull = b.isConvex ? Ring() : convexHull(b.outline);
        clipToConvex(overlap_, b.isConvex ? b.outline : hull, 1e-4, scratch_);
        return overlap_;
    }

    Precedence precedenceOf(size_t i, size_t k) {
        const Surface& a = surfaces_[i];
        const Surface& b = surfaces_[k];
        const Ring& overlap = overlapOf(a, b);
        if (overlap.empty()) return {};
        if (a.solid && a.solid == b.solid) return {b.isFarSide, a.isFarSide};
        if (a.sheet || b.sheet) return precedenceWithSheet(i, k);
        if (a.nearnessRange.x > b.nearnessRange.y + levelNearness) return {true, false};
        if (b.nearnessRange.x > a.nearnessRange.y + levelNearness) return {false, true};
        if (a.isFlat() && b.isFlat()) return precedenceOver(overlap, a.plane - b.plane);
        NearnessField field(a, b, overlap, lens_);
        const Precedence result = field.precedence();
        if (result.first && result.second) fields_.emplace(std::pair(i, k), std::move(field));
        return result;
    }

    Precedence precedenceWithSheet(size_t i, size_t k) {
        // The larger sheet is searched, and the facets of the other surface are gone through.
        const auto sizeOf = [&](size_t s) { return surfaces_[s].sheet ? surfaces_[s].sheet->facets().size() : 0; };
        const size_t sheet = sizeOf(i) >= sizeOf(k) ? i : k;
        const size_t other = i + k - sheet;
        const std::vector<ScreenFacet>& facets =
            surfaces_[other].sheet ? surfaces_[other].sheet->facets() : facetsOf(other);
        const SheetComparison comparison(*surfaces_[sheet].sheet, facets);
        const auto [first, second] = comparison.precedence();
        if (first && second) {
            sheetFronts_[{sheet, other}] = comparison.frontRegion(1);
            sheetFronts_[{other, sheet}] = comparison.frontRegion(-1);
        }
        return sheet == i ? Precedence{first, second} : Precedence{second, first};
    }

    const std::vector<ScreenFacet>& facetsOf(size_t surface) {
        const auto [entry, isNew] = facets_.try_emplace(surface);
        if (isNew) entry->second = surfaces_[surface].facets(lens_);
        return entry->second;
    }

    void relate(size_t i, size_t k) {
        const auto [first, second] = precedenceOf(i, k);
        const auto index = [](size_t surface) { return static_cast<std::uint32_t>(surface); };
        if (first) inFront_[k].push_back(index(i));
        if (second) inFront_[i].push_back(index(k));
        if (first && !second) behind_[i].push_back(index(k));
        if (second && !first) behind_[k].push_back(index(i));
    }

    /// Where `front` hides `back`, or an area that covers just that much of them.
    [[nodiscard]] Region frontRegion(size_t front, size_t back) const {
        const Surface& a = surfaces_[front];
        const Surface& b = surfaces_[back];
        if (const auto known = sheetFronts_.find({front, back}); known != sheetFronts_.end()) return known->second;
        if (a.isFlat() && b.isFlat()) {
            Ring part;
            clipToHalfPlane(a.outline, a.plane - b.plane - glm::dvec3(0, 0, levelNearness), part);
            return {part};
        }
        const auto field = fields_.find({std::max(front, back), std::min(front, back)});
        return field != fields_.end() ? field->second.frontRegion(front > back ? 1 : -1) : Region{a.outline};
    }

    void add(size_t surface, double paintOrder, std::optional<Region> part) {
        patchesOf_[surface].push_back(patches_.size());
        patches_.push_back({surface, paintOrder, std::move(part)});
        usedOrders_.insert(paintOrder);
    }

    /// A place between this one and the latest that is in use before it.
    [[nodiscard]] double orderJustBefore(double paintOrder) const {
        const auto found = usedOrders_.lower_bound(paintOrder);
        const double previous = found == usedOrders_.begin() ? paintOrder - 1 : *std::prev(found);
        return (paintOrder + previous) / 2;
    }

    /// Each part of the surface goes just before the first patch that is already in front of it there.
    void insert(size_t surface) {
        std::vector<size_t> occluders;
        for (const size_t other : inFront_[surface])
            occluders.insert(occluders.end(), patchesOf_[other].begin(), patchesOf_[other].end());
        std::ranges::sort(occluders, {}, [&](size_t patch) { return patches_[patch].paintOrder; });
        std::map<size_t, Region> fronts;
        std::optional<Region> rest;
        for (const size_t index : occluders) {
            const Patch occluder = patches_[index];
            const auto [front, isNew] = fronts.try_emplace(occluder.surface);
            if (isNew)
                front->second =
                    intersectionOf(frontRegion(occluder.surface, surface), surfaces_[occluder.surface].region());
            const Region whole = rest.value_or(surfaces_[surface].region());
            const Region covered =
                intersectionOf(whole, occluder.part ? intersectionOf(*occluder.part, front->second) : front->second);
            if (isNegligible(covered)) continue;
            // Behind an opaque patch the covered part is left out. An opaque surface goes under a translucent patch in
            // one piece and is painted over again, which leaves no seam between its parts.
            if (!surfaces_[occluder.surface].isOpaque)
                add(surface, orderJustBefore(occluder.paintOrder), surfaces_[surface].isOpaque ? rest : covered);
            rest = differenceOf(whole, covered);
            if (isNegligible(*rest)) return;
        }
        add(surface, ++lastOrder_, std::move(rest));
    }

    const std::vector<Surface>& surfaces_;
    const Lens& lens_;
    /// For each surface, those that are behind it wherever they overlap.
    std::vector<std::vector<std::uint32_t>> behind_;
    /// For each surface, those that are in front of it somewhere.
    std::vector<std::vector<std::uint32_t>> inFront_;
    /// The fields of the pairs that cross, by the higher and the lower index.
    std::map<std::pair<size_t, size_t>, NearnessField> fields_;
    /// For a sheet and a surface that cross, where the first of the two indices is in front of the second.
    std::map<std::pair<size_t, size_t>, Region> sheetFronts_;
    std::map<size_t, std::vector<ScreenFacet>> facets_; ///< Those of the surfaces that were compared with a sheet.
    std::vector<Patch> patches_;
    std::vector<std::vector<size_t>> patchesOf_;
    std::set<double> usedOrders_;
    double lastOrder_ = 0;
    Ring overlap_, scratch_;
};

} // namespace

std::vector<Patch> sortByDepth(std::vector<Surface>& surfaces, const Lens& lens) {
    // The key is rounded, so that coplanar faces keep their order. Among those, opaque faces come first, as in GL.
    std::ranges::stable_sort(surfaces, {}, [](const Surface& s) {
        return std::pair(std::round((s.nearnessRange.x + s.nearnessRange.y) * 1e6), !s.isOpaque);
    });
    return DepthSorter(surfaces, lens).run();
}

} // namespace vecscope
