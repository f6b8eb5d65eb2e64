// An instance of a unit form, or of a FLAT mesh, under an affine frame.
layout(location = 0) in vec4 position; // w is 1 on the end of a capsule that is drawn out
#ifdef FLAT
// A software driver would fetch an instance's attributes anew for each of a million vertices.
uniform mat4x3 placement;
#else
layout(location = 1) in vec3 normal;
layout(location = 2) in vec4 axisX;    // w is how far a capsule is drawn out
layout(location = 3) in vec3 axisY;
layout(location = 4) in vec3 axisZ;
layout(location = 5) in vec3 origin;
layout(location = 6) in vec4 color;
#endif

// The two passes of a round of depth peeling must give exactly the same depth.
invariant gl_Position;
#ifdef FLAT
out vec3 viewed;
#else
out vec4 tint;
#endif
#ifdef TWO_SIDED
out vec2 brightness; // of the side that the normal points to, and of the other
#endif

void main() {
#ifdef FLAT
    vec3 view = inView(placement * vec4(position.xyz, 1.0));
    gl_Position = inClip(view);
    viewed = vec3(view.xy, -view.z);
#else
    vec3 view = inView(origin + axisX.xyz * position.x + axisY * position.y + axisZ * (position.z + position.w * axisX.w));
    gl_Position = inClip(view);
    // A normal goes by the cofactor matrix, which unlike the inverse exists for a flat frame too.
    vec3 outward = cross(axisY, axisZ) * normal.x + cross(axisZ, axisX.xyz) * normal.y + cross(axisX.xyz, axisY) * normal.z;
    vec3 facing = normalize(toView * outward / max(max(abs(outward.x), abs(outward.y)), max(abs(outward.z), 1e-30)));
#ifdef TWO_SIDED
    float cosineToLight = dot(vec3(facing.xy, -facing.z), light);
    brightness = vec2(smoothLighting(cosineToLight), smoothLighting(-cosineToLight));
    tint = color;
#else
    if (dot(facing, perspective ? view : vec3(0.0, 0.0, 1.0)) > 0.0) facing = -facing;
    tint = vec4(shaded(color.rgb, lighting(vec3(facing.xy, -facing.z))), 1.0) * color.a;
#endif
#endif
}
