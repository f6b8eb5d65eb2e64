// Label placement. Each label is to stand near what it names, and off the strokes, the surfaces and the other labels.
// Finding the best such arrangement is NP-hard, so this uses the greedy method that Christensen, Marks and Shieber
// describe in "An empirical study of algorithms for point-feature label placement" (1995): the labels are taken in
// order of importance, and each gets the cheapest of a fixed set of candidate boxes round its anchors. The candidate
// that a label had in the previous picture is made cheaper, so that labels do not jump about during a drag.

#include "figure/compose/labels.hpp"

#include "figure/compose/cover.hpp"
#include "figure/compose/occupancy.hpp"

#include <numbers>

namespace vecscope {
namespace {

using LabelKind = LabelRequest::Kind;

/// The candidates round one anchor lie in these many directions, at each of these gaps.
constexpr size_t directionCount = 16;
constexpr std::array<double, 3> gapsPx{9, 17, 30};

struct Candidate {
    Rect box;
    double cost = std::numeric_limits<double>::infinity();
    size_t index = 0; ///< Among all the candidates of its label.
};

/// The box that touches a circle round the anchor, in this direction from it.
Rect boxBeside(const glm::dvec2& anchor, const glm::dvec2& direction, double gap, const glm::dvec2& size) {
    const glm::dvec2 lean = glm::clamp(direction * 1.8, -1.0, 1.0);
    // A long label beside a slanted stroke would reach back to it with one corner.
    const double intrusion = glm::dot(glm::abs(direction) * (1.0 - glm::abs(lean)), size / 2.0);
    return {anchor + direction * (gap + intrusion) + (lean - 1.0) * size / 2.0, size};
}

/// The cosine and sine of each direction's angle from the preferred one.
const std::array<glm::dvec2, directionCount>& directionTurns() {
    static const auto turns = [] {
        std::array<glm::dvec2, directionCount> all{};
        for (size_t i = 0; i < all.size(); ++i) {
            const double angle = 2 * std::numbers::pi / directionCount * static_cast<double>(i);
            all.at(i) = {std::cos(angle), std::sin(angle)};
        }
        return all;
    }();
    return turns;
}

/// Finds the cheapest candidate for one label.
class CandidateSearch {
public:
    CandidateSearch(const Lens& lens, const Occupancy& occupancy, const Cover& cover, const LabelRequest& request,
                    const glm::dvec2& size, std::optional<size_t> previous)
        : lens_(lens), occupancy_(occupancy), cover_(cover), request_(request), size_(size), previous_(previous) {}

    /// Its cost is infinite where no anchor is in sight.
    Candidate run() {
        for (size_t i = 0; i < request_.label.anchors.size(); ++i) {
            const Anchor& anchor = request_.label.anchors[i];
            const glm::dvec2 pixel = lens_.toPixel(anchor.at);
            if (!lens_.isInFront(anchor.at) || !lens_.rect.contains(pixel)) continue;
            // The better anchors come first.
            const Candidate centered{.box = {pixel - size_ / 2.0, size_},
                                     .cost = 3.0 * static_cast<double>(i),
                                     .index = i * directionCount * gapsPx.size()};
            if (anchor.centered) consider(centered, true);
            else considerAround(anchor, pixel, centered);
        }
        return best_;
    }

private:
    [[nodiscard]] bool isTick() const { return request_.kind == LabelKind::Tick; }

    /// What it costs to stand a quarter turn away from the preferred side.
    [[nodiscard]] double turningCost(bool hasSide) const {
        if (request_.label.arc) return 60;
        return hasSide ? 7 : 2;
    }

    /// A tick's number stays under its tick. On a 2D axis it may step aside from a curve that crosses it.
    [[nodiscard]] bool isOpenToTick(size_t k) const {
        return k == 0 || (request_.isOnFlatAxis && (k == 2 || k == directionCount - 2));
    }

    /// The candidates start from the cost and the index of `first`.
    void considerAround(const Anchor& anchor, const glm::dvec2& pixel, const Candidate& first) {
        const glm::dvec2 away = lens_.isInFront(anchor.from) ? pixel - lens_.toPixel(anchor.from) : glm::dvec2(0);
        const bool hasSide = glm::length(away) > 1e-3;
        const glm::dvec2 preferred = hasSide ? glm::normalize(away) : glm::dvec2(0.6, -0.8);
        const glm::dvec2 across(-preferred.y, preferred.x);
        const double clearancePx = anchor.clearance / lens_.pixelAt(anchor.at);
        for (size_t k = 0; k < directionCount * gapsPx.size(); ++k) {
            if (isTick() && !isOpenToTick(k)) continue;
            const glm::dvec2 turn = directionTurns().at(k % directionCount);
            const double gap = gapsPx.at(k / directionCount);
            const Rect box =
                boxBeside(pixel, preferred * turn.x + across * turn.y, clearancePx + gap + (isTick() ? 1 : 0), size_);
            if (isTick() && k != 0 && std::abs(glm::dot(box.center() - pixel, across)) > request_.leewayPx) continue;
            const double cost = first.cost + (1 - turn.x) * turningCost(hasSide) + (gap - gapsPx[0]) * 0.9;
            consider({.box = box, .cost = cost, .index = first.index + k}, request_.isOnFlatAxis || request_.label.arc);
        }
    }

    /// Adds the costs of what the candidate covers, the cheapest to find first, and keeps it if it is the best so far.
    void consider(Candidate candidate, bool belongsOnSurface) {
        constexpr double marginPx = 4;
        Rect& box = candidate.box;
        double& cost = candidate.cost;
        if (previous_ == candidate.index) cost -= 7;
        if (cost >= best_.cost) return;

        const Rect& pane = lens_.rect;
        const glm::dvec2 withinPane =
            glm::max(glm::min(box.origin, pane.origin + pane.size - size_ - marginPx), pane.origin + marginPx);
        cost += glm::distance(withinPane, box.origin) * (isTick() ? 1000 : 1.5);
        box.origin = withinPane;
        cost += 1.5 * occupancy_.inkIn(box);
        if (!belongsOnSurface) cost += (isTick() ? 14 : 9) * cover_.shareOf(box);
        if (cost >= best_.cost) return;

        if (const double overlap = occupancy_.takenIn(box); overlap > 0) cost += 150 + 1000 * overlap;
        if (cost < best_.cost) best_ = candidate;
    }

    const Lens& lens_;
    const Occupancy& occupancy_;
    const Cover& cover_;
    const LabelRequest& request_;
    glm::dvec2 size_;
    std::optional<size_t> previous_;
    Candidate best_;
};

/// Those that have the least choice of place come first, and those that can be left out come last.
int placingOrderOf(const LabelRequest& request) {
    if (request.label.offset) return 0;
    if (request.kind == LabelKind::Axis) return 1;
    if (request.kind == LabelKind::Tick) return 4;
    return request.label.arc ? 2 : 3;
}

/// More named labels than this are a crowd: they are set smaller, and one that would overlap another is left out.
constexpr size_t mostUncrowdedLabels = 40;

double typeSizeOf(const LabelRequest& request, size_t namedCount) {
    if (request.kind == LabelKind::Tick) return 15;
    if (request.kind == LabelKind::Axis) return 21;
    if (namedCount > 150) return 15;
    return namedCount > mostUncrowdedLabels ? 19 : 24;
}

TextStyle styleOf(const LabelRequest& request, size_t namedCount, const Rect& pane) {
    const bool wraps = request.label.markup.size() > 40;
    return {.reading = TextStyle::Reading::Label,
            .size = typeSizeOf(request, namedCount),
            .font = Font::Roman,
            .widest = wraps ? std::floor(0.8 * pane.size.x) : 0};
}

std::optional<size_t> previousCandidateOf(const LabelRequest& request, const LabelMemory& memory) {
    const auto found = memory.find(request.key);
    if (request.kind == LabelKind::Tick || found == memory.end()) return std::nullopt;
    return found->second;
}

bool isGoodEnough(const Candidate& place, const LabelRequest& request, bool overlapsInCrowd) {
    if (request.kind == LabelKind::Tick) return place.cost < 7;
    return place.cost < (overlapsInCrowd ? 0 : 1e9);
}

} // namespace

void placeLabels(const PanePicture& pane, std::vector<LabelRequest> requests, Color ink, Typesetter& typesetter,
                 LabelMemory& memory, std::vector<PlacedText>& placed) {
    if (requests.empty()) return;
    const Lens& lens = pane.lens;
    std::ranges::stable_sort(requests, {}, placingOrderOf);
    const auto namedCount = static_cast<size_t>(std::ranges::count(requests, LabelKind::Named, &LabelRequest::kind));
    // After this many have found no room the pane is full, and the rest would fail too.
    constexpr size_t mostFailures = 300;
    size_t failures = 0;
    Occupancy occupancy(pane);
    const Cover cover(pane);
    LabelMemory chosen;
    for (const LabelRequest& request : requests) {
        const Label& label = request.label;
        if (label.anchors.empty() || failures > mostFailures) continue;
        const auto block = typesetter.set(label.markup, styleOf(request, namedCount, lens.rect));
        const glm::dvec2 anchor = lens.toPixel(label.anchors[0].at);
        Candidate place;
        if (label.offset) {
            place = {.box = {anchor + *label.offset - block->size() / 2.0, block->size()}, .cost = 0};
            if (!lens.isInFront(label.anchors[0].at) || !lens.rect.contains(place.box.center())) continue;
        } else {
            place =
                CandidateSearch(lens, occupancy, cover, request, block->size(), previousCandidateOf(request, memory))
                    .run();
        }
        if (!isGoodEnough(place, request, namedCount > mostUncrowdedLabels && occupancy.takenIn(place.box) > 0)) {
            if (std::isfinite(place.cost) && request.kind == LabelKind::Named) ++failures;
            continue;
        }
        if (request.kind != LabelKind::Tick) chosen[request.key] = place.index;
        occupancy.take({place.box.origin - glm::dvec2(3, 0), place.box.size + glm::dvec2(6, 0)});
        // On a surface, which may be of its own hue, a label needs more contrast.
        const bool isOnSurface = cover.shareOf(place.box) > 0.5;
        placed.push_back(
            {.block = block,
             .origin = place.box.origin + glm::dvec2(0, block->ascent),
             .color = isOnSurface ? label.color.mixed(ink, 0.35).withOpacity(label.color.opacity()) : label.color,
             .halo = true,
             .line = request.line,
             .anchor = anchor});
    }
    memory = std::move(chosen);
}

} // namespace vecscope
