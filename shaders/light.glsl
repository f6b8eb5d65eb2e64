// Every shader starts with this, after the constants of picture/look.hpp.
// These are the lighting functions of look.hpp and the shadings of Color, which the vector renderer uses.
float lighting(vec3 normal) { return ambientLight + diffuseLight * max(dot(normal, light), 0.0); }
float smoothLighting(float cosineToLight) { return smoothAmbientLight + smoothDiffuseLight * max(cosineToLight, deepestShadowCosine); }
float arrowLighting(float cosineToLight) { return arrowAmbientLight + arrowDiffuseLight * max(cosineToLight, 0.0); }
vec3 shaded(vec3 color, float amount) { return color * min(amount, 1.0) + (1.0 - color) * max(amount - 1.0, 0.0); }
vec3 shadedInHue(vec3 color, float amount) {
    float shadow = max(1.0 - amount, 0.0);
    vec3 hue = color / max(max(color.r, color.g), max(color.b, 1.0 / 255.0));
    return shaded(color, max(amount, 1.0)) * (1.0 - 0.7 * shadow) * (1.0 - 2.0 * shadow * (1.0 - hue));
}
