// Spreads a stroke, an ARROW or a DOT into a quad on the screen, which is just large enough for stroke.frag to draw the
// shape in. All four corners carry the same attributes, and tell themselves apart by gl_VertexID.
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 color;
layout(location = 3) in vec3 sizes; // the width, the dash phase or a DOT's rim, and the lift, in logical pixels
layout(location = 4) in vec2 flags; // whether it is dashed, and whether it shows when hidden

uniform bool hidden; // whether this pass draws the parts behind surfaces

// These are packed, since a software driver pays for each output. stroke.frag names the components.
out vec2 place; // pixels along the stroke from its start, and across it
flat out vec4 tint;
flat out vec4 body;
#ifdef ARROW
flat out vec4 head;

// The cone as it is seen, by the same sums as in ArrowOutline. `a` and `b` are the arrow's ends in the view, `extent` is
// its length in pixels, and `pixelAtTip` is the size of a pixel there.
vec4 headOf(vec3 a, vec3 b, float width, float extent, float pixelAtTip) {
    vec2 size = vec2(headLengthPerWidth * width + headExtraLength, headRadiusPerWidth * width + headExtraRadius) * pixelScale;
    size *= clamp(longestHeadShare * distance(a, b) / (pixelAtTip * size.x), smallestHeadScale, 1.0);
    float steepest = mix(1.0, steepestHeadCosine, min(extent / size.x, 1.0));
    vec3 lineOfSight = perspective ? normalize(b) : vec3(0.0, 0.0, 1.0);
    float cosine = clamp(dot(normalize(b - a), lineOfSight), -steepest, steepest);
    float seenLength = min(size.x * sqrt(max(1.0 - cosine * cosine, 0.0)), extent);
    float baseDepth = max(size.y * abs(cosine), thinnestHeadBase);
    return vec4(seenLength, size.y, baseDepth, cosine > 0.0 ? 1.0 : 0.0);
}
#endif

const float softEdge = 0.7; // pixels around the shape, for its antialiasing
const vec4 outOfSight = vec4(2.0, 2.0, 2.0, 1.0);

void main() {
    vec3 a = inView(from);
    vec3 b = inView(to);
    if (perspective && a.z < nearDepth) a = mix(a, b, (nearDepth - a.z) / (b.z - a.z));
    vec2 start = inPixels(a);
    vec2 span = inPixels(b) - start;
    float extent = length(span);
    vec2 along = extent > 1e-4 ? span / extent : vec2(1.0, 0.0);
    vec2 across = vec2(-along.y, along.x);
    vec2 pixelAtEnds = (perspective ? vec2(a.z, b.z) : vec2(1.0)) / lens.y;

#ifdef DOT
    float width = sizes.x;
    float phaseOrRim = sizes.y;
#else
    float width = hidden ? min(sizes.x, hiddenWidth) : sizes.x;
    float phaseOrRim = hidden || flags.x > 0.0 ? sizes.y : -1.0;
#endif
    float halfWidth = 0.5 * width * pixelScale;
    tint = vec4(color.rgb, color.a * (hidden ? hiddenOpacity : 1.0));
    body = vec4(extent, halfWidth, phaseOrRim, dot(across, light.xy));

    // How far the shape reaches to each side, and beyond each end.
    float reach = halfWidth;
    vec2 overhang = vec2(halfWidth);
#ifdef ARROW
    head = headOf(a, b, width, extent, pixelAtEnds.y);
    reach = max(halfWidth, head.y);
    overhang = max(vec2(halfWidth, 0.0), vec2(head.z + head.x - extent, head.z - head.x));
#endif

    bool atEnd = (gl_VertexID & 1) == 1;
    float side = (gl_VertexID & 2) == 2 ? 1.0 : -1.0;
    place = vec2(atEnd ? extent + overhang.y + softEdge : -overhang.x - softEdge, side * (reach + softEdge));
    // It is drawn a little nearer than it is, so that it shows on a face that it lies in.
    float depth = (atEnd ? b.z : a.z) - sizes.z * pixelScale * (atEnd ? pixelAtEnds.y : pixelAtEnds.x);
    vec2 pixel = start + along * place.x + across * place.y;
    gl_Position = vec4(pixel * 2.0 / targetSize - 1.0, max(ndcDepth(depth), -1.0), 1.0);
    bool isBehindEye = perspective && b.z < 0.999 * nearDepth;
    if (isBehindEye || (hidden && flags.y == 0.0)) gl_Position = outOfSight;
}
