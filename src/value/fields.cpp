#include "value/fields.hpp"

#include "base/overloaded.hpp"
#include "geometry/algebra/matrices.hpp"
#include "geometry/algebra/vectors.hpp"
#include "geometry/numbers/bounded.hpp"
#include "geometry/shapes/measures.hpp"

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

class FormFields {
public:
    explicit FormFields(NumberMode mode) : mode_(mode) {}

    Fields operator()(const Linear& s) const {
        if (s.kind == Linear::Kind::Ray) return {{"origin", Point{s.origin}}, {"direction", toVector(s.direction)}};
        return {{"a", Point{s.origin}},
                {"b", Point{s.end}},
                {"direction", kept(s.direction, toVector)},
                {"length", distance(s.origin, s.end)}};
    }
    Fields operator()(const Plane& s) const { return {{"point", Point{s.point}}, {"normal", toVector(s.normal)}}; }
    Fields operator()(const Triangle& s) const {
        return {{"a", Point{s.a}},
                {"b", Point{s.b}},
                {"c", Point{s.c}},
                {"normal", normal(s)},
                {"centroid", keptPoint((s.a + s.b + s.c) / 3.0)}};
    }
    Fields operator()(const Aabb& s) const {
        return {{"min", Point{s.min}},
                {"max", Point{s.max}},
                {"center", keptPoint((s.min + s.max) / 2.0)},
                {"size", kept(s.max - s.min, toVector)}};
    }
    Fields operator()(const Obb& s) const {
        return {{"center", Point{s.center}}, {"half_size", toVector(s.halfSize)}, {"rotation", s.rotation}};
    }
    Fields operator()(const Sphere& s) const { return {{"center", Point{s.center}}, {"radius", Number{s.radius}}}; }
    Fields operator()(const Cylinder& s) const { return alongAxis(s.a, s.b, s.radius); }
    Fields operator()(const Capsule& s) const { return alongAxis(s.a, s.b, s.radius); }
    Fields operator()(const Cone& s) const {
        return {{"apex", Point{s.apex}}, {"base", Point{s.base}}, {"radius", Number{s.radius}}};
    }
    Fields operator()(const Circle& s) const {
        return {{"center", Point{s.center}}, {"radius", Number{s.radius}}, {"normal", toVector(s.normal)}};
    }
    Fields operator()(const Polygon& s) const { return {{"points", pointList(s.points)}, {"normal", normal(s)}}; }
    Fields operator()(const Polyline& s) const {
        double length = 0;
        for (size_t i = 1; i < s.points.size(); ++i)
            length += distanceBetween(toVector(s.points[i - 1]), toVector(s.points[i]));
        return {{"points", pointList(s.points)}, {"length", attempted([&] { return Number{stored(length, mode_)}; })}};
    }
    Fields operator()(const Parallelogram& s) const {
        return {{"a", toVector(s.a)}, {"b", toVector(s.b)}, {"origin", Point{s.origin}}, {"normal", normal(s)}};
    }
    Fields operator()(const Parallelepiped& s) const {
        return {{"a", toVector(s.a)}, {"b", toVector(s.b)}, {"c", toVector(s.c)}, {"origin", Point{s.origin}}};
    }

    Fields operator()(const Mesh& s) const {
        return {{"triangles", Number{static_cast<double>(s.data->triangles().size())}}};
    }

private:
    template <class Wrap> [[nodiscard]] Value kept(const glm::dvec3& v, const Wrap& wrap) const {
        return attempted([&] { return wrap({stored(v.x, mode_), stored(v.y, mode_), stored(v.z, mode_)}); });
    }
    [[nodiscard]] Value keptPoint(const glm::dvec3& v) const {
        return kept(v, [](const glm::dvec3& p) { return Point{p}; });
    }
    [[nodiscard]] Value distance(const glm::dvec3& a, const glm::dvec3& b) const {
        return attempted([&] { return Number{distanceBetween(toVector(a), toVector(b), {mode_})}; });
    }
    [[nodiscard]] Value normal(const Form& flat) const {
        return attempted([&]() -> Value {
            const auto unit = normalOf(cornersOf(flat), {mode_});
            return unit ? Value(toVector(*unit)) : Undefined(fmt::format("the {} has no area", nameOf(flat)));
        });
    }
    [[nodiscard]] Fields alongAxis(const glm::dvec3& a, const glm::dvec3& b, double radius) const {
        std::optional<Placement> placement;
        const Value axis = attempted([&]() -> Value {
            placement = placeAlong(a, b, {mode_});
            return placement ? Value(toVector(placement->turn.axis))
                             : Undefined("its ends coincide, so it has no direction");
        });
        return {{"a", Point{a}},
                {"b", Point{b}},
                {"radius", Number{radius}},
                {"length", distance(a, b)},
                {"axis", axis},
                {"angle", placement ? angleValue(placement->turn.angle) : axis},
                {"model", placement ? share(placement->model) : axis}};
    }

    NumberMode mode_;
};

/// A distorted round shape keeps its points, and what follows from them, but has no one radius.
Fields distortedFields(const Shape& shape, const glm::dmat4& model, NumberMode mode) {
    const auto at = [&](const glm::dvec3& p) { return transformPoint(model, p); };
    const Form moved = std::visit(
        Overloaded{
            [&](const Sphere& s) -> Form {
                return Sphere{at(s.center), 0};
            },
            [&](const Cylinder& s) -> Form {
                return Cylinder{at(s.a), at(s.b), 0};
            },
            [&](const Capsule& s) -> Form {
                return Capsule{at(s.a), at(s.b), 0};
            },
            [&](const Cone& s) -> Form {
                return Cone{at(s.apex), at(s.base), 0};
            },
            [&](const Circle& s) -> Form {
                const Form plane = worldForm({Plane{s.center, s.normal}, model}).value_or(Form{});
                return Circle{at(s.center), 0,
                              std::holds_alternative<Plane>(plane) ? std::get<Plane>(plane).normal : s.normal};
            },
            [](const auto& s) -> Form { return s; },
        },
        shape.form);
    Fields fields = std::visit(FormFields(mode), moved);
    for (Field& field : fields) {
        if (field.name == "radius")
            field.value = Undefined(fmt::format("its matrix distorts the {}", nameOf(shape.form)));
    }
    return fields;
}

Fields shapeFields(const ShapeValue& held, NumberMode mode) {
    const Shape& shape = held.shape;
    const auto world = worldForm(shape);
    Fields fields = world ? std::visit(FormFields(mode), *world)
                          : distortedFields(shape, shape.model.value_or(glm::dmat4(1)), mode);
    if (const auto* box = world ? std::get_if<Parallelepiped>(&*world) : nullptr) {
        fields.push_back({"center", Point{box->origin + (box->a + box->b + box->c) / 2.0}});
    }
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

Fields resultFields(const Intersection& r) {
    using Kind = Intersection::Kind;
    constexpr std::array<std::string_view, 5> relations{"crossing", "overlapping", "parallel", "skew", "apart"};
    const Undefined absent(r.hit ? "the hit has none" : "there is no hit: " + std::string(r.why));
    const auto onHit = [&](const Value& value) { return r.hit ? value : absent; };
    const auto pair = [&](const std::optional<glm::dvec2>& both, int i) {
        return both ? Value(Number{(*both)[i]}) : absent;
    };
    const auto unit = [&](const std::optional<glm::dvec3>& v) { return v ? Value(toVector(*v)) : absent; };

    Fields fields{{"hit", r.hit}};
    const auto add = [&](std::initializer_list<Field> more) { fields.insert(fields.end(), more); };
    if (r.kind == Kind::Overlap) add({{"axis", unit(r.axis)}, {"depth", r.depth ? Value(Number{*r.depth}) : absent}});
    else add({{"t", onHit(Number{r.t})}, {"point", onHit(Point{r.point})}, {"distance", onHit(Number{r.distance})}});
    if (r.kind == Kind::Lines)
        add({{"s", onHit(Number{r.s})}, {"relation", std::string(relations.at(static_cast<size_t>(r.relation)))}});
    if (r.kind != Kind::Lines && r.kind != Kind::Overlap) add({{"normal", onHit(unit(r.normal))}});
    if (r.kind == Kind::Triangle) add({{"u", pair(r.uv, 0)}, {"v", pair(r.uv, 1)}});
    if (r.kind == Kind::Triangle || r.kind == Kind::Flat) add({{"front", onHit(r.front)}});
    if (r.kind == Kind::Solid)
        add({{"t_enter", pair(r.interval, 0)}, {"t_exit", pair(r.interval, 1)}, {"inside", r.inside}});
    add({{"boundary", r.boundary},
         {"why", r.hit ? Value(Undefined("it is a hit")) : std::string(r.why)},
         {"gap", Number{r.gap}}});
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
            [&](const Ref<ShapeValue>& shape) { return shapeFields(*shape, mode); },
            [](const Ref<Intersection>& result) { return resultFields(*result); },
            [&](const Ref<Simulation>& run) { return simulationFields(*run, withPaths); },
            [](const Ref<Record>& record) { return record->fields; },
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
    return found != fields.end() ? std::optional(std::move(found->value)) : std::nullopt;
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
