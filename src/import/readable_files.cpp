#include "import/readable_files.hpp"

#include "system/files.hpp"
#include "system/paths.hpp"
#include "system/user_folders.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cstdlib>

namespace vecscope {
namespace {

namespace fs = std::filesystem;

/// The parts of `path` below `root`; none if it is not within it.
std::optional<std::vector<fs::path>> partsBelow(const fs::path& root, const fs::path& path) {
    const auto [inRoot, inPath] = std::mismatch(root.begin(), root.end(), path.begin(), path.end());
    if (root.empty() || inRoot != root.end()) return std::nullopt;
    return std::vector<fs::path>(inPath, path.end());
}

bool isHiddenName(const fs::path& name) { return name.native().starts_with('.'); }

/// The root of a file system, the home folder, or one between the two.
bool spansHome(const fs::path& folder) {
    const fs::path home = homeFolder();
    return folder == folder.root_path() || (!home.empty() && partsBelow(folder, destinationOf(home)));
}

} // namespace

std::optional<fs::path> repositoryOf(const fs::path& folder) {
    std::error_code ignored;
    for (fs::path top = destinationOf(folder); !spansHome(top); top = top.parent_path()) {
        // In a folder such as /tmp, anyone could have left the mark of a repository.
        if ((fs::status(top, ignored).permissions() & fs::perms::sticky_bit) != fs::perms::none &&
            fs::exists(top, ignored))
            break;
        for (const char* mark : {".git", ".hg", ".jj", ".svn"}) {
            if (fs::exists(top / mark, ignored)) return top;
        }
    }
    return std::nullopt;
}

ReadableFiles::ReadableFiles(const fs::path& sceneFolder) {
    addProjectFolder(sceneFolder);
    if (const auto repository = repositoryOf(sceneFolder)) addProjectFolder(*repository);
    // A terminal starts in the home folder, and a container in the root, so being there says nothing about the scene.
    if (!spansHome(destinationOf("."))) addProjectFolder(".");
}

void ReadableFiles::addProjectFolder(const fs::path& folder) {
    const fs::path root = destinationOf(folder);
    grants_.push_back({root, spansHome(root) ? Extent::VisibleFiles : Extent::VisibleTree});
}

void ReadableFiles::allow(const fs::path& path) { grants_.push_back({destinationOf(path), Extent::Everything}); }

bool ReadableFiles::allows(const fs::path& path) const {
    const fs::path destination = destinationOf(path);
    return std::ranges::any_of(grants_, [&](const Grant& grant) {
        const auto parts = partsBelow(grant.root, destination);
        if (!parts || grant.extent == Extent::Everything) return parts.has_value();
        return std::ranges::none_of(*parts, isHiddenName) &&
               (grant.extent == Extent::VisibleTree || parts->size() <= 1);
    });
}

void ReadableFiles::require(const fs::path& path) const {
    // The system would stop reading the name at the zero byte, and so open another file than the one that was judged.
    if (path.native().find('\0') != fs::path::string_type::npos)
        throw FileError("a file's name cannot have a zero byte in it");
    if (allows(path)) return;
    const fs::path destination = destinationOf(path);
    if (destination.empty())
        throw FileError(fmt::format("cannot read '{}': there is no telling where this path leads", utf8Of(path)));
    std::string_view reason = "is outside the scene's folder, its repository and the working folder";
    for (const Grant& grant : grants_) {
        if (const auto parts = partsBelow(grant.root, destination))
            reason = std::ranges::any_of(*parts, isHiddenName)
                         ? "is a hidden file, or lies in a hidden folder"
                         : "is in another folder than the scene, and the home and root folders are no projects";
    }
    throw FileError(fmt::format("'{}' {}; if the scene may read it, add --allow '{}'", utf8Of(destination), reason,
                                utf8Of(destination.parent_path())));
}

} // namespace vecscope
