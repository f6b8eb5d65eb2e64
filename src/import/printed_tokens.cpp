#include "import/printed_tokens.hpp"

#include "language/lexer.hpp"
#include "language/unicode.hpp"

#include <algorithm>

namespace vecscope {
namespace {

using TokenKind = PrintedToken::Kind;

bool isDigit(char c) { return c >= '0' && c <= '9'; }
bool isWordStart(char c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || c == '_'; }

class Tokenizer {
public:
    explicit Tokenizer(std::string_view text) : text_(text) {}

    std::vector<PrintedToken> run() {
        while (at_ < text_.size()) {
            if (!skipNoise() && !latex() && !angled() && !number() && !word()) mark();
        }
        tokens_.push_back({});
        return std::move(tokens_);
    }

private:
    [[nodiscard]] std::string_view rest() const { return text_.substr(at_); }
    [[nodiscard]] char peek(size_t ahead = 0) const { return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0'; }
    void skipAll(std::string_view characters) {
        at_ = std::min(text_.find_first_not_of(characters, at_), text_.size());
    }
    void add(TokenKind kind, std::string text) { tokens_.push_back({kind, std::move(text)}); }

    /// In the pattern, # stands for a digit.
    [[nodiscard]] bool looksLike(std::string_view pattern) const {
        return std::ranges::equal(pattern, rest().substr(0, pattern.size()),
                                  [](char wanted, char c) { return wanted == '#' ? isDigit(c) : wanted == c; });
    }

    bool skipNoise() {
        const size_t before = at_;
        if (looksLike("##:##:##") || looksLike("#:##:##") || looksLike("####-##-##") || looksLike("####/##/##") ||
            looksLike("##/##/####") || looksLike("####.##.##")) {
            skipAll("0123456789:-/.,TZ+");
        } else if (looksLike("\x1b[")) {
            at_ += 2;
            skipAll("0123456789;");
            at_ = std::min(at_ + 1, text_.size());
        } else if (looksLike("$#") || looksLike("0x")) {
            at_ += 2;
            skipAll("0123456789abcdefABCDEF");
            add(TokenKind::Mark, "$");
        } else if (looksLike("[#] =") || looksLike("[##] =")) {
            at_ = text_.find('=', at_) + 1;
        } else {
            skipAll(" \t\r\"'$");
        }
        return at_ > before;
    }

    bool latex() {
        if (looksLike("\\begin{") || looksLike("\\end{")) {
            add(TokenKind::Mark, peek(1) == 'b' ? "[" : "]");
            at_ = std::min(text_.find_first_of("}\n", at_), text_.size() - 1) + 1;
            return true;
        }
        if (!looksLike("\\\\") && !looksLike("&")) return false;
        add(TokenKind::Mark, peek() == '&' ? "," : ";");
        at_ += peek() == '&' ? 1 : 2;
        return true;
    }

    /// Either System.Numerics' <1,5. -2. 0,25>, or template arguments.
    bool angled() {
        constexpr size_t longest = 600;
        if (peek() != '<') return false;
        size_t length = 0;
        for (int depth = 0; length == 0 || depth > 0; ++length) {
            if (length > longest || peek(length) == '\0' || peek(length) == '\n') return false;
            depth += peek(length) == '<' ? 1 : peek(length) == '>' ? -1 : 0;
        }
        std::string inner(rest().substr(1, length - 2));
        if (inner.find_first_not_of("0123456789+-.,eE NaInfity∞−\u00A0\u202F") != std::string::npos ||
            inner.find("int") != std::string::npos) {
            noteEigenType(inner);
        } else {
            // The separator is the locale's own thousands mark and a space; a mark between two digits is the decimal
            // one.
            for (size_t i = 0; i < inner.size(); ++i) {
                if (inner[i] == ',' || inner[i] == '.')
                    inner[i] = i + 1 < inner.size() && isDigit(inner[i + 1]) && inner.find(' ') != std::string::npos
                                   ? '.'
                               : inner[i] == '.' && inner.find(' ') == std::string::npos ? '.'
                                                                                         : ' ';
            }
            add(TokenKind::Mark, "(");
            for (PrintedToken& token : Tokenizer(inner).run()) {
                if (token.isNumber()) tokens_.push_back(std::move(token));
            }
            add(TokenKind::Mark, ")");
        }
        at_ += length;
        return true;
    }

    void noteEigenType(const std::string& arguments) {
        if (arguments.find("Quaternion") != std::string::npos) return add(TokenKind::Word, "EigenQuaternion");
        const size_t at = arguments.find("Matrix<");
        std::vector<std::string> sizes;
        for (const PrintedToken& token : at != std::string::npos
                                             ? Tokenizer(std::string_view(arguments).substr(at + 7)).run()
                                             : std::vector<PrintedToken>()) {
            if (token.isNumber()) sizes.push_back(token.text);
        }
        if (sizes.size() >= 3)
            add(TokenKind::Word, "Eigen" + sizes[0] + "x" + sizes[1] + (sizes[2] == "1" || sizes[2] == "3" ? "r" : ""));
    }

    bool number() {
        const size_t sign = peek() == '-' || peek() == '+' ? 1 : looksLike("−") ? 3 : 0;
        const std::string minus = sign > 0 && peek() != '+' ? "-" : "";
        const std::string ahead = lowercase(rest().substr(sign, 9));
        for (const std::string_view special : {"infinity", "inf", "∞", "nan(ind)", "nan"}) {
            if (!ahead.starts_with(special) || isWordStart(peek(sign + special.size()))) continue;
            at_ += sign + special.size();
            add(TokenKind::Number, special[0] == 'n' ? "nan" : minus + "inf");
            return true;
        }
        if (!isDigit(peek(sign)) && !(peek(sign) == '.' && isDigit(peek(sign + 1)))) return false;
        const Token token = Lexer(text_, at_ + sign).next();
        std::string digits(token.text);
        // A bare point says nothing of how exact the number is.
        if (const size_t point = digits.find('.'); point != std::string::npos && !isDigit(digits[point + 1]))
            digits.erase(point, 1);
        at_ = token.span.end;
        add(TokenKind::Number, minus + digits);
        return true;
    }

    bool word() {
        size_t end = at_;
        if (!startsName(nextCharacter(text_, end))) return false;
        for (size_t after = end;
             end < text_.size() && text_[end] != '\'' && continuesName(nextCharacter(text_, after));)
            end = after;
        add(TokenKind::Word, std::string(text_.substr(at_, end - at_)));
        at_ = end;
        return true;
    }

    void mark() {
        const size_t begin = at_;
        const char32_t c = nextCharacter(text_, at_);
        if (c < 0x80 || c == U'…')
            add(c == '\n' ? TokenKind::LineEnd : TokenKind::Mark, std::string(text_.substr(begin, at_ - begin)));
    }

    std::string_view text_;
    size_t at_ = 0;
    std::vector<PrintedToken> tokens_;
};

} // namespace

std::vector<PrintedToken> tokenizePrinted(std::string_view text) { return Tokenizer(text).run(); }

} // namespace vecscope
