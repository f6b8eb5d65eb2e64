#include "web/window/browser_recovery.hpp"

#include "system/atomic_file.hpp"
#include "system/paths.hpp"

namespace vecscope {

using emscripten::val;

std::optional<Recovery::Work> BrowserRecovery::adoptAbandoned() {
    const val stored = store_.call<val>("adoptAbandoned");
    if (stored.isNull()) return std::nullopt;
    Work work{.text = stored["text"].as<std::string>()};
    if (!stored["name"].isString() || !stored["base"].isString()) return work;
    // The scene's file ended with the last page. With a copy in its place, undo leads back to what was saved.
    const std::filesystem::path file = pathFromUtf8(stored["name"].as<std::string>()).filename();
    try {
        writeFileAtomically(file, work.base.emplace(stored["base"].as<std::string>()));
        work.file = file;
    } catch (const FileError&) {
        work.base.reset();
    }
    return work;
}

void BrowserRecovery::keep(const Work& work) {
    val stored = val::object();
    stored.set("text", work.text);
    if (work.file) stored.set("name", utf8Of(work.file->filename()));
    if (work.base) stored.set("base", *work.base);
    if (!store_.call<bool>("keep", stored)) throw FileError("the browser's storage is full or switched off");
}

} // namespace vecscope
