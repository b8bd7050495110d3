// The images of ambient light have a texel for each few pixels, in two bands, one above the other.

#include "pixel.glsl"
#include "surface.glsl"

const int AMBIENT_STRIDE = LOW ? AMBIENT_PASS_LOW_STRIDE : AMBIENT_PASS_STRIDE;

struct Ambient {
    vec3 light; // On a matt white surface.
    float samples; // How many rays that is the mean of.
    float lit; // The share of the air in front that the sun reaches.
    float metres; // The depth.
    vec3 normal;
    bool disturbed; // Whether an object moves nearby. It is stored as the sign of `samples`.
};

ivec2 ambientSize() {
    return (frame.size - 1) / AMBIENT_STRIDE + 1;
}

ivec2 pixelOf(ivec2 texel) {
    return texel * AMBIENT_STRIDE;
}

Ambient ambientAt(sampler2D image, ivec2 texel) {
    vec4 first = texelFetch(image, texel, 0);
    vec4 second = texelFetch(image, texel + ivec2(0, ambientSize().y), 0);
    return Ambient(first.rgb, abs(first.a), second.x, second.y, unpackNormal(second.zw),
            first.a < 0.0);
}

#define STORE_AMBIENT(image, texel, it) \
    imageStore(image, texel, vec4(it.light, it.disturbed ? -it.samples : it.samples)); \
    imageStore(image, texel + ivec2(0, ambientSize().y), \
            vec4(it.lit, it.metres, packNormal(it.normal)))

// How well a texel at `there` stands for a point of a surface: its light, and the air in front of
// it.
vec2 likeness(vec3 position, vec3 normal, vec3 there, vec3 normalThere) {
    float z = max(dot(position, frame.forward), NEAR);
    vec3 to = (there - position) / z;
    float slack = frame.pixelAngle * (frame.cellPixels + float(AMBIENT_STRIDE)) + 0.002;
    float off = min((abs(dot(to, normal)) + 0.05 * length(to)) / slack, 1e3);
    float facing = square(square(0.5 + 0.5 * dot(normal, normalThere)));
    return vec2((0.02 + facing) / (1.0 + square(square(off))),
            1.0 / (1.0 + square(min(12.0 * abs(dot(to, frame.forward)), 1e3))));
}

// Positions are kept within what the depth of a texel can hold.
vec3 ambientPosition(ivec2 pixel, float depth) {
    return rayAt(pixel) * min(NEAR / max(depth, LOWEST_DEPTH), MAX_METRES / METRES);
}

// Brings the four texels around a pixel up to its size.
Ambient upsample(sampler2D image, ivec2 pixel, float depth, vec3 normal) {
    vec3 position = ambientPosition(pixel, depth);
    vec2 fraction = (vec2(pixel % AMBIENT_STRIDE) + 0.25) / (float(AMBIENT_STRIDE) + 0.5);
    vec4 sum = vec4(0);
    vec2 total = vec2(1e-30);
    for (int i = 0; i < 4; i++) {
        ivec2 side = ivec2(i & 1, i >> 1);
        ivec2 texel = min(pixel / AMBIENT_STRIDE + side, ambientSize() - 1);
        Ambient other = ambientAt(image, texel);
        vec2 share = mix(1.0 - fraction, fraction, bvec2(side));
        vec2 weight = share.x * share.y
                * likeness(position, normal, rayAt(pixelOf(texel)) * other.metres / METRES,
                other.normal);
        sum += vec4(other.light, other.lit) * weight.xxxy;
        total += weight;
    }
    return Ambient(sum.rgb / total.x, 1.0, sum.a / total.y, 0.0, normal, false);
}
