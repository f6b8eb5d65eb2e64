#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "system/atomic_file.hpp"
#include "system/process.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

int main(int argc, char** argv) {
    using namespace vecscope;
    const std::vector<std::string> arguments = startProcess(argc, argv);
    finishWritesBeforeEnding();
    try {
        const int status = runCommandLine(arguments);
        if (std::fflush(stdout) != 0)
            throw std::system_error(errno, std::generic_category(), "cannot write the output");
        return status;
    } catch (const std::exception& error) {
        // A reader such as head has seen all that it wanted.
        const auto* failure = dynamic_cast<const std::system_error*>(&error);
        if (failure != nullptr && readerHasLeft(failure->code())) return exitDone;
        reportFailure(error.what());
        return dynamic_cast<const WrongCall*>(&error) != nullptr ? exitWrongCall : exitBadInput;
    }
}
