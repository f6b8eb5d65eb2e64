#include "assist/grammar.hpp"
#include "assist/reference.hpp"
#include "base/embedded.hpp"
#include "cli/scene_input.hpp"
#include "cli/shell_help.hpp"
#include "import/printed/printed.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

namespace vecscope {

std::span<const EmbeddedFile> embeddedClient();

int runImport(const std::string& file) {
    const std::string text = file == "-" ? readStandardInput() : readTextFile(pathFromUtf8(file));
    const Printed printed = readPrinted(text);
    fmt::print(stderr, "{}", describe(printed.warnings, file == "-" ? "<stdin>" : file));
    if (printed.values.empty()) throw std::runtime_error(whyNoValues(text));
    fmt::print("{}", sceneOf(printed.values));
    return exitDone;
}

int runHeader() {
    fmt::print("{}", embeddedBytes(embeddedClient(), "vecscope.hpp"));
    return exitDone;
}

int runReference(const std::string& form, std::span<const CommandHelp> commands) {
    const auto text = [&] {
        if (form == "man") return manPage(commands);
        if (form == "bash") return bashCompletion(commands);
        if (form == "zsh") return zshCompletion(commands);
        if (form == "fish") return fishCompletion(commands);
        return form == "textmate" ? textMateGrammar() : referencePage();
    };
    fmt::print("{}", text());
    return exitDone;
}

} // namespace vecscope
