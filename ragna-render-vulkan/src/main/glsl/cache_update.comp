// Works out the new light of each entry that was requested for the round `run.list`. It leaves that
// in the request, so that no thread reads an entry while another writes it.

#include "bounce.glsl"
#include "changes.glsl"

// The share of an entry's light that outlasts a round. Each bounce lags behind the one before it,
// so a switched lamp dies away in time only if this is low.
const float KEPT = 0.5;
const float LEAST_CALM_SHARE = 0.04;
const float CALM_SHARE_IN_A_CHANGE = 0.2;

// The middle of a patch's spot.
vec3 pointIn(Request request, uint spot) {
    int level = request.size & ((1 << LEVEL_BITS) - 1);
    uvec3 part = (uvec3(spot) >> (uvec3(0, 1, 2) * SPOT_BITS)) & ((1u << SPOT_BITS) - 1u);
    vec3 cells = (vec3(part) + 0.5) * exp2(float((request.size >> LEVEL_BITS) - SPOT_BITS));
    ivec3 cell = request.corner + ivec3(cells);
    vec3 within = fract(cells);
    if (request.instance < 0) {
        return fromCamera(cell << level) + within * float(1 << level);
    }
    Instance instance = instances[request.instance];
    vec3 local = vec3(sections[request.section].corner)
            + (vec3(cell) + within) * float(1 << instance.level);
    return instance.position + rotate(instance.rotation, local * instance.scale);
}

const uint THREADS = GROUP_WIDTH * GROUP_HEIGHT;
shared vec3 lampSamples[THREADS];
shared vec4 bounceSamples[THREADS];

uint updatesOf(uint slot, uint round) {
    return isLit(slot, round) ? (entries[slot].updates & ((1u << COUNT_BITS) - 1u)) + 1u : 1u;
}

// Takes one of an entry's samples, and returns where.
vec3 sampleEntry(Request request, uint round, uint ray, uint rays) {
    uint slot = request.slot;
    uint key = entries[slot].key;
    uint pick = entries[slot].picks[round & 1u];
    vec3 start = pointIn(request, unshuffleSpot(pick, scramble(key + round)));
    vec3 normal = request.face == IN_THE_AIR ? vec3(0) : normalOfFace(request.face);
    normal = request.instance < 0 ? normal : rotate(instances[request.instance].rotation, normal);

    bool lit = isLit(slot, round);
    ivec2 stream = ivec2(key & 0xFFFFu, key >> 16);
    uint turn = updatesOf(slot, round) * rays + ray + (lit ? 0u : round);
    LampChoice lamp = LampChoice(vec4(0), vec4(0), 0.0, 0u, vec3(0), 0.0, NO_HOLDER);
    if (request.face != IN_THE_AIR) {
        lamp = chooseLamp(Receiver(start, normal, vec3(0), -1.0), dither(stream.yx, turn));
    }
    Bounce bounce = bounceFrom(start, normalize(normal * 1.001 + onSphere(dither(stream, turn))),
            true, round + 1u, DEEPEST - (pick >> PICK_DEPTH_SHIFT) + 1u, start, rayTo(lamp, start));
    // A place that has no light yet is taken to be as bright as this one.
    vec3 there = isLit(bounce.slot, round) ? cachedLight(bounce.slot)
            : lit ? cachedLight(slot) : vec3(0);
    lampSamples[gl_LocalInvocationIndex] = lamp.estimate.rgb * bounce.passed;
    bounceSamples[gl_LocalInvocationIndex] =
            bounce.lost ? vec4(0) : vec4(bounce.known + bounce.albedo * there, 1);
    return start;
}

// Returns the entry's three lights with the samples of this thread and the next ones blended in.
uvec3 blendEntry(uint slot, uint round, uint rays, vec3 position) {
    vec3 lamplight = vec3(0);
    vec4 indirect = vec4(0);
    for (uint ray = 0u; ray < rays; ray++) {
        lamplight += lampSamples[gl_LocalInvocationIndex + ray] / float(rays);
        indirect += bounceSamples[gl_LocalInvocationIndex + ray];
    }
    uint updates = updatesOf(slot, round);
    float age = float(round - entries[slot].updated);
    float share = max(1.0 / float(updates), 1.0 - pow(KEPT, age * framePace()));
    vec3 mean = updates > 1u ? unpackLight(entries[slot].indirect) : vec3(0);
    mean = indirect.w > 0.0 ? mix(mean, indirect.rgb / indirect.w, share) : mean;
    // The first updates lack the later bounces, so the calm mean does not keep them long.
    float calmShare = isChanging(position) ? CALM_SHARE_IN_A_CHANGE : LEAST_CALM_SHARE;
    vec3 calm = mix(unpackLight(entries[slot].calm), mean,
            saturate(max(2.0 / float(updates), calmShare * age)));
    calm *= min(1.0, 3.0 * luminance(mean) / max(luminance(calm), 1e-9));
    lamplight = mix(unpackLight(entries[slot].lamplight), lamplight, max(share, 0.5));
    // The count also steps the dither, so it goes round and does not stop.
    entries[slot].updates = (round << COUNT_BITS) | (updates >> COUNT_BITS == 0u ? updates : 64u);
    return uvec3(packLight(lamplight), packLight(mean), packLight(calm));
}

void main() {
    uint round = uint(run.list);
    uint count = min(requestCounts[round & 3u], queueCapacity());
    // Where few entries are in use, as indoors, each has more rays. Every ray has its own thread.
    uint budget = max(uint(frame.size.x * frame.size.y) / 16u, 24576u) / (LOW ? 6u : 1u);
    budget = min(budget, gl_NumWorkGroups.x * THREADS);
    uint rays = budget >= 4u * count ? 4u : budget >= 2u * count ? 2u : 1u;
    if (gl_WorkGroupID.x * THREADS >= count * rays) {
        return;
    }
    uint thread = gl_WorkGroupID.x * THREADS + gl_LocalInvocationIndex;
    uint index = (round & 1u) * queueCapacity() + min(thread / rays, count - 1u);
    Request request = requests[index];
    bool gone = request.instance >= 0 && (request.instance >= int(frame.instanceCount)
            || instances[request.instance].section != request.section);
    vec3 position = vec3(0);
    if (thread < count * rays && !gone) {
        position = sampleEntry(request, round, thread % rays, rays);
    }
    barrier();
    if (thread < count * rays && thread % rays == 0u) {
        if (gone) {
            requests[index].face = NO_FACE;
        } else {
            requests[index].corner = ivec3(blendEntry(request.slot, round, rays, position));
        }
    }
}
