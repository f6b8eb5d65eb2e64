#pragma once

#include "base/embedded.hpp"
#include "markdown/manual_page.hpp"

#include <optional>

namespace vecscope {

/// The pages of the manual that are built into the program.
std::span<const EmbeddedFile> embeddedManual();

/// Those pages, read, with a teacher's first.
class Manual {
public:
    struct Page {
        std::string path; ///< From the manual's top folder: "tutorials/teaching.md".
        std::string title;
        std::vector<ManualBlock> blocks;
    };
    struct Place {
        size_t page = 0;
        size_t block = 0;
    };

    Manual();

    [[nodiscard]] const std::vector<Page>& pages() const { return pages_; }

    /// Where a link on a page leads. None if that is outside the manual.
    [[nodiscard]] std::optional<Place> follow(size_t page, std::string_view link) const;

    /// The heading of each section that has these words, in any case.
    [[nodiscard]] std::vector<Place> search(std::string_view words) const;

private:
    std::vector<Page> pages_;
};

} // namespace vecscope
