#pragma once

#include <glm/vec3.hpp>

#include <array>
#include <cstddef>
#include <initializer_list>
#include <vector>

namespace vecscope {

/// A 3D vector over any scalar: double, Bounded or Traced.
template <class S> struct Vec3 {
    S x, y, z;

    const S& operator[](size_t i) const { return *std::array{&x, &y, &z}[i]; }
    S& operator[](size_t i) { return *std::array{&x, &y, &z}[i]; }
    static constexpr size_t size() { return 3; }

    friend Vec3 operator+(const Vec3& a, const Vec3& b) { return {a.x + b.x, a.y + b.y, a.z + b.z}; }
    friend Vec3 operator-(const Vec3& a, const Vec3& b) { return {a.x - b.x, a.y - b.y, a.z - b.z}; }
    friend Vec3 operator-(const Vec3& a) { return {-a.x, -a.y, -a.z}; }
    friend Vec3 operator*(const Vec3& a, const S& k) { return {a.x * k, a.y * k, a.z * k}; }
    friend Vec3 operator/(const Vec3& a, const S& k) { return {a.x / k, a.y / k, a.z / k}; }
    friend S dot(const Vec3& a, const Vec3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
    friend Vec3 cross(const Vec3& a, const Vec3& b) {
        return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
    }
};

/// A vector of any length. Up to four components need no allocation. Operands must be equally long.
template <class S> class VecN {
public:
    VecN() = default;
    explicit VecN(size_t size) : size_(size) {
        if (size > few_.size()) many_.resize(size);
    }
    VecN(std::initializer_list<S> components) : VecN(components.size()) {
        std::copy(components.begin(), components.end(), begin());
    }

    [[nodiscard]] size_t size() const { return size_; }
    [[nodiscard]] const S* begin() const { return many_.empty() ? few_.data() : many_.data(); }
    [[nodiscard]] S* begin() { return many_.empty() ? few_.data() : many_.data(); }
    [[nodiscard]] const S* end() const { return begin() + size_; }
    [[nodiscard]] S* end() { return begin() + size_; }
    const S& operator[](size_t i) const { return begin()[i]; }
    S& operator[](size_t i) { return begin()[i]; }

    template <class F> static VecN generate(size_t size, const F& component) {
        VecN result(size);
        for (size_t i = 0; i < size; ++i) result[i] = component(i);
        return result;
    }

    friend VecN operator+(const VecN& a, const VecN& b) {
        return generate(a.size(), [&](size_t i) { return a[i] + b[i]; });
    }
    friend VecN operator-(const VecN& a, const VecN& b) {
        return generate(a.size(), [&](size_t i) { return a[i] - b[i]; });
    }
    friend VecN operator*(const VecN& a, const S& k) {
        return generate(a.size(), [&](size_t i) { return a[i] * k; });
    }
    friend VecN operator/(const VecN& a, const S& k) {
        return generate(a.size(), [&](size_t i) { return a[i] / k; });
    }
    friend S dot(const VecN& a, const VecN& b) {
        S sum = a[0] * b[0];
        for (size_t i = 1; i < a.size(); ++i) sum = sum + a[i] * b[i];
        return sum;
    }

private:
    std::array<S, 4> few_{};
    std::vector<S> many_;
    size_t size_ = 0;
};

using Vector = VecN<double>;

inline Vector toVector(const glm::dvec3& v) { return {v.x, v.y, v.z}; }

/// The first three components; a 2D vector gets z = 0.
inline glm::dvec3 toVec3(const Vector& v) { return {v[0], v[1], v.size() > 2 ? v[2] : 0.0}; }

/// An m×n matrix, stored by rows.
template <class S> struct MatrixOf {
    size_t rows = 0;
    size_t columns = 0;
    std::vector<S> entries;
    size_t columnsBeforeBar = 0; ///< Of an augmented matrix, which is written with a bar. It is 0 for any other.

    MatrixOf() = default;
    MatrixOf(size_t rowCount, size_t columnCount, const S& fill = {})
        : rows(rowCount), columns(columnCount), entries(rowCount * columnCount, fill) {}

    const S& operator()(size_t row, size_t column) const { return entries[row * columns + column]; }
    S& operator()(size_t row, size_t column) { return entries[row * columns + column]; }
};

using Matrix = MatrixOf<double>;

} // namespace vecscope
