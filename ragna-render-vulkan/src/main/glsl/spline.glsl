// Bicubic filtering. The file that includes this one defines linearAt(). Places are in texels.

vec3 linearAt(vec2 place);

// A Catmull-Rom spline in five bilinear samples.
vec3 splineAt(vec2 place) {
    vec2 base = floor(place - 0.5) + 0.5;
    vec2 f = place - base;
    vec2 before = -0.5 * f * (1.0 - f) * (1.0 - f);
    vec2 after = -0.5 * f * f * (1.0 - f);
    vec2 inner = 1.0 - before - after;
    vec2 middle = base + f * (0.5 + f * (2.0 - 1.5 * f)) / inner;
    vec4 weights = vec4(before, after) * inner.yxyx;
    vec3 sum = linearAt(middle) * (inner.x * inner.y)
            + linearAt(vec2(base.x - 1.0, middle.y)) * weights.x
            + linearAt(vec2(middle.x, base.y - 1.0)) * weights.y
            + linearAt(vec2(base.x + 2.0, middle.y)) * weights.z
            + linearAt(vec2(middle.x, base.y + 2.0)) * weights.w;
    return sum / (inner.x * inner.y + dot(weights, vec4(1)));
}
