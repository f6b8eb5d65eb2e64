#include "figure/compose/labels.hpp"

#include "figure/compose/cover.hpp"

#include <numbers>

namespace vecscope {
namespace {

using Rank = LabelRequest::Rank;

/// How much ink, and which labels, lie in each small cell of a pane.
class Occupancy {
public:
    explicit Occupancy(const PanePicture& pane)
        : rect_(pane.lens.rect), cellPx_(std::max(4.0, std::max(rect_.size.x, rect_.size.y) / 500)),
          cells_(glm::ivec2(rect_.size / cellPx_) + 1), sums_(static_cast<size_t>(cells_.x + 1) * (cells_.y + 1)),
          taken_(sums_.size()) {
        const Lens& lens = pane.lens;
        static constexpr size_t mostTraced = 4000;
        const auto some = [](const auto& all) { return std::span(all).first(std::min(all.size(), mostTraced)); };
        for (const Stroke& stroke : some(pane.staged.strokes))
            trace(lens.toPixel(stroke.from), lens.toPixel(stroke.to),
                  stroke.dashed                                    ? 2
                  : stroke.width < 1.25 && !stroke.showsWhenHidden ? 0
                  : stroke.width < 1.5                             ? 2
                                                                   : 3);
        for (const Arrow& arrow : some(pane.staged.arrows)) {
            const glm::dvec2 from = lens.toPixel(arrow.from);
            const glm::dvec2 to = lens.toPixel(arrow.to);
            trace(from, to, arrow.width < 1.5 ? 2 : 5);
            blot(to + (from - to) * std::min(0.6 * arrow.headLength() / (glm::distance(from, to) + 1e-9), 1.0),
                 0.7 * arrow.headRadius());
        }
        for (const Dot& dot : some(pane.staged.dots)) {
            if (lens.isInFront(dot.at)) blot(lens.toPixel(dot.at), 0.8 * dot.radius);
        }
        // From here on each cell holds the sum of all above and left of it.
        for (int y = 1; y <= cells_.y; ++y) {
            for (int x = 1; x <= cells_.x; ++x)
                sums_[at(x, y)] += sums_[at(x - 1, y)] + sums_[at(x, y - 1)] - sums_[at(x - 1, y - 1)];
        }
    }

    [[nodiscard]] int inkIn(const Rect& box) const {
        const auto [low, high] = cellsOf(box);
        return sums_[at(high.x, high.y)] - sums_[at(low.x, high.y)] - sums_[at(high.x, low.y)] +
               sums_[at(low.x, low.y)];
    }

    /// The share of the box that labels already cover.
    [[nodiscard]] double takenIn(const Rect& box) const {
        const auto [low, high] = cellsOf(box);
        int count = 0;
        for (int y = low.y; y < high.y; ++y) {
            for (int x = low.x; x < high.x; ++x) count += taken_[at(x, y)];
        }
        return count / std::max(1.0, static_cast<double>((high.x - low.x) * (high.y - low.y)));
    }

    void take(const Rect& box) {
        const auto [low, high] = cellsOf(box);
        for (int y = low.y; y < high.y; ++y) std::fill(taken_.data() + at(low.x, y), taken_.data() + at(high.x, y), 1);
    }

private:
    [[nodiscard]] size_t at(int x, int y) const { return static_cast<size_t>(y) * (cells_.x + 1) + x; }

    [[nodiscard]] std::pair<glm::ivec2, glm::ivec2> cellsOf(const Rect& box) const {
        const auto cell = [&](const glm::dvec2& p) {
            return glm::ivec2(glm::clamp((p - rect_.origin) / cellPx_, glm::dvec2(0), glm::dvec2(cells_)));
        };
        return {cell(box.origin), cell(box.origin + box.size + cellPx_)};
    }

    void mark(const glm::dvec2& p, int weight) {
        if (!rect_.contains(p)) return;
        const glm::ivec2 cell = glm::ivec2((p - rect_.origin) / cellPx_) + 1;
        sums_[at(cell.x, cell.y)] = std::max(sums_[at(cell.x, cell.y)], weight);
    }

    void trace(const glm::dvec2& from, const glm::dvec2& to, int weight) {
        const int steps = 1 + static_cast<int>(std::fmin(glm::distance(from, to) / cellPx_, 2000.0));
        for (int i = 0; i <= steps; ++i) mark(glm::mix(from, to, static_cast<double>(i) / steps), weight);
    }

    void blot(const glm::dvec2& center, double radius) {
        for (int i = 0; i < 9; ++i) mark(center + radius * glm::dvec2(glm::ivec2(i % 3, i / 3) - 1), 8);
    }

    Rect rect_;
    double cellPx_;
    glm::ivec2 cells_;
    std::vector<int> sums_;
    std::vector<std::uint8_t> taken_;
};

struct Candidate {
    Rect box;
    double cost = std::numeric_limits<double>::infinity();
    size_t choice = 0;
};

/// The box that touches a circle round the anchor, in this direction from it.
Rect beside(const glm::dvec2& anchor, const glm::dvec2& direction, double gap, const glm::dvec2& size) {
    const glm::dvec2 lean = glm::clamp(direction * 1.8, -1.0, 1.0);
    // A long label beside a slanted stroke would reach back to it with one corner.
    const double intrusion = glm::dot(glm::abs(direction) * (1.0 - glm::abs(lean)), size / 2.0);
    return {anchor + direction * (gap + intrusion) + (lean - 1.0) * size / 2.0, size};
}

class Placer {
public:
    explicit Placer(const PanePicture& pane) : lens_(pane.lens), occupancy_(pane), cover_(pane) {}

    /// None where no anchor is in sight.
    [[nodiscard]] Candidate best(const LabelRequest& request, const glm::dvec2& size,
                                 std::optional<size_t> remembered) const {
        constexpr size_t directions = 16;
        constexpr std::array<double, 3> gaps{9, 17, 30};
        Candidate best;
        const auto consider = [&](Rect box, double cost, size_t choice, bool belongsOnSurface) {
            if (remembered == choice) cost -= 7;
            if (cost >= best.cost) return;
            const glm::dvec2 within = glm::max(glm::min(box.origin, lens_.rect.origin + lens_.rect.size - size - 4.0),
                                               lens_.rect.origin + 4.0);
            cost += glm::distance(within, box.origin) * (request.rank == Rank::Tick ? 1000 : 1.5);
            box.origin = within;
            cost += 1.5 * occupancy_.inkIn(box);
            if (!belongsOnSurface) cost += (request.rank == Rank::Tick ? 14 : 9) * cover_.shareOf(box);
            if (cost >= best.cost) return;
            if (const double covered = occupancy_.takenIn(box); covered > 0) cost += 150 + 1000 * covered;
            if (cost < best.cost) best = {box, cost, choice};
        };
        for (size_t i = 0; i < request.anchors.size(); ++i) {
            const Anchor& anchor = request.anchors[i];
            const glm::dvec2 at = lens_.toPixel(anchor.at);
            if (!lens_.isInFront(anchor.at) || !lens_.rect.contains(at)) continue;
            const double rank = 3.0 * static_cast<double>(i);
            const size_t firstChoice = i * directions * gaps.size();
            if (anchor.centered) {
                consider({at - size / 2.0, size}, rank, firstChoice, true);
                continue;
            }
            const glm::dvec2 away = lens_.isInFront(anchor.from) ? at - lens_.toPixel(anchor.from) : glm::dvec2(0);
            const bool hasSide = glm::length(away) > 1e-3;
            const glm::dvec2 preferred = hasSide ? glm::normalize(away) : glm::dvec2(0.6, -0.8);
            const double clearance = anchor.clearance / lens_.pixelAt(anchor.at);
            for (size_t k = 0; k < directions * (request.rank == Rank::Tick ? 1 : gaps.size()); ++k) {
                // A tick's number only steps aside from a curve that crosses it.
                if (request.rank == Rank::Tick && k != 0 && !(request.isFlat && (k == 2 || k == directions - 2)))
                    continue;
                const glm::dvec2 turn = turns_.at(k % directions);
                const glm::dvec2 direction = preferred * turn.x + glm::dvec2(-preferred.y, preferred.x) * turn.y;
                const double gap = gaps.at(k / directions);
                const Rect box = beside(at, direction, clearance + gap + (request.rank == Rank::Tick ? 1 : 0), size);
                const double sidestep = std::abs(glm::dot(box.center() - at, glm::dvec2(-preferred.y, preferred.x)));
                if (request.rank == Rank::Tick && k != 0 && sidestep > request.leewayPx) continue;
                consider(box,
                         rank +
                             (1 - turn.x) * (request.arc ? 60
                                             : hasSide   ? 7
                                                         : 2) +
                             (gap - gaps[0]) * 0.9,
                         firstChoice + k, request.isFlat || request.arc);
            }
        }
        return best;
    }

    Occupancy& occupancy() { return occupancy_; }
    [[nodiscard]] const Cover& cover() const { return cover_; }

private:
    const Lens& lens_;
    Occupancy occupancy_;
    Cover cover_;
    std::array<glm::dvec2, 16> turns_ = [] {
        std::array<glm::dvec2, 16> all{};
        for (size_t i = 0; i < all.size(); ++i)
            all.at(i) = {std::cos(std::numbers::pi / 8 * static_cast<double>(i)),
                         std::sin(std::numbers::pi / 8 * static_cast<double>(i))};
        return all;
    }();
};

} // namespace

void placeLabels(const PanePicture& pane, std::vector<LabelRequest> requests, Color ink, Typesetter& typesetter,
                 LabelMemory& memory, std::vector<PlacedText>& placed) {
    if (requests.empty()) return;
    const Lens& lens = pane.lens;
    const auto order = [](const LabelRequest& r) {
        return r.offset ? 0 : r.rank == Rank::Axis ? 1 : r.rank == Rank::Tick ? 4 : r.arc ? 2 : 3;
    };
    std::ranges::stable_sort(requests, {}, order);
    const auto named = static_cast<size_t>(std::ranges::count(requests, Rank::Named, &LabelRequest::rank));
    const bool isCrowd = named > 40;
    const double namedSize = named > 150 ? 15 : isCrowd ? 19 : 24;
    constexpr size_t mostFailures = 300;
    size_t failures = 0;
    Placer placer(pane);
    LabelMemory chosen;
    for (const LabelRequest& request : requests) {
        // Once the pane is full, the rest would fail too.
        if (request.anchors.empty() || failures > mostFailures) continue;
        const double size = request.rank == Rank::Tick ? 15 : request.rank == Rank::Axis ? 21 : namedSize;
        const auto block =
            typesetter.set(request.markup, {TextStyle::Reading::Label, size, Font::Roman,
                                            request.markup.size() > 40 ? std::floor(0.8 * lens.rect.size.x) : 0});
        const glm::dvec2 anchor = lens.toPixel(request.anchors[0].at);
        Candidate place{{anchor + request.offset.value_or(glm::dvec2(0)) - block->size() / 2.0, block->size()}, 0};
        if (!request.offset) {
            const auto remembered = request.rank != Rank::Tick ? memory.find(request.key) : memory.end();
            place = placer.best(request, block->size(),
                                remembered != memory.end() ? std::optional(remembered->second) : std::nullopt);
        } else if (!lens.isInFront(request.anchors[0].at) || !lens.rect.contains(place.box.center())) {
            continue;
        }
        if (!(place.cost < (request.rank == Rank::Tick                             ? 7
                            : isCrowd && placer.occupancy().takenIn(place.box) > 0 ? 0
                                                                                   : 1e9))) {
            failures += std::isfinite(place.cost) && request.rank == Rank::Named ? 1 : 0;
            continue;
        }
        if (request.rank != Rank::Tick) chosen[request.key] = place.choice;
        placer.occupancy().take({place.box.origin - glm::dvec2(3, 0), place.box.size + glm::dvec2(6, 0)});
        // On a surface, which may be of its own hue, a label needs more contrast.
        const Color color = placer.cover().shareOf(place.box) > 0.5
                                ? request.color.mixed(ink, 0.35).withOpacity(request.color.opacity())
                                : request.color;
        placed.push_back({block, place.box.origin + glm::dvec2(0, block->ascent), color, true, request.line, anchor});
    }
    memory = std::move(chosen);
}

} // namespace vecscope
