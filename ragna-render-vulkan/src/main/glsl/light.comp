// Lights the nearest opaque face, and joins it with the haze and the sky.

#include "layers.glsl"
#include "material.glsl"
#include "sky.glsl"

layout(binding = BINDING_RELIEF) uniform sampler2D reliefImage;
layout(binding = BINDING_RADIANCE_OUT, rgba16f) uniform writeonly image2D radianceImage;

struct Relief {
    vec3 normal;
    float openness;
    float sun;
};

// Averages the 4 x 4 tile around a pixel, leaving out what lies off its surface.
Relief reliefAt(ivec2 pixel, vec3 position, float pixelSize) {
    vec4 own = texelFetch(reliefImage, pixel, 0);
    vec3 normal = unpackNormal(own.xy);
    if (QUALITY == QUALITY_LOW) {
        return Relief(normal, own.z, own.w);
    }
    vec3 normals = vec3(0);
    vec3 sum = vec3(0);
    for (int i = 0; i < 16; i++) {
        ivec2 other = clamp(pixel + ivec2(i & 3, i >> 2) - 2, ivec2(0), frame.size - 1);
        vec3 to = positionAt(other, texelFetch(opaqueDepth, other, 0).x) - position;
        float off = (abs(dot(to, normal)) + 0.03 * length(to)) / (pixelSize * frame.cellPixels);
        float weight = saturate(2.0 - 0.4 * off);
        vec4 value = texelFetch(reliefImage, other, 0);
        normals += weight * unpackNormal(value.xy);
        sum += weight * vec3(value.zw, 1);
    }
    return Relief(normalize(normals + 1e-3 * normal), sum.x / sum.z, sum.y / sum.z);
}

// Darkens the foot of each step, where cells are large enough to tell apart.
float creases(ivec2 pixel, vec3 position, vec3 faceNormal, float cell, float pixelSize) {
    const vec2 directions[8] = {
        {1, 0}, {0, 1}, {-1, 0}, {0, -1}, {0.5, 0.5}, {-0.5, 0.5}, {-0.5, -0.5}, {0.5, -0.5}};
    int samples = QUALITY == QUALITY_LOW ? 4 : 8;
    float radius = clamp(0.5 * cell / pixelSize, 1.2, 8.0);
    float hidden = 0.0;
    for (int i = 0; i < samples; i++) {
        ivec2 other = pixel + ivec2(round(directions[i] * radius));
        vec3 to = positionAt(other, depthAt(other)) - position;
        float span = length(to) + 1e-6;
        hidden += saturate(dot(to, faceNormal) / span - 0.1) * saturate(2.0 - 0.6 * span / cell);
    }
    return 1.0 - min(1.5 * hidden / float(samples), 0.6);
}

vec3 shadeOpaque(ivec2 pixel, float depth, vec3 position, vec3 view) {
    uint surface = texelFetch(opaqueSurface, pixel, 0).x;
    Material material = materialOf(idOf(surface));
    vec3 faceNormal = normalOf(surface);
    float cell = cellOf(surface);
    float pixelSize = NEAR / depth * frame.pixelAngle;
    Relief relief = reliefAt(pixel, position, pixelSize);

    Pattern pattern = patternOf(material, position, faceNormal, pixelSize);

    // Steep slopes are craggy. Whatever follows the axes is a wall or a floor, and stays flat.
    vec3 tilt = abs(relief.normal);
    float craggy = smoothstep(0.0, 0.06, 1.0 - max(tilt.x, max(tilt.y, tilt.z)))
            * mix(1.0, 0.25, smoothstep(0.5, 0.9, tilt.y));
    vec3 colour = pattern.colour * exp2(-1.7 * craggy * pattern.cracks);
    vec3 bumps = pattern.bumps * craggy;
    relief.normal = normalize(relief.normal - bumps + relief.normal * dot(bumps, relief.normal));

    // Steps a few pixels wide, each lit by its own faces, would make moiré. So a face keeps its
    // normal only as far as a voxel would be large here, or the cell is meant as a block.
    float distinct = max(smoothstep(1.2, 6.0, 1.0 / pixelSize) * 0.7, blockiness(cell, depth));
    float own = mix(QUALITY == QUALITY_LOW ? 0.2 : 0.08, 1.0, distinct);
    vec3 normal = normalize(mix(relief.normal, faceNormal, own) + 1e-5);
    float sunward = mix(saturate(dot(relief.normal, frame.sun)),
            saturate(dot(faceNormal, frame.sun)), own);
    float crease = 1.0;
    if (distinct > 0.0) {
        crease = mix(1.0, creases(pixel, position, faceNormal, cell, pixelSize),
                saturate(3.0 * distinct));
    }

    vec3 direct = frame.sunlight * sunward * relief.sun * mix(0.6, 1.0, relief.openness);
    // What hides the sky sends back some light, of about the surface's own colour.
    vec3 open = mix(colour * 0.7 + 0.06, vec3(1), relief.openness);
    vec3 radiance = colour * (1.0 - material.metalness) * (direct + skyLight(normal) * open);

    float gloss = 1.0 - material.roughness;
    vec3 headOn = mix(vec3(0.04), colour, material.metalness);
    float spread = square(square(material.roughness)) + 0.0004;
    float alignment = dot(normal, normalize(frame.sun - view + 1e-6));
    float peak = spread / square(square(alignment) * (spread - 1.0) + 1.0);
    radiance += headOn * direct * min(0.25 * peak, 200.0);
    if (gloss > 0.2 || material.metalness > 0.0) {
        vec3 mirrored = reflect(view, normal);
        vec3 around = mix(skyLight(mirrored), clearSky(mirrored),
                gloss * smoothstep(-0.3, 0.0, mirrored.y));
        float grazing = pow(1.0 - saturate(-dot(view, normal)), 5.0) * gloss * gloss;
        radiance += mix(headOn, vec3(1), grazing) * around * open
                * max(smoothstep(0.2, 0.5, gloss), material.metalness);
    }
    return radiance * crease + colour * material.emission;
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) {
        return;
    }
    vec3 view = normalize(rayAt(pixel));
    float depth = texelFetch(opaqueDepth, pixel, 0).x;
    vec3 colour;
    if (depth == 0.0) {
        colour = cloudySky(view, CLOUD_OCTAVES, 40.0);
    } else {
        vec3 position = positionAt(pixel, depth);
        colour = shadeOpaque(pixel, depth, position, view);
        // There is no haze under a liquid. The translucent pass adds what lies in front of it.
        bool submerged = texelFetch(translucentDepth, pixel, 0).x > depth
                && materialOf(idOf(texelFetch(translucentSurface, pixel, 0).x)).kind == KIND_LIQUID;
        if (!submerged) {
            colour = throughHaze(colour, position, view);
        }
    }
    imageStore(radianceImage, pixel, vec4(min(colour, MAX_RADIANCE), 0));
}
