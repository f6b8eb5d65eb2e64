#pragma once

#include "geometry/numbers/working.hpp"

#include <cstdint>
#include <functional>
#include <span>

namespace vecscope {

struct Particle {
    glm::dvec3 position{};
    glm::dvec3 velocity{};
    double mass = 1; ///< Positive.
    double radius = 0;
};

/// The two after an impulse along the line between them. They are unchanged unless they approach each other.
[[nodiscard]] std::array<Particle, 2> collide(const Particle& p, const Particle& q, double restitution,
                                              const Arithmetic& arithmetic = {});

struct SimulationSettings {
    glm::dvec3 gravity{};
    double dt = 0;
    size_t steps = 0;
    double restitution = 1;
};

struct Simulation {
    SimulationSettings settings;
    std::vector<Particle> start;
    std::vector<glm::dvec3> positions; ///< Tick by tick from the start, and within a tick by particle.
    std::vector<glm::dvec3> velocities;
    size_t collisions = 0;
    std::uint64_t checksum = 0; ///< Of every position and velocity of every tick.

    [[nodiscard]] Particle particleAt(size_t tick, size_t index) const;

    /// The last tick that has begun by then.
    [[nodiscard]] size_t tickAt(double seconds) const;
};

/// Each tick updates velocities, then positions, then gives an impulse to each pair that overlaps and approaches, in
/// the order of their indices. `spend` is told of the work as it is done, and may throw to stop it.
[[nodiscard]] Simulation simulate(std::span<const Particle> particles, const SimulationSettings& settings,
                                  NumberMode mode, const std::function<void(size_t)>& spend);

} // namespace vecscope
