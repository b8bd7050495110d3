// The palette, which MaterialTable.java fills, and how a material's colour varies over the world.

#include "pixel.glsl"
#include "noise.glsl"

layout(std430, binding = BINDING_MATERIALS) readonly buffer Materials {
    uvec4 materials[];
};

struct Material {
    vec3 colour; // Linear.
    uint kind;
    float variation;
    float roughness;
    float metalness;
    float emission;
};

Material materialOf(uint id) {
    uvec4 words = materials[id < frame.materialCount ? id : 0u];
    vec3 srgb = unpackUnorm4x8(words.x).zyx;
    vec3 colour = mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92,
            lessThan(srgb, vec3(0.04045)));
    vec2 finish = unpackUnorm2x16(words.z);
    return Material(colour, words.x >> 24, uintBitsToFloat(words.y), finish.x, finish.y,
            uintBitsToFloat(words.w));
}

// Octaves of noise from the single voxel up. Each fades out before it is as fine as a pixel. None
// depends on the level drawn, so the borders between levels do not show.
vec3 variedColour(Material material, vec3 position, vec3 faceNormal, float pixelSize) {
    ivec3 voxel = voxelAt(position - 0.5 * faceNormal);
    float grain = voxelHash(voxel) * smoothstep(0.8, 2.5, 1.0 / pixelSize);

    int stride = QUALITY == QUALITY_LOW ? 4 : 2;
    int octaves = QUALITY == QUALITY_LOW ? 2 : 5;
    float place = max(log2(pixelSize * 5.0) / float(stride), 0.0);
    float patches = 0.0;
    for (int i = 0; i < octaves; i++) {
        int bits = min((int(place) + i + 1) * stride, WORLD_PERIOD_BITS - 2);
        float weight = i == 0 ? 1.0 - fract(place) : i == octaves - 1 ? fract(place) : 1.0;
        patches += weight * worldNoise(voxel, bits);
    }
    // Lighter patches are warmer too, as dry ground is.
    vec3 stops = grain * vec3(1.7, 1.5, 1.3) + patches * vec3(1.5, 1.05, 0.7);
    return min(material.colour * exp2(material.variation * stops), 1.0);
}
