// Sorts the sprites from near to far: into buckets of depth by counting, and then within each. The
// last stage also gives each its bits in the lines that it covers.

#include "particles.glsl"

layout(local_size_x = PARTICLE_PASS_PLACES) in;

// A bucket with more than this keeps the order that it has. Its depths are within 0.25%.
const uint MOST_RANKED = 256u;

shared uint totals[PLACES];

// Turns each bucket's count into its end.
void sum() {
    Counters buckets = Counters(particles.buckets);
    uint thread = gl_LocalInvocationID.x;
    uint first = 1u + thread * (BUCKETS / PLACES);
    uint total = 0u;
    for (uint i = first; i < first + BUCKETS / PLACES; i++) {
        total += buckets.at[i];
    }
    totals[thread] = total;
    barrier();
    total = 0u;
    for (uint i = 0u; i < thread; i++) {
        total += totals[i];
    }
    for (uint i = first; i < first + BUCKETS / PLACES; i++) {
        total += buckets.at[i];
        buckets.at[i] = total;
    }
}

// Until the last stage, a sprite's place in `sorted` holds its number within its bucket.
void scatter(uint index) {
    float z = Sprites(particles.sprites).at[index].z;
    if (z > 0.0) {
        uint start = Counters(particles.buckets).at[bucketOf(z)];
        SortKeys(particles.keys).at[start + Sprites(particles.sorted).at[index].look] =
                uvec2(floatBitsToUint(z), index);
    }
}

void mark(uint line, uint rank) {
    atomicOr(Counters(particles.masks).at[line * particles.maskWords + (rank >> 5)],
            1u << (rank & 31u));
    uint batch = 1u << (rank / PARTICLE_PASS_BATCH);
    if ((Counters(particles.batches).at[line] & batch) == 0u) {
        atomicOr(Counters(particles.batches).at[line], batch);
    }
}

void rank(uint place) {
    Counters buckets = Counters(particles.buckets);
    if (place >= buckets.at[BUCKETS]) {
        return;
    }
    uvec2 key = SortKeys(particles.keys).at[place];
    uint bucket = bucketOf(uintBitsToFloat(key.x));
    uint start = buckets.at[bucket];
    uint end = buckets.at[bucket + 1u];
    if (end - start <= MOST_RANKED) {
        place = start;
        for (uint i = start; i < end; i++) {
            uvec2 other = SortKeys(particles.keys).at[i];
            place += uint(other.x < key.x || (other.x == key.x && other.y < key.y));
        }
    }
    Sprite sprite = Sprites(particles.sprites).at[key.y];
    Sprites(particles.sorted).at[place] = sprite;
    vec2 limit = vec2(frame.size - 1);
    uvec2 first = uvec2(clamp(sprite.centre - reachOf(sprite), vec2(0), limit)) / PARTICLE_PASS_TILE;
    uvec2 last = uvec2(clamp(sprite.centre + reachOf(sprite), vec2(0), limit)) / PARTICLE_PASS_TILE;
    for (uint column = first.x; column <= last.x; column++) {
        mark(column, place);
    }
    for (uint row = first.y; row <= last.y; row++) {
        mark(particles.columns + row, place);
    }
}

void main() {
    if (run.stage == PARTICLE_PASS_SUM) {
        sum();
    } else if (run.stage == PARTICLE_PASS_SCATTER) {
        scatter(gl_GlobalInvocationID.x);
    } else {
        rank(gl_GlobalInvocationID.x);
    }
}
