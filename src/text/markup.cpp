#include "text/markup.hpp"

#include "eval/style.hpp"
#include "eval/tex.hpp"
#include "language/lexer.hpp"
#include "language/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace vecscope {
namespace {

using NodeKind = MathNode::Kind;
using Role = MathNode::Role;

enum class Alphabet { Italic, Upright, Bold, BoldItalic, Blackboard };

bool isAmong(char32_t c, std::u32string_view characters) { return characters.find(c) != std::u32string_view::npos; }
bool isLatin(char32_t c) { return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z'); }
bool isGreek(char32_t c) { return c >= U'Α' && c <= U'ω'; }
bool isWordIn(std::string_view word, std::string_view spacedWords) {
    return spacedWords.find(fmt::format(" {} ", word)) != std::string_view::npos;
}

/// The letter in Unicode's mathematical alphabets.
char32_t styled(char32_t c, Alphabet alphabet) {
    if (alphabet == Alphabet::Upright) return c;
    if (alphabet == Alphabet::Blackboard) {
        const size_t older = std::u32string_view(U"CHNPQRZ").find(c);
        return older != std::u32string_view::npos ? U"ℂℍℕℙℚℝℤ"[older] : c >= 'A' && c <= 'Z' ? U'𝔸' + (c - 'A') : c;
    }
    const bool italic = alphabet == Alphabet::Italic;
    if (italic && c == 'h') return U'ℎ';
    if (isLatin(c))
        return (italic ? U'𝐴' : alphabet == Alphabet::Bold ? U'𝐀' : U'𝑨') + (c >= 'a' ? c - 'a' + 26 : c - 'A');
    if (c >= U'α' && c <= U'ω') return (italic ? U'𝛼' : U'𝜶') + (c - U'α');
    if (!italic && c >= '0' && c <= '9') return U'𝟎' + (c - '0');
    return c == U'ϵ' ? U'𝜖' : c == U'ϕ' ? U'𝜙' : c == U'ϑ' ? U'𝜗' : c;
}

MathNode symbolNode(char32_t c, Alphabet alphabet) {
    c = c == '-' ? U'−' : c == '*' ? U'∗' : c == U'·' ? U'⋅' : c == '\'' ? U'′' : c;
    const Role role = isAmong(c, U"+−±∓×⋅÷∗∘⊕⊗∩∪∧∨")             ? Role::Binary
                      : isAmong(c, U"=<>≤≥≠≈≡∼≅∝⟂∥∈∉⊂⊆→←↦⇒⇔↔∣:") ? Role::Relation
                      : isAmong(c, U"([{⟨")                      ? Role::Opening
                      : isAmong(c, U")]}⟩")                      ? Role::Closing
                      : isAmong(c, U",;")                        ? Role::Punctuation
                                                                 : Role::Ordinary;
    return {NodeKind::Symbol, role, styled(c, alphabet)};
}

MathNode around(NodeKind kind, std::vector<MathNode> children, char32_t symbol = 0, char32_t closing = 0) {
    MathNode node{kind, Role::Ordinary, symbol, closing};
    node.children = std::move(children);
    return node;
}

MathNode words(std::string text, Role role = Role::Ordinary) { return {NodeKind::Words, role, 0, 0, std::move(text)}; }

/// "₁" is the subscript "1", and "²" the superscript "2"; 0 for anything else.
char32_t lowered(char32_t c) { return c >= U'₀' && c <= U'₉' ? '0' + (c - U'₀') : 0; }
char32_t raised(char32_t c) {
    return c == U'²' ? '2' : c == U'³' ? '3' : c == U'¹' ? '1' : c == U'⁻' ? '-' : c == U'′' || c == '\'' ? U'′' : 0;
}

class MathParser {
public:
    explicit MathParser(std::string_view tex) : text_(tex) {}

    ParsedMath parse() {
        MathNode root = row();
        while (at_ < text_.size()) {
            complain(fmt::format("'{}' is not expected here", shortened(text_.substr(at_), 8)));
            root.children.push_back(words(encoded(nextCharacter(text_, at_))));
            std::ranges::move(row().children, std::back_inserter(root.children));
        }
        return {std::move(root), problem_};
    }

private:
    void complain(std::string problem) {
        if (problem_.empty()) problem_ = std::move(problem);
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
        return rest.empty() || rest[0] == '}' || rest[0] == '&' || rest.starts_with("\\\\") ||
               rest.starts_with("\\end{") || (rest.starts_with("\\right") && !rest.starts_with("\\rightarrow"));
    }

    MathNode row() {
        MathNode result;
        while (!atEndOfRow()) {
            size_t after = at_;
            const char32_t next = nextCharacter(text_, after);
            const bool isLow = next == '_' || lowered(next) != 0;
            if (!isLow && next != '^' && raised(next) == 0) {
                result.children.push_back(atom());
                continue;
            }
            at_ = after;
            if (result.children.empty()) result.children.emplace_back();
            MathNode& base = result.children.back();
            if (base.kind != NodeKind::Scripts) {
                const Role role = base.role;
                base = around(NodeKind::Scripts, {std::move(base), {}, {}});
                base.role = role;
            }
            base.children[isLow ? 1 : 2].children.push_back(
                next == '_' || next == '^' ? atom() : symbolNode(isLow ? lowered(next) : raised(next), alphabet_));
        }
        return result;
    }

    MathNode atom() {
        constexpr size_t deepest = 64;
        if (atEndOfRow()) {
            complain("an argument is missing");
            return {};
        }
        if (depth_ >= deepest) {
            complain("it is nested more than 64 deep, which is the limit");
            at_ = text_.size();
            return words("…");
        }
        ++depth_;
        MathNode result = accept("{")    ? closed(row())
                          : accept("\\") ? command()
                          : accept("~")  ? space(0.33)
                                         : symbolNode(nextCharacter(text_, at_), alphabet_);
        --depth_;
        return result;
    }

    MathNode closed(MathNode group) {
        if (!accept("}")) complain("a '{' is never closed");
        return group;
    }

    static MathNode space(double ems) { return {NodeKind::Space, Role::Ordinary, 0, 0, {}, ems}; }

    /// What stands in braces, as text.
    std::string verbatim() {
        std::string result;
        if (!accept("{")) complain("a '{' is missing");
        for (int depth = 1; at_ < text_.size();) {
            const std::string_view rest = text_.substr(at_);
            const bool isNamed = rest.starts_with("\\textbackslash{}") || rest.starts_with("\\textasciicircum{}");
            const bool isEscape = rest.size() > 1 && rest[0] == '\\' && !isLatin(static_cast<unsigned char>(rest[1]));
            at_ += isNamed ? rest.find('}') + 1 : isEscape ? 2 : 1;
            depth += rest[0] == '{' ? 1 : rest[0] == '}' ? -1 : 0;
            if (depth == 0) return result;
            result += isNamed ? (rest[5] == 'b' ? '\\' : '^') : rest[isEscape ? 1 : 0];
        }
        complain("a '{' is never closed");
        return result;
    }

    MathNode inAlphabet(Alphabet alphabet) {
        const Alphabet before = std::exchange(alphabet_, alphabet);
        MathNode result = atom();
        alphabet_ = before;
        return result;
    }

    char32_t delimiter() { return accept(".") ? 0 : atom().symbol; }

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
        if (!isWordIn(name, " matrix smallmatrix pmatrix bmatrix vmatrix Vmatrix Bmatrix cases aligned "))
            complain(fmt::format("there is no environment '{}'", name));
        std::vector<std::vector<MathNode>> rows(1);
        MathNode table{NodeKind::Table};
        for (bool more = true; more;) {
            rows.back().push_back(row());
            table.columns = std::max(table.columns, rows.back().size());
            if (accept("\\\\")) rows.emplace_back();
            else more = accept("&");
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
        while (at_ < text_.size() && isLatin(static_cast<unsigned char>(text_[at_]))) ++at_;
        if (at_ == begin && at_ < text_.size()) {
            const char32_t c = nextCharacter(text_, at_);
            if (isAmong(c, U",:;! ")) return space(c == ',' ? 0.17 : c == '!' ? -0.17 : 0.28);
            return symbolNode(c == '|' ? U'‖' : c, Alphabet::Upright);
        }
        const std::string_view name = text_.substr(begin, at_ - begin);
        if (isWordIn(name, " frac dfrac tfrac ")) {
            MathNode numerator = atom();
            MathNode fraction = around(NodeKind::Fraction, {std::move(numerator), atom()});
            fraction.isSmall = name == "tfrac";
            return fraction;
        }
        if (name == "sqrt") return around(NodeKind::Root, {atom()});
        if (name == "left") return fenced();
        if (name == "begin") return environment();
        if (name == "quad" || name == "qquad") return space(name == "quad" ? 1 : 2);
        if (isWordIn(name, " text textrm mbox operatorname "))
            return words(verbatim(), name == "operatorname" ? Role::Function : Role::Ordinary);
        if (isWordIn(name, " sin cos tan cot sec csc arcsin arccos arctan exp ln log det dim ker min max lim arg "))
            return words(std::string(name), Role::Function);
        if (isWordIn(name, " vec overrightarrow hat widehat tilde dot ddot bar overline ")) {
            const char32_t accent = name == "vec" || name == "overrightarrow" ? U'\u20D7'
                                    : name.ends_with("hat")                   ? U'\u0302'
                                    : name == "tilde"                         ? U'\u0303'
                                    : name == "dot"                           ? U'\u0307'
                                    : name == "ddot"                          ? U'\u0308'
                                                                              : 0;
            return around(NodeKind::Accent, {atom()}, accent);
        }
        if (isWordIn(name, " mathrm mathsf mathit mathbf boldsymbol bm mathbb ")) {
            return inAlphabet(name == "mathit"   ? Alphabet::Italic
                              : name == "mathbf" ? Alphabet::Bold
                              : name == "mathbb" ? Alphabet::Blackboard
                              : name[0] == 'b'   ? Alphabet::BoldItalic
                                                 : Alphabet::Upright);
        }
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
            return symbolNode(nextCharacter(symbol->character, start), alphabet_);
        }
        std::vector<std::string_view> known{"frac", "sqrt", "vec", "hat", "text", "mathbf", "val"};
        for (const TexSymbol& symbol : texSymbols()) known.push_back(symbol.command);
        complain(fmt::format("\\{} is not known; {}", shortened(name, 20),
                             suggest(name, known, "'vecscope reference' lists the symbols")));
        return words("\\" + std::string(name));
    }

    std::string_view text_;
    size_t at_ = 0;
    size_t depth_ = 0;
    Alphabet alphabet_ = Alphabet::Italic;
    std::string problem_;
};

/// Splits words so that each lone letter becomes math. "a" and "I" before a word are English, though.
void appendWords(std::vector<MarkupPiece>& pieces, std::string_view text) {
    size_t copied = 0;
    for (size_t at = 0; at < text.size();) {
        const size_t begin = at;
        const char32_t first = nextCharacter(text, at);
        if (!continuesName(first)) continue;
        bool isLone = isLatin(first) || isGreek(first);
        for (size_t after = at; at < text.size(); at = after) {
            const char32_t next = nextCharacter(text, after);
            if (!continuesName(next)) break;
            isLone = isLone && (lowered(next) != 0 || raised(next) != 0);
        }
        const std::string_view rest = text.substr(at);
        const bool beforeWord = rest.size() > 2 && rest[0] == ' ' && isLatin(static_cast<unsigned char>(rest[1])) &&
                                isLatin(static_cast<unsigned char>(rest[2]));
        const bool beforeVerb = beforeWord && isWordIn(rest.substr(1, rest.find(' ', 1) - 1),
                                                       " and or is onto on to from along across has in ");
        if (!isLone || (isAmong(first, U"aAI") && beforeWord && !beforeVerb)) continue;
        pieces.push_back({std::string(text.substr(copied, begin - copied)), false});
        pieces.push_back({std::string(text.substr(begin, at - begin)), true});
        copied = at;
    }
    pieces.push_back({std::string(text.substr(copied)), false});
}

void appendPlain(const MathNode& node, std::string& text) {
    if (node.kind == NodeKind::Symbol || (node.kind == NodeKind::Fenced && node.symbol != 0))
        text += encoded(node.symbol);
    text += node.kind == NodeKind::Root ? "√" : node.text;
    for (const MathNode& child : node.children) {
        if (&child != node.children.data())
            text += node.kind == NodeKind::Fraction ? "/" : node.kind == NodeKind::Table ? ", " : "";
        appendPlain(child, text);
    }
    if (node.closing != 0) text += encoded(node.closing);
}

} // namespace

ParsedMath parseMath(std::string_view tex) { return MathParser(tex).parse(); }

std::vector<MarkupPiece> splitMarkup(std::string_view markup, bool lettersAreMath) {
    std::vector<MarkupPiece> pieces;
    std::string plain;
    const auto flush = [&] {
        if (lettersAreMath) appendWords(pieces, plain);
        else pieces.push_back({plain, false});
        plain.clear();
    };
    const auto closingAfter = [&](size_t at) {
        do at = markup.find('$', at + 1);
        while (at != std::string_view::npos && markup[at - 1] == '\\');
        return at;
    };
    for (size_t at = 0; at < markup.size(); ++at) {
        if (const size_t closing = markup[at] == '$' ? closingAfter(at) : std::string_view::npos;
            closing != std::string_view::npos) {
            flush();
            pieces.push_back({std::string(markup.substr(at + 1, closing - at - 1)), true});
            at = closing;
        } else {
            at += markup.substr(at).starts_with("\\$") ? 1 : 0;
            plain += markup[at];
        }
    }
    flush();
    std::erase_if(pieces, [](const MarkupPiece& piece) { return piece.text.empty(); });
    return pieces;
}

std::string markupProblem(std::string_view markup) {
    for (const MarkupPiece& piece : splitMarkup(markup, false)) {
        if (std::string problem = piece.isMath ? parseMath(piece.text).problem : ""; !problem.empty()) return problem;
    }
    return {};
}

std::string plainMarkup(std::string_view markup) {
    std::string text;
    for (const MarkupPiece& piece : splitMarkup(markup, false)) {
        if (piece.isMath) appendPlain(parseMath("\\mathrm{" + piece.text + "}").root, text);
        else text += piece.text;
    }
    return printable(text);
}

} // namespace vecscope
