#pragma once

#include <filesystem>
#include <optional>
#include <vector>

namespace vecscope {

/// The top of the Git, Mercurial, Jujutsu or Subversion checkout that holds the folder, with links resolved. One that
/// spans the home folder, as a checkout of someone's settings does, or a folder that all users share, does not count.
[[nodiscard]] std::optional<std::filesystem::path> repositoryOf(const std::filesystem::path& folder);

/// The files that a scene may read while its figure is made, so that a stranger's scene cannot publish other files.
/// A path is judged by where it leads, after `..` and symbolic links.
class ReadableFiles {
public:
    /// Allows the scene's folder, its repository and the working folder.
    explicit ReadableFiles(const std::filesystem::path& sceneFolder);

    /// Allows a folder that the scene has to do with, apart from its hidden files, where keys and tokens are kept. The
    /// home folder and those above it hold far more than a project, so only the files directly in them are allowed.
    void addProjectFolder(const std::filesystem::path& folder);

    /// Allows a file, or everything in a folder, because the user has asked for just that.
    void allow(const std::filesystem::path& path);

    [[nodiscard]] bool allows(const std::filesystem::path& path) const;

    /// Throws FileError unless the path is allowed, whether or not there is such a file.
    void require(const std::filesystem::path& path) const;

private:
    enum class Extent { Everything, VisibleTree, VisibleFiles };
    struct Grant {
        std::filesystem::path root;
        Extent extent = Extent::Everything;
    };

    std::vector<Grant> grants_;
};

} // namespace vecscope
