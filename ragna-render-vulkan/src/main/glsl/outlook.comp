// Traces the rays of each translucent face, for one pixel in a square: to the sun, to a lamp, and
// in the direction that it mirrors.

#define SHEET_RECEIVERS true

#include "lighting.glsl"
#include "sheets.glsl"
#include "water.glsl"

Outlook outlookOf(ivec2 pixel, Surface surface) {
    Material material = materialOf(surface);
    vec3 position = positionAt(pixel, surface.depth);
    vec3 view = normalize(position);
    vec3 faceNormal = normalOf(surface);
    float roughness;
    vec3 normal = sheenNormal(material, position, view, faceNormal, roughness);
    vec2 random = dither(pixel / SQUARE);
    vec3 skywards = reflect(view, seenNormal(normal, view, roughness));
    vec3 landwards = reflect(view, normalize(mix(faceNormal, normal, 0.4)));
    if (material.kind == KIND_LIQUID) {
        skywards.y = abs(skywards.y);
        float blur = ON(EFFECT_ANTI_ALIASING) ? 0.5 * roughness * (random.x - 0.4) : 0.0;
        landwards = normalize(vec3(landwards.x, abs(landwards.y + blur), landwards.z));
    }
    vec3 start = position + faceNormal * (0.05 + 0.5 * pixelSizeOf(surface));

    Outlook outlook;
    vec3 sun = sunlightAt(start, frame.key);
    vec3 indirect = indirectLightAt(start,
            material.kind == KIND_LIQUID && !isObject(surface) ? surface.face : IN_THE_AIR, random);
    outlook.sun = sun / (daylight.keyLight + 1e-6);
    outlook.light = indirect + sun * saturate(dot(faceNormal, frame.key));
    outlook.glints = vec3(0);
    if (frame.lightCount > 0u) {
        LampChoice lamp = chooseLamp(Receiver(start, normal, view, sqrt(roughness)), random.yx);
        ShadowRay ray = rayTo(lamp, start);
        vec3 light = lamp.estimate.rgb * passedAlong(ray, start);
        bool glints = lamp.estimate.a > 0.0 && dot(faceNormal, ray.direction) > 0.0;
        outlook.light += light;
        outlook.glints = glints ? light * glint(normal, view, ray.direction, roughness) : vec3(0);
    }
    outlook.mirrored = behindCloud(skywards, flatClouds(skywards), vec3(0));
    if (ON(EFFECT_REFLECTIONS)) {
        Hit hit = trace(start, landwards, HORIZON, 200, false);
        vec3 met = start + landwards * hit.distance;
        outlook.mirrored = hit.found ? mirroredAt(hit, met, random, indirect) : outlook.mirrored;
    } else {
        outlook.mirrored *= saturate(2.0 * luminance(indirect) / luminance(skyLight(vec3(0, 1, 0))));
    }
    return outlook;
}

void main() {
    ivec2 square = ivec2(gl_GlobalInvocationID.xy);
    if (any(greaterThanEqual(square, squares()))) {
        return;
    }
    ivec2 pixel = min(square * SQUARE + tracedPixel(), frame.size - 1);
    Sheets sheets = sheetsAt(pixel, depthAt(pixel), false);
    int layer = 0;
    for (int i = 0; i < sheets.count; i++) {
        Surface surface = unpackSurface(sheets.words[i]);
        if (!isWayOut(surface)) {
            Outlooks(frame.outlooks).at[outlookIndex(square, layer++)] =
                    packOutlook(outlookOf(pixel, surface), sheets.words[i].y);
        }
    }
    if (layer < SHEETS) {
        Outlooks(frame.outlooks).at[outlookIndex(square, layer)] = uvec4(0);
    }
}
