// Reading what programs print. The text becomes tokens (printed_tokens), the tokens a tree of items (printed_tree), and
// rules find values in that tree (printed_scan). No rule reports what it passes over. Instead, this file strikes off
// the numbers that the values hold, and warns about all that are left: so a format that no rule knows gives a warning.
#include "import/printed/printed.hpp"

#include "base/unicode.hpp"
#include "base/wording.hpp"
#include "import/printed/scan.hpp"
#include "import/printed/text.hpp"
#include "language/diagnostic.hpp"
#include "language/lexer.hpp"

#include <fmt/format.h>

#include <array>
#include <unordered_map>
#include <unordered_set>
#include <utility>

namespace vecscope {
namespace {

using printed::Finding;

/// Names each value. Two members of one name are told apart by what they are members of.
void nameValues(std::vector<Finding>& findings, std::vector<PrintedValue>& values) {
    std::unordered_map<std::string, std::string> firstOwners;
    std::unordered_set<std::string> shared;
    for (const Finding& finding : findings) {
        if (firstOwners.try_emplace(finding.name, finding.owner).first->second != finding.owner)
            shared.insert(finding.name);
    }
    std::unordered_set<std::string> taken;
    for (const Finding& finding : findings) {
        const bool needsOwner = !finding.name.empty() && !finding.owner.empty() && shared.contains(finding.name);
        std::string name = needsOwner ? finding.owner + "_" + finding.name : finding.name;
        // The other values may need these words in their own meaning.
        if (isKeyword(name) || printed::isOneOf(name, {"pi", "inf", "nan", "true", "false"})) name += "_";
        taken.insert(name);
        const printed::Reading& reading = finding.reading;
        values.push_back({reading.kind, name, reading.expression(), reading.remark, !name.empty(), finding.line});
    }
    constexpr std::string_view initials = "nvmqrbsl";
    std::array<int, initials.size()> counts{};
    for (PrintedValue& value : values) {
        const auto kind = static_cast<size_t>(value.kind);
        for (bool isFree = value.isNamed; !isFree; isFree = !taken.contains(value.name))
            value.name = fmt::format("{}{}", initials[kind], ++counts.at(kind));
    }
}

/// Which of a text's numbers are in a value.
class Ledger {
public:
    Ledger(std::span<const PrintedToken> tokens, std::string_view text)
        : tokens_(tokens), text_(text), isRead_(tokens.size()) {}

    /// Strikes off the value's numbers, and adds the doubts that their spelling raises.
    void strikeOff(printed::Reading& reading) {
        bool hasDoubtfulComma = false;
        for (const printed::Cells* numbers : {&reading.written(), &reading.repeats()}) {
            for (const printed::Item* number : *numbers) {
                for (size_t i = number->first; i < number->end; ++i) {
                    const PrintedToken& token = tokens_[i];
                    isRead_[i] = true;
                    if (token.hasDoubtfulComma && !std::exchange(hasDoubtfulComma, true))
                        reading.doubt(commaDoubt(token));
                    if (token.isNumber() && printed::lengthOfMatch(token.text, "0#") > 0)
                        reading.doubt("has a number with a leading zero, which may be the end of the number before it");
                }
            }
        }
    }

    /// A warning for each line that has numbers left.
    [[nodiscard]] std::vector<PrintedWarning> leftOver() const {
        std::vector<PrintedWarning> warnings;
        std::vector<size_t> skipped;
        for (size_t i = 0; i < tokens_.size(); ++i) {
            if (!skipped.empty() && (tokens_[i].line != tokens_[skipped[0]].line || i + 1 == tokens_.size())) {
                warnings.push_back({tokens_[skipped[0]].line, describeSkipped(skipped)});
                skipped.clear();
            }
            if (tokens_[i].isNumber() && !isRead_[i]) skipped.push_back(i);
        }
        return warnings;
    }

private:
    static std::string commaDoubt(const PrintedToken& number) {
        if (!printed::holds(number.text, ","))
            return fmt::format("was read with the comma after {} between two numbers, but that may be within one",
                               shortened(number.text, 30));
        return fmt::format("was read with {} as {}, but that may be two numbers", shortened(number.text, 30),
                           shortened(number.digits(), 30));
    }

    [[nodiscard]] std::string describeSkipped(const std::vector<size_t>& skipped) const {
        constexpr size_t mostNamed = 32;
        constexpr size_t lead = 30;
        constexpr size_t longestExcerpt = 200;
        std::vector<std::string> numbers;
        for (const size_t i : std::span(skipped).first(std::min(skipped.size(), mostNamed))) {
            const bool isNegative = i > 0 && tokens_[i - 1].is("-") && !tokens_[i].isSpaced;
            numbers.push_back((isNegative ? "-" : "") + shortened(tokens_[i].text, 30));
        }
        if (skipped.size() > mostNamed) numbers.push_back(fmt::format("{} more", skipped.size() - mostNamed));
        const PrintedToken& first = tokens_[skipped[0]];
        const size_t begin = startOfCharacter(text_, first.offset - std::min<size_t>(first.column, lead));
        const std::string_view excerpt = text_.substr(begin, longestExcerpt);
        return fmt::format(
            "skipped {} in \"{}{}\"", listed(std::vector<std::string_view>(numbers.begin(), numbers.end())),
            first.column > lead ? "…" : "", onOneLine(trimmed(excerpt.substr(0, excerpt.find_first_of("\r\n")))));
    }

    std::span<const PrintedToken> tokens_;
    std::string_view text_;
    std::vector<bool> isRead_;
};

} // namespace

std::string PrintedValue::line() const {
    const std::string indent(characterCount(name) + 3, ' ');
    std::string text = name + " = ";
    std::string comment = remark.empty() ? "" : "  # " + remark;
    for (const char c : expression) {
        if (c == '\n') text += std::exchange(comment, "") + "\n" + indent;
        else text += c;
    }
    return text + comment;
}

Printed readPrinted(std::string_view text) {
    const auto tokens = text.size() <= largestPrintedBytes ? tokenizePrinted(text) : std::vector<PrintedToken>();
    if (tokens.empty())
        return {
            {}, {{1, "skipped all of the text: the limit is 64 MB, and 8 million numbers, words and marks"}}, false};
    const std::vector<printed::Item> items = printed::itemsOf(tokens, text);
    printed::Findings findings = printed::scan(items, {text, tokens});
    Ledger ledger(tokens, text);
    for (Finding& finding : findings.values) ledger.strikeOff(finding.reading);

    Printed result{{}, ledger.leftOver()};
    result.isAllValues = findings.isAllValues && result.warnings.empty();
    result.warnings.insert(result.warnings.begin(), findings.warnings.begin(), findings.warnings.end());
    nameValues(findings.values, result.values);
    for (size_t i = 0; i < result.values.size(); ++i) {
        for (const std::string& doubt : findings.values[i].reading.doubts())
            result.warnings.push_back({result.values[i].firstLine, result.values[i].name + " " + doubt});
    }
    std::ranges::stable_sort(result.warnings, {}, &PrintedWarning::line);
    return result;
}

std::vector<PrintedValue> findPrintedValues(std::string_view text) { return readPrinted(text).values; }

std::string whyNoValues(std::string_view text) {
    return std::string(text.find_first_of(printed::decimalDigits) == std::string_view::npos
                           ? "there are no numbers in this text"
                           : "no value could be read") +
           "; vectors, matrices, quaternions and shapes look like vec3(1.5, -2, 0.25), X=1.5 Y=-2 Z=0.25, or rows of "
           "numbers";
}

std::string describe(std::span<const PrintedWarning> warnings, std::string_view file) {
    const std::string name = printable(file);
    std::string lines;
    for (const PrintedWarning& warning : warnings)
        lines += fmt::format("{}:{}: warning: {}\n", name, warning.line, warning.message);
    return lines;
}

std::string summaryOf(std::span<const PrintedWarning> warnings) {
    constexpr size_t mostShown = 3;
    std::string summary;
    for (const PrintedWarning& warning : warnings.first(std::min(warnings.size(), mostShown)))
        summary += fmt::format("{}Line {}: {}.", summary.empty() ? "" : " ", warning.line, warning.message);
    if (warnings.size() > mostShown)
        summary += fmt::format(" And {} more, which 'vecscope import' lists.", warnings.size() - mostShown);
    return summary;
}

std::string sceneOf(const std::vector<PrintedValue>& values) {
    std::string scene;
    std::unordered_map<std::string_view, size_t> lastFrames;
    size_t frame = 1;
    for (const PrintedValue& value : values) {
        size_t& last = lastFrames[value.name];
        if (last == frame) {
            scene += "---\n";
            ++frame;
        }
        last = frame;
        scene += value.line() + "\n";
    }
    return scene;
}

} // namespace vecscope
