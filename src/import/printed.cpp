#include "import/printed.hpp"

#include "import/printed_group.hpp"
#include "import/printed_tokens.hpp"
#include "language/lexer.hpp"
#include "language/unicode.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <utility>

namespace vecscope {
namespace {

using ValueKind = PrintedValue::Kind;
using Found = std::optional<PrintedValue>;

/// Tries each way of printing at each token, and skips a token that starts none.
class Scanner {
public:
    explicit Scanner(std::string_view text) : tokens_(tokenizePrinted(text)) {}

    std::vector<PrintedValue> run() {
        std::vector<PrintedValue> values;
        while (token().kind != PrintedToken::Kind::End) {
            if (Found value = anyValue()) {
                value->name = std::exchange(name_, {});
                if (!value->expression.empty()) values.push_back(std::move(*value));
            } else if (token().isWord() && (token(1).is("=") || (token(1).is(":") && token(2).endsLine() &&
                                                                 (at_ == 0 || tokens_[at_ - 1].endsLine())))) {
                // A type that the tokenizer has shortened is no name.
                const bool isName = Lexer(token().text).next().text == token().text;
                name_ = isName ? token().text + (isKeyword(token().text) ? "_" : "") : "";
                at_ += 2;
            } else {
                // A name reaches over line ends and a type's name to its value, but not over other words.
                const bool isQualifier =
                    token().is(":") || token().is(".") ||
                    (token().isWord() && (token(1).is(".") || (token(1).is(":") && token(2).is(":"))));
                if (!token().endsLine() && !isQualifier) name_.clear();
                ++at_;
            }
        }
        return values;
    }

private:
    [[nodiscard]] const PrintedToken& token(size_t ahead = 0) const {
        return tokens_[std::min(at_ + ahead, tokens_.size() - 1)];
    }
    [[nodiscard]] bool isLabel() const {
        return token().isWord() && (token(1).is("=") || (token(1).is(":") && !token(2).is(":")));
    }
    static bool opens(const PrintedToken& t) { return t.is("(") || t.is("[") || t.is("{"); }

    Found anyValue() {
        for (const auto way : {&Scanner::imaginaryUnits, &Scanner::labelledRun, &Scanner::watchedRows,
                               &Scanner::bracketedRows, &Scanner::bracketed, &Scanner::bareNumbers}) {
            const size_t start = at_;
            if (Found value = (this->*way)()) return value;
            at_ = start;
        }
        return std::nullopt;
    }

    std::string takeLabel() {
        const std::string label = lowercase(token().text);
        at_ += 2;
        return label.substr(std::min(label.find_first_not_of('_'), label.size()));
    }

    /// A number, or brackets with perhaps a type before them.
    std::optional<PrintedGroup> item(int depth) {
        constexpr int deepest = 24;
        constexpr size_t mostParts = 2000;
        if (token().isNumber()) return PrintedGroup{{}, {}, tokens_[at_++].text};
        PrintedGroup group;
        if (token().isWord()) group.type = tokens_[at_++].text;
        if (!opens(token()) || depth > deepest) return std::nullopt;
        std::vector<PrintedGroup> rows;
        const size_t start = ++at_;
        while (!token().is(")") && !token().is("]") && !token().is("}")) {
            if (token().kind == PrintedToken::Kind::End || at_ > start + 20 * mostParts) return std::nullopt;
            if (token().is(";") && !group.parts.empty()) rows.push_back({{}, {}, {}, std::exchange(group.parts, {})});
            const std::string label = isLabel() ? takeLabel() : "";
            if (token().isNumber() || opens(token()) || (token().isWord() && opens(token(1)))) {
                auto part = item(depth + 1);
                if (!part) return std::nullopt;
                // np.float32(1.5) is just its number.
                if (part->parts.size() == 1 && !part->parts[0].number.empty() && part->parts[0].label.empty())
                    part = PrintedGroup(part->parts[0]);
                part->label = label;
                if (!part->number.empty() || !part->parts.empty()) group.parts.push_back(std::move(*part));
            } else if (!token().is(")") && !token().is("]") && !token().is("}")) {
                const bool isStray = (token().isWord() && label.empty() && !token(1).is(".")) || token().is("/") ||
                                     token().is("%") || token().is(":");
                group.hasStrayWords = group.hasStrayWords || isStray;
                ++at_;
            }
        }
        ++at_;
        if (rows.empty()) return group;
        if (!group.parts.empty()) rows.push_back({{}, {}, {}, std::move(group.parts)});
        for (PrintedGroup& row : rows) row = row.parts.size() == 1 ? PrintedGroup(row.parts[0]) : row;
        return PrintedGroup{{}, "rows", {}, std::move(rows), group.hasStrayWords};
    }

    Found bracketed() {
        if (token().isNumber()) return std::nullopt;
        const auto group = item(0);
        return group ? interpret(*group, name_) : std::nullopt;
    }

    /// "0.8 + 0i + 0.6j + 0k", with the real part first or last.
    Found imaginaryUnits() {
        std::array<std::string, 4> parts;
        for (int i = 0; i < 4; ++i) {
            if (i > 0 && token().is("+")) ++at_;
            if (!token().isNumber()) return std::nullopt;
            const size_t unit =
                token(1).isWord() && token(1).text.size() == 1 ? std::string_view("ijk").find(token(1).text[0]) + 1 : 0;
            parts.at(unit) = token().text;
            at_ += unit > 0 ? 2 : 1;
        }
        return std::ranges::any_of(parts, &std::string::empty)
                   ? std::nullopt
                   : Found(quaternionValue(parts[0], parts[1], parts[2], parts[3]));
    }

    /// "X=1 Y=2 Z=3", "Origin: (…), Dir: (…)", and a watch window's "x 1.5 float" a line, with no brackets round them.
    Found labelledRun() {
        constexpr std::array<std::string_view, 7> starts{"x", "p", "origin", "center", "min", "m11", "w"};
        if (!token().isWord() || std::ranges::find(starts, lowercase(token().text)) == starts.end())
            return std::nullopt;
        PrintedGroup group;
        size_t end = at_;
        while (isLabel() || (token().isWord() && token().text.size() == 1 && token(1).isNumber())) {
            const bool isWatch = !isLabel();
            const std::string label = isWatch ? lowercase(tokens_[at_++].text) : takeLabel();
            auto part = std::ranges::find(group.parts, label, &PrintedGroup::label) == group.parts.end() ? item(0)
                                                                                                         : std::nullopt;
            if (!part || (!group.parts.empty() && (part->number.empty() ? group.parts.size() >= 2 && label.size() > 1
                                                                        : label.size() != group.parts[0].label.size())))
                break;
            group.parts.push_back(std::move(*part));
            group.parts.back().label = label;
            end = at_;
            while (isWatch && token().isWord()) ++at_;
            if (token().is(",") || (isWatch && token().endsLine())) ++at_;
        }
        at_ = end;
        return group.parts.size() >= 2 ? interpret(group, name_) : std::nullopt;
    }

    std::optional<std::vector<std::string>> plainBrackets() {
        std::vector<std::string> numbers;
        if (!token().is("[")) return std::nullopt;
        for (++at_; token().isNumber(); ++at_) numbers.push_back(token().text);
        return tokens_[at_].is("]") && numbers.size() >= 3 ? (++at_, std::optional(numbers)) : std::nullopt;
    }

    /// Visual Studio's "row 1 [0 -1 0 5]" lines, and the "col 1" lines that repeat them.
    Found watchedRows() {
        const auto isHeading = [&](std::string_view word) {
            return token().isWord() && token().text == word && token(1).isNumber() && token(2).is("[");
        };
        Grid rows;
        while (isHeading("row") || (!rows.empty() && isHeading("col"))) {
            const bool isRow = isHeading("row");
            at_ += 2;
            const auto numbers = plainBrackets();
            if (!numbers || (isRow && !rows.empty() && numbers->size() != rows[0].size())) return std::nullopt;
            if (isRow) rows.push_back(*numbers);
            while (!token().endsLine()) ++at_;
            while (token().kind == PrintedToken::Kind::LineEnd || token().is("+")) ++at_;
        }
        return rows.size() >= 2 ? Found(matrixValue(rows, "")) : std::nullopt;
    }

    /// Unreal's "[…] […] […] […]".
    Found bracketedRows() {
        Grid rows;
        while (rows.size() < 4) {
            const auto numbers = plainBrackets();
            if (!numbers || numbers->size() != 4) return std::nullopt;
            rows.push_back(*numbers);
        }
        return matrixValue(rows, "as printed, for row vectors");
    }

    /// Numbers up to the end of the line, which is then passed; none if anything else comes first.
    std::vector<std::string> rowOfNumbers() {
        constexpr size_t longest = 64;
        std::vector<std::string> numbers;
        size_t length = 0;
        for (; numbers.size() <= longest &&
               (token(length).isNumber() || (length > 0 && (token(length).is(",") || token(length).is(";"))));
             ++length) {
            if (token(length).isNumber()) numbers.push_back(token(length).text);
        }
        if (!token(length).endsLine() || numbers.empty()) return {};
        at_ = std::min(at_ + length + 1, tokens_.size() - 1);
        return numbers;
    }

    Found bareNumbers() {
        const bool startsLine = at_ == 0 || tokens_[at_ - 1].endsLine();
        const bool followsNumber = at_ > 0 && tokens_[at_ - 1].isNumber();
        // MATLAB may first print a factor that all the entries share.
        std::string factor;
        if (token().isNumber() && token(1).is("*") && token(2).endsLine()) {
            factor = token().text + " * ";
            for (at_ += 2; token().kind == PrintedToken::Kind::LineEnd;) ++at_;
        }
        Grid grid{rowOfNumbers()};
        const size_t width = grid[0].size();
        if (width == 0 || followsNumber || (width == 1 && !startsLine && name_.empty())) return std::nullopt;
        while (grid.size() < (width == 1 ? 4 : std::max<size_t>(width, 4)) && !(width == 3 && grid.size() == 3)) {
            const size_t before = at_;
            if (grid.emplace_back(rowOfNumbers()).size() == width) continue;
            grid.pop_back();
            at_ = before;
            break;
        }
        if (grid.size() == 1 && name_.empty() && (width == 1 || (!startsLine && width < 3))) return std::nullopt;
        Found value = grid.size() == 1 && width == 1 ? PrintedValue{ValueKind::Number, {}, grid[0][0], {}}
                                                     : interpret(grid, name_);
        if (value) value->expression.insert(0, factor);
        return value;
    }

    std::vector<PrintedToken> tokens_;
    size_t at_ = 0;
    std::string name_;
};

} // namespace

std::string PrintedValue::line() const {
    const std::string indent(characterCount(name) + 3, ' ');
    std::string text = name + " = ";
    std::string comment = remark.empty() ? "" : "  # " + remark;
    for (const char c : expression) text += c == '\n' ? std::exchange(comment, "") + "\n" + indent : std::string(1, c);
    return text + comment;
}

std::vector<PrintedValue> findPrintedValues(std::string_view text) {
    std::vector<PrintedValue> values = Scanner(text).run();
    std::set<std::string> taken;
    for (const PrintedValue& value : values) taken.insert(value.name);
    std::array<int, 6> counts{};
    for (PrintedValue& value : values) {
        const auto kind = static_cast<size_t>(value.kind);
        for (bool isFree = !value.name.empty(); !isFree; isFree = !taken.contains(value.name))
            value.name = fmt::format("{}{}", "nvmqrb"[kind], ++counts.at(kind));
    }
    return values;
}

std::string sceneOf(const std::vector<PrintedValue>& values) {
    std::string scene;
    std::set<std::string_view> inFrame;
    for (const PrintedValue& value : values) {
        if (!inFrame.insert(value.name).second) {
            scene += "---\n";
            inFrame = {value.name};
        }
        scene += value.line() + "\n";
    }
    return scene;
}

std::string whyNoValues(std::string_view text) {
    if (text.find("...}") != std::string_view::npos)
        return "the debugger cut this value short: expand it in the watch window, and copy its rows";
    return "there are no vectors, matrices, quaternions, rays or boxes in this text; it should hold something like "
           "vec3(1.5, -2, 0.25), X=1.5 Y=-2 Z=0.25, or rows of numbers";
}

} // namespace vecscope
