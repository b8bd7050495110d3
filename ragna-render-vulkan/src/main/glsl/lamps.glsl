// The frame's lights, as Lights.java sends them: lamps, and clusters of emitters, which are patches
// of emissive faces. A point sums all that reach it, and picks one to send a shadow ray to.

#include "trace.glsl"

struct Lamp {
    vec3 position;
    float range;
    vec3 light; // It falls off as light / (distance * distance + softening).
    float softening;
    vec3 axis; // A lamp's cone is dot(axis, direction) + bias. Else the mean normal.
    float bias; // Half an emitter's thickness, or the distance from which a cluster is one light.
    vec3 extent; // Half its box. A lamp has its radius on each axis.
    float diagonal; // The length of that.
    vec4 rotation; // For a cluster: its first emitter, and how many it has.
};

layout(std430, binding = BINDING_LIGHTS) readonly buffer Lights {
    Lamp lamps[];
};

// As LightGrid.java fills it.
layout(std430, binding = BINDING_LIGHT_GRID) readonly buffer LightGrid {
    uvec4 lightMasks[];
};

// A place that a lamp's middle can see, from there, as bulbs.comp finds it.
struct BulbPoint {
    vec3 offset;
    int holder; // The instance that the lamp is inside, GLOWING_HOLDER or NO_HOLDER.
};

layout(std430, binding = BINDING_BULBS) buffer Bulbs {
    BulbPoint bulbPoints[];
};

const int NO_HOLDER = -1;
const int GLOWING_HOLDER = -2;

// The voxels around a lamp that count as its own body, and those if it is inside emissive cells.
const float BULB_VOXELS = 8.0;
const float GLOWING_BULB_VOXELS = 64.0;

// A shadow ray ends this far before its light.
const float SHORT_OF_LIGHT = 0.05;

// The mean of a cosine, held above 0, over all normals.
const float ALL_SIDES = 0.25;

// A shader may say which lights are likely to be hidden. They are picked less often.
#ifndef HIDDEN_AMONG
#define HIDDEN_AMONG(word) 0u
#endif
const float HIDDEN_WEIGHT = 0.1;
const float LEAST_WEIGHT = 1e-9;

// Glass and water take light from either side, and show little of it but the highlights.
#ifndef SHEET_RECEIVERS
#define SHEET_RECEIVERS false
#endif
const float HIGHLIGHT_WEIGHT = SHEET_RECEIVERS ? 2.0 : 0.05;

// A point that takes light.
struct Receiver {
    vec3 position;
    vec3 normal; // Zero for one that takes light from all sides.
    vec3 view;
    float roughness; // Below 0 where highlights are not wanted.
};

// Light is what falls on a matt white surface, with the luminance of its highlights as alpha.
struct LampChoice {
    vec4 sum; // Of all lights, without shadows.
    vec4 estimate; // Of the same, from the one picked. Times its shadow, it is right on average.
    float chance; // That it was picked.
    uint index;
    vec3 target;
    float bulbVoxels;
    int holder;
};

float cosineOn(Receiver receiver, vec3 direction) {
    float cosine = dot(receiver.normal, direction);
    return receiver.normal == vec3(0) ? ALL_SIDES : SHEET_RECEIVERS ? abs(cosine) : cosine;
}

// Takes a light smoothly to nothing at its range.
float rangeWindow(float squaredDistance, float range) {
    return square(saturate(1.0 - square(squaredDistance / (range * range))));
}

// Mirrored rays show emitters in polished surfaces, so they have no highlight there.
vec4 withHighlight(Receiver receiver, vec3 light, vec3 direction, bool emitter) {
    if (receiver.roughness < 0.0) {
        return vec4(light, 0);
    }
    Material material;
    material.roughness = receiver.roughness;
    float share = highlight(material, receiver.normal, receiver.view, direction);
    if (ON(EFFECT_REFLECTIONS) && emitter) {
        share *= 1.0 - mirrorShare(receiver.roughness);
    }
    return vec4(light, luminance(light) * share);
}

// The cosine for a body of some size, which may rise above the horizon when its middle does not.
float facingOf(Receiver receiver, vec3 direction, float spread) {
    return saturate((cosineOn(receiver, direction) + spread) / (1.0 + spread));
}

// A rough guess at the share of an emitter's light that arrives, above 0 wherever any does.
float guessAtEmitter(uint index, Receiver receiver) {
    vec3 to = lamps[index].position - receiver.position;
    float squared = dot(to, to) + 1e-6;
    float inverse = inversesqrt(squared);
    float ahead = lamps[index].bias - 2.0 * SHORT_OF_LIGHT - dot(lamps[index].axis, to);
    return rangeWindow(squared, lamps[index].range) * saturate(ahead * inverse)
            * facingOf(receiver, to * inverse, lamps[index].diagonal * inverse)
            / (squared + lamps[index].softening);
}

uvec2 emittersOf(uint cluster) {
    return uvec2(lamps[cluster].rotation.xy);
}

// Exact for a lamp, and a guess for a cluster.
vec4 unshadowedLight(uint index, Receiver receiver) {
    vec3 to = lamps[index].position - receiver.position;
    float squared = dot(to, to) + 1e-6;
    float window = rangeWindow(squared, lamps[index].range);
    if (window == 0.0) {
        return vec4(0);
    }
    float inverse = inversesqrt(squared);
    vec3 direction = to * inverse;
    float ahead = -dot(lamps[index].axis, direction);
    vec3 light = lamps[index].light * (window / (squared + lamps[index].softening));
    bool cluster = index >= frame.lampCount;
    if (cluster) {
        float far = smoothstep(1.0, 2.0, squared * inverse / lamps[index].bias);
        light *= far * max(0.25 + 0.5 * ahead, 0.02)
                * facingOf(receiver, direction, lamps[index].diagonal * inverse);
        uvec2 emitters = far < 1.0 ? emittersOf(index) : uvec2(0);
        for (uint i = emitters.x; i < emitters.x + emitters.y; i++) {
            light += lamps[i].light * ((1.0 - far) * guessAtEmitter(i, receiver));
        }
    } else {
        light *= square(saturate(ahead + lamps[index].bias))
                * saturate(cosineOn(receiver, direction));
    }
    return withHighlight(receiver, light, direction, cluster);
}

// A step of a weighted reservoir. It returns whether to take this candidate, and leaves `pick` as
// evenly spread as it was.
bool takes(float weight, inout float total, inout float pick) {
    total += weight;
    float share = weight / total;
    bool taken = pick < share;
    pick = min(taken ? pick / share : (pick - share) / (1.0 - share), 0.999999);
    return taken;
}

void aimAtLamp(inout LampChoice choice, float random) {
    uint point = min(uint(random * LAMP_PASS_BULB_POINTS), LAMP_PASS_BULB_POINTS - 1u);
    BulbPoint bulb = bulbPoints[choice.index * LAMP_PASS_BULB_POINTS + point];
    choice.target = lamps[choice.index].position + bulb.offset;
    choice.holder = bulb.holder;
    choice.bulbVoxels = 2.0 * lamps[choice.index].extent.x
            + (bulb.holder == GLOWING_HOLDER ? GLOWING_BULB_VOXELS : BULB_VOXELS);
}

// Picks a point of one of the cluster's emitters, and puts its true light in place of the guess.
void aimAtCluster(inout LampChoice choice, Receiver receiver, float pick, float random) {
    uvec2 emitters = emittersOf(choice.index);
    uint chosen = emitters.x;
    float chosenWeight = 0.0;
    float total = 0.0;
    for (uint i = emitters.x; i < emitters.x + emitters.y; i++) {
        float weight = luminance(lamps[i].light) * guessAtEmitter(i, receiver);
        if (weight > LEAST_WEIGHT && takes(weight, total, pick)) {
            chosen = i;
            chosenWeight = weight;
        }
    }
    Lamp lamp = lamps[chosen];
    vec3 inBox = 2.0 * fract(random * vec3(1, 35, 1189)) - 1.0;
    choice.target = lamp.position + rotate(lamp.rotation, inBox * lamp.extent)
            + lamp.axis * SHORT_OF_LIGHT;
    choice.bulbVoxels = lamp.bias > 0.0 ? 2.0 * lamp.diagonal : 0.0;
    vec3 to = choice.target - receiver.position;
    vec3 middle = lamp.position - receiver.position;
    vec3 direction = normalize(to + 1e-6);
    float amount = rangeWindow(dot(middle, middle), lamp.range)
            * saturate(cosineOn(receiver, direction)) * saturate(-dot(lamp.axis, direction))
            / (dot(to, to) + lamp.softening / 16.0) * total / max(chosenWeight, LEAST_WEIGHT);
    choice.estimate = withHighlight(receiver, lamp.light * amount, direction, true);
}

// Picks a light by what it would give.
LampChoice chooseLamp(Receiver receiver, vec2 random) {
    LampChoice choice = LampChoice(vec4(0), vec4(0), 0.0, 0u, vec3(0), 0.0, NO_HOLDER);
    uint vectors = (frame.lightCount + 127u) / 128u;
    vec3 octaves = log2(1.0 + abs(receiver.position) / GRID_EVEN_VOXELS) * sign(receiver.position);
    uvec3 slices =
            uvec3(clamp(0.5 * GRID_SLICES + GRID_SLICES_AN_OCTAVE * octaves, 0.0, GRID_SLICES - 1));
    uvec3 rows = (slices + uvec3(0, 1, 2) * GRID_SLICES) * vectors;
    float total = 0.0;
    float pick = random.x;
    uvec4 near = uvec4(0);
    uint words = isFinite(vec4(octaves, 0)) ? (frame.lightCount + 31u) / 32u : 0u;
    for (uint word = 0u; word < words; word++) {
        uvec3 at = rows + word / 4u;
        near = word % 4u == 0u ? lightMasks[at.x] & lightMasks[at.y] & lightMasks[at.z] : near.yzwx;
        for (uint left = near.x; left != 0u; left &= left - 1u) {
            uint bit = uint(findLSB(left));
            vec4 light = unshadowedLight(word * 32u + bit, receiver);
            float weight = luminance(light.rgb) + HIGHLIGHT_WEIGHT * light.a;
            if (weight > LEAST_WEIGHT) {
                weight *= ((HIDDEN_AMONG(word) >> bit) & 1u) != 0u ? HIDDEN_WEIGHT : 1.0;
                choice.sum += light;
                if (takes(weight, total, pick)) {
                    choice.estimate = light;
                    choice.chance = weight;
                    choice.index = word * 32u + bit;
                }
            }
        }
    }
    if (choice.chance > 0.0) {
        if (choice.index < frame.lampCount) {
            aimAtLamp(choice, random.y);
        } else {
            aimAtCluster(choice, receiver, pick, random.y);
        }
        choice.chance /= total;
        choice.estimate /= choice.chance;
    }
    return choice;
}

// A ray to a light. One that needs no tracing has no steps.
struct ShadowRay {
    vec3 direction;
    float reach;
    int steps;
    Bulb bulb;
};

ShadowRay rayTo(LampChoice choice, vec3 start) {
    float span = distance(choice.target, start) + 1e-6;
    bool wanted = ON(EFFECT_LIGHT_SHADOWS) && greatest(choice.estimate.rgb) > 0.0
            && span > SHORT_OF_LIGHT;
    return ShadowRay((choice.target - start) / span, span - SHORT_OF_LIGHT, wanted ? 256 : 0,
            Bulb(span - choice.bulbVoxels, choice.holder));
}

// The share of a light that arrives. A ray that is lost may well have missed a wall.
vec3 passedAlong(ShadowRay ray, vec3 start) {
    Hit hit = follow(start, ray.direction, ray.reach, ray.steps, true, RAY_SHADOW, ray.bulb);
    return hit.lost ? vec3(0) : hit.through;
}
