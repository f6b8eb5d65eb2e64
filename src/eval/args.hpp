#pragma once

#include "eval/budget.hpp"
#include "language/syntax.hpp"
#include "system/files.hpp"
#include "value/value.hpp"

/// What the function of a built-in is given, and how it complains.
namespace vecscope {

/// A built-in's complaint about its call, or about one argument.
struct CallError {
    std::string message;
    std::string suggestion = {};
    std::optional<size_t> argument = {};
    bool marksWholeCall = false; ///< The suggestion says what to write in place of the call.
};

/// What built-ins may ask of the evaluation that calls them.
class Host {
public:
    Host() = default;
    Host(const Host&) = delete;
    Host& operator=(const Host&) = delete;
    virtual ~Host() = default;

    [[nodiscard]] virtual NumberMode mode() const = 0;
    virtual Budget& budget() = 0;
    virtual void warn(const Expr* culprit, std::string message, std::string suggestion) = 0;
    [[nodiscard]] virtual std::string_view sourceOf(const Expr& expr) const = 0;

    /// The expression that defines a name, or null for anything else.
    [[nodiscard]] virtual const Expr* definitionOf(const Expr& name) const = 0;

    /// What an expression gave some frames earlier in a recording. None where it failed, or there is no such frame.
    virtual std::optional<Value> earlierValueOf(const Expr& expr, size_t framesBack) = 0;

    /// The next of the line's random numbers. They depend only on the scene's seed and on the line's name.
    virtual std::uint64_t draw() = 0;

    /// Finds a data file, and has the line evaluated again when that file changes.
    virtual std::filesystem::path dataFile(const std::string& name) = 0;
};

/// The expression itself, or for a name the expression that defines it, through any further names. Null if there is
/// none, and for null.
[[nodiscard]] const Expr* throughNames(const Host& host, const Expr* expr);

struct Argument {
    const Value* value = nullptr; ///< Null for an optional one that was left out.
    const Expr* source = nullptr; ///< Null where it was not written as such.
    const Expr* owner = nullptr;  ///< The same, or for an item of a list that is mapped over, that list's.
};

/// A call's arguments, in the order of the parameters and already of the types that they take.
class Args {
public:
    Args(Host& host, std::span<const Argument> arguments, std::vector<Step>* steps)
        : host_(host), arguments_(arguments), steps_(steps) {}

    [[nodiscard]] size_t size() const { return arguments_.size(); }
    [[nodiscard]] bool has(size_t i) const { return arguments_[i].value != nullptr; }
    [[nodiscard]] const Value& operator[](size_t i) const { return *arguments_[i].value; }
    [[nodiscard]] const Expr* source(size_t i) const { return arguments_[i].source; }

    [[nodiscard]] const Expr* owner(size_t i) const { return arguments_[i].owner; }

    template <class T> [[nodiscard]] const T& get(size_t i) const { return std::get<T>((*this)[i]); }
    [[nodiscard]] double number(size_t i) const { return get<Number>(i).value; }
    [[nodiscard]] const Matrix& matrix(size_t i) const { return *get<Ref<Matrix>>(i); }
    [[nodiscard]] const Shape& shape(size_t i) const { return get<Ref<ShapeValue>>(i)->shape; }
    [[nodiscard]] const List& list(size_t i) const { return *get<Ref<List>>(i); }
    [[nodiscard]] glm::dvec3 vec3(size_t i) const { return toVec3(vector(i)); }

    /// Of a vector or a point.
    [[nodiscard]] Vector vector(size_t i) const;

    /// Two vectors made equally long: a 2D one meets a 3D one with z = 0.
    [[nodiscard]] std::pair<Vector, Vector> vectors(size_t i, size_t k) const;

    /// These fail for a negative number.
    [[nodiscard]] size_t count(size_t i) const;
    [[nodiscard]] double length(size_t i) const;

    /// Throws the Undefined of an undefined item.
    [[nodiscard]] std::vector<glm::dvec3> positions(size_t i) const;

    [[nodiscard]] Host& host() const { return host_; }
    [[nodiscard]] NumberMode mode() const { return host_.mode(); }
    [[nodiscard]] Arithmetic arithmetic() const { return {mode(), steps_}; }
    [[nodiscard]] bool explaining() const { return steps_ != nullptr; }

    /// For a long loop whose length the row's cost cannot foresee. Throws once the budget is spent or the evaluation is
    /// cancelled.
    void checkpoint(double comingSteps) const { host_.budget().spend(comingSteps); }

    /// The argument as it was written, for messages.
    [[nodiscard]] std::string nameOf(size_t i) const;

    /// "a has length 0", for the argument and `predicate`.
    [[nodiscard]] Undefined undefined(size_t i, std::string_view predicate) const;

    [[noreturn]] static void fail(size_t i, std::string message, std::string suggestion);

private:
    Host& host_;
    std::span<const Argument> arguments_;
    std::vector<Step>* steps_;
};

} // namespace vecscope
