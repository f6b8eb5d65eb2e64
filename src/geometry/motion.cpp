#include "geometry/motion.hpp"

#include "geometry/numbers/calculator.hpp"

#include <bit>

namespace vecscope {
namespace {

/// Returns whether there was an impulse.
template <class S> bool exchangeImpulse(const Calculator<S>& calc, Particle& p, Particle& q, double restitution) {
    const Vec3<S> x1 = calc.givenPoint(0, "x₁", p.position);
    const Vec3<S> v1 = calc.given(0, "v₁", p.velocity);
    calc.markArrow(x1, v1);
    const S m1 = calc.given(0, "m₁", p.mass);
    const Vec3<S> x2 = calc.givenPoint(1, "x₂", q.position);
    const Vec3<S> v2 = calc.given(1, "v₂", q.velocity);
    calc.markArrow(x2, v2);
    const S m2 = calc.given(1, "m₂", q.mass);
    const S e = calc.given(2, "e", restitution);
    if (!calc.testNonzero("{x₂} − {x₁} ≠ 0", x2 - x1)) return false;

    const Vec3<S> n = calc.let("n", "normalize({x₂} − {x₁})", unit(x2 - x1));
    calc.markArrow(x1, n);
    const S closing = calc.let("c", "({v₁} − {v₂}) · {n}", dot(v1 - v2, n));
    if (!calc.test("{c} > 0", closing, Is::Greater, calc.zero())) return false;
    const S impulse = calc.let("j", "(1 + {e})·{c} / (1 / {m₁} + 1 / {m₂})",
                               (calc.one() + e) * closing / (calc.one() / m1 + calc.one() / m2));
    const Vec3<S> after1 = calc.let("v₁′", "{v₁} − ({j} / {m₁})·{n}", v1 - n * (impulse / m1));
    calc.markArrow(x1, after1);
    const Vec3<S> after2 = calc.let("v₂′", "{v₂} + ({j} / {m₂})·{n}", v2 + n * (impulse / m2));
    calc.markArrow(x2, after2);
    p.velocity = toDouble(after1);
    q.velocity = toDouble(after2);
    return true;
}

template <class S> bool areTouching(const Calculator<S>& calc, const Particle& p, const Particle& q) {
    const Vec3<S> offset = calc.input(q.position) - calc.input(p.position);
    const S reach = calc.input(p.radius) + calc.input(q.radius);
    return sign(dot(offset, offset) - reach * reach) <= 0;
}

/// The broad phase, by sort and sweep (Ericson, Real-Time Collision Detection, 7.5). The particles' boxes are sorted
/// along the axis on which they spread most, and each is compared only with those that start before it ends.
class Sweep {
public:
    /// Sorted pairs that include all that touch.
    const std::vector<std::pair<size_t, size_t>>& candidates(std::span<const Particle> particles, NumberMode mode,
                                                             const std::function<void(size_t)>& spend) {
        // A fixed-point square loses up to three units, so pairs this much apart can still count as touching.
        const double slack = mode == NumberMode::Fixed || mode == NumberMode::Q16 ? 0.01 : 0;
        glm::dvec3 low = particles[0].position;
        glm::dvec3 high = low;
        boxes_.clear();
        for (const Particle& p : particles) {
            const double reach = p.radius * (1 + 1e-6) + slack +
                                 1e-14 * (std::abs(p.position.x) + std::abs(p.position.y) + std::abs(p.position.z));
            boxes_.push_back({p.position - reach, p.position + reach, boxes_.size()});
            low = glm::min(low, p.position);
            high = glm::max(high, p.position);
        }
        const glm::dvec3 spread = high - low;
        if (!std::isfinite(spread.x + spread.y + spread.z)) throw ArithmeticFault("the particles fly off to infinity");
        int axis = spread.y >= spread.z ? 1 : 2;
        if (spread.x >= std::max(spread.y, spread.z)) axis = 0;
        std::sort(boxes_.begin(), boxes_.end(), [&](const Box& a, const Box& b) { return a.low[axis] < b.low[axis]; });

        pairs_.clear();
        for (auto a = boxes_.begin(); a != boxes_.end(); ++a) {
            const size_t before = pairs_.size();
            auto b = a + 1;
            for (; b != boxes_.end() && b->low[axis] <= a->high[axis]; ++b) {
                const glm::dvec3 apart = glm::max(b->low - a->high, a->low - b->high);
                if (std::max({apart.x, apart.y, apart.z}) <= 0) pairs_.emplace_back(std::minmax(a->index, b->index));
            }
            spend(1 + static_cast<size_t>(b - a) / 16 + 2 * (pairs_.size() - before));
        }
        std::sort(pairs_.begin(), pairs_.end());
        return pairs_;
    }

private:
    struct Box {
        glm::dvec3 low, high;
        size_t index;
    };
    std::vector<Box> boxes_;
    std::vector<std::pair<size_t, size_t>> pairs_;
};

void record(Simulation& simulation, std::span<const Particle> particles) {
    constexpr std::uint64_t fnvPrime = 0x100000001b3;
    for (const Particle& p : particles) {
        simulation.positions.push_back(p.position);
        simulation.velocities.push_back(p.velocity);
        for (const double x : {p.position.x, p.position.y, p.position.z, p.velocity.x, p.velocity.y, p.velocity.z}) {
            simulation.checksum =
                std::rotl((simulation.checksum ^ std::bit_cast<std::uint64_t>(x + 0.0)) * fnvPrime, 29);
        }
    }
}

} // namespace

std::array<Particle, 2> collide(const Particle& p, const Particle& q, double restitution,
                                const Arithmetic& arithmetic) {
    std::array<Particle, 2> after{p, q};
    calculate(arithmetic, [&](const auto& calc) { return exchangeImpulse(calc, after[0], after[1], restitution); });
    return after;
}

Particle Simulation::particleAt(size_t tick, size_t index) const {
    const size_t at = tick * start.size() + index;
    return {positions[at], velocities[at], start[index].mass, start[index].radius};
}

size_t Simulation::tickAt(double seconds) const {
    // 0.3 / 0.1 rounds to just under 3.
    return static_cast<size_t>(std::clamp(seconds / settings.dt + 1e-6, 0.0, static_cast<double>(settings.steps)));
}

Simulation simulate(std::span<const Particle> particles, const SimulationSettings& settings, NumberMode mode,
                    const std::function<void(size_t)>& spend) {
    constexpr std::uint64_t fnvOffset = 0xcbf29ce484222325;
    std::vector<Particle> state(particles.begin(), particles.end());
    Simulation simulation{settings, state, {}, {}, 0, fnvOffset};
    simulation.positions.reserve((settings.steps + 1) * state.size());
    simulation.velocities.reserve((settings.steps + 1) * state.size());
    record(simulation, state);

    Sweep sweep;
    return calculate({mode}, [&](const auto& calc) {
        const auto dt = calc.input(settings.dt);
        const auto fall = calc.input(settings.gravity) * dt;
        for (size_t tick = 0; tick < settings.steps && !state.empty(); ++tick) {
            for (Particle& p : state) {
                const auto velocity = calc.input(p.velocity) + fall;
                p.velocity = toDouble(velocity);
                p.position = toDouble(calc.input(p.position) + velocity * dt);
            }
            for (const auto& [i, k] : sweep.candidates(state, mode, spend)) {
                if (areTouching(calc, state[i], state[k]) &&
                    exchangeImpulse(calc, state[i], state[k], settings.restitution)) {
                    ++simulation.collisions;
                }
            }
            record(simulation, state);
        }
        return std::move(simulation);
    });
}

} // namespace vecscope
