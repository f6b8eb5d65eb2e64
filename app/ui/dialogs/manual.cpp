#include "ui/dialogs/manual.hpp"

#include "base/unicode.hpp"

#include <algorithm>
#include <array>

namespace vecscope {
namespace {

/// The other pages follow in the order of their names.
constexpr auto firstPages = std::to_array<std::string_view>(
    {"tutorials/teaching.md", "window.md", "lessons.md", "language.md", "lines-and-planes.md", "matrices.md",
     "curves.md", "exercises.md", "reference.md", "web.md", "tutorials/figures.md", "figures.md",
     "tutorials/picking.md", "picking.md"});

bool mentions(const ManualBlock& block, const std::string& words) {
    const auto has = [&](const ManualText& text) {
        return lowercase(plainTextOf(text)).find(words) != std::string::npos;
    };
    return has(block.text) ||
           std::ranges::any_of(block.rows, [&](const auto& row) { return std::ranges::any_of(row, has); });
}

} // namespace

Manual::Manual() {
    for (const EmbeddedFile& file : embeddedManual()) {
        Page& page = pages_.emplace_back();
        page.path = (file.folder == "docs" ? "" : std::string(file.folder) + "/") + std::string(file.name);
        page.blocks = readManualPage(file.bytes);
        page.title = page.blocks.empty() ? page.path : plainTextOf(page.blocks[0].text);
    }
    std::ranges::stable_sort(
        pages_, {}, [](const Page& page) { return std::ranges::find(firstPages, page.path) - firstPages.begin(); });
}

std::optional<Manual::Place> Manual::follow(size_t page, std::string_view link) const {
    const size_t hash = std::min(link.find('#'), link.size());
    const std::string& from = pages_[page].path;
    std::string path = from;
    if (link.starts_with("../")) path = link.substr(3, hash - 3);
    else if (hash > 0) path = from.substr(0, from.find('/') + 1) + std::string(link.substr(0, hash));
    const auto found = std::ranges::find(pages_, path, &Page::path);
    if (found == pages_.end()) return std::nullopt;
    const auto heading = std::ranges::find_if(found->blocks, [&](const ManualBlock& block) {
        return block.kind == ManualBlock::Kind::Heading && "#" + anchorOf(block.text) == link.substr(hash);
    });
    return Place{static_cast<size_t>(found - pages_.begin()),
                 heading != found->blocks.end() ? static_cast<size_t>(heading - found->blocks.begin()) : 0};
}

std::vector<Manual::Place> Manual::search(std::string_view words) const {
    const std::string wanted = lowercase(trimmed(words));
    std::vector<Place> found;
    for (size_t page = 0; page < pages_.size(); ++page) {
        std::optional<size_t> heading;
        for (size_t index = 0; index < pages_[page].blocks.size(); ++index) {
            const ManualBlock& block = pages_[page].blocks[index];
            if (block.kind == ManualBlock::Kind::Heading) heading = index;
            if (!heading || !mentions(block, wanted)) continue;
            found.push_back({page, *heading});
            heading.reset();
        }
    }
    return found;
}

} // namespace vecscope
