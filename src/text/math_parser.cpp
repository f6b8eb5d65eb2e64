// A recursive-descent parser for the part of TeX's math that labels need. It never fails: what it does not understand
// is kept as words, and the first such thing is reported.

#include "text/math_parser.hpp"

#include "base/color_names.hpp"
#include "base/tex_symbols.hpp"
#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "text/math_alphabets.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace vecscope {
namespace {

using NodeKind = MathNode::Kind;
using Role = MathNode::Role;

bool isAmong(char32_t c, std::u32string_view characters) { return characters.find(c) != std::u32string_view::npos; }

/// The character that TeX sets for one that is typed.
char32_t typesetFormOf(char32_t c) {
    switch (c) {
    case '-': return U'−';
    case '*': return U'∗';
    case U'·': return U'⋅';
    case '\'': return U'′';
    default: return c;
    }
}

Role roleOf(char32_t c) {
    if (isAmong(c, U"+−±∓×⋅÷∗∘⊕⊗∩∪∧∨")) return Role::Binary;
    if (isAmong(c, U"=<>≤≥≠≈≡∼≅∝⟂∥∈∉⊂⊆→←↦⇒⇔↔∣:")) return Role::Relation;
    if (isAmong(c, U"([{⟨")) return Role::Opening;
    if (isAmong(c, U")]}⟩")) return Role::Closing;
    if (isAmong(c, U"∑∏∫")) return Role::Function;
    return isAmong(c, U",;") ? Role::Punctuation : Role::Ordinary;
}

MathNode symbolNode(char32_t typed) {
    const char32_t c = typesetFormOf(typed);
    return {.kind = NodeKind::Symbol, .role = roleOf(c), .symbol = c};
}

/// The combining character of a command such as \hat, or 0 for a bar.
char32_t accentOf(std::string_view command) {
    if (command == "vec" || command == "overrightarrow") return U'\u20D7';
    if (command.ends_with("hat")) return U'\u0302';
    if (command.ends_with("tilde")) return U'\u0303';
    if (command == "dot") return U'\u0307';
    return command == "ddot" ? U'\u0308' : 0;
}

MathNode around(NodeKind kind, std::vector<MathNode> children, char32_t symbol = 0, char32_t closing = 0) {
    return {.kind = kind, .symbol = symbol, .closing = closing, .children = std::move(children)};
}

MathNode words(std::string text, Role role = Role::Ordinary) {
    return {.kind = NodeKind::Words, .role = role, .text = std::move(text)};
}

class MathParser {
public:
    explicit MathParser(std::string_view tex) : text_(tex) {}

    ParsedMath parse() {
        MathNode whole = row();
        while (at_ < text_.size()) {
            const bool isBreak = text_.substr(at_).starts_with("\\\\");
            complain(fmt::format("'{}' is not expected here", shortened(text_.substr(at_), 8)),
                     isBreak ? "end the math before a new line, or use \\begin{aligned}" : "", text_.substr(at_, 2));
            whole.children.push_back(words(encoded(nextCharacter(text_, at_))));
            std::ranges::move(row().children, std::back_inserter(whole.children));
        }
        return {std::move(whole), problem_};
    }

private:
    void complain(std::string message, std::string suggestion = {}, std::string_view culprit = {}) {
        if (!problem_)
            problem_ = {std::move(message), std::move(suggestion), std::string(isValidUtf8(culprit) ? culprit : "")};
    }

    MathNode letter(char32_t c) {
        const auto styled = inAlphabet(c, alphabet_);
        if (!styled) complain(fmt::format("this alphabet has no '{}'", encoded(c)), "choose another, such as \\mathbf");
        return symbolNode(styled.value_or(c));
    }

    bool accept(std::string_view expected) {
        while (at_ < text_.size() && (text_[at_] == ' ' || text_[at_] == '\t')) ++at_;
        if (!text_.substr(at_).starts_with(expected)) return false;
        at_ += expected.size();
        return true;
    }

    bool atEndOfRow() {
        accept("");
        const std::string_view rest = text_.substr(at_);
        const auto isCommand = [&](std::string_view command) {
            return rest.starts_with(command) &&
                   (rest == command || !isLatinLetter(static_cast<unsigned char>(rest[command.size()])));
        };
        return rest.empty() || rest[0] == '}' || rest[0] == '&' || rest.starts_with("\\\\") || isCommand("\\end") ||
               isCommand("\\right") || (inIndex_ && rest[0] == ']');
    }

    MathNode row() {
        MathNode result;
        std::u32string scriptsGiven;
        while (!atEndOfRow()) {
            size_t after = at_;
            const char32_t next = nextCharacter(text_, after);
            const bool isLow = next == '_' || lowered(next) != 0;
            if (!isLow && next != '^' && raised(next) == 0) {
                result.children.push_back(atom());
                scriptsGiven.clear();
                continue;
            }
            if ((next == '_' || next == '^') && isAmong(next, scriptsGiven))
                complain(fmt::format("one thing has two {}", isLow ? "subscripts" : "superscripts"),
                         fmt::format("group them, as in a{0}{{b{0}c}}", isLow ? '_' : '^'));
            if (!isAmong(next, scriptsGiven)) scriptsGiven += next;
            at_ = after;
            if (result.children.empty()) result.children.emplace_back();
            MathNode& base = result.children.back();
            if (base.kind != NodeKind::Scripts) {
                const Role role = base.role;
                base = around(NodeKind::Scripts, {std::move(base), {}, {}});
                base.role = role;
            }
            base.children[isLow ? 1 : 2].children.push_back(
                next == '_' || next == '^' ? atom() : letter(isLow ? lowered(next) : raised(next)));
        }
        return result;
    }

    MathNode atom() {
        constexpr size_t deepest = 64;
        if (atEndOfRow() || text_[at_] == '^' || text_[at_] == '_') {
            complain("an argument is missing");
            return {};
        }
        if (depth_ >= deepest) {
            complain("it is nested more than 64 deep, which is the limit");
            at_ = text_.size();
            return words("…");
        }
        ++depth_;
        MathNode result;
        if (accept("{")) result = group();
        else if (accept("\\")) result = command();
        else if (accept("~")) result = space(0.33);
        else result = letter(nextCharacter(text_, at_));
        --depth_;
        return result;
    }

    MathNode group() {
        const size_t begin = at_ - 1;
        const bool wasInIndex = std::exchange(inIndex_, false);
        MathNode inner = row();
        inIndex_ = wasInIndex;
        if (!accept("}")) complain("a '{' is never closed");
        const std::string_view typed = text_.substr(begin, at_ - begin);
        // No formula ends in ":.2f", so this was meant as a live value.
        const std::string_view ending = typed.substr(typed.size() - std::min<size_t>(typed.size(), 6));
        if (ending.find(":.") < 2 && (ending.ends_with("f}") || ending.ends_with("e}") || ending.ends_with("g}")))
            complain("braces only group, and show no live value", "write \\val" + shortened(typed, 30), typed);
        return inner;
    }

    static MathNode space(double ems) { return {.kind = NodeKind::Space, .space = ems}; }

    /// The character that the backslash just read stands for, within \text.
    char escapedInWords() {
        constexpr std::array<std::pair<std::string_view, char>, 3> named{
            {{"textbackslash{}", '\\'}, {"textasciicircum{}", '^'}, {"textasciitilde{}", '~'}}};
        const std::string_view rest = text_.substr(at_);
        for (const auto& [name, character] : named) {
            if (!rest.starts_with(name)) continue;
            at_ += name.size();
            return character;
        }
        const char32_t next = rest.empty() ? 0 : static_cast<unsigned char>(rest[0]);
        if (isAmong(next, U"{}$%&#_ ,:;")) {
            ++at_;
            return isAmong(next, U",:;") ? ' ' : rest[0];
        }
        const std::string_view typed = text_.substr(at_ - 1, 1 + rest.substr(0, 20).find_first_of(" {}\\", 1));
        complain(fmt::format("{} is not understood within words", typed.empty() ? "\\" : printable(typed)),
                 "close the braces before it, or type the character itself", typed);
        return '\\';
    }

    /// What stands in braces, as text.
    std::string verbatim() {
        std::string result;
        if (!accept("{")) complain("a '{' is missing");
        for (int depth = 1; at_ < text_.size();) {
            const char c = text_[at_++];
            if (c == '{') ++depth;
            else if (c == '}') --depth;
            else if (c == '\\') result += escapedInWords();
            else result += c == '~' ? ' ' : c;
            if (depth == 0) return result;
        }
        complain("a '{' is never closed");
        return result;
    }

    MathNode atomIn(Alphabet alphabet) {
        const Alphabet before = std::exchange(alphabet_, alphabet);
        MathNode result = atom();
        alphabet_ = before;
        return result;
    }

    char32_t delimiter() {
        if (accept(".")) return 0;
        const MathNode node = atom();
        char32_t c = node.symbol;
        if (c == '<') c = U'⟨';
        if (c == '>') c = U'⟩';
        if (node.kind != NodeKind::Symbol || !isAmong(c, U"()[]{}⟨⟩⌊⌋⌈⌉|∣‖∥/\\"))
            complain("\\left and \\right each need a bracket after them", "write a full stop for none");
        return node.kind == NodeKind::Symbol ? c : 0;
    }

    MathNode root() {
        if (!accept("[")) return around(NodeKind::Root, {atom()});
        const bool wasInIndex = std::exchange(inIndex_, true);
        MathNode index = row();
        inIndex_ = wasInIndex;
        if (!accept("]")) complain("a '[' is never closed");
        return around(NodeKind::Root, {atom(), std::move(index)});
    }

    MathNode binomial() {
        MathNode top = atom();
        MathNode table = around(NodeKind::Table, {std::move(top), atom()});
        table.columns = 1;
        return around(NodeKind::Fenced, {std::move(table)}, '(', ')');
    }

    std::string arrayColumns() {
        std::string columns = verbatim();
        std::erase(columns, ' ');
        if (columns.find_first_not_of("lcr|") != std::string::npos)
            complain("an array's columns must be l, c, r and |");
        return columns;
    }

    MathNode fenced() {
        const char32_t opening = delimiter();
        MathNode inner = row();
        if (accept("\\right")) return around(NodeKind::Fenced, {std::move(inner)}, opening, delimiter());
        complain("\\left has no \\right");
        return around(NodeKind::Fenced, {std::move(inner)}, opening, 0);
    }

    MathNode environment() {
        constexpr size_t mostCells = 2500;
        const std::string name = verbatim();
        if (!isWordIn(name, " matrix smallmatrix pmatrix bmatrix vmatrix Vmatrix Bmatrix cases aligned array "))
            complain(fmt::format("there is no environment '{}'", shortened(printable(name), 20)), "", name);
        std::vector<std::vector<MathNode>> rows(1);
        MathNode table{NodeKind::Table};
        if (name == "array") table.alignment = arrayColumns();
        if (name == "cases") table.alignment = "ll";
        if (name == "aligned") table.alignment = "r&lr&lr&l";
        for (bool more = true; more;) {
            rows.back().push_back(row());
            table.columns = std::max(table.columns, rows.back().size());
            if (accept("\\\\")) rows.emplace_back();
            else more = accept("&");
            if (rows.back().empty() && text_.substr(at_).starts_with('['))
                complain("\\\\ takes no length here", "to start a row with a bracket, put a space before it", "\\\\[");
            more = more && rows.size() * table.columns <= mostCells;
        }
        if (!accept("\\end") || verbatim() != name) complain(fmt::format("\\begin{{{0}}} has no \\end{{{0}}}", name));
        if (rows.size() > 1 && rows.back().size() == 1 && rows.back()[0].children.empty()) rows.pop_back();
        for (auto& cells : rows) {
            cells.resize(table.columns);
            std::ranges::move(cells, std::back_inserter(table.children));
        }
        const size_t style = name.empty() ? std::string_view::npos : std::string_view("pbvVBc").find(name[0]);
        return style == std::string_view::npos
                   ? table
                   : around(NodeKind::Fenced, {std::move(table)}, U"([|‖{{"[style], U")]|‖}"[style]);
    }

    MathNode command() {
        const size_t begin = at_;
        while (at_ < text_.size() && isLatinLetter(static_cast<unsigned char>(text_[at_]))) ++at_;
        if (at_ == begin && at_ < text_.size()) {
            const char32_t c = nextCharacter(text_, at_);
            if (c == ',') return space(0.17);
            if (c == '!') return space(-0.17);
            if (isAmong(c, U":;> ")) return space(0.28);
            if (isAmong(c, U"{}|$%&#_")) return symbolNode(c == '|' ? U'‖' : c);
        }
        const std::string_view name = text_.substr(begin, at_ - begin);
        if (isWordIn(name, " frac dfrac tfrac ")) {
            MathNode numerator = atom();
            MathNode fraction = around(NodeKind::Fraction, {std::move(numerator), atom()});
            fraction.isSmall = name == "tfrac";
            return fraction;
        }
        if (name == "sqrt") return root();
        if (name == "boxed") return around(NodeKind::Boxed, {atom()});
        if (name == "xrightarrow") return {.kind = NodeKind::Arrow, .role = Role::Relation, .children = {atom()}};
        if (name == "binom") return binomial();
        if (name == "left") return fenced();
        if (name == "begin") return environment();
        if (name == "quad" || name == "qquad") return space(name == "quad" ? 1 : 2);
        if (isWordIn(name, " text textrm mbox operatorname "))
            return words(verbatim(), name == "operatorname" ? Role::Function : Role::Ordinary);
        if (isWordIn(name, " sin cos tan cot sec csc arcsin arccos arctan exp ln log det dim ker min max lim arg "))
            return words(std::string(name), Role::Function);
        if (isWordIn(name, " vec overrightarrow hat widehat tilde widetilde dot ddot bar overline ")) {
            MathNode result = around(NodeKind::Accent, {atom()}, accentOf(name));
            result.isWide = name.starts_with("wide");
            return result;
        }
        if (const auto alphabet = alphabetOfCommand(name)) return atomIn(*alphabet);
        if (name == "textcolor") {
            const auto rgb = parseHexColor(verbatim());
            if (!rgb) complain("\\textcolor takes a colour such as {red} or {#c03020}");
            MathNode result = around(NodeKind::Row, {atom()});
            if (rgb) result.color = Color::fromRgb(*rgb);
            return result;
        }
        if (const auto symbol = std::ranges::find(texSymbols(), name, &TexSymbol::command);
            symbol != texSymbols().end()) {
            size_t start = 0;
            return letter(nextCharacter(symbol->character, start));
        }
        std::vector<std::string_view> known{"frac", "sqrt", "vec", "hat", "text", "mathbf", "val"};
        for (const TexSymbol& symbol : texSymbols()) known.push_back(symbol.command);
        const std::string typed = "\\" + std::string(name);
        if (name == "val") complain("the braces of \\val hold no expression", "write \\val{x} or \\val{x:.2f}", typed);
        else if (!problem_)
            complain(fmt::format("{} is not known", shortened(printable(typed), 20)),
                     suggest(name, known, "'vecscope reference' lists the symbols"), typed);
        return words(typed);
    }

    std::string_view text_;
    size_t at_ = 0;
    size_t depth_ = 0;
    Alphabet alphabet_ = Alphabet::Italic;
    bool inIndex_ = false; ///< Within the square brackets of a root.
    std::optional<MarkupProblem> problem_;
};

} // namespace

ParsedMath parseMath(std::string_view tex) { return MathParser(tex).parse(); }

char32_t lowered(char32_t c) { return c >= U'₀' && c <= U'₉' ? '0' + (c - U'₀') : 0; }
char32_t raised(char32_t c) {
    switch (c) {
    case U'¹': return '1';
    case U'²': return '2';
    case U'³': return '3';
    case U'⁻': return '-';
    case U'′':
    case '\'': return U'′';
    default: return 0;
    }
}

bool isWordIn(std::string_view word, std::string_view spacedWords) {
    return spacedWords.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

} // namespace vecscope
