// The nearest translucent or liquid face, over what lies behind it.

#include "layers.glsl"
#include "material.glsl"
#include "sky.glsl"

// Ripples in octaves. Those too fine for the pixel leave the normal and add to the roughness.
vec3 rippledNormal(vec3 position, float footprint, inout float roughness) {
    vec2 voxels = vec2(frame.cameraVoxel.xz & 0xFFFF) + frame.cameraFraction.xz + position.xz;
    vec2 slope = vec2(0);
    int stride = QUALITY == QUALITY_LOW ? 3 : 1;
    for (int bits = 4; bits <= 10; bits += stride) {
        float size = float(1 << bits);
        float steepness = 0.034 * sqrt(float(stride)) * (bits > 7 ? 0.45 : 1.0);
        float shown = smoothstep(1.0, 4.0, size / footprint);
        // Whole-number turns of the lattice keep the period of 2^16 voxels.
        mat2 turn = (bits & 1) == 0 ? mat2(2, 1, 1, -1) : mat2(1, -1, 2, 1);
        vec2 place = turn * voxels / size + 0.37 * float(bits);
        ivec2 cell = ivec2(floor(place));
        vec3 wave = latticeNoise(ivec3(cell.x, bits, cell.y), fract(place), (0x10000 >> bits) - 1);
        slope += shown * steepness * (wave.yz * turn) * 0.5;
        roughness += (1.0 - shown) * steepness * 0.7;
    }
    return normalize(vec3(slope.x, 1.0, slope.y));
}

vec3 sunGlint(vec3 normal, vec3 view, float roughness) {
    vec3 halfway = normalize(frame.sun - view + 1e-6);
    float spread = square(roughness) + 0.0004;
    float peak = spread / square(square(dot(normal, halfway)) * (spread - 1.0) + 1.0);
    float cosine = saturate(dot(halfway, frame.sun));
    float fresnel = 0.02 + 0.98 * pow(1.0 - cosine, 5.0);
    return frame.sunlight * saturate(dot(normal, frame.sun))
            * min(0.25 * peak * fresnel / max(cosine * cosine, 0.05), 40.0);
}

// `thickness` is how many metres the ray goes on behind the face before it meets `behind`.
vec3 shadeTranslucent(uint surface, vec3 position, vec3 view, vec3 behind, float thickness) {
    Material material = materialOf(idOf(surface));
    vec3 normal = normalOf(surface);
    float roughness = 0.5 * square(material.roughness);
    vec3 light = skyLight(normal) + frame.sunlight * saturate(dot(normal, frame.sun));
    vec3 tint = (material.colour + 0.01) / (max(material.colour.r,
            max(material.colour.g, material.colour.b)) + 0.01);
    vec3 body;
    float headOn = 0.04;
    if (material.kind == KIND_LIQUID) {
        // Refraction steepens the ray, and the light has come down through the same depth.
        float sink = abs(dot(view, normal));
        float path = thickness * sink * (1.0 + inversesqrt(0.44 + 0.56 * sink * sink));
        vec3 clear = exp(-path * (0.1 + 0.4 * (1.0 - tint) * (1.0 - tint)));
        body = behind * clear + material.colour * light * 0.4 * (1.0 - exp(-0.22 * path));
        headOn = 0.02;
        if (faceOf(surface) == QUAD_POS_Y) {
            float footprint = length(position) * frame.pixelAngle * inversesqrt(sink + 1e-4);
            normal = rippledNormal(position, footprint, roughness);
        }
    } else {
        float frosted = 0.08 + 0.5 * square(material.roughness);
        body = mix(behind * mix(material.colour, vec3(1), 0.1), material.colour * light, frosted);
    }
    // Rough water turns its nearer slopes to the eye, and so mirrors higher sky, and less of it.
    normal = normalize(normal - view * roughness * 0.55);
    vec3 mirrored = reflect(view, normal);
    mirrored.y = abs(mirrored.y);
    vec3 sky = QUALITY == QUALITY_LOW ? clearSky(mirrored) : cloudySky(mirrored, 3, 0.0);
    float fresnel = headOn + (1.0 - headOn) * pow(1.0 - saturate(-dot(view, normal)), 5.0);
    return mix(body, sky, fresnel) + sunGlint(normal, view, roughness)
            + material.colour * material.emission;
}
