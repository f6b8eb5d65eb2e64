#include "cli/scene_input.hpp"
#include "eval/reference.hpp"
#include "import/embedded.hpp"
#include "import/printed.hpp"

#include <fmt/format.h>

namespace vecscope {

std::span<const EmbeddedFile> embeddedClient();

int runImport(const std::string& file) {
    const std::string text = file == "-" ? readStandardInput() : readTextFile(file);
    const std::vector<PrintedValue> values = findPrintedValues(text);
    if (values.empty()) throw std::runtime_error(whyNoValues(text));
    fmt::print("{}", sceneOf(values));
    return exitDone;
}

int runHeader() {
    fmt::print("{}", embeddedBytes(embeddedClient(), "vecscope.hpp"));
    return exitDone;
}

int runReference() {
    fmt::print("{}", referencePage());
    return exitDone;
}

} // namespace vecscope
