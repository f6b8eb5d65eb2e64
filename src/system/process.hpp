/// How the program starts and ends.
#pragma once

#include <string>
#include <system_error>
#include <vector>

namespace vecscope {

/// Makes the standard streams pass UTF-8 unchanged, and gives the arguments in UTF-8, with their wildcards expanded.
[[nodiscard]] std::vector<std::string> startProcess(int argc, char** argv);

/// Whether a write has just failed because the program that read the output has ended.
[[nodiscard]] bool readerHasLeft(const std::error_code& error);

enum class Remedy { None, BrowserVersion };

/// Tells the user why the program ends: on standard error, or in a message box if it was started with none.
void reportFailure(const std::string& message, Remedy remedy = Remedy::None);

} // namespace vecscope
