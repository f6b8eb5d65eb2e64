#include "workspace/add_menu.hpp"

#include "language/edits.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

namespace vecscope {
namespace {

bool serves(const Value& value, std::string_view title) {
    const Shape* shape = shapeIn(value);
    const std::string_view form = shape != nullptr ? nameOf(shape->form) : "";
    if (title == "Vector") return typeOf(value) == Type::Vector && positionOf(value);
    if (title == "Point") return typeOf(value) == Type::Point;
    if (const auto* m = referred<Matrix>(value))
        return m->rows == m->columns && (title == "Any matrix" || title == (m->rows == 3   ? "Matrix"
                                                                            : m->rows == 2 ? "2×2 matrix"
                                                                                           : ""));
    if (title == "Rotation") return typeOf(value) == Type::Quaternion;
    if (title == "Particle") return typeOf(value) == Type::Particle;
    if (title == "Box") return shape != nullptr && isSolid(shape->form);
    if (title == "Sphere") return shape != nullptr && !std::holds_alternative<Linear>(shape->form) && form != "plane";
    return (title == "Ray" && form == "ray") || (title == "Triangle" && form == "triangle") ||
           (title == "Segment" && form == "segment");
}

class LineWriter {
public:
    explicit LineWriter(const Snapshot& snapshot) : snapshot_(snapshot) {}

    std::string lines;

    std::string add(const Addable& addable) {
        fmt::dynamic_format_arg_store<fmt::format_context> arguments;
        for (const std::string_view need : addable.needs) arguments.push_back(find(need));
        const std::string& text = snapshot_.request.source->text;
        std::string name = unusedName(text + "\n" + lines, addable.name);
        const size_t repeats = name.size() > addable.name.size() ? std::stoul(name.substr(addable.name.size())) - 1 : 0;
        arguments.push_back(fmt::arg("x", 1 - 1.5 * static_cast<double>(repeats)));
        arguments.push_back(fmt::arg("v", repeats % 2 == 0 ? -0.5 : 1));
        lines += fmt::format("{} = {}\n", name, fmt::vformat(addable.expression, arguments));
        return name;
    }

private:
    std::string find(std::string_view title) {
        std::vector<std::string> candidates = snapshot_.request.selection;
        for (const Line& line : snapshot_.evaluation.lines) candidates.push_back(line.statement->name);
        for (const std::string& name : candidates) {
            const Line* line = snapshot_.evaluation.named(name);
            if (line == nullptr || line->value() == nullptr || !serves(*line->value(), title) ||
                std::ranges::find(used_, name) != used_.end())
                continue;
            return used_.emplace_back(name);
        }
        return used_.emplace_back(
            add(*std::ranges::find(addables(), title == "Any matrix" ? "2×2 matrix" : title, &Addable::title)));
    }

    const Snapshot& snapshot_;
    std::vector<std::string> used_;
};

} // namespace

std::span<const Addable> addables() {
    static const std::vector<Addable> table{
        {"", "Vector", "v", "({x}, 2, 1.5)"},
        {"", "Point", "P", "point({x}, -1, 2)"},
        {"", "Slider", "k", "1 {{range: (-3, 3)}}"},
        {"", "Text", "note", "text(({x}, 1, 3), \"your words\")"},
        {"Lines", "Segment", "s", "segment(({x}, -2, 0), (2, 2, 0))"},
        {"Lines", "Ray", "r", "ray(({x}, -3, 3), (0, 1.5, -1))"},
        {"Lines", "Line", "l", "line(({x}, -2, 1), (0, 2, 2))"},
        {"Lines", "Polyline", "path", "polyline([({x}, -2, 0), (0, 0, 2), (1, 1, 1), (0, 3, 2)])"},
        {"Flat shapes", "Plane", "E", "plane((0, 0, {x}), (0.2, 0.3, 1))"},
        {"Flat shapes", "Triangle", "T", "triangle(({x}, -2, 0.5), (3, 2, 0.5), (-1, 1.5, 1.5))"},
        {"Flat shapes", "Circle", "C", "circle(({x}, 0, 1), 1.5, (0, 0, 1))"},
        {"Flat shapes", "Polygon", "outline", "polygon([({x}, -1), (3, 0), (2, 1), (3, 3), (0, 2)])"},
        {"Flat shapes", "Parallelogram", "area", "parallelogram({0}, {1})", {"Vector", "Vector"}},
        {"Solids", "Box", "box", "aabb(({x}, -1, 0), (2.5, 1, 1.5))"},
        {"Solids", "Turned box", "crate", "obb(({x}, 0, 1), (1.2, 0.8, 0.5), rotation((0, 0, 1), 30°))"},
        {"Solids", "Sphere", "ball", "sphere(({x}, 0, 1), 1)"},
        {"Solids", "Cylinder", "pipe", "cylinder(({x}, -1, 0), (2, 1, 2), 0.4)"},
        {"Solids", "Capsule", "pill", "capsule(({x}, 1, 0.5), (-1, 2, 2), 0.4)"},
        {"Solids", "Cone", "spike", "cone(({x}, 2, 2.5), ({x}, 2, 0), 0.9)"},
        {"Solids", "Parallelepiped", "volume", "parallelepiped(({x}, -1, 0), (0.5, 2, 0), (0, 0.5, 1.5))"},
        {"Of vectors", "Sum", "total", "{0} + {1}", {"Vector", "Vector"}},
        {"Of vectors", "Dot product", "d", "dot({0}, {1})", {"Vector", "Vector"}},
        {"Of vectors", "Cross product", "c", "cross({0}, {1})", {"Vector", "Vector"}},
        {"Of vectors", "Angle", "theta", "angle({0}, {1})", {"Vector", "Vector"}},
        {"Of vectors", "Projection", "along", "project({0}, {1})", {"Vector", "Vector"}},
        {"Of vectors", "Reflection", "mirrored", "reflect({0}, {1})", {"Vector", "Vector"}},
        {"Of vectors", "Unit vector", "u", "normalize({0})", {"Vector"}},
        {"Queries", "Ray against a shape", "h", "intersect({0}, {1})", {"Ray", "Sphere"}},
        {"Queries", "Two segments", "crossing", "intersect({0}, {1})", {"Segment", "Segment"}},
        {"Queries", "Overlap", "overlap", "intersect({0}, {1})", {"Box", "Box"}},
        {"Queries", "Contains", "inside", "contains({0}, {1})", {"Sphere", "Point"}},
        {"Queries", "Closest point", "near", "closest({0}, {1})", {"Sphere", "Point"}},
        {"Queries", "Distance", "gap", "distance({0}, {1})", {"Sphere", "Point"}},
        {"Queries", "Barycentric weights", "w", "barycentric({0}, {1})", {"Triangle", "Point"}},
        {"Queries", "Bounding box", "bounds", "aabb({0})", {"Sphere"}},
        {"Queries", "Bounding sphere", "around", "sphere({0})", {"Box"}},
        {"Transforms", "Matrix", "M", "[[{x}, 0.5, 0], [0, 1, 0], [0.3, 0, 1]]"},
        {"Transforms", "Rotation", "q", "rotation(({x}, 1, 2), 60°)"},
        {"Transforms", "Euler angles", "turn", "euler(30°, 20°, 10°, order: \"YXZ\")"},
        {"Transforms", "Between two rotations", "between", "slerp({0}, {1}, time / 10)", {"Rotation", "Rotation"}},
        {"Transforms", "A shape under a matrix", "image", "{0} * {1}", {"Matrix", "Sphere"}},
        {"Transforms", "A grid under a matrix", "lattice", "{0} * grid(3)", {"Matrix"}},
        {"Transforms", "A rotation's axes", "frame", "axes({0})", {"Rotation"}},
        {"Linear algebra", "2×2 matrix", "A", "[[2, {x}], [0.5, 1.5]]"},
        {"Linear algebra", "Its grid", "lattice", "{0} * grid(3)", {"2×2 matrix"}},
        {"Linear algebra", "Determinant", "d", "det({0})", {"Any matrix"}},
        {"Linear algebra", "Inverse", "undo", "inverse({0})", {"Any matrix"}},
        {"Linear algebra", "Row reduction", "R", "rref({0}) {{hidden: true}}", {"Any matrix"}},
        {"Linear algebra", "Eigenvectors", "e", "eigen({0})", {"Any matrix"}},
        {"Linear algebra", "Singular values", "parts", "svd({0})", {"Any matrix"}},
        {"Linear algebra", "Span", "S", "span({0}, {1})", {"Vector", "Vector"}},
        {"Linear algebra", "Null space", "N", "null_space({0})", {"Any matrix"}},
        {"Linear algebra", "Column space", "C", "column_space({0})", {"Any matrix"}},
        {"Linear algebra", "Gram–Schmidt", "qs", "gram_schmidt([{0}, {1}])", {"Vector", "Vector"}},
        {"Lists", "Random vectors", "cloud", "random_vectors(40, {x}) * 2"},
        {"Lists", "Points on a curve", "helix", "[point(cos(t), sin(t), t / 4) for t in linspace(0, 12, 40)]"},
        {"Motion", "Particle", "p", "particle(({x}, 0.5), ({v}, 0.3), mass: 1, radius: 0.4)"},
        {"Motion", "Collision", "after", "collide({0}, {1}, restitution: 0.8)", {"Particle", "Particle"}},
        {"Motion",
         "Simulation",
         "run",
         "simulate([{0}, {1}], dt: 0.016, steps: 240, restitution: 0.8)",
         {"Particle", "Particle"}},
    };
    return table;
}

std::string linesFor(const Addable& addable, const Snapshot& snapshot) {
    LineWriter writer(snapshot);
    writer.add(addable);
    return writer.lines;
}

} // namespace vecscope
