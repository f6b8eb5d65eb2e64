#include "export/site/site_folder.hpp"

#include "base/unicode.hpp"
#include "export/page/checksum.hpp"
#include "system/atomic_file.hpp"
#include "system/paths.hpp"

#include <fmt/format.h>
#include <nlohmann/json.hpp>

#include <set>

namespace vecscope {
namespace {

constexpr const char* siteListName = ".vecscope-site.json";
constexpr int siteListVersion = 1;

/// A file has two while it is being replaced, so that a run that is cut short leaves nothing that looks foreign.
using SiteChecksums = std::map<std::string, std::set<std::string>>;

SiteChecksums readSiteList(const std::filesystem::path& path) {
    if (!std::filesystem::exists(std::filesystem::symlink_status(path))) return {};
    try {
        const auto list = nlohmann::json::parse(readFile(path));
        if (list.at("version") == siteListVersion && !isLink(path)) return list.at("files").get<SiteChecksums>();
    } catch (const nlohmann::json::exception&) {
        throw FileError(fmt::format("'{}' is damaged; write the site to an empty folder", utf8Of(path)));
    }
    throw FileError(
        fmt::format("'{}' is not a list that this vecscope wrote; write the site to an empty folder", utf8Of(path)));
}

void writeSiteList(const std::filesystem::path& path, const SiteChecksums& checksums) {
    writeFileAtomically(path, nlohmann::json{{"version", siteListVersion}, {"files", checksums}}.dump(1) + "\n");
}

/// Whether the path could lead out of the site, by its own text or through a link.
bool mayLeaveSite(const std::filesystem::path& folder, const std::filesystem::path& relative) {
    std::filesystem::path path = folder;
    for (const std::filesystem::path& part : relative) {
        if (part == ".." || part.has_root_path() || isLink(path /= part)) return true;
    }
    return false;
}

bool hasChecksumAmong(const std::filesystem::path& path, const std::set<std::string>& checksums) {
    return std::filesystem::is_regular_file(path) && checksums.contains(checksumOf(readFile(path)));
}

} // namespace

void writeSite(const std::filesystem::path& folder, const SiteFiles& files) {
    const std::filesystem::path listPath = folder / siteListName;
    SiteChecksums known = readSiteList(listPath);
    SiteChecksums wanted;
    for (const auto& [relative, bytes] : files) {
        const std::string name = utf8Of(relative);
        if (!isValidUtf8(name))
            throw FileError(fmt::format("the name '{}' is not UTF-8; rename its lesson", printable(name)));
        const std::filesystem::path path = folder / relative;
        wanted[name] = {checksumOf(bytes)};
        known[name].insert(checksumOf(bytes));
        if (mayLeaveSite(folder, relative) || (std::filesystem::exists(path) && !hasChecksumAmong(path, known[name]))) {
            throw FileError(fmt::format("'{}' was not written by vecscope, or has been changed since; move it away, or "
                                        "write the site to another folder",
                                        utf8Of(path)));
        }
    }
    std::filesystem::create_directories(folder);
    writeSiteList(listPath, known);
    for (const auto& [relative, bytes] : files) {
        const std::filesystem::path path = folder / relative;
        std::filesystem::create_directories(path.parent_path());
        if (!std::filesystem::exists(path) || readFile(path) != bytes) writeFileAtomically(path, bytes);
    }
    for (const auto& [name, checksums] : known) {
        const std::filesystem::path relative = pathFromUtf8(name);
        if (!wanted.contains(name) && !mayLeaveSite(folder, relative) && hasChecksumAmong(folder / relative, checksums))
            std::filesystem::remove(folder / relative);
    }
    writeSiteList(listPath, wanted);
}

} // namespace vecscope
