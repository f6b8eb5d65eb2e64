#include "cli/arguments.hpp"
#include "cli/commands.hpp"
#include "system/atomic_file.hpp"

#include <cerrno>
#include <cstdio>
#include <system_error>

int main(int argc, char** argv) {
    using namespace vecscope;
    finishWritesBeforeEnding();
    try {
        const int status = runCommandLine(argc, argv);
        if (std::fflush(stdout) != 0)
            throw std::system_error(errno, std::generic_category(), "cannot write the output");
        return status;
    } catch (const std::exception& error) {
        // A reader such as head has seen all that it wanted.
        const auto* failure = dynamic_cast<const std::system_error*>(&error);
        if (failure != nullptr && failure->code() == std::errc::broken_pipe) return exitDone;
        std::fprintf(stderr, "vecscope: error: %s\n", error.what());
        return dynamic_cast<const WrongCall*>(&error) != nullptr ? exitWrongCall : exitBadInput;
    }
}
