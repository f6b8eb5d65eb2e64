#pragma once

#include "language/edits.hpp"
#include "picking/conventions.hpp"
#include "workspace/picking/picking_roles.hpp"

namespace vecscope {

/// The picking form as a scene holds it: a definition for each role, in which those of several clicks are lists, and
/// a camera and a verdict that are made of them. It is read from the text, changed, and written back as edits.
class PickingForm {
public:
    explicit PickingForm(std::string_view scene, size_t frame = SIZE_MAX);

    /// The name that a role has in the scene.
    [[nodiscard]] static std::string_view nameOf(Role role);

    /// Empty if the role has no value. The click does not matter to a role of the camera.
    [[nodiscard]] std::string expression(Role role, size_t click) const;
    [[nodiscard]] size_t clickCount() const { return clicks_.size(); }

    /// Whether the ray is one that mistake() made up, so that the values are an example's and not the user's.
    [[nodiscard]] bool isExample() const { return isExample_; }

    /// The roles without which there can be no verdict.
    [[nodiscard]] std::vector<Role> missing() const;

    /// Gives the empty roles the values of an example.
    void addExample(const Convention& convention);

    /// Sets one role, or empties it. `click` may be one past the last. Any values of an example are dropped first.
    void set(Role role, size_t click, RoleValue value);

    /// Adds a click, or completes the last. True if the camera or the target changed, so that earlier clicks were
    /// dropped.
    bool add(const PrintedClick& printed);
    void removeClick(size_t click);

    /// The edits that take the scene that was read to this state. There is a verdict only if nothing is missing.
    [[nodiscard]] std::vector<Edit> edits(const Convention& convention) const;

private:
    using Values = std::map<Role, RoleValue>;

    struct Definition {
        SourceLine line;
        std::string expression;
    };

    void dropExample();
    [[nodiscard]] const Definition* definitionOf(std::string_view name) const;
    [[nodiscard]] std::string wholeExpression(Role role) const;
    [[nodiscard]] bool hasOwnCamera() const;

    std::string scene_;
    std::map<std::string, Definition, std::less<>> definitions_;
    std::string verdictName_;
    Values shared_; ///< The camera's values, and the target.
    std::vector<Values> clicks_;
    bool isExample_ = false;
};

} // namespace vecscope
