// Ends the cache's round `run.list`: copies the updates into their entries, and frees some of the
// entries that nobody has asked for.

#include "cache.glsl"

const uint SWEEP_ROUNDS = 16u;

void main() {
    uint round = uint(run.list);
    uint index = gl_WorkGroupID.x * GROUP_WIDTH * GROUP_HEIGHT + gl_LocalInvocationIndex;
    if (index == 0u) {
        requestCounts[(round + 2u) & 3u] = 0u;
    }
    if (index < min(requestCounts[round & 3u], queueCapacity())) {
        Request request = requests[(round & 1u) * queueCapacity() + index];
        if (request.face != NO_FACE) {
            entries[request.slot].lamplight = uint(request.corner.x);
            entries[request.slot].indirect = uint(request.corner.y);
            entries[request.slot].calm = uint(request.corner.z);
            entries[request.slot].updated = round;
        }
        entries[request.slot].picks[round & 1u] = 0u;
    }
    uint swept = frame.cacheEntries / SWEEP_ROUNDS;
    uint slot = round % SWEEP_ROUNDS * swept + index;
    if (index < swept && entries[slot].key != 0u && entries[slot].picks[~round & 1u] == 0u
            && (round - (entries[slot].updates >> COUNT_BITS)) << COUNT_BITS
                    > DROPPED_ROUNDS << COUNT_BITS) {
        entries[slot].key = 0u;
        entries[slot].updated = 0u;
    }
}
