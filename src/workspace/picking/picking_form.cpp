#include "workspace/picking/picking_form.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace vecscope {
namespace {

constexpr std::array allRoles{Role::View,  Role::Projection, Role::Viewport,  Role::Window, Role::Target,
                              Role::Mouse, Role::Origin,     Role::Direction, Role::Hit,    Role::Normal};
constexpr std::array cameraRoles{Role::View, Role::Projection, Role::Viewport};
constexpr std::array rayRoles{Role::Mouse, Role::Origin, Role::Direction};
constexpr std::string_view exampleBox = "translate((2, 1.4, 0)) * aabb((-1, -1, -1), (1, 1, 1))";
constexpr size_t mostFormClicks = 200;

bool belongsToClick(Role role) { return role >= Role::Mouse; }

/// What stands in a list for a click that has no such value.
std::string_view placeholderFor(Role role) { return role == Role::Normal ? "(0, 0, 0)" : "[]"; }

std::string_view styleFor(Role role) {
    if (role == Role::Target) return " {color: blue}";
    return belongsToClick(role) || role == Role::Window ? " {hidden: true}" : "";
}

std::string conventionArgumentOf(const Convention& convention) {
    return convention.name == openGl.name ? "" : fmt::format(", convention: \"{}\"", convention.name);
}

bool isCallWith(const Statement& statement, std::string_view function, std::string_view firstArgument) {
    const auto& call = statement.value;
    return call && call->kind == Expr::Kind::Call && call->text == function && !call->children.empty() &&
           call->children[0].kind == Expr::Kind::Name && call->children[0].text == firstArgument;
}

} // namespace

std::string_view PickingForm::nameOf(Role role) {
    constexpr std::array<std::string_view, allRoles.size()> names{
        "V", "P", "viewport", "window", "target", "mouse", "my_origin", "my_direction", "my_hit", "my_normal"};
    return names.at(static_cast<size_t>(role));
}

PickingForm::PickingForm(std::string_view scene, size_t frame) : scene_(scene) {
    const auto source = std::make_shared<const Source>(Source{"", scene_, {}});
    Outline outline;
    outline.extend(scene);
    for (const Outline::Entry& entry : outline.entriesOf(std::min(frame, outline.frameCount() - 1))) {
        const Heading heading = headingAt(scene, entry.span.begin);
        const std::string_view name = heading.name.in(scene);
        const std::string_view text = entry.span.in(scene);
        const bool isOfForm = name == "cam" || std::ranges::count(allRoles, name, nameOf) > 0;
        if (heading.kind != Statement::Kind::Definition ||
            (!isOfForm && text.find("diagnose") == std::string_view::npos))
            continue;
        const auto statement = std::make_shared<const Statement>(parseStatement(text));
        if (verdictName_.empty() && isCallWith(*statement, "diagnose", "cam") &&
            text.find("my_direction") != std::string_view::npos)
            verdictName_ = name;
        definitions_[std::string(name)] = {{statement, source, entry.span.begin, entry.line},
                                           std::string(statement->value ? statement->value->span.in(text) : "")};
    }
    for (const Role role : allRoles) {
        const Definition* found = definitionOf(nameOf(role));
        if (found == nullptr || found->expression.empty()) continue;
        const Statement& statement = *found->line.statement;
        if (!belongsToClick(role)) {
            shared_[role] = {found->expression};
            continue;
        }
        const auto items = statement.value->kind == Expr::Kind::List ? std::span(statement.value->children)
                                                                     : std::span(&*statement.value, 1);
        clicks_.resize(std::max(clicks_.size(), items.size()));
        for (size_t i = 0; i < items.size(); ++i) {
            const std::string_view item = items[i].span.in(statement.text);
            if (item != placeholderFor(role)) clicks_[i][role] = {std::string(item)};
        }
        isExample_ = isExample_ || std::ranges::count(statement.valueReferences, "mistake", &Reference::name) > 0;
    }
}

const PickingForm::Definition* PickingForm::definitionOf(std::string_view name) const {
    const auto found = definitions_.find(name);
    return found != definitions_.end() ? &found->second : nullptr;
}

std::string PickingForm::expression(Role role, size_t click) const {
    if (belongsToClick(role) && click >= clicks_.size()) return {};
    const Values& values = belongsToClick(role) ? clicks_[click] : shared_;
    return values.contains(role) ? values.at(role).expression : "";
}

/// Whether the scene has a `cam` that is not made of the form's values.
bool PickingForm::hasOwnCamera() const {
    const Definition* camera = definitionOf("cam");
    return camera != nullptr && !std::ranges::all_of(cameraRoles, [&](Role role) {
               return std::ranges::count(camera->line.statement->valueReferences, nameOf(role), &Reference::name) > 0;
           });
}

std::vector<Role> PickingForm::missing() const {
    std::vector<Role> roles;
    for (const Role role : cameraRoles) {
        if (!shared_.contains(role) && !hasOwnCamera()) roles.push_back(role);
    }
    for (const Role role : rayRoles) {
        if (clicks_.empty() || !std::ranges::all_of(clicks_, [&](const Values& click) { return click.contains(role); }))
            roles.push_back(role);
    }
    return roles;
}

void PickingForm::addExample(const Convention& convention) {
    const std::string argument = conventionArgumentOf(convention);
    if (definitions_.empty() && scene_.find_first_not_of(" \t\r\n") == std::string::npos)
        shared_[Role::Target] = {std::string(exampleBox)};
    shared_.insert({{Role::View, {fmt::format("look_at((2, 3, 9), (0, 0.5, 0), (0, 1, 0){})", argument)}},
                    {Role::Projection, {fmt::format("perspective(45°, 800 / 600, 0.1, 100{})", argument)}},
                    {Role::Viewport, {"(0, 0, 800, 600)"}}});
    clicks_ = {{{Role::Mouse, {"(560, 190)"}},
                {Role::Origin, {"mistake(cam, mouse, \"y-flip\").origin"}},
                {Role::Direction, {"mistake(cam, mouse, \"y-flip\").direction"}}}};
    isExample_ = true;
}

void PickingForm::dropExample() {
    if (!std::exchange(isExample_, false)) return;
    clicks_.clear();
    // A matrix that the user has put in by hand is written out in numbers.
    std::erase_if(shared_, [](const auto& entry) {
        const std::string& text = entry.second.expression;
        return entry.first == Role::Viewport || text.starts_with("look_at(") || text.starts_with("perspective(") ||
               text == exampleBox;
    });
}

void PickingForm::set(Role role, size_t click, RoleValue value) {
    dropExample();
    click = std::min(click, clicks_.size());
    if (belongsToClick(role) && click == clicks_.size()) clicks_.emplace_back();
    Values& values = belongsToClick(role) ? clicks_[click] : shared_;
    if (value.expression.empty()) values.erase(role);
    else values[role] = std::move(value);
    std::erase_if(clicks_, [](const Values& left) { return left.empty(); });
}

bool PickingForm::add(const PrintedClick& printed) {
    dropExample();
    Values click;
    Values shared;
    for (const auto& [role, value] : printed.values) (belongsToClick(role) ? click : shared)[role] = value;
    if (const auto window = shared.find(Role::Window); window != shared.end() && !shared_.contains(Role::Viewport))
        shared.try_emplace(Role::Viewport, RoleValue{"(0, 0, " + window->second.expression.substr(1)});

    // Clicks can be judged together only if they share their camera, and hits only if they share their target.
    const bool hasHits = std::ranges::any_of(clicks_, [](const Values& old) { return old.contains(Role::Hit); });
    const bool hasRay = click.contains(Role::Direction);
    bool hasChanged = false;
    for (const auto& [role, value] : shared) {
        const bool differs =
            shared_.contains(role) && numbersIn(shared_[role].expression) != numbersIn(value.expression);
        hasChanged = hasChanged || (differs && (role != Role::Target || hasHits));
        shared_[role] = value;
    }
    const bool dropsClicks = hasChanged && hasRay && !clicks_.empty();
    if (dropsClicks) clicks_.clear();
    if (click.empty()) return dropsClicks;

    const auto has = [](const Values& values) { return [&values](Role role) { return values.contains(role); }; };
    const bool startsClick = clicks_.empty() || (std::ranges::all_of(rayRoles, has(clicks_.back())) &&
                                                 std::ranges::any_of(rayRoles, has(click)));
    if (startsClick) clicks_.emplace_back();
    for (const auto& [role, value] : click) clicks_.back()[role] = value;
    // A click that comes again is taken to be the same click with the code changed.
    const std::vector<double> mouse = numbersIn(expression(Role::Mouse, clicks_.size() - 1));
    for (size_t i = clicks_.size() - 1; i-- > 0;) {
        if (numbersIn(expression(Role::Mouse, i)) == mouse) removeClick(i);
    }
    if (clicks_.size() > mostFormClicks) removeClick(0);
    return dropsClicks;
}

void PickingForm::removeClick(size_t click) {
    if (click < clicks_.size()) clicks_.erase(clicks_.begin() + static_cast<std::ptrdiff_t>(click));
}

std::string PickingForm::wholeExpression(Role role) const {
    if (!belongsToClick(role) || clicks_.size() <= 1) return expression(role, 0);
    std::vector<std::string> items;
    for (const Values& click : clicks_)
        items.emplace_back(click.contains(role) ? click.at(role).expression : placeholderFor(role));
    if (std::ranges::count(items, placeholderFor(role)) == std::ssize(items)) return {};
    const bool isLong = role == Role::Origin || role == Role::Direction || role == Role::Normal;
    return fmt::format("[{}]", fmt::join(items, isLong ? ",\n " : ", "));
}

std::vector<Edit> PickingForm::edits(const Convention& convention) const {
    std::vector<Edit> edits;
    std::string added;
    const auto write = [&](std::string_view name, const std::string& expression, std::string_view style,
                           const std::string& remark = {}) {
        const Definition* old = definitionOf(name);
        if (expression == (old != nullptr ? old->expression : "")) return;
        if (expression.empty()) return edits.push_back(removal(old->line));
        const std::string line =
            PrintedValue{.name = std::string(name), .expression = expression, .remark = remark}.line();
        if (old == nullptr) {
            added += fmt::format("{}{}\n", line, style);
            return;
        }
        const Statement& statement = *old->line.statement;
        edits.push_back({old->line.span(), statement.styleSpan
                                               ? fmt::format("{} {}", line, statement.styleSpan->in(statement.text))
                                               : line});
    };
    for (const Role role : allRoles)
        write(nameOf(role), wholeExpression(role), styleFor(role),
              shared_.contains(role) ? shared_.at(role).remark : "");

    if (std::ranges::all_of(cameraRoles, [&](Role role) { return shared_.contains(role); })) {
        write("cam",
              fmt::format("camera(V, P, viewport: viewport{}{})",
                          shared_.contains(Role::Window) ? ", window: window" : "", conventionArgumentOf(convention)),
              " {color: gray}");
    } else if (!hasOwnCamera()) {
        write("cam", "", "");
    }
    std::string answers;
    if (!wholeExpression(Role::Hit).empty()) answers += ", hit: my_hit";
    if (!wholeExpression(Role::Normal).empty()) answers += ", normal: my_normal";
    const std::string verdict =
        fmt::format("diagnose(cam, mouse, ray(my_origin, my_direction){})",
                    shared_.contains(Role::Target) && !answers.empty() ? ", target: target" + answers : "");
    write(verdictName_.empty() ? unusedName(scene_, "verdict") : verdictName_, missing().empty() ? verdict : "", "");
    if (!added.empty()) edits.push_back(addition(scene_, added));
    return edits;
}

} // namespace vecscope
