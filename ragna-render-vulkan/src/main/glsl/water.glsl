// Ripples, glints, and what a liquid does to light on its way through.

#include "flow.glsl"
#include "material.glsl"
#include "sky.glsl"

// A place on the surface, in voxels. Patterns there repeat after 2^16 of them.
vec2 onWater(vec3 position) {
    return vec2(frame.cameraVoxel.xz & 0xFFFF) + frame.cameraFraction.xz + position.xz;
}

// One octave of waves, 2^bits voxels long, that travels at its own speed: height and slope.
vec3 waves(vec2 voxels, int bits) {
    float size = float(1 << bits);
    // Whole-number turns of the lattice keep the period.
    mat2 turn = (bits & 1) == 0 ? mat2(2, 1, 1, -1) : mat2(1, -1, 2, 1);
    vec2 place = turn * voxels / size + 0.37 * float(bits)
            + vec2(1, (bits & 2) - 1) * (5.0 * frame.seconds * inversesqrt(size));
    ivec2 cell = ivec2(floor(place));
    vec3 wave = latticeNoise(ivec3(cell.x, bits, cell.y), fract(place), (0x10000 >> bits) - 1);
    return vec3(wave.x, 0.5 * (wave.yz * turn));
}

// Octaves too fine for the pixel leave the normal and add to the roughness.
vec3 rippledNormal(vec3 position, float footprint, inout float roughness) {
    vec2 slope = vec2(0);
    float lost = 0.0;
    int stride = LOW ? 3 : 1;
    for (int bits = 4; bits <= 10; bits += stride) {
        float steepness = 0.03 * sqrt(float(stride)) * (bits > 7 ? 0.4 : 1.0);
        float shown = smoothstep(1.0, 4.0, float(1 << bits) / footprint);
        if (shown > 0.0) {
            slope += shown * steepness * waves(onWater(position), bits).yz;
        }
        lost += (1.0 - shown * shown) * square(steepness * 1.25);
    }
    roughness = sqrt(square(roughness) + lost);
    return normalize(vec3(slope.x, 1.0, slope.y));
}

// The normal that a translucent face mirrors by, and its roughness.
vec3 sheenNormal(Material material, vec3 position, vec3 view, vec3 faceNormal, Flow flow,
        out float roughness) {
    roughness = 0.5 * square(material.roughness);
    if (material.kind != KIND_LIQUID || faceNormal.y != 1.0 || flow.falling) {
        return flow.normal;
    }
    float footprint = length(position) * frame.detailAngle * pow(abs(view.y) + 1e-4, -0.8);
    return normalize(rippledNormal(position, footprint, roughness) + (flow.normal - faceNormal));
}

// Rough water turns its nearer slopes to the eye, and so mirrors higher sky, and less of it.
vec3 seenNormal(vec3 normal, vec3 view, float roughness) {
    return normalize(normal - view * roughness * 0.6);
}

vec3 mirroredSky(Material material, vec3 normal, vec3 view, float roughness) {
    vec3 skywards = reflect(view, seenNormal(normal, view, roughness));
    skywards.y = material.kind == KIND_LIQUID ? abs(skywards.y) : skywards.y;
    return behindCloud(skywards, flatClouds(skywards), vec3(0));
}

// The share of a light that a translucent face mirrors towards the eye.
float glint(vec3 normal, vec3 view, vec3 towardsLight, float roughness) {
    vec3 halfway = normalize(towardsLight - view + 1e-6);
    float spread = square(roughness) + 0.0004;
    float peak = spread / square(square(dot(normal, halfway)) * (spread - 1.0) + 1.0);
    float cosine = saturate(dot(halfway, towardsLight));
    float fresnel = 0.02 + 0.98 * pow(1.0 - cosine, 5.0);
    return min(0.16 * peak * fresnel / max(cosine * cosine, 0.05), 40.0);
}

// The net of light that ripples throw on the ground some metres under them; about 1 on average.
float caustics(vec3 position, float metres) {
    float sharp = smoothFall(3.0, 12.0, length(position) * frame.detailAngle);
    if (sharp == 0.0 || metres > 30.0) {
        return 1.0;
    }
    vec2 voxels = onWater(position);
    float bend = waves(voxels, 6).x + 0.7 * waves(voxels, 5).x;
    float net = square(square(saturate(1.0 - 1.5 * abs(bend)))) - 0.2;
    float sunny = saturate(luminance(daylight.keyLight)) * saturate(3.0 * frame.key.y);
    return 1.0 + 0.8 * net * sharp * sunny * saturate(2.5 * metres) * exp2(-0.2 * metres);
}

// The share of each colour that is lost in a metre.
vec3 absorption(Material liquid) {
    vec3 lack = 1.0 - (liquid.colour + 0.01) / (greatest(liquid.colour) + 0.01);
    return 0.07 + 0.45 * lack * lack;
}

// The colour of deep liquid under a light.
vec3 deepColour(Material liquid, vec3 light) {
    return liquid.colour * (0.3 * light + liquid.emission);
}
