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
    bool liquid = material.kind == KIND_LIQUID;
    vec3 landwards = reflect(view, normalize(mix(flow.normal, normal, 0.4)));
    if (liquid) {
        float blur = ON(EFFECT_ANTI_ALIASING) ? 0.15 * roughness * (random.x - 0.4) : 0.0;
        landwards = normalize(vec3(landwards.x, abs(landwards.y + blur), landwards.z));
    }
    // Frosted glass shows no image, and that in a pane behind another is hardly seen.
    bool mirrors = liquid || (layer == 0 && mirrorShare(material.roughness) >= 0.7);
    vec3 start = position + flow.normal * (0.05 + 0.5 * pixelSizeOf(surface));
    Patch place = patchInTheAir(start, liquid && !isObject(surface) ? surface.face : IN_THE_AIR);
    Receiver receiver = Receiver(start, normal, view, sqrt(roughness));

    // The face is lit in the first turn, and the place that it mirrors in the second.
    Outlook outlook;
    vec3 indirect;
    uint met;
    for (bool first = true;; first = false) {
        Incident incident =
                incidentAt(place, receiver, first || dot(receiver.normal, frame.key) > 0.0, random);
        if (!first) {
            outlook.mirrored = radianceOf(materialAt(met), receiver, incident, indirect);
            return outlook;
        }
        indirect = incident.indirect;
        // A ray looks for a roof before the mirrored one if the light is unknown, and from that
        // one's end if it is lost.
        Hit hit;
        bool lost = false;
        for (int ray = indirect.r < 0.0 ? 0 : 1; ray < (lost ? 3 : 2); ray++) {
            hit = trace(ray == 2 ? start + landwards * hit.distance : start,
                    ray != 1 ? vec3(0, 1, 0) : landwards, HORIZON,
                    ray != 1 ? ROOF_STEPS : ON(EFFECT_REFLECTIONS) && mirrors ? 200 : 0, ray != 1);
            indirect = ray == 0 ? guessInTheAir(place.face, hit) : indirect;
            lost = lost || (ray == 1 && hit.lost);
        }
        bool roofed = hit.found || hit.lost;
        hit.found = hit.found && !lost;
        bool glints = incident.lamps.a > 0.0 && dot(faceNormal, incident.towardsLamp) > 0.0;
        outlook.sun = incident.sun;
        outlook.light = indirect + incident.lamps.rgb
                + daylight.keyLight * incident.sun * saturate(dot(faceNormal, frame.key));
        outlook.glints = !glints ? vec3(0)
                : incident.lamps.rgb * glint(normal, view, incident.towardsLamp, roughness);
        float open = 2.0 * luminance(indirect) / luminance(skyLight(vec3(0, 1, 0)));
        // A lost ray is taken to reach the sky only under no roof, where much light arrives.
        bool sharp = mirrors && !(lost && (roofed || open < 1.0));
        outlook.mirrored = sharp ? vec3(0) : indirect;
        outlook.sky = float(sharp && ON(EFFECT_REFLECTIONS) && !hit.found);
        if (mirrors && !ON(EFFECT_REFLECTIONS)) {
            // Indoors this takes the hue of the light that arrives.
            vec3 share = 2.0 * indirect / max(skyLight(vec3(0, 1, 0)), 1e-9);
            outlook.mirrored =
                    mirroredSky(material, normal, view, roughness) * clamp(share, 0.0, 1.0);
        }
        if (!hit.found) {
            return outlook;
        }
        position = start + landwards * hit.distance;
        vec4 known = recall(position, hit.normal);
        if (known.a > 0.0) {
            outlook.mirrored = known.rgb;
            return outlook;
        }
        met = materialIndexOf(hit);
        receiver = receiverOf(hit, position);
        place = patchOf(hit, receiver.position);
    }
}

void main() {
    uint group = gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x;
    uint thread = group * GROUP_WIDTH * GROUP_HEIGHT + gl_LocalInvocationIndex;
    if (thread >= listedCount) {
        return;
    }
    int index = int(listed[thread]);
    int row = index / squares().x;
    ivec2 pixel = tracedPixelOf(ivec2(index % squares().x, row % squares().y));
    uvec2 word = Outlooks(frame.outlooks).at[index].xy;
    Outlooks(frame.outlooks).at[index] =
            packOutlook(outlookOf(pixel, word, row / squares().y), word.y);
}
