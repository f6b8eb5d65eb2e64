// A comma between two digits may part two numbers, as in (5,3,5), or be a decimal mark, as in (1,50, -2,25), or group
// thousands. One printer writes all that is within a pair of brackets, or on a line outside all brackets, so each such
// scope is judged as a whole: such a comma can be a decimal mark only where something else parts the numbers.
#include "import/printed/commas.hpp"

#include "import/printed/text.hpp"

#include <span>

namespace vecscope::printed {
namespace {

/// Numbers with nothing between them but commas and signs.
struct Chain {
    size_t first = 0; ///< The index of its first number.
    size_t last = 0;
    size_t count = 1;
};

struct CommaScope {
    std::string_view bracket; ///< Empty for a line.
    std::string_view type;    ///< The word before the bracket.
    std::vector<Chain> chains;
    bool hasSemicolon = false;
    bool hasBrackets = false;

    /// Whether something else than such a comma parts any of its items.
    [[nodiscard]] bool hasOthers() const { return chains.size() > 1 || (hasBrackets && !bracket.empty()); }
};

class CommaJudge {
public:
    explicit CommaJudge(std::vector<PrintedToken>& tokens) : tokens_(tokens), isGone_(tokens.size()) {}

    bool run() {
        findScopes();
        for (const CommaScope& scope : scopes_)
            textHasDecimalCommas_ = textHasDecimalCommas_ || (canBeDecimal(scope) && mustBeDecimal(scope));
        for (const CommaScope& scope : scopes_) judge(scope);
        size_t kept = 0;
        for (size_t i = 0; i < tokens_.size(); ++i) {
            if (!isGone_[i]) tokens_[kept++] = tokens_[i];
        }
        tokens_.resize(kept);
        return kept < isGone_.size();
    }

private:
    [[nodiscard]] Chain chainAt(size_t first) const {
        Chain chain{first, first, 1};
        while (tokens_[chain.last + 1].is(",") && !tokens_[chain.last + 1].isSpaced) {
            const size_t next = chain.last + (tokens_[chain.last + 2].is("-") ? 3 : 2);
            if (!tokens_[next].isNumber() || tokens_[next].isSpaced || tokens_[chain.last + 2].isSpaced) break;
            chain.last = next;
            ++chain.count;
        }
        return chain;
    }

    void findScopes() {
        std::vector<CommaScope> open(1);
        const auto close = [&] {
            if (std::ranges::any_of(open.back().chains, [](const Chain& chain) { return chain.count > 1; }))
                scopes_.push_back(std::move(open.back()));
            open.pop_back();
        };
        for (size_t i = 0; i < tokens_.size(); ++i) {
            const PrintedToken& token = tokens_[i];
            open.back().hasBrackets = open.back().hasBrackets || token.opens();
            if (token.opens())
                open.push_back({token.text, i > 0 && tokens_[i - 1].isWord() ? tokens_[i - 1].text : "", {}});
            else if (token.kind == PrintedToken::Kind::Close) close();
            else if (token.isNumber()) i = open.back().chains.emplace_back(chainAt(i)).last;
            else if (token.is(";") || token.is("|")) open.back().hasSemicolon = true;
            if (token.endsLine() && open.size() == 1) {
                close();
                open.emplace_back();
            }
        }
    }

    /// Whether the number at `whole`, a comma and the next number can be one number.
    [[nodiscard]] bool isPair(size_t whole) const {
        const PrintedToken& fraction = tokens_[whole + 2];
        // Quotes and LaTeX's "{,}" leave a gap, and "1,5." has the separator of a German System.Numerics vector.
        const std::string_view between = textOf(whole, whole + 2).substr(tokens_[whole].text.size());
        return isWhole(tokens_[whole].text) && fraction.isNumber() && isNumeral(fraction.text[0]) &&
               !hasDecimals(fraction) && lengthOfMatch(between, {",#", "{,}#"}) > 0;
    }
    static bool hasDecimals(const PrintedToken& number) {
        return holds(number.text, ".") && !number.text.ends_with('.');
    }
    static bool isPadded(std::string_view digits) { return lengthOfMatch(digits, "0#") > 0; }

    [[nodiscard]] std::string_view textOf(size_t first, size_t last) const {
        if (!tokens_[last].isNumber() || isLetter(tokens_[first].text[0]) || isLetter(tokens_[last].text[0]))
            return tokens_[first].text;
        return {tokens_[first].text.data(), tokens_[last].offset - tokens_[first].offset + tokens_[last].text.size()};
    }

    /// Like "12,345,678.9", or with the two marks exchanged.
    [[nodiscard]] bool isGrouped(const Chain& chain, char decimalMark) const {
        const std::string_view text = textOf(chain.first, chain.last);
        const std::string_view group = decimalMark == '.' ? ",###" : ".###";
        size_t at = pastAll(text, 0, decimalDigits);
        if (at == 0 || at > 3 || text[0] == '0' || lengthOfMatch(text.substr(at), group) == 0) return false;
        while (lengthOfMatch(text.substr(at), group) > 0) at += group.size();
        return at + lengthOfMatch(text.substr(at), decimalMark == '.' ? ".@" : ",@") == text.size();
    }

    [[nodiscard]] bool canBeDecimal(const CommaScope& scope) const {
        return std::ranges::all_of(scope.chains, [&](const Chain& chain) {
            return chain.count == 1 ? !hasDecimals(tokens_[chain.first])
                                    : chain.count == 2 && (isPair(chain.first) || isGrouped(chain, ','));
        });
    }

    [[nodiscard]] bool mustBeDecimal(const CommaScope& scope) const {
        const bool hasOthers = scope.hasOthers();
        if (scope.bracket == drawnBracket || (scope.bracket == "(" && scope.hasSemicolon)) return true;
        if (hasOthers && holdsAny(scope.type, {"vec", "Vec"}) &&
            scope.type.back() - '0' == static_cast<int>(scope.chains.size()))
            return true;
        return std::ranges::any_of(scope.chains, [&](const Chain& chain) {
            if (chain.count == 1 || isGrouped(chain, '.') || isGrouped(chain, ',')) return false;
            const std::string_view fraction = tokens_[chain.last].text;
            const size_t start = chain.first - (chain.first > 0 && tokens_[chain.first - 1].is("-") ? 1 : 0);
            const bool isComponent = start >= 2 && (tokens_[start - 1].is("=") || tokens_[start - 1].is(":")) &&
                                     isOneOf(tokens_[start - 2].text, {"x", "y", "z", "X", "Y", "Z"});
            const bool isBelowOne = tokens_[chain.first].text == "0" && (start < chain.first || fraction.size() >= 3);
            const bool isLong = fraction.size() >= 5 || isBelowOne;
            return isPadded(fraction) || isComponent || (hasOthers && scope.bracket == "<") ||
                   (isLong && (hasOthers || scope.bracket.empty()));
        });
    }

    void join(size_t first, size_t last, char decimalMark) {
        tokens_[first].text = textOf(first, last);
        tokens_[first].decimalMark = decimalMark;
        for (size_t i = first + 1; i <= last; ++i) isGone_[i] = true;
    }

    /// What printf makes of "%f,%f" in such a locale: every second number has the same length, and is no whole number.
    bool joinAlternately(const Chain& chain) {
        if (chain.count < 4 || chain.count % 2 != 0) return false;
        std::vector<size_t> wholes;
        for (size_t i = chain.first; i < chain.last; i += 4) {
            if (tokens_[i].is("-")) ++i;
            if (!isPair(i) || tokens_[i + 2].text.size() != tokens_[chain.last].text.size()) return false;
            wholes.push_back(i);
        }
        const bool isCertain = std::ranges::any_of(wholes, [&](size_t i) { return isPadded(tokens_[i + 2].text); });
        const size_t decimals = tokens_[chain.last].text.size();
        const bool areShorter =
            std::ranges::all_of(wholes, [&](size_t i) { return tokens_[i].text.size() < decimals; });
        if (!isCertain && decimals < 5 && !(areShorter && decimals >= 2 && wholes.size() >= 3)) return false;
        for (const size_t i : wholes) join(i, i + 2, ',');
        tokens_[chain.first].hasDoubtfulComma = !isCertain;
        return true;
    }

    /// Whether two of its commas have what looks like decimals after them, as "%g,%g" and "1.234,567" leave them.
    [[nodiscard]] bool hidesDecimals(const Chain& chain) const {
        size_t count = 0;
        for (size_t i = chain.first; i + 2 <= chain.last; ++i) {
            const std::string_view whole = tokens_[i].text;
            const std::string_view fraction = tokens_[i + 2].text;
            if (!tokens_[i].isNumber() || !isWhole(fraction)) continue;
            const bool isGroupedWhole = whole.size() == lengthOfMatch(whole, "@.###") && fraction.size() >= 3;
            if (isGroupedWhole || (isWhole(whole) && fraction.size() >= whole.size() + 3)) ++count;
        }
        return count >= 2;
    }

    void judgeAsSeparators(const CommaScope& scope) {
        // Where commas group thousands, every long number has them, and something else parts the numbers.
        const bool groupsThousands = scope.chains.size() > 1 && std::ranges::all_of(scope.chains, [&](const Chain& c) {
                                         return c.count == 1 || isGrouped(c, '.');
                                     });
        for (const Chain& chain : scope.chains) {
            if (chain.count == 1 || joinAlternately(chain)) continue;
            if (groupsThousands) join(chain.first, chain.last, '.');
            tokens_[chain.first].hasDoubtfulComma =
                groupsThousands || hidesDecimals(chain) || (scope.bracket.empty() && isGrouped(chain, '.'));
        }
    }

    void judge(const CommaScope& scope) {
        if (!canBeDecimal(scope)) return judgeAsSeparators(scope);
        const bool isAlone = !scope.hasOthers();
        const bool isCertain = mustBeDecimal(scope) || (textHasDecimalCommas_ && !isAlone);
        // These are the ordinary "(860,190)" and "[1,2; 3,4]".
        if (!isCertain && (isAlone ? !scope.bracket.empty() : scope.bracket == "[" && scope.hasSemicolon)) return;
        const Chain& sample = *std::ranges::find(scope.chains, 2, &Chain::count);
        const bool allHaveOne = std::ranges::count(scope.chains, 2, &Chain::count) == std::ssize(scope.chains);
        const bool isLikely = isAlone
                                  ? textHasDecimalCommas_ || tokens_[sample.first].text == "0"
                                  : tokens_[sample.last].text.size() > 1 || scope.hasSemicolon ||
                                        (allHaveOne && (scope.chains.size() > 2 || !tokens_[sample.last + 1].is(",")));
        for (const Chain& chain : scope.chains) {
            if (chain.count == 2 && (isCertain || isLikely)) join(chain.first, chain.last, ',');
        }
        tokens_[sample.first].hasDoubtfulComma = !isCertain;
    }

    std::vector<PrintedToken>& tokens_;
    std::vector<bool> isGone_;
    std::vector<CommaScope> scopes_; ///< Those with a comma between two numbers.
    bool textHasDecimalCommas_ = false;
};

} // namespace

bool joinAtCommas(std::vector<PrintedToken>& tokens) { return CommaJudge(tokens).run(); }

} // namespace vecscope::printed
