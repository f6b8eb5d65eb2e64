#include "targets.hpp"

#include "assist/assistance.hpp"
#include "base/unicode.hpp"
#include "eval/working/explanation.hpp"
#include "export/exporter.hpp"
#include "export/formats/png.hpp"
#include "export/formats/svg.hpp"
#include "export/formats/svg_scene.hpp"
#include "figure/depict/sketch.hpp"
#include "import/meshes/mesh_file.hpp"
#include "import/meshes/point_cloud.hpp"
#include "import/printed/printed.hpp"
#include "import/tables/table.hpp"
#include "markdown/figure_page.hpp"
#include "notation/code.hpp"
#include "notation/format.hpp"
#include "notation/json.hpp"
#include "text/markup.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

namespace vecscope {
namespace {

void require(bool holds, std::string_view promise) {
    if (holds) return;
    fmt::print(stderr, "broken promise: {}\n", promise);
    std::abort();
}

/// Every file that it includes holds the scene's own text.
Program programOf(std::string_view text) {
    return ProgramBuilder([text](const std::filesystem::path&) { return std::string(text); })
        .build(share(Source{"fuzz.scene", std::string(text), "/nonexistent"}));
}

void readScene(std::string_view text) {
    const Program program = programOf(text);
    for (const SourceLine& line : program.lines) {
        const Statement& statement = *line.statement;
        require(line.span().in(line.source->text) == statement.text, "a statement lies where its span says");
        if (statement.problem)
            require(isValidUtf8(describe(line.locate(*statement.problem))), "a message is valid UTF-8");
        if (statement.problem || !statement.value || statement.kind == Statement::Kind::Include) continue;
        const SourceLine alone{line.statement, share(Source{"line", statement.text, {}})};
        require(!parseStatement(applied(statement.text, {styleEdit(alone, "width", "2")})).problem,
                "setting a style leaves a line that reads");
    }

    Outline whole;
    whole.extend(text);
    Outline grown;
    grown.extend(text.substr(0, text.rfind('\n', text.size() / 2) + 1));
    grown.extend(text);
    require(std::ranges::equal(whole.entriesOf(whole.frameCount() - 1), grown.entriesOf(grown.frameCount() - 1), {},
                               &Outline::Entry::span, &Outline::Entry::span),
            "a recording reads the same in pieces as whole");

    const Evaluation nothing;
    const size_t cursor = startOfCharacter(text, text.size() / 2);
    require(completionsAt(text, cursor, nothing).replaced.end <= text.size(),
            "a completion replaces text that is there");
    std::ignore = callHelpAt(text, cursor, nothing);
    std::ignore = hoverHelpAt(text, cursor, nothing);
}

void readLabel(std::string_view text) {
    static Typesetter typesetter;
    std::ignore = markupProblem(text);
    require(isValidUtf8(escapedMarkup(plainMarkup(text))), "a title is valid UTF-8");
    for (const auto reading : {TextStyle::Reading::Label, TextStyle::Reading::Math}) {
        const auto block = typesetter.set(text, {reading, 16, Font::Roman, text.size() % 2 == 0 ? 0 : 120.0, true});
        require(std::isfinite(block->width + block->ascent + block->descent), "set text has a finite size");
    }
}

void readPaste(std::string_view text) {
    const std::vector<PrintedValue> values = findPrintedValues(text);
    if (values.empty()) require(!whyNoValues(text).empty(), "a text with no values is told why");
    for (const PrintedValue& value : values)
        require(!parseStatement(value.line()).problem, "what is imported reads as a scene: " + value.line());
}

void readTable(std::string_view text) {
    for (const char* name : {"fuzz.xyz", "fuzz.ply", "fuzz.obj"}) {
        try {
            const auto cloud = parsePoints(text, name, [](float) { return true; });
            require(cloud && cloud->columns == 3 && cloud->numbers.size() % 3 == 0, "a cloud has whole points");
        } catch (const FileError& error) {
            require(std::string_view(error.what()).find(name) != std::string_view::npos, "a refusal names its file");
        }
    }
    try {
        const Table table = parseTable(text, "fuzz.csv");
        require(table.columns > 0 && table.numbers.size() % table.columns == 0, "a table has whole rows");
    } catch (const FileError& error) {
        require(std::string_view(error.what()).find("fuzz.csv") != std::string_view::npos, "a refusal names its file");
    }
}

void readMesh(std::string_view bytes) {
    const auto noOtherFiles = [](const std::string&) -> std::filesystem::path { throw FileError("there is none"); };
    for (const char* name : {"fuzz.obj", "fuzz.ply", "fuzz.stl", "fuzz.gltf"}) {
        try {
            // A few bytes of glTF can rightly ask for millions of copies.
            const auto mesh =
                parseMesh(bytes, name, noOtherFiles, [reports = 0](float) mutable { return ++reports < 5; });
            if (!mesh) continue;
            for (size_t i = 0; i < mesh->triangles().size(); ++i) {
                for (const glm::dvec3& corner : mesh->corners(i))
                    require(isFinite(corner), "a mesh's corners are finite");
            }
            mesh->prepare();
        } catch (const FileError& error) {
            require(std::string_view(error.what()).find(name) != std::string_view::npos, "a refusal names its file");
        }
    }
}

void readMarkdown(std::string_view text) {
    const auto generator = static_cast<SiteGenerator>(text.size() % siteGeneratorNames.size());
    const FigurePage page = readFigurePage(text, generator);
    if (!page.errors.empty()) return require(page.errors[0].line > 0, "a refusal names its line");
    const std::string updated = applied(text, page.edits);
    require(applied(updated, readFigurePage(updated, generator).edits) == updated,
            "a page that is up to date is left alone");
}

void readEmbedded(std::string_view bytes) {
    static Fonts fonts;
    for (const auto& read : {sceneInPng, sceneInSvg}) {
        try {
            std::ignore = read(bytes);
        } catch (const FileError& error) {
            require(*error.what() != '\0', "a refusal says why");
        }
    }
    const EmbeddedScene scene{std::string(bytes), std::string(bytes.substr(0, 20))};
    Image image({1, 1});
    image.at(0, 0) = {};
    require(sceneInPng(pngOf(image, scene)) == scene, "a PNG gives back the scene that was put in");
    Artwork artwork;
    artwork.picture.description = printable(scene.text);
    require(sceneInSvg(svgOf(artwork, fonts, 1, scene)) == scene, "an SVG gives back the scene that was put in");
}

void writeValues(const Evaluation& evaluation) {
    const NumberMode mode = evaluation.options.mode;
    for (size_t i = 0; i < evaluation.lines.size(); ++i) {
        const Value* value = evaluation.lines[i].value();
        if (value == nullptr || bytesOf(*value) > 10'000) continue;
        require(nlohmann::json::accept(toJson(*value, mode)), "every value has JSON that reads");
        std::ignore = formatValue(*value, {mode});
        std::ignore = codeFor(*value, "v", static_cast<CodeLanguage>(i % 3), mode);
        std::ignore = explain(evaluation, i);
    }
}

void drawFigure(std::string_view text) {
    constexpr double smallBudget = 0.002;
    static Exporter exporter;
    const auto mode = static_cast<NumberMode>(text.size() % 8 < 4 ? text.size() % 8 : 0);
    AnimatedScene animated(programOf(text), {mode, smallBudget}, {});
    writeValues(animated.evaluation());
    try {
        const std::string svg = exporter.bytesOf(animated, Format::Svg, {});
        const std::string_view drawn = std::string_view(svg).substr(svg.find("<defs>"));
        require(drawn.find("nan") == std::string_view::npos && drawn.find("inf") == std::string_view::npos,
                "an SVG has only finite numbers");
    } catch (const SceneError& error) {
        require(!error.diagnostics.empty(), "a scene that is not drawn is told why");
    } catch (const std::runtime_error& error) {
        require(std::string_view(error.what()).find("limit") != std::string_view::npos,
                fmt::format("only a limit keeps a sound scene from being drawn: {}", error.what()));
    }
}

} // namespace

std::span<const FuzzTarget> fuzzTargets() {
    static constexpr std::array<FuzzTarget, 8> targets{{{"scene", readScene, true},
                                                        {"label", readLabel},
                                                        {"paste", readPaste},
                                                        {"table", readTable},
                                                        {"mesh", readMesh},
                                                        {"markdown", readMarkdown},
                                                        {"embedded", readEmbedded},
                                                        {"figure", drawFigure, true}}};
    return targets;
}

} // namespace vecscope
