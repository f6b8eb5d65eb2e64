in vec2 texel;
flat in vec4 tint;

uniform sampler2D atlas;

out vec4 result;

void main() { result = tint * texture(atlas, texel).a; }
