#include "ui/dialogs/manual_dialog.hpp"

#include "ui/dialogs/lesson_gallery.hpp"

#include <fmt/format.h>

#include <utility>

namespace vecscope {
namespace {

constexpr double manualTextSize = 15;

const EmbeddedFile* sceneLinkedBy(std::string_view link) {
    const auto scenes = embeddedScenes();
    const auto found = std::ranges::find_if(scenes, [&](const EmbeddedFile& scene) {
        return link.ends_with(fmt::format("{}/{}", scene.folder, scene.name));
    });
    return found != scenes.end() ? &*found : nullptr;
}

} // namespace

void ManualDialog::open() {
    if (!manual_) manual_.emplace();
    isOpen_ = true;
}

void ManualDialog::followLink(const std::string& link) {
    if (const EmbeddedFile* scene = sceneLinkedBy(link)) choice_.builtIn = scene;
    else wanted_ = manual_->follow(page_, link);
}

/// Word by word, since the font changes within a row.
void ManualDialog::drawText(const ManualText& text, double size, bool isBold) {
    const glm::dvec2 corner = fromImGui(ImGui::GetCursorScreenPos());
    const double width = ImGui::GetContentRegionAvail().x;
    const double rowHeight = std::round(1.45 * size);
    glm::dvec2 pen{};
    for (const ManualRun& run : text) {
        TextStyle style{TextStyle::Reading::Literal, size, run.isBold || isBold ? Font::Bold : Font::Sans};
        if (run.isCode) style = {TextStyle::Reading::Literal, size - 1, Font::Mono};
        const bool isLink =
            !run.link.empty() && (sceneLinkedBy(run.link) != nullptr || manual_->follow(page_, run.link));
        const Color plainColor = run.isCode ? ink_.palette.ink.mixed(ink_.palette.error, 0.4) : ink_.palette.ink;
        for (size_t begin = 0, end = 0; begin < run.text.size(); begin = end + 1) {
            end = std::min(run.text.find_first_of(" \n", begin), run.text.size());
            const auto word = ink_.set(std::string_view(run.text).substr(begin, end - begin), style);
            if (pen.x > 0 && pen.x + word->width > width && end - begin > 1) pen = {0, pen.y + rowHeight};
            const glm::dvec2 place = corner + pen;
            ink_.draw(*word, place + glm::dvec2(0, size), isLink ? ink_.palette.accent : plainColor);
            pen.x += word->width + (end < run.text.size() ? style.size * (run.isCode ? 0.6 : 0.28) : 0);
            if (isLink && ImGui::IsWindowHovered() &&
                ImGui::IsMouseHoveringRect(toImGui(place), toImGui(corner + pen + glm::dvec2(0, rowHeight)))) {
                ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
                if (ImGui::IsMouseClicked(0)) followLink(run.link);
            }
            if (end + 1 < run.text.size() && run.text[end] == '\n') pen = {0, pen.y + rowHeight};
        }
    }
    ImGui::Dummy(toImGui(glm::dvec2(1, pen.y + rowHeight)));
}

void ManualDialog::drawTable(const ManualBlock& table) {
    constexpr ImGuiTableFlags flags = ImGuiTableFlags_BordersInnerH | ImGuiTableFlags_SizingStretchProp;
    const size_t columns = table.rows[0].size();
    ImGui::PushStyleColor(ImGuiCol_TableBorderLight, toImGui(ink_.palette.border));
    ImGui::PushStyleVar(ImGuiStyleVar_CellPadding, {7, 3});
    if (ImGui::BeginTable("table", static_cast<int>(columns), flags)) {
        // By the root of its longest text, a column of short words is not squeezed out by one of sentences.
        for (size_t column = 0; column < columns; ++column) {
            size_t longest = 8;
            for (const auto& row : table.rows) longest = std::max(longest, plainTextOf(row[column]).size());
            ImGui::TableSetupColumn("", ImGuiTableColumnFlags_WidthStretch, std::sqrt(static_cast<float>(longest)));
        }
        for (const auto& row : table.rows) {
            for (const ManualText& cell : row) {
                ImGui::TableNextColumn();
                drawText(cell, manualTextSize - 1, &row == table.rows.data());
            }
        }
        ImGui::EndTable();
    }
    ImGui::PopStyleVar();
    ImGui::PopStyleColor();
}

void ManualDialog::drawBlock(const ManualBlock& block) {
    using Kind = ManualBlock::Kind;
    if (block.kind == Kind::Table) return drawTable(block);
    if (block.kind == Kind::Paragraph) return drawText(block.text, manualTextSize);
    if (block.kind == Kind::Heading) {
        if (block.level > 1) ImGui::Dummy({1, 4});
        return drawText(block.text, std::max(29.0 - 5 * static_cast<double>(block.level), 16.0), true);
    }
    ImGui::Indent(14);
    drawText(block.text, manualTextSize);
    if (block.kind == Kind::Scene && ImGui::Button("Open this scene")) choice_.text = block.text[0].text;
    ImGui::Unindent(14);
}

void ManualDialog::drawPage() {
    const auto wanted = std::exchange(wanted_, std::nullopt);
    if (wanted) page_ = wanted->page;
    const std::vector<ManualBlock>& blocks = manual_->pages()[page_].blocks;
    ImGui::PushID(static_cast<int>(page_));
    for (size_t index = 0; index < blocks.size(); ++index) {
        if (wanted && wanted->block == index) ImGui::SetScrollFromPosY(ImGui::GetCursorPosY() - ImGui::GetScrollY(), 0);
        ImGui::PushID(static_cast<int>(index));
        drawBlock(blocks[index]);
        ImGui::PopID();
    }
    ImGui::PopID();
    const float stride = 0.9F * ImGui::GetWindowHeight();
    for (const auto& [key, by] :
         {std::pair(Key::Down, 60.0F), {Key::Up, -60.0F}, {Key::PageDown, stride}, {Key::PageUp, -stride}}) {
        if (platform_.takeKey(key)) ImGui::SetScrollY(ImGui::GetScrollY() + by);
    }
    if (wanted || wanted_) platform_.wakeIn(0);
}

void ManualDialog::drawEntry(const Manual::Place& place, bool isIndented) {
    const std::string title = plainTextOf(manual_->pages()[place.page].blocks[place.block].text);
    const glm::dvec2 origin = fromImGui(ImGui::GetCursorScreenPos()) + glm::dvec2(isIndented ? 18 : 4, 13);
    const double room = ImGui::GetContentRegionAvail().x - (isIndented ? 18 : 4);
    if (ImGui::Selectable(fmt::format("##{} {}", place.page, place.block).c_str(), !isIndented && place.page == page_))
        goTo(place);
    ink_.draw(ink_.fitted(title, room), origin, isIndented ? ink_.palette.quiet : ink_.palette.ink);
}

/// Under each page are the sections that the search has found. With no search, the open page shows all of its own.
void ManualDialog::drawContents() {
    if (std::exchange(searched_, search_.text()) != search_.text() || found_.empty())
        found_ = manual_->search(searched_);
    for (size_t i = 0; i < found_.size(); ++i) {
        const Manual::Place& place = found_[i];
        if (i == 0 || found_[i - 1].page != place.page) drawEntry({place.page, 0}, false);
        if (place.block > 0 && (!searched_.empty() || place.page == page_)) drawEntry(place, true);
    }
    if (found_.empty()) ink_.item("No page has those words.", ink_.palette.quiet);
}

ManualDialog::Choice ManualDialog::draw() {
    constexpr float contentsWidth = 250;
    const ImVec2 room = ImGui::GetIO().DisplaySize;
    const float height = std::max(room.y - 110, 90.0F);
    if (!beginDialog("Manual", std::min(room.x - 40, 1120.0F))) return {};
    ImGui::BeginChild("page", {-contentsWidth - 12, height});
    drawPage();
    ImGui::EndChild();
    ImGui::SameLine(0, 12);
    ImGui::BeginGroup();
    search_.focus();
    if (search_.draw("search", contentsWidth) && !found_.empty()) goTo(found_[0]);
    ImGui::BeginChild("contents", {contentsWidth, height - 36});
    drawContents();
    ImGui::EndChild();
    ImGui::EndGroup();
    isOpen_ = !ImGui::Button("Close") && !platform_.takeKey(Key::Escape) && choice_.builtIn == nullptr &&
              choice_.text.empty();
    if (!isOpen_) ImGui::CloseCurrentPopup();
    ImGui::EndPopup();
    return std::exchange(choice_, {});
}

} // namespace vecscope
