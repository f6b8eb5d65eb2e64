#include "figure/depict/line_layer.hpp"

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
    if (const auto* run = referred<Simulation>(value)) return run->start.size();
    const auto* record = referred<Record>(value);
    if (record != nullptr && record->kind == "grid") return 1;
    const auto* list = referred<List>(value);
    if (list == nullptr) return takes::isOneOf<Type::Truth, Type::Text, Type::Undefined>(value) ? 0 : 1;
    if (list->isPacked())
        return list->itemType() == Type::Truth || list->width() > 3 || (list->width() == 1 && list->size() > 150)
                   ? 0
                   : list->size();
    size_t count = 0;
    for (size_t i = 0; i < list->size() && count <= mostDrawnItems; ++i) count += itemCount((*list)[i]);
    return count;
}

/// One key of a line's style, which may give each item of a list its own value.
class Setting {
public:
    Setting(const Line& line, std::string_view key)
        : value_(line.style->setting(key)), list_(value_ != nullptr ? referred<List>(*value_) : nullptr) {}

    [[nodiscard]] bool isSet() const { return value_ != nullptr; }
    [[nodiscard]] const List* list() const { return list_; }
    [[nodiscard]] std::optional<Value> at(size_t index) const {
        if (list_ != nullptr) return list_->size() > 0 ? std::optional((*list_)[index % list_->size()]) : std::nullopt;
        return value_ != nullptr ? std::optional(*value_) : std::nullopt;
    }
    template <class T> [[nodiscard]] std::optional<T> as(size_t index) const {
        if (value_ == nullptr) return std::nullopt;
        const auto value = at(index);
        return value && std::holds_alternative<T>(*value) ? std::optional(std::get<T>(*value)) : std::nullopt;
    }
    [[nodiscard]] std::optional<double> number(size_t index, double low, double high) const {
        const auto held = as<Number>(index);
        return held ? std::optional(std::clamp(held->value, low, high)) : std::nullopt;
    }

private:
    const Value* value_;
    const List* list_;
};

Span spanOfKey(const Line& line, std::string_view key) {
    const auto& style = line.statement->style;
    const auto entry = std::ranges::find(style, key, &Expr::role);
    return entry != style.end() ? entry->span : line.outcome->derivation.span;
}

/// Whether a label was written with a miss in mind: it makes a choice, or it uses a field that a miss has.
bool allowsForMiss(const Expr& label) {
    constexpr std::array<std::string_view, 4> fieldsOfMiss{"hit", "gap", "why", "relation"};
    return (label.kind == Expr::Kind::Call && label.text == "if") ||
           (label.kind == Expr::Kind::Field && std::ranges::count(fieldsOfMiss, label.text) > 0) ||
           std::ranges::any_of(label.children, allowsForMiss);
}

/// A shape, a grid or a vector under a map; none for any other value.
std::optional<Value> mapped(const glm::dmat4& map, const Value& value) {
    if (const Shape* shape = shapeIn(value)) return shapeValue(transformed(map, *shape));
    if (const auto position = positionOf(value))
        return typeOf(value) == Type::Point ? Value(Point{transformPoint(map, *position)})
                                            : toVector(transformVector(map, *position));
    const auto* record = referred<Record>(value);
    const auto* placing = record != nullptr ? std::any_cast<glm::dmat4>(&record->payload) : nullptr;
    return placing != nullptr ? std::optional<Value>(share(Record{record->kind, record->fields, map * *placing}))
                              : std::nullopt;
}

class LineSketcher {
public:
    LineSketcher(const Line& line, const Value& value, Color color, const Theme& theme, Use use,
                 const EvaluationOptions& options)
        : line_(line), value_(value), items_(referred<List>(value_)), use_(use), options_(options), color_(color),
          count_(
              std::max(itemCount(value_), from_.list() != nullptr && itemCount(value_) > 0 ? from_.list()->size() : 0)),
          sketch_(layer_, theme, count_) {}

    Layer draw() {
        const bool isCloud =
            items_ != nullptr && items_->itemType() == Type::Point && items_->size() > mostSeparateDots;
        if (count_ > mostDrawnItems && !isCloud) {
            warn("", "this is not drawn: it has more than a million items, which is the limit of a picture",
                 "draw a part of it, or hide it with {hidden: true}");
        } else if (count_ > 0) {
            const size_t copies = isStyledByParticle()      ? itemCount(value_)
                                  : items_ != nullptr       ? items_->size()
                                  : from_.list() != nullptr ? from_.list()->size()
                                                            : 1;
            if (items_ != nullptr && from_.list() != nullptr && from_.list()->size() != copies) {
                warn("from", fmt::format("there are {} tails for {} items", from_.list()->size(), copies),
                     "give one for each, or one for all");
            }
            if (items_ != nullptr && items_->isPacked() && items_->itemType() == Type::Vector)
                layer_.primitives.arrows.reserve(copies);
            const size_t stride = isCloud ? 1 + (copies - 1) / mostDrawnItems : 1;
            if (stride > 1)
                warn("", fmt::format("one point in {} is drawn, since a picture has a limit of a million", stride), "");
            for (size_t i = 0; i < copies && layer_.primitives.size() <= mostDrawnPrimitives; i += stride) tryToDraw(i);
            if (isCloud && colors_.list() == nullptr && !sketch_.pen.isExact) shadeByHeight(layer_.primitives.dots);
            if (label_.list() == nullptr) addLabel(0);
            if (!Setting(line_, "normal").as<bool>(0).value_or(true)) layer_.pointers.clear();
        }
        return std::move(layer_);
    }

private:
    void warn(std::string_view key, std::string message, std::string suggestion) {
        if (layer_.problems.empty())
            layer_.problems.push_back(
                {spanOfKey(line_, key), std::move(message), std::move(suggestion), Severity::Warning});
    }

    [[nodiscard]] bool isStyledByParticle() const {
        return typeOf(value_) == Type::Simulation && (colors_.list() != nullptr || label_.list() != nullptr);
    }

    void tryToDraw(size_t i) {
        try {
            drawItem(i);
        } catch (const ArithmeticFault& fault) {
            warn("", fmt::format("this is not drawn in full: {}", fault.what()), "");
        }
    }

    void drawItem(size_t i) {
        if (hidden_.as<bool>(i).value_or(false)) return;
        Placing placing{{},
                        from_.isSet(),
                        scale_.number(i, -1e300, 1e300).value_or(1),
                        from_.isSet() ? Use::Value : use_,
                        options_.time};
        if (from_.isSet()) {
            const auto tail = positionOf(from_.at(i).value_or(false));
            if (!tail) return;
            placing.tail = *tail;
        }
        sketch_.pen = {colors_.list() != nullptr
                           ? sketch_.theme().colorOf(colors_.at(i).value_or(false)).value_or(color_)
                           : color_,
                       opacity_.number(i, 0, 1), width_.number(i, 0, 100), dashed_.as<bool>(i).value_or(false)};
        sketch_.pen.isExact = colors_.as<Vector>(i) || colors_.as<std::string>(i).value_or("").starts_with('#');
        if (isStyledByParticle()) placing.particle = i;
        const size_t arcsBefore = layer_.arcs.size();
        const Value item = items_ != nullptr ? (*items_)[i] : value_;
        const Derivation& whole = line_.outcome->derivation;
        const bool isSpelledOut = whole.kind == Expr::Kind::List && whole.operands.size() > i && items_ != nullptr;
        const auto index = items_ != nullptr && !isSpelledOut ? std::optional(i) : std::nullopt;
        if (depictCall(sketch_, isSpelledOut ? whole.operands[i] : whole, item, index, placing))
            depictValue(sketch_, item, placing);
        for (Arc& arc : std::span(layer_.arcs).subspan(arcsBefore))
            arc.scale = typeOf(item) == Type::Number ? std::clamp(placing.scale, 0.1, 20.0) : 1;
        if (i == 0 && !sketch_.isCrowd() && !Setting(line_, "locked").as<bool>(0).value_or(false))
            layer_.handles = handlesOf(line_, placing);
        if (label_.list() != nullptr) addLabel(i);
    }

    /// An angle or a distance is worth its value; anything else goes by its name.
    [[nodiscard]] std::string automaticLabel() const {
        const std::string& name = line_.statement->name;
        const auto* number = std::get_if<Number>(&value_);
        const auto* result = referred<Intersection>(value_);
        if (sketch_.labelsItself) return {};
        if (number != nullptr) {
            const bool inDegrees = line_.outcome->derivation.isCall("degrees");
            return fmt::format("${}{}{}$", name.empty() ? "" : texName(name) + " = ",
                               liveValueText(value_, options_.mode, true), inDegrees ? "°" : "");
        }
        if (result != nullptr && !result->hit) return name.empty() ? "miss" : fmt::format("${}$: miss", texName(name));
        return name.empty() ? "" : "$" + texName(name) + "$";
    }

    /// A label that was written for the hit would say, beside a miss, that there is one.
    [[nodiscard]] bool isLabelOfAbsentHit(size_t i) const {
        const bool isOfItem = items_ != nullptr && label_.list() != nullptr && i < items_->size();
        const Value labelled = isOfItem ? (*items_)[i] : value_;
        const auto* result = referred<Intersection>(labelled);
        const auto label = std::ranges::find(line_.statement->style, "label", &Expr::role);
        return result != nullptr && !result->hit && label != line_.statement->style.end() && !allowsForMiss(*label);
    }

    void addLabel(size_t i) {
        constexpr size_t mostLabels = 5000;
        auto own = label_.as<std::string>(i);
        if (own && !own->empty() && isLabelOfAbsentHit(i)) own = items_ != nullptr ? "miss" : automaticLabel();
        const std::string markup = own                                 ? withThemeColors(*own, sketch_.theme())
                                   : label_.as<bool>(i).value_or(true) ? automaticLabel()
                                                                       : "";
        std::vector<Anchor> anchors = std::exchange(sketch_.anchors, {});
        if (markup.empty() || layer_.labels.size() >= mostLabels) {
            for (Endless& endless : layer_.endless)
                endless.label = endless.label < layer_.labels.size() ? endless.label : std::nullopt;
            return;
        }
        for (size_t part = 0; part < sketch_.partAnchors.size() && items_ == nullptr; ++part) {
            const std::string stem = own ? texText(plainMarkup(markup)) : markup.substr(1, markup.size() - 2);
            layer_.labels.push_back(
                {fmt::format("${}\\,e_{}$", stem, part + 1), sketch_.pen.color, sketch_.partAnchors[part]});
        }
        const bool isAngle = typeOf(items_ != nullptr && items_->size() > 0 ? (*items_)[0] : value_) == Type::Number &&
                             !layer_.arcs.empty();
        if (anchors.empty() && !isAngle && layer_.endless.empty()) return;
        const auto offset = Setting(line_, "label_offset").as<Vector>(0);
        layer_.labels.push_back(
            {markup, label_.list() != nullptr ? sketch_.pen.color : color_, std::move(anchors),
             isAngle ? std::optional(label_.list() != nullptr ? layer_.arcs.size() - 1 : 0) : std::nullopt,
             offset ? std::optional(glm::dvec2((*offset)[0], -(*offset)[1])) : std::nullopt});
    }

    const Line& line_;
    const Value& value_;
    const List* items_;
    Use use_;
    const EvaluationOptions& options_;
    Setting colors_{line_, "color"}, opacity_{line_, "opacity"}, width_{line_, "width"}, dashed_{line_, "dashed"};
    Setting label_{line_, "label"}, hidden_{line_, "hidden"}, from_{line_, "from"}, scale_{line_, "scale"};
    Color color_;
    size_t count_;
    Layer layer_;
    Sketch sketch_;
};

} // namespace

std::optional<Value> partWayMapped(const Line& line, double share) {
    const Derivation& product = line.outcome->derivation;
    if (!product.isCall("*") || product.operands.size() != 2 ||
        typeOf(product.operands[0].value.value_or(Value())) == Type::Number)
        return std::nullopt;
    const auto map = transformIn(product.operands[0]);
    const auto& before = product.operands[1].value;
    const bool isUsable = map && before && isFinite(glm::dvec3(*map * *map * glm::dvec4(1)));
    return isUsable ? mapped(partWay(*map, glm::smoothstep(0.0, 1.0, share)), *before) : std::nullopt;
}

Layer layerOf(const Line& line, const Value& value, Color color, const Theme& theme, Use use,
              const EvaluationOptions& options) {
    return LineSketcher(line, value, color, theme, use, options).draw();
}

} // namespace vecscope
