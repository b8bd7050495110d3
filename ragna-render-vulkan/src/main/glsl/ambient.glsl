// The images of ambient light have a texel for each few pixels.

#include "pixel.glsl"
#include "surface.glsl"

const int AMBIENT_STRIDE = LOW ? AMBIENT_PASS_LOW_STRIDE : AMBIENT_PASS_STRIDE;

struct Ambient {
    vec3 light; // On a matt white surface.
    float samples; // How many rays that is the mean of.
    float deviation; // Of those rays' luminance.
    float trend; // How far recent rays have fallen above the mean, in standard errors.
    float lit; // The share of the air in front that the sun reaches.
    float metres; // The depth.
    vec3 normal;
};

const float MOST_TREND = 4.0;
const float SAMPLE_STEPS = 5.0;

ivec2 ambientSize() {
    return (frame.size - 1) / AMBIENT_STRIDE + 1;
}

ivec2 pixelOf(ivec2 texel) {
    return texel * AMBIENT_STRIDE;
}

Ambient ambientAt(usampler2D image, ivec2 texel) {
    uvec4 words = texelFetch(image, texel, 0);
    vec4 halves = vec4(unpackHalf2x16(words.x), unpackHalf2x16(words.y));
    vec4 bytes = unpackSnorm4x8(words.w);
    return Ambient(halves.rgb, float(words.z & 255u) / SAMPLE_STEPS, halves.a, MOST_TREND * bytes.z,
            float(words.w >> 24) / 255.0, uintBitsToFloat(words.z), unpackNormal(bytes.xy));
}

// The samples take the lowest byte of the depth.
uvec4 packAmbient(Ambient it) {
    return uvec4(packHalf2x16(it.light.rg), packHalf2x16(vec2(it.light.b, it.deviation)),
            (floatBitsToUint(it.metres) & ~255u) | min(uint(it.samples * SAMPLE_STEPS + 0.5), 255u),
            packSnorm4x8(vec4(packNormal(it.normal), it.trend / MOST_TREND, 0))
                    | packUnorm4x8(vec4(0, 0, 0, it.lit)));
}

// How well a texel at `there` stands for a point of a surface: its light, and the air in front of
// it.
vec2 likeness(vec3 position, vec3 normal, vec3 there, vec3 normalThere) {
    float z = max(dot(position, frame.forward), NEAR);
    vec3 to = (there - position) / z;
    float slack = frame.pixelAngle * (frame.cellPixels + float(AMBIENT_STRIDE));
    slack += clamp(0.5 * slack, 5e-5, 0.002);
    float off = min((abs(dot(to, normal)) + 0.05 * length(to)) / slack, 1e3);
    float facing = square(square(0.5 + 0.5 * dot(normal, normalThere)));
    return vec2((0.02 + facing) / (1.0 + square(square(off))),
            1.0 / (1.0 + square(min(12.0 * abs(dot(to, frame.forward)), 1e3))));
}

// The sky is at a finite distance.
vec3 ambientPosition(ivec2 pixel, float depth) {
    return rayAt(pixel) * min(NEAR / max(depth, LOWEST_DEPTH), MAX_METRES / METRES);
}

// Brings the four texels around a pixel up to its size.
Ambient upsample(usampler2D image, ivec2 pixel, float depth, vec3 normal) {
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
    return Ambient(sum.rgb / total.x, 1.0, 0.0, 0.0, sum.a / total.y, 0.0, normal);
}
