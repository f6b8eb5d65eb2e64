#include "scenes.hpp"
#include "value/records.hpp"
#include "workspace/picking/camera_convention.hpp"
#include "workspace/picking/picking_form.hpp"

#include <gtest/gtest.h>

namespace vecscope {
namespace {

/// A camera at (0, 0, 5) that looks along −z, with a field of view of 90° on a square.
constexpr std::string_view printedView = "mat4x4((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, -5, 1))";
constexpr std::string_view printedProjection =
    "mat4x4((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, -1.25, -1), (0, 0, -2.25, 0))";

std::string printedCamera(std::string_view view = printedView) {
    return "viewMatrix = " + std::string(view) + "\nproj = " + std::string(printedProjection) +
           "\nvp = vec4(0, 0, 400, 400)\n";
}

const std::string firstClick = "cursor = vec2(300, 100)\nrayOrigin = vec3(0, 0, 5)\nrayDir = vec3(1, 1, -2)\n";
const std::string secondClick = "cursor = vec2(100, 200)\nrayOrigin = vec3(0, 0, 5)\nrayDir = vec3(-1, 0, -2)\n";

std::string afterPasting(const std::string& scene, const std::string& text) {
    PickingForm form(scene);
    for (const PrintedClick& click : matchRoles(readPrinted(text).values).clicks) form.add(click);
    return applied(scene, form.edits(openGl));
}

std::string exampleScene() {
    PickingForm form("");
    form.addExample(openGl);
    return applied("", form.edits(openGl));
}

/// "2 clicks, ok", or "no verdict".
std::string verdictOn(const std::string& scene) {
    const Snapshot snapshot = snapshotOf(scene);
    for (const Diagnostic& diagnostic : snapshot.diagnostics) ADD_FAILURE() << scene << diagnostic.message;
    const Line* line = snapshot.evaluation.named("verdict");
    if (line == nullptr || line->value() == nullptr) return "no verdict";
    const auto& judged = *recordIn<JudgedClicks>(*line->value());
    return std::to_string(judged.clicks.size()) + " clicks, " + judged.headline;
}

TEST(PickingForm, ValuesUnderOtherNamesReplaceTheWholeExample) {
    EXPECT_EQ(verdictOn(exampleScene()), "1 clicks, 220 pixels off");
    const std::string scene = afterPasting(exampleScene(), printedCamera() + firstClick);
    EXPECT_EQ(verdictOn(scene), "1 clicks, ok");
    EXPECT_EQ(scene.find("aabb"), std::string::npos);
}

TEST(PickingForm, NothingIsJudgedWithAValueOfTheExample) {
    const std::string withClick = afterPasting(exampleScene(), firstClick);
    EXPECT_EQ(verdictOn(withClick), "no verdict");
    EXPECT_EQ(PickingForm(withClick).missing(), (std::vector{Role::View, Role::Projection, Role::Viewport}));
    EXPECT_EQ(verdictOn(afterPasting(withClick, printedCamera())), "1 clicks, ok");

    const std::string withCamera = afterPasting(exampleScene(), printedCamera());
    EXPECT_EQ(verdictOn(withCamera), "no verdict");
    EXPECT_EQ(verdictOn(afterPasting(withCamera, firstClick)), "1 clicks, ok");
}

TEST(PickingForm, EachPasteAndEachClickOfALogAddsAClick) {
    const std::string first = printedCamera() + firstClick;
    const std::string second = printedCamera() + secondClick;
    EXPECT_EQ(verdictOn(afterPasting("", first + second)), "2 clicks, ok");
    EXPECT_EQ(verdictOn(afterPasting(afterPasting("", first), second)), "2 clicks, ok");
    EXPECT_EQ(verdictOn(afterPasting(afterPasting("", first + second), first)), "2 clicks, ok");
}

TEST(PickingForm, AClickIsNeverJudgedByAnotherClicksCamera) {
    const std::string moved = printedCamera("mat4x4((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, -7, 1))") +
                              "cursor = vec2(100, 200)\nrayOrigin = vec3(0, 0, 7)\nrayDir = vec3(-1, 0, -2)\n";
    EXPECT_EQ(verdictOn(afterPasting("", printedCamera() + firstClick + moved)), "1 clicks, ok");
}

TEST(PickingForm, AHitIsJudgedForTheClicksThatHaveOne) {
    const std::string before = afterPasting("", printedCamera() + firstClick + secondClick);
    PickingForm form(before);
    form.set(Role::Target, 0, {"aabb((-9, -9, -3), (9, 9, 1))"});
    form.set(Role::Hit, 1, {"2"});
    EXPECT_EQ(verdictOn(applied(before, form.edits(openGl))), "2 clicks, ok");
    form.set(Role::Hit, 1, {"4"});
    EXPECT_EQ(verdictOn(applied(before, form.edits(openGl))), "2 clicks, wrong hit");
}

TEST(PickingForm, RolesAreFoundInManySpellings) {
    const std::string view(printedView);
    const std::string projection(printedProjection);
    const std::vector<std::string> logs{
        projection + "\n" + view +
            "\nvec4(0, 0, 400, 400)\nvec2(300, 100)\nvec3(0.408248, 0.408248, -0.816497)\nvec3(0, 0, 5)\n",
        "matrixWorldInverse = " + view + "\nprojectionMatrix = " + projection +
            "\nwidth = 400\nheight = 400\nmouseX = 300\nmouseY = 100\ncameraPos = vec3(0, 0, 5)\n"
            "ray_eye = vec4(1, 1, -2, 0)\nray_wor = vec3(1, 1, -2)\n",
        "invView = mat4x4((1, 0, 0, 0), (0, 1, 0, 0), (0, 0, 1, 0), (0, 0, 5, 1))\nm_view = " + view +
            "\nm_Proj = " + projection +
            "\nwindowSize = vec2(400, 400)\nndc = vec2(0.5, 0.5)\nmouse_pos = vec2(300, 100)\n"
            "cameraPos = vec3(0, 0, 5)\nnearPoint = vec4(0.500, 0.500, 4.000, 1.000)\nfarPoint = vec4(4.500, 4.500, "
            "-4.000, 1.000)\n",
        printedCamera() +
            "mouse = (300.00, 100.00, 0.00)\nray = Origin: (0.00, 0.00, 5.00), Dir: (0.41, 0.41, -0.82)\n"};
    for (const std::string& log : logs) EXPECT_EQ(verdictOn(afterPasting("", log)), "1 clicks, ok") << log;
}

TEST(PickingForm, TheRestOfTheSceneIsKept) {
    const std::string own = "# My notes\nball = sphere((0, 0, 0), 1) {color: red}\n";
    EXPECT_TRUE(afterPasting(afterPasting(own, printedCamera() + firstClick), secondClick).starts_with(own));
}

TEST(PickingForm, AnotherConventionReachesTheCameraAndItsMatrices) {
    const std::string scene = "V = look_at((0, 0, 5), (0, 0, 0), (0, 1, 0))\n"
                              "P = perspective(45°, 1, 1, 9, convention: \"vulkan\")\n"
                              "other = perspective(45°, 1, 1, 9)\n"
                              "cam = camera(V, P, viewport: (0, 0, 9, 9))\n";
    const Snapshot snapshot = snapshotOf(scene);
    const Convention& unity = *std::ranges::find(conventions, "unity", &Convention::name);
    EXPECT_EQ(applied(scene, conventionEdits(snapshot, *snapshot.evaluation.named("cam"), unity)),
              "V = look_at((0, 0, 5), (0, 0, 0), (0, 1, 0), convention: \"unity\")\n"
              "P = perspective(45°, 1, 1, 9, convention: \"unity\")\n"
              "other = perspective(45°, 1, 1, 9)\n"
              "cam = camera(V, P, viewport: (0, 0, 9, 9), convention: \"unity\")\n");
}

} // namespace
} // namespace vecscope
