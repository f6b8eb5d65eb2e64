#include "workspace/building/add_menu.hpp"

#include "language/edits.hpp"

#include <fmt/args.h>
#include <fmt/format.h>

#include <cassert>

namespace vecscope {
namespace {

bool serves(const Value& value, Ingredient need) {
    const Shape* shape = shapeIn(value);
    const auto* linear = shape != nullptr ? std::get_if<Linear>(&shape->form) : nullptr;
    const auto* matrix = referred<Matrix>(value);
    const bool isSquare = matrix != nullptr && matrix->rows == matrix->columns;
    switch (need) {
    case Ingredient::Vector: return typeOf(value) == Type::Vector && positionOf(value);
    case Ingredient::Point: return typeOf(value) == Type::Point;
    case Ingredient::Ray: return linear != nullptr && linear->kind == Linear::Kind::Ray;
    case Ingredient::Segment: return linear != nullptr && linear->kind == Linear::Kind::Segment;
    case Ingredient::Triangle: return shape != nullptr && std::holds_alternative<Triangle>(shape->form);
    case Ingredient::Solid: return shape != nullptr && isSolid(shape->form);
    case Ingredient::BoundedShape:
        return shape != nullptr && linear == nullptr && !std::holds_alternative<Plane>(shape->form);
    case Ingredient::Matrix2: return isSquare && matrix->rows == 2;
    case Ingredient::Matrix3: return isSquare && matrix->rows == 3;
    case Ingredient::SquareMatrix: return isSquare;
    case Ingredient::Rotation: return typeOf(value) == Type::Quaternion;
    case Ingredient::Particle: return typeOf(value) == Type::Particle;
    }
    return false;
}

const Addable& supplierOf(Ingredient need) {
    const auto all = addables();
    const auto found =
        std::ranges::find_if(all, [&](const Addable& entry) { return std::ranges::count(entry.supplies, need) > 0; });
    assert(found != all.end());
    return *found;
}

class LineWriter {
public:
    explicit LineWriter(const Snapshot& snapshot) : snapshot_(snapshot) {}

    std::string lines;

    std::string add(const Addable& addable) {
        fmt::dynamic_format_arg_store<fmt::format_context> arguments;
        for (const Ingredient need : addable.needs) arguments.push_back(find(need));
        const std::string& text = snapshot_.request.source->text;
        std::string name = unusedName(text + "\n" + lines, addable.name);
        const size_t repeats = name.size() > addable.name.size() ? std::stoul(name.substr(addable.name.size())) - 1 : 0;
        arguments.push_back(fmt::arg("x", 1 - 1.5 * static_cast<double>(repeats)));
        arguments.push_back(fmt::arg("v", repeats % 2 == 0 ? -0.5 : 1));
        lines += fmt::format("{} = {}\n", name, fmt::vformat(addable.expression, arguments));
        return name;
    }

private:
    std::string find(Ingredient need) {
        std::vector<std::string> candidates = snapshot_.request.selection;
        for (const Line& line : snapshot_.evaluation.lines) candidates.push_back(line.statement->name);
        for (const std::string& name : candidates) {
            const Line* line = snapshot_.evaluation.named(name);
            if (line == nullptr || line->value() == nullptr || !serves(*line->value(), need) ||
                std::ranges::find(used_, name) != used_.end())
                continue;
            return used_.emplace_back(name);
        }
        return used_.emplace_back(add(supplierOf(need)));
    }

    const Snapshot& snapshot_;
    std::vector<std::string> used_;
};

} // namespace

std::span<const Addable> addables() {
    using I = Ingredient;
    static const std::vector<Addable> table{
        {"", "Vector", "v", "({x}, 2, 1.5)", {}, {I::Vector}},
        {"", "Point", "P", "point({x}, -1, 2)", {}, {I::Point}},
        {"", "Slider", "k", "1 {{range: (-3, 3)}}"},
        {"", "Text", "note", "text(({x}, 1, 3), \"your words\")"},
        {"Lines", "Segment", "s", "segment(({x}, -2, 0), (2, 2, 0))", {}, {I::Segment}},
        {"Lines", "Ray", "r", "ray(({x}, -3, 3), (0, 1.5, -1))", {}, {I::Ray}},
        {"Lines", "Line", "l", "line(({x}, -2, 1), (0, 2, 2))"},
        {"Lines", "Polyline", "path", "polyline([({x}, -2, 0), (0, 0, 2), (1, 1, 1), (0, 3, 2)])"},
        {"Flat shapes", "Plane", "E", "plane((0, 0, {x}), (0.2, 0.3, 1))"},
        {"Flat shapes", "Triangle", "T", "triangle(({x}, -2, 0.5), (3, 2, 0.5), (-1, 1.5, 1.5))", {}, {I::Triangle}},
        {"Flat shapes", "Circle", "C", "circle(({x}, 0, 1), 1.5, (0, 0, 1))"},
        {"Flat shapes", "Polygon", "outline", "polygon([({x}, -1), (3, 0), (2, 1), (3, 3), (0, 2)])"},
        {"Flat shapes", "Parallelogram", "area", "parallelogram({0}, {1})", {I::Vector, I::Vector}},
        {"Solids", "Box", "box", "aabb(({x}, -1, 0), (2.5, 1, 1.5))", {}, {I::Solid}},
        {"Solids", "Turned box", "crate", "obb(({x}, 0, 1), (1.2, 0.8, 0.5), rotation((0, 0, 1), 30°))"},
        {"Solids", "Sphere", "ball", "sphere(({x}, 0, 1), 1)", {}, {I::BoundedShape}},
        {"Solids", "Cylinder", "pipe", "cylinder(({x}, -1, 0), (2, 1, 2), 0.4)"},
        {"Solids", "Capsule", "pill", "capsule(({x}, 1, 0.5), (-1, 2, 2), 0.4)"},
        {"Solids", "Cone", "spike", "cone(({x}, 2, 2.5), ({x}, 2, 0), 0.9)"},
        {"Solids", "Parallelepiped", "volume", "parallelepiped(({x}, -1, 0), (0.5, 2, 0), (0, 0.5, 1.5))"},
        {"Of vectors", "Sum", "total", "{0} + {1}", {I::Vector, I::Vector}},
        {"Of vectors", "Dot product", "d", "dot({0}, {1})", {I::Vector, I::Vector}},
        {"Of vectors", "Cross product", "c", "cross({0}, {1})", {I::Vector, I::Vector}},
        {"Of vectors", "Angle", "theta", "angle({0}, {1})", {I::Vector, I::Vector}},
        {"Of vectors", "Projection", "along", "project({0}, {1})", {I::Vector, I::Vector}},
        {"Of vectors", "Reflection", "mirrored", "reflect({0}, {1})", {I::Vector, I::Vector}},
        {"Of vectors", "Unit vector", "u", "normalize({0})", {I::Vector}},
        {"Queries", "Ray against a shape", "h", "intersect({0}, {1})", {I::Ray, I::BoundedShape}},
        {"Queries", "Two segments", "crossing", "intersect({0}, {1})", {I::Segment, I::Segment}},
        {"Queries", "Overlap", "overlap", "intersect({0}, {1})", {I::Solid, I::Solid}},
        {"Queries", "Contains", "inside", "contains({0}, {1})", {I::BoundedShape, I::Point}},
        {"Queries", "Closest point", "near", "closest({0}, {1})", {I::BoundedShape, I::Point}},
        {"Queries", "Distance", "gap", "distance({0}, {1})", {I::BoundedShape, I::Point}},
        {"Queries", "Barycentric weights", "w", "barycentric({0}, {1})", {I::Triangle, I::Point}},
        {"Queries", "Bounding box", "bounds", "aabb({0})", {I::BoundedShape}},
        {"Queries", "Bounding sphere", "around", "sphere({0})", {I::Solid}},
        {"Transforms", "Matrix", "M", "[[{x}, 0.5, 0], [0, 1, 0], [0.3, 0, 1]]", {}, {I::Matrix3}},
        {"Transforms", "Rotation", "q", "rotation(({x}, 1, 2), 60°)", {}, {I::Rotation}},
        {"Transforms", "Euler angles", "turn", "euler(30°, 20°, 10°, order: \"YXZ\")"},
        {"Transforms", "Between two rotations", "between", "slerp({0}, {1}, time / 10)", {I::Rotation, I::Rotation}},
        {"Transforms", "A shape under a matrix", "image", "{0} * {1}", {I::Matrix3, I::BoundedShape}},
        {"Transforms", "A grid under a matrix", "lattice", "{0} * grid(3)", {I::Matrix3}},
        {"Transforms", "A rotation's axes", "frame", "axes({0})", {I::Rotation}},
        {"Linear algebra", "2×2 matrix", "A", "[[2, {x}], [0.5, 1.5]]", {}, {I::Matrix2, I::SquareMatrix}},
        {"Linear algebra", "Its grid", "lattice", "{0} * grid(3)", {I::Matrix2}},
        {"Linear algebra", "Determinant", "d", "det({0})", {I::SquareMatrix}},
        {"Linear algebra", "Inverse", "undo", "inverse({0})", {I::SquareMatrix}},
        {"Linear algebra", "Row reduction", "R", "rref({0}) {{hidden: true}}", {I::SquareMatrix}},
        {"Linear algebra", "Eigenvectors", "e", "eigen({0})", {I::SquareMatrix}},
        {"Linear algebra", "Singular values", "parts", "svd({0})", {I::SquareMatrix}},
        {"Linear algebra", "Span", "S", "span({0}, {1})", {I::Vector, I::Vector}},
        {"Linear algebra", "Null space", "N", "null_space({0})", {I::SquareMatrix}},
        {"Linear algebra", "Column space", "C", "column_space({0})", {I::SquareMatrix}},
        {"Linear algebra", "Gram–Schmidt", "qs", "gram_schmidt([{0}, {1}])", {I::Vector, I::Vector}},
        {"Lists", "Random vectors", "cloud", "random_vectors(40, {x}) * 2"},
        {"Lists", "Points on a curve", "helix", "[point(cos(t), sin(t), t / 4) for t in linspace(0, 12, 40)]"},
        {"Motion", "Particle", "p", "particle(({x}, 0.5), ({v}, 0.3), mass: 1, radius: 0.4)", {}, {I::Particle}},
        {"Motion", "Collision", "after", "collide({0}, {1}, restitution: 0.8)", {I::Particle, I::Particle}},
        {"Motion",
         "Simulation",
         "run",
         "simulate([{0}, {1}], dt: 0.016, steps: 240, restitution: 0.8)",
         {I::Particle, I::Particle}},
    };
    return table;
}

AddedLines linesFor(const Addable& addable, const Snapshot& snapshot) {
    LineWriter writer(snapshot);
    std::string name = writer.add(addable);
    return {.text = std::move(writer.lines), .name = std::move(name)};
}

void addToScene(Workspace& workspace, const Addable& addable) {
    workspace.settle();
    const AddedLines added = linesFor(addable, workspace.latest());
    workspace.editor().addLines(added.text);
    workspace.selection().selectNames({added.name});
}

} // namespace vecscope
