// Blurs ambient light along surfaces: closely at stage 0, and widely at stage 1.

#include "ambient.glsl"

layout(binding = BINDING_AMBIENT) uniform sampler2D noisy;
layout(binding = BINDING_HALF_SMOOTH) uniform sampler2D halfSmooth;
layout(binding = BINDING_HALF_SMOOTH_OUT, rgba16f) uniform writeonly image2D halfSmoothOut;
layout(binding = BINDING_SMOOTH_OUT, rgba16f) uniform writeonly image2D smoothOut;

Ambient sourceAt(ivec2 texel) {
    return run.stage == 0 ? ambientAt(noisy, texel) : ambientAt(halfSmooth, texel);
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, ambientSize()))) {
        return;
    }
    Ambient own = sourceAt(texel);
    vec3 position = rayAt(pixelOf(texel)) * own.metres / METRES;
    // The more rays a mean has, the less it needs its neighbours.
    int stride = run.stage == 0 ? 1 : own.samples < 12.0 ? 3 : 2;
    vec4 sum = vec4(0);
    vec2 total = vec2(0);
    for (int i = 0; i < 25; i++) {
        ivec2 offset = ivec2(i % 5, i / 5) - 2;
        ivec2 at = clamp(texel + offset * stride, ivec2(0), ambientSize() - 1);
        Ambient other = sourceAt(at);
        vec3 there = rayAt(pixelOf(at)) * other.metres / METRES;
        vec2 weight = likeness(position, own.normal, there, other.normal)
                * exp2(-0.25 * dot(vec2(offset), vec2(offset))) * sqrt(other.samples);
        sum += vec4(other.light, other.lit) * weight.xxxy;
        total += weight;
    }
    own.light = sum.rgb / total.x;
    own.lit = sum.a / total.y;
    if (run.stage == 0) {
        STORE_AMBIENT(halfSmoothOut, texel, own);
    } else {
        STORE_AMBIENT(smoothOut, texel, own);
    }
}
