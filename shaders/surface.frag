// A FLAT mesh is lit by the normal of each triangle, which the screen-space derivatives of its position give. With PEEL,
// it is one round of depth peeling; see depth_peeling.hpp.
out vec4 result;
#ifdef FLAT
uniform vec4 tint;
in vec3 viewed;
#else
in vec4 tint;
#endif
#ifdef TWO_SIDED
in vec2 brightness;
#endif
#ifdef PEEL
uniform sampler2D peeled; // the depth of the layer that was drawn last
uniform float slopeBias;
#endif

void main() {
#ifdef FLAT
    vec3 across = normalize(dFdx(viewed));
    result = vec4(shaded(tint.rgb, lighting(normalize(cross(across, normalize(dFdy(viewed)))))), 1.0) * tint.a;
#elif defined(TWO_SIDED)
    result = vec4(shadedInHue(tint.rgb, gl_FrontFacing ? brightness.x : brightness.y), 1.0) * tint.a;
#else
    result = tint;
#endif
#ifdef PEEL
    // The polygon offset, by hand: drivers disagree on whether gl_FragCoord includes theirs.
    float depth = gl_FragCoord.z + slopeBias * max(abs(dFdx(gl_FragCoord.z)), abs(dFdy(gl_FragCoord.z)));
    if (depth >= texelFetch(peeled, ivec2(gl_FragCoord.xy), 0).r) discard;
    gl_FragDepth = depth;
#endif
}
