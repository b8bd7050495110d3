// What a pixel of moving liquid has in place of an origin: from the top, 5 bits of foam and twice 6
// of its normal. Those are finest near upright, which they hold exactly.

#include "surface.glsl"

struct Flow {
    bool falling;
    vec3 normal;
    float foam;
};

uvec2 packFlow(float depth, uint id, Flow flow, vec2 random) {
    vec2 code = packNormal(flow.normal);
    uvec2 steps = uvec2(clamp(31.0 * sign(code) * sqrt(abs(code)) + 31.0 + random * 0.999, 0.0, 62.0));
    uint bits = (uint(31.0 * flow.foam + 0.5) << 12) | (steps.y << 6) | steps.x;
    return packTag(bits, flow.falling ? FALLING : FLOWING, id) | uvec2(0, packDepth(depth));
}

// Any other face has its own normal, and no foam.
Flow unpackFlow(uvec2 word) {
    uint face = (word.x >> 16) & 7u;
    if (face < FLOWING) {
        return Flow(false, normalOf(unpackSurface(word)), 0.0);
    }
    uint bits = originOf(word);
    vec2 root = (vec2(uvec2(bits, bits >> 6) & 63u) - 31.0) / 31.0;
    return Flow(face == FALLING, unpackNormal(root * abs(root)), float(bits >> 12) / 31.0);
}
