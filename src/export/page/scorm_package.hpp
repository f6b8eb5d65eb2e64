#pragma once

#include <string>
#include <string_view>

namespace vecscope {

/// A SCORM 1.2 content package, as a zip file, whose one activity is this page. The title is plain text.
[[nodiscard]] std::string scormPackageOf(std::string page, std::string_view title);

} // namespace vecscope
