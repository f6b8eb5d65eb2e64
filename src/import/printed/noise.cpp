#include "import/printed/noise.hpp"

#include "base/unicode.hpp"
#include "import/printed/text.hpp"

namespace vecscope::printed {
namespace {

std::string_view leadingLetters(std::string_view text) {
    return text.substr(0, static_cast<size_t>(std::ranges::find_if_not(text, isLetter) - text.begin()));
}

/// Whether a number that ends here is by itself, and not the start of a longer one or of a row.
bool standsAlone(std::string_view text, size_t end) {
    const std::string_view rest = text.substr(end);
    return !isLetter(characterAt(rest, 0)) &&
           lengthOfMatch(rest, {"~#", "~-#", ".#", ",~#", ",~-#", "/#", "\t#", "\t-#"}) == 0;
}

size_t lengthOfTime(std::string_view text) {
    size_t at = lengthOfMatch(text, {"##:##:##", "#:##:##"});
    if (at == 0) return 0;
    at += lengthOfMatch(text.substr(at), {".@", ":@"});
    // Python's logger puts a comma before the milliseconds, but so does a table before its next column.
    at += lengthOfMatch(text.substr(at), {",### ", ",###]"}) > 0 ? 4 : 0;
    return at + lengthOfMatch(text.substr(at), {"Z", "+##:##", "-##:##", "+####", " AM", " PM"});
}

size_t lengthOfDate(std::string_view text) {
    if (const size_t unreal = lengthOfMatch(text, "####.##.##-##.##.##:###")) return unreal;
    const size_t date = lengthOfMatch(text, {"####-##-##", "####/##/##", "##/##/####", "####.##.##", "##.##.####"});
    if (date == 0 || isNumeral(characterAt(text, date))) return 0;
    const size_t time = characterAt(text, date) == 'T' ? lengthOfTime(text.substr(date + 1)) : 0;
    return time > 0 ? date + 1 + time : date;
}

/// Julia's "3×3 Matrix{Float64}:" and "3-element Vector{Int64}:", and MATLAB's "3×3 single matrix".
size_t lengthOfSizeHeading(std::string_view text) {
    constexpr size_t longest = 200;
    const size_t size = lengthOfMatch(text, {"@×@ ", "@-element "});
    if (size == 0) return 0;
    const std::string_view rest = text.substr(size, longest);
    const std::string_view type = rest.substr(0, rest.find_first_of("\r\n"));
    return (type.ends_with(':') && holds(type, "{")) || type.ends_with(" matrix") ? size + type.size() : 0;
}

size_t lengthOfAddress(std::string_view text) {
    constexpr size_t fewestDigits = 6;
    const size_t start = text.starts_with('@') ? 3 : 2;
    if (text.substr(start - 2, 2) != "0x") return 0;
    const size_t end = pastAll(text, start, "0123456789abcdefABCDEF");
    if (end - start < fewestDigits) return 0;
    return characterAt(text, end) == ':' ? end + 1 : end;
}

/// "main.cpp:42:7", or "main.cpp(42)".
size_t lengthOfSourcePlace(std::string_view text) {
    size_t dot = 0;
    while (isLetter(characterAt(text, dot)) || isNumeral(characterAt(text, dot))) ++dot;
    if (characterAt(text, dot) != '.') return 0;
    const std::string_view extension = leadingLetters(text.substr(dot + 1));
    if (!isOneOf(extension, {"cpp", "cc", "cxx", "c", "h", "hpp", "cs", "py", "js", "mjs", "ts", "rs", "gd", "java"}))
        return 0;
    const size_t end = dot + 1 + extension.size();
    const size_t place = lengthOfMatch(text.substr(end), {":@:@", ":@", "(@)"});
    return place > 0 && lengthOfMatch(text.substr(end + place), ".#") == 0 ? end + place : 0;
}

size_t lengthOfCounter(std::string_view text) {
    const std::string_view letters = leadingLetters(text);
    const std::string_view rest = text.substr(letters.size());
    if (lengthOfMatch(rest, {" #", ":~#", "=#", "\":~#"}) == 0) return 0;
    const std::string word = lowercase(letters);
    size_t count = 0;
    if (isOneOf(word, {"frame", "line", "port", "pid", "tid", "thread", "process", "breakpoint", "tick", "iteration"}))
        count = lengthOfMatch(rest, " @");
    if (count == 0 && isOneOf(word, {"pid", "tid", "seq", "sec", "secs", "nsecs", "nanosec", "stamp", "timestamp"}))
        count = lengthOfMatch(rest, {":~@.@", ":~@", "=@.@", "=@", "\":~@.@", "\":~@"});
    const size_t end = letters.size() + count;
    return count > 0 && standsAlone(text, end) ? end : 0;
}

} // namespace

size_t lengthOfNoise(std::string_view text) {
    if (isNumeral(text[0]) || text[0] == '@') {
        return std::max({lengthOfTime(text), lengthOfDate(text), lengthOfSizeHeading(text), lengthOfAddress(text)});
    }
    if (text[0] == '$') return lengthOfMatch(text, "$@ =");
    if (text[0] == '(') return std::max<size_t>(lengthOfMatch(text, "(@) ["), 1) - 1;
    if (text[0] == '[')
        return lengthOfMatch(
            text, {"[ CPUFloatType{@} ]", "[ CPUFloatType{@,@} ]", "[ CPUDoubleType{@} ]", "[ CPUDoubleType{@,@} ]"});
    if (!isLetter(text[0])) return 0;
    return std::max({lengthOfSourcePlace(text), lengthOfCounter(text),
                     lengthOfMatch(text, {"shape=(@,)", "shape=(@, @)", "shape=(@, @, @)", "device='cuda:@'",
                                          "Diagonal Matrix", "Permutation Matrix"})});
}

size_t lengthOfLinePrefix(std::string_view text) {
    if (const size_t tag = lengthOfMatch(text, {"[~@]", "[~@.@]", "[~@.@s]", "[##:##]", "[##:##.@]"})) {
        // A row of a column vector looks the same, but nothing follows it on its line.
        const char next = characterAt(text, pastAll(text, tag, " "));
        return isLetter(next) || next == '[' || next == '(' || next == ':' ? tag : 0;
    }
    // Android's and Google's loggers, ROS in simulated time, and prompts.
    if (const size_t length =
            lengthOfMatch(text, {"##-## ##:##:##.### ~@ ~@ ", "##-## ##:##:##.###", "I#### ##:##:##.@ ~@ ",
                                 "W#### ##:##:##.@ ~@ ", "E#### ##:##:##.@ ~@ ", "[##########.@, @.@]:", "In [@]:",
                                 "Out[@]:", "Out[@]=", "In[@]:=", "octave:@>", "At time @.@", "[INF]", "INF]"}))
        return length;
    const std::string_view word = leadingLetters(text);
    const std::string_view rest = text.substr(word.size());
    if (isOneOf(word, {"Jan", "Feb", "Mar", "Apr", "May", "Jun", "Jul", "Aug", "Sep", "Oct", "Nov", "Dec"})) {
        const size_t day = lengthOfMatch(rest, " ~@ ##:##:##");
        return day > 0 ? word.size() + day : 0;
    }
    const bool isLevel = isOneOf(word, {"INFO", "DEBUG", "WARN", "WARNING", "ERROR", "TRACE"});
    if (isLevel && rest.starts_with(' ') && lengthOfMatch(rest, "~=") == 0) return word.size();
    const bool isTag = isLevel || isOneOf(word, {"Info", "info", "Debug", "debug", "Warning", "warning", "Error", "Log",
                                                 "LogTemp", "Display", "Verbose"});
    return isTag && rest.starts_with(':') && !rest.starts_with("::") ? word.size() + 1 : 0;
}

size_t lengthOfNoiseInProse(std::string_view text) {
    if (const size_t version = lengthOfMatch(text, {"#.#.@", "#.##.#", "##.#.#"}))
        return standsAlone(text, version) ? version : 0;
    const size_t number = lengthOfMatch(text, {"@.@~", "@~"});
    const std::string_view unit = leadingLetters(text.substr(number));
    return number > 0 && isOneOf(unit, {"ms", "us", "ns", "fps", "FPS"}) ? number + unit.size() : 0;
}

bool isTypeName(std::string_view text) {
    if (!isLetter(characterAt(text, 0)) || isOneOf(lowercase(leadingLetters(text)), {"nan", "inf", "infinity"}))
        return false;
    int depth = 0;
    for (size_t i = 1; i < text.size(); ++i) {
        const char c = text[i];
        if (c == '<' || c == '[') ++depth;
        if (c == '>' || c == ']') --depth;
        const bool startsNumber = isNumeral(c) && !isLetter(text[i - 1]) && !isNumeral(text[i - 1]);
        if (startsNumber && depth == 0) return false;
        if (c == '.' && !isLetter(characterAt(text, i + 1))) return false;
        if (!isLetter(c) && !isNumeral(c) && !holds(depth > 0 ? " :<>[]*&.,-()" : " :>]*&.", {&c, 1})) return false;
    }
    return depth == 0;
}

} // namespace vecscope::printed
