#include "value/fields.hpp"

#include "base/overloaded.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/algebra/vectors.hpp"
#include "geometry/numbers/bounded.hpp"
#include "geometry/shapes/measures.hpp"
#include "value/flat_values.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace vecscope {
namespace {

using Fields = std::vector<Field>;

/// A field whose arithmetic overflows is undefined, and leaves the others alone.
template <class Compute> Value attempted(const Compute& compute) {
    try {
        return compute();
    } catch (const ArithmeticFault& fault) {
        return Undefined(fault.what());
    }
}

/// Turns what a shape says of its fields into values.
class ShapeFields final : public FieldWriter {
public:
    ShapeFields(std::string_view shapeName, bool isDistorted, NumberMode mode)
        : shapeName_(shapeName), isDistorted_(isDistorted), mode_(mode) {
        constexpr size_t mostFields = 9;
        fields_.reserve(mostFields);
    }

    [[nodiscard]] Fields finish() { return std::move(fields_); }

    void point(std::string_view name, const glm::dvec3& position) override { add(name, Point{position}); }
    void points(std::string_view name, std::span<const glm::dvec3> positions) override {
        add(name, pointList(positions));
    }
    void vector(std::string_view name, const glm::dvec3& v) override { add(name, toVector(v)); }
    void rotation(std::string_view name, const Quaternion& q) override { add(name, q); }
    void count(std::string_view name, size_t n) override { add(name, Number{static_cast<double>(n)}); }
    void vectors(std::string_view name, std::span<const glm::dvec3> all) override {
        ListBuilder items;
        for (const glm::dvec3& v : all) items.add(toVector(v));
        add(name, items.finish());
    }
    void numbers(std::string_view name, std::span<const double> all) override {
        ListBuilder items;
        for (const double x : all) items.add(Number{x});
        add(name, items.finish());
    }
    void text(std::string_view name, std::string_view words) override { add(name, std::string(words)); }
    void undefined(std::string_view name, std::string_view reason) override {
        add(name, Undefined(std::string(reason)));
    }

    void computedPoint(std::string_view name, const glm::dvec3& position) override {
        add(name, attempted([&] { return Point{inMode(position)}; }));
    }
    void computedVector(std::string_view name, const glm::dvec3& v) override {
        add(name, attempted([&] { return toVector(inMode(v)); }));
    }
    void computedNumber(std::string_view name, double x) override {
        add(name, attempted([&] { return Number{stored(x, mode_)}; }));
    }

    void radius(double r) override {
        if (isDistorted_) add("radius", Undefined(fmt::format("its matrix distorts the {}", shapeName_)));
        else add("radius", Number{r});
    }

    void length(const glm::dvec3& a, const glm::dvec3& b) override {
        add("length", attempted([&] { return Number{distanceBetween(toVector(a), toVector(b), {mode_})}; }));
    }

    void normal(std::span<const glm::dvec3> corners) override {
        const auto unitNormal = [&]() -> Value {
            const auto unit = normalOf(corners, {mode_});
            return unit ? Value(toVector(*unit)) : Undefined(fmt::format("the {} has no area", shapeName_));
        };
        add("normal", attempted(unitNormal));
    }

    void placement(const glm::dvec3& a, const glm::dvec3& b) override {
        std::optional<Placement> placed;
        const Value axis = attempted([&]() -> Value {
            placed = placeAlong(a, b, {mode_});
            return placed ? Value(toVector(placed->turn.axis)) : Undefined("its ends coincide, so it has no direction");
        });
        // Without a placement, all three are undefined for the same reason.
        add("axis", axis);
        add("angle", placed ? angleValue(placed->turn.angle) : axis);
        add("model", placed ? share(placed->model) : axis);
    }

private:
    void add(std::string_view name, Value value) { fields_.push_back({name, std::move(value)}); }

    [[nodiscard]] glm::dvec3 inMode(const glm::dvec3& v) const {
        return {stored(v.x, mode_), stored(v.y, mode_), stored(v.z, mode_)};
    }

    std::string_view shapeName_;
    bool isDistorted_;
    NumberMode mode_;
    Fields fields_;
};

Fields shapeFields(const ShapeValue& held, NumberMode mode) {
    const Shape& shape = held.shape;
    const Shape plain = simplified(shape);
    ShapeFields writer(nameOf(plain.form), plain.model.has_value(), mode);
    std::visit(
        [&]<class T>(const T& s) {
            // A distorted round shape keeps its points, and what follows from them, but has no one radius.
            if constexpr (T::isRound) {
                if (plain.model) return s.skeletonUnder(AffineMap(*plain.model)).writeFields(writer);
            }
            s.writeFields(writer);
        },
        plain.form);
    Fields fields = writer.finish();
    if (const auto* curved = std::get_if<Curved>(&plain.form))
        fields.insert(fields.begin(), {"equation", recordValue(WrittenCurved{*curved}, {})});
    try {
        if (const auto area = areaOf(shape, {mode})) fields.push_back({"area", Number{*area}});
        if (const auto volume = volumeOf(shape, {mode})) fields.push_back({"volume", Number{*volume}});
    } catch (const ArithmeticFault& fault) {
        fields.push_back({isSolid(shape.form) ? "volume" : "area", Undefined(fault.what())});
    }
    if (shape.model) fields.push_back({"transform", share(toMatrix(*shape.model))});
    fields.insert(fields.end(), held.extraFields.begin(), held.extraFields.end());
    return fields;
}

Value planeNames(const FrustumPlanes& planes) {
    std::vector<Value> names;
    for (const size_t face : Frustum::usualOrder) {
        if (planes.test(face)) names.emplace_back(std::string(Frustum::faceNames.at(face)));
    }
    return share(List(std::move(names)));
}

Field meetingField(const CurvedMeeting& meeting, const Undefined& absent) {
    if (meeting.isSection) return {"curve", meeting.section ? shapeValue(*meeting.section) : absent};
    return {"points",
            meeting.whyNoList.empty() ? pointList(meeting.points) : Undefined(std::string(meeting.whyNoList))};
}

Fields resultFields(const Intersection& r) {
    using Kind = Intersection::Kind;
    using Section = Intersection::Section;
    constexpr std::array<std::string_view, 5> relations{"crossing", "overlapping", "parallel", "skew", "apart"};
    const Undefined absent(r.hit ? "the hit has none" : "there is no hit: " + std::string(r.why));
    const auto onHit = [&](const Value& value) { return r.hit ? value : absent; };
    const auto pair = [&](const std::optional<glm::dvec2>& both, int i) {
        return both ? Value(Number{(*both)[i]}) : absent;
    };
    const auto unit = [&](const std::optional<glm::dvec3>& v) { return v ? Value(toVector(*v)) : absent; };

    Fields fields{{"hit", r.hit}};
    const auto add = [&](std::initializer_list<Field> more) { fields.insert(fields.end(), more); };
    if (r.meeting) add({meetingField(*r.meeting, absent)});
    if (r.kind == Kind::Curves) {
        if (!r.meeting->isSection) add({{"point", onHit(Point{r.point})}, {"boundary", r.boundary}});
        add({{"why", r.hit ? Value(Undefined("it is a hit")) : std::string(r.why)}});
        return fields;
    }
    if (r.kind == Kind::Overlap) add({{"axis", unit(r.axis)}, {"depth", r.depth ? Value(Number{*r.depth}) : absent}});
    else add({{"t", onHit(Number{r.t})}, {"point", onHit(Point{r.point})}, {"distance", onHit(Number{r.distance})}});
    if (r.kind == Kind::Lines) add({{"s", onHit(Number{r.s})}});
    if (r.kind == Kind::Lines || r.section == Section::OfLineAndPlane || r.section == Section::OfPlanes)
        add({{"relation", std::string(relations.at(static_cast<size_t>(r.relation)))}});
    for (Field& field : commonPartFields(r)) fields.push_back(std::move(field));
    if (r.kind != Kind::Lines && r.kind != Kind::Overlap) add({{"normal", onHit(unit(r.normal))}});
    if (r.kind == Kind::Triangle) add({{"u", pair(r.uv, 0)}, {"v", pair(r.uv, 1)}});
    if (r.kind == Kind::Triangle || r.kind == Kind::Flat) add({{"front", onHit(r.front)}});
    if (r.kind == Kind::Solid)
        add({{"t_enter", pair(r.interval, 0)}, {"t_exit", pair(r.interval, 1)}, {"inside", r.inside}});
    add({{"boundary", r.boundary},
         {"why", r.hit ? Value(Undefined("it is a hit")) : std::string(r.why)},
         {"gap", Number{r.gap}}});
    if (r.outside) add({{"outside", planeNames(*r.outside)}});
    if (r.index) add({{"index", onHit(Number{static_cast<double>(*r.index)})}});
    if (r.localRay) add({{"local_ray", shapeValue({*r.localRay})}});
    return fields;
}

Value pathsOf(const Simulation& run) {
    ListBuilder paths;
    std::vector<glm::dvec3> path(run.settings.steps + 1);
    for (size_t index = 0; index < run.start.size(); ++index) {
        for (size_t tick = 0; tick < path.size(); ++tick) path[tick] = run.particleAt(tick, index).position;
        paths.add(pointList(path));
    }
    return paths.finish();
}

Fields simulationFields(const Simulation& run, bool withPaths) {
    ListBuilder particles;
    for (size_t index = 0; index < run.start.size(); ++index) particles.add(run.particleAt(run.settings.steps, index));
    return {{"collisions", Number{static_cast<double>(run.collisions)}},
            {"checksum", fmt::format("{:016x}", run.checksum)},
            {"particles", particles.finish()},
            {"paths", withPaths ? pathsOf(run) : Value()}};
}

std::optional<Value> swizzled(const Vector& vector, std::string_view letters) {
    if (letters.size() > 4) return std::nullopt;
    Vector result(letters.size());
    for (size_t i = 0; i < letters.size(); ++i) {
        const size_t index = std::string_view("xyzw").find(letters[i]);
        if (index >= std::max<size_t>(vector.size(), 3)) return std::nullopt;
        result[i] = index < vector.size() ? vector[index] : 0;
    }
    return letters.size() == 1 ? Value(Number{result[0]}) : Value(result);
}

Fields complexFields(const Complex& z) {
    return {{"re", Number{z.re}},
            {"im", Number{z.im}},
            {"abs", Number{std::hypot(z.re, z.im)}},
            {"arg", angleOfComplex(z)}};
}

/// A line or a plane is known by its equation, so that comes first.
Fields withEquations(const Value& value, Fields fields) {
    const auto flat = wholeFlatIn(subspaceIn(value) != nullptr ? standInFor(value).value_or(value) : value);
    if (!flat) return fields;
    Fields all = equationFields(*flat);
    all.insert(all.end(), std::make_move_iterator(fields.begin()), std::make_move_iterator(fields.end()));
    return all;
}

/// A field that the value has as a member of the family of lines, planes and subspaces.
std::optional<Value> borrowedField(const Value& value, std::string_view name, NumberMode mode) {
    if (const auto flat = wholeFlatIn(value); flat && (name == "basis" || name == "dimension")) {
        if (name == "dimension") return Number{std::holds_alternative<Plane>(*flat) ? 2.0 : 1.0};
        const auto space = subspaceOf(*flat);
        if (!space) return Undefined("it does not pass through the origin, so it is no subspace");
        return share(List(std::vector<Value>(space->basis.begin(), space->basis.end())));
    }
    const auto standIn = standInFor(value);
    if (!standIn) return std::nullopt;
    if (typeOf(*standIn) == Type::Point && name == "dimension") return Number{0};
    if (auto field = fieldOf(*standIn, name, mode)) return field;
    // While something is dragged, a plane may become a line, and a point may vanish.
    constexpr std::array names{"x",        "y",      "z",        "xy",         "xyz",
                               "a",        "b",      "point",    "direction",  "normal",
                               "center",   "radius", "equation", "parametric", "coefficients",
                               "constant", "basis",  "dimension"};
    if (std::ranges::find(names, name) == names.end()) return std::nullopt;
    if (typeOf(*standIn) == Type::Undefined) return standIn;
    return Undefined(fmt::format("it is {}, which has no {}", describeType(*standIn), name));
}

Fields listedFields(const Value& value, NumberMode mode, bool withPaths) {
    return std::visit(
        Overloaded{
            [](const Quaternion& q) -> Fields {
                const AxisAngle turn = axisAngleOf(q);
                return {{"w", Number{q.w}},     {"x", Number{q.xyz.x}},        {"y", Number{q.xyz.y}},
                        {"z", Number{q.xyz.z}}, {"axis", toVector(turn.axis)}, {"angle", angleValue(turn.angle)}};
            },
            [](const Complex& z) { return complexFields(z); },
            [](const Particle& p) -> Fields {
                return {{"position", Point{p.position}},
                        {"velocity", toVector(p.velocity)},
                        {"mass", Number{p.mass}},
                        {"radius", Number{p.radius}}};
            },
            [&](const Ref<ShapeValue>& shape) { return withEquations(value, shapeFields(*shape, mode)); },
            [](const Ref<Intersection>& result) { return resultFields(*result); },
            [&](const Ref<Simulation>& run) { return simulationFields(*run, withPaths); },
            [&](const Ref<Record>& record) { return withEquations(value, record->fields); },
            [](const auto&) { return Fields(); },
        },
        value);
}

} // namespace

std::vector<Field> fieldsOf(const Value& value, NumberMode mode) {
    try {
        return listedFields(value, mode, true);
    } catch (const ArithmeticFault&) {
        return {};
    }
}

std::optional<Value> fieldOf(const Value& value, std::string_view name, NumberMode mode) {
    if (const auto* vector = std::get_if<Vector>(&value)) return swizzled(*vector, name);
    if (const auto* point = std::get_if<Point>(&value)) return swizzled(toVector(point->position), name);
    // An eigenvalue may be real or complex, and has the same fields either way.
    const auto* real = std::get_if<Number>(&value);
    Fields fields = real != nullptr ? complexFields({real->value, 0}) : listedFields(value, mode, name == "paths");
    const auto found = std::ranges::find(fields, name, &Field::name);
    return found != fields.end() ? std::optional(std::move(found->value)) : borrowedField(value, name, mode);
}

std::vector<std::string_view> fieldNamesOf(const Value& value) {
    if (const auto* vector = std::get_if<Vector>(&value); vector != nullptr && vector->size() > 3)
        return {"x", "y", "z", "w", "xy", "xyz"};
    if (positionOf(value)) return {"x", "y", "z", "xy", "xyz"};
    std::vector<std::string_view> names;
    for (const Field& field : listedFields(value, NumberMode::Float64, false)) names.push_back(field.name);
    return names;
}

} // namespace vecscope
