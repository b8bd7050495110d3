// Lights the nearest opaque face, and joins it with the haze and the sky.

#include "ambient.glsl"
#include "foliage.glsl"
#include "material.glsl"
#include "mirror.glsl"
#include "sky.glsl"
#include "texture.glsl"

layout(binding = BINDING_RELIEF) uniform sampler2D reliefImage;
layout(binding = BINDING_SHADOW) uniform sampler2D shadowImage;
layout(binding = BINDING_SMOOTH) uniform usampler2D ambientImage;
layout(binding = BINDING_LAMP_SUM) uniform sampler2D lampSumImage;
layout(binding = BINDING_LAMP_SHARE) uniform sampler2D lampShareImage;

// The alpha is the share of the near air that is lit.
layout(binding = BINDING_RADIANCE_OUT, rgba16f) uniform writeonly image2D radianceImage;

// No place is so dark that nothing at all can be made out.
const vec3 LEAST_LIGHT = vec3(0.0022, 0.0026, 0.0034);

struct Relief {
    vec3 normal;
    float openness;
    float crease;
    vec3 sun;
};

// A crown's shadows have a ray for every fourth pixel, and more gaps than that. Their wide mean is
// steady, and the leaves share it out again.
vec3 sunOnLeaves(ivec2 pixel, float depth, vec3 near) {
    vec4 sum = vec4(near, 1);
    for (int i = 0; i < 16; i++) {
        ivec2 offset = 2 * ivec2(i & 3, i >> 2) - 3;
        ivec2 other = clamp(pixel + offset, ivec2(0), frame.size - 1);
        float apart = abs(depthAt(other) / depth - 1.0) / (30.0 * frame.pixelAngle);
        sum += vec4(texelFetch(shadowImage, other, 0).rgb, 1) * saturate(2.0 - apart)
                * exp2(-0.05 * dot(vec2(offset), vec2(offset)));
    }
    return sum.rgb / sum.a;
}

// Averages the 4 x 4 tile around a pixel, leaving out what lies off its surface.
Relief reliefAt(ivec2 pixel, Surface surface, vec3 position) {
    vec4 own = texelFetch(reliefImage, pixel, 0);
    vec3 normal = unpackNormal(own.xy);
    float slack = pixelSizeOf(surface) * frame.cellPixels;
    // The larger the drawn pixels are in the picture, the less the outer ones count.
    float taper = 0.4 * min(frame.pixelAngle / frame.detailAngle - 1.0, 1.0);
    vec3 normals = vec3(0);
    vec4 sum = vec4(0);
    vec4 shadow = vec4(0);
    for (int i = 0; i < 16; i++) {
        ivec2 other = clamp(pixel + ivec2(i & 3, i >> 2) - 2, ivec2(0), frame.size - 1);
        vec3 to = positionAt(other, depthAt(other)) - position;
        float weight = saturate(2.0 - 0.4 * (abs(dot(to, normal)) + 0.03 * length(to)) / slack);
        vec4 value = texelFetch(reliefImage, other, 0);
        vec3 otherNormal = unpackNormal(value.xy);
        vec2 offset = vec2(other - pixel);
        weight *= smoothstep(0.1, 0.5, dot(otherNormal, normal))
                * exp2(-taper * dot(offset, offset));
        normals += weight * otherNormal;
        sum += weight * vec4(value.zw, 0, 1);
        shadow += weight * texelFetch(shadowImage, other, 0);
    }
    float blur = saturate(shadow.a / max(sum.w - least(shadow.rgb), 1e-3));
    vec3 sun = shadow.rgb / sum.w;
    sun = materialOf(surface).leafy ? sunOnLeaves(pixel, surface.depth, sun)
            : mix(texelFetch(shadowImage, pixel, 0).rgb, sun, blur);
    float large = smoothstep(4.0, 16.0, cellOf(surface) / pixelSizeOf(surface));
    return Relief(normalize(normals + 1e-3 * normal), sum.x / sum.w,
            mix(own.w, sum.y / sum.w, large),
            (ON(EFFECT_SHADOWS) ? sun : vec3(1)) * cloudShadow(position));
}

vec3 debugColour(Surface surface, vec3 position, vec3 colour) {
    if (frame.debugView == VIEW_LEVELS) {
        return 0.3 + 0.28 * cos(2.1 * float(levelOf(surface)) * 0.77 + vec3(0, 2.1, 4.2));
    }
    const int edge = 1 << UNITS_CHUNK_LEVEL;
    vec3 inChunk =
            mod(vec3(frame.cameraVoxel & (edge - 1)) + frame.cameraFraction + position, edge);
    vec3 gaps = min(inChunk, edge - inChunk) + edge * abs(normalOf(surface));
    bool onBorder = least(gaps) < min(1.5 * pixelSizeOf(surface), 40.0);
    return frame.debugView == VIEW_CHUNKS && onBorder ? vec3(1, 0.02, 0.6) : colour;
}

vec4 shadeOpaque(ivec2 pixel, Surface surface, vec3 position, vec3 view, inout Mirror mirror) {
    Material material = materialOf(surface);
    material.colour = colourAt(material, surface, position);
    vec3 faceNormal = normalOf(surface);
    Relief relief = reliefAt(pixel, surface, position);
    vec3 slope = relief.normal;
    Pattern pattern = patternOf(material, voxelOf(surface, position),
            detailSizeOf(surface) / scaleOf(surface));

    // Steep slopes are craggy. Whatever follows the axes is a wall or a floor, and stays flat.
    vec3 tilt = abs(slope);
    float craggy = smoothstep(0.0, 0.06, 1.0 - greatest(tilt)) * float(!isObject(surface))
            * mix(1.0, 0.25, smoothstep(0.5, 0.9, tilt.y));
    vec3 colour =
            debugColour(surface, position, pattern.colour * exp2(-1.7 * craggy * pattern.cracks));
    vec3 bumps = pattern.bumps * craggy;
    vec3 bumpy = normalize(slope - bumps + slope * dot(bumps, slope));

    float own = mix(0.12, 1.0, distinctness(surface));
    vec3 normal = normalize(mix(bumpy, faceNormal, own) + 1e-5);
    float sunward = mix(saturate(dot(bumpy, frame.key)), saturate(dot(faceNormal, frame.key)), own);
    vec3 direct = daylight.keyLight * sunward * relief.sun;
    if (material.leafy) {
        direct = daylight.keyLight
                * shadeAsLeaf(surface, position, view, bumpy, relief.sun, colour, normal);
    }

    vec3 around = skyLight(normal);
    float open = 1.0;
    float lit = 1.0;
    if (ON(EFFECT_SKY_VISIBILITY) || ON(EFFECT_LIGHT_SHAFTS)) {
        Ambient ambient = upsample(ambientImage, pixel, surface.depth, slope);
        if (ON(EFFECT_SKY_VISIBILITY)) {
            float unhindered = luminance(skyLight(slope));
            open = saturate(luminance(ambient.light) / unhindered);
            around = ambient.light * (luminance(around) / unhindered) + LEAST_LIGHT;
        }
        lit = ON(EFFECT_LIGHT_SHAFTS) ? ambient.lit : open;
    }
    around *= mix(colour * 0.7 + 0.1, vec3(1), relief.openness);

    vec4 lamps = vec4(0);
    if (frame.lightCount > 0u) {
        lamps = texelFetch(lampSumImage, pixel, 0) * texelFetch(lampShareImage, pixel, 0);
    }
    vec3 incoming = (direct + lamps.rgb) * mix(0.7, 1.0, relief.openness) + around;
    vec3 radiance = colour * (1.0 - material.metalness) * incoming;

    float gloss = 1.0 - material.roughness;
    vec3 headOn = mix(vec3(0.04), colour, material.metalness);
    radiance += headOn * (direct * highlight(material, normal, view, frame.key)
            + lampHighlights(lamps));
    if (gloss > 0.2 || material.metalness > 0.0) {
        float grazing = pow(1.0 - saturate(-dot(view, normal)), 5.0) * gloss * gloss;
        vec3 share = mix(headOn, vec3(1), grazing)
                * max(smoothstep(0.2, 0.5, gloss), material.metalness);
        float sharp = mirrorShare(material.roughness);
        radiance += share * (1.0 - sharp) * around;
        vec3 direction = reflect(view, normal);
        if (ON(EFFECT_REFLECTIONS)) {
            mirror = Mirror(direction, slope, share * sharp * relief.crease, around);
        } else {
            radiance += share * sharp * open
                    * mix(groundLight(), skyFrom(direction), smoothstep(-0.2, 0.0, direction.y));
        }
    }
    return vec4(radiance * relief.crease + colour * material.emission, lit);
}

void main() {
    ivec2 pixel = ivec2(gl_GlobalInvocationID.xy);
    if (!inPicture(pixel)) {
        return;
    }
    vec3 view = normalize(rayAt(pixel));
    Surface surface = surfaceAt(pixel, OPAQUE);
    vec3 position = positionAt(pixel, surface.depth);
    vec4 result = vec4(0);
    float fade = 1.0;
    if (surface.depth == 0.0) {
        result.a = ON(EFFECT_LIGHT_SHAFTS)
                ? upsample(ambientImage, pixel, 0.0, -frame.forward).lit : 1.0;
    } else {
        Mirror mirror = Mirror(view, view, vec3(0), vec3(0));
        result = shadeOpaque(pixel, surface, position, view, mirror);
        fade = edgeFade(position);
        // There is no haze in a liquid. The translucent pass adds what lies in front of one.
        Surface front = surfaceAt(pixel, TRANSLUCENT);
        bool submerged = front.depth > surface.depth && materialOf(front).kind == KIND_LIQUID;
        if (submerged == (frame.liquid != 0u)) {
            result.rgb = throughHaze(result.rgb, position, view, result.a);
            mirror.share *= clearnessTo(position);
        }
        if (isMirror(surface)) {
            mirror.share *= 1.0 - fade;
            storeMirror(pixel, mirror);
        }
    }
    if (fade > 0.0) {
        vec4 cloud = cloudsAt(pixel);
        result.rgb =
                mix(result.rgb, behindCloud(view, cloud, heavens(view) * step(1.0, fade)), fade);
    }
    imageStore(radianceImage, pixel, min(result, MAX_RADIANCE));
}
