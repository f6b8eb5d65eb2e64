#include "import/printed/recording.hpp"

#include "base/unicode.hpp"
#include "import/printed/text.hpp"

#include <fmt/format.h>

#include <utility>

namespace vecscope {
namespace {

using printed::holdsAny;
using printed::isOneOf;

size_t lineEndsIn(std::string_view text) { return static_cast<size_t>(std::ranges::count(text, '\n')); }

/// Where the next line that is a frame break begins, or the text's size.
size_t nextFrameBreak(std::string_view text, size_t from) {
    for (size_t at = text.find("---", from); at != std::string_view::npos; at = text.find("---", at + 3)) {
        if (at > 0 && text[at - 1] != '\n') continue;
        if (Lexer(text, at).next().kind == Token::Kind::FrameBreak) return at;
    }
    return text.size();
}

/// The statement with each number as 0. A program writes the same few patterns in every frame.
std::string patternOf(std::string_view statement) {
    std::string pattern;
    bool isInName = false;
    for (const char c : statement) {
        const bool isNumeral = printed::isNumeral(c);
        isInName = printed::isLetter(c) || static_cast<unsigned char>(c) >= 0x80 || (isInName && isNumeral);
        const char before = pattern.empty() ? '\0' : pattern.back();
        if (isNumeral && !isInName) pattern.append(before == '0' ? 0 : 1, '0');
        else if (c != '-' || (before != '(' && before != '[' && !pattern.ends_with(", "))) pattern += c;
    }
    return pattern;
}

/// One frame of each kind that a recording has, where frames that differ only in their digits are of one kind.
std::string sampleFramesOf(std::string_view text) {
    std::unordered_set<size_t> kinds;
    std::string samples;
    for (size_t at = 0; at < text.size();) {
        const size_t end = std::min(text.find("\n---", at), text.size() - 1) + 1;
        const std::string_view frame = Span{at, end}.in(text);
        size_t kind = 0;
        for (const char c : frame)
            kind = printed::isNumeral(c) || c == '-' ? kind : kind * 31 + static_cast<unsigned char>(c);
        if (kinds.insert(kind).second) samples += frame;
        at = end;
    }
    return samples;
}

/// "[1.5 -2. -3.]", as NumPy and Eigen print a row, happens to be a subtraction too, and "[[1.] [2.]]" an index.
bool isRowWithoutCommas(std::string_view statement) {
    const std::string_view body = trimmed(statement.substr(headingAt(statement, 0).bodyBegin));
    if (body.find_first_not_of(" \t\r\n+-.0123456789eE[]") != std::string_view::npos || holdsAny(body, {"- ", "+ "}))
        return false;
    // Two whole numbers are more likely a difference that was typed in haste.
    if (body.size() == printed::lengthOfMatch(body, "@ -@")) return false;
    const size_t first = std::min(body.find_first_of(printed::decimalDigits), body.size());
    return holdsAny(body.substr(first), {" -", "\t-", "]\n", "]\r\n"}) && readPrinted(statement).isAllValues;
}

bool hasMatrixLiteral(const Expr& expr) {
    return expr.isMatrixLiteral || std::ranges::any_of(expr.children, hasMatrixLiteral);
}

bool isConstructor(std::string_view name) { return name.find("vec") <= 1 || name.find("mat") <= 1 || name == "quat"; }

/// Whether the line can be a further row, or a member, of a value that began above it.
bool goesOn(std::string_view text, size_t start) {
    return (start > 0 && text[start - 1] != '\n') || !printed::isLetter(text[start]);
}

} // namespace

bool RecordingTranslator::isForeign(const Reference& reference) const {
    const std::string& name = reference.name;
    if (defined_.contains(name) || hasIncludes_) return false;
    if (!reference.isCall)
        return isOneOf(name, {"NaN", "Inf", "Infinity", "i", "j", "k", "np", "Float32Array", "Float64Array"});
    return isOneOf(name, {"array", "tensor", "matrix", "float2", "float3", "float4"}) ||
           (printed::isCapital(name[0]) && holdsAny(name, {"Vec", "Mat", "Quat", "Point", "Array"}));
}

RecordingTranslator::Form RecordingTranslator::formOfParsed(std::string_view text) const {
    const Statement statement = parseStatement(text);
    const bool isDefinition = statement.kind == Statement::Kind::Definition;
    if ((!isDefinition && statement.kind != Statement::Kind::Expression) ||
        (statement.value && !statement.style.empty()))
        return Form::Scene;
    Lexer lexer(text);
    const Token first = lexer.next();
    const Token second = lexer.next();
    const auto isUnknown = [&](const Token& token) {
        return token.kind == Token::Kind::Name && token.text.size() > 1 && !isKeyword(token.text) &&
               !defined_.contains(std::string(token.text));
    };
    if (!isDefinition && isUnknown(first) && !hasIncludes_ && (isUnknown(second) || second.kind == Token::Kind::Number))
        return Form::Printed;
    const auto& references = statement.valueReferences;
    if (headingAt(text, 0).isEquation) {
        // A log's "pos: x = 1, y = 2" and "mouse x = 3" look like equations too.
        const bool isLogged = statement.problem || std::ranges::any_of(references, [&](const Reference& r) {
                                  return !r.isCall && r.name.size() > 2 && !hasIncludes_ && !defined_.contains(r.name);
                              });
        if (!isLogged) return Form::Scene;
        if (!readPrinted(text).values.empty()) return Form::Printed;
    }
    const bool mayBePrinted =
        holdsAny(text, {"np.", "<", "|"}) || (statement.value && hasMatrixLiteral(*statement.value));
    if (mayBePrinted && !statement.problem) {
        // NumPy's arrays, C#'s <1, 2, 3> and rows without commas read as a scene too, but not always as the same value.
        const Printed read = readPrinted(text);
        const bool usesScene =
            std::ranges::any_of(references, [&](const Reference& r) { return defined_.contains(r.name); });
        if (read.isAllValues && !read.values.empty() && !usesScene) return Form::Printed;
    }
    const bool isValid =
        !statement.problem && std::ranges::none_of(references, [&](const Reference& r) { return isForeign(r); });
    // In a German locale, glm prints a vec3 with six arguments.
    const bool hasDecimalCommas =
        !references.empty() && isConstructor(references[0].name) && !printed::holds(text, ".") &&
        printed::lengthOfMatch(text.substr(std::min(text.find(','), text.size())), ",######, ") > 0;
    if (isValid && !hasDecimalCommas && !isRowWithoutCommas(text)) {
        const size_t body = headingAt(text, 0).bodyBegin;
        if (text.find_first_not_of(" \t+-.0123456789eE", body) == std::string_view::npos && references.empty())
            return isDefinition ? Form::NamedNumber : Form::BareNumber;
        const auto isPlain = [](const Reference& r) {
            return r.isCall ? isConstructor(r.name) || r.name == "-" : r.name == "nan" || r.name == "inf";
        };
        return isDefinition && std::ranges::all_of(references, isPlain) ? Form::Literal : Form::Scene;
    }
    const bool beginsLikeScene = isDefinition || (first.kind == Token::Kind::Name && !second.is(":") &&
                                                  (second.is("(") || defined_.contains(std::string(first.text))));
    if (!beginsLikeScene || text.ends_with('=')) return Form::Printed;
    const Printed read = readPrinted(text);
    return read.isAllValues && !read.values.empty() ? Form::Printed : Form::Scene;
}

RecordingTranslator::Form RecordingTranslator::formOf(std::string_view statement) {
    constexpr size_t longestRemembered = 2000;
    constexpr size_t mostRemembered = 10'000;
    if (statement.size() > longestRemembered) return formOfParsed(statement);
    std::string pattern = patternOf(statement);
    if (const auto known = formsByPattern_.find(pattern); known != formsByPattern_.end()) return known->second;
    const Form form = formOfParsed(statement);
    if (formsByPattern_.size() >= mostRemembered) formsByPattern_.clear();
    formsByPattern_.emplace(std::move(pattern), form);
    return form;
}

void RecordingTranslator::startFrame() {
    inFrame_.clear();
    unnamedCounts_.clear();
}

void RecordingTranslator::define(std::string_view name, Translation& out) {
    if (inFrame_.emplace(name).second) return;
    const size_t lineStart = out.text.find_last_not_of(" \t") + 1;
    out.text.erase(lineStart);
    out.text += out.text.empty() || out.text.ends_with('\n') ? "---\n" : "\n---\n";
    startFrame();
    inFrame_.emplace(name);
}

void RecordingTranslator::addPrinted(std::string_view text, size_t firstLine, Translation& out) {
    constexpr size_t mostRemembered = 10'000;
    Printed read = readPrinted(text);
    hasFoundValues_ = hasFoundValues_ || !read.values.empty();
    auto value = read.values.begin();
    std::vector<std::string_view> originals;
    for (size_t at = 0; at <= text.size(); at += originals.back().size() + 1)
        originals.push_back(text.substr(at, text.find('\n', at) - at));
    for (size_t line = 1; line <= originals.size(); ++line) {
        const std::string_view original = originals[line - 1];
        const bool isLast = line == originals.size();
        std::string remark;
        bool hasValue = false;
        for (; value != read.values.end() && (value->firstLine <= line || isLast); ++value) {
            const char initial = value->name[0];
            for (bool isFree = value->isNamed; !isFree;
                 isFree = !defined_.contains(value->name) && !inFrame_.contains(value->name))
                value->name = fmt::format("{}{}", initial, ++unnamedCounts_[initial]);
            if (std::exchange(hasValue, true)) out.text += "; ";
            define(value->name, out);
            std::erase(value->expression, '\n');
            out.text += value->name + " = " + value->expression;
            if (!value->remark.empty()) remark += (remark.empty() ? "  # " : "; ") + value->remark;
        }
        // A name that never got its value is a mistake, and keeps its error.
        const bool namesNext = value != read.values.end() && value->isNamed;
        if (!hasValue && !namesNext && trimmed(original).ends_with('=')) out.text += original;
        else if (!hasValue && !trimmed(original).empty()) out.text += "# " + printable(trimmed(original));
        out.text += remark + (isLast ? "" : "\n");
    }
    for (const PrintedValue& row : read.values) {
        const std::string_view own = row.firstLine <= originals.size() ? originals[row.firstLine - 1] : "";
        if (row.kind == PrintedValue::Kind::Vector && !printed::holds(own, "[") && isRowWithoutCommas(own) &&
            !parseStatement(own).problem)
            read.warnings.push_back({row.firstLine, row.name + " was read as a vector, but may be a subtraction"});
    }
    for (PrintedWarning& warning : read.warnings) {
        if (said_.size() >= mostRemembered) said_.clear();
        if (said_.insert(warning.message).second)
            out.warnings.push_back({firstLine + warning.line - 1, std::move(warning.message)});
    }
}

size_t RecordingTranslator::addFrame(std::string_view text, bool mayGoOn, Translation& out) {
    Outline outline;
    outline.extend(text);
    const std::vector<Outline::Entry> entries = outline.entriesOf(0);
    std::vector<Form> forms;
    std::vector<std::string_view> names;
    for (const Outline::Entry& entry : entries) {
        const Heading heading = headingAt(text, entry.span.begin);
        hasIncludes_ = hasIncludes_ || heading.kind == Statement::Kind::Include;
        names.push_back(heading.name.in(text));
        if (heading.name.size() > 0) defined_.emplace(names.back());
    }
    for (const Outline::Entry& entry : entries) forms.push_back(formOf(entry.span.in(text)));
    // Eigen prints a vector as a column, whose lines would each pass for a scene's.
    for (size_t i = 1; i < entries.size(); ++i) {
        if (forms[i] == Form::BareNumber && forms[i - 1] != Form::Scene && forms[i - 1] != Form::Literal)
            forms[i - 1] = forms[i] = Form::Printed;
    }
    size_t count = entries.size();
    size_t length = text.size();
    if (mayGoOn && count > 0 && forms.back() != Form::Scene && forms.back() != Form::Literal) {
        for (--count; count > 0 && goesOn(text, entries[count].span.begin) && forms[count - 1] == Form::Printed;)
            --count;
        while (count > 0 && entries[count - 1].line == entries[count].line) --count;
        length = text.rfind('\n', entries[count].span.begin) + 1;
        if (count > 0 && entries[count - 1].span.end > length) return 0;
    }
    size_t done = 0;
    const auto copyTo = [&](size_t end) {
        out.text += text.substr(done, end - done);
        done = end;
    };
    for (size_t i = 0; i < count; ++i) {
        const Outline::Entry& entry = entries[i];
        if (forms[i] == Form::Scene || forms[i] == Form::BareNumber) continue;
        copyTo(entry.span.begin);
        if (forms[i] != Form::Printed) {
            define(names[i], out);
            continue;
        }
        while (i + 1 < count && forms[i + 1] == Form::Printed) ++i;
        // What a scene takes for a comment, such as the end of Julia's 1//2, is part of the printed line.
        const size_t lineEnd = std::min(text.find_first_of("\r\n", entries[i].span.end), text.size());
        const bool sharesLine = i + 1 < entries.size() && entries[i + 1].span.begin < lineEnd;
        done = sharesLine ? entries[i + 1].span.begin : lineEnd;
        addPrinted(Span{entry.span.begin, done}.in(text), line_ + entry.line - 1, out);
        if (sharesLine) out.text += '\n';
    }
    copyTo(length);
    line_ += lineEndsIn(text.substr(0, length));
    return length;
}

Translation RecordingTranslator::add(std::string_view lines, bool isPause) {
    constexpr size_t mostHeld = size_t{1} << 16U;
    const bool mayHold = !isPause && held_.size() < mostHeld;
    const std::string joined = held_.empty() ? "" : std::exchange(held_, {}).append(lines);
    const std::string_view text = joined.empty() ? lines : joined;
    Translation out;
    for (size_t at = 0; at < text.size();) {
        const size_t frameBreak = nextFrameBreak(text, at);
        at += addFrame(Span{at, frameBreak}.in(text), mayHold && frameBreak == text.size(), out);
        if (frameBreak == text.size()) {
            held_ = text.substr(at);
            break;
        }
        at = std::min(text.find('\n', frameBreak), text.size() - 1) + 1;
        out.text += Span{frameBreak, at}.in(text);
        ++line_;
        startFrame();
    }
    return out;
}

std::optional<Translation> translateRecording(std::string_view text) {
    if (nextFrameBreak(text, 0) == text.size()) return std::nullopt;
    // Most recordings are all scene lines, and are parsed only a frame at a time. The samples keep those quick to open.
    RecordingTranslator trial;
    static_cast<void>(trial.add(sampleFramesOf(text), true));
    return trial.hasFoundValues() ? std::optional(RecordingTranslator().add(text, true)) : std::nullopt;
}

} // namespace vecscope
