#include "cli/commands.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

namespace vecscope {
namespace {

void addSceneOptions(CLI::App& command, SceneOptions& options) {
    const auto setMode = [&options](const std::string& name) {
        options.evaluation.mode =
            static_cast<NumberMode>(std::ranges::find(numberModeNames, name) - numberModeNames.begin());
    };
    command.add_option("-e", options.text, "The scene itself, in place of a file")->type_name("TEXT");
    command.add_option("--set", options.overrides, "Replace a definition")
        ->type_name("NAME=EXPR")
        ->allow_extra_args(false);
    command.add_option_function<std::string>("--numbers", setMode, "The arithmetic to compute in")
        ->check(CLI::IsMember(std::vector<std::string>(numberModeNames.begin(), numberModeNames.end())));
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

int run(int argc, char** argv) {
    CLI::App app("vecscope: 3D geometry that shows its working", "vecscope");
    app.set_version_flag("--version", "vecscope " VECSCOPE_VERSION);
    app.require_subcommand(0, 1);

    EvalOptions eval;
    CLI::App& evalCommand = *app.add_subcommand("eval", "Print a scene's values");
    evalCommand.add_option("FILE", eval.file, "A scene, or - for standard input");
    evalCommand.add_flag("--json", eval.json, "Print JSON, with numbers that read back exactly");
    evalCommand.add_flag("--steps", eval.steps, "Show the working");
    evalCommand.add_option("--only", eval.only, "Print just this definition")
        ->type_name("NAME")
        ->allow_extra_args(false);
    evalCommand.add_flag("--timings", eval.timings, "Show each definition's own time");
    addSceneOptions(evalCommand, eval.scene);
    evalCommand.footer("Example:\n  vecscope eval --steps -e 'cross((2, 0, 0), (0.5, 2, 0))'");

    try {
        app.parse(argc, argv);
    } catch (const CLI::ParseError& error) {
        return app.exit(error) == 0 ? exitDone : exitWrongCall;
    }
    return runEval(eval);
}

} // namespace
} // namespace vecscope

int main(int argc, char** argv) {
    try {
        const int status = vecscope::run(argc, argv);
        if (std::fflush(stdout) != 0)
            throw std::system_error(errno, std::generic_category(), "cannot write the output");
        return status;
    } catch (const std::exception& error) {
        std::fprintf(stderr, "vecscope: error: %s\n", error.what());
        return dynamic_cast<const vecscope::WrongCall*>(&error) != nullptr ? vecscope::exitWrongCall
                                                                           : vecscope::exitBadInput;
    }
}
