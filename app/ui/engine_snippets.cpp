#include "ui/engine_snippets.hpp"

namespace vecscope {
namespace {

constexpr std::string_view withGlm = R"code(// At the top of the file:
//   #define GLM_ENABLE_EXPERIMENTAL
//   #include <glm/gtx/string_cast.hpp>
std::cout << "V = " << glm::to_string(view)
  << "\nP = " << glm::to_string(projection)
  << "\nviewport = " << glm::to_string(glm::vec4(x, y, width, height))
  << "\nmouse = " << glm::to_string(glm::vec2(mouseX, mouseY))
  << "\nmy_origin = " << glm::to_string(origin)
  << "\nmy_direction = " << glm::to_string(direction) << "\n";)code";

constexpr std::string_view direct3d = R"code(auto print = [](const char* name, DirectX::FXMMATRIX matrix) {
  DirectX::XMFLOAT4X4 m;
  DirectX::XMStoreFloat4x4(&m, matrix);
  printf("%s =", name);
  for (auto& r : m.m) printf(" [%.9g %.9g %.9g %.9g]", r[0], r[1], r[2], r[3]);
  printf("\n");
};
print("V", view);
print("P", projection);
printf("viewport = (%g, %g, %g, %g)\n", vp.TopLeftX, vp.TopLeftY, vp.Width, vp.Height);
printf("mouse = (%d, %d)\n", mouseX, mouseY);
printf("my_origin = (%.9g, %.9g, %.9g)\n", origin.x, origin.y, origin.z);
printf("my_direction = (%.9g, %.9g, %.9g)\n", direction.x, direction.y, direction.z);)code";

constexpr std::string_view unity = R"code(var r = cam.pixelRect;
Debug.Log("V =\n" + cam.worldToCameraMatrix.ToString("G9")
  + "P =\n" + cam.projectionMatrix.ToString("G9")
  + "viewport = " + new Vector4(r.x, r.y, r.width, r.height)
  + "\nmouse = " + (Vector2)Input.mousePosition
  + "\nmy_origin = " + ray.origin.ToString("G9")
  + "\nmy_direction = " + ray.direction.ToString("G9"));)code";

constexpr std::string_view unreal = R"code(// Data is the FSceneViewProjectionData from ULocalPlayer::GetProjectionData.
const FMatrix View = FTranslationMatrix(-Data.ViewOrigin) * Data.ViewRotationMatrix;
const FIntRect R = Data.GetConstrainedViewRect();
UE_LOG(LogTemp, Log, TEXT("V = %s"), *View.ToString());
UE_LOG(LogTemp, Log, TEXT("P = %s"), *Data.ProjectionMatrix.ToString());
UE_LOG(LogTemp, Log, TEXT("viewport = (%d, %d, %d, %d)"), R.Min.X, R.Min.Y, R.Width(), R.Height());
UE_LOG(LogTemp, Log, TEXT("mouse = %s"), *Mouse.ToString());
UE_LOG(LogTemp, Log, TEXT("my_origin = %s"), *Origin.ToString());
UE_LOG(LogTemp, Log, TEXT("my_direction = (%f, %f, %f)"), Direction.X, Direction.Y, Direction.Z);)code";

constexpr std::string_view godot = R"code(var size = get_viewport().get_visible_rect().size
print("V = ", camera.get_camera_transform().affine_inverse())
print("P = ", camera.get_camera_projection())
print("viewport = ", Vector4(0, 0, size.x, size.y))
print("mouse = ", get_viewport().get_mouse_position())
print("my_origin = ", origin)
print("my_direction = ", direction))code";

constexpr std::string_view threejs = R"code(const r = renderer.domElement.getBoundingClientRect();
const values = {
  V: camera.matrixWorldInverse, P: camera.projectionMatrix,
  viewport: [r.left, r.top, r.width, r.height],
  mouse: [event.clientX, event.clientY],
  my_origin: raycaster.ray.origin, my_direction: raycaster.ray.direction,
};
console.log(Object.entries(values).map(([k, v]) => `${k} = ${JSON.stringify(v)}`).join("\n"));)code";

constexpr std::string_view webgpu = R"code(// view and projection are arrays of 16 numbers, by columns.
const r = canvas.getBoundingClientRect();
console.log(`V = {"elements": [${view}]}
P = {"elements": [${projection}]}
viewport = [${[r.left, r.top, r.width, r.height]}]
mouse = [${[event.clientX, event.clientY]}]
my_origin = [${origin}]
my_direction = [${direction}]`);)code";

constexpr std::string_view bevy = R"code(let r = camera.logical_viewport_rect().unwrap();
println!("V = {:?}", Mat4::from(camera_transform.affine().inverse()));
println!("P = {:?}", camera.clip_from_view());
println!("viewport = {:?}", Vec4::new(r.min.x, r.min.y, r.width(), r.height()));
println!("mouse = {:?}", cursor);
println!("my_origin = {:?}", ray.origin);
println!("my_direction = {:?}", *ray.direction);)code";

} // namespace

std::string_view snippetFor(std::string_view convention) {
    return convention == "direct3d"  ? direct3d
           : convention == "unity"   ? unity
           : convention == "unreal"  ? unreal
           : convention == "godot"   ? godot
           : convention == "threejs" ? threejs
           : convention == "webgpu"  ? webgpu
           : convention == "bevy"    ? bevy
                                     : withGlm;
}

} // namespace vecscope
