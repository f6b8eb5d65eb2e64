#include "render/vector/depth_order.hpp"

#include "render/vector/box_index.hpp"

#include <map>
#include <set>

namespace vecscope {
namespace {

/// Nearer by less than this is level: coplanar faces are painted in their own order.
constexpr double levelNearness = 1e-7;

/// Which of two sheets is in front somewhere.
struct Precedence {
    bool first = false;
    bool second = false;
};

glm::dvec2 middleOf(const Ring& ring) {
    glm::dvec2 sum(0);
    for (const glm::dvec2& p : ring) sum += p;
    return sum / static_cast<double>(ring.size());
}

/// How much nearer one sheet is than another, on a grid over their overlap, where one of them is round.
class NearnessField {
public:
    NearnessField(const Sheet& first, const Sheet& second, Ring overlap, const Lens& lens)
        : first_(first), second_(second), lens_(lens), overlap_(std::move(overlap)), middle_(middleOf(overlap_)),
          box_(Box2::around(overlap_, 0.5)), cells_(glm::clamp(glm::ivec2((box_.high - box_.low) / 5.0), 2, 40)) {
        for (int y = 0; y <= cells_.y; ++y) {
            for (int x = 0; x <= cells_.x; ++x) values_.push_back(at(corner({x, y})));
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

    /// Outside the overlap it has the value at the overlap's edge.
    [[nodiscard]] double at(const glm::dvec2& pixel) const {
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

    [[nodiscard]] glm::dvec2 crossing(glm::dvec2 front, glm::dvec2 back, double side) const {
        for (int i = 0; i < 6; ++i)
            (side * at((front + back) / 2.0) > levelNearness ? front : back) = (front + back) / 2.0;
        return (front + back) / 2.0;
    }

    const Sheet& first_;
    const Sheet& second_;
    const Lens& lens_;
    Ring overlap_;
    glm::dvec2 middle_;
    Box2 box_;
    glm::ivec2 cells_;
    std::vector<double> values_;
};

class Stacker {
public:
    Stacker(const std::vector<Sheet>& sheets, const Lens& lens)
        : sheets_(sheets), lens_(lens), behind_(sheets.size()), inFront_(sheets.size()), patchesOf_(sheets.size()) {}

    std::vector<Patch> run() {
        std::vector<Box2> boxes;
        for (const Sheet& sheet : sheets_) boxes.push_back(sheet.box);
        BoxIndex index(lens_.rect, boxes);
        for (size_t i = 0; i < sheets_.size(); ++i) {
            index.forEachMeeting(boxes[i], [&](size_t k) {
                if (k < i) relate(i, k);
            });
        }
        for (const size_t sheet : backToFront(behind_)) insert(sheet);
        std::ranges::stable_sort(patches_, {}, &Patch::turn);
        return std::move(patches_);
    }

private:
    /// Where they overlap, or a convex area around that if a flat one is concave. Empty if they only touch.
    const Ring& overlapOf(const Sheet& a, const Sheet& b) {
        overlap_ = a.isConvex ? a.outline : convexHull(a.outline);
        const Ring hull = b.isConvex ? Ring() : convexHull(b.outline);
        const Ring& window = b.isConvex ? b.outline : hull;
        for (size_t i = 0, before = window.size() - 1; i < window.size() && !overlap_.empty(); before = i++) {
            const glm::dvec2 edge = window[i] - window[before];
            const double inset = 1e-4 * (std::abs(edge.x) + std::abs(edge.y));
            clipToHalfPlane(overlap_, {-edge.y, edge.x, cross2(window[before], edge) - inset}, scratch_);
            overlap_.swap(scratch_);
        }
        if (overlap_.size() < 3) overlap_.clear();
        return overlap_;
    }

    Precedence precedenceOf(size_t i, size_t k) {
        const Sheet& a = sheets_[i];
        const Sheet& b = sheets_[k];
        const Ring& overlap = overlapOf(a, b);
        if (overlap.empty()) return {};
        if (a.solid && a.solid == b.solid) return {b.isFarSide, a.isFarSide};
        if (a.nearnessRange.x > b.nearnessRange.y + levelNearness) return {true, false};
        if (b.nearnessRange.x > a.nearnessRange.y + levelNearness) return {false, true};
        Precedence result;
        if (!a.solid && !b.solid) {
            for (const glm::dvec2& p : overlap) {
                const double lead = glm::dot(a.plane - b.plane, glm::dvec3(p, 1));
                result = {result.first || lead > levelNearness, result.second || lead < -levelNearness};
            }
            return result;
        }
        NearnessField field(a, b, overlap, lens_);
        result = field.precedence();
        if (result.first && result.second) fields_.emplace(std::pair(i, k), std::move(field));
        return result;
    }

    void relate(size_t i, size_t k) {
        const auto [first, second] = precedenceOf(i, k);
        const auto index = [](size_t sheet) { return static_cast<std::uint32_t>(sheet); };
        if (first) inFront_[k].push_back(index(i));
        if (second) inFront_[i].push_back(index(k));
        if (first != second) behind_[first ? i : k].push_back(index(first ? k : i));
    }

    /// Where `front` hides `back`, or an area that covers just that much of them.
    [[nodiscard]] Region frontRegion(size_t front, size_t back) const {
        const Sheet& a = sheets_[front];
        const Sheet& b = sheets_[back];
        if (!a.solid && !b.solid) {
            Ring part;
            clipToHalfPlane(a.outline, a.plane - b.plane - glm::dvec3(0, 0, levelNearness), part);
            return {part};
        }
        const auto field = fields_.find({std::max(front, back), std::min(front, back)});
        return field != fields_.end() ? field->second.frontRegion(front > back ? 1 : -1) : Region{a.outline};
    }

    void add(size_t sheet, double turn, std::optional<Region> part) {
        patchesOf_[sheet].push_back(patches_.size());
        patches_.push_back({sheet, turn, std::move(part)});
        turns_.insert(turn);
    }

    /// Each part of the sheet goes just before the first patch that is already in front of it there.
    void insert(size_t sheet) {
        std::vector<size_t> rivals;
        for (const size_t other : inFront_[sheet])
            rivals.insert(rivals.end(), patchesOf_[other].begin(), patchesOf_[other].end());
        std::ranges::sort(rivals, {}, [&](size_t patch) { return patches_[patch].turn; });
        std::map<size_t, Region> fronts;
        std::optional<Region> rest;
        for (const size_t index : rivals) {
            const Patch rival = patches_[index];
            const auto [front, isNew] = fronts.try_emplace(rival.sheet);
            if (isNew) front->second = intersectionOf(frontRegion(rival.sheet, sheet), {sheets_[rival.sheet].outline});
            const Region whole = rest.value_or(Region{sheets_[sheet].outline});
            const Region covered =
                intersectionOf(whole, rival.part ? intersectionOf(*rival.part, front->second) : front->second);
            if (isNegligible(covered)) continue;
            // An opaque sheet goes under in one piece and is painted over again, which leaves no seam between its
            // parts.
            const auto earlier = turns_.lower_bound(rival.turn);
            const double turn = (rival.turn + (earlier == turns_.begin() ? rival.turn - 1 : *std::prev(earlier))) / 2;
            if (!sheets_[rival.sheet].isOpaque) add(sheet, turn, sheets_[sheet].isOpaque ? rest : covered);
            rest = differenceOf(whole, covered);
            if (isNegligible(*rest)) return;
        }
        add(sheet, ++lastTurn_, std::move(rest));
    }

    const std::vector<Sheet>& sheets_;
    const Lens& lens_;
    std::vector<std::vector<std::uint32_t>>
        behind_; ///< For each sheet, those that are behind it wherever they overlap.
    std::vector<std::vector<std::uint32_t>> inFront_; ///< For each sheet, those that are in front of it somewhere.
    std::map<std::pair<size_t, size_t>, NearnessField> fields_;
    std::vector<Patch> patches_;
    std::vector<std::vector<size_t>> patchesOf_;
    std::set<double> turns_;
    double lastTurn_ = 0;
    Ring overlap_, scratch_;
};

} // namespace

std::vector<Patch> stack(std::vector<Sheet>& sheets, const Lens& lens) {
    // Rounded, so that coplanar faces keep their order, and with opaque ones first among those, as GL paints them.
    std::ranges::stable_sort(sheets, {}, [](const Sheet& s) {
        return std::pair(std::round((s.nearnessRange.x + s.nearnessRange.y) * 1e6), !s.isOpaque);
    });
    return Stacker(sheets, lens).run();
}

} // namespace vecscope
