#include "base/owner.hpp"
#include "base/unicode.hpp"
#include "text/mathml.hpp"

#include <expat.h>
#include <gtest/gtest.h>

#include <array>
#include <random>

namespace vecscope {
namespace {

size_t timesIn(std::string_view text, std::string_view part) {
    size_t count = 0;
    for (size_t at = text.find(part); at != std::string_view::npos; at = text.find(part, at + 1)) ++count;
    return count;
}

TEST(MathMl, ANumberIsOneWord) {
    EXPECT_EQ(mathMlOf("$12.5$"), "<math><mn>12.5</mn></math>");
    EXPECT_EQ(timesIn(mathMlOf("$10^3$"), "<msup><mn>10</mn>"), 1);
}

TEST(MathMl, TellsASignFromAnOperator) {
    const std::string html = mathMlOf("$a - b = -2$");
    EXPECT_LT(html.find(R"(form="infix">−)"), html.find(R"(form="prefix">−)"));
    EXPECT_EQ(timesIn(html, "−"), 2);
    EXPECT_EQ(timesIn(html, "prefix"), 1);
}

TEST(MathMl, ALineMayBreakAtARelationAndInALongSum) {
    EXPECT_EQ(timesIn(mathMlOf("$a = b + c = d$"), "<wbr>"), 1);
    const std::string sum = mathMlOf("$1234567 + 1234567 + 1234567$");
    EXPECT_EQ(timesIn(sum, R"(<wbr><math><mo form="infix">+)"), 1);
}

TEST(MathMl, PunctuationStaysWithItsFormula) {
    EXPECT_EQ(mathMlOf("$2$). So"), R"x(<span style="white-space:nowrap"><math><mn>2</mn></math>).</span> So)x");
}

TEST(MathMl, OnlyTheBracketsOfTallThingsStretch) {
    EXPECT_EQ(timesIn(mathMlOf(R"($\left(a\right)$)"), R"(stretchy="true")"), 0);
    EXPECT_EQ(timesIn(mathMlOf(R"($\begin{pmatrix} 1 \\ 2 \end{pmatrix}$)"), R"(stretchy="true")"), 2);
}

TEST(MathMl, AnyMarkupGivesBalancedElementsAndNoneOfTheUsers) {
    constexpr auto pieces = std::to_array<std::string_view>({"$",
                                                             "<x>",
                                                             "</math>",
                                                             "&",
                                                             "\"",
                                                             "{",
                                                             "}",
                                                             "^",
                                                             "_",
                                                             "1",
                                                             ".",
                                                             "a",
                                                             "-",
                                                             "=",
                                                             "\\frac",
                                                             "\\sqrt",
                                                             "\\text{",
                                                             "\\vec",
                                                             "\\left(",
                                                             "\\right)",
                                                             "\\begin{pmatrix}",
                                                             "\\end{pmatrix}",
                                                             "\\\\",
                                                             "\\cos",
                                                             "\\textcolor{#123456}"});
    std::mt19937 random(1);
    for (int run = 0; run < 2000; ++run) {
        std::string markup = "$";
        for (int i = 0; i < 12; ++i) markup += pieces.at(random() % pieces.size());
        std::string html = "<p>" + mathMlOf(markup + "$") + "</p>";
        EXPECT_EQ(timesIn(html, "<x>"), 0) << markup;
        // HTML's two empty elements are not XML.
        for (const std::string_view empty : {"<wbr>", "<br>"}) replaceAll(html, empty, "");
        const Owner<XML_ParserStruct, XML_ParserFree> parser(XML_ParserCreate(nullptr));
        ASSERT_EQ(XML_Parse(parser.get(), html.data(), static_cast<int>(html.size()), XML_TRUE), XML_STATUS_OK)
            << markup;
    }
}

} // namespace
} // namespace vecscope
