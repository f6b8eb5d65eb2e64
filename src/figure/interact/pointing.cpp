#include "figure/interact/pointing.hpp"

#include "figure/compose/curved_extent.hpp"
#include "geometry/numbers/bounded.hpp"
#include "value/flat_values.hpp"

namespace vecscope {
namespace {

constexpr double reachPx = 6;

/// Keeps the nearest hit of three sorts. Thin things are strokes, arrows and dots; each is tested as a sphere of a few
/// pixels about its point nearest to the ray. A thin thing wins unless an opaque surface hides it.
class Picker {
public:
    Picker(const Lens& lens, const Linear& ray)
        : lens_(lens), ray_{ray},
          sight_(Linear::ray(ray.origin * lens.stretch, glm::normalize(ray.direction * lens.stretch))) {}

    void add(const Value* value, const Layer& layer, size_t line) {
        const Primitives& all = layer.primitives;
        const auto isOpaque = [](const auto& surfaces) { return !surfaces.empty() && surfaces[0].color.isOpaque(); };
        const bool hasSurfaces =
            !all.faces.empty() || !all.solids.empty() || !all.meshes.empty() || !layer.endless.empty();
        if (value != nullptr && hasSurfaces)
            addSurfaces(*value, line,
                        isOpaque(all.faces) || isOpaque(all.solids) || isOpaque(all.meshes) ? opaque_ : translucent_);
        for (const Arrow& arrow : all.arrows) addThin(arrow.from, arrow.to, line, 1);
        for (const Stroke& stroke : all.strokes) addThin(stroke.from, stroke.to, line, 0.8);
        for (const Dot& dot : all.dots) addThin(dot.at, dot.at, line, 1.6);
        for (const Arc& arc : layer.arcs) {
            const glm::dvec3 middle =
                arc.center + (arc.start * std::cos(arc.angle / 2) + arc.towards * std::sin(arc.angle / 2)) *
                                 std::min(44 * lens_.pixelAt(arc.center), 0.8 * arc.longestRadius);
            if (all.arrows.empty()) addThin(middle, middle, line, 2);
        }
        for (const Endless& endless : layer.endless) {
            const auto* linear = std::get_if<Linear>(&endless.form);
            if (linear == nullptr) continue;
            const glm::dvec2 wholeRange{linear->kind == Linear::Kind::Line ? -1e300 : 0, 1e300};
            if (const auto range = lens_.visibleRange(linear->origin, linear->direction, wholeRange))
                addThin(linear->origin + linear->direction * range->x, linear->origin + linear->direction * range->y,
                        line, 1);
        }
    }

    void addCurved(const CurvedFigure& figure, const View& shown, size_t line) {
        const Ref<Tessellation> mesh =
            figure.within(boxToDraw(figure.shape(), shown, lens_.ofStretchedWorld(), lens_.stretch), lens_.stretch);
        for (const PointChain& curve : mesh->curves) {
            for (size_t i = 0; i < curve.size(); ++i)
                addThin(curve[i] / lens_.stretch, curve[std::min(i + 1, curve.size() - 1)] / lens_.stretch, line, 1);
        }
        std::optional<Pick>& best = figure.fill().isOpaque() ? opaque_ : translucent_;
        for (const auto& [a, b, c] : mesh->triangles) {
            const std::vector<glm::dvec3>& at = mesh->positions;
            if (!passesWithin(at[a], std::max(glm::distance(at[a], at[b]), glm::distance(at[a], at[c])))) continue;
            test({Triangle{at[a] / lens_.stretch, at[b] / lens_.stretch, at[c] / lens_.stretch}}, line, best);
        }
    }

    [[nodiscard]] std::optional<Pick> result() const {
        if (thin_ && (!opaque_ || thin_->t <= opaque_->t + 2 * reachPx * lens_.pixelAt(opaque_->point) / unitOfT()))
            return thin_;
        return opaque_ && (!translucent_ || opaque_->t < translucent_->t) ? opaque_ : translucent_;
    }

private:
    /// The length in the stretched world of a step of 1 along the ray.
    [[nodiscard]] double unitOfT() const { return glm::length(std::get<Linear>(ray_.form).direction * lens_.stretch); }

    /// Nearly all of a crowd is far from the ray, which one cross product shows. The point is in the stretched world.
    [[nodiscard]] bool passesWithin(const glm::dvec3& point, double distance) const {
        const glm::dvec3 aside = glm::cross(point - sight_.origin, sight_.direction);
        return glm::dot(aside, aside) <= distance * distance;
    }

    void test(const Shape& shape, size_t line, std::optional<Pick>& best) const {
        Intersection hit;
        try {
            hit = intersect(ray_, shape);
        } catch (const ArithmeticFault&) {
            return; // The search along a curved surface did not settle.
        }
        // A plane is drawn only where the scene is.
        const bool isFarOut = std::holds_alternative<Plane>(shape.form) &&
                              glm::distance(lens_.toView(hit.point), {0, 0, lens_.distance}) > 0.3 * lens_.distance;
        if (hit.hit && !isFarOut && (!best || hit.t < best->t)) best = Pick{line, hit.t, hit.point, hit.localRay};
    }

    void addSurfaces(const Value& value, size_t line, std::optional<Pick>& best) const {
        if (const auto* shape = shapeIn(value); shape != nullptr && !std::holds_alternative<Linear>(shape->form) &&
                                                !std::holds_alternative<Curved>(shape->form))
            test(*shape, line, best);
        if (const auto flat = subspaceIn(value) != nullptr ? standInFor(value) : std::nullopt)
            addSurfaces(*flat, line, best);
        if (const auto* particle = std::get_if<Particle>(&value))
            test({Sphere{particle->position, particle->radius}}, line, best);
        const auto* list = referred<List>(value);
        for (size_t i = 0; list != nullptr && !list->isPacked() && i < list->size(); ++i)
            addSurfaces((*list)[i], line, best);
    }

    /// The sphere is round on screen, so it is tested in the stretched world.
    void addThin(glm::dvec3 from, glm::dvec3 to, size_t line, double weight) {
        from *= lens_.stretch;
        to *= lens_.stretch;
        if (!passesWithin(from, glm::distance(from, to) + 4 * reachPx * lens_.distance / lens_.rect.size.y)) return;
        const glm::dvec3 aside = glm::cross(from - sight_.origin, sight_.direction);
        const glm::dvec3 drift = glm::cross(to - from, sight_.direction);
        const glm::dvec3 nearest = glm::mix(
            from, to,
            glm::dot(drift, drift) > 0 ? std::clamp(-glm::dot(aside, drift) / glm::dot(drift, drift), 0.0, 1.0) : 0);
        if (!lens_.isInFront(nearest / lens_.stretch)) return;
        const double radius = weight * reachPx * lens_.pixelAt(nearest / lens_.stretch);
        const Intersection hit = intersect({sight_}, {Sphere{nearest, radius}});
        const double t = hit.t / unitOfT();
        if (hit.hit && (!thin_ || t < thin_->t)) thin_ = Pick{line, t, hit.point / lens_.stretch};
    }

    const Lens& lens_;
    Shape ray_;
    Linear sight_; ///< The ray in the stretched world, with a unit direction.
    std::optional<Pick> thin_, opaque_, translucent_;
};

} // namespace

std::optional<Pick> pick(const Evaluation& evaluation, const Drawing& drawing, size_t pane, const View& view,
                         const Lens& lens, const Linear& ray) {
    Picker picker(lens, ray);
    std::optional<View> shown;
    try {
        for (const Drawing::Item& item : drawing.items) {
            if (!drawing.shows(item, pane) || item.presenceAt(drawing.step) <= 0.5) continue;
            picker.add(evaluation.lines[item.line].value(), *item.layer, item.line);
            for (const Endless& endless : item.layer->endless) {
                const auto* figure = std::get_if<Ref<CurvedFigure>>(&endless.form);
                if (figure == nullptr) continue;
                if (!shown) {
                    Subject live;
                    live.add(drawing, pane, Subject::Curves::LeftOut);
                    shown = asShown(view, drawing.panes[pane], live);
                }
                picker.addCurved(**figure, *shown, item.line);
            }
        }
    } catch (const ArithmeticFault&) {
        // A shape too large to compute with cannot be pointed at either.
        return picker.result();
    }
    return picker.result();
}

bool isUnder(const Mark& mark, const Lens& lens, const glm::dvec2& pixel) {
    if (!lens.isInFront(mark.from) || !lens.isInFront(mark.to)) return false;
    const glm::dvec2 from = lens.toPixel(mark.from);
    const glm::dvec2 edge = lens.toPixel(mark.to) - from;
    const double along = std::clamp(glm::dot(pixel - from, edge) / (glm::dot(edge, edge) + 1e-12), 0.0, 1.0);
    return glm::distance(pixel, from + edge * along) < reachPx + (mark.kind == Mark::Kind::Dot ? 3 : 0);
}

} // namespace vecscope
