#pragma once

#include "geometry/curved/interval.hpp"

#include <glm/vec3.hpp>

namespace vecscope {

/// Evaluates a tape, for S = double or Interval. It has the scratch space, so each thread needs its own.
/// The interval of a Routine is only an estimate from its values, which holds for small ranges.
template <class S> class TapeRun {
public:
    using Triple = std::array<S, 3>;

    explicit TapeRun(const Tape& tape);

    void evaluate(const Triple& inputs);
    /// By the first few inputs, where it was last evaluated. This is forward automatic differentiation.
    void differentiate(size_t inputCount);

    [[nodiscard]] const S& value(size_t output = 0) const { return values_[tape_.outputs[output]]; }
    [[nodiscard]] const Triple& gradient(size_t output = 0) const { return gradients_[tape_.outputs[output]]; }

    [[nodiscard]] const S& resultOf(Slot slot) const { return values_[slot]; }

private:
    struct CallResults {
        bool isCurrent = false;
        std::vector<S> values;
        std::vector<Triple> slopes; ///< By each argument. Empty until they are needed.
    };

    [[nodiscard]] Triple argumentsOf(Slot call) const;

    const Tape& tape_;
    std::vector<S> values_;
    std::vector<Triple> gradients_;
    std::vector<CallResults> calls_;
};

extern template class TapeRun<double>;
extern template class TapeRun<Interval>;

inline std::array<double, 3> asTriple(const glm::dvec3& v) { return {v.x, v.y, v.z}; }
inline glm::dvec3 fromTriple(const std::array<double, 3>& v) { return {v[0], v[1], v[2]}; }

/// The first output at a point.
inline double valueAt(TapeRun<double>& run, const glm::dvec3& point) {
    run.evaluate(asTriple(point));
    return run.value();
}

/// The first three outputs.
inline glm::dvec3 pointAt(TapeRun<double>& run, const glm::dvec3& parameters) {
    run.evaluate(asTriple(parameters));
    return {run.value(0), run.value(1), run.value(2)};
}

/// The derivatives of the first three outputs by the first two inputs, where the tape was last evaluated.
inline std::array<glm::dvec3, 2> tangentsOf(TapeRun<double>& run) {
    run.differentiate(2);
    const auto by = [&](size_t i) { return glm::dvec3(run.gradient(0)[i], run.gradient(1)[i], run.gradient(2)[i]); };
    return {by(0), by(1)};
}

} // namespace vecscope
