#include "export/page/scorm_package.hpp"

#include "base/unicode.hpp"
#include "export/formats/zip.hpp"
#include "export/page/checksum.hpp"

#include <fmt/format.h>

#include <array>

namespace vecscope {

std::string scormPackageOf(std::string page, std::string_view title) {
    constexpr size_t longestTitle = 200; // The schema's limit.
    // The identifier goes by the title alone, so that a corrected package takes the place of the one before it.
    std::string manifest = fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<manifest identifier="vecscope-{id}" version="1"
          xmlns="http://www.imsproject.org/xsd/imscp_rootv1p1p2"
          xmlns:adlcp="http://www.adlnet.org/xsd/adlcp_rootv1p2">
  <metadata>
    <schema>ADL SCORM</schema>
    <schemaversion>1.2</schemaversion>
  </metadata>
  <organizations default="course">
    <organization identifier="course">
      <title>{title}</title>
      <item identifier="lesson" identifierref="page" isvisible="true">
        <title>{title}</title>
      </item>
    </organization>
  </organizations>
  <resources>
    <resource identifier="page" type="webcontent" adlcp:scormtype="sco" href="index.html">
      <file href="index.html"/>
    </resource>
  </resources>
</manifest>
)",
                                       fmt::arg("id", checksumOf(title)),
                                       fmt::arg("title", escapedMarkup(shortened(printable(title), longestTitle))));
    return zipOf(
        std::array{ArchivedFile{"imsmanifest.xml", std::move(manifest)}, ArchivedFile{"index.html", std::move(page)}});
}

} // namespace vecscope
