#pragma once

#include "eval/evaluation.hpp"
#include "eval/interpreter/call.hpp"

namespace vecscope {

class FormulaCompiler;

/// The steps of a call, with what is needed to name them.
struct RecordedCall : CallSteps {
    const Line* line = nullptr; ///< Whose text the call is in: another line's, inside a function.
    Span span;
};

/// A line needs another that has an error. That one has the message.
struct FailedDependency {};

/// A name that stands for a value, whatever the scene calls by it.
struct BoundName {
    std::string name;
    Value value;
};

/// Evaluates the expressions of one line, whose dependencies have been evaluated.
/// Throws Problem for an error, and FailedDependency and Cancelled.
class Interpreter final : public Host {
public:
    Interpreter(const Evaluation& evaluation, const Line& line, Budget& budget, Outcome& outcome,
                std::vector<RecordedCall>* working = nullptr);

    Value evaluate(const Expr& expr, Derivation* derivation = nullptr);

    /// With these names as the only locals.
    Value evaluateWith(const Expr& expr, std::span<const BoundName> names);

    /// Notes what the names in an expression, or in a list of them, are used as.
    void noteUse(const Expr& expr, Use use);

    [[nodiscard]] NumberMode mode() const override { return mode_.value_or(evaluation_.options.mode); }
    Budget& budget() override { return budget_; }
    void warn(const Expr* culprit, std::string message, std::string suggestion) override;
    [[nodiscard]] std::string_view sourceOf(const Expr& expr) const override {
        return expr.span.in(reading_->statement->text);
    }
    [[nodiscard]] const Expr* definitionOf(const Expr& name) const override;
    std::optional<Value> earlierValueOf(const Expr& expr, size_t framesBack) override;
    std::uint64_t draw() override;
    std::filesystem::path dataFile(const std::string& name) override;

private:
    /// Longer literals and chains get no handles or marks.
    static constexpr size_t mostRecordedOperands = 256;

    /// A function's parameter, or the variable of a `for`.
    struct Local {
        std::string_view name;
        Value value;
        size_t version = 0; ///< Each value that any local takes has its own.
    };

    /// The value of a part that need not be computed again while a local keeps its version.
    struct Kept {
        std::optional<Value> value;
        size_t version = 0;
        NumberMode mode = NumberMode::Float64;
        size_t bytesHeld = 0;
    };

    Value invariant(const Expr& expr);
    Value dispatch(const Expr& expr, Derivation* derivation);
    Value name(const Expr& expr);
    Value tuple(const Expr& expr, Derivation* derivation);
    Value list(const Expr& expr, Derivation* derivation);
    void comprehend(const Expr& expr, size_t clause, ListBuilder& builder);
    Value interpolated(const Expr& expr);
    Value call(const Expr& expr, Derivation* derivation);
    Value callFunction(const Line& function, const Expr& expr, std::span<const WrittenArgument> given);
    Value callNamed(std::string_view function, const Expr& expr, Span blamed, std::span<WrittenArgument> given,
                    Derivation* derivation);
    Value equation(const Expr& expr);
    Value parametricShape(const Expr& expr, Derivation* derivation);
    FormulaCompiler compilerFor(const Expr& formula, std::span<const std::string> variables);
    Value chain(const Expr& expr, Derivation* derivation);
    Value field(const Expr& expr, const Value& owner);
    Value index(const Expr& expr, Derivation* derivation);
    Value item(const Expr& expr, const Value& owner, const Value& position);
    Value matrixLiteral(const Expr& expr, Derivation* derivation);
    Value identity(const Expr& name);
    [[nodiscard]] bool needsIdentitySize(const Expr& expr) const;
    /// The size that an I within `child` takes from the child's neighbours. `before` is what a chain has come to so
    /// far.
    std::optional<size_t> identitySizeIn(const Expr& parent, const Expr& child, const Value* before = nullptr);
    Value literal(const Expr& expr, const Value& value);
    Value operand(const Expr& expr, Derivation* parent);
    [[nodiscard]] const Value* local(std::string_view name) const;

    const Evaluation& evaluation_;
    const Line& line_;
    const Line* reading_; ///< The line whose text is being evaluated.
    Budget& budget_;
    Outcome& outcome_;
    std::vector<RecordedCall>* working_;
    std::vector<Local> locals_;
    size_t lastVersion_ = 0;
    std::unordered_map<const Expr*, Kept> kept_;
    size_t firstVisibleLocal_ = 0;
    size_t depth_ = 0;
    std::optional<NumberMode> mode_; ///< Within in_numbers().
    std::optional<size_t> identitySize_;
    std::optional<Span> callSite_; ///< Within a function: the line's own call, to which problems are reported.
    Span current_;
    std::uint64_t draws_ = 0;
    bool isInTask_ = false; ///< A student may well make a test undefined, which is then no cause for a warning.
};

} // namespace vecscope
