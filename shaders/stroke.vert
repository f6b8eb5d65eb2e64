// Spreads a stroke, an ARROW or a DOT into a quad on the screen. All four corners carry the same attributes.
layout(location = 0) in vec3 from;
layout(location = 1) in vec3 to;
layout(location = 2) in vec4 color;
layout(location = 3) in vec3 sizes; // width, dash phase or a DOT's rim, and lift, in logical pixels
layout(location = 4) in vec2 flags; // dashed, and shown when hidden

uniform bool hidden;
uniform vec2 hiddenLook; // width and opacity

out vec2 place;     // pixels along it from its start, and across it
flat out vec4 tint;
flat out vec4 body; // length, half width, dash phase or -1, and how much the light comes from across
#ifdef ARROW
flat out vec4 head; // length and radius as seen, the base's half axis along the arrow, and whether the base shows
#endif

void main() {
    vec3 a = inView(from);
    vec3 b = inView(to);
    if (perspective && a.z < nearDepth) a = mix(a, b, (nearDepth - a.z) / (b.z - a.z));
    vec2 start = inPixels(a);
    vec2 span = inPixels(b) - start;
    float extent = length(span);
    vec2 along = extent > 1e-4 ? span / extent : vec2(1.0, 0.0);
    vec2 across = vec2(-along.y, along.x);

    float width = sizes.x;
#ifndef DOT
    if (hidden) width = min(width, hiddenLook.x);
#endif
    float reach = 0.5 * width * pixelScale;
    tint = vec4(color.rgb, color.a * (hidden ? hiddenLook.y : 1.0));
    body = vec4(extent, reach, hidden || flags.x > 0.0 ? sizes.y : -1.0, dot(across, light.xy));
#ifdef DOT
    body.z = sizes.y;
#endif
    vec2 overhang = vec2(reach);
    vec2 pixelSize = (perspective ? vec2(a.z, b.z) : vec2(1.0)) / lens.y;
#ifdef ARROW
    // As Arrow::headLength() and headRadius(). An arrow that is shorter than its head shrinks the head.
    vec3 direction = normalize(b - a);
    float cosine = dot(direction, perspective ? normalize(b) : vec3(0.0, 0.0, 1.0));
    vec2 size = vec2(4.4 * width + 4.0, 1.5 * width + 1.4) * pixelScale;
    size *= clamp(0.8 * distance(a, b) / (pixelSize.y * size.x), 0.3, 1.0);
    // A head that is tilted far would look like a ball, so it does so only when the whole arrow is seen end on.
    float mostTilt = mix(1.0, 0.45, min(extent / size.x, 1.0));
    cosine = clamp(cosine, -mostTilt, mostTilt);
    head = vec4(min(size.x * sqrt(max(1.0 - cosine * cosine, 0.0)), extent), size.y, max(size.y * abs(cosine), 0.3),
                cosine > 0.0 ? 1.0 : 0.0);
    reach = max(reach, size.y);
    overhang = max(vec2(body.y, 0.0), vec2(head.z + head.x - extent, head.z - head.x));
#endif

    bool atEnd = (gl_VertexID & 1) == 1;
    place = vec2(atEnd ? extent + overhang.y + 0.7 : -overhang.x - 0.7, ((gl_VertexID & 2) == 2 ? 1.0 : -1.0) * (reach + 0.7));
    // It is drawn a little nearer than it is, so that it shows on a face that it lies in.
    float depth = (atEnd ? b.z : a.z) - sizes.z * pixelScale * (atEnd ? pixelSize.y : pixelSize.x);
    gl_Position = vec4((start + along * place.x + across * place.y) * 2.0 / targetSize - 1.0, max(ndcDepth(depth), -1.0), 1.0);
    if ((hidden && flags.y == 0.0) || (perspective && b.z < 0.999 * nearDepth)) gl_Position = vec4(2.0, 2.0, 2.0, 1.0);
}
