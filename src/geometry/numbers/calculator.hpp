#pragma once

#include "geometry/numbers/traced.hpp"
#include "geometry/numbers/working.hpp"

#include <glm/common.hpp>

#include <string_view>
#include <type_traits>

namespace vecscope {

class Exact;

template <class S>
concept Scalar = std::is_same_v<S, Bounded> || std::is_same_v<S, Traced> || std::is_same_v<S, Exact>;

template <Scalar S> S min(const S& a, const S& b) { return -max(-a, -b); }
template <Scalar S> S abs(const S& a) { return a < S{} ? -a : a; }

/// Orders the values themselves, to choose a branch. A yes-or-no answer uses sign() or Calculator::test().
inline bool operator<(const Bounded& a, const Bounded& b) { return a.value < b.value; }
inline bool operator<(const Traced& a, const Traced& b) { return a.real.value < b.real.value; }

template <Scalar S> glm::dvec3 toDouble(const Vec3<S>& v) { return {toDouble(v.x), toDouble(v.y), toDouble(v.z)}; }

template <Scalar S> Vector toDouble(const VecN<S>& v) {
    return Vector::generate(v.size(), [&](size_t i) { return toDouble(v[i]); });
}

template <Scalar S> Matrix toDouble(const MatrixOf<S>& m) {
    Matrix result(m.rows, m.columns);
    result.columnsBeforeBar = m.columnsBeforeBar;
    for (size_t i = 0; i < m.entries.size(); ++i) result.entries[i] = toDouble(m.entries[i]);
    return result;
}

template <Scalar S> S length(const Vec3<S>& v) { return sqrt(dot(v, v)); }
template <Scalar S> Vec3<S> unit(const Vec3<S>& v) { return v / length(v); }
template <Scalar S> Vec3<S> trusted(const Vec3<S>& v) { return {trusted(v.x), trusted(v.y), trusted(v.z)}; }

template <Scalar S> bool isZero(const S& x) { return sign(x) == 0; }

/// Also true where the squared length vanishes in the number mode, since nothing can then be divided by it.
template <Scalar S> bool isZero(const Vec3<S>& v) {
    return (isZero(v.x) && isZero(v.y) && isZero(v.z)) || !(S{} < dot(v, v));
}

/// Whether two numbers stand in a relation, given the sign of the first minus the second.
constexpr bool holds(Is relation, int order) {
    switch (relation) {
    case Is::AtMost: return order <= 0;
    case Is::Equal: return order == 0;
    case Is::Unequal: return order != 0;
    case Is::AtLeast: return order >= 0;
    case Is::Greater: break;
    }
    return order > 0;
}

/// What an algorithm computes with. Each algorithm is written once against this class and instantiated twice:
/// for Bounded, where recording compiles to nothing, and for Traced, which has the number mode and the steps.
/// Elimination has a third instance, for Exact.
template <Scalar S> class Calculator {
public:
    using Vec = Vec3<S>;

    explicit Calculator(Arithmetic arithmetic) : arithmetic_(arithmetic) {}

    [[nodiscard]] NumberMode mode() const { return arithmetic_.mode; }
    [[nodiscard]] bool recording() const { return !std::is_same_v<S, Bounded> && arithmetic_.steps != nullptr; }
    [[nodiscard]] Calculator quiet() const { return Calculator({arithmetic_.mode, nullptr}); }

    [[nodiscard]] S constant(double x) const { return make(x, 0); }
    [[nodiscard]] S zero() const { return constant(0); }
    [[nodiscard]] S one() const { return constant(1); }
    [[nodiscard]] Vec axis(size_t i) const {
        Vec v{zero(), zero(), zero()};
        v[i] = one();
        return v;
    }

    [[nodiscard]] S input(double x) const { return make(x, std::abs(x)); }

    /// Every component gets the error of the largest: that is what a rotation leaves in a component that should be 0.
    [[nodiscard]] Vec input(const glm::dvec3& v) const {
        const double size = std::max({std::abs(v.x), std::abs(v.y), std::abs(v.z)});
        return {make(v.x, size), make(v.y, size), make(v.z, size)};
    }
    [[nodiscard]] VecN<S> input(const Vector& v) const {
        return VecN<S>::generate(v.size(), [&](size_t i) { return input(v[i]); });
    }
    [[nodiscard]] MatrixOf<S> input(const Matrix& m) const {
        MatrixOf<S> result(m.rows, m.columns);
        result.columnsBeforeBar = m.columnsBeforeBar;
        for (size_t i = 0; i < m.entries.size(); ++i) result.entries[i] = input(m.entries[i]);
        return result;
    }

    /// A number that has the rounding error of one of this size.
    [[nodiscard]] S input(double x, double size) const { return make(x, size); }

    template <class T> auto operand(int argument, std::string_view name, const T& x) const {
        return record(Step::Kind::Operand, name, {}, input(x), argument);
    }
    template <class T> auto given(int argument, std::string_view name, const T& x) const {
        return record(Step::Kind::Given, name, {}, input(x), argument);
    }
    [[nodiscard]] Vec givenPoint(int argument, std::string_view name, const glm::dvec3& position) const {
        const Vec p = given(argument, name, position);
        markDot(p);
        return p;
    }
    template <class T> T let(std::string_view name, Formula formula, const T& x) const {
        record(Step::Kind::Let, name, formula.text, x, -1);
        if (recording()) arithmetic_.steps->back().isProse = formula.isProse;
        return x;
    }
    void aside(std::string_view name, const S& x) const { record(Step::Kind::Aside, name, {}, x, -1); }
    S letAngle(std::string_view name, Formula formula, const S& radians) const {
        let(name, formula, radians);
        showAs(Quantity::Kind::Angle);
        return radians;
    }

    /// These say more about the latest step.
    void showAs(Quantity::Kind kind) const {
        if (recording()) arithmetic_.steps->back().value.kind = kind;
    }
    void showNameAsFormula() const {
        if (recording()) arithmetic_.steps->back().nameIsFormula = true;
    }
    void markPivots(const std::vector<size_t>& columns) const {
        if (recording()) arithmetic_.steps->back().value.pivots = columns;
    }
    void preferFractions() const {
        if (recording()) arithmetic_.steps->back().suitsFractions = true;
    }

    void remark(std::string_view text) const {
        if (recording()) add(Step::Kind::Remark, {}, text);
    }

    void state(std::string_view equation) const {
        if (recording()) add(Step::Kind::Statement, {}, equation);
    }

    /// Two sides that differ only by rounding count as equal, and the step then has a negative margin.
    bool test(std::string_view formula, const S& left, Is relation, const S& right) const {
        const S difference = left - right;
        const int order = sign(difference);
        const bool passed = holds(relation, order);
        if (recording()) decided(formula, relation, passed, std::abs(toDouble(difference)) * (order == 0 ? -1 : 1));
        return passed;
    }
    bool testNonzero(std::string_view formula, const Vec& v) const {
        const bool passed = !isZero(v);
        if (recording()) decided(formula, Is::Unequal, passed, toDouble(length(v)) * (passed ? 1 : -1));
        return passed;
    }

    /// Marks belong to the latest step.
    void markDot(const Vec& position) const { mark(Mark::Kind::Dot, position, position); }
    void markArrow(const Vec& from, const Vec& offset) const {
        if (recording()) mark(Mark::Kind::Arrow, from, from + offset);
    }
    void markArrow(const VecN<S>& v) const {
        if (recording() && v.size() <= 3) addMark({Mark::Kind::Arrow, {}, toVec3(toDouble(v))});
    }
    void mark(Mark::Kind kind, const Vec& from, const Vec& to, int lane = 0) const {
        if (recording()) addMark({kind, toDouble(from), toDouble(to), lane});
    }
    /// Says that the latest step is the interval in which a ray lies within a slab.
    void markSlab(const Vec& enter, const Vec& exit, int lane, std::string_view name) const {
        if (!recording()) return;
        showAs(Quantity::Kind::Interval);
        addMark({.kind = Mark::Kind::Bar,
                 .from = toDouble(enter),
                 .to = toDouble(exit),
                 .lane = lane,
                 .slabName = std::string(name)});
    }

private:
    [[nodiscard]] S make(double x, double size) const {
        if constexpr (std::is_same_v<S, Traced>) return makeTraced({x, size * inputRoundoff}, arithmetic_.mode);
        else if constexpr (std::is_same_v<S, Exact>) return S(x);
        else return {x, size * inputRoundoff};
    }

    static Quantity quantity(const S& x) { return {Quantity::Kind::Number, 1, {toDouble(x)}}; }
    static Quantity quantity(const Vec& v) {
        return {Quantity::Kind::Vector, 1, {toDouble(v.x), toDouble(v.y), toDouble(v.z)}};
    }
    static Quantity quantity(const VecN<S>& v) {
        const Vector numbers = toDouble(v);
        return {Quantity::Kind::Vector, 1, {numbers.begin(), numbers.end()}};
    }
    static Quantity quantity(const MatrixOf<S>& m) {
        return {Quantity::Kind::Matrix, m.columns, toDouble(m).entries, m.columnsBeforeBar};
    }

    template <class T>
    T record(Step::Kind kind, std::string_view name, std::string_view formula, const T& x, int argument) const {
        if (recording()) {
            // First, since it may throw, and must then leave no step without a value.
            Quantity value = quantity(x);
            Step& step = add(kind, name, formula);
            step.value = std::move(value);
            step.argument = argument;
        }
        return x;
    }
    void decided(std::string_view formula, Is relation, bool passed, double margin) const {
        Step& step = add(Step::Kind::Test, {}, formula);
        step.relation = relation;
        step.passed = passed;
        step.margin = margin;
    }
    Step& add(Step::Kind kind, std::string_view name, std::string_view formula) const {
        Step& step = arithmetic_.steps->emplace_back();
        step.kind = kind;
        step.name = name;
        step.formula = formula;
        return step;
    }
    void addMark(const Mark& mark) const { arithmetic_.steps->back().marks.push_back(mark); }

    Arithmetic arithmetic_;
};

template <class S> MatrixOf<S> product(const Calculator<S>& calc, const MatrixOf<S>& a, const MatrixOf<S>& b) {
    MatrixOf<S> result(a.rows, b.columns, calc.zero());
    for (size_t row = 0; row < a.rows; ++row) {
        for (size_t k = 0; k < a.columns; ++k) {
            for (size_t column = 0; column < b.columns; ++column) {
                result(row, column) = result(row, column) + a(row, k) * b(k, column);
            }
        }
    }
    return result;
}

/// Runs a generic algorithm with the quick calculator where that will do, and with the traced one otherwise.
template <class Algorithm> auto calculate(const Arithmetic& arithmetic, const Algorithm& algorithm) {
    if (arithmetic.mode == NumberMode::Float64 && arithmetic.steps == nullptr) {
        return algorithm(Calculator<Bounded>(arithmetic));
    }
    return algorithm(Calculator<Traced>(arithmetic));
}

} // namespace vecscope
