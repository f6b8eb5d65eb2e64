#include "document/recovery.hpp"

#include "document/atomic_file.hpp"
#include "import/files.hpp"

#include <fcntl.h>
#include <fmt/format.h>
#include <sys/file.h>
#include <unistd.h>

#include <algorithm>
#include <vector>

namespace vecscope {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

/// Then the file and the folder, each ended by a zero byte, which no path holds; then the text.
constexpr std::string_view heading = "vecscope recovery 1\n";

fs::path lockOf(fs::path copy) { return copy.replace_extension(".lock"); }

std::optional<Recovery::Work> parsed(std::string_view bytes) {
    const size_t fileEnd = bytes.find('\0');
    const size_t folderEnd = bytes.find('\0', fileEnd + 1);
    if (!bytes.starts_with(heading) || fileEnd == std::string_view::npos || folderEnd == std::string_view::npos)
        return std::nullopt;
    const fs::path file = bytes.substr(heading.size(), fileEnd - heading.size());
    return Recovery::Work{std::string(bytes.substr(folderEnd + 1)), file.empty() ? std::nullopt : std::optional(file),
                          bytes.substr(fileEnd + 1, folderEnd - fileEnd - 1)};
}

/// None for a copy that is damaged, or that its window removed or rewrote before it let go.
std::optional<Recovery::Work> workIn(const FileStamp& copy) {
    try {
        return copy.isCurrent() ? parsed(readFile(copy.path)) : std::nullopt;
    } catch (const FileError&) {
        return std::nullopt;
    }
}

} // namespace

Recovery::~Recovery() { release(); }

bool Recovery::lock(const fs::path& copy) {
    const int file = open(lockOf(copy).c_str(), O_RDWR | O_CREAT | O_CLOEXEC, 0600);
    if (file < 0) return false;
    if (flock(file, LOCK_EX | LOCK_NB) != 0) {
        close(file);
        return false;
    }
    lockFile_ = file;
    copy_ = copy;
    return true;
}

void Recovery::release() {
    if (lockFile_ >= 0) close(lockFile_);
    lockFile_ = -1;
    copy_.clear();
}

std::optional<Recovery::Work> Recovery::adoptAbandoned() {
    std::vector<FileStamp> copies;
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(folder_, ignored)) {
        if (entry.path().extension() == ".recovery") copies.push_back(FileStamp::of(entry.path()));
    }
    std::ranges::sort(copies, std::greater(), &FileStamp::written);
    for (const FileStamp& copy : copies) {
        if (!lock(copy.path)) continue;
        if (auto work = workIn(copy)) return work;
        release();
    }
    return std::nullopt;
}

void Recovery::keep(const Work& work) {
    if (copy_.empty()) {
        std::error_code ignored;
        fs::create_directories(folder_, ignored);
        fs::permissions(folder_, fs::perms::owner_all, ignored);
        if (!lock(folder_ / fmt::format("{}-{}.recovery", std::chrono::system_clock::now().time_since_epoch().count(),
                                        getpid()))) {
            throw FileError(fmt::format("cannot keep a recovery copy in '{}'", folder_.string()));
        }
    }
    const auto absolute = [](const fs::path& path) { return fs::absolute(path.empty() ? "." : path).string(); };
    writeFileAtomically(copy_, fmt::format("{}{}{}{}{}{}", heading, work.file ? absolute(*work.file) : "", "\0"sv,
                                           absolute(work.folder), "\0"sv, work.text));
}

void Recovery::forget() {
    std::error_code ignored;
    if (!copy_.empty()) {
        fs::remove(copy_, ignored);
        fs::remove(lockOf(copy_), ignored);
    }
    release();
}

} // namespace vecscope
