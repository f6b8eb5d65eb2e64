// The language cannot join texts, so the name of every file that a scene may ever read stands somewhere in quotes,
// whichever sliders the reader moves. Mostly it is the argument of the call that reads it. Where a call takes a
// variable instead, every text that names a file counts.
#include "export/page/packed_scene.hpp"

#include "export/page/data_files.hpp"
#include "language/edits.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

namespace vecscope {
namespace {

namespace fs = std::filesystem;

/// The next token that is neither a comment nor a line's end.
Token nextCodeToken(Lexer& lexer) {
    Token token = lexer.next();
    while (token.kind == Token::Kind::Comment || token.kind == Token::Kind::LineEnd) token = lexer.next();
    return token;
}

bool includesFiles(std::string_view text) {
    Lexer lexer(text);
    for (Token token = lexer.next(); token.kind != Token::Kind::End; token = lexer.next()) {
        if (token.isWord("include") && Lexer(lexer).next().kind == Token::Kind::Text) return true;
    }
    return false;
}

/// The text in quotes that is a call's whole argument. The lexer stands after the opening bracket.
std::optional<Token> quotedArgument(Lexer lexer) {
    Token argument = nextCodeToken(lexer);
    if (argument.kind == Token::Kind::Name && nextCodeToken(lexer).is(":")) argument = nextCodeToken(lexer);
    if (argument.kind != Token::Kind::Text || !nextCodeToken(lexer).is(")")) return std::nullopt;
    return argument;
}

fs::path pathIn(const Token& quoted) {
    const Statement statement = parseStatement(quoted.text);
    return statement.value ? pathInScene(statement.value->text) : fs::path();
}

/// Takes out a comment and the blanks before it. Its line stays, so that messages keep their line numbers.
Edit commentRemoval(std::string_view text, Span comment) {
    return {{text.substr(0, comment.begin).find_last_not_of(" \t") + 1, comment.end}, ""};
}

/// Some of a scene's text, with the folder from which its file names count.
struct Passage {
    std::string text;
    fs::path folder;
    std::string sourceName;
    size_t line = 1;
};

class ScenePacker {
public:
    ScenePacker(const ReadableFiles* readable, bool keepsComments)
        : readable_(readable), keepsComments_(keepsComments) {}

    PackedScene pack(std::span<const Passage> passages) {
        for (const Passage& passage : passages) findIndirectCalls(passage.text, passage.folder);
        for (const Passage& passage : passages) packed_.text += applied(passage.text, editsOf(passage));
        return std::move(packed_);
    }

private:
    void findIndirectCalls(std::string_view text, const fs::path& folder) {
        Lexer lexer(text);
        for (Token token = lexer.next(); token.kind != Token::Kind::End; token = lexer.next()) {
            // A label's live values may call a reader too.
            const size_t brace = token.kind == Token::Kind::Text ? token.text.find('{') : std::string_view::npos;
            if (brace != std::string_view::npos) findIndirectCalls(token.text.substr(brace + 1), folder);
            const DataReader* reader = dataReaderNamed(token.text);
            Lexer ahead = lexer;
            if (reader != nullptr && ahead.next().is("(") && !quotedArgument(ahead))
                indirectCalls_.emplace(reader, folder);
        }
    }

    std::vector<Edit> editsOf(const Passage& passage) {
        std::vector<Edit> edits;
        std::optional<Span> renamed;
        Token previous;
        Lexer lexer(passage.text);
        for (Token token = lexer.next(); token.kind != Token::Kind::End;
             previous = std::exchange(token, lexer.next())) {
            if (token.kind == Token::Kind::Comment && !keepsComments_)
                edits.push_back(commentRemoval(passage.text, token.span));
            // After a colon stands a label or another setting.
            if (token.kind == Token::Kind::Text && token.span != renamed && !previous.is(":")) {
                if (const auto name = addIfReadIndirectly(token, passage))
                    edits.push_back({token.span, quotedText(*name)});
            }
            const DataReader* reader = dataReaderNamed(token.text);
            Lexer ahead = lexer;
            const auto argument = reader != nullptr && ahead.next().is("(") ? quotedArgument(ahead) : std::nullopt;
            if (!argument) continue;
            renamed = argument->span;
            edits.push_back({argument->span, quotedText(add(passage.folder / pathIn(*argument), *reader))});
        }
        return edits;
    }

    /// Gives the file's name in the page, or none if the text names no file that an indirect call could read.
    std::optional<std::string> addIfReadIndirectly(const Token& quoted, const Passage& passage) {
        const fs::path name = pathIn(quoted);
        std::optional<std::string> added;
        for (const auto& [reader, folder] : indirectCalls_) {
            std::error_code ignored;
            if (!reader->reads(name) || !fs::is_regular_file(folder / name, ignored)) continue;
            if (added) {
                const auto linesAbove = std::ranges::count(passage.text.substr(0, quoted.span.begin), '\n');
                throw FileError(
                    fmt::format("{}:{}: a page must know which call reads '{}': write the name in each call",
                                passage.sourceName, passage.line + static_cast<size_t>(linesAbove), utf8Of(name)));
            }
            added = addUnderOwnName(normalPath(folder / name), *reader);
        }
        return added;
    }

    /// The scene may show such a text too, so it loses only its folders. A number tells apart two files of one name.
    std::string addUnderOwnName(const fs::path& file, const DataReader& reader) {
        const auto [known, isNew] = keptNames_.try_emplace(file, utf8Of(file.filename()));
        std::string& name = known->second;
        if (!isNew) return name;
        while (packed_.files.contains(name)) name.insert(0, fmt::format("{}-", keptNames_.size()));
        packed_.files[name] = reader.rewrite(file, pathFromUtf8(name), readable_);
        return name;
    }

    /// Gives the file's name in the page.
    std::string add(const fs::path& file, const DataReader& reader) {
        const auto [known, isNew] = names_.try_emplace({&reader, normalPath(file)});
        std::string& name = known->second;
        if (!isNew) return name;
        name = fmt::format("{}-{}{}", reader.builtin, names_.size(), reader.ending);
        while (packed_.files.contains(name)) name.insert(0, "_");
        // The scene has no error, so it does not reach a call whose file is missing.
        std::error_code ignored;
        if (fs::exists(file, ignored)) packed_.files[name] = reader.rewrite(file, pathFromUtf8(name), readable_);
        return name;
    }

    using ReaderAndPath = std::pair<const DataReader*, fs::path>;

    const ReadableFiles* readable_;
    bool keepsComments_;
    PackedScene packed_;
    std::map<ReaderAndPath, std::string> names_;
    std::map<fs::path, std::string> keptNames_;
    std::set<ReaderAndPath> indirectCalls_; ///< Each has the folder from which its names count.
};

} // namespace

PackedScene packScene(const Evaluation& evaluation, bool keepsComments) {
    const Ref<Source>& source = evaluation.earlierFrames.source;
    const auto isOwn = [&](const Line& line) { return line.source == source; };
    const bool isOneText = !includesFiles(source->text) && std::ranges::all_of(evaluation.lines, isOwn);
    std::vector<Passage> passages;
    if (isOneText) {
        passages.push_back({.text = source->text, .folder = source->folder, .sourceName = source->name});
    } else {
        for (const Line& line : evaluation.lines)
            passages.push_back({.text = line.statement->text + "\n",
                                .folder = line.source->folder,
                                .sourceName = line.source->name,
                                .line = line.line});
    }
    PackedScene packed = ScenePacker(evaluation.options.readable, keepsComments).pack(passages);
    packed.hasAllFrames = isOneText;
    return packed;
}

} // namespace vecscope
