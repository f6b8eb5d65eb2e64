#include "render/vector/hidden_lines.hpp"

#include "picture/silhouette.hpp"
#include "render/vector/arrow_outline.hpp"
#include "render/vector/box_index.hpp"

#include <utility>

namespace vecscope {
namespace {

constexpr double onTop = std::numeric_limits<double>::infinity();

/// A pixel and its nearness.
using Spot = glm::dvec3;

struct Standing {
    double turn = onTop;
    bool hidden = false;
    bool operator==(const Standing&) const = default;
};

struct Stretch {
    double from = 0, to = 1;
    Standing standing;
};

struct Piece {
    Standing standing;
    std::vector<Spot> spots;
    double halfWidth = 0;
    std::vector<PaintedPath> figures;
};

/// How much nearer the first is where they come closest on screen; 0 if they do not overlap there.
double leadAtCrossing(const Piece& first, const Piece& second) {
    double closest = first.halfWidth + second.halfWidth;
    double lead = 0;
    const auto consider = [&](const Spot& a, const Spot& b) {
        const double distance = glm::distance(glm::dvec2(a), glm::dvec2(b));
        if (distance < closest) std::tie(closest, lead) = std::pair(distance, a.z - b.z);
    };
    const auto nearestOn = [](const Spot& from, const Spot& to, const Spot& p) {
        const glm::dvec2 edge(to - from);
        return glm::mix(from, to,
                        std::clamp(glm::dot(glm::dvec2(p - from), edge) / (glm::dot(edge, edge) + 1e-12), 0.0, 1.0));
    };
    for (size_t i = 1; i < first.spots.size(); ++i) {
        for (size_t k = 1; k < second.spots.size(); ++k) {
            const auto& [a, b, c, d] =
                std::tie(first.spots[i - 1], first.spots[i], second.spots[k - 1], second.spots[k]);
            const double reach = first.halfWidth + second.halfWidth;
            if (std::min(a.x, b.x) > std::max(c.x, d.x) + reach || std::min(c.x, d.x) > std::max(a.x, b.x) + reach)
                continue;
            const double t = cross2(c - a, d - c) / cross2(b - a, d - c);
            for (const Spot& p : {a, b, t > 0 && t < 1 ? glm::mix(a, b, t) : a}) consider(p, nearestOn(c, d, p));
            for (const Spot& p : {c, d}) consider(nearestOn(a, b, p), p);
        }
    }
    return lead;
}

class Threader {
public:
    Threader(const Lens& lens, std::span<const Sheet> sheets, std::span<const Patch> patches, Color background)
        : lens_(lens), sheets_(sheets), patches_(patches), background_(background),
          index_(lens.rect, boxesOfPatches()) {}

    void add(const Primitives& primitives, bool showsHidden) {
        showsHidden_ = showsHidden;
        const auto& strokes = primitives.strokes;
        for (size_t first = 0, end = 1; first < strokes.size(); first = end++) {
            while (end < strokes.size() && strokes[end].continues) ++end;
            addPolyline(std::span(strokes).subspan(first, end - first));
        }
        for (const Arrow& arrow : primitives.arrows) addArrow(arrow, primitives.arrows.size() <= 200);
        for (const Dot& dot : primitives.dots) addDot(dot);
    }

    std::vector<Thread> finish() {
        std::ranges::stable_sort(pieces_, {}, [](const Piece& p) {
            return std::tuple(p.standing.turn, !p.standing.hidden, p.spots.front().z + p.spots.back().z);
        });
        std::vector<std::vector<std::uint32_t>> behind(pieces_.size());
        // A crowd of short strokes is near enough in order already.
        constexpr size_t mostCompared = 3000;
        if (pieces_.size() <= mostCompared) findCrossings(behind);
        std::vector<Thread> threads;
        for (const size_t index : backToFront(behind))
            threads.push_back({pieces_[index].standing.turn, std::move(pieces_[index].figures)});
        return threads;
    }

private:
    [[nodiscard]] std::vector<Box2> boxesOfPatches() const {
        std::vector<Box2> boxes;
        for (const Patch& patch : patches_) boxes.push_back(sheets_[patch.sheet].box);
        return boxes;
    }

    void findCrossings(std::vector<std::vector<std::uint32_t>>& behind) const {
        std::vector<Box2> boxes;
        for (const Piece& piece : pieces_)
            boxes.push_back(Box2::around(Ring(piece.spots.begin(), piece.spots.end()), piece.halfWidth));
        BoxIndex index(lens_.rect, boxes);
        for (size_t i = 0; i < pieces_.size(); ++i) {
            index.forEachMeeting(boxes[i], [&](size_t k) {
                const double lead =
                    k < i && pieces_[k].standing == pieces_[i].standing ? leadAtCrossing(pieces_[i], pieces_[k]) : 0;
                if (lead != 0) behind[lead > 0 ? i : k].push_back(static_cast<std::uint32_t>(lead > 0 ? k : i));
            });
        }
    }

    [[nodiscard]] Spot spotOf(const glm::dvec3& point, double lift) const {
        return {lens_.toPixel(point),
                nearnessOf(std::max(lens_.toView(point).z - lift * lens_.pixelAt(point), lens_.nearDepth()), lens_)};
    }

    /// How much nearer a sheet is than a spot that it covers.
    [[nodiscard]] double leadOf(const Sheet& sheet, const Spot& spot) const {
        const double setback =
            sheet.solid ? 0 : look::surfaceSetback * std::max(std::abs(sheet.plane.x), std::abs(sheet.plane.y));
        return sheet.nearnessAt(spot, lens_).value_or(spot.z - 1) - setback - spot.z;
    }

    [[nodiscard]] Standing standingOf(const Spot& spot) {
        double lastOpaque = -onTop;
        std::vector<double> veils;
        index_.forEachMeeting({spot, spot}, [&](size_t index) {
            const Patch& patch = patches_[index];
            const Sheet& sheet = sheets_[patch.sheet];
            if (sheet.nearnessRange.y < spot.z ||
                !(patch.part ? contains(*patch.part, spot) : contains({sheet.outline}, spot)) ||
                leadOf(sheet, spot) <= 0)
                return;
            if (sheet.isOpaque) lastOpaque = std::max(lastOpaque, patch.turn);
            else veils.push_back(patch.turn);
        });
        Standing standing{onTop, lastOpaque > -onTop};
        for (const double turn : veils)
            standing.turn = turn > lastOpaque ? std::min(standing.turn, turn) : standing.turn;
        return standing;
    }

    /// Adds the shares of a segment at which it crosses a patch's edge or its surface.
    void addCuts(const Patch& patch, const Spot& a, const Spot& b, std::vector<double>& cuts) const {
        const Sheet& sheet = sheets_[patch.sheet];
        if (sheet.nearnessRange.y < std::min(a.z, b.z)) return;
        const size_t before = cuts.size();
        const auto cutBy = [&](const Ring& ring) {
            for (size_t i = 0, last = ring.size() - 1; i < ring.size(); last = i++) {
                if ((cross2(b - a, ring[i] - glm::dvec2(a)) > 0) == (cross2(b - a, ring[last] - glm::dvec2(a)) > 0))
                    continue;
                cuts.push_back(cross2(ring[i] - glm::dvec2(a), ring[last] - ring[i]) /
                               cross2(b - a, ring[last] - ring[i]));
            }
        };
        if (patch.part) std::ranges::for_each(*patch.part, cutBy);
        else cutBy(sheet.outline);
        if (cuts.size() == before) return;

        const auto [least, most] = std::minmax_element(cuts.begin() + static_cast<std::ptrdiff_t>(before), cuts.end());
        const glm::dvec2 range = glm::clamp(glm::dvec2(*least + 1e-6, *most - 1e-6), 0.0, 1.0);
        const int samples =
            sheet.solid ? 2 + static_cast<int>((range.y - range.x) * glm::distance(glm::dvec2(a), glm::dvec2(b)) / 6)
                        : 1;
        const auto isBehind = [&](double t) { return leadOf(sheet, glm::mix(a, b, t)) > 0; };
        for (int i = 0; i < samples && range.y > range.x; ++i) {
            glm::dvec2 span = range.x + (range.y - range.x) * glm::dvec2(i, i + 1) / static_cast<double>(samples);
            const bool atStart = isBehind(span.x);
            if (atStart == isBehind(span.y)) continue;
            for (int step = 0; step < 16; ++step)
                (isBehind((span.x + span.y) / 2) == atStart ? span.x : span.y) = (span.x + span.y) / 2;
            cuts.push_back(span.x);
        }
    }

    std::vector<Stretch> stretchesOf(const Spot& a, const Spot& b) {
        std::vector<double> cuts;
        index_.forEachMeeting(Box2::around(std::array<glm::dvec2, 2>{a, b}),
                              [&](size_t patch) { addCuts(patches_[patch], a, b, cuts); });
        std::erase_if(cuts, [](double t) { return !(t > 0 && t < 1); });
        std::ranges::sort(cuts);
        cuts.push_back(1);
        const double shortest = 0.25 / (glm::distance(glm::dvec2(a), glm::dvec2(b)) + 1e-9);
        std::vector<Stretch> stretches;
        double from = 0;
        for (const double to : cuts) {
            if (to < 1 && (to - from < shortest || 1 - to < shortest)) continue;
            const Standing standing = standingOf(glm::mix(a, b, (from + to) / 2));
            if (stretches.empty() || stretches.back().standing != standing) stretches.push_back({from, to, standing});
            from = stretches.back().to = to;
        }
        return stretches;
    }

    /// What is in view of a stroke; all of it, for one that was staged.
    [[nodiscard]] std::optional<std::pair<Spot, Spot>> spotsOf(const Stroke& stroke, double lift) const {
        const auto range = lens_.visibleRange(stroke.from, stroke.to - stroke.from, {0, 1}, 250);
        if (!range) return std::nullopt;
        return std::pair(spotOf(glm::mix(stroke.from, stroke.to, range->x), lift),
                         spotOf(glm::mix(stroke.from, stroke.to, range->y), lift));
    }

    void addStroke(Piece piece, Stroke like, double dashPhase, bool isCut) {
        if (piece.spots.empty() || (piece.standing.hidden && !(showsHidden_ && like.showsWhenHidden))) return;
        if (piece.standing.hidden)
            like = {{},
                    {},
                    like.color.faded(look::hiddenOpacity),
                    std::min(like.width, static_cast<float>(look::hiddenWidth)),
                    0,
                    true};
        piece.halfWidth = like.width / 2;
        piece.figures = {strokeFigure(Ring(piece.spots.begin(), piece.spots.end()), like, dashPhase)};
        piece.figures[0].roundEnds = piece.figures[0].roundEnds && (!isCut || like.width < 2);
        if (like.width > 0) pieces_.push_back(std::move(piece));
    }

    void addPolyline(std::span<const Stroke> strokes) {
        constexpr size_t longestPiece = 256;
        Piece piece;
        double phase = 0;
        bool isCut = false;
        for (const Stroke& stroke : strokes) {
            const auto spots = spotsOf(stroke, look::liftOf(stroke));
            for (const Stretch& stretch : spots ? stretchesOf(spots->first, spots->second) : std::vector<Stretch>()) {
                const Spot start = glm::mix(spots->first, spots->second, stretch.from);
                if (piece.spots.empty() || piece.standing != stretch.standing ||
                    glm::distance(piece.spots.back(), start) > 0.01 || piece.spots.size() > longestPiece) {
                    isCut = !piece.spots.empty();
                    addStroke(std::exchange(piece, {stretch.standing, {start}, 0, {}}), stroke, phase, true);
                    phase = stroke.dashPhase + glm::distance(glm::dvec2(spots->first), glm::dvec2(start));
                }
                piece.spots.push_back(glm::mix(spots->first, spots->second, stretch.to));
            }
        }
        addStroke(std::move(piece), strokes[0], phase, isCut);
    }

    void addArrow(const Arrow& arrow, bool shaded) {
        const auto spots = lens_.isInFront(arrow.from) && lens_.isInFront(arrow.to) && spotsOf(arrow, 0)
                               ? std::optional(std::pair(spotOf(arrow.from, look::liftOf(arrow)),
                                                         spotOf(arrow.to, look::liftOf(arrow))))
                               : std::nullopt;
        if (!spots) return addPolyline({static_cast<const Stroke*>(&arrow), 1});
        const auto& [a, b] = *spots;
        const ArrowOutline outline(arrow, lens_);
        for (const Stretch& stretch : stretchesOf(a, b)) {
            Piece piece{stretch.standing, {glm::mix(a, b, stretch.from), glm::mix(a, b, stretch.to)}, arrow.width, {}};
            if (stretch.standing.hidden) {
                addStroke(std::move(piece), arrow, stretch.from * glm::distance(glm::dvec2(a), glm::dvec2(b)), true);
            } else {
                piece.figures = outline.figures(stretch.from, stretch.to, shaded);
                pieces_.push_back(std::move(piece));
            }
        }
    }

    void addDot(const Dot& dot) {
        const Spot spot = spotOf(dot.at, look::liftOf(dot));
        if (!lens_.isInFront(dot.at) || !Box2{lens_.rect.origin, lens_.rect.origin + lens_.rect.size}.meets(
                                            Box2::around(std::array<glm::dvec2, 1>{spot}, dot.radius)))
            return;
        Piece piece{standingOf(spot), {spot, spot}, dot.radius, {}};
        if (piece.standing.hidden && !showsHidden_) return;
        const double opacity = dot.color.opacity() * (piece.standing.hidden ? look::hiddenOpacity : 1);
        // A stroke of next to no length with round ends is a disc in few bytes.
        for (const bool isRim : {true, false}) {
            if (isRim && !dot.hasRim) continue;
            if (isRim && opacity < 1) {
                // A whole disc would show through the dot.
                Ring rim;
                for (const glm::dvec3& p : ellipseOf(glm::dmat4x3(dot.radius + look::dotRim / 2), 16))
                    rim.emplace_back(p + spot);
                piece.figures.push_back({pathOf({rim}), background_.withOpacity(opacity), {}, look::dotRim});
                continue;
            }
            piece.figures.push_back(
                {{{PathCommand::Kind::Move, spot}, {PathCommand::Kind::Line, glm::dvec2(spot) + glm::dvec2(0.02, 0)}},
                 (isRim ? background_ : dot.color).withOpacity(opacity),
                 {},
                 2 * (dot.radius + (isRim ? look::dotRim : 0)),
                 {},
                 true});
        }
        pieces_.push_back(std::move(piece));
    }

    const Lens& lens_;
    std::span<const Sheet> sheets_;
    std::span<const Patch> patches_;
    Color background_;
    BoxIndex index_;
    bool showsHidden_ = true;
    std::vector<Piece> pieces_;
};

} // namespace

std::vector<Thread> threadsOf(const PanePicture& pane, std::span<const Sheet> sheets, std::span<const Patch> patches,
                              Color background) {
    Threader threader(pane.lens, sheets, patches, background);
    for (const auto& primitives : pane.bulk) threader.add(*primitives, false);
    threader.add(pane.staged, true);
    return threader.finish();
}

} // namespace vecscope
