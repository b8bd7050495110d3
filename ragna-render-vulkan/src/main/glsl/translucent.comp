// Lays the nearest translucent or liquid face over what lies behind it.

#include "layers.glsl"
#include "material.glsl"
#include "sky.glsl"

layout(binding = BINDING_RADIANCE) uniform sampler2D radiance;
layout(binding = BINDING_COMPOSITE_OUT, rgba16f) uniform writeonly image2D composite;

// Metres added to every depth, so that the thinnest water can be told from the shore.
const float SHALLOWEST = 0.3;

// Ripples in octaves. Those too fine for the pixel leave the normal and add to the roughness.
vec3 rippledNormal(vec3 position, float footprint, inout float roughness) {
    vec2 voxels = vec2(frame.cameraVoxel.xz & 0xFFFF) + frame.cameraFraction.xz + position.xz;
    vec2 slope = vec2(0);
    float lost = 0.0;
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
        lost += (1.0 - shown * shown) * square(steepness * 1.25);
    }
    roughness = sqrt(square(roughness) + lost);
    return normalize(vec3(slope.x, 1.0, slope.y));
}

vec3 sunGlint(vec3 normal, vec3 view, float roughness) {
    vec3 halfway = normalize(frame.sun - view + 1e-6);
    float spread = square(roughness) + 0.0004;
    float peak = spread / square(square(dot(normal, halfway)) * (spread - 1.0) + 1.0);
    float cosine = saturate(dot(halfway, frame.sun));
    float fresnel = 0.02 + 0.98 * pow(1.0 - cosine, 5.0);
    return frame.sunlight * saturate(dot(normal, frame.sun))
            * min(0.16 * peak * fresnel / max(cosine * cosine, 0.05), 40.0);
}

// The opaque layer's colour where a mirrored ray meets it, and how far that can be trusted.
vec4 mirroredLand(vec3 position, vec3 direction) {
    int samples = QUALITY == QUALITY_MEDIUM ? 28 : 48;
    float z = dot(position, frame.forward);
    float first = 2.0 * z * frame.pixelAngle;
    float factor = pow(12.0 * z / first, 1.0 / float(samples));
    float clear = 0.0;
    float travelled = first;
    for (int i = 0; i < samples; i++) {
        vec3 place = project(position + direction * travelled);
        if (place.z < NEAR || !inPicture(ivec2(floor(place.xy)))) {
            break;
        }
        float behind = place.z - NEAR / max(depthAt(ivec2(place.xy)), 1e-12);
        if (behind > 0.0 && behind < 2.0 * (travelled - clear) + 0.02 * z) {
            for (int halving = 0; halving < 4; halving++) {
                float middle = 0.5 * (clear + travelled);
                vec3 probe = project(position + direction * middle);
                if (probe.z * depthAt(ivec2(probe.xy)) > NEAR) {
                    travelled = middle;
                    place = probe;
                } else {
                    clear = middle;
                }
            }
            vec2 margin = min(place.xy, vec2(frame.size) - place.xy) / (0.08 * float(frame.size.y));
            return vec4(texelFetch(radiance, ivec2(place.xy), 0).rgb,
                    saturate(min(4.0 * margin.x, margin.y)));
        }
        clear = travelled;
        travelled *= factor;
    }
    return vec4(0);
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
        float path = (thickness * sink + SHALLOWEST) * (1.0 + inversesqrt(0.44 + 0.56 * sink * sink));
        vec3 clear = exp(-path * (0.1 + 0.4 * (1.0 - tint) * (1.0 - tint)));
        body = behind * clear + material.colour * light * 0.4 * (1.0 - exp(-0.22 * path));
        headOn = 0.02;
        if (faceOf(surface) == QUAD_POS_Y) {
            float footprint = length(position) * frame.pixelAngle * pow(sink + 1e-4, -0.8);
            normal = rippledNormal(position, footprint, roughness);
        }
    } else {
        float frosted = 0.08 + 0.5 * square(material.roughness);
        body = mix(behind * mix(material.colour, vec3(1), 0.1), material.colour * light, frosted);
    }
    // Rough water turns its nearer slopes to the eye, and so mirrors higher sky, and less of it.
    vec3 seen = normalize(normal - view * roughness * 0.6);
    vec3 mirrored = reflect(view, seen);
    mirrored.y = abs(mirrored.y);
    vec3 around = clearSky(mirrored);
    float sunlit = 1.0;
    if (QUALITY != QUALITY_LOW) {
        around = mix(around, cloudySky(mirrored, 2, 0.0), 0.6);
        vec3 calmer = normalize(mix(normalOf(surface), normal, 0.35));
        vec4 land = mirroredLand(position, reflect(view, calmer));
        around = mix(around, land.rgb, 0.88 * land.a);
        sunlit -= 0.8 * land.a;
    }
    float fresnel = headOn + (1.0 - headOn) * pow(1.0 - saturate(-dot(view, seen)), 4.5);
    return mix(body, around, fresnel) + sunlit * sunGlint(normal, view, roughness)
            + material.colour * material.emission;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) {
        return;
    }
    vec3 colour = texelFetch(radiance, pixel, 0).rgb;
    float depth = texelFetch(opaqueDepth, pixel, 0).x;
    float frontDepth = texelFetch(translucentDepth, pixel, 0).x;
    if (frontDepth > depth) {
        uint surface = texelFetch(translucentSurface, pixel, 0).x;
        vec3 view = normalize(rayAt(pixel));
        vec3 position = positionAt(pixel, frontDepth);
        float thickness = distance(positionAt(pixel, depth), position) * METRES;
        colour = shadeTranslucent(surface, position, view, colour, thickness);
        colour = min(throughHaze(colour, position, view), MAX_RADIANCE);
    }
    // The alpha is brightness as the eye judges it, for finding edges.
    float bright = luminance(colour);
    imageStore(composite, pixel, vec4(colour, sqrt(bright / (1.0 + bright))));
}
