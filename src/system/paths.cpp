#include "system/paths.hpp"

namespace vecscope {

std::string utf8Of(const std::filesystem::path& path) {
    const std::u8string text = path.u8string();
    return {text.begin(), text.end()};
}

std::filesystem::path pathFromUtf8(std::string_view text) { return std::u8string(text.begin(), text.end()); }

std::filesystem::path absolutePath(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::absolute(path.empty() ? "." : path, ignored);
}

std::filesystem::path destinationOf(const std::filesystem::path& path) {
    std::error_code ignored;
    // After a part that does not exist, `..` is resolved as text, which may uncover a link for the second pass.
    return std::filesystem::weakly_canonical(std::filesystem::weakly_canonical(absolutePath(path), ignored), ignored);
}

std::filesystem::path normalPath(const std::filesystem::path& path) { return path.lexically_normal(); }

bool isLink(const std::filesystem::path& path) {
    std::error_code ignored;
    return std::filesystem::is_symlink(path, ignored);
}

} // namespace vecscope
