#include "eval/builtins/groups.hpp"

#include <fmt/format.h>

namespace vecscope {
namespace {

constexpr ParameterType particle{"a particle", isOneOf<Type::Particle>};

double positiveArgument(const Args& args, size_t i) {
    if (args.number(i) <= 0)
        Args::fail(
            i, fmt::format("this must be above 0{}", args.mode() == NumberMode::Float64 ? "" : " in this number mode"),
            "give a positive number");
    return args.number(i);
}

/// Every particle's position and velocity is kept for every tick. Collisions are charged as they are looked for.
Cost simulationCost(const Args& args) {
    const double states = std::max(static_cast<double>(args.list(0).size()), 1.0) * (args.length(3) + 1);
    return costOfList(states, 6) + Cost{.steps = states * (args.mode() == NumberMode::Float64 ? 6 : 30)};
}

Value runSimulation(const Args& args) {
    const List& list = args.list(0);
    const SimulationSettings settings{.gravity = args.vec3(1),
                                      .dt = positiveArgument(args, 2),
                                      .steps = args.count(3),
                                      .restitution = args.length(4)};

    std::vector<Particle> particles;
    for (size_t i = 0; i < list.size(); ++i) {
        const Value item = list[i];
        if (typeOf(item) == Type::Undefined) return item;
        if (typeOf(item) != Type::Particle)
            Args::fail(0, fmt::format("item {} is {}, not a particle", i, describeType(item)),
                       "make one with particle(position, velocity)");
        particles.push_back(std::get<Particle>(item));
    }
    return share(
        simulate(particles, settings, args.mode(), [&](size_t steps) { args.checkpoint(static_cast<double>(steps)); }));
}

Value particlesAt(const Args& args) {
    const Simulation& run = *args.get<Ref<Simulation>>(0);

    ListBuilder particles;
    for (size_t index = 0; index < run.start.size(); ++index)
        particles.add(run.particleAt(run.tickAt(args.number(1)), index));
    return particles.finish();
}

} // namespace

std::vector<Builtin> motionBuiltins() {
    const Parameter restitution{"restitution", types::finite, Number{1}};
    return {
        {"particle",
         {{"position", types::position},
          {.name = "velocity", .type = types::direction, .role = HandleRole::VectorFromPosition},
          {"mass", types::finite, Number{1}},
          {.name = "radius", .type = types::finite, .fallback = Number{0.25}, .role = HandleRole::BallRadius}},
         "A moving ball.",
         "particle((0, 5), (1, 0), mass: 2).mass",
         [](const Args& args) {
             return Particle{args.vec3(0), args.vec3(1), positiveArgument(args, 2), args.length(3)};
         }},
        {"collide",
         {{"p", particle}, {"q", particle}, restitution},
         "The two after an impulse along the line between them; unchanged if they are parting.",
         "collide(particle((0, 0), (1, 0)), particle((0.5, 0), (0, 0))).velocity",
         [](const Args& args) {
             const auto after =
                 collide(args.get<Particle>(0), args.get<Particle>(1), args.length(2), args.arithmetic());
             return share(List({after[0], after[1]}));
         }},
        {.name = "simulate",
         .parameters = {{"particles", types::list},
                        {"gravity", types::direction, Vector{0, 0, 0}},
                        {"dt", types::finite, Number{0.016}},
                        {"steps", types::whole, Number{300}},
                        restitution},
         .summary = "Fixed ticks: velocity, then position, then an impulse for each pair that overlaps and approaches.",
         .example = "simulate([particle((0, 0), (1, 0)), particle((2, 0), (-1, 0))], steps: 100).collisions",
         .eval = runSimulation,
         .cost = simulationCost},
        {.name = "at",
         .parameters = {{"simulation", {"a simulation", isOneOf<Type::Simulation>}}, {"time", types::number}},
         .summary = "The particles at the last tick before that many seconds.",
         .example = "at(simulate([particle((0, 0), (1, 0))], dt: 0.1), 2).position",
         .eval = particlesAt,
         .cost =
             [](const Args& args) {
                 return Cost{.steps = static_cast<double>(args.get<Ref<Simulation>>(0)->start.size())};
             }},
    };
}

} // namespace vecscope
