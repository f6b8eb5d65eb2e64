// Every shader starts with this, after the constants of picture/look.hpp.
// These are the lighting functions of look.hpp and Color::shaded(), which the vector renderer uses.
float lighting(vec3 normal) { return ambientLight + diffuseLight * max(dot(normal, light), 0.0); }
float smoothLighting(float cosineToLight) { return smoothAmbientLight + smoothDiffuseLight * max(cosineToLight, 0.0); }
float arrowLighting(float cosineToLight) { return arrowAmbientLight + arrowDiffuseLight * max(cosineToLight, 0.0); }
vec3 shaded(vec3 color, float amount) { return color * min(amount, 1.0) + (1.0 - color) * max(amount - 1.0, 0.0); }
