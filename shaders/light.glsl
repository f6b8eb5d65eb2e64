// As look::lighting() and Color::shaded().
const vec3 light = vec3(-0.36, 0.48, 0.8);

float lighting(vec3 normal) { return 0.72 + 0.37 * max(dot(normal, light), 0.0); }
vec3 shaded(vec3 color, float amount) { return color * min(amount, 1.0) + (1.0 - color) * max(amount - 1.0, 0.0); }
