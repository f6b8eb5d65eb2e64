in vec2 place;
flat in vec4 tint;
flat in vec4 body;

uniform float pixelScale;
uniform vec2 dashes;   // length and period
uniform vec2 coverages; // this pass draws the pixels that are covered this much
uniform vec3 rimColor; // of a dot

out vec4 result;

#ifdef ARROW
flat in vec4 head;

// How far outside the cone's outline: an ellipse, and the tangents to it from the tip.
float outsideHead(vec2 p, out float outsideBase) {
    vec2 scaled = p / head.zy;
    float level = length(scaled);
    outsideBase = (level - 1.0) * level / max(length(scaled / head.zy), 1e-6) - (level < 1e-3 ? 1.0 : 0.0);
    if (head.x <= head.z) return outsideBase;
    float share = head.z / head.x;
    vec2 touch = vec2(head.z * share, head.y * sqrt(1.0 - share * share));
    vec2 outward = normalize(vec2(touch.y, head.x - touch.x));
    float outsideSides = dot(outward, vec2(p.x - head.x, abs(p.y)));
    return p.x > touch.x ? min(outsideSides, outsideBase) : outsideBase;
}
#endif

float acrossLight(float share) {
    share = clamp(share, -1.0, 1.0);
    return 0.64 + 0.5 * max(share * body.w + sqrt(1.0 - share * share) * light.z, 0.0);
}

void main() {
    vec3 color = tint.rgb;
#ifdef DOT
    float outside = length(place) - body.y;
    if (body.z > 0.0) color = mix(color, rimColor, clamp(outside + body.z * pixelScale + 0.5, 0.0, 1.0));
#else
    float end = body.x;
#ifdef ARROW
    end -= head.x;
#endif
    // Round ends join a polyline, but would show as blots where a translucent or dashed one overlaps itself.
    float beyond = max(-place.x, place.x - end);
    float outside = body.z < 0.0 && tint.a > 0.99 ? length(vec2(max(beyond, 0.0), place.y)) - body.y : max(abs(place.y) - body.y, beyond);
    if (body.z >= 0.0) {
        float middle = 0.5 * dashes.x;
        float phase = mod(place.x / pixelScale + body.z - middle + 0.5 * dashes.y, dashes.y) - 0.5 * dashes.y;
        outside = max(outside, (abs(phase) - middle) * pixelScale);
    }
#ifdef ARROW
    float outsideBase;
    float outsideCone = outsideHead(vec2(place.x - end, place.y), outsideBase);
    float headLight = head.w > 0.0 && outsideBase < 0.0 ? 0.66 : acrossLight(place.y / head.y);
    bool onShaft = head.w > 0.0 ? outside < 0.0 || outside < outsideCone : outsideCone > 0.0 && outside < outsideCone;
    color = shaded(color, onShaft ? acrossLight(place.y / body.y) : headLight);
    outside = min(outside, outsideCone);
#endif
#endif
    float coverage = clamp(0.5 - outside, 0.0, 1.0);
    if (coverage <= coverages.x || coverage > coverages.y) discard;
    result = vec4(color, 1.0) * tint.a * coverage;
}
