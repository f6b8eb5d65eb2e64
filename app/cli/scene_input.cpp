#include "cli/scene_input.hpp"

#include "base/wording.hpp"
#include "cli/progress.hpp"
#include "export/exporter.hpp"
#include "export/open_scene.hpp"
#include "import/printed/recording.hpp"
#include "language/special_calls.hpp"
#include "system/paths.hpp"
#include "system/terminal.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <cstdio>

namespace vecscope {
namespace {

/// A recording may hold values as a program printed them.
std::string asSceneText(std::string text, std::string_view name) {
    std::optional<Translation> translation = translateRecording(text);
    if (!translation) return text;
    fmt::print(stderr, "{}", describe(translation->warnings, name));
    return std::move(translation->text);
}

} // namespace

std::string readStandardInput() {
    std::string text;
    std::array<char, 1U << 16U> block{};
    while (const size_t count = std::fread(block.data(), 1, block.size(), stdin)) {
        text.append(block.data(), count);
        if (text.size() > largestFileBytes) throw FileError("standard input is longer than 1 GB, which is the limit");
    }
    return asText(std::move(text), "standard input");
}

SceneInput readSceneInput(const std::string& file, const SceneOptions& options) {
    if (options.text.has_value() == !file.empty())
        throw WrongCall("give one scene: a FILE, '-' for standard input, or -e TEXT");
    if (options.text) return {share(Source{"<text>", *options.text, {}})};
    if (file == "-") return {share(Source{"<stdin>", asSceneText(readStandardInput(), "<stdin>"), {}})};
    const std::filesystem::path path = pathFromUtf8(file);
    OpenedScene opened = openScene(path);
    return {share(Source{file, asSceneText(std::move(opened.text), file), path.parent_path()}),
            opened.isSceneFile ? path : "", opened.origin};
}

Ref<Source> readScene(const std::string& file, const SceneOptions& options) {
    return readSceneInput(file, options).source;
}

ReadableFiles readableFor(const std::filesystem::path& sceneFolder, std::span<const std::string> inputs,
                          std::span<const std::string> allowed) {
    ReadableFiles readable(sceneFolder);
    std::error_code ignored;
    for (const std::string& input : inputs) {
        const std::filesystem::path path = pathFromUtf8(input);
        if (std::filesystem::is_directory(path, ignored)) readable.addProjectFolder(path);
        else if (input != "-" && !input.empty()) readable.allow(path);
    }
    for (const std::string& name : allowed) readable.allow(pathFromUtf8(name));
    return readable;
}

void allowFilesNamedIn(std::span<const std::string> overrides, const std::filesystem::path& sceneFolder,
                       ReadableFiles& readable) {
    const auto visit = [&](const auto& self, const Expr& expr) -> void {
        std::error_code ignored;
        const std::filesystem::path path = sceneFolder / pathInScene(expr.text);
        // A relative name that stays in the scene's folder needs no leave, and may be a stranger's link.
        const bool leavesFolder = pathInScene(expr.text).has_root_path() || expr.text.starts_with("..");
        if (expr.kind == Expr::Kind::Text && leavesFolder && std::filesystem::is_regular_file(path, ignored))
            readable.allow(path);
        for (const Expr& child : expr.children) self(self, child);
    };
    for (const std::string& assignment : overrides) {
        if (const Statement statement = parseStatement(assignment); statement.value) visit(visit, *statement.value);
    }
}

Program programOf(const Ref<Source>& source, const SceneOptions& options, const ReadableFiles* readable) {
    ProgramBuilder builder([readable](const std::filesystem::path& path) {
        if (readable != nullptr) readable->require(path);
        return readTextFile(path);
    });
    Program program = builder.build(source, options.frame);
    if (options.frame && *options.frame >= program.frameCount) {
        throw WrongCall(fmt::format("there is no frame {}: '{}' has frames 0 to {}", *options.frame, source->name,
                                    program.frameCount - 1));
    }
    std::vector<std::string> overrides = options.overrides;
    if (options.seed) overrides.push_back(fmt::format("{} = {}", seedName, *options.seed));
    for (const std::string& assignment : overrides) {
        const Heading heading = headingAt(assignment, 0);
        if (heading.kind != Statement::Kind::Definition)
            throw WrongCall(fmt::format("--set takes NAME=EXPR, not '{}'", assignment));
        const std::string_view name = heading.name.in(assignment);
        std::vector<std::string_view> known;
        for (const SourceLine& line : program.lines) {
            known.push_back(line.statement->name);
            for (const auto* references : {&line.statement->valueReferences, &line.statement->styleReferences}) {
                for (const Reference& reference : *references) known.push_back(reference.name);
            }
        }
        const bool isUsed = std::ranges::find(known, name) != known.end();
        const auto amendment = share(Source{"--set", assignment, source->folder});
        if (!isUsed)
            program.diagnostics.push_back(locate({heading.name, fmt::format("the scene does not use '{}'", name),
                                                  suggest(name, known, ""), Severity::Warning},
                                                 *amendment, 0, 1));
        builder.amend(program, amendment);
    }
    return program;
}

glm::ivec2 parseSize(const std::string& text) {
    glm::ivec2 size(0);
    const char* end = text.data() + text.size();
    const char* times = std::from_chars(text.data(), end, size.x).ptr;
    if (times == end || (*times != 'x' && *times != 'X') || std::from_chars(times + 1, end, size.y).ptr != end ||
        size.x < 1 || size.y < 1) {
        throw WrongCall(fmt::format(
            "--size takes WIDTHxHEIGHT, such as 1280x720, up to the limit of 16384 a side; not '{}'", text));
    }
    if (std::max(size.x, size.y) > largestImageSide)
        throw WrongCall("--size is more than 16384 pixels a side, which is the limit");
    return size;
}

void printDiagnostics(std::span<const Diagnostic> diagnostics) {
    constexpr size_t mostShown = 100;
    const char* noColor = std::getenv("NO_COLOR");
    const bool colored = errorsGoToTerminal() && (noColor == nullptr || *noColor == '\0');
    for (const Diagnostic& diagnostic : diagnostics.first(std::min(diagnostics.size(), mostShown)))
        fmt::print(stderr, "{}", describe(diagnostic, colored));
    if (diagnostics.size() > mostShown) fmt::print(stderr, "… and {} more\n", diagnostics.size() - mostShown);
}

} // namespace vecscope
