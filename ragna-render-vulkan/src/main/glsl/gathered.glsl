// What the rays of a frame have found for each texel of ambient light.

#include "ambient.glsl"
#include "bounce.glsl"

layout(std430, binding = BINDING_GATHERED) buffer GatheredTexels {
    uvec4 gatheredTexels[];
};

struct Gathered {
    vec3 light; // Summed over the rays.
    uint rays;
    float lit; // The share of the air in front that the sun reaches, or below 0 if no ray asked.
    bool passed; // Whether a ray has met an object that moves.
};

uint indexOfTexel(ivec2 texel) {
    return uint(texel.y * ambientSize().x + texel.x);
}

// The last ray's light is not whole until the cache has been updated.
void storeGathered(ivec2 texel, Gathered sum, vec3 albedo, uint slot) {
    uint counts = sum.rays | (uint(sum.passed) << 7);
    gatheredTexels[indexOfTexel(texel)] = uvec4(packLight(sum.light), floatBitsToUint(sum.lit),
            packUnorm4x8(vec4(sqrt(albedo), 0)) | (counts << 24), slot);
}

Gathered loadGathered(ivec2 texel, uint round) {
    uvec4 words = gatheredTexels[indexOfTexel(texel)];
    vec3 root = unpackUnorm4x8(words.z).rgb;
    vec3 cached = isLit(words.w, round) ? root * root * cachedLight(words.w) : vec3(0);
    return Gathered(unpackLight(words.x) + cached, (words.z >> 24) & 127u, uintBitsToFloat(words.y),
            (words.z >> 31) != 0u);
}
