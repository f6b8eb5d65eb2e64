#include "base/unicode.hpp"
#include "ui/editor/text_cursor.hpp"

#include <gtest/gtest.h>

#include <random>

namespace vecscope {
namespace {

TEST(TextRows, ALineBreaksAfterASpaceAndALongWordAnywhere) {
    const std::string text = "one two three\r\n\nabcdefghijklm";
    const TextRows rows(text, 8);
    std::vector<std::string_view> seen;
    for (size_t row = 0; row < rows.count(); ++row) seen.push_back(rows.span(row).in(text));
    EXPECT_EQ(seen, (std::vector<std::string_view>{"one two ", "three", "", "abcdefgh", "ijklm"}));
}

TEST(TextRows, EveryCharacterIsInSightAndAClickOnItFindsIt) {
    constexpr std::array<std::string_view, 9> pieces{"a", "word", " ", ",", "\t", "\n", "\r\n", "θ", "漢"};
    std::mt19937 random(1);
    for (int round = 0; round < 300; ++round) {
        std::string text;
        for (int i = 0; i < 40; ++i) text += pieces.at(random() % pieces.size());
        const size_t columns = 8 + random() % 12;
        const TextRows rows(text, columns);
        for (size_t at = 0; at < text.size(); nextCharacter(text, at)) {
            if (at > 0 && text[at - 1] == '\r') continue;
            const size_t row = rows.rowOf(at);
            ASSERT_LE(rows.columnOf(row, at), columns + 1) << text;
            ASSERT_EQ(rows.offsetAt(row, rows.columnOf(row, at)), at) << text;
            ASSERT_EQ(rows.rowOf(rows.offsetAt(row, 1000)), row) << text;
        }
    }
}

TEST(TextRows, UpAndDownGoByRowsAndKeepTheirColumn) {
    const std::string text = "one two three\n\nabcdefg";
    TextCursor cursor;
    cursor.moveTo(5);
    for (const size_t expected : {11, 14, 20, 20}) {
        cursor.move(text, {Key::Down}, 10, 8);
        EXPECT_EQ(cursor.caret, expected);
    }
    cursor.move(text, {Key::PageUp}, 10, 8);
    EXPECT_EQ(cursor.caret, 5U);
}

} // namespace
} // namespace vecscope
