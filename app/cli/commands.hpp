#pragma once

#include "cli/arguments.hpp"
#include "eval/evaluation.hpp"

/// The commands, apart from the parsing of their arguments. Each returns the exit status.
namespace vecscope {

constexpr int exitDone = 0;
constexpr int exitBadInput = 1;
constexpr int exitWrongCall = 2;

/// The call asks for something that cannot be.
struct WrongCall : std::runtime_error {
    using std::runtime_error::runtime_error;
};

/// What every command that evaluates a scene takes.
struct SceneOptions {
    std::optional<std::string> text; ///< The scene itself, in place of a file.
    std::vector<std::string> overrides;
    std::optional<int> seed;
    std::optional<size_t> frame;
    EvaluationOptions evaluation;
};

struct EvalOptions {
    std::string file;
    SceneOptions scene;
    std::vector<std::string> only;
    bool json = false;
    bool steps = false;
    bool timings = false;
    std::string language; ///< "cpp", "glsl" or "latex", to print the values as code.
};

struct RenderOptions {
    std::vector<std::string> files;
    SceneOptions scene;
    std::vector<std::string> allowed; ///< Further folders that the scenes may read.
    std::string output;
    std::string format;
    std::string theme;
    std::string size;
    std::string renderer;
    std::string motion;
    double scale = 1;
    double framesPerSecond = 25;
    bool transparent = false;
    bool embed = false;
    bool answers = false;
    bool force = false;
    bool watch = false;
};

struct BenchOptions {
    std::string file;
    SceneOptions scene;
    std::string size = "1280x720";
    int frames = 60;
    std::string savedFrame;
    bool json = false;
};

struct DocsOptions {
    std::vector<std::string> paths;
    std::vector<std::string> allowed; ///< Further folders that the scenes may read.
    std::string generator;            ///< Empty to find each page's own.
    bool check = false;
    bool live = false;
};

struct SiteOptions {
    std::string folder;
    std::string output;
    std::optional<std::string> title;
    std::string theme;
    std::vector<std::string> allowed; ///< Further folders that the scenes may read.
};

struct WindowCommand {
    std::string file;
    bool present = false;
    bool follow = false;
};

int runEval(const EvalOptions& options);
int runRender(const RenderOptions& options);
int runBench(const BenchOptions& options);
int runDocs(const DocsOptions& options);
int runSite(const SiteOptions& options);
int runImport(const std::string& file);
int runHeader();
int runReference(const std::string& form, std::span<const CommandHelp> commands);
int runWindow(const WindowCommand& command);

} // namespace vecscope
