#include "picking/doctor.hpp"

#include "eval/builtins/groups.hpp"
#include "eval/cameras.hpp"

#include <fmt/format.h>
#include <glm/geometric.hpp>

#include <algorithm>

namespace vecscope {
namespace {

using ExprKind = Expr::Kind;

constexpr auto anyValue = [](const Value&) { return true; };
constexpr Takes pixels{
    .description = "a pixel (x, y), or a list of them", .accepts = anyValue, .use = Use::Pixel, .isList = true};
constexpr Takes rays{
    .description = "a ray, or a list of them", .accepts = anyValue, .isList = true, .takesUndefined = true};
constexpr Takes targets{
    .description = "a shape, or a list of them", .accepts = takes::isOneOf<Type::Shape, Type::List>, .isList = true};
constexpr Takes answer{.description = "the t of a hit, or false",
                       .accepts = takes::isOneOf<Type::Number, Type::Truth>,
                       .takesUndefined = true};

std::vector<Value> itemsOf(const Args& args, size_t i) {
    constexpr size_t mostItems = 1000;
    const auto* list = referred<List>(args[i]);
    if (list == nullptr) return {args[i]};
    if (list->size() == 0 || list->size() > mostItems)
        Args::fail(i, fmt::format("this has {} items", list->size()), "give from 1 to 1000, which is the limit");
    std::vector<Value> items;
    for (size_t k = 0; k < list->size(); ++k) items.push_back((*list)[k]);
    return items;
}

const Expr* resolved(const Args& args, const Expr* expr) {
    while (expr != nullptr && expr->kind == ExprKind::Name) expr = args.host().definitionOf(*expr);
    return expr;
}

/// One unit of the last decimal that was typed; of several numbers, the finest, since printing drops trailing zeros.
/// 0 for whole or computed numbers.
double typedUnit(const Args& args, const Expr* expr, int depth = 0) {
    expr = resolved(args, expr);
    if (expr == nullptr || depth > 4) return 0;
    if (expr->kind == ExprKind::Number) {
        const size_t exponentAt = std::min(expr->text.find_first_of("eE"), expr->text.size());
        const size_t point = expr->text.find('.');
        if (point == std::string::npos || point + 1 == exponentAt) return 0;
        return std::pow(10.0, std::strtod(expr->text.c_str() + std::min(exponentAt + 1, expr->text.size()), nullptr) -
                                  static_cast<double>(exponentAt - point - 1));
    }
    const bool isWrapper =
        expr->kind == ExprKind::Call && (expr->text == "normalize" || expr->text == "point" || expr->text == "-" ||
                                         expr->text.find("vec") != std::string::npos);
    double finest = 0;
    for (const Expr& part :
         isWrapper || expr->kind == ExprKind::Tuple ? std::span(expr->children) : std::span<const Expr>()) {
        const double unit = typedUnit(args, &part, depth + 1);
        finest = unit > 0 && (finest == 0 || unit < finest) ? unit : finest;
    }
    return finest;
}

void readTypedUnits(const Args& args, size_t index, Click& click) {
    const Expr* ray = resolved(args, args.source(2));
    if (ray != nullptr && ray->kind == ExprKind::List) ray = resolved(args, &ray->children[index]);
    if (ray == nullptr || ray->kind != ExprKind::Call || ray->text != "ray" || ray->children.size() != 2) return;
    const size_t origin = ray->children[0].role == "direction" || ray->children[1].role == "origin" ? 1 : 0;
    click.originUnit = typedUnit(args, &ray->children[origin]);
    click.directionUnit = typedUnit(args, &ray->children[1 - origin]);
}

std::vector<Click> clicksOf(const Args& args) {
    const std::vector<Value> mice = itemsOf(args, 1);
    const std::vector<Value> made = itemsOf(args, 2);
    if (mice.size() != made.size())
        Args::fail(2, fmt::format("there are {} rays for {} clicks", made.size(), mice.size()),
                   "give one ray for each click");
    std::vector<Click> clicks(mice.size());
    for (size_t i = 0; i < clicks.size(); ++i) {
        if (const auto* undefined = std::get_if<Undefined>(&mice[i])) throw *undefined;
        if (!takes::pixel.accepts(mice[i]))
            Args::fail(1, fmt::format("a click is (x, y), but this is {}", describeType(mice[i])),
                       "write it like (412, 230)");
        clicks[i].mouse = positionOf(mice[i]).value_or(glm::dvec3());
        const auto* undefined = std::get_if<Undefined>(&made[i]);
        const auto form = shapeIn(made[i]) != nullptr ? worldForm(*shapeIn(made[i])) : std::nullopt;
        if (undefined != nullptr) {
            if (!undefined->cause->rayOrigin) throw *undefined;
            clicks[i].origin = undefined->cause->rayOrigin.value_or(glm::dvec3());
        } else if (const auto* ray = form ? std::get_if<Linear>(&*form) : nullptr;
                   ray != nullptr && ray->direction != glm::dvec3(0)) {
            clicks[i].origin = ray->origin;
            clicks[i].direction = ray->direction;
        } else {
            Args::fail(2, fmt::format("this must be a ray, but is {}", describeType(made[i])),
                       "write ray(origin, direction)");
        }
        readTypedUnits(args, i, clicks[i]);
    }
    return clicks;
}

std::optional<HitReport> reportOf(const Args& args) {
    if (args.has(3) != args.has(4))
        throw CallError{"'target' and 'hit' go together",
                        "give the shape, and the t or the false that your test gave for it"};
    if (!args.has(3)) return std::nullopt;
    HitReport report;
    for (const Value& item : itemsOf(args, 3)) {
        if (const auto* undefined = std::get_if<Undefined>(&item)) throw *undefined;
        if (shapeIn(item) == nullptr)
            Args::fail(3, fmt::format("a target must be a shape, but this is {}", describeType(item)),
                       "give a shape, or a list of them");
        report.targets.push_back(*shapeIn(item));
    }
    const auto* t = std::get_if<Number>(&args[4]);
    report.hit = t != nullptr ? std::isfinite(t->value) : typeOf(args[4]) == Type::Truth && args.get<bool>(4);
    if (t != nullptr) report.t = t->value;
    report.unit = typedUnit(args, args.source(4));
    return report;
}

Value diagnosisValue(const Args& args) {
    const Camera& camera = *cameraIn(args[0]);
    const std::vector<Click> clicks = clicksOf(args);
    args.host().budget().spend(200'000 + 5000 * clicks.size());
    JudgedClicks judged{camera, {}};
    std::vector<Value> expected;
    std::vector<Value> pixelsHit;
    Value error = angleValue(0);
    for (const Click& click : clicks) {
        expected.push_back(
            rayValue(camera, click.mouse, {NumberMode::Float64, expected.empty() ? args.arithmetic().steps : nullptr}));
        if (typeOf(expected.back()) == Type::Undefined) return expected.back();
        const Linear right = std::get<Linear>(shapeIn(expected.back())->form);
        judged.clicks.push_back(
            {click.mouse, right,
             click.direction ? std::optional(Linear::ray(click.origin, *click.direction)) : std::nullopt});
        const auto angle =
            click.direction ? angleBetween(toVector(*click.direction), toVector(right.direction)) : std::nullopt;
        if (!angle) error = Undefined("the ray has no direction");
        else if (const auto* worst = std::get_if<Number>(&error); worst != nullptr && *angle > worst->value)
            error = angleValue(*angle);

        // A perspective ray belongs to the pixel with its direction; an orthographic one, or one with none, to the
        // pixel at its origin.
        const ScreenPoint seen =
            toScreen(camera, camera.isPerspective && click.direction
                                 ? right.origin + glm::normalize(*click.direction) * (1 + glm::length(right.origin))
                                 : click.origin);
        pixelsHit.push_back(seen.ndc ? Value(Vector{seen.pixel.x, seen.pixel.y})
                                     : Undefined("the ray runs level with the picture"));
    }
    const Diagnosis found = diagnose(camera, clicks, reportOf(args));
    for (JudgedClick& click : judged.clicks) click.wrong = found.ok ? std::nullopt : click.wrong;

    std::vector<std::string_view> causes;
    for (const Cause& cause : found.causes) causes.push_back(cause.id);
    std::vector<Value> alternatives;
    for (const auto& ids : found.alternatives) alternatives.push_back(listOfTexts(ids));
    const auto perClick = [&](std::vector<Value> values) {
        return typeOf(args[1]) == Type::List ? Value(share(List(std::move(values)))) : values[0];
    };
    return share(Record{"diagnosis",
                        {{"ok", found.ok},
                         {"causes", listOfTexts(causes)},
                         {"fix", found.advice},
                         {"error", error},
                         {"pixel", perClick(pixelsHit)},
                         {"expected", perClick(expected)},
                         {"alternatives", share(List(std::move(alternatives)))},
                         {"hidden", listOfTexts(found.hidden)},
                         {"next_click", found.nextClick ? Value(Vector{found.nextClick->x, found.nextClick->y})
                                                        : Undefined("no further click is needed to judge the ray")},
                         {"remarks", listOfTexts(remarksOn(camera))}},
                        std::move(judged)});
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
        {"diagnose",
         {{"camera", takes::camera},
          {"mouse", pixels},
          {"ray", rays},
          {"target", targets, {}, true},
          {"hit", answer, {}, true}},
         "Judges the ray that your code made of a click, and names the mistake.",
         "diagnose(camera(mat4(1), perspective(90°, 1, 1, 9), (0, 0, 600, 600)), (500, 150), ray((0, 0, 0), (2 / 3, -1 "
         "/ 2, -1))).causes",
         diagnosisValue},
        {"mistake",
         {{"camera", takes::camera}, {"mouse", takes::pixel}, {"id", takes::text}},
         "The ray that a known mistake would give.",
         "mistake(camera(mat4(1), perspective(90°, 1, 1, 9), (0, 0, 600, 600)), (300, 0), \"y-flip\").direction",
         mistakenRay},
    };
}

} // namespace vecscope
