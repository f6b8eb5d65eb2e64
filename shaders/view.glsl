// What every vertex shader knows of the view. Lengths are in units of the distance to the target, so a scene of any
// size or place arrives as small floats.
uniform mat3 toView;     // x right, y up, z the depth
uniform vec3 viewOffset;
uniform vec4 lens;       // focal lengths, and where the line of sight meets the target, in its pixels
uniform vec2 targetSize;
uniform bool perspective;
uniform float pixelScale; // target pixels for one logical pixel

const float nearDepth = 0.01;

vec3 inView(vec3 position) { return toView * position + viewOffset; }
vec2 inPixels(vec3 view) { return lens.zw + view.xy * lens.xy / (perspective ? view.z : 1.0); }
float ndcDepth(float depth) { return perspective ? 1.0 - 2.0 * nearDepth / depth : (depth - 1.0) / 101.0; }

vec4 inClip(vec3 view) {
    float w = perspective ? view.z : 1.0;
    return vec4((lens.zw * w + view.xy * lens.xy) * 2.0 / targetSize - w,
                perspective ? view.z - 2.0 * nearDepth : ndcDepth(view.z), w);
}
