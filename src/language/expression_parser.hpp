#pragma once

#include "language/lexer.hpp"
#include "language/syntax.hpp"

namespace vecscope {

/// Recursive descent over one statement's text. Throws a Problem at the first syntax error.
class ExpressionParser {
public:
    explicit ExpressionParser(std::string_view text, size_t start = 0, size_t depth = 0,
                              const SceneContext* context = nullptr);

    Expr expression();

    /// Two expressions with '=' between them.
    Expr equation();

    /// `key: value`, where live values in texts count.
    Expr styleEntry();

    [[nodiscard]] const Token& current() const { return current_; }
    [[nodiscard]] Token lookAhead() const;
    [[nodiscard]] size_t consumedEnd() const { return consumedEnd_; }
    Token advance();
    bool accept(std::string_view symbol);
    void close(const Token& opening, std::string_view closing);

    /// Fails at the current token, which cannot follow a complete value.
    [[noreturn]] void failAfterValue(const std::string& suggestion) const;

private:
    /// Counts how deep the tree grows, so that nothing that walks it can run out of stack.
    class Deeper {
    public:
        explicit Deeper(ExpressionParser& parser) : parser_(parser), before_(parser.depth_) {}
        Deeper(const Deeper&) = delete;
        Deeper& operator=(const Deeper&) = delete;
        ~Deeper() { parser_.depth_ = before_; }

        void descend();

    private:
        ExpressionParser& parser_;
        size_t before_;
    };

    /// What the innermost bracket says about the tokens within it.
    struct Enclosure {
        bool isMatrixRow = false;                 ///< A space parts two entries.
        std::vector<std::string_view> openBars{}; ///< "|" or "‖".
    };

    static constexpr size_t sumLevel = 3;

    static Expr node(Expr::Kind kind, Span span, std::string_view text = {});
    static Token significant(Lexer& lexer);

    Expr chain(size_t level);
    Expr negation();
    Expr unary();
    Expr postfix();
    Expr primary();
    Expr number();
    void splitCurrent(size_t length);

    // In powers.cpp.
    Expr power();
    Expr raised(Expr base);
    Expr squareRoot();
    bool acceptTranspose(Expr& operand);
    [[nodiscard]] bool atNumberBeforeTranspose() const;

    // In names_and_calls.cpp.
    Expr nameOrCall();
    void argumentsInto(Expr& call);
    bool acceptLibraryPrefix();
    [[nodiscard]] bool atArgumentsOf(const std::string& name) const;

    // In tuples_and_lists.cpp.
    Expr bracketed(std::string_view closing);
    Expr angleBracketed();
    Expr listOrComprehension();

    // In text_literal.cpp.
    Expr textLiteral();
    [[nodiscard]] std::optional<Expr> liveValue(size_t open, size_t limit) const;

    // In bars.cpp.
    Expr barred();
    [[nodiscard]] std::string_view currentBar() const;
    [[nodiscard]] size_t barsAhead() const;
    [[nodiscard]] bool barOpensFactor() const;

    // In matrix_literal.cpp.
    Expr matrixLiteral();
    Expr matrixRow();
    [[nodiscard]] bool atMatrixLiteral() const;
    [[nodiscard]] bool atNextEntry() const;

    [[nodiscard]] bool isAfterSpace() const { return current_.span.begin > consumedEnd_; }
    [[nodiscard]] bool isBeforeSpace() const { return lookAhead().span.begin > current_.span.end; }
    [[nodiscard]] bool isOnNewLine() const;
    [[nodiscard]] bool atIndex() const;
    [[nodiscard]] Expr applied(const Token& operation, std::string name, Expr operand) const;
    [[nodiscard]] bool atUnwrittenProduct() const;
    [[noreturn]] void failForValue() const;

    std::string_view text_;
    const SceneContext* context_; ///< May be null.
    Lexer lexer_;
    Token current_;
    Token previous_;
    size_t consumedEnd_ = 0;
    size_t depth_ = 0;
    size_t openBrackets_ = 0;
    Enclosure enclosure_;
    bool hasSemicolon_; ///< Anywhere in the text. Without one, a list need not be searched to its end.
    bool inEquation_ = false;
    bool inLabel_ = false;
    bool inConstructor_ = false;
};

} // namespace vecscope
