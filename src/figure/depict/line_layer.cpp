#include "figure/depict/line_layer.hpp"

#include "eval/reduction_steps.hpp"
#include "figure/depict/caption.hpp"
#include "figure/depict/cloud.hpp"
#include "figure/depict/drawing.hpp"
#include "geometry/algebra/decompositions.hpp"
#include "geometry/numbers/bounded.hpp"
#include "notation/tex.hpp"
#include "text/markup.hpp"

#include <fmt/format.h>

#include <utility>

namespace vecscope {
namespace {

/// How many things a value draws, counted only as far as the limit.
size_t itemCount(const Value& value) {
    constexpr size_t mostMarkedNumbers = 150;
    if (const auto* run = referred<Simulation>(value)) return run->start.size();
    const auto* list = referred<List>(value);
    if (list == nullptr)
        return isOneOf<Type::Truth, Type::Text, Type::Undefined>(value) || recordIn<Task>(value) != nullptr ? 0 : 1;
    if (list->isPacked()) {
        const bool isCrowdOfNumbers = list->width() == 1 && list->size() > mostMarkedNumbers;
        return list->itemType() == Type::Truth || list->width() > 3 || isCrowdOfNumbers ? 0 : list->size();
    }
    size_t count = 0;
    for (size_t i = 0; i < list->size() && count <= mostDrawnItems; ++i) count += itemCount((*list)[i]);
    return count;
}

/// The same for a whole line, where a list of tails repeats a single value.
size_t itemCount(const Value& value, const LineStyle& style) {
    const size_t count = itemCount(value);
    return count > 0 ? std::max(count, style.tail.listSize()) : 0;
}

std::optional<double> clamped(std::optional<double> x, double low, double high) {
    return x ? std::optional(std::clamp(*x, low, high)) : std::nullopt;
}

/// A shape, a grid, axes, a point or a vector under a transform; none for any other value.
std::optional<Value> transformedValue(const glm::dmat4& transform, const Value& value) {
    if (const Shape* shape = shapeIn(value)) return shapeValue(transformed(transform, *shape));
    if (const auto* point = std::get_if<Point>(&value)) return Point{transformPoint(transform, point->position)};
    if (const auto direction = positionOf(value)) return toVector(transformVector(transform, *direction));
    if (isTransformableRecord(value)) return transformedRecord(transform, value);
    return std::nullopt;
}

struct LabelText {
    std::string markup;  ///< Empty for no label.
    std::string symbol;  ///< As in Label.
    std::string stemTex; ///< What the labels of its parts, such as the columns of a matrix, start with.
};

/// Draws one line: each of its items in that item's style, with the marks of its call, its labels and its handles.
class LineSketcher {
public:
    LineSketcher(const Line& line, const Value& value, Color color, const Theme& theme, Use use,
                 const EvaluationOptions& options)
        : line_(line), style_(*line.style), value_(value), items_(referred<List>(value)), use_(use), options_(options),
          color_(color), count_(itemCount(value, style_)), sketch_(layer_, theme, count_) {}

    Layer draw() {
        if (count_ > mostDrawnItems && !isCloud()) {
            warn(valueSpan(), "this is not drawn: it has more than a million items, which is the limit of a picture",
                 "draw a part of it, or hide it with {hidden: true}");
        } else if (count_ > 0) {
            drawItems();
            layer_.isData = use_ == Use::Data && layer_.primitives.dots.size() > 1;
            if (!style_.label.isList()) addLabel(0);
            if (!style_.showsNormal.value_or(true)) layer_.pointers.clear();
        }
        return std::move(layer_);
    }

private:
    [[nodiscard]] Span valueSpan() const { return line_.outcome->derivation.span; }

    /// Only a line's first warning is kept.
    void warn(Span span, std::string message, std::string suggestion) {
        if (layer_.problems.empty())
            layer_.problems.push_back({span, std::move(message), std::move(suggestion), Severity::Warning});
    }

    [[nodiscard]] bool isCloud() const {
        return items_ != nullptr && (items_->itemType() == Type::Point || use_ == Use::Data) &&
               items_->size() > mostSeparateDots;
    }

    [[nodiscard]] bool isStyledByParticle() const {
        return typeOf(value_) == Type::Simulation && (style_.color.isList() || style_.label.isList());
    }

    /// How many times something is drawn with a style of its own.
    [[nodiscard]] size_t styledCount() const {
        if (isStyledByParticle()) return itemCount(value_);
        if (items_ != nullptr) return items_->size();
        return style_.tail.isList() ? style_.tail.listSize() : 1;
    }

    void drawItems() {
        const size_t count = styledCount();
        if (items_ != nullptr && style_.tail.isList() && style_.tail.listSize() != count) {
            warn(style_.tailSpan, fmt::format("there are {} tails for {} items", style_.tail.listSize(), count),
                 "give one for each, or one for all");
        }
        if (items_ != nullptr && items_->isPacked() && items_->itemType() == Type::Vector && use_ != Use::Data)
            layer_.primitives.arrows.reserve(count);
        const size_t stride = isCloud() ? 1 + (count - 1) / mostDrawnItems : 1;
        if (stride > 1)
            warn(valueSpan(), fmt::format("one point in {} is drawn, since a picture has a limit of a million", stride),
                 "");
        for (size_t i = 0; i < count && layer_.primitives.size() <= mostDrawnPrimitives; i += stride) {
            try {
                drawItem(i);
            } catch (const ArithmeticFault& fault) {
                warn(valueSpan(), fmt::format("this is not drawn in full: {}", fault.what()), "");
            }
        }
        if (isCloud() && !style_.color.isList() && !sketch_.pen.isExact) shadeByHeight(layer_.primitives.dots);
    }

    [[nodiscard]] Pen penFor(size_t i) const {
        const std::optional<ColorChoice> choice = style_.color.forItem(i);
        return {.color = choice && style_.color.isList() ? sketch_.theme().colorOf(*choice) : color_,
                .opacity = clamped(style_.opacity.forItem(i), 0, 1),
                .width = clamped(style_.width.forItem(i), 0, 100),
                .dashed = style_.dashed.forItem(i).value_or(false),
                .isExact = choice && std::holds_alternative<Color>(*choice),
                .showsGrid = style_.showsGrid.value_or(true)};
    }

    /// None for an item whose tail is undefined.
    [[nodiscard]] std::optional<Placing> placingFor(size_t i) const {
        Placing placing{
            .scale = clamped(style_.scale.forItem(i), -1e300, 1e300).value_or(1), .use = use_, .time = options_.time};
        if (items_ == nullptr) placing.stage = stageOfReduction(line_, options_.step);
        if (isStyledByParticle()) placing.particle = i;
        if (!style_.tail.isSet()) return placing;
        const auto tail = style_.tail.forItem(i);
        if (!tail) return std::nullopt;
        placing.tail = *tail;
        placing.hasTail = true;
        placing.use = Use::Value;
        return placing;
    }

    void drawItem(size_t i) {
        std::optional<Placing> placing = placingFor(i);
        if (!placing || style_.hidden.forItem(i).value_or(false)) return;
        sketch_.pen = penFor(i);
        const size_t arcsBefore = layer_.arcs.size();
        const Value item = items_ != nullptr ? (*items_)[i] : value_;
        // In [f(a), g(b)] each item has its own call, while f([a, b]) is one call that maps over its argument.
        const Derivation& whole = line_.outcome->derivation;
        const bool isSpelledOut = whole.kind == Expr::Kind::List && whole.operands.size() > i && items_ != nullptr;
        const auto mappedIndex = items_ != nullptr && !isSpelledOut ? std::optional(i) : std::nullopt;
        if (depictCall(sketch_, isSpelledOut ? whole.operands[i] : whole, item, mappedIndex, *placing))
            depictValue(sketch_, item, *placing);
        for (Arc& arc : std::span(layer_.arcs).subspan(arcsBefore))
            arc.scale = typeOf(item) == Type::Number ? std::clamp(placing->scale, 0.1, 20.0) : 1;
        if (i == 0 && !sketch_.isCrowd() && !style_.isLocked.value_or(false))
            layer_.handles = handlesOf(line_, *placing);
        if (style_.label.isList()) addLabel(i);
    }

    /// An angle or a distance is worth its value; anything else goes by its name.
    [[nodiscard]] LabelText automaticLabel() const {
        if (sketch_.labelsItself) return {};
        const bool isNamed = !line_.statement->name.empty();
        const std::string name = isNamed ? texName(line_.statement->name) : "";
        if (typeOf(value_) == Type::Number) {
            const bool inDegrees = line_.outcome->derivation.marking() == Marking::InDegrees;
            const std::string number = liveValueText(value_, options_.mode, true) + (inDegrees ? "°" : "");
            return {.markup = isNamed ? fmt::format("${} = {}$", name, number) : fmt::format("${}$", number),
                    .symbol = isNamed ? name : number};
        }
        if (const auto* result = referred<Intersection>(value_); result != nullptr && !result->hit) {
            std::string word = "miss";
            if (result->section != Intersection::Section::None && result->relation != Relation::Apart)
                word = result->relation == Relation::Skew ? "skew" : "parallel";
            return {.markup = isNamed ? fmt::format("${}$: {}", name, word) : word};
        }
        if (!isNamed) return {};
        return {.markup = "$" + name + "$", .symbol = name, .stemTex = name};
    }

    /// A label that was written for the hit would say, beside a miss, that there is one.
    [[nodiscard]] bool isLabelOfAbsentHit(size_t i) const {
        const bool isOfItem = items_ != nullptr && style_.label.isList() && i < items_->size();
        const Value labelled = isOfItem ? (*items_)[i] : value_;
        const auto* result = referred<Intersection>(labelled);
        return result != nullptr && !result->hit && !style_.labelAllowsForMiss;
    }

    [[nodiscard]] LabelText labelTextFor(size_t i) const {
        const TextOrSwitch label = style_.label.forItem(i).value_or(true);
        const auto* text = std::get_if<std::string>(&label);
        if (text == nullptr) return std::get<bool>(label) ? automaticLabel() : LabelText();
        if (text->empty()) return {};
        if (isLabelOfAbsentHit(i)) return items_ != nullptr ? LabelText{.markup = "miss"} : automaticLabel();
        const std::string markup = withThemeColors(*text, sketch_.theme());
        return {.markup = markup,
                .symbol = symbolNamedBy(markup),
                .stemTex = hasLabelledParts() ? texText(plainMarkup(markup)) : ""};
    }

    [[nodiscard]] bool hasLabelledParts() const { return items_ == nullptr && !sketch_.partAnchors.empty(); }

    void addLabel(size_t i) {
        constexpr size_t mostLabels = 5000;
        const LabelText text = labelTextFor(i);
        std::vector<Anchor> anchors = std::exchange(sketch_.anchors, {});
        if (text.markup.empty() || layer_.labels.size() >= mostLabels) {
            // An endless thing has reserved the next label, which it will now not get.
            for (Endless& endless : layer_.endless) {
                if (endless.label >= layer_.labels.size()) endless.label.reset();
            }
            return;
        }
        for (size_t part = 0; hasLabelledParts() && part < sketch_.partAnchors.size(); ++part) {
            const std::string symbol = fmt::format("{}\\,e_{}", text.stemTex, part + 1);
            layer_.labels.push_back({.markup = "$" + symbol + "$",
                                     .color = sketch_.pen.color,
                                     .anchors = sketch_.partAnchors[part],
                                     .symbol = symbol});
        }
        const Type firstType = typeOf(items_ != nullptr && items_->size() > 0 ? (*items_)[0] : value_);
        const bool isAngle = firstType == Type::Number && !layer_.arcs.empty() && anchors.empty();
        if (anchors.empty() && !isAngle && layer_.endless.empty()) return;

        const bool isOfItem = style_.label.isList();
        Label label{.markup = text.markup,
                    .color = isOfItem ? sketch_.pen.color : color_,
                    .anchors = std::move(anchors),
                    .symbol = text.symbol};
        if (isAngle) label.arc = isOfItem ? layer_.arcs.size() - 1 : 0;
        if (const auto& offset = style_.labelOffset) label.offset = glm::dvec2(offset->x, -offset->y);
        layer_.labels.push_back(std::move(label));
    }

    const Line& line_;
    const LineStyle& style_;
    const Value& value_;
    const List* items_; ///< Null unless the value is a list.
    Use use_;
    const EvaluationOptions& options_;
    Color color_;
    size_t count_;
    Layer layer_;
    Sketch sketch_;
};

} // namespace

std::optional<Value> partWayMapped(const Line& line, double fraction) {
    const Derivation& product = line.outcome->derivation;
    if (!product.is(Builtin::Kind::Product) || product.operands.size() != 2) return std::nullopt;
    const auto& factor = product.operands[0].value;
    const auto& before = product.operands[1].value;
    if (!factor || !before || typeOf(*factor) == Type::Number) return std::nullopt;
    const auto transform = transformIn(product.operands[0]);
    // The decomposition on the way squares the entries.
    if (!transform || !isFinite(glm::dvec3(*transform * *transform * glm::dvec4(1)))) return std::nullopt;
    return transformedValue(partWay(*transform, glm::smoothstep(0.0, 1.0, fraction)), *before);
}

Layer layerOf(const Line& line, const Value& value, Color color, const Theme& theme, Use use,
              const EvaluationOptions& options) {
    return LineSketcher(line, value, color, theme, use, options).draw();
}

} // namespace vecscope
