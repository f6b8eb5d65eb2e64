#pragma once

#include <filesystem>
#include <map>
#include <string>

namespace vecscope {

/// The bytes of each file, by its path within the site.
using SiteFiles = std::map<std::filesystem::path, std::string>;

/// Writes the files, and removes those of an earlier run that are no longer among them. A list in the folder has the
/// checksum of each file that vecscope wrote there, and no other file is touched: if one is in the way, this throws
/// FileError before it writes anything.
void writeSite(const std::filesystem::path& folder, const SiteFiles& files);

} // namespace vecscope
