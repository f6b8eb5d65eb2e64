#include "ui/panels/engine_snippets.hpp"

#include <map>

// Each snippet spells out its matrices' order, since the engines' own printers differ between versions. In C, the #
// of "%#.9g" keeps trailing zeros, which tell diagnose() that 0.5 was not rounded to one decimal.
namespace vecscope {
namespace {

constexpr std::string_view withGlm =
    R"code(// Needs <cstdio>. view and projection are glm::mat4; origin and direction are glm::vec3.
// Give every position and size in the mouse's units, from the window's top left.
// With GLFW those are glfwGetWindowSize's units, not the framebuffer's pixels.
const auto printNumbers = [](const char* before, const auto& v, const char* after) {
  std::printf("%s(", before);
  for (int i = 0; i < v.length(); ++i) std::printf(i ? ", %#.9g" : "%#.9g", double(v[i]));
  std::printf(")%s", after);
};
for (int i = 0; i < 4; ++i) printNumbers(i ? ", " : "V = mat4x4(", view[i], i < 3 ? "" : ")\n");
for (int i = 0; i < 4; ++i) printNumbers(i ? ", " : "P = mat4x4(", projection[i], i < 3 ? "" : ")\n");
printNumbers("viewport = ", glm::dvec4(viewportX, viewportY, viewportWidth, viewportHeight), "\n");
printNumbers("window = ", glm::dvec2(windowWidth, windowHeight), "\n");
printNumbers("mouse = ", glm::dvec2(mouseX, mouseY), "\n");
printNumbers("my_origin = ", origin, "\n");
printNumbers("my_direction = ", direction, "\n");
#ifdef GLM_FORCE_DEPTH_ZERO_TO_ONE
std::printf("clip_depth = (0, 1)\n");
#endif
std::fflush(stdout);)code";

constexpr std::string_view direct3d =
    R"code(// Needs <cstdio>. view and projection are XMMATRIX, before any transpose for a shader.
// origin and direction are XMVECTOR, and vp is a D3D11_VIEWPORT or a D3D12_VIEWPORT.
// Give the mouse and the window's size in pixels of the client area, from its top left.
const auto printMatrix = [](const char* name, const DirectX::XMMATRIX& matrix) {
  DirectX::XMFLOAT4X4 m;
  DirectX::XMStoreFloat4x4(&m, matrix);
  std::printf("%s =", name);
  for (const auto& r : m.m) std::printf(" [%#.9g %#.9g %#.9g %#.9g]", r[0], r[1], r[2], r[3]);
  std::printf("\n");
};
const auto printVector = [](const char* name, const DirectX::XMVECTOR& vector) {
  DirectX::XMFLOAT3 v;
  DirectX::XMStoreFloat3(&v, vector);
  std::printf("%s = (%#.9g, %#.9g, %#.9g)\n", name, v.x, v.y, v.z);
};
printMatrix("V", view);
printMatrix("P", projection);
std::printf("viewport = (%.9g, %.9g, %.9g, %.9g)\n", vp.TopLeftX, vp.TopLeftY, vp.Width, vp.Height);
std::printf("window = (%.9g, %.9g)\n", double(windowWidth), double(windowHeight));
std::printf("mouse = (%.9g, %.9g)\n", double(mouseX), double(mouseY));
printVector("my_origin", origin);
printVector("my_direction", direction);)code";

constexpr std::string_view unity =
    R"code(// cam is the Camera and ray is your Ray. Positions are in pixels, from the bottom left.
#if ENABLE_INPUT_SYSTEM
Vector2 mouse = UnityEngine.InputSystem.Mouse.current.position.ReadValue();
#else
Vector2 mouse = Input.mousePosition;
#endif
string Columns(Matrix4x4 m) => "mat4x4(" + m.GetColumn(0).ToString("G9") + ", " + m.GetColumn(1).ToString("G9")
  + ", " + m.GetColumn(2).ToString("G9") + ", " + m.GetColumn(3).ToString("G9") + ")";
Rect r = cam.pixelRect;
Debug.Log("V = " + Columns(cam.worldToCameraMatrix)
  + "\nP = " + Columns(cam.projectionMatrix)
  + "\nviewport = " + new Vector4(r.x, r.y, r.width, r.height).ToString("G9")
  + "\nwindow = " + new Vector2(Screen.width, Screen.height).ToString("G9")
  + "\nmouse = " + mouse.ToString("G9")
  + "\nmy_origin = " + ray.origin.ToString("G9")
  + "\nmy_direction = " + ray.direction.ToString("G9"));)code";

constexpr std::string_view unreal = R"code(// Data is the FSceneViewProjectionData from ULocalPlayer::GetProjectionData.
// Mouse is an FVector2D in the viewport's pixels, not in DPI-scaled widget units.
// Origin and Direction are FVector.
const auto Rows = [](const FMatrix& Matrix) {
  FString Text;
  for (const auto& Row : Matrix.M)
    Text += FString::Printf(TEXT(" [%.17g %.17g %.17g %.17g]"), Row[0], Row[1], Row[2], Row[3]);
  return Text;
};
const FIntRect R = Data.GetConstrainedViewRect();
FVector2D Window;
GEngine->GameViewport->GetViewportSize(Window);
UE_LOG(LogTemp, Log, TEXT("V =%s"), *Rows(FTranslationMatrix(-Data.ViewOrigin) * Data.ViewRotationMatrix));
UE_LOG(LogTemp, Log, TEXT("P =%s"), *Rows(Data.ProjectionMatrix));
UE_LOG(LogTemp, Log, TEXT("viewport = (%d, %d, %d, %d)"), R.Min.X, R.Min.Y, R.Width(), R.Height());
UE_LOG(LogTemp, Log, TEXT("window = (%.9g, %.9g)"), Window.X, Window.Y);
UE_LOG(LogTemp, Log, TEXT("mouse = (%.9g, %.9g)"), Mouse.X, Mouse.Y);
UE_LOG(LogTemp, Log, TEXT("my_origin = (%.17g, %.17g, %.17g)"), Origin.X, Origin.Y, Origin.Z);
UE_LOG(LogTemp, Log, TEXT("my_direction = (%.17g, %.17g, %.17g)"), Direction.X, Direction.Y, Direction.Z);)code";

constexpr std::string_view godot =
    R"code(# For Godot 4.1 and later. camera is the Camera3D; origin and direction are Vector3.
# The mouse and the size are in the units of the camera's own Viewport.
var print_matrix := func(title: String, m: Projection) -> void:
	var columns := PackedStringArray()
	for c in [m.x, m.y, m.z, m.w]:
		columns.append("(%.12f, %.12f, %.12f, %.12f)" % [c.x, c.y, c.z, c.w])
	print("%s = mat4x4(%s)" % [title, ", ".join(columns)])
var view_size: Vector2 = camera.get_viewport().get_visible_rect().size
var view_mouse: Vector2 = camera.get_viewport().get_mouse_position()
print_matrix.call("V", Projection(camera.get_camera_transform().affine_inverse()))
print_matrix.call("P", camera.get_camera_projection())
print("viewport = (0, 0, %f, %f)" % [view_size.x, view_size.y])
print("window = (%f, %f)" % [view_size.x, view_size.y])
print("mouse = (%f, %f)" % [view_mouse.x, view_mouse.y])
print("my_origin = (%.12f, %.12f, %.12f)" % [origin.x, origin.y, origin.z])
print("my_direction = (%.12f, %.12f, %.12f)" % [direction.x, direction.y, direction.z]))code";

constexpr std::string_view threejs =
    R"code(// event is the pointer event, and raycaster holds your ray. Positions are in CSS pixels.
const r = renderer.domElement.getBoundingClientRect();
// WebGPURenderer (coordinate system 2001) and a reversed depth buffer use depths from 0 to 1.
const fromZero = camera.coordinateSystem === 2001 || camera.reversedDepth;
const digits = (v) => v.toArray().map((x) => x.toPrecision(15)).join(", ");
console.log(`V = ${JSON.stringify({ elements: camera.matrixWorldInverse.elements })}
P = ${JSON.stringify({ elements: camera.projectionMatrix.elements })}
clip_depth = (${fromZero ? 0 : -1}, 1)
viewport = (${r.left}, ${r.top}, ${r.width}, ${r.height})
window = (${innerWidth}, ${innerHeight})
mouse = (${event.clientX}, ${event.clientY})
my_origin = (${digits(raycaster.ray.origin)})
my_direction = (${digits(raycaster.ray.direction)})`);)code";

constexpr std::string_view webgpu =
    R"code(// view and projection are arrays of 16 numbers, by columns; origin and direction have 3.
// event is the pointer event. Positions are in CSS pixels, not the canvas's own.
const r = canvas.getBoundingClientRect();
const digits = (v) => Array.from(v, (x) => x.toPrecision(15)).slice(0, 3).join(", ");
console.log(`V = {"elements": [${Array.from(view)}]}
P = {"elements": [${Array.from(projection)}]}
viewport = (${r.left}, ${r.top}, ${r.width}, ${r.height})
window = (${innerWidth}, ${innerHeight})
mouse = (${event.clientX}, ${event.clientY})
my_origin = (${digits(origin)})
my_direction = (${digits(direction)})`);)code";

constexpr std::string_view bevy =
    R"code(// For Bevy 0.14 and later. camera is a &Camera, camera_transform its &GlobalTransform, and ray a Ray3d.
// window is a &Window, and cursor is its cursor_position(), in logical pixels.
let r = camera.logical_viewport_rect().unwrap();
println!("V = {:?}", Mat4::from(camera_transform.affine().inverse()));
println!("P = {:?}", camera.clip_from_view());
println!("viewport = ({}, {}, {}, {})", r.min.x, r.min.y, r.width(), r.height());
println!("window = ({}, {})", window.width(), window.height());
println!("mouse = ({}, {})", cursor.x, cursor.y);
let (o, d) = (ray.origin, *ray.direction);
println!("my_origin = ({:.9}, {:.9}, {:.9})", o.x, o.y, o.z);
println!("my_direction = ({:.9}, {:.9}, {:.9})", d.x, d.y, d.z);)code";

} // namespace

std::string_view snippetFor(std::string_view convention) {
    static const std::map<std::string_view, std::string_view> snippets{
        {"direct3d", direct3d}, {"unity", unity},   {"unreal", unreal}, {"godot", godot},
        {"threejs", threejs},   {"webgpu", webgpu}, {"bevy", bevy}};
    const auto found = snippets.find(convention);
    return found != snippets.end() ? found->second : withGlm;
}

} // namespace vecscope
