// Blurs ambient light along surfaces: closely at stage 0, and at stage 1 as widely as the noise
// that is left calls for.

#include "ambient.glsl"

layout(binding = BINDING_AMBIENT) uniform usampler2D noisy;
layout(binding = BINDING_HALF_SMOOTH) uniform usampler2D halfSmooth;
layout(binding = BINDING_HALF_SMOOTH_OUT, rgba32ui) uniform writeonly uimage2D halfSmoothOut;
layout(binding = BINDING_SMOOTH_OUT, rgba32ui) uniform writeonly uimage2D smoothOut;

// The share of the variance that stage 0 leaves, at most.
const float VARIANCE_LEFT = 0.09;

Ambient sourceAt(ivec2 texel) {
    return run.stage == 0 ? ambientAt(noisy, texel) : ambientAt(halfSmooth, texel);
}

// 0 where two means differ by far more than their noise, as on the two sides of a thin wall.
float agreement(Ambient a, Ambient b) {
    float variance = square(a.deviation) / (a.samples + 0.1) + square(b.deviation) / (b.samples + 0.1);
    variance *= run.stage == 0 ? 1.0 : VARIANCE_LEFT;
    return saturate(1.6 - 0.1 * square(luminance(a.light - b.light)) / (variance + 1e-12));
}

void main() {
    ivec2 texel = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(texel, ambientSize()))) {
        return;
    }
    Ambient own = sourceAt(texel);
    vec3 position = rayAt(pixelOf(texel)) * own.metres / METRES;
    float noise = own.deviation / (luminance(own.light) + 1e-5) * inversesqrt(own.samples + 0.1);
    int stride = run.stage == 0 ? 1 : int(clamp(1.5 + 7.0 * noise, 2.0, 5.0));
    vec4 sum = vec4(0);
    vec2 total = vec2(0);
    float variance = 0.0;
    for (int i = 0; i < 25; i++) {
        ivec2 offset = ivec2(i % 5, i / 5) - 2;
        ivec2 at = clamp(texel + offset * stride, ivec2(0), ambientSize() - 1);
        Ambient other = sourceAt(at);
        vec3 there = rayAt(pixelOf(at)) * other.metres / METRES;
        vec2 weight = likeness(position, own.normal, there, other.normal)
                * exp2(-0.25 * dot(vec2(offset), vec2(offset))) * sqrt(other.samples + 1e-3);
        weight.x *= agreement(own, other);
        sum += vec4(other.light, other.lit) * weight.xxxy;
        variance += square(other.deviation) * weight.x;
        total += weight;
    }
    own.light = sum.rgb / total.x;
    own.lit = sum.a / total.y;
    own.deviation = sqrt(variance / total.x);
    if (run.stage == 0) {
        imageStore(halfSmoothOut, texel, packAmbient(own));
    } else {
        imageStore(smoothOut, texel, packAmbient(own));
    }
}
