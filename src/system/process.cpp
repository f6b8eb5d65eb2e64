#include "system/process.hpp"

#include <cstdio>

namespace vecscope {

std::vector<std::string> startProcess(int argc, char** argv) { return {argv, argv + argc}; }

bool readerHasLeft(const std::error_code& error) { return error == std::errc::broken_pipe; }

void reportFailure(const std::string& message, Remedy /*remedy*/) {
    std::fprintf(stderr, "vecscope: error: %s\n", message.c_str());
}

} // namespace vecscope
