// Traces the rays of each translucent face, for one pixel in a square: to the sun, to a lamp, and
// in the direction that it mirrors.

#define SHEET_RECEIVERS true

#include "lighting.glsl"
#include "sheets.glsl"
#include "water.glsl"

Outlook outlookOf(ivec2 pixel, uvec2 word, int layer) {
    Surface surface = unpackSurface(word);
    Flow flow = unpackFlow(word);
    Material material = materialOf(surface);
    vec3 position = positionAt(pixel, surface.depth);
    vec3 view = normalize(position);
    vec3 faceNormal = normalOf(surface);
    float roughness;
    vec3 normal = sheenNormal(material, position, view, faceNormal, flow, roughness);
    vec2 random = dither(pixel / SQUARE);
    vec3 skywards = reflect(view, seenNormal(normal, view, roughness));
    vec3 landwards = reflect(view, normalize(mix(flow.normal, normal, 0.4)));
    if (material.kind == KIND_LIQUID) {
        skywards.y = abs(skywards.y);
        float blur = ON(EFFECT_ANTI_ALIASING) ? 0.5 * roughness * (random.x - 0.4) : 0.0;
        landwards = normalize(vec3(landwards.x, abs(landwards.y + blur), landwards.z));
    }
    vec3 start = position + flow.normal * (0.05 + 0.5 * pixelSizeOf(surface));

    Outlook outlook;
    bool liquid = material.kind == KIND_LIQUID;
    vec3 sun = sunlightAt(start, liquid || dot(faceNormal, frame.key) > 0.0 ? frame.key : -frame.key);
    vec3 indirect = indirectLightAt(start,
            liquid && !isObject(surface) ? surface.face : IN_THE_AIR, random);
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
    // Frosted glass shows no image, and that in a pane behind another is hardly seen.
    if (!liquid && (layer > 0 || mirrorShare(material.roughness) < 0.7)) {
        outlook.mirrored = indirect;
    } else if (ON(EFFECT_REFLECTIONS)) {
        Hit hit = trace(start, landwards, HORIZON, 200, false);
        vec3 met = start + landwards * hit.distance;
        outlook.mirrored = hit.found ? mirroredAt(hit, met, random, indirect) : outlook.mirrored;
    } else {
        outlook.mirrored *= saturate(2.0 * luminance(indirect) / luminance(skyLight(vec3(0, 1, 0))));
    }
    return outlook;
}

// The layers lie one under another in the dispatch, so that none waits for another's rays.
void main() {
    int rows = (squares().y + GROUP_HEIGHT - 1) / GROUP_HEIGHT * GROUP_HEIGHT;
    int layer = int(gl_GlobalInvocationID.y) / rows;
    ivec2 square = ivec2(gl_GlobalInvocationID.xy) - ivec2(0, layer * rows);
    if (any(greaterThanEqual(square, squares()))) {
        return;
    }
    ivec2 pixel = min(square * SQUARE + tracedPixel(), frame.size - 1);
    Sheets sheets = sheetsAt(pixel, depthAt(pixel), false);
    uvec2 word = uvec2(0);
    int count = 0;
    for (int i = 0; i < sheets.count; i++) {
        if (!isWayOut(unpackSurface(sheets.words[i])) && count++ == layer) {
            word = sheets.words[i];
        }
    }
    if (layer < count) {
        Outlooks(frame.outlooks).at[outlookIndex(square, layer)] =
                packOutlook(outlookOf(pixel, word, layer), word.y);
    } else if (layer == count) {
        Outlooks(frame.outlooks).at[outlookIndex(square, layer)] = uvec4(0);
    }
}
