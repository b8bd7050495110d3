// The common ground of the passes that run once for each pixel.

#include "frame.glsl"

layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;

// Both are still finite in 16 bits.
const float MAX_RADIANCE = 6e4;
const float MAX_METRES = 6e4;

float luminance(vec3 colour) {
    return dot(colour, vec3(0.2126, 0.7152, 0.0722));
}

// Three mantissas of 9 bits with a shared exponent, so that no channel is clamped by itself.
uint packLight(vec3 light) {
    light = isFinite(vec4(light, 0)) ? max(light, 0.0) : vec3(0);
    light *= min(1.0, 4096.0 / max(greatest(light), 1e-9));
    int exponent = int(floor(log2(max(greatest(light) * 1.002, 1e-5)))) + 1;
    uvec3 digits = min(uvec3(round(light * exp2(float(9 - exponent)))), 511u);
    return digits.r | (digits.g << 9) | (digits.b << 18) | (uint(exponent + 17) << 27);
}

vec3 unpackLight(uint word) {
    return vec3((uvec3(word) >> uvec3(0, 9, 18)) & 511u) * exp2(float(word >> 27) - 26.0);
}

// Two numbers from 0 to 1 that are spread evenly over any few neighbours, and over any few turns.
vec2 dither(ivec2 pixel, uint turn) {
    uvec2 lattice = uint(pixel.x) * uvec2(0xC13FA9A9u, 0x9E3779B9u)
            + uint(pixel.y) * uvec2(0x91E10DA6u, 0x4B8B7A31u);
    return vec2((lattice + turn * uvec2(0x6A09E667u, 0xBB67AE85u)) >> 8) * exp2(-24.0);
}

// Noise may change from frame to frame only where anti-aliasing averages it.
vec2 dither(ivec2 pixel) {
    return dither(pixel, ON(EFFECT_ANTI_ALIASING) ? frame.number : 0u);
}

// Numbers any 4 x 4 pixels from 0 to 15, so that neighbours differ most.
uint bayerOf(ivec2 pixel) {
    uvec2 at = uvec2(pixel.x ^ pixel.y, pixel.y);
    return ((at.x & 1u) << 3) | ((at.y & 1u) << 2) | (at.x & 2u) | ((at.y & 2u) >> 1);
}

// A point of the unit sphere, for two numbers from 0 to 1.
vec3 onSphere(vec2 random) {
    float y = 1.0 - 2.0 * random.x;
    float angle = 2.0 * PI * random.y;
    return vec3(cos(angle), 0, sin(angle)) * sqrt(max(1.0 - y * y, 0.0)) + vec3(0, y, 0);
}
