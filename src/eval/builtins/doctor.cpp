#include "picking/doctor.hpp"

#include "base/wording.hpp"
#include "eval/builtins/groups.hpp"
#include "eval/typed_digits.hpp"
#include "geometry/algebra/matrices.hpp"
#include "language/program.hpp"
#include "picking/aim_doctor.hpp"
#include "picking/hit_doctor.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <glm/geometric.hpp>

#include <algorithm>

namespace vecscope {
namespace {

/// The parameters of diagnose().
enum DiagnoseArgument : size_t {
    CameraArgument,
    MouseArgument,
    RayArgument,
    TargetArgument,
    HitArgument,
    NormalArgument
};

constexpr size_t mostDiagnosedItems = 1000;

constexpr auto anyValue = [](const Value&) { return true; };
constexpr ParameterType pixels{
    .description = "a pixel (x, y), or a list of them", .accepts = anyValue, .use = Use::Pixel, .isList = true};
constexpr ParameterType rays{
    .description = "a ray, or a list of them", .accepts = anyValue, .isList = true, .acceptsUndefined = true};
constexpr ParameterType targets{
    .description = "a shape, or a list of them", .accepts = isOneOf<Type::Shape, Type::List>, .isList = true};
constexpr ParameterType reportedHits{.description = "the t of a hit, or false, or a list of them",
                                     .accepts = isOneOf<Type::Number, Type::Truth, Type::List>,
                                     .isList = true,
                                     .acceptsUndefined = true};
constexpr ParameterType reportedNormals{
    .description = "a normal, or a list of them", .accepts = isOneOf<Type::Vector, Type::List>, .isList = true};
constexpr ParameterType aimedModel{
    .description = "a 4×4 matrix", .accepts = isOneOf<Type::Matrix>, .isFinite = true, .acceptsUndefined = true};

std::vector<Value> itemsOf(const Args& args, size_t i) {
    const auto* list = referred<List>(args[i]);
    if (list == nullptr) return {args[i]};
    if (list->size() == 0 || list->size() > mostDiagnosedItems)
        Args::fail(i, fmt::format("this has {} items", list->size()), "give from 1 to 1000, which is the limit");
    std::vector<Value> items;
    for (size_t k = 0; k < list->size(); ++k) items.push_back((*list)[k]);
    return items;
}

/// A list must have an item for each click. A single value belongs to the first click.
std::vector<Value> itemsForClicks(const Args& args, size_t i, size_t clicks, std::string_view noun) {
    if (!args.has(i)) return {};
    std::vector<Value> items = itemsOf(args, i);
    if (items.size() != clicks && (i == RayArgument || typeOf(args[i]) == Type::List)) {
        Args::fail(i, fmt::format("there are {} {}s for {} clicks", items.size(), noun, clicks),
                   fmt::format("give one {} for each click", noun));
    }
    return items;
}

void readRay(const Args& args, const Value& made, size_t index, Click& click) {
    const auto form = shapeIn(made) != nullptr ? worldForm(*shapeIn(made)) : std::nullopt;
    if (const auto* undefined = std::get_if<Undefined>(&made)) {
        if (!undefined->cause->rayOrigin) throw *undefined;
        click.origin = *undefined->cause->rayOrigin;
    } else if (const auto* ray = form ? std::get_if<Linear>(&*form) : nullptr;
               ray != nullptr && ray->direction != glm::dvec3(0)) {
        click.origin = ray->origin;
        click.direction = ray->direction;
    } else {
        Args::fail(RayArgument, fmt::format("this must be a ray, but is {}", describeType(made)),
                   "write ray(origin, direction)");
    }
    const auto [origin, direction] = partsOfRay(args.host(), args.source(RayArgument), index);
    click.originError = typedErrorOf(args.host(), origin, index).absolute;
    click.directionError = typedErrorOf(args.host(), direction, index).relative;
}

/// Programs report a miss as false, as an infinite or NaN t, or as exactly −1. An empty list is no report.
void readHit(const Args& args, const Value& answer, size_t index, HitReport& report) {
    if (const auto* list = referred<List>(answer); list != nullptr && list->size() == 0) return;
    if (!isOneOf<Type::Number, Type::Truth, Type::Undefined>(answer))
        Args::fail(HitArgument, fmt::format("a hit is a t or false, but this is {}", describeType(answer)),
                   "write it like [7.25, false]");
    constexpr double largestFloat = 3.4e38;
    const auto* t = std::get_if<Number>(&answer);
    report.hit = t != nullptr ? std::abs(t->value) < largestFloat && t->value != -1
                              : typeOf(answer) == Type::Truth && std::get<bool>(answer);
    if (t != nullptr && *report.hit) report.t = t->value;
    report.tError = typedErrorOf(args.host(), args.source(HitArgument), index).absolute;
}

void readNormal(const Args& args, const Value& normal, size_t index, HitReport& report) {
    const auto direction = positionOf(normal);
    if (!direction && typeOf(normal) != Type::Undefined)
        Args::fail(NormalArgument, fmt::format("a normal is a vector, but this is {}", describeType(normal)),
                   "give (0, 0, 0) for a click that missed");
    if (direction.value_or(glm::dvec3(0)) != glm::dvec3(0)) report.normal = direction;
    report.normalError = typedErrorOf(args.host(), args.source(NormalArgument), index).relative;
}

std::vector<Click> clicksOf(const Args& args) {
    const std::vector<Value> mice = itemsOf(args, MouseArgument);
    const std::vector<Value> made = itemsForClicks(args, RayArgument, mice.size(), "ray");
    const std::vector<Value> hits = itemsForClicks(args, HitArgument, mice.size(), "hit");
    const std::vector<Value> given = itemsForClicks(args, NormalArgument, mice.size(), "normal");
    std::vector<Click> clicks(mice.size());
    for (size_t i = 0; i < clicks.size(); ++i) {
        if (const auto* undefined = std::get_if<Undefined>(&mice[i])) throw *undefined;
        if (!types::pixel.accepts(mice[i]))
            Args::fail(MouseArgument, fmt::format("a click is (x, y), but this is {}", describeType(mice[i])),
                       "write it like (412, 230)");
        clicks[i].mouse = toVec3(std::get<Vector>(mice[i]));
        if (clicks[i].mouse != glm::round(clicks[i].mouse))
            clicks[i].mouseError = typedErrorOf(args.host(), args.source(MouseArgument), i).absolute;
        readRay(args, made[i], i, clicks[i]);
        if (i < hits.size()) readHit(args, hits[i], i, clicks[i].report);
        if (i < given.size()) readNormal(args, given[i], i, clicks[i].report);
    }
    return clicks;
}

std::vector<Shape> targetsOf(const Args& args) {
    if (args.has(TargetArgument) != (args.has(HitArgument) || args.has(NormalArgument)))
        throw CallError{"'target' and 'hit' go together",
                        "give the shape, and the t or the false that your test gave for it"};
    std::vector<Shape> shapes;
    for (const Value& item : args.has(TargetArgument) ? itemsOf(args, TargetArgument) : std::vector<Value>()) {
        if (const auto* undefined = std::get_if<Undefined>(&item)) throw *undefined;
        if (shapeIn(item) == nullptr)
            Args::fail(TargetArgument, fmt::format("a target must be a shape, but this is {}", describeType(item)),
                       "give a shape, or a list of them");
        shapes.push_back(*shapeIn(item));
    }
    return shapes;
}

/// How far printing can have changed an argument's numbers, if they are of about this size.
double printingErrorOf(const Args& args, size_t i, double size) {
    return errorOf(size, digitsOf(args.host(), args.source(i)));
}

std::vector<EarlierFrame> earlierFramesOf(const Args& args) {
    const auto earlier = [&](size_t i, size_t back) {
        return args.has(i) && args.source(i) != nullptr ? args.host().earlierValueOf(*args.source(i), back)
                                                        : std::nullopt;
    };
    std::vector<EarlierFrame> frames;
    for (size_t back = 1; back <= EarlierFrames::most; ++back) {
        const std::optional<Value> camera = earlier(CameraArgument, back);
        if (!camera || cameraIn(*camera) == nullptr) break;
        frames.push_back({*cameraIn(*camera), {}});
        const std::optional<Value> target = earlier(TargetArgument, back);
        const List* list = target ? referred<List>(*target) : nullptr;
        for (size_t k = 0; target && k < (list != nullptr ? list->size() : 1); ++k) {
            const Value item = list != nullptr ? (*list)[k] : *target;
            if (shapeIn(item) == nullptr) break;
            frames.back().targets.push_back(*shapeIn(item));
        }
    }
    return frames;
}

double itemCountOf(const Args& args, size_t i) {
    if (!args.has(i)) return 0;
    // A longer list is an error of its own.
    return typeOf(args[i]) == Type::List ? static_cast<double>(std::min(args.list(i).size(), mostDiagnosedItems)) : 1;
}

/// Of measuring every click against every target.
Cost diagnosisCost(const Args& args) {
    const double clicks = itemCountOf(args, MouseArgument);
    return {.steps = 5000 + 500 * clicks + 1000 * clicks * itemCountOf(args, TargetArgument)};
}

/// Of the search for a mistake, which is most of the work, but which only a wrong answer starts.
double stepsOfSearch(const Args& args) {
    const double clicks = itemCountOf(args, MouseArgument);
    return 80'000 * std::min(clicks, 6.0) + 10'000 * clicks * itemCountOf(args, TargetArgument);
}

Evidence evidenceOf(const Args& args) {
    Evidence evidence{*cameraIn(args[CameraArgument]), clicksOf(args), targetsOf(args)};
    if (!evidence.targets.empty())
        evidence.targetError = printingErrorOf(args, TargetArgument, glm::length(evidence.camera.eye()));
    evidence.earlierFrames = [&args] {
        args.checkpoint(stepsOfSearch(args));
        return earlierFramesOf(args);
    };
    return evidence;
}

/// The working is that of the part that went wrong: of the hit if the ray is right, and otherwise of the worst click's
/// ray.
void showWorking(const Args& args, const Evidence& evidence, const Diagnosis& found) {
    std::vector<Step>& steps = *args.arithmetic().steps;
    const auto isRight = [](const Measurement& m) { return m.isAimRight && m.isOriginRight; };
    const size_t first = steps.size();
    const bool showsHit = found.wrongHit && isRight(found.measurements[*found.wrongHit]);
    if (showsHit) {
        const Click& click = evidence.clicks[*found.wrongHit];
        const Linear ray = Linear::ray(click.origin, click.direction.value_or(glm::dvec3()));
        static_cast<void>(intersect({ray}, evidence.targets[nearestTarget(ray, evidence.targets).value_or(0)], false,
                                    {NumberMode::Float64, &steps}));
    } else {
        const auto wrong = std::ranges::find_if_not(found.measurements, isRight);
        const auto index =
            static_cast<size_t>(wrong != found.measurements.end() ? wrong - found.measurements.begin() : 0);
        static_cast<void>(unproject(evidence.camera, evidence.clicks[index].mouse, {NumberMode::Float64, &steps}));
    }
    // The steps number their arguments as intersect() and unproject() do.
    for (Step& step : std::span(steps).subspan(first)) {
        if (showsHit || (step.argument == MouseArgument && evidence.clicks.size() > 1)) step.argument = -1;
    }
}

Verdict verdictOf(const Findings& findings, std::vector<std::string> remarks) {
    return {.ok = findings.ok,
            .causes = findings.causes,
            .measured = fmt::format("{}", fmt::join(findings.measured, " ")),
            .advice = fmt::format("{}", fmt::join(findings.advice, " ")),
            .remarks = std::move(remarks)};
}

JudgedClicks judgedClicksOf(const Evidence& evidence, const Diagnosis& found, std::span<const Value> expected) {
    std::vector<std::string> remarks;
    for (const Remark& remark : remarksOn(evidence.camera)) remarks.push_back(remark.text);
    JudgedClicks judged{.camera = evidence.camera,
                        .targets = evidence.targets,
                        .headline = found.headline,
                        .verdict = verdictOf(found.findings, std::move(remarks))};
    for (size_t i = 0; i < evidence.clicks.size(); ++i) {
        const Click& click = evidence.clicks[i];
        const Measurement& measured = found.measurements[i];
        JudgedClick& shown =
            judged.clicks.emplace_back(JudgedClick{click.mouse, std::get<Linear>(shapeIn(expected[i])->form), {}});
        if (!click.direction) continue;
        const Linear ray = Linear::ray(click.origin, *click.direction);
        if (!measured.isAimRight || !measured.isOriginRight) shown.wrong = ray;
        if (!measured.isAimRight && measured.pixels) shown.pointsAt = measured.pixel;
        if (!click.report.hit && !click.report.normal) continue;
        shown.tested = ray;
        if (const auto target = nearestTarget(ray, evidence.targets))
            shown.rightT = answerOf(ray, evidence.targets[*target]);
        if (found.wrongHit == i && !found.isOnlyNormalWrong) shown.wrongT = click.report.t;
    }
    return judged;
}

/// The fields that every diagnosis starts with.
std::vector<Field> fieldsOfVerdict(const Verdict& verdict, const Findings& findings) {
    std::vector<Value> alternatives;
    for (const Explanation& ids : findings.alternatives) alternatives.push_back(listOfTexts(ids));
    return {{"ok", verdict.ok},
            {"measured", verdict.measured},
            {"causes", listOfTexts(verdict.causes)},
            {"fix", verdict.text()},
            {"alternatives", share(List(std::move(alternatives)))}};
}

Value diagnosisValue(const Args& args) {
    const Evidence evidence = evidenceOf(args);
    std::vector<Value> expected;
    for (const Click& click : evidence.clicks) {
        expected.push_back(rayValue(evidence.camera, click.mouse, {}));
        if (typeOf(expected.back()) == Type::Undefined) return expected.back();
    }
    const Diagnosis found = diagnose(evidence);
    if (args.explaining()) showWorking(args, evidence, found);

    std::vector<Value> pixelsHit;
    double originError = 0;
    for (size_t i = 0; i < expected.size(); ++i) {
        const Measurement& m = found.measurements[i];
        pixelsHit.push_back(m.pixel ? Value(Vector{m.pixel->x, m.pixel->y})
                                    : Undefined("the ray runs level with the picture"));
        const glm::dvec3 right = std::get<Linear>(shapeIn(expected[i])->form).origin;
        if (!m.isOriginRight) originError = std::max(originError, glm::distance(evidence.clicks[i].origin, right));
    }
    const auto worst = [&](std::optional<double> Measurement::*part, bool isAngle, const char* whyNone) -> Value {
        const auto [least, most] = std::ranges::minmax(found.measurements, {}, part);
        return least.*part ? Value(Number{*(most.*part), isAngle}) : Undefined(whyNone);
    };
    const auto perClick = [&](std::vector<Value> values) {
        return typeOf(args[MouseArgument]) == Type::List ? Value(share(List(std::move(values)))) : values[0];
    };
    JudgedClicks judged = judgedClicksOf(evidence, found, expected);
    std::vector<Field> fields = fieldsOfVerdict(judged.verdict, found.findings);
    fields.insert(fields.end(),
                  {{"pixels", worst(&Measurement::pixels, false, "the ray does not point into the picture")},
                   {"origin_error", Number{originError}},
                   {"error", worst(&Measurement::angle, true, "the ray has no direction")},
                   {"pixel", perClick(pixelsHit)},
                   {"expected", perClick(expected)},
                   {"hidden", listOfTexts(found.hidden)},
                   {"next_click", found.nextClick ? Value(Vector{found.nextClick->x, found.nextClick->y})
                                                  : Undefined("no further click is needed to judge the ray")},
                   {"remarks", listOfTexts(judged.verdict.remarks)}});
    return recordValue(std::move(judged), std::move(fields));
}

Value aimValue(const Args& args) {
    AimEvidence evidence{{}, args.vec3(1), args.vec3(2), glm::normalize(args.vec3(3))};
    if (evidence.from == evidence.to) return Undefined("the two points coincide, so there is no direction to aim in");
    if (args.vec3(3) == glm::dvec3(0)) return args.undefined(3, "has length 0");
    std::vector<std::string> remarks;
    if (const auto* matrix = referred<Matrix>(args[0])) {
        if (matrix->rows != 4 || matrix->columns != 4)
            Args::fail(0, fmt::format("a model matrix is 4×4, but this is {}", describeType(args[0])),
                       "write mat4(…) round a 3×3 one");
        const glm::dmat4 model = toMat4(*matrix);
        const bool isForRows =
            glm::dvec3(model[3]) == glm::dvec3(0) && glm::dvec3(glm::transpose(model)[3]) != glm::dvec3(0);
        evidence.model = isForRows ? glm::transpose(model) : model;
        if (isForRows)
            remarks.emplace_back("The translation is in the last row, so the matrix was taken to be for row vectors.");
        evidence.modelError = printingErrorOf(args, 0, std::max(glm::length(evidence.from), glm::length(evidence.to)));
    }
    evidence.pointError =
        2 * (printingErrorOf(args, 1, glm::length(evidence.from)) + printingErrorOf(args, 2, glm::length(evidence.to)));
    const AimDiagnosis found = diagnoseAim(evidence);
    const auto turn = align(evidence.axis, evidence.to - evidence.from, {NumberMode::Float64, args.arithmetic().steps});
    for (Step& step : args.explaining() ? std::span(*args.arithmetic().steps) : std::span<Step>()) step.argument = -1;
    glm::dmat4 expected = toMat4(rotationMatrix(turn.value_or(Quaternion())));
    expected[3] = glm::dvec4(evidence.from, 1);

    JudgedAim judged{verdictOf(found.findings, remarks)};
    std::vector<Field> fields = fieldsOfVerdict(judged.verdict, found.findings);
    fields.insert(fields.end(),
                  {{"error", found.angle ? angleValue(*found.angle) : Undefined("the matrix gives the model no axis")},
                   {"expected", share(toMatrix(expected))},
                   {"remarks", listOfTexts(remarks)}});
    return recordValue(std::move(judged), std::move(fields));
}

Value mistakenRay(const Args& args) {
    const auto& id = args.get<std::string>(2);
    const auto mistake = std::ranges::find(rayMistakes(), id, &RayMistake::id);
    if (mistake == rayMistakes().end()) {
        std::vector<std::string_view> ids;
        for (const RayMistake& known : rayMistakes()) ids.push_back(known.id);
        Args::fail(2, fmt::format("there is no mistake \"{}\" in making a ray", id),
                   suggest(id, ids, "they are " + listed(ids)));
    }
    const auto ray = rayWithMistake(*mistake, *cameraIn(args[0]), args.vec3(1));
    if (!ray || !std::isfinite(glm::length(ray->near)))
        return Undefined(fmt::format("{} cannot happen with this camera", id));
    return std::isfinite(glm::length(ray->direction)) ? shapeValue({Linear::ray(ray->near, ray->direction)})
                                                      : Undefined("the direction is NaN", ray->near);
}

} // namespace

std::vector<Builtin> doctorBuiltins() {
    return {
        {.name = "diagnose",
         .parameters = {{"camera", types::camera},
                        {"mouse", pixels},
                        {"ray", rays},
                        {.name = "target", .type = targets, .optional = true},
                        {.name = "hit", .type = reportedHits, .optional = true},
                        {.name = "normal", .type = reportedNormals, .optional = true}},
         .summary = "Measures how far off your ray, hit and normal are, and names the mistake.",
         .example = "diagnose(camera(mat4(1), perspective(90°, 1, 1, 9), (0, 0, 600, 600)), (500, 150), ray((0, 0, 0), "
                    "(2 / 3, -1 "
                    "/ 2, -1))).causes",
         .eval = diagnosisValue,
         .cost = diagnosisCost},
        {"diagnose_aim",
         {{"model", aimedModel},
          {"from", types::position},
          {"to", types::position},
          {"axis", types::direction, Vector{0, 0, 1}}},
         "Judges a model matrix that should lay a model's axis from one point to another.",
         "diagnose_aim(mat4(1), (0, 0, 0), (0, 0, -2)).causes",
         aimValue},
        {"mistake",
         {{"camera", types::camera}, {"mouse", types::pixel}, {"id", types::text}},
         "The ray that a known mistake would give.",
         "mistake(camera(mat4(1), perspective(90°, 1, 1, 9), (0, 0, 600, 600)), (300, 0), \"y-flip\").direction",
         mistakenRay},
    };
}

} // namespace vecscope
