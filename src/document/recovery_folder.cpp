#include "document/recovery_folder.hpp"

#include "system/atomic_file.hpp"
#include "system/files.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <charconv>
#include <random>
#include <utility>
#include <vector>

namespace vecscope {
namespace {

namespace fs = std::filesystem;
using namespace std::string_view_literals;

/// After the heading come the file and the folder, each ended by a zero byte, which no path holds. Version 2 then has
/// the length of the base in decimal, or nothing if there is no base, another zero byte, and the base. The text is
/// last.
constexpr std::string_view heading = "vecscope recovery 2\n";
constexpr std::string_view headingWithoutBase = "vecscope recovery 1\n";

fs::path lockOf(fs::path copy) { return copy.replace_extension(".lock"); }

/// Takes from `bytes` all up to the next zero byte, and that too.
std::optional<std::string_view> takeField(std::string_view& bytes) {
    const size_t end = bytes.find('\0');
    if (end == std::string_view::npos) return std::nullopt;
    return std::exchange(bytes, bytes.substr(end + 1)).substr(0, end);
}

std::optional<Recovery::Work> parsed(std::string_view bytes) {
    const bool hasBaseField = bytes.starts_with(heading);
    if (!hasBaseField && !bytes.starts_with(headingWithoutBase)) return std::nullopt;
    bytes.remove_prefix(heading.size());
    const auto file = takeField(bytes);
    const auto folder = takeField(bytes);
    const auto length = hasBaseField ? takeField(bytes) : ""sv;
    if (!file || !folder || !length) return std::nullopt;
    size_t baseSize = 0;
    std::from_chars(length->data(), length->data() + length->size(), baseSize);
    if (baseSize > bytes.size()) return std::nullopt;
    Recovery::Work work{.text = std::string(bytes.substr(baseSize)), .folder = pathFromUtf8(*folder)};
    if (!file->empty()) work.file = pathFromUtf8(*file);
    if (!length->empty()) work.base = bytes.substr(0, baseSize);
    return work;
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

bool RecoveryFolder::lock(const fs::path& copy) {
    lock_ = FileLock::tryToTake(lockOf(copy));
    if (lock_) copy_ = copy;
    return lock_ != nullptr;
}

void RecoveryFolder::release() {
    lock_.reset();
    copy_.clear();
}

std::optional<Recovery::Work> RecoveryFolder::adoptAbandoned() {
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

void RecoveryFolder::keep(const Work& work) {
    if (copy_.empty()) {
        std::error_code ignored;
        fs::create_directories(folder_, ignored);
        fs::permissions(folder_, fs::perms::owner_all, ignored);
        const auto now = std::chrono::system_clock::now().time_since_epoch().count();
        if (!lock(folder_ / fmt::format("{}-{}.recovery", now, std::random_device()())))
            throw FileError(fmt::format("cannot keep a recovery copy in '{}'", utf8Of(folder_)));
    }
    const auto absolute = [](const fs::path& path) { return utf8Of(absolutePath(path)); };
    std::string bytes(heading);
    for (const std::string& field : {work.file ? absolute(*work.file) : "", absolute(work.folder),
                                     work.base ? std::to_string(work.base->size()) : ""})
        (bytes += field) += '\0';
    writeFileAtomically(copy_, bytes + work.base.value_or("") + work.text);
}

void RecoveryFolder::forget() {
    std::error_code ignored;
    if (!copy_.empty()) {
        fs::remove(copy_, ignored);
        fs::remove(lockOf(copy_), ignored);
    }
    release();
}

} // namespace vecscope
