#pragma once

#include <string>
#include <vector>

namespace vecscope {

/// A command as `--help` tells of it, for the man page and the shells' completions.
struct CommandHelp {
    struct Option {
        std::vector<std::string> names; ///< With their dashes. None for a positional argument.
        std::string value;              ///< What it takes, such as "FILE". Empty for a flag.
        std::vector<std::string> choices;
        std::string summary;
    };

    std::string name; ///< Empty for the window, which needs no command.
    std::string summary;
    std::string examples;
    std::vector<Option> options;
};

/// Runs the command that the arguments name, and gives its exit status. The first is the program's own name.
int runCommandLine(const std::vector<std::string>& arguments);

} // namespace vecscope
