// Draws a stroke, an ARROW or a DOT from its signed distance: each `outside` here is how many pixels the fragment lies
// outside a shape, and is negative inside it. A union is a min() and an intersection a max(). The last pixel of that
// distance is the antialiased edge.
in vec2 place; // pixels along the stroke from its start, and across it
flat in vec4 tint;
flat in vec4 body;
#define EXTENT body.x
#define HALF_WIDTH body.y
#define DASH_PHASE body.z // negative if it is not dashed
#define RIM_WIDTH body.z  // a DOT has this in place of a phase
#define LIGHT_ACROSS body.w

uniform float pixelScale;
uniform vec2 coverages; // this pass draws the pixels that are covered by more than x, and at most y
uniform vec3 rimColor;

out vec4 result;

float outsideShaft(float end) {
    float beyond = max(-place.x, place.x - end);
    bool isDashed = DASH_PHASE >= 0.0;
    // Round ends join a polyline, but would show as blots where a translucent or dashed one overlaps itself.
    if (!isDashed && tint.a > 0.99) return length(vec2(max(beyond, 0.0), place.y)) - HALF_WIDTH;
    float outside = max(abs(place.y) - HALF_WIDTH, beyond);
    if (!isDashed) return outside;
    float halfDash = 0.5 * dashLength;
    float fromMiddleOfDash = mod(place.x / pixelScale + DASH_PHASE - halfDash + 0.5 * dashPeriod, dashPeriod) - 0.5 * dashPeriod;
    return max(outside, (abs(fromMiddleOfDash) - halfDash) * pixelScale);
}

#ifdef ARROW
flat in vec4 head;
#define HEAD_LENGTH head.x
#define HEAD_RADIUS head.y
#define BASE_DEPTH head.z // the half axis, along the arrow, of the ellipse that the base is seen as
#define SHOWS_BASE (head.w > 0.0)

// The distance from an ellipse, to first order: its implicit function divided by the length of that one's gradient.
float outsideBase(vec2 p) {
    vec2 halfAxes = vec2(BASE_DEPTH, HEAD_RADIUS);
    float level = length(p / halfAxes);
    float atCenter = level < 1e-3 ? 1.0 : 0.0;
    return (level - 1.0) * level / max(length(p / halfAxes / halfAxes), 1e-6) - atCenter;
}

// A cone's outline is its base, and the tangents to that from the tip.
float outsideCone(vec2 p, float base) {
    if (HEAD_LENGTH <= BASE_DEPTH) return base;
    float share = BASE_DEPTH / HEAD_LENGTH;
    vec2 touch = vec2(BASE_DEPTH * share, HEAD_RADIUS * sqrt(1.0 - share * share));
    vec2 outward = normalize(vec2(touch.y, HEAD_LENGTH - touch.x));
    float sides = dot(outward, vec2(p.x - HEAD_LENGTH, abs(p.y)));
    return p.x > touch.x ? min(sides, base) : base;
}

// The brightness of something round with this radius, whose axis is the arrow's.
float roundLighting(float radius) {
    float across = clamp(place.y / radius, -1.0, 1.0);
    return arrowLighting(across * LIGHT_ACROSS + sqrt(1.0 - across * across) * light.z);
}
#endif

void main() {
    vec3 color = tint.rgb;
#if defined(DOT)
    float outside = length(place) - HALF_WIDTH;
    if (RIM_WIDTH > 0.0) color = mix(color, rimColor, clamp(outside + RIM_WIDTH * pixelScale + 0.5, 0.0, 1.0));
#elif defined(ARROW)
    float neck = EXTENT - HEAD_LENGTH;
    vec2 fromNeck = vec2(place.x - neck, place.y);
    float shaft = outsideShaft(neck);
    float base = outsideBase(fromNeck);
    float cone = outsideCone(fromNeck, base);
    // Where the base shows, the shaft is in front of the head. Otherwise the head covers it.
    bool onShaft = SHOWS_BASE ? shaft < 0.0 || shaft < cone : cone > 0.0 && shaft < cone;
    float headLighting = SHOWS_BASE && base < 0.0 ? arrowBaseLight : roundLighting(HEAD_RADIUS);
    color = shaded(color, onShaft ? roundLighting(HALF_WIDTH) : headLighting);
    float outside = min(shaft, cone);
#else
    float outside = outsideShaft(EXTENT);
#endif
    float coverage = clamp(0.5 - outside, 0.0, 1.0);
    if (coverage <= coverages.x || coverage > coverages.y) discard;
    result = vec4(color, 1.0) * tint.a * coverage;
}
