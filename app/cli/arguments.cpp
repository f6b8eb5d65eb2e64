#include "cli/arguments.hpp"

#include "cli/commands.hpp"
#include "eval/style.hpp"
#include "export/exporter.hpp"
#include "markdown/site_generator.hpp"
#include "system/file_access.hpp"
#include "system/paths.hpp"

#include <CLI/CLI.hpp>

namespace vecscope {
namespace {

CLI::IsMember isOneOf(std::span<const std::string_view> names) {
    return CLI::IsMember(std::vector<std::string>(names.begin(), names.end()));
}

void addSceneOptions(CLI::App& command, SceneOptions& options) {
    const auto setMode = [&options](const std::string& name) {
        options.evaluation.mode = numberModeNamed(name).value();
    };
    command.add_option("-e", options.text, "The scene itself, in place of a file")->type_name("TEXT");
    command.add_option("--set", options.overrides, "Replace a definition")
        ->type_name("NAME=EXPR")
        ->allow_extra_args(false);
    command.add_option("--seed", options.seed, "Which numbers the random functions give")
        ->type_name("N")
        ->check(CLI::Range(0, 999'999'999).description(""));
    command.add_option_function<std::string>("--numbers", setMode, "The arithmetic to compute in")
        ->check(isOneOf(numberModeNames));
    command.add_option("--frame", options.frame, "The frame of a recording, from 0; the last by default")
        ->type_name("N")
        ->check(CLI::NonNegativeNumber.description(""));
    command.add_option("--time", options.evaluation.time, "The value of the variable time")
        ->type_name("SECONDS")
        ->check(CLI::Range(0.0, 1e9).description(""));
    command.add_option("--step", options.evaluation.step, "The step of a lesson")
        ->type_name("N")
        ->check(CLI::Range(0.0, 999.0).description(""));
    command.add_option("--budget", options.evaluation.budget, "Allow this many times the usual work and memory")
        ->type_name("N")
        ->check(CLI::Range(1e-6, 1e6).description(""));
}

/// CLI11's own check would take the name for text in a legacy code page on Windows.
std::string whyMissing(const std::string& name) {
    return factsOf(pathFromUtf8(name)).error ? "Path does not exist: " + name : "";
}

void addAllow(CLI::App& command, std::vector<std::string>& allowed) {
    command.add_option("--allow", allowed, "Let scenes read this folder too, beside their own and the working folder")
        ->type_name("DIR")
        ->allow_extra_args(false)
        ->check(CLI::Validator(whyMissing, ""));
}

void addEval(CLI::App& app, int& status) {
    auto options = std::make_shared<EvalOptions>();
    CLI::App& command = *app.add_subcommand("eval", "Print a scene's values");
    command.add_option("FILE", options->file, "A scene, or - for standard input");
    CLI::Option* json = command.add_flag("--json", options->json, "Print JSON, with numbers that read back exactly");
    command.add_flag("--steps", options->steps, "Show the working");
    command.add_option("--only", options->only, "Print just this definition")
        ->type_name("NAME")
        ->allow_extra_args(false);
    command.add_flag("--timings", options->timings, "Show each definition's own time");
    command.add_option("--as", options->language, "Print the values as code; a diagnosis in C++ is a test")
        ->check(CLI::IsMember({"cpp", "glsl", "latex"}))
        ->excludes(json);
    addSceneOptions(command, options->scene);
    command.footer("Example:\n  vecscope eval --steps -e 'cross((2, 0, 0), (0.5, 2, 0))'");
    command.callback([options, &status] { status = runEval(*options); });
}

void addRender(CLI::App& app, int& status) {
    auto options = std::make_shared<RenderOptions>();
    CLI::App& command = *app.add_subcommand("render", "Write a figure, with no display");
    command.add_option("FILE", options->files, "Scenes, meshes, point clouds, or figures with a scene in them");
    command
        .add_option("-o,--output", options->output,
                    "A .png, .svg, .pdf, .gif, .webp, .html or .zip (SCORM), or a folder. %d in a PNG's name gives "
                    "numbered frames")
        ->type_name("OUT")
        ->required();
    command.add_option("--format", options->format, "The kind of file to write into a folder; png by default")
        ->check(isOneOf(formatNames));
    command.add_option("--size", options->size, "In pixels; the scene's own, or 960x600, by default")->type_name("WxH");
    command.add_option("--scale", options->scale, "Enlarge everything, text and strokes too")
        ->type_name("N")
        ->check(CLI::Range(0.05, 64.0).description(""));
    command.add_option("--theme", options->theme, "The colours, in place of the scene's own")
        ->check(isOneOf(themeNames));
    command.add_flag("--transparent", options->transparent, "Leave the background clear");
    command.add_flag("--embed", options->embed,
                     "Put the scene's text into the PNG or SVG, or its comments into a page");
    command.add_flag("--force", options->force, "Write over a figure even if it holds another scene");
    command.add_flag("--answers", options->answers, "Show a lesson's answers beside their questions");
    addAllow(command, options->allowed);
    command.add_option("--renderer", options->renderer, "How pixels are made; the quicker way by default")
        ->check(CLI::IsMember({"gl", "vector"}));
    command.add_option("--animate", options->motion, "What moves; by default the first of these that the scene has")
        ->check(CLI::IsMember({"time", "steps", "turntable"}));
    command.add_option("--fps", options->framesPerSecond, "Frames a second; 25 by default")
        ->type_name("N")
        ->check(CLI::Range(0.1, 50.0).description(""));
    command.add_flag("--watch", options->watch, "Render again whenever a file changes");
    addSceneOptions(command, options->scene);
    command.footer(
        "Examples:\n  vecscope render cross.scene -o cross.svg\n  vecscope render cross.scene -o cross.html\n"
        "  vecscope render *.scene -o figures --format pdf --theme print");
    command.callback([options, &status] { status = runRender(*options); });
}

void addSite(CLI::App& app, int& status) {
    auto options = std::make_shared<SiteOptions>();
    CLI::App& command = *app.add_subcommand("site", "Make a static web site of a folder of lessons");
    command.add_option("FOLDER", options->folder, "It holds the scenes; each folder in it is a course")
        ->required()
        ->check(CLI::ExistingDirectory.description(""));
    command.add_option("-o,--output", options->output, "The site's folder")->type_name("DIR")->required();
    command.add_option("--title", options->title, "The site's name; that of FOLDER by default")->type_name("TEXT");
    command.add_option("--theme", options->theme, "The lessons' colours, in place of the reader's")
        ->check(isOneOf(themeNames));
    addAllow(command, options->allowed);
    command.footer("Example:\n  vecscope site lessons -o public --title 'Linear algebra'");
    command.callback([options, &status] { status = runSite(*options); });
}

void addBench(CLI::App& app, int& status) {
    auto options = std::make_shared<BenchOptions>();
    CLI::App& command = *app.add_subcommand("bench", "Time a scene as the window draws it, off screen");
    command.add_option("FILE", options->file, "A scene, a mesh or a point cloud");
    command.add_option("--size", options->size, "In pixels; 1280x720 by default")->type_name("WxH");
    command.add_option("--frames", options->frames, "How many to time; 60 by default")
        ->type_name("N")
        ->check(CLI::Range(1, 100'000).description(""));
    command.add_option("--save", options->savedFrame, "Write the last moving frame as a PNG")->type_name("OUT");
    command.add_flag("--json", options->json, "Print JSON");
    addSceneOptions(command, options->scene);
    command.footer("Example:\n  vecscope bench model.ply --json");
    command.callback([options, &status] { status = runBench(*options); });
}

void addSmallCommands(CLI::App& app, int& status) {
    auto docs = std::make_shared<DocsOptions>();
    CLI::App& docsCommand = *app.add_subcommand("docs", "Render the vecscope code blocks of Markdown files");
    docsCommand.add_option("PATH", docs->paths, "Markdown files, or folders of them")->required();
    docsCommand.add_flag("--check", docs->check, "Write nothing, and fail if a figure is stale or has wrong text");
    docsCommand.add_flag("--live", docs->live, "Let the figures of the built site be dragged");
    docsCommand.add_option("--generator", docs->generator, "What builds the pages; found from its files by default")
        ->check(isOneOf(siteGeneratorNames));
    addAllow(docsCommand, docs->allowed);
    docsCommand.footer(
        "A block opens with ```vecscope name=NAME alt=\"…\"\nExample:\n  vecscope docs README.md docs --check");
    docsCommand.callback([docs, &status] { status = runDocs(*docs); });

    auto printed = std::make_shared<std::string>();
    CLI::App& importCommand =
        *app.add_subcommand("import", "Turn what a debugger or an engine printed into scene lines");
    importCommand.add_option("FILE", *printed, "A log, or - for standard input")->required();
    importCommand.footer("Example:\n  echo 'eye = X=1.5 Y=-2 Z=0.25' | vecscope import -");
    importCommand.callback([printed, &status] { status = runImport(*printed); });

    app.add_subcommand("header", "Print the C++ header with which a program records scenes")
        ->footer("Example:\n  vecscope header > vecscope.hpp")
        ->callback([&status] { status = runHeader(); });
}

/// What CLI11 knows of a command.
CommandHelp helpOf(const CLI::App& command) {
    CommandHelp help{
        command.get_parent() != nullptr ? command.get_name() : "", command.get_description(), command.get_footer(), {}};
    for (const CLI::Option* option : command.get_options()) {
        CommandHelp::Option& entry = help.options.emplace_back();
        entry.summary = option->get_description();
        for (const std::string& name : option->get_snames()) entry.names.push_back("-" + name);
        for (const std::string& name : option->get_lnames()) entry.names.push_back("--" + name);
        // Of the form "TEXT:{one,other}".
        const std::string type = option->get_items_expected_max() > 0 ? option->get_type_name() : "";
        entry.value = option->get_positional() ? option->get_name(true) : type.substr(0, type.find(':'));
        if (const size_t open = type.find('{'); open != std::string::npos)
            entry.choices = CLI::detail::split(type.substr(open + 1, type.find('}') - open - 1), ',');
    }
    return help;
}

void addReference(CLI::App& app, int& status) {
    auto form = std::make_shared<std::string>("markdown");
    CLI::App& command = *app.add_subcommand("reference", "Print the built-in functions and styles, as Markdown");
    command.add_option("--as", *form, "Print instead the man page, a shell's completions, or a grammar for editors")
        ->check(CLI::IsMember({"markdown", "man", "bash", "zsh", "fish", "textmate"}));
    command.footer("Examples:\n  vecscope reference | grep slerp\n  vecscope reference --as textmate > "
                   "vecscope.tmLanguage.json");
    command.callback([form, &app, &status] {
        std::vector<CommandHelp> commands{helpOf(app)};
        for (const CLI::App* each : app.get_subcommands(nullptr)) commands.push_back(helpOf(*each));
        status = runReference(*form, commands);
    });
}

} // namespace

int runCommandLine(const std::vector<std::string>& arguments) {
    int status = exitDone;
    CLI::App app("vecscope: 3D geometry that shows its working. With no command, it opens the window.", "vecscope");
    app.set_version_flag("--version", "vecscope " VECSCOPE_VERSION);
    app.allow_windows_style_options(false);
    app.require_subcommand(0, 1);
    WindowCommand window;
    app.add_option("FILE", window.file,
                   "A scene, a mesh, a point cloud, a figure with a scene in it, or - for standard input");
    app.add_flag("--present", window.present, "Start full screen, without the editor");
    app.add_flag("--follow", window.follow, "Show each frame as a running program adds it");
    addEval(app, status);
    addRender(app, status);
    addSite(app, status);
    addBench(app, status);
    addSmallCommands(app, status);
    addReference(app, status);
    app.footer(
        "Examples:\n  vecscope lesson.scene --present\n  ./my_game | vecscope --follow -\n  vecscope render --help");
    try {
        // CLI11 wants them from the last to the first.
        app.parse(std::vector(arguments.rbegin(), arguments.rend() - (arguments.empty() ? 0 : 1)));
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? exitDone : exitWrongCall;
    }
    return app.get_subcommands().empty() ? runWindow(window) : status;
}

} // namespace vecscope
