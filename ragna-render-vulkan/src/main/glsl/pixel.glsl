// The common ground of the passes that run once for each pixel.

#include "frame.glsl"

layout(local_size_x = GROUP_WIDTH, local_size_y = GROUP_HEIGHT) in;

// Both are still finite in 16 bits.
const float MAX_RADIANCE = 6e4;
const float MAX_METRES = 6e4;

float luminance(vec3 colour) {
    return dot(colour, vec3(0.2126, 0.7152, 0.0722));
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

// A point of the unit sphere, for two numbers from 0 to 1.
vec3 onSphere(vec2 random) {
    float y = 1.0 - 2.0 * random.x;
    float angle = 2.0 * PI * random.y;
    return vec3(cos(angle), 0, sin(angle)) * sqrt(max(1.0 - y * y, 0.0)) + vec3(0, y, 0);
}
