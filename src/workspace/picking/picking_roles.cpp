// A program prints its camera and its ray under names of its own, and the picking form has to know which is which.
//
// Each role is filled by the first rule, of a list that runs from sure to doubtful, that any value still free passes.
// The rules go first by the words of a name, such as "rayDir", and then by the numbers: a view matrix is rigid, a
// perspective matrix ends in 0, and a direction has unit length. A value that no rule takes is reported as unused.
#include "workspace/picking/picking_roles.hpp"

#include "base/hypotenuse.hpp"
#include "language/syntax.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cctype>
#include <cmath>
#include <set>

namespace vecscope {
namespace {

using PrintedKind = PrintedValue::Kind;
using Stems = std::initializer_list<std::string_view>;

void collectLiterals(const Expr& expr, std::vector<const Expr*>& literals) {
    if (expr.kind == Expr::Kind::Number ||
        (expr.kind == Expr::Kind::Name && (expr.text == "nan" || expr.text == "inf")))
        literals.push_back(&expr);
    for (const Expr& child : expr.children) collectLiterals(child, literals);
}

/// "rayDir" and "RAY_DIR" both give "ray" and "dir".
std::vector<std::string> wordsOfName(std::string_view name) {
    std::vector<std::string> words(1);
    bool followsLowercase = false;
    for (const char byte : name) {
        const auto c = static_cast<unsigned char>(byte);
        if ((std::isalpha(c) == 0 || (followsLowercase && std::isupper(c) != 0)) && !words.back().empty())
            words.emplace_back();
        if (std::isalpha(c) != 0) words.back() += static_cast<char>(std::tolower(c));
        followsLowercase = std::islower(c) != 0;
    }
    return words;
}

/// A printed value, taken apart.
struct Candidate {
    const PrintedValue* value = nullptr;
    std::vector<std::string> words;
    std::vector<std::string> texts; ///< Of its numbers, with their digits.
    std::vector<double> numbers;
    bool isTaken = false;

    explicit Candidate(const PrintedValue& printed) : value(&printed), numbers(numbersIn(printed.expression)) {
        if (printed.isNamed) words = wordsOfName(printed.name);
        const Statement statement = parseStatement(printed.expression);
        std::vector<const Expr*> literals;
        if (statement.value) collectLiterals(*statement.value, literals);
        for (const Expr* literal : literals) texts.emplace_back(literal->span.in(statement.text));
    }

    /// A stem of up to three letters must be a whole word; a longer one may be part of a word.
    [[nodiscard]] bool says(Stems stems) const {
        return std::ranges::any_of(words, [&](const std::string& word) {
            return std::ranges::any_of(stems, [&](std::string_view stem) {
                return stem.size() > 3 ? word.find(stem) != std::string::npos : word == stem;
            });
        });
    }
    [[nodiscard]] bool isMatrix() const { return value->kind == PrintedKind::Matrix && numbers.size() == 16; }
    [[nodiscard]] bool isScalar() const { return value->kind == PrintedKind::Number; }
    [[nodiscard]] bool isVector(size_t least, size_t most) const {
        return (value->kind == PrintedKind::Vector || value->kind == PrintedKind::Quaternion) &&
               numbers.size() >= least && numbers.size() <= most;
    }
    [[nodiscard]] bool isUnit(size_t first = 0) const {
        return std::abs(hypotenuse(numbers[first], numbers[first + 1], numbers[first + 2]) - 1) < 0.01;
    }

    /// The numbers from `first` on, as a vector. The importer writes a quaternion's w first, so that is put back.
    [[nodiscard]] std::string part(size_t count, size_t first = 0) const {
        std::vector<std::string> ordered = texts;
        if (value->kind == PrintedKind::Quaternion) std::rotate(ordered.begin(), ordered.begin() + 1, ordered.end());
        return fmt::format("({})", fmt::join(std::span(ordered).subspan(first, count), ", "));
    }
};

/// Goes through the roles twice: first by names, and then for those still empty by what the numbers look like.
class RoleMatcher {
public:
    explicit RoleMatcher(std::span<const PrintedValue> values) : candidates_(values.begin(), values.end()) {}

    PrintedClick match(std::vector<std::string>& unused) {
        matchMatrices();
        matchScreen();
        matchRay();
        matchHit();
        for (const Candidate& c : candidates_) {
            if (!c.isTaken && std::ranges::count(unused, c.value->name) == 0) unused.push_back(c.value->name);
        }
        return click_;
    }

private:
    using C = const Candidate&;

    template <class Test> const Candidate* take(const Test& test) {
        const auto found = std::ranges::find_if(candidates_, [&](C c) { return !c.isTaken && test(c); });
        if (found == candidates_.end()) return nullptr;
        found->isTaken = true;
        return &*found;
    }

    /// Takes the whole value, or with a count that many of its numbers.
    template <class Test> void fill(Role role, size_t count, const Test& test) {
        const Candidate* c = click_.values.contains(role) ? nullptr : take(test);
        if (c != nullptr)
            click_.values[role] = {count > 0 ? c->part(count) : c->value->expression, c->value->name,
                                   c->isMatrix() ? c->value->remark : ""};
    }

    /// Fills a role from two numbers that were printed apart, such as mouseX and mouseY.
    template <class First, class Second> void fillPair(Role role, const First& first, const Second& second) {
        const auto isFirst = [&](C c) { return c.isScalar() && first(c); };
        const auto isSecond = [&](C c) { return c.isScalar() && second(c); };
        if (click_.values.contains(role) || std::ranges::none_of(candidates_, isFirst) ||
            std::ranges::none_of(candidates_, isSecond))
            return;
        const Candidate* x = take(isFirst);
        const Candidate* y = take(isSecond);
        if (x != nullptr && y != nullptr)
            click_.values[role] = {fmt::format("({}, {})", x->value->expression, y->value->expression),
                                   x->value->name + ", " + y->value->name};
    }

    void matchMatrices() {
        const auto saysView = [](C c) { return c.says({"view", "v", "look"}); };
        const auto saysProjection = [](C c) { return c.says({"proj", "p", "persp", "ortho", "frustum", "clip"}); };
        const auto saysModel = [](C c) { return c.says({"model", "m", "world", "object", "transform"}); };
        // A product or an inverse would pass for the real thing, and every ray would then look wrong.
        const auto isPlain = [&](C c) {
            return c.isMatrix() && !c.says({"inv", "inverse", "vp", "pv", "mvp"}) &&
                   !(saysView(c) && saysProjection(c));
        };
        const auto spells = [](C c, Stems words) { return std::ranges::equal(c.words, words); };
        fill(Role::View, 0, [&](C c) {
            return c.isMatrix() &&
                   (spells(c, {"matrix", "world", "inverse"}) || spells(c, {"world", "to", "camera", "matrix"}) ||
                    spells(c, {"view", "from", "world"}));
        });
        fill(Role::Projection, 0, [&](C c) { return c.isMatrix() && spells(c, {"clip", "from", "view"}); });
        fill(Role::View, 0, [&](C c) { return isPlain(c) && saysView(c) && !c.says({"model", "world"}); });
        fill(Role::Projection, 0, [&](C c) { return isPlain(c) && saysProjection(c); });

        const auto isDiagonal = [](C c) { return c.numbers[1] == 0 && c.numbers[4] == 0; };
        const auto isRigid = [](C c) { return c.numbers[15] == 1 && c.isUnit(0) && c.isUnit(4) && c.isUnit(8); };
        fill(Role::Projection, 0,
             [&](C c) { return isPlain(c) && !saysModel(c) && isDiagonal(c) && c.numbers[15] == 0; });
        fill(Role::View, 0, [&](C c) {
            return isPlain(c) && !c.says({"model", "world", "object", "transform"}) && isRigid(c);
        });
        fill(Role::Projection, 0, [&](C c) { return isPlain(c) && !saysModel(c) && isDiagonal(c) && !isRigid(c); });

        fill(Role::Target, 0,
             [](C c) { return c.value->kind == PrintedKind::Box || c.value->kind == PrintedKind::Shape; });
        const auto target = click_.values.find(Role::Target);
        if (const Candidate* model =
                target != click_.values.end() ? take([&](C c) { return isPlain(c) && saysModel(c); }) : nullptr) {
            // A matrix with its translation in the last row is meant for row vectors.
            const bool isForRows = model->value->expression.starts_with('[') && model->numbers[3] == 0 &&
                                   model->numbers[7] == 0 && model->numbers[11] == 0 &&
                                   (model->numbers[12] != 0 || model->numbers[13] != 0 || model->numbers[14] != 0);
            const std::string& matrix = model->value->expression;
            target->second = {(isForRows ? "transpose(" + matrix + ")" : matrix) + " * " + target->second.expression,
                              model->value->name + " * " + target->second.source};
        }
    }

    void matchScreen() {
        if (const Candidate* depth = take([](C c) { return c.isVector(2, 2) && c.says({"depth"}); }))
            click_.depthFromZero = depth->numbers[0] == 0;
        const auto saysMouse = [](C c) {
            return c.says({"mouse", "cursor", "click", "pointer", "touch", "pixel", "client"}) &&
                   !c.says({"ndc", "size", "world"});
        };
        fill(Role::Viewport, 4, [](C c) { return c.isVector(4, 4) && c.says({"viewport", "vp", "rect"}); });
        fill(Role::Mouse, 2,
             [&](C c) { return (c.isVector(2, 2) || (c.isVector(3, 3) && c.numbers[2] == 0)) && saysMouse(c); });
        if (const Candidate* size = take([](C c) {
                return c.isVector(2, 2) && c.says({"viewport"}) && !c.says({"pos", "position", "origin", "offset"});
            }))
            click_.values.try_emplace(Role::Viewport,
                                      RoleValue{"(0, 0, " + size->part(2).substr(1), size->value->name});
        fill(Role::Window, 2, [](C c) {
            return c.isVector(2, 2) && c.says({"window", "win", "size", "resolution", "screen", "canvas"}) &&
                   !c.says({"pos", "position", "point"});
        });
        fillPair(
            Role::Mouse,
            [&](C c) {
                return c.says({"mx", "xpos", "mousex"}) || (saysMouse(c) && c.says({"x"}));
            },
            [&](C c) {
                return c.says({"my", "ypos", "mousey"}) ? c.words.size() == 1 : saysMouse(c) && c.says({"y"});
            });
        fillPair(
            Role::Window, [](C c) { return c.says({"width"}); }, [](C c) { return c.says({"height"}); });

        fill(Role::Viewport, 4, [](C c) {
            return c.isVector(4, 4) && c.value->kind == PrintedKind::Vector && c.numbers[2] >= 16 &&
                   std::abs(c.numbers[3]) >= 16;
        });
        fill(Role::Mouse, 2, [](C c) {
            return c.isVector(2, 2) && !c.says({"ndc", "size"}) && std::max(c.numbers[0], c.numbers[1]) > 1;
        });
    }

    void matchRay() {
        if (const Candidate* ray =
                take([](C c) { return c.value->kind == PrintedKind::Ray && c.numbers.size() == 6; })) {
            click_.values[Role::Origin] = {ray->part(3), ray->value->name};
            click_.values[Role::Direction] = {ray->part(3, 3), ray->value->name};
        }
        // A stage on the way to the world, or the camera's own axis, is not the ray.
        const auto isInWorld = [](C c) {
            return c.isVector(3, 4) &&
                   !c.says({"ndc", "nds", "clip", "view", "local", "object", "hit", "light", "sun", "up"});
        };
        const auto isOfCamera = [](C c) { return c.says({"cam", "camera", "eye", "look"}); };
        const auto saysOrigin = [](C c) {
            return c.says({"orig", "start", "from", "near", "ro", "o", "pos", "position"});
        };
        const auto saysDirection = [](C c) { return c.says({"dir", "direction", "raydir", "rd", "d"}); };
        fill(Role::Origin, 3, [&](C c) { return isInWorld(c) && saysOrigin(c) && c.says({"ray", "my", "rayorig"}); });
        fill(Role::Origin, 3, [&](C c) { return isInWorld(c) && saysOrigin(c) && !c.says({"pos", "position"}); });
        fill(Role::Direction, 3, [&](C c) { return isInWorld(c) && saysDirection(c) && !isOfCamera(c); });
        fill(Role::Origin, 3, [&](C c) {
            return isInWorld(c) && isOfCamera(c) && !saysDirection(c) &&
                   !c.says({"ray", "front", "forward", "target", "right", "look"});
        });
        if (const auto origin = click_.values.find(Role::Origin);
            origin != click_.values.end() && !click_.values.contains(Role::Direction)) {
            if (const Candidate* end = take([&](C c) { return isInWorld(c) && c.says({"far", "end", "to"}); }))
                click_.values[Role::Direction] = {end->part(3) + " - " + origin->second.expression,
                                                  end->value->name + " − " + origin->second.source};
        }
        fill(Role::Direction, 3, [&](C c) { return isInWorld(c) && c.says({"ray"}) && !isOfCamera(c); });

        fill(Role::Direction, 3, [](C c) { return c.isVector(3, 3) && !c.value->isNamed && c.isUnit(); });
        fill(Role::Origin, 3, [](C c) { return c.isVector(3, 3) && !c.value->isNamed; });
    }

    void matchHit() {
        fill(Role::Hit, 0, [](C c) {
            return c.isScalar() && c.says({"t", "hit", "dist", "thit"}) &&
                   !c.says({"max", "far", "count", "id", "index"});
        });
        fill(Role::Normal, 3, [](C c) { return c.isVector(3, 3) && c.says({"normal", "n"}); });
    }

    std::vector<Candidate> candidates_;
    PrintedClick click_;
};

} // namespace

std::vector<double> numbersIn(const std::string& expression) {
    const Statement statement = parseStatement(expression);
    std::vector<const Expr*> literals;
    if (statement.value) collectLiterals(*statement.value, literals);
    std::vector<double> numbers;
    for (const Expr* literal : literals) numbers.push_back(literal->kind == Expr::Kind::Number ? literal->number : NAN);
    return numbers;
}

MatchedValues matchRoles(std::span<const PrintedValue> values) {
    MatchedValues matched;
    std::set<std::string_view> seen;
    size_t first = 0;
    for (size_t i = 0; i <= values.size(); ++i) {
        if (i < values.size() && seen.insert(values[i].name).second) continue;
        PrintedClick click = RoleMatcher(values.subspan(first, i - first)).match(matched.unused);
        if (!click.values.empty()) matched.clicks.push_back(std::move(click));
        first = i;
        if (i < values.size()) seen = {values[i].name};
    }
    return matched;
}

} // namespace vecscope
