#include "cli/shell_help.hpp"

#include "base/unicode.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

namespace vecscope {
namespace {

std::string replaced(std::string text, std::initializer_list<std::pair<std::string_view, std::string_view>> changes) {
    for (const auto& [old, replacement] : changes) replaceAll(text, old, replacement);
    return text;
}

std::string roff(const std::string& text) { return replaced(text, {{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}}); }

std::string singleQuoted(const std::string& text) { return "'" + replaced(text, {{"'", "'\\''"}}) + "'"; }

bool takesPath(const CommandHelp::Option& option) {
    return option.value == "FILE" || option.value == "PATH" || option.value == "OUT" || option.value == "DIR";
}

std::vector<std::string> namesOf(std::span<const CommandHelp> commands) {
    std::vector<std::string> names;
    for (const CommandHelp& command : commands.subspan(1)) names.push_back(command.name);
    return names;
}

std::string synopsisOf(const CommandHelp& command) {
    std::string text =
        fmt::format("\\fBvecscope{}{}\\fR [\\fIoptions\\fR]", command.name.empty() ? "" : " ", command.name);
    for (const CommandHelp::Option& option : command.options)
        text += option.names.empty() ? fmt::format(" \\fI{}\\fR", option.value) : "";
    return text;
}

} // namespace

std::string manPage(std::span<const CommandHelp> commands) {
    std::string page = ".TH VECSCOPE 1 \"\" \"vecscope " VECSCOPE_VERSION "\" \"User Commands\"\n"
                       ".SH NAME\nvecscope \\- 3D geometry that shows its working\n.SH SYNOPSIS\n";
    for (const CommandHelp& command : commands) page += synopsisOf(command) + "\n.br\n";
    for (const CommandHelp& command : commands) {
        page += command.name.empty() ? ".SH DESCRIPTION\n" : fmt::format(".SS vecscope {}\n", command.name);
        page += roff(command.summary) + (command.summary.ends_with('.') ? "\n" : ".\n");
        for (const CommandHelp::Option& option : command.options) {
            const std::string value =
                option.choices.empty() ? option.value : fmt::format("{}", fmt::join(option.choices, "|"));
            page +=
                fmt::format(".TP\n\\fB{}\\fR{}\\fI{}\\fR\n{}\n", roff(fmt::format("{}", fmt::join(option.names, ", "))),
                            option.names.empty() || value.empty() ? "" : " ", roff(value), roff(option.summary));
        }
        page +=
            fmt::format(".PP\n.nf\n{}\n.fi\n{}", roff(command.examples), command.name.empty() ? ".SH COMMANDS\n" : "");
    }
    return page + ".SH EXIT STATUS\n0 on success, even with warnings; 1 for bad input; 2 for a bad command line.\n"
                  ".SH ENVIRONMENT\n.TP\n.B NO_COLOR\nTurns off the colours of messages.\n"
                  ".SH FILES\n.TP\n.I $XDG_CONFIG_HOME/vecscope/settings.json\n"
                  "The window's size, layout and theme.\n"
                  ".TP\n.I $XDG_STATE_HOME/vecscope\nRecent files, and copies of unsaved work.\n"
                  ".SH SEE ALSO\n\\fBvecscope reference\\fR prints every function and style of the scene language.\n";
}

std::string bashCompletion(std::span<const CommandHelp> commands) {
    std::string values;
    std::string options;
    for (const CommandHelp& command : commands) {
        std::vector<std::string> names;
        for (const CommandHelp::Option& option : command.options) {
            names.insert(names.end(), option.names.begin(), option.names.end());
            for (const std::string& name : option.choices.empty() ? std::vector<std::string>() : option.names)
                values +=
                    fmt::format("    '{} {}') words='{}' ;;\n", command.name, name, fmt::join(option.choices, " "));
        }
        options = fmt::format("    {}' -'*) words='{}' ;;\n", command.name.empty() ? "*" : command.name,
                              fmt::join(names, " ")) +
                  options;
    }
    return fmt::format(R"(_vecscope() {{
    local words=
    case "${{COMP_WORDS[1]}} $2" in
{}    esac
    case "${{COMP_WORDS[1]}} $3" in
{}    esac
    [[ $COMP_CWORD != 1 || $2 == -* ]] || words='{}'
    mapfile -t COMPREPLY < <(compgen -W "$words" -- "$2")
}}
complete -o default -F _vecscope vecscope
)",
                       options, values, fmt::join(namesOf(commands), " "));
}

std::string zshCompletion(std::span<const CommandHelp> commands) {
    const auto argumentsOf = [](const CommandHelp& command) {
        std::string line = "_arguments";
        for (const CommandHelp::Option& option : command.options) {
            std::string action = takesPath(option) ? "_files" : " ";
            if (!option.choices.empty()) action = fmt::format("({})", fmt::join(option.choices, " "));
            const std::string value = option.value.empty() ? "" : fmt::format(":{}:{}", option.value, action);
            if (option.names.empty() && !command.name.empty()) line += " \\\n        " + singleQuoted("*" + value);
            for (const std::string& name : option.names)
                line += " \\\n        " + singleQuoted(fmt::format("*{}[{}]{}", name, option.summary, value));
        }
        return line;
    };
    std::string script =
        "#compdef vecscope\n\ncase $CURRENT:$words[2] in\n    2:[^-]* | 2:)\n        local -a commands=(\n";
    for (const CommandHelp& command : commands.subspan(1))
        script += fmt::format("            {}\n", singleQuoted(command.name + ":" + command.summary));
    script += "        )\n        _describe command commands\n        _files ;;\n";
    for (const CommandHelp& command : commands.subspan(1))
        script += fmt::format("    <3->:{}) shift words; (( CURRENT-- )); {} ;;\n", command.name, argumentsOf(command));
    return script + fmt::format("    *) {} '*:FILE:_files' ;;\nesac\n", argumentsOf(commands[0]));
}

std::string fishCompletion(std::span<const CommandHelp> commands) {
    std::string script;
    for (const CommandHelp& command : commands) {
        if (!command.name.empty())
            script += fmt::format("complete -c vecscope -n __fish_use_subcommand -a {} -d {}\n", command.name,
                                  singleQuoted(command.summary));
        const std::string when =
            command.name.empty() ? fmt::format("not __fish_seen_subcommand_from {}", fmt::join(namesOf(commands), " "))
                                 : "__fish_seen_subcommand_from " + command.name;
        for (const CommandHelp::Option& option : command.options) {
            if (option.names.empty()) continue;
            script += fmt::format("complete -c vecscope -n '{}'", when);
            for (const std::string& name : option.names)
                script += name.starts_with("--") ? " -l " + name.substr(2) : " -s " + name.substr(1);
            if (!option.value.empty()) script += takesPath(option) ? " -r" : " -x";
            if (!option.choices.empty()) script += fmt::format(" -a '{}'", fmt::join(option.choices, " "));
            script += fmt::format(" -d {}\n", singleQuoted(option.summary));
        }
    }
    return script;
}

} // namespace vecscope
