// The palette, which MaterialTable.java fills, and how a material's colour varies over the world.

#include "pixel.glsl"
#include "noise.glsl"
#include "palette.glsl"
#include "surface.glsl"

struct Material {
    vec3 colour; // Linear; the mean of any textures.
    uint kind;
    float variation;
    float roughness;
    float metalness;
    float emission;
    bool leafy;
    uint textures; // Where in `materials` the addresses of its six are, or 0.
};

Material materialAt(uint index) {
    uvec4 words = materials[index];
    vec3 srgb = unpackUnorm4x8(words.x).zyx;
    vec3 colour = mix(pow((srgb + 0.055) / 1.055, vec3(2.4)), srgb / 12.92,
            lessThan(srgb, vec3(0.04045)));
    vec3 finish = vec3((uvec3(words.z) >> uvec3(0, 10, 20)) & 1023u) / 1000.0;
    return Material(colour, words.x >> 24, finish.x, finish.y, finish.z, uintBitsToFloat(words.w),
            (words.z >> 30) != 0u, words.y);
}

Material materialOf(Surface surface) {
    return materialAt(isObject(surface) ? instances[instanceOf(surface)].firstMaterial + surface.id
            : surface.id < frame.materialCount ? surface.id : 0u);
}

// The share of a light that a surface mirrors towards the eye, before its tint.
float highlight(Material material, vec3 normal, vec3 view, vec3 towardsLight) {
    float spread = square(square(material.roughness)) + 0.0004;
    float alignment = dot(normal, normalize(towardsLight - view + 1e-6));
    return min(0.25 * spread / square(square(alignment) * (spread - 1.0) + 1.0), 200.0);
}

// The share of what a surface reflects that is an image of the world.
float mirrorShare(float roughness) {
    return 1.0 - smoothstep(0.35, MATERIALS_MATT_ROUGHNESS, roughness);
}

// From a texel of lamps.comp, which keeps only their luminance.
vec3 lampHighlights(vec4 lamps) {
    return lamps.rgb * lamps.a / (luminance(lamps.rgb) + 1e-6);
}

struct Pattern {
    vec3 colour;
    vec3 bumps; // The slope of a relief too fine for the cells drawn.
    float cracks; // How deep in that relief the place lies; 0 on average.
};

// Two random values, for each cube of voxels that is about three pixels wide.
vec2 grainOf(ivec3 voxel, float pixelSize) {
    float size = clamp(log2(pixelSize * 2.2), 0.0, 17.0);
    vec2 grain = mix(cubeHash(voxel, int(size)), cubeHash(voxel, int(size) + 1), fract(size));
    return grain * mix(1.0, 0.8, saturate(size));
}

vec3 variedColour(Material material, vec2 grain, vec2 patches) {
    // The second value moves the hue between dry and lush, as far as the colour has a hue.
    float strongest = max(material.colour.r, max(material.colour.g, material.colour.b));
    float weakest = min(material.colour.r, min(material.colour.g, material.colour.b));
    float vivid = square(1.0 - weakest / (strongest + 1e-4)) * 1.15;
    float dryness = (0.4 * grain.y + patches.y) * vivid;
    vec3 stops = 1.7 * grain.x + 1.3 * patches.x
            + dryness * (dryness > 0.0 ? vec3(2.7, 0.75, 0.9) : vec3(1.7, 1.15, 0.6));
    return min(material.colour * exp2(material.variation * stops), 1.0);
}

// Noise from the single voxel up, each size fading out before it is as fine as a pixel. None of it
// depends on the level drawn, so the borders between levels do not show.
Pattern patternOf(Material material, ivec3 voxel, float pixelSize) {
    int stride = LOW ? 4 : 2;
    int octaves = LOW ? 2 : 5;
    float finest = max(log2(pixelSize * 3.5) / float(stride), 0.0);
    vec2 patches = vec2(0);
    vec3 bumps = vec3(0);
    float cracks = 0.0;
    for (int i = 0; i < octaves; i++) {
        int bits = min((int(finest) + i + 1) * stride, WORLD_PERIOD_BITS - 2);
        float rank = float(i) + 1.0 - fract(finest);
        float weight = saturate(rank) * saturate(float(octaves) - rank);
        Noise noise = worldNoise(voxel, bits);
        patches += weight * noise.value * vec2(0.7, min(0.25 + 0.3 * rank, 1.0));
        // Folding the noise at zero gives cracks in place of dimples.
        float fold = clamp(noise.value.x * exp2(float(bits)) / (2.0 * pixelSize), -1.0, 1.0);
        weight *= saturate(4.0 - rank);
        bumps += weight * noise.slope * fold;
        cracks += weight * (square(saturate(1.0 - 2.5 * abs(noise.value.x))) - 0.25);
    }
    return Pattern(variedColour(material, grainOf(voxel, pixelSize), patches),
            bumps * material.variation, cracks * material.variation);
}
