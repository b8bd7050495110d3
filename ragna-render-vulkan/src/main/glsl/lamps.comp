// Sums the point lights on the layer `run.stage`. Each work group first finds those that reach its
// pixels.

#include "material.glsl"
#include "trace.glsl"
#include "water.glsl"

struct Lamp {
    vec3 position;
    float range;
    vec3 light; // At a metre.
};

layout(std430, binding = BINDING_LIGHTS) readonly buffer Lights {
    Lamp lamps[];
};

layout(binding = BINDING_RELIEF) uniform sampler2D relief;

// The light on a matt surface, and the luminance of the highlights.
layout(binding = BINDING_LAMPLIGHT_OUT, rgba16f) uniform writeonly image2D lamplight;

const uint SHADOWED = LOW ? 2u : HIGH ? 16u : 8u;

// A light is a ball of this many voxels, and what lies within twice that of it casts no shadow.
const float BULB = 4.0;

const uint THREADS = GROUP_WIDTH * GROUP_HEIGHT;
shared uint nearest;
shared uint furthest;
shared uint reaching[ACTOR_MAX_LIGHTS / 32];

void findLamps(float depth) {
    uint thread = gl_LocalInvocationIndex;
    if (thread < ACTOR_MAX_LIGHTS / 32) {
        reaching[thread] = 0u;
        nearest = 0u;
        furthest = floatBitsToUint(1.0);
    }
    barrier();
    if (depth > 0.0) {
        atomicMax(nearest, floatBitsToUint(depth));
        atomicMin(furthest, floatBitsToUint(depth));
    }
    barrier();
    vec3 axis = rayAt(ivec2(gl_WorkGroupID.xy * gl_WorkGroupSize.xy + gl_WorkGroupSize.xy / 2u));
    vec2 zRange = NEAR / max(uintBitsToFloat(uvec2(nearest, furthest)), LOWEST_DEPTH);
    float spread = frame.pixelAngle * (0.5 * length(vec2(gl_WorkGroupSize.xy)) + 1.0);
    for (uint i = thread; nearest != 0u && i < frame.lightCount; i += THREADS) {
        Lamp lamp = lamps[i];
        float z = clamp(dot(lamp.position, axis) / dot(axis, axis), zRange.x, zRange.y);
        float widest = min(dot(lamp.position, frame.forward) + lamp.range, zRange.y) * spread;
        if (distance(lamp.position, axis * z) < lamp.range + widest) {
            atomicOr(reaching[i >> 5], 1u << (i & 31u));
        }
    }
    barrier();
}

void main() {
    ivec2 pixel = min(ivec2(gl_GlobalInvocationID.xy), frame.size - 1);
    Surface surface = surfaceAt(pixel, OPAQUE);
    bool clear = run.stage == TRANSLUCENT;
    if (clear) {
        float behind = surface.depth;
        surface = surfaceAt(pixel, TRANSLUCENT);
        surface.depth = surface.depth > behind ? surface.depth : 0.0;
    }
    findLamps(surface.depth);
    if (clear && surface.depth == 0.0) {
        return;
    }

    Material material = materialOf(surface);
    vec3 position = positionAt(pixel, surface.depth);
    vec3 view = normalize(position);
    vec3 slope = clear ? normalOf(surface) : unpackNormal(texelFetch(relief, pixel, 0).xy);
    vec3 normal = normalize(mix(slope, normalOf(surface), distinctness(surface)) + 1e-5);
    vec3 start = liftOff(surface, position, slope);
    float roughness = 0.0;
    vec3 sheen = normal;
    if (clear) {
        sheen = sheenNormal(material, position, view, slope, roughness);
    }
    vec3 wobble = BULB * onSphere(dither(pixel)) * float(ON(EFFECT_ANTI_ALIASING));
    vec4 sum = vec4(0);
    for (uint word = 0u; word * 32u < frame.lightCount; word++) {
        for (uint left = reaching[word]; left != 0u; left &= left - 1u) {
            uint i = word * 32u + uint(findLSB(left));
            Lamp lamp = lamps[i];
            vec3 to = lamp.position - position;
            float span = length(to) + 1e-3;
            float window = square(saturate(1.0 - square(square(span / lamp.range))));
            // Light gets into glass and water from either side.
            float facing = dot(normal, to) / span;
            float amount = window * saturate(clear ? abs(facing) : facing)
                    / (square(span * METRES) + 0.25);
            if (ON(EFFECT_LIGHT_SHADOWS) && i < SHADOWED && amount > 0.0) {
                vec3 ray = lamp.position + wobble - start;
                float reach = length(ray) - 2.0 * BULB;
                amount *= float(!trace(start, normalize(ray), reach, reach > 0.0 ? 128 : 0,
                        true).found);
            }
            vec3 light = lamp.light * (2.5 * amount);
            float mirrored = clear ? step(0.0, facing) * glint(sheen, view, to / span, roughness)
                    : highlight(material, normal, view, to / span);
            sum += vec4(light, luminance(light) * mirrored);
        }
    }
    if (inPicture(ivec2(gl_GlobalInvocationID.xy))) {
        imageStore(lamplight, pixel, min(sum, MAX_RADIANCE));
    }
}
