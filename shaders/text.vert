layout(location = 0) in vec4 corner; // in the target's pixels, and in the atlas
layout(location = 1) in vec4 color;

uniform vec2 targetSize;

out vec2 texel;
flat out vec4 tint;

void main() {
    texel = corner.zw;
    tint = vec4(color.rgb, 1.0) * color.a;
    gl_Position = vec4((corner.xy * 2.0 / targetSize - 1.0) * vec2(1.0, -1.0), 0.0, 1.0);
}
