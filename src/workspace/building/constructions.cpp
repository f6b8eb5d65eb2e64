#include "workspace/building/constructions.hpp"

#include "geometry/algebra/matrices.hpp"
#include "geometry/numbers/bounded.hpp"
#include "value/flat_values.hpp"

namespace vecscope {
namespace {

/// A subspace or an intersection serves as the point, line or plane that it is.
Value meantBy(const Line& line) { return standInFor(*line.value()).value_or(*line.value()); }

namespace need {

template <class Form> bool form(const Line& line) {
    const Value value = meantBy(line);
    const Shape* held = shapeIn(value);
    return held != nullptr && std::holds_alternative<Form>(held->form);
}
template <Type Wanted> bool type(const Line& line) { return typeOf(*line.value()) == Wanted; }

constexpr Construction::Need point = standsForPoint;
constexpr Construction::Need vector = type<Type::Vector>;
constexpr Construction::Need matrix = type<Type::Matrix>;
constexpr Construction::Need number = type<Type::Number>;
constexpr Construction::Need straight = form<Linear>;
constexpr Construction::Need plane = form<Plane>;

bool place(const Line& line) { return point(line) || positionOf(*line.value()); }
bool space(const Line& line) { return subspaceIn(*line.value()) != nullptr; }
bool shape(const Line& line) { return shapeIn(meantBy(line)) != nullptr || space(line); }
bool flat(const Line& line) { return straight(line) || plane(line) || space(line); }

bool curvedOrBounded(const Line& line) { return shape(line) && !flat(line); }

template <size_t Size> bool square(const Line& line) {
    const auto* held = referred<Matrix>(*line.value());
    return held != nullptr && held->rows == Size && held->columns == Size;
}

/// No system with this matrix has more than one solution. The window does not wait to find that out of a large one.
bool oneToOne(const Line& line) {
    constexpr size_t mostEntries = 400;
    const auto* held = referred<Matrix>(*line.value());
    try {
        return held != nullptr && held->entries.size() <= mostEntries &&
               echelonOf(*held).pivotColumns.size() == held->columns;
    } catch (const ArithmeticFault&) {
        return false;
    }
}

} // namespace need

std::vector<Construction> allConstructions() {
    using namespace need;
    constexpr auto once = Construction::Order::AsSelected;
    constexpr auto every = Construction::Order::Every;
    constexpr auto more = Construction::Order::AndMore;
    constexpr std::string_view hidden = "hidden: true";
    return {
        {"Line through {all}", "line({0}, {1})", {point, point}},
        {"Segment from {0} to {1}", "segment({0}, {1})", {point, point}},
        {"Vector from {0} to {1}", "{1} - {0}", {point, point}},
        {"Distance from {0} to {1}", "distance({0}, {1})", {point, point}},
        {"Midpoint of {all}", "midpoint({0}, {1})", {point, point}},
        {"Perpendicular bisector of {all}", "perpendicular_bisector({0}, {1})", {point, point}},
        {"Plane halfway between {all}", "plane_bisector({0}, {1})", {point, point}},
        {"Circle about {0} through {1}", "circle({0}, distance({0}, {1}))", {point, point}},
        {"Sphere about {0} through {1}", "sphere({0}, distance({0}, {1}))", {point, point}},
        {"Plane through {all}", "plane({0}, {1}, {2})", {point, point, point}},
        {"Triangle with corners {all}", "triangle({0}, {1}, {2})", {point, point, point}},
        {"Angle at {1}, between {0} and {2}", "angle({0}, {1}, {2})", {point, point, point}},
        {"Line that best fits {all}", "fit_line([{all}])", {point, point, point}, more},
        {"Are {all} on one line?", "are_collinear({all})", {point, point, point}, more},
        {"Are {all} in one plane?", "are_coplanar({all})", {point, point, point, point}, more},
        {"Polygon with corners {all}", "polygon([{all}])", {point, point, point, point}, more},
        {"Volume of the tetrahedron {all}",
         "abs(triple({1} - {0}, {2} - {0}, {3} - {0})) / 6",
         {point, point, point, point}},
        {"Path through {all}", "polyline([{all}])", {point, point, point}, more},
        {"Centroid of {all}", "mean([{all}])", {point, point, point}, more},
        {"Position vector of {0}", "{0} - point(0, 0, 0)", {type<Type::Point>}},

        {"Line through {0} along {1}", "line({0}, direction: {1})", {point, vector}},
        {"Plane through {0} with normal {1}", "plane({0}, {1})", {point, vector}},
        {"Ray from {0} along {1}", "ray({0}, {1})", {point, vector}},
        {"{0} moved by {1}", "{0} + {1}", {type<Type::Point>, vector}},
        {"Plane through {0} along {1} and {2}", "plane({0}, u: {1}, v: {2})", {point, vector, vector}},

        {"Length of {0}", "length({0})", {vector}},
        {"Unit vector along {0}", "normalize({0})", {vector}},
        {"Sum of {all}", "{0} + {1}", {vector, vector}},
        {"Difference {0} − {1}", "{0} - {1}", {vector, vector}},
        {"Dot product of {all}", "dot({0}, {1})", {vector, vector}},
        {"Angle between {all}", "angle({0}, {1})", {vector, vector}},
        {"Cross product of {all}", "cross({0}, {1})", {vector, vector}},
        {"Projection of {0} onto {1}", "project({0}, {1})", {vector, vector}, every},
        {"Span of {all}", "span({all})", {vector}, more},
        {"Parallelogram of {all}", "parallelogram({0}, {1})", {vector, vector}},
        {"Parallelepiped of {all}", "parallelepiped({0}, {1}, {2})", {vector, vector, vector}},
        {"Triple product of {all}", "triple({0}, {1}, {2})", {vector, vector, vector}},
        {"Matrix with columns {all}", "columns([{all}])", {vector, vector}, more},
        {"Gram–Schmidt on {all}", "gram_schmidt([{all}])", {vector, vector}, more},
        {"Rank of {all}: are they independent?", "rank(columns([{all}]))", {vector, vector}, more},
        {"Write {2} as a combination of {0} and {1}",
         "coordinates({2}, [{0}, {1}])",
         {vector, vector, vector},
         once,
         hidden},
        {"Are {all} parallel?", "are_parallel({0}, {1})", {vector, vector}},
        {"Are {all} perpendicular?", "are_perpendicular({0}, {1})", {vector, vector}},
        {"Part of {0} perpendicular to {1}", "reject({0}, {1})", {vector, vector}},
        {"Sum of {all}", "sum([{all}])", {vector, vector, vector}, more},
        {"Plane through the origin with normal {0}", "plane((0, 0, 0), {0})", {vector}},
        {"Point at the tip of {0}", "point({0})", {vector}},
        {"{0} times {1}", "{0} * {1}", {number, vector}},
        {"Sphere about {0} with radius {1}", "sphere({0}, {1})", {point, number}},

        {"Distance from {0} to {1}", "distance({1}, {0})", {place, shape}},
        {"Projection of {0} onto {1}", "project({0}, {1})", {vector, flat}},
        {"Foot of the perpendicular from {0} to {1}", "project({0}, {1})", {place, flat}},
        {"Mirror image of {0} in {1}", "reflect({0}, {1})", {place, flat}},
        {"Line through {0} parallel to {1}", "parallel({0}, {1})", {point, straight}},
        {"Plane through {0} parallel to {1}", "parallel({0}, {1})", {point, plane}},
        {"Line through {0} perpendicular to {1}", "perpendicular({0}, {1})", {point, flat}},
        {"Plane through {0} perpendicular to {1}", "perpendicular_plane({0}, {1})", {point, straight}},
        {"Plane through {0} and {1}", "plane({0}, {1})", {point, straight}},
        {"Part of {0} perpendicular to {1}", "reject({0}, {1})", {vector, space}},
        {"Point of {1} closest to {0}", "closest({1}, {0})", {place, shape}},
        {"Is {0} in {1}?", "contains({1}, {0})", {place, shape}},

        {"Point where {all} meet", "point(intersect({0}, {1}))", {straight, flat}},
        {"Points where {all} meet", "intersect({0}, {1}).points", {straight, curvedOrBounded}},
        {"Line where {all} meet", "intersect({0}, {1}).line", {flat, flat}},
        {"Circle where {all} meet", "intersect({0}, {1}).circle", {shape, shape}},
        {"Point where {all} meet", "intersect({all}).point", {plane, plane, plane}},
        {"Intersection of {all}", "intersect({all})", {plane, plane, plane}},
        {"Intersection of {all}", "intersect({0}, {1})", {shape, shape}},
        {"Angle between {all}", "angle({0}, {1})", {flat, flat}},
        {"Distance between {all}", "distance({0}, {1})", {shape, shape}},
        {"Shortest segment between {all}", "closest({0}, {1})", {shape, shape}},
        {"Common perpendicular of {all}", "perpendicular_line({0}, {1})", {straight, straight}},
        {"Plane through {all}", "plane({0}, {1})", {straight, straight}},
        {"Projection of {0} onto {1}", "project({0}, {1})", {straight, plane}},
        {"Mirror image of {0} in {1}", "reflect({0}, {1})", {shape, flat}, every},
        {"Are {all} parallel?", "are_parallel({0}, {1})", {flat, flat}},
        {"Are {all} perpendicular?", "are_perpendicular({0}, {1})", {flat, flat}},
        {"Angle between {all}", "angle({0}, {1})", {vector, flat}},
        {"Does {0} lie in {1}?", "contains({1}, {0})", {straight, plane}},
        {"Orthogonal complement of {0}", "complement({0})", {space}},

        {"Row reduction of {0}", "rref({0})", {matrix}, once, hidden},
        {"Row reduce {0} step by step", "row_reduce({0})", {matrix}},
        {"Determinant of {0}", "det({0})", {matrix}},
        {"Inverse of {0}", "inverse({0})", {matrix}},
        {"Eigenvalues and eigenvectors of {0}", "eigen({0})", {matrix}},
        {"Diagonalisation of {0}", "diagonalize({0})", {matrix}},
        {"Row reduce {0} yourself", "row_ops({0})", {matrix}},
        {"Characteristic polynomial of {0}", "characteristic({0})", {matrix}, once, hidden},
        {"Null space of {0}", "null_space({0})", {matrix}},
        {"Column space of {0}", "column_space({0})", {matrix}},
        {"Row space of {0}", "row_space({0})", {matrix}},
        {"Rank of {0}", "rank({0})", {matrix}},
        {"The grid under {0}", "{0} * grid(3)", {square<2>}},
        {"The unit cube under {0}", "{0} * aabb((0, 0, 0), (1, 1, 1))", {square<3>}},
        {"LU factorisation of {0}", "lu({0})", {matrix}},
        {"QR factorisation of {0}", "qr({0})", {matrix}},
        {"Singular value decomposition of {0}", "svd({0})", {matrix}},
        {"{0} as a turn and a stretch", "rotation_scaling({0})", {square<2>}},
        {"Echelon form of {0}", "echelon({0})", {matrix}, once, hidden},
        {"Steady state of {0}", "steady_state({0})", {matrix}},
        {"Transpose of {0}", "transpose({0})", {matrix}},
        {"Gram–Schmidt on the columns of {0}", "gram_schmidt({0})", {matrix}},
        {"Matrix exponential of {0}", "expm({0})", {matrix}},
        {"{0} times {1}", "{0} * {1}", {matrix, vector}},
        {"Solve {0} x = {1}", "solve({0}, {1})", {oneToOne, vector}},
        {"All solutions of {0} x = {1}", "solutions({0}, {1})", {matrix, vector}},
        {"One solution of {0} x = {1}, with any free unknowns 0", "solve({0}, {1})", {matrix, vector}},
        {"Row reduction of [{0} | {1}]", "rref([{0} | {1}])", {matrix, vector}, once, hidden},
        {"Row reduce [{0} | {1}] step by step", "row_reduce([{0} | {1}])", {matrix, vector}},
        {"Row reduce [{0} | {1}] yourself", "row_ops([{0} | {1}])", {matrix, vector}},
        {"Least-squares solution of {0} x = {1}", "least_squares({0}, {1})", {matrix, vector}},
        {"Cramer's rule for {0} x = {1}", "cramer({0}, {1})", {matrix, vector}},
        {"Coordinates of {1} in the basis {0}", "coordinates({1}, {0})", {matrix, vector}},
        {"Image of {1} under {0}", "{0} * {1}", {matrix, point}},
        {"Image of {1} under {0}", "{0} * {1}", {matrix, shape}},
        {"{0} times {1}", "{0} * {1}", {matrix, matrix}, every},
        {"Sum of {all}", "{0} + {1}", {matrix, matrix}},
        {"Eigenspace of {0} for λ = {1}", "eigenspace({0}, {1})", {matrix, number}},
        {"{0} to the power {1}", "{0} ^ {1}", {matrix, number}},
        {"{0} times {1}", "{0} * {1}", {number, matrix}},
    };
}

} // namespace

bool standsForPoint(const Line& line) {
    const std::string& name = line.statement->name;
    const bool hasCapital = !name.empty() && name[0] >= 'A' && name[0] <= 'Z';
    return typeOf(meantBy(line)) == Type::Point || (hasCapital && positionOf(*line.value()));
}

std::span<const Construction> constructions() {
    static const std::vector<Construction> table = allConstructions();
    return table;
}

} // namespace vecscope
